//! What every command works with: its rules, strategies and seed, and the record of them.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use midnight_sim::{Cup, Player, Roster, Rules, Source, Stage, Watch};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::delivery::Delivery;
use super::flags::{Format, Output, Printing, Shared};
use super::progress::Follower;
use super::replacing::Remade;
use super::used_files::UsedFiles;
use super::{arguments, signals};
use crate::failure::{Cause, Failure, Result, note};
use crate::report::commands::Field;
use crate::report::{Report, ReportKind, RunRecord};
use crate::words::counted;

/// The role of the strategy that a search starts from: the one input that `--save` may replace.
pub(super) const STARTING_FILE: &str = "the strategy being tuned";

/// Raise this when a seed's search comes to give another result.
pub(super) const SEARCH: u32 = 2;

static FOLLOWER: LazyLock<Follower> = LazyLock::new(Follower::default);

pub(super) struct Context {
    pub rules: Rules,
    /// The shared flags as they were given.
    pub shared: Shared,
    /// Set by `rerun`.
    repeat: Option<Repeat>,
    roster: Roster,
    arguments: Vec<(Player, String)>,
    record: RunRecord,
    /// The files that were read besides strategies, each with its role.
    inputs: Vec<(PathBuf, &'static str)>,
    started: Instant,
}

/// How a stored run differs from a new one.
struct Repeat {
    /// In place of the repeated command's own.
    output: Output,
    settings: Map<String, Value>,
    /// Where its `run.json` is.
    path: PathBuf,
}

impl Context {
    pub fn new(shared: &Shared, arguments: Vec<String>) -> Result<Self> {
        FOLLOWER.show();
        let rules = shared.rules.as_deref().map(Rules::load).transpose()?.unwrap_or_default();
        let mut context = Self::with(shared, arguments, Roster::new(&rules), rules)?;
        context.inputs.extend(shared.rules.iter().map(|path| (path.into(), "the rules file")));
        Ok(context)
    }

    /// The context of the stored run at `path`, whose results go to `output`.
    pub fn repeating(
        (path, stored): (PathBuf, RunRecord),
        shared: &Shared,
        arguments: Vec<String>,
        output: &Output,
    ) -> Result<Self> {
        let (rules, repeat) = (
            Rules::from_toml(&stored.rules_text()?)?,
            Repeat {
                output: output.clone(),
                settings: stored.settings.clone(),
                path: path.clone(),
            },
        );
        stored.stopped_after.inspect(|&count| _ = FOLLOWER.stop_after.set(count));
        let context =
            Self::with(shared, arguments, Roster::sealed(&rules, stored.strategies), rules)?;
        Ok(Self { repeat: Some(repeat), inputs: vec![(path, "the run being repeated")], ..context })
    }

    fn with(shared: &Shared, arguments: Vec<String>, roster: Roster, rules: Rules) -> Result<Self> {
        let mut record = RunRecord::new(arguments, midnight_sim::kernel()?);
        record.seed = shared.seed;
        Ok(Self {
            rules: shared.ties.into_iter().fold(rules, Rules::with_ties),
            shared: shared.clone(),
            repeat: None,
            arguments: Vec::new(),
            roster,
            record,
            inputs: Vec::new(),
            started: Instant::now(),
        })
    }

    pub fn player(&mut self, argument: &str) -> Result<Player> {
        let player = self.roster.load(argument)?;
        self.arguments.push((player.clone(), argument.to_owned()));
        Ok(player)
    }

    /// What was typed for a player, which its label may not show.
    pub fn argument_of<'a>(&'a self, player: &'a Player) -> &'a str {
        let same = |known: &&(Player, String)| {
            known.0.label() == player.label() && known.0.plays_like(player)
        };
        self.arguments.iter().find(same).map_or(player.label(), |known| &known.1)
    }

