//! Helpers for the unit tests: generated rules and strategies, and checks on figures.
//!
//! | What is fast | Is checked against | On |
//! |---|---|---|
//! | the turn kernel, and a comparison's counts | a stepped `Turn` with the same dice | each kind of play; generated rules and strategies |
//! | the kernels of rounds and contests | the stepped game with the same dice | generated rules and strategies |
//! | `planner`'s rough worths | the solver's keeps | generated contests |
//! | the exact round and contest | every way that the game can be stepped | games of two dice |
//! | the solver | every keep of every throw of a `Turn` | generated games of two and three dice |
//! | blunder rates | turns played with dice | `human` after `chase` |
//! | the keep compiler | a die-by-die interpreter | generated rules and files |
//! | the coach page, in Chromium | `advise`, and `review` of its logs | each game, under several rules |
//! | simulated figures | the exact engine | generated rules and strategies; one tournament |
//!
//! A tournament is made of the round kernel's blocks, and has no stepped test of its own.

mod contests;
mod raw_files;
mod stepped;

pub use contests::{any_contest, any_entrant, hasty, watchful};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
pub use raw_files::{collect, raw_rounds, without_columns};
pub use stepped::every_ending;

use crate::{Measure, Player, Rules, Ties};

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1424),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    }
}

pub fn rules(toml: &str) -> Rules {
    Rules::from_toml(toml).unwrap()
}

pub fn players(names: &str) -> Vec<Player> {
    names.split_whitespace().map(|name| Player::built_in(name).unwrap()).collect()
}

pub fn player(name: &str) -> Player {
    players(name).remove(0)
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

/// The exact figure is within five standard errors, which chance breaks once in a million.
#[track_caller]
pub fn assert_agrees(measure: Measure) {
    let estimate = measure.simulated.unwrap();
    assert_close(estimate.value, measure.exact.unwrap(), 2.5 * estimate.margin() + 1e-12);
}

/// The TOML of a turn's rules, under which scores vary.
pub fn any_rules() -> impl Strategy<Value = String> {
    let qualifiers = prop::collection::vec(1..=6u8, 0..=3);
    let values = prop_oneof![Just([1, 2, 3, 4, 5, 6]), prop::array::uniform6(0..=10u8)];
    let rolls = select(&[
        "",
        "",
        "",
        "rolls = 1\n",
        "rolls = 3\n",
        "rolls = 'leader'\n",
        "rolls = 2\nmust_keep = false\n",
        "rolls = 3\nmust_keep = false\nin_order = true\n",
        "in_order = true\n",
        "together = true\n",
        "rolls = 'leader'\ntogether = true\n",
        "rolls = 3\nmust_keep = false\nin_order = true\ntogether = true\n",
    ]);
    (2..=6usize, qualifiers, values, select(&["high", "high", "low"]), rolls).prop_map(
        |(dice, mut qualifiers, mut values, wins, rolls)| {
            // A cap multiplies the situations, so those games are kept small.
            let dice = if rolls.contains("leader") { dice.min(4) } else { dice };
            qualifiers.truncate(dice - 1);
            values[0] = (values[5] + 1) % 11;
            format!(
                "dice = {dice}\nqualifiers = {qualifiers:?}\nvalues = {values:?}\nwins = \
                 '{wins}'\n{rolls}"
            )
        },
    )
}

/// The same, such that a race can be run.
pub fn any_race_rules() -> impl Strategy<Value = String> {
    any_rules().prop_map(|toml| toml.replace("low", "high").replace("'leader'", "2"))
}

/// A turn's rules with a tie rule, and perhaps side payments or a loser who pays.
pub fn any_table_rules() -> impl Strategy<Value = String> {
    let payments = prop_oneof![Just((0, 1)), (0..4, 0..5)];
    (any_rules(), select(&Ties::ALL), payments, 0..3).prop_map(
        |(turn, ties, (bust, midnight), stakes)| match stakes {
            0 if ties != Ties::Carry => format!("{turn}ties = '{ties}'\nstakes = 'loser-pays'"),
            _ => format!("{turn}ties = '{ties}'\nbust_pays = {bust}\nmidnight_pays = {midnight}"),
        },
    )
}

const NAMES: [&str; 18] = [
    "rolled",
    "taken",
    "left",
    "missing",
    "spare",
    "score",
    "bank",
    "die",
    "target",
    "need",
    "after",
    "showing(6)",
    "showing(1)",
    "kept(5)",
    "kept(4)",
    "p",
    "roll_number",
    "rolls_left",
];
const NAMES_OF_TOTALS: [&str; 4] = ["to_go", "rival_to_go", "lead", "turns_left"];

fn any_number(names: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let names = select(names.to_vec());
    let literal = prop_oneof![0..7, 0..7, 7..25].prop_map(|number: i32| number.to_string());
    let atom = prop_oneof![names.prop_map(String::from), literal];
    atom.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), select(&["+", "-", "*", "* -"]), inner)
            .prop_map(|(a, sign, b)| format!("({a} {sign} {b})"))
    })
}

