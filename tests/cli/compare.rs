//! `compare` and `trace` on the command line.

use crate::sandbox::{Sandbox, column, csv_rows, tables, text};

#[test]
fn the_main_job_writes_a_whole_report_into_a_folder_of_its_own() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("compare greedy target-aware --turns 100k");
    sandbox.run("compare greedy target-aware --turns 100k");
    assert!(printed.contains("target-aware gives up 0.46 points a turn and wins more rounds"));
    assert!(printed.lines().all(|line| line.chars().count() <= 80));
    assert_eq!(sandbox.files("reports").len(), 2);
    let files = sandbox.files(printed.lines().last().unwrap().strip_prefix("Report: ").unwrap());
    let names = "at_least.png at_least.svg bust_rate.png bust_rate.svg by_target.png by_target.svg \
                 convergence.csv convergence.png convergence.svg differences.csv \
                 qualified_by.csv qualified_by.png qualified_by.svg report.html \
                 rolls_used.csv rolls_used.png rolls_used.svg run.json \
                 scores.csv scores.png scores.svg summary.csv targets.csv \
                 win_share.png win_share.svg";
    assert_eq!(files.keys().cloned().collect::<Vec<_>>().join(" "), names);
    assert!(files["scores.png"].starts_with(b"\x89PNG"));
    assert!(
        text(&files["summary.csv"])
            .starts_with("strategy,turns,mean,mean_low,mean_high,mean_exact,bust_rate,")
    );
}

#[test]
fn scale_multiplies_the_pixels_of_a_png() {
    let sandbox = Sandbox::new();
    let size_at = |scale: u32| {
        sandbox.run(&format!("compare greedy --exact --scale {scale} --out out"));
        png_size(&sandbox.files("out")["win_share.png"])
    };
    let (width, height) = size_at(1);
    assert_eq!(width, 1200);
    assert_eq!(size_at(2), (2 * width, 2 * height));
}

/// The width and the height, from the header.
fn png_size(png: &[u8]) -> (u32, u32) {
    let number_at = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
    (number_at(16), number_at(20))
}

#[test]
fn unseeded_runs_differ_and_the_printed_seed_repeats_one() {
    let sandbox = Sandbox::new();
    let line = "compare greedy --turns 10k --no-report";
    let first = sandbox.run(line);
    assert_ne!(first, sandbox.run(line));
    let (_, from_seed) = first.split_once("(seed ").unwrap();
    let (seed, _) = from_seed.split_once(')').unwrap();
    assert_eq!(first, sandbox.run(&format!("{line} --seed {seed} --threads 7")));
}

#[test]
fn the_portable_kernel_can_be_forced_and_gives_the_same_counts() {
    let sandbox = Sandbox::new();
    let line = "compare greedy house --turns 100,003 --seed 1 --no-report";
    let output = sandbox
        .command(&format!("{line} --format json"))
        .env("MIDNIGHT_SIM_KERNEL", "scalar")
        .output()
        .unwrap();
    let portable: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(portable["run"]["kernel"], "scalar");
    assert_eq!(tables(portable), tables(sandbox.json(line)));
}

#[test]
fn tiny_and_lopsided_runs_have_no_nan_and_still_chart() {
    for line in [
        "greedy chase --turns 1",
        "greedy --turns 2 --target none",
        "greedy greedy --turns 50",
        "chase --target 24 --ties earlier --turns 9",
        "threes --rules threes --exact",
    ] {
        let sandbox = Sandbox::new();
        let printed = sandbox.run(&format!("compare {line} --seed 1 --out out"));
        let files = sandbox.files("out");
        assert!(files.keys().filter(|name| name.ends_with(".png")).count() >= 3, "{line}");
        let csvs =
            files.iter().filter(|(name, _)| name.ends_with(".csv")).map(|(_, bytes)| text(bytes));
        assert!(
            csvs.chain([printed]).all(|text| !text.contains("NaN") && !text.contains("inf")),
            "{line}"
        );
    }
}

#[test]
fn no_winner_is_named_where_there_is_none() {
    let verdict = |line: &str| {
        Sandbox::new().json(&format!("compare {line} --seed 1 --no-report"))["verdict"].to_string()
    };
    assert!(verdict("greedy greedy").contains("no single winner"));
    assert!(verdict("greedy chase --turns 20").contains("Too close to call"));
    assert!(verdict("greedy chase").contains("chase wins more rounds"));
}

#[test]
fn the_verdict_does_not_depend_on_the_order_of_the_strategies() {
    let verdict = |names: &str| {
        Sandbox::new().json(&format!("compare {names} --seed 1 --no-report"))["verdict"].to_string()
    };
    let alone = verdict("expert optimal");
    assert!(alone.contains("optimal wins more rounds"));
    for names in ["greedy expert optimal", "greedy optimal expert", "optimal greedy expert"] {
        assert_eq!(verdict(names), alone);
    }
}

#[test]
fn long_labels_keep_the_part_that_differs() {
    let a = "house:gamble_at=21,fives=0,settle_at=20,nerve=1";
    let b = "house:gamble_at=21,fives=4,settle_at=20,nerve=1";
    for command in ["compare", "round", "race", "tournament"] {
        let printed = Sandbox::new().run(&format!("{command} {a} {b} --seed 1 --no-report"));
        let (tables, verdict) = printed.rsplit_once("\n\n").unwrap();
        for part in [tables, verdict] {
            assert!(part.contains("fives=0") && part.contains("fives=4"), "{printed}");
        }
    }
}

