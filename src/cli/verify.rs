//! `odds verify`

use clap::{Args, ValueEnum};
use oddsmith::{Division, Error, Format, Page, Question, Reading, Report, Result, Verdict};

use super::args::{Rival, Shown, Subject};
use super::output::Output;
use super::{Ending, input, tell};

const EXAMPLES: &str = r#"Examples:
  odds verify deadfire accuracy=0..50
  odds verify lusternia --show "mean(damage)" --formula "d((4c^8+1)^2 + 4c^4 + 2c^2 + c)"
  odds verify deadfire --table page.txt --fix -o fixed.txt
  odds verify daggerfall --vs daggerfall-source target=rat skill=1..100 --show "P(hit)""#;

#[derive(Clone, Copy, ValueEnum)]
enum DivisionArg {
    Exact,
    Trunc,
    Floor,
}

/// Prove or refute the model's checks, a published formula or table, or another model
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    #[command(flatten)]
    subject: Subject,

    #[command(flatten)]
    shown: Shown,

    #[command(flatten)]
    rival: Rival,

    /// A formula as published, or @FILE, to judge against --show
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["table", "column", "pick", "fix"])]
    formula: Option<String>,

    /// Bind a name of the page's to an expression; may be repeated
    #[arg(long = "let", value_name = "NAME=EXPR")]
    bindings: Vec<String>,

    /// What the page means by /
    #[arg(long, default_value = "exact")]
    division: DivisionArg,

    /// A pasted page or a bare table to check, or - for standard input
    #[arg(long, value_name = "FILE")]
    table: Option<String>,

    /// Say what a column is, by its heading or number: a parameter, or a query; may be repeated
    #[arg(long, value_name = "HEADING=MEANING", requires = "table", allow_hyphen_values = true)]
    column: Vec<String>,

    /// Check only the page's Nth table
    #[arg(long, value_name = "N", requires = "table")]
    pick: Option<usize>,

    /// Write the page back with only its wrong cells changed
    #[arg(long, requires = "table")]
    fix: bool,

    #[command(flatten)]
    output: Output,
}

/// Splits at the last `=` that is no part of a comparison in the meaning, as a heading may hold one of its own.
fn pair<'a>(option: &str, text: &'a str) -> Result<(&'a str, &'a str)> {
    let is_lone =
        |&place: &usize| !text[..place].ends_with(['=', '<', '>', '!']) && !text[place + 1..].starts_with(['=', '>']);
    let place = text.match_indices('=').map(|(place, _)| place).rfind(is_lone);
    let place = place.ok_or_else(|| {
        Error::new(format!("`{option} {text}` has no `=`")).help(format!("write {option} \"NAME=MEANING\""))
    })?;
    Ok((&text[..place], &text[place + 1..]))
}

impl Verify {
    pub(super) fn run(self) -> Result<Ending> {
        let reading = self.reading()?;
        let verdict = match (&self.table, &self.formula) {
            (Some(path), _) => self.check_page(path, &reading)?,
            (None, Some(formula)) => {
                let formula = input::argument("--formula", formula)?;
                self.output.report(|| self.ask(|question| question.verify_formula(&formula, &reading)))?.verdict()
            }
            (None, None) => self.output.report(|| self.ask(|question| question.verify()))?.verdict(),
        };
        Ok(Ending::refuted_if(verdict == Verdict::Refuted))
    }

    fn ask<T>(&self, job: impl FnOnce(Question) -> Result<T>) -> Result<T> {
        self.subject.ask(|question| job(self.rival.add_to(self.shown.add_to(question)?)?))
    }

    fn reading(&self) -> Result<Reading> {
        let reading = Reading::default().division(match self.division {
            DivisionArg::Exact => Division::Exact,
            DivisionArg::Trunc => Division::Trunc,
            DivisionArg::Floor => Division::Floor,
        });
        self.bindings
            .iter()
            .try_fold(reading, |reading, text| pair("--let", text).map(|(name, meaning)| reading.bind(name, meaning)))
    }

    fn check_page(&self, path: &str, reading: &Reading) -> Result<Verdict> {
        let page = self.pick.into_iter().fold(Page::new(input::file(path)?), Page::pick);
        let page = self.column.iter().try_fold(page, |page, text| {
            pair("--column", text).map(|(heading, meaning)| page.column(heading, meaning))
        })?;
        let check = || self.ask(|question| question.verify_table(&page, reading));
        if !self.fix {
            return Ok(self.output.report(check)?.verdict());
        }
        let check = check()?;
        self.output.to.write(|out| out.write_all(check.fixed()))?;
        tell(check.render(Format::Text).trim_end());
        Ok(check.verdict())
    }
}
