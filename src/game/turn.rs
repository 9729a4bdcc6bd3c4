//! One turn, stated plainly: roll, keep, and so on until every die is kept.

use super::{
    Course, Dice, Ending, Holding, Position, Rules, Score, Scoreboard, Situation, Standing,
};
use crate::message::words::counted;
use crate::message::{Error, Result};

/// A turn that a program steps through, with its own dice or those of a [`Cup`](crate::Cup).
///
/// ```
/// use midnight_sim::{Rules, Score, Turn};
///
/// let mut turn = Turn::new(&Rules::default());
/// for (roll, keep) in [("664231", "1466"), ("52", "5"), ("6", "6")] {
///     let position = turn.roll(roll.parse()?)?;
///     assert!(position.keeps().contains(&keep.parse()?));
///     turn.keep(keep.parse()?)?;
/// }
/// assert_eq!(turn.score(), Some(Score::Points(23)));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    rules: Rules,
    pub(crate) situation: Situation,
    standing: Standing,
    board: Option<Box<Scoreboard>>,
    pub(crate) holding: Holding,
    /// The dice that wait for a keep.
    roll: Option<Dice>,
}

impl Turn {
    /// A turn with nobody before it or after it.
    pub fn new(rules: &Rules) -> Self {
        Self::in_round(rules, Situation::SOLO, Standing::default())
    }

    pub(crate) fn in_round(rules: &Rules, situation: Situation, standing: Standing) -> Self {
        Self {
            rules: rules.clone(),
            situation,
            standing,
            board: None,
            holding: Holding::START,
            roll: None,
        }
    }

    /// The next turn of a contest that stands so.
    pub(crate) fn on(rules: &Rules, board: Scoreboard) -> Self {
        Self { situation: board.situation(rules), board: Some(Box::new(board)), ..Self::new(rules) }
    }

    /// The same turn with a score to beat.
    pub fn with_target(mut self, target: Score) -> Result<Self> {
        self.situation = self.situation.with_target(&self.rules, self.rules.target(target)?);
        self.board = None;
        Ok(self)
    }

    /// The same turn after a first seat that used this many rolls, where those are the most.
    pub fn with_cap(mut self, rolls: usize) -> Result<Self> {
        if self.holding != Holding::START {
            return Err(Error::input("the turn has begun", "set its cap before the first keep"));
        }
        self.situation = self.situation.with_cap(&self.rules, rolls)?;
        Ok(self)
    }

    /// The same turn with this many seats still to roll.
    pub fn with_after(mut self, seats: usize) -> Result<Self> {
        self.situation = self.situation.with_after(seats)?;
        self.board = None;
        Ok(self)
    }

    /// How many dice to throw now: none while a roll waits for its keep, or once the turn is over.
    pub fn dice_to_roll(&self) -> usize {
        if self.roll.is_some() { 0 } else { self.rules.dice() - self.holding.kept.len() }
    }

    /// Puts a throw on the table, and gives the position to decide on.
    pub fn roll(&mut self, dice: Dice) -> Result<Position<'_>> {
        self.check_not_over()?;
        if let Some(waiting) = self.roll {
            let problem = format!("the roll {waiting} is still on the table");
            return Err(Error::input(problem, "keep from it before rolling again"));
        }
        if dice.len() != self.dice_to_roll() {
            let thrown = counted(dice.len() as u64, "die");
            let due = counted(self.dice_to_roll() as u64, "die");
            let problem = format!("the roll {dice} has {thrown}, but the turn has {due} to throw");
            return Err(Error::input(problem, "throw every die that has not been kept"));
        }
        self.roll = Some(dice);
        Ok(self.position_at(dice))
    }

    /// The roll that waits for a keep, if there is one.
    pub fn position(&self) -> Option<Position<'_>> {
        self.roll.map(|roll| self.position_at(roll))
    }

    /// Sets these dice of the roll aside. An illegal keep changes nothing.
    pub fn keep(&mut self, dice: Dice) -> Result<()> {
        self.check_not_over()?;
        let Some(position) = self.position() else {
            return Err(Error::input("there is no roll to keep from", "roll first"));
        };
        position.check_keep(dice)?;
        self.holding = self.holding.after(dice);
        self.roll = None;
        Ok(())
    }

    /// The dice set aside so far.
    pub fn kept(&self) -> Dice {
        self.holding.kept
    }

    /// The score, once the turn is over.
    pub fn score(&self) -> Option<Score> {
        (self.holding.kept.len() == self.rules.dice()).then(|| self.rules.score(self.holding.kept))
    }

    /// How the turn has ended, once it has.
    pub(crate) fn ending(&self) -> Option<Ending> {
        let clock = Course::new(&self.rules, self.situation.cap).clock;
        self.score().map(|_| clock.ending(&self.rules, self.holding))
    }

    /// The score to beat, if anybody has rolled before.
    pub fn target(&self) -> Option<Score> {
        self.situation.target.map(|rank| self.rules.score_at(rank))
    }

    /// The rolls that the first seat used, where those are the most.
    pub fn cap(&self) -> Option<usize> {
        (self.situation.cap > 0).then_some(self.situation.cap.into())
    }

    /// How many seats are still to roll.
    pub fn after(&self) -> usize {
        self.situation.after
    }

    /// How the race or match stands, unless the turn is in a round or a playoff.
    pub fn scoreboard(&self) -> Option<&Scoreboard> {
        self.board.as_deref()
    }

    fn position_at(&self, roll: Dice) -> Position<'_> {
        Position {
            standing: self.standing,
            board: self.board.as_deref(),
            ..Position::at(&self.rules, self.holding, roll, self.situation)
        }
    }

    fn check_not_over(&self) -> Result<()> {
        if self.score().is_some() {
            return Err(Error::input("every die has been kept", "the turn is over: start another"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_out_of_order_is_refused_and_changes_nothing() {
        let mut turn = Turn::new(&Rules::default());
        let dice = |text: &str| text.parse().unwrap();
        assert!(turn.keep(dice("1")).is_err() && turn.roll(dice("12345")).is_err());
        turn.roll(dice("112345")).unwrap();
        let waiting = turn.clone();
        assert!(turn.roll(dice("112345")).is_err());
        assert!(["", "6", "111"].iter().all(|keep| turn.keep(dice(keep)).is_err()));
        assert_eq!(turn, waiting);
        turn.keep(dice("112345")).unwrap();
        assert_eq!((turn.score(), turn.dice_to_roll()), (Some(Score::Points(11)), 0));
        assert!(turn.roll(Dice::NONE).is_err());
    }
}
