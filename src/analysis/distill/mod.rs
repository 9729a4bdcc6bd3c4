//! Discovering a short keep file that plays nearly as well as best play.
//!
//! Several chains of simulated annealing mutate lists of rules, each scored exactly. The best
//! list is cleared of whatever it does not need, and then shortened a rule at a time to show what
//! fewer rules can do.

mod anneal;
mod draft;
mod mutate;
mod prune;
mod wording;

pub(crate) use draft::Draft;
pub(crate) use wording::glossary;

use super::tune::if_affordable;
use super::{Judge, Table};
use crate::error::{Error, Result};
use crate::sim::Control;
use crate::strategy::keep::MOST_RULES;
use crate::watch::Watch;
use anneal::Annealer;

/// The default budget, in rough microseconds of one core.
const EFFORT: usize = 52_000_000;

/// A table, checked and ready to search.
pub(crate) struct Distillation {
    pub judge: Judge,
    pub most_rules: usize,
    pub budget: u64,
}

pub(crate) struct Distilled {
    pub draft: Draft,
    pub result: f64,
    /// The result of best play, or why it is not known.
    pub ceiling: Result<f64, String>,
    /// The best result found with at most 1 rule, 2 rules and so on.
    pub steps: Vec<f64>,
    pub tried: u64,
}

impl Distillation {
    /// `candidates` is how many lists of rules to try. By default it is what takes under a minute.
    pub fn new(
        table: Table,
        most_rules: usize,
        candidates: Option<u64>,
        watch: &Watch,
    ) -> Result<Self> {
        if !(1..=MOST_RULES).contains(&most_rules) {
            let problem = format!("{most_rules} rules is outside the limit of 1 to 500");
            return Err(Error::input(
                problem,
                "choose a number that a person can remember, such as 12",
            ));
        }
        let judge = Judge::watched(table, watch)?;
        let effort = judge.usual_effort()? + 100 * most_rules.min(24);
        let affordable = (EFFORT / effort).clamp(4, 5000 * most_rules);
        let affordable = if affordable > 2000 { affordable / 1000 * 1000 } else { affordable };
        Ok(Self { judge, most_rules, budget: candidates.unwrap_or(affordable as u64) })
    }

    pub fn run(&self, control: &Control) -> Result<Distilled> {
        let (sign, ceiling) = (self.judge.table.sign(), if_affordable(self.judge.ceiling())?);
        let mut annealer =
            Annealer::new(self, control, ceiling.as_ref().ok().map(|ceiling| sign * ceiling))?;
        match annealer.search() {
            Err(Error::Stopped) => {}
            searched => searched?,
        }
        let (draft, merit) =
            prune::prune(annealer.best(self.most_rules), |draft| self.merit(draft))?;
        let shorter = (1..draft.rules.len()).map(|rules| annealer.best(rules).1.min(merit));
        let steps = shorter.chain([merit]).map(|merit| sign * merit).collect();
        Ok(Distilled { draft, result: sign * merit, ceiling, steps, tried: annealer.tried })
    }

    /// More is better. A draft that cannot be played has none.
    fn merit(&self, draft: &Draft) -> Result<Option<f64>> {
        match self.judge.score("a candidate", &draft.to_file()) {
            Err(Error::IllegalKeep { .. } | Error::Endless { .. }) => Ok(None),
            result => result.map(|result| Some(self.judge.table.sign() * result)),
        }
    }
}
