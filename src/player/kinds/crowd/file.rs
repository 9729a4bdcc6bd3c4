//! The text of a crowd file: a weight and a strategy on each line.

use std::ops::Range;

use crate::message::words::quoted;
use crate::message::{Error, Mistake, Result};
use crate::player::reader::first_line;
use crate::sheet::weight::{Notation, WEIGHTS};
use crate::text::{SizeLimit, tidy};

pub(super) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "crowd file", megabytes: 1 };
/// Counting those of any crowds within.
pub(super) const MOST_MEMBERS: usize = 64;
pub(super) const FORM: &str = "write a weight and a strategy on each line, as in `40 greedy`";

/// A line of a crowd file.
pub(super) struct Line<'a> {
    pub weight: f64,
    pub member: &'a str,
    pub span: Range<usize>,
}

/// Whether `text` opens with a weight, which no other kind of strategy does.
pub(super) fn recognises(text: &str) -> bool {
    let words = first_line(text).and_then(|line| line.split_once(char::is_whitespace));
    words.is_some_and(|(first, _)| Notation::default().parse(first).is_some())
}

/// The members that tidied `text` lists.
pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>, Mistake> {
    let mut notation = Notation::default();
    let mut weights = Vec::new();
    let mut lines = Vec::new();
    for span in code_spans(text) {
        let Some((number, member)) = text[span.clone()].split_once(char::is_whitespace) else {
            return Err(Mistake::new(span, "this line needs both a weight and a strategy", FORM));
        };
        let Some(weight) = notation.parse(number) else {
            let problem = format!("{} is not a weight", quoted(number));
            return Err(Mistake::new(span.start..span.start + number.len(), problem, WEIGHTS));
        };
        if lines.len() == MOST_MEMBERS {
            let problem = "this line is past the limit of 64 members";
            return Err(Mistake::new(span, problem, "use fewer"));
        }
        weights.push(weight);
        lines.push(Line { weight: weight.number, member: member.trim().trim_matches('"'), span });
    }
    if lines.is_empty() {
        return Err(Mistake::new(0..0, "the crowd has no members", FORM));
    }
    // What a weight means can depend on how the others are written.
    let sizes =
        notation.settle(&weights).map_err(|doubt| doubt.at(lines[doubt.place].span.clone()))?;
    for (line, size) in lines.iter_mut().zip(sizes) {
        line.weight = size;
    }
    Ok(lines)
}

/// Refuses a name that would be read back from a crowd file as another.
pub(crate) fn check_member_name(name: &str) -> Result<()> {
    let text = tidy(&format!("1 {name}"));
    if lines(&text).is_ok_and(|lines| lines.len() == 1 && lines[0].member == name) {
        return Ok(());
    }
    Err(Error::input(
        format!("a crowd file cannot name {}", quoted(name)),
        "rename it: use no `#`, and only plain spaces, quotes and dashes",
    ))
}

/// Where each line is that says something, without its comment and the spaces around it.
fn code_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        if !code.is_empty() {
            let indent = code.len() - code.trim_start().len();
            spans.push(line_start + indent..line_start + code.len());
        }
        line_start += line.len();
    }
    spans
}
