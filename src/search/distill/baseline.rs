//! One draft played through every position: the chance of holding each hand, and what each is worth
//! from there.

use crate::game::{Dice, Hands, Holding, Rules, Situation};
use crate::judge::Stake;
use crate::strategy::keep::{Interpreter, KeepFile};
use crate::strategy::{Lanes, MOST_LANES};

/// A figure for each situation.
pub(super) type ByLane = [f64; MOST_LANES];

pub(super) struct Baseline {
    /// A lane each.
    pub situations: Vec<Situation>,
    /// For each hand, the chance of holding it in each situation.
    pub reach: Vec<ByLane>,
    /// For each hand, what it is worth in each situation, times the chance of that situation.
    pub worth: Vec<ByLane>,
}

/// A roll and its keep, which lead from one hand to another in some lanes.
struct Move {
    from: usize,
    to: usize,
    chance: f64,
    lanes: Lanes,
}

impl Baseline {
    /// There is a stake for each lane, and the file must have no `chance`.
    pub fn new(file: &KeepFile, rules: &Rules, hands: &Hands, stakes: &[Stake]) -> Self {
        let situations: Vec<Situation> = stakes.iter().map(|stake| stake.situation).collect();
        let moves = moves(file, rules, hands, &situations);

        let mut worth = vec![[0.0; MOST_LANES]; hands.len()];
        for hand in (0..hands.len()).filter(|&hand| hands.left(hand) == 0) {
            let rank = rules.rank_of(hands.example(hand).kept);
            for (lane, stake) in stakes.iter().enumerate() {
                worth[hand][lane] = stake.payoff.of(rank);
            }
        }
        for &Move { from, to, chance, lanes } in &moves {
            for lane in lanes.iter() {
                worth[from][lane] += chance * worth[to][lane];
            }
        }

        let mut reach = vec![[0.0; MOST_LANES]; hands.len()];
        reach[hands.of(Holding::START).index()] = [1.0; MOST_LANES];
        for &Move { from, to, chance, lanes } in moves.iter().rev() {
            for lane in lanes.iter() {
                reach[to][lane] += chance * reach[from][lane];
            }
        }
        Self { situations, reach, worth }
    }
}

/// Every move that the file makes, from the end of a turn back to its start.
fn moves(file: &KeepFile, rules: &Rules, hands: &Hands, situations: &[Situation]) -> Vec<Move> {
    let interpreter = Interpreter::new(file, rules, situations);
    let every_lane = Lanes::select(situations, |_| true);
    let mut moves = Vec::new();
    for from in (0..hands.len()).filter(|&hand| hands.left(hand) > 0) {
        let holding = hands.example(from);
        let rolls = Dice::of_size(hands.left(from));
        interpreter.decide_rolls(holding, rolls, every_lane, &mut |roll, held, _, lanes| {
            let to = next_hand(hands, holding, held);
            moves.push(Move { from, to, chance: roll.chance(), lanes });
        });
    }
    moves
}

/// The hand that follows `from`, once a keep has brought the dice to `held`.
pub(super) fn next_hand(hands: &Hands, from: Holding, held: Dice) -> usize {
    hands.of(hands.clock().next(from, held)).index()
}
