//! `advise`: rank every keep from a roll.

use midnight_sim::{Advice, Advisor, Dice, Goal, Player, Position, Rules, Score, Table};

use crate::cli::context::Context;
use crate::cli::count::{count, small_count};
use crate::cli::flags::game::GameKind;
use crate::cli::flags::output::Printing;
use crate::cli::flags::table::Company;
use crate::cli::inputs::Inputs;
use crate::cli::progress;
use crate::cli::settings::TableSettings;
use crate::failure::{Failure, Result};
use crate::report::commands::{self, Scoreboard};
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

/// Reads `78,95`.
fn totals(typed: &str) -> Result<[u32; 2]> {
    if let Some((mine, theirs)) = typed.split_once(',')
        && let Ok(mine) = mine.trim().parse()
        && let Ok(theirs) = theirs.trim().parse()
    {
        return Ok([mine, theirs]);
    }
    Err(Failure::refused(
        format!("{} is not two totals", quoted(typed)),
        "write yours, a comma and theirs, as in 78,95",
    ))
}

/// The advice in one game.
struct Advised<'a> {
    table: Table,
    scoreboard: Scoreboard,
    /// The position as a strategy sees it in that game.
    seen: Position<'a>,
    /// The best first.
    keeps: Vec<Advice>,
}

impl Advise {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        context.inputs.race_to(self.to)?;
        let rules = context.inputs.rules.clone();
        let target = context.inputs.target(self.target.as_deref())?;
        let position = self.position(&rules, target)?;
        let has_rival =
            self.totals.is_some() || target.is_some() || self.after.is_some_and(|after| after > 0);
        let opponents = self.opponents(has_rival, &mut context.inputs)?;
        let goal = self.company.goal.unwrap_or(if has_rival { Goal::Win } else { Goal::Score });

        let advisor = Advisor::new(rules.clone())
            .goal(goal)
            .against(opponents.clone())
            .watch(progress::watch());
        let advised = match self.totals {
            Some(totals) => {
                in_race(&advisor, position, totals, Table::new(rules.clone(), goal, opponents))?
            }
            None => self.in_round(&advisor, position)?,
        };
        let player = context.inputs.optional_player(self.strategy.as_deref())?;
        let choices = player.as_ref().map(|player| advised.choices_of(player)).transpose()?;

        let Advised { table, scoreboard, keeps, .. } = advised;
        let played = player.as_ref().zip(choices.as_deref());
        let report = commands::advise(&table, &position, scoreboard, &keeps, played);
        context.print(&report, &TableSettings::from(&table), &self.printing)
    }

    fn position<'a>(&self, rules: &'a Rules, target: Option<Score>) -> Result<Position<'a>> {
        let kept = self.kept.join(" ").parse()?;
        let roll = self.roll.join(" ").parse()?;
        let mut position = Position::new(rules, kept, roll)?;
        if let Some(target) = target {
            position = position.with_target(target)?;
        }
        if let Some(number) = self.roll_number {
            position = position.with_roll_number(number)?;
        }
        if let Some(rolls) = self.cap {
            position = position.with_cap(rolls)?;
        }
        Ok(position)
    }

    fn opponents(&self, has_rival: bool, inputs: &mut Inputs) -> Result<Vec<Player>> {
        if !self.company.against.is_empty() {
            return inputs.players(&self.company.against);
        }
        let is_solo = !has_rival && self.company.seat().unwrap_or(0) == 0;
        if is_solo { Ok(Vec::new()) } else { Ok(vec![inputs.player("optimal")?]) }
    }

    fn in_round<'a>(&self, advisor: &Advisor, position: Position<'a>) -> Result<Advised<'a>> {
        let tied = self.tied.unwrap_or(1);
        let mut seen = position.with_after(self.seats_to_come(&position))?.with_tied(tied)?;
        if let Some(seat) = self.company.seat() {
            seen = seen.with_seat(seat)?;
        }
        let table = advisor.table(&seen)?;
        let named = self.company.against.len();
        let seats = table.opponents.len();
        if named > seats {
            return Err(Failure::refused(
                format!("--against names {named} opponents, but the table has {seats} other seats"),
                "give --target if some have rolled, and --after for those to come",
            ));
        }
        let keeps = advisor.advise(&seen)?;
        Ok(Advised { table, scoreboard: Scoreboard::Round { tied }, seen, keeps })
    }

    /// Named opponents who are not known to have rolled are still to come.
    fn seats_to_come(&self, position: &Position<'_>) -> usize {
        let named = self.company.against.len();
        if let Some(after) = self.after {
            after
        } else if let Some(seat) = self.company.seat() {
            named.saturating_sub(seat)
        } else if position.target().is_none() {
            named
        } else {
            0
        }
    }
}

fn in_race<'a>(
    advisor: &Advisor,
    position: Position<'a>,
    totals: [u32; 2],
    mut table: Table,
) -> Result<Advised<'a>> {
    GameKind::Race.play_at(&mut table);
    let [mine, _] = totals;
    let keeps = advisor.advise_in_race(&position, totals)?;
    Ok(Advised {
        table,
        scoreboard: Scoreboard::Race { totals },
        seen: position.in_race(mine),
        keeps,
    })
}

impl Advised<'_> {
    /// What `player` keeps here, and how often.
    fn choices_of(&self, player: &Player) -> Result<Vec<(Dice, f64)>> {
        if player.plays_like(&Player::optimal()) {
            return Ok(vec![(self.keeps[0].keep, 1.0)]);
        }
        Ok(player.choices(&self.seen)?)
    }
}
