//! The course of a turn: what it holds between rolls, and what it may keep next.
//!
//! In plain Midnight the kept dice say all that matters, and tables are indexed by them alone. The
//! rolls used are counted only where the rules or a strategy care, which makes a table several
//! times as large.

use super::keeping::Breach;
use super::{DICE_SETS, Dice, Rank, Rules};

/// A turn between two rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Holding {
    /// The rolls used so far, or 0 where they are not counted.
    pub rolls: u8,
    pub kept: Dice,
}

impl Holding {
    pub const START: Self = Self { rolls: 0, kept: Dice::NONE };

    pub fn index(self) -> usize {
        usize::from(self.rolls) * DICE_SETS + self.kept.index()
    }

    /// After one more roll, with this keep from it.
    pub fn after(self, keep: Dice) -> Self {
        Self { rolls: self.rolls + 1, kept: self.kept.plus(keep) }
    }
}

/// How a turn ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub rank: Rank,
    /// The rolls that it used, if they cap the other seats', and else 0.
    pub cap: u8,
}

impl From<Rank> for Ending {
    fn from(rank: Rank) -> Self {
        Self { rank, cap: 0 }
    }
}

/// Whether a turn's rolls are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Clock {
    #[default]
    Off,
    Counts,
    /// They are part of how it ends, too.
    SetsCap,
}

impl Clock {
    /// The holding as it is told apart from others.
    #[inline(always)]
    pub fn sees(self, holding: Holding) -> Holding {
        Holding { rolls: if self == Self::Off { 0 } else { holding.rolls }, ..holding }
    }

    /// What follows `holding` when a roll leaves all these dice `held`.
    #[inline(always)]
    pub fn next(self, holding: Holding, held: Dice) -> Holding {
        self.sees(Holding { rolls: holding.rolls + 1, kept: held })
    }

    fn most_rolls(self, rules: &Rules) -> u8 {
        if self == Self::Off { 0 } else { rules.most_rolls() }
    }

    /// More than the index of any holding.
    pub fn room(self, rules: &Rules) -> usize {
        DICE_SETS * (usize::from(self.most_rolls(rules)) + 1)
    }

    /// Every holding with dice still to roll, each before any that can follow it.
    pub fn unfinished(self, rules: &Rules) -> impl DoubleEndedIterator<Item = Holding> + use<> {
        let most = rules.dice() - 1;
        (0..self.most_rolls(rules).max(1))
            .flat_map(move |rolls| Dice::up_to(most).map(move |kept| Holding { rolls, kept }))
    }

    pub fn finished(self, rules: &Rules) -> impl Iterator<Item = Holding> + use<> {
        let dice = rules.dice();
        (u8::from(self != Self::Off)..=self.most_rolls(rules))
            .flat_map(move |rolls| Dice::of_size(dice).map(move |kept| Holding { rolls, kept }))
    }

    pub fn ending(self, rules: &Rules, finished: Holding) -> Ending {
        Ending { rank: rules.rank_of(finished.kept), cap: self.cap(finished) }
    }

    /// The cap that a turn would set by ending here, or 0.
    pub fn cap(self, holding: Holding) -> u8 {
        if self == Self::SetsCap { holding.rolls } else { 0 }
    }
}

/// The rules as they bear on one turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course<'a> {
    pub rules: &'a Rules,
    /// The most rolls, if a turn could otherwise take more.
    limit: Option<u8>,
    pub clock: Clock,
}

impl<'a> Course<'a> {
    /// `cap` is the rolls that the first seat used, or 0.
    pub fn new(rules: &'a Rules, cap: u8) -> Self {
        let most = if cap > 0 { cap } else { rules.most_rolls() };
        let limit = rules.can_run_out(most).then_some(most);
        let clock = if rules.leader_caps() && cap == 0 {
            Clock::SetsCap
        } else if rules.leader_caps() || limit.is_some() {
            Clock::Counts
        } else {
            Clock::Off
        };
        Self { rules, limit, clock }
    }

    /// The same for a strategy that may look at the number of the roll.
    pub fn counting(self, counts: bool) -> Self {
        self.at_least(if counts { Clock::Counts } else { Clock::Off })
    }

    pub fn at_least(self, clock: Clock) -> Self {
        Self { clock: self.clock.max(clock), ..self }
    }

    /// The most rolls that can follow the one that is thrown from `holding`.
    pub fn rolls_left(self, holding: Holding) -> u8 {
        let by_dice = if self.rules.must_keep() {
            (self.rules.dice() - holding.kept.len() - 1) as u8
        } else {
            u8::MAX
        };
        self.limit.map_or(by_dice, |limit| by_dice.min(limit.saturating_sub(holding.rolls + 1)))
    }

    pub fn is_last_roll(self, holding: Holding) -> bool {
        self.limit.is_some_and(|limit| holding.rolls + 1 >= limit)
    }

    /// Whether a turn may go on to another roll with this keep.
    #[inline(always)]
    pub fn may_roll_on(self, holding: Holding, keep: Dice) -> bool {
        if self.is_last_roll(holding) || (keep.is_empty() && self.rules.must_keep()) {
            return false;
        }
        !self.rules.keeping.restricts_dice() || self.breach(holding.kept.plus(keep)).is_none()
    }

    /// The house rule that a turn would break by rolling on with these dice.
    pub(super) fn breach(self, held: Dice) -> Option<Breach> {
        self.rules.keeping.breach(&self.rules.scoring, held)
    }

    /// Every different legal keep. Keeping everything always is one, and comes last.
    pub fn keeps(self, holding: Holding, roll: Dice) -> impl Iterator<Item = Dice> + use<'a> {
        roll.parts().iter().copied().filter(move |&keep| self.allows(holding, roll, keep))
    }

    /// Whether this part of a roll is a legal keep.
    #[inline(always)]
    pub fn allows(self, holding: Holding, roll: Dice, keep: Dice) -> bool {
        keep == roll || self.may_roll_on(holding, keep)
    }

    /// Whether a house rule leaves nothing but to keep everything, so that no strategy is asked.
    #[inline(always)]
    pub fn is_forced(self, holding: Holding, roll: Dice) -> bool {
        self.is_last_roll(holding)
            || (self.rules.keeping.restricts_dice()
                && self.keeps(holding, roll).next() == Some(roll))
    }

    /// Whether a turn can come to this, with dice still to roll.
    pub fn can_hold(self, Holding { rolls, kept }: Holding) -> bool {
        let is_in_time = if rolls == 0 {
            kept.is_empty() || self.clock == Clock::Off
        } else {
            let has_kept_enough = !self.rules.must_keep() || usize::from(rolls) <= kept.len();
            has_kept_enough && self.limit.is_none_or(|limit| rolls < limit)
        };
        is_in_time && self.breach(kept).is_none()
    }

    pub fn holdings(self) -> impl DoubleEndedIterator<Item = Holding> + use<'a> {
        self.clock.unfinished(self.rules).filter(move |&holding| self.can_hold(holding))
    }
}
