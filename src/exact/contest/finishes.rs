//! How a seat will finish a race or a match, if it plays every turn from now on with the same odds.
//!
//! A *finish* is a whole number, and the seat with the least wins. In a match it is the final total,
//! negated unless low wins. In a plain race it is the round in which the seat reaches the goal,
//! counting this one as 0. Under equal turns each round is cut into 24 steps, for the 24 totals from
//! 123 down to 100: so 107 in the next round is 24 + 16, and loses to 100 in this one, which is 23.

use std::ops::Range;

use super::spread::{NEGLIGIBLE, Spread};
use crate::exact::Odds;
use crate::game::{Contest, Rules};
use crate::message::{Error, Result, Setting};

/// They take 16 bytes each.
const MOST_CHANCES: usize = 4_000_000;

pub(super) enum Finishes {
    Race {
        /// How much a finish grows with each round.
        steps_a_round: i32,
        /// For each total, of a seat that has had its turn in this round.
        by_total: Vec<Finish>,
    },
    Match {
        /// What so many more turns add.
        by_turns: Vec<Finish>,
    },
}

/// The chance of each finish, and of any worse one.
#[derive(Clone, Default)]
pub(super) struct Finish {
    spread: Spread,
    worse: Vec<f64>,
}

/// One seat's finish.
#[derive(Clone, Copy)]
pub(super) struct Prospect<'a> {
    finish: &'a Finish,
    /// What is added to each of its values.
    shift: i32,
}

impl Finishes {
    pub fn new(rules: &Rules, contest: Contest, odds: &Odds) -> Result<Self> {
        match contest {
            Contest::Race { goal } => Self::of_race(rules, goal, 1, odds),
            Contest::EqualTurns { goal, .. } => {
                Self::of_race(rules, goal, rules.most_points().into(), odds)
            }
            Contest::Match { rounds, .. } => Ok(Self::of_match(rules, rounds, odds)),
        }
    }

    /// From the goal backwards, since each total's finish is a turn later than that of the next.
    fn of_race(rules: &Rules, goal: u32, steps_a_round: i32, odds: &Odds) -> Result<Self> {
        let goal = goal as usize;
        let mut by_total = vec![Finish::default(); goal];
        for past_the_goal in 0..i32::from(rules.most_points()) {
            let step = (steps_a_round - 1 - past_the_goal).max(0);
            by_total.push(Finish::new(Spread::certain(step)));
        }

        let mut chances_held = 0;
        for total in (0..goal).rev() {
            let mut spread = Spread::default();
            let mut scores_nothing = 0.0;
            for (rank, chance) in odds.iter() {
                match usize::from(rules.number(rank)) {
                    0 => scores_nothing += chance,
                    points => {
                        spread.add_shifted(&by_total[total + points].spread, steps_a_round, chance);
                    }
                }
            }
            add_empty_turns(&mut spread, scores_nothing, steps_a_round);
            by_total[total] = Finish::new(spread);

            chances_held += by_total[total].worse.len();
            if chances_held > MOST_CHANCES {
                let problem = "this race is past the limit of 4,000,000 chances for `planner`";
                let fix = "race to a lower total, or use `best-mean`, which is close in long races";
                return Err(Error::too_costly(problem, fix).about(Setting::RaceTo));
            }
        }
        Ok(Self::Race { steps_a_round, by_total })
    }

    fn of_match(rules: &Rules, rounds: u32, odds: &Odds) -> Self {
        let mut by_turns = vec![Finish::new(Spread::certain(0))];
        for turns in 0..rounds as usize {
            let mut spread = Spread::default();
            for (rank, chance) in odds.iter() {
                spread.add_shifted(&by_turns[turns].spread, -rules.merit(rank), chance);
            }
            by_turns.push(Finish::new(spread));
        }
        Self::Match { by_turns }
    }

    /// For a seat with this total, which has a turn `to_come` in this round or has not. In a match,
    /// `turns_left` rounds follow.
    pub fn prospect(
        &self,
        rules: &Rules,
        total: u32,
        to_come: bool,
        turns_left: u32,
    ) -> Prospect<'_> {
        match self {
            Self::Race { steps_a_round, by_total } => Prospect {
                finish: &by_total[total as usize],
                shift: if to_come { -steps_a_round } else { 0 },
            },
            Self::Match { by_turns } => Prospect {
                finish: &by_turns[turns_left as usize + usize::from(to_come)],
                shift: -rules.merit_of_total(total),
            },
        }
    }
}

/// A turn that scores nothing puts the same finish a round later, any number of times.
fn add_empty_turns(spread: &mut Spread, scores_nothing: f64, steps_a_round: i32) {
    let mut finish = spread.range().start;
    while finish < spread.range().end {
        let a_round_later = scores_nothing * spread.chance(finish);
        if a_round_later > NEGLIGIBLE {
            spread.add(finish + steps_a_round, a_round_later);
        }
        finish += 1;
    }
}

impl Finish {
    fn new(mut spread: Spread) -> Self {
        spread.trim();
        let chances = spread.chances();
        let mut worse = vec![0.0; chances.len()];
        for place in (1..chances.len()).rev() {
            worse[place - 1] = worse[place] + chances[place];
        }
        Self { spread, worse }
    }
}

impl<'a> Prospect<'a> {
    pub fn range(self) -> Range<i32> {
        let Range { start, end } = self.finish.spread.range();
        start + self.shift..end + self.shift
    }

    /// For each finish of its range.
    pub fn chances(self) -> &'a [f64] {
        self.finish.spread.chances()
    }

    pub fn level_with(self, finish: i32) -> f64 {
        self.finish.spread.chance(finish - self.shift)
    }

    pub fn worse_than(self, finish: i32) -> f64 {
        match usize::try_from(finish - self.range().start) {
            Ok(place) => self.finish.worse.get(place).copied().unwrap_or(0.0),
            Err(_) => 1.0,
        }
    }
}
