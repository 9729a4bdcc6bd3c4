//! Playing a race or match with somebody in the open seat, where it cannot be solved.

use super::field::Field;
use super::stake::Stake;
use super::table::Table;
use crate::exact::Solver;
use crate::exact::contest::{Planner, usual_rounds};
use crate::game::{Contest, Game, Sight};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::sim::contest::ContestSimulation;
use crate::sim::{self, Control, Estimate, check_count};
use crate::strategy::keep::KeepFile;
use crate::work::watch::{Stage, Watch};

/// What a figure may take, in rough microseconds of one core: one that a question answers with, a
/// point on a chart, and a search's trial of one candidate.
const EFFORT_OF_AN_ANSWER: f64 = 2_000_000.0;
const EFFORT_OF_A_POINT: f64 = 200_000.0;
const EFFORT_OF_A_TRIAL: f64 = 50_000.0;
/// Fewer games than these say next to nothing.
const FEWEST_GAMES: f64 = 200.0;
const MOST_GAMES: f64 = 1_000_000.0;
/// About how many turns, all players' together, are played for a sample of stakes.
const TURNS_SAMPLED: u64 = 400_000;

/// The dice for simulated figures, and how many games each gets.
#[derive(Clone)]
pub(crate) struct Rolling {
    control: Control,
    /// In place of those that the effort pays for.
    games: Option<u64>,
    effort: f64,
}

impl Rolling {
    pub fn new(control: &Control, games: Option<u64>) -> Result<Self> {
        if let Some(games) = games {
            check_count(games, "game")?;
        }
        let control = Control { watch: control.watch.during(Stage::Judging), ..control.clone() };
        Ok(Self { control, games, effort: EFFORT_OF_AN_ANSWER })
    }

    /// For the points of a chart.
    pub fn for_points(&self) -> Self {
        Self { effort: EFFORT_OF_A_POINT, ..self.clone() }
    }

    /// For choosing among candidates. Whichever is chosen has been lucky with these dice, so they
    /// are not those of the answer.
    pub fn for_trials(&self) -> Self {
        Self { effort: EFFORT_OF_A_TRIAL, ..self.with_seed(!self.control.seed) }
    }

    /// For a search that has been stopped, and still owes a result.
    pub fn in_a_hurry(&self) -> Self {
        let control = Control { watch: Watch::default(), ..self.control.clone() };
        Self { control, games: None, effort: EFFORT_OF_A_TRIAL }
    }

    /// Each of several tables has dice of its own, so that their errors are independent.
    pub fn at_table(&self, place: usize) -> Self {
        self.with_seed(self.control.seed.wrapping_add(place as u64))
    }

    fn with_seed(&self, seed: u64) -> Self {
        Self { control: Control { seed, ..self.control.clone() }, ..self.clone() }
    }

    fn games_of(&self, simulation: &ContestSimulation) -> Result<u64> {
        if let Some(games) = self.games {
            return Ok(games);
        }
        let cost = simulation.cost_of_a_game();
        if cost * FEWEST_GAMES > EFFORT_OF_AN_ANSWER {
            let noun = simulation.contest.noun();
            return Err(Error::too_costly(
                format!("this {noun} is too slow to simulate unless a number of games is given"),
                "give a number of games, or use fewer players or a shorter game",
            ));
        }
        Ok(rounded_down((self.effort / cost).clamp(FEWEST_GAMES, MOST_GAMES) as u64))
    }
}

/// To two significant digits. The count must not be 0.
fn rounded_down(count: u64) -> u64 {
    let unit = 10_u64.pow(count.ilog10().saturating_sub(1));
    count / unit * unit
}

/// What the games showed of the player in the open seat.
pub(super) struct Rolled {
    pub share: Estimate,
    pub games: u64,
    /// A rough count of microseconds, alike on every machine.
    pub effort: usize,
}

/// A race or match whose opponents are ready to play.
pub(super) struct OpenField {
    /// Nobody watches it, so that a search can still be given its result once it is stopped.
    solver: Solver,
    contest: Contest,
    field: Field,
    open_place: usize,
    seats: usize,
}

impl OpenField {
    pub fn new(table: &Table) -> Result<Self> {
        let Game::Contest { contest, rotate } = table.game() else {
            return Err(Error::input("a round is judged exactly", "choose a race or a match"));
        };
        let solver = Solver::new(&table.rules.for_a_contest());
        let mut players = table.opponents.clone();
        players.insert(table.seat, Player::of_file("the strategy", KeepFile::plain()));
        let field = Field::new(&solver, contest, rotate, &players)?;
        Ok(Self { solver, contest, field, open_place: table.seat, seats: players.len() })
    }

    fn simulation(&self, player: &Player, rolling: &Rolling) -> Result<ContestSimulation> {
        let field = self.field.with_player(&self.solver, self.open_place, player)?;
        let mut simulation = field.simulation(&self.solver, 0)?;
        simulation.games = rolling.games_of(&simulation)?;
        Ok(simulation)
    }

    pub fn play(&self, player: &Player, rolling: &Rolling) -> Result<Rolled> {
        let simulation = self.simulation(player, rolling)?;
        let games = simulation.games;
        let tally = sim::run(&simulation, &rolling.control)?;
        let share = tally.share_of(self.open_place).filter(|_| tally.games == games);
        let effort = (games as f64 * simulation.cost_of_a_game()) as usize;
        Ok(Rolled { share: share.ok_or(Error::Stopped)?, games, effort })
    }

    /// The turns that `best-mean` has in some games, as far as they are in `sight`, with each score
    /// worth what `planner` takes it to be.
    pub fn planned_stakes(&self, sight: Sight, rolling: &Rolling) -> Result<Vec<Stake>> {
        let rules = self.solver.rules();
        let rounds = usual_rounds(&self.solver, self.contest);
        let enough = TURNS_SAMPLED.div_ceil(rounds * self.seats as u64);
        let mut simulation = self.simulation(&Player::built_in("best-mean")?, rolling)?;
        simulation.games = simulation.games.min(enough);

        let control = rolling.for_trials().control;
        let boards = simulation.sample_turns(self.open_place, &control)?;
        let planner = Planner::shared(rules, self.contest)?;
        let stakes = boards.iter().map(|board| {
            let situation = board.situation(rules).seen_with(sight);
            let stake = Stake { situation, reach: 1.0, payoff: planner.payoff(board) };
            stake.times(1.0 / simulation.games as f64)
        });
        Ok(Stake::merged(stakes))
    }
}
