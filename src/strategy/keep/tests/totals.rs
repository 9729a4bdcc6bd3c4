//! The names that tell how a race or a match stands.

use proptest::prelude::*;

use super::{parse, plain};
use crate::game::{Clock, Position, Rules, Sight, Situation, Totals};
use crate::strategy::{Policy, Walkable};
use crate::testing::{any_file_with_totals, any_rules, rules, seeded};
use crate::{Error, Player};

fn in_race(to_go: u16, rival_to_go: u16) -> Situation {
    let lead = rival_to_go as i16 - to_go as i16;
    Situation { totals: Totals { to_go, rival_to_go, lead, turns_left: 0 }, ..Situation::SOLO }
}

fn in_match(lead: i16, turns_left: u8) -> Situation {
    Situation { totals: Totals { lead, turns_left, ..Totals::NONE }, ..Situation::SOLO }
}

fn every_pair(goal: u16) -> Vec<Situation> {
    let mut situations = Vec::new();
    for to_go in 1..=goal {
        situations.extend((1..=goal).map(|rival_to_go| in_race(to_go, rival_to_go)));
    }
    situations
}

fn keeps_all_in_a_round(text: &str) -> bool {
    let rules = Rules::default();
    let position = Position::new(&rules, "1466".parse().unwrap(), "52".parse().unwrap()).unwrap();
    let bot = Player::from_keep("bot", &format!("{text}\notherwise keep highest")).unwrap();
    bot.keep(&position).unwrap() == position.roll()
}

#[test]
fn outside_a_race_or_a_match_the_goal_is_far_and_nobody_leads() {
    assert!(keeps_all_in_a_round("keep all if to_go == 10000 and rival_to_go == 10000"));
    assert!(keeps_all_in_a_round("keep all if lead == 0 and turns_left == 0"));
}

#[test]
fn a_parameter_hides_the_name_that_it_shares() {
    for name in ["to_go", "rival_to_go", "lead", "turns_left"] {
        let text = format!("keep all if {name} == 7\nparam {name} = 7 in 0..9");
        assert!(keeps_all_in_a_round(&text));
        assert_eq!(parse(&text).unwrap().sight(), Sight::NONE);
    }
}

#[test]
fn a_file_sees_only_the_totals_that_it_names() {
    let sight = |condition| parse(&format!("keep all if {condition}")).unwrap().sight();
    assert_eq!(sight("bank >= to_go"), Sight { to_go: true, ..Sight::NONE });
    assert_eq!(sight("not rival_to_go < 9"), Sight { rival_to_go: true, ..Sight::NONE });
    assert_eq!(
        sight("lead * turns_left > 3"),
        Sight { lead: true, turns_left: true, ..Sight::NONE }
    );
}

#[test]
fn conditions_cut_the_totals_into_few_classes() {
    let situations = every_pair(100);
    for (condition, expected) in [
        ("to_go > rival_to_go + 10", 2),
        ("to_go * to_go > 3 * rival_to_go", 2),
        ("rival_to_go <= 20 and to_go >= 21", 4),
        // Each distance that a turn can score, and all the others together.
        ("bank >= to_go", 25),
    ] {
        let file = parse(&format!("keep all if {condition}")).unwrap();
        let classes = file.classes("bot", &Rules::default(), &situations).unwrap();
        assert_eq!(classes.examples.len(), expected, "{condition}");
    }
}

#[test]
fn a_file_that_tells_too_many_totals_apart_is_refused() {
    let file = parse("keep all if spare * to_go > left * rival_to_go").unwrap();
    let classes = file.classes("bot", &Rules::default(), &every_pair(320));
    assert!(matches!(classes, Err(Error::TooCostly { .. })));
}

#[test]
fn a_product_of_totals_that_could_overflow_is_refused() {
    parse("keep all if to_go * to_go * to_go * to_go > 0").unwrap();
    for name in ["to_go", "rival_to_go", "lead"] {
        let error = parse(&format!("keep all if {} > 0", [name; 5].join(" * "))).unwrap_err();
        assert!(error.to_string().contains("could grow past the limit of 10^18"));
    }
}

#[test]
fn the_totals_settle_a_signature() {
    let signature = |worry, situation| {
        let mut file = parse("param worry = 0 in 0..50\nkeep 6s if rival_to_go <= worry").unwrap();
        file.params_mut()[0].value = worry;
        file.signature(&Rules::default(), situation)
    };
    assert_eq!(signature(20, in_race(60, 20)), signature(50, in_race(60, 20)));
    assert_ne!(signature(19, in_race(60, 20)), signature(20, in_race(60, 20)));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn files_that_read_totals_play_as_the_language_describes(
        text in any_file_with_totals(),
        toml in any_rules(),
        races in prop::collection::vec((0..40u16, 0..40u16), 8),
        matches in prop::collection::vec((-30..30i16, 0..4u8), 6),
    ) {
        let file = parse(&text).unwrap();
        let rules = rules(&toml.replace("'leader'", "2"));
        let mut situations = vec![Situation::SOLO];
        situations.extend(races.iter().map(|&(to_go, rival_to_go)| in_race(to_go, rival_to_go)));
        situations.extend(matches.iter().map(|&(lead, turns_left)| in_match(lead, turns_left)));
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
