use crate::analysis::advise::{Standing, advise};
use crate::analysis::{Goal, Table, check_seats};
use crate::cli::count::{count, small_count};
use crate::cli::flags::{Company, Printing};
use crate::cli::{Context, Failure};
use crate::error::{Error, Result};
use crate::game::{Dice, Position, Situation};
use crate::report::commands;
use crate::words::quoted;

/// Rank every keep from a roll
///
/// The goal is the best mean score, unless --target, --after or --totals is given. The other
/// players play best, unless --against names them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim advise 664231
  midnight-sim advise 6 5 2 --kept 146 --target 21 --after 2
  midnight-sim advise 666532 --totals 78,95")]
pub(in crate::cli) struct Advise {
    /// The dice just thrown: 664231, 6,6,4,2,3,1 or 6 6 4 2 3 1
    #[arg(required = true, value_name = "ROLL")]
    roll: Vec<String>,
    /// The dice kept from earlier rolls
    #[arg(long, value_name = "DICE", num_args = 1..)]
    kept: Vec<String>,
    /// The score to beat, or bust
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    target: Option<String>,
    /// How many seats hold the target [default: 1]
    #[arg(long, value_name = "N", value_parser = small_count, requires = "target")]
    tied: Option<usize>,
    /// Seats still to roll [default: 0]
    #[arg(long, value_name = "K", value_parser = small_count)]
    after: Option<usize>,
    /// Advise in a race of two, at these totals
    #[arg(long, value_name = "MINE,THEIRS")]
    #[arg(value_parser = totals, conflicts_with_all = ["target", "after", "seat"])]
    totals: Option<[u32; 2]>,
    /// The total that wins the race [default: 100]
    #[arg(long, value_name = "N", value_parser = count, requires = "totals")]
    to: Option<u64>,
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
        Error::input(
            format!("{} is not two totals", quoted(typed)),
            "write yours, a comma and theirs, as in 78,95",
        )
    })
}

impl Advise {
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        context.race_to(self.to)?;
        let rules = context.rules.clone();
        let [kept, roll] = [&self.kept, &self.roll].map(|typed| typed.join(" ").parse::<Dice>());
        let target =
            self.target.as_deref().map(|target| rules.parse_target(target)).transpose()?.flatten();
        let mut position = Position::new(&rules, kept?, roll?)?;
        let tied = self.tied.unwrap_or(1);
        let (table, standing) = match self.totals {
            Some(totals) => (self.race(context)?, Standing::Race { totals }),
            None => (
                self.round(context, if target.is_some() { tied.max(1) } else { 0 })?,
                Standing::Round { tied },
            ),
        };
        table.check()?;
        position.situation = Situation { target, after: table.opponents.len() - table.seat };
        let keeps = advise(table.clone(), &position, standing, context.watch())?;
        context.set_table(&table);
        context.print(&commands::advise(&table, &position, standing, &keeps), &self.printing)
    }

    fn others(&self) -> Vec<String> {
        if self.company.against.is_empty() {
            vec!["optimal".to_owned()]
        } else {
            self.company.against.clone()
        }
    }

    fn race(&self, context: &mut Context) -> Result<Table> {
        let opponents = context.players(&self.others(), self.others().len())?;
        Ok(Table {
            race: true,
            ..Table::new(&context.rules, self.company.goal.unwrap_or(Goal::Win), opponents)
        })
    }

    /// Seats as many as the flags imply. `leaders` is how many hold a target.
    fn round(&self, context: &mut Context, leaders: usize) -> Result<Table> {
        let (named, others) = (self.company.against.len(), self.others());
        let (before, after) = match (self.company.seat(), self.after) {
            (Some(seat), after) => (seat, after.unwrap_or(named.saturating_sub(seat))),
            (None, None) if leaders == 0 => (0, named),
            (None, after) => {
                let after = after.unwrap_or(0);
                (if leaders == 0 { 0 } else { leaders.max(named.saturating_sub(after)) }, after)
            }
        };
        let seats = before.saturating_add(after);
        check_seats(seats.saturating_add(1).max(2))?;
        if named > seats {
            let problem =
                format!("--against names {named} opponents, but the table has {seats} other seats");
            return Err(Error::input(
                problem,
                "give --target if some have rolled, and --after for those to come",
            ));
        }
        // Too few names fill the seats to come first, and are repeated.
        let mut opponents = context.players(&others, seats)?;
        if named < seats {
            opponents.rotate_right(before);
        }
        let to_win = leaders > 0 || self.after.is_some_and(|after| after > 0);
        let goal = self.company.goal.unwrap_or(if to_win { Goal::Win } else { Goal::Score });
        if seats == 0 && matches!(goal, Goal::Win | Goal::Net) {
            return Err(Error::input(
                "there is nobody to beat",
                "add --target for a score to beat, or --after for seats to come",
            ));
        }
        Ok(Table { seat: before, ..Table::new(&context.rules, goal, opponents) })
    }
}
