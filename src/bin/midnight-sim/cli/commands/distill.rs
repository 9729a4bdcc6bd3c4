//! `distill`: search for a short keep file.

use midnight_sim::Distillation;
use serde::Serialize;

use crate::cli::Context;
use crate::cli::confirm::confirming;
use crate::cli::context::SEARCH;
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
  midnight-sim distill --simple --max-rules 8 --players 2..7 --rotate --for net
  midnight-sim distill --max-rules 5 --rules threes --for score")]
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
    search: u32,
}

impl Distill {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let start = self.from.as_ref().map(|name| context.starting_player(name)).transpose()?;
        let table = self.search.table.tables(context)?;
        context.note_search();
        let seed = context.seed();
        let search = Distillation::new(table.0[0].clone())
            .most_rules(self.max_rules)
            .simple(self.simple)
            .seed(seed)
            .watch(context.watch());
        let search = table.0[1..].iter().cloned().fold(search, Distillation::also_at);
        let search = start.into_iter().fold(search, Distillation::starting_from);
        let search = self.search.candidates.into_iter().fold(search, Distillation::candidates);
        let mut delivery =
            context.open(ReportKind::Distill, &self.output, &[table.goal.to_string()])?;
        self.saving.claim(&mut delivery)?;
        let distilled = context.ask("candidate", || search.run())?;
        let text = commands::distilled_file(&table, &distilled, &context.command_line());
        self.saving.save(&mut delivery, text.as_bytes());
        let place = self.saving.place(&delivery, "distilled.keep");
        let check = place.map(|place| confirming(&place, &self.search.table, &table, context));
        let settings = Settings {
            table: (&table).into(),
            max_rules: self.max_rules,
            candidates: distilled.budget,
            search: SEARCH,
        };
        context.deliver(
            &commands::distill(&table, &distilled, text, check.as_deref(), seed),
            &settings,
            delivery,
        )
    }
}
