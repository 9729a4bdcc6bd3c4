//! The keep language: what files play, and how bad ones are refused.

mod plain;
mod totals;

use proptest::prelude::*;

use super::{Interpreter, KeepFile};
use crate::game::{Clock, Dice, Holding, Position, Rank, Rules, Score, Situation};
use crate::strategy::Policy;
use crate::testing::{any_keep_file, any_rules, player, rules, seeded};
use crate::text::{Text, tidy};
use crate::{Error, Player};

fn parse(text: &str) -> crate::Result<KeepFile> {
    KeepFile::parse("bot.keep", text.into())
}

fn keep(text: &str, kept: &str, roll: &str, target: Option<u8>) -> String {
    let rules = Rules::default();
    let mut position = Position::new(&rules, kept.parse().unwrap(), roll.parse().unwrap()).unwrap();
    if let Some(target) = target {
        position = position.with_target(Score::Points(target)).unwrap();
    }
    Player::from_keep("bot", text).unwrap().keep(&position).unwrap().to_string()
}

#[test]
fn greedy_plays_the_worked_turns() {
    let rules = Rules::default();
    for (rolls, keeps, score) in
        [("664231 52 6", "1466 5 6", 23), ("321665 411 12 3", "166 4 2 3", 17)]
    {
        let mut kept = Dice::NONE;
        for (roll, expected) in rolls.split(' ').zip(keeps.split(' ')) {
            let position = Position::new(&rules, kept, roll.parse().unwrap()).unwrap();
            let keep = player("greedy").keep(&position).unwrap();
            assert_eq!(keep.to_string(), expected);
            kept = kept.plus(keep);
        }
        assert_eq!(rules.score(kept), Score::Points(score));
    }
}

#[test]
fn each_rule_offers_what_it_says() {
    for (text, roll, expected) in [
        ("keep 6s if spare > 0", "666666", "6666"),
        ("keep one 6", "666123", "6"),
        ("keep one qualifier", "414233", "1"),
        ("keep one qualifier if die == 4", "414233", "4"),
        ("keep any if taken < 3 and die != 5", "654321", "346"),
        ("keep highest if die < 6\nkeep lowest", "654322", "2"),
        ("keep 6s\nstop if taken == 1\nkeep all", "654321", "6"),
        ("otherwise keep 6s\notherwise keep 5s", "665521", "66"),
        ("keep all if 2 + 3 * 4 == 14 and not 1 > 2 or 1 > 2", "222222", "222222"),
    ] {
        assert_eq!(keep(text, "", roll, None), expected, "{text}");
    }
}

#[test]
fn a_tie_is_not_a_winning_bank() {
    let text = "keep all if bank_wins\notherwise keep highest";
    assert_eq!(keep(text, "1466", "53", Some(19)), "35");
    assert_eq!(keep(text, "1466", "53", Some(20)), "5");
    assert_eq!(keep(text, "1466", "53", None), "5");
}

