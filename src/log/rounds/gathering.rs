//! Putting each round's turns together, in order of play.
//!
//! Rows with one label usually follow one another. A label that comes back may go on with its round,
//! as when an app logs two tables at once, or begin another, as when each night counts from 1. It
//! goes on if its players have yet to roll, or if a tie is waiting to be played again.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashSet, FxHasher};

use crate::game::{Rank, Rules};
use crate::log::labels::Label;
use crate::log::notes::Lines;
use crate::log::turn::{LoggedTurn, Status};
use crate::log::turns::Log;

pub(super) struct Gathered {
    /// The place of each round's first turn, and last of all the end of the last round.
    pub starts: Vec<u32>,
    /// Where a label comes back and goes on with its round.
    pub returns: Lines,
}

impl Gathered {
    /// The places of each round's turns.
    pub fn rounds(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
    }
}

/// Turns in a row that have the same labels.
#[derive(Clone, Copy)]
struct Stretch {
    start: u32,
    end: u32,
    /// Of those labels, which spares most comparisons of them.
    hash: u32,
    /// The start of its round's first stretch.
    round: u32,
}

impl Stretch {
    fn places(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Log {
    /// Reorders these turns, which are the last. One with no label is a round by itself.
    pub(super) fn gather_rounds(&mut self, places: Range<usize>) -> Gathered {
        // With a row a roll, turns have been listed as they ended.
        self.turns[places.clone()].sort_unstable_by_key(|turn| turn.row);
        let starts = self.stretch_starts(places.clone());
        if self.counts_up(&starts) {
            return Gathered { starts, returns: Lines::default() };
        }
        let mut stretches = self.stretches(starts);
        self.find_rounds_of(&mut stretches);

        stretches.sort_unstable_by_key(|stretch| stretch.start);
        let mut returns = Lines::default();
        for stretch in stretches.iter().filter(|stretch| stretch.round != stretch.start) {
            returns.add(self.place(self.turn(stretch.start)).line);
        }
        if returns.count() > 0 {
            stretches.sort_unstable_by_key(|stretch| (stretch.round, stretch.start));
            let mut in_order = Vec::with_capacity(places.len());
            for stretch in &stretches {
                in_order.extend_from_slice(&self.turns[stretch.places()]);
            }
            self.turns[places.clone()].copy_from_slice(&in_order);
        }

        let mut end = places.start as u32;
        let mut starts = vec![end];
        for round in stretches.chunk_by(|a, b| a.round == b.round) {
            end += round.iter().map(|stretch| stretch.end - stretch.start).sum::<u32>();
            starts.push(end);
        }
        Gathered { starts, returns }
    }

    /// The place of each stretch's first turn, and then the end of the last.
    fn stretch_starts(&self, places: Range<usize>) -> Vec<u32> {
        let mut start = places.start;
        let mut starts = vec![start as u32];
        while start < places.end {
            let row = self.turns[start].row;
            let next_change = if self.has_a_round(row) { self.labels.next_change(row) } else { 0 };
            let later = &self.turns[start + 1..places.end];
            start += 1 + later.iter().take_while(|turn| turn.row < next_change).count();
            starts.push(start as u32);
        }
        starts
    }

    /// Whether each round has a greater number than the last, so that no label can come back.
    fn counts_up(&self, starts: &[u32]) -> bool {
        let number = |&start: &u32| {
            self.labels.in_row(Label::Round, self.turn(start).row).parse::<u64>().ok()
        };
        starts[..starts.len() - 1].iter().map(number).is_sorted_by(|a, b| a < b)
    }

    fn stretches(&self, starts: Vec<u32>) -> Vec<Stretch> {
        let mut stretches = Vec::with_capacity(starts.len());
        for pair in starts.windows(2) {
            let mut hasher = FxHasher::default();
            for byte in self.all_labels(self.turn(pair[0]).row) {
                byte.hash(&mut hasher);
            }
            let hash = hasher.finish() as u32;
            stretches.push(Stretch { start: pair[0], end: pair[1], hash, round: pair[0] });
        }
        stretches
    }

    fn has_a_round(&self, row: u32) -> bool {
        !self.labels.in_row(Label::Round, row).is_empty()
    }

    /// In lower case, each ended by a zero.
    fn all_labels(&self, row: u32) -> impl Iterator<Item = u8> {
        let ended = move |label| self.labels.in_row(label, row).bytes().chain([0]);
        Label::ALL.into_iter().flat_map(ended).map(|byte| byte.to_ascii_lowercase())
    }

    fn by_labels(&self, a: &Stretch, b: &Stretch) -> Ordering {
        let labels = |stretch: &Stretch| self.all_labels(self.turn(stretch.start).row);
        a.hash.cmp(&b.hash).then_with(|| labels(a).cmp(labels(b)))
    }

    /// Gives each stretch its round. Sorting takes far less memory than a map of labels.
    fn find_rounds_of(&self, stretches: &mut [Stretch]) {
        stretches.sort_unstable_by(|a, b| self.by_labels(a, b).then(a.start.cmp(&b.start)));
        for alike in stretches.chunk_by_mut(|a, b| self.by_labels(a, b).is_eq()) {
            let can_go_on = alike.len() > 1 && self.has_a_round(self.turn(alike[0].start).row);
            let mut round = alike[0].start;
            let mut heat = LatestHeat::default();
            for stretch in alike {
                let turns = &self.turns[stretch.places()];
                if !can_go_on || !heat.has_room_for(turns) {
                    round = stretch.start;
                    heat = LatestHeat::default();
                }
                if can_go_on {
                    heat.add(&self.rules, turns);
                }
                stretch.round = round;
            }
        }
    }
}

/// The last heat of a round that may yet go on.
#[derive(Default)]
struct LatestHeat {
    players: FxHashSet<u32>,
    /// The best score, or where the loser pays the worst.
    lead: Option<Rank>,
    is_tied: bool,
}

impl LatestHeat {
    fn has_room_for(&self, turns: &[LoggedTurn]) -> bool {
        self.is_tied || sound(turns).all(|turn| !self.players.contains(&turn.player))
    }

    fn add(&mut self, rules: &Rules, turns: &[LoggedTurn]) {
        for turn in sound(turns) {
            if self.players.contains(&turn.player) {
                *self = Self::default();
            }
            self.players.insert(turn.player);
            let lead = rules.lead_after(self.lead, turn.rank());
            if lead == turn.rank() {
                self.is_tied = self.lead == Some(lead);
            }
            self.lead = Some(lead);
        }
    }
}

fn sound(turns: &[LoggedTurn]) -> impl Iterator<Item = &LoggedTurn> {
    turns.iter().filter(|turn| turn.status() != Status::Skipped)
}
