//! Finding strategies by name or path, and remembering the text that each was read from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::built_in::BUILT_IN;
pub use super::built_in::Form;
use super::naming::{Sweep, assignments};
use super::{AnyStrategy, Player};
use crate::error::{Error, Result};
use crate::game::Rules;
use crate::strategy::WrittenStrategy;
use crate::strategy::keep::{self, KeepFile};
use crate::strategy::table::{self, DecisionTable};
use crate::text::{Text, tidy};
use crate::typos::near_miss;
use crate::words::{listed, quoted};

const FOLDER: &str = "strategies";

/// A strategy's text, as it stood when a [`Roster`] read it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// The name or path as it was typed, without parameters.
    pub name: String,
    /// What kind of text it is.
    pub form: Form,
    /// The text itself.
    pub text: String,
    /// The file that it came from. It is not stored.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

impl Source {
    /// A text that came from no file.
    pub fn new(name: &str, form: Form, text: &str) -> Self {
        Self { name: name.to_owned(), form, text: text.to_owned(), path: None }
    }

    /// The comment that the text opens with.
    pub fn description(&self) -> String {
        let text = tidy(&self.text);
        let first = text.lines().map(str::trim).find(|line| !line.is_empty());
        first.and_then(|line| line.strip_prefix('#')).unwrap_or_default().trim().to_owned()
    }
}

/// Loads players as the command line names them, reading each file once and keeping its text, so
/// that the same players can be had later without the files.
///
/// ```
/// use midnight_sim::{Roster, Rules};
///
/// let mut roster = Roster::new(&Rules::default());
/// let bot = roster.load("house:fives=0")?;
///
/// let mut later = Roster::sealed(&Rules::default(), roster.sources().to_vec());
/// assert!(later.load("house:fives=0")?.plays_like(&bot));
/// assert!(later.load("greedy").is_err());
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Roster {
    rules: Rules,
    sources: Vec<Source>,
    reach: Reach,
    players: FxHashMap<String, Player>,
}

/// Where a name may be looked for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reach {
    Sources,
    BuiltIn,
    Files,
}

impl Player {
    /// A strategy as the command line names it: `greedy`, `house:gamble_at=21`, `my/bot.keep`,
    /// `table.csv`, or under a label `easy=house:nerve=1`. A name is looked for in `./strategies/`,
    /// then among those built in. A decision table can be played only under `rules`.
    pub fn load(argument: &str, rules: &Rules) -> Result<Self> {
        Roster::new(rules).load(argument)
    }

    /// The same among the built-in strategies alone. It touches no file.
    pub fn built_in(argument: &str) -> Result<Self> {
        Roster { reach: Reach::BuiltIn, ..Roster::new(&Rules::default()) }.load(argument)
    }
}

