//! Solved plays, where there are too many to expand: a race has one for each pair of totals.
//!
//! A solved play makes the keep that leads to the hand it prefers. Most keeps are never the answer,
//! because some other keep from that roll leads to a hand that every one of the plays prefers. From
//! 1 2 5 6, no play keeps the 2 or the 5 without the 6. Those that are left make a short list,
//! which all plays share, so a play needs only its preferences: a few hundred bytes in place of
//! tens of thousands.

use std::sync::Arc;

use super::levels;
use super::reading::{ByReading, Reading};
use crate::game::{Dice, Hands, Holding, MOST_DICE};
use crate::sim::dealing::Throws;

/// Lists are padded to a multiple of this, and read that many at a time.
const WIDTH: usize = 4;
/// How many preferences a cache line holds.
const CACHE_LINE: usize = 32;

/// Some of a list's hands, by number.
type Group = [u16; WIDTH];

/// For plays that all have the same hands.
pub(super) struct Shortlists {
    hands: Arc<Hands>,
    /// Play by play, each hand's place in the order of preference. Each play has a power of two of
    /// them, so that a mask does for a bounds check.
    preferences: Vec<u16>,
    /// What is read of each finished hand.
    readings: Vec<ByReading<u8>>,
    /// For each hand.
    rows: Vec<HandRow>,
    /// Hand by hand and roll by roll, the hands to which a keep may lead.
    lists: Vec<Group>,
    /// How many groups each list takes, for each number of dice left.
    lengths: [usize; MOST_DICE + 1],
}

struct HandRow {
    /// Where its rolls' lists begin.
    start: u32,
    /// How many dice it has left.
    left: u8,
}

impl Shortlists {
    /// Each of `plays` is an order of preference.
    pub fn new(hands: &Arc<Hands>, plays: &[&[i16]]) -> Self {
        let agreement = Agreement::among(plays, hands.len());
        let by_hand: Vec<Vec<Vec<u16>>> =
            (0..hands.len()).map(|hand| lists_by_roll(hands, hand, &agreement)).collect();

        let mut lengths = [0; MOST_DICE + 1];
        for (hand, lists) in by_hand.iter().enumerate() {
            let longest = &mut lengths[hands.left(hand)];
            for list in lists {
                *longest = list.len().div_ceil(WIDTH).max(*longest);
            }
        }

        let mut rows = Vec::new();
        let mut padded: Vec<u16> = Vec::new();
        for (hand, lists) in by_hand.iter().enumerate() {
            let left = hands.left(hand);
            rows.push(HandRow { start: (padded.len() / WIDTH) as u32, left: left as u8 });
            for list in lists {
                // A hand that is listed twice changes no choice.
                padded.extend(list.iter().cycle().take(WIDTH * lengths[left]));
            }
        }
        let (lists, _) = padded.as_chunks();

        let stride = hands.len().next_power_of_two();
        let mut preferences = Vec::with_capacity(plays.len() * stride);
        for play in plays {
            let end = preferences.len() + stride;
            preferences.extend(play.iter().map(|place| place.cast_unsigned()));
            preferences.resize(end, 0);
        }

        let rules = hands.course().rules;
        let mut readings = Vec::new();
        for hand in hands.finished() {
            readings.push(ByReading::new(|reading| reading.of(rules, hands.example(hand))));
        }
        let hands = Arc::clone(hands);
        Self { hands, preferences, readings, rows, lists: lists.to_vec(), lengths }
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
        let all = self.hands.course().rules.dice();
        let mask = self.hands.len().next_power_of_two() - 1;
        self.prefetch(plays, mask);

        let mut hands = vec![self.hands.of(Holding::START).0; turns.len()];
        levels::play(all, dice, turns, |level| {
            let length = self.lengths[level.left];
            let throws = level.waiting.iter().zip(level.rolls);
            for ((&index, &roll), left) in throws.zip(level.left_after) {
                let preferences = self.preferences_of(plays[usize::from(index)], mask);
                let hand = &mut hands[usize::from(index)];
                let row = &self.rows[usize::from(*hand)];
                let list = &self.lists[row.start as usize + usize::from(roll) * length..][..length];
                *hand = most_preferred(list, preferences, mask);
                *left = self.rows[usize::from(*hand)].left;
            }
        });
        for (&turn, hand) in turns.iter().zip(hands) {
            finish(turn.into(), *self.readings[usize::from(hand)].get(reading));
        }
    }

    #[inline(always)]
    fn preferences_of(&self, play: u32, mask: usize) -> &[u16] {
        &self.preferences[play as usize * (mask + 1)..][..mask + 1]
    }

    /// Safe Rust has no prefetch, but a load from each cache line does as well.
    #[inline(always)]
    fn prefetch(&self, plays: &[u32], mask: usize) {
        let mut loaded = 0;
        for &play in plays {
            for line in self.preferences_of(play, mask)[..self.hands.len()].chunks(CACHE_LINE) {
                loaded |= line[0];
            }
        }
        std::hint::black_box(loaded);
    }
}

/// Each hand is packed under its preference, so that a maximum finds it with no branch.
#[inline(always)]
fn most_preferred(list: &[Group], preferences: &[u16], mask: usize) -> u16 {
    let packed =
        |hand: u16| u32::from(preferences[usize::from(hand) & mask]) << 16 | u32::from(hand);
    let mut best = 0;
    for group in list {
        let front = packed(group[0]).max(packed(group[1]));
        let back = packed(group[2]).max(packed(group[3]));
        best = front.max(back).max(best);
    }
    best as u16
}

/// For each roll from `hand`, the hands that some play may choose. A finished hand has no rolls.
fn lists_by_roll(hands: &Hands, hand: usize, agreement: &Agreement) -> Vec<Vec<u16>> {
    let course = hands.course();
    let from = hands.example(hand);
    let mut lists = Vec::new();
    for roll in Dice::of_size(hands.left(hand)).filter(|roll| !roll.is_empty()) {
        let mut options: Vec<u16> =
            course.keeps(from, roll).map(|keep| hands.of(from.after(keep)).0).collect();
        options.sort_unstable();
        options.dedup();
        lists.push(agreement.unbeaten(&options));
    }
    lists
}

/// Where all the plays agree that one hand is better than another.
struct Agreement {
    /// For each hand, a bit for each other that every play likes less.
    always_worse: Vec<Vec<u64>>,
}

impl Agreement {
    fn among(plays: &[&[i16]], hands: usize) -> Self {
        let words = hands.div_ceil(64);
        let mut always_worse = vec![vec![u64::MAX; words]; hands];
        let mut worst_first = vec![0; hands];
        for preference in plays {
            for (hand, &place) in preference.iter().enumerate() {
                worst_first[place as usize] = hand;
            }
            let mut worse = vec![0; words];
            for &hand in &worst_first {
                for (always, in_this_play) in always_worse[hand].iter_mut().zip(&worse) {
                    *always &= in_this_play;
                }
                worse[hand / 64] |= 1 << (hand % 64);
            }
        }
        Self { always_worse }
    }

    fn beats(&self, hand: u16, other: u16) -> bool {
        self.always_worse[usize::from(hand)][usize::from(other) / 64] >> (other % 64) & 1 == 1
    }

    fn unbeaten(&self, options: &[u16]) -> Vec<u16> {
        let is_beaten = |hand: u16| options.iter().any(|&other| self.beats(other, hand));
        options.iter().copied().filter(|&hand| !is_beaten(hand)).collect()
    }
}
