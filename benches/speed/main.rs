//! Every speed and memory figure, measured in one run against the plain loop.
//!
//! `cargo bench --features bench` runs it all. Add `-- kernel` for only the sections so named.

mod lookup;
mod plain;
mod timing;

use std::hint::black_box;
use std::path::Path;

use midnight_sim::workloads::{self, Work};
use midnight_sim::{Advisor, Cup, Player, Position, Result, Rules, Score, Turn};
use timing::{by_turns, command_seconds, peak_megabytes, row, seconds};

const TURNS: u64 = 1 << 22;
const PLAIN_TURNS: u64 = 100_000;
const MAIN_JOB: &str = "compare greedy target-aware --turns 10M --out main";

/// Not built in, and unlike any that is: speed must not depend on the strategy being ours.
const USER_FILE: &str = "keep one qualifier if rolled > 3\nkeep qualifiers if spare < 2\nkeep any \
                         if die >= 5 and kept(5) < 2 and spare > 0\notherwise keep highest";

struct Bench<'a> {
    /// Seconds a turn.
    plain: f64,
    fastest: &'static str,
    folder: &'a Path,
}

type Section = fn(&Bench<'_>) -> Result<()>;

fn main() -> Result<()> {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let folder = tempfile::tempdir().expect("a scratch folder");
    let busts = plain::play(1_000_000)[0];
    assert!(
        (147_000..149_200).contains(&busts),
        "the plain loop plays greedy, which busts in 14.81% of turns"
    );
    let plain = seconds(1, 200, plain_work) / PLAIN_TURNS as f64;
    let bench = Bench {
        plain,
        fastest: workloads::kernels().pop().unwrap_or_default(),
        folder: folder.path(),
    };
    row("the plain loop", &format!("{:.1} ns", plain * 1e9), "a turn");
    let sections: [(&str, Section); 7] = [
        ("kernels, one thread", kernels),
        ("scaling", scaling),
        ("whole commands, two threads", commands),
        ("exact engine", exact),
        ("searches, two threads", searches),
        ("logs, two threads", logs),
        ("peak memory", memory),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            println!("\n{name}");
            section(&bench)?;
        }
    }
    Ok(())
}

fn plain_work() {
    black_box(plain::play(black_box(PLAIN_TURNS)));
}

fn players(names: &str) -> Result<Vec<Player>> {
    names.split_whitespace().map(|name| Player::load(name, &Rules::default())).collect()
}

/// Every way of playing, on one thread and each kernel, for each turn that it plays.
fn kernels(_: &Bench<'_>) -> Result<()> {
    let table = lookup::Lookup::new()?;
    assert!(
        (147_000..149_200).contains(&table.play(1_000_000)[0]),
        "the lookup loop plays greedy too"
    );
    let looking_up = || _ = black_box(table.play(black_box(PLAIN_TURNS)));
    let [plain, lookup] = by_turns(60, [&plain_work, &looking_up]);
    row(
        "the lookup loop",
        &format!("{:.1} ns", lookup / PLAIN_TURNS as f64 * 1e9),
        &format!("{:.1}× the plain loop", plain / lookup),
    );
    let turn_row = |what: &str, work: Work, turns: f64| {
        let [baseline, own] = by_turns(20, [&plain_work, &work]);
        let times = baseline / PLAIN_TURNS as f64 / (own / turns);
        row(
            what,
            &format!("{:.2} ns", own / turns * 1e9),
            &format!("{times:.1}× the plain loop, {:.1}× the lookup loop", times * lookup / plain),
        );
    };

    let (usual, limited, chase) =
        (Rules::default(), Rules::from_toml("rolls = 3")?, &players("chase")?[0]);
    let only = std::env::var("MIDNIGHT_SIM_KERNEL").ok();
    for kernel in workloads::kernels()
        .into_iter()
        .rev()
        .filter(|kernel| only.as_deref().is_none_or(|only| only == *kernel))
    {
        println!(" {kernel}");
        turn_row("dealing alone: the floor", workloads::dealing(kernel, TURNS), TURNS as f64);
        let own = [Player::from_keep("own", USER_FILE)?];
        turn_row(
            "a user's target-blind file, solo",
            workloads::compare(kernel, &usual, &own, None, TURNS)?,
            TURNS as f64,
        );
        for (what, name, rules, turns) in [
            ("a target-aware file after an opponent", "target-aware", &usual, TURNS),
            ("the same with rolls = 3", "target-aware", &limited, TURNS),
            ("a crowd of keep files after an opponent", "greedy+chase+target-aware", &usual, TURNS),
            ("human after an opponent", "human", &usual, TURNS / 8),
        ] {
            turn_row(
                what,
                workloads::compare(kernel, rules, &players(name)?, Some(chase), turns)?,
                2.0 * turns as f64,
            );
        }
        // The turns of playoffs are played but not counted.
        for (what, names) in [
            ("a round of four keep files", "greedy chase target-aware house"),
            ("a round of four optimal seats", &"optimal ".repeat(4)),
        ] {
            turn_row(what, workloads::rounds(kernel, &players(names)?, TURNS / 4)?, TURNS as f64);
        }
        for (what, names) in [
            ("a race of two keep files", "target-aware chase"),
            ("a race of optimal against chase, once solved", "optimal chase"),
        ] {
            let (work, turns) = workloads::races(kernel, &players(names)?, TURNS / 32)?;
            turn_row(what, work, turns * (TURNS / 32) as f64);
        }
    }
    Ok(())
}

