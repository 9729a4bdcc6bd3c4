//! Every pair of strategies, in both orders.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::exact::Solver;
use crate::exact::round::{ExactPlayer, PlayerId, SolvedRound};
use crate::game::{Game, Rules, Settlement, Ties};
use crate::judge::lineup::Lineup;
use crate::message::Result;
use crate::player::Player;
use crate::question::Measure;
use crate::question::common::{check_strategies, common_settings, control, to_play};
use crate::question::measure::best_first;
use crate::question::seating::{policy_tables, seats};
use crate::sim::round::RoundGame;
use crate::sim::tournament::TournamentGame;
use crate::sim::{self, Control, Moments};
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
    game: TournamentGame,
    /// For each table, who sits first and second, and the first seat's exact share.
    pairs: Vec<([usize; 2], f64)>,
}

impl TournamentPlan {
    /// With no `rounds`, only the exact figures are worked out.
    pub fn new(rules: &Rules, players: &[Player], rounds: u64, watch: &Watch) -> Result<Self> {
        check_strategies(players.len(), 2)?;
        let settlement = Settlement::new(rules, rules.ties_or(Ties::Playoff))?.for_a_pot();
        let (solver, ties, lineup) =
            (Solver::watched(rules, watch), rules.ties_or(Ties::Playoff), Lineup::new(players));
        let situations =
            Game::Round { ties: settlement.ties(), rotate: true }.situations(rules, 2, &[]);
        let compiled = lineup.compile(&solver, |_| situations.clone())?;
        let exact_players: Vec<ExactPlayer> =
            compiled.iter().map(|player| player.exact.clone()).collect();
        let fixed = policy_tables(&compiled, rules);
        let everyone = 0..players.len();
        let pairs =
            everyone.clone().flat_map(|first| everyone.clone().map(move |second| [first, second]));
        let pairs: Vec<[usize; 2]> = pairs.filter(|[first, second]| first != second).collect();
        let ids_of = |pair: [usize; 2]| pair.map(|player| lineup.ids[player]);
        let table = |ids: [PlayerId; 2]| {
            let solved =
                SolvedRound::new(&solver, settlement, &exact_players, &[ids.to_vec()], &[])?;
            let share = solved.odds(0).seats[0].pot_share;
            let solved = ids.iter().any(|id| fixed[id.0].is_none()).then(|| Arc::new(solved));
            let players = seats(rules, &ids, &fixed, solved.as_ref(), 1, MOST_EXPANDED);
            let game = RoundGame {
                rules: rules.clone(),
                settlement,
                players,
                solved,
                orders: 1,
                rounds,
                followed_rounds: 0,
            };
            Ok((ids, (Arc::new(game), share)))
        };
        // A strategy that is named twice is solved once.
        let different: FxHashSet<[PlayerId; 2]> = pairs.iter().copied().map(ids_of).collect();
        let built = FxHashMap::from_iter(parallel::try_map(different, table)?);
        let tables = pairs.iter().map(|&pair| Arc::clone(&built[&ids_of(pair)].0)).collect();
        let pairs = pairs.iter().map(|&pair| (pair, built[&ids_of(pair)].1)).collect();
        Ok(Self { players: players.len(), ties, game: TournamentGame { tables }, pairs })
    }

    pub fn run(&self, control: &Control) -> Result<TournamentResults> {
        let tally = sim::run(&self.game, control)?.shares;
        let measure = |shares: Moments, exact| Measure {
            simulated: shares.estimate(0.0..=1.0),
            exact: Some(exact),
        };
        let mut totals = vec![(Moments::default(), 0.0); self.players];
        let mut pairs = Vec::new();
        for (&(pair, exact), &shares) in self.pairs.iter().zip(&tally) {
            pairs.push(PairResult {
                first: pair[0],
                second: pair[1],
                pot_share: measure(shares, exact),
            });
            for (player, shares, exact) in
                [(pair[0], shares, exact), (pair[1], shares.complement(), 1.0 - exact)]
            {
                totals[player].0 += shares;
                totals[player].1 += exact / (2 * (self.players - 1)) as f64;
            }
        }
        let ranking = best_first(totals.iter().map(|&(_, exact)| exact));
        let pot_shares = totals.into_iter().map(|(shares, exact)| measure(shares, exact)).collect();
        Ok(TournamentResults {
            rounds: tally[0].count,
            ties: self.ties,
            pot_shares,
            ranking,
            pairs,
        })
    }
}
