//! Asking the person what to keep, and telling them what it cost.

use midnight_sim::{Advice, Advisor, Dice, Position, Turn};

use super::keyboard::Keyboard;
use crate::failure::{Result, print};
use crate::report::commands::{hint, judgement, spaced};
use crate::words::{counted, printable};

pub(super) const HELP: &str = "Type the dice to keep, such as 146, or all, hint or quit.";

pub(super) struct Coach {
    pub advisor: Advisor,
    pub keyboard: Keyboard,
}

impl Coach {
    /// Makes a keep from the roll that waits in `turn`. Nothing, if the person quits.
    pub fn ask(&mut self, turn: &Turn, position: &Position<'_>) -> Result<Option<Dice>> {
        let held = match position.kept() {
            Dice::NONE => String::new(),
            kept => format!("Holding {}. ", spaced(kept)),
        };
        print(format!("  {held}You roll {}", spaced(position.roll())))?;
        if let [only] = position.keeps()[..] {
            return print(format!(", and must keep {}.\n", spaced(only))).map(|()| Some(only));
        }
        let more = if position.rules().counts_rolls() {
            format!(", with {} to go", counted(position.rolls_left() as u64, "roll"))
        } else {
            String::new()
        };
        let none = if position.keeps().contains(&Dice::NONE) { " You may keep none." } else { "" };
        print(format!("{more}.{none}\n"))?;
        let keeps = self.advise(position)?;
        loop {
            let Some(typed) = self.keyboard.read_line()? else { return Ok(None) };
            let keep = match typed.trim().to_lowercase().as_str() {
                "q" | "quit" | "exit" => return Ok(None),
                "h" | "hint" | "?" => Err(hint(&keeps)),
                "" | "help" => Err(HELP.to_owned()),
                "a" | "all" => Ok(position.roll()),
                "n" | "none" | "nothing" if position.keeps().contains(&Dice::NONE) => {
                    Ok(Dice::NONE)
                }
                dice => dice
                    .parse()
                    .and_then(|keep| turn.clone().keep(keep).map(|()| keep))
                    .map_err(|error| {
                        format!(
                            "{}. {HELP}",
                            printable(error.to_string().lines().next().unwrap_or_default())
                        )
                    }),
            };
            match keep {
                Ok(keep) => return say(&judgement(&keeps, keep)).map(|()| Some(keep)),
                Err(answer) => say(&answer)?,
            }
        }
    }

    /// Sees only what a log records, so that the review at the end agrees with the coach.
    fn advise(&self, position: &Position<'_>) -> Result<Vec<Advice>> {
        let seen = Position::new(position.rules(), position.kept(), position.roll())?
            .with_after(position.after())?;
        let seen = position.roll_number().into_iter().try_fold(seen, Position::with_roll_number)?;
        let seen = position.cap().into_iter().try_fold(seen, Position::with_cap)?;
        Ok(self
            .advisor
            .advise(&position.target().into_iter().try_fold(seen, Position::with_target)?)?)
    }
}

fn say(text: &str) -> Result<()> {
    print(
        textwrap::fill(
            text,
            textwrap::Options::new(80).initial_indent("  ").subsequent_indent("  "),
        ) + "\n",
    )
}
