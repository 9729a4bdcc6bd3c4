//! How a race or a match stands between two turns, and how a score moves it on.

use super::{Contest, LONGEST_RACE, Outlook, Rank, Rules, Situation, check_seats};
use crate::message::words::{counted, grouped};
use crate::message::{Error, Result, Setting};

/// How a race or a match stands before a turn. A [`Position`](crate::Position) that
/// [has one](crate::Position::with_scoreboard) is played for the whole game.
///
/// ```
/// use midnight_sim::{Position, Rules, Score, Scoreboard};
///
/// let rules = Rules::default();
/// // The last turn of a match of three seats, 17 points behind the leader.
/// let board = Scoreboard::in_match(&rules, &[40, 57, 52], 0, 0)?;
/// assert_eq!((board.seat(), board.totals()), (2, &[57, 52, 40][..]));
///
/// let position = Position::new(&rules, "14".parse()?, "6652".parse()?)?.with_scoreboard(&board)?;
/// assert_eq!((position.lead(), position.target()), (-17, Some(Score::Points(17))));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scoreboard {
    contest: Contest,
    totals: Vec<u32>,
    seat: usize,
    turns_left: u32,
}

impl Scoreboard {
    /// A race to the rules' total. `totals` has that of the player about to roll, and then the
    /// others' in order of play. The first `after` of those have yet to roll in this round, which
    /// matters only under [equal turns](Rules::equal_turns).
    pub fn in_race(rules: &Rules, totals: &[u32], after: usize) -> Result<Self> {
        let board = Self::of_given(rules, Contest::race(rules), totals, after)?;
        let goal = rules.race_to();
        for (seat, &total) in board.totals.iter().enumerate() {
            if total < goal {
                continue;
            }
            if !rules.equal_turns() {
                let problem = format!("a total of {total} has already won the race to {goal}");
                return Err(past_the_goal(problem, "give totals below the goal"));
            }
            if seat >= board.seat {
                let problem = format!("a total of {total} has no more turns in a race to {goal}");
                let fix = "give totals below the goal for the player and the seats to come";
                return Err(past_the_goal(problem, fix));
            }
        }
        board.check(rules)?;
        Ok(board)
    }

    /// The same for a match in which the player has `turns_left` turns after this one.
    pub fn in_match(rules: &Rules, totals: &[u32], turns_left: u32, after: usize) -> Result<Self> {
        let contest = Contest::match_of(rules, turns_left.saturating_add(1));
        if let Some(&total) = totals.iter().find(|&&total| total > LONGEST_RACE) {
            let problem =
                format!("a total of {} is past the limit of 10,000", grouped(total.into()));
            return Err(Error::input(problem, "check the totals"));
        }
        Self::of_given(rules, contest, totals, after)
    }

    fn of_given(rules: &Rules, contest: Contest, totals: &[u32], after: usize) -> Result<Self> {
        check_seats(totals.len())?;
        contest.check(rules)?;
        if after >= totals.len() {
            let to_come = counted(after as u64, "seat");
            let problem = format!("{} players cannot have {to_come} to come", totals.len());
            return Err(Error::input(problem, "give a total for every player"));
        }
        let seat = totals.len() - 1 - after;
        let mut totals = totals.to_vec();
        totals.rotate_right(seat);
        Ok(Self::at(contest, totals, seat, contest.turns_after_the_first()))
    }

    /// Refuses rules that cannot have this game, or these totals in it.
    pub(super) fn check(&self, rules: &Rules) -> Result<()> {
        self.contest.check(rules)?;
        let Some(goal) = self.contest.goal() else { return Ok(()) };
        let too_high = goal + u32::from(rules.most_points());
        if let Some(total) = self.totals.iter().find(|&&total| total >= too_high) {
            let problem = format!("no race to {goal} can come to a total of {total}");
            return Err(past_the_goal(problem, "check the totals"));
        }
        Ok(())
    }

    /// Before the first turn.
    pub(crate) fn at_the_start(contest: Contest, seats: usize) -> Self {
        Self::at(contest, vec![0; seats], 0, contest.turns_after_the_first())
    }

    /// `totals` are in seat order, and must be such that `seat` has a turn.
    pub(crate) fn at(contest: Contest, totals: Vec<u32>, seat: usize, turns_left: u32) -> Self {
        Self { contest, totals, seat, turns_left }
    }

    /// Each seat's points so far. Seat 0 begins every round.
    pub fn totals(&self) -> &[u32] {
        &self.totals
    }

    /// The seat that is about to roll.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// How many seats follow it in this round.
    pub fn after(&self) -> usize {
        self.totals.len() - 1 - self.seat
    }

    /// In a match, its turns after this one. In a race, 0.
    pub fn turns_left(&self) -> u32 {
        self.turns_left
    }

    pub(crate) fn contest(&self) -> Contest {
        self.contest
    }

    /// What the turn faces.
    pub(crate) fn situation(&self, rules: &Rules) -> Situation {
        let merit = |&total: &u32| rules.merit_of_total(total);
        let best_before = self.totals[..self.seat].iter().map(merit).max();
        let best_to_come = self.totals[self.seat + 1..].iter().map(merit).max();
        let outlook = Outlook {
            own: merit(&self.totals[self.seat]),
            best_other: best_before.max(best_to_come).unwrap_or(0),
            best_before,
            after: self.after(),
            turns_left: self.turns_left,
        };
        self.contest.situation(rules, outlook)
    }

