//! Discovering a short keep file that plays nearly as well as best play.
//!
//! Two chains of simulated annealing mutate lists of rules. Those that pass a quick `screen`
//! are scored exactly, and the best is cleared of whatever it does not need.

mod anneal;
mod chain;
mod draft;
mod mutate;
mod prune;
mod screen;

use draft::Draft;

use crate::judge::panel::mean;
use crate::judge::{Panel, Table, TableResult};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{check_candidates, common_settings, control};
use crate::sim::Control;
use crate::strategy::keep::MOST_RULES;
use crate::work::watch::Watch;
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
    tables: Vec<Table>,
    start: Option<Player>,
    simple: bool,
    most_rules: usize,
    candidates: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
}

impl Distillation {
    /// A search for the best result at this table.
    pub fn new(table: Table) -> Self {
        Self {
            tables: vec![table],
            start: None,
            simple: false,
            most_rules: 12,
            candidates: None,
            seed: None,
            watch: Watch::default(),
        }
    }

    /// Plays at this table too, under the same rules and goal. A result is the mean over the
    /// tables.
    pub fn also_at(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    /// Starts from this player's keep file, which must have no `chance`.
    pub fn starting_from(self, player: Player) -> Self {
        Self { start: Some(player), ..self }
    }

    /// Whether a rule may have only two comparisons, each of one name with one number.
    pub fn simple(self, simple: bool) -> Self {
        Self { simple, ..self }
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
        let start = self
            .start
            .as_ref()
            .map(|player| Draft::of(player, &self.tables[0].rules, self.simple))
            .transpose()?;
        DistillPlan::new(self)?.run(start, &control(self.seed, &self.watch))
    }
}

/// What a [`Distillation`] finds. Results are in the goal's own terms.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Distilled {
    /// The player that the rules make.
    pub player: Player,
    /// The rules, in order and in the keep language.
    pub rules: Vec<String>,
    /// How they do at each table, unless the search was stopped too soon for that.
    pub tables: Vec<TableResult>,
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

/// Some tables, checked and ready to search.
struct DistillPlan {
    panel: Panel,
    most_rules: usize,
    simple: bool,
    budget: u64,
}

impl DistillPlan {
    fn new(question: &Distillation) -> Result<Self> {
        let &Distillation { most_rules, simple, candidates, .. } = question;
        if !(1..=MOST_RULES).contains(&most_rules) {
            let problem = format!("{most_rules} rules is outside the limit of 1 to 500");
            return Err(Error::input(
                problem,
                "choose a number that a person can remember, such as 12",
            ));
        }
        let panel = Panel::new(&question.tables, &question.watch)?;
        let effort = panel.usual_effort()? + 100 * most_rules.min(24);
        // Without a screen, every candidate is scored.
        let affordable = (EFFORT / effort * if screen::suits(&panel) { 5 } else { 1 })
            .clamp(4, 15_000 * most_rules);
        let affordable = if affordable > 2000 { affordable / 1000 * 1000 } else { affordable };
        Ok(Self { panel, most_rules, simple, budget: candidates.unwrap_or(affordable as u64) })
    }

    fn run(&self, start: Option<Draft>, control: &Control) -> Result<Distilled> {
        let (sign, ceilings) = (self.panel.table().sign(), self.panel.ceilings()?);
        let best_play = mean(ceilings.iter());
        let mut annealer =
            Annealer::new(self, control, best_play.as_ref().ok().map(|ceiling| sign * ceiling))?;
        match annealer.search(start) {
            Err(Error::Stopped) => {}
            searched => searched?,
        }
        let (draft, merit) =
            prune::prune(annealer.best(self.most_rules), |draft| self.merit(draft))?;
        let shorter = (1..draft.rules.len()).map(|rules| annealer.best(rules).1.min(merit));
        let steps = shorter.chain([merit]).map(|merit| sign * merit).collect();

        let rules: Vec<String> = draft.rules.iter().map(ToString::to_string).collect();
        let player = Player::from_keep("distilled", &(rules.join("\n") + "\n"))?;
        let tables = self.panel.results(&player, &ceilings)?;
        Ok(Distilled {
            player,
            rules,
            tables,
            result: sign * merit,
            best_play,
            steps,
            tried: annealer.tried,
            budget: self.budget,
        })
    }

    /// More is better.
    fn score(&self, draft: &Draft) -> Result<f64> {
        Ok(self.panel.table().sign()
            * self.panel.score(&Player::of_file("a candidate", draft.to_file()))?.0)
    }

    /// The same, where a draft that cannot be played has none.
    fn merit(&self, draft: &Draft) -> Result<Option<f64>> {
        match self.score(draft) {
            Err(Error::IllegalKeep { .. } | Error::Endless { .. }) => Ok(None),
            merit => merit.map(Some),
        }
    }
}
