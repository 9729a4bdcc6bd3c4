//! How a kind of player is named, recognised and read from text.

use std::path::Path;

use super::kind::Player;
use crate::game::Rules;
use crate::message::Result;
use crate::text::{SizeLimit, Text};

/// All that a [`Roster`](super::Roster) knows of a kind.
pub(super) struct Reader {
    /// Its players that come with the program.
    pub built_in: &'static [BuiltIn],
    /// How its files are known, if it has any.
    pub file: Option<FileType>,
    /// Makes a player of a text. The roster then labels it.
    pub read: fn(Reading<'_>) -> Result<Player>,
}

/// A player that comes with the program.
pub(super) struct BuiltIn {
    pub name: &'static str,
    /// When it was added, from 1 for the first release. Built-in players are listed in this order,
    /// and all but the first batch give way to a file of the same name, which was there first.
    pub batch: u8,
    /// Its file, or for a kind without files a comment that describes it.
    pub text: &'static str,
}

pub(super) struct FileType {
    pub extension: &'static str,
    pub size_limit: SizeLimit,
    pub short_name: ShortName,
    /// How sure it is that the file with this path and text is one of its own.
    pub claim: fn(&Path, &str) -> Claim,
}

/// How a file in `./strategies/`, or a built-in player, may be named without a path.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ShortName {
    Never,
    /// As `house`.
    Stem,
    /// As `regulars` or `regulars.crowd`.
    StemOrFileName,
}

/// A file goes to the kind with the strongest claim, and among equals to the one listed first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    No,
    /// If no other kind will have it.
    LastResort,
    Possible,
    Likely,
    Certain,
}

/// A text that is being read, and the roster around it.
pub(super) struct Reading<'a> {
    /// What errors call the text.
    pub file: &'a str,
    pub text: Text,
    pub rules: &'a Rules,
    /// Loads another player that the text names.
    pub load: &'a mut dyn FnMut(&str) -> Result<Player>,
    /// How many texts are being read around this one, each having named the next.
    pub depth: usize,
    /// Whether one of those is this very file.
    pub is_within_itself: bool,
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The first line that is neither empty nor a comment.
pub(super) fn first_line(text: &str) -> Option<&str> {
    text.split(['\n', '\r']).map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))
}
