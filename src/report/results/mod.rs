//! What each result says, as a document and as JSON.

mod distributions;
mod kill;
mod models;
mod page;
mod table;
mod verdicts;

pub use models::{Catalog, Description};
