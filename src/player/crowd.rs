//! Crowds: a seat that draws one of several players before each turn.

use std::ops::Range;

use super::{AnyStrategy, Player};
use crate::message::words::quoted;
use crate::message::{Error, Mistake, Result};
use crate::sheet::weight::{Notation, WEIGHTS};
use crate::text::SizeLimit;

pub(super) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "crowd file", megabytes: 1 };
/// Counting those of any crowds within.
const MOST_MEMBERS: usize = 64;
const FORM: &str = "write a weight and a strategy on each line, as in `40 greedy`";

impl Player {
    /// A seat that draws one of 1 to 64 members before each turn, in proportion to their weights.
    ///
    /// ```
    /// use midnight_sim::Player;
    ///
    /// let members = vec![(Player::built_in("greedy")?, 3.0), (Player::built_in("human:level=20")?, 1.0)];
    /// assert_eq!(Player::crowd("regulars", members)?.members()[0].1, 0.75);
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn crowd(label: &str, members: Vec<(Self, f64)>) -> Result<Self> {
        let mut all = Vec::new();
        members.into_iter().try_for_each(|(member, weight)| enlist(&mut all, member, weight))?;
        let total: f64 = all.iter().map(|member| member.1).sum();
        if !total.is_normal() {
            let problem =
                format!("the crowd {} has no member with a weight above 0", quoted(label));
            return Err(Error::input(problem, FORM));
        }
        all.iter_mut().for_each(|member| member.1 /= total);
        Ok(Self::new(label, AnyStrategy::Crowd(all.into())))
    }

    /// The members of a crowd and of any within it, each with its share of the turns.
    pub fn members(&self) -> &[(Self, f64)] {
        match &self.strategy {
            AnyStrategy::Crowd(members) => members,
            _ => &[],
        }
    }
}

/// Adds `member`, or its own members, to `all`.
pub(super) fn enlist(all: &mut Vec<(Player, f64)>, member: Player, weight: f64) -> Result<()> {
    if !(0.0..=1e15).contains(&weight) {
        return Err(Error::input(
            format!("{} has a weight of {weight}", quoted(member.label())),
            WEIGHTS,
        ));
    }
    match &member.strategy {
        AnyStrategy::Optimal => {
            let problem = "`optimal` cannot be in a crowd, because its play depends on the company";
            return Err(Error::input(problem, "use `human:level=100`"));
        }
        _ if weight == 0.0 => {}
        AnyStrategy::Crowd(within) => {
            all.extend(within.iter().map(|(one, share)| (one.clone(), weight * share)))
        }
        _ => all.push((member, weight)),
    }
    if all.len() > MOST_MEMBERS {
        return Err(Error::input(
            "this crowd is past the limit of 64 members",
            "use fewer, or fit one strategy to many players",
        ));
    }
    Ok(())
}

/// A line of a crowd file.
pub(super) struct Line<'a> {
    pub weight: f64,
    pub member: &'a str,
    pub span: Range<usize>,
}

/// Whether `text` opens with a weight, which no other kind of strategy does.
pub(super) fn recognises(text: &str) -> bool {
    let parts = first_line(text).and_then(|line| line.split_once(char::is_whitespace));
    parts.is_some_and(|parts| Notation::default().parse(parts.0).is_some())
}

/// The first line that is neither empty nor a comment.
pub(super) fn first_line(text: &str) -> Option<&str> {
    text.split(['\n', '\r']).map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The members that tidied `text` lists.
pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>, Mistake> {
    let mut notation = Notation::default();
    let mut weights = Vec::new();
    let mut lines = Vec::new();
    let mut end = 0;
    for whole in text.split_inclusive('\n') {
        let code = whole.split('#').next().unwrap_or_default().trim_end();
        let span = end + code.len() - code.trim_start().len()..end + code.len();
        end += whole.len();
        let (number, member) = match code.trim_start().split_once(char::is_whitespace) {
            _ if span.is_empty() => continue,
            Some(parts) => parts,
            None => {
                return Err(Mistake::new(
                    span,
                    "this line needs both a weight and a strategy",
                    FORM,
                ));
            }
        };
        let Some(weight) = notation.parse(number) else {
            let problem = format!("{} is not a weight", quoted(number));
            return Err(Mistake::new(span.start..span.start + number.len(), problem, WEIGHTS));
        };
        if lines.len() == MOST_MEMBERS {
            return Err(Mistake::new(
                span,
                "this line is past the limit of 64 members",
                "use fewer",
            ));
        }
        weights.push(weight);
        lines.push(Line { weight: weight.number, member: member.trim().trim_matches('"'), span });
    }
    if lines.is_empty() {
        return Err(Mistake::new(0..0, "the crowd has no members", FORM));
    }
    let sizes =
        notation.settle(&weights).map_err(|doubt| doubt.at(lines[doubt.place].span.clone()))?;
    for (line, size) in lines.iter_mut().zip(sizes) {
        line.weight = size;
    }
    Ok(lines)
}

/// The members of `greedy+chase`. A plus after an equals sign belongs to a number.
pub(super) fn joined(argument: &str) -> Vec<&str> {
    let mut after_equals = false;
    let joins =
        |letter: char| !std::mem::replace(&mut after_equals, letter == '=') && letter == '+';
    argument.split(joins).map(str::trim).collect()
}
