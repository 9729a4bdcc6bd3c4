//! Comparing strategies turn by turn, on the same dice and against the same targets.

mod convergence;
mod detail;
mod plan;
mod results;
mod summary;
#[cfg(test)]
mod tests;
mod trace;

use std::ops::ControlFlow;

pub(crate) use plan::ComparePlan;
pub use summary::{Detail, Figure, Outcome, Summary, TargetResult, TurnRolls};
pub use trace::{Trace, TracedRoll};

use crate::game::{Rules, Score};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{common_settings, control, to_play};
use crate::sim::Jobs;
use crate::sim::compare::Targets;
use crate::sim::raw::RawRows;
use crate::work::watch::Watch;

/// Measures strategies on the same dice, with exact figures beside the simulated ones.
///
/// It starts as a million solo turns with a fresh seed. With the feature `threads` it runs on
/// rayon's current thread pool, as every question does.
///
/// ```
/// use midnight_sim::{Comparison, Figure, Player, Rules};
///
/// let players = [Player::built_in("greedy")?, Player::optimal()];
/// let comparison = Comparison::new(Rules::default()).against(Player::built_in("chase")?);
/// let results = comparison.turns(100_000).seed(1).run(&players)?;
///
/// assert_eq!(format!("{:.4}", results[1].win_share.exact.unwrap()), "0.6005");
/// assert!(results[1].minus(0, Figure::WinShare).simulated.unwrap().low > 0.11);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    rules: Rules,
    opponent: Option<Player>,
    target: Option<Score>,
    turns: Option<u64>,
    precision: Option<f64>,
    is_detailed: bool,
    seed: Option<u64>,
    watch: Watch,
}

impl Comparison {
    /// Solo play under these rules.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            opponent: None,
            target: None,
            turns: Some(1_000_000),
            precision: None,
            is_detailed: false,
            seed: None,
            watch: Watch::default(),
        }
    }

    /// Each turn faces the score of an opponent who has just played.
    pub fn against(self, opponent: Player) -> Self {
        Self { opponent: Some(opponent), target: None, ..self }
    }

    /// Each turn faces this score.
    pub fn target(self, target: Score) -> Self {
        Self { opponent: None, target: Some(target), ..self }
    }

    /// How many turns each strategy plays: 1 to 10^13.
    pub fn turns(self, turns: u64) -> Self {
        Self { turns: Some(turns), ..self }
    }

    /// Stops before that once the difference in win share (solo: in mean score) between every two
    /// players has an interval this narrow on each side. For one player it is the figure's own.
    pub fn precision(self, margin: f64) -> Self {
        Self { precision: Some(margin), ..self }
    }

    /// Rolls no dice, and gives only the exact figures.
    pub fn exact_only(self) -> Self {
        Self { turns: None, ..self }
    }

    /// Gives each summary its [`Detail`], for which some of the turns are played again.
    pub fn detailed(self) -> Self {
        Self { is_detailed: true, ..self }
    }

    common_settings!(watch, seed);

    /// One summary for each of 1 to 64 players, in order.
    pub fn run(&self, players: &[Player]) -> Result<Vec<Summary>> {
        let plan = self.plan(players, to_play(self.turns, "turn")?)?;
        plan.run(&control(self.seed, &self.watch), Jobs::FULL, |_| ControlFlow::Continue(()))
    }

    /// The same, handing `log` every turn as CSV, some rows at a time. It may stop the run.
    pub fn run_logged(
        &self,
        players: &[Player],
        mut log: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<Vec<Summary>> {
        let plan = self.plan(players, to_play(self.turns, "turn")?)?;
        let control = control(self.seed, &self.watch);
        let rows = RawRows::new(&self.rules, players);
        let mut flow = log(rows.header(&[]).as_bytes());
        // A job's rows are written before the watch is asked again, so they must be few.
        let jobs = Jobs { longest: 256 / players.len() as u64, ..Jobs::FULL };
        plan.run(&control, jobs, |blocks| {
            flow?;
            flow = rows.write_comparison(&plan.game, control.dealer(), blocks, &mut log);
            flow
        })
    }

    /// Turn number `turn` of one player, from 1, with the dice that the seed gives it in a run.
    pub fn trace(&self, player: &Player, turn: u64) -> Result<Trace> {
        let plan = self.plan(std::slice::from_ref(player), to_play(Some(turn), "turn")?)?;
        plan.trace(player, control(self.seed, &self.watch).dealer(), turn)
    }

    fn plan(&self, players: &[Player], turns: u64) -> Result<ComparePlan> {
        let targets = match (&self.opponent, self.target) {
            (Some(opponent), _) => Targets::SetBy(opponent.clone()),
            (None, Some(target)) => Targets::Fixed(self.rules.target(target)?),
            (None, None) => Targets::None,
        };
        if self.precision.is_some_and(|margin| margin.is_nan() || margin <= 0.0) {
            return Err(Error::input("a precision must be above 0", "choose one such as 0.001"));
        }
        let mut plan = ComparePlan::new(&self.rules, players, &targets, turns, &self.watch)?;
        plan.is_detailed = self.is_detailed;
        if let Some(margin) = self.precision {
            plan.stop_at_precision(margin);
        }
        Ok(plan)
    }
}
