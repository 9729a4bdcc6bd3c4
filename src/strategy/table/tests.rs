//! Reading decision tables as they are saved, and reading back those that were exported.

use proptest::prelude::*;

use super::lookup::Row;
use super::{DecisionTable, export};
use crate::game::{Clock, Holding, Rank, Rules, Situation};
use crate::strategy::keep::KeepFile;
use crate::strategy::{Policy, Walkable};
use crate::testing::{any_keep_file, any_rules, assert_close, rules, seeded};

const HEADER: &str = "kept,roll,target,after,keep\n";

fn parse(text: &str) -> crate::Result<DecisionTable> {
    DecisionTable::parse("bot.csv", text, &Rules::default())
}

/// The rows for the roll 256 with 146 kept, after this many rolls.
fn rows_at(table: &DecisionTable, rolls: u8, situation: Situation) -> &[Row] {
    let from = Holding { rolls, kept: "146".parse().unwrap() };
    table.rows(from, "256".parse().unwrap(), situation)
}

/// What is kept there on the second roll.
fn keep(table: &DecisionTable, target: Option<u8>, after: usize) -> String {
    let target = target.map(|points| Rank(points + 1));
    rows_at(table, 1, Situation { target, after, ..Situation::SOLO })[0].keep.to_string()
}

fn compile(
    written: &impl Walkable,
    rules: &Rules,
    situations: &[Situation],
) -> crate::Result<Policy> {
    Policy::compile(written, "bot.csv", rules, situations, &Default::default())
}

#[test]
fn the_most_specific_row_is_used() {
    let rows = "146,256,,,2\n146,256,,1,5\n146,256,20,,6\n146,256,20,2,56\n146,256,none,,25\n";
    let table = parse(&format!("{HEADER}{rows}")).unwrap();
    assert_eq!(keep(&table, Some(9), 0), "2");
    assert_eq!(keep(&table, Some(9), 1), "5");
    assert_eq!(keep(&table, Some(9), 2), "2");
    assert_eq!(keep(&table, Some(20), 1), "6");
    assert_eq!(keep(&table, Some(20), 2), "56");
    assert_eq!(keep(&table, None, 1), "25");
}

#[test]
fn a_column_may_be_headed_in_words() {
    for name in ["roll_number", "Roll Number", "roll-number"] {
        let text = format!("kept,roll,target,after,keep,{name}\n146,256,,,6,2\n146,256,,,56,3\n");
        let table = parse(&text).unwrap();
        assert_eq!(rows_at(&table, 1, Situation::SOLO)[0].keep.to_string(), "6");
        assert_eq!(rows_at(&table, 2, Situation::SOLO)[0].keep.to_string(), "56");
    }
}

#[test]
fn tables_read_the_same_as_spreadsheets_save_them() {
    for text in [
        "KEPT;Roll;target;after;keep\r\n146;256;20;;56",
        "keep\tnote\troll\tkept\tafter\ttarget\n56\ta, b\t652\t641\t\t20\n",
        "My bot, version \
         2\n\n\"kept\",\"roll\",\"target\",\"after\",\"keep\"\n,,,,\n\n\"146\",\"256\",\"20\",\"\"\
         ,\"56\"\n",
        "\u{feff}kept, roll,\u{a0}target, after, keep\n146.0, 256.0, 20.0, , 56.0\n",
        "kept,roll,target,after,keep\n1.46E+02,2.56e2,2E+01,,5.60E+01\n",
        "sep=;\nkept;roll;target;after;keep\n146,00;'256;20,0;;=\"56\"\n",
    ] {
        assert_eq!(keep(&parse(text).unwrap(), Some(20), 0), "56", "{text}");
    }
}

#[test]
fn quotes_in_a_note_hide_no_rows() {
    for note in
        ["“safe play", "\"the “safe” keep, mostly\"", "6\" high", "\"two\nlines, \"\"a\"\"\""]
    {
        for text in [
            format!("kept,roll,target,after,keep,note\n146,256,,,2,{note}\n146,256,20,,56,\n"),
            format!("note,{HEADER}{note},146,256,,,2\n,146,256,20,,56\n"),
        ] {
            let table = parse(&text).unwrap();
            assert_eq!([keep(&table, None, 0), keep(&table, Some(20), 0)], ["2", "56"], "{text}");
        }
    }
}

#[test]
fn a_quote_that_runs_on_into_later_rows_is_refused() {
    for later in ["", "146,256,20,,56,\n", "146,256,20,,56,6\" high\n"] {
        let error = parse(&format!("{HEADER}146,256,,,2,\"safe\n{later}")).unwrap_err().to_string();
        assert!(error.starts_with("bot.csv:2:13: this quote does not close"), "{error}");
    }
}

#[test]
fn the_first_twenty_bad_rows_are_listed_and_all_are_counted() {
    let Err(crate::Error::File(error)) = parse(&format!("{HEADER}{}", "146,256,,,3\n".repeat(25)))
    else {
        panic!("the rows are illegal");
    };
    assert_eq!(error.line, 2);
    let other_lines: Vec<usize> = error.others.iter().map(|other| other.line).collect();
    assert_eq!(other_lines, Vec::from_iter(3..=21));
    assert!(error.to_string().ends_with("bot.csv has 25 bad rows"));
}

