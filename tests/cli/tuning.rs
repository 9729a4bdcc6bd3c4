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
        assert_eq!(
            sandbox.read("tuned.keep"),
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