#[test]
fn the_tiny_chance_of_scoring_4_survives_csv() {
    let sandbox = Sandbox::new();
    let json = sandbox.json("compare greedy --target none --exact --out out");
    let row = &csv_rows(&sandbox.read("out/scores.csv"))[1];
    let chance: f64 = row["share_exact"].parse().unwrap();
    assert_eq!(row["score"], "4");
    assert_eq!(row["share"], "");
    assert_eq!(chance, column(&json["scores"], "share_exact")[1]);
    assert!((chance * 6u64.pow(21) as f64 - 79_097_326.0).abs() < 1e-4);
    assert!(
        json["summary"][0]["mean"].is_null() && json["summary"][0]["win_share_exact"].is_null()
    );
}

#[test]
fn raw_rows_add_up_to_the_summary_and_match_the_trace() {
    let sandbox = Sandbox::new();
    let json = sandbox.json(
        "compare greedy house:gamble_at=21,fives=1 --turns 3000 --seed 5 --raw raw.csv --no-report",
    );
    let rows = csv_rows(&sandbox.read("raw.csv"));
    assert_eq!(rows.len(), 6000);
    assert_eq!(rows[1]["strategy"], "house:gamble_at=21,fives=1");
    for (player, mean) in column(&json["summary"], "mean").into_iter().enumerate() {
        let own_rows = rows.iter().skip(player).step_by(2);
        let total: f64 = own_rows.map(|row| row["score"].parse::<f64>().unwrap()).sum();
        assert_eq!(total / 3000.0, mean);
    }
    let traced = csv_rows(&sandbox.run("trace greedy --seed 5 --turn 2500 --format csv"));
    let rolls: Vec<&str> = traced.iter().map(|roll| roll["roll"].as_str()).collect();
    let logged = &rows[2 * 2499];
    assert_eq!(rolls.join("|"), logged["rolls"]);
    assert_eq!(traced[0]["target"], logged["target"]);
    assert_eq!(traced[0]["score"], logged["score"]);

    sandbox.run("compare greedy --turns 7 --seed 5 --raw short.csv --no-report");
    assert_eq!(csv_rows(&sandbox.read("short.csv"))[6], rows[12]);
}

#[test]
fn a_local_file_stands_in_for_a_built_in_name_in_any_case() {
    let sandbox = Sandbox::new();
    sandbox.write("strategies/Greedy.keep", sandbox.run("strategies chase"));
    let json = sandbox.json("compare GREEDY --exact --no-report");
    assert!((column(&json["summary"], "win_share_exact")[0] - 0.5).abs() < 1e-12);
    assert!(sandbox.run("strategies").starts_with("In ./strategies/\nGreedy "));
    assert!(sandbox.run("strategies house:fives=4").contains("param fives = 4 in 0..4"));
}

#[test]
fn mistakes_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.keep", "keep qualifiers\nkeep 6s if qualifed\n");
    sandbox.write("stuck.keep", "keep 6s");
    for (line, because) in [
        ("gredy", "did you mean `greedy`?"),
        ("typo.keep", "typo.keep:2:12"),
        ("stuck.keep", "keeps nothing from the roll 111111"),
        ("house:gamble=3", "no parameter `gamble`"),
        ("house:fives=9", "outside its range 0..4"),
        ("greedy --turns 1,5M", "comma"),
        ("greedy --target 25", "scores run from 4 to 24"),
        ("greedy --precision 0", "above 0"),
    ] {
        sandbox.refuses(&format!("compare {line}"), because);
    }
    assert_eq!(sandbox.files("").len(), 2);
}

#[test]
fn a_strategy_can_be_labelled_and_swept() {
    let sandbox = Sandbox::new();
    sandbox.write("x=1.keep", sandbox.run("strategies chase"));
    let json = sandbox
        .json("compare easy=house:nerve=1 house:nerve=0..1 x=1.keep y=x=1.keep --exact --out out");
    let rows = csv_rows(&sandbox.read("out/summary.csv"));
    let cells = |name: &str| rows.iter().map(|row| row[name].as_str()).collect::<Vec<_>>();
    assert_eq!(cells("strategy"), ["easy", "house:nerve=0", "house:nerve=1", "x=1.keep", "y"]);
    assert_eq!(cells("param_nerve"), ["1", "0", "1", "", ""]);
    let shares = column(&json["summary"], "win_share_exact");
    assert!(shares[0] == shares[2] && shares[0] != shares[1] && shares[3] == shares[4]);
    assert_eq!(tables(sandbox.json("rerun out --no-report")), tables(json));

    let ranking =
        &sandbox.json("tournament b=house:nerve=0..1,fives=3..4 --exact --out out")["ranking"];
    assert_eq!(
        ranking[0]["strategy"],
        format!("b:nerve={},fives={}", ranking[0]["param_nerve"], ranking[0]["param_fives"])
    );
    assert!(sandbox.files("out").contains_key("sweep.svg"));
    for (line, because) in [
        ("round house:nerve=0..1 chase", "only one strategy fits"),
        ("compare house:nerve=3..1", "lower end first"),
        ("compare house:nerve=0..6", "outside its range"),
        ("compare house:nerve=0..99999999999", "limit of 64"),
        ("compare easy=huose", "did you mean `house`"),
    ] {
        sandbox.refuses(line, because);
    }
}
