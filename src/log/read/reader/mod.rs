//! Making turns of a file's rows, one row at a time.

mod by_roll;
mod row_kind;

use row_kind::{RowKind, is_a_summary};
use rustc_hash::FxHashMap;

use super::FileFacts;
use super::columns::Columns;
use super::open_turn::{OpenTurn, WrittenScore, is_blank};
use super::remarks::Remarks;
use super::score::{self, Scores};
use crate::game::Situation;
use crate::log::games::{GameRows, RowPlace};
use crate::log::shape::Shape;
use crate::log::turn::{LoggedTurn, Status};
use crate::log::turns::{Log, StrayStep};
use crate::message::{Error, Mistakes, Result};
use crate::sheet::{Row, Sheet};

/// What is counted over all the files of a log is held in 32 bits.
const MOST_OF_ANYTHING: usize = 2_000_000_000;

/// A player who is in the middle of a turn, in a log with a row a roll.
enum Midway {
    Open(Box<OpenTurn>),
    /// The turn had a bad row, and the rest of its rows are going by.
    Spoiled,
}

pub(super) struct Reader<'a> {
    log: &'a mut Log,
    sheet: &'a Sheet<'a>,
    columns: Columns,
    scores: Scores,
    games: Option<GameRows>,
    /// How many rows the earlier files have.
    rows_before: u32,
    /// That of the row being read.
    place: RowPlace,
    /// The latest that was written, for which an empty cell stands.
    name: String,
    /// The line of that name, if it stands alone and no turn has come under it yet.
    line_of_lone_name: Option<usize>,
    /// A row with no cells may be of the game above it or of the one below.
    follows_lost_row: bool,
    /// By player.
    midway: FxHashMap<u32, Midway>,
    bad_turns: u64,
    mistakes: Mistakes,
    remarks: Remarks,
}

impl<'a> Reader<'a> {
    pub fn new(
        log: &'a mut Log,
        sheet: &'a Sheet<'a>,
        columns: Columns,
        games: Option<GameRows>,
    ) -> Self {
        log.labels.begin_file(log.rows + 1);
        Self {
            rows_before: log.rows,
            scores: Scores::new(&log.rules),
            log,
            sheet,
            columns,
            games,
            place: RowPlace::default(),
            name: String::new(),
            line_of_lone_name: None,
            follows_lost_row: false,
            midway: FxHashMap::default(),
            bad_turns: 0,
            mistakes: Mistakes::default(),
            remarks: Remarks::default(),
        }
    }

    /// A bad row is noted, and reading goes on. Only a limit of the whole log is an error.
    pub fn read_row(&mut self, row: &Row<'_>) -> Result<()> {
        self.count_row(row)?;
        if let Err(error) = row.check_has_cells() {
            self.bad_turns += 1;
            self.spoil_game(self.place, row.line);
            self.follows_lost_row = true;
            return self.mistakes.refuse(error, row.line, row.text);
        }
        let name = row.name(self.columns.player);
        let has_dice = self.columns.has_dice(row);
        if !has_dice && is_a_summary(row, &name) && !self.columns.is_surely_a_turn(row) {
            self.pass_over(row);
            return Ok(());
        }
        self.log.labels.read(self.columns.labels, row, self.log.rows);
        if !name.is_empty() {
            self.pass_over_lone_name();
            name.as_ref().clone_into(&mut self.name);
        }
        if has_dice {
            return self.read_play(row, Self::read_dice);
        }
        match self.kind_of(row, &name) {
            RowKind::Empty => {}
            RowKind::LoneName => self.line_of_lone_name = Some(row.line),
            RowKind::StrayFigure => self.pass_over(row),
            RowKind::Score => self.read_play(row, Self::read_lone_score)?,
        }
        Ok(())
    }

