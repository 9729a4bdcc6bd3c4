//! Races to a total, simulated and exact.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::exact::Solver;
use crate::exact::race::{self, Duel, RaceOdds};
use crate::exact::round::ExactPlayer;
use crate::game::Rules;
use crate::game::check_seats;
use crate::judge::lineup::Lineup;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{check_has_figures, common_settings, control, to_play};
use crate::question::seating::policy_tables;
use crate::question::{Frequency, Measure};
use crate::sim::race::{RaceGame, RaceTally};
use crate::sim::raw::RawRows;
use crate::sim::{self, Control, Moments, PlayTable, Plays, SimPlayer};
use crate::work::watch::Watch;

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
        let (plan, rows) = (self.plan(players)?, RawRows::new(&self.rules, players));
        Ok(plan.results(rows.run(&plan.game, &control(self.seed, &self.watch), &mut log)?))
    }

    fn plan(&self, players: &[Player]) -> Result<RacePlan> {
        let games = to_play(self.games, "game")?;
        let plan = RacePlan::new(&self.rules, players, games, &self.watch)?;
        check_has_figures(games, &plan.odds).map(|()| plan)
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
    pub game: RaceGame,
    odds: Result<RaceOdds, String>,
}

/// A race worked out exactly.
pub(crate) enum SolvedRace {
    Blind(RaceOdds),
    Duel(Duel),
}

impl SolvedRace {
    pub fn new(solver: &Solver, players: &[ExactPlayer]) -> Result<Self> {
        let policy_odds = players.iter().map(|player| match player {
            ExactPlayer::Fixed(policy_odds) => Some(Arc::clone(policy_odds)),
            ExactPlayer::Best(_) => None,
        });
        match (policy_odds.collect::<Option<Vec<_>>>(), players) {
            (Some(policy_odds), _) => {
                race::race_odds(solver.rules(), &policy_odds, &solver.watch).map(Self::Blind)
            }
            (None, [first, second]) => {
                Duel::new(solver, [first.clone(), second.clone()]).map(Self::Duel)
            }
            (None, _) => Err(Error::too_costly(
                format!("best play in a race is solved for 2 players, not {}", players.len()),
                "race two players, or use `best-mean` in place of `optimal`",
            )),
        }
    }

    pub fn win_rate(&self, player: usize) -> f64 {
        match self {
            Self::Blind(odds) => odds.by_player[player],
            Self::Duel(duel) => duel.win_rates()[player],
        }
    }
}

impl RacePlan {
    /// With no `games`, only the exact figures are worked out.
    pub fn new(rules: &Rules, players: &[Player], games: u64, watch: &Watch) -> Result<Self> {
        check_seats(players.len())?;
        let (solver, lineup, situations) =
            (Solver::watched(rules, watch), Lineup::new(players), race::situations(rules)?);
        let compiled = lineup.compile(&solver, |_| situations.clone())?;
        let exact_players: Vec<ExactPlayer> =
            lineup.ids.iter().map(|id| compiled[id.0].exact.clone()).collect();
        let fixed = policy_tables(&compiled, rules);
        let (odds, duel) = match SolvedRace::new(&solver, &exact_players) {
            Ok(SolvedRace::Blind(odds)) => (Ok(odds), None),
            Ok(SolvedRace::Duel(duel)) => (Ok(duel.odds(watch)?), Some(Arc::new(duel))),
            Err(Error::TooCostly { problem, .. }) if fixed.iter().all(Option::is_some) => {
                (Err(problem), None)
            }
            Err(error) => return Err(error),
        };
        let seat = |player: usize| match &fixed[lineup.ids[player].0] {
            Some(fixed) => Some(SimPlayer::Fixed(Arc::clone(fixed))),
            // Each pair of totals has its own play and is seldom met, so expanding would not pay.
            None => duel.clone().map(|duel| {
                SimPlayer::Best(
                    Box::new(PlayTable::new(&Plays::new(rules, duel.plays(player)), [])),
                    duel,
                )
            }),
        };
        let seats = (0..players.len()).filter_map(seat).collect();
        Ok(Self { game: RaceGame { rules: rules.clone(), players: seats, games }, odds })
    }

    pub fn run(&self, control: &Control) -> Result<RaceResults> {
        Ok(self.results(sim::run(&self.game, control)?))
    }

    fn results(&self, tally: RaceTally) -> RaceResults {
        let odds = self.odds.as_ref().ok();
        let rates = |wins: &[u64], exact: Option<&Vec<f64>>| {
            let rate = |(index, &wins): (usize, &u64)| Measure {
                simulated: Moments::of_rate(wins, tally.games).estimate(0.0..=1.0),
                exact: exact.map(|exact| exact[index]),
            };
            wins.iter().enumerate().map(rate).collect()
        };
        let longest = tally.lengths.len().max(odds.map_or(0, |odds| odds.lengths.len()));
        let length = |turns: usize| {
            let count = tally.lengths.get(turns).copied().unwrap_or(0);
            let share = Measure {
                simulated: Moments::of_rate(count, tally.games).estimate(0.0..=1.0),
                exact: odds.map(|odds| odds.lengths.get(turns).copied().unwrap_or(0.0)),
            };
            Frequency { value: turns, count, share }
        };
        let lengths = (1..longest).map(length);
        RaceResults {
            games: tally.games,
            by_player: rates(&tally.wins_by_player, odds.map(|odds| &odds.by_player)),
            by_place: rates(&tally.wins_by_place, odds.map(|odds| &odds.by_place)),
            lengths: lengths
                .filter(|length| length.count > 0 || length.share.exact > Some(1e-9))
                .collect(),
            why_not_exact: self.odds.as_ref().err().cloned(),
        }
    }
}
