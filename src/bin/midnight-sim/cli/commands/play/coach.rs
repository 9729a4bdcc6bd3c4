//! Asking the person what to keep, and telling them what it cost.

use midnight_sim::{Advice, Advisor, Cup, Dice, Position, Rules, Turn};

use super::keyboard::Keyboard;
use crate::cli::console::print;
use crate::failure::Result;
use crate::report::commands::{hint, judgement, spaced};
use crate::words::{counted, printable};

pub(super) const HELP: &str = "Type the dice to keep, such as 146, or all, hint or quit.";

pub(super) struct Coach {
    advisor: Advisor,
    keyboard: Keyboard,
}

/// What a typed line asks for.
enum Request {
    Keep(Dice),
    Hint,
    Help,
    Quit,
    /// Dice that cannot be read or kept.
    Mistaken(midnight_sim::Error),
}

impl Coach {
    pub fn new(rules: &Rules) -> Result<Self> {
        Ok(Self { advisor: Advisor::new(rules.clone()), keyboard: Keyboard::new()? })
    }

    /// Refuses a game that it could not advise on, given its first turn.
    pub fn check_game(&self, first_turn: &Turn) -> Result<()> {
        let mut turn = first_turn.clone();
        let any_roll = Cup::new(0).roll(turn.dice_to_roll());
        self.advise(&turn.roll(any_roll)?)?;
        Ok(())
    }

    /// Gets a legal keep from the roll that waits in `turn`. Nothing, if the person quits.
    pub fn ask(&mut self, turn: &Turn) -> Result<Option<Dice>> {
        let position = turn.position().expect("the dice are rolled before a keep is asked for");
        print(describe_roll(&position))?;
        if let [only] = position.keeps()[..] {
            return Ok(Some(only));
        }
        let keeps = self.advise(&position)?;
        while let Some(line) = self.keyboard.read_line()? {
            match read_request(&line, turn, &position) {
                Request::Keep(keep) => {
                    say(&judgement(&keeps, keep))?;
                    return Ok(Some(keep));
                }
                Request::Hint => say(&hint(&keeps))?,
                Request::Help => say(HELP)?,
                Request::Quit => break,
                Request::Mistaken(error) => {
                    let message = error.to_string();
                    let problem = message.lines().next().unwrap_or_default();
                    say(&format!("{}. {HELP}", printable(problem)))?;
                }
            }
        }
        Ok(None)
    }

    /// Sees only what a log records, so that the review at the end agrees with the coach.
    fn advise(&self, position: &Position<'_>) -> Result<Vec<Advice>> {
        if position.scoreboard().is_some() {
            return Ok(self.advisor.advise(position)?);
        }
        let mut seen = Position::new(position.rules(), position.kept(), position.roll())?;
        seen = seen.with_after(position.after())?;
        if let Some(number) = position.roll_number() {
            seen = seen.with_roll_number(number)?;
        }
        if let Some(rolls) = position.cap() {
            seen = seen.with_cap(rolls)?;
        }
        if let Some(target) = position.target() {
            seen = seen.with_target(target)?;
        }
        Ok(self.advisor.advise(&seen)?)
    }
}

fn describe_roll(position: &Position<'_>) -> String {
    let mut line = "  ".to_owned();
    if position.kept() != Dice::NONE {
        line += &format!("Holding {}. ", spaced(position.kept()));
    }
    line += &format!("You roll {}", spaced(position.roll()));
    if let [only] = position.keeps()[..] {
        return format!("{line}, and must keep {}.\n", spaced(only));
    }
    if position.rules().counts_rolls() {
        line += &format!(", with {} to go", counted(position.rolls_left() as u64, "roll"));
    }
    line.push('.');
    if may_keep_none(position) {
        line += " You may keep none.";
    }
    line + "\n"
}

fn may_keep_none(position: &Position<'_>) -> bool {
    position.keeps().contains(&Dice::NONE)
}

fn read_request(line: &str, turn: &Turn, position: &Position<'_>) -> Request {
    match line.trim().to_lowercase().as_str() {
        "q" | "quit" | "exit" => Request::Quit,
        "h" | "hint" | "?" => Request::Hint,
        "" | "help" => Request::Help,
        "a" | "all" => Request::Keep(position.roll()),
        "n" | "none" | "nothing" if may_keep_none(position) => Request::Keep(Dice::NONE),
        dice => match legal_keep(dice, turn) {
            Ok(keep) => Request::Keep(keep),
            Err(error) => Request::Mistaken(error),
        },
    }
}

/// The keep is tried on a copy of the turn, which says what is wrong with it.
fn legal_keep(typed: &str, turn: &Turn) -> midnight_sim::Result<Dice> {
    let keep = typed.parse()?;
    turn.clone().keep(keep)?;
    Ok(keep)
}

fn say(text: &str) -> Result<()> {
    let indented = textwrap::Options::new(80).initial_indent("  ").subsequent_indent("  ");
    print(textwrap::fill(text, indented) + "\n")
}
