//! How fast turns are dealt, played and counted, and how that scales.

use std::hint::black_box;

use midnight_sim::workloads::{self, Work};
use midnight_sim::{Player, Result, Rules};

use crate::lookup::Lookup;
use crate::plain;
use crate::setup::{Bench, player, players};
use crate::timing::{by_turns, row, seconds};

const TURNS: u64 = 1 << 22;

/// Not built in, and unlike any that is: speed must not depend on the strategy being ours.
const USER_FILE: &str = "keep one qualifier if rolled > 3\nkeep qualifiers if spare < 2\nkeep any \
                         if die >= 5 and kept(5) < 2 and spare > 0\notherwise keep highest";

/// Every way of playing, on one thread and each kernel, for each turn that it plays.
pub fn each_kernel(_: &Bench<'_>) -> Result<()> {
    let baselines = Baselines::measure()?;
    let only = std::env::var("MIDNIGHT_SIM_KERNEL").ok();
    for kernel in workloads::kernels().into_iter().rev() {
        if only.as_deref().is_none_or(|only| only == kernel) {
            println!(" {kernel}");
            single_turns(&baselines, kernel)?;
            whole_games(&baselines, kernel)?;
        }
    }
    Ok(())
}

struct Baselines {
    /// How many times as fast the lookup loop is as the plain one.
    lookup: f64,
}

impl Baselines {
    fn measure() -> Result<Self> {
        let table = Lookup::new()?;
        plain::assert_plays_greedy(table.play(1_000_000));
        let looking_up = || {
            black_box(table.play(black_box(plain::TURNS)));
        };
        let (plain, lookup) = by_turns(60, plain::work, looking_up);
        row(
            "the lookup loop",
            &format!("{:.1} ns", lookup / plain::TURNS as f64 * 1e9),
            &format!("{:.1}× the plain loop", plain / lookup),
        );
        Ok(Self { lookup: plain / lookup })
    }

    /// Times `work`, which plays so many `turns`, against both.
    fn time(&self, what: &str, work: Work, turns: f64) {
        let (plain, own) = by_turns(20, plain::work, work);
        let times = plain / plain::TURNS as f64 / (own / turns);
        row(
            what,
            &format!("{:.2} ns", own / turns * 1e9),
            &format!("{times:.1}× the plain loop, {:.1}× the lookup loop", times / self.lookup),
        );
    }
}

fn single_turns(baselines: &Baselines, kernel: &str) -> Result<()> {
    let usual = Rules::default();
    let limited = Rules::from_toml("rolls = 3")?;
    let chase = player("chase")?;
    baselines.time("dealing alone: the floor", workloads::dealing(kernel, TURNS), TURNS as f64);

    let own = [Player::from_keep("own", USER_FILE)?];
    let solo = workloads::compare(kernel, &usual, &own, None, TURNS)?;
    baselines.time("a user's target-blind file, solo", solo, TURNS as f64);

    for (what, name, rules, turns) in [
        ("a target-aware file after an opponent", "target-aware", &usual, TURNS),
        ("the same with rolls = 3", "target-aware", &limited, TURNS),
        ("a crowd of keep files after an opponent", "greedy+chase+target-aware", &usual, TURNS),
        ("human after an opponent", "human", &usual, TURNS / 8),
    ] {
        let work = workloads::compare(kernel, rules, &players(name)?, Some(&chase), turns)?;
        // The opponent's turns count too.
        baselines.time(what, work, 2.0 * turns as f64);
    }
    Ok(())
}

fn whole_games(baselines: &Baselines, kernel: &str) -> Result<()> {
    // The turns of playoffs are played but not counted.
    for (what, names) in [
        ("a round of four keep files", "greedy chase target-aware house"),
        ("a round of four optimal seats", "optimal optimal optimal optimal"),
    ] {
        baselines.time(what, workloads::rounds(kernel, &players(names)?, TURNS / 4)?, TURNS as f64);
    }
    let games = TURNS / 32;
    for (what, names) in [
        ("a race of two keep files", "target-aware chase"),
        ("a race of optimal against chase, once solved", "optimal chase"),
    ] {
        let (work, turns_a_game) = workloads::races(kernel, &players(names)?, games)?;
        baselines.time(what, work, turns_a_game * games as f64);
    }
    let matches = workloads::matches(kernel, &players("target-aware chase")?, 3, TURNS / 6)?;
    baselines.time("a match of two keep files", matches, TURNS as f64);
    Ok(())
}

pub fn scaling(bench: &Bench<'_>) -> Result<()> {
    let two = players("greedy target-aware")?;
    let chase = player("chase")?;
    let comparing = |players: &[Player], turns| {
        workloads::compare(bench.fastest, &Rules::default(), players, Some(&chase), turns)
    };

    let work = comparing(&two, 4 * TURNS)?;
    let mut alone = f64::INFINITY;
    let mut shared = f64::INFINITY;
    let mut apart = f64::INFINITY;
    for _ in 0..25 {
        alone = alone.min(seconds(1, 1, &work));
        shared = shared.min(seconds(2, 1, &work));
        apart = apart.min(side_by_side(&work) / 2.0);
    }
    ratio_row("speed on two threads against one", alone / shared);
    ratio_row("the same for two separate runs", alone / apart);

    let short = seconds(2, 9, comparing(&two, 10_000_000)?);
    let long = seconds(2, 1, comparing(&two, 10_000_000_000)?);
    ratio_row("time a turn at 10B turns against 10M", long / 1000.0 / short);

    let twenty: Vec<Player> = two.iter().cycle().take(20).cloned().collect();
    let many = seconds(2, 5, comparing(&twenty, 10_000_000)?);
    ratio_row("time for 20 strategies against 2", many / short);
    Ok(())
}

/// The mean time of two runs at once. They share nothing, and so show how much a second core of
/// this machine can give.
fn side_by_side(work: &Work) -> f64 {
    std::thread::scope(|scope| {
        let first = scope.spawn(|| seconds(1, 1, work));
        let second = scope.spawn(|| seconds(1, 1, work));
        f64::midpoint(first.join().expect("it ends"), second.join().expect("it ends"))
    })
}

fn ratio_row(what: &str, ratio: f64) {
    row(what, &format!("{ratio:.2}×"), "");
}
