//! Races to a total, simulated and exact.

use std::sync::Arc;

use super::check_seats;
use super::lineup::Lineup;
use super::seating::policy_tables;
use super::{Measure, Player};
use crate::error::{Error, Result};
use crate::exact::Solver;
use crate::exact::race::{self, Duel, RaceOdds};
use crate::exact::round::ExactPlayer;
use crate::game::Rules;
use crate::sim::race::RaceGame;
use crate::sim::{self, Control, Moments, PlayTable, SimPlayer};
use crate::watch::Watch;

/// A race with every strategy compiled and checked, ready to roll.
pub(crate) struct Race {
    pub labels: Vec<String>,
    pub game: RaceGame,
    odds: Result<RaceOdds, String>,
}

pub(crate) struct RaceResults {
    pub games: u64,
    pub by_player: Vec<Measure>,
    /// The starter first.
    pub by_place: Vec<Measure>,
    pub lengths: Vec<Length>,
    pub mean_length: f64,
}

/// Games of one number of turns, all players' together.
pub(crate) struct Length {
    pub turns: usize,
    pub count: u64,
    pub exact: Option<f64>,
}

/// A race worked out exactly.
pub(super) enum SolvedRace {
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

impl Race {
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
                SimPlayer::Best(PlayTable::new(rules, duel.plays(player).into(), []), duel)
            }),
        };
        let seats = (0..players.len()).filter_map(seat).collect();
        let labels = players.iter().map(|player| player.label.clone()).collect();
        Ok(Self { labels, game: RaceGame { rules: rules.clone(), players: seats, games }, odds })
    }

    /// Why the exact figures are absent, if they are.
    pub fn why_not_exact(&self) -> Option<&str> {
        self.odds.as_ref().err().map(String::as_str)
    }

    pub fn run(&self, control: &Control) -> Result<RaceResults> {
        let (tally, odds) = (sim::run(&self.game, control)?, self.odds.as_ref().ok());
        let rates = |wins: &[u64], exact: Option<&Vec<f64>>| {
            let rate = |(index, &wins): (usize, &u64)| Measure {
                simulated: Moments::of_rate(wins, tally.games).estimate(0.0..=1.0),
                exact: exact.map(|exact| exact[index]),
            };
            wins.iter().enumerate().map(rate).collect()
        };
        let longest = tally.lengths.len().max(odds.map_or(0, |odds| odds.lengths.len()));
        let length = |turns: usize| Length {
            turns,
            count: tally.lengths.get(turns).copied().unwrap_or(0),
            exact: odds.map(|odds| odds.lengths.get(turns).copied().unwrap_or(0.0)),
        };
        let lengths: Vec<Length> = (1..longest)
            .map(length)
            .filter(|length| length.count > 0 || length.exact > Some(1e-9))
            .collect();
        let share = |length: &Length| match tally.games {
            0 => length.exact.unwrap_or(0.0),
            games => length.count as f64 / games as f64,
        };
        Ok(RaceResults {
            games: tally.games,
            by_player: rates(&tally.wins_by_player, odds.map(|odds| &odds.by_player)),
            by_place: rates(&tally.wins_by_place, odds.map(|odds| &odds.by_place)),
            mean_length: lengths.iter().map(|length| length.turns as f64 * share(length)).sum(),
            lengths,
        })
    }
}
