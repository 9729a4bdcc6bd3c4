//! Positions with their right choices, picked so that a wrong port fails.
//!
//! Each situation has a few positions, and one where it is played otherwise than the next target or
//! seat. Each line of a keep file has some in which it keeps a die.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::table::policy_everywhere;
use super::{ExportForm, data};
use crate::advice::human::MOST_AFTER;
use crate::game::{Clock, Course, Dice, Holding, Situation};
use crate::judge::Judge;
use crate::message::{Error, Result};
use crate::player::{AnyStrategy, Player};
use crate::strategy::{Cover, Decision, Partition, Play, Policy};
use crate::work::parallel;
use crate::work::watch::Stage;

const FOR_EACH_SITUATION: usize = 4;
const FOR_EACH_LINE: usize = 12;

/// Refuses a strategy that cannot even play at the table.
pub(super) fn is_complete(player: &Player, judge: &Judge) -> Result<bool> {
    match policy_everywhere(player, &judge.solver) {
        Err(Error::IllegalKeep { .. }) => {
            player.policy(&judge.solver, &judge.situations).map(|_| false)
        }
        Ok(_) | Err(Error::TooCostly { .. }) => {
            Ok(!matches!(player.strategy, AnyStrategy::Optimal))
        }
        Err(error) => Err(error),
    }
}

fn policy(player: &Player, judge: &Judge, form: ExportForm) -> Result<Policy> {
    let (solver, rules) = (&judge.solver, &judge.table.rules);
    let most_after = match policy_everywhere(player, solver) {
        Ok(Some(policy)) => policy.play_of().keys().map(|situation| situation.after + 1).max(),
        // These are written as a table only for the seat that was asked for.
        _ if form == ExportForm::Csv => return super::table::policy_at(player, judge),
        Err(Error::IllegalKeep { .. }) => return super::table::policy_at(player, judge),
        _ => None,
    };
    let situations = Situation::all(rules, &Vec::from_iter(0..=most_after.unwrap_or(MOST_AFTER)));
    player.policy(solver, &situations)?.map_or_else(
        || {
            let (values, mut partition) =
                (FxHashMap::from_iter(data::best_values(judge)?), Partition::new(&situations));
            partition.split_by(|situation| situation);
            Policy::of_plays(player.label(), partition.classes(), &solver.watch, |situation| {
                Play::of_choices(values[&situation].course(), Cover::Reached, |from, roll| {
                    Ok(vec![(values[&situation].best(from, roll), 1.0)])
                })
            })
        },
        Ok,
    )
}

pub(super) fn write(player: &Player, judge: &Judge, form: ExportForm) -> Result<String> {
    let (policy, rules) = (policy(player, judge, form)?, &judge.table.rules);
    let situations = Vec::from_iter(BTreeSet::from_iter(policy.play_of().keys().copied()));
    let course = player.course(rules, Situation::SOLO);
    let pick = |(number, &situation): (usize, &Situation)| {
        judge.solver.watch.check(Stage::Compiling, number, situations.len())?;
        let next_target =
            situations[number + 1..].iter().find(|other| other.after == situation.after);
        let next_cap = Some(Situation { cap: situation.cap + 1, ..situation })
            .filter(|other| policy.play_of().contains_key(other));
        let others =
            situations.get(number + 1).into_iter().chain(next_target).copied().chain(next_cap);
        Ok(telling(&policy, course, situation, others, number))
    };
    let mut cases: BTreeSet<Case> =
        parallel::try_map(situations.iter().enumerate(), pick)?.into_iter().flatten().collect();
    let players = player
        .members()
        .iter()
        .map(|member| &member.0)
        .chain(player.members().is_empty().then_some(player));
    for (member, (_, policy)) in
        players.zip(policy.members()).filter(|(member, _)| member.keep_file().is_some())
    {
        cases.extend(by_line(member, policy, course));
    }

    let faces = |dice: Dice| dice.faces().map(|face| face.pips()).collect::<Value>();
    let line = |&(situation, from, roll): &Case| {
        let choices = policy.play(situation).choices(from, roll).into_iter();
        let choices: Value = choices
            .map(|(keep, weight)| json!({ "keep": faces(keep), "weight": weight }))
            .collect();
        let mut case = json!({ "kept": faces(from.kept), "roll": faces(roll), "target": data::target(rules, situation), "after": situation.after });
        if course.clock != Clock::Off {
            case["roll_number"] = json!(from.rolls + 1);
        }
        if situation.cap > 0 {
            case["cap"] = json!(situation.cap);
        }
        case["choices"] = choices;
        case.to_string()
    };
    Ok(format!("[\n{}\n]\n", cases.iter().map(line).collect::<Vec<_>>().join(",\n")))
}