    /// Players whose parameters may have ranges.
    pub fn field(&mut self, arguments: &[String]) -> Result<Field> {
        let sweeps = arguments
            .iter()
            .map(|argument| self.roster.sweep(argument))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Field {
            players: numbered(sweeps.iter().flat_map(|sweep| sweep.players.clone())),
            sweeps,
        })
    }

    /// The opponent that is faced unless another is named.
    pub fn usual_opponent(&self) -> &'static str {
        if self.rules.low_wins() { "best-mean" } else { "chase" }
    }

    /// Loads the strategy that a search starts from.
    pub fn starting_player(&mut self, argument: &str) -> Result<Player> {
        let player = self.player(argument)?;
        let path = self.sources().first().and_then(|source| source.path.clone());
        self.inputs.extend(path.map(|path| (path, STARTING_FILE)));
        Ok(player)
    }

    pub fn players(&mut self, arguments: &[String]) -> Result<Vec<Player>> {
        arguments.iter().map(|argument| self.player(argument)).collect()
    }

    /// Notes a file that is about to be read. A stored run also looks in the folders above itself.
    pub fn input(&mut self, typed: &Path, role: &'static str) -> PathBuf {
        let folders = self.repeat.iter().flat_map(|repeat| repeat.path.ancestors().skip(1).take(3));
        let mut places =
            [typed.to_owned()].into_iter().chain(folders.map(|folder| folder.join(typed)));
        let path = places.find(|path| path.exists()).unwrap_or_else(|| typed.to_owned());
        self.inputs.push((path.clone(), role));
        path
    }

    /// One of the settings of the run that is being repeated.
    pub fn stored<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        T::deserialize(self.repeat.as_ref()?.settings.get(key)?).ok()
    }

    pub fn record_flag(&mut self, flag: &str) {
        arguments::add_flags(&mut self.record.arguments, &[flag]);
    }

    pub fn sources(&self) -> &[Source] {
        self.roster.sources()
    }

    pub fn race_to(&mut self, goal: Option<u64>) -> Result<()> {
        let goal = goal.map(|goal| u32::try_from(goal).unwrap_or(u32::MAX));
        self.rules = goal.into_iter().try_fold(self.rules.clone(), Rules::with_race_to)?;
        Ok(())
    }

    /// The run's seed. From here on it is part of the record.
    pub fn seed(&mut self) -> u64 {
        *self.record.seed.get_or_insert_with(|| {
            let seed = Cup::fresh_seed();
            arguments::add_flags(&mut self.record.arguments, &["--seed", &seed.to_string()]);
            seed
        })
    }

    /// The same, unless no dice are to be rolled.
    pub fn seed_unless(&mut self, exact: bool) -> u64 {
        if exact { 0 } else { self.seed() }
    }

    pub fn watch(&self) -> Watch {
        Watch::new(|progress| FOLLOWER.hear(progress))
    }

    /// The same for part number `part` of `parts` that each count to the same total.
    pub fn watch_part(&self, part: usize, parts: usize) -> Watch {
        Watch::new(move |mut progress| {
            if progress.stage == Stage::Playing {
                (progress.done, progress.total) =
                    (progress.done + part as u64 * progress.total, parts as u64 * progress.total);
            }
            FOLLOWER.hear(progress)
        })
    }

    pub fn command_line(&self) -> String {
        self.record.command_line()
    }

    /// Opens the report's folder. Every input must have been read, and the work not begun.
    pub fn open(
        &self,
        kind: ReportKind,
        output: &Output,
        strategies: &[String],
    ) -> Result<Delivery> {
        signals::catch();
        Delivery::open(
            self.repeat.as_ref().map_or(output, |repeat| &repeat.output),
            kind,
            strategies,
            self.used_files(),
        )
    }

    /// Asks a question whose work is counted in `noun`s, and notes whether it was cut short.
    pub fn ask<T>(
        &mut self,
        noun: &'static str,
        question: impl FnOnce() -> midnight_sim::Result<T>,
    ) -> Result<T> {
        let _ = FOLLOWER.noun.set(noun);
        let failure = |error| {
            if FOLLOWER.has_begun() { Failure::Failed(Cause::Engine(error)) } else { error.into() }
        };
        let answer = question().map_err(failure)?;
        self.record.stopped_after = FOLLOWER.stopped_after();
        if let Some(done) = self.record.stopped_after {
            note(&format!("Stopped early, after {}.", counted(done, noun)));
        }
        Ok(answer)
    }

    /// The same for a question that hands over its turns for `--raw`. A fault in writing them stops
    /// the run, whose results still count.
    pub fn ask_logged<T>(
        &mut self,
        noun: &'static str,
        path: &Path,
        delivery: &mut Delivery,
        question: impl FnOnce(&mut dyn FnMut(&[u8]) -> ControlFlow<()>) -> midnight_sim::Result<T>,
    ) -> Result<T> {
        delivery.claim("--raw", path, None)?;
        Remade::Raw.check(path, delivery.force)?;
        let (mut file, mut written) = (delivery.stage(path).map_err(Failure::bad_path)?, Ok(()));
        let mut log = |rows: &[u8]| {
            written = file.append(|out| out.write_all(rows));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let answer = self.ask(noun, || question(&mut log))?;
        if let Err(fault) = written.and_then(|()| file.finish(true)) {
            self.record.stopped_after = Some(FOLLOWER.done());
            delivery.fault = Some(fault);
        }
        Ok(answer)
    }

    /// For a file that a flag names, where standard output is already spoken for.
    pub fn beside_output(&self) -> Delivery {
        Delivery::printed(Format::Csv, self.used_files())
    }

    /// Says so if the run being repeated was made with an earlier search.
    pub fn note_search(&self) {
        if self.repeat.is_some() && self.stored("search") != Some(SEARCH) {
            note("The search has improved since this run was stored, so the result may differ.");
        }
    }

    /// Prints the report of a command that writes no files.
    pub fn print(
        &mut self,
        report: &Report<'_>,
        settings: &impl Serialize,
        printing: &Printing,
    ) -> Result<()> {
        let printing = self.repeat.as_ref().map_or(printing, |repeat| &repeat.output.printing);
        self.deliver(report, settings, Delivery::printed(printing.format, self.used_files()))
    }

    /// Completes the record of the run with the command's `settings`, and hands the report over.
    pub fn deliver(
        &mut self,
        report: &Report<'_>,
        settings: &impl Serialize,
        delivery: Delivery,
    ) -> Result<()> {
        self.record.settings =
            serde_json::to_value(settings).and_then(serde_json::from_value).unwrap_or_default();
        self.record.set_rules(&self.rules);
        self.record.strategies = self.sources().to_vec();
        self.record.seconds = self.started.elapsed().as_millis() as f64 / 1000.0;
        delivery.send(report, &self.record, self.shared.seed.is_none())?;
        if signals::has_come() { Err(Failure::Interrupted) } else { Ok(()) }
    }

    pub fn used_files(&self) -> UsedFiles {
        let mut used = UsedFiles::default();
        let strategies = self
            .sources()
            .iter()
            .filter_map(|source| Some((source.path.as_ref()?, "the strategy")));
        let inputs = self.inputs.iter().map(|(path, role)| (path, *role)).chain(strategies);
        inputs.filter(|(path, _)| path.is_file()).for_each(|(path, role)| used.add(path, role));
        used
    }
}

/// Gives each repeated label its ` #2`, ` #3`.
pub(super) fn numbered(players: impl IntoIterator<Item = Player>) -> Vec<Player> {
    let mut taken = HashSet::new();
    let number = |player: Player| {
        let name = player.label().to_owned();
        let numbered = (2..).map(|number| format!("{name} #{number}"));
        let label =
            std::iter::once(name.clone()).chain(numbered).find(|label| taken.insert(label.clone()));
        player.with_label(&label.unwrap_or_default())
    };
    players.into_iter().map(number).collect()
}
