//! Rounds as people write them down. Each turn here keeps its whole first roll.

use proptest::prelude::*;

use crate::game::Ties;
use crate::log::Log;
use crate::log::testing::{csv, faced};
use crate::message::Result;
use crate::testing::{any_rules, players, raw_rounds, rules, seeded, without_columns};

fn read(toml: &str, turns: &str) -> Result<Log> {
    Log::new(&rules(toml)).add("log", &csv("round,player", turns))
}

fn all_faced(log: &Log) -> String {
    faced(log, log.wanted_turns())
}

#[test]
fn a_turn_faces_the_best_score_before_it_and_a_second_turn_begins_a_playoff() {
    let turns = "1,Ann,20 ,Bo,12 ,Cy,20 Playoff,Ann,0 ,Cy,12 2,Bo,0 2,Ann,24";
    assert_eq!(all_faced(&read("", turns).unwrap()), "+2 20+1 20+0 +1 0+0 +1 0+0");
    let bills = read("stakes = 'loser-pays'", "1,Ann,20 1,Bo,12 1,Cy,24").unwrap();
    assert_eq!(all_faced(&bills), "+2 20+1 12+0");
}

#[test]
fn what_a_row_says_stands_and_counts_for_the_turns_below() {
    let turns =
        csv("round,player,target,after", "1,Bo,22,3,12 1,Cy,,,24 1,Di,,,0 2,Bo,,0,12 2,Cy,,0,0");
    let log = Log::new(&rules("")).add("log", &turns).unwrap();
    assert_eq!(all_faced(&log), "22+3 22+2 24+1 +0 +0");
}

#[test]
fn rows_that_say_all_that_they_faced_may_be_in_any_order() {
    let sorted = csv("round,player,target,after", "1,Bo,20,1,24 1,Ann,,2,20 1,Cy,24,0,0");
    assert_eq!(all_faced(&Log::new(&rules("")).add("log", &sorted).unwrap()), "20+1 +2 24+0");
}

#[test]
fn a_label_that_comes_back_goes_on_only_with_a_round_that_has_room() {
    let two_tables = read("", "a,Ann,20 b,Cy,12 A,Bo,20 b,Di,0 a,Ann,0 c,Di,0 a,Bo,12").unwrap();
    assert_eq!(all_faced(&two_tables), "+1 20+0 +1 0+0 +1 12+0 +0");
    assert!(two_tables.notes()[0].contains("go on with it: lines 4, 5, 6 and 8."));

    let two_nights = read("", "1,Ann,20 1,Bo,0 2,Bo,0 2,Ann,12 1,Cy,24 1,Ann,12").unwrap();
    assert_eq!(all_faced(&two_nights), "+1 20+0 +1 0+0 +1 24+0");
    assert!(two_nights.notes().is_empty());

    let numbered_alike = csv("tableId,Round #,player", "1,1,Ann,20 ,,Bo,0 2,1,Cy,12 ,,Di,0");
    let log = Log::new(&rules("")).add("log", &numbered_alike).unwrap();
    assert_eq!(all_faced(&log), "+1 20+0 +1 12+0");
}

#[test]
fn no_round_goes_on_into_another_file_or_takes_in_turns_with_no_label() {
    let log = read("", "1,Ann,20 1,Bo,0").unwrap();
    let log = log.add("next", &csv("round,player", ",Cy,12 ,Di,12 1,Cy,24 1,Di,0")).unwrap();
    assert_eq!(all_faced(&log), "+1 20+0 +0 +0 +1 24+0");
}

