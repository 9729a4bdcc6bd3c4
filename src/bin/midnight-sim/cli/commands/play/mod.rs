//! `play`: rounds in the terminal, with a coach.

mod coach;
mod keyboard;
mod sitting;
mod turn_log;

use std::path::PathBuf;

use midnight_sim::{Log, Player, Review, Rounds, Rules};

use crate::cli::console::print;
use crate::cli::context::Context;
use crate::cli::count::count;
use crate::cli::inputs::{Inputs, numbered};
use crate::cli::progress;
use crate::failure::{Failure, Result};
use crate::report::commands::{self, Graded};
use crate::words::counted;
use coach::{Coach, HELP};
use sitting::{Ending, Seat, Sitting, antes};
use turn_log::TurnLog;

/// Play rounds against any strategies, with hints and a review at the end
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim play
  midnight-sim play greedy human:level=70 --rotate --log mine.csv")]
pub(in crate::cli) struct Play {
    /// The other seats, in order [default: chase]
    #[arg(value_name = "STRATEGY")]
    opponents: Vec<String>,
    /// The same as naming a STRATEGY
    #[arg(long, value_name = "STRATEGY")]
    against: Vec<String>,
    /// Your seat, from 1 [default: the last]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..=1000))]
    seat: Option<u16>,
    /// Move everybody on one seat each round
    #[arg(long)]
    rotate: bool,
    /// Stop after this many rounds [default: when you quit]
    #[arg(long, value_name = "N", value_parser = count)]
    rounds: Option<u64>,
    /// Your name in the log and the review
    #[arg(long, value_name = "NAME", default_value = "You")]
    name: String,
    /// Add each turn that you finish to this CSV file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl Play {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        if self.name.trim().is_empty() {
            return Err(Failure::refused("--name is empty", "give a name, or leave it out"));
        }
        let rules = context.inputs.rules.clone();
        let seats = self.seats(&mut context.inputs)?;
        self.try_bots(&rules, &seats)?;
        let seed = context.seed();
        if let Some(path) = &self.log {
            context.inputs.used_files().check(path, "--log", "choose another file")?;
        }
        let log = TurnLog::new(&rules, &self.name, self.log.as_deref())?;
        let coach = Coach::new(&rules)?;
        let mut sitting = Sitting { rules: &rules, seats, seed, coach, log, net: 0.0 };

        print(format!("Seed {seed}. {HELP}\n"))?;
        for change in rules.changes() {
            print(format!("House rule: {change}.\n"))?;
        }
        let mut played = 0;
        while self.rounds.is_none_or(|rounds| played < rounds) {
            if sitting.play_round(played + 1)? == Ending::Quit {
                break;
            }
            played += 1;
            if self.rotate {
                sitting.seats.rotate_right(1);
            }
        }
        let rounds = counted(played, "round");
        print(format!("\nAfter {rounds} your net is {}.\n", antes(sitting.net)))?;
        print_review(&rules, sitting.log.csv())
    }

    fn seats(&self, inputs: &mut Inputs) -> Result<Vec<Seat>> {
        let mut bots = inputs.players(&self.opponents)?;
        bots.extend(inputs.players(&self.against)?);
        if bots.is_empty() {
            bots.push(inputs.usual_opponent()?);
        }
        let size = bots.len() + 1;
        let own_seat = self.seat.map_or(size, usize::from);
        if own_seat > size {
            return Err(Failure::refused(
                format!("there is no seat {own_seat} at a table of {size}"),
                "name more opponents, or take an earlier seat",
            ));
        }
        let mut seats: Vec<Seat> = numbered(bots).into_iter().map(Seat::Bot).collect();
        seats.insert(own_seat - 1, Seat::Person);
        Ok(seats)
    }

    /// A bot that cannot play some position is refused now, and not in the middle of a round.
    fn try_bots(&self, rules: &Rules, seats: &[Seat]) -> Result<()> {
        let mut players = Vec::new();
        for seat in seats {
            players.push(match seat {
                Seat::Bot(bot) => bot.clone(),
                Seat::Person => Player::built_in("best-mean")?,
            });
        }
        let trial = Rounds::new(rules.clone()).rotate(self.rotate).rounds(1).seed(0);
        trial.watch(progress::watch()).run(&players)?;
        Ok(())
    }
}

/// Reviews the turns in `csv`, if there are any.
fn print_review(rules: &Rules, csv: &str) -> Result<()> {
    let log = Log::new(rules).add("this sitting", csv)?;
    if log.files()[0].turns == 0 {
        return Ok(());
    }
    let reviewed = Review::new().run(&log)?;
    let graded =
        Graded { rules, files: log.files(), reviewed: &reviewed, rolls: None, fitted: None };
    print(format!("\n{}", commands::review(graded).to_text()))
}
