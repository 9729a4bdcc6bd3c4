//! Rounds for a pot, simulated and exact.

mod plan;
mod results;

use std::ops::ControlFlow;

pub(crate) use plan::RoundPlan;
pub use results::{RoundResults, SeatResult};

use crate::game::Rules;
use crate::message::Result;
use crate::player::Player;
use crate::question::bankroll::Nights;
use crate::question::common::{check_has_figures, common_settings, control, to_play};
use crate::sim::raw::RawRows;
use crate::work::watch::Watch;

/// Plays rounds for a pot, with exact figures beside the simulated ones.
///
/// It starts as a million rounds with a fresh seed. Ties are played off unless the rules say
/// otherwise.
///
/// ```
/// use midnight_sim::{Player, Rounds, Rules};
///
/// let table = [Player::built_in("greedy")?, Player::built_in("chase")?, Player::optimal()];
/// let results = Rounds::new(Rules::default()).rounds(10_000).seed(1).run(&table)?;
/// assert!(results.seats[2].net.simulated.unwrap().low > 0.0);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rounds {
    rules: Rules,
    rounds: Option<u64>,
    rotate: bool,
    nights: Option<Nights>,
    seed: Option<u64>,
    watch: Watch,
}

impl Rounds {
    /// Rounds under these rules.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            rounds: Some(1_000_000),
            rotate: false,
            nights: None,
            seed: None,
            watch: Watch::default(),
        }
    }

    /// How many rounds to play: 1 to 10^13.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// Whether everybody moves on one seat each round.
    pub fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    /// Also gives a [`Bankroll`](crate::Bankroll) for these nights to each of the first 12 players
    /// and the last 4.
    pub fn nights(self, nights: Nights) -> Self {
        Self { nights: Some(nights), ..self }
    }

    /// Rolls no dice, and gives only the exact figures.
    pub fn exact_only(self) -> Self {
        Self { rounds: None, ..self }
    }

    common_settings!(watch, seed);

    /// The results of 2 to 1,000 players, in seat order.
    pub fn run(&self, players: &[Player]) -> Result<RoundResults> {
        self.plan(players)?.run(&control(self.seed, &self.watch))
    }

    /// The same, handing `log` every turn as CSV, some rows at a time. It may stop the run.
    pub fn run_logged(
        &self,
        players: &[Player],
        mut log: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<RoundResults> {
        let plan = self.plan(players)?;
        let rows = RawRows::new(&self.rules, players);
        let tally = rows.run(&plan.game, &control(self.seed, &self.watch), &mut log)?;
        plan.results(&tally)
    }

    fn plan(&self, players: &[Player]) -> Result<RoundPlan> {
        let rounds = to_play(self.rounds, "round")?;
        let mut plan = RoundPlan::new(&self.rules, players, self.rotate, rounds, &self.watch)?;
        check_has_figures(rounds, &plan.odds)?;
        if let Some(nights) = self.nights {
            plan.follow(nights, &self.watch)?;
        }
        Ok(plan)
    }
}
