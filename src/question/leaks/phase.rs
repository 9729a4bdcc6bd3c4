//! How a race or a match stood before a turn, in the few classes that leaks are added up by.

use std::fmt;
use std::ops::RangeInclusive;

use crate::game::{Contest, Rules, Totals};

/// How near its end a race or a match is. A player is near the goal once the best score would
/// reach it. It prints as a phrase, such as "rival near the goal".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// None of the others.
    Early,
    /// The player is near the goal, and no rival is.
    NearGoal,
    /// A rival is, and the player is not.
    RivalNearGoal,
    /// The player and a rival are.
    BothNearGoal,
    /// The last round of a match, or under equal turns a turn after a rival has reached the goal.
    LastTurn,
}

/// How a player's chance of winning compares with a fair share. The totals alone would mislead,
/// since whoever rolls later in a round has had a turn fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Footing {
    /// Under two thirds of a fair share.
    Behind,
    /// Within a third of it.
    Close,
    /// Over four thirds of it.
    Ahead,
}

/// The turns of a race or a match that have one phase and one footing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhaseCost {
    /// How near the end they are.
    pub phase: Phase,
    /// How the player stands before them.
    pub footing: Footing,
    /// How many of them a game has, on average.
    pub turns: f64,
    /// What their leaks cost together.
    pub cost: f64,
}

impl Phase {
    pub(super) fn of(rules: &Rules, contest: Contest, totals: Totals) -> Self {
        if contest.goal().is_none() {
            return if totals.turns_left == 0 { Self::LastTurn } else { Self::Early };
        }
        if totals.rival_to_go == 0 {
            return Self::LastTurn;
        }
        let is_near = |to_go: u16| to_go <= u16::from(rules.most_points());
        match (is_near(totals.to_go), is_near(totals.rival_to_go)) {
            (false, false) => Self::Early,
            (true, false) => Self::NearGoal,
            (false, true) => Self::RivalNearGoal,
            (true, true) => Self::BothNearGoal,
        }
    }
}

impl Footing {
    /// From the worst to the best.
    pub const ALL: &[Self] = &[Self::Behind, Self::Close, Self::Ahead];

    /// The chances of winning that count as close among so many players.
    pub fn close_chances(players: usize) -> RangeInclusive<f64> {
        let third_of_a_share = 1.0 / (3.0 * players as f64);
        2.0 * third_of_a_share..=4.0 * third_of_a_share
    }

    pub(super) fn of(chance: f64, players: usize) -> Self {
        let close = Self::close_chances(players);
        if chance < *close.start() {
            Self::Behind
        } else if chance > *close.end() {
            Self::Ahead
        } else {
            Self::Close
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Early => "early",
            Self::NearGoal => "near the goal",
            Self::RivalNearGoal => "rival near the goal",
            Self::BothNearGoal => "both near the goal",
            Self::LastTurn => "last turn",
        })
    }
}

impl fmt::Display for Footing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Behind => "behind",
            Self::Close => "close",
            Self::Ahead => "ahead",
        })
    }
}
