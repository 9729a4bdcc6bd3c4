//! The value of each name, part-way through a roll.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::syntax::Name;
use crate::game::{Course, Dice, Face, Holding, MOST_DICE, MOST_ROLLS, Rules, Situation};

/// Where a name that depends on the dice is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Slot(u8);

impl Slot {
    pub const ROLLED: Self = Self(0);
    pub const TAKEN: Self = Self(1);
    pub const LEFT: Self = Self(2);
    pub const MISSING: Self = Self(3);
    pub const SPARE: Self = Self(4);
    pub const SCORE: Self = Self(5);
    pub const BANK: Self = Self(6);
    pub const BANK_RANK: Self = Self(7);
    pub const DIE: Self = Self(8);
    /// Each has a bit for five appearances of `chance`.
    const DRAWS: [Self; 2] = [Self(9), Self(10)];
    const ROLL_NUMBER: Self = Self(11);
    const ROLLS_LEFT: Self = Self(12);
    const SHOWING: usize = 16;
    const KEPT: usize = 24;

    fn showing(face: Face) -> Self {
        Self((Self::SHOWING + face.index()) as u8)
    }

    fn kept(face: Face) -> Self {
        Self((Self::KEPT + face.index()) as u8)
    }

    /// Where the draw for an appearance of `chance` is, and its bit there.
    pub fn of_draw(index: u8) -> (Self, i8) {
        (Self::DRAWS[usize::from(index / 5)], 1 << (index % 5))
    }

    pub fn values(self) -> u64 {
        self.range().end().abs_diff(*self.range().start()) + 1
    }

    /// Every value that the slot can hold: never more than 64 of them.
    pub fn range(self) -> RangeInclusive<i64> {
        match self {
            Self::SCORE | Self::BANK | Self::BANK_RANK => 0..=61,
            Self::SPARE => -6..=6,
            Self::ROLL_NUMBER | Self::ROLLS_LEFT => 0..=MOST_ROLLS.into(),
            _ if Self::DRAWS.contains(&self) => 0..=31,
            _ => 0..=6,
        }
    }
}

/// A name as a sum of the things that are stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Linear {
    pub slots: Vec<(Slot, i64)>,
    pub target: i64,
    pub after: i64,
    pub constant: i64,
}

impl Linear {
    pub fn of_name(name: Name, rules: &Rules) -> Self {
        let stored = |slot| Self { slots: vec![(slot, 1)], ..Self::default() };
        match name {
            Name::Rolled => stored(Slot::ROLLED),
            Name::Taken => stored(Slot::TAKEN),
            Name::Left => stored(Slot::LEFT),
            Name::Missing => stored(Slot::MISSING),
            Name::Spare => stored(Slot::SPARE),
            Name::Score => stored(Slot::SCORE),
            Name::Bank => stored(Slot::BANK),
            Name::Die => stored(Slot::DIE),
            Name::RollNumber => stored(Slot::ROLL_NUMBER),
            Name::RollsLeft => stored(Slot::ROLLS_LEFT),
            Name::Showing(face) => stored(Slot::showing(face)),
            Name::Kept(face) => stored(Slot::kept(face)),
            Name::Target => Self { target: 1, ..Self::default() },
            Name::After => Self { after: 1, ..Self::default() },
            Name::Need => {
                let constant = if rules.low_wins() { -1 } else { 1 };
                Self { slots: vec![(Slot::SCORE, -1)], target: 1, after: 0, constant }
            }
        }
    }

    /// Adds `times` of `other`.
    pub fn add(&mut self, other: &Self, times: i64) {
        for &(slot, weight) in &other.slots {
            match self.slots.iter_mut().find(|(known, _)| *known == slot) {
                Some((_, total)) => *total += weight * times,
                None => self.slots.push((slot, weight * times)),
            }
        }
        self.slots.retain(|&(_, weight)| weight != 0);
        self.target += other.target * times;
        self.after += other.after * times;
        self.constant += other.constant * times;
    }

    pub fn ignores_situation(&self) -> bool {
        self.target == 0 && self.after == 0
    }

    /// The part that is fixed for a whole turn.
    pub fn offset(&self, rules: &Rules, situation: Situation) -> i64 {
        let target = situation.target.map_or(0, |rank| rules.number(rank));
        self.constant + self.target * i64::from(target) + self.after * situation.after as i64
    }

    /// The part that changes with the dice.
    pub fn dice_part(&self, names: &NameValues) -> i64 {
        self.slots.iter().map(|&(slot, weight)| weight * i64::from(names.get(slot))).sum()
    }

    pub fn dice_range(&self) -> RangeInclusive<i64> {
        let (least, most) = self.slots.iter().fold((0, 0), |(least, most), &(slot, weight)| {
            let (a, b) = (weight * slot.range().start(), weight * slot.range().end());
            (least + a.min(b), most + a.max(b))
        });
        least..=most
    }
}

