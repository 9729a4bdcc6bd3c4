//! Reading a log in either of its shapes. Every roll and keep is checked by stepping a [`Turn`].

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::columns::Columns;
use super::games::{FileGames, GameRows, RowPlace};
use super::shape::Shape;
use super::step::Step;
use super::turn::LoggedTurn;
use super::turns::{Log, StrayStep};
use crate::game::{Course, Dice, Rules, Situation, Standing, Turn};
use crate::message::words::{counted, quoted};
use crate::message::{Error, Mistake, Mistakes, Result};
use crate::sheet::{Row, dice};
use crate::text::Pieces;

const MOST_ROLLS_OR_ROWS: u32 = 2_000_000_000;

/// What there is to say of a file, besides its turns.
pub(super) struct Remarks {
    pub shape: Shape,
    /// How many turns were left out for a bad row.
    pub bad_turns: u64,
    /// Each in words, ready for a sentence.
    pub unused_columns: Vec<String>,
    /// Its races or matches, if it is of those.
    pub games: Option<FileGames>,
}

/// Adds the turns of a file to `log`.
pub(super) fn read(log: &mut Log, file: &str, pieces: &mut Pieces<'_>) -> Result<Remarks> {
    let text = &pieces.next()?.unwrap_or_default();
    let locate = |mistake: Mistake| mistake.locate(file, text);
    let (mut sheet, mut columns) = Columns::find(text).map_err(locate)?;
    let games = GameRows::find(&mut sheet, log.declared).map_err(locate)?;
    if games.as_ref().is_none_or(GameRows::has_situations) {
        columns.find_situation(&mut sheet, &log.rules).map_err(locate)?;
    }
    let mut reader = Reader::new(log, columns, games);
    let mut stray_columns = BTreeSet::new();
    // What the sheet itself refuses spoils an unknown number of turns, so it is never skipped.
    let mut refused = sheet.read_on(
        || pieces.next(),
        |row| {
            if sheet.is_empty(row) {
                return Ok(());
            }
            stray_columns.extend(sheet.stray_column(row));
            reader.read_row(row)
        },
    )?;
    reader.abandon_open_turns()?;
    if !reader.log.skips_bad {
        refused = refused.join(reader.mistakes);
    }
    refused.check(file)?;

    let mut unused_columns: Vec<String> =
        sheet.unused_headings().iter().map(|heading| quoted(heading)).collect();
    for number in stray_columns {
        unused_columns.push(format!("column {number} (no heading)"));
    }
    let games = match reader.games {
        Some(rows) => rows.finish(reader.log, file)?,
        None => None,
    };
    Ok(Remarks { shape: reader.columns.shape, bad_turns: reader.bad_turns, unused_columns, games })
}

/// A turn of which some rolls have been read.
struct OpenTurn {
    turn: Turn,
    rolls: Vec<WrittenRoll>,
    /// Its latest row, if it has several.
    text: String,
    /// That of its first row.
    place: RowPlace,
}

struct WrittenRoll {
    step: Step,
    line: u32,
}

impl OpenTurn {
    fn step(&mut self, roll: Dice, keep: Dice, row: &Row<'_>) -> Result<()> {
        self.turn.roll(roll)?;
        self.turn.keep(keep)?;
        self.rolls.push(WrittenRoll { step: Step::new(roll, keep), line: row.line as u32 });
        Ok(())
    }

    /// Whether no roll can follow the next one.
    fn is_on_last_roll(&self, rules: &Rules) -> bool {
        Course::new(rules, self.turn.situation.cap).rolls_left(self.turn.holding) == 0
    }

    fn is_over(&self) -> bool {
        self.turn.score().is_some()
    }

    fn unfinished(&self) -> Error {
        let left = counted(self.turn.dice_to_roll() as u64, "die");
        let problem = format!("the turn stops with {left} not kept");
        Error::input(problem, "log every roll, until all the dice are kept")
    }
}

