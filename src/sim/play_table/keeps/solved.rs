//! Finding the rows of solved plays quickly: a race has a play for each pair of totals.
//!
//! A solved play makes the keep that leads to the hand it prefers. Where all the plays prefer one
//! hand to another, the other is left off the [`Shortlists`]. Most of those then have one hand, so a
//! row is known from what a play picks in the few that have more.

use rustc_hash::FxHashMap;

use super::batch::Row;
use super::level::Keep;
use crate::game::{Hand, Hands};
use crate::sim::shortlist::Shortlists;

/// For plays that all have the same hands.
pub(super) struct SolvedRows {
    /// For each hand.
    hands: Vec<HandRows>,
}

struct HandRows {
    left: usize,
    shortlists: Shortlists,
    /// Those of its lists that have more than one hand.
    open: Vec<Vec<Hand>>,
    /// The rows so far, by the hand that is picked from each of those.
    known: FxHashMap<Vec<Hand>, KnownRow>,
}

struct KnownRow {
    row: Row,
    leads_to: Vec<Hand>,
}

impl SolvedRows {
    /// Each of `plays` is an order of preference.
    pub fn new(hands: &Hands, plays: &[&[i16]]) -> Self {
        let agreement = Agreement::among(plays, hands.len());
        let mut all = Vec::new();
        for hand in 0..hands.len() {
            let shortlists = Shortlists::new(hands, hand, |one, other| agreement.beats(one, other));
            let open = shortlists.lists.iter().filter(|list| list.len() > 1).cloned().collect();
            all.push(HandRows {
                left: hands.left(hand),
                shortlists,
                open,
                known: FxHashMap::default(),
            });
        }
        Self { hands: all }
    }

    /// The row for each unfinished hand that one of the plays can reach. `add_row` is given the dice
    /// left and the keeps of each that is new.
    pub fn of_play(
        &mut self,
        preference: &[i16],
        mut add_row: impl FnMut(usize, &[Keep]) -> Row,
    ) -> Vec<Row> {
        let mut rows = vec![Row::finished(0); self.hands.len()];
        let mut is_reached = vec![false; self.hands.len()];
        let mut picks = Vec::new();
        // A turn begins with the last hand, and moves only to earlier ones.
        is_reached[self.hands.len() - 1] = true;
        for (hand, own) in self.hands.iter_mut().enumerate().rev() {
            if !is_reached[hand] || own.left == 0 {
                continue;
            }
            picks.clear();
            picks.extend(own.open.iter().map(|list| most_preferred(list, preference)));
            let known = match own.known.get(&picks) {
                Some(known) => known,
                None => own.add(picks.clone(), preference, &mut add_row),
            };
            rows[hand] = known.row;
            for next in &known.leads_to {
                is_reached[next.index()] = true;
            }
        }
        rows
    }
}

impl HandRows {
    fn add(
        &mut self,
        picks: Vec<Hand>,
        preference: &[i16],
        add_row: impl FnOnce(usize, &[Keep]) -> Row,
    ) -> &KnownRow {
        let Shortlists { lists, list_of_roll } = &self.shortlists;
        let mut leads_to: Vec<Hand> =
            lists.iter().map(|list| most_preferred(list, preference)).collect();
        let keeps: Vec<Keep> =
            list_of_roll.iter().map(|&list| Keep::certain(leads_to[list].0)).collect();
        leads_to.sort_unstable();
        leads_to.dedup();
        self.known.entry(picks).or_insert(KnownRow { row: add_row(self.left, &keeps), leads_to })
    }
}

/// Each hand is packed under its preference, so that a maximum finds it with no branch.
#[inline(always)]
fn most_preferred(list: &[Hand], preference: &[i16]) -> Hand {
    let mut best = 0;
    for hand in list {
        best = best.max(i32::from(preference[hand.index()]) << 16 | i32::from(hand.0));
    }
    Hand(best as u16)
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

    fn beats(&self, hand: Hand, other: Hand) -> bool {
        self.always_worse[hand.index()][other.index() / 64] >> (other.0 % 64) & 1 == 1
    }
}
