//! Splitting one line of a keep file into words, numbers and symbols.

use std::ops::Range;

use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::token::{any, take_while};
use winnow::{LocatingSlice, Parser};

use crate::game::Face;
use crate::message::Mistake;
use crate::message::words::quoted;

const LARGEST_NUMBER: i64 = 1_000_000_000_000;

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// Bytes from the start of the file.
    pub span: Range<usize>,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn mistake(&self, problem: impl Into<String>, fix: impl Into<String>) -> Mistake {
        Mistake::new(self.span.clone(), problem, fix)
    }

    /// What to write instead, if this is a symbol from other languages.
    pub fn foreign_symbol_fix(&self) -> Option<&'static str> {
        match self.text {
            "=" | "≡" | "＝" => Some("compare with `==`"),
            "≥" | "⩾" | "≧" | "=>" => Some("write `>=`"),
            "≤" | "⩽" | "≦" | "=<" => Some("write `<=`"),
            "≠" | "<>" | "~=" => Some("write `!=`"),
            "×" | "·" | "⋅" | "∗" => Some("multiply with `*`"),
            "—" | "‒" | "‐" => Some("subtract with `-`"),
            "&" | "|" | "!" | "∧" | "∨" | "¬" => {
                Some("join conditions with `and`, `or` and `not`")
            }
            "/" | "÷" | "%" | "^" | "." => {
                Some("conditions have whole numbers and only `+`, `-` and `*`")
            }
            _ => None,
        }
    }

    /// "expected `wanted`, found this".
    pub fn unexpected(&self, wanted: &str, fix: impl Into<String>) -> Mistake {
        let found = match self.text {
            "" => "the end of the line".to_owned(),
            text => quoted(text),
        };
        let fix = match self.foreign_symbol_fix() {
            Some(better) => better.to_owned(),
            None => fix.into(),
        };
        self.mistake(format!("expected {wanted}, found {found}"), fix)
    }
}

/// The tokens of a line, ending in an empty one that is never used up.
pub(super) struct Tokens<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
}

impl<'a> Tokens<'a> {
    /// `start` is where `line` begins in its file.
    pub fn of_line(line: &'a str, start: usize) -> Self {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let word = take_while(1.., |c: char| c.is_alphanumeric() || c == '_');
        let pair = alt(("<=", ">=", "==", "!=", "..", "=>", "=<", "<>", "~="));
        let token = alt((digit1, word, pair, any.take()));
        let token = preceded(space0::<_, EmptyError>, token.with_span())
            .map(|(text, span)| Token { text, span: start + span.start..start + span.end });
        let mut tokens: Vec<Token<'a>> =
            repeat(0.., token).parse_next(&mut LocatingSlice::new(code)).unwrap_or_default();
        tokens.push(Token { text: "", span: start + code.len()..start + code.len() });
        Self { tokens, next: 0 }
    }

    pub fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next]
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek().clone();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        token
    }

    /// Takes the next token if it is `text`.
    pub fn accept(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        if found {
            self.take();
        }
        found
    }

    pub fn expect(&mut self, text: &str, fix: &str) -> Result<(), Mistake> {
        if self.accept(text) { Ok(()) } else { Err(self.peek().unexpected(&quoted(text), fix)) }
    }

    pub fn number(&mut self, fix: &str) -> Result<i64, Mistake> {
        let token = self.take();
        if !token.is_number() {
            return Err(token.unexpected("a whole number", fix));
        }
        match token.text.parse() {
            Ok(number) if number <= LARGEST_NUMBER => Ok(number),
            _ => {
                Err(token.mistake("this number is past the limit of 10^12", "use a smaller number"))
            }
        }
    }

    pub fn face(&mut self) -> Result<Face, Mistake> {
        let token = self.take();
        let face = token.text.parse().ok().and_then(Face::new);
        face.ok_or_else(|| token.unexpected("a face", "a die shows 1 to 6"))
    }

    pub fn at_end(&self) -> bool {
        self.peek().text.is_empty()
    }

    /// Where the next token begins.
    pub fn position(&self) -> usize {
        self.peek().span.start
    }

    /// From `start` to the end of the last token taken.
    pub fn span_from(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.next.saturating_sub(1)].span.end
    }
}