fn scaling(bench: &Bench<'_>) -> Result<()> {
    let (two, chase) = (players("greedy target-aware")?, &players("chase")?[0]);
    let time = |threads, repeats, players: &[Player], turns| {
        Ok::<_, midnight_sim::Error>(seconds(
            threads,
            repeats,
            workloads::compare(bench.fastest, &Rules::default(), players, Some(chase), turns)?,
        ))
    };
    let ratio = |what: &str, ratio: f64| row(what, &format!("{ratio:.2}×"), "");
    let work = workloads::compare(bench.fastest, &Rules::default(), &two, Some(chase), 4 * TURNS)?;
    // Two runs that share nothing show how much a second core of this machine can give.
    let side_by_side = || {
        std::thread::scope(|scope| {
            [0, 1]
                .map(|_| scope.spawn(|| seconds(1, 1, &work)))
                .map(|run| run.join().expect("it ends"))
        })
    };
    let (mut alone, mut shared, mut apart) = (f64::INFINITY, f64::INFINITY, f64::INFINITY);
    for _ in 0..25 {
        (alone, shared) = (alone.min(seconds(1, 1, &work)), shared.min(seconds(2, 1, &work)));
        apart = apart.min(side_by_side().iter().sum::<f64>() / 4.0);
    }
    ratio("speed on two threads against one", alone / shared);
    ratio("the same for two separate runs", alone / apart);
    let short = time(2, 9, &two, 10_000_000)?;
    ratio(
        "time a turn at 10B turns against 10M",
        time(2, 1, &two, 10_000_000_000)? / 1000.0 / short,
    );
    let twenty: Vec<Player> = two.iter().cycle().take(20).cloned().collect();
    ratio("time for 20 strategies against 2", time(2, 5, &twenty, 10_000_000)? / short);
    Ok(())
}

fn commands(bench: &Bench<'_>) -> Result<()> {
    let whole = command_seconds(bench.folder, 15, MAIN_JOB);
    let remark = format!("{:.1}× the plain loop's 30M turns", 30e6 * bench.plain / whole);
    row("compare greedy target-aware --turns 10M", &format!("{:.0} ms", whole * 1e3), &remark);
    let raw = command_seconds(
        bench.folder,
        3,
        "compare greedy target-aware --turns 2M --raw raw.csv --no-report",
    );
    row("--raw", &format!("{:.1}M rows/s", 4.0 / raw), "");
    for line in [
        "advise 664231 --target 21",
        "advise 664231 --target 21 --after 3",
        "advise 664231 --target 21 --after 3 --ties playoff",
    ] {
        row(line, &format!("{:.0} ms", command_seconds(bench.folder, 9, line) * 1e3), "");
    }
    Ok(())
}

