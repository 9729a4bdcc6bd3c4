//! Scoring one player at several tables together: its result is the mean of theirs.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::open_seat::{Judge, Judged};
use super::results::{Benchmark, STOPPED, TableResult, Yardstick, mean, value_of};
use super::rolling::Rolling;
use super::stake::Stake;
use super::table::Table;
use crate::exact::{ExactPlayer, Solver};
use crate::game::{Game, Rules, Sight, Situation};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::sim::Measure;
use crate::strategy::keep::KeepFile;
use crate::work::parallel;
use crate::work::watch::Watch;

const MOST_TABLES: usize = 50;

/// A player's result at a panel.
#[derive(Clone, Copy)]
pub(crate) struct Scored {
    /// In the goal's own terms.
    pub result: f64,
    /// A rough count of the microseconds that it took, alike on every machine.
    pub effort: usize,
}

/// The same where it may have been simulated.
#[derive(Clone, Copy)]
pub(crate) struct Measured {
    pub scored: Scored,
    pub measure: Measure,
    /// How many games were played for it, at all the tables together.
    pub games: u64,
}

pub(crate) struct Panel {
    judges: Vec<Judge>,
    /// Every situation that the open seat can meet at any of the tables, for each sight that has
    /// been asked about.
    situations: Mutex<FxHashMap<Sight, Arc<[Situation]>>>,
    /// Set if they are the same whoever takes the open seat, so that no game need be solved again.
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
        let mut panel = Self { judges, situations: Mutex::default(), fixed_stakes: None };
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

    pub fn game(&self) -> Game {
        self.judges[0].game
    }

    /// Every situation that the open seat can meet at any of the tables, to a player who reads so
    /// much of the totals.
    pub fn situations(&self, sight: Sight) -> Result<Arc<[Situation]>> {
        let mut known = self.situations.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(situations) = known.get(&sight) {
            return Ok(Arc::clone(situations));
        }
        let mut situations = Vec::new();
        for judge in &self.judges {
            situations.extend(judge.situations_seen_with(sight)?);
            situations.sort_by_key(|situation| (situation.cap, situation.after, *situation));
            situations.dedup();
        }
        Ok(Arc::clone(known.entry(sight).or_insert(situations.into())))
    }

    /// Which totals a player reads at any of the tables.
    pub fn sight_of(&self, player: &Player) -> Result<Sight> {
        let mut sight = Sight::NONE;
        for judge in &self.judges {
            sight = sight.or(judge.sight_of(player)?);
        }
        Ok(sight)
    }

    /// From here on, a score is the sum of what `planner` takes a player's turns to be worth, over
    /// a sample of turns. That is no win rate, but it ranks players much as one does, at any size of
    /// table and with no luck of the dice between them. Gives the most that anybody could score.
    pub fn score_by_planner(&mut self, sight: Sight, rolling: &Rolling) -> Result<f64> {
        let stakes = self.mean_stakes(|place, judge| {
            judge.field()?.planned_stakes(sight, &rolling.at_table(place))
        })?;
        let solver = self.solver();
        let at_best =
            parallel::map(&stakes, |stake| solver.solve(&stake.payoff).odds.average(&stake.payoff));
        self.fixed_stakes = Some(stakes);
        Ok(at_best.iter().sum())
    }

    /// Whether what a score is worth is known in every situation. In a race or match of more than
    /// two it is not, unless `planner` says.
    pub fn has_stakes(&self) -> bool {
        let is_solved = |judge| yardstick(judge) == Yardstick::BestPlay;
        self.fixed_stakes.is_some() || self.judges.iter().all(is_solved)
    }

    /// What each score is worth in each situation, if that can be said, while `file` takes the open
    /// seat.
    pub fn stakes(&self, file: &KeepFile) -> Result<Option<Vec<Stake>>> {
        if self.fixed_stakes.is_some() || !self.has_stakes() {
            return Ok(self.fixed_stakes.clone());
        }
        let player = Player::of_file("the strategy", file.clone());
        let own = self.exact(&player, self.sight_of(&player)?)?;
        self.mean_stakes(|_, judge| judge.stakes(&own)).map(Some)
    }

    fn mean_stakes(&self, at: impl Fn(usize, &Judge) -> Result<Vec<Stake>>) -> Result<Vec<Stake>> {
        let share = 1.0 / self.judges.len() as f64;
        let mut stakes = Vec::new();
        for (place, judge) in self.judges.iter().enumerate() {
            stakes.extend(at(place, judge)?.into_iter().map(|stake| stake.times(share)));
        }
        Ok(Stake::merged(stakes))
    }

    fn exact(&self, player: &Player, sight: Sight) -> Result<ExactPlayer> {
        self.judges[0].exact_player(player, &self.situations(sight)?)
    }

    /// Without dice. A race or match that cannot be solved is too costly.
    pub fn score(&self, player: &Player) -> Result<Scored> {
        self.score_with(player, self.sight_of(player)?)
    }

    fn score_with(&self, player: &Player, sight: Sight) -> Result<Scored> {
        let Scored { result, effort } = self.judge(&self.exact(player, sight)?)?;
        Ok(Scored { result, effort: self.effort_to_compile(player, sight)? + effort })
    }

