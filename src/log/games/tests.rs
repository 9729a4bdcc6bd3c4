//! Races and matches as people write them down. Each turn here keeps its whole first roll.

use crate::game::Rules;
use crate::log::Log;
use crate::log::testing::{self, csv};
use crate::message::{Result, Setting};
use crate::testing::rules;

fn races(toml: &str, turns: &str) -> Result<Log> {
    Log::new(&rules(&format!("race_to = 40\n{toml}")))
        .races()
        .add("log", &csv("game,player", turns))
}

fn matches(toml: &str, turns: &str) -> Result<Log> {
    Log::new(&rules(toml)).matches(2).add("log", &csv("match,player", turns))
}

/// Game by game.
fn faced(log: &Log) -> String {
    let turns = log.games.iter().flat_map(|game| &game.turns);
    testing::faced(log, turns.map(|played| log.turn(played.turn)))
}

fn seats(log: &Log) -> Vec<usize> {
    log.games.iter().map(|game| game.seats).collect()
}

#[test]
fn each_turn_of_a_race_faces_what_its_total_leaves_to_go() {
    let plain = "1,Ann,20 1,Bo,24 1,Ann,12 1,Bo,20 2,Bo,12 2,Ann,0";
    let expected = "+0 +0 19+0 15+0 +0 +0";
    assert_eq!(faced(&races("", plain).unwrap()), expected);
    let numbered_once = "1,Ann,20 ,Bo,24 ,Ann,12 ,Bo,20 2,Bo,12 ,Ann,0";
    assert_eq!(faced(&races("", numbered_once).unwrap()), expected);
    let side_by_side = "a,Ann,20 b,Bo,12 A,Bo,24 a,Ann,12 b,Ann,0 a,Bo,20";
    assert_eq!(faced(&races("", side_by_side).unwrap()), expected);
}

#[test]
fn a_label_that_comes_back_is_pointed_out() {
    let abandoned = races("", "1,Ann,20 1,Bo,0 2,Ann,0 2,Bo,0 2,Ann,0 1,Ann,12").unwrap();
    assert!(abandoned.notes()[0].starts_with("Line 7 of log has the label of an earlier game"));
    let won = races("", "1,Ann,20 1,Bo,0 1,Ann,20 2,Ann,0 2,Bo,0 1,Bo,12").unwrap_err();
    assert!(won.to_string().contains("labels are used twice"), "{won}");
}

#[test]
fn a_column_headed_race_labels_the_games() {
    let turns = csv("Race,player", "1,Ann,20 1,Bo,0 2,Ann,0 2,Bo,0");
    assert_eq!(seats(&Log::new(&Rules::default()).races().add("log", &turns).unwrap()), [2, 2]);
}

#[test]
fn equal_turns_finish_the_round_and_a_playoff_follows_level_totals() {
    let turns = "1,Ann,20 1,Bo,0 1,Cy,24 1,Ann,24 1,Bo,0 1,Cy,20 1,Ann,12 1,Cy,20";
    let log = races("equal_turns = true\nties = 'playoff'", turns).unwrap();
    assert_eq!(faced(&log), "+0 +0 +0 19+0 24+1 20+0 +1 12+0");
    assert_eq!(races("equal_turns = true", turns).unwrap_err().setting(), Some(Setting::Ties));
}

#[test]
fn only_the_last_round_of_a_match_has_targets_whatever_the_rows_say() {
    let turns = "1,Ann,5,12 1,Bo,5,20 1,Ann,5,20 1,Bo,5,0";
    let log = Log::new(&Rules::default()).matches(2).add("log", &csv("game,player,target", turns));
    let log = log.unwrap();
    assert_eq!(faced(&log), "+0 +0 +1 12+0");
    assert_eq!(log.notes(), ["Columns not used in log: `target`."]);
}

#[test]
fn a_row_a_roll_gives_the_same_turns() {
    let csv = "match,player,roll,keep\n1,Ann,143322,1433\n,Ann,33,33\n,Bo,145555,145555\n\
               ,Ann,145555,145555\n,Bo,222222,222222";
    let log = Log::new(&Rules::default()).matches(2).add("log", csv).unwrap();
    assert_eq!(faced(&log), "+0 +0 +1 12+0");
}

#[test]
fn seats_tell_apart_two_players_of_one_name() {
    let turns = "1,bot,2,20 1,bot,1,24 1,bot,2,20";
    let log = Log::new(&rules("race_to = 40")).races().add("log", &csv("game,player,seat", turns));
    assert_eq!(faced(&log.unwrap()), "+0 +0 19+0");
}

