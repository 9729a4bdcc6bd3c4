//! Finding strategies by name or path, and remembering the text that each was read from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::player::number_repeats;
use super::{AnyStrategy, Player};
use crate::error::{Error, Result};
use crate::game::Rules;
use crate::strategy::WrittenStrategy;
use crate::strategy::keep::{self, KeepFile};
use crate::strategy::table::{self, DecisionTable};
use crate::text::{Text, tidy};
use crate::words::{listed, near_miss, quoted};

const FOLDER: &str = "strategies";

/// A solved strategy's text only describes it.
pub(crate) const BUILT_IN: [(&str, Form, &str); 8] = [
    ("greedy", Form::Keep, include_str!("../../strategies/greedy.keep")),
    ("chase", Form::Keep, include_str!("../../strategies/chase.keep")),
    ("target-aware", Form::Keep, include_str!("../../strategies/target-aware.keep")),
    ("house", Form::Keep, include_str!("../../strategies/house.keep")),
    ("expert", Form::Keep, include_str!("../../strategies/expert.keep")),
    ("threes", Form::Keep, include_str!("../../strategies/threes.keep")),
    ("best-mean", Form::BestMean, "# Solved: the best mean score, whatever the target.\n"),
    ("optimal", Form::Optimal, "# Solved: the best result in the game being played.\n"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Form {
    Keep,
    Table,
    BestMean,
    Optimal,
}

/// A strategy as it stood when a run read it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recorded {
    /// The name or path as typed, without parameters.
    pub name: String,
    pub form: Form,
    pub text: String,
}

/// The strategies of one run.
#[derive(Default)]
pub(crate) struct Roster {
    recorded: Vec<Recorded>,
    /// A stored run reads nothing but what it recorded.
    sealed: bool,
    strategies: FxHashMap<String, AnyStrategy>,
    paths: Vec<PathBuf>,
}

impl Roster {
    pub fn from_recorded(recorded: Vec<Recorded>) -> Self {
        Self { recorded, sealed: true, ..Self::default() }
    }

    /// The files that have been read.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn recorded(&self) -> &[Recorded] {
        &self.recorded
    }

    /// Fills `seats` seats by going round `arguments`.
    pub fn seat(
        &mut self,
        arguments: &[String],
        seats: usize,
        rules: &Rules,
    ) -> Result<Vec<Player>> {
        let players =
            arguments.iter().cycle().take(seats).map(|argument| self.load(argument, rules));
        let mut players = players.collect::<Result<Vec<_>>>()?;
        number_repeats(&mut players);
        Ok(players)
    }

    pub fn load(&mut self, argument: &str, rules: &Rules) -> Result<Player> {
        // A path may have a colon of its own, so the whole argument is tried first.
        if let Some(strategy) = self.strategy(argument, rules)? {
            return Ok(Player::new(argument, strategy));
        }
        let (name, settings) = argument.rsplit_once(':').ok_or_else(|| unknown(argument))?;
        match self.strategy(name, rules)? {
            Some(AnyStrategy::Written(WrittenStrategy::Keep(mut file))) => {
                set_params(&mut file, settings)?;
                Ok(Player::of_file(argument, file))
            }
            Some(_) => Err(Error::input(
                format!("{} has no parameters to set", quoted(name)),
                "only keep files have parameters; leave out the colon and what follows it",
            )),
            None => Err(unknown(if settings.contains('=') { name } else { argument })),
        }
    }

    fn strategy(&mut self, name: &str, rules: &Rules) -> Result<Option<AnyStrategy>> {
        if let Some(strategy) = self.strategies.get(name) {
            return Ok(Some(strategy.clone()));
        }
        let (file, form, text) = if self.sealed {
            let Some(known) = self.recorded.iter().find(|known| known.name == name) else {
                return Ok(None);
            };
            (name.to_owned(), known.form, known.text.as_str().into())
        } else {
            let Some((path, form, text)) = find(name)? else { return Ok(None) };
            let file = path.as_ref().map_or(name.to_owned(), |path| path.display().to_string());
            self.paths.extend(path);
            self.recorded.push(Recorded {
                name: name.to_owned(),
                form,
                text: text.as_str().to_owned(),
            });
            (file, form, text)
        };
        let strategy = match form {
            Form::Keep => {
                keep::SIZE_LIMIT.check(&file, text.as_str().chars().count() as u64)?;
                AnyStrategy::Written(WrittenStrategy::Keep(KeepFile::parse(&file, text)?))
            }
            Form::Table => AnyStrategy::Written(WrittenStrategy::Table(Arc::new(
                DecisionTable::parse(&file, text.as_str(), rules)?,
            ))),
            Form::BestMean => AnyStrategy::BestMean,
            Form::Optimal => AnyStrategy::Optimal,
        };
        self.strategies.insert(name.to_owned(), strategy.clone());
        Ok(Some(strategy))
    }
}

