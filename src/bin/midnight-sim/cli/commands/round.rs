//! `round`: play rounds for a pot.

use std::ops::RangeInclusive;

use midnight_sim::{Error, Nights, Player, RoundResults, Rounds};
use serde::Serialize;

use crate::cli::Context;
use crate::cli::count::{count, fraction, sizes};
use crate::cli::flags::{Output, Rolling, Seats};
use crate::cli::settings::Exactness;
use crate::failure::{Failure, Result};
use crate::report::ReportKind;
use crate::report::commands::{self, Played, Stakes};

/// Play rounds for a pot at a table of 2 to 1,000 seats
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim round greedy chase target-aware
  midnight-sim round chase optimal --players 6 --rotate --ties split
  midnight-sim round house --against regulars --players 3..7 --night 40 --nights 8")]
pub(in crate::cli) struct Round {
    #[command(flatten)]
    seats: Seats,
    /// Repeat the strategies to fill this many seats, or each size of a range such as 3..7
    #[arg(long, value_name = "N", value_parser = sizes)]
    players: Option<RangeInclusive<usize>>,
    /// Seat the strategies last, and fill the seats before them with this one
    #[arg(long, value_name = "STRATEGY")]
    against: Vec<String>,
    /// Rounds to play, at each size
    #[arg(long, value_name = "N", value_parser = count, default_value = "1M")]
    rounds: u64,
    /// Move everybody on one seat each round
    #[arg(long)]
    rotate: bool,
    #[command(flatten)]
    rolling: Rolling,
    /// Rounds in a night
    #[arg(long, value_name = "N", value_parser = count, default_value = "50", help_heading = "Bankroll")]
    night: u64,
    /// Nights in a run
    #[arg(long, value_name = "N", value_parser = count, default_value = "1", help_heading = "Bankroll")]
    nights: u64,
    /// The chance of running out of money in a run that is acceptable
    #[arg(long, value_name = "X", value_parser = fraction, default_value = "0.01", help_heading = "Bankroll")]
    risk: f64,
    /// The money that one ante is
    #[arg(long, value_name = "X", value_parser = fraction, default_value = "1", help_heading = "Bankroll")]
    ante: f64,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    exactness: Exactness,
    rounds: u64,
    players: usize,
    rotate: bool,
    ties: String,
    sizes: Vec<usize>,
    #[serde(flatten)]
    stakes: Stakes,
}

impl Round {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let sizes: Vec<Option<usize>> =
            self.players.clone().map_or(vec![None], |sizes| sizes.map(Some).collect());
        let tables = sizes
            .into_iter()
            .map(|seats| self.seats.players(seats, &self.against, context))
            .collect::<Result<Vec<_>>>()?;
        self.check(tables.len())?;
        let (seed, nights) = (
            context.seed_unless(self.rolling.exact),
            Nights::new(self.night, self.nights, self.risk)?,
        );
        let rounds =
            Rounds::new(context.rules.clone()).rotate(self.rotate).nights(nights).seed(seed);
        let rounds =
            if self.rolling.exact { rounds.exact_only() } else { rounds.rounds(self.rounds) };
        let at_size = |size| rounds.clone().watch(context.watch_part(size, tables.len()));
        let questions: Vec<Rounds> = (0..tables.len()).map(at_size).collect();

        let mut delivery = context.open(ReportKind::Round, &self.output, &self.seats.strategies)?;
        let results = match &self.rolling.raw {
            Some(path) => vec![context.ask_logged("round", path, &mut delivery, |log| {
                questions[0].run_logged(&tables[0], log)
            })?],
            None => context.ask("round", || self.play(&questions, &tables))?,
        };

        let (rules, stakes) = (
            &context.rules.clone(),
            Stakes { night: self.night, nights: self.nights, risk: self.risk, ante: self.ante },
        );
        let named = self.seats.strategies.len();
        let played = tables.iter().zip(&results).map(|(players, results)| {
            let first_named = if self.against.is_empty() { 0 } else { players.len() - named };
            let named =
                if self.against.is_empty() && tables.len() == 1 { players.len() } else { named };
            Played {
                rules,
                players,
                named: [first_named, first_named + named],
                rotate: self.rotate,
                stakes,
                results,
            }
        });
        let played: Vec<Played<'_>> = played.collect();
        let settings = Settings {
            exactness: Exactness::noted(
                self.rolling.exact,
                results.iter().find_map(|results| results.why_not_exact.as_ref()),
            ),
            rounds: results[0].rounds,
            players: tables[results.len() - 1].len(),
            rotate: self.rotate,
            ties: results[0].ties.to_string(),
            sizes: played.iter().map(|played| played.players.len()).collect(),
            stakes,
        };
        let report = if let [only] = played[..] {
            commands::round(only, seed)
        } else {
            commands::sizes(&played, seed)
        };
        context.deliver(&report, &settings, delivery)
    }

    fn check(&self, sizes: usize) -> Result<()> {
        if !(self.ante > 0.0 && self.ante <= 1e12) {
            return Err(Failure::refused(
                format!("an ante of {} is no sum of money", self.ante),
                "give one above 0, such as 2",
            ));
        }
        if sizes > 1 && self.rolling.raw.is_some() {
            return Err(Failure::refused(
                "--raw logs one table, not a range of sizes",
                "give --players one size",
            ));
        }
        Ok(())
    }

    /// A run that is stopped has the sizes that it got to.
    fn play(
        &self,
        questions: &[Rounds],
        tables: &[Vec<Player>],
    ) -> midnight_sim::Result<Vec<RoundResults>> {
        let mut all = Vec::new();
        for (question, players) in questions.iter().zip(tables) {
            let results = match question.run(players) {
                Err(Error::Stopped) if !all.is_empty() => break,
                results => results?,
            };
            let is_cut_short = !self.rolling.exact && results.rounds < self.rounds;
            all.extend((all.is_empty() || !is_cut_short).then_some(results));
            if is_cut_short {
                break;
            }
        }
        Ok(all)
    }
}
