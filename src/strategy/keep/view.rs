//! What a rule can see of the dice part-way through a roll, and how rolling and keeping change it.

use std::sync::LazyLock;

use super::slot::{DrawBit, SLOTS, Slot};
use crate::game::{Course, Dice, Face, Holding, MOST_DICE, Rank, Rules};

/// What a rule can see of the dice.
#[derive(Clone, Copy)]
pub(super) struct View {
    slots: [i8; SLOTS],
    /// Earlier rolls included.
    pub held: Dice,
    /// A bit for each face that is showing.
    pub showing_faces: u8,
    /// A bit for each face that is a missing qualifier.
    pub missing_faces: u8,
    /// The chance of the draws made so far.
    pub weight: f64,
}

impl View {
    pub fn before_roll(course: Course<'_>, holding: Holding) -> Self {
        let rules = course.rules;
        let kept = holding.kept;
        let missing = rules.missing(kept);
        let left = (rules.dice() - kept.len()) as i8;
        let mut view = Self {
            slots: [0; SLOTS],
            held: kept,
            showing_faces: 0,
            missing_faces: face_bits(missing),
            weight: 1.0,
        };
        view.set(Slot::ROLLED, left);
        view.set(Slot::ROLL_NUMBER, holding.rolls as i8 + 1);
        view.set(Slot::ROLLS_LEFT, course.rolls_left(holding) as i8);
        view.set(Slot::LEFT, left);
        view.set(Slot::MISSING, missing.len() as i8);
        view.set(Slot::SPARE, left - missing.len() as i8);
        view.set(Slot::SCORE, rules.points(kept) as i8);
        for (face, count) in Face::ALL.into_iter().zip(kept.counts()) {
            view.set(Slot::kept(face), count.cast_signed());
        }
        view
    }

    /// Settles an appearance of `chance`, in a way that has this chance.
    pub fn draw(&mut self, bit: DrawBit, holds: bool, chance: f64) {
        self.slots[bit.slot.index()] |= bit.mask * i8::from(holds);
        self.weight *= chance;
    }

    pub fn offer(&mut self, face: Face) {
        self.set(Slot::DIE, face.pips() as i8);
    }

    pub fn showing(&self, face: Face) -> u8 {
        self.get(Slot::showing(face)) as u8
    }

    pub fn kept(&self, face: Face) -> u8 {
        self.get(Slot::kept(face)) as u8
    }

    pub fn get(&self, slot: Slot) -> i8 {
        self.slots[slot.index()]
    }

    fn set(&mut self, slot: Slot, value: i8) {
        self.slots[slot.index()] = value;
    }

    #[inline(always)]
    fn add(&mut self, change: &Change) {
        self.slots = std::array::from_fn(|slot| self.slots[slot].wrapping_add(change.0[slot]));
    }
}

fn face_bits(dice: Dice) -> u8 {
    let mut bits = 0;
    for face in dice.faces() {
        bits |= 1 << face.index();
    }
    bits
}

/// What a roll or a kept die adds to every slot. One vector addition is quicker than several single
/// ones.
#[derive(Clone, Copy, Default)]
struct Change([i8; SLOTS]);

impl Change {
    fn with(mut self, slot: Slot, more: i8) -> Self {
        self.0[slot.index()] = more;
        self
    }

    /// What keeping any die of this face does.
    fn keeping(face: Face) -> Self {
        Self::default()
            .with(Slot::TAKEN, 1)
            .with(Slot::LEFT, -1)
            .with(Slot::showing(face), -1)
            .with(Slot::kept(face), 1)
    }
}

/// What a roll shows, under any rules.
struct Shown {
    counts: Change,
    faces: u8,
}

impl Shown {
    fn by(roll: Dice) -> Self {
        let mut counts = Change::default();
        for face in Face::ALL {
            counts = counts.with(Slot::showing(face), roll.count(face) as i8);
        }
        Self { counts, faces: face_bits(roll) }
    }
}

/// By the index of the roll.
static SHOWN: LazyLock<Vec<Shown>> =
    LazyLock::new(|| Dice::up_to(MOST_DICE).map(Shown::by).collect());

/// What rolling and keeping do to a view under some rules, worked out beforehand.
pub(super) struct Effects {
    /// How many of each face the qualifiers ask for.
    needed: [u8; 6],
    /// For each face, keeping a die that scores and then one that is a missing qualifier. An index
    /// picks between them, which needs no branch.
    keeping: [[Change; 2]; 6],
    /// The rank of each finished hand.
    ranks: Vec<Rank>,
    /// For each rank, showing a roll that would end on it if it were all kept.
    banking: Vec<Change>,
}

impl Effects {
    pub fn new(rules: &Rules) -> Self {
        let mut needed = [0; 6];
        for face in rules.qualifiers() {
            needed[face.index()] += 1;
        }
        let keeping = Face::ALL.map(|face| {
            let any = Change::keeping(face);
            let scoring = any.with(Slot::SPARE, -1).with(Slot::SCORE, rules.value(face) as i8);
            let qualifier = any.with(Slot::MISSING, -1);
            [scoring, qualifier]
        });
        let banking = rules.ranks().map(|rank| {
            Change::default()
                .with(Slot::BANK, rules.number(rank) as i8)
                .with(Slot::BANK_RANK, rank.0 as i8)
        });
        Self {
            needed,
            keeping,
            ranks: Dice::of_size(rules.dice()).map(|all| rules.rank_of(all)).collect(),
            banking: banking.collect(),
        }
    }

    /// A view from [before the roll](View::before_roll), once `roll` is showing.
    pub fn show(&self, mut view: View, roll: Dice) -> View {
        let shown = &SHOWN[roll.index()];
        let bank = self.ranks[view.held.plus(roll).place()];
        view.add(&shown.counts);
        view.add(&self.banking[bank.index()]);
        view.showing_faces = shown.faces;
        view
    }

    /// Keeps one of the dice that are showing.
    #[inline(always)]
    pub fn take(&self, view: &mut View, face: Face) {
        let needed = self.needed[face.index()];
        let kept = view.kept(face);
        let is_qualifier = kept < needed;
        let is_last_showing = view.showing(face) == 1;
        let is_last_missing = kept + 1 == needed;
        view.showing_faces &= !(u8::from(is_last_showing) << face.index());
        view.missing_faces &= !(u8::from(is_last_missing) << face.index());
        view.add(&self.keeping[face.index()][usize::from(is_qualifier)]);
        view.held = view.held.with(face);
    }
}
