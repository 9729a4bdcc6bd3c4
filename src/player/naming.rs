//! What may follow or precede a strategy's name: parameters, ranges of them, and a label.

use std::ops::RangeInclusive;

use super::Player;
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

pub(super) fn assignments(text: &str) -> Result<Vec<Assignment>> {
    let mut read: Vec<Assignment> = Vec::new();
    for part in tidy(text).replace('…', "..").split(',') {
        let assignment = assignment(part).ok_or_else(|| {
            let problem = format!("{} does not set a parameter to a whole number", quoted(part));
            Error::input(problem, "write NAME:param=value, as in house:gamble_at=21,fives=2")
        })?;
        if assignment.values.is_empty() {
            return Err(Error::input(
                format!("the range in {} is empty", quoted(part)),
                "write the lower end first",
            ));
        }
        if read.iter().any(|earlier| earlier.name.to_lowercase() == assignment.name.to_lowercase())
        {
            return Err(Error::input(
                format!("{} is set twice", quoted(&assignment.name)),
                "give it one value",
            ));
        }
        read.push(assignment);
    }
    Ok(read)
}

fn assignment(text: &str) -> Option<Assignment> {
    let (name, values) = text.split_once('=')?;
    let (least, most) = values.split_once("..").unwrap_or((values, values));
    let (is_range, name) = (values.contains(".."), name.trim().to_owned());
    Some(Assignment {
        name,
        values: least.trim().parse().ok()?..=most.trim().parse().ok()?,
        is_range,
    })
}

impl Sweep {
    /// `player` with each combination of values. With no range it is labelled `argument`.
    pub(super) fn of(player: Player, assignments: &[Assignment], argument: &str) -> Result<Self> {
        let size =
            |one: &Assignment| one.values.end().abs_diff(*one.values.start()).saturating_add(1);
        if assignments.iter().map(size).fold(1, u64::saturating_mul) > MOST_SWEPT {
            let problem =
                format!("{} names more than the limit of 64 strategies", quoted(argument));
            return Err(Error::input(problem, "narrow its ranges, or tune it"));
        }
        let declared = |one: &Assignment| {
            player.params().iter().find(|param| param.name.eq_ignore_ascii_case(&one.name))
        };
        let params: Vec<String> = assignments
            .iter()
            .filter(|one| one.is_range)
            .filter_map(declared)
            .map(|param| param.name.clone())
            .collect();
        let mut players = vec![player];
        for (index, Assignment { name, values, .. }) in assignments.iter().enumerate() {
            let with = |player: &Player, value| {
                let label =
                    format!("{}{}{name}={value}", player.label, if index == 0 { ':' } else { ',' });
                Ok(player.clone().with_param(name, value)?.with_label(&label))
            };
            let each = players
                .iter()
                .flat_map(|player| values.clone().map(move |value| with(player, value)));
            players = each.collect::<Result<_>>()?;
        }
        Ok(if params.is_empty() {
            players.remove(0).with_label(argument).into()
        } else {
            Self { players, params }
        })
    }

    /// The same under `label`, to which a sweep adds the values that differ.
    pub(super) fn labelled(self, label: &str) -> Self {
        let relabel = |player: Player| {
            let value = |name: &String| player.params().iter().find(|param| param.name == *name);
            let values: Vec<String> = self
                .params
                .iter()
                .filter_map(value)
                .map(|param| format!("{}={}", param.name, param.value))
                .collect();
            let label = if values.is_empty() {
                label.to_owned()
            } else {
                format!("{label}:{}", values.join(","))
            };
            player.with_label(&label)
        };
        Self { players: self.players.into_iter().map(relabel).collect(), params: self.params }
    }
}
