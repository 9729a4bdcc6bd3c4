//! How fast turns are dealt, played and counted, and how that scales.

use std::hint::black_box;

use midnight_sim::workloads::{self, Turns, Work};
use midnight_sim::{Player, Result, Rules};

use crate::lookup::Lookup;
use crate::plain;
use crate::setup::{Bench, FIT, player, players};
use crate::timing::{by_turns, row, seconds};

const TURNS: u64 = 1 << 22;

/// Not built in, and unlike any that is: speed must not depend on the strategy being ours.
const USER_FILE: &str = "keep one qualifier if rolled > 3\nkeep qualifiers if spare < 2\nkeep any \
                         if die >= 5 and kept(5) < 2 and spare > 0\notherwise keep highest";

/// It reads the target too, so the turns of a block have different plays.
const TWO_CHANCES: &str = "keep all if bank_wins and chance(80)\nkeep qualifiers\nkeep 6s if \
                           qualified or (target >= 22 and spare > 0)\nkeep 5s if qualified and \
                           chance(40)\notherwise keep highest";

/// It reads the totals in a race and in a match.
const WATCHER: &str = "keep all if bank_wins\nkeep qualifiers\nkeep 6s if qualified or (lead < \
                       -10 and spare > 0)\nkeep 5s if qualified and lead > 5 and (turns_left > 0 \
                       or rival_to_go < 30)\notherwise keep highest";

/// Every way of playing, on one thread and each kernel, for each turn that it plays.
pub fn each_kernel(bench: &Bench<'_>) -> Result<()> {
    let lookup = lookup_against_plain()?;
    let only = std::env::var("MIDNIGHT_SIM_KERNEL").ok();
    for kernel in workloads::kernels().into_iter().rev() {
        if only.as_deref().is_none_or(|only| only == kernel) {
            println!(" {kernel}");
            let timer = Timer { kernel, lookup, wanted: bench.rows };
            single_turns(&timer)?;
            whole_games(&timer)?;
        }
    }
    Ok(())
}

/// How many times as fast the lookup loop is as the plain one.
fn lookup_against_plain() -> Result<f64> {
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
    Ok(plain / lookup)
}

/// Times one kernel against both baselines.
struct Timer<'a> {
    kernel: &'a str,
    /// How many times as fast the lookup loop is as the plain one.
    lookup: f64,
    /// If there are any, a row must have one of these words.
    wanted: &'a [String],
}

impl Timer<'_> {
    fn time(&self, what: &str, set_up: impl FnOnce(&str) -> Result<Turns>) -> Result<()> {
        if !self.wanted.is_empty() && !self.wanted.iter().any(|word| what.contains(word)) {
            return Ok(());
        }
        let Turns { work, count } = set_up(self.kernel)?;
        let (plain, own) = by_turns(20, plain::work, work);
        let a_turn = own / count as f64;
        let times = plain / plain::TURNS as f64 / a_turn;
        row(
            what,
            &format!("{:.2} ns", a_turn * 1e9),
            &format!("{times:.2}× the plain loop, {:.2}× the lookup loop", times / self.lookup),
        );
        Ok(())
    }
}

fn single_turns(timer: &Timer<'_>) -> Result<()> {
    let usual = Rules::default();
    let limited = Rules::from_toml("rolls = 3")?;
    timer.time("dealing alone: the floor", |kernel| Ok(workloads::dealing(kernel, TURNS)))?;

    let own = [Player::from_keep("own", USER_FILE)?];
    timer.time("a user's keep file, solo", |kernel| {
        workloads::compare(kernel, &usual, &own, None, TURNS)
    })?;
    let ship = Rules::load("ship-captain-crew")?;
    let crew = [Player::load("ship-captain-crew", &ship)?];
    timer.time("ship-captain-crew, solo", |kernel| {
        workloads::compare(kernel, &ship, &crew, None, TURNS / 4)
    })?;

    let chase = player("chase")?;
    let two_chances = Player::from_keep("two chances", TWO_CHANCES)?;
    for (what, second, rules, turns) in [
        ("a target-aware keep file", player("target-aware")?, &usual, TURNS),
        ("the same with rolls = 3", player("target-aware")?, &limited, TURNS),
        ("a crowd of keep files", player("greedy+chase+target-aware")?, &usual, TURNS),
        ("a keep file with two chances", two_chances, &usual, TURNS / 8),
        ("human", player("human")?, &usual, TURNS / 8),
        ("casual", player("casual")?, &usual, TURNS / 8),
        ("a fit", Player::from_fit("fit", FIT)?, &usual, TURNS / 8),
    ] {
        timer.time(&format!("{what}, after an opponent"), |kernel| {
            workloads::compare(kernel, rules, &[second], Some(&chase), turns)
        })?;
    }
    Ok(())
}

fn whole_games(timer: &Timer<'_>) -> Result<()> {
    for (what, names) in [
        ("a round of four keep files", "greedy chase target-aware house"),
        ("a round of four optimal seats", "optimal optimal optimal optimal"),
    ] {
        timer.time(what, |kernel| workloads::rounds(kernel, &players(names)?, TURNS / 4))?;
    }
    let blind = players("target-aware chase")?;
    let watching = vec![player("racer")?, Player::from_keep("watcher", WATCHER)?];
    for (what, racers, games) in [
        ("a race of two keep files", blind.clone(), TURNS / 32),
        ("a race of two that read the totals", watching.clone(), TURNS / 32),
        ("a race of optimal against chase", players("optimal chase")?, TURNS / 32),
        ("a race of four planners", players("planner planner planner planner")?, TURNS / 2048),
    ] {
        timer.time(what, |kernel| workloads::races(kernel, &racers, games))?;
    }
    for (what, two) in
        [("a match of two keep files", blind), ("a match of two that read the totals", watching)]
    {
        timer.time(what, |kernel| workloads::matches(kernel, &two, 3, TURNS / 6))?;
    }
    Ok(())
}

pub fn scaling(bench: &Bench<'_>) -> Result<()> {
    let two = players("greedy target-aware")?;
    let chase = player("chase")?;
    let comparing = |players: &[Player], turns| {
        workloads::compare(bench.fastest, &Rules::default(), players, Some(&chase), turns)
            .map(|turns| turns.work)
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
