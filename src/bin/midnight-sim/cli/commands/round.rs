//! `round`: play rounds for a pot.

use std::ops::RangeInclusive;

use midnight_sim::{Error, Nights, Player, RoundResults, Rounds};
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::count::{count, fraction, sizes};
use crate::cli::flags::output::Output;
use crate::cli::flags::playing::{Rolling, Seats};
use crate::cli::help;
use crate::cli::inputs::Inputs;
use crate::cli::progress;
use crate::cli::settings::Exactness;
use crate::failure::{Failure, Result};
use crate::report::ReportKind;
use crate::report::commands::{self, Played, Stakes};

/// Play rounds for a pot at a table of 2 to 1,000 seats
#[derive(clap::Args)]
#[command(after_help = help::examples(help::ROUND), after_long_help = help::ROUND)]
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
    #[arg(long, value_name = "N", value_parser = count, default_value = "50")]
    #[arg(help_heading = "Bankroll")]
    night: u64,
    /// Nights in a run
    #[arg(long, value_name = "N", value_parser = count, default_value = "1")]
    #[arg(help_heading = "Bankroll")]
    nights: u64,
    /// The chance of running out of money in a run that is acceptable
    #[arg(long, value_name = "X", value_parser = fraction, default_value = "0.01")]
    #[arg(help_heading = "Bankroll")]
    risk: f64,
    /// The money that one ante is
    #[arg(long, value_name = "X", value_parser = fraction, default_value = "1")]
    #[arg(help_heading = "Bankroll")]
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
        let rules = context.inputs.rules.clone();
        let tables = self.tables(&mut context.inputs)?;
        self.check(tables.len())?;
        let seed = context.seed_unless(self.rolling.exact);
        let nights = Nights::new(self.night, self.nights, self.risk)?;
        let rounds = Rounds::new(rules.clone()).rotate(self.rotate).nights(nights).seed(seed);
        let rounds =
            if self.rolling.exact { rounds.exact_only() } else { rounds.rounds(self.rounds) };

        let mut delivery = context.open(ReportKind::Round, &self.output, &self.seats.strategies)?;
        let results = match &self.rolling.raw {
            Some(path) => {
                let rounds = rounds.watch(progress::watch());
                let results = context.ask_logged("round", path, &mut delivery, |log| {
                    rounds.run_logged(&tables[0], log)
                })?;
                vec![results]
            }
            None => context.ask("round", || self.play_each(&rounds, &tables))?,
        };

        let mut played = Vec::new();
        for (players, results) in tables.iter().zip(&results) {
            played.push(Played {
                rules: &rules,
                players,
                named: self.named_seats(players.len(), tables.len()),
                rotate: self.rotate,
                stakes: self.stakes(),
                results,
            });
        }
        let settings = self.settings(&played);
        let report = match played[..] {
            [only] => commands::round(only, seed),
            _ => commands::sizes(&played, seed),
        };
        context.deliver(report, &settings, delivery)
    }

    /// The players at a table of each size.
    fn tables(&self, inputs: &mut Inputs) -> Result<Vec<Vec<Player>>> {
        let Some(sizes) = self.players.clone() else {
            return Ok(vec![self.seats.players(None, &self.against, inputs)?]);
        };
        sizes.map(|seats| self.seats.players(Some(seats), &self.against, inputs)).collect()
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

    /// A run that is stopped has the sizes that it finished, or else what there is of the first.
    fn play_each(
        &self,
        rounds: &Rounds,
        tables: &[Vec<Player>],
    ) -> midnight_sim::Result<Vec<RoundResults>> {
        let mut finished = Vec::new();
        for (part, players) in tables.iter().enumerate() {
            let rounds = rounds.clone().watch(progress::watch_part(part, tables.len()));
            let results = match rounds.run(players) {
                Ok(results) => results,
                Err(Error::Stopped) if !finished.is_empty() => break,
                Err(error) => return Err(error),
            };
            let is_cut_short = !self.rolling.exact && results.rounds < self.rounds;
            if !is_cut_short || finished.is_empty() {
                finished.push(results);
            }
            if is_cut_short {
                break;
            }
        }
        Ok(finished)
    }

    /// The first of the seats that the report is about, and the one after their last.
    fn named_seats(&self, seats: usize, sizes: usize) -> [usize; 2] {
        let named = self.seats.strategies.len();
        if !self.against.is_empty() {
            [seats - named, seats]
        } else if sizes == 1 {
            [0, seats]
        } else {
            [0, named]
        }
    }

    fn stakes(&self) -> Stakes {
        Stakes { night: self.night, nights: self.nights, risk: self.risk, ante: self.ante }
    }

    fn settings(&self, played: &[Played<'_>]) -> Settings {
        let smallest = &played[0];
        let largest = &played[played.len() - 1];
        let why_not_exact = played.iter().find_map(|table| table.results.why_not_exact.as_ref());
        Settings {
            exactness: Exactness::noted(self.rolling.exact, why_not_exact),
            rounds: smallest.results.rounds,
            players: largest.players.len(),
            rotate: self.rotate,
            ties: smallest.results.ties.to_string(),
            sizes: played.iter().map(|table| table.players.len()).collect(),
            stakes: self.stakes(),
        }
    }
}