    fn effort_to_compile(&self, player: &Player, sight: Sight) -> Result<usize> {
        let rules = self.rules();
        let situations = self.situations(sight)?.len();
        let without_counting = if player.keep_file().is_some() {
            500 + 10 * situations.min(200)
        } else {
            1000 * situations.min(250)
        };
        let for_counting = if rules.counts_rolls() { 2 * rules.caps().len().min(3) } else { 1 };
        let for_totals = if sight == Sight::NONE { 0 } else { situations / 5 };
        Ok(without_counting * for_counting + for_totals)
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

    /// The effort of scoring a plain file as if it read so much of the totals, to go by where there
    /// is no playable one.
    pub fn usual_effort(&self, sight: Sight) -> Result<usize> {
        Ok(self.score_with(&Player::of_file("the strategy", KeepFile::plain()), sight)?.effort)
    }

    /// A player's result, simulated at whichever tables cannot be solved.
    pub fn measure(&self, player: &Player, rolling: &Rolling) -> Result<Measured> {
        self.mean_of(player, rolling, |judge, rolling| judge.measure(player, rolling))
    }

    /// The same, but a search that has been stopped still gets a rough figure for a race or match.
    pub fn measure_in_any_case(&self, player: &Player, rolling: &Rolling) -> Result<Measured> {
        match self.measure(player, rolling) {
            Err(Error::Stopped) => {
                let hurried = rolling.in_a_hurry();
                self.mean_of(player, &hurried, |judge, rolling| judge.simulate(player, rolling))
            }
            measured => measured,
        }
    }

    /// The same for one of many candidates, which does not try to solve a game of more than two.
    pub fn try_out(&self, player: &Player, rolling: &Rolling) -> Result<Measured> {
        self.mean_of(player, &rolling.for_trials(), |judge, rolling| match yardstick(judge) {
            Yardstick::BestPlay => judge.measure(player, rolling),
            _ => judge.simulate(player, rolling),
        })
    }

    fn mean_of(
        &self,
        player: &Player,
        rolling: &Rolling,
        at: impl Fn(&Judge, &Rolling) -> Result<Judged>,
    ) -> Result<Measured> {
        let to_compile = self.effort_to_compile(player, self.sight_of(player)?)?;
        let mut measures = Vec::new();
        let mut games = 0;
        let mut effort = 0;
        for (place, judge) in self.judges.iter().enumerate() {
            let judged = at(judge, &rolling.at_table(place))?;
            measures.push(judged.measure);
            games += judged.games;
            // Plays take longer to make than their odds do.
            effort += judged.effort + to_compile * if judged.games > 0 { 5 } else { 1 };
        }
        let measure = mean(&measures);
        Ok(Measured { scored: Scored { result: value_of(measure), effort }, measure, games })
    }

    /// Each table's benchmark, as far as it can be known without the player.
    pub fn benchmarks(&self, rolling: &Rolling) -> Result<Vec<Benchmark>> {
        parallel::try_map(self.judges.iter().enumerate(), |(place, judge)| {
            let yardstick = yardstick(judge);
            let result = match yardstick {
                Yardstick::BestPlay => judge.ceiling().map(|best| Measure::new(None, Some(best))),
                _ => judge
                    .simulate(&Player::planner(), &rolling.at_table(place))
                    .map(|judged| judged.measure),
            };
            let as_opponents = Err(STOPPED.to_owned());
            Ok(Benchmark { yardstick, result: if_affordable(result)?, as_opponents })
        })
    }

    /// `benchmarks` are [`Self::benchmarks`]. Nothing, once the work has been stopped.
    pub fn results(
        &self,
        player: &Player,
        benchmarks: &[Benchmark],
        rolling: &Rolling,
    ) -> Result<Vec<TableResult>> {
        let results = parallel::try_map(self.judges.iter().enumerate(), |(place, judge)| {
            result_at(judge, player, benchmarks[place].clone(), &rolling.at_table(place))
        });
        match results {
            Err(Error::Stopped) => Ok(Vec::new()),
            results => results,
        }
    }
}

/// Best play in a race or match is solved only for two.
fn yardstick(judge: &Judge) -> Yardstick {
    if judge.is_contest() && judge.table.seats() > 2 {
        Yardstick::Planner
    } else {
        Yardstick::BestPlay
    }
}

fn result_at(
    judge: &Judge,
    player: &Player,
    mut benchmark: Benchmark,
    rolling: &Rolling,
) -> Result<TableResult> {
    let judged = judge.measure(player, rolling)?;
    let against = |opponent| Judge::watched(judge.table.against(opponent), &judge.solver.watch);
    let at_its_hardest = match benchmark.yardstick {
        Yardstick::BestPlay => {
            against(Player::optimal()).and_then(|hard| hard.judge_player(player))
        }
        _ => against(Player::planner()).and_then(|hard| hard.simulate(player, rolling)),
    };
    benchmark.as_opponents = if_affordable(at_its_hardest.map(|judged| judged.measure))?;
    Ok(TableResult {
        seats: judge.table.seats(),
        result: judged.result,
        measure: judged.measure,
        games: judged.games,
        pot_share: judged.pot_share,
        net: judged.net,
        best_play: benchmark.best_play(),
        against_best_play: benchmark.against_best_play(),
        benchmark,
    })
}

/// The benchmark of all the tables together. `results` are [`Panel::results`] with these
/// `benchmarks`, if it has come to those.
pub(crate) fn mean_benchmark(benchmarks: &[Benchmark], results: &[TableResult]) -> Benchmark {
    let completed: Vec<Benchmark> = results.iter().map(|table| table.benchmark.clone()).collect();
    Benchmark::mean(if completed.is_empty() { benchmarks } else { &completed })
}

/// Turns a figure that costs too much, or was not waited for, into the reason.
pub(crate) fn if_affordable<T>(figure: Result<T>) -> Result<Result<T, String>> {
    match figure {
        Err(Error::TooCostly { problem, .. }) => Ok(Err(problem)),
        Err(Error::Stopped) => Ok(Err(STOPPED.to_owned())),
        Err(error) => Err(error),
        Ok(figure) => Ok(Ok(figure)),
    }
}
