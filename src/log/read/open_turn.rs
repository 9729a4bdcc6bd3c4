//! Stepping a turn through the rolls and keeps that were written for it.

use crate::game::{Course, Dice, Rules, Situation, Standing, Turn};
use crate::log::games::RowPlace;
use crate::log::step::Step;
use crate::message::words::counted;
use crate::message::{Error, Result};
use crate::sheet::dice;

/// What parts the rolls of a cell, and its keeps.
const PARTINGS: [char; 4] = ['|', '>', '→', '/'];
/// A `/` may stand between the dice of one roll instead, as in `6/6/4/2/3/1|5/2|6`.
const PARTINGS_BUT_THE_SLASH: [char; 3] = ['|', '>', '→'];

/// A turn of which some rolls have been read.
pub(super) struct OpenTurn {
    pub turn: Turn,
    pub rolls: Vec<WrittenRoll>,
    /// That of its first row.
    pub place: RowPlace,
    /// Whether its seats to come are left to be worked out.
    pub is_unseated: bool,
    /// Its latest row, if it has several.
    pub text: String,
    /// The latest score that one of those has.
    pub score: Option<WrittenScore>,
}

pub(super) struct WrittenRoll {
    pub step: Step,
    pub line: usize,
}

pub(super) struct WrittenScore {
    pub cell: String,
    pub line: usize,
}

/// Whether a cell is empty, or has only a dash to say so.
pub(super) fn is_blank(cell: &str) -> bool {
    cell.chars().all(|character| matches!(character, ' ' | '-' | '—'))
}

/// What a cell keeps from `roll`. Nothing, if it does not say.
pub(super) fn read_keep(cell: &str, roll: Dice) -> Result<Option<Dice>> {
    let word = cell.trim_matches([' ', '-']);
    if word.eq_ignore_ascii_case("all") {
        return Ok(Some(roll));
    }
    if word.eq_ignore_ascii_case("none") {
        return Ok(Some(Dice::NONE));
    }
    if is_blank(cell) {
        return Ok(None);
    }
    dice(cell).map(|keep| (!keep.is_empty()).then_some(keep))
}

impl OpenTurn {
    pub fn new(rules: &Rules, situation: Situation, place: RowPlace) -> Self {
        Self {
            turn: Turn::in_round(rules, situation, Standing::default()),
            rolls: Vec::with_capacity(rules.dice()),
            place,
            is_unseated: false,
            text: String::new(),
            score: None,
        }
    }

    /// A whole turn from two cells, such as `664231|52|6` and `1466|5|6`. The counts of dice let
    /// at most one meaning of `/` fit.
    pub fn play_cells(
        &mut self,
        rules: &Rules,
        rolls: &str,
        keeps: &str,
        line: usize,
    ) -> Result<()> {
        let Err(error) = self.play_parted(rolls, keeps, &PARTINGS, line) else { return Ok(()) };
        self.turn = Turn::in_round(rules, self.turn.situation, Standing::default());
        self.rolls.clear();
        let other = self.play_parted(rolls, keeps, &PARTINGS_BUT_THE_SLASH, line);
        let has_slash_after_one_die = rolls.find('/') == Some(1);
        if other.is_ok() || has_slash_after_one_die { other } else { Err(error) }
    }

    fn play_parted(
        &mut self,
        rolls: &str,
        keeps: &str,
        partings: &[char],
        line: usize,
    ) -> Result<()> {
        let rolls = rolls.trim_end_matches(|last| last == ' ' || partings.contains(&last));
        self.play(rolls.split(partings), keeps.split(partings), line)
    }

    /// A whole turn. Its last keep may be left out.
    pub fn play<'a>(
        &mut self,
        rolls: impl Iterator<Item = &'a str>,
        mut keeps: impl Iterator<Item = &'a str>,
        line: usize,
    ) -> Result<()> {
        let mut rolls = rolls.peekable();
        while let Some(roll) = rolls.next() {
            if is_blank(roll) {
                let problem = format!("roll {} is missing", self.rolls.len() + 1);
                return Err(Error::input(problem, "log every roll, in order"));
            }
            let roll = dice(roll)?;
            let unwritten = if rolls.peek().is_none() { roll } else { Dice::NONE };
            let keep = read_keep(keeps.next().unwrap_or_default(), roll)?;
            self.step(roll, keep.unwrap_or(unwritten), line)?;
        }
        if !keeps.all(is_blank) {
            let problem = "there are more keeps than rolls";
            return Err(Error::input(problem, "give one keep for each roll"));
        }
        if !self.is_over() {
            return Err(self.unfinished());
        }
        Ok(())
    }

    pub fn step(&mut self, roll: Dice, keep: Dice, line: usize) -> Result<()> {
        self.turn.roll(roll)?;
        self.turn.keep(keep)?;
        self.rolls.push(WrittenRoll { step: Step::new(roll, keep), line });
        Ok(())
    }

    /// Whether no roll can follow the next one.
    pub fn is_on_last_roll(&self, rules: &Rules) -> bool {
        Course::new(rules, self.turn.situation.cap).rolls_left(self.turn.holding) == 0
    }

    pub fn is_over(&self) -> bool {
        self.turn.score().is_some()
    }

    pub fn unfinished(&self) -> Error {
        let left = counted(self.turn.dice_to_roll() as u64, "die");
        let problem = format!("the turn stops with {left} not kept");
        Error::input(problem, "log every roll, until all the dice are kept")
    }
}
