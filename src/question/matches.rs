//! Matches of so many rounds, simulated and exact.

use std::ops::ControlFlow;

use crate::game::{Contest, Rules};
use crate::message::Result;
use crate::player::Player;
use crate::question::affordable::{USUAL_GAMES, affordable_games};
use crate::question::common::{common_settings, control, to_play};
use crate::question::contest_plan::ContestPlan;
use crate::question::{Frequency, Measure};
use crate::sim::contest::ContestTally;
use crate::work::watch::Watch;

/// Plays matches, which the best total of some rounds wins, with exact figures beside the
/// simulated ones.
///
/// It starts as 100,000 matches of three rounds with a fresh seed. Level totals are split unless
/// the rules say otherwise.
///
/// ```
/// use midnight_sim::{Matches, Player, Rules};
///
/// let players = [Player::built_in("chase")?, Player::optimal()];
/// let results = Matches::new(Rules::default()).rounds(3).exact_only().run(&players)?;
/// assert_eq!(format!("{:.4}", results.by_player[1].exact.unwrap()), "0.5941");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Matches {
    rules: Rules,
    rounds: u32,
    rotate: bool,
    games: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
}

impl Matches {
    /// Matches under these rules.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            rounds: 3,
            rotate: false,
            games: Some(USUAL_GAMES),
            seed: None,
            watch: Watch::default(),
        }
    }

    /// How many turns each player has in a match: 1 to 100.
    pub fn rounds(self, rounds: u32) -> Self {
        Self { rounds, ..self }
    }

    /// Whether everybody moves on one seat each match.
    pub fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    /// How many matches to play: 1 to 10^13.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Rolls no dice, and gives only the exact figures.
    pub fn exact_only(self) -> Self {
        Self { games: None, ..self }
    }

    common_settings!(watch, seed);

    /// The results of 2 to 1,000 players, in seat order.
    pub fn run(&self, players: &[Player]) -> Result<MatchResults> {
        let plan = self.plan(players)?;
        let tally = plan.run(&control(self.seed, &self.watch))?;
        Ok(MatchResults::new(&plan, &tally))
    }

    /// The same, handing `log` every turn as CSV, some rows at a time. It may stop the run.
    pub fn run_logged(
        &self,
        players: &[Player],
        log: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<MatchResults> {
        let plan = self.plan(players)?;
        let tally = plan.run_logged(players, &control(self.seed, &self.watch), log)?;
        Ok(MatchResults::new(&plan, &tally))
    }

    /// A number of games for these players: 100,000, or fewer if `planner` would take over ten
    /// seconds or so to solve its turns in those.
    pub fn affordable_games(&self, players: &[Player]) -> Result<u64> {
        affordable_games(&self.rules, Contest::match_of(&self.rules, self.rounds), players)
    }

    fn plan(&self, players: &[Player]) -> Result<ContestPlan> {
        let games = to_play(self.games, "game")?;
        let contest = Contest::match_of(&self.rules, self.rounds);
        ContestPlan::new(&self.rules, contest, self.rotate, players, games, &self.watch)
    }
}

/// What [`Matches`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResults {
    /// How many matches were simulated.
    pub games: u64,
    /// Each player's share of them. A split match counts in part.
    pub by_player: Vec<Measure>,
    /// The share won by the first seat, by the second, and so on.
    pub by_place: Vec<Measure>,
    /// For each player, how often it ends with each total, lowest first.
    pub totals: Vec<Vec<Frequency<u32>>>,
    /// Why the exact figures are absent, if they are.
    pub why_not_exact: Option<String>,
}

impl MatchResults {
    fn new(plan: &ContestPlan, tally: &ContestTally) -> Self {
        let players = 0..plan.game.players.len();
        Self {
            games: tally.games,
            by_player: plan.by_player(tally),
            by_place: plan.by_place(tally),
            totals: players.map(|player| plan.totals(tally, player)).collect(),
            why_not_exact: plan.why_not_exact(),
        }
    }
}
