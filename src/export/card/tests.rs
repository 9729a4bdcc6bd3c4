//! The wording of cards for races and matches.

use proptest::prelude::*;

use super::Card;
use crate::testing::{any_contestant, any_rules, player, players, rules, seeded};
use crate::{Goal, Player, Rules, Table};

fn card(text: &str) -> Card {
    Card::new(&Player::from_keep("bot", text).unwrap(), &Rules::default()).unwrap()
}

#[test]
fn the_totals_are_put_as_a_player_would_say_them() {
    for (condition, words) in [
        ("to_go < 21", "you have at most 20 points to go"),
        ("rival_to_go >= 30", "the nearest rival has at least 30 points to go"),
        ("lead > 0", "you are at least 1 point ahead"),
        ("lead >= 0", "you are not behind"),
        ("lead >= -5", "you are not more than 5 points behind"),
        ("lead < -9", "you are at least 10 points behind"),
        ("lead <= 4", "you are not more than 4 points ahead"),
        ("lead == -2", "your lead is exactly -2"),
        ("turns_left == 0", "this is your last turn"),
        ("turns_left > 1", "you have at least 2 turns left after this one"),
        ("bank >= to_go", "your score for stopping now is at least your distance to go"),
        (
            "to_go > rival_to_go + 10",
            "your distance to go is at least the nearest rival's distance to go plus 11",
        ),
    ] {
        let card = card(&format!("keep 6s if {condition}"));
        assert_eq!(card.rules[0].to_string(), format!("Keep 6s if {words}."));
    }
}

#[test]
fn a_rule_that_no_totals_can_meet_is_left_out() {
    let card = card("keep 6s if to_go < 0\nkeep 5s if to_go == 10000\nkeep 4s if turns_left >= 0");
    let lines: Vec<usize> = card.rules.iter().map(|rule| rule.line).collect();
    assert_eq!(lines, [2, 3]);
    assert!(card.rules[1].conditions.is_empty());
}

#[test]
fn the_target_is_explained_for_the_game_that_the_file_is_meant_for() {
    let explains = |card: &Card, words: &str| card.notes.iter().any(|note| note.contains(words));
    let for_races = card("keep all if has_target and to_go < 9");
    assert_eq!(for_races.rules[0].conditions[0], "if there is a target");
    assert!(explains(&for_races, "in a race") && !explains(&for_races, "match"));
    let for_matches = card("keep all if bank_wins and turns_left == 0");
    assert!(explains(&for_matches, "last round of a match") && !explains(&for_matches, "race"));
    assert!(explains(&card("keep all if bank_wins"), "the best score so far"));

    let race = Table { race: true, ..Table::new(Rules::default(), Goal::Win, players("chase")) };
    assert!(explains(&Card::at_table(&player("expert"), &race).unwrap(), "in a race"));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn every_file_that_reads_totals_has_a_card(own in any_contestant(), toml in any_rules()) {
        for file in own.turn_takers() {
            prop_assert!(!Card::new(file, &rules(&toml)).unwrap().rules.is_empty());
        }
    }
}
