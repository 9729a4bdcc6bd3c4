//! Loading players as the command line names them, and remembering the text of each.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::built_in;
use super::finding::{self, Found};
use super::kind::Player;
use super::kinds::crowd;
use super::reader::Reading;
use super::source::Source;
use super::sweep::{Sweep, assignments};
use crate::game::Rules;
use crate::message::typos::near_miss;
use crate::message::words::{listed, quoted};
use crate::message::{Error, Result};
use crate::text::Text;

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
    /// The texts being read, outermost first. Each has named the next, as a crowd does.
    within: Vec<Opened>,
}

/// A text that is being read.
#[derive(Clone, Debug)]
struct Opened {
    source_name: String,
    path: Option<PathBuf>,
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
    /// `table.csv`, the crowd `greedy+chase`, or under a label `easy=house:nerve=1`. A name is
    /// looked for in `./strategies/`, then among those built in. A decision table can be played
    /// only under `rules`.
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
            within: Vec::new(),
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
        let mut sources = Vec::new();
        for file in finding::local_files() {
            let text = Text::read(&file.path, file.file_type.size_limit);
            let source = Source::new(&file.name, file.form, text.as_ref().map_or("", Text::as_str));
            sources.push(Source { path: Some(file.path), ..source });
        }
        for (form, built_in) in built_in::all() {
            if !sources.iter().any(|own| own.name.eq_ignore_ascii_case(built_in.name)) {
                sources.push(Source::new(built_in.name, form, built_in.text));
            }
        }
        sources
    }

    /// The player that `argument` names, as [`Player::load`] reads it.
    pub fn load(&mut self, argument: &str) -> Result<Player> {
        let mut sweep = self.sweep(argument)?;
        if !sweep.params.is_empty() {
            return Err(Error::input(
                format!("{} has a range, but only one strategy fits here", quoted(argument)),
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
        let Some((label, rest)) = split_label(argument) else { return self.joined(argument) };
        let sweep = match self.unlabelled(rest)? {
            Some(sweep) => sweep,
            None => self.joined(rest)?,
        };
        Ok(sweep.labelled(label))
    }

    /// `house` or `house:nerve=1`, if there is such a strategy.
    fn unlabelled(&mut self, argument: &str) -> Result<Option<Sweep>> {
        if let Some(player) = self.player(argument)? {
            return Ok(Some(player.into()));
        }
        let Some((name, settings)) = argument.rsplit_once(':') else { return Ok(None) };
        if crowd::joined_names(settings).len() > 1 {
            return Ok(None);
        }
        let Some(player) = self.player(name)? else { return Ok(None) };
        Sweep::of(player, &assignments(settings)?, argument).map(Some)
    }

    /// The crowd `a+b+c`, once `argument` has turned out to name nothing by itself.
    fn joined(&mut self, argument: &str) -> Result<Sweep> {
        if crowd::joined_names(argument).len() == 1 {
            return Err(self.unknown(argument));
        }
        crowd::of_joined_names(argument, |name| self.load(name)).map(Sweep::from)
    }

    /// The player with this bare name or path.
    fn player(&mut self, name: &str) -> Result<Option<Player>> {
        let source_name = match self.within.last() {
            Some(outer) => format!("{} > {name}", outer.source_name),
            None => name.to_owned(),
        };
        if let Some(player) = self.players.get(&source_name) {
            return Ok(Some(player.clone()));
        }
        let Some(found) = self.find(name, &source_name)? else { return Ok(None) };
        let source = Source {
            path: found.path.clone(),
            ..Source::new(&source_name, found.form, found.text.as_str())
        };
        let player = self.read(name, &source_name, found)?.with_label(name);
        if self.reach != Reach::Sources {
            self.sources.push(source);
        }
        self.players.insert(source_name, player.clone());
        Ok(Some(player))
    }

    fn find(&self, name: &str, source_name: &str) -> Result<Option<Found>> {
        match self.reach {
            Reach::Sources => {
                let known = self.sources.iter().find(|known| known.name == source_name);
                Ok(known.map(|known| Found {
                    form: known.form,
                    text: known.text.as_str().into(),
                    path: None,
                }))
            }
            Reach::BuiltIn => Ok(finding::find_built_in(name)),
            Reach::Files => {
                // A path in a file leads from that file's folder.
                let folder = self.within.last().and_then(|outer| outer.path.as_ref()?.parent());
                finding::find(name, folder.unwrap_or(Path::new("")))
            }
        }
    }

    /// Hands a text to its kind, which may load other players in turn.
    fn read(&mut self, name: &str, source_name: &str, found: Found) -> Result<Player> {
        let Found { form, text, path } = found;
        let file = path.as_ref().map_or(name.to_owned(), |path| path.display().to_string());
        let rules = self.rules.clone();
        let depth = self.within.len();
        let is_within_itself = path.as_ref().is_some_and(|path| self.is_reading(path));

        self.within.push(Opened { source_name: source_name.to_owned(), path });
        let load = &mut |other: &str| self.load(other);
        let reading = Reading { file: &file, text, rules: &rules, load, depth, is_within_itself };
        let player = (form.reader().read)(reading);
        self.within.pop();
        player
    }

    /// Whether this file is being read already, under any of its names.
    fn is_reading(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let mut opened = self.within.iter().filter_map(|outer| outer.path.as_ref());
        opened.any(|outer| outer.canonicalize().is_ok_and(|outer| outer == real))
    }

    fn unknown(&self, argument: &str) -> Error {
        let name = match argument.rsplit_once(':') {
            Some((name, settings)) if settings.contains('=') => name,
            _ => argument,
        };
        let local = if self.reach == Reach::Files { finding::local_files() } else { Vec::new() };
        let known = local.iter().map(|file| file.name.as_str()).chain(built_in::names());
        let stem = name.strip_suffix(".keep").unwrap_or(name);
        let fix = near_miss(stem, known).unwrap_or_else(|| {
            let names = listed(built_in::names(), "or");
            format!("give the path of a strategy's file, or use {names}")
        });
        Error::input(format!("there is no strategy or file named {}", quoted(name)), fix)
    }
}

/// The label of `easy=house:nerve=1`, and the rest.
fn split_label(argument: &str) -> Option<(&str, &str)> {
    let (label, rest) = argument.split_once('=')?;
    let label = label.trim();
    (!label.is_empty() && !label.contains(':')).then_some((label, rest))
}
