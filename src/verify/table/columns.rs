//! Works out what each column of a published table is. The first rule that fits wins.

use super::headings::{self, Words, find_label, find_step, spellings};
use crate::engine::Question;
use crate::lang::names::{self, fold};
use crate::lang::program::{ParamId, Program, Step, Type};
use crate::lang::{Error, Result};
use crate::math::Budget;
use crate::verify::figure::{Figure, Notation, looks_like_figure};
use crate::verify::page::Grid;

/// A column's kind is judged by so many of its first cells.
pub const CELLS_SAMPLED: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Input(ParamId),
    /// Each cell names its own parameters.
    Settings,
    /// Each row speaks of one value of this step.
    Subject(String, Type),
    Claim(Asks),
    /// The high ends of the band whose low ends are in the column before.
    BandEnd,
    Unknown {
        has_figures: bool,
    },
}

impl Meaning {
    /// Whether the column says which case a row is.
    pub fn is_key(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Settings | Self::Subject(..))
    }
}

/// What a claim column asks of the model.
#[derive(Clone, Debug, PartialEq)]
pub enum Asks {
    /// Where the query has a value for each label, that of this one, or else of the row's.
    Query(String, Option<String>),
    /// The probability of the row's subject.
    Chance,
    /// A statistic and a step, given the row's subject.
    Given(&'static str, String),
    /// The subject's share of this step's mean.
    Share(String),
}

impl Asks {
    /// `subject` is a condition such as `tier == normal`.
    pub fn query(&self, subject: &str) -> String {
        match self {
            Self::Query(text, _) => text.clone(),
            Self::Chance => format!("P({subject})"),
            Self::Given(statistic, step) => format!("{statistic}({step} given {subject})"),
            Self::Share(step) => format!("mean({step} * ({subject}))"),
        }
    }
}

pub struct Layout {
    pub meanings: Vec<Meaning>,
    pub notations: Vec<Notation>,
}

fn matches_heading(typed: &str, place: usize, grid: &Grid) -> bool {
    let is_named = |place: usize| fold(&grid.headings[place].text) == fold(typed);
    is_named(place) || typed.parse() == Ok(place + 1) && !(0..grid.headings.len()).any(is_named)
}

/// Fails if the user describes a column that no table has.
pub fn refuse_unmatched(told: &[(String, String)], grids: &[(usize, Grid)]) -> Result<()> {
    let has = |typed: &str, grid: &Grid| (0..grid.headings.len()).any(|place| matches_heading(typed, place, grid));
    let Some((typed, _)) = told.iter().find(|(typed, _)| !grids.iter().any(|(_, grid)| has(typed, grid))) else {
        return Ok(());
    };
    let headings = || grids.iter().flat_map(|(_, grid)| &grid.headings).map(|heading| heading.text.as_str());
    Err(Error::new(format!("no table has a column `{typed}`"))
        .help(names::suggestion(typed, headings()))
        .help(format!("the headings are {}", names::listed(headings().map(|heading| format!("`{heading}`")), "and"))))
}

impl Layout {
    /// Queries may add undeclared names to `program`.
    pub fn new(
        grid: &Grid,
        told: &[(String, String)],
        program: &mut Program,
        question: &Question,
        budget: &Budget,
    ) -> Result<Self> {
        let places = 0..grid.headings.len();
        budget.meter().work(places.len() as u64 * 300_000)?;
        let told: Vec<Option<&str>> = places
            .clone()
            .map(|place| {
                told.iter()
                    .rev()
                    .find(|(typed, _)| matches_heading(typed, place, grid))
                    .map(|(_, meaning)| meaning.as_str())
            })
            .collect();
        let titles: Vec<&str> = places.clone().map(|place| told[place].unwrap_or(&grid.headings[place].text)).collect();

        // Queries come first, as they may bring the names that other columns give values to.
        let mut is_query = vec![false; titles.len()];
        for (place, title) in titles.iter().enumerate().filter(|(_, title)| !is_name(title)) {
            let mut tried = program.clone();
            let is_supplied = |name: &str| {
                titles
                    .iter()
                    .copied()
                    .chain(question.settings.iter().map(|setting| &*setting.name))
                    .any(|other| fold(other) == fold(name))
            };
            match tried.query("--column", title, None) {
                Ok(_)
                    if told[place].is_some()
                        || tried.params().all(|(_, param)| !param.is_undeclared() || is_supplied(param.name())) =>
                {
                    is_query[place] = !looks_like_figure(title);
                    *program = tried;
                }
                Err(error) if told[place].is_some() && spellings(title).is_empty() => return Err(error),
                _ => {}
            }
        }
        let reader = Reader { grid, program, titles: &titles };
        let mut meanings: Vec<_> = places.clone().map(|place| reader.input(place)).collect();
        let subject = places
            .clone()
            .filter(|&place| meanings[place].is_none())
            .find_map(|place| Some((place, reader.subject(place)?)));
        if let Some((place, step)) = subject {
            meanings[place] = Some(Meaning::Subject(step.naming.name.to_string(), program[step.expr].ty));
        }
        for place in places.clone() {
            if meanings[place].is_none() {
                let by_name = reader.band_ends(place).inspect(|_| meanings[place + 1] = Some(Meaning::BandEnd));
                let by_name = by_name.or_else(|| reader.of_subject(place, subject?.1)).or_else(|| reader.claim(place));
                let by_query = is_query[place].then(|| Asks::Query(titles[place].to_owned(), None));
                meanings[place] =
                    if told[place].is_some() { by_query.or(by_name) } else { by_name.or(by_query) }.map(Meaning::Claim);
            }
            if meanings[place].is_none() && told[place].is_some() {
                let error =
                    Error::new(format!("in --column, `{}` is no parameter, label, output or query", titles[place]));
                return Err(
                    error.help(names::suggestion(titles[place], program.params().map(|(_, param)| param.name())))
                );
            }
        }
        let unknown = |place| Meaning::Unknown { has_figures: reader.mostly(place, looks_like_figure) };
        let notation = |place: usize| {
            let heading = &grid.headings[place];
            let is_chance = matches!(meanings[place], Some(Meaning::Claim(_)));
            let mut stack = [&heading.text].into_iter().chain(heading.above.iter().filter(|_| is_chance));
            Notation {
                decimal_mark: grid.decimal_mark,
                bare_is_percent: stack.any(|text| headings::has_percent_sign(text)),
            }
        };
        let notations = places.clone().map(notation).collect();
        Ok(Self {
            meanings: places.map(|place| meanings[place].clone().unwrap_or_else(|| unknown(place))).collect(),
            notations,
        })
    }
}

fn is_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

struct Reader<'a> {
    grid: &'a Grid,
    program: &'a Program,
    /// Each heading, or what the user said in its place.
    titles: &'a [&'a str],
}

