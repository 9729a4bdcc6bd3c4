//! What users have stored must keep opening. Never edit a sample in `tests/stored`: add another.

use midnight_sim::Cup;

use crate::node::passes;
use crate::sandbox::{Sandbox, csv_rows, repository, tables};

fn sandbox_with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(repository("tests/stored")).unwrap().map(Result::unwrap) {
        sandbox.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    sandbox
}

fn assert_same_figures(found: &str, expected: &str) {
    assert_eq!(csv_rows(found).len(), csv_rows(expected).len());
    for (found, expected) in csv_rows(found).iter().zip(csv_rows(expected)) {
        for (name, cell) in expected {
            match (found[&name].parse::<f64>(), cell.parse::<f64>()) {
                (Ok(found), Ok(cell)) => assert!((found - cell).abs() < 1e-12, "{name}"),
                _ => assert_eq!(found[&name], cell),
            }
        }
    }
}

#[test]
fn stored_runs_repeat_with_their_stored_results() {
    let sandbox = sandbox_with_samples();
    for name in ["compare", "round", "race", "tournament", "tune"] {
        let found = sandbox.run(&format!("rerun {name}-1.json --no-report --format csv"));
        assert_same_figures(&found, &sandbox.read(&format!("{name}-1.csv")));
    }
}

#[test]
fn stored_keep_files_rules_and_tables_give_their_stored_results() {
    let sandbox = sandbox_with_samples();
    let found = sandbox.run(
        "compare bot-1.keep table-1.csv --rules rules-1.toml --turns 5k --seed 1 --no-report \
         --format csv",
    );
    assert_same_figures(&found, &sandbox.read("compare-1.csv"));
}

#[test]
fn a_rerun_needs_nothing_but_its_run_file() {
    for line in [
        "compare mine house --precision 0.02",
        "round mine optimal --rounds 2k",
        "race mine chase --games 2k",
        "tune mine --candidates 30",
        "distill --against mine --candidates 200",
    ] {
        let first = Sandbox::new();
        let second = Sandbox::new();
        first.write("strategies/mine.keep", first.run("strategies house:fives=0"));
        first.write("bar.toml", "dice = 4\nrace_to = 20");
        let expected = first.json(&format!("{line} --rules bar.toml --ties later --out out"));
        second.write("run.json", first.read("out/run.json"));
        second.write("strategies/chase.keep", "keep lowest");
        assert_eq!(tables(second.json("rerun run.json")), tables(expected), "{line}");
    }
}

#[test]
fn a_run_file_cannot_name_a_file_to_write_or_come_from_the_future() {
    let sandbox = sandbox_with_samples();
    let mut run: serde_json::Value = serde_json::from_str(&sandbox.read("compare-1.json")).unwrap();
    run["arguments"]
        .as_array_mut()
        .unwrap()
        .extend(["--raw", "raw.csv", "--out", "elsewhere"].map(Into::into));
    sandbox.write("edited.json", run.to_string());
    sandbox.run("rerun edited.json");
    assert!(!sandbox.path("raw.csv").exists() && !sandbox.path("elsewhere").exists());

    run["format"] = 2.into();
    sandbox.write("edited.json", run.to_string());
    sandbox.refuses("rerun edited.json", "upgrade midnight-sim");
    sandbox.refuses("rerun bot-1.keep", "not a whole run file");
}

#[test]
fn this_release_has_a_version_of_its_own_in_its_runs() {
    let sandbox = sandbox_with_samples();
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(sandbox.run("--version"), format!("midnight-sim {version}\n"));
    assert_eq!(sandbox.json("rerun tune-1.json --no-report")["run"]["version"], version);
    assert!(!sandbox.read("sizes-2.json").contains(&format!("\"version\": \"{version}\"")));
}

#[test]
fn a_huge_seed_survives_a_reader_that_has_only_doubles() {
    let sandbox = Sandbox::new();
    let first = sandbox.json("compare greedy --turns 1k --seed 18446744073709551557 --no-report");
    let mut run = first["run"].clone();
    assert_eq!(run["seed"], "18446744073709551557");
    // As jq leaves a file from the first release.
    run["seed"] = 1.844_674_407_370_955_2e19.into();
    sandbox.write("run.json", run.to_string());
    assert_eq!(tables(sandbox.json("rerun run.json --no-report")), tables(first));
}

#[test]
fn stored_strategies_with_chance_give_their_stored_results() {
    let sandbox = sandbox_with_samples();
    let line =
        "compare chance-2.keep weights-2.csv bar-2.crowd --rules rules-1.toml --turns 5k --seed 1";
    for line in [line, "rerun chance-2.json"] {
        let found = sandbox.run(&format!("{line} --no-report --format csv"));
        assert_same_figures(&found, &sandbox.read("chance-2.csv"));
    }
}

#[test]
fn a_stored_review_and_a_stored_fit_give_their_stored_results() {
    let sandbox = sandbox_with_samples();
    for (line, results) in
        [("rerun review-2.json", "review-2.csv"), ("compare players-2.fit --exact", "fit-2.csv")]
    {
        let output = sandbox.exits(0, &format!("{line} --no-report --format csv"));
        assert_same_figures(&crate::sandbox::text(&output.stdout), &sandbox.read(results));
        assert!(output.stderr.is_empty());
    }
}

#[test]
fn stored_house_rules_and_tables_that_count_rolls_give_their_stored_results() {
    let sandbox = sandbox_with_samples();
    for line in [
        "round counting-2.keep counting-2.csv optimal --rules rules-2.toml --rounds 5k --seed 1",
        "rerun house-2.json",
    ] {
        assert_same_figures(
            &sandbox.run(&format!("{line} --no-report --format csv")),
            &sandbox.read("house-2.csv"),
        );
    }
}

