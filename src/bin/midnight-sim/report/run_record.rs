//! `run.json`: all that it takes to repeat a run.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use midnight_sim::{Rules, Source};

use crate::encoding::decode;
use crate::words::quoted;

/// Raise this, and migrate in [`RunRecord::read`], when an older reader would go wrong.
const FORMAT: u64 = 1;
const MOST_BYTES: u64 = 512 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RunRecord {
    format: u64,
    pub version: String,
    pub command: String,
    /// The command line, with its seed and without the flags that say where output goes.
    pub arguments: Vec<String>,
    /// For readers. A run is repeated from the seed in its arguments, which no JSON tool rounds.
    #[serde(serialize_with = "whole_seed", deserialize_with = "ignored", default)]
    pub seed: Option<u64>,
    pub threads: usize,
    pub kernel: String,
    pub started: String,
    pub seconds: f64,
    /// If Ctrl-C ended the run, how many turns, rounds, games or candidates were finished.
    pub stopped_after: Option<u64>,
    /// The command's own settings, which are mostly for readers.
    #[serde(flatten)]
    pub settings: Map<String, Value>,
    pub(super) rules: Value,
    pub strategies: Vec<Source>,
}

/// Why a stored run cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RunFileError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is too large: the limit for a run file is 512 MB", path.display())]
    TooLarge { path: PathBuf },
    #[error("{} is not a whole run file: {cause}", path.display())]
    Broken { path: PathBuf, cause: serde_json::Error },
    #[error("{} has format {format}, but this version reads format {FORMAT}", path.display())]
    OtherFormat { path: PathBuf, format: u64 },
    #[error("the run file's rules are damaged")]
    DamagedRules,
    #[error("{} is a run of {}, which has no measures", path.display(), quoted(command))]
    NoMeasures { path: PathBuf, command: String },
    #[error("{} has no results: they are in its report's {table}.csv", path.display())]
    NoResults { path: PathBuf, table: &'static str },
    #[error("the results in {} are not as they were written: {why}", path.display())]
    ChangedResults { path: PathBuf, why: String },
}

impl RunFileError {
    pub fn fix(&self) -> &'static str {
        match self {
            Self::Unreadable { .. } => "give the path of a run file that you can read",
            Self::TooLarge { .. } => "check that it is the run file you meant",
            Self::Broken { .. } => "give the run.json from a report's folder, unedited",
            Self::OtherFormat { .. } => "upgrade midnight-sim",
            Self::DamagedRules => "use an unedited run.json",
            Self::NoMeasures { .. } => {
                "give runs of compare, round, race, match, tournament, review, tune or \
                 distill; for two charts there is `chart --versus`"
            }
            Self::NoResults { .. } => "give the whole folder, or make it again with `rerun`",
            Self::ChangedResults { .. } => {
                "if a spreadsheet has saved the file, make the report again with `rerun`"
            }
        }
    }
}

pub(super) fn read_text(path: &Path) -> Result<String, RunFileError> {
    let unreadable = |cause| RunFileError::Unreadable { path: path.to_owned(), cause };
    let too_large = || RunFileError::TooLarge { path: path.to_owned() };
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MOST_BYTES {
        return Err(too_large());
    }
    // A pipe has no size, so the read is capped as well.
    let mut bytes = Vec::new();
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(too_large());
    }
    let (text, ..) = decode(bytes);
    Ok(text)
}

/// The program with these arguments, quoted for a POSIX shell.
pub(crate) fn command_line(arguments: &[String]) -> String {
    let words: Vec<String> = arguments.iter().map(|word| shell_word(word)).collect();
    format!("midnight-sim {}", words.join(" "))
}

/// shlex alone would quote `house:nerve=2`, which no shell needs.
fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_=.,:/+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    shlex::try_quote(word).unwrap_or(word.into()).into_owned()
}

