//! What may follow or precede a strategy's name: parameters, ranges of them, and a label.

use std::ops::RangeInclusive;

use super::kind::Player;
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::text::tidy;

const MOST_SWEPT: u64 = 64;

/// The players that one argument names: one, or one for each value of its ranges.
///
/// ```
/// use midnight_sim::{Roster, Rules};
///
/// let sweep = Roster::new(&Rules::default()).sweep("house:nerve=0..5,fives=1")?;
/// assert_eq!((sweep.players.len(), sweep.params), (6, vec!["nerve".to_owned()]));
/// assert_eq!(sweep.players[2].label(), "house:nerve=2,fives=1");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The last range changes fastest.
    pub players: Vec<Player>,
    /// The parameters that have ranges, as the strategy declares them.
    pub params: Vec<String>,
}

impl From<Player> for Sweep {
    fn from(player: Player) -> Self {
        Self { players: vec![player], params: Vec::new() }
    }
}

/// One `name=value` or `name=least..most`.
pub(super) struct Assignment {
    name: String,
    values: RangeInclusive<i64>,
    is_range: bool,
}

impl Assignment {
    fn parse(text: &str) -> Option<Self> {
        let (name, values) = text.split_once('=')?;
        let (least, most) = values.split_once("..").unwrap_or((values, values));
        Some(Self {
            name: name.trim().to_owned(),
            values: least.trim().parse().ok()?..=most.trim().parse().ok()?,
            is_range: values.contains(".."),
        })
    }

    fn value_count(&self) -> u64 {
        self.values.end().abs_diff(*self.values.start()).saturating_add(1)
    }
}

/// Reads `nerve=0..5,fives=1`.
pub(super) fn assignments(text: &str) -> Result<Vec<Assignment>> {
    let mut read: Vec<Assignment> = Vec::new();
    for part in tidy(text).replace('…', "..").split(',') {
        let Some(assignment) = Assignment::parse(part) else {
            return Err(Error::input(
                format!("{} does not set a parameter to a whole number", quoted(part)),
                "write NAME:param=value, as in house:gamble_at=21,fives=2",
            ));
        };
        if assignment.values.is_empty() {
            return Err(Error::input(
                format!("the range in {} is empty", quoted(part)),
                "write the lower end first",
            ));
        }
        let name = assignment.name.to_lowercase();
        if read.iter().any(|earlier| earlier.name.to_lowercase() == name) {
            return Err(Error::input(
                format!("{} is set twice", quoted(&assignment.name)),
                "give it one value",
            ));
        }
        read.push(assignment);
    }
    Ok(read)
}

impl Sweep {
    /// `player` with each combination of values. With no range it is labelled `argument`.
    pub(super) fn of(player: Player, assignments: &[Assignment], argument: &str) -> Result<Self> {
        check_count(assignments, argument)?;
        let params = swept_params(&player, assignments);
        let mut players = vec![player];
        for (index, assignment) in assignments.iter().enumerate() {
            let separator = if index == 0 { ':' } else { ',' };
            players = with_each_value(&players, assignment, separator)?;
        }
        if params.is_empty() {
            return Ok(players.remove(0).with_label(argument).into());
        }
        Ok(Self { players, params })
    }

    /// The same under `label`, to which a sweep adds the values that differ.
    pub(super) fn labelled(mut self, label: &str) -> Self {
        for player in &mut self.players {
            let mut values = Vec::new();
            for name in &self.params {
                if let Some(param) = player.params().iter().find(|param| param.name == *name) {
                    values.push(format!("{name}={}", param.value));
                }
            }
            player.label = if values.is_empty() {
                label.to_owned()
            } else {
                format!("{label}:{}", values.join(","))
            };
        }
        self
    }
}

fn check_count(assignments: &[Assignment], argument: &str) -> Result<()> {
    let mut count: u64 = 1;
    for assignment in assignments {
        count = count.saturating_mul(assignment.value_count());
    }
    if count > MOST_SWEPT {
        let problem = format!("{} names more than the limit of 64 strategies", quoted(argument));
        return Err(Error::input(problem, "narrow its ranges, or tune it"));
    }
    Ok(())
}

/// The names that were given ranges, spelt as the strategy declares them.
fn swept_params(player: &Player, assignments: &[Assignment]) -> Vec<String> {
    let mut names = Vec::new();
    for Assignment { name, .. } in assignments.iter().filter(|one| one.is_range) {
        let declared = player.params().iter().find(|param| param.name.eq_ignore_ascii_case(name));
        if let Some(param) = declared {
            names.push(param.name.clone());
        }
    }
    names
}

/// Each player with each value of `assignment`, which is added to its label after `separator`.
fn with_each_value(
    players: &[Player],
    assignment: &Assignment,
    separator: char,
) -> Result<Vec<Player>> {
    let name = &assignment.name;
    let mut varied = Vec::new();
    for player in players {
        for value in assignment.values.clone() {
            let label = format!("{}{separator}{name}={value}", player.label);
            varied.push(player.clone().with_param(name, value)?.with_label(&label));
        }
    }
    Ok(varied)
}
