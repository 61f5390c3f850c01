//! `odds dist`

use clap::Args;
use oddsmith::Result;

use super::Ending;
use super::args::{Shown, Subject};
use super::output::Output;

const EXAMPLES: &str = r#"Examples:
  odds dist 4d6kh3
  odds dist deadfire accuracy=50 defense=25
  odds dist deadfire --show damage --given "result != miss""#;

/// The distribution of each output, and the model's checks at these settings
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Dist {
    #[command(flatten)]
    subject: Subject,

    #[command(flatten)]
    shown: Shown,

    #[command(flatten)]
    output: Output,
}

impl Dist {
    pub(super) fn run(self) -> Result<Ending> {
        let report = self.output.report(|| self.subject.ask(|question| self.shown.add_to(question)?.dist()))?;
        Ok(Ending::refuted_if(!report.checks_hold()))
    }
}
