//! `review`, `--fit`, `--raw` and `play`.

use crate::sandbox::{Sandbox, column, csv_rows, tables, text, unwrapped};

const NIGHT: &str =
    "player,target,rolls,keeps\nAnn,22,664231|52|6,1466|5|6\nBo,20,321665|411|12|3,166|4|2|3\n";

fn notes(sandbox: &Sandbox, logs: &str) -> String {
    text(&sandbox.exits(0, &format!("review {logs} --no-report")).stderr)
}

fn play(sandbox: &Sandbox, flags: &str, typed: &str) -> String {
    let mut command = assert_cmd::Command::from(sandbox.command(&format!("play --seed 1 {flags}")));
    text(&command.write_stdin(typed).assert().success().get_output().stdout)
}

#[test]
fn a_disputed_turn_is_graded_as_advise_and_a_log_grade_it() {
    let sandbox = Sandbox::new();
    sandbox.write("night.csv", NIGHT);
    let turn = sandbox.json("review --turn '664231:1466 52:5 6' --target 22");
    assert!(!sandbox.path("reports").exists());
    let advice = sandbox.json("advise 664231 --target 22");
    let made =
        advice["keeps"].as_array().unwrap().iter().find(|row| row["keep"] == "1466").unwrap();
    assert!(made["loss"].as_f64().unwrap() > 0.03);
    assert_eq!(turn["rolls"][0]["loss"], made["loss"]);
    let log = sandbox.json("review night.csv --player ann --no-report");
    assert_eq!(column(&log["players"], "luck"), column(&turn["players"], "luck"));
    assert_eq!(column(&log["mistakes"], "line")[0], 2.0);
    let with_all = sandbox.json("review --turn '664231:1466 52:5 6:all' --target 22");
    assert_eq!(with_all["rolls"], turn["rolls"]);
    sandbox.refuses("review --turn '664231:1466 52:5'", "1 die not kept");
}

#[test]
fn two_turns_rank_nobody_and_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("night.csv", NIGHT.replace("Ann", "=1+<b>\u{1b}"));
    let printed = sandbox.run("review night.csv --out out");
    assert!(printed.contains("cannot tell who plays best") && !printed.contains('\u{1b}'));
    assert!(unwrapped(&printed).contains("for Bo, which is too close to call."), "{printed}");
    assert!(sandbox.read("out/players.csv").contains("\n'=1+<b>"));
    for file in ["report.html", "loss.svg", "luck_and_skill.svg"] {
        let markup = sandbox.read(&format!("out/{file}"));
        assert!(markup.contains("=1+&lt;b&gt;") && !markup.contains("<b>"), "{file}");
    }
}

#[test]
fn bad_rows_refuse_a_log_unless_they_are_skipped() {
    let sandbox = Sandbox::new();
    sandbox.write("night.csv", format!("{NIGHT}Cy,,664231,55\nDi,,7,7\n"));
    sandbox.refuses("review night.csv", "line 5: `7`");
    assert!(notes(&sandbox, "night.csv --skip-bad").contains("Left out 2 turns"));
    let review = sandbox.json("review night.csv --skip-bad --no-report");
    assert_eq!(column(&review["players"], "turns"), [1.0, 1.0]);
}

#[test]
fn every_raw_file_is_a_log_in_which_best_play_loses_nothing() {
    let sandbox = Sandbox::new();
    for (game, goal) in [
        ("compare optimal --turns", "win"),
        ("round optimal optimal --ties split --rounds", "win"),
        ("race optimal optimal --games", "win"),
    ] {
        sandbox.run(&format!("{game} 300 --raw raw.csv --no-report --seed 1"));
        let review = sandbox.json("review raw.csv --no-report");
        assert_eq!(review["run"]["for"], goal);
        assert!(column(&review["players"], "turns").iter().sum::<f64>() >= 300.0, "{game}");
        assert!(column(&review["players"], "loss").iter().all(|&loss| loss == 0.0), "{game}");
    }
}

#[test]
fn a_stored_review_repeats_its_fit_and_notices_a_changed_log() {
    let sandbox = Sandbox::new();
    sandbox.run("compare greedy --turns 200 --raw raw.csv --no-report --seed 1");
    let first = sandbox.json("review raw.csv --fit bot.fit --out out");
    assert_eq!(first["fit"][0]["short"], true);
    assert!(sandbox.read("out/run.json").len() < 2000, "the log is not copied into the run");
    sandbox.refuses("review raw.csv --fit bot.fit", "--force");
    sandbox.refuses("review raw.csv --fit raw.csv --force", "would replace the log");
    sandbox.run("round bot.fit+chase house --rounds 1k --ties split --no-report");
    assert_eq!(tables(sandbox.json("rerun out --no-report")), tables(first));
    sandbox.write("raw.csv", NIGHT);
    let warnings = text(&sandbox.exits(0, "rerun out --no-report").stderr);
    assert!(warnings.contains("raw.csv has changed"), "{warnings}");
}

