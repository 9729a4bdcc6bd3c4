//! Holdings, reduced to what still matters for the rest of the turn.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Clock, Course, Dice, Holding, Rules};

/// Holdings with the same future: as many dice and rolls left, and the same outlook for a score.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    bytemuck::Pod,
    bytemuck::Zeroable,
)]
#[repr(transparent)]
pub(crate) struct Hand(pub u16);

impl Hand {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Every hand of a turn, each numbered after all those that can follow it.
#[derive(Debug)]
pub(crate) struct Hands {
    rules: Rules,
    cap: u8,
    clock: Clock,
    of_holding: Vec<Hand>,
    examples: Vec<Holding>,
    /// The hands with as many dice and rolls left, the finished ones first.
    levels: Vec<Range<usize>>,
}

/// How far a holding is from the end of its turn. Whatever follows it has a lower level.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Level {
    dice_left: usize,
    /// Greater for more rolls left.
    time_left: u8,
}

impl Level {
    fn of(course: Course<'_>, holding: Holding) -> Self {
        let dice_left = course.rules.dice() - holding.kept.len();
        let time_left = if dice_left == 0 {
            0
        } else if course.clock == Clock::SetsCap {
            u8::MAX - holding.rolls
        } else {
            course.rolls_left(holding)
        };
        Self { dice_left, time_left }
    }
}

impl Hands {
    pub fn new(rules: &Rules, cap: u8) -> Self {
        let course = Course::new(rules, cap);
        let level = |holding: &Holding| Level::of(course, *holding);
        let mut holdings: Vec<Holding> =
            course.holdings().chain(course.clock.finished(rules)).collect();
        holdings.sort_by_key(level);

        let mut of_holding = vec![Hand::default(); course.clock.room(rules)];
        let mut examples = Vec::new();
        let mut levels = Vec::new();
        for same_level in holdings.chunk_by(|a, b| level(a) == level(b)) {
            let first = examples.len();
            let mut known = FxHashMap::default();
            for &holding in same_level {
                let outlook = rules.scoring().state(holding.kept).outlook();
                let cap_so_far = course.clock.cap(holding);
                let fresh = Hand(examples.len() as u16);
                let hand = *known.entry((outlook, cap_so_far)).or_insert(fresh);
                if hand == fresh {
                    examples.push(holding);
                }
                of_holding[holding.index()] = hand;
            }
            levels.push(first..examples.len());
        }
        Self { rules: rules.clone(), cap, clock: course.clock, of_holding, examples, levels }
    }

    pub fn course(&self) -> Course<'_> {
        Course::new(&self.rules, self.cap)
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn len(&self) -> usize {
        self.examples.len()
    }

    #[inline(always)]
    pub fn of(&self, holding: Holding) -> Hand {
        self.of_holding[self.clock.sees(holding).index()]
    }

    /// A holding that makes the hand with this index.
    pub fn example(&self, hand: usize) -> Holding {
        self.examples[hand]
    }

    /// How many dice the hand with this index has still to roll.
    pub fn left(&self, hand: usize) -> usize {
        self.rules.dice() - self.examples[hand].kept.len()
    }

    /// The different hands that a keep from `roll` can make of the one with this index, in order.
    pub fn options(&self, hand: usize, roll: Dice) -> Vec<Hand> {
        let from = self.example(hand);
        let mut options: Vec<Hand> =
            self.course().keeps(from, roll).map(|keep| self.of(from.after(keep))).collect();
        options.sort_unstable();
        options.dedup();
        options
    }

    pub fn finished(&self) -> Range<usize> {
        self.levels[0].clone()
    }

    pub fn unfinished_levels(&self) -> &[Range<usize>] {
        &self.levels[1..]
    }
}
