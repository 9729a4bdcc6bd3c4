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

use draft::Draft;

use super::question::{check_candidates, common_settings, control, if_affordable};
use super::{Judge, Player, Table};
use crate::error::{Error, Result};
use crate::sim::Control;
use crate::strategy::keep::MOST_RULES;
use crate::watch::Watch;
use anneal::Annealer;

/// The default budget, in rough microseconds of one core.
const EFFORT: usize = 52_000_000;

/// Searches for the best keep file of a few short rules.
///
/// It starts as a search for at most 12 rules that takes under a minute.
///
/// ```
/// use midnight_sim::{Distillation, Goal, Player, Rules, Table};
///
/// let table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?]);
/// let found = Distillation::new(table).most_rules(4).candidates(300).seed(1).run()?;
/// assert!(found.rules.len() <= 4 && found.result > found.steps[0]);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Distillation {
    table: Table,
    most_rules: usize,
    candidates: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
}

impl Distillation {
    /// A search for the best result at this table.
    pub fn new(table: Table) -> Self {
        Self { table, most_rules: 12, candidates: None, seed: None, watch: Watch::default() }
    }

    /// The most rules that the file may have: 1 to 500.
    pub fn most_rules(self, most_rules: usize) -> Self {
        Self { most_rules, ..self }
    }

    /// How many lists of rules to try, up to 10 million.
    pub fn candidates(self, count: u64) -> Self {
        Self { candidates: Some(count), ..self }
    }

    common_settings!(watch, seed);

    /// Runs the search.
    pub fn run(&self) -> Result<Distilled> {
        check_candidates(self.candidates)?;
        let plan =
            DistillPlan::new(self.table.clone(), self.most_rules, self.candidates, &self.watch)?;
        plan.run(&control(self.seed, &self.watch))
    }
}

/// What a [`Distillation`] finds. Results are in the goal's own terms.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Distilled {
    /// The player that the rules make.
    pub player: Player,
    /// The rules, in order.
    pub rules: Vec<DistilledRule>,
    /// The terms that their words use, each with its meaning.
    pub terms: Vec<(&'static str, &'static str)>,
    /// Their result.
    pub result: f64,
    /// The result of best play, or why it is not known.
    pub best_play: Result<f64, String>,
    /// The best result found with at most 1 rule, 2 rules and so on.
    pub steps: Vec<f64>,
    /// How many candidates were tried.
    pub tried: u64,
    /// How many were allowed.
    pub budget: u64,
}

/// One rule of a [`Distilled`] file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DistilledRule {
    /// In the keep language.
    pub code: String,
    /// What to keep, in words.
    pub action: String,
    /// When to keep it, in words.
    pub condition: Option<String>,
}

/// A table, checked and ready to search.
struct DistillPlan {
    judge: Judge,
    most_rules: usize,
    budget: u64,
}

impl DistillPlan {
    fn new(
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

    fn run(&self, control: &Control) -> Result<Distilled> {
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
        let rules = &self.judge.table.rules;
        let in_words = draft.rules.iter().map(|rule| DistilledRule {
            code: rule.to_string(),
            action: rule.action_in_words(rules),
            condition: rule.condition_in_words(),
        });
        let text: String = draft.rules.iter().map(|rule| format!("{rule}\n")).collect();
        Ok(Distilled {
            player: Player::from_keep("distilled", &text)?,
            rules: in_words.collect(),
            terms: wording::glossary(&draft, rules),
            result: sign * merit,
            best_play: ceiling,
            steps,
            tried: annealer.tried,
            budget: self.budget,
        })
    }

    /// More is better. A draft that cannot be played has none.
    fn merit(&self, draft: &Draft) -> Result<Option<f64>> {
        match self.judge.score("a candidate", &draft.to_file()) {
            Err(Error::IllegalKeep { .. } | Error::Endless { .. }) => Ok(None),
            result => result.map(|result| Some(self.judge.table.sign() * result)),
        }
    }
}