/// The keep files in `./strategies/`, by name.
pub(crate) fn local_files() -> Vec<(String, PathBuf)> {
    let paths = std::fs::read_dir(FOLDER).into_iter().flatten().flatten().map(|entry| entry.path());
    let keep_files = paths.filter(|path| has_extension(path, "keep") && path.is_file());
    let mut files: Vec<_> = keep_files
        .filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
        .collect();
    files.sort();
    files
}

/// A strategy's file, unless it is built in, its form and its text.
fn find(name: &str) -> Result<Option<(Option<PathBuf>, Form, Text)>> {
    let (local, lower) = (local_files(), name.to_lowercase());
    let exactly = local.iter().find(|(known, _)| known == name);
    let path =
        match exactly.or_else(|| local.iter().find(|(known, _)| known.to_lowercase() == lower)) {
            Some((_, path)) => path,
            None => match BUILT_IN.iter().find(|(known, ..)| *known == lower) {
                Some(&(_, form, text)) => return Ok(Some((None, form, text.into()))),
                None if Path::new(name).exists() => Path::new(name),
                None => return Ok(None),
            },
        };
    let is_keep = has_extension(path, "keep");
    let text = Text::read(path, if is_keep { keep::SIZE_LIMIT } else { table::SIZE_LIMIT })?;
    let is_table =
        has_extension(path, "csv") || (!is_keep && DecisionTable::recognises(text.as_str()));
    Ok(Some((Some(path.to_owned()), if is_table { Form::Table } else { Form::Keep }, text)))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn set_params(file: &mut KeepFile, settings: &str) -> Result<()> {
    let mut seen = Vec::new();
    for setting in tidy(settings).split(',') {
        let pair = setting
            .split_once('=')
            .and_then(|(name, value)| Some((name.trim(), value.trim().parse().ok()?)));
        let (name, value) = pair.ok_or_else(|| {
            let problem = format!("{} does not set a parameter to a whole number", quoted(setting));
            Error::input(problem, "write NAME:param=value, as in house:gamble_at=21,fives=2")
        })?;
        if seen.contains(&name.to_lowercase()) {
            return Err(Error::input(
                format!("{} is set twice", quoted(name)),
                "give it one value",
            ));
        }
        seen.push(name.to_lowercase());
        file.set(name, value)?;
    }
    Ok(())
}

fn unknown(name: &str) -> Error {
    let local = local_files();
    let built_in = BUILT_IN.map(|(name, ..)| name);
    let known = local.iter().map(|(name, _)| name.as_str()).chain(built_in);
    let fix = near_miss(name.strip_suffix(".keep").unwrap_or(name), known).unwrap_or_else(|| {
        format!("give the path of a keep file or decision table, or use {}", listed(built_in, "or"))
    });
    Error::input(format!("there is no strategy or file named {}", quoted(name)), fix)
}

/// The first comment line of a keep file.
pub(crate) fn description(text: &str) -> String {
    let text = tidy(text);
    let comment = text
        .lines()
        .find(|line| !line.trim().is_empty())
        .and_then(|line| line.trim().strip_prefix('#'));
    comment.unwrap_or_default().trim().to_owned()
}

/// The opponent that is faced unless another is named.
pub(crate) fn usual_opponent(rules: &Rules) -> &'static str {
    if rules.low_wins() { "best-mean" } else { "chase" }
}
