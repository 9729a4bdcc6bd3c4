//! A strategy as JSON: what its kind says of itself, and what each score is worth to solved play.
//!
//! A table of solved keeps would take megabytes for each seat. Its payoffs take a few kilobytes,
//! and the module solves a turn from them in milliseconds.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::duel::BestDuel;
use super::table;
use super::totals::reads_totals;
use crate::advice::Advisor;
use crate::exact::best_play::Values;
use crate::exact::{Goal, Payoff};
use crate::game::{Clock, Game, Rules, Situation, Standing};
use crate::judge::Judge;
use crate::message::words::{printable, quoted};
use crate::message::{Error, Result};
use crate::player::person::{MOST_AFTER, usual_values};
use crate::player::{Needs, Player};
use crate::work::parallel;
use crate::work::watch::Stage;

/// Situations, each with the values of best play there.
type Solved = Vec<(Situation, Arc<Values>)>;

pub(super) fn of(player: &Player, judge: &Judge) -> Result<Value> {
    let rules = &judge.table.rules;
    // This comes first, since it refuses games before anything is solved.
    let for_contests = for_contests(player, judge)?;
    let solved = match player.kind.needs() {
        Needs::Nothing => Solved::new(),
        Needs::UsualValues => solve_usual(judge)?,
        Needs::Company => best_values(judge)?,
    };
    let mut data = json!({
        "format": 1,
        "name": printable(player.label()),
        "rules": rules,
        "counts_rolls": player.course(rules, Situation::SOLO).clock != Clock::Off,
        "strategy": strategy(player, judge)?,
        "most_after": solved.iter().map(|(situation, _)| situation.after).max(),
        "payoffs": payoffs(rules, &solved),
    });
    for (key, value) in for_contests {
        data[key] = value;
    }
    Ok(data)
}

pub(super) fn to_text(data: &Value) -> String {
    // Inside a page, these two could end the script.
    format!("{data}\n").replace("</", "<\\/").replace("<!", "<\\u0021")
}

/// The keys that only races and matches need.
fn for_contests(player: &Player, judge: &Judge) -> Result<Vec<(&'static str, Value)>> {
    let rules = &judge.table.rules;
    let mut keys = vec![("reads_totals", json!(reads_totals(player, judge)?))];
    if let Game::Contest { contest, .. } = judge.game {
        keys.push(("game", json!(contest.noun())));
        if player.kind.needs() == Needs::Company {
            keys.push(("duel", BestDuel::new(judge, contest)?.to_json(rules)));
        }
    }
    if player.plans() {
        keys.push(("mean_odds", mean_odds(judge)));
    }
    Ok(keys)
}

/// The chance of each rank under `best-mean`, from which `planner` works out the rest.
pub(super) fn mean_odds(judge: &Judge) -> Value {
    let rules = &judge.table.rules;
    let odds = judge.solver.solve(&Payoff::merit(rules)).odds;
    rules.ranks().map(|rank| odds.chance(rank)).collect()
}

/// What the player's kind exports, or else the player as a decision table.
pub(super) fn strategy(player: &Player, judge: &Judge) -> Result<Value> {
    let rules = &judge.table.rules;
    if let Some(exported) = player.kind.exported(rules, &|other| strategy(other, judge))? {
        return Ok(exported);
    }
    if reads_totals(player, judge)? {
        let label = quoted(player.label());
        return Err(Error::input(
            format!(
                "{label} reads the totals, but can be exported only as a table, which has none"
            ),
            "write it as a keep file, or export `planner`",
        ));
    }
    let csv = table::export(player, judge)?.text;
    strategy(&Player::from_table(player.label(), &csv, rules)?, judge)
}

/// Best play against the table's opponents, whoever has rolled and however many are to come.
pub(super) fn best_values(judge: &Judge) -> Result<Solved> {
    let table = &judge.table;
    let advisor_for = |goal| {
        Advisor::new(table.rules.clone())
            .goal(goal)
            .against(table.opponents.clone())
            .watch(judge.solver.watch.clone())
    };
    let solo = advisor_for(if table.goal == Goal::Qualify { Goal::Qualify } else { Goal::Score });
    let seated = advisor_for(table.goal);
    // A race or match has no other round than the playoff of its two players.
    let is_contest = matches!(judge.game, Game::Contest { .. });
    let most_after = if is_contest { 1 } else { MOST_AFTER.max(table.opponents.len()) };
    solve_all(judge, most_after, |situation| {
        let advisor = if situation.is_solo() { &solo } else { &seated };
        advisor.values(situation, Standing::default())
    })
}

/// What each score is worth to a person, in each situation.
pub(super) fn usual_payoffs(judge: &Judge) -> Result<Value> {
    Ok(payoffs(&judge.table.rules, &solve_usual(judge)?))
}

/// The same for as many seats to come as can be solved, beside that number.
#[cfg(feature = "coach")]
pub(super) fn solvable_usual_payoffs(judge: &Judge) -> Result<(Value, usize)> {
    let rules = &judge.table.rules;
    let mut solved = Solved::new();
    let mut most_after = 0;
    for after in 0..=MOST_AFTER {
        judge.solver.watch.check(Stage::Solving, after, MOST_AFTER + 1)?;
        match solve_each(judge, after, |situation| usual_values(rules, situation)) {
            Ok(more) => solved.extend(more),
            Err(Error::TooCostly { .. }) if most_after > 0 => break,
            Err(error) => return Err(error),
        }
        most_after = after;
    }
    Ok((payoffs(rules, &solved), most_after))
}

fn solve_usual(judge: &Judge) -> Result<Solved> {
    solve_all(judge, MOST_AFTER, |situation| usual_values(&judge.table.rules, situation))
}

/// Every situation with up to `most_after` seats to come.
fn solve_all(
    judge: &Judge,
    most_after: usize,
    solve: impl Fn(Situation) -> Result<Arc<Values>> + Sync,
) -> Result<Solved> {
    let by_after = parallel::try_map(0..=most_after, |after| {
        judge.solver.watch.check(Stage::Solving, after, most_after + 1)?;
        solve_each(judge, after, &solve)
    })?;
    Ok(by_after.concat())
}

/// Every situation with just so many seats to come.
fn solve_each(
    judge: &Judge,
    after: usize,
    solve: impl Fn(Situation) -> Result<Arc<Values>>,
) -> Result<Solved> {
    let mut solved = Solved::new();
    for situation in Situation::all(&judge.table.rules, &[after]) {
        solved.push((situation, solve(situation)?));
    }
    Ok(solved)
}

fn payoffs(rules: &Rules, solved: &Solved) -> Value {
    let mut payoffs = Map::new();
    for (situation, values) in solved {
        payoffs.insert(key(rules, *situation), payoff(values));
    }
    Value::Object(payoffs)
}

/// `22,0`, `bust,3` or `none,1`, and then any cap.
fn key(rules: &Rules, situation: Situation) -> String {
    let target = match situation.target {
        Some(rank) => rules.score_at(rank).to_string(),
        None => "none".to_owned(),
    };
    match situation.cap {
        0 => format!("{target},{}", situation.after),
        cap => format!("{target},{},{cap}", situation.after),
    }
}

/// What each ending is worth. Many are worth nothing, and `0` is shorter than `0.0`.
fn payoff(values: &Values) -> Value {
    let figures = values.payoff.figures().iter();
    figures.map(|&worth| if worth == 0.0 { json!(0) } else { json!(worth) }).collect()
}
