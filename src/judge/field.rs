//! The players of a race or match, compiled for it and ready to be solved or simulated.

use std::sync::{Arc, OnceLock};

use super::lineup::{CompiledPlayer, Lineup};
use crate::exact::contest::{Planner, SolvedContest, check_progress};
use crate::exact::{ExactPlayer, Solver};
use crate::game::{Contest, Game, Rules, check_seats};
use crate::message::Result;
use crate::player::Player;
use crate::sim::PolicyTable;
use crate::sim::contest::{ContestSimulation, SolvedTurns};
use crate::work::parallel;

/// Every solver that it is given must have the same rules, [for a contest](Rules::for_a_contest).
#[derive(Clone)]
pub(crate) struct Field {
    contest: Contest,
    rotate: bool,
    /// In the order given. Those who play alike share one.
    entrants: Vec<Arc<Entrant>>,
}

struct Entrant {
    compiled: CompiledPlayer,
    /// Made when it is first simulated.
    table: OnceLock<Arc<PolicyTable>>,
}

impl Entrant {
    fn new(compiled: CompiledPlayer) -> Arc<Self> {
        Arc::new(Self { compiled, table: OnceLock::new() })
    }

    fn table(&self, rules: &Rules) -> Option<Arc<PolicyTable>> {
        let policy = self.compiled.policy.as_ref()?;
        Some(Arc::clone(self.table.get_or_init(|| Arc::new(PolicyTable::new(policy, rules)))))
    }
}

impl Field {
    pub fn new(
        solver: &Solver,
        contest: Contest,
        rotate: bool,
        players: &[Player],
    ) -> Result<Self> {
        check_seats(players.len())?;
        let lineup = Lineup::new(players);
        let compiled = lineup.compile_for(solver, Game::Contest { contest, rotate })?;
        let by_id: Vec<Arc<Entrant>> = compiled.into_iter().map(Entrant::new).collect();
        let entrants = lineup.ids.iter().map(|id| Arc::clone(&by_id[id.0])).collect();
        Ok(Self { contest, rotate, entrants })
    }

    /// The same with another player in one place. Nobody else is compiled again.
    pub fn with_player(&self, solver: &Solver, place: usize, player: &Player) -> Result<Self> {
        let game = Game::Contest { contest: self.contest, rotate: self.rotate };
        let situations = player.situations(solver.rules(), game, self.entrants.len(), &[place])?;
        let mut field = self.clone();
        field.entrants[place] = Entrant::new(CompiledPlayer::new(solver, player, &situations)?);
        Ok(field)
    }

    pub fn exact_players(&self) -> Vec<ExactPlayer> {
        self.entrants.iter().map(|entrant| entrant.compiled.exact.clone()).collect()
    }

    /// Whether any of them cannot play until the game is solved.
    pub fn anybody_plays_best(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.compiled.exact.plays_best())
    }

    pub fn solve(&self, solver: &Solver) -> Result<SolvedContest> {
        SolvedContest::new(solver, self.contest, self.rotate, &self.exact_players())
    }

    /// So many games, solving no more than it takes to play them.
    pub fn simulation(&self, solver: &Solver, games: u64) -> Result<ContestSimulation> {
        let solved = self.anybody_plays_best().then(|| self.solve(solver)).transpose()?;
        self.simulation_with(solver, solved.as_ref(), games)
    }

    /// The same with the plays of the `solved` game, which is needed if anybody plays best.
    pub fn simulation_with(
        &self,
        solver: &Solver,
        solved: Option<&SolvedContest>,
        games: u64,
    ) -> Result<ContestSimulation> {
        let rules = solver.rules();
        let players = self.exact_players();
        if solved.is_none() {
            check_progress(rules, self.contest, &players)?;
        }
        let solved_turns = match solved {
            _ if !players.iter().any(ExactPlayer::solves_turns) => None,
            Some(SolvedContest::Duels(duels)) => Some(SolvedTurns::ahead(rules, duels)),
            _ => Some(SolvedTurns::planned(Planner::shared(rules, self.contest)?)),
        };
        let tables = parallel::map(&self.entrants, |entrant| entrant.table(rules));
        Ok(ContestSimulation::new(rules, self.contest, self.rotate, tables, solved_turns, games))
    }
}
