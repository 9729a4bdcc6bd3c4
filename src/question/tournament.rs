//! Every pair of strategies, in both orders.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::exact::round::SolvedRound;
use crate::exact::{ExactPlayer, PlayerId, Solver};
use crate::game::{Game, Rules, Settlement, Sight, Ties};
use crate::judge::lineup::{CompiledPlayer, Lineup};
use crate::message::Result;
use crate::player::Player;
use crate::question::common::{check_strategies, common_settings, control, to_play};
use crate::question::measure::{Measure, best_first};
use crate::question::seating::{policy_tables, seats};
use crate::sim::round::RoundSimulation;
use crate::sim::tournament::TournamentSimulation;
use crate::sim::{self, Control, Moments, PolicyTable};
use crate::work::parallel;
use crate::work::watch::Watch;

/// Enough for both seats to expand a play for each target of the usual game.
const MOST_EXPANDED: usize = 48;

/// Plays two-seat rounds for every pair of players, in both orders.
///
/// It starts as 100,000 rounds at each table with a fresh seed. Ties are played off unless the
/// rules say otherwise.
///
/// ```
/// use midnight_sim::{Player, Rules, Tournament};
///
/// let players = [Player::built_in("greedy")?, Player::optimal(), Player::built_in("chase")?];
/// let results = Tournament::new(Rules::default()).exact_only().run(&players)?;
/// assert_eq!((results.ranking, results.pairs.len()), (vec![1, 2, 0], 6));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    rules: Rules,
    rounds: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
}

impl Tournament {
    /// A tournament under these rules.
    pub fn new(rules: Rules) -> Self {
        Self { rules, rounds: Some(100_000), seed: None, watch: Watch::default() }
    }

    /// How many rounds each pair plays in each order: 1 to 10^13.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// Rolls no dice, and gives only the exact figures.
    pub fn exact_only(self) -> Self {
        Self { rounds: None, ..self }
    }

    common_settings!(watch, seed);

    /// The results of 2 to 64 players.
    pub fn run(&self, players: &[Player]) -> Result<TournamentResults> {
        let plan =
            TournamentPlan::new(&self.rules, players, to_play(self.rounds, "round")?, &self.watch)?;
        plan.run(&control(self.seed, &self.watch))
    }
}

/// What a [`Tournament`] finds. Players are given by their places in its list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TournamentResults {
    /// How many rounds were simulated at each table.
    pub rounds: u64,
    /// The tie rule that was played.
    pub ties: Ties,
    /// Each player's share of pots over all its tables.
    pub pot_shares: Vec<Measure>,
    /// The players by their exact shares, best first.
    pub ranking: Vec<usize>,
    /// One for each table.
    pub pairs: Vec<PairResult>,
}

/// One table of a [`Tournament`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PairResult {
    /// Who rolls first.
    pub first: usize,
    /// Who rolls second.
    pub second: usize,
    /// The first seat's share of pots.
    pub pot_share: Measure,
}

/// A tournament with every strategy compiled and checked, ready to roll.
struct TournamentPlan {
    players: usize,
    ties: Ties,
    game: TournamentSimulation,
    /// One for each of the game's tables.
    pairs: Vec<SeatedPair>,
}

struct SeatedPair {
    first: usize,
    second: usize,
    /// The first seat's exact share of pots.
    share: f64,
}

