//! How a report is to look.

/// The formats that every result can be written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns, with each fraction beside its rounded figure.
    #[default]
    Text,
    /// Exact values as strings in lowest terms.
    Json,
    /// One table that a spreadsheet opens unharmed.
    Csv,
    /// As CSV, with tabs.
    Tsv,
    /// Pipe tables.
    Markdown,
    /// MediaWiki's sortable tables.
    Wiki,
    /// A page that needs no other file.
    Html,
}

impl Format {
    pub(super) fn is_spreadsheet(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }
}

/// How numbers look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbers {
    /// Exact, however long: `33/80`.
    Fraction,
    /// Chances as percentages, and other numbers as decimals: `41.25%`.
    Percent,
    /// `0.4125`.
    Decimal,
}

/// A format, and the look of its numbers. JSON is always exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Style {
    pub(super) format: Format,
    pub(super) numbers: Option<Numbers>,
    pub(super) digits: Option<u8>,
}

impl Style {
    /// A format with its own default look.
    pub fn new(format: Format) -> Self {
        Self { format, numbers: None, digits: None }
    }

    /// Shows numbers in this form only.
    pub fn numbers(self, numbers: Numbers) -> Self {
        Self { numbers: Some(numbers), ..self }
    }

    /// Rounds to this many places after the point.
    pub fn digits(self, digits: u8) -> Self {
        Self { digits: Some(digits), ..self }
    }
}

impl From<Format> for Style {
    fn from(format: Format) -> Self {
        Self::new(format)
    }
}