#[test]
fn bad_rows_are_named_by_line_and_position() {
    for (rows, expected) in [
        ("146,256,,,3\n", "bot.csv:2:1: this row keeps 3 from the roll 256 with 146 kept"),
        ("146,256,,,\n", "keeps nothing from the roll 256"),
        (
            "146,256,,,5\n\n641,652,,,6\n",
            "bot.csv:4:1: this row keeps 6 from the roll 256 with 641 kept, but line 2 keeps 5",
        ),
        ("14,256,,,5\n", "2 kept and 3 rolled make 5 dice"),
        ("146,256,25,,5\n", "target of `25`"),
    ] {
        let error = parse(&format!("{HEADER}{rows}")).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_missing_row_is_named() {
    let table = parse(&format!("{HEADER},111111,,,1\n")).unwrap();
    let error = compile(&table, &Rules::default(), &[Situation::SOLO]).unwrap_err();
    assert!(error.to_string().contains("has no row for the roll 111112 with nothing kept"));
}

#[test]
fn weights_matter_only_between_alternatives() {
    let weighted = |rows: &str| parse(&format!("kept,roll,target,after,keep,weight\n{rows}"));
    for note in ["heavy", "0", "-1", ""] {
        assert_eq!(keep(&weighted(&format!("146,256,,,6,{note}")).unwrap(), None, 0), "6");
    }
    let error = |rows| weighted(rows).unwrap_err().to_string();
    assert!(error("146,256,,,6,heavy\n146,256,,,56,1").contains("no proper weight"));
    assert!(error("146,256,,,6,1,000\n146,256,,,56,250").contains("cut it into two cells"));
    assert!(parse("kept,roll,target,after,keep,weight,seen\n146,256,,,6,1,25,").is_ok());
    assert!(error("146,256,,,6,0\n146,256,,,56,0").contains("bot.csv:2:1: this row and its"));
}

#[test]
fn weights_are_settled_by_the_whole_table_or_refused() {
    let weighted = |rows: &str| parse(&format!("kept;roll;target;after;keep;weight\n{rows}"));
    let weights = |rows: &str| {
        let table = weighted(rows).unwrap();
        let rows = rows_at(&table, 1, Situation::SOLO);
        rows.iter().map(|row| row.weight).collect::<Vec<_>>()
    };
    let thousand = "146;256;;;6;1,000\n146;256;;;56;250\n";
    assert_eq!(weights(&format!("{thousand}146;255;;;5;0.5")), [1000.0, 250.0]);
    assert_eq!(weights(&format!("{thousand}146;255;;;5;0,5")), [1.0, 250.0]);
    assert_eq!(weights("146;256;;;6;50%\n146;256;;;56;0.25\n146;256;;;6;0.25"), [0.75, 0.25]);
    let error = weighted(thousand).unwrap_err().to_string();
    assert!(error.starts_with("bot.csv:2:1: this weight is ambiguous"), "{error}");
}

/// A few targets and none, each with a seat to come and without.
fn some_situations(rules: &Rules) -> Vec<Situation> {
    let mut situations = Vec::new();
    for target in rules.targets().take(8).map(Some).chain([None]) {
        let cap = if target.is_some() { *rules.caps().end() / 2 } else { 0 };
        for after in [0, 1] {
            situations.push(Situation::in_heat(cap, target, after));
        }
    }
    situations
}

fn assert_plays_the_same_when_read_back(keep_file: &str, rules: &Rules) {
    let situations = some_situations(rules);
    let file = KeepFile::parse("bot", keep_file.into()).unwrap();
    let exported = compile(&file, rules, &situations).unwrap();
    let table = DecisionTable::parse("bot", &export(&exported, rules).unwrap(), rules).unwrap();
    let read = compile(&table, rules, &situations).unwrap();
    for situation in situations {
        for decision in exported.play(situation).decisions(rules, Clock::Counts) {
            let choices = read.play(situation).choices(decision.from, decision.roll);
            let same = choices.iter().find(|&&(keep, _)| keep == decision.keep());
            let &(_, weight) = same.expect("the table has the keep");
            assert_close(weight, decision.weight, 1e-12);
        }
    }
}

fn assert_has_only_legal_keeps(table: &DecisionTable) {
    for (key, rows) in &table.rows {
        assert_eq!(key.kept.len() + key.roll.len(), 6);
        for row in rows {
            assert!(!row.keep.is_empty());
            assert!(key.roll.contains(row.keep));
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn an_exported_policy_plays_the_same_when_read_back(
        text in any_keep_file(),
        toml in any_rules(),
    ) {
        assert_plays_the_same_when_read_back(&text, &rules(&toml));
    }
}

/// Up to three rows that are nearly right, or stray characters.
const DAMAGED_ROWS: &str =
    "(([1-6]{3}|[0-7.]{0,4}),[1-6]{3},(none|[0-9]{0,2}),[0-9]?,[1-6]?\n|[,;\"\r\n\t]|\\PC){0,3}";

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_rows_are_refused_or_are_legal_keeps(rows in DAMAGED_ROWS) {
        match parse(&format!("{HEADER}{rows}")) {
            Ok(table) => assert_has_only_legal_keeps(&table),
            Err(error) => prop_assert!(error.to_string().starts_with("bot.csv:")),
        }
    }
}
