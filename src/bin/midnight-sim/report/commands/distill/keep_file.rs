//! The keep file that `distill` saves.

use midnight_sim::{Card, Distilled};

use crate::report::commands::common::tables::Tables;
use crate::words::{counted, printable};

/// The rules, each under its meaning in words, after a note of the `command` that made them.
pub(crate) fn distilled_file(tables: &Tables, distilled: &Distilled, command: &str) -> String {
    let goal = tables.goal_words();
    let mut file = comment(&format!(
        "Found by search: {} with a {} of {}.",
        counted(distilled.rules.len() as u64, "rule"),
        goal.result,
        goal.unit.show_measure(distilled.measure)
    ));
    file += "#\n";
    file += &comment(&format!("They are for play {}", tables.setting()));
    file += &format!("# Made by: {}\n", printable(command));

    let card = Card::at_table(&distilled.player, tables);
    let in_words = card.map(|card| card.rules).unwrap_or_default();
    for (rule, line) in distilled.rules.iter().zip(1..) {
        file += "\n";
        // A table is no clearer in a comment than the rule below it.
        let words = in_words.iter().find(|words| words.line == line && words.tables.is_empty());
        if let Some(words) = words {
            file += &comment(&words.to_string());
        }
        file += &format!("{rule}\n");
    }
    file
}

fn comment(text: &str) -> String {
    let options = textwrap::Options::new(80).initial_indent("# ").subsequent_indent("# ");
    textwrap::fill(&printable(text), options) + "\n"
}
