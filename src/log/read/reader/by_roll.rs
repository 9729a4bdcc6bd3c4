//! Putting a turn together from a row for each of its rolls.

use super::{Midway, Reader};
use crate::game::{Dice, Turn};
use crate::log::read::open_turn::read_keep;
use crate::message::{Error, Result};
use crate::sheet::{Row, dice};

impl Reader<'_> {
    /// A row with one roll. Its keep may be left out where no roll can follow.
    pub(super) fn read_roll(&mut self, row: &Row<'_>, player: u32) -> Result<()> {
        let roll = dice(&self.columns.rolls(row).next().unwrap_or_default())?;
        let keep = read_keep(&self.columns.keeps(row).next().unwrap_or_default(), roll);
        let has_all_dice = roll.len() == self.log.rules.dice();
        let mut open = match self.midway.remove(&player) {
            Some(Midway::Spoiled) if !has_all_dice => {
                self.midway.insert(player, Midway::Spoiled);
                // A keep that cannot be read is still told of.
                return keep.map(drop);
            }
            // A turn that has kept nothing throws all its dice again. Any other has been cut short.
            Some(Midway::Open(open)) if has_all_dice && open.turn.dice_to_roll() != roll.len() => {
                self.abandon(&open)?;
                self.begin_turn(row)?
            }
            Some(Midway::Open(open)) => *open,
            Some(Midway::Spoiled) | None => self.begin_turn(row)?,
        };
        self.check_follows(row, &open.turn)?;
        let unwritten = if open.is_on_last_roll(&self.log.rules) { roll } else { Dice::NONE };
        open.step(roll, keep?.unwrap_or(unwritten), row.line)?;
        self.read_score(row, &mut open);
        if open.is_over() {
            self.end_turn(player, open);
        } else {
            row.text.clone_into(&mut open.text);
            self.midway.insert(player, Midway::Open(Box::new(open)));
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
}
