//! Sorting a file's turns into its races or matches, as its rows are read.

use rustc_hash::FxHashMap;

use super::seating::{self, Entry, UnseatedGame};
use crate::game::{Contest, MOST_SEATS};
use crate::log::file::PlayedIn;
use crate::log::labels::{Label, LabelColumns, Labels};
use crate::log::own_header::OwnHeader;
use crate::log::turns::{Log, LoggedGame};
use crate::message::words::{counted, printable};
use crate::message::{Error, Mistake, Result};
use crate::sheet::{Row, Sheet};

/// What the `game` and the `match` of a row say. A race may be one game of a match.
type GameLabel = [String; 2];

pub(in crate::log) struct GameRows {
    declared: Option<Contest>,
    /// Nothing, once a row has shown that a person wrote the file after all.
    own_header: Option<OwnHeader>,
    /// The games of a match are its rounds.
    ignores_game: bool,
    seat_column: Option<usize>,
    round_column: Option<usize>,
    /// A file of ours has this filled in every row.
    after_column: Option<usize>,
    /// That of the latest row, in lower case.
    label: GameLabel,
    by_label: FxHashMap<GameLabel, usize>,
    games: Vec<UnseatedGame>,
    /// The first line whose label comes back after another.
    first_return: Option<usize>,
    latest_game: usize,
}

/// Where a row says that its turn was played.
#[derive(Clone, Copy, Default)]
pub(in crate::log) struct RowPlace {
    game: usize,
    seat: Option<u16>,
    round: Option<u16>,
}

/// What a file's rows have come to.
pub(in crate::log) struct FileGames {
    pub played_in: PlayedIn,
    pub games: Vec<LoggedGame>,
    /// The turns that follow a bad row in their game.
    pub spoiled: Vec<u32>,
    /// How many of the games are too short to show how many played.
    pub of_unknown_size: u64,
    pub first_return: Option<usize>,
}

impl GameRows {
    /// Nothing, unless the sheet is known to be of races or matches.
    pub fn find(
        sheet: &mut Sheet<'_>,
        labels: LabelColumns,
        declared: Option<Contest>,
    ) -> Result<Option<Self>, Mistake> {
        let own_header = OwnHeader::of(sheet);
        let is_of_matches = match (declared, own_header) {
            (Some(contest), _) => contest.goal().is_none(),
            (None, Some(header)) => header == OwnHeader::Matches,
            (None, None) => return Ok(None),
        };
        // Two columns of either name would leave the whole file one game.
        sheet.column("match")?;
        let ignores_game = is_of_matches && labels.has(Label::Match);
        if !ignores_game {
            sheet.column("game")?;
        }
        Ok(Some(Self {
            declared,
            own_header,
            ignores_game,
            seat_column: sheet.column("seat")?,
            round_column: sheet.column("round")?,
            after_column: if own_header.is_some() { sheet.column("after")? } else { None },
            label: GameLabel::default(),
            by_label: FxHashMap::default(),
            games: Vec::new(),
            first_return: None,
            latest_game: 0,
        }))
    }

    /// Whether the rows may say what their turns faced. Otherwise only the totals do.
    pub fn has_situations(&self) -> bool {
        self.own_header.is_some()
    }

    /// It must be given every row, in order.
    pub fn place(&mut self, row: &Row<'_>, labels: &Labels) -> RowPlace {
        if self.after_column.is_some_and(|after| row.plain(after).is_empty()) {
            self.own_header = None;
        }
        let game = if self.ignores_game { "" } else { labels.latest(Label::Game) };
        for (held, written) in self.label.iter_mut().zip([game, labels.latest(Label::Match)]) {
            if held != written {
                *held = written.to_lowercase();
            }
        }
        let known = self.by_label.get(&self.label).copied();
        if known.is_some_and(|game| game != self.latest_game) {
            self.first_return.get_or_insert(row.line);
        }
        let game = known.unwrap_or_else(|| self.begin_game());
        self.latest_game = game;
        let number = |column: Option<usize>| row.plain(column?).parse::<u16>().ok();
        let is_a_seat = |seat: &u16| (1..=MOST_SEATS).contains(&usize::from(*seat));
        RowPlace {
            game,
            seat: number(self.seat_column).filter(is_a_seat),
            round: number(self.round_column),
        }
    }

