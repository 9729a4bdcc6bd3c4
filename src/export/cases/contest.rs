//! Positions with totals: those of a turn that is played from each of many random scoreboards.
//!
//! The scoreboards lean to the end of the game, where play changes most. After the first few hundred,
//! a position counts only if it uses a line of a keep file that has few so far.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::json::{choices_to_json, position_to_json};
use crate::export::duel::BestDuel;
use crate::game::random::Random;
use crate::game::{Contest, Cup, Dice, Holding, Rules, Scoreboard, Turn};
use crate::judge::Judge;
use crate::message::{Error, Result};
use crate::player::{Needs, Player};
use crate::strategy::{Choices, Chooser};
use crate::work::watch::Stage;

const WHOLE_TURNS: usize = 200;
const TURNS_FOR_RARE_LINES: usize = 5000;
const FOR_EACH_LINE: usize = 12;
const MOST_SEATS: usize = 5;

/// One roll of a turn.
struct Step {
    from: Holding,
    roll: Dice,
    choices: Choices,
    keep: Dice,
}

pub(super) fn cases(player: &Player, judge: &Judge, contest: Contest) -> Result<Vec<Value>> {
    let rules = &judge.table.rules;
    let plays_best = player.kind.needs() == Needs::Company;
    let best = plays_best.then(|| BestDuel::new(judge, contest)).transpose()?;
    let turns = if player.keep_file().is_some() { TURNS_FOR_RARE_LINES } else { WHOLE_TURNS };
    let mut random = Random::new(1);
    let mut cup = Cup::new(2);
    let mut uses_of_line: BTreeMap<usize, usize> = BTreeMap::new();
    let mut cases = Vec::new();
    for number in 0..turns {
        judge.solver.watch.check(Stage::Compiling, number, turns)?;
        let seats = if plays_best { 2 } else { 2 + random.below(MOST_SEATS - 1) };
        let board = random_board(rules, contest, seats, &mut random);
        let chooser = chooser_on(player, best.as_ref(), rules, &board);
        let steps = match chooser.and_then(|choose| play_turn(rules, &board, &choose, &mut cup)) {
            // It may be written for its own table only.
            Err(Error::IllegalKeep { .. }) => continue,
            steps => steps?,
        };

        let reasons = player.reasons(rules, board.situation(rules));
        for step in steps {
            let mut is_wanted = number < WHOLE_TURNS;
            for (_, line) in reasons(step.from, step.roll, step.keep) {
                let uses = uses_of_line.entry(line).or_default();
                is_wanted |= *uses < FOR_EACH_LINE;
                *uses += 1;
            }
            if is_wanted {
                cases.push(to_json(player, rules, &board, &step));
            }
        }
    }
    Ok(cases)
}

/// Asked for itself, `optimal` would take its opponent to play best, whoever is at the table.
fn chooser_on<'a>(
    player: &'a Player,
    best: Option<&BestDuel>,
    rules: &'a Rules,
    board: &Scoreboard,
) -> Result<Chooser<'a>> {
    let Some(best) = best else { return player.chooser_on(rules, board) };
    let play = best.on(board).play(board);
    Ok(Box::new(move |from, roll| Ok(play.choices(from, roll))))
}

fn play_turn(
    rules: &Rules,
    board: &Scoreboard,
    choose: &Chooser<'_>,
    cup: &mut Cup,
) -> Result<Vec<Step>> {
    let mut turn = Turn::on(rules, board.clone());
    let mut steps = Vec::new();
    while turn.score().is_none() {
        let roll = cup.roll(turn.dice_to_roll());
        let from = turn.roll(roll)?.holding;
        let choices = choose(from, roll)?;
        let keep = cup.choose(&choices).copied().unwrap_or(roll);
        turn.keep(keep)?;
        steps.push(Step { from, roll, choices, keep });
    }
    Ok(steps)
}

fn random_board(rules: &Rules, contest: Contest, seats: usize, random: &mut Random) -> Scoreboard {
    let seat = random.below(seats);
    let most_a_turn = usize::from(rules.greatest_number());
    let mut totals = vec![0; seats];

    let Some(goal) = contest.goal() else {
        let rounds = contest.turns_after_the_first() as usize + 1;
        let turns_left = if random.below(2) == 0 { 0 } else { random.below(rounds) };
        for (other, total) in totals.iter_mut().enumerate() {
            let turns_played = rounds - 1 - turns_left + usize::from(other < seat);
            for _ in 0..turns_played {
                *total += random.below(most_a_turn + 1) as u32;
            }
        }
        return Scoreboard::at(contest, totals, seat, turns_left as u32);
    };

    let most_to_go = [most_a_turn, 3 * most_a_turn, goal as usize][random.below(3)];
    for total in &mut totals {
        *total = goal - 1 - random.below(most_to_go.min(goal as usize)) as u32;
    }
    if matches!(contest, Contest::EqualTurns { .. }) && seat > 0 && random.below(2) == 0 {
        totals[random.below(seat)] = goal + random.below(most_a_turn) as u32;
    }
    Scoreboard::at(contest, totals, seat, 0)
}

fn to_json(player: &Player, rules: &Rules, board: &Scoreboard, step: &Step) -> Value {
    let mut totals = board.totals().to_vec();
    totals.rotate_left(board.seat());
    let mut faced = vec![("totals", json!(totals)), ("after", json!(board.after()))];
    if board.contest().goal().is_none() {
        faced.push(("turns_left", json!(board.turns_left())));
    }
    let course = player.course(rules, board.situation(rules));
    let mut case = position_to_json(course, step.from, step.roll, faced);
    case["choices"] = choices_to_json(&step.choices);
    case
}
