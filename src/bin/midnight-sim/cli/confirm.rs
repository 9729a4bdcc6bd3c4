//! The command that prints a search's result again, at the search's own tables.

use midnight_sim::{Goal, Table};

use super::flags::TableFlags;
use super::{Context, arguments};
use crate::report::command_line;
use crate::report::commands::{MOST_ROWS, Tables};

/// It is the game's own command where that prints the very figure, since that can roll dice for it
/// too, and otherwise `judge`. The tie rule is spelled out, since the commands' defaults differ.
pub(super) fn confirming(
    strategy: &str,
    typed: &TableFlags,
    tables: &Tables,
    context: &Context,
) -> String {
    let mut flags = Vec::new();
    let (command, operands) = match &tables.0[..] {
        [table] if game_prints_result(table) => {
            if table.race {
                flags.extend(arguments::flag("to", table.rules.race_to()));
            }
            if table.rotate {
                flags.push("--rotate".to_owned());
            }
            flags.push("--exact".to_owned());
            (if table.race { "race" } else { "round" }, seats(strategy, table, context))
        }
        _ => {
            flags.extend(typed.words());
            ("judge", vec![strategy.to_owned()])
        }
    };
    if let Some(rules) = &context.shared.rules {
        flags.extend(arguments::flag("rules", rules));
    }
    flags.extend(arguments::flag("ties", tables.ties()));
    command_line(&arguments::in_order(command, operands, flags))
}

/// `round` prints pot shares and nets, but where the loser pays it prints bills for pots. A long
/// list of seats is cut short.
fn game_prints_result(table: &Table) -> bool {
    let prints_measure = match table.goal {
        Goal::Win => table.race || !table.rules.loser_pays(),
        Goal::Net => true,
        _ => false,
    };
    prints_measure && table.opponents.len() < MOST_ROWS
}

fn seats(strategy: &str, table: &Table, context: &Context) -> Vec<String> {
    let mut seats: Vec<String> =
        table.opponents.iter().map(|player| context.argument_of(player).to_owned()).collect();
    seats.insert(table.seat, strategy.to_owned());
    seats
}
