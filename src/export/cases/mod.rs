//! Positions with their right choices, picked so that a wrong port fails.
//!
//! Each situation has a few positions, and one where it is played otherwise than the next target or
//! seat. Each line of a keep file has some in which it keeps a die. A race or a match adds
//! positions with totals.

mod contest;
mod json;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::export::data::best_values;
use crate::export::form::ExportForm;
use crate::export::policies::{policy_at, policy_everywhere};
use crate::export::totals::reads_totals;
use crate::game::{Course, Dice, Game, Holding, Score, Situation, Ties};
use crate::judge::Judge;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::player::person::MOST_AFTER;
use crate::strategy::{Classes, Cover, Decision, Play, Policy};
use crate::work::parallel;
use crate::work::watch::Stage;
use json::{choices_to_json, position_to_json};

const FOR_EACH_SITUATION: usize = 4;
const FOR_EACH_LINE: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    situation: Situation,
    from: Holding,
    roll: Dice,
}

impl Case {
    fn of(situation: Situation, decision: &Decision) -> Self {
        Self { situation, from: decision.from, roll: decision.roll }
    }
}

pub(super) fn write(player: &Player, judge: &Judge, form: ExportForm) -> Result<String> {
    let contest = match judge.game {
        Game::Contest { contest, .. } if form != ExportForm::Csv => Some(contest),
        _ => None,
    };
    let has_no_rounds = contest.is_some_and(|contest| contest.ties() != Ties::Playoff);
    let mut cases = Vec::new();
    if !(has_no_rounds && reads_totals(player, judge)?) {
        cases.extend(without_totals(player, judge, form)?);
    }
    if let Some(contest) = contest {
        cases.extend(contest::cases(player, judge, contest)?);
    }
    let lines: Vec<String> = cases.iter().map(Value::to_string).collect();
    Ok(format!("[\n{}\n]\n", lines.join(",\n")))
}

fn without_totals(player: &Player, judge: &Judge, form: ExportForm) -> Result<Vec<Value>> {
    let policy = policy_to_test(player, judge, form)?;
    let course = player.course(&judge.table.rules, Situation::SOLO);
    let mut situations: Vec<Situation> = policy.play_of().keys().copied().collect();
    situations.sort_unstable();

    let by_situation = parallel::try_map(0..situations.len(), |number| {
        judge.solver.watch.check(Stage::Compiling, number, situations.len())?;
        Ok(cases_of_situation(&policy, course, &situations, number))
    })?;
    let mut cases = BTreeSet::from_iter(by_situation.concat());
    for (taker, (_, own_policy)) in player.turn_takers().into_iter().zip(policy.members()) {
        if taker.keep_file().is_some() {
            cases.extend(cases_of_lines(taker, own_policy, course));
        }
    }

    Ok(cases.iter().map(|&case| to_json(case, &policy, course)).collect())
}

/// The policy that an export in this form must agree with.
fn policy_to_test(player: &Player, judge: &Judge, form: ExportForm) -> Result<Policy> {
    let most_after = match policy_everywhere(player, &judge.solver) {
        // One seat further, to test that more seats make no difference.
        Ok(Some(policy)) => policy.play_of().keys().map(|situation| situation.after + 1).max(),
        Err(Error::IllegalKeep { .. }) => return policy_at(player, judge),
        Ok(None) | Err(_) => {
            // These are written as a table only for the seat that was asked for.
            if form == ExportForm::Csv {
                return policy_at(player, judge);
            }
            None
        }
    };
    let afters = Vec::from_iter(0..=most_after.unwrap_or(MOST_AFTER));
    let situations = Situation::all(&judge.table.rules, &afters);
    match player.policy(&judge.solver, &situations)? {
        Some(policy) => Ok(policy),
        None => policy_of_best_values(player.label(), judge, &situations),
    }
}

/// Best play as a module works it out from its payoffs.
fn policy_of_best_values(label: &str, judge: &Judge, situations: &[Situation]) -> Result<Policy> {
    let values_in = FxHashMap::from_iter(best_values(judge)?);
    let mut situations = situations.to_vec();
    situations.retain(|situation| values_in.contains_key(situation));
    let classes = Classes::by(&situations, |situation| situation);
    Policy::of_plays(label, classes, &judge.solver.watch, |situation| {
        let values = &values_in[&situation];
        let best = |from, roll| Ok(vec![(values.best(from, roll), 1.0)]);
        Play::of_choices(values.course(), Cover::Reached, best)
    })
}

