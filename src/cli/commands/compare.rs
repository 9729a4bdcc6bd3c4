use std::ops::ControlFlow;
use std::path::PathBuf;

use crate::analysis::compare::{Contest, check_strategies};
use crate::cli::count::{count, fraction, to_play};
use crate::cli::failure::note;
use crate::cli::flags::{Facing, Output};
use crate::cli::{Context, Failure};
use crate::error::{Error, Result};
use crate::report::{commands, csv_cell};
use crate::sim::Jobs;
use crate::sim::compare::Targets;
use crate::sim::raw::{HEADER, RawRows};

/// Play strategies on the same dice, and say which is better
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim compare greedy target-aware --turns 10M
  midnight-sim compare house house:gamble_at=21 --target 22 --exact")]
pub(in crate::cli) struct Compare {
    /// Up to 64 names or files, each with optional parameters: house:gamble_at=21
    #[arg(required = true, value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// Turns for each strategy, such as 250k or 1.5B [default: 1M; with --precision, at most 10B]
    #[arg(long, value_name = "N", value_parser = count)]
    turns: Option<u64>,
    #[command(flatten)]
    facing: Facing,
    /// Roll no dice, and give only the exact figures
    #[arg(long)]
    exact: bool,
    /// Stop once the headline intervals are this narrow on each side
    #[arg(long, value_name = "X")]
    #[arg(value_parser = precision, conflicts_with = "exact", allow_negative_numbers = true)]
    precision: Option<f64>,
    /// Also write every turn to this CSV file, or with - to standard output
    #[arg(long, value_name = "FILE", conflicts_with = "exact", help_heading = "Output")]
    raw: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

fn precision(typed: &str) -> Result<f64> {
    let precision = Some(fraction(typed)?).filter(|&precision| precision > 0.0);
    precision.ok_or_else(|| Error::input("a precision must be above 0", "choose one such as 0.001"))
}

impl Compare {
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let usual = if self.precision.is_some() { 10_000_000_000 } else { 1_000_000 };
        // A stored run ends where it ended then, even if this version would go on.
        let stored = context.stored_turns().filter(|_| self.precision.is_some());
        let turns = to_play(stored.or(self.turns).unwrap_or(usual), self.exact, "turn")?;
        check_strategies(self.strategies.len(), 1)?;
        let players = context.players(&self.strategies, self.strategies.len())?;
        let targets = self.facing.targets(context)?;
        let mut contest = Contest::new(&context.rules, &players, &targets, turns, context.watch())?;
        if let Some(precision) = self.precision {
            contest.stop_at_precision(if stored.is_some() { 0.0 } else { precision });
        }
        let mut delivery =
            context.open_for_game(&self.output, &self.strategies, None, self.exact)?;
        let open_raw = |path| {
            delivery.claim("--raw", path, None)?;
            Ok::<_, Error>(delivery.stage(path)?)
        };
        let mut raw = self.raw.as_deref().map(open_raw).transpose()?;
        // A job's rows are written before a signal is looked for, so they must be few.
        let longest = if raw.is_some() { 256 / players.len() as u64 } else { u64::MAX };

        let cells: Vec<String> = contest.labels.iter().map(|label| csv_cell(label)).collect();
        let rows = RawRows { game: &contest.game, policies: &contest.policies, cells: &cells };
        let mut streamed =
            raw.as_mut().map_or(Ok(()), |file| file.append(|out| out.write_all(HEADER.as_bytes())));
        let compared = context.run("turn", |control| {
            contest.run(control, Jobs { longest, ..Jobs::FULL }, |blocks| {
                if let (Some(file), Ok(())) = (&mut raw, &streamed) {
                    streamed = file.append(|out| rows.write(control.dealer(), blocks, out));
                }
                if streamed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        if let Err(fault) = streamed.and_then(|()| raw.map_or(Ok(()), |file| file.finish(true))) {
            context.stopped_after(compared.turns);
            delivery.fault = Some(fault);
        }
        if let Some(wanted) = self.precision.filter(|&wanted| compared.margin > wanted) {
            note(&format!(
                "The precision of {wanted} was not reached: the widest margin is {:.2e}.",
                compared.margin
            ));
        }

        context.set("turns", compared.turns);
        context.set("precision", self.precision);
        context.set("ties", contest.game.ties.name());
        match &targets {
            Targets::None => context.set("target", "none"),
            Targets::Fixed(target) => {
                context.set("target", context.rules.score_at(*target).to_string())
            }
            Targets::SetBy(opponent) => context.set("against", vec![opponent.name.clone()]),
        }
        context.deliver(&commands::compare(&contest, &targets, &compared, context.seed()), delivery)
    }
}
