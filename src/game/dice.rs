//! Faces, and sets of up to six dice without order.

use std::fmt;
use std::sync::LazyLock;

/// The most dice that any rules use.
pub(crate) const MOST_DICE: usize = 6;
/// How many different sets of no more than six dice there are.
pub(crate) const DICE_SETS: usize = FIRST_OF_SIZE[MOST_DICE + 1] as usize;

/// One side of a die: 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Face(u8);

impl Face {
    /// All six faces, ascending.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The face with this many pips, if a die has one.
    pub fn new(pips: u8) -> Option<Self> {
        (1..=6).contains(&pips).then(|| Self(pips - 1))
    }

    /// The number that it shows.
    pub fn pips(self) -> u8 {
        self.0 + 1
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pips().fmt(f)
    }
}

/// Up to six dice, in no order. They print as ascending digits.
///
/// ```
/// use midnight_sim::{Dice, Face};
///
/// let roll: Dice = "6, 6, 4, 2, 3, 1".parse()?;
/// assert_eq!(roll.to_string(), "123466");
/// assert_eq!(roll.count(Face::ALL[5]), 2);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
// Sets are numbered by size and then by their digits, so a set is an index into small tables.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Dice(u16);

impl Dice {
    /// No dice.
    pub const NONE: Self = Self(0);

    /// The set of these faces, unless there are more than six.
    pub fn from_faces(faces: impl IntoIterator<Item = Face>) -> Option<Self> {
        let mut dice = Self::NONE;
        for face in faces {
            if dice.len() == MOST_DICE {
                return None;
            }
            dice = dice.with(face);
        }
        Some(dice)
    }

    /// How many dice there are.
    pub fn len(self) -> usize {
        usize::from(self.entry().size)
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// How many show this face.
    pub fn count(self, face: Face) -> usize {
        usize::from(self.counts()[face.index()])
    }

    /// Each die, ascending.
    pub fn faces(self) -> impl DoubleEndedIterator<Item = Face> {
        self.entry().faces[..self.len()].iter().copied()
    }

    /// Whether every die of `part` is among these.
    pub fn contains(self, part: Self) -> bool {
        self.counts().iter().zip(part.counts()).all(|(&have, want)| have >= want)
    }

    pub(crate) fn counts(self) -> [u8; 6] {
        self.entry().counts
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Its place among the sets of its own size.
    pub(crate) fn place(self) -> usize {
        usize::from(self.0 - FIRST_OF_SIZE[self.len()])
    }

    /// Every different roll of `size` dice.
    pub(crate) fn of_size(size: usize) -> impl ExactSizeIterator<Item = Self> + Clone {
        (FIRST_OF_SIZE[size]..FIRST_OF_SIZE[size + 1]).map(Self)
    }

    /// Every set of at most `size` dice, smallest first.
    pub(crate) fn up_to(size: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..FIRST_OF_SIZE[size + 1]).map(Self)
    }

    /// In how many orders these dice can fall.
    pub(crate) fn orders(self) -> u16 {
        self.entry().orders
    }

    /// The chance of this roll when that many dice are thrown.
    pub(crate) fn chance(self) -> f64 {
        self.entry().chance
    }

    /// These dice and one more. There must be room.
    pub(crate) fn with(self, face: Face) -> Self {
        debug_assert!(self.len() < MOST_DICE);
        Self(self.entry().with[face.index()])
    }

    /// These dice and `more`. There must be room.
    pub(crate) fn plus(self, more: Self) -> Self {
        debug_assert!(self.len() + more.len() <= MOST_DICE);
        Self(SUMS[usize::from(self.entry().first_sum) + more.index()])
    }

    /// These dice without those that are also in `part`.
    pub(crate) fn minus(self, part: Self) -> Self {
        let have = self.counts();
        let lose = part.counts();
        Self(number(std::array::from_fn(|face| have[face].saturating_sub(lose[face]))))
    }

    /// Every different part of these dice, from none to all.
    pub(crate) fn parts(self) -> &'static [Self] {
        static PARTS: LazyLock<Vec<Vec<Dice>>> =
            LazyLock::new(|| Dice::up_to(MOST_DICE).map(Dice::list_parts).collect());
        &PARTS[self.index()]
    }

    fn list_parts(self) -> Vec<Self> {
        let mut parts = vec![Self::NONE];
        for face in Face::ALL {
            let without = parts.len();
            for earlier in 0..without * self.count(face) {
                parts.push(parts[earlier].with(face));
            }
        }
        parts
    }

    fn entry(self) -> &'static Entry {
        &SETS[self.index()]
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.faces().map(|face| char::from(b'0' + face.pips())).collect::<String>())
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dice({self})")
    }
}

const FIRST_OF_SIZE: [u16; MOST_DICE + 2] = [0, 1, 7, 28, 84, 210, 462, 924];

