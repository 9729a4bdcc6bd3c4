//! Losing nights, and the money that it takes to sit through them.

use crate::exact::Walk;
use crate::message::{Error, Result};
use crate::question::measure::Measure;
use crate::sim::{Estimate, Moments};

const LONGEST_RUN: u64 = 100_000;
/// The shares of runs that are above each line of a spread.
const ABOVE: [f64; 5] = [0.95, 0.75, 0.5, 0.25, 0.05];
/// A spread is given after at most this many of the rounds, which are its marks.
const MOST_MARKS: u64 = 40;
/// With fewer simulated runs than this, the exact spread is given if there is one.
const FEWEST_RUNS: usize = 200;
/// Sums of thirds may miss zero by this much.
const ROUNDING: f64 = 1e-7;

/// A run of nights, and the risk of going broke in it that is acceptable.
///
/// ```
/// use midnight_sim::{Nights, Player, Rounds, Rules};
///
/// let table = ["chase", "chase", "greedy"].map(|name| Player::built_in(name).unwrap());
/// let results = Rounds::new(Rules::default()).nights(Nights::new(40, 8, 0.01)?).exact_only().run(&table)?;
/// assert_eq!(results.seats[2].bankroll.as_ref().unwrap().exact, Some(65.0));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nights {
    rounds: u64,
    nights: u64,
    risk: f64,
}

/// What one seat risks over some [`Nights`]. Money is in antes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bankroll {
    /// The chance of being below zero after one night.
    pub losing_night: Measure,
    /// The same after all of them.
    pub losing_run: Measure,
    /// The least money such that the chance of ever being further down is at most the risk.
    pub exact: Option<f64>,
    /// Why that and the exact chances are absent, if they are.
    pub why_not_exact: Option<String>,
    /// The same among the simulated runs, if there were enough to show so small a risk.
    pub simulated: Option<f64>,
    /// How many runs were simulated.
    pub runs: u64,
    /// After some of the rounds: the 5th, 25th, 50th, 75th and 95th percentiles of the winnings.
    pub spread: Vec<(u64, [f64; 5])>,
    /// Whether those are exact, for want of simulated runs.
    pub spread_is_exact: bool,
}

impl Bankroll {
    pub(super) fn not_exact(why: &str) -> Self {
        Self { why_not_exact: Some(why.to_owned()), ..Self::default() }
    }
}

impl Nights {
    /// So many `rounds` on each of the `nights`, up to 100,000 in all, at a `risk` between 0 and 1.
    pub fn new(rounds: u64, nights: u64, risk: f64) -> Result<Self> {
        if !(1..=LONGEST_RUN).contains(&rounds.saturating_mul(nights)) {
            let problem = format!(
                "{nights} nights of {rounds} rounds is outside the limit of 1 to 100,000 rounds in all"
            );
            return Err(Error::input(problem, "choose a run such as 8 nights of 40 rounds"));
        }
        if !(1e-9..1.0).contains(&risk) {
            return Err(Error::input(
                format!("a risk of {risk} is not a chance between 0.000000001 and 1"),
                "give one such as 0.01, for 1%",
            ));
        }
        Ok(Self { rounds, nights, risk })
    }

    pub(super) fn length(self) -> u64 {
        self.rounds * self.nights
    }

    fn is_mark(self, round: u64) -> bool {
        round.is_multiple_of(self.length().div_ceil(MOST_MARKS)) || round == self.length()
    }

    /// `check` may stop the work.
    pub(super) fn exactly(self, walk: &Walk, check: impl Fn() -> Result<()>) -> Result<Bankroll> {
        let exact = Some(walk.falls(self.length(), &check)?.exceeded(self.risk));
        let mut bankroll = Bankroll { exact, spread_is_exact: true, ..Bankroll::default() };
        walk.totals(self.length(), |round, totals| {
            if round == self.rounds {
                bankroll.losing_night.exact = Some(totals.chance_below_zero());
            }
            if self.is_mark(round) {
                bankroll.losing_run.exact = Some(totals.chance_below_zero());
                bankroll.spread.push((round, ABOVE.map(|above| totals.exceeded(above))));
            }
            check()
        })?;
        Ok(bankroll)
    }

    /// Adds what the `nets` of successive rounds show. Each run begins in the first of the seating
    /// `orders`.
    pub(super) fn with_simulated(
        self,
        mut bankroll: Bankroll,
        nets: &[f64],
        orders: usize,
    ) -> Bankroll {
        bankroll.losing_night.simulated = share_that_lose(nets, self.rounds, orders);
        bankroll.losing_run.simulated = share_that_lose(nets, self.length(), orders);

        let marks: Vec<u64> = (1..=self.length()).filter(|&round| self.is_mark(round)).collect();
        let mut falls = Vec::new();
        let mut totals_by_mark = vec![Vec::new(); marks.len()];
        for run in runs(nets, self.length(), orders) {
            falls.push(follow(run, &marks, &mut totals_by_mark));
        }

        bankroll.runs = falls.len() as u64;
        let shows_the_risk = falls.len() as f64 * self.risk >= 1.0;
        bankroll.simulated = shows_the_risk.then(|| exceeded(&mut falls, self.risk));
        if falls.len() >= FEWEST_RUNS || (bankroll.spread.is_empty() && !falls.is_empty()) {
            bankroll.spread_is_exact = false;
            bankroll.spread.clear();
            for (mark, mut totals) in marks.into_iter().zip(totals_by_mark) {
                bankroll.spread.push((mark, ABOVE.map(|above| exceeded(&mut totals, above))));
            }
        }
        bankroll
    }
}

/// Cuts `nets` into whole runs of `length` rounds. Some rounds are left out between them, so that
/// each begins in the first of the seating `orders`.
fn runs(nets: &[f64], length: u64, orders: usize) -> impl Iterator<Item = &[f64]> {
    let length = length as usize;
    nets.chunks(length.next_multiple_of(orders)).filter_map(move |run| run.get(..length))
}

/// The share of those runs that end below zero.
fn share_that_lose(nets: &[f64], length: u64, orders: usize) -> Option<Estimate> {
    let mut count = 0;
    let mut losses = 0;
    for run in runs(nets, length, orders) {
        count += 1;
        if run.iter().sum::<f64>() < -ROUNDING {
            losses += 1;
        }
    }
    Moments::of_rate(losses, count).estimate(0.0..=1.0)
}

/// Notes a run's total at each of the `marks`, and gives the furthest that it falls below zero.
fn follow(run: &[f64], marks: &[u64], totals_by_mark: &mut [Vec<f64>]) -> f64 {
    let mut total = 0.0;
    let mut lowest = 0.0;
    let mut done = 0;
    for (&mark, totals) in marks.iter().zip(totals_by_mark) {
        for net in &run[done..mark as usize] {
            total += net;
            lowest = f64::min(lowest, total);
        }
        totals.push(total);
        done = mark as usize;
    }
    // Negation would give -0 for a run that never falls.
    0.0 - lowest
}

/// The least of some totals that at most the share `above` of them exceed.
fn exceeded(totals: &mut [f64], above: f64) -> f64 {
    let place = totals.len() - 1 - (above * totals.len() as f64) as usize;
    let (_, total, _) = totals.select_nth_unstable_by(place, f64::total_cmp);
    (*total / ROUNDING).round() / ROUNDING.recip().round()
}
