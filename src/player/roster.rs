//! Finding strategies by name or path, and remembering the text that each was read from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use super::built_in::Form;
use super::built_in::{BUILT_IN, FIRST_RELEASED};
use super::crowd;
use super::fit::{self, Fit};
use super::naming::{Sweep, assignments};
use super::{AnyStrategy, Player};
use crate::game::Rules;
use crate::message::typos::near_miss;
use crate::message::words::{listed, quoted};
use crate::message::{Error, Result};
use crate::strategy::WrittenStrategy;
use crate::strategy::keep::{self, KeepFile, Param};
use crate::strategy::table::{self, DecisionTable};
use crate::text::{Text, tidy};

const FOLDER: &str = "strategies";
const DEEPEST_CROWD: usize = 4;
/// In lines.
const LONGEST_DESCRIPTION: usize = 5;

/// A strategy's text, as it stood when a [`Roster`] read it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// The name or path as it was typed, without parameters. For one that a crowd file names, it
    /// is `CROWD > NAME`.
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

    /// The comment that the text opens with, up to the first line that ends a sentence.
    pub fn description(&self) -> String {
        let text = tidy(&self.text);
        let mut lines = Vec::new();
        for line in text.trim_start().lines().take(LONGEST_DESCRIPTION) {
            let comment = line.trim().strip_prefix('#').unwrap_or_default().trim();
            if comment.is_empty() {
                break;
            }
            lines.push(comment);
            if comment.ends_with(['.', '!', '?']) {
                break;
            }
        }
        lines.join(" ")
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
    /// The crowd files being read, outermost first: each one's source name and its path.
    within: Vec<(String, Option<PathBuf>)>,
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
        let local = local_files().into_iter().map(|(name, path)| {
            let text = Text::read(&path, keep::SIZE_LIMIT).map(|text| text.as_str().to_owned());
            Source {
                name,
                form: if has_extension(&path, "keep") { Form::Keep } else { Form::Crowd },
                text: text.unwrap_or_default(),
                path: Some(path),
            }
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
        let Some((label, rest)) = labelled else { return self.joined(argument) };
        let sweep = self.unlabelled(rest)?.map_or_else(|| self.joined(rest), Ok)?;
        Ok(sweep.labelled(label.trim()))
    }

    /// The crowd `a+b+c`, once `argument` has turned out to name nothing by itself.
    fn joined(&mut self, argument: &str) -> Result<Sweep> {
        let names = crowd::joined(argument);
        if names.len() == 1 {
            return Err(self.unknown(argument));
        }
        if names.contains(&"") {
            let problem =
                format!("the crowd {} has a `+` with no strategy beside it", quoted(argument));
            return Err(Error::input(problem, "join names, as in greedy+chase"));
        }
        let mut members = Vec::new();
        names
            .into_iter()
            .try_for_each(|name| crowd::enlist(&mut members, self.load(name)?, 1.0))?;
        Player::crowd(argument, members).map(Sweep::from)
    }

    fn crowd_file(
        &mut self,
        file: &str,
        text: &str,
        place: (String, Option<PathBuf>),
    ) -> Result<AnyStrategy> {
        crowd::SIZE_LIMIT.check(file, text.chars().count() as u64)?;
        let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
        if real(&place.1).is_some_and(|own| {
            self.within.iter().any(|outer| real(&outer.1).as_ref() == Some(&own))
        }) {
            return Err(Error::input(
                format!("the crowd {} contains itself", quoted(file)),
                "remove this member",
            ));
        }
        if self.within.len() == DEEPEST_CROWD {
            return Err(Error::input(
                "this is past the limit of 4 crowds within one another",
                "list its members here",
            ));
        }
        let (text, mut members) = (tidy(text), Vec::new());
        let lines = crowd::lines(&text).map_err(|mistake| mistake.locate(file, &text))?;
        self.within.push(place);
        let enlisted = lines.into_iter().try_for_each(|line| {
            let added = self
                .load(line.member)
                .and_then(|member| crowd::enlist(&mut members, member, line.weight));
            added.map_err(|error| {
                error
                    .at(line.span)
                    .map_or_else(|other| other, |mistake| mistake.locate(file, &text))
            })
        });
        self.within.pop();
        enlisted.and_then(|()| Player::crowd(file, members)).map(|crowd| crowd.strategy)
    }

    fn unlabelled(&mut self, argument: &str) -> Result<Option<Sweep>> {
        if let Some(player) = self.player(argument)? {
            return Ok(Some(player.into()));
        }
        let parts = argument.rsplit_once(':').filter(|parts| crowd::joined(parts.1).len() == 1);
        let Some((name, settings)) = parts else { return Ok(None) };
        let sweep = |player| Sweep::of(player, &assignments(settings)?, argument);
        self.player(name)?.map(sweep).transpose()
    }

    fn player(&mut self, name: &str) -> Result<Option<Player>> {
        let key =
            self.within.last().map_or(name.to_owned(), |crowd| format!("{} > {name}", crowd.0));
        if let Some(player) = self.players.get(&key) {
            return Ok(Some(player.clone()));
        }
        let Some((path, form, text)) = self.find(name, &key)? else { return Ok(None) };
        let file = path.as_ref().map_or(name.to_owned(), |path| path.display().to_string());
        let source = (self.reach != Reach::Sources).then(|| Source {
            name: key.clone(),
            form,
            text: text.as_str().to_owned(),
            path: path.clone(),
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
            Form::Fit => Player::from_fit(&file, text.as_str())?.strategy,
            Form::BestMean => AnyStrategy::BestMean,
            Form::Optimal => AnyStrategy::Optimal,
            Form::Human => AnyStrategy::Human([Param::new("level", 50, 0..=100)]),
            Form::Crowd => self.crowd_file(&file, text.as_str(), (key.clone(), path))?,
        };
        self.sources.extend(source);
        self.players.insert(key, Player::new(name, strategy));
        self.player(name)
    }

    /// A strategy's file, if it has one, its form and its text.
    fn find(&self, name: &str, key: &str) -> Result<Option<(Option<PathBuf>, Form, Text)>> {
        if self.reach == Reach::Sources {
            let known = self.sources.iter().find(|known| known.name == key);
            return Ok(known.map(|known| (None, known.form, known.text.as_str().into())));
        }
        let folder = self.within.last().and_then(|crowd| crowd.1.as_ref()?.parent());
        let beside = folder.unwrap_or(Path::new("")).join(name);
        let exists = self.reach == Reach::Files && !name.is_empty() && beside.exists();
        let crowd_name = name.strip_suffix(".crowd").filter(|_| !exists);
        let (mut local, lower) = (self.local_files(), crowd_name.unwrap_or(name).to_lowercase());
        local.retain(|(_, path)| crowd_name.is_none() || has_extension(path, "crowd"));
        let exactly = local.iter().find(|(known, _)| known == name);
        let local =
            exactly.or_else(|| local.iter().find(|(known, _)| known.to_lowercase() == lower));
        let built_in = BUILT_IN
            [..if exists && beside.is_file() { FIRST_RELEASED } else { BUILT_IN.len() }]
            .iter()
            .find(|(known, form, _)| {
                *known == lower && (crowd_name.is_none() || *form == Form::Crowd)
            });
        let path = match (local, built_in) {
            (Some((_, path)), _) => path,
            (None, Some(&(_, form, text))) => return Ok(Some((None, form, text.into()))),
            _ if exists => &beside,
            _ => return Ok(None),
        };
        let (form, text) = read(path)?;
        Ok(Some((Some(path.clone()), form, text)))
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
                format!("give the path of a strategy's file, or use {}", listed(built_in(), "or"))
            });
        Error::input(format!("there is no strategy or file named {}", quoted(name)), fix)
    }
}

