//! `advise`: rank every keep from a roll.

mod contest;

use midnight_sim::{Advice, Advisor, Dice, Goal, Player, Position, Rules, Score, Table};
use serde::Serialize;

use crate::cli::console::note;
use crate::cli::context::Context;
use crate::cli::count::small_count;
use crate::cli::flags::output::{Format, Printing};
use crate::cli::flags::table::Company;
use crate::cli::help;
use crate::cli::inputs::Inputs;
use crate::cli::progress;
use crate::cli::settings::TableSettings;
use crate::failure::{Failure, Result};
use crate::report::commands::{self, GameSoFar, PLANNERS_VALUES};
use contest::{Contest, ContestFlags, Place};

/// Rank every keep from a roll
///
/// The goal is the best mean score, unless there is a --target, seats to come, a race or a match.
/// The other players play best, unless --against names them. In a race or match of more than two,
/// the values are planner's.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::ADVISE), after_long_help = help::ADVISE)]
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
    /// Seats still to roll in this round [default: 0]
    #[arg(long, value_name = "K", value_parser = small_count)]
    after: Option<usize>,
    /// Which of the turn's rolls this is, where rolls are limited [default: 1, or with dice kept 2]
    #[arg(long, value_name = "N", value_parser = small_count)]
    roll_number: Option<usize>,
    /// The rolls that the first seat used, where those are the most [default: one for each die]
    #[arg(long, value_name = "N", value_parser = small_count)]
    cap: Option<usize>,
    /// Also show what this strategy keeps, and how often
    #[arg(long = "as", value_name = "STRATEGY")]
    strategy: Option<String>,
    #[command(flatten)]
    contest: ContestFlags,
    #[command(flatten)]
    company: Company,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    table: TableSettings,
    /// The strategy whose values these are: `optimal` or `planner`.
    values: &'static str,
    /// In a race or match, the player's own and then the others' in order of play.
    totals: Option<Vec<u32>>,
    turns_left: Option<u32>,
}

/// The advice in one game.
struct Advised<'a> {
    table: Table,
    so_far: GameSoFar,
    /// The position as a strategy sees it in that game.
    seen: Position<'a>,
    /// The best first.
    keeps: Vec<Advice>,
}

impl Advise {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let place = Place {
            after: self.after,
            seat: self.company.seat(),
            named_opponents: self.company.against.len(),
        };
        let contest = self.contest.read(place, &mut context.inputs)?;
        let rules = context.inputs.rules.clone();
        let target = context.inputs.target(self.target.as_deref())?;
        let position = self.position(&rules, target)?;
        let advised = match &contest {
            Some(contest) => self.in_contest(contest, position, &mut context.inputs)?,
            None => self.in_round(position, &mut context.inputs)?,
        };
        let player = context.inputs.optional_player(self.strategy.as_deref())?;
        let choices = player.as_ref().map(|player| advised.choices_of(player)).transpose()?;

        let Advised { table, so_far, seen, keeps } = advised;
        let played = player.as_ref().zip(choices.as_deref());
        let report = commands::advise(&table, &seen, &so_far, &keeps, played);
        // The other formats have room to say so themselves.
        if so_far.is_planned() && self.printing.format == Format::Csv {
            note(PLANNERS_VALUES);
        }
        let values = if so_far.is_planned() { "planner" } else { "optimal" };
        let settings = Settings {
            table: TableSettings::from(&table),
            values,
            totals: contest.as_ref().map(|contest| contest.totals.clone()),
            turns_left: contest.as_ref().map(|contest| contest.board.turns_left()),
        };
        context.print(report, &settings, &self.printing)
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

    fn in_round<'a>(&self, position: Position<'a>, inputs: &mut Inputs) -> Result<Advised<'a>> {
        let has_rival = position.target().is_some() || self.after.is_some_and(|after| after > 0);
        let goal = self.company.goal.unwrap_or(if has_rival { Goal::Win } else { Goal::Score });
        let advisor = advisor(position.rules(), goal).against(self.opponents(has_rival, inputs)?);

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
        Ok(Advised { table, so_far: GameSoFar::Round { tied }, seen, keeps })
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

    fn in_contest<'a>(
        &self,
        contest: &'a Contest,
        position: Position<'a>,
        inputs: &mut Inputs,
    ) -> Result<Advised<'a>> {
        let Contest { game, totals, board } = contest;
        if self.company.goal.is_some_and(|goal| goal != Goal::Win) {
            let problem = format!("a {} is played only to win", game.command());
            return Err(Failure::refused(problem, "leave out --for"));
        }
        let rules = position.rules();
        let opponents = self.rivals(totals.len(), inputs)?;
        let advisor = advisor(rules, Goal::Win).against(opponents.clone());
        let seen = position.with_scoreboard(board)?;
        let keeps = advisor.advise(&seen)?;

        let mut table = Table::new(rules.clone(), Goal::Win, opponents);
        game.play_at(&mut table);
        table.seat = table.opponents.len() - board.after();
        let so_far = GameSoFar::Contest { totals: totals.clone() };
        Ok(Advised { table, so_far, seen, keeps })
    }

    /// How the others in a race or match are taken to play.
    fn rivals(&self, seats: usize, inputs: &mut Inputs) -> Result<Vec<Player>> {
        let named = inputs.players(&self.company.against)?;
        if named.len() >= seats {
            return Err(Failure::refused(
                format!(
                    "--against names {} opponents, but this game has {}",
                    named.len(),
                    seats - 1
                ),
                "name fewer, or give --totals a total for every player",
            ));
        }
        if seats == 2 {
            return if named.is_empty() { Ok(vec![inputs.player("optimal")?]) } else { Ok(named) };
        }
        if !named.is_empty() {
            note("Among more than two players, the values do not depend on who is --against.");
        }
        Ok(vec![Player::built_in("best-mean")?; seats - 1])
    }
}

fn advisor(rules: &Rules, goal: Goal) -> Advisor {
    Advisor::new(rules.clone()).goal(goal).watch(progress::watch())
}

impl Advised<'_> {
    /// What `player` keeps here, and how often.
    fn choices_of(&self, player: &Player) -> Result<Vec<(Dice, f64)>> {
        // Only the advisor knows whom best play is up against.
        if player.plays_like(&Player::optimal()) && !self.so_far.is_planned() {
            return Ok(vec![(self.keeps[0].keep, 1.0)]);
        }
        Ok(player.choices(&self.seen)?)
    }
}
