//! Which files an output may replace without `--force`: only what an earlier run left in its place.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use super::used_files::is_standard_output;
use crate::failure::{Failure, Result};

/// How much of a file is read to tell what it is.
const BYTES_TO_READ: u64 = 4096;
/// How the header of a raw file has begun in every release, and what may follow.
const RAW_HEADER: &str = "turn,strategy,target,rolls,score";
const MORE_RAW_COLUMNS: [&str; 8] =
    ["keeps", "after", "target_is_bust", "cap", "round", "game", "match", "seat"];
/// The columns of `review --each`, and the labels that may follow them.
pub(super) const EACH_COLUMNS: [&str; 7] =
    ["player", "file", "line", "par", "luck", "loss", "result"];
const LABELS: [&str; 4] = ["round", "game", "match", "table"];

const COACH_MARK: &str = r#"<meta name="generator" content="midnight-sim coach">"#;

/// At each `--scale`.
const PNG_WIDTHS: [u32; 4] = [1200, 2400, 3600, 4800];

/// A kind of file that is made again as a matter of course.
#[derive(Clone, Copy)]
pub(super) enum OutputKind {
    Raw,
    Each,
    Tests,
    Card,
    Coach,
}

/// Refuses to replace a file without `--force`.
pub(super) fn check_new(path: &Path, force: bool) -> Result<()> {
    if path.is_file() && !force && !is_standard_output(path) {
        return Err(in_the_way(format!("{} already exists", path.display())));
    }
    Ok(())
}

fn in_the_way(problem: String) -> Failure {
    Failure::refused(problem, "add --force to replace it, or choose another name")
}

impl OutputKind {
    /// Refuses to replace, without `--force`, a file that is neither empty nor of this kind.
    pub fn check(self, path: &Path, force: bool) -> Result<()> {
        if force || !path.is_file() || is_standard_output(path) {
            return Ok(());
        }
        let mut start = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(BYTES_TO_READ).read_to_end(&mut start));
        if read.is_ok() && (start.is_empty() || self.is_kind_of(path, &start)) {
            return Ok(());
        }
        let kind = match self {
            Self::Raw => "raw file",
            Self::Each => "list of graded turns",
            Self::Tests => "list of tests",
            Self::Card => "card",
            Self::Coach => "coach page",
        };
        Err(in_the_way(format!("{} already exists, and is no earlier {kind}", path.display())))
    }

    fn is_kind_of(self, path: &Path, start: &[u8]) -> bool {
        let text = String::from_utf8_lossy(start);
        match self {
            Self::Raw => has_header(&text, RAW_HEADER, &MORE_RAW_COLUMNS),
            Self::Each => has_header(&text, &EACH_COLUMNS.join(","), &LABELS),
            Self::Tests => text.starts_with("[\n{\"kept\":"),
            Self::Coach => text.contains(COACH_MARK),
            Self::Card => {
                let is_our_svg = text.starts_with("<svg") && text.contains("What to keep");
                is_our_svg || is_our_png(path).unwrap_or(false)
            }
        }
    }
}

/// Whether the first line is `start`, and then only columns that are `optional`. A file that somebody
/// has added a column to is theirs.
fn has_header(text: &str, start: &str, optional: &[&str]) -> bool {
    let line = text.split('\n').next().unwrap_or_default();
    let Some(more) = line.strip_prefix(start) else { return false };
    let mut names = more.split(',');
    names.next() == Some("") && names.all(|name| optional.contains(&name))
}

/// A card has no mark, so it is told by its form: its width, its colours and its white margin.
fn is_our_png(path: &Path) -> Option<bool> {
    let file = File::open(path).ok()?;
    let mut reader = png::Decoder::new(BufReader::new(file)).read_info().ok()?;
    let picture = reader.info();
    if !PNG_WIDTHS.contains(&picture.width) || picture.color_type != png::ColorType::Rgb {
        return Some(false);
    }
    let top = reader.next_row().ok()??;
    Some(top.data().iter().all(|&level| level == u8::MAX))
}
