//! What a turn faces, as its game hands it over.

use super::{MOST_SEATS, Rank, Rules, Sight, Ties, Totals};
use crate::message::{Error, Result};

/// What stays the same for a whole turn. A kind of player says which parts it reads, and has one
/// play for all situations in which those are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Situation {
    /// The rolls that the first seat used, where those are the most, and else 0.
    pub cap: u8,
    /// The score to beat.
    pub target: Option<Rank>,
    /// The seats still to roll.
    pub after: usize,
    pub totals: Totals,
}

impl Situation {
    pub const SOLO: Self = Self { cap: 0, target: None, after: 0, totals: Totals::NONE };

    /// A seat in a heat.
    #[inline(always)]
    pub fn in_heat(cap: u8, target: Option<Rank>, after: usize) -> Self {
        Self { cap, target, after, totals: Totals::NONE }
    }

    /// Whether there is no score to beat, and nobody to set one for.
    pub fn is_solo(self) -> bool {
        self.target.is_none() && self.after == 0
    }

    /// The same to a player who does not look at the totals.
    pub fn without_totals(self) -> Self {
        Self { totals: Totals::NONE, ..self }
    }

    /// The same to a player who reads only so much of them.
    #[inline(always)]
    pub fn seen_with(self, sight: Sight) -> Self {
        Self { totals: self.totals.seen_with(sight), ..self }
    }

    /// With a target, and so under a leader's cap: the loosest, unless one is known. A contest
    /// sets its own targets, so any totals go.
    pub fn with_target(self, rules: &Rules, target: Rank) -> Self {
        let cap = if self.cap == 0 { *rules.caps().end() } else { self.cap };
        Self { target: Some(target), cap, ..self.without_totals() }
    }

    pub fn with_cap(self, rules: &Rules, rolls: usize) -> Result<Self> {
        if !rules.leader_caps() {
            return Err(Error::input(
                "under these rules the first seat caps nobody's rolls",
                "give no cap, or use rules with rolls = \"leader\"",
            ));
        }
        let Some(cap) = rules.caps().find(|&cap| usize::from(cap) == rolls) else {
            return Err(Error::input(
                format!("no first seat can have used {rolls} rolls"),
                format!("give a cap from 1 to {}", rules.dice()),
            ));
        };
        Ok(Self { cap, ..self })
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
        Ok(Self { after: seats, ..self.without_totals() })
    }

    /// Every cap and target and then none, each with these numbers of seats to come.
    pub fn all(rules: &Rules, afters: &[usize]) -> Vec<Self> {
        let mut in_the_last_seat = Vec::new();
        for cap in rules.caps() {
            in_the_last_seat
                .extend(rules.targets().map(|target| Self { cap, ..Self::facing(target) }));
        }
        in_the_last_seat.push(Self::SOLO);
        let mut all = Vec::new();
        for situation in in_the_last_seat {
            all.extend(afters.iter().map(|&after| Self { after, ..situation }));
        }
        all
    }

    /// The last seat, facing `target`.
    pub fn facing(target: Rank) -> Self {
        Self { target: Some(target), ..Self::SOLO }
    }

    /// A turn in a race with so many points to go, without the totals. There is a target once one
    /// turn can get there.
    pub fn in_race(rules: &Rules, to_go: u32) -> Self {
        if to_go > u32::from(rules.most_points()) {
            Self::SOLO
        } else {
            Self::facing(rules.target_of_number(to_go as u8 - 1))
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
    /// Whether the best score wins. So it does between level totals, whatever the stakes.
    pub is_for_a_pot: bool,
}

impl Default for Standing {
    fn default() -> Self {
        Self { seat: None, tied: 1, heat: None }
    }
}
