//! What a player sees when choosing what to keep.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{
    Asked, Course, Dice, Holding, MOST_SEATS, Rules, Score, Scoreboard, Situation, Standing,
    Totals, check_seats,
};
use crate::message::words::counted;
use crate::message::{Error, Result, Setting};

/// A roll waiting for a decision.
///
/// ```
/// use midnight_sim::{Position, Rules, Score};
///
/// let rules = Rules::default();
/// let position = Position::new(&rules, "14".parse()?, "6652".parse()?)?
///     .with_target(Score::Points(22))?;
/// assert!(rules.missing(position.kept()).is_empty());
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) holding: Holding,
    pub(crate) roll: Dice,
    pub(crate) situation: Situation,
    pub(crate) standing: Standing,
    pub(crate) board: Option<&'a Scoreboard>,
    /// Set while finding out which totals a Rust strategy reads.
    pub(crate) asked: Option<&'a Asked>,
}

impl<'a> Position<'a> {
    pub(crate) fn at(rules: &'a Rules, holding: Holding, roll: Dice, situation: Situation) -> Self {
        Self {
            rules,
            holding,
            roll,
            situation,
            standing: Standing::default(),
            board: None,
            asked: None,
        }
    }

    /// `roll` has just been thrown with `kept` set aside. Nobody has rolled before or rolls after.
    /// It is the first roll if nothing is kept, and else the second.
    pub fn new(rules: &'a Rules, kept: Dice, roll: Dice) -> Result<Self> {
        if roll.is_empty() {
            return Err(Error::input(
                "the roll has no dice",
                "give the dice thrown, such as 664231",
            ));
        }
        if kept.len() + roll.len() != rules.dice() {
            let total = counted((kept.len() + roll.len()) as u64, "die");
            let kept = kept.len();
            let rolled = roll.len();
            let dice = rules.dice();
            return Err(Error::input(
                format!("{kept} kept and {rolled} rolled make {total}, but a turn has {dice}"),
                "list every die: those just thrown as the roll, and the others as kept",
            ));
        }
        let holding = Holding { rolls: u8::from(!kept.is_empty()), kept };
        let position = Self::at(rules, holding, roll, Situation::SOLO);
        if let Some(breach) = position.course().breach(kept) {
            let problem = format!("{kept} cannot have been kept");
            return Err(Error::input(problem, breach.fix(rules.scoring())));
        }
        position.checked()
    }

    /// The same position as the turn's roll of this number, from 1.
    pub fn with_roll_number(mut self, number: usize) -> Result<Self> {
        if number == 0 {
            return Err(Error::input("there is no roll number 0", "count the first roll as 1"));
        }
        self.holding.rolls = (number - 1).min(100) as u8;
        self.checked()
    }

    /// The same position after a first seat that used this many rolls, where those are the most.
    pub fn with_cap(mut self, rolls: usize) -> Result<Self> {
        self.situation = self.situation.with_cap(self.rules, rolls)?;
        self.checked()
    }

    fn checked(self) -> Result<Self> {
        if self.course().counting(true).can_hold(self.holding) {
            return Ok(self);
        }
        let kept = counted(self.kept().len() as u64, "die");
        let most =
            if self.situation.cap > 0 { self.situation.cap } else { self.rules.most_rolls() };
        let problem = format!(
            "a turn of at most {} cannot come to roll number {} with {kept} kept",
            counted(most.into(), "roll"),
            self.holding.rolls + 1
        );
        Err(Error::input(problem, "check the kept dice and the number of the roll"))
    }

