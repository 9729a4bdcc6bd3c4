//! Telling the rows that hold play from the others that people put in a sheet.

use super::Reader;
use crate::game::MOST_SEATS;
use crate::log::shape::Shape;
use crate::sheet::{Row, check_not_a_date};

/// A cell with one of these among its words sums up other rows.
const WORDS_FOR_A_TOTAL: [&str; 3] = ["total", "totals", "subtotal"];
/// So does one that has no words but these. `Mr Average` is a player.
const WORDS_OF_A_SUMMARY: [&str; 14] = [
    "sum", "average", "avg", "mean", "winner", "pot", "best", "worst", "high", "highest", "low",
    "lowest", "score", "scores",
];

/// What a row with no dice is.
pub(super) enum RowKind {
    /// But for any label or note.
    Empty,
    /// It may head the rows below.
    LoneName,
    /// Something in the column of scores that is no turn's.
    StrayFigure,
    /// A turn's score with none of its dice, or a failed try at one.
    Score,
}

impl Reader<'_> {
    pub(super) fn kind_of(&self, row: &Row<'_>, name: &str) -> RowKind {
        match self.columns.score(row) {
            None if name.is_empty() => RowKind::Empty,
            None => RowKind::LoneName,
            Some(_) if self.columns.shape == Shape::ScoresOnly => RowKind::Score,
            Some(score) if self.is_meant_for_a_turn(name, &score) => RowKind::Score,
            Some(_) => RowKind::StrayFigure,
        }
    }

    /// For a score with no dice, in a sheet that has columns for them. Such sheets often end with
    /// sums, and some give a turn's score in a row of its own.
    fn is_meant_for_a_turn(&self, name: &str, score: &str) -> bool {
        if self.scores.read(&self.log.rules, score).is_err() {
            // A mistyped score must not drop a seat from its round.
            let takes_a_seat = self.columns.has_rounds && !self.has_rolled_in_this_round();
            return !name.is_empty() && (takes_a_seat || check_not_a_date(score).is_err());
        }
        if name.is_empty() {
            return self.line_of_lone_name.is_some()
                || self.log.turns.last().is_some_and(|above| !above.has_dice());
        }
        self.columns.shape != Shape::RowPerRoll || !self.ended_a_turn_just_above()
    }

    fn has_rolled_in_this_round(&self) -> bool {
        let first_row = self.log.labels.latest_change();
        let latest = self.log.turns.iter().rev().take(MOST_SEATS);
        let mut of_the_round = latest.take_while(|turn| turn.row >= first_row);
        of_the_round.any(|turn| self.log.players.is_called(turn.player, &self.name))
    }

    fn ended_a_turn_just_above(&self) -> bool {
        self.log.turns.last().is_some_and(|above| {
            above.has_dice()
                && above.row + u32::from(above.roll_count()) == self.log.rows
                && self.log.players.is_called(above.player, &self.name)
        })
    }
}

/// A row such as `Total` or `High score:`, which says so in its first cell or in place of a name.
pub(super) fn is_a_summary(row: &Row<'_>, name: &str) -> bool {
    heads_a_summary(name) || heads_a_summary(row.raw(0))
}

fn heads_a_summary(cell: &str) -> bool {
    let mut words = cell.split([' ', ':']).filter(|word| !word.is_empty()).peekable();
    let is_among = |word: &str, all: &[&str]| all.iter().any(|one| one.eq_ignore_ascii_case(word));
    words.clone().any(|word| is_among(word, &WORDS_FOR_A_TOTAL))
        || (words.peek().is_some() && words.all(|word| is_among(word, &WORDS_OF_A_SUMMARY)))
}