fn any_condition(names: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let relations = select(&["<", "<=", "==", "!=", ">=", ">"]);
    let comparison = (any_number(names), relations, any_number(names));
    let flag = select(&["qualified", "bank_wins", "has_target"]).prop_map(String::from);
    let comparison = comparison.prop_map(|(a, sign, b)| format!("({a} {sign} {b})"));
    let atom = prop_oneof![1 => flag, 3 => comparison];
    atom.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), select(&["and", "or", "and not", "==", "!="]), inner)
            .prop_map(|(a, word, b)| format!("({a} {word} {b})"))
    })
}

/// The text of a keep file that keeps something in every position, and reads no totals.
pub fn any_keep_file() -> impl Strategy<Value = String> {
    any_file_of(&NAMES)
}

/// The same, where about half of the names tell how a race or a match stands.
pub fn any_file_with_totals() -> impl Strategy<Value = String> {
    any_file_of(&[&NAMES[..], &NAMES_OF_TOTALS.repeat(4)].concat())
}

fn any_file_of(names: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let actions = select(&[
        "keep qualifiers",
        "keep one qualifier",
        "keep 6s",
        "keep 5s",
        "keep 1s",
        "keep one 4",
        "keep one 6",
        "keep any",
        "keep highest",
        "keep lowest",
        "keep all",
        "stop",
    ]);
    let long =
        prop::collection::vec(any_condition(names), 8).prop_map(|parts| parts.join(" and not "));
    let conditions = prop_oneof![9 => any_condition(names), 1 => long];
    let rule = (select(&["", "", "otherwise "]), actions, conditions).prop_map(
        |(otherwise, action, condition)| match action {
            "stop" => format!("stop if taken > 0 and {}", condition.replace("die", "left")),
            "keep all" => format!("{otherwise}keep all if {}", condition.replace("die", "left")),
            _ => format!("{otherwise}{action} if {condition}"),
        },
    );
    let first = select(&[
        "",
        "",
        "keep qualifiers\n",
        "keep qualifiers\n",
        "keep qualifiers if chance(70) or need > 20\n",
        "keep any if chance(p) != (die > 4)\nkeep 1s if chance(40) and not chance(15)\n",
    ]);
    (first, prop::collection::vec(rule, 0..6), 0..5).prop_map(|(first, rules, p)| {
        format!("param p = {p} in 0..4\n{first}{}\notherwise keep highest\n", rules.join("\n"))
    })
}

pub fn any_player() -> impl Strategy<Value = Player> {
    any_player_of(any_keep_file)
}

/// A player for a race or a match. Most of them read the totals.
pub fn any_contestant() -> impl Strategy<Value = Player> {
    any_player_of(|| prop_oneof![1 => any_keep_file(), 2 => any_file_with_totals()])
}

/// One of the files that `any_text` makes, or a crowd of them.
fn any_player_of<Text: Strategy<Value = String>>(
    any_text: fn() -> Text,
) -> impl Strategy<Value = Player> {
    let file = || any_text().prop_map(|text| Player::from_keep(&text, &text).unwrap());
    let crowd = prop::collection::vec((file(), 0.5..3.0), 2..4)
        .prop_map(|members| Player::crowd("crowd", members).unwrap());
    prop_oneof![5 => file(), 1 => crowd]
}
