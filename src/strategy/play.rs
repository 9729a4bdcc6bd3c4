//! A strategy's decisions for one situation.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Choices;
use super::mix::Mix;
use crate::error::Result;
use crate::game::{DICE_SETS, Dice, Hands, Rules};

/// What to keep in every position that a turn can reach. Only legal keeps get in.
#[derive(Debug)]
pub(crate) enum Play {
    Listed(Listing),
    Mixed(Mix),
    /// Solved play needs only an order of preference among hands, a few hundred bytes: it makes
    /// the keep that leads to the most preferred one.
    Preferring {
        hands: Arc<Hands>,
        preference: Box<[i16]>,
    },
}

/// A row for each set of kept dice that play reaches, with an entry for each roll.
#[derive(Debug)]
pub(crate) struct Listing {
    rows: Vec<u16>,
    held: Vec<Dice>,
}

/// One decision of a play, or one of its alternatives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub kept: Dice,
    pub roll: Dice,
    /// All the dice held afterwards.
    pub held: Dice,
    /// The chance of this keep from this roll.
    pub weight: f64,
}

impl Decision {
    pub fn keep(self) -> Dice {
        self.held.minus(self.kept)
    }
}

/// Which positions a play is made for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cover {
    Reached,
    All,
}

impl Play {
    /// `decisions` come kept dice by kept dice, and for each of them roll by roll.
    pub fn of_decisions(decisions: &[Decision]) -> Self {
        let positions = || decisions.chunk_by(|a, b| (a.kept, a.roll) == (b.kept, b.roll));
        if positions().any(|same| same.iter().any(|other| other.held != same[0].held)) {
            return Self::Mixed(Mix::new(decisions));
        }
        let (mut rows, mut held) = (vec![u16::MAX; DICE_SETS], Vec::with_capacity(decisions.len()));
        for same in positions() {
            let row = &mut rows[same[0].kept.index()];
            *row = (*row).min(held.len() as u16);
            held.push(same[0].held);
        }
        Self::Listed(Listing { rows, held })
    }

    /// Asks `choose` for the keeps from each position's kept dice and roll.
    pub fn of_choices(
        rules: &Rules,
        cover: Cover,
        choose: impl Fn(Dice, Dice) -> Result<Choices>,
    ) -> Result<Self> {
        let (mut reached, mut decisions) = ([cover == Cover::All; DICE_SETS], Vec::new());
        reached[Dice::NONE.index()] = true;
        for kept in Dice::up_to(rules.dice() - 1) {
            if !reached[kept.index()] {
                continue;
            }
            for roll in Dice::of_size(rules.dice() - kept.len()) {
                for (keep, weight) in choose(kept, roll)? {
                    let held = kept.plus(keep);
                    reached[held.index()] = true;
                    decisions.push(Decision { kept, roll, held, weight });
                }
            }
        }
        Ok(Self::of_decisions(&decisions))
    }

    /// All the dice held after the likeliest keep from `roll`. This play must be able to reach
    /// `kept`.
    pub fn hold(&self, kept: Dice, roll: Dice) -> Dice {
        match self {
            Self::Listed(Listing { rows, held }) => {
                held[usize::from(rows[kept.index()]) + roll.place()]
            }
            Self::Mixed(mix) => mix.choices(kept, roll.place()).0[0],
            Self::Preferring { hands, preference } => {
                let options = roll.keeps().iter().map(|&keep| kept.plus(keep));
                options.max_by_key(|&held| preference[hands.of(held).index()]).unwrap_or(kept)
            }
        }
    }

    /// The same after whichever keep `draw` falls on.
    pub fn draw(&self, kept: Dice, roll: Dice, draw: u32) -> Dice {
        match self {
            Self::Mixed(mix) => mix.draw(kept, roll.place(), draw),
            _ => self.hold(kept, roll),
        }
    }

    /// Gives `visit` each set of dice that may be held after `roll`, and its chance.
    #[inline(always)]
    pub fn each_choice(&self, kept: Dice, roll: Dice, mut visit: impl FnMut(Dice, f64)) {
        let Self::Mixed(mix) = self else { return visit(self.hold(kept, roll), 1.0) };
        let (held, weights) = mix.choices(kept, roll.place());
        held.iter().zip(weights).for_each(|(&held, &weight)| visit(held, weight));
    }

    pub fn choices(&self, kept: Dice, roll: Dice) -> Choices {
        let mut choices = Choices::new();
        self.each_choice(kept, roll, |held, weight| choices.push((held.minus(kept), weight)));
        choices
    }

    /// How much solved play likes holding these dice. Other play has no opinion.
    pub fn preference_for(&self, held: Dice) -> i16 {
        match self {
            Self::Listed(_) | Self::Mixed(_) => 0,
            Self::Preferring { hands, preference } => preference[hands.of(held).index()],
        }
    }

    /// Every decision that a turn can reach, fewest kept dice first.
    pub fn decisions(&self, rules: &Rules) -> Vec<Decision> {
        let mut reached = [false; DICE_SETS];
        reached[Dice::NONE.index()] = true;
        let mut decisions = Vec::new();
        for kept in Dice::up_to(rules.dice() - 1) {
            if reached[kept.index()] {
                for roll in Dice::of_size(rules.dice() - kept.len()) {
                    self.each_choice(kept, roll, |held, weight| {
                        reached[held.index()] = true;
                        decisions.push(Decision { kept, roll, held, weight });
                    });
                }
            }
        }
        decisions
    }

    /// The chance that a turn comes to hold each set of dice between rolls.
    pub fn reach(&self, rules: &Rules) -> Vec<f64> {
        let mut reach = vec![0.0; DICE_SETS];
        reach[Dice::NONE.index()] = 1.0;
        for kept in Dice::up_to(rules.dice() - 1) {
            let chance = reach[kept.index()];
            if chance > 0.0 {
                for roll in Dice::of_size(rules.dice() - kept.len()) {
                    self.each_choice(kept, roll, |held, weight| {
                        reach[held.index()] += chance * roll.chance() * weight;
                    });
                }
            }
        }
        reach
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Listed(Listing { rows, held }) => 2 * (rows.len() + held.len()),
            Self::Mixed(mix) => mix.bytes(),
            Self::Preferring { preference, .. } => 2 * preference.len(),
        }
    }

    fn key(&self) -> (&[u32], &[Dice], &[u64], &[i16]) {
        match self {
            Self::Listed(listing) => (&[], &listing.held, &[], &[]),
            Self::Mixed(mix) => (mix.key().0, mix.key().1, mix.key().2, &[]),
            Self::Preferring { preference, .. } => (&[], &[], &[], preference),
        }
    }
}

/// Under one set of rules.
impl PartialEq for Play {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Play {}

impl Hash for Play {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
