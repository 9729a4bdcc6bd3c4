//! The second baseline: the fastest scalar loop that we could write, with one table lookup a roll.
//!
//! A state is a byte that holds the score too. Nothing branches on the dice: every turn makes six
//! lookups, and a finished one finds its own state again. Several turns go side by side, so that no
//! load waits for the one before. A random word is multiplied into two throws or four, and none is
//! rejected, which leaves them uneven by less than 1 part in a billion.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use midnight_sim::{Dice, Face, Player, Position, Result, Rules};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const DICE: usize = 6;
const SIDE_BY_SIDE: usize = 8;
/// Room for all the rows. A power of two, so that a mask does for a bounds check.
const ENTRIES: usize = 1 << 17;
const FIRST_STATE: u8 = 0;

/// `greedy`.
pub struct Lookup {
    /// For each state.
    rows: [Row; 256],
    scores: [u8; 256],
    /// The next state, for each throw of each row.
    entries: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Row {
    first_entry: u32,
    throws: u32,
}

/// All that matters of some kept dice.
#[derive(PartialEq, Eq, Hash)]
enum State {
    Bust,
    Alive { left: usize, missing: Dice, points: u8 },
}

impl State {
    fn of(rules: &Rules, kept: Dice) -> Self {
        let left = DICE - kept.len();
        let missing = rules.missing(kept);
        if missing.len() > left {
            return Self::Bust;
        }
        let pips = |dice: Dice| dice.faces().map(Face::pips).sum::<u8>();
        // The 1 and the 4 that qualify score nothing.
        Self::Alive { left, missing, points: pips(kept) + pips(missing) - 5 }
    }
}

/// The dice that are the digits of `throw` in base 6.
fn roll_of(throw: u32, dice: u32) -> Dice {
    let faces = (0..dice).map(|die| Face::ALL[(throw / 6u32.pow(die) % 6) as usize]);
    Dice::from_faces(faces).expect("six at most")
}

impl Lookup {
    pub fn new() -> Result<Self> {
        let rules = Rules::default();
        let greedy = Player::built_in("greedy")?;
        let mut table = Self { rows: [Row::default(); _], scores: [0; _], entries: Vec::new() };
        let mut numbers = HashMap::from([(State::of(&rules, Dice::NONE), FIRST_STATE)]);
        let mut waiting = vec![Dice::NONE];
        while let Some(kept) = waiting.pop() {
            let state = State::of(&rules, kept);
            let number = numbers[&state];
            let mut left = 0;
            if let State::Alive { left: dice, points, .. } = state {
                left = dice as u32;
                table.scores[usize::from(number)] = points;
            }
            let throws = 6u32.pow(left);
            table.rows[usize::from(number)] =
                Row { first_entry: table.entries.len() as u32, throws };

            let mut next_by_roll = HashMap::from([(Dice::NONE, number)]);
            for roll in (0..throws).map(|throw| roll_of(throw, left)) {
                if let Entry::Vacant(unknown) = next_by_roll.entry(roll) {
                    let keep = greedy.keep(&Position::new(&rules, kept, roll)?)?;
                    let held =
                        Dice::from_faces(kept.faces().chain(keep.faces())).expect("six at most");
                    let fresh = u8::try_from(numbers.len()).expect("a state is a byte");
                    let next = *numbers.entry(State::of(&rules, held)).or_insert(fresh);
                    if next == fresh {
                        waiting.push(held);
                    }
                    unknown.insert(next);
                }
                table.entries.push(next_by_roll[&roll]);
            }
        }
        assert!(table.entries.len() <= ENTRIES);
        table.entries.resize(ENTRIES, 0);
        Ok(table)
    }

    /// Counts each score.
    pub fn play(&self, turns: u64) -> [u64; 25] {
        let entries = &self.entries[..ENTRIES];
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut scores = [0; 25];
        for _ in 0..turns / SIDE_BY_SIDE as u64 {
            let mut states = [FIRST_STATE; SIDE_BY_SIDE];
            let mut fractions = [0; SIDE_BY_SIDE];
            for roll in 0..DICE {
                for (state, fraction) in states.iter_mut().zip(&mut fractions) {
                    if roll == 0 || roll == 2 {
                        *fraction = random.next_u64();
                    }
                    let row = self.rows[usize::from(*state)];
                    let product = u128::from(*fraction) * u128::from(row.throws);
                    let throw = (product >> u64::BITS) as usize;
                    *fraction = product as u64;
                    *state = entries[(row.first_entry as usize + throw) % ENTRIES];
                }
            }
            for state in states {
                scores[usize::from(self.scores[usize::from(state)])] += 1;
            }
        }
        scores
    }
}