/// A file's text and its form, which the text settles where the name does not.
fn read(path: &Path) -> Result<(Form, Text)> {
    let [is_keep, is_crowd, is_fit] =
        ["keep", "crowd", "fit"].map(|kind| has_extension(path, kind));
    let limits =
        [(is_keep, keep::SIZE_LIMIT), (is_crowd, crowd::SIZE_LIMIT), (is_fit, fit::SIZE_LIMIT)];
    let text = Text::read(
        path,
        limits.iter().find(|kind| kind.0).map_or(table::SIZE_LIMIT, |kind| kind.1),
    )?;
    let form = match text.as_str() {
        _ if is_crowd => Form::Crowd,
        text if Fit::recognises(text) => Form::Fit,
        _ if has_extension(path, "csv") => Form::Table,
        text if !is_keep && DecisionTable::recognises(text) => Form::Table,
        text if crowd::recognises(text) => Form::Crowd,
        // A damaged fit should be explained as one, but a keep file may have had this ending first.
        text if is_fit && KeepFile::parse("", text.into()).is_err() => Form::Fit,
        _ => Form::Keep,
    };
    Ok((form, text))
}

/// The keep files and crowds in `./strategies/`, by name.
fn local_files() -> Vec<(String, PathBuf)> {
    let paths = std::fs::read_dir(FOLDER).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| {
            (has_extension(path, "keep") || has_extension(path, "crowd")) && path.is_file()
        })
        .filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
        .collect();
    files.sort_by_key(|(name, path)| (name.clone(), !has_extension(path, "keep"), path.clone()));
    files
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
