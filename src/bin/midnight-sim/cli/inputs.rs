//! What a run reads: its rules, its strategies and its other files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use midnight_sim::{Player, Roster, Rules, Score, Source};

use super::used_files::{STARTING_FILE, UsedFiles};
use crate::failure::Result;
use crate::report::RunRecord;
use crate::report::commands::Field;

/// How many of the folders above a stored run are searched for the files that it names.
const FOLDERS_ABOVE: usize = 3;

pub(super) struct Inputs {
    pub rules: Rules,
    roster: Roster,
    named: Vec<NamedPlayer>,
    /// The files that were read besides strategies.
    files: Vec<InputFile>,
    /// Where else a file may be, if it is not where it was typed.
    other_folders: Vec<PathBuf>,
}

struct NamedPlayer {
    player: Player,
    argument: String,
}

struct InputFile {
    path: PathBuf,
    /// As in "the log".
    role: &'static str,
}

impl Inputs {
    /// Under the rules that `--rules` names, or the usual ones.
    pub fn load(rules_argument: Option<&str>) -> Result<Self> {
        let rules = match rules_argument {
            Some(argument) => Rules::load(argument)?,
            None => Rules::default(),
        };
        let mut inputs = Self::new(Roster::new(&rules), rules);
        if let Some(argument) = rules_argument {
            inputs.files.push(InputFile { path: argument.into(), role: "the rules file" });
        }
        Ok(inputs)
    }

    /// The rules and strategies that are recorded in the `run.json` at `path`.
    pub fn stored(record: RunRecord, path: PathBuf) -> Result<Self> {
        let rules = Rules::from_toml(&record.rules_text()?)?;
        let mut inputs = Self::new(Roster::sealed(&rules, record.strategies), rules);
        inputs.other_folders =
            path.ancestors().skip(1).take(FOLDERS_ABOVE).map(Path::to_owned).collect();
        inputs.files.push(InputFile { path, role: "the run being repeated" });
        Ok(inputs)
    }

    fn new(roster: Roster, rules: Rules) -> Self {
        Self { rules, roster, named: Vec::new(), files: Vec::new(), other_folders: Vec::new() }
    }

    /// Changes the total that wins a race, if `--to` was given.
    pub fn race_to(&mut self, goal: Option<u64>) -> Result<()> {
        if let Some(goal) = goal {
            let goal = u32::try_from(goal).unwrap_or(u32::MAX);
            self.rules = self.rules.clone().with_race_to(goal)?;
        }
        Ok(())
    }

    /// The score that `--target` names. There is none without the flag, or if it says `none`.
    pub fn target(&self, typed: Option<&str>) -> Result<Option<Score>> {
        match typed {
            Some(typed) => Ok(self.rules.read_target(typed)?),
            None => Ok(None),
        }
    }

    pub fn player(&mut self, argument: &str) -> Result<Player> {
        let player = self.roster.load(argument)?;
        self.named.push(NamedPlayer { player: player.clone(), argument: argument.to_owned() });
        Ok(player)
    }

    pub fn players(&mut self, arguments: &[String]) -> Result<Vec<Player>> {
        arguments.iter().map(|argument| self.player(argument)).collect()
    }

    pub fn optional_player(&mut self, argument: Option<&str>) -> Result<Option<Player>> {
        argument.map(|argument| self.player(argument)).transpose()
    }

    /// The opponent that is faced unless another is named.
    pub fn usual_opponent(&mut self) -> Result<Player> {
        self.player(if self.rules.low_wins() { "best-mean" } else { "chase" })
    }

    /// Loads the strategy that a search starts from, which comes before any other.
    pub fn starting_player(&mut self, argument: &str) -> Result<Player> {
        let player = self.player(argument)?;
        if let Some(source) = self.sources().first()
            && let Some(path) = source.path.clone()
        {
            self.files.push(InputFile { path, role: STARTING_FILE });
        }
        Ok(player)
    }

    /// Players whose parameters may have ranges.
    pub fn field(&mut self, arguments: &[String]) -> Result<Field> {
        let mut sweeps = Vec::new();
        let mut players = Vec::new();
        for argument in arguments {
            let sweep = self.roster.sweep(argument)?;
            players.extend_from_slice(&sweep.players);
            sweeps.push(sweep);
        }
        Ok(Field { players: numbered(players), sweeps })
    }

    /// What was typed for a player, which its label may not show.
    pub fn argument_of<'a>(&'a self, player: &'a Player) -> &'a str {
        for named in &self.named {
            if named.player.label() == player.label() && named.player.plays_like(player) {
                return &named.argument;
            }
        }
        player.label()
    }

    pub fn sources(&self) -> &[Source] {
        self.roster.sources()
    }

    /// Finds a file that is about to be read, and notes that it is in use.
    pub fn file(&mut self, typed: &Path, role: &'static str) -> PathBuf {
        let mut places = vec![typed.to_owned()];
        places.extend(self.other_folders.iter().map(|folder| folder.join(typed)));
        let found = places.into_iter().find(|path| path.exists());
        let path = found.unwrap_or_else(|| typed.to_owned());
        self.files.push(InputFile { path: path.clone(), role });
        path
    }

    /// Every file that has been read, which no output may replace.
    pub fn used_files(&self) -> UsedFiles {
        let mut used = UsedFiles::default();
        for file in &self.files {
            if file.path.is_file() {
                used.add(&file.path, file.role);
            }
        }
        for source in self.sources() {
            if let Some(path) = &source.path
                && path.is_file()
            {
                used.add(path, "the strategy");
            }
        }
        used
    }
}

/// Gives each repeated label its ` #2`, ` #3`.
pub(super) fn numbered(players: impl IntoIterator<Item = Player>) -> Vec<Player> {
    let mut taken = HashSet::new();
    let mut numbered = Vec::new();
    for player in players {
        let mut label = player.label().to_owned();
        let mut number = 1;
        while taken.contains(&label) {
            number += 1;
            label = format!("{} #{number}", player.label());
        }
        numbered.push(player.with_label(&label));
        taken.insert(label);
    }
    numbered
}
