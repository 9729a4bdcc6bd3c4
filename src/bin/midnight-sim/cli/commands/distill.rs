//! `distill`: search for a short keep file.

use midnight_sim::Distillation;
use serde::Serialize;

use crate::cli::Context;
use crate::cli::confirm::confirming;
use crate::cli::count::small_count;
use crate::cli::flags::{Output, Saving, Search};
use crate::cli::settings::TableSettings;
use crate::failure::Result;
use crate::report::{ReportKind, commands};

/// Search for the best keep file of a few short rules
///
/// By default it plays to win in the last seat, after one chase, with ties split.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim distill --save mine.keep
  midnight-sim distill --max-rules 5 --rules threes --for score")]
pub(in crate::cli) struct Distill {
    /// The most rules that the file may have
    #[arg(long, value_name = "N", value_parser = small_count, default_value = "12")]
    max_rules: usize,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    table: TableSettings,
    max_rules: usize,
    candidates: u64,
}

impl Distill {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let table = self.search.table(context)?;
        let seed = context.seed();
        let search = Distillation::new(table.clone())
            .most_rules(self.max_rules)
            .seed(seed)
            .watch(context.watch());
        let search = self.search.candidates.into_iter().fold(search, Distillation::candidates);
        let mut delivery =
            context.open(ReportKind::Distill, &self.output, &[table.goal.to_string()])?;
        self.saving.claim(&mut delivery)?;
        let distilled = context.ask("candidate", || search.run())?;
        let text = commands::distilled_file(&table, &distilled, &context.command_line());
        self.saving.save(&mut delivery, text.as_bytes());
        let check = confirming(&self.saving.place(&delivery, "distilled.keep"), &table, context);
        let settings = Settings {
            table: (&table).into(),
            max_rules: self.max_rules,
            candidates: distilled.budget,
        };
        context.deliver(
            &commands::distill(&table, &distilled, text, &check, seed),
            &settings,
            delivery,
        )
    }
}
