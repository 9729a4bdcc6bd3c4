use crate::analysis::tune::Tuning;
use crate::cli::confirm::confirming;
use crate::cli::count::fraction;
use crate::cli::flags::{Output, Saving, Search};
use crate::cli::{Context, Failure};
use crate::report::commands;

/// Find the best values for a keep file's parameters
///
/// By default it plays to win in the last seat, after one chase, with ties split.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim tune target-aware
  midnight-sim tune house --aim 0.5 --save fair.keep")]
pub(in crate::cli) struct Tune {
    /// A keep file with parameters, by name or path
    strategy: String,
    /// Get as near as possible to this result, instead of the best
    #[arg(long, value_name = "X", value_parser = fraction, allow_negative_numbers = true)]
    aim: Option<f64>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    output: Output,
}

impl Tune {
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let (player, table) =
            (context.starting_player(&self.strategy)?, self.search.table(context)?);
        context.set_table(&table);
        context.set("aim", self.aim);
        let tuning =
            Tuning::new(&player, table, self.aim, self.search.candidates()?, context.watch())?;
        let mut delivery = context.open(&self.output, std::slice::from_ref(&self.strategy))?;
        self.saving.claim(&mut delivery)?;
        let tuned = context.run("setting", |control| tuning.run(control))?;
        let file = commands::tuned_file(&tuning, &tuned);
        self.saving.save(&mut delivery, &file);
        let values =
            tuned.file.params().iter().map(|param| format!("{}={}", param.name, param.value));
        let base = &context.roster().recorded()[0].name;
        let strategy = format!("{base}:{}", values.collect::<Vec<_>>().join(","));
        let check = confirming(&strategy, &tuning.judge.table, context);
        context.deliver(&commands::tune(&tuning, &tuned, file, &check, context.seed()), delivery)
    }
}
