//! `odds models`

use clap::Args;
use oddsmith::{Model, Result};

use super::output::Output;
use super::{Ending, input};

const EXAMPLES: &str = r#"Examples:
  odds models
  odds models deadfire
  odds models lusternia --source"#;

/// List the built-in games, or describe one model
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Models {
    /// A built-in's name, or a file ending in .odds
    name: Option<String>,

    /// Print the model's own text
    #[arg(long, requires = "name")]
    source: bool,

    #[command(flatten)]
    output: Output,
}

impl Models {
    pub(super) fn run(self) -> Result<Ending> {
        match self.name.as_deref().map(input::model).transpose()? {
            Some(model) if self.source => self.output.to.write(|out| out.write_all(model.source().as_bytes()))?,
            Some(model) => _ = self.output.report(|| Ok(model.describe()))?,
            None => _ = self.output.report(Model::catalog)?,
        }
        Ok(Ending::Answered)
    }
}
