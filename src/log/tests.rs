//! Reading logs as people type and save them.

use proptest::prelude::*;

use super::Log;
use crate::game::{Rank, Rules, Score};
use crate::message::{Error, Result};

const BY_TURN: &str =
    "player,target,rolls,keeps\nBo,,321665|411|12|3,166|4|2|3\nAnn,22,664231|52|6,1466|5|6\n";
const BY_ROLL: &str =
    "player,roll,keep,kept\nAnn,664231,1466,\nBo,146666,146666,\nAnn,52,5,1466\nAnn,6,6,14566\n";

fn read(csv: &str) -> Result<Log> {
    Log::new(&Rules::default()).add("log", csv)
}

/// Each turn in words, sorted, to compare logs by.
fn turns(csv: &str) -> Vec<String> {
    let log = read(csv).unwrap();
    let mut turns = Vec::new();
    for turn in log.wanted_turns() {
        let rolls: Vec<_> = log.rolls(turn).map(|roll| (roll.from, roll.roll, roll.keep)).collect();
        turns.push(format!("{} {:?} {rolls:?}", log.players.of(turn.player), turn.situation()));
    }
    turns.sort();
    turns
}

#[test]
fn a_row_gives_its_player_target_rolls_and_keeps() {
    let log = read(BY_TURN).unwrap();
    let [bo, ann] = &log.turns[..] else { panic!("the log has two turns") };
    assert_eq!(log.players.of(ann.player), "Ann");
    assert_eq!(bo.situation().target, None);
    assert_eq!(log.rules.score_at(ann.situation().target.unwrap()), Score::Points(22));
    let rolls: Vec<String> =
        log.rolls(ann).map(|roll| format!("{}:{}", roll.roll, roll.keep)).collect();
    assert_eq!(rolls, ["123466:1466", "25:5", "6:6"]);
    assert_eq!(log.rules.score_at(ann.rank()), Score::Points(23));
}

#[test]
fn all_shapes_read_alike_however_they_are_typed() {
    for csv in [
        "Friday\n\nKEEPS;Strategy;Rolls;Target\n1 4 6 6 | 5; Ann ;6,6,4,2,3,1 | 5-2 | ⚅;22.0\n166|4|2|;Bo;321665|411|12|3;none",
        "player,roll,keep,kept,target\nAnn,664231,1466,,22\nBo,321665,166,,\nAnn,52,5,1466,\nBo,411,4,,\n\
         Bo,12,2,1466,\nAnn,6,,,22\nBo,3.0,3,,",
        "player,target,rolls,keeps\nBo,,321665/411/12/3,166/4/2/all\nAnn,22,664231 > 52 -> 6,1466/5",
        "player,target,rolls,keeps\nBo,,3/2/1/6/6/5|4/1/1|1/2|3,1/6/6|4|2\nAnn,22,664231|52|6,1/4/6/6|5",
        "player,target,roll,keep\nBo,,321665,166\n,,411,4\n,,12,2\n,,3,ALL\nAnn\n,22,664231,1466\n,,52,5\n,,6",
        "Who,Roll 1,Roll #2,roll_3,ROLL4,Keep 1,Keep 2,Keep 3,Target\nBo,321665,411,12,3,166,4,2\n\
         Ann,6 6 4 2 3 1,5/2,6,-,1 4 6 6,5,All,22",
    ] {
        assert_eq!(turns(csv), turns(BY_TURN));
    }
}

#[test]
fn json_lines_read_as_the_same_rows_of_csv_do() {
    for lines in [
        r#"{"player":"Bo","rolls":"321665|411|12|3","keeps":"166|4|2|3"}

           {"keeps":[[1,4,6,6],[5],[6]],"Player":"Ann","target":22.0,"rolls":[[6,6,4,2,3,1],[5.0,2.0],[6]]}"#,
        r#"{"name":"Bo","target":null,"rolls":[321665,411,12,3],"keeps":[166,4,2],"app":{"v":[1]}}
           {"event":"break"}
           {"name":"Ann","target":"22","rolls":["664231",[5,2],6],"keeps":["1466","5","all"]}"#,
        r#"{"player":"Ann","target":22,"roll":[6,6,4,2,3,1],"keep":[1,4,6,6]}
           {"player":"Bo","roll":321665,"keep":"166"}
           {"roll":[4,1,1],"keep":[4]}
           {"roll":12,"keep":2}
           {"roll":3}
           {"player":"Ann","roll":52,"keep":5}
           {"roll":[6],"keep":[6]}"#,
    ] {
        assert_eq!(turns(lines), turns(BY_TURN));
    }
    let one_roll = r#"{"player":"A","rolls":[1,4,6,6,6,6],"keeps":[1,4,6,6,6,6]}"#;
    assert_eq!(turns(one_roll), turns("player,rolls,keeps\nA,146666,"));
}