    /// Adds the turn's score, and moves on to the next seat. Gives whether it has a turn.
    pub(super) fn add(&mut self, rules: &Rules, rank: Rank) -> bool {
        self.totals[self.seat] += u32::from(rules.number(rank));
        let ends_round = self.after() == 0;
        let is_over = match self.contest {
            Contest::Race { goal } => self.totals[self.seat] >= goal,
            Contest::EqualTurns { goal, .. } => {
                ends_round && self.totals.iter().any(|&total| total >= goal)
            }
            Contest::Match { .. } => ends_round && self.turns_left == 0,
        };
        if ends_round {
            self.turns_left = self.turns_left.saturating_sub(1);
        }
        self.seat = (self.seat + 1) % self.totals.len();
        !is_over
    }

    /// The seats with the best total.
    pub(super) fn leaders(&self, rules: &Rules) -> Vec<usize> {
        let merit = |seat: usize| rules.merit_of_total(self.totals[seat]);
        let best = (0..self.totals.len()).map(merit).max();
        (0..self.totals.len()).filter(|&seat| Some(merit(seat)) == best).collect()
    }
}

fn past_the_goal(problem: String, fix: &str) -> Error {
    Error::input(problem, fix).about(Setting::RaceTo)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Dice, Position, Score, Totals};
    use crate::testing::rules;

    fn faced(rules: &Rules, board: Result<Scoreboard>) -> (Option<Score>, usize, Totals) {
        let situation = board.unwrap().situation(rules);
        (situation.target.map(|rank| rules.score_at(rank)), situation.after, situation.totals)
    }

    #[test]
    fn a_race_names_the_nearest_rival() {
        let rules = Rules::default();
        let totals = Totals { to_go: 23, rival_to_go: 1, lead: -22, turns_left: 0 };
        let board = Scoreboard::in_race(&rules, &[77, 40, 99], 1);
        assert_eq!(faced(&rules, board), (Some(Score::Points(22)), 0, totals));
    }

    #[test]
    fn under_equal_turns_the_target_ties_whoever_has_finished() {
        let rules = rules("equal_turns = true");
        let totals = Totals { to_go: 10, rival_to_go: 0, lead: -15, turns_left: 0 };
        let board = Scoreboard::in_race(&rules, &[90, 99, 105], 1);
        assert_eq!(faced(&rules, board), (Some(Score::Points(15)), 1, totals));
        let hopeless = Scoreboard::in_race(&rules, &[10, 105], 0);
        assert_eq!(faced(&rules, hopeless).0, Some(Score::Points(24)));
    }

    #[test]
    fn a_match_has_a_target_only_in_its_last_round() {
        let rules = Rules::default();
        let behind = Totals { lead: -20, ..Totals::NONE };
        let in_match = |totals: &[u32], turns_left, after| {
            faced(&rules, Scoreboard::in_match(&rules, totals, turns_left, after))
        };
        assert_eq!(in_match(&[30, 50, 45], 1, 1), (None, 0, Totals { turns_left: 1, ..behind }));
        assert_eq!(in_match(&[30, 50, 45], 0, 2), (None, 2, behind));
        assert_eq!(in_match(&[30, 50, 45], 0, 1), (Some(Score::Points(15)), 1, behind));
        assert_eq!(in_match(&[50, 30], 0, 0).0, Some(Score::Bust));
    }

    #[test]
    fn where_low_wins_the_lower_total_leads() {
        let rules = Rules::load("threes").unwrap();
        let last_turn = |totals: &[u32]| faced(&rules, Scoreboard::in_match(&rules, totals, 0, 0));
        assert_eq!(
            last_turn(&[10, 17]),
            (Some(Score::Points(7)), 0, Totals { lead: 7, ..Totals::NONE })
        );
        assert_eq!(last_turn(&[20, 17]).0, Some(Score::Points(0)));
        assert_eq!(last_turn(&[0, 60]).0, Some(Score::Bust));
    }

    #[test]
    fn a_position_refuses_a_scoreboard_that_its_own_rules_cannot_have() {
        let board = Scoreboard::in_race(&rules("equal_turns = true"), &[50, 123], 0).unwrap();
        for name in ["ship-captain-crew", "threes"] {
            let rules = Rules::load(name).unwrap();
            let position = Position::new(&rules, Dice::NONE, "12345".parse().unwrap()).unwrap();
            assert!(position.with_scoreboard(&board).is_err());
        }
    }

    #[test]
    fn totals_that_no_game_comes_to_are_refused() {
        let error = |toml, totals: &[u32], after| {
            Scoreboard::in_race(&rules(toml), totals, after).unwrap_err().to_string()
        };
        assert!(error("", &[50], 0).contains("at least 2 players"));
        assert!(error("", &[50, 60], 2).contains("2 seats to come"));
        assert!(error("", &[50, 100], 0).contains("already won"));
        assert!(error("equal_turns = true", &[50, 100], 1).contains("no more turns"));
        assert!(error("equal_turns = true", &[50, 124], 0).contains("can come to"));
        let rules = Rules::default();
        assert!(Scoreboard::in_match(&rules, &[0, u32::MAX], 0, 0).is_err());
        assert!(Scoreboard::in_match(&rules, &[0, 0], 100, 0).is_err());
    }
}