#[test]
fn mistakes_are_placed_and_explained() {
    for (text, expected) in [
        (
            "keep qualifiers\nkeep 6s if qualifed",
            "bot.keep:2:12: unknown name `qualifed`\nhelp: did you mean `qualified`?",
        ),
        ("keep 6", "`keep 6s` for every one, or `keep one 6`"),
        ("keep 7s", "a die shows 1 to 6"),
        ("keep all if spare", "this is a number, where true or false is needed"),
        ("keep all if qualified + 1 > 0", "this is true or false, where a number is needed"),
        ("keep all if die > 3", "`die` has no meaning in `keep all`"),
        ("keep all if left = 3", "compare with `==`"),
        ("keep all if left ≥ 3", "write `>=`"),
        ("keep all if left => 3", "write `>=`"),
        ("keep all if left =< 3", "write `<=`"),
        ("keep all if left ≠ 3", "write `!=`"),
        ("keep all if need > 4 × spare", "multiply with `*`"),
        ("keep all if 4×spare > need", "multiply with `*`"),
        ("param x = 9 in 0..5\nkeep all", "9 is outside the range 0..5"),
        ("param left = 1 in 0..5\nkeep all", "already taken"),
        ("# nothing", "no rules"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn limits_hold_at_their_edges() {
    let nested =
        |depth: usize| format!("keep all if {}qualified{}", "(".repeat(depth), ")".repeat(depth));
    let sum = |operands: usize| format!("keep all if {}1 > 0", "1+".repeat(operands - 2));
    for text in [nested(64), "keep all\n".repeat(500), sum(2000)] {
        parse(&text).unwrap();
    }
    for (text, expected) in [
        (nested(65), "brackets are nested past the limit of 64 deep"),
        ("keep all\n".repeat(501), "past the limit of 500 rules"),
        (
            format!("keep all if {}qualified", "not ".repeat(200_000)),
            "`not` is nested past the limit of 64 deep",
        ),
        (sum(2001), "past the limit of 2,000 names and numbers"),
        (sum(400_000), "past the limit of 2,000 names and numbers"),
        (
            "keep all if 999999999 * 999999999 * 999999999 > 0".to_owned(),
            "could grow past the limit of 10^18",
        ),
    ] {
        assert!(parse(&text).unwrap_err().to_string().contains(expected), "{expected}");
    }
}

#[test]
fn settings_have_one_signature_where_the_situation_hides_their_difference() {
    let rules = Rules::default();
    let text = "param gamble_at = 0 in 0..24\nparam fives = 0 in 0..4
        keep 5s if target >= gamble_at and spare <= fives";
    let against_23 = Situation::facing(rules.rank_of("145666".parse().unwrap()));
    let signature = |gamble_at, fives| {
        let mut file = parse(text).unwrap();
        file.params_mut()[0].value = gamble_at;
        file.params_mut()[1].value = fives;
        file.signature(&rules, against_23)
    };
    assert_eq!(signature(0, 2), signature(23, 2));
    assert_eq!(signature(24, 2), signature(24, 3));
    assert_ne!(signature(23, 2), signature(24, 2));
    assert_ne!(signature(23, 2), signature(23, 3));
}

#[test]
fn only_reachable_positions_must_keep_something() {
    let file = parse("keep all if has_target").unwrap();
    let compile = |situation| {
        Policy::compile(&file, "bot", &Rules::default(), &[situation], &Default::default())
    };
    assert!(compile(Situation::facing(Rank::BUST)).is_ok());
    let error = compile(Situation::SOLO).unwrap_err().to_string();
    assert!(error.contains("keeps nothing from the roll 111111"), "{error}");
}

#[test]
fn saving_changes_only_the_values() {
    let before =
        b"# caf\xe9\r\nPARAM\xa0a = 10 in -5..20 # 10\r\nparam b=1 in 0..100\r\nkeep all".to_vec();
    let mut file = KeepFile::parse("bot.keep", Text::decode(before)).unwrap();
    file.params_mut()[0].value = -3;
    file.params_mut()[1].value = 100;
    assert_eq!(
        file.to_bytes("to win"),
        b"# caf\xe9\r\nPARAM\xa0a = -3 in -5..20 # 10\r\nparam b=100 in 0..100\r\nkeep all\r\n\r\n\
          # Tuned by midnight-sim to win\r\n"
    );
}

/// A spread of targets and then none, each with and without seats to come.
fn some_situations(rules: &Rules) -> Vec<Situation> {
    let ranks = rules.ranks().step_by(rules.ranks().len().div_ceil(6));
    let mut situations = Vec::new();
    for target in ranks.map(Some).chain([None]) {
        let cap = if target.is_some() { *rules.caps().end() / 2 } else { 0 };
        for after in [0, 3] {
            situations.push(Situation::in_heat(cap, target, after));
        }
    }
    situations
}

/// Some letters typed in the place of others.
#[derive(Debug)]
struct Edit {
    place: prop::sample::Index,
    deleted: usize,
    typed: String,
}

fn any_edits() -> impl Strategy<Value = Vec<Edit>> {
    let typed = "\\PC{0,2}|[()\n\r#=*.0-9 -]{0,14}";
    let edit = (any::<prop::sample::Index>(), 0..6usize, typed)
        .prop_map(|(place, deleted, typed)| Edit { place, deleted, typed });
    prop::collection::vec(edit, 1..4)
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for edit in edits {
        let start = edit.place.index(letters.len());
        let end = letters.len().min(start + edit.deleted);
        letters.splice(start..end, edit.typed.chars());
    }
    letters.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn compiled_files_play_as_the_language_describes(text in any_keep_file(), toml in any_rules()) {
        let file = parse(&text).unwrap();
        let rules = rules(&toml);
        let situations = some_situations(&rules);
        let policy =
            Policy::compile(&file, "bot", &rules, &situations, &Default::default()).unwrap();
        for situation in situations {
            for decision in policy.play(situation).decisions(&rules, Clock::Counts) {
                let position = Position::at(&rules, decision.from, decision.roll, situation);
                let weight = plain::chance_of(&file, position, decision.keep());
                prop_assert!((decision.weight - weight).abs() < 1e-12, "{}", position);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_is_read_or_refused_at_a_real_place(
        text in any_keep_file(),
        edits in any_edits(),
    ) {
        let text = edited(&text, &edits);
        match parse(&text) {
            Ok(file) => {
                let rules = Rules::default();
                let from = Holding::START.after("1".parse().unwrap());
                let roll = "45566".parse().unwrap();
                let ways = Interpreter::new(&file, &rules, &[Situation::SOLO]).explain(from, roll);
                let total: f64 = ways.iter().map(|way| way.weight).sum();
                prop_assert!((total - 1.0).abs() < 1e-12);
                prop_assert!(ways.iter().all(|way| roll.contains(way.keep())));
                prop_assert!(parse(&file.to_text()).is_ok());
            }
            Err(Error::File(error)) => {
                let tidied = tidy(&text);
                let line = tidied.split('\n').nth(error.line - 1).unwrap();
                prop_assert!(error.column <= line.chars().count() + 1);
            }
            Err(other) => prop_assert!(false, "{other}"),
        }
    }
}
