//! Noticing that a file repeats an earlier one. Turns are compared, and not text, because a copy
//! may have been sorted and saved again in a spreadsheet.

use std::cmp::Ordering;

use super::file::Overlap;
use super::turns::{Log, LoggedTurn};

impl Log {
    /// For the latest file, whose turns are those from `first` on.
    pub(super) fn overlap(&self, first: usize) -> Option<Overlap> {
        let (earlier, latest) = self.turns.split_at(first);
        let mut overlap = None;
        for other in earlier.chunk_by(|a, b| a.file == b.file) {
            let file = other[0].file as usize;
            let turns = other.len().min(latest.len());
            if self.have_same_turns(other, latest) {
                return Some(Overlap::Copy { file });
            }
            if turns > 0 && other.iter().zip(latest).all(|(a, b)| self.order(a, b).is_eq()) {
                overlap = Some(Overlap::Start { file, turns });
            }
        }
        overlap
    }

    fn have_same_turns(&self, one: &[LoggedTurn], other: &[LoggedTurn]) -> bool {
        // The counts settle nearly every case without sorting.
        if one.len() != other.len() || count_rolls(one) != count_rolls(other) {
            return false;
        }
        let mut pairs = self.sorted(one).into_iter().zip(self.sorted(other));
        pairs.all(|(a, b)| self.order(a, b).is_eq())
    }

    fn sorted<'a>(&self, turns: &'a [LoggedTurn]) -> Vec<&'a LoggedTurn> {
        let mut sorted: Vec<&LoggedTurn> = turns.iter().collect();
        sorted.sort_unstable_by(|a, b| self.order(a, b));
        sorted
    }

    /// By what was played, whatever the file and the line.
    fn order(&self, a: &LoggedTurn, b: &LoggedTurn) -> Ordering {
        let dice = |turn| self.rolls(turn).iter().map(|roll| (roll.roll, roll.keep));
        a.player
            .cmp(&b.player)
            .then_with(|| a.situation().cmp(&b.situation()))
            .then_with(|| dice(a).cmp(dice(b)))
    }
}

fn count_rolls(turns: &[LoggedTurn]) -> usize {
    turns.iter().map(|turn| usize::from(turn.roll_count)).sum()
}
