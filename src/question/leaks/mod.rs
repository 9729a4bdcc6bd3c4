//! Where a strategy falls short of best play, decision by decision.
//!
//! A decision's loss is what best play would expect from its own keep, less what it would expect
//! from the strategy's. Weighted by how often the strategy gets there, these losses add up to the
//! whole shortfall exactly. The same holds with any other strategy, the *reference*, in the place
//! of best play, except that a loss may then be a gain.
//!
//! That is so of one turn in a `round`, and of all the turns of a `contest` of two.

mod blame;
mod blunders;
mod contest;
mod habit;
mod leak;
mod lessons;
mod phase;
mod results;
mod round;
mod turn;

use blame::blame_lines;
pub use blunders::BlunderRates;
use contest::{Seating, pair, sample};
pub use habit::Habit;
pub(crate) use leak::Disagreement;
pub use leak::{Leak, Occasion};
pub use lessons::Lesson;
pub(crate) use lessons::lessons;
pub use phase::{Footing, Phase, PhaseCost};
pub use results::{LeakSample, Leaks};
use round::{Findings, find_leaks};

use crate::exact::contest::Duel;
use crate::game::Game;
use crate::judge::panel::if_affordable;
use crate::judge::{Judge, Table};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{common_settings, control};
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
///
/// In a race or a match the costs are chances of winning the whole game. For two players they are
/// exact. For more they come from a [sample](Leaks::sample), by `planner`'s values.
///
/// ```
/// use midnight_sim::{Audit, Goal, Phase, Player, Rules, Table};
///
/// let mut table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?]);
/// table.match_rounds = Some(2);
/// let found = Audit::new(table).run(&Player::built_in("best-mean")?)?;
/// assert_eq!(found.lessons[0].phase, Some(Phase::LastTurn));
///
/// let cost: f64 = found.phases.iter().map(|turns| turns.cost).sum();
/// assert!((found.result + cost - found.reference).abs() < 1e-12);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Audit {
    table: Table,
    versus: Option<Player>,
    games: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
}

impl Audit {
    /// An audit at this table, which may play a round, a race or a match.
    pub fn new(table: Table) -> Self {
        Self { table, versus: None, games: None, seed: None, watch: Watch::default() }
    }

    /// Explains the gap to this player, which takes the place of best play in the results. Costs
    /// are then negative where the audited player does better.
    pub fn versus(self, player: Player) -> Self {
        Self { versus: Some(player), ..self }
    }

    /// How many games to play, if it [samples](Self::samples) any. By default they have about
    /// 10,000 of the player's turns. All the players' together may be about a million.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    common_settings!(watch, seed);

    /// Whether it rolls dice, as it does in a race or a match of more than two players.
    pub fn samples(&self) -> bool {
        matches!(self.table.game(), Game::Contest { .. }) && self.table.seats() > 2
    }

    /// The leaks of `player`.
    pub fn run(&self, player: &Player) -> Result<Leaks> {
        self.table.check()?;
        if self.games.is_some() && !self.samples() {
            return Err(Error::input(
                "these leaks are exact, so no games are played",
                "give a number of games only for a race or a match of three or more",
            ));
        }
        let versus = self.versus.as_ref().filter(|player| !player.plays_like(&Player::optimal()));
        let Game::Contest { contest, .. } = self.table.game() else {
            return self.run_in_round(player, versus);
        };
        let seating = Seating::new(&self.table, contest, player, versus, &self.watch)?;
        if !self.samples() {
            return pair::find_leaks(&seating);
        }
        let is_versus_best_play = self.versus.is_some() && versus.is_none();
        if is_versus_best_play {
            return Err(Duel::no_best_play(contest, self.table.seats()));
        }
        sample::find_leaks(&seating, self.games, &control(self.seed, &self.watch))
    }

    fn run_in_round(&self, player: &Player, versus: Option<&Player>) -> Result<Leaks> {
        let judge = Judge::watched(self.table.clone(), &self.watch)?;
        let reference_in_play = match versus {
            Some(other) => Ok(judge.score_player(other)?),
            None => if_affordable(judge.ceiling())?,
        };

        let rules = &self.table.rules;
        let Findings { mut leaks, merit, reference_merit, blunders } =
            find_leaks(player, versus, &judge)?;
        blame_lines(&mut leaks, player, rules);
        leaks.sort_unstable_by(Leak::costliest_first);

        let sign = self.table.sign();
        Ok(Leaks {
            lessons: lessons(&leaks, rules, player.keep_file().is_some()),
            leaks,
            result: sign * merit,
            reference: sign * reference_merit,
            reference_in_play,
            blunders,
            phases: Vec::new(),
            sample: None,
        })
    }
}
