//! Who sat where in each game. The order of play is the order in which the players first roll.
//!
//! A game that stops before anybody's second turn does not show how many played. It is taken to be
//! at the table of the nearest game that does, if all its players were there.

use rustc_hash::FxHashMap;

use crate::log::turns::{Log, LoggedGame, SeatedTurn};

#[derive(Default)]
pub(super) struct UnseatedGame {
    /// In the order of the file.
    pub entries: Vec<Entry>,
    pub first_bad_row: Option<u32>,
}

/// A turn, and what its row says of its place in the game.
pub(super) struct Entry {
    /// Its place among the log's.
    pub turn: u32,
    /// From 1. In a race it need not be the order of play.
    pub seat: Option<u16>,
    pub round: Option<u16>,
}

pub(super) struct Seated {
    pub games: Vec<LoggedGame>,
    /// The turns that follow a bad row in their game.
    pub spoiled: Vec<u32>,
    /// How many had no other game to take their size from.
    pub of_unknown_size: u64,
}

/// One game's seats, as far as its own rows show them.
struct Company {
    /// The player in each.
    players: Vec<u32>,
    /// The seat of each entry.
    seat_of: Vec<u16>,
    /// How many seats there must be.
    fewest_seats: usize,
    /// Whether there can be no more.
    is_whole: bool,
}

impl UnseatedGame {
    /// Those before any bad row.
    pub fn sound_entries(&self, log: &Log) -> &[Entry] {
        let Some(bad) = self.first_bad_row else { return &self.entries };
        let sound = self.entries.iter().take_while(|entry| log.turn(entry.turn).row < bad);
        &self.entries[..sound.count()]
    }

    fn company(&self, log: &Log) -> Company {
        // One strategy may have several seats under one name.
        let has_seats = self.entries.iter().all(|entry| entry.seat.is_some());
        let mut by_name_and_seat = FxHashMap::default();
        let mut players = Vec::new();
        let mut seat_of = Vec::new();
        let mut fewest_seats = 2;
        for entry in &self.entries {
            let player = log.turn(entry.turn).player;
            let written_seat = entry.seat.filter(|_| has_seats);
            let seat = *by_name_and_seat.entry((player, written_seat)).or_insert(players.len());
            if seat == players.len() {
                players.push(player);
            }
            // So many seats are refused anyway.
            seat_of.push(u16::try_from(seat).unwrap_or(u16::MAX));
            fewest_seats = fewest_seats.max(written_seat.map_or(0, usize::from));
        }

        let has_second_turn = seat_of.len() > players.len();
        let first_turn = self.sound_entries(log).first();
        let seats_to_come = first_turn.map_or(0, |entry| log.turn(entry.turn).situation().after);
        if has_second_turn || seats_to_come > 0 {
            let fewest_seats = players.len().max(seats_to_come + 1);
            return Company { players, seat_of, fewest_seats, is_whole: true };
        }
        let fewest_seats = fewest_seats.max(players.len());
        Company { players, seat_of, fewest_seats, is_whole: false }
    }
}

impl Company {
    fn seated(&self, entries: &[Entry], seats: usize) -> LoggedGame {
        let mut turns = Vec::with_capacity(entries.len());
        for (&Entry { turn, round, .. }, &seat) in entries.iter().zip(&self.seat_of) {
            turns.push(SeatedTurn { turn, seat, round });
        }
        LoggedGame { seats, turns }
    }

    fn has_room_for(&self, part: &Self) -> bool {
        self.players.len() >= part.fewest_seats
            && part.players.iter().all(|player| self.players.contains(player))
    }
}

/// Leaves out the turns that follow a bad row. In a match of one round nobody has a second turn, so
/// each game is taken as it stands.
pub(super) fn seat(log: &Log, games: Vec<UnseatedGame>, is_one_round: bool) -> Seated {
    let mut nearest_whole = games.iter().map(|game| game.company(log)).find(|one| one.is_whole);
    let mut seated =
        Seated { games: Vec::with_capacity(games.len()), spoiled: Vec::new(), of_unknown_size: 0 };
    for game in games {
        let sound = game.sound_entries(log);
        seated.spoiled.extend(game.entries[sound.len()..].iter().map(|entry| entry.turn));
        if sound.is_empty() {
            continue;
        }
        let company = game.company(log);
        let mut seats = company.fewest_seats;
        if !company.is_whole && !is_one_round {
            match nearest_whole.as_ref().filter(|whole| whole.has_room_for(&company)) {
                Some(whole) => seats = whole.fewest_seats,
                None => seated.of_unknown_size += 1,
            }
        }
        seated.games.push(company.seated(sound, seats));
        if company.is_whole {
            nearest_whole = Some(company);
        }
    }
    seated
}
