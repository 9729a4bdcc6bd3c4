use std::sync::Arc;

use proptest::prelude::*;

use super::{DecisionTable, export};
use crate::game::{Clock, Holding, Rank, Rules, Situation};
use crate::strategy::keep::KeepFile;
use crate::strategy::{Policy, WrittenStrategy};
use crate::testing::{any_keep_file, any_rules, rules, seeded};

const HEADER: &str = "kept,roll,target,after,keep\n";

fn parse(text: &str) -> crate::Result<DecisionTable> {
    DecisionTable::parse("bot.csv", text, &Rules::default())
}

fn keep(table: &DecisionTable, target: Option<u8>, after: usize) -> String {
    let situation = Situation { cap: 0, target: target.map(|points| Rank(points + 1)), after };
    table.rows(Holding::START.after("146".parse().unwrap()), "256".parse().unwrap(), situation)[0]
        .keep
        .to_string()
}

#[test]
fn the_most_specific_row_is_used() {
    let rows = "146,256,,,2\n146,256,,1,5\n146,256,20,,6\n146,256,20,2,56\n146,256,none,,25\n";
    let table = parse(&format!("{HEADER}{rows}")).unwrap();
    let asked = [(Some(9), 0), (Some(9), 1), (Some(20), 1), (Some(20), 2), (Some(9), 2), (None, 1)];
    assert_eq!(
        asked.map(|(target, after)| keep(&table, target, after)),
        ["2", "5", "6", "56", "2", "25"]
    );
}

#[test]
fn a_column_may_be_headed_in_words() {
    let keeps = |name: &str| {
        let text = format!("kept,roll,target,after,keep,{name}\n146,256,,,6,2\n146,256,,,56,3\n");
        let table = parse(&text).unwrap();
        let from = |rolls| Holding { rolls, kept: "146".parse().unwrap() };
        [1, 2].map(|rolls| {
            table.rows(from(rolls), "256".parse().unwrap(), Situation::SOLO)[0].keep.to_string()
        })
    };
    for name in ["roll_number", "Roll Number", "roll-number"] {
        assert_eq!(keeps(name), ["6", "56"]);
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
    assert_eq!((error.line, error.others.len(), error.others[18].line), (2, 19, 21));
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
    let written =
        WrittenStrategy::Table(Arc::new(parse(&format!("{HEADER},111111,,,1\n")).unwrap()));
    let error = Policy::compile(
        &written,
        "bot.csv",
        &Rules::default(),
        &[Situation::SOLO],
        &Default::default(),
    )
    .unwrap_err();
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
        let from = Holding::START.after("146".parse().unwrap());
        let rows = table.rows(from, "256".parse().unwrap(), Situation::SOLO);
        rows.iter().map(|row| row.weight).collect::<Vec<_>>()
    };
    let thousand = "146;256;;;6;1,000\n146;256;;;56;250\n";
    assert_eq!(weights(&format!("{thousand}146;255;;;5;0.5")), [1000.0, 250.0]);
    assert_eq!(weights(&format!("{thousand}146;255;;;5;0,5")), [1.0, 250.0]);
    assert_eq!(weights("146;256;;;6;50%\n146;256;;;56;0.25\n146;256;;;6;0.25"), [0.75, 0.25]);
    let error = weighted(thousand).unwrap_err().to_string();
    assert!(error.starts_with("bot.csv:2:1: this weight is ambiguous"), "{error}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn an_exported_policy_plays_the_same_when_read_back(
        text in any_keep_file(),
        toml in any_rules(),
    ) {
        let rules = rules(&toml);
        let targets = rules.targets().take(8).map(Some).chain([None]);
        let situations: Vec<_> =
            targets.flat_map(|target| [0, 1].map(|after| Situation { cap: if target.is_some() { *rules.caps().end() / 2 } else { 0 }, target, after })).collect();
        let compile = |written| Policy::compile(&written, "bot", &rules, &situations, &Default::default()).unwrap();
        let written = compile(WrittenStrategy::Keep(KeepFile::parse("bot", text.as_str().into()).unwrap()));
        let read = compile(WrittenStrategy::Table(Arc::new(
            DecisionTable::parse("bot", &export(&written, &rules).unwrap(), &rules).unwrap(),
        )));
        for &situation in &situations {
            for decision in written.play(situation).decisions(&rules, Clock::Counts) {
                let choices = read.play(situation).choices(decision.from, decision.roll);
                prop_assert!(choices.iter().any(|&(keep, weight)| keep == decision.keep() && (weight - decision.weight).abs() < 1e-12));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_rows_are_refused_or_are_legal_keeps(
        rows in "(([1-6]{3}|[0-7.]{0,4}),[1-6]{3},(none|[0-9]{0,2}),[0-9]?,[1-6]?\n|[,;\"\r\n\t]|\\PC){0,3}",
    ) {
        match parse(&format!("{HEADER}{rows}")) {
            Ok(table) => assert!(table.rows.iter().all(|(&(kept, roll, ..), rows)| {
                kept.len() + roll.len() == 6 && rows.iter().all(|row| !row.keep.is_empty() && roll.contains(row.keep))
            })),
            Err(error) => prop_assert!(error.to_string().starts_with("bot.csv:")),
        }
    }
}
