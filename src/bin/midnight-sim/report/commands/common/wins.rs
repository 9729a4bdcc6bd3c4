//! Who won some races or matches, by player and by order of play.

use midnight_sim::{Measure, Player};

use super::lead::{Better, Lead};
use super::phrases::{labels, ordinal};
use super::pictures::{bar, seat_bars, shares};
use super::sample::Sample;
use crate::report::chart::{Ink, Mark, Picture};
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::{FrameGrid, TitledGrid};
use crate::report::grid::GridColumns;
use crate::report::unit::Unit;

const GAMES_WON: &str = "Share of games won";

/// Each player's share of the games, and that of each place in the order of play.
#[derive(Clone, Copy)]
pub struct Wins<'a> {
    pub players: &'a [Player],
    pub by_player: &'a [Measure],
    pub by_place: &'a [Measure],
    pub sample: Sample,
}

impl Wins<'_> {
    /// The players, or the places, from 0.
    pub fn rows(self) -> Vec<usize> {
        (0..self.players.len()).collect()
    }

    /// A sentence without its full stop, which calls the players by these `names`.
    pub fn winner(self, names: &[String]) -> String {
        let lead = Lead::among(self.by_player, Better::More);
        lead.verdict(names, Unit::Percent, "wins the most games", self.sample)
    }

    /// The share that a place wins, as in `47.60%`.
    pub fn of_place(self, place: usize) -> String {
        Unit::Percent.show(self.by_place[place].value().unwrap_or(0.0))
    }

    pub fn fair_share(self) -> String {
        Unit::Percent.show(1.0 / self.players.len() as f64)
    }

    pub(in crate::report) fn player_frame(self) -> Frame {
        Columns::of(&self.rows())
            .whole("player", |&player| player as i64 + 1)
            .text("strategy", |&player| self.players[player].label().to_owned())
            .measure("win_rate", |&player| self.by_player[player])
            .named("players")
    }

    pub(in crate::report) fn place_frame(self) -> Frame {
        Columns::of(&self.rows())
            .whole("place", |&place| place as i64 + 1)
            .measure("win_rate", |&place| self.by_place[place])
            .named("start")
    }

    /// The first columns of a summary, for the [rows](Self::rows).
    pub(in crate::report) fn player_columns(self, rows: &[usize]) -> GridColumns<'_, usize> {
        GridColumns::of(rows)
            .text("player", |&player| format!("{} {}", player + 1, self.players[player].label()))
            .measure("win rate", Unit::Percent, |&player| self.by_player[player])
    }

    pub(in crate::report) fn place_grid(self) -> TitledGrid {
        FrameGrid::of(&self.place_frame())
            .count("order", "place")
            .figure("win rate", "win_rate", Unit::Percent)
            .titled("By order of rolling")
    }

    pub(in crate::report) fn player_picture(self) -> Picture {
        let bars = seat_bars(self.players, self.by_player.iter().copied().map(Mark::Measure));
        shares(bars, &labels(self.players), "Player", GAMES_WON)
    }

    pub(in crate::report) fn place_picture(self) -> Picture {
        let mut bars = Vec::new();
        for (&rate, place) in self.by_place.iter().zip(1..) {
            bars.push(bar(format!("rolls {}", ordinal(place)), Ink::Neutral, rate));
        }
        shares(bars, &[], "Order of rolling", GAMES_WON)
    }
}