impl Roster {
    /// Looks in `./strategies/`, among the built-in strategies, and then for a path.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            sources: Vec::new(),
            reach: Reach::Files,
            players: FxHashMap::default(),
        }
    }

    /// Knows these sources and nothing else.
    pub fn sealed(rules: &Rules, sources: Vec<Source>) -> Self {
        Self { sources, reach: Reach::Sources, ..Self::new(rules) }
    }

    /// Everything that has been read, in order.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// Every strategy that has a short name: those in `./strategies/`, then the others built in.
    /// A file that cannot be read has no text.
    pub fn available() -> Vec<Source> {
        let local = local_files().into_iter().map(|(name, path)| {
            let text = Text::read(&path, keep::SIZE_LIMIT).map(|text| text.as_str().to_owned());
            Source { name, form: Form::Keep, text: text.unwrap_or_default(), path: Some(path) }
        });
        let mut sources: Vec<Source> = local.collect();
        for &(name, form, text) in BUILT_IN {
            if !sources.iter().any(|own| own.name.eq_ignore_ascii_case(name)) {
                sources.push(Source::new(name, form, text));
            }
        }
        sources
    }

    /// The player that `argument` names, as [`Player::load`] reads it.
    pub fn load(&mut self, argument: &str) -> Result<Player> {
        let mut sweep = self.sweep(argument)?;
        if !sweep.params.is_empty() {
            let problem =
                format!("{} has a range, but only one strategy fits here", quoted(argument));
            return Err(Error::input(
                problem,
                "give one value; ranges are for comparisons and tournaments",
            ));
        }
        Ok(sweep.players.remove(0))
    }

    /// The same, where parameters may have ranges such as `nerve=0..5`.
    pub fn sweep(&mut self, argument: &str) -> Result<Sweep> {
        // A path may have a colon or an equals sign of its own, so paths are tried first.
        if let Some(sweep) = self.unlabelled(argument)? {
            return Ok(sweep);
        }
        let labelled = argument
            .split_once('=')
            .filter(|(label, _)| !label.trim().is_empty() && !label.contains(':'));
        let Some((label, rest)) = labelled else { return Err(self.unknown(argument)) };
        Ok(self.unlabelled(rest)?.ok_or_else(|| self.unknown(rest))?.labelled(label.trim()))
    }

    fn unlabelled(&mut self, argument: &str) -> Result<Option<Sweep>> {
        if let Some(player) = self.player(argument)? {
            return Ok(Some(player.into()));
        }
        let Some((name, settings)) = argument.rsplit_once(':') else { return Ok(None) };
        let sweep = |player| Sweep::of(player, &assignments(settings)?, argument);
        self.player(name)?.map(sweep).transpose()
    }

    fn player(&mut self, name: &str) -> Result<Option<Player>> {
        if let Some(player) = self.players.get(name) {
            return Ok(Some(player.clone()));
        }
        let Some((path, form, text)) = self.find(name)? else { return Ok(None) };
        let file = path.as_ref().map_or(name.to_owned(), |path| path.display().to_string());
        let source = (self.reach != Reach::Sources).then(|| Source {
            name: name.to_owned(),
            form,
            text: text.as_str().to_owned(),
            path,
        });
        let strategy = match form {
            Form::Keep => {
                keep::SIZE_LIMIT.check(&file, text.as_str().chars().count() as u64)?;
                AnyStrategy::Written(WrittenStrategy::Keep(KeepFile::parse(&file, text)?))
            }
            Form::Table => {
                let table = DecisionTable::parse(&file, text.as_str(), &self.rules)?;
                AnyStrategy::Written(WrittenStrategy::Table(Arc::new(table)))
            }
            Form::BestMean => AnyStrategy::BestMean,
            Form::Optimal => AnyStrategy::Optimal,
        };
        self.sources.extend(source);
        self.players.insert(name.to_owned(), Player::new(name, strategy));
        self.player(name)
    }

    /// A strategy's file, if it has one, its form and its text.
    fn find(&self, name: &str) -> Result<Option<(Option<PathBuf>, Form, Text)>> {
        if self.reach == Reach::Sources {
            let known = self.sources.iter().find(|known| known.name == name);
            return Ok(known.map(|known| (None, known.form, known.text.as_str().into())));
        }
        let (local, lower) = (self.local_files(), name.to_lowercase());
        let exactly = local.iter().find(|(known, _)| known == name);
        let local =
            exactly.or_else(|| local.iter().find(|(known, _)| known.to_lowercase() == lower));
        let path = match (local, BUILT_IN.iter().find(|(known, ..)| *known == lower)) {
            (Some((_, path)), _) => path,
            (None, Some(&(_, form, text))) => return Ok(Some((None, form, text.into()))),
            _ if self.reach == Reach::Files && Path::new(name).exists() => Path::new(name),
            _ => return Ok(None),
        };
        let is_keep = has_extension(path, "keep");
        let text = Text::read(path, if is_keep { keep::SIZE_LIMIT } else { table::SIZE_LIMIT })?;
        let is_table =
            has_extension(path, "csv") || (!is_keep && DecisionTable::recognises(text.as_str()));
        Ok(Some((Some(path.to_owned()), if is_table { Form::Table } else { Form::Keep }, text)))
    }

    fn local_files(&self) -> Vec<(String, PathBuf)> {
        if self.reach == Reach::Files { local_files() } else { Vec::new() }
    }

    fn unknown(&self, argument: &str) -> Error {
        let name = argument
            .rsplit_once(':')
            .filter(|parts| parts.1.contains('='))
            .map_or(argument, |parts| parts.0);
        let (local, built_in) = (self.local_files(), || BUILT_IN.iter().map(|(name, ..)| *name));
        let known = local.iter().map(|(name, _)| name.as_str()).chain(built_in());
        let fix =
            near_miss(name.strip_suffix(".keep").unwrap_or(name), known).unwrap_or_else(|| {
                format!(
                    "give the path of a keep file or decision table, or use {}",
                    listed(built_in(), "or")
                )
            });
        Error::input(format!("there is no strategy or file named {}", quoted(name)), fix)
    }
}

/// The keep files in `./strategies/`, by name.
fn local_files() -> Vec<(String, PathBuf)> {
    let paths = std::fs::read_dir(FOLDER).into_iter().flatten().flatten().map(|entry| entry.path());
    let keep_files = paths.filter(|path| has_extension(path, "keep") && path.is_file());
    let mut files: Vec<_> = keep_files
        .filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
        .collect();
    files.sort();
    files
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
