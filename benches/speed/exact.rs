//! How fast the exact engine advises and solves.

use std::hint::black_box;

use midnight_sim::{Advisor, Cup, Player, Position, Result, Rules, Score, Turn, workloads};

use crate::setup::{Bench, player};
use crate::timing::{command_seconds, row, seconds};

pub fn engine(bench: &Bench<'_>) -> Result<()> {
    advice(bench)?;
    let odds = workloads::exact_odds(&player("greedy")?)?;
    for (what, time) in [
        ("one solve", seconds(1, 300, workloads::solves()) / 22.0),
        ("one strategy's odds", seconds(1, 300, odds)),
    ] {
        let remark = format!("{:.0} plain turns", time / bench.plain);
        row(what, &format!("{:.1} µs", time * 1e6), &remark);
    }
    for (what, line) in [
        ("20 optimal seats, split", "round optimal --players 20 --ties split"),
        (
            "optimal greedy target-aware twice over, playoff",
            "round optimal greedy target-aware --players 6",
        ),
        ("race, optimal against chase", "race optimal chase"),
        ("race, optimal against optimal", "race optimal optimal"),
        ("match, optimal against optimal", "match optimal optimal"),
    ] {
        let time = command_seconds(bench.folder, 2, &format!("{line} --exact --no-report"));
        row(what, &format!("{time:.2} s"), "two threads");
    }
    whole_games(bench);
    Ok(())
}

fn whole_games(bench: &Bench<'_>) {
    let equal_turns = "equal_turns.toml";
    std::fs::write(bench.folder.join(equal_turns), "equal_turns = true").expect("a scratch file");
    for line in [
        "race planner --players 4 --games 1 --no-report",
        "race planner --players 4 --games 10k --no-report",
        "advise 146623 --totals 0,0",
        "advise 146623 --totals 77,99",
        "advise 146623 --totals 0,0,0,0",
        "advise 146623 --totals 0,0 --turns-left 29 --after 1",
        &format!("advise 146623 --totals 0,0 --after 1 --rules {equal_turns}"),
        "leaks chase --match 3",
        "leaks chase --race",
    ] {
        row(line, &format!("{:.2} s", command_seconds(bench.folder, 2, line)), "two threads");
    }
}

fn advice(bench: &Bench<'_>) -> Result<()> {
    let rules = Rules::default();
    let waiting = turns_waiting_for_a_keep(&rules)?;
    let positions: Vec<Position<'_>> = waiting.iter().filter_map(Turn::position).collect();
    let advisor = Advisor::new(rules);
    let advising = seconds_each(&positions, |position| advisor.advise(position));
    let keeping = seconds_each(&positions, |position| Player::optimal().keep(position));
    for (what, time) in
        [("an Advisor ranks a position", advising), ("Player::optimal().keep()", keeping)]
    {
        let remark = format!("{:.1} plain turns", time / bench.plain);
        row(what, &format!("{:.2} µs", time * 1e6), &remark);
    }
    Ok(())
}

/// A thousand turns at tables of two to five, as they stand after each roll.
fn turns_waiting_for_a_keep(rules: &Rules) -> Result<Vec<Turn>> {
    let mut cup = Cup::new(1);
    let mut waiting = Vec::new();
    for number in 0..1000 {
        let target = Score::Points(12 + (number % 13) as u8);
        let mut turn = Turn::new(rules).with_target(target)?.with_after(number % 4)?;
        while turn.score().is_none() {
            let position = turn.roll(cup.roll(turn.dice_to_roll()))?;
            let keep = Player::optimal().keep(&position)?;
            waiting.push(turn.clone());
            turn.keep(keep)?;
        }
    }
    Ok(waiting)
}

fn seconds_each<T>(positions: &[Position<'_>], ask: impl Fn(&Position<'_>) -> T + Sync) -> f64 {
    let ask_all = || {
        for position in positions {
            black_box(ask(position));
        }
    };
    seconds(1, 30, ask_all) / positions.len() as f64
}
