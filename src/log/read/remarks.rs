//! What is noticed in a file's rows that does not stop them from being read.

use std::collections::BTreeSet;

use super::columns::Columns;
use super::open_turn::WrittenScore;
use crate::game::Score;
use crate::log::notes::{Lines, MOST_LISTED, some_of};
use crate::message::words::{counted, printable, quoted};
use crate::sheet::Sheet;

#[derive(Default)]
pub(super) struct Remarks {
    /// Those with something under no heading, from 1.
    pub stray_columns: BTreeSet<usize>,
    /// Rows that name a player or give a score, but hold no turn.
    pub passed_over: Lines,
    /// Whether one of those has a name beside an empty score.
    pub lacks_a_score: bool,
    /// The first few.
    wrong_scores: Vec<WrongScore>,
    wrong_score_count: u64,
}

struct WrongScore {
    written: WrittenScore,
    of_dice: Score,
}

impl Remarks {
    pub fn add_wrong_score(&mut self, written: WrittenScore, of_dice: Score) {
        self.wrong_score_count += 1;
        if self.wrong_scores.len() < MOST_LISTED {
            self.wrong_scores.push(WrongScore { written, of_dice });
        }
    }

    pub fn sentences(&self, file: &str, columns: &Columns, sheet: &Sheet<'_>) -> Vec<String> {
        let file = printable(file);
        let mut sentences = Vec::new();
        let unused = self.unused_columns(sheet);
        if !unused.is_empty() {
            sentences.push(format!("Columns not used in {file}: {}.", some_of(&unused)));
        }
        if let Some([roll, keep]) = columns.rolls_without_keeps {
            sentences.push(format!(
                "warning: {file} has a column `{roll}` but none headed `{keep}`, so only its \
                 scores are read."
            ));
        }
        if self.passed_over.count() > 0 {
            let hint =
                " A player with no score is taken to have sat out, so write a bust as `bust`.";
            sentences.push(format!(
                "Passed over {} of {file}, with no turn to read: {}.{}",
                counted(self.passed_over.count(), "row"),
                self.passed_over,
                if self.lacks_a_score { hint } else { "" }
            ));
        }
        for WrongScore { written, of_dice } in &self.wrong_scores {
            let made = if *of_dice == Score::Bust { "a bust".into() } else { of_dice.to_string() };
            sentences.push(format!(
                "warning: line {} of {file} has the score {}, but its dice make {made}. The dice \
                 count.",
                written.line,
                quoted(&written.cell)
            ));
        }
        let unlisted = self.wrong_score_count - self.wrong_scores.len() as u64;
        if unlisted > 0 {
            let turns = counted(unlisted, "more turn");
            sentences.push(format!("warning: the score and the dice disagree in {turns}."));
        }
        sentences
    }

    fn unused_columns(&self, sheet: &Sheet<'_>) -> Vec<String> {
        let mut unused: Vec<String> =
            sheet.unused_headings().iter().map(|one| quoted(one)).collect();
        for number in &self.stray_columns {
            unused.push(format!("column {number} (no heading)"));
        }
        unused
    }
}
