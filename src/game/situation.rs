//! What a turn faces, as its game hands it over.

use super::{MOST_SEATS, Rank, Rules, Score, Ties};
use crate::message::{Error, Result};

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
    /// Known only in a stepped round.
    pub heat: Option<HeatTerms>,
}

/// What a heat is played under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HeatTerms {
    pub ties: Ties,
    /// A playoff costs and pays nothing more, but each deal for a carried pot is a full one.
    pub is_playoff: bool,
}

impl Default for Standing {
    fn default() -> Self {
        Self { seat: None, tied: 1, heat: None }
    }
}
