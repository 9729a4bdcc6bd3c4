//! Flags that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Context;
use super::arguments::flag;
use super::context::{STARTING_FILE, numbered};
use super::delivery::Delivery;
use super::replacing::check_new;
use super::used_files::is_standard_output;
use crate::failure::{Failure, Result};
use crate::report::commands::Tables;
use crate::report::commands::compare::Targets;
use midnight_sim::{Comparison, Goal, Player, Round, Rules, Table, Ties};

#[derive(Args, Clone)]
#[command(next_help_heading = "Shared options")]
pub(super) struct Shared {
    /// House rules: midnight, 2-4-24, threes, ship-captain-crew or a TOML file [default: midnight]
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub rules: Option<String>,
    /// The tie rule: playoff, split, carry, earlier or later [default: playoff in round and
    /// tournament, else split]
    #[arg(long, global = true, value_name = "RULE")]
    pub ties: Option<Ties>,
    /// Fixes the dice or the search [default: a fresh one, printed]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Threads to use; results do not depend on it [default: one a core]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Shared {
    pub fn start_threads(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        // One thread is the one that is already running.
        let pool = if self.threads == Some(1) { pool.use_current_thread() } else { pool };
        pool.build_global().map_err(|cause| {
            Failure::refused(
                format!("cannot start the threads: {cause}"),
                "ask for fewer with --threads",
            )
        })
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Format {
    /// A summary for people
    #[default]
    Table,
    /// One object with the settings and every table
    Json,
    /// The first table
    Csv,
}

#[derive(Args, Clone, Default)]
pub(super) struct Printing {
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Output")]
    pub format: Format,
}

#[derive(Args, Clone, Default)]
pub(super) struct Output {
    #[command(flatten)]
    pub printing: Printing,
    /// The folder for the report [default: a new one under reports/]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub out: Option<PathBuf>,
    /// Pixels for each one of a PNG's usual 1,200 across; 2 is sharp in print
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Output")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=4))]
    pub scale: u32,
    /// Write no report
    #[arg(long, help_heading = "Output")]
    pub no_report: bool,
    /// Let the output replace files of your own
    #[arg(long, help_heading = "Output")]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct Saving {
    /// Also save the resulting keep file here
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub save: Option<PathBuf>,
}

impl Saving {
    /// Refuses a bad path before the search. It holds no file, so a killed search leaves none.
    pub fn claim(&self, delivery: &mut Delivery) -> Result<()> {
        let Some(path) = &self.save else { return Ok(()) };
        check_new(path, delivery.force)?;
        delivery.claim("--save", path, Some(STARTING_FILE))
    }

    pub fn save(&self, delivery: &mut Delivery, bytes: &[u8]) {
        if let Some(path) = &self.save {
            delivery.save(path, bytes, delivery.force);
        }
    }

    /// How another command can name the result of a search, if it is written to a file.
    pub fn place(&self, delivery: &Delivery, in_report: &str) -> Option<String> {
        let saved = self.save.clone().filter(|path| !is_standard_output(path));
        let path = saved.or_else(|| Some(delivery.folder()?.join(in_report)))?;
        // A bare name would be looked for among the built-in strategies first.
        let is_bare = path.extension().is_none() && path.components().count() == 1;
        Some(format!("{}{}", if is_bare { "./" } else { "" }, path.display()))
    }
}

/// How a game is played: with dice, and perhaps a log of them, or without.
#[derive(Args)]
pub(super) struct Rolling {
    /// Roll no dice, and give only the exact figures
    #[arg(long)]
    pub exact: bool,
    /// Also write every turn to this CSV file, or with - to standard output
    #[arg(long, value_name = "FILE", conflicts_with = "exact", help_heading = "Output")]
    pub raw: Option<PathBuf>,
}

/// What a single turn faces.
#[derive(Args)]
pub(super) struct Facing {
    /// The opponent whose score is the target [default: chase; best-mean where low wins]
    #[arg(long, value_name = "STRATEGY")]
    against: Option<String>,
    /// A fixed target instead: a score, bust, or none for solo play
    #[arg(long, value_name = "SCORE", conflicts_with = "against")]
    target: Option<String>,
}

impl Facing {
    pub fn faced(&self, context: &mut Context) -> Result<Targets> {
        Ok(match &self.target {
            Some(target) => {
                context.rules.read_target(target)?.map_or(Targets::Solo, Targets::Fixed)
            }
            None => Targets::SetBy(
                context.player(self.against.as_deref().unwrap_or(context.usual_opponent()))?,
            ),
        })
    }
}

impl Targets {
    pub(super) fn comparison(&self, context: &Context) -> Comparison {
        let solo = Comparison::new(context.rules.clone()).watch(context.watch());
        match self {
            Self::Solo => solo,
            Self::Fixed(target) => solo.target(*target),
            Self::SetBy(opponent) => solo.against(opponent.clone()),
        }
    }
}

/// Who plays in a whole game.
#[derive(Args)]
pub(super) struct Seats {
    /// Names or files, in seat order, each with optional parameters: house:gamble_at=21
    #[arg(required = true, value_name = "STRATEGY")]
    pub strategies: Vec<String>,
}

impl Seats {
    /// The strategies repeated to fill the seats, or else seated last after the repeated `others`.
    pub fn players(
        &self,
        seats: Option<usize>,
        others: &[String],
        context: &mut Context,
    ) -> Result<Vec<Player>> {
        let (named, seats) =
            (self.strategies.len(), seats.unwrap_or(self.strategies.len() + others.len()));
        check_seats(seats)?;
        if seats < named {
            return Err(Failure::refused(
                format!("{named} strategies do not fit into {seats} seats"),
                "raise --players, or leave it out",
            ));
        }
        let (own, others) = (context.players(&self.strategies)?, context.players(others)?);
        if others.is_empty() {
            return Ok(numbered(own.into_iter().cycle().take(seats)));
        }
        // The named strategies keep their plain labels.
        let mut players = numbered(own.into_iter().chain(others.into_iter().cycle()).take(seats));
        players.rotate_left(named);
        Ok(players)
    }
}

/// Refuses too many seats before they are filled.
fn check_seats(seats: usize) -> Result<()> {
    Ok(Round::new(&Rules::default(), seats).map(drop)?)
}

/// The goal and the company.
#[derive(Args)]
pub(super) struct Company {
    /// The goal: win, score, qualify or net
    #[arg(long = "for", value_name = "GOAL", help_heading = "The table")]
    pub goal: Option<Goal>,
    /// An opponent; repeat it for more seats
    #[arg(long, value_name = "STRATEGY", help_heading = "The table")]
    pub against: Vec<String>,
    /// Your seat, from 1 [default: the last]
    #[arg(long, value_name = "K")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1000), help_heading = "The table")]
    seat: Option<u16>,
}

impl Company {
    /// From 0.
    pub fn seat(&self) -> Option<usize> {
        self.seat.map(|seat| usize::from(seat) - 1)
    }

    /// By default: playing to win in the last seat, after one usual opponent.
    pub fn table(&self, context: &mut Context) -> Result<Table> {
        let opponents = match &self.against[..] {
            [] => vec![context.player(context.usual_opponent())?],
            [only] if only.eq_ignore_ascii_case("none") => Vec::new(),
            named => context.players(named)?,
        };
        let mut table =
            Table::new(context.rules.clone(), self.goal.unwrap_or(Goal::Win), opponents);
        table.seat = self.seat().unwrap_or(table.seat);
        Ok(table)
    }
}

/// One table, or one of each size.
#[derive(Args)]
pub(super) struct TableFlags {
    #[command(flatten)]
    company: Company,
    /// Play every seat in turn
    #[arg(long, conflicts_with = "race", help_heading = "The table")]
    rotate: bool,
    /// Repeat the opponents to fill this many seats; with a range such as 3..7, the result is the
    /// mean
    #[arg(long, value_name = "N", value_parser = super::count::sizes, help_heading = "The table")]
    players: Option<RangeInclusive<usize>>,
    /// Play a race instead of a round
    #[arg(long, help_heading = "The table")]
    race: bool,
    /// The total that wins the race [default: 100]
    #[arg(long, value_name = "N", requires = "race")]
    #[arg(value_parser = super::count::count, help_heading = "The table")]
    to: Option<u64>,
}

/// The tables of a search, and its budget.
#[derive(Args)]
pub(super) struct Search {
    #[command(flatten)]
    pub table: TableFlags,
    /// The most candidates to score, up to 10M [default: under a minute's worth]
    #[arg(long, value_name = "N", value_parser = super::count::count)]
    pub candidates: Option<u64>,
}

impl TableFlags {
    /// The same flags again, for another command.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(goal) = self.company.goal {
            words.extend(flag("for", goal));
        }
        for opponent in &self.company.against {
            words.extend(flag("against", opponent));
        }
        if let Some(seat) = self.company.seat {
            words.extend(flag("seat", seat));
        }
        if self.rotate {
            words.push("--rotate".to_owned());
        }
        if let Some(sizes) = &self.players {
            words.extend(flag("players", format!("{}..{}", sizes.start(), sizes.end())));
        }
        if self.race {
            words.push("--race".to_owned());
        }
        if let Some(goal) = self.to {
            words.extend(flag("to", goal));
        }
        words
    }

    pub fn tables(&self, context: &mut Context) -> Result<Tables> {
        context.race_to(self.to)?;
        let mut table = self.company.table(context)?;
        (table.rotate, table.race) = (self.rotate, self.race);
        let Some(sizes) = self.players.clone() else { return Ok(Tables(vec![table])) };
        if table.opponents.is_empty() {
            return Err(Failure::refused(
                "--against none leaves nobody to fill the seats",
                "name an opponent, or leave out --players",
            ));
        }
        let of_size = |seats: usize| {
            check_seats(seats)?;
            let mut sized = table.clone();
            sized.opponents = table.opponents.iter().cycle().take(seats - 1).cloned().collect();
            sized.seat = self.company.seat().unwrap_or(seats - 1);
            Ok(sized)
        };
        sizes.map(of_size).collect::<Result<_>>().map(Tables)
    }
}
