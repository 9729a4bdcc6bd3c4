//! What every command works with: its rules, strategies and seed, and the record of them.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Instant;

use serde_json::Value;

use super::delivery::Delivery;
use super::failure::{Failure, note};
use super::flags::{Output, Printing, Shared};
use super::progress::Follower;
use super::used_files::UsedFiles;
use super::{arguments, signals};
use crate::analysis::roster::Roster;
use crate::analysis::{Player, Table};
use crate::error::{Error, Result};
use crate::game::Rules;
use crate::report::{Report, RunRecord};
use crate::sim::dealing::Dealer;
use crate::sim::{Control, Kernel};
use crate::watch::Watch;
use crate::words::counted;

/// The role of the strategy that a search starts from: the one input that `--save` may replace.
pub(super) const STARTING_FILE: &str = "the strategy being tuned";

static FOLLOWER: LazyLock<Follower> = LazyLock::new(Follower::default);

pub(super) struct Context {
    pub rules: Rules,
    roster: Roster,
    control: Control,
    record: RunRecord,
    /// The files that were read besides strategies, each with its role.
    inputs: Vec<(PathBuf, &'static str)>,
    /// Set by `rerun`, in place of the repeated command's own.
    forced_output: Option<Output>,
    stored_turns: Option<u64>,
    rules_argument: Option<String>,
    seed_was_drawn: bool,
    started: Instant,
}

impl Context {
    pub fn new(shared: &Shared, arguments: Vec<String>) -> Result<Self> {
        let rules = shared.rules.as_deref().map(Rules::load).transpose()?.unwrap_or_default();
        FOLLOWER.show();
        let mut context = Self::with(shared, arguments, rules, Roster::default())?;
        context.inputs.extend(shared.rules.iter().map(|path| (path.into(), "the rules file")));
        Ok(context)
    }

    /// The context of a stored run, whose results go to `output`.
    pub fn repeating(
        (path, stored): (PathBuf, RunRecord),
        shared: &Shared,
        arguments: Vec<String>,
        output: &Output,
    ) -> Result<Self> {
        let mut context = Self::with(
            shared,
            arguments,
            stored.rules()?,
            Roster::from_recorded(stored.strategies),
        )?;
        context.inputs.push((path, "the run being repeated"));
        stored.stopped_after.inspect(|&count| _ = FOLLOWER.stop_after.set(count));
        context.forced_output = Some(output.clone());
        context.stored_turns = stored.settings.get("turns").and_then(Value::as_u64);
        Ok(context)
    }

    fn with(
        shared: &Shared,
        arguments: Vec<String>,
        mut rules: Rules,
        roster: Roster,
    ) -> Result<Self> {
        shared.ties.inspect(|&ties| rules.set_ties(ties));
        let kernel = Kernel::from_environment()?;
        let watch = Watch::new(|progress| FOLLOWER.hear(progress));
        let control =
            Control { kernel, watch, seed: shared.seed.unwrap_or_else(crate::Cup::fresh_seed) };
        let mut record = RunRecord::new(arguments, kernel.name);
        record.seed = shared.seed;
        Ok(Self {
            rules,
            roster,
            control,
            record,
            inputs: Vec::new(),
            forced_output: None,
            stored_turns: None,
            rules_argument: shared.rules.clone(),
            seed_was_drawn: false,
            started: Instant::now(),
        })
    }

    pub fn player(&mut self, argument: &str) -> Result<Player> {
        self.roster.load(argument, &self.rules)
    }

    /// The same, for the strategy that a search starts from.
    pub fn starting_player(&mut self, argument: &str) -> Result<Player> {
        let player = self.player(argument)?;
        self.inputs.extend(self.roster.paths().last().map(|path| (path.clone(), STARTING_FILE)));
        Ok(player)
    }

    /// The rules as `--rules` named them.
    pub fn rules_argument(&self) -> Option<String> {
        self.rules_argument.clone()
    }

    pub fn watch(&self) -> &Watch {
        &self.control.watch
    }

    fn used_files(&self) -> UsedFiles {
        let mut used_files = UsedFiles::new();
        let strategies = self.roster.paths().iter().map(|path| (path, "the strategy"));
        let inputs = self.inputs.iter().map(|(path, role)| (path, *role)).chain(strategies);
        inputs
            .filter(|(path, _)| path.is_file())
            .for_each(|(path, role)| used_files.add(path, role));
        used_files
    }

