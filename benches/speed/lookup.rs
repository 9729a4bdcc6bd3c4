//! The second baseline: a competent scalar loop, with one draw and one table lookup a roll.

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

fn row(rules: &Rules, kept: Dice) -> u8 {
    let missing = rules.missing(kept);
    (4 * (6 - kept.len()) + missing.count(Face::ALL[0]) + 2 * missing.count(Face::ALL[3])) as u8
}

impl Lookup {
    pub fn new() -> Result<Self> {
        let (rules, greedy) = (Rules::default(), Player::built_in("greedy")?);
        let (mut rows, mut waiting) = (vec![Vec::new(); 28], vec![Dice::NONE]);
        let points = |dice: Dice| {
            dice.faces().map(Face::pips).sum::<u8>()
                + rules.missing(dice).faces().map(Face::pips).sum::<u8>()
                - 5
        };
        let mut known = std::collections::HashMap::new();
        while let Some(kept) = waiting.pop() {
            let (own, left) = (usize::from(row(&rules, kept)), 6 - kept.len() as u32);
            for throw in 0..if left > 0 && rows[own].is_empty() { 6usize.pow(left) } else { 0 } {
                let roll =
                    Dice::from_faces((0..left).map(|die| Face::ALL[throw / 6usize.pow(die) % 6]))
                        .expect("six at most");
                let keep = match known.get(&(kept, roll)) {
                    Some(&keep) => keep,
                    None => *known
                        .entry((kept, roll))
                        .or_insert(greedy.keep(&Position::new(&rules, kept, roll)?)?),
                };
                let held = Dice::from_faces(kept.faces().chain(keep.faces())).expect("six at most");
                rows[own]
                    .push(Step { row: row(&rules, held), points: points(held) - points(kept) });
                waiting.push(held);
            }
        }
        Ok(Self(rows))
    }

    /// Counts each score.
    pub fn play(&self, turns: u64) -> [u64; 25] {
        let (mut random, mut scores) = (Xoshiro256PlusPlus::seed_from_u64(1), [0; 25]);
        for _ in 0..turns {
            let (mut row, mut score) = (27, 0);
            while row >= 4 {
                let steps = &self.0[row];
                let step = steps[random.random_range(0..steps.len() as u32) as usize];
                (row, score) = (step.row.into(), score + usize::from(step.points));
            }
            scores[if row == 0 { score } else { 0 }] += 1;
        }
        scores
    }
}
