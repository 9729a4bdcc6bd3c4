//! What a player sees when choosing what to keep.

use super::{Course, Dice, Holding, MOST_SEATS, Rank, Rules, Score, Ties, check_seats};
use crate::message::words::{counted, listed};
use crate::message::{Error, Result, Setting};

/// What stays the same for a whole turn: the score to beat, the seats still to roll and any cap on
/// its rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Situation {
    /// The rolls that the first seat used, where those are the most, and else 0.
    pub cap: u8,
    pub target: Option<Rank>,
    pub after: usize,
}

impl Situation {
    pub const SOLO: Self = Self { cap: 0, target: None, after: 0 };

    /// Whether there is nobody to beat.
    pub fn is_solo(self) -> bool {
        self.target.is_none() && self.after == 0
    }

    /// With a target, and so under a leader's cap: the loosest, unless one is known.
    pub fn with_target(self, rules: &Rules, target: Rank) -> Self {
        Self {
            target: Some(target),
            cap: if self.cap == 0 { *rules.caps().end() } else { self.cap },
            ..self
        }
    }

    pub fn with_cap(self, rules: &Rules, rolls: usize) -> Result<Self> {
        if !rules.leader_caps() {
            return Err(Error::input(
                "under these rules the first seat caps nobody's rolls",
                "give no cap, or use rules with rolls = \"leader\"",
            ));
        }
        let cap = rules.caps().find(|&cap| usize::from(cap) == rolls);
        let unknown = || {
            Error::input(
                format!("no first seat can have used {rolls} rolls"),
                format!("give a cap from 1 to {}", rules.dice()),
            )
        };
        Ok(Self { cap: cap.ok_or_else(unknown)?, ..self })
    }

    /// The first seat of a heat.
    pub fn opening(after: usize) -> Self {
        Self { after, ..Self::SOLO }
    }

    pub fn with_after(self, seats: usize) -> Result<Self> {
        if seats >= MOST_SEATS {
            let problem = format!("{seats} seats to come is past the limit of 1,000 seats a table");
            return Err(Error::input(problem, "use at most 999"));
        }
        Ok(Self { after: seats, ..self })
    }

    /// All that can come up in these places: each is whether a seat has rolled before, and how many
    /// are to come.
    pub fn in_places(rules: &Rules, places: impl IntoIterator<Item = (bool, usize)>) -> Vec<Self> {
        let (outcomes, mut situations) = (rules.outcomes(), Vec::new());
        for (has_target, after) in places {
            let under =
                |cap| outcomes.iter().map(move |&target| Self { cap, target: Some(target), after });
            if has_target {
                situations.extend(rules.caps().flat_map(under))
            } else {
                situations.push(Self::opening(after))
            }
        }
        // Those of one cap are compiled together.
        situations.sort_by_key(|situation| situation.cap);
        situations
    }

    /// Every cap and target and then none, each with these numbers of seats to come.
    pub fn all(rules: &Rules, afters: &[usize]) -> Vec<Self> {
        let facing = rules.caps().flat_map(|cap| {
            rules.targets().map(move |target| Self { cap, ..Self::facing(target) })
        });
        facing
            .chain([Self::SOLO])
            .flat_map(|situation| afters.iter().map(move |&after| Self { after, ..situation }))
            .collect()
    }

    /// The last seat, facing `target`.
    pub fn facing(target: Rank) -> Self {
        Self { target: Some(target), ..Self::SOLO }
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
    pub(crate) holding: Holding,
    pub(crate) roll: Dice,
    pub(crate) situation: Situation,
    pub(crate) standing: Standing,
}

impl<'a> Position<'a> {
    pub(crate) fn at(rules: &'a Rules, holding: Holding, roll: Dice, situation: Situation) -> Self {
        Self { rules, holding, roll, situation, standing: Standing::default() }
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
            let (kept, rolled, dice) = (kept.len(), roll.len(), rules.dice());
            return Err(Error::input(
                format!("{kept} kept and {rolled} rolled make {total}, but a turn has {dice}"),
                "list every die: those just thrown as the roll, and the others as kept",
            ));
        }
        if rules.in_order() && !rules.is_in_order(kept) {
            return Err(Error::input(format!("{kept} cannot have been kept"), order_of(rules)));
        }
        Self::at(rules, Holding { rolls: u8::from(!kept.is_empty()), kept }, roll, Situation::SOLO)
            .checked()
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
        let (kept, most) = (
            counted(self.kept().len() as u64, "die"),
            if self.situation.cap > 0 { self.situation.cap } else { self.rules.most_rolls() },
        );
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
        self.course().keeps(self.holding, self.roll).collect()
    }

    pub(crate) fn check_keep(&self, keep: Dice) -> Result<()> {
        const FIX: &str = "keep one or more dice from this roll alone";
        let (course, roll) = (self.course(), self.roll);
        Err(match keep {
            _ if !roll.contains(keep) => {
                Error::input(format!("{keep} is not in the roll {roll}"), FIX)
            }
            _ if keep == roll || course.may_roll_on(self.holding, keep) => return Ok(()),
            _ if course.is_last_roll(self.holding) => Error::input(
                format!("{roll} is the last roll that the turn may have"),
                "keep all of it",
            ),
            Dice::NONE => Error::input(format!("nothing is kept from the roll {roll}"), FIX),
            _ => Error::input(
                format!("{keep} from the roll {roll} is out of order"),
                order_of(self.rules),
            ),
        })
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
}

fn order_of(rules: &Rules) -> String {
    format!("keep {} before anything else, or keep everything", listed(rules.qualifiers(), "then"))
}

impl std::fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.kept() {
            Dice::NONE => write!(f, "the roll {} with nothing kept", self.roll)?,
            kept => write!(f, "the roll {} with {kept} kept", self.roll)?,
        }
        let target = self.target().map_or("none".to_owned(), |target| target.to_string());
        let number = self
            .roll_number()
            .filter(|_| self.rules.counts_rolls())
            .map(|number| format!(", roll number {number}"));
        let cap = self.cap().map(|cap| format!(", cap {cap}"));
        write!(
            f,
            " (target {target}, after {}{}{})",
            self.after(),
            number.unwrap_or_default(),
            cap.unwrap_or_default()
        )
    }
}
