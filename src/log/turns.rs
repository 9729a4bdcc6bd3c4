//! A log's turns, as they are held once they have been read.

use super::file::{LogFile, PlayedIn};
use super::names::Names;
use crate::game::{Contest, Dice, Holding, Rank, Rules, Situation};
use crate::message::{Error, Result};

/// Finished turns from CSV files, each checked against the rules.
///
/// A file has a row a turn (`player,rolls,keeps`) or a row a roll (`player,roll,keep`), and may
/// have `target`, `after` and `cap`. Names that differ only in case, spacing or Unicode form are
/// one player. [`Self::notes`] tells what was passed over or merged.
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
    pub(crate) turns: Vec<LoggedTurn>,
    /// Those of all the turns, one turn after another.
    pub(super) rolls: Vec<LoggedRoll>,
    pub(super) files: Vec<LogFile>,
    /// Where the turns were played in races or matches, they are here too, game by game.
    pub(crate) games: Vec<LoggedGame>,
    pub(super) skips_bad: bool,
    /// The game that further files are said to be of.
    pub(super) declared: Option<Contest>,
    /// Whether any turn was played for a pot, counting those that [`Self::only`] has dropped.
    pub(crate) has_pots: bool,
}

/// Kept small, since a log may have millions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoggedTurn {
    pub player: u32,
    pub file: u32,
    target: Option<Rank>,
    after: u16,
    cap: u8,
    first_roll: usize,
    pub(super) roll_count: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LoggedRoll {
    pub from: Holding,
    pub roll: Dice,
    pub keep: Dice,
    pub line: u32,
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
    pub turn: LoggedTurn,
    /// From 0, in order of play.
    pub(super) seat: u16,
    /// The row's own `round`, if that is a number.
    pub(super) round: Option<u16>,
    /// A turn that [`Log::only`] has dropped still adds to the totals.
    pub is_wanted: bool,
}

impl LoggedTurn {
    pub fn situation(&self) -> Situation {
        Situation::in_heat(self.cap, self.target, self.after.into())
    }

    /// It does not hold the totals, which its game can give again.
    pub(super) fn set_situation(&mut self, situation: Situation) {
        self.target = situation.target;
        self.after = situation.after as u16;
        self.cap = situation.cap;
    }
}

impl Log {
    /// An empty log of play under these rules.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            players: Names::default(),
            turns: Vec::new(),
            rolls: Vec::new(),
            files: Vec::new(),
            games: Vec::new(),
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
        self.turns.retain(|turn| wanted[turn.player as usize]);
        for played in self.games.iter_mut().flat_map(|game| &mut game.turns) {
            played.is_wanted &= wanted[played.turn.player as usize];
        }
        Ok(self)
    }

    /// The files that were added, in order.
    pub fn files(&self) -> &[LogFile] {
        &self.files
    }

    pub(crate) fn rolls(&self, turn: &LoggedTurn) -> &[LoggedRoll] {
        &self.rolls[turn.first_roll..][..turn.roll_count.into()]
    }

    /// Whether the log shows that a turn was played for a pot.
    pub(crate) fn is_for_a_pot(&self, turn: &LoggedTurn) -> bool {
        !turn.situation().is_solo() && self.files[turn.file as usize].played_in == PlayedIn::Rounds
    }

    /// How a turn ended.
    pub(crate) fn rank(&self, turn: &LoggedTurn) -> Rank {
        let mut kept = Dice::NONE;
        for roll in self.rolls(turn) {
            kept = kept.plus(roll.keep);
        }
        self.rules.rank_of(kept)
    }

    pub(crate) fn check_has_turns(&self) -> Result<()> {
        if self.turns.is_empty() {
            let fix = "add a row for each turn, such as Ann,664231|52|6,1466|5|6";
            return Err(Error::input("the log has no finished turn", fix));
        }
        Ok(())
    }

    /// Adds a finished turn of the file that is being read.
    pub(super) fn push(
        &mut self,
        player: u32,
        situation: Situation,
        rolls: &[LoggedRoll],
    ) -> LoggedTurn {
        let turn = LoggedTurn {
            player,
            file: self.files.len() as u32,
            target: situation.target,
            after: situation.after as u16,
            cap: situation.cap,
            first_roll: self.rolls.len(),
            roll_count: rolls.len() as u8,
        };
        self.turns.push(turn);
        self.rolls.extend(rolls);
        turn
    }
}