/// A situation, a holding and a roll.
type Case = (Situation, Holding, Dice);

/// The decisions in an order that jumps about, and that differs for each `salt`.
fn scattered(decisions: &[Decision], salt: usize) -> impl Iterator<Item = &Decision> {
    const PRIME: u64 = 1_000_003;
    (0..decisions.len()).map(move |index| {
        &decisions[((index + 37 * salt) as u64 * PRIME % decisions.len() as u64) as usize]
    })
}

fn telling(
    policy: &Policy,
    Course { rules, clock, .. }: Course<'_>,
    situation: Situation,
    others: impl Iterator<Item = Situation>,
    salt: usize,
) -> Vec<Case> {
    let (play, decisions) =
        (policy.play(situation), policy.play(situation).decisions(rules, clock));
    let first_roll = Dice::of_size(rules.dice())
        .cycle()
        .nth(salt * 101 % 462)
        .map(|roll| (Holding::START, roll));
    let some = scattered(&decisions, salt)
        .take(FOR_EACH_SITUATION)
        .map(|decision| (decision.from, decision.roll));
    let mut cases: Vec<Case> =
        some.chain(first_roll).map(|(from, roll)| (situation, from, roll)).collect();
    for other in others.filter(|&other| policy.play_of()[&other] != policy.play_of()[&situation]) {
        let (theirs, reach) = (policy.play(other), policy.play(other).reach(rules, clock));
        let differs = |one: &&Decision| {
            reach[one.from.index()] > 0.0
                && theirs.choices(one.from, one.roll) != play.choices(one.from, one.roll)
        };
        let found = scattered(&decisions, salt).find(differs);
        cases.extend(
            found.into_iter().flat_map(|one| {
                [situation, other].map(|situation| (situation, one.from, one.roll))
            }),
        );
    }
    cases
}

fn by_line(player: &Player, policy: &Policy, Course { rules, clock, .. }: Course<'_>) -> Vec<Case> {
    let mut examples =
        Vec::from_iter(policy.play_of().iter().map(|(&situation, &play)| (play, situation)));
    examples.sort_unstable();
    examples.dedup_by_key(|example| example.0);
    let firsts = parallel::map(&examples, |&(salt, situation)| {
        let (reasons, decisions, mut seen) = (
            player.reasons(rules, situation),
            policy.play(situation).decisions(rules, clock),
            BTreeSet::new(),
        );
        let mut firsts = Vec::new();
        for one in scattered(&decisions, salt) {
            let fresh = reasons(one.from, one.roll, one.keep())
                .into_iter()
                .filter(|reason| seen.insert(reason.1));
            firsts.extend(fresh.map(|(_, line)| (line, (situation, one.from, one.roll))));
        }
        firsts
    });
    let mut firsts = firsts.concat();
    firsts.sort_by_key(|first| first.0);
    let spread = |same: &[(usize, Case)]| {
        Vec::from_iter(same.iter().step_by(same.len().div_ceil(FOR_EACH_LINE)).map(|first| first.1))
    };
    firsts.chunk_by(|a, b| a.0 == b.0).flat_map(spread).collect()
}
