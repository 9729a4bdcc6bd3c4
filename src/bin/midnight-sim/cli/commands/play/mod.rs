//! `play`: rounds, races or matches in the terminal, with a coach.

mod coach;
mod commentary;
mod game;
mod keyboard;
mod sitting;
mod turn_log;

use std::path::PathBuf;

use midnight_sim::{Log, Player, Review, Rules};

use crate::cli::console::print;
use crate::cli::context::Context;
use crate::cli::count::count;
use crate::cli::flags::game::{GameFlags, GameKind};
use crate::cli::help;
use crate::cli::inputs::{Inputs, numbered};
use crate::failure::{Failure, Result};
use crate::report::commands::{self, Graded};
use crate::words::quoted;
use coach::{Coach, HELP};
use commentary::Winnings;
use sitting::{Ending, Seat, Sitting};
use turn_log::TurnLog;

/// Play against any strategies, with hints and a review at the end
#[derive(clap::Args)]
#[command(after_help = help::examples(help::PLAY), after_long_help = help::PLAY)]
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
    /// Move everybody on one seat after each round, or each match
    #[arg(long, conflicts_with_all = ["race", "to"])]
    rotate: bool,
    /// Stop after this many rounds, or this many races or matches [default: when you quit]
    #[arg(long, visible_alias = "games", value_name = "N", value_parser = count)]
    rounds: Option<u64>,
    /// Your name in the log and the review
    #[arg(long, value_name = "NAME", default_value = "You")]
    name: String,
    /// Add each turn that you finish to this CSV file; in a race or match, the others' too
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

impl Play {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        if self.name.trim().is_empty() {
            return Err(Failure::refused("--name is empty", "give a name, or leave it out"));
        }
        let kind = self.game.choose(&mut context.inputs)?;
        let rules = context.inputs.rules.clone();
        let seats = self.seats(&mut context.inputs)?;
        let coach = Coach::new(&rules)?;
        if kind != GameKind::Round {
            self.check_contest(kind, &rules, &seats, &coach)?;
        }
        self.try_bots(kind, &rules, &seats)?;
        let seed = context.seed();
        if let Some(path) = &self.log {
            context.inputs.used_files().check(path, "--log", "choose another file")?;
        }
        let log = TurnLog::new(&rules, kind, &self.name, self.log.as_deref())?;

        print(format!("Seed {seed}. {HELP}\n"))?;
        for change in rules.changes() {
            print(format!("House rule: {change}.\n"))?;
        }
        print(commentary::introduction(kind, &rules, seats.len()))?;
        let winnings = Winnings::default();
        let mut sitting = Sitting { rules: &rules, kind, seats, seed, coach, log, winnings };
        while self.rounds.is_none_or(|games| sitting.winnings.games < games) {
            if sitting.play_game()? == Ending::Quit {
                break;
            }
            if self.rotate {
                sitting.seats.rotate_right(1);
            }
        }
        print(commentary::end_of_sitting(kind, sitting.winnings))?;
        print_review(&rules, sitting.log.of_the_person()?)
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

    /// Refuses a race or a match that could not be coached or logged.
    fn check_contest(
        &self,
        kind: GameKind,
        rules: &Rules,
        seats: &[Seat],
        coach: &Coach,
    ) -> Result<()> {
        // A log's reader takes names that differ only in case for one player.
        let own_name = self.name.trim().to_lowercase();
        for bot in seats.iter().filter_map(Seat::bot) {
            if bot.label().to_lowercase() == own_name {
                return Err(Failure::refused(
                    format!("an opponent is called {} too", quoted(bot.label())),
                    "choose another --name, so that the log can tell you apart",
                ));
            }
        }
        match game::begin(kind, rules, seats.len())?.turn() {
            Some(first_turn) => coach.check_game(first_turn),
            None => Ok(()),
        }
    }

    /// A bot that cannot play some position is refused now, and not in the middle of a game.
    fn try_bots(&self, kind: GameKind, rules: &Rules, seats: &[Seat]) -> Result<()> {
        let stand_in = Player::built_in("best-mean")?;
        let players: Vec<Player> =
            seats.iter().map(|seat| seat.bot().unwrap_or(&stand_in).clone()).collect();
        game::try_out(kind, rules.clone(), &players, self.rotate)
    }
}

fn print_review(rules: &Rules, log: Option<Log>) -> Result<()> {
    let Some(log) = log else { return Ok(()) };
    let reviewed = Review::new().run(&log)?;
    let graded =
        Graded { rules, files: log.files(), reviewed: &reviewed, rolls: None, fitted: None };
    print(format!("\n{}", commands::review(graded).to_text()))
}
