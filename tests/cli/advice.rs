//! `advise`, `leaks` and exported tables on the command line.

use crate::sandbox::{Sandbox, column, csv_rows, tables, text, unwrapped};

#[test]
fn advice_takes_dice_however_they_are_typed() {
    let sandbox = Sandbox::new();
    let expected = tables(sandbox.json("advise 6632 --kept 66 --target 23"));
    for dice in ["6 6 3 2 --kept 6 6", "6,3,6,2 --kept 6,6", "2-3-6-6 --kept '6 6'"] {
        assert_eq!(tables(sandbox.json(&format!("advise {dice} --target 23"))), expected);
    }
    assert_eq!(expected["keeps"][0]["keep"], "6");
    assert!(expected["verdict"].as_str().unwrap().starts_with("Keep 6 and roll 3 dice"));
}

#[test]
fn advice_gives_its_answer_first_and_folds_the_hopeless_keeps() {
    let advice = |line: &str| Sandbox::new().run(&format!("advise {line}"));
    let gamble = advice("146623 --target 22 --after 2");
    assert!(gamble.starts_with("Keep 6 6 and roll 4 dice") && gamble.contains(" points better"));
    assert!(gamble.ends_with("The other 36 keeps have no chance.\n"), "{gamble}");
    assert!(advice("23 --kept 6666").starts_with("This hand is already bust"));
    assert!(advice("23 --kept 1466 --target 12").starts_with("This hand is already won"));
    assert!(advice("23 --kept 1422 --target 22").starts_with("This hand is already lost"));
}

#[test]
fn not_banking_a_sure_win_is_called_rolling_on() {
    let lessons = Sandbox::new().run("leaks greedy");
    assert!(lessons.contains("1. Rolls on when it should keep everything"));
    assert!(!lessons.contains("Passes over a 3") && !lessons.contains("`tune`"), "{lessons}");
}

#[test]
fn leaks_says_why_a_search_has_another_figure_for_best_play() {
    let sandbox = Sandbox::new();
    let best =
        column(&sandbox.json("distill --candidates 1 --ties playoff")["result"], "optimal")[0];
    let printed = sandbox.run("leaks greedy --ties playoff").replace('\n', " ");
    assert!(
        printed.contains(&format!("`distill` give {:.2}%, because", 100.0 * best)),
        "{printed}"
    );
}

#[test]
fn impossible_positions_are_explained() {
    for (line, because) in [
        ("6642311", "more than six dice"),
        ("664237", "`7`, which no die shows"),
        ("6642 --kept 1", "1 kept and 4 rolled make 5 dice"),
        ("664231 --target 25", "target of `25`"),
        ("664231 --for win", "nobody to beat"),
        ("664231 --target 20 --tied 0", "cannot be held by 0"),
        ("664231 --seat 2 --for win --against chase", "add --target"),
        ("664231 --totals 100,3", "already won"),
    ] {
        Sandbox::new().refuses(&format!("advise {line}"), because);
    }
}

#[test]
fn seats_to_come_play_best_unless_they_are_named() {
    let value = |flags: &str| {
        column(&Sandbox::new().json(&format!("advise 6 --kept 14666 {flags}"))["keeps"], "value")[0]
    };
    assert_eq!(value(""), 24.0);
    // No dice make 2, but it can be typed.
    assert_eq!(
        value("--after 1 --target 2 --against chase"),
        value("--after 1 --target 9 --against chase")
    );
    // The chances that best play and `chase` tie a midnight.
    let best = 2_193_468_217_968_196.0 / 6u64.pow(21) as f64;
    let chase = 991_245_919_792_950.0 / 6u64.pow(21) as f64;
    for (flags, expected) in [
        ("--after 1", 1.0 - best / 2.0),
        ("--after 2 --target 9 --against chase --ties later", (1.0 - chase) * (1.0 - chase)),
        ("--after 1 --target 9 --against greedy --against chase", 1.0 - chase / 2.0),
    ] {
        assert!((value(flags) - expected).abs() < 1e-12, "{flags}");
    }
}

