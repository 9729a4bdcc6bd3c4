//! Asking the person what to keep, and telling them what it cost.

use std::io::{BufRead, IsTerminal, Read};

use midnight_sim::{Advice, Advisor, Dice, Position, Turn};

use crate::failure::{Result, print};
use crate::report::commands::{hint, judgement, spaced};
use crate::words::{counted, printable};

pub(super) const HELP: &str = "Type the dice to keep, such as 146, or all, hint or quit.";

/// Far more than any answer, so that endless input is no burden.
const LONGEST_LINE: u64 = 4096;

pub(super) struct Coach(pub Advisor);

impl Coach {
    /// Makes a keep from the roll that waits in `turn`. Nothing, if the person quits.
    pub fn ask(&self, turn: &Turn, position: &Position<'_>) -> Result<Option<Dice>> {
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
            let Some(typed) = read_line()? else { return Ok(None) };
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
        Ok(self.0.advise(&position.target().into_iter().try_fold(seen, Position::with_target)?)?)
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

/// Nothing at the end of input.
fn read_line() -> Result<Option<String>> {
    print("  keep> ")?;
    let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
    let length = (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line).unwrap_or(0);
    let line = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned();
    // A terminal shows what was typed, and a transcript should too.
    if !input.is_terminal() || length == 0 {
        print(format!("{}\n", printable(line.trim_end())))?;
    }
    Ok((length > 0).then_some(line))
}
