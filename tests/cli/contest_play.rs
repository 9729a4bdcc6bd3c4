//! `play` in races and matches, through a pipe.

use crate::sandbox::{Sandbox, column, csv_rows, text, unwrapped};

/// The person asks for a hint, and then keeps every roll whole for so many turns.
fn play(sandbox: &Sandbox, flags: &str, turns: usize) -> String {
    let mut command = assert_cmd::Command::from(sandbox.command(&format!("play --seed 1 {flags}")));
    let typed = format!("hint\n{}", "all\n".repeat(turns));
    unwrapped(&text(&command.write_stdin(typed).assert().success().get_output().stdout))
}

fn logged(sandbox: &Sandbox, name: &str) -> Vec<String> {
    csv_rows(&sandbox.read("log.csv")).iter().map(|row| row[name].clone()).collect()
}

#[test]
fn a_match_logs_every_seat_and_a_later_sitting_goes_on_counting() {
    let sandbox = Sandbox::new();
    let flags = "optimal --match 2 --rotate --games 2 --log log.csv --name Ann";
    let printed = play(&sandbox, flags, 4);
    for words in ["Match 2", "Round 2 of 2", "your last", "Final totals", "Ann gave away"] {
        assert!(printed.contains(words), "{words}: {printed}");
    }
    assert_eq!(logged(&sandbox, "round").concat(), "11221122");
    assert_eq!(logged(&sandbox, "seat").concat(), "12121212");
    assert_eq!(logged(&sandbox, "player")[3..5], ["Ann", "Ann"]);

    play(&sandbox, flags, 4);
    assert_eq!(logged(&sandbox, "match").concat(), "1111222233334444");
    // Best play loses nothing only if the review sees the totals that it saw.
    let review = sandbox.json("review log.csv --no-report");
    let losses = column(&review["players"], "loss");
    assert_eq!(review["players"][0]["player"], "optimal");
    assert!(losses[0] < 1e-12 && losses[1] > 0.01, "{losses:?}");
    sandbox.refuses("play --race --log log.csv", "would not fit");
}

#[test]
fn a_race_is_rolled_for_and_ends_at_its_goal() {
    let sandbox = Sandbox::new();
    let printed = play(&sandbox, "planner chase --to 30 --games 6 --log log.csv", 100);
    assert!(printed.contains("these values are planner's"), "{printed}");
    assert!(printed.contains("Your turn: 30 to go.") && printed.contains("After 6 games"));

    let mut starters = Vec::new();
    for row in csv_rows(&sandbox.read("log.csv")) {
        if row["game"].parse::<usize>().unwrap() > starters.len() {
            starters.push(row["player"].replace("You", "you"));
        }
    }
    let announced: Vec<&str> = printed
        .split("First to roll: ")
        .skip(1)
        .filter_map(|rest| rest.split('.').next())
        .collect();
    assert_eq!(starters, announced);
    assert!(starters.iter().any(|starter| *starter != starters[0]));
    let review = sandbox.json("review log.csv --to 30 --player planner --no-report");
    assert!(column(&review["players"], "loss")[0] < 1e-12);
}

#[test]
fn level_totals_are_played_off_or_shared() {
    let sandbox = Sandbox::new();
    sandbox.write("few.toml", "dice = 2\nqualifiers = []\nvalues = [0, 0, 0, 1, 1, 1]");
    let flags = "greedy --match 1 --games 12 --rules few.toml";
    assert!(play(&sandbox, flags, 200).contains("Shared by greedy and you."));

    let printed = play(&sandbox, &format!("{flags} --ties playoff --log log.csv"), 200);
    assert!(printed.contains("A tie, which is played off") && !printed.contains("Shared"));
    assert!(logged(&sandbox, "round").contains(&"2".to_owned()));
}

#[test]
fn quitting_in_the_middle_of_a_game_still_gives_a_review() {
    for flags in ["--match 3 --seat 1", "chase chase --match 3 --seat 2", "--to 60"] {
        let printed = play(&Sandbox::new(), flags, 1);
        assert!(
            printed.contains("After 0 games") && printed.contains("You gave away"),
            "{printed}"
        );
    }
}

#[test]
fn a_game_that_cannot_be_played_or_coached_is_refused_before_it_begins() {
    for (flags, because) in [
        ("optimal chase --race", "2 players"),
        ("--race --rotate", "cannot be used with"),
        ("--race --rules threes", "lowest score wins"),
        ("--to 5000", "300"),
        ("--match 3 --name Chase", "another --name"),
    ] {
        Sandbox::new().refuses(&format!("play {flags}"), because);
    }
}