    /// A row with a turn or a roll, which `read` takes for its player.
    fn read_play(
        &mut self,
        row: &Row<'_>,
        read: fn(&mut Self, &Row<'_>, u32) -> Result<()>,
    ) -> Result<()> {
        self.line_of_lone_name = None;
        self.remarks.stray_columns.extend(self.sheet.stray_column(row));
        let player = self.log.players.number(&self.name)?;
        if let Some(games) = &mut self.games {
            self.place = games.place(row, &self.log.labels);
        }
        if std::mem::take(&mut self.follows_lost_row) {
            self.spoil_game(self.place, row.line);
        }
        if let Err(error) = self.check_player(row).and_then(|()| read(self, row, player)) {
            let error = self.columns.check_no_dates(row).err().unwrap_or(error);
            self.mistakes.refuse(error, row.line, row.text)?;
            self.spoil_turn(row, player);
        }
        Ok(())
    }

    /// `refused` are the sheet's own mistakes. They spoil an unknown number of turns, so they are
    /// never skipped.
    pub fn finish(mut self, file: &str, mut refused: Mistakes, checksum: u32) -> Result<FileFacts> {
        self.pass_over_lone_name();
        for midway in std::mem::take(&mut self.midway).into_values() {
            if let Midway::Open(open) = midway {
                self.abandon(&open)?;
            }
        }
        if !self.log.skips_bad {
            refused = refused.join(self.mistakes);
        }
        refused.check(file)?;

        let games = match self.games {
            Some(rows) => rows.finish(self.log, file)?,
            None => None,
        };
        let remarks = self.remarks.sentences(file, &self.columns, self.sheet);
        let Columns { shape, labels, has_rounds, is_from_the_coach, .. } = self.columns;
        Ok(FileFacts {
            shape,
            labels,
            checksum,
            bad_turns: self.bad_turns,
            remarks,
            games,
            has_rounds,
            is_from_the_coach,
        })
    }

    fn count_row(&mut self, row: &Row<'_>) -> Result<()> {
        self.log.rows = self.row_at(row.line);
        let counts = [self.log.rows as usize, self.log.steps.len(), self.log.labels.size()];
        if counts.iter().any(|&count| count > MOST_OF_ANYTHING) {
            let problem =
                "the logs are past the limit of 2,000 million rows, rolls or bytes of labels";
            return Err(Error::too_costly(problem, "review fewer of them at once"));
        }
        Ok(())
    }

    /// A line of this file, as a row of the whole log.
    fn row_at(&self, line: usize) -> u32 {
        self.rows_before + line as u32
    }

    fn pass_over(&mut self, row: &Row<'_>) {
        self.pass_over_lone_name();
        self.remarks.passed_over.add(row.line);
    }

    fn pass_over_lone_name(&mut self) {
        if let Some(line) = self.line_of_lone_name.take() {
            self.remarks.passed_over.add(line);
            self.remarks.lacks_a_score |= self.columns.has_scores();
        }
    }

    fn check_player(&self, row: &Row<'_>) -> Result<()> {
        if self.name.is_empty() {
            let problem = "this row has no player, and nor has any above it";
            return Err(Error::input(problem, "give a name in the first row of each turn"));
        }
        self.columns.check_names_nobody_else(row)
    }

    fn read_dice(&mut self, row: &Row<'_>, player: u32) -> Result<()> {
        if self.columns.shape == Shape::RowPerRoll {
            self.read_roll(row, player)
        } else {
            self.read_turn(row, player)
        }
    }

    /// A row with a turn's score and none of its dice.
    fn read_lone_score(&mut self, row: &Row<'_>, player: u32) -> Result<()> {
        let cell = self.columns.score(row).unwrap_or_default();
        let rank = self.scores.read(&self.log.rules, &cell)?;
        let open = self.begin_turn(row)?;
        self.add_turn(LoggedTurn::new(player, self.row_at(row.line), rank), &open);
        Ok(())
    }

    /// A row with a whole turn.
    fn read_turn(&mut self, row: &Row<'_>, player: u32) -> Result<()> {
        let mut open = self.begin_turn(row)?;
        if self.columns.shape == Shape::RowPerTurn {
            let rolls = self.columns.rolls(row).next().unwrap_or_default();
            let keeps = self.columns.keeps(row).next().unwrap_or_default();
            open.play_cells(&self.log.rules, &rolls, &keeps, row.line)?;
        } else {
            let mut rolls: Vec<_> = self.columns.rolls(row).collect();
            let keeps: Vec<_> = self.columns.keeps(row).collect();
            let last = rolls.iter().rposition(|roll| !is_blank(roll));
            rolls.truncate(last.unwrap_or(0) + 1);
            open.play(rolls.iter().map(AsRef::as_ref), keeps.iter().map(AsRef::as_ref), row.line)?;
        }
        self.read_score(row, &mut open);
        self.end_turn(player, open);
        Ok(())
    }

    fn read_score(&self, row: &Row<'_>, open: &mut OpenTurn) {
        if let Some(cell) = self.columns.score(row) {
            open.score = Some(WrittenScore { cell: cell.into_owned(), line: row.line });
        }
    }

    fn begin_turn(&self, row: &Row<'_>) -> Result<OpenTurn> {
        let situation = self.columns.situation(row, &self.log.rules, Situation::SOLO)?;
        let is_unseated = self.columns.is_unseated(row);
        Ok(OpenTurn { is_unseated, ..OpenTurn::new(&self.log.rules, situation, self.place) })
    }

    fn end_turn(&mut self, player: u32, mut finished: OpenTurn) {
        let rules = &self.log.rules;
        let rank = rules.rank_of(finished.turn.kept());
        if let Some(written) = finished.score.take()
            && !score::agrees(rules, &written.cell, rank)
        {
            self.remarks.add_wrong_score(written, rules.score_at(rank));
        }

        let row = self.row_at(finished.rolls[0].line);
        self.add_turn(LoggedTurn::new(player, row, rank), &finished);
    }

    fn add_turn(&mut self, mut turn: LoggedTurn, finished: &OpenTurn) {
        turn.set_situation(finished.turn.situation);
        if finished.is_unseated {
            turn.set_status(Status::Unseated);
        }
        turn.first_step = self.log.steps.len() as u32;
        for roll in &finished.rolls {
            let row = self.row_at(roll.line);
            if row != turn.row + self.columns.shape.rows_down(turn.roll_count()) {
                self.log.stray_steps.push(StrayStep { step: self.log.steps.len() as u32, row });
            }
            self.log.steps.push(roll.step);
            turn.count_a_roll();
        }
        if let Some(games) = &mut self.games {
            games.add(finished.place, self.log.turns.len() as u32);
        }
        self.log.turns.push(turn);
    }

    /// Counts the player's turn as bad, once however many of its rows are.
    fn spoil_turn(&mut self, row: &Row<'_>, player: u32) {
        self.spoil_game(self.place, row.line);
        if self.columns.shape == Shape::RowPerRoll {
            let before = self.midway.insert(player, Midway::Spoiled);
            if matches!(before, Some(Midway::Spoiled)) {
                return;
            }
        }
        self.bad_turns += 1;
    }

    fn abandon(&mut self, open: &OpenTurn) -> Result<()> {
        self.bad_turns += 1;
        self.spoil_game(open.place, open.rolls[0].line);
        let last_line = open.rolls[open.rolls.len() - 1].line;
        self.mistakes.refuse(open.unfinished(), last_line, &open.text)
    }

    fn spoil_game(&mut self, place: RowPlace, line: usize) {
        let row = self.row_at(line);
        if let Some(games) = &mut self.games {
            games.spoil(place, row);
        } else if self.columns.has_rounds {
            self.log.turns.push(LoggedTurn::for_a_bad_row(row));
        }
    }
}
