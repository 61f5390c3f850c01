//! Ranges of numbers.

use std::fmt;

use super::Number;

/// Both ends are included, and either may be open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Interval {
    pub low: Option<Number>,
    pub high: Option<Number>,
}

impl Interval {
    pub fn between(low: Number, high: Number) -> Self {
        Self { low: Some(low), high: Some(high) }
    }

    pub fn covers(&self, other: &Self) -> bool {
        let holds =
            |own: &Option<Number>, end: &Option<Number>| end.as_ref().map_or(own.is_none(), |end| self.contains(end));
        holds(&self.low, &other.low) && holds(&self.high, &other.high)
    }

    pub fn contains(&self, value: &Number) -> bool {
        self.low.as_ref().is_none_or(|low| low <= value) && self.high.as_ref().is_none_or(|high| value <= high)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = [&self.low, &self.high].map(|end| end.as_ref().map(Number::to_string).unwrap_or_default());
        write!(f, "{low}..{high}")
    }
}
