//! What went wrong, where, and what to type instead.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Place;
use crate::math::Limit;

/// The result of anything that reads users' input or spends the budget.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One message, with its place and its fix if it has them.
#[derive(Clone, Debug)]
pub struct Note {
    message: String,
    place: Option<Place>,
    help: Vec<String>,
}

impl Note {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, help: Vec::new() }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.extend(Some(help.into()).filter(|help| !help.is_empty()));
        self
    }

    /// Whether both say the same of the same place.
    pub fn repeats(&self, other: &Self) -> bool {
        let start = |note: &Self| note.place.as_ref().map(|place| place.bytes.start);
        self.message == other.message && start(self) == start(other)
    }

    pub fn as_warning(&self) -> String {
        self.render(Level::WARNING)
    }

    fn render(&self, level: Level) -> String {
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(place) = &self.place {
            let line = place.line();
            let snippet = Snippet::source(line.text).line_start(line.number).path(&place.source.name);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(line.marked)));
        }
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        Renderer::plain().term_width(120).render(&[group])
    }
}

/// Bad input, or a request past a limit.
///
/// It displays as the program prints it: each mistake with its line, a caret and the fix.
#[derive(Clone)]
pub struct Error {
    /// Never empty.
    notes: Vec<Note>,
    limit: Option<Limit>,
}

impl Error {
    /// Bad input. A resolver says with this why it has no file to give.
    pub fn new(message: impl Into<String>) -> Self {
        Note::new(message).into()
    }

    /// Fails if there is any mistake.
    pub(crate) fn if_any(notes: Vec<Note>) -> Result<()> {
        if notes.is_empty() { Ok(()) } else { Err(Self { notes, limit: None }) }
    }

    fn amend(mut self, change: impl FnOnce(Note) -> Note) -> Self {
        let last = self.notes.pop().map(change);
        self.notes.extend(last);
        self
    }

    pub(crate) fn at(self, place: Place) -> Self {
        self.amend(|note| note.at(place))
    }

    /// Adds a line that says what to do about it.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        self.amend(|note| note.help(help))
    }

    /// Says which file, row or case the error arose in.
    pub(crate) fn during(self, context: &str) -> Self {
        self.amend(|note| Note { message: format!("{context}: {}", note.message), ..note })
    }

    pub(crate) fn into_notes(self) -> Vec<Note> {
        self.notes
    }

    /// The first mistake in one line, without its place or fix.
    pub fn message(&self) -> &str {
        &self.notes[0].message
    }

    /// The limit that the request passed, or `None` if the input was bad.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

impl From<Note> for Error {
    fn from(note: Note) -> Self {
        Self { notes: vec![note], limit: None }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        let help = if limit.is_lifted_by_budget() {
            "ask for less, or lift the limit: --budget N allows N times the default"
        } else {
            "ask for less: --budget does not lift this limit"
        };
        Self { notes: vec![Note::new(format!("this is past {limit}")).help(help)], limit: Some(limit) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notes: Vec<_> = self.notes.iter().map(|note| note.render(Level::ERROR)).collect();
        f.write_str(&notes.join("\n\n"))
    }
}

// `unwrap` and a `main` that returns an error show this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
