//! `compare`: play strategies on the same dice.

use midnight_sim::{Comparison, Figure, Summary, Ties};
use serde::Serialize;

use crate::cli::Context;
use crate::cli::count::{count, fraction};
use crate::cli::flags::{Facing, Output, Rolling};
use crate::cli::settings::Exactness;
use crate::failure::{Result, note};
use crate::report::commands::compare::Targets;
use crate::report::{ReportKind, commands};

/// Play strategies on the same dice, and say which is better
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim compare greedy target-aware --turns 10M
  midnight-sim compare house house:gamble_at=21 --target 22 --exact")]
pub(in crate::cli) struct Compare {
    /// Up to 64 names or files, each with an optional label, parameters or ranges:
    /// bot=house:nerve=0..5
    #[arg(required = true, value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// Turns for each strategy, such as 250k or 1.5B [default: 1M; with --precision, at most 10B]
    #[arg(long, value_name = "N", value_parser = count)]
    turns: Option<u64>,
    #[command(flatten)]
    facing: Facing,
    #[command(flatten)]
    rolling: Rolling,
    /// Stop once the headline intervals are this narrow on each side
    #[arg(long, value_name = "X")]
    #[arg(value_parser = fraction, conflicts_with = "exact")]
    precision: Option<f64>,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    exactness: Exactness,
    turns: u64,
    precision: Option<f64>,
    ties: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<[String; 1]>,
}

impl Compare {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let field = context.field(&self.strategies)?;
        let (faced, seed) = (self.facing.faced(context)?, context.seed_unless(self.rolling.exact));
        let comparison = self.with_length(faced.comparison(context).seed(seed), context);
        let mut delivery = context.open(ReportKind::Compare, &self.output, &self.strategies)?;
        let summaries = match &self.rolling.raw {
            Some(path) => context.ask_logged("turn", path, &mut delivery, |log| {
                comparison.run_logged(&field.players, log)
            })?,
            None => context.ask("turn", || comparison.run(&field.players))?,
        };
        self.note_precision(&summaries);
        let rules = context.rules.clone();
        let report = commands::compare(&rules, &faced, &field, &summaries, seed);
        context.deliver(&report, &self.settings(&faced, &summaries, context), delivery)
    }

    fn with_length(&self, comparison: Comparison, context: &Context) -> Comparison {
        let stored = context.stored::<u64>("turns").filter(|&turns| turns > 0);
        match (self.precision, stored) {
            _ if self.rolling.exact => comparison.exact_only(),
            // A stored run ends where it ended then, even if this version would go on.
            (Some(_), Some(turns)) => comparison.precision(f64::MIN_POSITIVE).turns(turns),
            (Some(margin), None) => {
                comparison.precision(margin).turns(self.turns.unwrap_or(10_000_000_000))
            }
            (None, _) => self.turns.into_iter().fold(comparison, Comparison::turns),
        }
    }

    fn note_precision(&self, summaries: &[Summary]) {
        let figure = if summaries[0].targets.is_empty() { Figure::Mean } else { Figure::WinShare };
        let gaps = summaries
            .iter()
            .enumerate()
            .flat_map(|(own, summary)| (0..own).map(move |other| summary.minus(other, figure)));
        let measures = gaps.chain((summaries.len() == 1).then(|| summaries[0].figure(figure)));
        let widest = measures
            .filter_map(|measure| measure.simulated)
            .fold(0.0, |widest, estimate| estimate.margin().max(widest));
        if let Some(wanted) = self.precision.filter(|&wanted| widest > wanted) {
            note(&format!(
                "The precision of {wanted} was not reached: the widest margin is {widest:.2e}."
            ));
        }
    }

    fn settings(&self, faced: &Targets, summaries: &[Summary], context: &Context) -> Settings {
        let (target, against) = match faced {
            Targets::Solo => (Some("none".to_owned()), None),
            Targets::Fixed(target) => (Some(target.to_string()), None),
            Targets::SetBy(opponent) => (None, Some([opponent.label().to_owned()])),
        };
        Settings {
            exactness: Exactness::noted(self.rolling.exact, None),
            turns: summaries[0].turns,
            precision: self.precision,
            ties: context.rules.ties().unwrap_or(Ties::Split).to_string(),
            target,
            against,
        }
    }
}
