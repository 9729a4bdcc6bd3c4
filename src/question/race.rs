//! Races to a total, simulated and exact.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::exact::race::{RaceOdds, SolvedRace};
use crate::exact::{ExactPlayer, Solver};
use crate::game::{Contest, Game, Rules, check_seats};
use crate::judge::lineup::Lineup;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{check_has_figures, common_settings, control, to_play};
use crate::question::seating::policy_tables;
use crate::question::{Frequency, Measure};
use crate::sim::race::{RaceSimulation, RaceTally};
use crate::sim::raw::RawRows;
use crate::sim::{self, Control, Moments, PlayTable, Plays, SimPlayer};
use crate::work::watch::Watch;

/// A length that no game had is left out, unless it is likelier than this.
const RAREST_LENGTH: f64 = 1e-9;

/// Plays races to the rules' total, with exact figures beside the simulated ones.
///
/// It starts as 100,000 games with a fresh seed.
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
        Self { rules, games: Some(100_000), seed: None, watch: Watch::default() }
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
        self.plan(players)?.run(&control(self.seed, &self.watch))
    }

    /// The same, handing `log` every turn as CSV, some rows at a time. It may stop the run.
    pub fn run_logged(
        &self,
        players: &[Player],
        mut log: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<RaceResults> {
        let plan = self.plan(players)?;
        let rows = RawRows::new(&self.rules, players);
        let tally = rows.run(&plan.game, &control(self.seed, &self.watch), &mut log)?;
        Ok(plan.results(&tally))
    }

    fn plan(&self, players: &[Player]) -> Result<RacePlan> {
        let games = to_play(self.games, "game")?;
        let plan = RacePlan::new(&self.rules, players, games, &self.watch)?;
        check_has_figures(games, &plan.odds)?;
        Ok(plan)
    }
}

/// What [`Races`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RaceResults {
    /// How many games were simulated.
    pub games: u64,
    /// Each player's share of them.
    pub by_player: Vec<Measure>,
    /// The share won by whoever starts, by whoever rolls second, and so on.
    pub by_place: Vec<Measure>,
    /// How often a game takes each number of turns, all players' together.
    pub lengths: Vec<Frequency<usize>>,
    /// Why the exact figures are absent, if they are.
    pub why_not_exact: Option<String>,
}

/// A race with every strategy compiled and checked, ready to roll.
pub(crate) struct RacePlan {
    pub game: RaceSimulation,
    odds: Result<RaceOdds, String>,
}

impl RacePlan {
    /// With no `games`, only the exact figures are worked out.
    pub fn new(rules: &Rules, players: &[Player], games: u64, watch: &Watch) -> Result<Self> {
        check_seats(players.len())?;
        let goal = rules.race_to();
        let solver = Solver::watched(rules, watch);
        let lineup = Lineup::new(players);
        let compiled = lineup.compile_for(
            &solver,
            Game::Contest { contest: Contest::Race { goal }, rotate: false },
        )?;
        let exact_players: Vec<ExactPlayer> =
            lineup.ids.iter().map(|id| compiled[id.0].exact.clone()).collect();
        let anyone_plays_best = exact_players.iter().any(ExactPlayer::plays_best);

        let mut duel = None;
        let odds = match SolvedRace::new(&solver, goal, &exact_players) {
            Ok(SolvedRace::Paced(odds)) => Ok(odds),
            Ok(SolvedRace::Duel(solved)) => Ok(duel.insert(Arc::new(solved)).odds(watch)?),
            Err(Error::TooCostly { problem, .. }) if !anyone_plays_best => Err(problem),
            Err(error) => return Err(error),
        };

        let tables = policy_tables(&compiled, rules);
        let mut seats = Vec::new();
        for (player, id) in lineup.ids.iter().enumerate() {
            if let Some(table) = &tables[id.0] {
                seats.push(SimPlayer::Fixed(Arc::clone(table)));
            } else if let Some(duel) = &duel {
                // Each pair of totals has its own play and is seldom met, so expanding would not
                // pay.
                let table = PlayTable::new(&Plays::new(rules, duel.plays(player)), []);
                seats.push(SimPlayer::Best(Box::new(table), Arc::clone(duel)));
            }
        }
        Ok(Self { game: RaceSimulation { rules: rules.clone(), players: seats, games }, odds })
    }

    pub fn run(&self, control: &Control) -> Result<RaceResults> {
        Ok(self.results(&sim::run(&self.game, control)?))
    }

    fn results(&self, tally: &RaceTally) -> RaceResults {
        let odds = self.odds.as_ref().ok();
        let share = |count: u64, exact: Option<f64>| Measure {
            simulated: Moments::of_rate(count, tally.games).estimate(0.0..=1.0),
            exact,
        };
        let mut by_player = Vec::new();
        let mut by_place = Vec::new();
        for index in 0..self.game.players.len() {
            by_player
                .push(share(tally.wins_by_player[index], odds.map(|odds| odds.by_player[index])));
            by_place.push(share(tally.wins_by_place[index], odds.map(|odds| odds.by_place[index])));
        }
        let mut lengths = Vec::new();
        let longest = tally.lengths.len().max(odds.map_or(0, |odds| odds.lengths.len()));
        for turns in 1..longest {
            let count = tally.lengths.get(turns).copied().unwrap_or(0);
            let exact = odds.map(|odds| odds.lengths.get(turns).copied().unwrap_or(0.0));
            if count > 0 || exact > Some(RAREST_LENGTH) {
                lengths.push(Frequency { value: turns, count, share: share(count, exact) });
            }
        }
        let why_not_exact = self.odds.as_ref().err().cloned();
        RaceResults { games: tally.games, by_player, by_place, lengths, why_not_exact }
    }
}
