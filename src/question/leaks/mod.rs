//! Where a strategy falls short of best play, decision by decision.
//!
//! A decision's loss is what best play would expect from its own keep, less what it would expect
//! from the strategy's. Weighted by how often the strategy gets there, these losses add up to the
//! whole shortfall exactly. The same holds with any other strategy, the *reference*, in the place
//! of best play, except that a loss may then be a gain.

mod blame;
mod habit;
mod leak;
mod lessons;
mod round;
mod turn;

use blame::blame_lines;
pub use habit::Habit;
pub(crate) use leak::Disagreement;
pub use leak::Leak;
pub use lessons::Lesson;
pub(crate) use lessons::lessons;
use round::{Findings, find_leaks};

use crate::game::Game;
use crate::judge::panel::if_affordable;
use crate::judge::{Judge, Table};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::common_settings;
use crate::work::watch::Watch;

/// Finds every decision in which a strategy falls short of best play, and what each costs.
///
/// ```
/// use midnight_sim::{Audit, Goal, Player, Rules, Table};
///
/// let table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?]);
/// let found = Audit::new(table).run(&Player::built_in("greedy")?)?;
/// assert_eq!(found.lessons[0].habit.to_string(), "Rolls on when it should keep everything");
///
/// let cost: f64 = found.leaks.iter().map(|leak| leak.cost).sum();
/// assert!((found.result + cost - found.reference).abs() < 1e-12);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Audit {
    table: Table,
    versus: Option<Player>,
    watch: Watch,
}

/// What an [`Audit`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leaks {
    /// Costliest first.
    pub leaks: Vec<Leak>,
    /// The same, grouped by habit. Costliest first.
    pub lessons: Vec<Lesson>,
    /// The strategy's result, in the goal's own terms.
    pub result: f64,
    /// Best play's, with the other seats' play and the worth of a tie held as they are. The costs
    /// add up to how much better this is, which for a score where low wins is how much lower.
    pub reference: f64,
    /// The same when those change with it, or why that is not known.
    pub reference_in_play: Result<f64, String>,
}

impl Audit {
    /// An audit at this table, which must be that of a round.
    pub fn new(table: Table) -> Self {
        Self { table, versus: None, watch: Watch::default() }
    }

    /// Explains the gap to this player, which takes the place of best play in the results. Costs
    /// are then negative where the audited player does better.
    pub fn versus(self, player: Player) -> Self {
        Self { versus: Some(player), ..self }
    }

    common_settings!(watch);

    /// The leaks of `player`.
    pub fn run(&self, player: &Player) -> Result<Leaks> {
        if let Game::Contest { .. } = self.table.game() {
            return Err(Error::input("leaks are found in rounds, not in races", "audit a round"));
        }
        let judge = Judge::watched(self.table.clone(), &self.watch)?;
        let versus = self.versus.as_ref().filter(|player| !player.plays_like(&Player::optimal()));
        let reference_in_play = match versus {
            Some(other) => Ok(judge.score_player(other)?),
            None => if_affordable(judge.ceiling())?,
        };

        let rules = &self.table.rules;
        let Findings { mut leaks, merit, reference_merit } = find_leaks(player, versus, &judge)?;
        blame_lines(&mut leaks, player, rules);
        leaks.sort_unstable_by(Leak::costliest_first);

        let sign = self.table.sign();
        Ok(Leaks {
            lessons: lessons(&leaks, rules, player.keep_file().is_some()),
            leaks,
            result: sign * merit,
            reference: sign * reference_merit,
            reference_in_play,
        })
    }
}
