//! A strategy's decisions for one situation.

use std::sync::Arc;

use crate::game::{DICE_SETS, Dice, Hands};

/// What to keep in every position that a turn can reach. Only legal keeps get in.
#[derive(Debug)]
pub(crate) enum Play {
    Listed(Listing),
    /// Solved play needs only an order of preference among hands, a few hundred bytes: it makes
    /// the keep that leads to the most preferred one.
    Preferring {
        hands: Arc<Hands>,
        preference: Box<[i16]>,
    },
}

/// A row for each set of kept dice that play reaches, with an entry for each roll.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Listing {
    rows: Vec<u16>,
    held: Vec<Dice>,
}

impl Listing {
    pub(super) fn new() -> Self {
        Self { rows: vec![u16::MAX; DICE_SETS], held: Vec::new() }
    }

    /// Entries arrive row by row, and within a row in the order of the rolls.
    pub(super) fn push(&mut self, kept: Dice, held: Dice) {
        let row = &mut self.rows[kept.index()];
        *row = (*row).min(self.held.len() as u16);
        self.held.push(held);
    }
}

/// One decision of a play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub kept: Dice,
    pub roll: Dice,
    /// All the dice held afterwards.
    pub held: Dice,
}

impl Decision {
    pub fn keep(self) -> Dice {
        self.held.minus(self.kept)
    }
}

impl Play {
    /// All the dice held after deciding on `roll`. This play must be able to reach `kept`.
    pub fn hold(&self, kept: Dice, roll: Dice) -> Dice {
        match self {
            Self::Listed(Listing { rows, held }) => {
                held[usize::from(rows[kept.index()]) + roll.place()]
            }
            Self::Preferring { hands, preference } => {
                let options = roll.keeps().iter().map(|&keep| kept.plus(keep));
                options.max_by_key(|&held| preference[hands.of(held).index()]).unwrap_or(kept)
            }
        }
    }

    /// How much solved play likes holding these dice. Other play has no opinion.
    pub fn preference_for(&self, held: Dice) -> i16 {
        match self {
            Self::Listed(_) => 0,
            Self::Preferring { hands, preference } => preference[hands.of(held).index()],
        }
    }

    /// Every decision that a turn with `dice` dice can reach, fewest kept dice first.
    pub fn decisions(&self, dice: usize) -> Vec<Decision> {
        let mut reached = [false; DICE_SETS];
        reached[Dice::NONE.index()] = true;
        let mut decisions = Vec::new();
        for kept in Dice::up_to(dice - 1) {
            if reached[kept.index()] {
                for roll in Dice::of_size(dice - kept.len()) {
                    let held = self.hold(kept, roll);
                    reached[held.index()] = true;
                    decisions.push(Decision { kept, roll, held });
                }
            }
        }
        decisions
    }
}
