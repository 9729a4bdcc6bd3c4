//! Parts of the engine, set up for `cargo bench` to time. This is not part of the API.

use std::hint::black_box;

use crate::Player;
use crate::exact::{Odds, Payoff, Solver};
use crate::game::{Contest, Rules, Situation, Ties};
use crate::message::Result;
use crate::question::compare::ComparePlan;
use crate::question::contest_plan::ContestPlan;
use crate::question::round::RoundPlan;
use crate::sim::compare::Targets;
use crate::sim::dealing::{BLOCK, Deal, Stream};
use crate::sim::{self, Control, Kernel, Simulation};
use crate::strategy::Policy;
use crate::work::watch::Watch;

/// Something to time, with its set-up already done.
pub type Work = Box<dyn Fn() + Send + Sync>;

/// Some turns to time.
pub struct Turns {
    /// Plays them.
    pub work: Work,
    /// How many they are. An opponent's count, and a playoff's do not.
    pub count: u64,
}

/// The names of the kernels that this CPU runs, fastest last.
pub fn kernels() -> Vec<&'static str> {
    Kernel::available().into_iter().map(|kernel| kernel.name).collect()
}

fn control(kernel: &str) -> Control {
    Control { kernel: Kernel::named(kernel).unwrap_or_else(Kernel::fastest), ..Control::new(1) }
}

fn playing(game: impl Simulation + Send + 'static, kernel: &str, count: u64) -> Turns {
    let control = control(kernel);
    Turns { work: Box::new(move || drop(black_box(sim::run(&game, &control)))), count }
}

/// Deals the dice of `turns` turns, and plays none.
pub fn dealing(kernel: &str, turns: u64) -> Turns {
    let dealer = control(kernel).dealer();
    let work = Box::new(move || {
        let mut deal = Deal::new();
        for block in 0..turns / BLOCK as u64 {
            deal.deal(dealer, Stream::PLAYERS, block);
            black_box(&deal);
        }
    });
    Turns { work, count: turns }
}

/// Deals, plays and counts a comparison.
pub fn compare(
    kernel: &str,
    rules: &Rules,
    players: &[Player],
    opponent: Option<&Player>,
    turns: u64,
) -> Result<Turns> {
    let targets = opponent.cloned().map_or(Targets::None, Targets::SetBy);
    let plan = ComparePlan::new(rules, players, &targets, turns, &Watch::default())?;
    let seats = players.len() + usize::from(opponent.is_some());
    Ok(playing(plan.game, kernel, turns * seats as u64))
}

/// Deals, plays and pays out rounds with playoffs.
pub fn rounds(kernel: &str, players: &[Player], rounds: u64) -> Result<Turns> {
    let plan = RoundPlan::new(&Rules::default(), players, false, rounds, &Watch::default())?;
    Ok(playing(plan.game, kernel, rounds * players.len() as u64))
}

/// Deals and plays races to 100.
pub fn races(kernel: &str, players: &[Player], games: u64) -> Result<Turns> {
    let rules = Rules::default();
    let plan =
        ContestPlan::new(&rules, Contest::race(&rules), false, players, games, &Watch::default())?;
    let mut turns = 0;
    for (length, races) in sim::run(&plan.game, &control(kernel))?.lengths.into_iter().enumerate() {
        turns += length as u64 * races;
    }
    Ok(playing(plan.game, kernel, turns))
}

/// Deals and plays matches of so many rounds.
pub fn matches(kernel: &str, players: &[Player], rounds: u32, games: u64) -> Result<Turns> {
    let rules = Rules::default();
    let contest = Contest::match_of(&rules, rounds);
    let plan = ContestPlan::new(&rules, contest, false, players, games, &Watch::default())?;
    Ok(playing(plan.game, kernel, games * u64::from(rounds) * players.len() as u64))
}

/// Solves the last seat's turn against each of the 22 targets.
pub fn solves() -> Work {
    let rules = Rules::default();
    let payoffs: Vec<Payoff> = rules
        .outcomes()
        .into_iter()
        .map(|target| Payoff::beating(&rules, target, Ties::Split))
        .collect();
    let solver = Solver::new(&rules);
    Box::new(move || {
        for payoff in &payoffs {
            black_box(solver.solve(payoff));
        }
    })
}

/// Works out a compiled strategy's solo odds.
pub fn exact_odds(player: &Player) -> Result<Work> {
    let rules = Rules::default();
    let policy: Policy =
        player.policy(&Solver::new(&rules), &[Situation::SOLO])?.unwrap_or_default();
    Ok(Box::new(move || {
        for play in policy.plays() {
            black_box(Odds::of_play(play, &rules));
        }
    }))
}
