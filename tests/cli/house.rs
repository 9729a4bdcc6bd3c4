//! Ranges of sizes, cards, modules that Node plays, and house rules.

use crate::node::passes;
use crate::sandbox::{Sandbox, column, repository, tables, unwrapped};

#[test]
fn a_range_has_the_figures_of_each_of_its_sizes_and_repeats() {
    let sandbox = Sandbox::new();
    let range =
        sandbox.json("round house --against chase --players 3..4 --rounds 9k --ante 2 --out out");
    let single = sandbox.json("round chase chase chase house --exact --no-report");
    assert_eq!(column(&range["sizes"], "players"), [3.0, 4.0]);
    assert_eq!(range["sizes"][1]["net_exact"], single["seats"][3]["net_exact"]);
    assert_eq!(
        column(&range["bankroll"], "bankroll")[6],
        2.0 * column(&single["bankroll"], "bankroll")[3]
    );
    assert_eq!(single["seats"][3]["net_sd"], single["seats"][3]["net_sd_exact"]);
    assert_eq!(tables(sandbox.json("rerun out --no-report")), tables(range));
    for (flags, because) in [
        ("--players 7..3", "empty"),
        ("--players 1..3", "at least 2"),
        ("--risk 5", "not a chance"),
        ("--night 0", "limit"),
    ] {
        sandbox.refuses(&format!("round chase house {flags}"), because);
    }
}

#[test]
fn the_verdict_on_a_range_names_the_seat_that_it_is_about() {
    let sandbox = Sandbox::new();
    let printed = |flags| unwrapped(&sandbox.run(&format!("round {flags} --exact --no-report")));
    let repeated = printed("optimal --players 2..4");
    assert!(
        repeated.contains("optimal in seat 1 nets -0.096") && repeated.contains("first seat alone")
    );
    assert!(
        printed("chase --against chase --players 2..3").contains("chase in the last seat nets")
    );
    assert!(
        printed("chase greedy --players 2..3 --rotate")
            .contains("greedy, starting in seat 2, nets")
    );
}

#[test]
fn a_bankroll_that_is_missing_or_not_exact_has_its_reason() {
    let sandbox = Sandbox::new();
    for (flags, reason) in [
        ("--ties carry --exact", "because a carried pot can grow without limit. Leave out --exact"),
        (
            "--ties carry --rounds 2k",
            "takes 100 runs of 50 rounds to simulate, and this simulation has 40.",
        ),
        ("--ties carry --rounds 5k", "A simulated one is shown instead."),
        ("--players 5 --ties split --night 100k --exact", "would take too long"),
        ("--players 20 --ties later --exact", "Only the first 12 seats and the last 4"),
    ] {
        let printed = unwrapped(&sandbox.run(&format!("round chase greedy {flags} --no-report")));
        assert!(printed.contains(reason), "{printed}");
    }
}

#[test]
fn a_search_over_a_range_prints_a_command_that_confirms_it() {
    let sandbox = Sandbox::new();
    let line = "tune house --against greedy --against chase --players 2..4 --for net --only nerve --no-report";
    let printed = sandbox.run(line);
    let check = printed.lines().find_map(|line| line.strip_prefix("  midnight-sim ")).unwrap();
    let tuned = column(&sandbox.json(line)["sizes"], "net_exact");
    let played = column(&sandbox.json(check)["sizes"], "net_exact");
    assert_eq!(tuned.len(), 3);
    assert!(tuned.iter().zip(played).all(|(tuned, played)| (tuned - played).abs() < 1e-12));
}

#[test]
fn the_list_of_strategies_wraps_names_and_descriptions_and_cuts_neither() {
    let sandbox = Sandbox::new();
    let name = "the-one-that-we-play-at-the-bar-on-fridays";
    sandbox.write(&format!("strategies/{name}.keep"), "# Runs on\n# a line.\n# More.\nkeep all");
    let printed = sandbox.run("strategies");
    assert!(printed.lines().all(|line| line.chars().count() <= 80) && !printed.contains('…'));
    for words in [
        &format!("{name} Runs on a line. Built in"),
        "house A bot with dials, from easy to hard: the place to start `tune`. expert",
    ] {
        assert!(unwrapped(&printed).contains(words), "{printed}");
    }
}

#[test]
fn a_card_is_drawn_for_any_keep_file_and_for_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.run("strategies house:gamble_at=21 --card card.svg");
    assert!(
        sandbox.read("card.svg").contains("the target is at least 21")
            && !sandbox.read("card.svg").contains('%')
    );
    sandbox.refuses("strategies human --card card.png", "no keep file");
    sandbox.refuses("strategies house --card card.pdf", ".png or .svg");
}

#[test]
fn an_exported_module_passes_its_tests_and_a_port_that_ignores_after_fails() {
    let sandbox = Sandbox::new();
    let module = sandbox.run("export veteran --as js --tests tests.json");
    sandbox.write("bot.mjs", &module);
    assert_ne!(passes(&sandbox), Some(false));
    sandbox.write("bot.mjs", module.replace("BigInt(position.after)", "0n"));
    assert_ne!(passes(&sandbox), Some(true));
}

