//! The comparison as other programs call it.

use std::ops::ControlFlow;

use super::{Contest, Summary};
use crate::analysis::Player;
use crate::error::Result;
use crate::game::{Rules, Score};
use crate::sim::compare::Targets;
use crate::sim::{Control, Jobs, check_count};

/// Measures strategies on the same dice, with exact figures beside the simulated ones.
///
/// It starts as a million solo turns with a fresh seed, and runs on rayon's current thread pool.
/// A seed gives the same results at any thread count and on any CPU.
///
/// ```
/// use midnight_sim::{Comparison, Player, Rules};
///
/// let rules = Rules::default();
/// let players = [Player::load("greedy", &rules)?, Player::optimal()];
/// let chase = Player::load("chase", &rules)?;
/// let results = Comparison::new(rules).against(chase).turns(100_000).seed(1).run(&players)?;
///
/// let best = results[1].win_share;
/// assert_eq!(format!("{:.4}", best.exact.unwrap()), "0.6005");
/// assert!(results[0].win_share.simulated.unwrap().high < best.simulated.unwrap().low);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    rules: Rules,
    opponent: Option<Player>,
    target: Option<Score>,
    turns: Option<u64>,
    seed: Option<u64>,
}

impl Comparison {
    /// Solo play under these rules.
    pub fn new(rules: Rules) -> Self {
        Self { rules, opponent: None, target: None, turns: Some(1_000_000), seed: None }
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

    /// Rolls no dice, and gives only the exact figures.
    pub fn exact_only(self) -> Self {
        Self { turns: None, ..self }
    }

    /// Fixes the dice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// One summary for each of 1 to 64 players, in order.
    pub fn run(&self, players: &[Player]) -> Result<Vec<Summary>> {
        self.turns.map(|turns| check_count(turns, "turn")).transpose()?;
        let targets = match (&self.opponent, self.target) {
            (Some(opponent), _) => Targets::SetBy(opponent.clone()),
            (None, Some(target)) => Targets::Fixed(self.rules.target(target)?),
            (None, None) => Targets::None,
        };
        let control = Control::new(self.seed.unwrap_or_else(crate::Cup::fresh_seed));
        let turns = self.turns.unwrap_or(0);
        let contest = Contest::new(&self.rules, players, &targets, turns, &control.watch)?;
        Ok(contest.run(&control, Jobs::FULL, |_| ControlFlow::Continue(()))?.summaries)
    }
}
