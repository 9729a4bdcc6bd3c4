//! Solved plays, where there are too many to expand: a race has one for each pair of totals.
//!
//! A solved play makes the keep that leads to the hand it prefers. Most keeps are never the answer,
//! because some other keep from that roll leads to a hand that every one of the plays prefers. From
//! 1 2 5 6, no play keeps the 2 or the 5 without the 6. Those that are left make a short list,
//! which all plays share, so a play needs only its preferences: a few hundred bytes in place of
//! tens of thousands.

use std::sync::Arc;

use super::{Reading, levels};
use crate::game::{Dice, Hands, Holding, MOST_DICE};
use crate::sim::dealing::Throws;

/// Lists are padded to a multiple of this, and read that many at a time.
const WIDTH: usize = 4;

/// For plays that all have the same hands.
pub(super) struct Shortlists {
    hands: Arc<Hands>,
    /// Play by play, each hand's place in the order of preference. Each play has a power of two of
    /// them.
    preferences: Vec<u16>,
    /// What is read of each finished hand, for a rank and for the rolls.
    readings: Vec<[u8; 2]>,
    /// For each hand, where its rolls' lists begin, and how many dice it has left.
    rows: Vec<(u32, u8)>,
    lists: Vec<[u16; WIDTH]>,
    /// How many of those each list takes, for each number of dice left.
    lengths: [usize; MOST_DICE + 1],
}

impl Shortlists {
    pub fn new(hands: &Arc<Hands>, plays: &[&[i16]]) -> Self {
        let (always_better, course) = (always_better(hands.len(), plays), hands.course());
        let beats = |hand: u16, other: u16| {
            always_better[usize::from(hand)][usize::from(other) / 64] >> (other % 64) & 1 == 1
        };
        let shortlist = |from: Holding, roll: Dice| {
            let mut all: Vec<u16> =
                course.keeps(from, roll).map(|keep| hands.of(from.after(keep)).0).collect();
            all.sort_unstable();
            all.dedup();
            Vec::from_iter(
                all.iter().copied().filter(|&hand| !all.iter().any(|&other| beats(other, hand))),
            )
        };
        let by_roll = |hand| {
            Vec::from_iter(
                Dice::of_size(hands.left(hand))
                    .filter(|roll| !roll.is_empty())
                    .map(|roll| shortlist(hands.example(hand), roll)),
            )
        };
        let (by_hand, mut lengths) =
            (Vec::from_iter((0..hands.len()).map(by_roll)), [0; MOST_DICE + 1]);
        for (hand, lists) in by_hand.iter().enumerate() {
            let length = &mut lengths[hands.left(hand)];
            *length = lists.iter().map(|list| list.len().div_ceil(WIDTH)).fold(*length, usize::max);
        }

        let (mut rows, mut padded) = (Vec::new(), Vec::new());
        for (hand, lists) in by_hand.iter().enumerate() {
            rows.push(((padded.len() / WIDTH) as u32, hands.left(hand) as u8));
            padded.extend(
                lists
                    .iter()
                    .flat_map(|list| list.iter().cycle().take(WIDTH * lengths[hands.left(hand)])),
            );
        }
        let stride = hands.len().next_power_of_two();
        let preferences = plays
            .iter()
            .flat_map(|play| play.iter().chain(&[0]).cycle().take(stride))
            .map(|place| place.cast_unsigned())
            .collect();
        let read = |hand| {
            [Reading::Rank, Reading::Rolls]
                .map(|reading| reading.of(course.rules, hands.example(hand)))
        };
        Self {
            hands: Arc::clone(hands),
            readings: hands.finished().map(read).collect(),
            preferences,
            rows,
            lists: padded.as_chunks().0.to_vec(),
            lengths,
        }
    }

    /// Plays each of `turns` with the play of that number in `plays`, and gives `finish` the turn
    /// and its reading.
    pub fn play(
        &self,
        reading: Reading,
        dice: Throws<'_>,
        turns: &[u16],
        plays: &[u32],
        mut finish: impl FnMut(usize, u8),
    ) {
        let (all, mask) =
            (self.hands.course().rules.dice(), self.hands.len().next_power_of_two() - 1);
        let own =
            |index: usize| &self.preferences[plays[index] as usize * (mask + 1)..][..mask + 1];
        // Safe Rust has no prefetch, but a load from each cache line does as well.
        let lines =
            |index| own(index)[..self.hands.len()].chunks(32).fold(0, |any, line| any | line[0]);
        std::hint::black_box((0..turns.len()).fold(0, |any, index| any | lines(index)));

        let mut held = vec![self.hands.of(Holding::START).0; turns.len()];
        levels::play(all, dice, turns, |level| {
            let length = self.lengths[level.left];
            for ((&index, &roll), left) in level.waiting.iter().zip(level.rolls).zip(level.lefts) {
                let (preferences, held) = (own(index.into()), &mut held[usize::from(index)]);
                let list = &self.lists
                    [self.rows[usize::from(*held)].0 as usize + usize::from(roll) * length..]
                    [..length];
                let ranked = |hand: u16| {
                    u32::from(preferences[usize::from(hand) & mask]) << 16 | u32::from(hand)
                };
                let best_of = |hands: &[u16; WIDTH]| {
                    ranked(hands[0])
                        .max(ranked(hands[1]))
                        .max(ranked(hands[2]).max(ranked(hands[3])))
                };
                *held = list.iter().fold(0, |best, hands| best_of(hands).max(best)) as u16;
                *left = self.rows[usize::from(*held)].1;
            }
        });
        turns.iter().zip(held).for_each(|(&turn, hand)| {
            finish(turn.into(), self.readings[usize::from(hand)][reading as usize])
        });
    }
}

/// For each hand, a bit for each other that every play likes less.
fn always_better(hands: usize, plays: &[&[i16]]) -> Vec<Vec<u64>> {
    let words = hands.div_ceil(64);
    let (mut better, mut order) = (vec![vec![u64::MAX; words]; hands], vec![0; hands]);
    for preference in plays {
        preference.iter().enumerate().for_each(|(hand, &place)| order[place as usize] = hand);
        let mut worse = vec![0; words];
        for &hand in &order {
            better[hand].iter_mut().zip(&worse).for_each(|(always, now)| *always &= now);
            worse[hand / 64] |= 1 << (hand % 64);
        }
    }
    better
}
