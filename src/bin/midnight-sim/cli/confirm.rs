//! The command that shows a search's result again, at the search's own table.

use super::Context;
use crate::report::command_line;
use crate::report::commands::Tables;
use midnight_sim::Goal;

/// Every setting is spelled out, since the commands' defaults differ. Where no command takes the
/// whole range of sizes, it shows the largest.
pub(super) fn confirming(strategy: &str, tables: &Tables, context: &Context) -> String {
    let table = &tables.0[tables.0.len() - 1];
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
        _ if tables.0.len() > 1 && table.seat == table.opponents.len() => {
            let mut names: Vec<String> = others().collect();
            let repeats = |period: &usize| names.iter().zip(&names[*period..]).all(|(a, b)| a == b);
            names.truncate((1..names.len()).find(repeats).unwrap_or(names.len()));
            let mut flags: Vec<String> =
                names.into_iter().flat_map(|name| ["--against".to_owned(), name]).collect();
            flags.extend(words(format!(
                "--players {}..{}",
                tables.opponents.len() + 1,
                seats.len()
            )));
            ("round", vec![strategy.to_owned()], flags)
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
