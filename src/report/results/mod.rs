//! What each result says, as a document and as JSON.

mod distributions;
mod kill;
mod models;
mod table;

pub use models::{Catalog, Description};
