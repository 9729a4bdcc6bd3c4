//! Turns that are stepped here, as rows of a log.

use midnight_sim::{Dice, Position, Result, Rules, Turn};

use crate::csv_writer::CsvWriter;

/// A turn that remembers each of its rolls and keeps.
pub(super) struct RecordedTurn {
    turn: Turn,
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub roll: Dice,
    pub keep: Dice,
}

/// A log's first line, with its end.
pub(super) fn header(rules: &Rules) -> String {
    header_with(rules, &[])
}

/// The same with `more` columns at its end.
pub(super) fn header_with(rules: &Rules, more: &[&str]) -> String {
    let mut columns = vec!["player", "rolls", "keeps", "target", "after"];
    if rules.leader_caps() {
        columns.push("cap");
    }
    columns.extend(more);
    let mut csv = CsvWriter::new();
    csv.row(columns);
    csv.into_string()
}

impl RecordedTurn {
    pub fn new(turn: Turn) -> Self {
        Self { turn, steps: Vec::new() }
    }

    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn roll(&mut self, dice: Dice) -> Result<Position<'_>> {
        self.turn.roll(dice)
    }

    pub fn keep(&mut self, keep: Dice) -> Result<()> {
        let roll = self.turn.position().map_or(Dice::NONE, |position| position.roll());
        self.turn.keep(keep)?;
        self.steps.push(Step { roll, keep });
        Ok(())
    }

    /// The line for a log that begins with [`header`].
    pub fn to_row(&self, rules: &Rules, player: &str) -> String {
        self.to_row_with(rules, player, &[])
    }

    /// The line for one that begins with [`header_with`], given a number for each further column.
    pub fn to_row_with(&self, rules: &Rules, player: &str, more: &[u64]) -> String {
        let rolls: Vec<String> = self.steps.iter().map(|step| step.roll.to_string()).collect();
        let keeps: Vec<String> = self.steps.iter().map(|step| step.keep.to_string()).collect();
        let mut csv = CsvWriter::new();
        csv.text(player);
        csv.plain(rolls.join("|"));
        csv.plain(keeps.join("|"));
        csv.optional(self.turn.target());
        csv.value(self.turn.after());
        if rules.leader_caps() {
            csv.optional(self.turn.cap());
        }
        for &number in more {
            csv.whole(number);
        }
        csv.end_row();
        csv.into_string()
    }
}