#[test]
fn a_skipped_row_takes_the_turns_that_depend_on_it() {
    let skipping = |csv: &str| Log::new(&rules("")).skip_bad(true).add("log", csv).unwrap();
    let log = skipping(&csv("round,player", "1,Ann,20 1,Bo,? 1,Cy,0 2,Ann,12 2,Bo,0"));
    assert_eq!((all_faced(&log).as_str(), log.files[0].skipped), ("+1 12+0", 3));
    let log = skipping(&csv("round,player,target,after", "1,Ann,,2,20 1,Bo,20,1,? 1,Cy,20,0,0"));
    assert_eq!((all_faced(&log).as_str(), log.files[0].skipped), ("+2 20+0", 1));

    // A broken line may be the last of one round or the first of the next.
    let turn = |round, player| {
        format!(r#"{{"round":{round},"player":"{player}","rolls":146666,"keeps":"all"}}"#)
    };
    let lines = [turn(1, "A"), "{".into(), turn(2, "B"), turn(3, "A"), turn(3, "B")];
    assert_eq!(all_faced(&skipping(&lines.join("\n"))), "+1 24+0");
}

/// How many rounds are whole, and the notes.
fn whole(toml: &str, turns: &str) -> (usize, String) {
    let log = read(toml, turns).unwrap();
    let count = log.whole_rounds.iter().map(|rounds| log.settled(rounds).count()).sum();
    (count, log.notes().join(" "))
}

#[test]
fn a_round_is_whole_if_it_ends_as_its_tie_rule_says() {
    let tie = "1,Ann,20 1,Bo,12 1,Cy,20";
    let played_off = format!("{tie} 1,Cy,0 1,Ann,12");
    let carried = format!("{tie} 2,Bo,0 2,Cy,12 2,Ann,0");
    for (toml, turns) in
        [("ties = 'playoff'", &*played_off), ("ties = 'later'", tie), ("ties = 'carry'", &carried)]
    {
        assert_eq!(whole(toml, turns), (1, String::new()), "{toml}");
    }
    let (count, note) = whole("", &played_off);
    assert!(count == 1 && note.starts_with("log has playoffs, but"), "{note}");
    let (count, note) = whole("", &carried);
    assert!(count == 2 && note.contains("taken to be split, in 1 round of log: line 2."), "{note}");
    for (toml, turns) in [
        ("ties = 'playoff'", tie),
        ("ties = 'split'", &played_off),
        ("", &format!("{tie} 1,Bo,0 1,Ann,12")),
        ("", "1,Ann,20 1,Bo,12 1,Ann,0 1,Bo,0"),
    ] {
        let (count, note) = whole(toml, turns);
        assert!(count == 0 && note.starts_with("No pot is counted for 1 round"), "{turns}: {note}");
    }
}

#[test]
fn a_turn_past_the_cap_of_its_first_seat_is_refused() {
    let csv = "round,player,rolls,keeps\n1,Ann,146666,\n1,Bo,146652|66,1466";
    let error = Log::new(&rules("rolls = 'leader'")).add("log", csv).unwrap_err().to_string();
    assert!(
        error.starts_with("log:3: this turn has 2 rolls, but the first seat used 1"),
        "{error}"
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_order_of_a_rounds_turns_gives_what_they_really_faced(
        toml in any_rules(),
        ties in prop::sample::select(&Ties::ALL),
        loser_pays: bool,
    ) {
        let stakes = if loser_pays && ties != Ties::Carry { "stakes = 'loser-pays'" } else { "" };
        let rules = rules(&format!("{toml}ties = '{ties}'\n{stakes}"));
        let (raw, _) = raw_rounds(&rules, &players("greedy chase veteran"), 200);
        let situations = |csv: &str| -> Vec<_> {
            let log = Log::new(&rules).add("log", csv).unwrap();
            log.wanted_turns().map(|turn| turn.situation()).collect()
        };
        let written = without_columns(&raw, &["round"]);
        let left_to_us = without_columns(&raw, &["target", "target_is_bust", "after", "cap"]);
        prop_assert_eq!(situations(&left_to_us), situations(&written));
        prop_assert_eq!(situations(&raw), situations(&written));
    }
}

#[test]
fn a_log_of_the_coach_page_needs_no_note_whatever_its_players_are_called() {
    let night = "round,seat,player,rolls,keeps,score,target,after\n\
                 1,1,Winner,,,20,,1\n1,2,Total Eclipse,,,20,20,0\n\
                 1,1,Winner,,,bust,,1\n1,2,Total Eclipse,,,12,bust,0\n";
    let log = Log::new(&rules("")).add("log", night).unwrap();
    assert_eq!(all_faced(&log), "+1 20+0 +1 0+0");
    assert_eq!(log.notes(), [""; 0]);

    let summed = Log::new(&rules("")).add("log", &format!("{night},,Best,,,20,20,1\n")).unwrap();
    assert_eq!(all_faced(&summed), all_faced(&log));
}
