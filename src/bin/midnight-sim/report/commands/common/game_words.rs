//! The wording that depends on which game is played, and for what.
//!
//! Only this file asks whether the loser pays, whether a table plays a race or a match, and whether
//! rolls are capped. The reports ask it for phrases.

use midnight_sim::{Goal, Measure, Position, Rules, SeatResult, Table, Ties};

use super::lead::Better;
use crate::report::unit::Unit;
use crate::words::counted;

/// Said beside the values of keeps in a race or match that best play is not solved for.
pub const PLANNERS_VALUES: &str = "With more than two players these values are planner's: they \
    suppose that everybody plays best-mean after this turn.";

/// What a round is played for: to take the pot, or not to pay the bill.
pub struct RoundWords {
    /// How often that falls to a seat.
    pub share: fn(&SeatResult) -> Measure,
    pub better_share: Better,
    /// The share's name in a frame, in a summary, and on a chart.
    pub share_column: &'static str,
    pub share_heading: &'static str,
    pub share_axis: &'static str,
    /// What the seat with the best share does.
    pub leader_does: &'static str,
    /// Which score decides a round.
    pub deciding_score: &'static str,
    /// What a keep is valued by, when the goal is to win.
    winning_chance: &'static str,
    /// What a hand is once it cannot lose.
    sure_hand: &'static str,
}

const WINNER_TAKES_THE_POT: RoundWords = RoundWords {
    share: |seat| seat.pot_share,
    better_share: Better::More,
    share_column: "pot_share",
    share_heading: "pot share",
    share_axis: "Share of pots",
    leader_does: "takes the most pots",
    deciding_score: "best",
    winning_chance: "win share",
    sure_hand: "won",
};

const LOSER_PAYS: RoundWords = RoundWords {
    share: |seat| seat.pays,
    better_share: Better::Less,
    share_column: "pays",
    share_heading: "pays",
    share_axis: "Share of bills",
    leader_does: "pays least often",
    deciding_score: "worst",
    winning_chance: "chance of not paying",
    sure_hand: "safe",
};

impl RoundWords {
    pub fn of(rules: &Rules) -> &'static Self {
        if rules.loser_pays() { &LOSER_PAYS } else { &WINNER_TAKES_THE_POT }
    }
}

/// What a player is playing for, and how it is measured.
#[derive(Clone, Copy)]
pub struct GoalWords {
    pub unit: Unit,
    /// What a strategy's result is, as in `win share`.
    pub result: &'static str,
    /// What a keep is valued by.
    pub keep_value: &'static str,
    /// What a hand is once it cannot lose.
    pub sure_hand: &'static str,
}

impl GoalWords {
    pub fn at(table: &Table) -> Self {
        if table.race || table.match_rounds.is_some() {
            return Self::in_a_contest();
        }
        Self::in_a_round(table.goal, &table.rules)
    }

    /// A race or a match is played only to win.
    pub fn in_a_contest() -> Self {
        Self { unit: Unit::Percent, result: "win rate", keep_value: "win rate", sure_hand: "won" }
    }

    pub fn in_a_round(goal: Goal, rules: &Rules) -> Self {
        let round = RoundWords::of(rules);
        let result = match goal {
            Goal::Win => "win share",
            Goal::Score => "mean score",
            Goal::Qualify => "chance of qualifying",
            Goal::Net => "net per round",
            _ => "result",
        };
        Self {
            unit: Unit::of_goal(goal),
            result,
            keep_value: if goal == Goal::Win { round.winning_chance } else { result },
            sure_hand: round.sure_hand,
        }
    }
}

/// Where a player sits at tables of several sizes, of which this is the largest.
pub fn seating(table: &Table) -> String {
    if table.race {
        return format!("in races {}", race_goal(&table.rules));
    }
    let seat = if table.rotate {
        "in every seat in turn".to_owned()
    } else if table.seat == table.opponents.len() {
        "in the last seat".to_owned()
    } else {
        format!("in seat {}", table.seat + 1)
    };
    match table.match_rounds {
        Some(rounds) => format!("in matches of {}, {seat}", counted(rounds.into(), "round")),
        None => seat,
    }
}

/// `to 100`, or `to 100 with equal turns`.
pub fn race_goal(rules: &Rules) -> String {
    let ending = if rules.equal_turns() { " with equal turns" } else { "" };
    format!("to {}{ending}", rules.race_to())
}

/// What becomes of level totals in a race or a match.
pub fn contest_ties(rules: &Rules) -> Ties {
    rules.ties().unwrap_or(Ties::Split)
}

/// The same in a race, where only equal turns can end level.
pub fn race_ties(rules: &Rules) -> Option<Ties> {
    rules.equal_turns().then(|| contest_ties(rules))
}

/// What a reader of a race's or a match's win rates may wonder, each sentence after a space.
pub fn contest_notes(rules: &Rules, ties: Option<Ties>) -> String {
    let mut notes = String::new();
    if ties == Some(Ties::Split) {
        notes += " Players who end level share the win.";
    }
    if rules.loser_pays() || rules.has_side_payments() {
        notes += " The stakes of a round play no part.";
    }
    notes
}

/// A clause to end a table's description, if the game has ties to settle.
pub fn tie_clause(table: &Table) -> String {
    let can_tie = !table.race || table.rules.equal_turns();
    if can_tie { format!(", {}", table.ties().phrase()) } else { String::new() }
}

/// ` on roll 2 under a cap of 3`, as far as those are known.
pub fn roll_and_cap(roll_number: Option<usize>, cap: Option<usize>) -> String {
    let mut phrase = String::new();
    if let Some(number) = roll_number {
        phrase += &format!(" on roll {number}");
    }
    if let Some(cap) = cap {
        phrase += &format!(" under a cap of {cap}");
    }
    phrase
}

/// The same for a position, as far as its rules care.
pub fn roll_and_cap_at(position: &Position<'_>) -> String {
    let roll_number = if position.rules().counts_rolls() { position.roll_number() } else { None };
    roll_and_cap(roll_number, position.cap())
}

/// A sentence about the rules, after a space, unless they are Midnight's own.
pub fn house_rules(rules: &Rules) -> String {
    let changes = rules.changes();
    if changes.is_empty() {
        return String::new();
    }
    format!(" House rules: {}.", changes.join("; "))
}
