//! One round, stated plainly: whose turn it is, what they must beat, and who pays whom.
//!
//! The kernels and the exact engine say the same in their own ways, and are tested against this.

use super::{Dice, Position, Rank, Rules, Score, Situation, Standing, Ties, Turn, check_seats};
use crate::message::{Error, Result, Setting};

/// A round that a program steps through. Seats are numbered from 0.
///
/// Ties are played off unless the rules say otherwise.
///
/// ```
/// use midnight_sim::{Round, Rules};
///
/// let mut round = Round::new(&Rules::default(), 2)?;
/// // A tie on 20, and then the playoff.
/// for hand in ["145555", "144466", "146666", "222222"] {
///     round.roll(hand.parse()?)?;
///     round.keep(hand.parse()?)?;
/// }
/// let nets: Vec<f64> = round.payouts().unwrap().iter().map(|seat| seat.net).collect();
/// assert_eq!((round.seat(), nets), (None, vec![1.0, -1.0]));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    rules: Rules,
    /// The seats of the current heat, and how many of them have played.
    heat: Vec<usize>,
    played: usize,
    replays: usize,
    /// The rolls that the heat's first seat used, where those are the most.
    cap: u8,
    /// The score that decides the round so far: the best, or where the loser pays the worst.
    lead: Option<Rank>,
    leaders: Vec<usize>,
    /// The antes that each seat has put in.
    paid: Vec<u64>,
    /// Absent once the round is over.
    turn: Option<Turn>,
}

/// What one seat takes from a [`Round`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Payout {
    /// Its part of the pot, from 0 to 1. Where the loser pays, its part of what the other seats are
    /// paid.
    pub pot_share: f64,
    /// The antes that it won, less those that it paid.
    pub net: f64,
}

impl Round {
    /// A round at a table of 2 to 1,000 seats, each of which has anted.
    pub fn new(rules: &Rules, seats: usize) -> Result<Self> {
        check_seats(seats)?;
        let mut round = Self {
            rules: rules.clone(),
            heat: (0..seats).collect(),
            played: 0,
            replays: 0,
            cap: 0,
            lead: None,
            leaders: Vec::new(),
            paid: vec![1; seats],
            turn: None,
        };
        rules.check_ties(round.ties())?;
        if matches!(round.ties(), Ties::Playoff | Ties::Carry) && rules.has_one_outcome() {
            let problem = "every turn scores the same under these rules, so no replay could end";
            return Err(Error::endless(problem, "use the tie rule `split`").about(Setting::Ties));
        }
        round.begin_turn();
        Ok(round)
    }

    /// Whose turn it is, until the round is over.
    pub fn seat(&self) -> Option<usize> {
        self.heat.get(self.played).copied()
    }

    /// The turn being played, until the round is over.
    pub fn turn(&self) -> Option<&Turn> {
        self.turn.as_ref()
    }

    /// The seats that hold the target in the current heat.
    pub fn holders(&self) -> &[usize] {
        &self.leaders
    }

    /// How many times a tie has been played off or carried.
    pub fn replays(&self) -> usize {
        self.replays
    }