#[test]
fn a_line_that_is_not_a_json_object_is_a_bad_row() {
    let good = r#"{"player":"A","rolls":146666,"keeps":"all"}"#;
    let cut_short = format!("{good}\n\n{}", &good[..20]);
    for (text, start) in [
        (cut_short.as_str(), "log:3:1: this line is not a JSON object: EOF while parsing"),
        (&format!("[\n{good},\n{good}\n]"), "log:1:1: this line is not a JSON object"),
        (r#"{"player":"A","dice":146666}"#, "log:1:1: the header has no `rolls` or `keeps`"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
    let log = Log::new(&Rules::default()).skip_bad(true).add("log", &cut_short).unwrap();
    assert_eq!((log.files[0].turns, log.files[0].skipped), (1, 1));
}

#[test]
fn headings_match_however_they_are_worded_or_wrapped() {
    let rows = "Ann,22,1,664231|52|6,1466|5|6\nBo,20,0,146666,\n";
    let expected = turns(&format!("player,target,after,rolls,keeps\n{rows}"));
    for header in [
        "Name,To beat,Seats to come,Rolls,Keeps",
        "WHO?,Score-to-beat:,seats_to_come,(rolls),keeps.",
        "\"Player\nname\",\"To\r\nbeat\",\"Seats\nto\ncome\",rolls,keeps",
        "\"Friday,\nat the bar\"\n\nplayer,target,after,rolls,keeps,\"notes\n(optional)\"",
        "player,target,after,rolls,keeps,name,to beat,rolls?",
        "player,target,after,rolls,keeps\nName,To Beat,,Rolls,Keeps",
    ] {
        assert_eq!(turns(&format!("{header}\n{rows}")), expected, "{header}");
    }
}

#[test]
fn a_note_lists_the_columns_that_were_not_used() {
    let notes = |csv| read(csv).unwrap().notes();
    assert_eq!(
        notes("Player #,Name,rolls,keeps,$ after,Target %\n1,Ann,146666,,15,15"),
        ["Columns not used in log: `Player #`, `$ after` and `Target %`."]
    );
    assert!(notes(BY_TURN).is_empty());
    assert!(notes("player,rolls,keeps,,\nAnn,146666,,,").is_empty());
    assert_eq!(
        notes("player,\"Must\nbeat\",rolls,keeps,cap,name\nAnn,20,146666,,,,22"),
        ["Columns not used in log: `Must beat`, `cap`, `name` and column 7 (no heading)."]
    );
}

#[test]
fn a_note_lists_the_rows_that_hold_no_turn() {
    let csv = "player,rolls,keeps\nAnn\n,146666,\nBo,,\n,,\nCy,146666,\nThanks!";
    let notes = read(csv).unwrap().notes();
    assert_eq!(notes, ["Passed over 2 rows of log, with no turn to read: lines 4 and 7."]);
}

#[test]
fn what_a_log_of_scores_may_have_lost_is_pointed_out() {
    let log = read("player,rolls,keep,score\nMr Average,146666,all,24\nBo,,,-").unwrap();
    let notes = log.notes();
    assert_eq!(log.files[0].turns, 1);
    assert!(notes[1].starts_with("warning: log has a column `rolls` but none headed `keeps`"));
    assert!(notes[2].ends_with("taken to have sat out, so write a bust as `bust`."), "{notes:?}");
}

#[test]
fn a_score_that_disagrees_with_the_dice_gets_a_warning() {
    let right =
        "A,146666,,24\nA,146666,,Midnight\nA,222222,,0\nA,222222,,X\nA,145555,,\nA,145555,,-";
    let wrong = "A,145555,,21\nA,222222,,12\nA,145555,,bust";
    let log = read(&format!("player,rolls,keeps,score\n{right}\n{wrong}")).unwrap();
    let warning = |line, written, made| {
        format!(
            "warning: line {line} of log has the score `{written}`, but its dice make {made}. The \
             dice count."
        )
    };
    assert_eq!(
        log.notes(),
        [warning(8, "21", "20"), warning(9, "12", "a bust"), warning(10, "bust", "20")]
    );
    let by_roll = "player,roll,keep,score\nA,664231,1466,22\n,52,52,\nB,664231,1466,12\n,52,52,19";
    assert_eq!(read(by_roll).unwrap().notes(), [warning(2, "22", "19")]);
    let many = format!("player,rolls,keeps,score\n{}", "A,145555,,21\n".repeat(13));
    assert!(read(&many).unwrap().notes()[10].ends_with("disagree in 3 more turns."));
}

#[test]
fn a_row_with_only_a_score_is_a_turn_unless_it_adds_up_others() {
    let scores = |csv: &str| {
        let log = read(csv).unwrap();
        let told = |turn: &super::LoggedTurn| {
            format!("{}{}", log.players.of(turn.player), log.rules.score_at(turn.rank()))
        };
        log.wanted_turns().map(told).collect::<Vec<_>>().join(" ")
    };
    for csv in [
        "Name;Score\nAnn;24\nBo;0\n;20,0\nCy;\nTotal;44",
        "round,who,score\n1,Ann,midnight\n,Bo,Bust\n,,20\nAverage:,,15",
        "player,roll 1,keep 1,score\nAnn,146666,,24\nBo,,,x\nBo,,,20\n,,,44\nGrand total,,,20",
        "round,who,roll 1,keep 1,score\n1,Ann,146666,\n,,,,24\n,Bo,,,0\n,,,,20\n,Winner,,,24\n,Ann,,,312",
        "player,score\nAnn,24\nBo,0\nBo,20\nHigh score:,24\nTotal Bo,20\nAverage score,15",
        "player,roll,keep,score\nAnn,146666,all,\nAnn,,,24\nBo,,,0\nBo,,,20",
    ] {
        assert_eq!(scores(csv), "Ann24 Bobust Bo20", "{csv}");
    }
}

#[test]
fn a_bust_is_marked_by_any_word_for_yes_and_by_no_unknown_word() {
    let is_bust = |word: &str| {
        let csv = format!("player,target,target_is_bust,rolls,keeps\nA,0,{word},33312,33312");
        let log = Log::new(&Rules::load("threes")?).add("log", &csv)?;
        Ok::<_, Error>(log.turns[0].situation().target == Some(Rank::BUST))
    };
    for word in ["true", "1", "1.0", " Yes", "WAHR", "VRAI", "ИСТИНА"] {
        assert!(is_bust(word).unwrap(), "{word}");
    }
    for word in ["", "False", "0", "no", "FALSCH"] {
        assert!(!is_bust(word).unwrap(), "{word}");
    }
    for word in ["maybe", "2"] {
        assert!(is_bust(word).unwrap_err().to_string().contains("neither true nor false"));
    }
}

#[test]
fn names_that_differ_in_case_spacing_or_form_are_one_player() {
    let names = ["Café Team", "café  team", "Cafe\u{301}Team", "Cafe Team", "Strauß", "STRAUSS"];
    let rows = names.map(|name| format!("{name},146666,\n")).concat();
    let log = read(&format!("player,rolls,keeps\n{rows}")).unwrap();
    let players: Vec<&str> = log.turns.iter().map(|turn| log.players.of(turn.player)).collect();
    assert_eq!(players, ["Café Team", "Café Team", "Café Team", "Cafe Team", "Strauß", "Strauß"]);
    assert!(log.notes()[1].starts_with("Read `Strauß` and `STRAUSS` as one player, `Strauß`"));
    assert_eq!(log.only(&["CAFÉ TEAM"]).unwrap().wanted_turns().count(), 3);
}

#[test]
fn a_stray_quote_in_the_header_hides_no_rows() {
    for note in ["", "6\" high"] {
        let csv = format!("player,rolls,keeps,\"notes\nAnn,146666,,\nBo,146666,,{note}\n");
        assert_eq!(turns(&csv).len(), 2);
    }
}

#[test]
fn lines_are_counted_past_a_wrapped_heading() {
    let error = read("player,\"notes\n(optional)\",rolls,keeps\nAnn,,7,7").unwrap_err();
    assert!(error.to_string().starts_with("log:3:1:"), "{error}");
}

#[test]
fn each_roll_remembers_its_file_and_line() {
    let in_a_row = "player,roll,keep\nCy,664231,1466\nCy,52,52";
    let log = read(BY_TURN).unwrap().add("mixed", BY_ROLL).unwrap().add("last", in_a_row).unwrap();
    let mut places = Vec::new();
    for turn in &log.turns {
        for roll in log.rolls(turn) {
            let place = log.place_of_roll(turn, roll.from.rolls);
            places.push(format!("{}:{}", place.file, place.line));
        }
    }
    assert_eq!(places.join(" "), "0:2 0:2 0:2 0:2 0:3 0:3 0:3 1:3 1:2 1:4 1:5 2:2 2:3");
}

#[test]
fn a_long_log_is_read_in_pieces_that_cut_no_row() {
    let rows = "Ann,146666,,\"a note\n\nof\nfive\nlines\"\n\n".repeat(100_000);
    let csv = format!("player,rolls,keeps,notes\n{rows}");
    assert_eq!(read(&csv).unwrap().files[0].turns, 100_000);
    let error = read(&format!("{csv}Bo,7,7")).unwrap_err().to_string();
    assert!(error.starts_with("log:600002:1: `7`"), "{error}");

    let plain_rows = "Ann,146666,\n".repeat(300_000);
    let error = read(&format!("player,rolls,keeps\nBo,\"146666,\n{plain_rows}")).unwrap_err();
    assert!(error.to_string().starts_with("log:2:4: this quote"), "{error}");
}

#[test]
fn bad_rows_are_listed_together_or_cost_only_their_turns() {
    let csv = "player,roll,keep\nAnn,664231,1466\nBo,111111,2\nBo,11111,11111\n\
               Ann,146666,146666\nBo,123456,1\nCy,7,7";
    let Err(Error::File(error)) = read(csv) else { panic!("the log has bad rows") };
    assert_eq!(error.line, 2);
    assert_eq!(error.problem, "the turn stops with 2 dice not kept");
    let other_lines: Vec<usize> = error.others.iter().map(|other| other.line).collect();
    assert_eq!(other_lines, [3, 6, 7]);

    let log = Log::new(&Rules::default()).skip_bad(true).add("log", csv).unwrap();
    assert_eq!(log.files[0].turns, 1);
    assert_eq!(log.files[0].skipped, 4);
}

#[test]
fn what_is_wrong_with_a_log_is_named() {
    for (csv, because) in [
        ("who?,rolls,keeps\nAnn,146666,\nAfter,rolls,keeps", "other places than the first"),
        ("table,rolls,keeps", "no `player` column"),
        ("strategy,rolls", "no `keeps` column"),
        ("round,who,rolls,keeps,score\n1,Ann,146666,\n,Bo,,,bsut", "no turn can score `bsut`"),
        ("who,rolls,keeps,score\nBo,,,2026-01-04", "is a date"),
        ("player,name,score\nAnn,,20\n,Bo,24", "under another heading"),
        ("player,score\nAnn,25", "no turn can score `25`"),
        ("player,score\nAnn,3", "from 4 to 24, or `bust`"),
        ("player,rolls,keeps\nAnn,664231|52,1466|5", "1 die not kept"),
        ("player,rolls,keeps\nAnn,664231,664231|5", "more keeps than rolls"),
        ("player,rolls,keeps\n,664231,", "no player"),
        ("player,rolls,keeps\nAnn,664231/52/6,1466/3", "3 is not in the roll 25"),
        ("player,roll,keep\nAnn,664231,2026-01-04", "`2026-01-04` is a date"),
        ("player,rolls,keeps\nAnn,664231|5213,6/6/2026", "`6/6/2026` is a date"),
        ("player,roll 1,keep 1\nAnn,664231,04-Jan", "`04-Jan` is a date"),
        ("player,roll 1,roll 2", "no `keep 1` column"),
        ("player,roll 1,keep 1,roll 2,keep 2,roll 3\nAnn,664231,1466,,,52", "roll 2 is missing"),
        ("player,roll 1,keep 1,roll 2,keep 2\nAnn,664231,all,,5", "more keeps than rolls"),
        ("player,roll,keep,kept\nAnn,664231,1466,\nAnn,52,52,1455", "the turn has kept 1466"),
    ] {
        let error = read(csv).unwrap_err().to_string();
        assert!(error.contains(because), "{error}");
    }
}

/// `csv` with some of its characters replaced, each by the text beside its place.
fn damaged(csv: &str, edits: Vec<(usize, String)>) -> String {
    let mut characters: Vec<String> = csv.chars().map(String::from).collect();
    let length = characters.len();
    for (place, text) in edits {
        characters[place % length] = text;
    }
    characters.concat()
}

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn a_damaged_log_is_refused_or_holds_only_whole_turns(
        by_turn: bool,
        skips: bool,
        edits in prop::collection::vec((0..200usize, "[1-7|/>,;\n\"' é]{0,2}"), 1..4),
    ) {
        let csv = damaged(if by_turn { BY_TURN } else { BY_ROLL }, edits);
        if let Ok(log) = Log::new(&Rules::default()).skip_bad(skips).add("log", &csv) {
            for turn in log.wanted_turns() {
                let rolls: Vec<_> = log.rolls(turn).collect();
                prop_assert!(rolls.iter().all(|roll| roll.roll.contains(roll.keep)));
                prop_assert_eq!(rolls.iter().map(|roll| roll.keep.len()).sum::<usize>(), 6);
            }
        }
    }
}
