//! Scoring one player at several tables together: its result is the mean of theirs.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::open_seat::{Judge, Stake};
use super::table::Table;
use crate::exact::{ExactPlayer, Solver};
use crate::game::{Game, Rules, Situation};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::strategy::keep::KeepFile;
use crate::work::parallel;
use crate::work::watch::Watch;

const MOST_TABLES: usize = 50;

/// How a player that was tuned, found or judged does at one of the tables.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableResult {
    /// How many seats there are, its own included.
    pub seats: usize,
    /// Its result, in the goal's own terms.
    pub result: f64,
    /// Its share of pots, or of races.
    pub pot_share: f64,
    /// The antes that it wins a round. A race has none.
    pub net: Option<f64>,
    /// The result of best play, or why it is not known.
    pub best_play: Result<f64, String>,
    /// Its result when every opponent plays best against it, or why it is not known.
    pub against_best_play: Result<f64, String>,
}

/// A player's result at a panel.
#[derive(Clone, Copy)]
pub(crate) struct Scored {
    /// In the goal's own terms.
    pub result: f64,
    /// A rough count of the microseconds that it took, alike on every machine.
    pub effort: usize,
}

pub(crate) struct Panel {
    judges: Vec<Judge>,
    /// Every situation that the open seat can meet at any of the tables.
    pub situations: Vec<Situation>,
    /// Set if they are the same whoever takes the open seat, so that no round need be solved again.
    fixed_stakes: Option<Vec<Stake>>,
}

impl Panel {
    pub fn new(tables: &[Table], watch: &Watch) -> Result<Self> {
        if tables.len() > MOST_TABLES {
            return Err(Error::input(
                format!("{} tables is past the limit of 50", tables.len()),
                "use fewer",
            ));
        }
        if tables.iter().any(|table| !table.is_like(&tables[0])) {
            return Err(Error::input(
                "the tables differ in their rules, goal or game",
                "let only their seats differ",
            ));
        }
        let judges = parallel::try_map(tables, |table| Judge::watched(table.clone(), watch))?;
        let mut situations: Vec<Situation> =
            judges.iter().flat_map(|judge| judge.situations.clone()).collect();
        situations.sort_unstable_by_key(|situation| (situation.cap, situation.after, *situation));
        situations.dedup();
        let mut panel = Self { judges, situations, fixed_stakes: None };
        if panel.judges.iter().all(Judge::has_fixed_stakes) {
            panel.fixed_stakes = panel.stakes(&KeepFile::plain())?;
        }
        Ok(panel)
    }

    /// The first table, whose rules and goal they all share.
    pub fn table(&self) -> &Table {
        &self.judges[0].table
    }

    pub fn rules(&self) -> &Rules {
        &self.table().rules
    }

    pub fn solver(&self) -> &Solver {
        &self.judges[0].solver
    }

    /// Whether the result is a sum over first turns, as that of a race is not.
    pub fn has_stakes(&self) -> bool {
        matches!(self.judges[0].game, Game::Solo | Game::Round { .. })
    }

    /// What each score is worth in each situation, if that can be said, while `file` takes the open
    /// seat.
    pub fn stakes(&self, file: &KeepFile) -> Result<Option<Vec<Stake>>> {
        if self.fixed_stakes.is_some() || !self.has_stakes() {
            return Ok(self.fixed_stakes.clone());
        }
        let own = self.exact(&Player::of_file("the strategy", file.clone()))?;
        let mut stakes: BTreeMap<Situation, Stake> = BTreeMap::new();
        for judge in &self.judges {
            for stake in judge.stakes(&own)? {
                let stake = stake.times(1.0 / self.judges.len() as f64);
                match stakes.entry(stake.situation) {
                    Entry::Occupied(mut sum) => sum.get_mut().add(&stake),
                    Entry::Vacant(first) => {
                        first.insert(stake);
                    }
                }
            }
        }
        Ok(Some(stakes.into_values().collect()))
    }

