//! The second baseline: a competent scalar loop, with one draw and one table lookup a roll.

use std::collections::HashMap;

use midnight_sim::{Dice, Face, Player, Position, Result, Rules};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// What one throw leads to: the next row, and the points kept.
#[derive(Clone, Copy)]
struct Step {
    row: u8,
    points: u8,
}

/// `greedy`, with a row for each number of dice left and each set of missing qualifiers.
pub struct Lookup(Vec<Vec<Step>>);

/// The rows for one number of dice left: with a 1 missing or not, and a 4 missing or not.
const ROWS_A_LEVEL: usize = 4;
/// Six dice left, and both qualifiers missing.
const FIRST_ROW: usize = 7 * ROWS_A_LEVEL - 1;
/// No dice left, and nothing missing.
const QUALIFIED: usize = 0;

fn row(rules: &Rules, kept: Dice) -> usize {
    let missing = rules.missing(kept);
    ROWS_A_LEVEL * (6 - kept.len()) + missing.count(Face::ALL[0]) + 2 * missing.count(Face::ALL[3])
}

/// The pips kept, less those of the 1 and the 4 that qualify.
fn points(rules: &Rules, kept: Dice) -> u8 {
    let pips = |dice: Dice| dice.faces().map(Face::pips).sum::<u8>();
    pips(kept) + pips(rules.missing(kept)) - 5
}

/// The dice that are the digits of `throw` in base 6.
fn roll_of(throw: usize, dice: u32) -> Dice {
    let faces = (0..dice).map(|die| Face::ALL[throw / 6usize.pow(die) % 6]);
    Dice::from_faces(faces).expect("six at most")
}

impl Lookup {
    pub fn new() -> Result<Self> {
        let rules = Rules::default();
        let greedy = Player::built_in("greedy")?;
        let mut rows = vec![Vec::new(); FIRST_ROW + 1];
        let mut waiting = vec![Dice::NONE];
        while let Some(kept) = waiting.pop() {
            let steps = &mut rows[row(&rules, kept)];
            let left = 6 - kept.len() as u32;
            if left == 0 || !steps.is_empty() {
                continue;
            }
            let mut keeps = HashMap::new();
            for throw in 0..6usize.pow(left) {
                let roll = roll_of(throw, left);
                let keep = match keeps.get(&roll) {
                    Some(&keep) => keep,
                    None => greedy.keep(&Position::new(&rules, kept, roll)?)?,
                };
                keeps.insert(roll, keep);
                let held = Dice::from_faces(kept.faces().chain(keep.faces())).expect("six at most");
                let points = points(&rules, held) - points(&rules, kept);
                steps.push(Step { row: row(&rules, held) as u8, points });
                waiting.push(held);
            }
        }
        Ok(Self(rows))
    }

    /// Counts each score.
    pub fn play(&self, turns: u64) -> [u64; 25] {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut scores = [0; 25];
        for _ in 0..turns {
            let mut row = FIRST_ROW;
            let mut score = 0;
            while row >= ROWS_A_LEVEL {
                let steps = &self.0[row];
                let step = steps[random.random_range(0..steps.len() as u32) as usize];
                row = step.row.into();
                score += usize::from(step.points);
            }
            scores[if row == QUALIFIED { score } else { 0 }] += 1;
        }
        scores
    }
}
