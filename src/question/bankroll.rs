//! Losing nights, and the money that it takes to sit through them.

use crate::exact::Walk;
use crate::message::{Error, Result};
use crate::question::Measure;
use crate::sim::Moments;

const LONGEST_RUN: u64 = 100_000;
/// The shares of runs that are above each line of a spread.
const ABOVE: [f64; 5] = [0.95, 0.75, 0.5, 0.25, 0.05];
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
        let cut = |length: u64| {
            nets.chunks(usize::next_multiple_of(length as usize, orders))
                .filter_map(move |run| run.get(..length as usize))
        };
        let losing = |length: u64| {
            let losses = cut(length).filter(|run| run.iter().sum::<f64>() < -ROUNDING).count();
            Moments::of_rate(losses as u64, cut(length).count() as u64).estimate(0.0..=1.0)
        };
        (bankroll.losing_night.simulated, bankroll.losing_run.simulated) =
            (losing(self.rounds), losing(self.length()));

        let marks: Vec<u64> = (1..=self.length()).filter(|&round| self.is_mark(round)).collect();
        let (mut falls, mut at_marks) = (Vec::new(), vec![Vec::new(); marks.len()]);
        for run in cut(self.length()) {
            let (mut total, mut lowest, mut done) = (0.0, 0.0, 0);
            for (&mark, totals) in marks.iter().zip(&mut at_marks) {
                for net in &run[std::mem::replace(&mut done, mark as usize)..mark as usize] {
                    total += net;
                    lowest = f64::min(lowest, total);
                }
                totals.push(total);
            }
            falls.push(0.0 - lowest);
        }
        bankroll.runs = falls.len() as u64;
        bankroll.simulated =
            (falls.len() as f64 * self.risk >= 1.0).then(|| exceeded(&mut falls, self.risk));
        if falls.len() >= FEWEST_RUNS || (bankroll.spread.is_empty() && !falls.is_empty()) {
            bankroll.spread = marks
                .into_iter()
                .zip(at_marks)
                .map(|(mark, mut totals)| (mark, ABOVE.map(|above| exceeded(&mut totals, above))))
                .collect();
            bankroll.spread_is_exact = false;
        }
        bankroll
    }
}

/// The least of some totals that at most the share `above` of them exceed.
fn exceeded(totals: &mut [f64], above: f64) -> f64 {
    let place = totals.len() - 1 - (above * totals.len() as f64) as usize;
    (*totals.select_nth_unstable_by(place, f64::total_cmp).1 / ROUNDING).round()
        / ROUNDING.recip().round()
}
