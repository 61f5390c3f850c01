//! The parser: recursive descent, one function for each line of this grammar.
//!
//! ```text
//! file       = { statement [";"] } [ ";" expr ]
//! statement  = "param" NAME ":" NAME ["in" range] "=" expr [also]
//!            | "enum" NAME ["(" NAME ["=" expr], … ")"] "{" NAME ["(" expr, … ")"] [also], … "}"
//!            | ("let" | "output") NAME "=" expr [also]
//!            | "fn" NAME "(" NAME, … ")" "=" expr
//!            | "require" expr "," TEXT
//!            | "check" TEXT ["for" NAME, …] ["when" expr] ":" expr
//!            | "use" TEXT
//! also       = "also" "(" TEXT, … ")"
//!
//! expr       = all { "or" all }
//! all        = negation { "and" negation }
//! negation   = "not" negation | sum [("==" | "!=" | "<" | "<=" | ">" | ">=") sum]
//! sum        = product { ("+" | "-") product }
//! product    = signed { ("*" | "/") signed }
//! signed     = ("-" | "+") signed | atom { "." NAME } ["^" signed]
//! atom       = NUMBER ["%"] | DICE | "true" | "false" | NAME ["(" expr ["given" expr], … ")"]
//!            | "(" expr ")" | "{" { "let" NAME "=" expr [";"] } expr "}"
//!            | "if" expr "then" expr "else" expr
//!            | "match" expr "{" pattern { "|" pattern } "=>" expr, … "}"
//!            | ("pick" | "weighted") "{" (expr | "_") "=>" expr, … "}"
//! pattern    = "_" | "true" | "false" | NAME ["." NAME] | literal | range
//! range      = [literal] ".." [literal]
//! literal    = ["-" | "+"] NUMBER ["%" | "/" NUMBER]
//! ```

mod atom;
mod cursor;
mod operator;
mod statement;

use std::sync::Arc;

use self::cursor::Parser;
use super::syntax::{Expr, File};
use super::token::Token;
use super::{Result, Source};

/// Reads a model. `id` is the source's number in spans.
pub fn file(source: &Arc<Source>, id: u32) -> Result<File> {
    Parser::new(source, id)?.file()
}

/// Reads a text that is one expression.
pub fn expression(source: &Arc<Source>, id: u32) -> Result<Expr> {
    let mut parser = Parser::new(source, id)?;
    let expr = parser.conditional()?;
    parser.expect(Token::End, "an operator or the end")?;
    Ok(expr)
}