    pub fn players(&mut self, arguments: &[String], seats: usize) -> Result<Vec<Player>> {
        self.roster.seat(arguments, seats, &self.rules)
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn race_to(&mut self, goal: Option<u64>) -> Result<()> {
        goal.map_or(Ok(()), |goal| self.rules.set_race_to(goal))
    }

    /// The run's dice. From here on the seed is part of the record.
    pub fn dealer(&mut self) -> Dealer {
        if self.record.seed.replace(self.control.seed).is_none() {
            arguments::add_seed(&mut self.record.arguments, self.control.seed);
            self.seed_was_drawn = true;
        }
        self.control.dealer()
    }

    /// Whether any flag that changes results was given.
    pub fn has_flags(&self) -> bool {
        self.record
            .arguments
            .iter()
            .any(|word| ["--seed", "--rules", "--ties"].contains(&word.as_str()))
    }

    pub fn stopped_after(&mut self, count: u64) {
        self.record.stopped_after = Some(count);
    }

    /// How many turns the run that is being repeated played.
    pub fn stored_turns(&self) -> Option<u64> {
        self.stored_turns
    }

    pub fn seed(&self) -> u64 {
        self.control.seed
    }

    pub fn command_line(&self) -> String {
        self.record.command_line()
    }

    /// Records one of the command's own settings.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.record.settings.insert(key.to_owned(), value.into());
    }

    pub fn set_table(&mut self, table: &Table) {
        self.set("for", table.goal.name());
        self.set(
            "against",
            table.opponents.iter().map(|player| player.name.clone()).collect::<Vec<_>>(),
        );
        self.set("seat", table.seat + 1);
        self.set("ties", table.ties().name());
        self.set("rotate", table.rotate);
        self.set("race", table.race);
    }

    /// Opens the report's folder. The input must have been checked, and the work not begun.
    pub fn open(&self, output: &Output, strategies: &[String]) -> Result<Delivery> {
        signals::catch();
        Delivery::open(
            self.forced_output.as_ref().unwrap_or(output),
            &self.record.command,
            strategies,
            self.used_files(),
        )
    }

    /// The same for a game, which may have no exact figures and so nothing to show if `exact`.
    pub fn open_for_game(
        &mut self,
        output: &Output,
        strategies: &[String],
        why_not_exact: Option<&str>,
        exact: bool,
    ) -> Result<Delivery> {
        self.set("exact", exact);
        self.set("why_not_exact", why_not_exact);
        match why_not_exact {
            Some(why) if exact => {
                return Err(Error::too_costly(
                    format!("there are no exact figures: {why}"),
                    "leave out --exact to simulate",
                ));
            }
            Some(why) => note(&format!("The exact figures are left empty: {why}.")),
            None => {}
        }
        self.open(output, strategies)
    }

    /// Runs a seeded job that may be long, counted in `noun`s.
    pub fn run<T>(
        &mut self,
        noun: &'static str,
        job: impl FnOnce(&Control) -> Result<T>,
    ) -> Result<T, Failure> {
        if self.record.settings.get("exact") != Some(&Value::Bool(true)) {
            self.dealer();
        }
        let _ = FOLLOWER.noun.set(noun);
        let result = job(&self.control);
        let stopped_after = FOLLOWER.stopped_after().filter(|_| result.is_ok());
        self.record.stopped_after = stopped_after;
        if let Some(done) = stopped_after {
            note(&format!("Stopped early, after {}.", counted(done, noun)));
        }
        result.map_err(Failure::Failed)
    }

    /// Prints the report of a command that writes no files.
    pub fn print(&mut self, report: &Report, printing: &Printing) -> Result<(), Failure> {
        let format =
            self.forced_output.as_ref().map_or(printing.format, |output| output.printing.format);
        self.deliver(report, Delivery::printed(format, self.used_files()))
    }

    /// Completes the record of the run, and hands the report over.
    pub fn deliver(&mut self, report: &Report, delivery: Delivery) -> Result<(), Failure> {
        self.record.set_rules(&self.rules);
        self.record.strategies = self.roster.recorded().to_vec();
        self.record.seconds = self.started.elapsed().as_millis() as f64 / 1000.0;
        delivery.send(report, &self.record, self.seed_was_drawn)?;
        if signals::has_come() { Err(Failure::Interrupted) } else { Ok(()) }
    }
}
