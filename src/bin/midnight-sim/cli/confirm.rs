//! The command that prints a search's result again, at the search's own tables.

use midnight_sim::Table;

use super::arguments::{flag, in_order};
use super::context::Context;
use super::flags::game::GameKind;
use super::flags::search::Search;
use super::inputs::Inputs;
use crate::report::command_line;
use crate::report::commands::{MOST_ROWS, Tables};

/// It is the game's own command where that prints the very figure, since that can roll dice for it
/// too, and otherwise `judge`. The tie rule is spelled out, since the commands' defaults differ.
/// A result that was simulated gives its `seed`, with which `judge` plays the same games.
pub(super) fn confirming_command(
    strategy: &str,
    typed: &Search,
    tables: &Tables,
    seed: Option<u64>,
    context: &Context,
) -> String {
    let mut shared_flags = Vec::new();
    if let Some(rules) = &context.shared.rules {
        shared_flags.extend(flag("rules", rules));
    }
    shared_flags.extend(flag("ties", tables.ties()));

    let words = match &tables.0[..] {
        [table] if seed.is_none() && game_prints_result(table) => {
            let game = GameKind::played_at(table);
            let mut flags = game.command_flags(table);
            flags.push("--exact".to_owned());
            flags.extend(shared_flags);
            in_order(game.command(), seats(strategy, table, &context.inputs), flags)
        }
        _ => {
            let mut flags = typed.table.words();
            if let Some(seed) = seed {
                flags.extend(flag("seed", seed));
            }
            if let Some(games) = typed.simulated.games {
                flags.extend(flag("games", games));
            }
            flags.extend(shared_flags);
            in_order("judge", vec![strategy.to_owned()], flags)
        }
    };
    command_line(&words)
}

/// A long list of seats is cut short, so the strategy's own may not be printed.
fn game_prints_result(table: &Table) -> bool {
    GameKind::played_at(table).command_prints_result(table) && table.opponents.len() < MOST_ROWS
}

fn seats(strategy: &str, table: &Table, inputs: &Inputs) -> Vec<String> {
    let mut seats: Vec<String> =
        table.opponents.iter().map(|player| inputs.argument_of(player).to_owned()).collect();
    seats.insert(table.seat, strategy.to_owned());
    seats
}
