//! A race, for programs that step through one.

use super::stepped::stepped;
use super::{Contest, Dice, Payout, Position, Rules, Score, SteppedContest, Turn};
use crate::message::Result;

/// A race to the rules' [total](Rules::race_to) that a program steps through, as it would a
/// [`Round`](crate::Round). Seats are numbered from 0, and seat 0 starts.
///
/// The first to the goal wins. Under [equal turns](Rules::equal_turns) the round is finished, and
/// the highest total wins. Level totals are then split unless the rules say otherwise.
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
pub struct Race(SteppedContest);

impl Race {
    /// A race of 2 to 1,000 seats, none of which has scored.
    pub fn new(rules: &Rules, seats: usize) -> Result<Self> {
        SteppedContest::new(rules, Contest::race(rules), seats).map(Self)
    }

    /// Whose turn it is, until the race is over.
    pub fn seat(&self) -> Option<usize> {
        self.0.seat()
    }

    /// The turn being played, until the race is over. Once it can reach the goal, its target is one
    /// point less than it needs. Once another seat has, its target would tie the best total.
    pub fn turn(&self) -> Option<&Turn> {
        self.0.turn()
    }

    /// Each seat's points so far. A playoff adds none.
    pub fn totals(&self) -> &[u32] {
        self.0.totals()
    }

    /// Puts the current seat's throw on the table, as [`Turn::roll`] does.
    pub fn roll(&mut self, dice: Dice) -> Result<Position<'_>> {
        self.0.roll(dice)
    }

    /// Keeps for the current seat. If that ends its turn, gives its score and moves on.
    pub fn keep(&mut self, dice: Dice) -> Result<Option<Score>> {
        self.0.keep(dice)
    }

    /// What each seat takes, once the race is over. Each antes one, whatever the stakes of a round.
    /// The winners share those antes.
    pub fn payouts(&self) -> Option<Vec<Payout>> {
        self.0.payouts()
    }
}

stepped!(Race);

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
    fn under_equal_turns_the_round_is_finished_and_the_highest_total_wins() {
        let mut race = Race::new(&rules("race_to = 20\nequal_turns = true"), 4).unwrap();
        let mut faced = Vec::new();
        for hand in ["141116", "145555", "146666", "146666"] {
            let turn = race.turn().unwrap();
            faced.push((turn.target().unwrap().to_string(), turn.after()));
            bank(&mut race, hand);
        }
        let expected = [("19", 0), ("19", 0), ("20", 1), ("24", 0)];
        assert_eq!(faced, expected.map(|(target, after)| (target.to_owned(), after)));
        let nets: Vec<f64> = race.payouts().unwrap().iter().map(|payout| payout.net).collect();
        assert_eq!(nets, [-1.0, -1.0, 1.0, 1.0]);
    }

    #[test]
    fn a_race_that_cannot_be_run_is_refused() {
        let error = |toml, seats| Race::new(&rules(toml), seats).unwrap_err().to_string();
        assert!(error("", 1).contains("at least 2 players"));
        assert!(error("wins = 'low'", 2).contains("lowest score wins"));
        assert!(error("rolls = 'leader'", 2).contains("no first seat"));
        assert!(error("values = [0, 0, 0, 0, 0, 0]", 2).contains("never end"));
        assert!(error("equal_turns = true\nties = 'carry'", 2).contains("no pot to carry"));
    }
}
