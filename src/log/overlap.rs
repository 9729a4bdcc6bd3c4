//! Noticing that a file repeats an earlier one. Turns are compared, and not text, because a copy
//! may have been sorted and saved again in a spreadsheet.

use std::cmp::Ordering;

use super::{Log, LoggedTurn};

/// What a file shares with an earlier one, which is given by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlap {
    /// The same turns, in any order.
    Copy { file: usize },
    /// All the turns of the shorter file open the longer one, as in two saves of a growing log.
    Start { file: usize, turns: usize },
}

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
        let rolls =
            |turns: &[LoggedTurn]| turns.iter().map(|turn| usize::from(turn.rolls)).sum::<usize>();
        if one.len() != other.len() || rolls(one) != rolls(other) {
            return false;
        }
        self.sorted(one).into_iter().zip(self.sorted(other)).all(|(a, b)| self.order(a, b).is_eq())
    }

    fn sorted<'a>(&self, turns: &'a [LoggedTurn]) -> Vec<&'a LoggedTurn> {
        let mut sorted: Vec<&LoggedTurn> = turns.iter().collect();
        sorted.sort_unstable_by(|a, b| self.order(a, b));
        sorted
    }

    /// By what was played, whatever the file and the line.
    fn order(&self, a: &LoggedTurn, b: &LoggedTurn) -> Ordering {
        let dice = |turn| self.rolls(turn).iter().map(|roll| (roll.roll, roll.keep));
        (a.player, a.situation()).cmp(&(b.player, b.situation())).then_with(|| dice(a).cmp(dice(b)))
    }
}