#[test]
fn leaks_are_lessons_on_screen_and_complete_in_csv() {
    let sandbox = Sandbox::new();
    let lessons = sandbox.run("leaks chase --for score --against none");
    assert!(lessons.lines().count() < 50 && lessons.contains("Line "));
    let rows = csv_rows(&sandbox.run("leaks chase --for score --against none --format csv"));
    let means = column(
        &sandbox.json("compare chase best-mean --exact --no-report")["summary"],
        "mean_exact",
    );
    let cost: f64 = rows.iter().map(|row| row["cost"].parse::<f64>().unwrap()).sum();
    assert!((cost - (means[1] - means[0])).abs() < 1e-10);
}

#[test]
fn an_exported_strategy_has_the_same_odds() {
    let sandbox = Sandbox::new();
    for (name, flags, game) in [
        ("target-aware", "", "round greedy X chase"),
        ("target-aware", "", "race X chase"),
        ("best-mean", "--rules threes", "compare X --rules threes"),
        ("optimal", "", "compare X"),
        ("optimal", "--against greedy --seat 1 --ties playoff", "round X greedy"),
    ] {
        let exported = sandbox.exits(0, &format!("export {name} {flags}"));
        assert_eq!(
            text(&exported.stderr).contains("one player to hold the lead"),
            name == "optimal"
        );
        sandbox.write("bot.csv", exported.stdout);
        let first_row = |bot: &str| {
            let line = format!("{} --exact --no-report --format csv", game.replace('X', bot));
            csv_rows(&sandbox.run(&line)).remove(0)
        };
        let original = first_row(name);
        let from_table = first_row("bot.csv");
        for heading in original.keys().filter(|heading| heading.ends_with("_exact")) {
            let before: f64 = original[heading].parse().unwrap();
            let after: f64 = from_table[heading].parse().unwrap();
            assert!((before - after).abs() < 1e-12, "{game}: {heading}");
        }
    }
}

#[test]
fn plain_points_are_always_those_of_the_dice() {
    let sandbox = Sandbox::new();
    for line in [
        "advise 146623 --target 22 --as chase",
        "leaks chase",
        "review --turn '664231:1466 52:5 6:6' --target 22",
        "tune house --only nerve --aim 0.575 --no-report",
    ] {
        let printed = unwrapped(&sandbox.run(line));
        assert!(printed.contains("percentage points"), "{printed}");
        assert!(!printed.replace("percentage points", "").contains("points"), "{printed}");
    }
    assert!(sandbox.run("advise 142233").contains("0.559 points"));
}

#[test]
fn the_leaks_of_a_race_or_match_add_up_to_the_gap_that_its_command_gives() {
    let sandbox = Sandbox::new();
    sandbox.write("equal.toml", "equal_turns = true");
    for (flags, game) in [
        ("--to 30", "race chase X --to 30"),
        ("--to 30 --rules equal.toml", "race chase X --to 30 --rules equal.toml"),
        ("--match 2", "match chase X --rounds 2"),
    ] {
        let win_rate = |name: &str| {
            let json = sandbox.json(&format!("{} --exact --no-report", game.replace('X', name)));
            column(&json["players"], "win_rate_exact")[1]
        };
        let gap = win_rate("optimal") - win_rate("greedy");
        let found = sandbox.json(&format!("leaks greedy {flags}"));
        for table in ["leaks", "phases"] {
            let cost: f64 = column(&found[table], "cost").iter().sum();
            assert!((cost - gap).abs() < 1e-10, "{flags}: {table}");
        }
    }
}

#[test]
fn leaks_among_three_say_that_they_are_sampled_and_by_planners_values() {
    let sandbox = Sandbox::new();
    let line = "leaks greedy --to 40 --against chase --against chase --games 50 --seed 1";
    let printed = unwrapped(&sandbox.run(line));
    let csv = sandbox.exits(0, &format!("{line} --format csv"));
    for said in [&printed, &unwrapped(&text(&csv.stderr))] {
        assert!(said.contains("planner's chances") && said.contains("50 sampled games"), "{said}");
    }
    assert!(!printed.contains("where best play") && !printed.contains("should"), "{printed}");
    sandbox.refuses("leaks greedy --race --games 50", "exact");
}