/// A number if every JSON reader keeps it whole, and otherwise its digits as text.
fn whole_seed<S: Serializer>(seed: &Option<u64>, out: S) -> Result<S::Ok, S::Error> {
    match seed {
        Some(seed) if *seed > 1 << 53 => out.collect_str(seed),
        _ => seed.serialize(out),
    }
}

fn ignored<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u64>, D::Error> {
    IgnoredAny::deserialize(json).map(|_| None)
}

/// Reads an object as far as its `command`, and leaves that here.
struct UpToCommand<'a>(&'a mut Option<String>);

impl<'de> Visitor<'de> for UpToCommand<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a run record")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut entries: M) -> Result<(), M::Error> {
        let Self(command) = self;
        while let Some(key) = entries.next_key::<String>()? {
            if key == "command" {
                *command = entries.next_value()?;
                break;
            }
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

impl RunRecord {
    /// A record of a run that starts now.
    pub fn new(arguments: Vec<String>, kernel: &str) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command: arguments.first().cloned().unwrap_or_default(),
            arguments,
            seed: None,
            threads: rayon::current_num_threads(),
            kernel: kernel.to_owned(),
            started: jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
            seconds: 0.0,
            stopped_after: None,
            settings: Map::new(),
            rules: Value::Null,
            strategies: Vec::new(),
        }
    }

    pub fn file_at(path: &Path) -> PathBuf {
        if path.is_dir() { path.join("run.json") } else { path.to_owned() }
    }

    /// Reads a `run.json`, the folder that holds one, or the output of `--format json`.
    pub fn read(path: &Path) -> Result<Self, RunFileError> {
        Self::read_with_tables(path).map(|(record, _)| record)
    }

    /// The same, with the rest of the output of `--format json`, or else null.
    pub(super) fn read_with_tables(path: &Path) -> Result<(Self, Value), RunFileError> {
        let path = Self::file_at(path);
        let broken = |cause| RunFileError::Broken { path: path.clone(), cause };
        let mut tables: Value = serde_json::from_str(&read_text(&path)?).map_err(broken)?;
        let value = match tables.get_mut("run") {
            Some(run) => run.take(),
            None => tables.take(),
        };
        if let Some(format) = value["format"].as_u64()
            && format != FORMAT
        {
            return Err(RunFileError::OtherFormat { path, format });
        }
        Ok((serde_json::from_value(value).map_err(broken)?, tables))
    }

    /// The command whose report is in `folder`. It comes near the top, so little is read, and it
    /// does not matter if the rest is huge or damaged.
    pub fn command_in(folder: &Path) -> Option<String> {
        let path = folder.join("run.json");
        if !path.is_file() {
            return None;
        }
        let mut start = Vec::new();
        File::open(path).ok()?.take(4096).read_to_end(&mut start).ok()?;
        let (start, ..) = decode(start);
        let mut command = None;
        // Stopping before the object's end is an error to serde_json, but not here.
        let _ =
            serde_json::Deserializer::from_str(&start).deserialize_map(UpToCommand(&mut command));
        command
    }

    pub fn set_rules(&mut self, rules: &Rules) {
        self.rules = serde_json::to_value(rules).unwrap_or_default();
    }

    /// The rules as a rules file.
    pub fn rules_text(&self) -> Result<String, RunFileError> {
        toml::to_string(&self.rules).map_err(|_| RunFileError::DamagedRules)
    }

    /// The command that repeats the run.
    pub fn command_line(&self) -> String {
        command_line(&self.arguments)
    }

    pub fn to_value(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command_of(text: &str) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("run.json"), text).unwrap();
        RunRecord::command_in(folder.path())
    }

    #[test]
    fn the_command_is_found_in_a_record_that_is_cut_short() {
        assert_eq!(command_of(r#"{"format": 1, "command": "race", "argu"#).unwrap(), "race");
    }

    #[test]
    fn only_the_records_own_key_names_the_command() {
        assert_eq!(command_of(r#"{"steps": ["command", "race"]}"#), None);
        assert_eq!(command_of(r#"{"job": {"command": "race"}}"#), None);
    }
}
