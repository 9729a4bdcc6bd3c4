//! `chart`: draw a strategy as grids.

use midnight_sim::{Charting, Table};
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::count::small_count;
use crate::cli::delivery::check_thread_for_polars;
use crate::cli::flags::game::rounds;
use crate::cli::flags::output::Output;
use crate::cli::flags::table::TableFlags;
use crate::cli::help;
use crate::cli::inputs::numbered;
use crate::cli::progress;
use crate::cli::settings::TableSettings;
use crate::failure::{Failure, Result};
use crate::report::commands::{ChartSetting, Charted, Tables};
use crate::report::{ReportKind, commands};

/// Draw what a strategy keeps, on one page, like a blackjack chart
///
/// By default it is best play in the last seat, after one chase, with ties split. The columns are
/// the scores to beat, in a race the points to go, and in a match the leads.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::CHART), after_long_help = help::CHART)]
#[command(mut_arg("rotate", |flag| flag.hide(true)))]
#[command(mut_arg("players", |flag| flag.help("Repeat the opponents to fill this many seats")))]
pub(in crate::cli) struct Chart {
    /// A name or file, with optional parameters
    #[arg(default_value = "optimal")]
    strategy: String,
    /// Mark the cells where this strategy differs, and draw it too
    #[arg(long, value_name = "STRATEGY")]
    versus: Option<String>,
    #[command(flatten)]
    table: TableFlags,
    /// In a race, how far you are ahead; negative when behind [default: 0]
    #[arg(long, value_name = "N", help_heading = "The table")]
    lead: Option<i32>,
    /// In a match, your turns after this one [default: 0]
    #[arg(long, value_name = "N", value_parser = rounds, help_heading = "The table")]
    turns_left: Option<u32>,
    /// The rolls that the first seat used, where those are the most [default: one a die]
    #[arg(long, value_name = "N", value_parser = small_count, help_heading = "The table")]
    cap: Option<usize>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    table: TableSettings,
    lead: Option<i32>,
    turns_left: Option<u32>,
    cap: Option<usize>,
}

impl Chart {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let mut arguments = vec![self.strategy.clone()];
        arguments.extend(self.versus.clone());
        let players = numbered(context.inputs.players(&arguments)?);
        let Tables(tables) = self.table.tables(&mut context.inputs)?;
        let [table] = &tables[..] else {
            return Err(Failure::refused("a chart is for one table", "give --players one number"));
        };

        let delivery = context.open(ReportKind::Chart, &self.output, &arguments)?;
        let charting = self.charting(table);
        let mut strategies = Vec::new();
        for player in players {
            strategies.push(Charted { turns: charting.run(&player)?, player });
        }

        check_thread_for_polars()?;
        let Self { lead, turns_left, cap, .. } = *self;
        let report = commands::chart(&ChartSetting { table, turns_left, cap }, &strategies);
        context.deliver(report, &Settings { table: table.into(), lead, turns_left, cap }, delivery)
    }

    fn charting(&self, table: &Table) -> Charting {
        let mut charting = Charting::new(table.clone()).watch(progress::watch());
        if let Some(points) = self.lead {
            charting = charting.lead(points);
        }
        if let Some(turns) = self.turns_left {
            charting = charting.turns_left(turns);
        }
        if let Some(rolls) = self.cap {
            charting = charting.cap(rolls);
        }
        charting
    }
}
