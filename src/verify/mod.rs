//! Claims as people publish them, and verdicts on them.

pub mod figure;
pub mod page;
pub mod formula;
