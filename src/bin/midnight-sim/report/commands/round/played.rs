//! The tables that rounds were played at, and their seats.

use std::ops::Range;

use midnight_sim::{Player, RoundResults, Rules, SeatResult};
use serde::Serialize;

use crate::report::commands::common::game_words::{RoundWords, house_rules};
use crate::report::commands::common::phrases::{labels, name, names};
use crate::report::commands::common::sample::Sample;

/// Who played at one table, how, and with what results.
#[derive(Clone, Copy)]
pub(crate) struct Played<'a> {
    pub rules: &'a Rules,
    pub players: &'a [Player],
    /// Where the strategies that were named begin and end. The others only fill the table.
    pub named: [usize; 2],
    pub stakes: Stakes,
    pub rotate: bool,
    pub results: &'a RoundResults,
}

/// The run of nights that was asked about.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Stakes {
    /// The rounds in a night.
    pub night: u64,
    pub nights: u64,
    /// The chance, which the player accepts, of running out of money.
    pub risk: f64,
    pub ante: f64,
}

/// One seat at one of the tables.
#[derive(Clone, Copy)]
pub(super) struct Seat<'a> {
    pub table: Played<'a>,
    /// From 0.
    pub place: usize,
    pub player: &'a Player,
    pub result: &'a SeatResult,
}

impl Played<'_> {
    pub(super) fn size(self) -> usize {
        self.players.len()
    }

    pub(super) fn sample(self) -> Sample {
        Sample::of(self.results.rounds, "round")
    }

    pub(super) fn words(self) -> &'static RoundWords {
        RoundWords::of(self.rules)
    }

    pub(super) fn named_places(self) -> Range<usize> {
        let [start, end] = self.named;
        start..end
    }

    /// Whether the strategies that were named are repeated to fill the other seats.
    pub(super) fn repeats_named(self) -> bool {
        self.named_places().end < self.size()
    }

    /// How the rounds were played, to follow the size of the table and end the sentence.
    pub(super) fn manner(self) -> String {
        let moving = if self.rotate { ", moving on one seat each round" } else { "" };
        format!("{moving}, {}.{}", self.results.ties.phrase(), house_rules(self.rules))
    }

    pub(super) fn seat_axis(self) -> &'static str {
        if self.rotate { "Starting seat" } else { "Seat" }
    }

    /// Each player in a sentence, with its seat if it stays there.
    pub(super) fn names(self) -> Vec<String> {
        let mut names = names(&labels(self.players));
        if !self.rotate {
            for (name, number) in names.iter_mut().zip(1..) {
                *name += &format!(" in seat {number}");
            }
        }
        names
    }
}

impl Seat<'_> {
    /// From 1.
    pub fn number(self) -> usize {
        self.place + 1
    }

    pub fn label(self) -> String {
        self.player.label().to_owned()
    }

    pub fn is_last_named(self) -> bool {
        self.number() == self.table.named_places().end
    }

    /// `2 greedy`, to begin a row about one table.
    pub fn number_and_label(self) -> String {
        format!("{} {}", self.number(), self.player.label())
    }

    /// The same with the size of its table, to begin a row about several.
    pub fn size_and_label(self) -> String {
        format!("{} {}", self.table.size(), self.player.label())
    }
}

pub(super) fn seats<'a>(tables: &[Played<'a>]) -> Vec<Seat<'a>> {
    let mut seats = Vec::new();
    for &table in tables {
        for (place, result) in table.results.seats.iter().enumerate() {
            seats.push(Seat { table, place, player: &table.players[place], result });
        }
    }
    seats
}

pub(super) fn named_seats<'a>(tables: &[Played<'a>]) -> Vec<Seat<'a>> {
    let mut seats = seats(tables);
    seats.retain(|seat| seat.table.named_places().contains(&seat.place));
    seats
}

/// The last strategy named, and the one seat that its figures are for at every size.
pub(super) fn last_named(tables: &[Played<'_>]) -> String {
    let largest = tables[tables.len() - 1];
    let seat = largest.named_places().end;
    let label = name(largest.players[seat - 1].label());
    match (largest.rotate, largest.repeats_named()) {
        (true, true) => format!("{label}, starting in seat {seat},"),
        (true, false) => label,
        (false, true) => format!("{label} in seat {seat}"),
        (false, false) => format!("{label} in the last seat"),
    }
}
