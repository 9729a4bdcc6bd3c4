//! Every keep from one roll, ranked.

use super::race::SolvedRace;
use super::table::Reward;
use super::{Goal, Judge, Player, Table};
use crate::error::{Error, Result};
use crate::exact::round::Probe;
use crate::exact::{Payoff, Solver};
use crate::game::{Dice, Position, Rank, Situation};
use crate::watch::Watch;

/// One keep, followed by best play for the rest of the turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Advice {
    pub keep: Dice,
    /// In the goal's own terms.
    pub value: f64,
    /// How much worse than the best keep. Never negative.
    pub loss: f64,
    pub mean: f64,
    pub bust_rate: f64,
}

/// How the game stands when the roll is made.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Standing {
    /// `tied` seats hold the position's target, if it has one.
    Round { tied: usize },
    /// The points that the player and the opponent have.
    Race { totals: [u32; 2] },
}

/// Best first.
pub(crate) fn advise(
    table: Table,
    position: &Position<'_>,
    standing: Standing,
    watch: &Watch,
) -> Result<Vec<Advice>> {
    let (rules, sign) = (position.rules, table.sign());
    if let Reward::Own(payoff) = table.goal.reward(rules) {
        return Ok(rank_keeps(&Solver::new(rules), position, &payoff, sign));
    }
    let (judge, payoff) = match standing {
        Standing::Round { tied } => payoff_in_round(table, position.situation.target, tied, watch)?,
        Standing::Race { totals } => payoff_in_race(table, totals, watch)?,
    };
    Ok(rank_keeps(&judge.solver, position, &payoff, sign))
}

/// Best play among others who play best too, with one of them holding any target.
pub(super) fn best_keep(position: &Position<'_>) -> Result<Dice> {
    let Situation { target, after } = position.situation;
    let before = usize::from(target.is_some());
    let goal = if before + after == 0 { Goal::Score } else { Goal::Net };
    let table = Table {
        seat: before,
        ..Table::new(position.rules, goal, vec![Player::optimal(); before + after])
    };
    Ok(advise(table, position, Standing::Round { tied: 1 }, &Watch::default())?[0].keep)
}

fn payoff_in_round(
    table: Table,
    target: Option<Rank>,
    tied: usize,
    watch: &Watch,
) -> Result<(Judge, Payoff)> {
    let seat = table.seat;
    match target {
        None if seat > 0 => {
            let problem = format!("seat {} has a score to beat, but none was given", seat + 1);
            return Err(Error::input(
                problem,
                "add --target with the best score so far, or use --seat 1",
            ));
        }
        Some(_) if !(1..=seat).contains(&tied) => {
            let problem =
                format!("the target cannot be held by {tied} of the {seat} seats that have rolled");
            return Err(Error::input(
                problem,
                "--tied counts earlier seats: check it, --seat and --against",
            ));
        }
        _ => {}
    }
    let judge = Judge::watched(table, watch)?;
    let probe = target.map(|target| Probe { seat, target, tied });
    let round = judge.solve_round(&judge.best_player(), probe.as_slice())?;
    let turn =
        round.probed_turns(seat).chain(round.turns(0, seat)).next().expect("every seat has a turn");
    let payoff = judge.payoff(&round, turn);
    Ok((judge, payoff))
}

fn payoff_in_race(mut table: Table, totals: [u32; 2], watch: &Watch) -> Result<(Judge, Payoff)> {
    let goal = table.rules.race_to();
    if let Some(total) = totals.into_iter().find(|&total| total >= goal) {
        let problem = format!("a total of {total} has already won the race to {goal}");
        return Err(Error::input(problem, "give totals below the goal, or set the goal with --to"));
    }
    // Only the points still needed matter, so a race near its end is a short one.
    let needs = totals.map(|total| (goal - total) as usize);
    table.rules.set_race_to(needs[0].max(needs[1]) as u64)?;
    let judge = Judge::watched(Table { seat: 0, race: true, ..table }, watch)?;
    let SolvedRace::Duel(duel) = judge.solve_race(&judge.best_player())? else {
        unreachable!("a race with best play is a duel");
    };
    Ok((judge, duel.payoff(0, needs)))
}

fn rank_keeps(solver: &Solver, position: &Position<'_>, payoff: &Payoff, sign: f64) -> Vec<Advice> {
    let Position { rules, kept, roll, .. } = *position;
    let solution = solver.solve(payoff);
    let [merit, mean, bust_rate] =
        [payoff, &Payoff::number(rules), &Payoff::only(rules, Rank::BUST)]
            .map(|payoff| solver.outcome_from(&solution, payoff));
    let mut keeps = roll.keeps().to_vec();
    keeps.sort_by_key(|&keep| solution.play.preference_for(kept.plus(keep)));
    let best = merit(solution.play.hold(kept, roll));
    let mut loss = 0.0;
    let advice = |&keep: &Dice| {
        let held = kept.plus(keep);
        // Equal keeps differ in their last bits, which must not show as a loss.
        if best - merit(held) > loss + 1e-13 * payoff.largest_size() {
            loss = best - merit(held);
        }
        Advice {
            keep,
            value: sign * merit(held),
            loss,
            mean: mean(held),
            bust_rate: bust_rate(held).min(1.0),
        }
    };
    keeps.iter().rev().map(advice).collect()
}
