//! Finding the best values for a strategy's parameters.
//!
//! Settings are scored exactly. In a race or match that cannot be solved, they all play the same dice.

mod dial;
mod plan;
mod scorer;
mod search;
mod space;
mod tuned;

use plan::{TunePlan, free_params};
use search::{Objective, Search};
pub use tuned::{SweepPoint, Tuned};

use crate::exact::Goal;
use crate::judge::panel::mean_benchmark;
use crate::judge::{Panel, Rolling, Table};
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{check_candidates, common_settings, control};
use crate::sim::Measure;
use crate::work::watch::Watch;

/// Searches a strategy's parameters for the best result, or for a chosen one.
///
/// It tries every setting if they fit its budget, and otherwise climbs from seeded restarts. The dial
/// of `casual`, `human` or a fit is aimed in about ten settings.
///
/// ```
/// use midnight_sim::{Goal, Player, Rules, Table, Tuning};
///
/// let table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?]);
/// let tuned = Tuning::new(table).aim(0.5).candidates(100).seed(1).run(&Player::built_in("house")?)?;
/// assert!((tuned.after - 0.5).abs() < 0.02 && !tuned.proven);
/// assert!(tuned.player.keep_text().unwrap().contains("param settle_at"));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuning {
    tables: Vec<Table>,
    only: Vec<String>,
    aim: Option<f64>,
    candidates: Option<u64>,
    games: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
}

impl Tuning {
    /// A search for the best result at this table.
    pub fn new(table: Table) -> Self {
        Self {
            tables: vec![table],
            only: Vec::new(),
            aim: None,
            candidates: None,
            games: None,
            seed: None,
            watch: Watch::default(),
        }
    }

    /// Plays at this table too, under the same rules and goal. A result is the mean over the
    /// tables.
    pub fn also_at(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    /// Moves only the parameters with these names.
    pub fn only(self, names: &[impl AsRef<str>]) -> Self {
        Self { only: names.iter().map(|name| name.as_ref().trim().to_owned()).collect(), ..self }
    }

    /// Gets as near as possible to this result instead.
    pub fn aim(self, result: f64) -> Self {
        Self { aim: Some(result), ..self }
    }

    /// The most settings to try, up to 10 million, in place of what takes under a minute.
    pub fn candidates(self, count: u64) -> Self {
        Self { candidates: Some(count), ..self }
    }

    /// How many games to play for each figure that must be simulated. By default it is as many as
    /// take up to two seconds, and at most a million, and fewer for each setting.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    common_settings!(watch, seed);

    /// Tunes a player that has parameters.
    pub fn run(&self, player: &Player) -> Result<Tuned> {
        let control = control(self.seed, &self.watch);
        let rolling = Rolling::new(&control, self.games)?;
        let plan = self.plan(player, &rolling)?;
        let objective = match self.aim {
            Some(aim) => Objective::Near(aim),
            None => Objective::Most(self.tables[0].sign()),
        };
        let mut search = Search::new(&plan, &control);
        search.run(objective)?;
        let Some(best) = search.best(objective) else {
            // Scoring the file again gives the position that it fails in.
            plan.scoring.score(player)?;
            return Err(Error::input("no setting was tried", "allow more candidates"));
        };

        // These come before the sweeps, whose settings are no part of the search.
        let lowest = search.best(Objective::LOWEST).map_or(best.result, |found| found.result);
        let highest = search.best(Objective::HIGHEST).map_or(best.result, |found| found.result);
        let proven = search.has_tried_all() && plan.trial_games == 0;
        let tried = search.tried();
        let skipped = search.skipped();

        let tuned = player.with_values(&best.setting);
        let before = plan.before.map(|before| plan.confirmed(player, before)).transpose()?;
        let after = plan.confirmed(&tuned, best.result)?;
        let panel = &plan.scoring.panel;
        let benchmarks = panel.benchmarks(&rolling)?;
        let tables = panel.results(&tuned, &benchmarks, &rolling)?;
        let benchmark = mean_benchmark(&benchmarks, &tables);
        let dialled = search.has_dialled();
        let sweeps = search.sweeps(&best.setting)?;
        Ok(Tuned {
            player: tuned,
            before: before.and_then(Measure::truest),
            after: after.truest().unwrap_or(best.result),
            measure_before: before,
            measure_after: after,
            best_play: benchmark.best_play(),
            against_best_play: benchmark.against_best_play(),
            benchmark,
            trial_games: plan.trial_games,
            lowest,
            highest,
            proven,
            dialled,
            tried,
            skipped,
            sweeps,
            tables,
        })
    }

    fn plan<'a>(&self, player: &'a Player, rolling: &Rolling) -> Result<TunePlan<'a>> {
        check_has_params(player)?;
        check_candidates(self.candidates)?;
        if let Some(aim) = self.aim {
            check_aim(aim, self.tables[0].goal)?;
        }
        let free = free_params(player.params(), &self.only)?;
        let panel = Panel::new(&self.tables, &self.watch)?;
        TunePlan::new(player, panel, rolling, free, self.candidates)
    }
}

fn check_has_params(player: &Player) -> Result<()> {
    if !player.params().is_empty() {
        return Ok(());
    }
    let fix = if player.keep_file().is_some() {
        "declare one, as in `param gamble_at = 22 in 0..24`, and use it in a rule: \
         `keep 6s if target >= gamble_at`"
    } else {
        "only keep files, fits, `casual` and `human` have parameters: start from `casual` or \
         `house`, or distill a keep file"
    };
    Err(Error::input(format!("{} has no parameters to tune", quoted(player.label())), fix))
}

fn check_aim(aim: f64, goal: Goal) -> Result<()> {
    let is_share = matches!(goal, Goal::Win | Goal::Qualify);
    if aim.is_finite() && (!is_share || (0.0..=1.0).contains(&aim)) {
        return Ok(());
    }
    let fix = if (1.0..=100.0).contains(&aim) {
        format!("did you mean {aim}%? That is {}", aim / 100.0)
    } else {
        "give a share such as 0.45".to_owned()
    };
    Err(Error::input(format!("an aim of {aim} is not a share between 0 and 1"), fix))
}
