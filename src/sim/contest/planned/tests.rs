use proptest::prelude::*;

use super::{LANES, PlannedTurn, PlannedTurns};
use crate::exact::contest::Planner;
use crate::game::random::Random;
use crate::game::{Contest, Dice, Hand, Rules, Scoreboard};
use crate::sim::dealing::{BLOCK, Deal, Stream};
use crate::sim::{Control, Kernel};
use crate::testing::{any_contest, seeded};

/// Turns among four, with totals all over the game.
fn turns(rules: &Rules, contest: Contest, count: usize) -> Vec<PlannedTurn> {
    let mut random = Random::new(7);
    let mut turns = Vec::new();
    for turn in 0..count {
        let turns_left = random.below(contest.turns_after_the_first() as usize + 1) as u32;
        let most = contest.goal().unwrap_or(2 * u32::from(rules.greatest_number()) + 1);
        let totals = (0..4).map(|_| random.below(most as usize) as u32).collect();
        let board = Scoreboard::at(contest, totals, turn % 4, turns_left);
        turns.push(PlannedTurn { turn, board });
    }
    turns
}

#[test]
fn most_turns_of_a_race_need_no_solving_and_all_end_as_solved() {
    let rules = Rules::default();
    let contest = Contest::race(&rules);
    let planned = PlannedTurns::new(Planner::shared(&rules, contest).unwrap());
    let mut deal = Deal::new();
    deal.deal(Control::new(1).dealer(), Stream::PLAYERS, 0);
    let dice = deal.turns(0..BLOCK);
    let mut unsure = 0;
    for turns in turns(&rules, contest, BLOCK).chunks(LANES) {
        let worths = planned.worths(Kernel::fastest(), turns);
        for (lane, turn) in turns.iter().enumerate() {
            match planned.sure_score(&worths, lane, dice, turn) {
                Some(score) => {
                    assert_eq!(score, planned.solved_score(dice, turn).min(turn.enough(&rules)));
                }
                None => unsure += 1,
            }
        }
    }
    assert!((1..BLOCK / 10).contains(&unsure), "{unsure}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_solved_keep_from_any_roll_is_one_that_may_be_best((rules, contest) in any_contest()) {
        let planned = PlannedTurns::new(Planner::shared(&rules, contest).unwrap());
        let hands = planned.hands();
        let turns = turns(&rules, contest, 6);
        for kernel in Kernel::available() {
            let worths = planned.worths(kernel, &turns);
            for (lane, turn) in turns.iter().enumerate() {
                let play = planned.planner.play(&turn.board);
                for hand in hands.finished().end..hands.len() {
                    let from = hands.example(hand);
                    for roll in Dice::of_size(hands.left(hand)) {
                        let options = planned.options.of(Hand(hand as u16), roll.place());
                        let solved = hands.of(hands.clock().next(from, play.hold(from, roll)));
                        prop_assert!(worths.may_be_best(lane, options).any(|hand| hand == solved));
                    }
                }
            }
        }
    }
}