#[test]
fn every_kind_of_strategy_is_exported_small_and_plays_the_same_under_node() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", "dice = 4\nqualifiers = [4]\nvalues = [0, 2, 3, 4, 5, 6]");
    sandbox.write("table.csv", sandbox.run("export greedy+house --rules small.toml"));
    sandbox.write("odd.keep", "keep any if chance(30) != (die * left > need - kept(2))\nstop if taken > after\nkeep lowest");
    sandbox.write("bot.fit", std::fs::read(repository("tests/stored/players-2.fit")).unwrap());
    sandbox.write("one.crowd", "1 casual:skill=20");
    let small = [
        "table.csv",
        "odd.keep",
        "bot.fit",
        "bot.fit:skill=15",
        "bot.fit:skill=80",
        "one.crowd",
        "casual:skill=100",
        "regulars",
        "best-mean",
        "'</script>=human'",
    ]
    .map(|name| format!("{name} --rules small.toml"));
    for strategy in small.iter().map(String::as_str).chain([
        "optimal",
        "human --rules threes",
        "casual --rules threes",
    ]) {
        let module = sandbox.run(&format!("export {strategy} --as js --tests tests.json"));
        assert!(module.len() < 500_000 && !module.contains("</script>"), "{strategy}");
        sandbox.write("bot.mjs", module);
        assert_ne!(passes(&sandbox), Some(false), "{strategy}");
    }
    let data: serde_json::Value =
        serde_json::from_str(&sandbox.run("export chase --as json")).unwrap();
    assert_eq!(data["strategy"]["rules"][1]["if"], "qualified");
}

#[test]
fn every_command_follows_each_house_rule() {
    for toml in [
        "dice = 4\nqualifiers = [4]\nrolls = 3",
        "dice = 4\nqualifiers = [4]\nrolls = 'leader'",
        "dice = 4\nqualifiers = [4]\nstakes = 'loser-pays'",
        "dice = 3\nqualifiers = [6, 5]\nin_order = true\nrolls = 3\nmust_keep = false",
        "dice = 4\nqualifiers = [6, 5]\nrolls = 3\nmust_keep = false\ntogether = true",
        "dice = 4\nqualifiers = [1, 4]\ntogether = true",
    ] {
        let bar = Bar { sandbox: Sandbox::new(), toml };
        bar.sandbox.write("bar.toml", toml);
        bar.logs_rounds_and_fits_a_bot();
        bar.distills_what_leaks_and_round_confirm();
        for line in [
            "tune house --only nerve --no-report",
            "trace human",
            "tournament optimal house --rounds 100 --no-report",
        ] {
            bar.json(line);
        }
        bar.plays_and_reviews_the_game();
        bar.exports_modules_that_pass();
    }
}

/// A folder whose `bar.toml` has some house rules. Later steps use the files of earlier ones.
struct Bar {
    sandbox: Sandbox,
    toml: &'static str,
}

impl Bar {
    fn json(&self, line: &str) -> serde_json::Value {
        self.sandbox.json(&format!("{line} --rules bar.toml --seed 1"))
    }

    fn logs_rounds_and_fits_a_bot(&self) {
        let round = self
            .json("round human optimal house --rounds 300 --ties split --raw raw.csv --out out");
        assert_eq!(tables(self.sandbox.json("rerun out --no-report")), tables(round));
        let review = self.json("review raw.csv --fit bot.fit --no-report");
        assert!(column(&review["players"], "loss")[0] > 0.0);
    }

    fn distills_what_leaks_and_round_confirm(&self) {
        let company = "--against chase --against bot.fit";
        let found = self.json(&format!(
            "distill {company} --candidates 60 --max-rules 4 --save bot.keep --no-report"
        ));
        let value = column(&found["result"], "value")[0];
        let optimal = column(&found["result"], "optimal")[0];

        let leaks = self.json(&format!("leaks bot.keep {company}"));
        let cost: f64 = column(&leaks["leaks"], "cost").iter().sum();
        assert!((value + cost - optimal).abs() < 1e-9, "{}", self.toml);

        let round = self.json("round chase bot.fit bot.keep --ties split --exact --no-report");
        assert!((column(&round["seats"], "pot_share_exact")[2] - value).abs() < 1e-9);
    }

    fn plays_and_reviews_the_game(&self) {
        let play = self.sandbox.command("play optimal --rules bar.toml --seed 1 --log mine.csv");
        let typed = "hint\nnone\nall\nall\nall\n";
        assert_cmd::Command::from(play).write_stdin(typed).assert().success();
        self.json("review mine.csv --no-report");
    }

    fn exports_modules_that_pass(&self) {
        for strategy in ["house+human", "casual:skill=30", "optimal", "bot.fit"] {
            let line = format!("export {strategy} --rules bar.toml --as js --tests tests.json");
            self.sandbox.write("bot.mjs", self.sandbox.run(&line));
            assert_ne!(passes(&self.sandbox), Some(false), "{strategy} under {}", self.toml);
        }
    }
}
