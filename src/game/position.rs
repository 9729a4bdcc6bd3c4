//! What a player sees when choosing what to keep.

use super::{Dice, MOST_SEATS, Rank, Rules, Score, Ties, check_seats};
use crate::error::{Error, Result, Setting};
use crate::words::counted;

/// What stays the same for a whole turn: the score to beat and the seats still to roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Situation {
    pub target: Option<Rank>,
    pub after: usize,
}

impl Situation {
    pub const SOLO: Self = Self { target: None, after: 0 };

    pub fn with_after(self, seats: usize) -> Result<Self> {
        if seats >= MOST_SEATS {
            let problem = format!("{seats} seats to come is past the limit of 1,000 seats a table");
            return Err(Error::input(problem, "use at most 999"));
        }
        Ok(Self { after: seats, ..self })
    }

    /// Every target and then none, each with these numbers of seats to come.
    pub fn all(rules: &Rules, afters: &[usize]) -> Vec<Self> {
        let targets = rules.targets().map(Some).chain([None]);
        targets.flat_map(|target| afters.iter().map(move |&after| Self { target, after })).collect()
    }

    /// The last seat, facing `target`.
    pub fn facing(target: Rank) -> Self {
        Self { target: Some(target), after: 0 }
    }

    /// A turn in a race with `need` points to go. There is a target once one turn can get there.
    pub fn in_race(rules: &Rules, need: u32) -> Self {
        match need {
            _ if need > u32::from(rules.most_points()) => Self::SOLO,
            1 if !rules.bust_is_ambiguous() => Self::facing(Rank::BUST),
            _ => Self::facing(rules.rank(Score::Points(need as u8 - 1))),
        }
    }
}

/// What best play can know of a round beyond the situation, and no other strategy sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    /// How many seats have rolled, if that is known.
    pub seat: Option<usize>,
    /// How many of them hold the target, if there is one.
    pub tied: usize,
    /// In a stepped round: its tie rule, and whether this heat has side payments.
    pub heat: Option<(Ties, bool)>,
}

impl Default for Standing {
    fn default() -> Self {
        Self { seat: None, tied: 1, heat: None }
    }
}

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
    pub(crate) kept: Dice,
    pub(crate) roll: Dice,
    pub(crate) situation: Situation,
    pub(crate) standing: Standing,
}

impl<'a> Position<'a> {
    pub(crate) fn at(rules: &'a Rules, kept: Dice, roll: Dice, situation: Situation) -> Self {
        Self { rules, kept, roll, situation, standing: Standing::default() }
    }

    /// `roll` has just been thrown with `kept` set aside. Nobody has rolled before or rolls after.
    pub fn new(rules: &'a Rules, kept: Dice, roll: Dice) -> Result<Self> {
        if roll.is_empty() {
            return Err(Error::input(
                "the roll has no dice",
                "give the dice thrown, such as 664231",
            ));
        }
        if kept.len() + roll.len() != rules.dice() {
            let total = counted((kept.len() + roll.len()) as u64, "die");
            let (kept, rolled, dice) = (kept.len(), roll.len(), rules.dice());
            return Err(Error::input(
                format!("{kept} kept and {rolled} rolled make {total}, but a turn has {dice}"),
                "list every die: those just thrown as the roll, and the others as kept",
            ));
        }
        Ok(Self::at(rules, kept, roll, Situation::SOLO))
    }

    /// The same position with a score to beat.
    pub fn with_target(mut self, target: Score) -> Result<Self> {
        self.situation.target = Some(self.rules.target(target)?);
        Ok(self)
    }

    /// The same position with this many seats still to roll.
    pub fn with_after(mut self, seats: usize) -> Result<Self> {
        self.situation = self.situation.with_after(seats)?;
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

    /// The same dice as a strategy sees them in a race, with `total` points so far.
    #[must_use]
    pub fn in_race(self, total: u32) -> Self {
        Self {
            situation: Situation::in_race(
                self.rules,
                self.rules.race_to().saturating_sub(total).max(1),
            ),
            ..self
        }
    }

    /// Every different keep that the rules allow.
    pub fn keeps(&self) -> Vec<Dice> {
        self.roll.keeps().to_vec()
    }

    pub(crate) fn check_keep(&self, keep: Dice) -> Result<()> {
        let problem = match keep {
            Dice::NONE => format!("nothing is kept from the roll {}", self.roll),
            _ if !self.roll.contains(keep) => format!("{keep} is not in the roll {}", self.roll),
            _ => return Ok(()),
        };
        Err(Error::input(problem, "keep one or more dice from this roll alone"))
    }

    /// The rules being played.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The dice kept from earlier rolls.
    pub fn kept(&self) -> Dice {
        self.kept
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
}

impl std::fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.kept {
            Dice::NONE => write!(f, "the roll {} with nothing kept", self.roll)?,
            kept => write!(f, "the roll {} with {kept} kept", self.roll)?,
        }
        let target = self.target().map_or("none".to_owned(), |target| target.to_string());
        write!(f, " (target {target}, after {})", self.after())
    }
}
