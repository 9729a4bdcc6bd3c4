//! A match, for programs that step through one.

use super::stepped::stepped;
use super::{Contest, Dice, Payout, Position, Rules, Score, SteppedContest, Turn};
use crate::message::Result;

/// A match that a program steps through: so many turns each, in seat order, and the best total
/// wins. Seats are numbered from 0.
///
/// Level totals are split unless the rules say otherwise.
///
/// ```
/// use midnight_sim::{Match, Rules};
///
/// let mut game = Match::new(&Rules::default(), 2, 2)?;
/// for hand in ["145555", "146666", "145556", "144444"] {
///     game.roll(hand.parse()?)?;
///     game.keep(hand.parse()?)?;
/// }
/// assert_eq!(game.totals(), [41, 40]);
/// assert!(game.payouts().unwrap()[0].won);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Match(SteppedContest);

impl Match {
    /// A match of 2 to 1,000 seats and 1 to 100 rounds.
    pub fn new(rules: &Rules, seats: usize, rounds: u32) -> Result<Self> {
        SteppedContest::new(rules, Contest::match_of(rules, rounds), seats).map(Self)
    }

    /// Whose turn it is, until the match is over.
    pub fn seat(&self) -> Option<usize> {
        self.0.seat()
    }

    /// The turn being played, until the match is over. In the last round, its target would tie the
    /// best finished total.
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

    /// What each seat takes, once the match is over. Each antes one, whatever the stakes of a round.
    /// The winners share those antes.
    pub fn payouts(&self) -> Option<Vec<Payout>> {
        self.0.payouts()
    }
}

stepped!(Match);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rules;

    /// The seats that played these hands, and each seat's share of the win.
    fn play(toml: &str, seats: usize, rounds: u32, hands: &str) -> (Vec<usize>, Vec<f64>) {
        let mut game = Match::new(&rules(toml), seats, rounds).unwrap();
        let mut order = Vec::new();
        for hand in hands.split(' ') {
            order.push(game.seat().unwrap());
            game.roll(hand.parse().unwrap()).unwrap();
            game.keep(hand.parse().unwrap()).unwrap();
        }
        assert!(game.keep(Dice::NONE).unwrap_err().to_string().contains("the match is over"));
        (order, game.payouts().unwrap().iter().map(|payout| payout.pot_share).collect())
    }

    const FIRST_AND_LAST_LEVEL: &str = "145555 146666 144444 144444 222222 145555";

    #[test]
    fn level_totals_go_by_the_tie_rule() {
        let shares = |toml| play(toml, 3, 2, FIRST_AND_LAST_LEVEL).1;
        assert_eq!(shares(""), [0.5, 0.0, 0.5]);
        assert_eq!(shares("ties = 'earlier'"), [1.0, 0.0, 0.0]);
        assert_eq!(shares("ties = 'later'\nstakes = 'loser-pays'"), [0.0, 0.0, 1.0]);
    }

    #[test]
    fn a_playoff_is_a_round_for_a_pot_among_the_level_seats() {
        let hands = format!("{FIRST_AND_LAST_LEVEL} 145555 145555 144444 146666");
        let (order, shares) = play("ties = 'playoff'\nstakes = 'loser-pays'", 3, 2, &hands);
        assert_eq!(order[6..], [0, 2, 0, 2]);
        assert_eq!(shares, [0.0, 0.0, 1.0]);
    }

    #[test]
    fn where_low_wins_the_lowest_total_does_and_a_bust_adds_most() {
        // 25 and 4, against 24 and 4.
        assert_eq!(play("wins = 'low'", 2, 2, "222222 146666 141111 141111").1, [0.0, 1.0]);
    }

    #[test]
    fn a_match_that_cannot_be_played_is_refused() {
        let error = |toml, rounds| Match::new(&rules(toml), 2, rounds).unwrap_err().to_string();
        assert!(error("", 0).contains("1 to 100"));
        assert!(error("", 101).contains("1 to 100"));
        assert!(error("ties = 'carry'", 3).contains("no pot to carry"));
        assert!(error("rolls = 'leader'", 3).contains("first seat caps"));
    }
}
