//! What every question has in common.

use crate::game::Cup;
use crate::message::{Error, Result, Setting};
use crate::sim::{Control, check_count};
use crate::work::watch::Watch;

const MOST_STRATEGIES: usize = 64;
const MOST_CANDIDATES: u64 = 10_000_000;

/// Gives a question with a `watch` field its method, and with `seed` that one too.
macro_rules! common_settings {
    (watch) => {
        /// Follows the work, and may stop it.
        pub fn watch(mut self, watch: $crate::Watch) -> Self {
            self.watch = watch;
            self
        }
    };
    (watch, seed) => {
        common_settings!(watch);

        /// Fixes the dice or the search, in place of a fresh seed. A seed gives the same results
        /// at any thread count and on any CPU. To be able to repeat a fresh run, give it
        /// [`Cup::fresh_seed`](crate::Cup::fresh_seed).
        pub fn seed(self, seed: u64) -> Self {
            Self { seed: Some(seed), ..self }
        }
    };
}
pub(crate) use common_settings;

pub(crate) fn control(seed: Option<u64>, watch: &Watch) -> Control {
    Control { watch: watch.clone(), ..Control::new(seed.unwrap_or_else(Cup::fresh_seed)) }
}

/// How many turns, rounds or games to play: none where only exact figures are wanted.
pub(crate) fn to_play(count: Option<u64>, noun: &str) -> Result<u64> {
    let Some(count) = count else { return Ok(0) };
    check_count(count, noun)?;
    Ok(count)
}

/// Refuses a game that is not to be played and cannot be solved.
pub(crate) fn check_has_figures<T>(count: u64, odds: &Result<T, String>) -> Result<()> {
    match odds {
        Err(why) if count == 0 => {
            let problem = format!("there are no exact figures: {why}");
            Err(Error::too_costly(problem, "simulate it").about(Setting::ExactOnly))
        }
        _ => Ok(()),
    }
}

/// Fails if a run was stopped before its first game, and has no exact figures to give either.
pub(crate) fn check_has_results<T>(played: u64, odds: &Result<T, String>) -> Result<()> {
    if played == 0 && odds.is_err() { Err(Error::Stopped) } else { Ok(()) }
}

pub(crate) fn check_strategies(count: usize, least: usize) -> Result<()> {
    if count < least {
        return Err(Error::input(
            format!("this needs at least {least} of them, but {count} strategies were given"),
            "name some, such as greedy and target-aware",
        ));
    }
    if count > MOST_STRATEGIES {
        return Err(Error::input(
            format!("{count} strategies is past the limit of {MOST_STRATEGIES}"),
            "split them over several runs",
        ));
    }
    Ok(())
}

pub(crate) fn check_candidates(count: Option<u64>) -> Result<()> {
    if let Some(count) = count
        && !(1..=MOST_CANDIDATES).contains(&count)
    {
        return Err(Error::input(
            format!("{count} candidates is outside the limit of 1 to 10,000,000"),
            "choose a count such as 20k",
        ));
    }
    Ok(())
}