    pub(crate) fn course(&self) -> Course<'a> {
        Course::new(self.rules, self.situation.cap)
    }

    /// The same position with a score to beat.
    pub fn with_target(mut self, target: Score) -> Result<Self> {
        self.situation = self.situation.with_target(self.rules, self.rules.target(target)?);
        self.board = None;
        Ok(self)
    }

    /// The same position with this many seats still to roll.
    pub fn with_after(mut self, seats: usize) -> Result<Self> {
        self.situation = self.situation.with_after(seats)?;
        self.board = None;
        Ok(self)
    }

    /// The same position with this many seats holding the target, in place of one. Only best play
    /// takes notice.
    pub fn with_tied(mut self, seats: usize) -> Result<Self> {
        if !(1..MOST_SEATS).contains(&seats) {
            let problem = format!("the target cannot be held by {seats} seats");
            return Err(Error::input(problem, "use 1 to 999").about(Setting::Tied));
        }
        self.standing.tied = seats;
        Ok(self)
    }

    /// The same position in this seat, from 0. Only best play takes notice.
    pub fn with_seat(mut self, seat: usize) -> Result<Self> {
        check_seats(seat.saturating_add(1).max(2))?;
        self.standing.seat = Some(seat);
        Ok(self)
    }

    /// The same dice as a strategy sees them in a race, with `total` points so far and no rival
    /// in view. [`Self::with_scoreboard`] gives it everybody's.
    #[must_use]
    pub fn in_race(self, total: u32) -> Self {
        let to_go = self.rules.race_to().saturating_sub(total).max(1);
        let totals = Totals { to_go: to_go as u16, ..Totals::NONE };
        let situation = Situation { totals, ..Situation::in_race(self.rules, to_go) };
        Self { situation, board: None, ..self }
    }

    /// The same dice in a race or match that stands so, which sets the target and the seats to
    /// come. It is refused if no game under the position's rules can stand so.
    pub fn with_scoreboard(self, board: &'a Scoreboard) -> Result<Self> {
        board.check(self.rules)?;
        let situation = board.situation(self.rules);
        Ok(Self { situation, standing: Standing::default(), board: Some(board), ..self })
    }

    /// Every different keep that the rules allow.
    pub fn keeps(&self) -> Vec<Dice> {
        self.course().keeps(self.holding, self.roll).collect()
    }

    pub(crate) fn check_keep(&self, keep: Dice) -> Result<()> {
        const FIX: &str = "keep one or more dice from this roll alone";
        let course = self.course();
        let roll = self.roll;
        if !roll.contains(keep) {
            return Err(Error::input(format!("{keep} is not in the roll {roll}"), FIX));
        }
        if keep == roll || course.may_roll_on(self.holding, keep) {
            return Ok(());
        }
        if course.is_last_roll(self.holding) {
            let problem = format!("{roll} is the last roll that the turn may have");
            return Err(Error::input(problem, "keep all of it"));
        }
        match course.breach(self.kept().plus(keep)) {
            Some(breach) => {
                let problem = format!("{keep} from the roll {roll} {}", breach.problem());
                Err(Error::input(problem, breach.fix(self.rules.scoring())))
            }
            None => Err(Error::input(format!("nothing is kept from the roll {roll}"), FIX)),
        }
    }

    /// The rules being played.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The dice kept from earlier rolls.
    pub fn kept(&self) -> Dice {
        self.holding.kept
    }

    /// Which of the turn's rolls this is, from 1. A [`Strategy`](crate::Strategy) is not told
    /// unless it or the rules count rolls.
    pub fn roll_number(&self) -> Option<usize> {
        (self.holding.rolls > 0 || self.kept().is_empty())
            .then(|| usize::from(self.holding.rolls) + 1)
    }

    /// The most rolls that can follow this one.
    pub fn rolls_left(&self) -> usize {
        self.course().rolls_left(self.holding).into()
    }

    /// The rolls that the first seat used, where those are the most.
    pub fn cap(&self) -> Option<usize> {
        (self.situation.cap > 0).then_some(self.situation.cap.into())
    }

    /// The dice just thrown.
    pub fn roll(&self) -> Dice {
        self.roll
    }

    /// The score to beat, if anybody has rolled before.
    pub fn target(&self) -> Option<Score> {
        self.situation.target.map(|rank| self.rules.score_at(rank))
    }

    /// How many seats are still to roll in this round.
    pub fn after(&self) -> usize {
        self.situation.after
    }

    /// In a race, the points that this player still needs. Elsewhere, 10,000.
    pub fn to_go(&self) -> u32 {
        self.note(|asked| &asked.to_go);
        self.situation.totals.to_go.into()
    }

    /// In a race, the points that the nearest of the others needs, at least 0. Elsewhere, 10,000.
    pub fn rival_to_go(&self) -> u32 {
        self.note(|asked| &asked.rival_to_go);
        self.situation.totals.rival_to_go.into()
    }

    /// In a race or a match, how far this player's total is ahead of the best of the others'. It is
    /// negative when behind, and elsewhere 0.
    pub fn lead(&self) -> i32 {
        self.note(|asked| &asked.lead);
        self.situation.totals.lead.into()
    }

    /// In a match, this player's turns after this one. Elsewhere, 0.
    pub fn turns_left(&self) -> u32 {
        self.note(|asked| &asked.turns_left);
        self.situation.totals.turns_left.into()
    }

    fn note(&self, name: fn(&Asked) -> &AtomicBool) {
        if let Some(asked) = self.asked {
            name(asked).store(true, Ordering::Relaxed);
        }
    }

    /// Everybody's totals, if it was given them. A [`Strategy`](crate::Strategy) never is: it has
    /// [`Self::to_go`], [`Self::rival_to_go`], [`Self::lead`] and [`Self::turns_left`].
    pub fn scoreboard(&self) -> Option<&'a Scoreboard> {
        self.board
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kept() {
            Dice::NONE => write!(f, "the roll {} with nothing kept", self.roll)?,
            kept => write!(f, "the roll {} with {kept} kept", self.roll)?,
        }
        match self.target() {
            Some(target) => write!(f, " (target {target}")?,
            None => write!(f, " (target none")?,
        }
        write!(f, ", after {}", self.after())?;
        if self.rules.counts_rolls()
            && let Some(number) = self.roll_number()
        {
            write!(f, ", roll number {number}")?;
        }
        if let Some(cap) = self.cap() {
            write!(f, ", cap {cap}")?;
        }
        let Totals { to_go, rival_to_go, lead, turns_left } = self.situation.totals;
        if to_go != Totals::NONE.to_go {
            write!(f, ", to_go {to_go}")?;
        }
        if rival_to_go != Totals::NONE.rival_to_go {
            write!(f, ", rival_to_go {rival_to_go}")?;
        }
        if lead != Totals::NONE.lead {
            write!(f, ", lead {lead}")?;
        }
        if turns_left != Totals::NONE.turns_left {
            write!(f, ", turns_left {turns_left}")?;
        }
        write!(f, ")")
    }
}
