//! Attacks to kill: how many independent attacks it takes for their damage to reach a health.
//!
//! Misses only delay a fight, so hits are counted apart from them. The number of hits is bounded,
//! and the misses between hits are geometric, which is why no tail is ever cut off.

mod curve;
mod grid;
mod moments;
#[cfg(test)]
mod tests;
mod walk;

use std::cell::{OnceCell, RefCell, RefMut};

use num_bigint::BigUint;
use num_traits::Zero;

use self::curve::{Curve, Route};
use self::grid::Grid;
use self::moments::Moment;
use super::kernels::cost;
use super::reduce::Primes;
use super::tally::{Outcome, cancel_weights};
use super::{Limit, Meter, Number, Tally};

/// The number of attacks that it takes to kill. Work done for one question is kept for the next.
#[derive(Debug)]
pub struct Fight {
    /// The weight of a miss. That of a hit is `hit_scale` times its weight in `hit`.
    miss: BigUint,
    hit_scale: BigUint,
    /// The damage of an attack that does some.
    hit: Tally,
    health: Tally,
    /// `None` if the damage lies on no lattice that a word can count up to the health.
    grid: Option<Grid>,
    fewest_hits: Number,
    most_hits: Number,
    hit_moments: [OnceCell<Moment>; 2],
    curve: RefCell<Option<Curve>>,
}

impl Fight {
    /// `damage` is never negative and not always 0. `health` is above 0, and is rolled once.
    pub fn new(damage: &Tally, health: &Tally, meter: &Meter) -> Result<Self, Limit> {
        for tally in [damage, health] {
            cost::pay(meter, tally.outcomes().len() as f64 * cost::store(cost::limbs(tally.total())))?;
        }
        // Overkill makes no difference.
        let capped = |(value, weight): &Outcome| (value.min(health.greatest()).clone(), weight.clone());
        let mut hit = Tally::new(damage.outcomes().iter().map(capped).collect()).into_parts().0;
        cancel_weights(&mut hit, meter)?;
        let miss = if hit[0].0.is_zero() { hit.remove(0).1 } else { BigUint::ZERO };
        let hit_scale = cancel_weights(&mut hit, meter)?;
        let mut health = health.outcomes().to_vec();
        cancel_weights(&mut health, meter)?;
        let (hit, health) = (Tally::new(hit), Tally::new(health));
        meter.work(health.least().cost_with(hit.greatest()) + health.greatest().cost_with(hit.least()))?;
        Ok(Self {
            grid: Grid::new(&hit, &health, meter)?,
            fewest_hits: (health.least() / hit.greatest()).ceil(),
            most_hits: (health.greatest() / hit.least()).ceil(),
            miss,
            hit_scale,
            hit,
            health,
            hit_moments: Default::default(),
            curve: RefCell::new(None),
        })
    }

    /// The fewest attacks that can kill.
    pub fn fewest(&self) -> Number {
        self.fewest_hits.clone()
    }

    /// The most attacks that a kill can take, or `None` if an attack can miss.
    pub fn most(&self) -> Option<Number> {
        self.miss.is_zero().then(|| self.most_hits.clone())
    }

    pub fn mean(&self, meter: &Meter) -> Result<Number, Limit> {
        // Wald's identity: the mean hits times the mean wait for one.
        let hits = self.hit_moment(1, meter)?;
        self.in_lowest_terms(&hits.top * self.attack_weight(), &(&hits.bottom * self.hit_weight()), meter)
    }

    pub fn variance(&self, meter: &Meter) -> Result<Number, Limit> {
        // With M hits and a mean wait w, N attacks have E[N (N + 1)] = w^2 E[M (M + 1)].
        let (second, first) = (self.hit_moment(2, meter)?, self.hit_moment(1, meter)?);
        let attack = self.attack_weight();
        let (mean, bottom) = (&first.top * &attack, &first.bottom * self.hit_weight());
        let length = cost::limbs(&mean);
        meter.number(2 * mean.bits())?;
        cost::pay(meter, 3.0 * cost::multiply(length, length))?;
        let rising = &second.top * (&attack * &attack * 2u8) * &second.bottom;
        self.in_lowest_terms(rising - (&mean + &bottom) * &mean, &(&bottom * &bottom), meter)
    }

    /// The chance of being dead after so many `attacks`.
    pub fn dead_by(&self, attacks: u64, meter: &Meter) -> Result<Number, Limit> {
        match self.settled(attacks) {
            Some(is_dead) => Ok(is_dead.into()),
            None => self.shared_curve(meter)?.dead_by(attacks, meter),
        }
    }

