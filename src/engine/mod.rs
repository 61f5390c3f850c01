//! Floor 4: runs plans. Enumeration and statistics at the bottom; above them, one file for each job.

mod answer;
mod checks;
mod columns;
mod dist;
mod distribution;
mod enumerate;
mod fight;
mod kill;
mod many;
mod measure;
mod question;
mod rolls;
mod sides;
mod solver;
mod sweep;
mod table;
mod tabulate;
mod tail;
mod worker;

pub use answer::{Answer, Cell};
pub use checks::CheckResult;
pub use distribution::{Distribution, Distributions, LEVELS, Summary};
pub use kill::{Kill, Target};
pub use question::{Header, ParamNodes, ParamValue, Question, Sheet, SheetColumn, assignments};
pub use sides::{Owned, Sides};
pub use solver::{Proviso, Solver};
pub use sweep::{Progress, Requirements, Run, in_chunks};
pub use table::{Column, Role, Table};
