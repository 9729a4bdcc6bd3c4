//! Reading the rows of a log, in any of its shapes.
//!
//! `columns` finds the shape, `reader` takes each row for what it is, and `open_turn` checks every
//! roll and keep by stepping a turn.

mod columns;
mod open_turn;
mod reader;
mod remarks;
mod score;

use columns::Columns;
#[cfg(feature = "workbooks")]
pub(super) use columns::{FORM, has_half_a_header, whole_shape};
use reader::Reader;

use super::games::{FileGames, GameRows};
use super::labels::{Label, LabelColumns};
use super::shape::Shape;
use super::turns::Log;
use crate::message::Result;
use crate::sheet::Stream;
use crate::text::LargeFile;

/// What is found in a file, besides its turns.
pub(super) struct FileFacts {
    pub shape: Shape,
    pub labels: LabelColumns,
    pub checksum: u32,
    /// How many turns were left out for a bad row.
    pub bad_turns: u64,
    /// Sentences for the user.
    pub remarks: Vec<String>,
    /// Its races or matches, if it is of those.
    pub games: Option<FileGames>,
    /// Whether instead it says which round each turn is in.
    pub has_rounds: bool,
    pub is_from_the_coach: bool,
}

/// Adds the turns of a file to `log`.
pub(super) fn read(log: &mut Log, source: &mut LargeFile<'_>) -> Result<FileFacts> {
    let file = source.name.clone();
    let (head, mut stream) = Stream::open(source)?;
    let locate = |mistake| head.locate(&file, mistake);
    let (mut sheet, mut columns) = Columns::find(&head.text).map_err(locate)?;
    let games = GameRows::find(&mut sheet, columns.labels, log.declared).map_err(locate)?;
    if games.as_ref().is_none_or(GameRows::has_situations) {
        columns.find_situation(&mut sheet, &log.rules).map_err(locate)?;
    }
    columns.has_rounds = games.is_none() && columns.labels.has(Label::Round);
    let mut reader = Reader::new(log, &sheet, columns, games);
    let refused = stream.read(&sheet, |row| reader.read_row(row))?;
    reader.finish(&file, refused, stream.checksum())
}
