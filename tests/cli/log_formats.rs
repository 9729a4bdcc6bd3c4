//! Logs as bars and apps keep them: workbooks, JSON Lines, rounds, scores alone, and `--each`.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::sandbox::{Sandbox, column, csv_rows, repository, tables, text, unwrapped};

fn sandbox_with(paths: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for path in paths {
        sandbox.write(path.rsplit('/').next().unwrap(), std::fs::read(repository(path)).unwrap());
    }
    sandbox
}

/// All the tables of a review, without where each mistake was written.
fn review(sandbox: &Sandbox, log: &str) -> Value {
    let mut found = tables(sandbox.json(&format!("review {log} --no-report")));
    for mistake in found["mistakes"].as_array_mut().unwrap() {
        mistake["line"].take();
    }
    found
}

/// Raw turns with a row a roll, the round and the player written only where they begin.
fn with_a_row_a_roll(turns: &[BTreeMap<String, String>]) -> String {
    let mut csv = "Round;Who;Roll;Keep\n".to_owned();
    let mut round = "";
    for turn in turns {
        let label = if turn["round"] == round { "" } else { &turn["round"] };
        let mut start = format!("{label};{}", turn["strategy"]);
        for (roll, keep) in turn["rolls"].split('|').zip(turn["keeps"].split('|')) {
            csv += &format!("{start};{roll};{keep}\n");
            start = ";".to_owned();
        }
        round = &turn["round"];
    }
    csv
}

#[test]
fn one_night_gives_the_same_tables_in_any_shape() {
    let sandbox = Sandbox::new();
    sandbox.run("round greedy chase human --rounds 60 --seed 1 --raw raw.csv --no-report");
    let turns = csv_rows(&sandbox.read("raw.csv"));
    assert!(turns.len() > 180, "there is a playoff");

    let mut slashes = "round,name,rolls,keeps\n".to_owned();
    let mut app = String::new();
    for turn in &turns {
        let [round, name, rolls, keeps] =
            ["round", "strategy", "rolls", "keeps"].map(|key| &turn[key]);
        slashes += &format!("{round},{name},{rolls},{keeps}\n").replace('|', " / ");
        let object = serde_json::json!({
            "round": format!("r-{round}"),
            "player": name,
            "rolls": rolls.split('|').collect::<Vec<_>>(),
            "keeps": keeps,
        });
        app += &format!("{object}\r\n");
    }
    sandbox.write("slashes.csv", slashes);
    sandbox.write("app.jsonl", app);
    sandbox.write("rolls.csv", with_a_row_a_roll(&turns));
    let mut expected = review(&sandbox, "raw.csv");
    assert_eq!(column(&expected["pots"], "rounds"), [60.0; 3]);
    for log in ["slashes.csv", "app.jsonl", "rolls.csv", "app.jsonl raw.csv"] {
        assert!(review(&sandbox, log) == expected, "{log}");
    }

    // With only the targets and the seats to come, there are no pots to count.
    sandbox.write("written.csv", sandbox.read("raw.csv").replacen("round", "x", 1));
    expected.as_object_mut().unwrap().shift_remove("pots");
    assert!(review(&sandbox, "written.csv") == expected);
}

#[test]
fn the_rows_that_the_manual_shows_are_read_whole() {
    let sandbox = Sandbox::new();
    let page = std::fs::read_to_string(repository("docs/log-formats.md")).unwrap();
    let mut turns = Vec::new();
    let blocks = page.split("```").skip(1).step_by(2);
    for block in blocks.filter(|block| !block.starts_with("sh")) {
        sandbox.write("log", block.split_once('\n').unwrap().1);
        let run = &sandbox.json("review log --no-report")["run"];
        assert_eq!(run["left_out"], 0);
        turns.extend(column(&run["logs"], "turns"));
    }
    assert_eq!(turns, [2.0, 2.0, 1.0, 2.0, 2.0]);
}

#[test]
fn a_date_in_place_of_dice_is_a_bad_row_of_its_sheet() {
    for ending in ["xlsx", "xls", "ods"] {
        let sandbox = sandbox_with(&[&format!("tests/cli/workbooks/dates.{ending}")]);
        let line = format!("review dates.{ending} --no-report");
        sandbox.refuses(&line, "`2026-01-04` is a date");
        sandbox.refuses(&line, &format!("dates.{ending}, sheet Friday:5:"));
        let skipping = sandbox.json(&format!("{line} --skip-bad"));
        assert_eq!(column(&skipping["players"], "turns"), [1.0]);
    }
}

#[test]
fn each_sheet_with_a_header_is_a_log_whatever_the_workbook_is_called() {
    let sandbox = sandbox_with(&["tests/stored/night-5.xlsx", "tests/stored/night-5.ods"]);
    std::fs::rename(sandbox.path("night-5.xlsx"), sandbox.path("night.csv")).unwrap();
    let run = &sandbox.json("review night.csv night-5.ods --out out")["run"];
    let logs = run["logs"].as_array().unwrap();
    let sheets: Vec<&Value> = logs.iter().map(|log| &log["sheet"]).collect();
    assert_eq!(sheets, ["Early", "Late", "Early", "Late"]);
    assert_eq!(column(&run["logs"], "turns")[2..], [0.0, 0.0]);
    assert_eq!(run["notes"][0], "Sheets of night.csv that are read as logs: `Early` and `Late`.");
    assert_eq!(run["notes"][1], "Sheets of night.csv that hold no log: `Drinks`.");
    assert!(!text(&sandbox.exits(0, "rerun out --no-report").stderr).contains("has changed"));
}

