//! What a tuning finds, and saving it.

use crate::judge::{Benchmark, TableResult};
use crate::message::Result;
use crate::message::words::printable;
use crate::player::Player;
use crate::player::kinds::crowd::check_member_name;
use crate::sim::Measure;
use crate::strategy::keep::TUNED;

/// What a [`Tuning`](crate::Tuning) finds. Results are in the goal's own terms.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The player with its new values.
    pub player: Player,
    /// The result with the old ones. Absent if they keep nothing in some position.
    pub before: Option<f64>,
    /// The result with the new ones.
    pub after: f64,
    /// [`Self::before`] as an exact figure, or as a simulated one with its interval.
    pub measure_before: Option<Measure>,
    /// The same for [`Self::after`]. Both are simulated with other dice than the search had.
    pub measure_after: Measure,
    /// How many games each setting played in a race or match that cannot be solved, and else 0.
    /// The lowest and highest results and the sweeps are from those games.
    pub trial_games: u64,
    /// Best play's figures, or `planner`'s where best play is not solved for so many.
    pub benchmark: Benchmark,
    /// The result of best play, or why it is not known.
    pub best_play: Result<f64, String>,
    /// The tuned result when every opponent plays best against it, or why it is not known.
    pub against_best_play: Result<f64, String>,
    /// The least result of any setting that was tried.
    pub lowest: f64,
    /// The greatest.
    pub highest: f64,
    /// Whether every setting was tried, and scored exactly.
    pub proven: bool,
    /// Whether a dial was aimed to the end: the aim then lies between the tuned setting and the one
    /// next to it, or beyond an end of the dial.
    pub dialled: bool,
    /// How many settings were tried.
    pub tried: u64,
    /// How many of those keep nothing in some position.
    pub skipped: u64,
    /// The result as each parameter moves, with the others as tuned.
    pub sweeps: Vec<SweepPoint>,
    /// The tuned player at each table, unless the search was stopped too soon for that.
    pub tables: Vec<TableResult>,
}

/// The result with one parameter of a [`Tuned`] player changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepPoint {
    /// An index into [`Player::params`].
    pub param: usize,
    /// Its value.
    pub value: i64,
    /// Absent if that cannot be played.
    pub result: Option<f64>,
}

impl Tuned {
    /// The tuned keep file in the encoding that it came in, with a last line `# Tuned by
    /// midnight-sim {note}` in place of any earlier one. For `casual`, `human` or a fit it is a
    /// crowd of one, which names a fit by the path that it was read from.
    pub fn to_file(&self, note: &str) -> Vec<u8> {
        match self.player.keep_file() {
            Some(file) => file.to_bytes(&printable(note)),
            None => self
                .crowd_text(self.player.kind.name_if_it_has_a_dial().unwrap_or_default(), note)
                .into(),
        }
    }

    /// That crowd for a fit that is to be found by another `path`. A path in a crowd file leads from
    /// that file's folder.
    pub fn to_crowd(&self, path: &str, note: &str) -> Result<Vec<u8>> {
        Self::check_path(path)?;
        Ok(self.crowd_text(path, note).into())
    }

    /// Refuses, before any search, a path that [`Self::to_crowd`] would: one that would be read back
    /// from a crowd file as another.
    pub fn check_path(path: &str) -> Result<()> {
        check_member_name(path)
    }

    fn crowd_text(&self, name: &str, note: &str) -> String {
        let mut values = Vec::new();
        for param in self.player.params() {
            values.push(format!("{}={}", param.name, param.value));
        }
        format!("1 {name}:{}\n\n{TUNED}{}\n", values.join(","), printable(note))
    }
}