/// A player who is in the middle of a turn, in a log with a row a roll.
enum Midway {
    Open(OpenTurn),
    /// The turn had a bad row, and the rest of its rows are going by.
    Spoiled,
}

struct Reader<'a> {
    log: &'a mut Log,
    /// How many rows the earlier files have.
    rows_before: u32,
    columns: Columns,
    games: Option<GameRows>,
    /// That of the row being read.
    place: RowPlace,
    /// By player.
    midway: FxHashMap<u32, Midway>,
    bad_turns: u64,
    mistakes: Mistakes,
}

impl<'a> Reader<'a> {
    fn new(log: &'a mut Log, columns: Columns, games: Option<GameRows>) -> Self {
        Self {
            rows_before: log.rows,
            log,
            columns,
            games,
            place: RowPlace::default(),
            midway: FxHashMap::default(),
            bad_turns: 0,
            mistakes: Mistakes::default(),
        }
    }

    /// A bad row is noted, and reading goes on. Only a limit of the whole log is an error.
    fn read_row(&mut self, row: &Row<'_>) -> Result<()> {
        self.log.rows = self.rows_before + row.line as u32;
        if self.log.rows.max(self.log.steps.len() as u32) > MOST_ROLLS_OR_ROWS {
            let problem = "the logs are past the limit of 2,000 million rolls or rows in all";
            return Err(Error::too_costly(problem, "review fewer of them at once"));
        }
        let name = row.name(self.columns.player);
        let player = self.log.players.number(&name)?;
        if let Some(games) = &mut self.games {
            self.place = games.place(row);
        }
        let outcome = if name.is_empty() {
            Err(Error::input("this row has no player", "give a name in every row"))
        } else {
            match self.columns.shape {
                Shape::RowPerTurn => self.read_turn(row, player),
                Shape::RowPerRoll => self.read_roll(row, player),
            }
        };
        if let Err(error) = outcome {
            self.mistakes.refuse(error, row.line, row.text)?;
            self.spoil_turn(player);
            self.spoil_game(self.place, row.line as u32);
        }
        Ok(())
    }

    /// Counts the player's turn as bad, once however many of its rows are.
    fn spoil_turn(&mut self, player: u32) {
        if self.columns.shape == Shape::RowPerRoll {
            let before = self.midway.insert(player, Midway::Spoiled);
            if matches!(before, Some(Midway::Spoiled)) {
                return;
            }
        }
        self.bad_turns += 1;
    }

    fn spoil_game(&mut self, place: RowPlace, line: u32) {
        if let Some(games) = &mut self.games {
            games.spoil(place, self.rows_before + line);
        }
    }

    fn begin_turn(&self, row: &Row<'_>) -> Result<OpenTurn> {
        let rules = &self.log.rules;
        let situation = self.columns.situation(row, rules, Situation::SOLO)?;
        Ok(OpenTurn {
            turn: Turn::in_round(rules, situation, Standing::default()),
            rolls: Vec::with_capacity(rules.dice()),
            text: String::new(),
            place: self.place,
        })
    }

    fn end_turn(&mut self, player: u32, finished: &OpenTurn) {
        let log = &mut *self.log;
        let line = finished.rolls[0].line;
        let rank = log.rules.rank_of(finished.turn.kept());
        let mut turn = LoggedTurn::new(player, self.rows_before + line, rank);
        turn.set_situation(finished.turn.situation);
        turn.first_step = log.steps.len() as u32;
        for roll in &finished.rolls {
            if roll.line != line + self.columns.shape.rows_down(turn.roll_count) {
                let step = log.steps.len() as u32;
                log.stray_steps.push(StrayStep { step, row: self.rows_before + roll.line });
            }
            log.steps.push(roll.step);
            turn.roll_count += 1;
        }
        if let Some(games) = &mut self.games {
            games.add(finished.place, log.turns.len() as u32);
        }
        log.turns.push(turn);
    }