#[test]
fn a_sheet_of_standings_is_no_log() {
    let sandbox = sandbox_with(&["tests/cli/workbooks/standings.xlsx"]);
    let review = sandbox.json("review standings.xlsx --no-report");
    assert_eq!(column(&review["players"], "turns"), [1.0]);
    let note = "Sheets of standings.xlsx that hold no log: `Standings` and `Tab`.";
    assert_eq!(review["run"]["notes"][0], note);
}

#[test]
fn a_workbook_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.xlsx", b"PK\x03\x04");
    let file = std::fs::File::options().write(true).open(sandbox.path("huge.xlsx")).unwrap();
    file.set_len(51 << 20).unwrap();
    sandbox.refuses("review huge.xlsx", "the limit for a workbook is 50 MB");
}

#[test]
fn the_blank_sheet_is_a_log_once_it_has_scores() {
    let sandbox = sandbox_with(&["examples/blank_sheet.csv", "examples/blank_sheet.xlsx"]);
    sandbox.refuses("review blank_sheet.xlsx", "no finished turn");
    let gap = ",".repeat(13);
    let rows = format!("1,Ann{gap}20\n,Bo{gap}bust\n2,Bo{gap}24\n,Ann{gap}18\n");
    sandbox.write("night.csv", sandbox.read("blank_sheet.csv") + &rows);

    let printed = sandbox.run("review night.csv --fit bar.fit --out out");
    assert!(unwrapped(&printed).contains("cannot part luck from skill"), "{printed}");
    let scores = csv_rows(&sandbox.read("out/scores.csv"));
    assert_eq!([&scores[0]["mean"], &scores[1]["bust_rate"]], ["19.0", "0.5"]);
    assert_eq!(csv_rows(&sandbox.read("out/pots.csv"))[0]["pots"], "1.0");
    assert!(sandbox.path("out/skill.png").exists() && !sandbox.path("out/players.csv").exists());

    let skill = &csv_rows(&sandbox.read("out/fit.csv"))[0]["skill"];
    let both = sandbox.json(&format!("compare bar.fit casual:skill={skill} --exact --no-report"));
    let win_shares = column(&both["summary"], "win_share_exact");
    assert_eq!(win_shares[0], win_shares[1]);
}

#[test]
fn each_has_a_row_a_turn_that_adds_up_to_the_review() {
    let sandbox = Sandbox::new();
    for (game, labels) in [
        ("round human chase --rounds 40", ",round"),
        ("race human chase --to 50 --games 10", ",game"),
        ("match human chase --games 10", ",round,match"),
        ("compare human --turns 50", ""),
    ] {
        sandbox.run(&format!("{game} --seed 1 --raw raw.csv --no-report"));
        let goal = if game.starts_with("race") { "--to 50" } else { "" };
        let line = format!("review raw.csv {goal} --player human --each each.csv --no-report");
        let human = &sandbox.json(&line)["players"][0];
        let each = sandbox.read("each.csv");
        assert!(each.starts_with(&format!("player,file,line,par,luck,loss,result{labels}\n")));

        let rows = csv_rows(&each);
        assert_eq!(human["turns"], rows.len());
        for figure in ["par", "luck", "loss", "result"] {
            let sum: f64 = rows.iter().map(|row| row[figure].parse::<f64>().unwrap()).sum();
            let mean = sum / rows.len() as f64;
            assert!((mean - human[figure].as_f64().unwrap()).abs() < 1e-12, "{game}: {figure}");
        }
        let raw = csv_rows(&sandbox.read("raw.csv"));
        for row in &rows {
            let written = &raw[row["line"].parse::<usize>().unwrap() - 2];
            assert_eq!(written["strategy"], "human");
            assert!(labels.split(',').skip(1).all(|label| written[label] == row[label]));
        }
    }
}

#[test]
fn each_replaces_only_its_like_and_no_stored_run_names_it() {
    let sandbox = Sandbox::new();
    sandbox.write("night.csv", "round,player,rolls,keeps\n@1,=Ann,146666,\n,Bo,145555,");
    sandbox.write("mine.csv", "a,b\n");
    sandbox.refuses("review night.csv --each mine.csv", "is no earlier list of graded turns");
    sandbox.refuses("review night.csv --each night.csv --force", "would replace the log");
    sandbox.run("review night.csv --each each.csv --out out");
    let ann = &csv_rows(&sandbox.read("each.csv"))[0];
    assert_eq!([&ann["player"], &ann["round"]], ["'=Ann", "'@1"]);
    assert!(!sandbox.read("out/run.json").contains("each"));
}