#[test]
fn a_game_that_stops_in_its_first_round_is_at_the_table_of_its_neighbour() {
    let log = races("", "1,Bo,12 2,Ann,20 2,Bo,0 2,Cy,0 2,Ann,20 3,Cy,0 3,Ann,0").unwrap();
    assert_eq!(seats(&log), [3, 3, 3]);
    assert!(log.notes().is_empty());

    let log = races("", "1,Ann,20 1,Bo,0 1,Cy,0 1,Ann,20 2,Di,0").unwrap();
    assert_eq!(seats(&log), [3, 2]);
    assert!(log.notes()[0].starts_with("Nobody has a second turn in 1 game"));
}

#[test]
fn races_that_do_not_fit_the_goal_point_to_it() {
    for (turns, because) in [
        (
            "1,Ann,20 1,Bo,0 1,Ann,24 1,Bo,0",
            "log:5: this turn comes after a race to 40 has been won",
        ),
        ("1,Ann,20 1,Bo,0 2,Ann,20 2,Bo,0 3,Ann,0 3,Bo,20", "none of the 3 races in log"),
    ] {
        let error = races("", turns).unwrap_err();
        assert!(error.to_string().starts_with(because), "{error}");
        assert_eq!(error.setting(), Some(Setting::RaceTo));
    }
}

#[test]
fn rows_that_no_match_could_have_are_refused_with_their_line() {
    for (turns, because) in [
        ("1,Ann,20 1,Bo,0 1,Bo,24", "log:4: `Bo` rolls here, but `Ann` is next"),
        ("1,Ann,20 1,Bo,0 1,Ann,24 1,Bob,0", "log:4: `Ann` rolls here, but `Bob` is next"),
        ("1,Ann,20 1,Ann,0", "log:2: this match has only `Ann` in it"),
        ("1,A,0 1,B,0 1,A,0 1,B,12 1,A,0", "log:6: this turn comes after a match of 2 rounds"),
    ] {
        let error = matches("", turns).unwrap_err().to_string();
        assert!(error.starts_with(because), "{error}");
    }
    assert!(matches("rolls = 'leader'", "1,Ann,20").is_err());
}

#[test]
fn rounds_that_are_missing_or_out_of_order_are_refused() {
    let read = |turns: &str| {
        Log::new(&Rules::default()).matches(2).add("log", &csv("match,round,player", turns))
    };
    for (turns, because) in [
        ("1,1,Bo,0 1,1,Ann,20 1,0,Bo,12", "log:4: round 0 comes after round 1"),
        ("1,1,Bo,0 1,1,Ann,20 1,3,Bo,12", "log:4: round 3 comes after round 1"),
        ("1,2,Bo,0 1,2,Ann,20 1,1,Bo,12", "log:2: this match begins with round 2"),
    ] {
        let error = read(turns).unwrap_err().to_string();
        assert!(error.starts_with(because), "{error}");
    }
    let counted_on = "1,1,A,0 1,1,B,0 1,2,A,0 1,2,B,12 2,3,A,0 2,3,B,0";
    assert_eq!(seats(&read(counted_on).unwrap()), [2, 2]);
}

#[test]
fn a_skipped_row_takes_the_rest_of_its_game_with_it() {
    let turns =
        csv("match,player", "1,Ann,20 1,Bo,? 1,Ann,0 1,Bo,0 2,Ann,0 2,Bo,0 2,Ann,0 2,Bo,12");
    let log = Log::new(&Rules::default()).skip_bad(true).matches(2).add("log", &turns).unwrap();
    assert_eq!((log.files[0].turns, log.files[0].skipped), (5, 3));
    assert_eq!(faced(&log), "+0 +0 +0 +1 0+0");
}

#[test]
fn a_copy_adds_no_games_and_another_file_numbers_its_own() {
    let first = "1,Ann,20 1,Bo,24 1,Ann,20";
    let log = races("", first).unwrap().add("copy", &csv("game,player", first)).unwrap();
    let log = log.add("next", &csv("game,player", "1,Bo,24 1,Ann,0 1,Bo,24")).unwrap();
    assert_eq!(seats(&log), [2, 2]);
}

#[test]
fn rounds_under_the_header_of_a_sitting_are_still_rounds() {
    let header = "player,rolls,keeps,target,after,game,seat";
    let contest = |first_row: &str| {
        let csv = format!("{header}\n{first_row}\n");
        Log::new(&Rules::default()).add("log", &csv).unwrap().contest()
    };
    assert!(contest("Ann,145555,,,0,1,1").is_some());
    assert!(contest("Ann,145555,,,1,1,1").is_none());
    assert!(contest("Ann,145555,,,,1,1").is_none());
}
