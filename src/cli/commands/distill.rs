use crate::analysis::distill::Distillation;
use crate::cli::confirm::confirming;
use crate::cli::count::small_count;
use crate::cli::flags::{Output, Saving, Search};
use crate::cli::{Context, Failure};
use crate::report::commands;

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

impl Distill {
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let table = self.search.table(context)?;
        let job = Distillation::new(
            table.clone(),
            self.max_rules,
            self.search.candidates()?,
            context.watch(),
        )?;
        context.set_table(&table);
        context.set("max_rules", self.max_rules);
        context.set("candidates", job.budget);
        let mut delivery = context.open(&self.output, &[table.goal.name().to_owned()])?;
        self.saving.claim(&mut delivery)?;
        let distilled = context.run("candidate", |control| job.run(control))?;
        let text = commands::distilled_file(&table, &distilled, &context.command_line());
        self.saving.save(&mut delivery, text.as_bytes());
        let check = confirming(&self.saving.place(&delivery, "distilled.keep"), &table, context);
        context
            .deliver(&commands::distill(&table, &distilled, text, &check, context.seed()), delivery)
    }
}