    /// The chance of being dead after each attack from the first to the last of `attacks`.
    pub fn curve(&self, attacks: u64, meter: &Meter) -> Result<Vec<Number>, Limit> {
        cost::hold(meter, attacks as f64, 0.0)?;
        meter.work(attacks.saturating_mul(10))?;
        let open = self.most().map_or(attacks, |most| attacks.min(count(&most) - 1));
        let mut chances = match self.settled(open) {
            Some(_) => vec![Number::ZERO; open as usize],
            None => self.shared_curve(meter)?.chances(open, meter)?,
        };
        chances.resize(attacks as usize, Number::ONE);
        Ok(chances)
    }

    /// The fewest attacks that kill with a chance of `level` or more, which is above 0 and under 1.
    pub fn percentile(&self, level: &Number, meter: &Meter) -> Result<u64, Limit> {
        least_where(self.rough_percentile(level), |attacks| match self.settled(attacks) {
            Some(is_dead) => Ok(is_dead),
            None => self.shared_curve(meter)?.reaches(attacks, level, meter),
        })
    }

    /// Whether the target is dead after so many `attacks`, if that is certain either way.
    fn settled(&self, attacks: u64) -> Option<bool> {
        let attacks = Number::from(attacks);
        if attacks < self.fewest_hits { Some(false) } else { self.most().filter(|most| attacks >= *most).map(|_| true) }
    }

    /// The normal approximation, which only says where the exact search starts.
    fn rough_percentile(&self, level: &Number) -> u64 {
        let share = |part: &BigUint, whole: &BigUint| (cost::log2(part) - cost::log2(whole)).exp2();
        let mean_and_square = |tally: &Tally, scale: f64| {
            tally.outcomes().iter().fold((0.0, 0.0), |(mean, square), (value, weight)| {
                let (value, chance) = (value.to_f64(), scale * share(weight, tally.total()));
                (mean + chance * value, square + chance * value * value)
            })
        };
        let (damage, damage_square) = mean_and_square(&self.hit, share(&self.hit_weight(), &self.attack_weight()));
        let (health, health_square) = mean_and_square(&self.health, 1.0);
        let attacks = health / damage;
        let variance = attacks * (damage_square - damage * damage) + health_square - health * health;
        // Tukey's lambda distribution stands in for the normal quantile.
        let level = level.to_f64();
        let deviations = 4.91 * (level.powf(0.14) - (1.0 - level).powf(0.14));
        ((attacks + 1.0 + deviations * variance.max(0.0).sqrt() / damage) as u64).max(count(&self.fewest_hits))
    }

    fn hit_weight(&self) -> BigUint {
        &self.hit_scale * self.hit.total()
    }

    fn attack_weight(&self) -> BigUint {
        &self.miss + self.hit_weight()
    }

    /// For a `bottom` made from those of the moments.
    fn in_lowest_terms(&self, top: BigUint, bottom: &BigUint, meter: &Meter) -> Result<Number, Limit> {
        Primes::dividing(&(self.hit_weight() * self.health.total())).reduce(top, bottom, meter)
    }

    fn hit_moment(&self, order: usize, meter: &Meter) -> Result<&Moment, Limit> {
        let cell = &self.hit_moments[order - 1];
        if let Some(moment) = cell.get() {
            return Ok(moment);
        }
        let moment = Moment::of_hits(self, order, meter)?;
        Ok(cell.get_or_init(|| moment))
    }

    fn shared_curve(&self, meter: &Meter) -> Result<RefMut<'_, Curve>, Limit> {
        let mut slot = self.curve.borrow_mut();
        let curve = slot.take().map_or_else(|| Curve::new(self, Route::choose(self).0, meter), Ok)?;
        Ok(RefMut::map(slot, |slot| slot.insert(curve)))
    }
}

/// A whole number as a count. One that is too large becomes a count that no budget reaches.
fn count(number: &Number) -> u64 {
    number.numerator().try_into().unwrap_or(u64::MAX)
}

/// The least count that passes a test which 0 fails and which, once passed, stays passed.
fn least_where(guess: u64, mut passes: impl FnMut(u64) -> Result<bool, Limit>) -> Result<u64, Limit> {
    let (mut failing, mut passing) = (0, None);
    let (mut probe, mut stride) = (guess, 1u64);
    loop {
        if passes(probe)? {
            passing = Some(probe);
        } else {
            failing = probe;
        }
        // Strides double away from the guess until the answer is bracketed, and bisection takes over.
        probe = match passing {
            Some(passing) if passing - failing <= 1 => return Ok(passing),
            Some(passing) => passing - stride.min((passing - failing) / 2),
            None if failing == u64::MAX => return Err(Limit::Work),
            None => failing.saturating_add(stride),
        };
        stride = stride.saturating_mul(2);
    }
}
