//! `advise`: rank every keep from a roll.

use midnight_sim::{Advisor, Dice, Goal, Player, Position, Table};

use crate::cli::Context;
use crate::cli::count::{count, small_count};
use crate::cli::flags::{Company, Printing};
use crate::cli::settings::TableSettings;
use crate::failure::{Failure, Result};
use crate::report::commands::{self, Standing};
use crate::words::quoted;

/// Rank every keep from a roll
///
/// The goal is the best mean score, unless --target, --after or --totals is given. The other
/// players play best, unless --against names them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim advise 664231
  midnight-sim advise 6 5 2 --kept 146 --target 21 --after 2
  midnight-sim advise 666532 --totals 78,95
  midnight-sim advise 664231 --target 20 --as human:level=30")]
pub(in crate::cli) struct Advise {
    /// The dice just thrown: 664231, 6,6,4,2,3,1 or 6 6 4 2 3 1
    #[arg(required = true, value_name = "ROLL")]
    roll: Vec<String>,
    /// The dice kept from earlier rolls
    #[arg(long, value_name = "DICE", num_args = 1..)]
    kept: Vec<String>,
    /// The score to beat, or bust
    #[arg(long, value_name = "SCORE")]
    target: Option<String>,
    /// How many seats hold the target [default: 1]
    #[arg(long, value_name = "N", value_parser = small_count, requires = "target")]
    tied: Option<usize>,
    /// Seats still to roll [default: 0]
    #[arg(long, value_name = "K", value_parser = small_count)]
    after: Option<usize>,
    /// Which of the turn's rolls this is, where rolls are limited [default: 1, or with dice kept 2]
    #[arg(long, value_name = "N", value_parser = small_count)]
    roll_number: Option<usize>,
    /// The rolls that the first seat used, where those are the most [default: one for each die]
    #[arg(long, value_name = "N", value_parser = small_count)]
    cap: Option<usize>,
    /// Advise in a race of two, at these totals
    #[arg(long, value_name = "MINE,THEIRS")]
    #[arg(value_parser = totals, conflicts_with_all = ["target", "after", "seat"])]
    totals: Option<[u32; 2]>,
    /// The total that wins the race [default: 100]
    #[arg(long, value_name = "N", value_parser = count, requires = "totals")]
    to: Option<u64>,
    /// Also show what this strategy keeps, and how often
    #[arg(long = "as", value_name = "STRATEGY")]
    strategy: Option<String>,
    #[command(flatten)]
    company: Company,
    #[command(flatten)]
    printing: Printing,
}

fn totals(typed: &str) -> Result<[u32; 2]> {
    let totals = typed
        .split_once(',')
        .and_then(|(mine, theirs)| Some([mine.trim().parse().ok()?, theirs.trim().parse().ok()?]));
    totals.ok_or_else(|| {
        Failure::refused(
            format!("{} is not two totals", quoted(typed)),
            "write yours, a comma and theirs, as in 78,95",
        )
    })
}

impl Advise {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        context.race_to(self.to)?;
        let rules = context.rules.clone();
        let [kept, roll] = [&self.kept, &self.roll].map(|typed| typed.join(" ").parse::<Dice>());
        let target =
            self.target.as_deref().map(|target| rules.read_target(target)).transpose()?.flatten();
        let position = target
            .into_iter()
            .try_fold(Position::new(&rules, kept?, roll?)?, Position::with_target)?;
        let position =
            self.roll_number.into_iter().try_fold(position, Position::with_roll_number)?;
        let position = self.cap.into_iter().try_fold(position, Position::with_cap)?;
        let others = self.after.unwrap_or(0).max(self.company.seat().unwrap_or(0));
        let is_solo = self.totals.is_none() && target.is_none() && others == 0;
        let opponents = match &self.company.against[..] {
            [] if is_solo => Vec::new(),
            [] => vec![context.player("optimal")?],
            named => context.players(named)?,
        };
        let to_win =
            self.totals.is_some() || target.is_some() || self.after.is_some_and(|after| after > 0);
        let goal = self.company.goal.unwrap_or(if to_win { Goal::Win } else { Goal::Score });
        let advisor = Advisor::new(rules.clone())
            .goal(goal)
            .against(opponents.clone())
            .watch(context.watch());
        let (table, standing, seen, keeps) = match self.totals {
            Some(totals) => {
                let mut table = Table::new(rules.clone(), goal, opponents);
                table.race = true;
                (
                    table,
                    Standing::Race { totals },
                    position.in_race(totals[0]),
                    advisor.advise_in_race(&position, totals)?,
                )
            }
            None => {
                let seated = self.seated(position)?;
                let table = self.checked(advisor.table(&seated)?)?;
                (
                    table,
                    Standing::Round { tied: self.tied.unwrap_or(1) },
                    seated,
                    advisor.advise(&seated)?,
                )
            }
        };
        let player = self.strategy.as_ref().map(|name| context.player(name)).transpose()?;
        let choices = |player: &Player| match player.plays_like(&Player::optimal()) {
            true => Ok(vec![(keeps[0].keep, 1.0)]),
            false => player.choices(&seen),
        };
        let choices = player.as_ref().map(choices).transpose()?;
        let played = player.as_ref().zip(choices.as_deref());
        let report = commands::advise(&table, &position, standing, &keeps, played);
        context.print(&report, &TableSettings::from(&table), &self.printing)
    }

    /// Named opponents who are not known to have rolled are still to come.
    fn seated<'a>(&self, position: Position<'a>) -> Result<Position<'a>> {
        let named = self.company.against.len();
        let after = self.after.unwrap_or(match self.company.seat() {
            Some(seat) => named.saturating_sub(seat),
            None if position.target().is_none() => named,
            None => 0,
        });
        let position = position.with_after(after)?.with_tied(self.tied.unwrap_or(1))?;
        Ok(self.company.seat().into_iter().try_fold(position, Position::with_seat)?)
    }

    fn checked(&self, table: Table) -> Result<Table> {
        let (named, seats) = (self.company.against.len(), table.opponents.len());
        if named > seats {
            let problem =
                format!("--against names {named} opponents, but the table has {seats} other seats");
            return Err(Failure::refused(
                problem,
                "give --target if some have rolled, and --after for those to come",
            ));
        }
        Ok(table)
    }
}