#[derive(Clone, Copy)]
struct Entry {
    chance: f64,
    with: [u16; 6],
    counts: [u8; 6],
    faces: [Face; MOST_DICE],
    size: u8,
    orders: u16,
    /// Where its part of `SUMS` begins.
    first_sum: u16,
}

/// Grows every set from the empty one, a die at a time.
static SETS: [Entry; DICE_SETS] = {
    let faces = [Face(0); MOST_DICE];
    let empty = Entry {
        chance: 1.0,
        with: [0; 6],
        counts: [0; 6],
        faces,
        size: 0,
        orders: 1,
        first_sum: 0,
    };
    let mut sets = [empty; DICE_SETS];
    let mut step = 0;
    while step < FIRST_OF_SIZE[MOST_DICE] as usize * 6 {
        let set = step / 6;
        let face = step % 6;
        let mut grown = sets[set];
        grown.counts[face] += 1;
        let index = number(grown.counts);
        sets[set].with[face] = index;
        if grown.size == 0 || grown.faces[grown.size as usize - 1].0 as usize <= face {
            grown.faces[grown.size as usize] = Face(face as u8);
            grown.size += 1;
            grown.orders = grown.orders * grown.size as u16 / grown.counts[face] as u16;
            grown.chance = grown.orders as f64 / 6u32.pow(grown.size as u32) as f64;
            sets[index as usize] = grown;
        }
        step += 1;
    }
    let mut set = 1;
    while set < DICE_SETS {
        let before = sets[set - 1];
        sets[set].first_sum =
            before.first_sum + FIRST_OF_SIZE[MOST_DICE + 1 - before.size as usize];
        set += 1;
    }
    sets
};

/// The largest set has room for no more, and so has one sum.
const SUM_COUNT: usize = SETS[DICE_SETS - 1].first_sum as usize + 1;

/// For each set, the index of it together with each set that it has room for.
static SUMS: [u16; SUM_COUNT] = {
    let mut sums = [0; SUM_COUNT];
    let mut set = 0;
    while set < DICE_SETS {
        let mut more = 0;
        while more < FIRST_OF_SIZE[MOST_DICE + 1 - SETS[set].size as usize] as usize {
            let mut sum = set as u16;
            let mut die = 0;
            while die < SETS[more].size as usize {
                sum = SETS[sum as usize].with[SETS[more].faces[die].0 as usize];
                die += 1;
            }
            sums[SETS[set].first_sum as usize + more] = sum;
            more += 1;
        }
        set += 1;
    }
    sums
};

/// The index of the set with these counts: how many sets come before it.
///
/// Of the sets of its size, those come first that have fewer dice above some face, and as many
/// above each lower one. So 2 3 is number 14: after the 7 smaller sets, the 6 pairs with a 1, and 2
/// 2.
const fn number(counts: [u8; 6]) -> u16 {
    // SMALLER[face][n]: the sets of fewer than n dice that use only higher faces.
    const SMALLER: [[u16; MOST_DICE + 1]; 5] = [
        [0, 1, 6, 21, 56, 126, 252],
        [0, 1, 5, 15, 35, 70, 126],
        [0, 1, 4, 10, 20, 35, 56],
        [0, 1, 3, 6, 10, 15, 21],
        [0, 1, 2, 3, 4, 5, 6],
    ];
    let mut index = 0;
    let mut higher = counts[5] as usize;
    let mut face = 5;
    while face > 0 {
        face -= 1;
        index += SMALLER[face][higher];
        higher += counts[face] as usize;
    }
    FIRST_OF_SIZE[higher] + index
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_numbered_by_size_and_then_by_digits() {
        let keys: Vec<_> = Dice::up_to(6).map(|dice| (dice.len(), dice.to_string())).collect();
        assert!(keys.windows(2).all(|pair| pair[0] < pair[1]));
        assert!(Dice::up_to(6).all(|dice| dice.to_string().parse::<Dice>().unwrap() == dice));
    }

    #[test]
    fn the_rolls_of_each_size_cover_every_throw() {
        for size in 0..=6 {
            let throws: u32 = Dice::of_size(size).map(|roll| u32::from(roll.orders())).sum();
            assert_eq!(throws, 6u32.pow(size as u32));
        }
    }

    #[test]
    fn two_sets_together_have_the_faces_of_both() {
        for dice in Dice::up_to(6) {
            for more in Dice::up_to(6 - dice.len()) {
                assert_eq!(
                    Some(dice.plus(more)),
                    Dice::from_faces(dice.faces().chain(more.faces()))
                );
            }
        }
    }

    #[test]
    fn keeps_are_the_distinct_parts_of_a_roll() {
        let roll: Dice = "661".parse().unwrap();
        let keeps: Vec<_> = roll.parts().iter().map(Dice::to_string).collect();
        assert_eq!(keeps, ["", "1", "6", "16", "66", "166"]);
        assert!(roll.parts().iter().all(|&keep| roll.minus(keep).plus(keep) == roll));
    }
}
