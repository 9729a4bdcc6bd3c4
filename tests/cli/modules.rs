//! Exports as a project takes them: saved, with types and with advice.

use serde_json::Value;

use crate::bots::sandbox_with_a_fit;
use crate::node::run_on_bot;
use crate::sandbox::{Sandbox, column, text};

fn advice_of_bot(sandbox: &Sandbox, position: &str) -> Option<String> {
    Some(text(&run_on_bot(sandbox, "tests/js/advise.mjs", position)?.stdout))
}

#[track_caller]
fn assert_advises_as_the_command(sandbox: &Sandbox, position: &str, arguments: &str) {
    let Some(found) = advice_of_bot(sandbox, position) else { return };
    let found: Value = serde_json::from_str(&found).expect(&found);
    let expected = &sandbox.json(&format!("advise {arguments}"))["keeps"];
    assert_eq!(found.as_array().unwrap().len(), expected.as_array().unwrap().len());
    for (found, expected) in found.as_array().unwrap().iter().zip(expected.as_array().unwrap()) {
        let faces: Vec<u8> = serde_json::from_value(found["keep"].clone()).unwrap();
        let digits: String = faces.iter().map(u8::to_string).collect();
        assert_eq!(digits, expected["keep"], "{arguments}");
    }
    for name in ["value", "loss"] {
        for (found, expected) in column(&found, name).into_iter().zip(column(expected, name)) {
            assert!((found - expected).abs() < 1e-9, "{arguments}: {found} for {expected}");
        }
    }
}

#[test]
fn a_saved_export_is_what_would_be_printed_in_the_form_that_its_name_says() {
    let sandbox = Sandbox::new();
    for (file, form) in [("a.mjs", "js"), ("b.JS", "js"), ("c.json", "json"), ("d.csv", "csv")] {
        assert_eq!(sandbox.run(&format!("export é=chase --save {file}")), "");
        assert_eq!(sandbox.read(file), sandbox.run(&format!("export é=chase --as {form}")));
    }
    let names: Vec<String> = sandbox.files("").into_keys().collect();
    assert_eq!(names, ["a.d.mts", "a.mjs", "b.JS", "b.d.ts", "c.json", "d.csv"]);
    assert!(sandbox.read("a.d.mts").contains("export function keep("));
    assert!(
        !sandbox.read("a.d.mts").contains("advise") && !sandbox.read("a.mjs").contains("advise")
    );
    assert_eq!(sandbox.run("export chase --save -"), sandbox.run("export chase"));
}

#[test]
fn an_export_that_is_refused_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.d.mts", "my own");
    sandbox.write("mine.keep", "keep all");
    let before = sandbox.files("");
    for (flags, because) in [
        ("--save bot.mjs", "bot.d.mts already exists"),
        ("--save bot.ts --as js", "end it in .mjs or .js"),
        ("--save other.keep", "does not say what to write"),
        ("--save mine.keep --as csv --force", "would replace the strategy"),
        ("--save a.json --tests a.json", "would replace the --save file"),
        ("--save a.csv --advice", "--advice is for a module"),
        ("--save a.mjs --advice --to 1000", "leave out the advice"),
    ] {
        sandbox.refuses(&format!("export mine.keep {flags}"), because);
    }
    assert_eq!(sandbox.files(""), before);
    sandbox.run("export mine.keep --save bot.mjs --force");
    assert!(sandbox.read("bot.d.mts").contains("export function keep("));
}

#[test]
fn a_module_of_any_strategy_advises_as_the_command_does_in_a_round() {
    let sandbox = sandbox_with_a_fit("bot.fit");
    for strategy in ["casual", "greedy+human", "bot.fit:skill=9", "optimal --against greedy"] {
        sandbox.run(&format!("export {strategy} --advice --save bot.mjs --force"));
        for (position, arguments) in [
            (r#"{"roll": [6, 6, 4, 2, 3, 1]}"#, "664231"),
            (
                r#"{"kept": [1], "roll": [2, 4, 5, 6, 6], "target": 21}"#,
                "24566 --kept 1 --target 21",
            ),
            (r#"{"roll": [1, 4, 5, 5, 6, 6], "after": 2}"#, "145566 --after 2"),
            (r#"{"roll": [1, 4, 5, 5, 6, 6], "totals": [80, 9, 95]}"#, "145566 --totals 80,9,95"),
        ] {
            assert_advises_as_the_command(&sandbox, position, arguments);
        }
    }
    sandbox.run("export threes --rules threes --advice --save bot.mjs --force");
    assert_advises_as_the_command(&sandbox, r#"{"roll": [1, 2, 3, 3, 6]}"#, "12336 --rules threes");
}

#[test]
fn a_module_advises_by_the_totals_of_its_race_or_match() {
    let sandbox = sandbox_with_a_fit("bot.fit");
    let export = |flags: &str| {
        sandbox.run(&format!("export {flags} --rules small.toml --advice --save bot.mjs --force"))
    };
    let in_race = r#"{"roll": [2, 4, 5, 6], "totals": [25, 38]}"#;
    for strategy in ["casual", "optimal", "optimal --against optimal"] {
        export(&format!("{strategy} --race"));
        assert_advises_as_the_command(&sandbox, in_race, "2456 --totals 25,38 --rules small.toml");
    }
    export("casual --match 3");
    assert_advises_as_the_command(
        &sandbox,
        r#"{"roll": [2, 4, 5, 6], "totals": [9, 30], "turns_left": 1}"#,
        "2456 --totals 9,30 --turns-left 1 --rules small.toml",
    );

    let assert_refuses = |position, because| {
        let problem = advice_of_bot(&sandbox, position);
        assert!(problem.as_ref().is_none_or(|problem| problem.contains(because)), "{problem:?}");
    };
    assert_refuses(r#"{"roll": [2, 4, 5, 6], "target": 9}"#, "give the position its totals");
    export("casual");
    assert_refuses(in_race, "--race or --match");
    assert_refuses(r#"{"roll": [2, 4, 5, 6], "after": 12}"#, "up to 11 seats");
}