/// What a roll or a kept die adds to every slot. One vector addition is quicker than several single
/// ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Change([i8; 32]);

impl Change {
    fn with(mut self, slot: Slot, more: i8) -> Self {
        self.0[usize::from(slot.0)] = more;
        self
    }

    /// Keeping a die that is worth `value`, or else that is a missing qualifier.
    pub fn keeping(face: Face, value: Option<u8>) -> Self {
        let any = Self::default()
            .with(Slot::TAKEN, 1)
            .with(Slot::LEFT, -1)
            .with(Slot::showing(face), -1)
            .with(Slot::kept(face), 1);
        value.map_or(any.with(Slot::MISSING, -1), |value| {
            any.with(Slot::SPARE, -1).with(Slot::SCORE, value as i8)
        })
    }

    /// Showing a roll that would end on this number and rank if it were all kept.
    pub fn banking(number: u8, rank: u8) -> Self {
        Self::default().with(Slot::BANK, number as i8).with(Slot::BANK_RANK, rank as i8)
    }
}

/// What each roll adds, and the faces that it shows.
static ROLLS: LazyLock<Vec<(Change, u8)>> = LazyLock::new(|| {
    let show = |roll: Dice| {
        Face::ALL.into_iter().fold(Change::default(), |change, face| {
            change.with(Slot::showing(face), roll.count(face) as i8)
        })
    };
    Dice::up_to(MOST_DICE).map(|roll| (show(roll), face_bits(roll))).collect()
});

fn face_bits(dice: Dice) -> u8 {
    dice.faces().fold(0, |bits, face| bits | 1 << face.index())
}

/// What a rule can see of the dice.
#[derive(Clone, Copy)]
pub(super) struct NameValues {
    slots: [i8; 32],
    /// Earlier rolls included.
    pub held: Dice,
    /// A bit for each face that is showing, and for each that is a missing qualifier.
    pub faces: u8,
    pub lacking: u8,
    /// The chance of the draws made so far.
    pub weight: f64,
}

impl NameValues {
    /// Before the roll.
    pub fn holding(course: Course<'_>, holding: Holding) -> Self {
        let (rules, kept) = (course.rules, holding.kept);
        let mut names = Self {
            slots: [0; 32],
            held: kept,
            faces: 0,
            lacking: face_bits(rules.missing(kept)),
            weight: 1.0,
        };
        let (left, missing) = ((rules.dice() - kept.len()) as i8, rules.missing(kept).len() as i8);
        *names.at(Slot::ROLLED) = left;
        *names.at(Slot::ROLL_NUMBER) = holding.rolls as i8 + 1;
        *names.at(Slot::ROLLS_LEFT) = course.rolls_left(holding) as i8;
        *names.at(Slot::LEFT) = left;
        *names.at(Slot::MISSING) = missing;
        *names.at(Slot::SPARE) = left - missing;
        *names.at(Slot::SCORE) = rules.points(kept) as i8;
        names.slots[Slot::KEPT..][..6].copy_from_slice(&kept.counts().map(u8::cast_signed));
        names
    }

    pub fn rolled(mut self, roll: Dice, bank: &Change) -> Self {
        let (shown, faces) = &ROLLS[roll.index()];
        self.add(shown);
        self.add(bank);
        Self { faces: *faces, ..self }
    }

    #[inline(always)]
    fn add(&mut self, change: &Change) {
        self.slots = std::array::from_fn(|slot| self.slots[slot].wrapping_add(change.0[slot]));
    }

    /// Settles an appearance of `chance` in a way that has this chance.
    pub fn drawn(mut self, index: u8, holds: bool, chance: f64) -> Self {
        let (slot, bit) = Slot::of_draw(index);
        *self.at(slot) |= bit * i8::from(holds);
        Self { weight: self.weight * chance, ..self }
    }

    pub fn offer(&mut self, face: Face) {
        *self.at(Slot::DIE) = face.pips() as i8;
    }

    /// Keeps a die. The game asks for `needed` of its face, and `changes` are for a scoring die and
    /// a qualifier.
    #[inline(always)]
    pub fn take(&mut self, face: Face, needed: u8, changes: &[Change; 2]) {
        let (kept, bit) = (self.kept(face), face.index());
        self.faces &= !(u8::from(self.showing(face) == 1) << bit);
        self.lacking &= !(u8::from(kept + 1 == needed) << bit);
        self.add(&changes[usize::from(kept < needed)]);
        self.held = self.held.with(face);
    }

    pub fn showing(&self, face: Face) -> u8 {
        self.get(Slot::showing(face)) as u8
    }

    pub fn kept(&self, face: Face) -> u8 {
        self.get(Slot::kept(face)) as u8
    }

    pub fn get(&self, slot: Slot) -> i8 {
        self.slots[usize::from(slot.0) % 32]
    }

    fn at(&mut self, slot: Slot) -> &mut i8 {
        &mut self.slots[usize::from(slot.0) % 32]
    }
}
