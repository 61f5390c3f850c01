//! The parser's place among the tokens, and its errors.

use std::sync::Arc;

use logos::Logos;

use crate::lang::syntax::Name;
use crate::lang::token::Token;
use crate::lang::{Error, Result, Source, Span, with_stack};
use crate::math::Limit;

pub struct Parser<'a> {
    source: &'a Arc<Source>,
    /// Without comments, and ending in `End`.
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: u64,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Arc<Source>, id: u32) -> Result<Self> {
        Limit::FileSize.allow(source.text.len() as u64)?;
        let mut tokens = Vec::new();
        for (token, bytes) in Token::lexer(&source.text).spanned().filter(|(token, _)| *token != Ok(Token::Comment)) {
            let span = Span { source: id, start: bytes.start as u32, end: bytes.end as u32 };
            tokens.push((token.unwrap_or(Token::Stray), span));
            Limit::TextSize.allow(tokens.len() as u64)?;
        }
        let end = tokens.last().map_or(0, |(_, span)| span.end);
        tokens.push((Token::End, Span { source: id, start: end, end }));
        Ok(Self { source, tokens, next: 0, depth: 0 })
    }

    pub fn peek(&self) -> Token {
        self.tokens[self.next].0
    }

    pub fn peek_second(&self) -> Token {
        self.tokens.get(self.next + 1).map_or(Token::End, |&(token, _)| token)
    }

    pub fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    fn previous(&self) -> Option<(Token, Span)> {
        self.tokens[..self.next].last().copied()
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        self.previous().map_or(start, |(_, last)| start.to(last))
    }

    pub fn text(&self, span: Span) -> &'a str {
        &self.source.text[span.bytes()]
    }

    /// The spaces and comments before the next token.
    pub fn gap(&self) -> &'a str {
        let start = self.previous().map_or(0, |(_, span)| span.end);
        self.text(Span { start, end: self.span().start, ..self.span() })
    }

    pub fn take(&mut self) -> Span {
        let span = self.span();
        self.next += usize::from(self.peek() != Token::End);
        span
    }

    pub fn eat(&mut self, token: Token) -> bool {
        (self.peek() == token).then(|| self.take()).is_some()
    }

    pub fn at_word(&self, word: &str) -> bool {
        self.peek() == Token::Name && self.text(self.span()) == word
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word).then(|| self.take()).is_some()
    }

    pub fn expect(&mut self, token: Token, what: &str) -> Result<Span> {
        if self.peek() == token { Ok(self.take()) } else { Err(self.unexpected(what)) }
    }

    pub fn name(&mut self, what: &str) -> Result<Name> {
        let word = self.text(self.span());
        if self.peek() == Token::Dice {
            return Err(self.unexpected(what).help(format!("`{word}` is shaped like dice, so it cannot be a name")));
        }
        if self.peek() != Token::Name && word.starts_with(char::is_alphabetic) {
            return Err(self.unexpected(what).help(format!("`{word}` is a keyword, so it cannot be a name")));
        }
        Ok(Name { text: word.to_owned(), span: self.expect(Token::Name, what)? })
    }

    /// A quoted text, in which a backslash guards a quote or a backslash.
    pub fn quoted(&mut self, what: &str) -> Result<Name> {
        let span = self.expect(Token::Text, &format!("{what} in double quotes"))?;
        let mut inner = self.text(span).chars();
        inner.next();
        inner.next_back();
        let pieces: Vec<_> = inner.as_str().split(r"\\").map(|piece| piece.replace("\\\"", "\"")).collect();
        Ok(Name { text: pieces.join("\\"), span })
    }

    /// Items with commas between, up to and including `close`.
    pub fn list<T>(&mut self, close: Token, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if self.peek() != close {
                self.expect(Token::Comma, if close == Token::CloseRound { "`,` or `)`" } else { "`,` or `}`" })?;
            }
        }
        Ok(items)
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        Limit::Nesting.allow(self.depth)?;
        self.depth += 1;
        let parsed = with_stack(|| parse(self));
        self.depth -= 1;
        parsed
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Error {
        Error::new(message).at(self.source.place(span.bytes()))
    }

    pub fn unexpected(&self, expected: &str) -> Error {
        let word: String = self.text(self.span()).chars().take(30).collect();
        let found = if self.peek() == Token::End { "the end".to_owned() } else { format!("`{word}`") };
        let touches_number = self.gap().is_empty() && matches!(self.previous(), Some((Token::Number, _)));
        let touches_dice = self.gap().is_empty() && matches!(self.previous(), Some((Token::Dice, _)));
        let help = match (self.peek(), word.chars().next()) {
            (_, Some('!')) if touches_dice => "an exploding die takes a depth: `explode(d6, 5)`",
            (Token::Name, Some('r')) if touches_dice => "a reroll is `{ let r = d6; if r == 1 then d6 else r }`",
            (Token::Name | Token::Dice, _) if touches_dice => "dice are kept with `kh` or `kl`, as in `4d6kh3`",
            (Token::Less | Token::AtMost | Token::Greater | Token::AtLeast | Token::Equal, _)
                if expected.starts_with("a number") =>
            {
                "name what is compared; inline text's result is `value`"
            }
            (Token::Bar, _) => "write `or` for either, or `P(A given B)` for a condition",
            (Token::Assign, _) => "write `==` to compare; `let` or `output` declares a name",
            (Token::Percent, _) => "`%` follows a number, as in `15%`; a remainder is `mod(a, b)`",
            (Token::Name | Token::OpenRound, _) if touches_number => "write `*` to multiply",
            (Token::Stray, Some('"' | '“' | '\'')) => "text stands between double quotes, on one line",
            (Token::Stray, Some('&' | '!')) => "conditions are joined by `and`, `or` and `not`",
            (Token::Stray, Some('?')) => "a choice is written `if C then A else B`",
            (Token::Star, _) if matches!(self.previous(), Some((Token::Star, _))) => "a power is written `a^b`",
            (Token::Slash, _) if matches!(self.previous(), None | Some((Token::Slash, _))) => {
                "a comment starts with `#`; division that rounds down is `floor(a / b)`"
            }
            _ if word == "given" => "`given` stands inside a statistic, as in `mean(X given COND)`; or use --given",
            _ => "",
        };
        self.error(self.span(), format!("expected {expected}, found {found}")).help(help)
    }
}
