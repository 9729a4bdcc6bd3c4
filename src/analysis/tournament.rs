//! Every pair of strategies, in both orders.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::compare::check_strategies;
use super::lineup::Lineup;
use super::seating::{policy_tables, seats};
use super::{Measure, Player};
use crate::error::Result;
use crate::exact::Solver;
use crate::exact::round::{ExactPlayer, PlayerId, SolvedRound};
use crate::game::{Rules, Situation, Ties};
use crate::parallel;
use crate::sim::round::RoundGame;
use crate::sim::tournament::TournamentGame;
use crate::sim::{self, Control, Moments};
use crate::watch::Watch;

/// Enough for both seats to expand a play for each target of the usual game.
const MOST_EXPANDED: usize = 48;

/// A tournament with every strategy compiled and checked, ready to roll.
pub(crate) struct Tournament {
    pub labels: Vec<String>,
    pub ties: Ties,
    game: TournamentGame,
    /// For each table, who sits first and second, and the first seat's exact share.
    pairs: Vec<([usize; 2], f64)>,
}

pub(crate) struct Standings {
    /// At each table.
    pub rounds: u64,
    /// Each player's share of pots over all its tables, best first.
    pub ranking: Vec<(usize, Measure)>,
    /// The first seat's share of pots at each table.
    pub pairs: Vec<([usize; 2], Measure)>,
}

impl Tournament {
    /// With no `rounds`, only the exact figures are worked out.
    pub fn new(rules: &Rules, players: &[Player], rounds: u64, watch: &Watch) -> Result<Self> {
        check_strategies(players.len(), 2)?;
        let (solver, ties, lineup) =
            (Solver::watched(rules, watch), rules.ties_or(Ties::Playoff), Lineup::new(players));
        let mut situations = vec![Situation { target: None, after: 1 }];
        situations.extend(rules.outcomes().into_iter().map(Situation::facing));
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
            let solved = SolvedRound::new(&solver, ties, &exact_players, &[ids.to_vec()], &[])?;
            let share = solved.odds(0).seats[0].pot_share;
            let solved = ids.iter().any(|id| fixed[id.0].is_none()).then(|| Arc::new(solved));
            let players = seats(rules, &ids, &fixed, solved.as_ref(), 1, MOST_EXPANDED);
            let game =
                RoundGame { rules: rules.clone(), ties, players, solved, rotate: false, rounds };
            Ok((ids, (Arc::new(game), share)))
        };
        // A strategy that is named twice is solved once.
        let different: FxHashSet<[PlayerId; 2]> = pairs.iter().copied().map(ids_of).collect();
        let built = FxHashMap::from_iter(parallel::try_map(different, table)?);
        let tables = pairs.iter().map(|&pair| Arc::clone(&built[&ids_of(pair)].0)).collect();
        let pairs = pairs.iter().map(|&pair| (pair, built[&ids_of(pair)].1)).collect();
        let labels = players.iter().map(|player| player.label.clone()).collect();
        Ok(Self { labels, ties, game: TournamentGame(tables), pairs })
    }

    pub fn run(&self, control: &Control) -> Result<Standings> {
        let tally = sim::run(&self.game, control)?.0;
        let measure = |shares: Moments, exact| Measure {
            simulated: shares.estimate(0.0..=1.0),
            exact: Some(exact),
        };
        let mut totals = vec![(Moments::default(), 0.0); self.labels.len()];
        let mut pairs = Vec::new();
        for (&(pair, exact), &shares) in self.pairs.iter().zip(&tally) {
            pairs.push((pair, measure(shares, exact)));
            for (player, shares, exact) in
                [(pair[0], shares, exact), (pair[1], shares.complement(), 1.0 - exact)]
            {
                totals[player].0 += shares;
                totals[player].1 += exact / (2 * (self.labels.len() - 1)) as f64;
            }
        }
        let mut ranking: Vec<(usize, Measure)> =
            totals.into_iter().map(|(shares, exact)| measure(shares, exact)).enumerate().collect();
        // Rounded, so that equals stay in the order that they were named.
        ranking.sort_by_key(|(_, share)| -(share.exact.unwrap_or(0.0) * 1e11).round() as i64);
        Ok(Standings { rounds: tally[0].count, ranking, pairs })
    }
}
