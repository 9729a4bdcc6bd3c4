//! Reading a log in either of its shapes. Every roll and keep is checked by stepping a [`Turn`].

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Log, LoggedRoll};
use crate::game::{Course, Dice, Rank, Rules, Situation, Standing, Turn};
use crate::message::words::{counted, quoted};
use crate::message::{Error, Mistake, Mistakes, Result};
use crate::sheet::{Row, Sheet, count, dice, seats, truth};

const FORM: &str =
    "start the log with player,rolls,keeps for a row a turn, or player,roll,keep for a row a roll";
/// How the header of a race's raw file begins and ends. A person's `game` may well be a round.
const RACE_HEADER_START: &str = "turn,strategy,target,rolls,score,keeps,after,";
const RACE_HEADER_END: &str = ",game,seat";

/// Where a log's columns are.
struct Columns {
    is_by_turn: bool,
    player: usize,
    roll: usize,
    keep: usize,
    kept: Option<usize>,
    target: Option<usize>,
    target_is_bust: Option<usize>,
    after: Option<usize>,
    cap: Option<usize>,
}

/// A turn of which some rolls have been read.
struct Begun {
    turn: Turn,
    situation: Situation,
    rolls: Vec<LoggedRoll>,
    /// Its latest row.
    span: Range<usize>,
}

struct Reader<'a> {
    log: &'a mut Log,
    columns: Columns,
    /// Each player's unfinished turn, or `None` while the rest of a bad one goes by.
    begun: FxHashMap<u32, Option<Begun>>,
    bad_turns: u64,
    mistakes: Mistakes,
}

/// What there is to say of a file, besides its turns.
pub(super) struct Remarks {
    /// How many turns were left out for a bad row.
    pub bad_turns: u64,
    /// Each in words, ready for a sentence.
    pub unused_columns: Vec<String>,
    pub is_of_races: bool,
}

/// Adds the turns of `text` to `log`.
pub(super) fn read(log: &mut Log, file: &str, text: &str) -> Result<Remarks> {
    let (sheet, columns) =
        header(text, &log.rules).map_err(|mistake| mistake.locate(file, text))?;
    let (begun, mistakes) = Default::default();
    let mut reader = Reader { log, columns, begun, bad_turns: 0, mistakes };
    let mut stray_columns = BTreeSet::new();
    // What the sheet itself refuses spoils an unknown number of turns, so it is never skipped.
    let faults = sheet.read(|row| {
        stray_columns.extend(sheet.stray_column(row));
        reader.row(row)
    })?;
    std::mem::take(&mut reader.begun).into_values().flatten().for_each(|turn| reader.abandon(turn));
    if reader.log.skips_bad { faults } else { faults.join(reader.mistakes) }.check(file, text)?;

    let mut unused_columns: Vec<String> =
        sheet.unused_headings().iter().map(|heading| quoted(heading)).collect();
    for number in stray_columns {
        unused_columns.push(format!("column {number} (no heading)"));
    }
    let headings = sheet.headings().join(",");
    let is_of_races =
        headings.starts_with(RACE_HEADER_START) && headings.ends_with(RACE_HEADER_END);
    Ok(Remarks { bad_turns: reader.bad_turns, unused_columns, is_of_races })
}

