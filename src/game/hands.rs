//! Holdings, reduced to what still matters for the rest of the turn.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Clock, Course, Holding, Rules};

/// Holdings with the same future: as many dice and rolls left, the same qualifiers missing, the
/// same points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

impl Hands {
    pub fn new(rules: &Rules, cap: u8) -> Self {
        let course = Course::new(rules, cap);
        let level = |holding: Holding| match rules.dice() - holding.kept.len() {
            0 => (0, 0),
            left if course.clock == Clock::SetsCap => (left, u8::MAX - holding.rolls),
            left => (left, course.rolls_left(holding)),
        };
        let mut holdings: Vec<Holding> =
            course.holdings().chain(course.clock.finished(rules)).collect();
        holdings.sort_by_key(|&holding| level(holding));

        let (mut of_holding, mut examples, mut levels) =
            (vec![Hand::default(); course.clock.room(rules)], Vec::new(), Vec::new());
        for alike in holdings.chunk_by(|&a, &b| level(a) == level(b)) {
            let (first, mut seen) = (examples.len(), FxHashMap::default());
            for &holding in alike {
                let missing = rules.missing(holding.kept);
                // Hands that can no longer qualify are all one hand.
                let future = (missing.len() <= level(holding).0)
                    .then(|| (missing, rules.points(holding.kept)));
                let rolls = if course.clock == Clock::SetsCap { holding.rolls } else { 0 };
                of_holding[holding.index()] = *seen.entry((future, rolls)).or_insert_with(|| {
                    examples.push(holding);
                    Hand(examples.len() as u16 - 1)
                });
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

    pub fn finished(&self) -> Range<usize> {
        self.levels[0].clone()
    }

    pub fn unfinished_levels(&self) -> &[Range<usize>] {
        &self.levels[1..]
    }
}
