//! What a stored run keeps of a review, and telling when its logs have changed since.

use std::path::Path;

use midnight_sim::{LogFile, ReviewedGames};
use serde::{Deserialize, Serialize};

use crate::cli::console::note;
use crate::cli::context::Context;
use crate::words::{counted, printable};

#[derive(Serialize)]
pub(super) struct Settings {
    pub r#for: String,
    pub left_out: u64,
    pub notes: Vec<String>,
    pub logs: Vec<StoredLog>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graded_games: Option<StoredGames>,
}

/// The races or matches that the values are chances of winning.
#[derive(Serialize)]
pub(super) struct StoredGames {
    match_rounds: Option<u32>,
    count: u64,
    unfinished: u64,
    by_planner: u64,
}

/// What a stored run keeps of a log, which may be far too large to copy.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredLog {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sheet: Option<String>,
    turns: u64,
    skipped: u64,
    checksum: u32,
}

/// Under the path that was typed, wherever it was found.
pub(super) fn stored_log(typed: &Path, file: &LogFile) -> StoredLog {
    let LogFile { turns, skipped, checksum, .. } = *file;
    let name = typed.display().to_string();
    StoredLog { name, sheet: file.sheet.clone(), turns, skipped, checksum }
}

pub(super) fn stored_games(games: ReviewedGames) -> StoredGames {
    let ReviewedGames { match_rounds, count, unfinished, by_planner, .. } = games;
    StoredGames { match_rounds, count, unfinished, by_planner }
}

pub(super) fn note_changes(logs: &[StoredLog], context: &Context) {
    let stored: Vec<StoredLog> = context.stored("logs").unwrap_or_default();
    let mut compared = Vec::new();
    for now in logs {
        if compared.contains(&&now.name) {
            continue;
        }
        compared.push(&now.name);
        let before = Contents::of(&stored, &now.name);
        let after = Contents::of(logs, &now.name);
        if !before.checksums.is_empty() && before.checksums != after.checksums {
            note(&printable(&format!(
                "warning: {} has changed since the stored run, so the results may differ. It had \
                 {}, and has {}.",
                now.name,
                counted(before.turns, "turn"),
                counted(after.turns, "turn")
            )));
        }
    }
}

/// What one file held, over all its sheets.
#[derive(Default)]
struct Contents {
    checksums: Vec<u32>,
    turns: u64,
}

impl Contents {
    fn of(logs: &[StoredLog], name: &str) -> Self {
        let mut contents = Self::default();
        for log in logs.iter().filter(|log| log.name == name) {
            contents.checksums.push(log.checksum);
            contents.turns += log.turns;
        }
        contents
    }
}