/// A few positions of the situation with this number, and for each neighbour that is played
/// otherwise, one that shows it.
fn cases_of_situation(
    policy: &Policy,
    Course { rules, clock, .. }: Course<'_>,
    situations: &[Situation],
    number: usize,
) -> Vec<Case> {
    let situation = situations[number];
    let play = policy.play(situation);
    let decisions = play.decisions(rules, clock);
    let mut cases = Vec::new();
    for decision in scattered(&decisions, number).take(FOR_EACH_SITUATION) {
        cases.push(Case::of(situation, decision));
    }
    // Six dice have 462 rolls, and steps of 101 come to each of them in time.
    if let Some(roll) = Dice::of_size(rules.dice()).cycle().nth(number * 101 % 462) {
        cases.push(Case { situation, from: Holding::START, roll });
    }
    for neighbour in neighbours(policy, situation, &situations[number + 1..]) {
        if policy.shares_play(situation, neighbour) {
            continue;
        }
        let other = policy.play(neighbour);
        let other_reach = other.reach(rules, clock);
        let telling = scattered(&decisions, number).find(|&&Decision { from, roll, .. }| {
            other_reach[from.index()] > 0.0 && other.choices(from, roll) != play.choices(from, roll)
        });
        if let Some(decision) = telling {
            cases.push(Case::of(situation, decision));
            cases.push(Case::of(neighbour, decision));
        }
    }
    cases
}

/// The situations with the next seat, the next target and the next cap, of those that come `later`.
fn neighbours(policy: &Policy, situation: Situation, later: &[Situation]) -> Vec<Situation> {
    let mut neighbours = Vec::new();
    neighbours.extend(later.first());
    neighbours.extend(later.iter().find(|other| other.after == situation.after));
    let next_cap = Situation { cap: situation.cap + 1, ..situation };
    if policy.play_of().contains_key(&next_cap) {
        neighbours.push(next_cap);
    }
    neighbours
}

/// For each line of the player's file, some positions in which it keeps a die, spread over the
/// different plays.
fn cases_of_lines(player: &Player, policy: &Policy, course: Course<'_>) -> Vec<Case> {
    let mut example_of_play = BTreeMap::new();
    for (&situation, &play) in policy.play_of() {
        let example = example_of_play.entry(play).or_insert(situation);
        *example = situation.min(*example);
    }
    let by_play = parallel::map(example_of_play, |(play, situation)| {
        let reasons = player.reasons(course.rules, situation);
        let decisions = policy.play(situation).decisions(course.rules, course.clock);
        let mut first_of_line = BTreeMap::new();
        for decision in scattered(&decisions, play) {
            for (_, line) in reasons(decision.from, decision.roll, decision.keep()) {
                first_of_line.entry(line).or_insert(Case::of(situation, decision));
            }
        }
        first_of_line
    });
    let mut by_line: BTreeMap<usize, Vec<Case>> = BTreeMap::new();
    for (line, case) in by_play.into_iter().flatten() {
        by_line.entry(line).or_default().push(case);
    }
    let mut cases = Vec::new();
    for of_line in by_line.values() {
        cases.extend(of_line.iter().step_by(of_line.len().div_ceil(FOR_EACH_LINE)));
    }
    cases
}

/// The decisions in an order that jumps about, and that differs for each `salt`.
fn scattered(decisions: &[Decision], salt: usize) -> impl Iterator<Item = &Decision> {
    const PRIME: u64 = 1_000_003;
    (0..decisions.len()).map(move |index| {
        let place = (index + 37 * salt) as u64 * PRIME % decisions.len() as u64;
        &decisions[place as usize]
    })
}

/// The position as a module's `choices` takes it, with the right answer.
fn to_json(Case { situation, from, roll }: Case, policy: &Policy, course: Course<'_>) -> Value {
    let target = match situation.target.map(|rank| course.rules.score_at(rank)) {
        None => Value::Null,
        Some(Score::Bust) => json!("bust"),
        Some(Score::Points(points)) => json!(points),
    };
    let faced = [("target", target), ("after", json!(situation.after))];
    let mut case = position_to_json(course, from, roll, faced);
    if situation.cap > 0 {
        case["cap"] = json!(situation.cap);
    }
    case["choices"] = choices_to_json(&policy.play(situation).choices(from, roll));
    case
}