fn header<'a>(text: &'a str, rules: &Rules) -> Result<(Sheet<'a>, Columns), Mistake> {
    let find = |names: &[&'static str]| Sheet::find(text, names, FORM);
    let is_by_turn = find(&["rolls", "keeps"]).is_ok() || find(&["roll"]).is_err();
    let mut sheet = find(if is_by_turn { &["rolls", "keeps"] } else { &["roll", "keep"] })?;
    let player = sheet.column("player")?;
    let columns = Columns {
        is_by_turn,
        player: player.ok_or_else(|| sheet.mistake("the header has no `player` column", FORM))?,
        roll: sheet.required()[0],
        keep: sheet.required()[1],
        kept: if is_by_turn { None } else { sheet.column("kept")? },
        target: sheet.column("target")?,
        target_is_bust: sheet.column("target_is_bust")?,
        after: sheet.column("after")?,
        cap: if rules.leader_caps() { sheet.column("cap")? } else { None },
    };
    Ok((sheet, columns))
}

impl Columns {
    /// What the row says of the situation, and otherwise as in `usual`.
    fn situation(&self, row: &Row<'_>, rules: &Rules, usual: Situation) -> Result<Situation> {
        let cell = |column: Option<usize>| Some(row.plain(column?)).filter(|cell| !cell.is_empty());
        let is_bust = cell(self.target_is_bust).map_or(Ok(false), |cell| truth(&cell))?;
        let target =
            cell(self.target).map_or(Ok(usual.target), |cell| rules.parse_target(&cell))?;
        let after =
            cell(self.after).map_or(Ok(usual.after), |cell| seats(&cell).map(usize::from))?;
        let situation = Situation {
            cap: usual.cap,
            target: if is_bust { Some(Rank::BUST) } else { target },
            after,
        };
        if !rules.leader_caps() || situation.target.is_none() {
            return Ok(situation);
        }
        match cell(self.cap).map_or(Ok(None), |cell| count(&cell))? {
            Some(rolls) => situation.with_cap(rules, rolls),
            None if situation.cap > 0 => Ok(situation),
            None => Err(Error::input(
                "this turn has a target but no cap",
                "give the rolls that the first seat used in a column `cap`",
            )),
        }
    }

    fn begin(&self, row: &Row<'_>, rules: &Rules) -> Result<Begun> {
        let situation = self.situation(row, rules, Situation::SOLO)?;
        let turn = Turn::in_round(rules, situation, Standing::default());
        Ok(Begun {
            turn,
            situation,
            rolls: Vec::with_capacity(rules.dice()),
            span: row.span.clone(),
        })
    }
}

impl Begun {
    fn step(&mut self, roll: Dice, keep: Dice, row: &Row<'_>) -> Result<()> {
        let from = self.turn.roll(roll)?.holding;
        self.turn.keep(keep)?;
        self.rolls.push(LoggedRoll { from, roll, keep, line: row.line as u32 });
        self.span = row.span.clone();
        Ok(())
    }

    fn unfinished(&self) -> Error {
        let left = counted(self.turn.dice_to_roll() as u64, "die");
        let problem = format!("the turn stops with {left} not kept");
        Error::input(problem, "log every roll, until all the dice are kept")
    }
}

impl Reader<'_> {
    fn row(&mut self, row: &Row<'_>) -> Result<()> {
        let name = row.name(self.columns.player);
        let player = self.log.players.number(&name)?;
        let read = match self.columns.is_by_turn {
            _ if name.is_empty() => {
                Err(Error::input("this row has no player", "give a name in every row"))
            }
            true => self.whole_turn(row, player),
            false => self.one_roll(row, player),
        };
        if let Err(error) = read {
            self.mistakes.push(error.at(row.span.clone())?);
            let is_known =
                !self.columns.is_by_turn && matches!(self.begun.insert(player, None), Some(None));
            self.bad_turns += u64::from(!is_known);
        }
        Ok(())
    }

    fn whole_turn(&mut self, row: &Row<'_>, player: u32) -> Result<()> {
        let mut begun = self.columns.begin(row, &self.log.rules)?;
        let (rolls, keeps) = (row.plain(self.columns.roll), row.plain(self.columns.keep));
        let (mut rolls, mut keeps) =
            (rolls.trim_end_matches('|').split('|').peekable(), keeps.split('|'));
        while let Some(roll) = rolls.next() {
            let (roll, keep) = (dice(roll)?, dice(keeps.next().unwrap_or_default())?);
            let is_left_out = keep.is_empty() && rolls.peek().is_none();
            begun.step(roll, if is_left_out { roll } else { keep }, row)?;
        }
        if keeps.any(|keep| !keep.trim().is_empty()) {
            return Err(Error::input(
                "there are more keeps than rolls",
                "give one keep for each roll",
            ));
        }
        begun.turn.score().ok_or_else(|| begun.unfinished())?;
        self.log.push(player, begun.situation, &begun.rolls);
        Ok(())
    }

    fn one_roll(&mut self, row: &Row<'_>, player: u32) -> Result<()> {
        let roll = dice(&row.plain(self.columns.roll))?;
        let is_first = roll.len() == self.log.rules.dice();
        let earlier = match self.begun.remove(&player) {
            Some(None) if !is_first => {
                self.begun.insert(player, None);
                return dice(&row.plain(self.columns.keep)).map(drop);
            }
            Some(Some(begun)) if is_first && begun.turn.dice_to_roll() != roll.len() => {
                self.abandon(begun);
                None
            }
            earlier => earlier.flatten(),
        };
        let mut begun = earlier.map_or_else(|| self.columns.begin(row, &self.log.rules), Ok)?;
        self.check_follows(row, &begun)?;
        let keep = dice(&row.plain(self.columns.keep))?;
        let is_last =
            Course::new(&self.log.rules, begun.situation.cap).rolls_left(begun.turn.holding) == 0;
        begun.step(roll, if keep.is_empty() && is_last { roll } else { keep }, row)?;
        match begun.turn.score() {
            Some(_) => self.log.push(player, begun.situation, &begun.rolls),
            None => drop(self.begun.insert(player, Some(begun))),
        }
        Ok(())
    }

    /// Refuses a row that contradicts the earlier ones of its turn.
    fn check_follows(&self, row: &Row<'_>, begun: &Begun) -> Result<()> {
        const FIX: &str = "list each player's rolls in order, and leave none out";
        let kept = self.columns.kept.map_or(Ok(Dice::NONE), |column| dice(&row.plain(column)))?;
        if !kept.is_empty() && kept != begun.turn.kept() {
            let problem = match begun.turn.kept() {
                Dice::NONE => format!("this row has {kept} kept, but it is the turn's first"),
                so_far => format!("this row has {kept} kept, but the turn has kept {so_far}"),
            };
            return Err(Error::input(problem, FIX));
        }
        if self.columns.situation(row, &self.log.rules, begun.situation)? != begun.situation {
            return Err(Error::input("the target or the seats to come change within a turn", FIX));
        }
        Ok(())
    }

    fn abandon(&mut self, begun: Begun) {
        self.bad_turns += 1;
        begun
            .unfinished()
            .at(begun.span)
            .into_iter()
            .for_each(|mistake| self.mistakes.push(mistake));
    }
}