impl TournamentPlan {
    /// With no `rounds`, only the exact figures are worked out.
    pub fn new(rules: &Rules, players: &[Player], rounds: u64, watch: &Watch) -> Result<Self> {
        check_strategies(players.len(), 2)?;
        let ties = rules.ties_or(Ties::Playoff);
        // A tie rule is refused by the stakes that were asked for.
        Settlement::new(rules, ties)?;
        let rules = &rules.for_a_pot();
        let settlement = Settlement::new(rules, ties)?;
        let solver = Solver::watched(rules, watch);
        let lineup = Lineup::new(players);
        let game = Game::Round { ties: settlement.ties(), rotate: true };
        let situations = game.situations(rules, 2, &[], Sight::NONE)?;
        let compiled = lineup.compile(&solver, |_| Ok(situations.clone()))?;
        let entrants = Entrants::new(&compiled, rules);

        // A strategy that is named twice is solved once.
        let ids_of = |(first, second): (usize, usize)| [lineup.ids[first], lineup.ids[second]];
        let different: FxHashSet<[PlayerId; 2]> = every_pair(players.len()).map(ids_of).collect();
        let prepared = parallel::try_map(different, |ids| {
            Ok((ids, entrants.prepare(&solver, settlement, ids, rounds)?))
        })?;
        let prepared = FxHashMap::from_iter(prepared);

        let mut games = Vec::new();
        let mut pairs = Vec::new();
        for (first, second) in every_pair(players.len()) {
            let table = &prepared[&ids_of((first, second))];
            games.push(Arc::clone(&table.game));
            pairs.push(SeatedPair { first, second, share: table.share });
        }
        Ok(Self {
            players: players.len(),
            ties,
            game: TournamentSimulation { tables: games },
            pairs,
        })
    }

    pub fn run(&self, control: &Control) -> Result<TournamentResults> {
        let tally = sim::run(&self.game, control)?.shares;
        let tables_each = (2 * (self.players - 1)) as f64;
        let mut overall = vec![PotShare::default(); self.players];
        let mut pairs = Vec::new();
        for (&SeatedPair { first, second, share }, &simulated) in self.pairs.iter().zip(&tally) {
            let pot_share = PotShare { simulated, exact: share }.measure();
            pairs.push(PairResult { first, second, pot_share });
            overall[first].simulated += simulated;
            overall[first].exact += share / tables_each;
            overall[second].simulated += simulated.complement();
            overall[second].exact += (1.0 - share) / tables_each;
        }
        Ok(TournamentResults {
            rounds: tally[0].count,
            ties: self.ties,
            pot_shares: overall.iter().map(PotShare::measure).collect(),
            ranking: best_first(overall.iter().map(|share| share.exact)),
            pairs,
        })
    }
}

/// Who sits first and who second, at every table.
fn every_pair(players: usize) -> impl Iterator<Item = (usize, usize)> {
    let seatings = (0..players).flat_map(move |first| (0..players).map(move |next| (first, next)));
    seatings.filter(|(first, second)| first != second)
}

/// The different strategies by their ids, ready for the exact engine and for the kernel.
struct Entrants {
    exact: Vec<ExactPlayer>,
    /// Absent for one who plays best.
    fixed: Vec<Option<Arc<PolicyTable>>>,
}

/// The rounds of one pair in one order, solved and ready to roll.
struct PreparedPair {
    game: Arc<RoundSimulation>,
    /// The first seat's exact share of pots.
    share: f64,
}

impl Entrants {
    fn new(compiled: &[CompiledPlayer], rules: &Rules) -> Self {
        let exact = compiled.iter().map(|player| player.exact.clone()).collect();
        Self { exact, fixed: policy_tables(compiled, rules) }
    }

    fn prepare(
        &self,
        solver: &Solver,
        settlement: Settlement,
        ids: [PlayerId; 2],
        rounds: u64,
    ) -> Result<PreparedPair> {
        let rules = solver.rules();
        let solved = SolvedRound::new(solver, settlement, &self.exact, &[ids.to_vec()], &[])?;
        let share = solved.odds(0).seats[0].pot_share;
        let anybody_plays_best = ids.iter().any(|id| self.fixed[id.0].is_none());
        let solved = anybody_plays_best.then(|| Arc::new(solved));
        let game = RoundSimulation {
            rules: rules.clone(),
            settlement,
            players: seats(rules, &ids, &self.fixed, solved.as_ref(), 1, MOST_EXPANDED),
            solved,
            orders: 1,
            rounds,
            followed_rounds: 0,
        };
        Ok(PreparedPair { game: Arc::new(game), share })
    }
}

#[derive(Clone, Default)]
struct PotShare {
    simulated: Moments,
    exact: f64,
}

impl PotShare {
    fn measure(&self) -> Measure {
        Measure::new(self.simulated.estimate(0.0..=1.0), Some(self.exact))
    }
}