#[test]
fn a_stored_run_over_several_sizes_gives_its_stored_results() {
    let sandbox = sandbox_with_samples();
    let found = sandbox.run("rerun sizes-2.json --no-report --format csv");
    assert_same_figures(&found, &sandbox.read("sizes-2.csv"));
}

#[test]
fn stored_runs_of_people_searches_and_rolls_that_keep_nothing_give_their_stored_results() {
    let sandbox = sandbox_with_samples();
    for name in ["cargo", "human", "climb", "distill"] {
        let found = sandbox.run(&format!("rerun {name}-2.json --no-report --format csv"));
        assert_same_figures(&found, &sandbox.read(&format!("{name}-2.csv")));
    }
}

#[test]
fn a_cup_gives_its_stored_dice_and_draws() {
    let choices = [('1', 1.0), ('2', 2.0), ('3', 3.0), ('4', 4.0)];
    let stored = csv_rows(&sandbox_with_samples().read("cup-2.csv"));
    assert_eq!(stored.len(), 5);
    for row in stored {
        let mut cup = Cup::new(row["seed"].parse().unwrap());
        for (roll, draw) in row["rolls"].split('|').zip(row["draws"].chars()) {
            assert_eq!(cup.roll(roll.len()).to_string(), roll);
            assert_eq!(cup.choose(&choices), Some(&draw));
        }
    }
}

#[test]
fn a_stored_module_and_its_data_play_as_a_new_export_does() {
    let sandbox = sandbox_with_samples();
    let export = "export house+human --rules rules-3.toml";
    let module = sandbox.run(&format!("{export} --as js --tests tests.json"));
    sandbox.write("bot.mjs", sandbox.read("module-3.mjs"));
    assert_ne!(passes(&sandbox), Some(false));

    sandbox.write("bot.mjs", with_data(&module, &sandbox.read("module-3.json")));
    assert_ne!(passes(&sandbox), Some(false));

    // A port that was written for the stored data finds each of its keys in the new.
    let stored: serde_json::Value = serde_json::from_str(&sandbox.read("module-3.json")).unwrap();
    let new: serde_json::Value =
        serde_json::from_str(&sandbox.run(&format!("{export} --as json"))).unwrap();
    for (key, value) in stored.as_object().unwrap() {
        assert_eq!(&new[key], value, "{key}");
    }
}

#[test]
fn stored_bots_with_a_skill_play_as_they_did() {
    let sandbox = sandbox_with_samples();
    let compare = "compare casual:skill=30 tuned-4.crowd players-2.fit:skill=20 --rules rules-3.toml \
                   --turns 2k --seed 1";
    for line in [compare, "rerun skills-4.json"] {
        let found = sandbox.run(&format!("{line} --no-report --format csv"));
        assert_same_figures(&found, &sandbox.read("skills-4.csv"));
    }

    let module = sandbox.run(
        "export casual+tuned-4.crowd --rules rules-3.toml --advice --as js --tests tests.json",
    );
    sandbox.write("bot.mjs", with_data(&module, &sandbox.read("module-4.json")));
    assert_ne!(passes(&sandbox), Some(false));
}

/// The code of a module, playing other data.
fn with_data(module: &str, data: &str) -> String {
    let (_, from_the_data) = module.split_once("const DATA = ").unwrap();
    let (_, code) = from_the_data.split_once('\n').unwrap();
    format!("const DATA = {data};{code}")
}

#[test]
fn stored_matches_races_with_equal_turns_and_their_logs_give_their_stored_results() {
    let sandbox = sandbox_with_samples();
    for (line, results) in [
        ("rerun match-3.json", "match-3.csv"),
        ("rerun turns-3.json", "turns-3.csv"),
        ("race totals-3.keep optimal --rules turns-3.toml --games 2k --seed 1", "turns-3.csv"),
        ("rerun review-3.json", "review-3.csv"),
    ] {
        let found = sandbox.run(&format!("{line} --no-report --format csv"));
        assert_same_figures(&found, &sandbox.read(results));
    }
}

#[test]
fn a_stored_night_gives_its_stored_pots_in_every_format() {
    let sandbox = sandbox_with_samples();
    for ending in ["csv", "jsonl", "xlsx", "xls", "ods"] {
        sandbox.run(&format!("review night-5.{ending} --out out"));
        assert_same_figures(&sandbox.read("out/players.csv"), &sandbox.read("review-5.csv"));
        assert_same_figures(&sandbox.read("out/pots.csv"), &sandbox.read("pots-5.csv"));
    }
}

#[test]
fn a_stored_fit_to_scores_gives_its_stored_results() {
    let sandbox = sandbox_with_samples();
    let found = sandbox.run("compare scores-5.fit --exact --no-report --format csv");
    assert_same_figures(&found, &sandbox.read("fit-5.csv"));
}

#[test]
fn a_stored_chart_has_its_stored_keeps_and_its_title() {
    let sandbox = sandbox_with_samples();
    let found = sandbox.run("rerun chart-6.json --out out --format csv");
    assert_same_figures(&found, &sandbox.read("chart-6.csv"));
    assert!(sandbox.read("out/report.html").contains("<h1>Our bot</h1>"));
}

#[test]
fn a_stored_log_of_the_coach_page_is_read_with_no_note() {
    let sandbox = sandbox_with_samples();
    let output = sandbox.command("review night-7.csv --out out").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let pots = csv_rows(&sandbox.read("out/pots.csv"));
    let nets: Vec<f64> = pots.iter().map(|row| row["net"].parse().unwrap()).collect();
    assert_eq!(nets, [-1.0, 2.0, -1.0]);
}
