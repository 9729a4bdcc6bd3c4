//! Discovering a short keep file that plays nearly as well as best play.
//!
//! Two chains of simulated annealing mutate lists of rules. Those that pass a quick `screen`
//! are scored exactly, and the best is cleared of whatever it does not need. In a race or match
//! that cannot be solved they are scored by `planner`'s values, and the results are simulated.

mod anneal;
mod baseline;
mod chain;
mod draft;
mod mutate;
mod plan;
mod prune;
mod screen;
mod vocabulary;

use anneal::Annealer;
use draft::Draft;
use plan::DistillPlan;
use prune::prune;

use crate::judge::panel::mean_benchmark;
use crate::judge::{Benchmark, Panel, Rolling, Table, TableResult};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{check_candidates, common_settings, control};
use crate::sim::{Control, Measure};
use crate::strategy::keep::MOST_RULES;
use crate::work::watch::Watch;

/// Searches for the best keep file of a few short rules.
///
/// It starts as a search for at most 12 rules that takes under a minute. In a race or match the
/// rules may read the totals, unless the game is very long.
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
    games: Option<u64>,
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
            games: None,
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

    /// How many games to play for each figure that must be simulated. By default it is as many as
    /// take up to two seconds, and at most a million, and fewer for each step.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    common_settings!(watch, seed);

    /// Runs the search.
    pub fn run(&self) -> Result<Distilled> {
        check_candidates(self.candidates)?;
        let start = match &self.start {
            Some(player) => Some(Draft::of(player, &self.tables[0].rules, self.simple)?),
            None => None,
        };
        let control = control(self.seed, &self.watch);
        let rolling = Rolling::new(&control, self.games)?;
        distill(&self.plan(start.as_ref(), rolling)?, start, &control)
    }

    fn plan(&self, start: Option<&Draft>, rolling: Rolling) -> Result<DistillPlan> {
        let most_rules = self.most_rules;
        if !(1..=MOST_RULES).contains(&most_rules) {
            let problem = format!("{most_rules} rules is outside the limit of 1 to 500");
            let fix = "choose a number that a person can remember, such as 12";
            return Err(Error::input(problem, fix));
        }
        let panel = Panel::new(&self.tables, &self.watch)?;
        let mut plan = DistillPlan::new(panel, rolling, start, most_rules, self.simple)?;
        plan.budget = self.candidates.unwrap_or(plan.budget);
        Ok(plan)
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
    /// The same as an exact figure, or as a simulated one where a race or match cannot be solved.
    pub measure: Measure,
    /// Whether candidates were ranked by `planner`'s values, as they are where a race or match
    /// cannot be solved for rules that read the totals. The steps may then be simulated.
    pub ranked_by_planner: bool,
    /// Best play's figures, or `planner`'s where best play is not solved for so many.
    pub benchmark: Benchmark,
    /// The result of best play, or why it is not known.
    pub best_play: Result<f64, String>,
    /// The best result found with at most 1 rule, 2 rules and so on.
    pub steps: Vec<f64>,
    /// How many candidates were tried.
    pub tried: u64,
    /// How many were allowed.
    pub budget: u64,
}

fn distill(plan: &DistillPlan, start: Option<Draft>, control: &Control) -> Result<Distilled> {
    let sign = plan.panel.table().sign();
    let benchmarks = plan.panel.benchmarks(&plan.rolling)?;
    let best_play = mean_benchmark(&benchmarks, &[]).best_play();
    let ceiling = plan.planned_ceiling.or(best_play.as_ref().ok().map(|result| sign * result));

    let mut annealer = Annealer::new(plan, control, ceiling)?;
    match annealer.search(start) {
        // A search that is stopped still has its best so far.
        Ok(()) | Err(Error::Stopped) => {}
        Err(error) => return Err(error),
    }
    let best = prune(annealer.best(plan.most_rules).clone(), plan)?;
    let measure = plan.result_of(&best.draft, best.merit, &plan.rolling)?;
    let result = measure.truest().unwrap_or(sign * best.merit);

    let mut steps = Vec::new();
    for rules in 1..best.draft.rules.len() {
        let step = annealer.best(rules);
        let merit = step.merit.min(best.merit);
        steps.extend(plan.result_of(&step.draft, merit, &plan.rolling.for_points())?.truest());
    }
    steps.push(result);

    let rules: Vec<String> = best.draft.rules.iter().map(ToString::to_string).collect();
    let player = Player::from_keep("distilled", &(rules.join("\n") + "\n"))?;
    let tables = plan.panel.results(&player, &benchmarks, &plan.rolling)?;
    Ok(Distilled {
        measure,
        ranked_by_planner: plan.planned_ceiling.is_some(),
        benchmark: mean_benchmark(&benchmarks, &tables),
        player,
        rules,
        tables,
        result,
        best_play,
        steps,
        tried: annealer.tried,
        budget: plan.budget,
    })
}
