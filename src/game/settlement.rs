//! Who leads a round, what becomes of a tie, and who pays what.
//!
//! The stepped round, the exact engine and the kernel all ask this, and none of them knows the
//! stakes. Each finds the *leaders*, who hold the deciding score, and the *share* of the round that
//! the tie rule gives each of them. It then reckons as if that were a share of the pot. Where the
//! loser pays, the leaders hold the worst score, and the figures are turned round last of all.
//!
//! Say that two of three seats tie on the worst score and split the bill. Each has a share of 1/2,
//! and would gain 3/2 - 1 antes from a pot. Turned round, each loses 1/2 and the third seat gains
//! 1.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::{MOST_RANKS, Rank, Rules, Ties};
use crate::message::{Error, Result, Setting};

/// What one seat takes from a [`Stepped`](crate::Stepped) game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Payout {
    /// Its part of the pot, from 0 to 1. Where the loser pays, its part of what the other seats are
    /// paid.
    pub pot_share: f64,
    /// The antes that it won, less those that it paid.
    pub net: f64,
    /// Whether it takes any of the pot. Where the loser pays, whether it pays none of the bill.
    pub won: bool,
}

/// The stakes and the tie rule of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Settlement {
    ties: Ties,
    loser_pays: bool,
    bust_pays: u16,
    midnight_pays: u16,
    midnight: Rank,
}

/// What becomes of leaders who are tied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TieBreak {
    /// They play another heat among themselves.
    Playoff,
    /// Everybody antes and plays again.
    Carry,
    /// They have equal shares.
    Share,
    /// The first of them has the whole share.
    First,
    /// The last of them has it.
    Last,
}

impl Settlement {
    /// Refuses a tie rule that these rules cannot have.
    pub fn new(rules: &Rules, ties: Ties) -> Result<Self> {
        if rules.loser_pays && ties == Ties::Carry {
            let problem = "where the loser pays there is no pot to carry";
            let fix = "use the tie rule `playoff`, `split`, `earlier` or `later`";
            return Err(Error::input(problem, fix).about(Setting::Ties));
        }
        Ok(Self::unchecked(rules, ties))
    }

    fn unchecked(rules: &Rules, ties: Ties) -> Self {
        Self {
            ties,
            loser_pays: rules.loser_pays,
            bust_pays: rules.bust_pays,
            midnight_pays: rules.midnight_pays,
            midnight: rules.midnight(),
        }
    }

    /// The same with nothing at stake but the antes, as in a playoff.
    pub fn without_side_payments(self) -> Self {
        Self { bust_pays: 0, midnight_pays: 1, ..self }
    }

    pub fn has_side_payments(self) -> bool {
        self != self.without_side_payments()
    }

    pub fn ties(self) -> Ties {
        self.ties
    }

    /// A tie rule names the seat that it favours, so the other one gets a bill.
    #[inline(always)]
    pub fn tie_break(self) -> TieBreak {
        match self.ties {
            Ties::Playoff => TieBreak::Playoff,
            Ties::Carry => TieBreak::Carry,
            Ties::Split => TieBreak::Share,
            Ties::Earlier if self.loser_pays => TieBreak::Last,
            Ties::Later if self.loser_pays => TieBreak::First,
            Ties::Earlier => TieBreak::First,
            Ties::Later => TieBreak::Last,
        }
    }

    /// The error for ties that are replayed and practically never settled.
    pub fn endless(self) -> Error {
        let problem = format!(
            "with `{}` ties this round would practically never end: over 99.9% of its replays tie \
             again",
            self.ties
        );
        let fix = "use the tie rule `split`, `earlier` or `later`, fewer seats, or rules under \
                   which scores differ";
        Error::endless(problem, fix).about(Setting::Ties)
    }

    /// A rank in the order of leading: the greatest leads. A second call turns it back.
    #[inline(always)]
    pub fn in_leading_order(self, rank: Rank) -> Rank {
        let flip = if self.loser_pays { MOST_RANKS as u8 - 1 } else { 0 };
        Rank(rank.0 ^ flip)
    }

    /// Whether scoring `rank` takes the `lead`, shares it or leaves it.
    #[inline(always)]
    pub fn contest(self, lead: Option<Rank>, rank: Rank) -> Ordering {
        match lead {
            Some(lead) => self.in_leading_order(rank).cmp(&self.in_leading_order(lead)),
            None => Ordering::Greater,
        }
    }

