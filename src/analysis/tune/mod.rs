//! Finding the best values for a keep file's parameters, scored exactly.

mod search;

use super::{Goal, Judge, Player, Table};
use crate::error::{Error, Result};
use crate::sim::Control;
use crate::strategy::keep::KeepFile;
use crate::watch::Watch;
use crate::words::quoted;
use search::{Objective, Search};

/// The default budget, in rough microseconds of one core.
const EFFORT: usize = 30_000_000;
/// At most this many parameters are swept for the chart, at this many values each.
const SWEEPS: (usize, i64) = (12, 41);

/// A keep file and a table, checked and ready to search.
pub(crate) struct Tuning {
    pub label: String,
    pub file: KeepFile,
    pub judge: Judge,
    pub aim: Option<f64>,
    /// Absent if the file as written keeps nothing somewhere.
    before: Option<f64>,
    budget: u64,
    /// How many settings can be scored in the default time.
    affordable: u64,
}

pub(crate) struct Tuned {
    pub file: KeepFile,
    pub before: Option<f64>,
    pub after: f64,
    /// The result of best play, or why it is not known.
    pub ceiling: Result<f64, String>,
    /// The tuned result when every opponent plays best against it, or why it is not known.
    pub against_best_play: Result<f64, String>,
    /// The least and the greatest result of any setting that was tried.
    pub reachable: (f64, f64),
    /// Whether every setting was tried.
    pub proven: bool,
    pub tried: u64,
    /// Settings that keep nothing in some position.
    pub skipped: u64,
    /// For a parameter and a value, the result with the others as tuned.
    pub sweeps: Vec<(usize, i64, Option<f64>)>,
}

impl Tuning {
    /// `candidates` is the most settings to try. By default it is what takes some seconds.
    pub fn new(
        player: &Player,
        table: Table,
        aim: Option<f64>,
        candidates: Option<u64>,
        watch: &Watch,
    ) -> Result<Self> {
        let label = player.label.clone();
        let file =
            player.keep_file().filter(|file| !file.params().is_empty()).ok_or_else(|| {
                let fix = match player.keep_file() {
                    Some(_) => {
                        "declare one, as in `param gamble_at = 22 in 0..24`, and use it in a rule: \
                         `keep 6s if target >= gamble_at`"
                    }
                    None => "only keep files have parameters: start from `house`, or use `distill`",
                };
                Error::input(format!("{} has no parameters to tune", quoted(&label)), fix)
            })?;
        aim.map(|aim| check_aim(aim, table.goal)).transpose()?;
        let judge = Judge::watched(table, watch)?;
        let (before, effort) = match judge.score_and_effort(&label, file) {
            Err(Error::IllegalKeep { .. }) => (None, judge.usual_effort()?),
            scored => scored.map(|(before, effort)| (Some(before), effort))?,
        };
        let affordable = (EFFORT / effort).max(2) as u64;
        let budget = candidates.unwrap_or(affordable);
        Ok(Self { label, file: file.clone(), judge, aim, before, budget, affordable })
    }

    pub fn run(&self, control: &Control) -> Result<Tuned> {
        let mut search = Search::new(self, control);
        let objective = self.aim.map_or(Objective::Most(self.judge.table.sign()), Objective::Near);
        let proven = search.run(objective, self.budget)?;
        let Some((setting, after)) = search.best(objective) else {
            // Scoring the file again gives the position that it fails in.
            return Err(self
                .judge
                .score(&self.label, &self.file)
                .err()
                .unwrap_or_else(|| Error::input("no setting was tried", "allow more candidates")));
        };
        let extreme = |sign| search.best(Objective::Most(sign)).map_or(after, |(_, result)| result);
        let (reachable, tried, skipped) =
            ((extreme(-1.0), extreme(1.0)), search.tried(), search.skipped());
        let file = self.file.with_values(&setting);
        let hardest = Judge::watched(self.judge.table.at_its_hardest(), &control.watch);
        Ok(Tuned {
            before: self.before,
            after,
            ceiling: if_affordable(self.judge.ceiling())?,
            against_best_play: if_affordable(
                hardest.and_then(|judge| judge.score(&self.label, &file)),
            )?,
            reachable,
            proven,
            tried,
            skipped,
            sweeps: search.sweeps(
                &setting,
                SWEEPS.0,
                SWEEPS.1.min(self.budget as i64 / 4).max(3),
            )?,
            file,
        })
    }
}

fn check_aim(aim: f64, goal: Goal) -> Result<()> {
    if !matches!(goal, Goal::Win | Goal::Qualify) || (0.0..=1.0).contains(&aim) {
        return Ok(());
    }
    let fix = match (1.0..=100.0).contains(&aim) {
        true => format!("did you mean {aim}%? Write {aim}% or {}", aim / 100.0),
        false => "give a share such as 0.45 or 45%".to_owned(),
    };
    Err(Error::input(format!("an aim of {aim} is not a share between 0 and 1"), fix))
}

/// Turns a figure that costs too much, or was not waited for, into the reason.
pub(super) fn if_affordable(figure: Result<f64>) -> Result<Result<f64, String>> {
    match figure {
        Err(Error::TooCostly { problem, .. }) => Ok(Err(problem)),
        Err(Error::Stopped) => Ok(Err("the search was stopped".to_owned())),
        figure => figure.map(Ok),
    }
}