    fn exact(&self, player: &Player) -> Result<ExactPlayer> {
        self.judges[0].exact_player(player, &self.situations)
    }

    pub fn score(&self, player: &Player) -> Result<Scored> {
        let Scored { result, effort } = self.judge(&self.exact(player)?)?;
        Ok(Scored { result, effort: self.effort_to_compile(player) + effort })
    }

    fn effort_to_compile(&self, player: &Player) -> usize {
        let rules = self.rules();
        let situations = self.situations.len();
        let without_counting = if player.keep_file().is_some() {
            500 + 10 * situations.min(200)
        } else {
            1000 * situations.min(250)
        };
        let for_counting = if rules.counts_rolls() { 2 * rules.caps().len().min(3) } else { 1 };
        without_counting * for_counting
    }

    /// The same for a player whose odds are known.
    pub fn judge(&self, own: &ExactPlayer) -> Result<Scored> {
        if let (Some(stakes), ExactPlayer::Fixed(odds)) = (&self.fixed_stakes, own) {
            let merit: f64 =
                stakes.iter().map(|stake| odds.odds(stake.situation).average(&stake.payoff)).sum();
            return Ok(Scored { result: self.table().sign() * merit, effort: 0 });
        }
        let mut total = 0.0;
        let mut effort = 0;
        for judge in &self.judges {
            let judged = judge.judge(own)?;
            total += judged.result;
            effort += judged.effort;
        }
        Ok(Scored { result: total / self.judges.len() as f64, effort })
    }

    /// The effort of scoring a plain file, to go by where there is no playable one.
    pub fn usual_effort(&self) -> Result<usize> {
        Ok(self.score(&Player::of_file("the strategy", KeepFile::plain()))?.effort)
    }

    /// The result of best play at each table, or why it is not known.
    pub fn ceilings(&self) -> Result<Vec<Result<f64, String>>> {
        parallel::try_map(&self.judges, |judge| if_affordable(judge.ceiling()))
    }

    /// `ceilings` are [`Self::ceilings`]. Nothing, once the work has been stopped.
    pub fn results(
        &self,
        player: &Player,
        ceilings: &[Result<f64, String>],
    ) -> Result<Vec<TableResult>> {
        let tables = self.judges.iter().zip(ceilings);
        match parallel::try_map(tables, |(judge, ceiling)| result_at(judge, player, ceiling)) {
            Err(Error::Stopped) => Ok(Vec::new()),
            results => results,
        }
    }
}

fn result_at(judge: &Judge, player: &Player, ceiling: &Result<f64, String>) -> Result<TableResult> {
    let judged = judge.judge_player(player)?;
    let hardest = Judge::watched(judge.table.at_its_hardest(), &judge.solver.watch);
    let against_best_play = if_affordable(hardest.and_then(|judge| judge.score_player(player)))?;
    Ok(TableResult {
        seats: judge.table.seats(),
        result: judged.result,
        pot_share: judged.pot_share,
        net: judged.net,
        best_play: ceiling.clone(),
        against_best_play,
    })
}

/// The mean of a figure over the tables, or why some table has none.
pub(crate) fn mean<'a>(
    figures: impl ExactSizeIterator<Item = &'a Result<f64, String>>,
) -> Result<f64, String> {
    match figures.len() {
        0 => Err("the search was stopped".to_owned()),
        count => Ok(figures.cloned().sum::<Result<f64, String>>()? / count as f64),
    }
}

/// Turns a figure that costs too much, or was not waited for, into the reason.
pub(crate) fn if_affordable(figure: Result<f64>) -> Result<Result<f64, String>> {
    match figure {
        Err(Error::TooCostly { problem, .. }) => Ok(Err(problem)),
        Err(Error::Stopped) => Ok(Err("the search was stopped".to_owned())),
        Err(error) => Err(error),
        Ok(figure) => Ok(Ok(figure)),
    }
}
