//! Noticing that a file repeats an earlier one. Turns are compared, and not text, because a copy
//! may have been sorted and saved again in a spreadsheet.

use std::cmp::Ordering;

use super::file::{LogFile, Overlap};
use super::turn::{LoggedTurn, Status};
use super::turns::Log;

impl Log {
    /// For the latest file.
    pub(super) fn overlap(&self) -> Option<Overlap> {
        let (latest, earlier) = self.files.split_last()?;
        let mut overlap = None;
        for (file, other) in earlier.iter().enumerate() {
            let turns = self.sound_turns(other).count().min(self.sound_turns(latest).count());
            if turns == 0 {
                continue;
            }
            if self.have_same_turns(other, latest) {
                return Some(Overlap::Copy { file });
            }
            let mut pairs = self.sound_turns(other).zip(self.sound_turns(latest));
            if pairs.all(|(a, b)| self.order(a, b).is_eq()) {
                overlap = Some(Overlap::Start { file, turns });
            }
        }
        overlap
    }

    fn sound_turns(&self, file: &LogFile) -> impl Iterator<Item = &LoggedTurn> + use<'_> {
        self.turns[file.turn_places.clone()].iter().filter(|turn| turn.status() != Status::Skipped)
    }

    fn have_same_turns(&self, one: &LogFile, other: &LogFile) -> bool {
        // The counts settle nearly every case without sorting.
        if self.sound_turns(one).count() != self.sound_turns(other).count()
            || self.count_rolls(one) != self.count_rolls(other)
        {
            return false;
        }
        let mut pairs = self.sorted(one).into_iter().zip(self.sorted(other));
        pairs.all(|(a, b)| self.order(a, b).is_eq())
    }

    fn count_rolls(&self, file: &LogFile) -> usize {
        self.sound_turns(file).map(|turn| usize::from(turn.roll_count())).sum()
    }

    fn sorted(&self, file: &LogFile) -> Vec<&LoggedTurn> {
        let mut sorted: Vec<&LoggedTurn> = self.sound_turns(file).collect();
        sorted.sort_unstable_by(|a, b| self.order(a, b));
        sorted
    }

    /// By what was played, whatever the file and the line.
    fn order(&self, a: &LoggedTurn, b: &LoggedTurn) -> Ordering {
        a.player
            .cmp(&b.player)
            .then_with(|| a.situation().cmp(&b.situation()))
            .then_with(|| a.rank().cmp(&b.rank()))
            .then_with(|| self.steps_of(a).cmp(self.steps_of(b)))
    }
}
