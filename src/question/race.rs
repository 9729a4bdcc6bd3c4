//! Races to a total, simulated and exact.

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

/// Plays races to the rules' total, with exact figures beside the simulated ones.
///
/// It starts as 100,000 games with a fresh seed. The rules say whether there are
/// [equal turns](Rules::equal_turns).
///
/// ```
/// use midnight_sim::{Player, Races, Rules};
///
/// let players = [Player::built_in("chase")?, Player::built_in("greedy")?];
/// let results = Races::new(Rules::default()).exact_only().run(&players)?;
/// assert_eq!(format!("{:.4}", results.by_player[0].exact.unwrap()), "0.6390");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Races {
    rules: Rules,
    games: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
}

impl Races {
    /// Races under these rules.
    pub fn new(rules: Rules) -> Self {
        Self { rules, games: Some(USUAL_GAMES), seed: None, watch: Watch::default() }
    }

    /// How many games to play: 1 to 10^13.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Rolls no dice, and gives only the exact figures.
    pub fn exact_only(self) -> Self {
        Self { games: None, ..self }
    }

    common_settings!(watch, seed);

    /// The results of 2 to 1,000 players, who roll for the start and then go round in order.
    pub fn run(&self, players: &[Player]) -> Result<RaceResults> {
        let plan = self.plan(players)?;
        let tally = plan.run(&control(self.seed, &self.watch))?;
        Ok(RaceResults::new(&plan, &tally))
    }

    /// The same, handing `log` every turn as CSV, some rows at a time. It may stop the run.
    pub fn run_logged(
        &self,
        players: &[Player],
        log: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<RaceResults> {
        let plan = self.plan(players)?;
        let tally = plan.run_logged(players, &control(self.seed, &self.watch), log)?;
        Ok(RaceResults::new(&plan, &tally))
    }

    /// A number of games for these players: 100,000, or fewer if `planner` would take over ten
    /// seconds or so to solve its turns in those.
    pub fn affordable_games(&self, players: &[Player]) -> Result<u64> {
        affordable_games(&self.rules, Contest::race(&self.rules), players)
    }

    fn plan(&self, players: &[Player]) -> Result<ContestPlan> {
        let games = to_play(self.games, "game")?;
        let race = Contest::race(&self.rules);
        ContestPlan::new(&self.rules, race, false, players, games, &self.watch)
    }
}

/// What [`Races`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RaceResults {
    /// How many games were simulated.
    pub games: u64,
    /// Each player's share of them. A split game counts in part.
    pub by_player: Vec<Measure>,
    /// The share won by whoever starts, by whoever rolls second, and so on.
    pub by_place: Vec<Measure>,
    /// How often a game takes each number of turns, all players' together, less any playoff.
    pub lengths: Vec<Frequency<usize>>,
    /// Why the exact figures are absent, if they are.
    pub why_not_exact: Option<String>,
}

impl RaceResults {
    fn new(plan: &ContestPlan, tally: &ContestTally) -> Self {
        Self {
            games: tally.games,
            by_player: plan.by_player(tally),
            by_place: plan.by_place(tally),
            lengths: plan.lengths(tally),
            why_not_exact: plan.why_not_exact(),
        }
    }
}