    fn begin_game(&mut self) -> usize {
        let game = self.games.len();
        self.by_label.insert(self.label.clone(), game);
        self.games.push(UnseatedGame::default());
        game
    }

    /// Adds a finished turn, by its place among the log's.
    pub fn add(&mut self, place: RowPlace, turn: u32) {
        let RowPlace { game, seat, round } = place;
        self.games[game].entries.push(Entry { turn, seat, round });
    }

    /// With a turn lost in this row, the totals of its game are unknown from there on.
    pub fn spoil(&mut self, place: RowPlace, row: u32) {
        if let Some(game) = self.games.get_mut(place.game) {
            game.first_bad_row = Some(game.first_bad_row.map_or(row, |known| known.min(row)));
        }
    }

    /// Nothing, if the file has turned out to be of rounds.
    pub fn finish(self, log: &Log, file: &str) -> Result<Option<FileGames>> {
        let written = self.as_written(log);
        let played_in = match (self.declared, written) {
            (None, None) => return Ok(None),
            (None, Some(written)) => written,
            (Some(contest), None) => PlayedIn::Contests { contest, is_ours: false },
            (Some(contest), Some(written)) => {
                check_agrees(file, written, contest)?;
                PlayedIn::Contests { contest, is_ours: true }
            }
        };
        let is_one_round = matches!(played_in.contest(), Some(Contest::Match { rounds: 1, .. }));
        let seated = seating::seat(log, self.games, is_one_round);
        Ok(Some(FileGames {
            played_in,
            games: seated.games,
            spoiled: seated.spoiled,
            of_unknown_size: seated.of_unknown_size,
            first_return: self.first_return,
        }))
    }

    /// What a file of ours says that it is of.
    fn as_written(&self, log: &Log) -> Option<PlayedIn> {
        let contest = match self.own_header? {
            OwnHeader::Races => {
                // A round begins with seats to come, and a race never does.
                let first = self.games.first()?.sound_entries(log).first();
                if first.is_some_and(|entry| log.turn(entry.turn).situation().after > 0) {
                    return None;
                }
                Contest::race(&log.rules)
            }
            OwnHeader::Matches => match self.games.iter().find_map(|game| last_round(log, game)) {
                Some(rounds) => Contest::match_of(&log.rules, rounds.into()),
                None => return Some(PlayedIn::MatchesOfUnknownLength),
            },
        };
        Some(PlayedIn::Contests { contest, is_ours: true })
    }
}

/// No turn of a match has seats to come before its last round.
fn last_round(log: &Log, game: &UnseatedGame) -> Option<u16> {
    game.sound_entries(log).iter().find(|entry| log.turn(entry.turn).situation().after > 0)?.round
}

/// Refuses to take a file of ours for another game than it was written for.
fn check_agrees(file: &str, written: PlayedIn, declared: Contest) -> Result<()> {
    let agrees = match written.contest() {
        Some(contest) => contest == declared,
        None => declared.goal().is_none(),
    };
    if agrees {
        return Ok(());
    }
    let in_words = |contest| match contest {
        Some(Contest::Match { rounds, .. }) => {
            format!("matches of {}", counted(rounds.into(), "round"))
        }
        Some(Contest::Race { .. } | Contest::EqualTurns { .. }) => "races".to_owned(),
        None => "matches".to_owned(),
    };
    let problem = format!(
        "{} has {}, not {}",
        printable(file),
        in_words(written.contest()),
        in_words(Some(declared))
    );
    Err(Error::input(problem, "name no game, since this file shows its own"))
}
