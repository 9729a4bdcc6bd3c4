//! One race, stated plainly: the seats take turns, and the first to reach the goal wins.
//!
//! The kernel and the exact engine say the same in their own ways, and are tested against this.

use super::{
    Dice, Ending, Game, Payout, Position, Rules, Score, Situation, Standing, Totals, Turn,
    check_seats,
};
use crate::message::{Error, Result};

/// A race to the rules' [total](Rules::race_to) that a program steps through, as it would a
/// [`Round`](crate::Round). Seats are numbered from 0, and seat 0 starts.
///
/// In its positions, [`Player::optimal`](crate::Player::optimal) and an [`Advisor`](crate::Advisor)
/// play for the race, knowing the totals. They refuse one of more than two seats, or with over 300
/// points to go. Other players see only the turn's target.
///
/// ```
/// use midnight_sim::{Race, Rules};
///
/// let mut race = Race::new(&Rules::default().with_race_to(40)?, 2)?;
/// for hand in ["145555", "146666", "222222", "144444"] {
///     race.roll(hand.parse()?)?;
///     race.keep(hand.parse()?)?;
/// }
/// assert_eq!(race.totals(), [20, 40]);
/// assert!(race.payouts().unwrap()[1].won);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Race {
    rules: Rules,
    totals: Vec<u32>,
    /// Whose turn it is, or who has won.
    seat: usize,
    /// Absent once the race is over.
    turn: Option<Turn>,
}

impl Race {
    /// A race of 2 to 1,000 seats, none of which has scored.
    pub fn new(rules: &Rules, seats: usize) -> Result<Self> {
        check_seats(seats)?;
        Game::Race { goal: rules.race_to() }.check(rules)?;
        let mut race = Self { rules: rules.clone(), totals: vec![0; seats], seat: 0, turn: None };
        race.begin_turn();
        Ok(race)
    }

    /// Whose turn it is, until the race is over.
    pub fn seat(&self) -> Option<usize> {
        self.turn.is_some().then_some(self.seat)
    }

    /// The turn being played, until the race is over. Once it can reach the goal, its target is one
    /// point less than it needs.
    pub fn turn(&self) -> Option<&Turn> {
        self.turn.as_ref()
    }

    /// Each seat's points so far.
    pub fn totals(&self) -> &[u32] {
        &self.totals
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

    /// What each seat takes, once the race is over. The winner takes one ante from each of the
    /// others, whatever the stakes of a round.
    pub fn payouts(&self) -> Option<Vec<Payout>> {
        if self.turn.is_some() {
            return None;
        }
        let seats = self.totals.len();
        let mut payouts = vec![Payout { pot_share: 0.0, net: -1.0, won: false }; seats];
        payouts[self.seat] = Payout { pot_share: 1.0, net: (seats - 1) as f64, won: true };
        Some(payouts)
    }

    /// The points that a seat still needs.
    pub(crate) fn to_go(&self, seat: usize) -> u32 {
        self.rules.race_to().saturating_sub(self.totals[seat])
    }

    fn begin_turn(&mut self) {
        let rivals = (0..self.totals.len()).filter(|&seat| seat != self.seat);
        let totals = Totals {
            to_go: self.to_go(self.seat) as u16,
            rival_to_go: rivals.map(|rival| self.to_go(rival)).min().unwrap_or(0) as u16,
            rivals: self.totals.len() as u16 - 1,
        };
        let situation = Situation::with_totals(&self.rules, totals);
        self.turn = Some(Turn::in_round(&self.rules, situation, Standing::default()));
    }

    /// Ends the current turn so, however it was played.
    pub(crate) fn end_turn(&mut self, ending: Ending) {
        self.totals[self.seat] += u32::from(self.rules.number(ending.rank));
        if self.to_go(self.seat) == 0 {
            self.turn = None;
            return;
        }
        self.seat = (self.seat + 1) % self.totals.len();
        self.begin_turn();
    }
}

fn over() -> Error {
    Error::input("the race is over", "read its payouts, and start another")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rules;

    fn bank(race: &mut Race, hand: &str) -> Option<Score> {
        race.roll(hand.parse().unwrap()).unwrap();
        race.keep(hand.parse().unwrap()).unwrap()
    }

    #[test]
    fn the_first_to_the_goal_wins_and_nobody_else_rolls() {
        let mut race = Race::new(&rules("race_to = 30\nstakes = 'loser-pays'"), 3).unwrap();
        let mut seats = Vec::new();
        for hand in ["145555", "146666", "222222", "141116"] {
            seats.extend(race.seat());
            bank(&mut race, hand);
        }
        assert_eq!(seats, [0, 1, 2, 0]);
        assert!(race.payouts().is_none());
        assert_eq!(bank(&mut race, "146666"), Some(Score::Points(24)));
        assert_eq!(race.totals(), [29, 48, 0]);
        assert_eq!(race.seat(), None);
        let nets: Vec<f64> = race.payouts().unwrap().iter().map(|payout| payout.net).collect();
        assert_eq!(nets, [-1.0, 2.0, -1.0]);
        assert!(race.roll("146666".parse().unwrap()).unwrap_err().to_string().contains("is over"));
    }

    #[test]
    fn a_turn_has_a_target_once_it_can_reach_the_goal() {
        let mut race = Race::new(&rules("race_to = 44"), 2).unwrap();
        let mut targets = Vec::new();
        for hand in ["145555", "145554", "145554", "222222", "222222"] {
            targets.push(race.turn().unwrap().target());
            bank(&mut race, hand);
        }
        assert_eq!(targets, [None, None, Some(Score::Points(23)), None, Some(Score::Points(4))]);
    }

    #[test]
    fn a_race_that_cannot_be_run_is_refused() {
        let error = |toml, seats| Race::new(&rules(toml), seats).unwrap_err().to_string();
        assert!(error("", 1).contains("at least 2 players"));
        assert!(error("wins = 'low'", 2).contains("lowest score wins"));
        assert!(error("rolls = 'leader'", 2).contains("no first seat"));
        assert!(error("values = [0, 0, 0, 0, 0, 0]", 2).contains("never end"));
    }
}
