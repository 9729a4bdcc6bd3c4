//! `tune`, `distill` and `judge` on the command line.

use crate::sandbox::{Sandbox, column};

const BOT: &str = "# Mine.\r\nparam low = 2 in 2..7 # the least face to keep\r\nkeep \
                   qualifiers\r\nkeep any if qualified and die >= low\r\notherwise keep \
                   highest\r\n";

fn assert_claim(claimed: &serde_json::Value, found: f64) {
    assert!((claimed.as_f64().unwrap() - found).abs() < 1e-12, "{claimed} against {found}");
}

#[test]
fn a_tuned_file_changes_only_its_values_and_scores_what_was_claimed() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.keep", BOT);
    sandbox.write("bar.toml", "bust_pays = 2\nties = 'playoff'");
    for (flags, game, table, figure) in [
        ("", "compare X", "summary", "win_share_exact"),
        ("--for score", "compare X", "summary", "mean_exact"),
        ("--race --against greedy --to 60", "race X greedy --to 60", "players", "win_rate_exact"),
        (
            "--for net --rules bar.toml --rotate --against optimal",
            "round X optimal --rules bar.toml --rotate",
            "seats",
            "net_exact",
        ),
    ] {
        let tuned = sandbox.json(&format!("tune bot.keep {flags} --save tuned.keep --force"));
        let saved = sandbox.read("tuned.keep");
        let (rules, note) = saved.split_once("\r\n# Tuned by midnight-sim for the best ").unwrap();
        assert!(note.contains("against") || note.contains("after chase, ties split. Result: "));
        assert_eq!(
            rules,
            BOT.replace("low = 2", &format!("low = {}", tuned["params"][0]["after"]))
        );
        let played =
            sandbox.json(&format!("{} --exact --no-report", game.replace('X', "tuned.keep")));
        assert_claim(&tuned["result"][0]["after"], column(&played[table], figure)[0]);
    }
}

#[test]
fn saving_overwrites_nothing_without_force() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.keep", BOT);
    sandbox.refuses("tune bot.keep --save bot.keep", "--force");
    sandbox.refuses("distill --save bot.keep", "--force");
    assert_eq!(sandbox.read("bot.keep"), BOT);
}

#[test]
fn tuning_says_what_it_cannot_do() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.keep", BOT);
    sandbox.refuses("tune greedy", "param gamble_at = 22 in 0..24");
    assert!(
        sandbox.json("tune bot.keep --aim 90%")["verdict"]
            .as_str()
            .unwrap()
            .contains("out of reach: the reachable range")
    );
}

#[test]
fn a_partial_search_says_only_what_it_found() {
    let sandbox = Sandbox::new();
    let verdict =
        sandbox.json("tune house --aim 0.3 --candidates 12 --seed 1")["verdict"].to_string();
    assert!(verdict.starts_with("\"No setting tried reaches the aim of 30.00%"), "{verdict}");
    sandbox.refuses("tune house --aim 45", "did you mean 45%?");
}

#[test]
fn a_search_prints_the_command_that_confirms_it() {
    let sandbox = Sandbox::new();
    sandbox.write("my bot.keep", BOT);
    sandbox.write("buys.toml", "stakes = 'loser-pays'");
    for line in [
        "tune 'my bot.keep'",
        "tune 'my bot.keep' --against greedy --against optimal --seat 2 --for net",
        "tune 'my bot.keep' --for score --rotate --rules 2-4-24",
        "tune 'my bot.keep' --for score --against none",
        "tune house --race --to 30 --candidates 9",
        "tune house --race --to 30 --players 2..4 --candidates 3",
        "tune house --match 2 --rotate --candidates 3",
        "tune house --match 2 --players 3 --against planner --games 300 --candidates 3",
        "distill --match 2 --players 3 --games 300 --candidates 300",
        "distill --to 30 --candidates 300",
        "tune 'my bot.keep' --rules buys.toml --players 3",
        "tune 'my bot.keep' --rules buys.toml --for net",
        "tune 'my bot.keep' --players 2..3",
        "tune 'my bot.keep' --players 3..4 --seat 1 --for net --against greedy",
        "tune 'my bot.keep' --players 2..3 --for score",
        "tune 'my bot.keep' --for qualify",
        "tune 'my bot.keep' --players 30 --seat 15 --ties later",
        "distill --candidates 200 --rotate",
        "distill --candidates 50 --save greedy --force",
    ] {
        let line = format!("{line} --seed 1");
        let result = &sandbox.json(&line)["result"][0];
        let figure = result["after"].as_f64().or(result["value"].as_f64()).unwrap();
        let shown = if line.contains("--for net") || line.contains("--for score") {
            format!("{:.3}", figure.abs())
        } else {
            format!("{:.2}%", 100.0 * figure)
        };
        let printed = sandbox.run(&line);
        let command =
            printed.lines().find_map(|line| line.strip_prefix("  midnight-sim ")).unwrap();
        assert!(sandbox.run(command).contains(&shown), "{command}: {shown}");
    }
}

#[test]
fn a_distilled_file_scores_what_was_claimed() {
    let sandbox = Sandbox::new();
    let found =
        sandbox.json("distill --max-rules 5 --candidates 400 --seed 1 --save found.keep --out out");
    assert_claim(
        &found["result"][0]["value"],
        column(&sandbox.json("compare found.keep --exact")["summary"], "win_share_exact")[0],
    );
    assert!(
        sandbox
            .read("found.keep")
            .contains("# Made by: midnight-sim distill --max-rules 5 --candidates 400 --seed 1\n")
    );
    assert!(
        ["card.png", "steps.png", "distilled.keep"]
            .iter()
            .all(|name| sandbox.files("out").contains_key(*name))
    );
}

#[test]
fn a_negative_value_is_read_or_refused_as_a_number() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.keep", BOT);
    for aim in ["-2%", "-.02", "-2e-2", "−0.02"] {
        let tuned = sandbox.json(&format!("tune bot.keep --for net --aim {aim} --no-report"));
        assert_eq!(tuned["run"]["aim"], -0.02, "{aim}");
    }
    for (line, because) in [
        ("tune bot.keep --aim -2%", "not a share between 0 and 1"),
        ("round chase greedy --risk -1%", "not a chance"),
        ("compare chase --turns -5k", "`-5k` is not a count"),
        ("advise 664231 --totals -5,20", "is not two totals"),
        ("compare chase --seed -1", "invalid value '-1' for '--seed"),
    ] {
        sandbox.refuses(line, because);
    }
}

#[test]
fn a_judged_result_is_the_mean_of_what_the_games_themselves_give() {
    let sandbox = Sandbox::new();
    let mut total = 0.0;
    for others in ["chase", "chase chase"] {
        let race = sandbox.json(&format!("race house {others} --to 30 --exact --no-report"));
        total += column(&race["players"], "win_rate_exact")[0];
    }
    let judged = sandbox.run("judge house --race --to 30 --players 2..3");
    assert!(judged.contains(&format!("house has a win rate of {:.2}%", 50.0 * total)), "{judged}");

    let round = sandbox.json("round house chase chase --ties split --exact --no-report");
    let judged = sandbox.json("judge house --for net --players 3 --seat 1");
    assert_claim(&judged["sizes"][0]["result"], column(&round["seats"], "net_exact")[0]);
}

#[test]
fn judge_has_a_seed_only_if_it_rolled_dice() {
    let seed =
        |flags: &str| Sandbox::new().json(&format!("judge chase {flags}"))["run"]["seed"].clone();
    assert!(seed("--match 2").is_null());
    assert!(!seed("--match 2 --players 3 --games 10").is_null());
}
