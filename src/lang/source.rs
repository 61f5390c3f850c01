//! Texts, and places in them.

use std::ops::Range;
use std::sync::Arc;

use super::Text;

/// A model, query or formula as the user wrote it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.to_owned() })
    }

    pub fn of(text: &Text) -> Arc<Self> {
        Self::new(text.name(), text.content())
    }

    pub fn place(self: &Arc<Self>, bytes: Range<usize>) -> Place {
        Place { source: self.clone(), bytes }
    }
}

/// Bytes of one of a program's sources. The file size limit keeps them within `u32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A span that carries its own text, so that it can outlive the program.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub bytes: Range<usize>,
}

/// The line on which a place starts.
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    /// The place's bytes within `text`.
    pub marked: Range<usize>,
}

impl Place {
    pub fn line(&self) -> Line<'_> {
        let text = &self.source.text;
        let start = text.floor_char_boundary(self.bytes.start);
        let before = &text[..start];
        let from = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let to = text[start..].find(['\n', '\r']).map_or(text.len(), |length| start + length);
        Line {
            number: 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count(),
            text: &text[from..to],
            marked: start - from..text.floor_char_boundary(self.bytes.end).clamp(start, to) - from,
        }
    }
}