    /// A row such as `664231|52|6,1466|5|6`. Its last keep may be left out.
    fn read_turn(&mut self, row: &Row<'_>, player: u32) -> Result<()> {
        let mut open = self.begin_turn(row)?;
        let rolls_cell = row.plain(self.columns.roll);
        let keeps_cell = row.plain(self.columns.keep);
        let mut rolls = rolls_cell.trim_end_matches('|').split('|').peekable();
        let mut keeps = keeps_cell.split('|');
        while let Some(roll) = rolls.next() {
            let roll = dice(roll)?;
            let mut keep = dice(keeps.next().unwrap_or_default())?;
            if keep.is_empty() && rolls.peek().is_none() {
                keep = roll;
            }
            open.step(roll, keep, row)?;
        }
        if keeps.any(|keep| !keep.trim().is_empty()) {
            let problem = "there are more keeps than rolls";
            return Err(Error::input(problem, "give one keep for each roll"));
        }
        if !open.is_over() {
            return Err(open.unfinished());
        }
        self.end_turn(player, &open);
        Ok(())
    }

    /// A row with one roll. Its keep may be left out where no roll can follow.
    fn read_roll(&mut self, row: &Row<'_>, player: u32) -> Result<()> {
        let roll = row.dice(self.columns.roll)?;
        let has_all_dice = roll.len() == self.log.rules.dice();
        let mut open = match self.midway.remove(&player) {
            Some(Midway::Spoiled) if !has_all_dice => {
                self.midway.insert(player, Midway::Spoiled);
                // A keep that cannot be read is still told of.
                row.dice(self.columns.keep)?;
                return Ok(());
            }
            // A turn that has kept nothing throws all its dice again. Any other has been cut short.
            Some(Midway::Open(open)) if has_all_dice && open.turn.dice_to_roll() != roll.len() => {
                self.abandon(open)?;
                self.begin_turn(row)?
            }
            Some(Midway::Open(open)) => open,
            Some(Midway::Spoiled) | None => self.begin_turn(row)?,
        };
        self.check_follows(row, &open.turn)?;
        let mut keep = row.dice(self.columns.keep)?;
        if keep.is_empty() && open.is_on_last_roll(&self.log.rules) {
            keep = roll;
        }
        open.step(roll, keep, row)?;
        if open.is_over() {
            self.end_turn(player, &open);
        } else {
            row.text.clone_into(&mut open.text);
            self.midway.insert(player, Midway::Open(open));
        }
        Ok(())
    }

    /// Refuses a row that contradicts the earlier ones of its turn.
    fn check_follows(&self, row: &Row<'_>, turn: &Turn) -> Result<()> {
        const FIX: &str = "list each player's rolls in order, and leave none out";
        let kept = row.optional(self.columns.kept, dice)?.unwrap_or(Dice::NONE);
        if !kept.is_empty() && kept != turn.kept() {
            let problem = match turn.kept() {
                Dice::NONE => format!("this row has {kept} kept, but it is the turn's first"),
                so_far => format!("this row has {kept} kept, but the turn has kept {so_far}"),
            };
            return Err(Error::input(problem, FIX));
        }
        if self.columns.situation(row, &self.log.rules, turn.situation)? != turn.situation {
            return Err(Error::input("the target or the seats to come change within a turn", FIX));
        }
        Ok(())
    }

    fn abandon(&mut self, open: OpenTurn) -> Result<()> {
        self.bad_turns += 1;
        self.spoil_game(open.place, open.rolls[0].line);
        let line = open.rolls[open.rolls.len() - 1].line;
        self.mistakes.refuse(open.unfinished(), line as usize, &open.text)
    }

    fn abandon_open_turns(&mut self) -> Result<()> {
        for midway in std::mem::take(&mut self.midway).into_values() {
            if let Midway::Open(open) = midway {
                self.abandon(open)?;
            }
        }
        Ok(())
    }
}
