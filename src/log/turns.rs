//! A log's turns, as they are held once they have been read.

use std::ops::Range;

use super::file::{LogFile, PlayedIn};
use super::labels::{Label, Labels};
use super::names::Names;
use super::step::Step;
use super::turn::{LoggedRoll, LoggedTurn, Place, Status};
use crate::game::{Contest, Holding, Rules, Ties};
use crate::message::words::printable;
use crate::message::{Error, Result};

/// Finished turns from CSV, JSON Lines or workbooks, each checked against the rules.
///
/// A file has a row a turn (`player,rolls,keeps`), a row a roll (`player,roll,keep`), a column a
/// roll (`player,roll 1,keep 1` and so on), or only scores (`player,score`). It may have `target`,
/// `after` and `cap`, or a `round` from which those are worked out. Names that differ only in case,
/// spacing or Unicode form are one player. [`Self::notes`] tells what was passed over or merged.
///
/// Its turns are from rounds, or played alone, unless it is of [races](Self::races) or
/// [matches](Self::matches).
///
/// ```
/// use midnight_sim::{Log, Rules};
///
/// let log = Log::new(&Rules::default()).add("night", "player,rolls,keeps\nAnn,664231|52|6,1466|5")?;
/// assert_eq!(log.files()[0].turns, 1);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Log {
    pub(crate) rules: Rules,
    pub(crate) players: Names,
    /// File by file, wanted or not.
    pub(crate) turns: Vec<LoggedTurn>,
    /// Those of all the turns, one turn after another.
    pub(super) steps: Vec<Step>,
    /// In the order of the steps.
    pub(super) stray_steps: Vec<StrayStep>,
    /// How many rows the files have.
    pub(super) rows: u32,
    pub(super) labels: Labels,
    pub(super) files: Vec<LogFile>,
    /// Where the turns were played in races or matches, they are listed here, game by game.
    pub(crate) games: Vec<LoggedGame>,
    pub(crate) whole_rounds: Vec<WholeRounds>,
    pub(super) skips_bad: bool,
    /// The game that further files are said to be of.
    pub(super) declared: Option<Contest>,
    /// Whether any turn was played for a pot, counting those that [`Self::only`] has dropped.
    pub(crate) has_pots: bool,
}

/// A roll that is not in the row where its file's shape would have it, as when players take turns
/// roll by roll.
#[derive(Clone, Copy, Debug)]
pub(super) struct StrayStep {
    pub step: u32,
    pub row: u32,
}

/// Rounds of which the log has every turn, one round after another.
#[derive(Clone, Debug)]
pub(crate) struct WholeRounds {
    /// Their places among the log's.
    pub turns: Range<usize>,
    /// What they are settled by.
    pub ties: Ties,
}