    /// The antes that every seat puts in for a heat that ends with so many `leaders` on `lead`.
    #[inline(always)]
    pub fn ante(self, lead: Rank, leaders: usize) -> u16 {
        let is_lone_midnight = (lead.0 == self.midnight.0) & (leaders == 1);
        if is_lone_midnight { self.midnight_pays } else { 1 }
    }

    /// The extra antes that a seat puts in for scoring `rank`.
    #[inline(always)]
    pub fn fine(self, rank: Rank) -> u16 {
        if rank == Rank::BUST { self.bust_pays } else { 0 }
    }

    /// Whether every round ends with one seat taking one ante from each of the others.
    pub fn is_plain(self) -> bool {
        !self.loser_pays
            && !self.has_side_payments()
            && !matches!(self.ties, Ties::Split | Ties::Carry)
    }

    /// What a seat with this `share` takes, when it has `paid` so much into the `pot`.
    pub fn payout(self, share: f64, seats: usize, pot: f64, paid: f64) -> Payout {
        Payout {
            pot_share: self.pot_share(share, seats),
            net: self.net(share * pot - paid),
            won: if self.loser_pays { share == 0.0 } else { share > 0.0 },
        }
    }

    /// A seat's net, from what it would gain if its share were of the pot.
    #[inline(always)]
    pub fn net(self, gain: f64) -> f64 {
        // Subtracting, unlike negating, never makes a minus zero.
        if self.loser_pays { 0.0 - gain } else { gain }
    }

    /// How much of a win this `share` is. Where the loser pays, not paying is a whole win.
    #[inline(always)]
    pub fn win(self, share: f64) -> f64 {
        if self.loser_pays { (1.0 - share).max(0.0) } else { share }
    }

    /// How many of so many seats have a whole win, when there is no tie.
    #[inline(always)]
    pub fn winners(self, seats: usize) -> f64 {
        if self.loser_pays { (seats - 1) as f64 } else { 1.0 }
    }

    /// A seat's [`Payout::pot_share`], from its `share`.
    #[inline(always)]
    pub fn pot_share(self, share: f64, seats: usize) -> f64 {
        if self.loser_pays { (1.0 - share) / self.winners(seats) } else { share }
    }

    /// The least and the most that a seat can net from a round of so many `deals`.
    pub fn nets(self, seats: usize, deals: f64) -> RangeInclusive<f64> {
        let most_paid = (f64::from(self.midnight_pays.max(1)) + f64::from(self.bust_pays)) * deals;
        let with_no_share = self.net(-most_paid);
        let with_all = self.net(most_paid * (seats - 1) as f64);
        with_no_share.min(with_all)..=with_no_share.max(with_all)
    }
}

impl Rules {
    /// The score that decides a heat, once `rank` has joined those so far.
    pub(crate) fn lead_after(&self, lead: Option<Rank>, rank: Rank) -> Rank {
        let settlement = Settlement::unchecked(self, Ties::Split);
        lead.filter(|_| settlement.contest(lead, rank).is_le()).unwrap_or(rank)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rules;

    fn settlement(toml: &str) -> Settlement {
        Settlement::new(&rules(toml), Ties::Earlier).unwrap()
    }

    #[test]
    fn the_best_score_leads_for_a_pot_and_the_worst_for_a_bill() {
        let pot = settlement("");
        let bill = settlement("stakes = 'loser-pays'");
        for lead in (0..MOST_RANKS as u8).map(Rank) {
            for rank in (0..MOST_RANKS as u8).map(Rank) {
                assert_eq!(pot.contest(Some(lead), rank), rank.cmp(&lead));
                assert_eq!(bill.contest(Some(lead), rank), lead.cmp(&rank));
            }
        }
        assert_eq!(pot.tie_break(), TieBreak::First);
        assert_eq!(bill.tie_break(), TieBreak::Last);
    }

    #[test]
    fn a_bill_is_a_pot_with_the_money_going_the_other_way() {
        let bill = settlement("stakes = 'loser-pays'");
        assert_eq!(
            bill.payout(0.5, 3, 3.0, 1.0),
            Payout { pot_share: 0.25, net: -0.5, won: false }
        );
        assert_eq!(bill.payout(0.0, 3, 3.0, 1.0), Payout { pot_share: 0.5, net: 1.0, won: true });
        assert_eq!(bill.nets(3, 1.0), -2.0..=1.0);
        assert_eq!(settlement("bust_pays = 2").nets(3, 2.0), -6.0..=12.0);
    }
}
