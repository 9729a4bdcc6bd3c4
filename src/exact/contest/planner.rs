//! Each score's chance of winning a race or a match of any size, if everybody plays for the best
//! mean score from the next turn on.
//!
//! The seats then [finish](super::finishes) independently, so a finish wins with a product over the
//! rivals. Say that a score leaves the player an even chance of finishing a race on its next turn,
//! and else it takes one more. Each of two rivals is still going by then with chances of 0.8 and 0.3.
//! The score is worth 0.5 x 0.8 x 0.8 + 0.5 x 0.3 x 0.3 = 0.365.
//!
//! Exported modules do these sums in the same order, so that they make the very same keeps.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::finishes::{Finishes, Prospect};
use super::spread::NEGLIGIBLE;
use crate::exact::{Payoff, Solver};
use crate::game::{Contest, Hands, Rules, Scoreboard, Ties};
use crate::message::Result;
use crate::strategy::Play;

/// How many games the whole program remembers a planner for.
const MOST_SHARED: usize = 4;

/// Past this many remembered plays, at about a kilobyte each, a planner starts afresh.
const MOST_PLAYS: usize = 30_000;

pub(crate) struct Planner {
    solver: Solver,
    contest: Contest,
    finishes: Finishes,
    /// By [`Payoff::key`], since many scoreboards have the same.
    plays: RwLock<FxHashMap<Box<[u64]>, Arc<Play>>>,
}

struct Rival<'a> {
    prospect: Prospect<'a>,
    /// Whether it rolls after the player in each round.
    is_later: bool,
}

impl Planner {
    /// A player is often asked for one keep at a time, so its planner must outlive the question.
    pub fn shared(rules: &Rules, contest: Contest) -> Result<Arc<Self>> {
        static LATEST_FIRST: Mutex<Vec<Arc<Planner>>> = Mutex::new(Vec::new());
        let mut all = LATEST_FIRST.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |known: &Arc<Self>| known.contest == contest && known.rules() == rules;
        let planner = match all.iter().position(is_wanted) {
            Some(place) => all.remove(place),
            None => Arc::new(Self::new(rules, contest)?),
        };
        all.truncate(MOST_SHARED - 1);
        all.insert(0, Arc::clone(&planner));
        Ok(planner)
    }

    fn new(rules: &Rules, contest: Contest) -> Result<Self> {
        contest.check(rules)?;
        let solver = Solver::new(rules);
        let best_mean = solver.solve(&Payoff::merit(rules)).odds;
        let finishes = Finishes::new(rules, contest, &best_mean)?;
        Ok(Self { solver, contest, finishes, plays: RwLock::default() })
    }

    pub fn hands(&self) -> &Arc<Hands> {
        self.solver.hands()
    }

    fn rules(&self) -> &Rules {
        self.solver.rules()
    }

    /// The best play for [`Self::payoff`].
    pub fn play(&self, board: &Scoreboard) -> Arc<Play> {
        let payoff = self.payoff(board);
        let key = payoff.key();
        if let Some(known) = self.plays.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Arc::clone(known);
        }
        let play = self.solver.solve(&payoff).play;
        let mut plays = self.plays.write().unwrap_or_else(PoisonError::into_inner);
        if plays.len() == MOST_PLAYS {
            plays.clear();
        }
        plays.insert(key, Arc::clone(&play));
        play
    }

    /// For the seat that is about to roll.
    pub fn payoff(&self, board: &Scoreboard) -> Payoff {
        self.payoff_within(board, 0.0)
    }

    /// The same to within this `part` of the greatest worth. That leaves out the late finishes, which
    /// are most of the work.
    pub fn payoff_within(&self, board: &Scoreboard, part: f64) -> Payoff {
        let rules = self.rules();
        let total = board.totals()[board.seat()];
        let mut after_scoring = Vec::with_capacity(rules.ranks().len());
        for rank in rules.ranks() {
            let total = total + u32::from(rules.number(rank));
            after_scoring.push(self.finishes.prospect(rules, total, false, board.turns_left()));
        }
        let best = after_scoring.iter().map(|own| own.range().start).min().unwrap_or(0);
        let end = after_scoring.iter().map(|own| own.range().end).max().unwrap_or(0);

        let rivals = self.rivals(board);
        let mut by_level_rivals = Vec::new();
        let mut share_of_finish = Vec::with_capacity((end - best) as usize);
        let after_best_score = after_scoring[rules.midnight().index()];
        let mut best_scores_worth = 0.0;
        for finish in best..end {
            let share = self.share(finish, &rivals, &mut by_level_rivals);
            share_of_finish.push(share);
            best_scores_worth += share * after_best_score.level_with(finish);
            // No later finish has a greater share.
            if share < part * best_scores_worth {
                break;
            }
        }

        Payoff::new(rules, |rank| {
            let own = after_scoring[rank.index()];
            let shares = share_of_finish.get((own.range().start - best) as usize..);
            let mut worth = 0.0;
            for (chance, share) in own.chances().iter().zip(shares.unwrap_or_default()) {
                worth += chance * share;
            }
            f64::min(worth, 1.0)
        })
    }

    /// In order of play, from the next to roll.
    fn rivals(&self, board: &Scoreboard) -> Vec<Rival<'_>> {
        let totals = board.totals();
        let mut rivals = Vec::with_capacity(totals.len());
        for distance in 1..totals.len() {
            let total = totals[(board.seat() + distance) % totals.len()];
            // A plain race has no rounds to finish, so this turn may as well begin one.
            let is_later =
                distance <= board.after() || matches!(self.contest, Contest::Race { .. });
            let prospect =
                self.finishes.prospect(self.rules(), total, is_later, board.turns_left());
            rivals.push(Rival { prospect, is_later });
        }
        rivals
    }

    /// The player's share of the win with this finish. `room` is only to work in.
    fn share(&self, finish: i32, rivals: &[Rival<'_>], room: &mut Vec<f64>) -> f64 {
        let ties = self.contest.ties();
        if !matches!(ties, Ties::Earlier | Ties::Later) {
            return split_share(finish, rivals, room);
        }
        let mut share = 1.0;
        for Rival { prospect, is_later } in rivals {
            let mut is_beaten = prospect.worse_than(finish);
            if *is_later == (ties == Ties::Earlier) {
                is_beaten += prospect.level_with(finish);
            }
            share *= is_beaten;
        }
        share
    }
}

/// The share where those who are level have equal ones, as they are taken to in a playoff too.
fn split_share(finish: i32, rivals: &[Rival<'_>], by_level_rivals: &mut Vec<f64>) -> f64 {
    // The chance that no rival so far does better, and that none, one, two or more are level.
    by_level_rivals.clear();
    by_level_rivals.push(1.0);
    let mut is_unbeaten = 1.0;
    for Rival { prospect, .. } in rivals {
        let worse = prospect.worse_than(finish);
        let level = prospect.level_with(finish);
        is_unbeaten *= worse + level;

        let mut one_more = 0.0;
        for chance in by_level_rivals.iter_mut() {
            let before = *chance;
            *chance = before * worse + one_more;
            one_more = before * level;
        }
        if one_more > NEGLIGIBLE * is_unbeaten {
            by_level_rivals.push(one_more);
        }
    }

    let mut share = 0.0;
    for (level_rivals, chance) in by_level_rivals.iter().enumerate() {
        share += chance / (level_rivals + 1) as f64;
    }
    share
}
