//! Floor 5: reads formulas and tables as people publish them, and judges claims.
//!
//! `page`, `figure` and `formula` read. `space` says what varies, `trial` runs a claim through it, and `judge`
//! gives the verdict. `claims`, `table` and `derive` are the jobs that users ask for.

mod claims;
mod derive;
mod figure;
mod formula;
mod judge;
mod notation;
mod page;
mod reading;
mod rows;
mod space;
mod table;
mod trial;
mod verdict;

pub use derive::ClosedForm;
pub use figure::SUPERSCRIPTS;
pub use formula::Division;
pub use page::FORMULA_SIGNS;
pub use reading::Reading;
pub use table::{Page, PageCheck, Scoring, Spot, TableRead, Wrong};
pub use verdict::{Example, Finding, Subject, Verdict, Verification};
