//! `compare`: play strategies on the same dice.

use midnight_sim::{Comparison, Figure, Rules, Summary, Ties};
use serde::Serialize;

use crate::cli::console::note;
use crate::cli::context::Context;
use crate::cli::count::{count, fraction};
use crate::cli::flags::facing::{Facing, comparison};
use crate::cli::flags::output::Output;
use crate::cli::flags::playing::Rolling;
use crate::cli::help;
use crate::cli::settings::Exactness;
use crate::failure::Result;
use crate::report::commands::compare::Targets;
use crate::report::{ReportKind, commands};

const MOST_TURNS_FOR_PRECISION: u64 = 10_000_000_000;

/// Play strategies on the same dice, and say which is better
#[derive(clap::Args)]
#[command(after_help = help::examples(help::COMPARE), after_long_help = help::COMPARE)]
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
    ///
    /// They are those of the difference in win share (solo: in mean score) between every two
    /// strategies. With one strategy, it applies to the figure itself.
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
        let rules = context.inputs.rules.clone();
        let field = context.inputs.field(&self.strategies)?;
        let targets = self.facing.targets(&mut context.inputs)?;
        let seed = context.seed_unless(self.rolling.exact);
        let mut comparison = self.with_length(comparison(&rules, &targets, seed), context);

        let mut delivery = context.open(ReportKind::Compare, &self.output, &self.strategies)?;
        if delivery.needs_figures() {
            comparison = comparison.detailed();
        }
        let summaries = match &self.rolling.raw {
            Some(path) => context.ask_logged("turn", path, &mut delivery, |log| {
                comparison.run_logged(&field.players, log)
            })?,
            None => context.ask("turn", || comparison.run(&field.players))?,
        };
        self.note_precision(&summaries);

        let settings = self.settings(&rules, &targets, &summaries);
        let report = commands::compare(&rules, &targets, &field, &summaries, seed);
        context.deliver(report, &settings, delivery)
    }

    fn with_length(&self, comparison: Comparison, context: &Context) -> Comparison {
        if self.rolling.exact {
            return comparison.exact_only();
        }
        if let Some(margin) = self.precision {
            // A stored run ends where it ended then, even if this version would go on.
            if let Some(turns @ 1..) = context.stored::<u64>("turns") {
                return comparison.precision(f64::MIN_POSITIVE).turns(turns);
            }
            let turns = self.turns.unwrap_or(MOST_TURNS_FOR_PRECISION);
            return comparison.precision(margin).turns(turns);
        }
        match self.turns {
            Some(turns) => comparison.turns(turns),
            None => comparison,
        }
    }

    fn note_precision(&self, summaries: &[Summary]) {
        let Some(wanted) = self.precision else { return };
        let widest = widest_margin(summaries);
        if widest > wanted {
            note(&format!(
                "The precision of {wanted} was not reached: the widest margin is {widest:.2e}."
            ));
        }
    }

    fn settings(&self, rules: &Rules, targets: &Targets, summaries: &[Summary]) -> Settings {
        let mut settings = Settings {
            exactness: Exactness::noted(self.rolling.exact, None),
            turns: summaries[0].turns,
            precision: self.precision,
            ties: rules.ties().unwrap_or(Ties::Split).to_string(),
            target: None,
            against: None,
        };
        match targets {
            Targets::Solo => settings.target = Some("none".to_owned()),
            Targets::Fixed(target) => settings.target = Some(target.to_string()),
            Targets::SetBy(opponent) => settings.against = Some([opponent.label().to_owned()]),
        }
        settings
    }
}

/// Over the differences between every two strategies, or with one strategy of its own figure.
fn widest_margin(summaries: &[Summary]) -> f64 {
    let figure = if summaries[0].targets.is_empty() { Figure::Mean } else { Figure::WinShare };
    let mut measures = Vec::new();
    if let [only] = summaries {
        measures.push(only.figure(figure));
    }
    for (own, summary) in summaries.iter().enumerate() {
        for other in 0..own {
            measures.push(summary.minus(other, figure));
        }
    }
    let estimates = measures.iter().filter_map(|measure| measure.simulated);
    estimates.map(|estimate| estimate.margin()).fold(0.0, f64::max)
}