/// Times the advice for the positions of a thousand turns, at tables of two to five.
fn advice(bench: &Bench<'_>) -> Result<()> {
    let (rules, mut cup, mut waiting) = (Rules::default(), Cup::new(1), Vec::new());
    for number in 0..1000 {
        let target = Score::Points(12 + (number % 13) as u8);
        let mut turn = Turn::new(&rules).with_target(target)?.with_after(number % 4)?;
        while turn.score().is_none() {
            let keep = Player::optimal().keep(&turn.roll(cup.roll(turn.dice_to_roll()))?)?;
            waiting.push(turn.clone());
            turn.keep(keep)?;
        }
    }
    let positions: Vec<Position<'_>> = waiting.iter().filter_map(Turn::position).collect();
    let advisor = Advisor::new(rules);
    let each = |ask: &(dyn Fn(&Position<'_>) + Sync)| {
        seconds(1, 30, || positions.iter().for_each(ask)) / positions.len() as f64
    };
    for (what, time) in [
        (
            "an Advisor ranks a position",
            each(&|position| drop(black_box(advisor.advise(position)))),
        ),
        (
            "Player::optimal().keep()",
            each(&|position| drop(black_box(Player::optimal().keep(position)))),
        ),
    ] {
        row(
            what,
            &format!("{:.2} µs", time * 1e6),
            &format!("{:.1} plain turns", time / bench.plain),
        );
    }
    Ok(())
}

fn exact(bench: &Bench<'_>) -> Result<()> {
    advice(bench)?;
    let odds = workloads::exact_odds(&players("greedy")?[0])?;
    for (what, time) in [
        ("one solve", seconds(1, 300, workloads::solves()) / 22.0),
        ("one strategy's odds", seconds(1, 300, odds)),
    ] {
        row(
            what,
            &format!("{:.1} µs", time * 1e6),
            &format!("{:.0} plain turns", time / bench.plain),
        );
    }
    for (what, line) in [
        ("20 optimal seats, split", "round optimal --players 20 --ties split"),
        (
            "optimal greedy target-aware twice over, playoff",
            "round optimal greedy target-aware --players 6",
        ),
        ("race, optimal against chase", "race optimal chase"),
        ("race, optimal against optimal", "race optimal optimal"),
    ] {
        row(
            what,
            &format!(
                "{:.2} s",
                command_seconds(bench.folder, 2, &format!("{line} --exact --no-report"))
            ),
            "two threads",
        );
    }
    Ok(())
}

fn searches(bench: &Bench<'_>) -> Result<()> {
    for (line, candidates) in [("tune house", 4680.0), ("distill --candidates 20k", 2e4)] {
        let whole = command_seconds(bench.folder, 1, &format!("{line} --seed 1 --no-report"));
        row(
            line,
            &format!("{:.0}/s", candidates / whole),
            &format!("candidates, {:.0} plain turns for each", whole / candidates / bench.plain),
        );
    }
    let line = "distill --players 2..7 --rotate --for net";
    row(
        line,
        &format!(
            "{:.0} s",
            command_seconds(bench.folder, 1, &format!("{line} --seed 1 --no-report"))
        ),
        "",
    );
    Ok(())
}

fn logs(bench: &Bench<'_>) -> Result<()> {
    let time = |line: &str| command_seconds(bench.folder, 1, line);
    let review = |what: &str, line: &str, turns: f64| {
        let (whole, peak) = (time(line), peak_megabytes(bench.folder, line).unwrap_or(f64::NAN));
        row(
            what,
            &format!("{whole:.1} s"),
            &format!("{:.0} plain turns for each, {peak:.0} MB", whole / turns / bench.plain),
        );
    };
    for (turns, count) in [("10M", 1e7), ("1M", 1e6)] {
        time(&format!("compare human --turns {turns} --seed 1 --raw log.csv --no-report"));
        review(&format!("review, {turns} turns"), "review log.csv --out review", count);
    }
    let path = bench.folder.join("log.csv");
    let log = std::fs::read_to_string(&path).expect("the log was written");
    let named = log
        .lines()
        .zip(0..)
        .map(|(line, row)| line.replace("human", &format!("p{}", row % 10_000)) + "\n");
    std::fs::write(path, named.collect::<String>()).expect("the log can be written");
    review("the same among 10,000 players", "review log.csv --out review", 1e6);
    review(
        "the same with --fit and no report",
        "review log.csv --fit p.fit --force --no-report",
        1e6,
    );
    Ok(())
}

fn memory(bench: &Bench<'_>) -> Result<()> {
    for line in [
        "compare greedy target-aware --turns 10M",
        "compare greedy target-aware --turns 1B",
        "compare greedy target-aware --turns 10M --raw r.csv",
        "round optimal --players 20 --ties split",
        "round optimal --players 80 --ties split",
        "race optimal optimal",
    ] {
        row(
            line,
            &peak_megabytes(bench.folder, line)
                .map_or("unknown".to_owned(), |peak| format!("{peak:.0} MB")),
            "",
        );
    }
    Ok(())
}
