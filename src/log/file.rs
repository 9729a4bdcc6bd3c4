//! What is known of each file of a log, besides its turns.

use std::ops::Range;

use super::labels::{Label, LabelColumns};
use super::shape::Shape;
use crate::game::Contest;

/// One of the files in a [`Log`](crate::Log), or one sheet of a workbook.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogFile {
    /// Its name, as it was given.
    pub name: String,
    /// The name of the sheet, in a workbook.
    pub sheet: Option<String>,
    /// How many turns were read from it.
    pub turns: u64,
    /// How many were left out for a bad row. That is also the rest of its race or match, or the
    /// turns of its round that do not say what they faced.
    pub skipped: u64,
    /// The CRC-32 of its text, with plain line ends, to tell whether it has changed.
    pub checksum: u32,
    pub(super) shape: Shape,
    pub(super) labels: LabelColumns,
    /// How many rows the earlier files have.
    pub(super) rows_before: u32,
    /// Where its turns are among the log's.
    pub(super) turn_places: Range<usize>,
    /// Sentences for the user.
    pub(super) remarks: Vec<String>,
    pub(super) overlap: Option<Overlap>,
    pub(super) played_in: PlayedIn,
    /// How many of its games are too short to show how many played.
    pub(super) games_of_unknown_size: u64,
    /// The first line that goes back to an earlier game.
    pub(super) first_return: Option<usize>,
}

impl LogFile {
    /// Which it has of the columns `round`, `game`, `match` and `table`.
    pub fn labels(&self) -> Vec<&'static str> {
        Label::ALL.into_iter().filter(|&label| self.labels.has(label)).map(Label::heading).collect()
    }

    /// Its name with that of any sheet, as in `night.xlsx, sheet Friday`.
    pub fn title(&self) -> String {
        title(&self.name, self.sheet.as_deref())
    }
}

pub(super) fn title(name: &str, sheet: Option<&str>) -> String {
    match sheet {
        Some(sheet) => format!("{name}, sheet {sheet}"),
        None => name.to_owned(),
    }
}

/// What a file shares with an earlier one, which is given by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlap {
    /// The same turns, in any order.
    Copy { file: usize },
    /// All the turns of the shorter file open the longer one, as in two saves of a growing log.
    Start { file: usize, turns: usize },
}

/// What the turns of a file were played in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlayedIn {
    /// Or alone.
    Rounds,
    Contests {
        contest: Contest,
        /// Whether this program wrote the file, so that its targets are the game's own.
        is_ours: bool,
    },
    /// Matches in a file of ours, none of which came to its last round.
    MatchesOfUnknownLength,
}

impl PlayedIn {
    pub fn contest(self) -> Option<Contest> {
        match self {
            Self::Contests { contest, .. } => Some(contest),
            Self::Rounds | Self::MatchesOfUnknownLength => None,
        }
    }
}
