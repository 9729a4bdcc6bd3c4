//! Getting races or matches ready, and turning their counts and odds into figures.

use std::ops::ControlFlow;

use crate::exact::Solver;
use crate::exact::contest::ContestOdds;
use crate::game::{Contest, Rules};
use crate::judge::field::Field;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{check_has_figures, check_has_results};
use crate::question::{Frequency, Measure};
use crate::sim::contest::{ContestSimulation, ContestTally};
use crate::sim::raw::RawRows;
use crate::sim::{self, Control, Moments};
use crate::work::watch::Watch;

/// A length or a total that no game had is left out, unless it is likelier than this.
const RAREST: f64 = 1e-9;

/// A race or match with every strategy compiled and checked, ready to roll.
pub(crate) struct ContestPlan {
    pub game: ContestSimulation,
    odds: Result<ContestOdds, String>,
}

impl ContestPlan {
    /// With no `games`, only the exact figures are worked out.
    pub fn new(
        rules: &Rules,
        contest: Contest,
        rotate: bool,
        players: &[Player],
        games: u64,
        watch: &Watch,
    ) -> Result<Self> {
        let solver = Solver::watched(&rules.for_a_contest(), watch);
        let field = Field::new(&solver, contest, rotate, players)?;
        let solved = match field.solve(&solver) {
            Err(error) if field.anybody_plays_best() => return Err(error),
            solved => if_affordable(solved)?,
        };
        let odds = match &solved {
            Ok(solved) => if_affordable(solved.odds(watch))?,
            Err(why) => Err(why.clone()),
        };
        check_has_figures(games, &odds)?;
        Ok(Self { game: field.simulation_with(&solver, solved.as_ref().ok(), games)?, odds })
    }

    pub fn run(&self, control: &Control) -> Result<ContestTally> {
        let tally = sim::run(&self.game, control)?;
        check_has_results(tally.games, &self.odds)?;
        Ok(tally)
    }

    /// The same, handing `log` every turn as CSV.
    pub fn run_logged(
        &self,
        players: &[Player],
        control: &Control,
        mut log: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<ContestTally> {
        let tally = RawRows::new(&self.game.rules, players).run(&self.game, control, &mut log)?;
        check_has_results(tally.games, &self.odds)?;
        Ok(tally)
    }

    pub fn why_not_exact(&self) -> Option<String> {
        self.odds.as_ref().err().cloned()
    }

    pub fn by_player(&self, tally: &ContestTally) -> Vec<Measure> {
        let share = |player: usize| Measure {
            simulated: tally.share_of(player),
            exact: self.odds.as_ref().ok().map(|odds| odds.by_player[player]),
        };
        (0..self.game.players.len()).map(share).collect()
    }

    pub fn by_place(&self, tally: &ContestTally) -> Vec<Measure> {
        let share = |place: usize| Measure {
            simulated: tally.share_of_place(place),
            exact: self.odds.as_ref().ok().map(|odds| odds.by_place[place]),
        };
        (0..self.game.players.len()).map(share).collect()
    }

    /// Of races.
    pub fn lengths(&self, tally: &ContestTally) -> Vec<Frequency<usize>> {
        let chances = self.odds.as_ref().ok().map(|odds| odds.lengths.as_slice());
        frequencies(&tally.lengths, tally.games, chances, |turns| turns)
    }

    /// Of one player in matches.
    pub fn totals(&self, tally: &ContestTally, player: usize) -> Vec<Frequency<u32>> {
        let chances = self.odds.as_ref().ok().map(|odds| odds.totals_of(player));
        frequencies(&tally.totals[player], tally.games, chances.as_deref(), |total| total as u32)
    }
}

/// What has been worked out, or else why that costs too much.
fn if_affordable<T>(worked_out: Result<T>) -> Result<Result<T, String>> {
    match worked_out {
        Ok(value) => Ok(Ok(value)),
        Err(Error::TooCostly { problem, .. }) => Ok(Err(problem)),
        Err(error) => Err(error),
    }
}

/// `counts` and `chances` are for 0, 1, 2 and so on, as far as each goes.
fn frequencies<T>(
    counts: &[u64],
    games: u64,
    chances: Option<&[f64]>,
    value_of: fn(usize) -> T,
) -> Vec<Frequency<T>> {
    let mut frequencies = Vec::new();
    for number in 0..counts.len().max(chances.map_or(0, <[f64]>::len)) {
        let count = counts.get(number).copied().unwrap_or(0);
        let exact = chances.map(|chances| chances.get(number).copied().unwrap_or(0.0));
        if count > 0 || exact > Some(RAREST) {
            let simulated = Moments::of_rate(count, games).estimate(0.0..=1.0);
            let share = Measure { simulated, exact };
            frequencies.push(Frequency { value: value_of(number), count, share });
        }
    }
    frequencies
}
