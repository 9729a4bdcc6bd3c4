//! The command that shows a search's result again, at the search's own table.

use super::Context;
use crate::report::command_line;
use midnight_sim::{Goal, Table};

/// Every setting is spelled out, since the commands' defaults differ.
pub(super) fn confirming(strategy: &str, table: &Table, context: &Context) -> String {
    let others = || table.opponents.iter().map(|player| context.argument_of(player).to_owned());
    let mut seats: Vec<String> = others().collect();
    seats.insert(table.seat, strategy.to_owned());
    let words = |line: String| line.split(' ').map(String::from).collect::<Vec<_>>();
    let (command, operands, mut flags) = match table.goal {
        _ if table.race => ("race", seats, words(format!("--to {}", table.rules.race_to()))),
        _ if seats.len() == 1 => ("compare", seats, words("--target none".into())),
        // A round does not show a seat's mean score.
        Goal::Score => {
            let mut flags = words(format!("--for score --seat {}", table.seat + 1));
            flags.extend(others().flat_map(|name| ["--against".to_owned(), name]));
            ("leaks", vec![strategy.to_owned()], flags)
        }
        _ => ("round", seats, Vec::new()),
    };
    flags.extend(table.rotate.then(|| "--rotate".to_owned()));
    flags.extend(
        context.shared.rules.clone().into_iter().flat_map(|name| ["--rules".to_owned(), name]),
    );
    flags.extend(words(format!("--ties {}", table.ties())));
    flags.extend((command != "leaks").then(|| "--exact".to_owned()));
    command_line(&[vec![command.to_owned()], operands, flags].concat())
}