#[test]
fn a_person_plays_through_a_pipe_and_quitting_loses_no_turn() {
    let sandbox = Sandbox::new();
    let typed = "banana\nhint\n\nall\nall\n";
    let flags = "greedy+human --ties split --log mine.csv --name Ann";
    let printed = play(&sandbox, flags, typed);
    for words in ["which no die shows", "Keeping ", "That cost ", "After 2 rounds", "Ann gave away"]
    {
        assert!(printed.contains(words), "{words}: {printed}");
    }
    assert_eq!(play(&sandbox, flags, typed), printed);
    assert_eq!(csv_rows(&sandbox.read("mine.csv")).len(), 4);
    assert_eq!(column(&sandbox.json("review mine.csv --no-report")["players"], "turns"), [4.0]);
    assert!(play(&sandbox, "--rules threes --seat 1", "quit\n").contains("After 0 rounds"));

    sandbox.write("other.csv", NIGHT);
    sandbox.refuses("play --log other.csv", "would not fit");
}

#[test]
fn a_column_headed_to_beat_is_the_target_and_an_unknown_one_is_named() {
    let sandbox = Sandbox::new();
    let rows = "A,23,666231|614,666|614\nA,22,664231|1466,66|1466\n";
    sandbox.write("night.csv", format!("Player,To beat,Rolls,Keeps\n{rows}"));
    let review = sandbox.json("review night.csv --no-report");
    assert_eq!(review["run"]["for"], "win");
    assert_eq!(column(&review["players"], "loss"), [0.0]);

    sandbox.write("night.csv", format!("Player,Best so far,Rolls,Keeps\n{rows}"));
    assert!(notes(&sandbox, "night.csv").contains("not used in night.csv: `Best so far`"));
    let run = &sandbox.json("review night.csv --no-report")["run"];
    assert_eq!(run["notes"][0], "Columns not used in night.csv: `Best so far`.");
}

#[test]
fn a_log_that_is_given_twice_counts_once() {
    let sandbox = Sandbox::new();
    sandbox.write("night.csv", NIGHT);
    sandbox.write("copy.csv", NIGHT.replace(',', ";").replace('\n', "\r\n").to_uppercase());
    let lines: Vec<&str> = NIGHT.lines().collect();
    sandbox.write("sorted.csv", [lines[0], lines[2], lines[1]].join("\n"));
    sandbox.write("older.csv", lines[..2].join("\n"));
    assert!(notes(&sandbox, "older.csv night.csv").contains("begin with the same 1 turn"));
    sandbox.write("other.csv", NIGHT.replace("Bo,20", "Bo,21"));
    let review = |logs: &str| tables(sandbox.json(&format!("review {logs} --no-report")));
    assert_eq!(review("night.csv ./night.csv copy.csv sorted.csv"), review("night.csv"));
    assert!(
        notes(&sandbox, "night.csv copy.csv").contains("copy.csv has the same turns as night.csv")
    );
    assert_eq!(column(&review("night.csv other.csv")["players"], "turns"), [2.0, 2.0]);
}

#[test]
fn a_turn_with_no_target_is_left_out_and_spoils_no_other() {
    let sandbox = Sandbox::new();
    let log = "player,target,rolls,keeps,after\nB,23,666231|614,666|614\nA,,664231|52|6,1466|5|6,";
    sandbox.write("night.csv", log);
    for flags in ["", "--for win", "--for net"] {
        let review = sandbox.json(&format!("review night.csv {flags} --no-report"));
        assert_eq!(review["run"]["left_out"], 1);
        assert_eq!(review["players"][0]["player"], "B");
        assert_eq!(column(&review["players"], "loss"), [0.0]);
    }
    assert!(notes(&sandbox, "night.csv").contains("Left out 1 turn with no score to beat"));
    sandbox.refuses("review night.csv --player A", "fill in `target` or `after`");
    assert_eq!(sandbox.json("review night.csv --for score --no-report")["run"]["left_out"], 0);

    sandbox.write("night.csv", format!("{log}1"));
    assert_eq!(column(&sandbox.json("review night.csv --no-report")["players"], "turns"), [1.0; 2]);
}

#[test]
fn a_review_calls_nobody_it() {
    let sandbox = Sandbox::new();
    sandbox.run("compare human:level=0 greedy --turns 300 --raw raw.csv --no-report --seed 1");
    let printed = sandbox.run("review raw.csv --out out");
    assert!(printed.contains("Rolls on instead of keeping everything"));
    for shown in [printed, sandbox.read("out/lessons.csv"), sandbox.read("out/lessons.svg")] {
        assert!(shown.split(|letter: char| !letter.is_alphabetic()).all(|word| word != "it"));
    }
}

#[test]
fn only_the_raw_file_of_a_race_is_taken_for_races() {
    let sandbox = Sandbox::new();
    let own =
        "Turn,Player,Strategy,Game,Seat,rolls,keeps,target\n1,A,bold,1,2,666231|614,666|614,23";
    sandbox.write("own.csv", own);
    assert_eq!(sandbox.json("review own.csv --no-report")["run"]["for"], "win");
    sandbox.run("race chase greedy --games 5 --raw raw.csv --no-report --seed 1");
    sandbox.refuses("review own.csv raw.csv --player chase", "these turns are from races");
    assert_eq!(
        column(&sandbox.json("review own.csv raw.csv --no-report")["players"], "turns"),
        [1.0]
    );
}