/// One race or match, as far as it was logged.
#[derive(Clone, Debug)]
pub(crate) struct LoggedGame {
    pub seats: usize,
    /// In order of play, and at least one.
    pub turns: Vec<SeatedTurn>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatedTurn {
    /// Its place among the log's.
    pub turn: u32,
    /// From 0, in order of play.
    pub(super) seat: u16,
    /// The row's own `round`, if that is a number.
    pub(super) round: Option<u16>,
}

impl Log {
    /// An empty log of play under these rules.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            players: Names::default(),
            turns: Vec::new(),
            steps: Vec::new(),
            stray_steps: Vec::new(),
            rows: 0,
            labels: Labels::default(),
            files: Vec::new(),
            games: Vec::new(),
            whole_rounds: Vec::new(),
            skips_bad: false,
            declared: None,
            has_pots: false,
        }
    }

    /// From here on, whether a bad row only leaves out its turn, and does not refuse its file.
    pub fn skip_bad(self, skips_bad: bool) -> Self {
        Self { skips_bad, ..self }
    }

    /// Keeps only the turns of these players. The others' still count towards any totals.
    pub fn only(mut self, names: &[impl AsRef<str>]) -> Result<Self> {
        let mut wanted = vec![false; self.players.len()];
        for name in names {
            wanted[self.players.find(name.as_ref().trim())? as usize] = true;
        }
        for turn in &mut self.turns {
            if turn.is_wanted() && !wanted[turn.player as usize] {
                turn.set_status(Status::Unwanted);
            }
        }
        Ok(self)
    }

    /// The files that were added, in order.
    pub fn files(&self) -> &[LogFile] {
        &self.files
    }

    pub(crate) fn turn(&self, place: u32) -> &LoggedTurn {
        &self.turns[place as usize]
    }

    pub(crate) fn wanted_turns(&self) -> impl Iterator<Item = &LoggedTurn> + Clone {
        self.turns.iter().filter(|turn| turn.is_wanted())
    }

    /// The places of the chosen turns, for each player who has any.
    pub(crate) fn by_player(&self, is_chosen: impl Fn(&LoggedTurn) -> bool) -> Vec<Vec<u32>> {
        let mut by_player = vec![Vec::new(); self.players.len()];
        for (place, turn) in self.turns.iter().enumerate() {
            if is_chosen(turn) {
                by_player[turn.player as usize].push(place as u32);
            }
        }
        by_player.retain(|turns| !turns.is_empty());
        by_player
    }

    pub(super) fn steps_of(&self, turn: &LoggedTurn) -> &[Step] {
        &self.steps[turn.first_step as usize..][..turn.roll_count().into()]
    }

    pub(crate) fn rolls(&self, turn: &LoggedTurn) -> impl Iterator<Item = LoggedRoll> + use<'_> {
        let mut holding = Holding::START;
        self.steps_of(turn).iter().map(move |step| {
            let from = holding;
            holding = from.after(step.keep());
            LoggedRoll { from, roll: step.roll(), keep: step.keep() }
        })
    }

    /// Where a turn begins.
    pub(crate) fn place(&self, turn: &LoggedTurn) -> Place {
        let file = self.files.partition_point(|file| file.rows_before < turn.row) - 1;
        Place { file, line: (turn.row - self.files[file].rows_before) as usize }
    }

    /// Where the roll is that follows so many `earlier` ones of a turn.
    pub(crate) fn place_of_roll(&self, turn: &LoggedTurn, earlier: u8) -> Place {
        let Place { file, line } = self.place(turn);
        let step = turn.first_step + u32::from(earlier);
        let rows_down = match self.stray_steps.binary_search_by_key(&step, |stray| stray.step) {
            Ok(stray) => self.stray_steps[stray].row - turn.row,
            Err(_) => self.files[file].shape.rows_down(earlier),
        };
        Place { file, line: line + rows_down as usize }
    }

    /// Empty, if the turn has no such label.
    pub(crate) fn label(&self, turn: &LoggedTurn, heading: &str) -> &str {
        let label = Label::ALL.into_iter().find(|label| label.heading() == heading);
        label.map_or("", |label| self.labels.in_row(label, turn.row))
    }

    pub(super) fn file_of(&self, turn: &LoggedTurn) -> &LogFile {
        &self.files[self.place(turn).file]
    }

    /// A problem, after the file and the line of the turn that has it.
    pub(super) fn at(&self, turn: &LoggedTurn, problem: &str) -> String {
        let file = printable(&self.file_of(turn).title());
        format!("{file}:{}: {problem}", self.place(turn).line)
    }

    /// Whether the log shows that a turn was played for a pot.
    pub(crate) fn is_for_a_pot(&self, turn: &LoggedTurn) -> bool {
        !turn.situation().is_solo() && self.file_of(turn).played_in == PlayedIn::Rounds
    }

    pub(crate) fn check_has_turns(&self) -> Result<()> {
        if self.wanted_turns().next().is_none() {
            let fix = "add a row for each turn, such as Ann,664231|52|6,1466|5|6";
            return Err(Error::input("the log has no finished turn", fix));
        }
        Ok(())
    }
}
