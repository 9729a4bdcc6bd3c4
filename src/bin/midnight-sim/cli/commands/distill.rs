//! `distill`: search for a short keep file.

use std::path::{Path, PathBuf};

use midnight_sim::Distillation;
use serde::Serialize;

use crate::cli::confirm::confirming_command;
use crate::cli::context::{Context, SEARCH_VERSION};
use crate::cli::count::small_count;
use crate::cli::flags::game::GameKind;
use crate::cli::flags::output::Output;
use crate::cli::flags::search::Search;
use crate::cli::flags::table::at_each;
use crate::cli::help;
use crate::cli::progress;
use crate::cli::settings::TableSettings;
use crate::cli::used_files::is_standard_output;
use crate::failure::Result;
use crate::report::{ReportKind, commands};

/// Search for the best keep file of a few short rules
///
/// By default it plays to win in the last seat, after one chase, with ties split.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::DISTILL), after_long_help = help::DISTILL)]
pub(in crate::cli) struct Distill {
    /// The most rules that the file may have
    #[arg(long, value_name = "N", value_parser = small_count, default_value = "12")]
    max_rules: usize,
    /// Allow at most two comparisons a rule, each of one name with one number
    #[arg(long)]
    simple: bool,
    /// Start from this keep file
    #[arg(long, value_name = "STRATEGY")]
    from: Option<String>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    table: TableSettings,
    max_rules: usize,
    candidates: u64,
    search: u32,
}

impl Distill {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let start = match &self.from {
            Some(argument) => Some(context.inputs.starting_player(argument)?),
            None => None,
        };
        let tables = self.search.table.tables(&mut context.inputs)?;
        context.note_if_search_changed(GameKind::played_at(&tables));
        let seed = context.seed();
        let mut search = at_each(&tables, Distillation::new, Distillation::also_at)
            .most_rules(self.max_rules)
            .simple(self.simple)
            .seed(seed)
            .watch(progress::watch());
        if let Some(player) = start {
            search = search.starting_from(player);
        }
        if let Some(candidates) = self.search.candidates {
            search = search.candidates(candidates);
        }
        if let Some(games) = self.search.simulated.games {
            search = search.games(games);
        }

        let mut delivery =
            context.open(ReportKind::Distill, &self.output, &[tables.goal.to_string()])?;
        if let Some(path) = &self.search.save {
            delivery.claim_search_result(path)?;
        }
        let distilled = context.ask("candidate", || search.run())?;
        let text = commands::distilled_file(&tables, &distilled, &context.command_line());
        if let Some(path) = &self.search.save {
            delivery.save_new(path, text.as_bytes());
        }

        let dice = distilled.measure.simulated.map(|_| seed);
        let check = self.result_file(delivery.folder()).map(|path| {
            confirming_command(&as_strategy(&path), &self.search, &tables, dice, context)
        });
        let settings = Settings {
            table: TableSettings::from(&tables),
            max_rules: self.max_rules,
            candidates: distilled.budget,
            search: SEARCH_VERSION,
        };
        let report = commands::distill(&tables, &distilled, text, check.as_deref(), seed);
        context.deliver(report, &settings, delivery)
    }

    /// Where the result is, if it is written to a file.
    fn result_file(&self, report_folder: Option<&Path>) -> Option<PathBuf> {
        match &self.search.save {
            Some(path) if !is_standard_output(path) => Some(path.clone()),
            _ => Some(report_folder?.join("distilled.keep")),
        }
    }
}

/// How another command can name this file. A bare name would be looked for among the built-in
/// strategies first.
fn as_strategy(path: &Path) -> String {
    let is_bare = path.extension().is_none() && path.components().count() == 1;
    if is_bare { format!("./{}", path.display()) } else { path.display().to_string() }
}
