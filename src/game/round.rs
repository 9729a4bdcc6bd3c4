//! One round, stated plainly: whose turn it is, what they must beat, and who pays whom.
//!
//! The kernels and the exact engine say the same in their own ways, and are tested against this.

use super::{
    Dice, Ending, HeatTerms, Payout, Position, Rank, Rules, Score, Settlement, Situation, Standing,
    TieBreak, Ties, Turn, check_seats,
};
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
/// let payouts = round.payouts().unwrap();
/// assert!(payouts[0].won && !payouts[1].won);
/// assert_eq!([payouts[0].net, payouts[1].net], [1.0, -1.0]);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    rules: Rules,
    settlement: Settlement,
    /// The seats of the current heat, and how many of them have played.
    heat: Vec<usize>,
    played: usize,
    replays: usize,
    /// The rolls that the heat's first seat used, where those are the most.
    cap: u8,
    /// The score that decides the round so far: the best, or where the loser pays the worst.
    lead: Option<Rank>,
    leaders: Vec<usize>,
    /// The antes that each seat owes the pot, for its busts and for each heat that has ended.
    paid: Vec<u64>,
    /// Absent once the round is over.
    turn: Option<Turn>,
}

impl Round {
    /// A round at a table of 2 to 1,000 seats, each of which has anted.
    pub fn new(rules: &Rules, seats: usize) -> Result<Self> {
        check_seats(seats)?;
        let ties = rules.ties_or(Ties::Playoff);
        let settlement = Settlement::new(rules, ties)?;
        if ties.are_replayed() && rules.has_one_outcome() {
            let problem = "every turn scores the same under these rules, so no replay could end";
            return Err(Error::endless(problem, "use the tie rule `split`").about(Setting::Ties));
        }
        let mut round = Self {
            rules: rules.clone(),
            settlement,
            heat: (0..seats).collect(),
            played: 0,
            replays: 0,
            cap: 0,
            lead: None,
            leaders: Vec::new(),
            paid: vec![0; seats],
            turn: None,
        };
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
        let score = turn.score();
        if let Some(ending) = turn.ending() {
            self.end_turn(ending);
        }
        Ok(score)
    }

    /// What each seat takes, once the round is over.
    pub fn payouts(&self) -> Option<Vec<Payout>> {
        if self.turn.is_some() {
            return None;
        }
        let sharers = match self.settlement.tie_break() {
            TieBreak::First => &self.leaders[..1],
            TieBreak::Last => &self.leaders[self.leaders.len() - 1..],
            TieBreak::Share | TieBreak::Playoff | TieBreak::Carry => &self.leaders[..],
        };
        let seats = self.paid.len();
        let pot = self.pot() as f64;
        let mut payouts = Vec::new();
        for (seat, &paid) in self.paid.iter().enumerate() {
            let share = if sharers.contains(&seat) { 1.0 / sharers.len() as f64 } else { 0.0 };
            payouts.push(self.settlement.payout(share, seats, pot, paid as f64));
        }
        Some(payouts)
    }

    /// The antes that are owed to the pot so far.
    pub(crate) fn pot(&self) -> u64 {
        self.paid.iter().sum()
    }

    pub(super) fn turn_mut(&mut self) -> Option<&mut Turn> {
        self.turn.as_mut()
    }

    fn terms(&self) -> HeatTerms {
        let ties = self.settlement.ties();
        HeatTerms {
            ties,
            is_playoff: self.replays > 0 && ties == Ties::Playoff,
            is_for_a_pot: !self.rules.loser_pays(),
        }
    }

    fn begin_turn(&mut self) {
        let after = self.heat.len() - 1 - self.played;
        let situation = Situation::in_heat(self.cap, self.lead, after);
        let standing = Standing {
            seat: Some(self.played),
            tied: self.leaders.len().max(1),
            heat: Some(self.terms()),
        };
        self.turn = Some(Turn::in_round(&self.rules, situation, standing));
    }

    /// Ends the current turn so, however it was played.
    pub(crate) fn end_turn(&mut self, Ending { rank, cap }: Ending) {
        let seat = self.heat[self.played];
        self.cap = self.cap.max(cap);
        if !self.terms().is_playoff {
            self.paid[seat] += u64::from(self.settlement.fine(rank));
        }
        let lead = match self.lead {
            Some(lead) if self.settlement.contest(self.lead, rank).is_le() => lead,
            _ => {
                self.leaders.clear();
                rank
            }
        };
        self.lead = Some(lead);
        if rank == lead {
            self.leaders.push(seat);
        }
        self.played += 1;
        if self.played < self.heat.len() { self.begin_turn() } else { self.end_heat(lead) }
    }

    fn end_heat(&mut self, lead: Rank) {
        if !self.terms().is_playoff {
            let ante = self.settlement.ante(lead, self.leaders.len());
            for paid in &mut self.paid {
                *paid += u64::from(ante);
            }
        }
        let ties = self.settlement.ties();
        if self.leaders.len() == 1 || !ties.are_replayed() {
            self.turn = None;
            return;
        }
        if ties == Ties::Playoff {
            self.heat.clone_from(&self.leaders);
        }
        self.played = 0;
        self.cap = 0;
        self.lead = None;
        self.leaders.clear();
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

    fn payouts(toml: &str, hands: &str) -> Vec<Payout> {
        let mut round = Round::new(&rules(toml), 3).unwrap();
        for hand in hands.split(' ') {
            assert!(round.payouts().is_none());
            round.roll(hand.parse().unwrap()).unwrap();
            round.keep(hand.parse().unwrap()).unwrap();
        }
        round.payouts().unwrap()
    }

    fn nets(toml: &str, hands: &str) -> Vec<f64> {
        payouts(toml, hands).iter().map(|payout| payout.net).collect()
    }

    #[test]
    fn a_payout_says_who_won() {
        let won = |toml, hands| -> Vec<bool> {
            payouts(toml, hands).iter().map(|payout| payout.won).collect()
        };
        assert_eq!(won("", "145555 222222 146666"), [false, false, true]);
        assert_eq!(won("ties = 'split'", "145555 222222 145555"), [true, false, true]);
        assert_eq!(won("stakes = 'loser-pays'", "145555 222222 146666"), [true, false, true]);
        // A pot is won even by those who only get their own money back.
        let all_bust = "222222 222222 222222";
        assert_eq!(won("ties = 'split'\nbust_pays = 1", all_bust), [true, true, true]);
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
