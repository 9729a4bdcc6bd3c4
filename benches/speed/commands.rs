//! The time and memory of whole commands.

use std::path::Path;

use midnight_sim::Result;
use serde_json::json;

use crate::setup::{Bench, FIT};
use crate::timing::{command_seconds, peak_megabytes, row};

pub fn everyday(bench: &Bench<'_>) -> Result<()> {
    let main_job = "compare greedy target-aware --turns 10M";
    let whole = command_seconds(bench.folder, 15, &format!("{main_job} --out main"));
    let remark = format!("{:.1}× the plain loop's 30M turns", 30e6 * bench.plain / whole);
    row(main_job, &format!("{:.0} ms", whole * 1e3), &remark);

    let four_million_rows = "compare greedy target-aware --turns 2M --raw raw.csv --no-report";
    let raw = command_seconds(bench.folder, 3, four_million_rows);
    row("--raw", &format!("{:.1}M rows/s", 4.0 / raw), "");

    for line in [
        "advise 664231 --target 21",
        "advise 664231 --target 21 --after 3",
        "advise 664231 --target 21 --after 3 --ties playoff",
        "chart --out chart",
        "chart --race --out chart",
    ] {
        row(line, &format!("{:.0} ms", command_seconds(bench.folder, 9, line) * 1e3), "");
    }
    Ok(())
}

/// All that is done before the first game.
pub fn start_up(bench: &Bench<'_>) -> Result<()> {
    for (line, one_game) in [
        ("round veteran --against regulars --players 4", "--rounds 1"),
        ("race optimal chase", "--games 1"),
    ] {
        let time =
            command_seconds(bench.folder, 5, &format!("{line} {one_game} --threads 1 --no-report"));
        row(
            line,
            &format!("{time:.2} s"),
            &format!("{:.1}M plain turns", time / bench.plain / 1e6),
        );
    }
    Ok(())
}

pub fn searches(bench: &Bench<'_>) -> Result<()> {
    let time = |line| command_seconds(bench.folder, 1, &format!("{line} --seed 1 --no-report"));
    for (line, candidates) in [("tune house", 4680.0), ("distill --candidates 20k", 2e4)] {
        let each = time(line) / candidates;
        let remark = format!("candidates, {:.0} plain turns for each", each / bench.plain);
        row(line, &format!("{:.0}/s", 1.0 / each), &remark);
    }
    let line = "distill --players 2..7 --rotate --for net";
    row(line, &format!("{:.0} s", time(line)), "");
    Ok(())
}

pub fn dials(bench: &Bench<'_>) -> Result<()> {
    std::fs::write(bench.folder.join("night.fit"), FIT).expect("the fit can be written");
    for strategy in ["casual", "human", "night.fit"] {
        let judging = command_seconds(bench.folder, 3, &format!("judge {strategy}"));
        for aim in [0.46, 0.55] {
            let line = format!("tune {strategy} --aim {aim}");
            let aiming = command_seconds(bench.folder, 3, &format!("{line} --out aimed"));
            row(&line, &format!("{aiming:.1} s"), &format!("{:.1}× judging it", aiming / judging));
        }
    }
    Ok(())
}

pub fn logs(bench: &Bench<'_>) -> Result<()> {
    let review = "review log.csv --out review";
    for (written, turns) in [("10M", 1e7), ("1M", 1e6)] {
        let make_log =
            format!("compare human --turns {written} --seed 1 --raw log.csv --no-report");
        command_seconds(bench.folder, 1, &make_log);
        review_row(bench, &format!("review, {written} turns"), review, turns);
    }
    write_as_json_lines(bench.folder);
    review_row(bench, "the same as JSON Lines", "review log.jsonl --out review", 1e6);
    share_among_many_players(&bench.folder.join("log.csv"));
    review_row(bench, "the same among 10,000 players", review, 1e6);
    let fit = "review log.csv --fit p.fit --force --no-report";
    review_row(bench, "the same with --fit and no report", fit, 1e6);

    let make_night = "round human human human --ties split --rounds 700 --raw log.csv";
    command_seconds(bench.folder, 1, &format!("{make_night} --seed 1 --no-report"));
    let night = std::fs::read_to_string(bench.folder.join("log.csv")).expect("the log was written");
    let scores = night.replacen("rolls", "a", 1).replacen("keeps", "b", 1);
    std::fs::write(bench.folder.join("scores.csv"), scores).expect("the log can be written");
    review_row(
        bench,
        "review, 2,100 scores in rounds of three",
        "review scores.csv --out review",
        2100.0,
    );

    let make_rounds = "round human human human --ties split --rounds 3333334 --raw log.csv";
    command_seconds(bench.folder, 1, &format!("{make_rounds} --seed 1 --no-report"));
    review_row(bench, "review, 10M turns in rounds of three", review, 1e7);
    Ok(())
}

fn review_row(bench: &Bench<'_>, what: &str, line: &str, turns: f64) {
    let whole = command_seconds(bench.folder, 1, line);
    let peak = peak_megabytes(bench.folder, line).unwrap_or(f64::NAN);
    let remark = format!("{:.0} plain turns for each, {peak:.0} MB", whole / turns / bench.plain);
    row(what, &format!("{whole:.1} s"), &remark);
}

/// With the dice as arrays, which take longest to read.
fn write_as_json_lines(folder: &Path) {
    let arrays = |cell: &str| -> Vec<Vec<u8>> {
        cell.split('|').map(|dice| dice.bytes().map(|digit| digit - b'0').collect()).collect()
    };
    let text = std::fs::read_to_string(folder.join("log.csv")).expect("the log was written");
    let mut lines = String::new();
    for row in text.lines().skip(1) {
        let [_, player, target, rolls, _, keeps, ..] = row.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("a raw file has these columns");
        };
        let target: u8 = target.parse().expect("every turn has a target");
        let turn = json!({"player": player, "target": target, "rolls": arrays(rolls), "keeps": arrays(keeps)});
        lines += &format!("{turn}\n");
    }
    std::fs::write(folder.join("log.jsonl"), lines).expect("the log can be written");
}

fn share_among_many_players(log: &Path) {
    let text = std::fs::read_to_string(log).expect("the log was written");
    let mut renamed = String::new();
    for (number, line) in text.lines().enumerate() {
        renamed += &line.replace("human", &format!("p{}", number % 10_000));
        renamed.push('\n');
    }
    std::fs::write(log, renamed).expect("the log can be written");
}

pub fn memory(bench: &Bench<'_>) -> Result<()> {
    for line in [
        "compare greedy target-aware --turns 10M",
        "compare greedy target-aware --turns 1B",
        "compare greedy target-aware --turns 10M --raw r.csv",
        "round optimal --players 20 --ties split",
        "round optimal --players 80 --ties split",
        "race optimal optimal",
        "race planner planner planner planner --games 5k",
        "race planner planner planner planner --games 50k",
    ] {
        let peak = peak_megabytes(bench.folder, line);
        row(line, &peak.map_or("unknown".to_owned(), |peak| format!("{peak:.0} MB")), "");
    }
    Ok(())
}