    /// Puts the current seat's throw on the table, as [`Turn::roll`] does.
    pub fn roll(&mut self, dice: Dice) -> Result<Position<'_>> {
        self.turn.as_mut().ok_or_else(over)?.roll(dice)
    }

    /// Keeps for the current seat. If that ends its turn, gives its score and moves on.
    pub fn keep(&mut self, dice: Dice) -> Result<Option<Score>> {
        let turn = self.turn.as_mut().ok_or_else(over)?;
        turn.keep(dice)?;
        let (score, rolls) = (turn.score(), turn.holding.rolls);
        score.inspect(|&score| self.end_turn(self.rules.rank(score), rolls));
        Ok(score)
    }

    /// What each seat takes, once the round is over.
    pub fn payouts(&self) -> Option<Vec<Payout>> {
        let picked = match self.rules.picking(self.ties()) {
            _ if self.turn.is_some() => return None,
            Ties::Earlier => &self.leaders[..1],
            Ties::Later => &self.leaders[self.leaders.len() - 1..],
            Ties::Split | Ties::Playoff | Ties::Carry => &self.leaders[..],
        };
        let pot = self.paid.iter().sum::<u64>() as f64;
        let payout = |(seat, &paid): (usize, &u64)| {
            let (share, seats) =
                (f64::from(picked.contains(&seat)) / picked.len() as f64, self.paid.len() as f64);
            match self.rules.loser_pays() {
                true => {
                    Payout { pot_share: (1.0 - share) / (seats - 1.0), net: 1.0 - share * seats }
                }
                false => Payout { pot_share: share, net: share * pot - paid as f64 },
            }
        };
        Some(self.paid.iter().enumerate().map(payout).collect())
    }

    fn ties(&self) -> Ties {
        self.rules.ties_or(Ties::Playoff)
    }

    /// A playoff costs and pays nothing more, but each deal for a carried pot is a full one.
    fn money_moves(&self) -> bool {
        self.replays == 0 || self.ties() == Ties::Carry
    }

    fn begin_turn(&mut self) {
        let situation = Situation {
            cap: self.cap,
            target: self.lead,
            after: self.heat.len() - 1 - self.played,
        };
        let heat = Some((self.ties(), self.money_moves()));
        let standing = Standing { seat: Some(self.played), tied: self.leaders.len().max(1), heat };
        self.turn = Some(Turn::in_round(&self.rules, situation, standing));
    }

    fn end_turn(&mut self, rank: Rank, rolls: u8) {
        if self.played == 0 && self.rules.leader_caps() {
            self.cap = rolls;
        }
        let seat = self.heat[self.played];
        if rank == Rank::BUST && self.money_moves() {
            self.paid[seat] += u64::from(self.rules.bust_pays());
        }
        if self.rules.contest(self.lead, rank).is_gt() {
            (self.lead, self.leaders) = (Some(rank), Vec::new());
        }
        if Some(rank) == self.lead {
            self.leaders.push(seat);
        }
        self.played += 1;
        if self.played < self.heat.len() { self.begin_turn() } else { self.end_heat() }
    }

    fn end_heat(&mut self) {
        let is_tied = self.leaders.len() > 1;
        if !is_tied && self.lead == Some(self.rules.midnight()) && self.money_moves() {
            // This takes the place of the ante.
            let price = u64::from(self.rules.midnight_pays());
            self.paid.iter_mut().for_each(|paid| *paid = *paid + price - 1);
        }
        match self.ties() {
            Ties::Playoff if is_tied => self.heat.clone_from(&self.leaders),
            Ties::Carry if is_tied => self.paid.iter_mut().for_each(|paid| *paid += 1),
            _ => return self.turn = None,
        }
        (self.played, self.cap, self.lead, self.leaders) = (0, 0, None, Vec::new());
        self.replays += 1;
        self.begin_turn();
    }
}

fn over() -> Error {
    Error::input("the round is over", "read its payouts, and start another")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rules;

    fn nets(toml: &str, hands: &str) -> Vec<f64> {
        let mut round = Round::new(&rules(toml), 3).unwrap();
        for hand in hands.split(' ') {
            assert!(round.payouts().is_none());
            round.roll(hand.parse().unwrap()).unwrap();
            round.keep(hand.parse().unwrap()).unwrap();
        }
        round.payouts().unwrap().iter().map(|payout| payout.net).collect()
    }

    #[test]
    fn a_round_that_could_never_end_is_refused() {
        let level = "qualifiers = []\nvalues = [1, 1, 1, 1, 1, 1]";
        assert!(matches!(Round::new(&rules(level), 2), Err(Error::Endless { .. })));
        assert!(Round::new(&rules(level).with_ties(Ties::Split), 2).is_ok());
    }

    #[test]
    fn each_tie_rule_pays_as_it_says() {
        let tie = "145555 222222 145555";
        assert_eq!(nets("ties = 'split'", tie), [0.5, -1.0, 0.5]);
        assert_eq!(nets("ties = 'earlier'", tie), [2.0, -1.0, -1.0]);
        assert_eq!(nets("ties = 'later'\nbust_pays = 2", tie), [-1.0, -3.0, 4.0]);
        let buying = |ties: &str| {
            nets(&format!("stakes = 'loser-pays'\nties = '{ties}'"), "222222 145555 333333")
        };
        assert_eq!(
            ["split", "earlier", "later"].map(buying),
            [[-0.5, 1.0, -0.5], [1.0, 1.0, -2.0], [-2.0, 1.0, 1.0]]
        );
        let side = "bust_pays = 2\nmidnight_pays = 5";
        assert_eq!(nets(side, &format!("{tie} 222222 146666")), [-1.0, -3.0, 4.0]);
        let carried =
            nets(&format!("{side}\nties = 'carry'"), &format!("{tie} 222222 146666 145555"));
        assert_eq!(carried, [-8.0, 14.0, -6.0]);
    }
}
