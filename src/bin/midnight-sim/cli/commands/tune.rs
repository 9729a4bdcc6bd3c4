//! `tune`: search a strategy's parameters.

use midnight_sim::Tuning;
use serde::Serialize;

use crate::cli::Context;
use crate::cli::confirm::confirming;
use crate::cli::context::SEARCH;
use crate::cli::count::fraction;
use crate::cli::flags::{Output, Saving, Search};
use crate::cli::settings::TableSettings;
use crate::failure::Result;
use crate::report::ReportKind;
use crate::report::commands::{self, Tuner};

/// Find the best values for a strategy's parameters
///
/// By default it plays to win in the last seat, after one chase, with ties split.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim tune target-aware
  midnight-sim tune house --aim 0.5 --save fair.keep
  midnight-sim tune human --aim 0.42")]
pub(in crate::cli) struct Tune {
    /// A keep file with parameters, by name or path, or human
    strategy: String,
    /// Get as near as possible to this result, instead of the best
    #[arg(long, value_name = "X", value_parser = fraction)]
    aim: Option<f64>,
    /// Move only these parameters
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<String>,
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
    aim: Option<f64>,
    search: u32,
}

impl Tune {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let (player, table) =
            (context.starting_player(&self.strategy)?, self.search.table.tables(context)?);
        let seed = context.seed();
        let tuning =
            Tuning::new(table.0[0].clone()).only(&self.only).seed(seed).watch(context.watch());
        let tuning = table.0[1..].iter().cloned().fold(tuning, Tuning::also_at);
        let tuning = self.aim.into_iter().fold(tuning, Tuning::aim);
        let tuning = self.search.candidates.into_iter().fold(tuning, Tuning::candidates);
        let mut delivery =
            context.open(ReportKind::Tune, &self.output, std::slice::from_ref(&self.strategy))?;
        self.saving.claim(&mut delivery)?;
        let tuned = context.ask("setting", || tuning.run(&player))?;
        if !tuned.proven {
            context.note_search();
        }
        let asked = Tuner { player: &player, table: &table, aim: self.aim };
        let file = commands::tuned_file(&asked, &tuned);
        self.saving.save(&mut delivery, &file);
        let values =
            tuned.player.params().iter().map(|param| format!("{}={}", param.name, param.value));
        let strategy =
            format!("{}:{}", context.sources()[0].name, values.collect::<Vec<_>>().join(","));
        let check = confirming(&strategy, &self.search.table, &table, context);
        let report = commands::tune(&asked, &tuned, file, &check, seed);
        context.deliver(
            &report,
            &Settings { table: (&table).into(), aim: self.aim, search: SEARCH },
            delivery,
        )
    }
}