impl<'a> Reader<'a> {
    fn cells(&self, place: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.grid
            .rows
            .iter()
            .map(move |row| row.cells[place].text.as_str())
            .filter(|text| !text.is_empty())
            .take(CELLS_SAMPLED)
    }

    fn mostly(&self, place: usize, fits: impl Fn(&str) -> bool) -> bool {
        let fitting = self.cells(place).filter(|text| fits(text)).count();
        fitting > 0 && 2 * fitting >= self.cells(place).count()
    }

    fn ty(&self, step: &Step) -> Type {
        self.program[step.expr].ty
    }

    /// What the first spelling of the heading that names anything names, if `find` finds that.
    fn named<T>(&self, title: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let names_anything = |name: &&String| {
            self.program.find_param(name).is_some()
                || self.output(name).is_some()
                || self.label(name).is_some()
                || find(name).is_some()
        };
        spellings(title).iter().find(names_anything).and_then(|name| find(name))
    }

    fn output(&self, name: &str) -> Option<&'a Step> {
        find_step(self.program, name).filter(|step| step.is_output)
    }

    /// The first step that can have the label `name`, and the label's declared name.
    fn label(&self, name: &str) -> Option<(&'a Step, &'a str)> {
        let mut labelled = headings::steps(self.program)
            .filter(|step| matches!(self.ty(step), Type::Label(_)) && self.program[step.expr].is_rolled);
        labelled.find_map(|step| Some((step, find_label(self.program, self.ty(step), name)?)))
    }

    fn has_labels_of(&self, place: usize, ty: Type) -> bool {
        self.mostly(place, |text| find_label(self.program, ty, text).is_some())
    }

    fn input(&self, place: usize) -> Option<Meaning> {
        let program = self.program;
        if self.mostly(place, |text| headings::settings(program, text).is_some()) {
            return Some(Meaning::Settings);
        }
        let by_labels = || {
            let mut owners = program.params().filter(|(_, param)| {
                matches!(param.kind.ty(), Type::Label(_)) && self.has_labels_of(place, param.kind.ty())
            });
            let only = owners.next().filter(|_| owners.next().is_none() && self.subject(place).is_none())?;
            Some(only.0).filter(|_| !self.mostly(place, looks_like_figure))
        };
        self.named(self.titles[place], |name| program.find_param(name)).or_else(by_labels).map(Meaning::Input)
    }

    /// The step whose values the cells are: labels, or anything beside a column headed `Chance`.
    fn subject(&self, place: usize) -> Option<&'a Step> {
        let has_chances = self.titles.iter().any(|title| Self::is_bare_chance(title));
        let named = self.named(self.titles[place], |name| find_step(self.program, name));
        let is_outcomes = |step: &&Step| match self.ty(step) {
            Type::Number => has_chances && !(0..self.titles.len()).any(|other| self.labelled_step(other).is_some()),
            ty => self.has_labels_of(place, ty),
        };
        named.filter(is_outcomes).or_else(|| self.labelled_step(place))
    }

    fn labelled_step(&self, place: usize) -> Option<&'a Step> {
        let is_query = self.titles[place].contains('(') && spellings(self.titles[place]).is_empty();
        let mut steps = headings::steps(self.program).filter(|step| self.program[step.expr].is_rolled && !is_query);
        steps.find(|step| matches!(self.ty(step), Type::Label(_)) && self.has_labels_of(place, self.ty(step)))
    }

    fn is_bare_chance(title: &str) -> bool {
        let words = Words::of(title);
        title.trim() == "%"
            || words.are(&["p", "percent", "percentage", "rate", "drop rate", "drop chance"])
            || words.speak_of_chance() && words.without_filler().is_empty()
    }

    /// A claim about the value that each row speaks of.
    fn of_subject(&self, place: usize, subject: &Step) -> Option<Asks> {
        let (title, words) = (self.titles[place], Words::of(self.titles[place]));
        if Self::is_bare_chance(title) {
            return Some(Asks::Chance);
        }
        if words.are(&["expected value", "ev", "expectation", "contribution"]) {
            let mut numeric = self.program.outputs().filter(|output| self.ty(output) == Type::Number);
            return numeric
                .next()
                .filter(|_| numeric.next().is_none())
                .map(|output| Asks::Share(output.naming.name.to_string()));
        }
        if words.speak_of_rolls() && words.without_filler().is_empty() && self.ty(subject) != Type::Number {
            return Some(Asks::Query(self.bands_of(subject)?, None));
        }
        let step = self.named(title, |name| find_step(self.program, name))?;
        let statistic = match self.ty(step) {
            Type::Bool => "P",
            Type::Number if !words.speak_of_chance() => "mean",
            _ => return None,
        };
        Some(Asks::Given(statistic, step.naming.name.to_string()))
    }

    /// The query of the rolls behind the labels of `step`.
    fn bands_of(&self, step: &Step) -> Option<String> {
        let is_roll = |step: &&Step| self.ty(step) == Type::Number && self.program[step.expr].is_rolled;
        let roll = self.program.step_named("roll").or_else(|| self.program.steps.iter().find(is_roll))?;
        let band = self.program.step_named("band").filter(|band| self.ty(band) == self.ty(step)).unwrap_or(step);
        Some(format!("bands({}, {})", roll.naming.name, band.naming.name))
    }

    /// The step and label that a heading names. A bool output stands for its `true`.
    fn outcome(&self, title: &str) -> Option<(&'a Step, &'a str)> {
        let truth = |name: &str| {
            self.output(name).filter(|output| self.ty(output) == Type::Bool).map(|output| (output, "true"))
        };
        self.named(title, |name| truth(name).or_else(|| self.label(name)))
    }

    fn band_ends(&self, place: usize) -> Option<Asks> {
        let [low, high] = [(place, "_from"), (place + 1, "_to")]
            .map(|(place, end)| Some(fold(self.titles.get(place)?).strip_suffix(end)?.to_owned()));
        let (step, label) = self.outcome(&low.filter(|low| Some(low) == high.as_ref())?)?;
        Some(Asks::Query(self.bands_of(step)?, Some(label.to_owned())))
    }

    fn has_ranges(&self, place: usize) -> bool {
        self.cells(place).any(|text| matches!(Figure::read(text, Notation::default()), Ok(Figure::Rolls(_))))
    }

    /// Whether a label's column holds rolls. A lone `20` or `n/a` may be either, so the heading and the
    /// columns beside it are asked.
    fn has_rolls(&self, place: usize) -> bool {
        let title = self.titles[place];
        let may_be_rolls = |text: &str| !text.contains(['%', '.', '/']) || text.eq_ignore_ascii_case("n/a");
        let is_padded = |text: &str| text.len() == 2 && text.starts_with('0');
        let ranged = || (0..self.titles.len()).filter(|&other| self.has_ranges(other));
        let has_ranged_sibling = ranged().next().is_some() && !(0..place).any(|other| self.titles[other] == title);
        let is_chance = Words::of(title).speak_of_chance() || headings::has_percent_sign(title);
        let is_hinted = Words::of(title).speak_of_rolls() || has_ranged_sibling || self.cells(place).any(is_padded);
        !is_chance
            && (self.has_ranges(place)
                || is_hinted && self.cells(place).all(may_be_rolls) && !self.is_under_percent(place))
    }

    fn is_under_percent(&self, place: usize) -> bool {
        self.grid.headings[place].above.iter().any(|above| headings::has_percent_sign(above))
    }

    fn claim(&self, place: usize) -> Option<Asks> {
        let title = self.titles[place];
        let mut outputs = self.program.outputs();
        let only_truth = outputs
            .next()
            .filter(|only| outputs.next().is_none() && self.ty(only) == Type::Bool && Self::is_bare_chance(title));
        let Some((step, label)) = self.outcome(title).or(only_truth.map(|output| (output, "true"))) else {
            let output =
                self.named(title, |name| self.output(name)).filter(|output| self.ty(output) == Type::Number)?;
            return (!Words::of(title).speak_of_chance())
                .then(|| Asks::Query(format!("mean({})", output.naming.name), None));
        };
        Some(match self.bands_of(step).filter(|_| self.has_rolls(place)) {
            Some(bands) => Asks::Query(bands, Some(label.to_owned())),
            None if self.ty(step) == Type::Bool => Asks::Query(format!("P({})", step.naming.name), None),
            None => Asks::Query(format!("P({} == {label})", step.naming.name), None),
        })
    }
}
