//! Where a strategy falls short of best play, decision by decision.
//!
//! A decision's loss is what best play would expect from its own keep, less what it would expect
//! from the strategy's. Weighted by how often the strategy gets there, these losses add up to the
//! whole shortfall exactly. The same holds with any other strategy, the *reference*, in the place
//! of best play, except that a loss may then be a gain.

pub(super) mod lessons;

use std::sync::Arc;

pub use lessons::{Habit, Lesson};
use rustc_hash::FxHashMap;

use crate::exact::round::{ExactPlayer, SolvedRound, TurnNode};
use crate::exact::{Odds, Payoff};
use crate::game::{Clock, Course, Dice, Holding, Rules, Score, Situation};
use crate::judge::{Judge, Table};
use crate::message::{Error, Result, Setting};
use crate::player::Player;
use crate::question::common::{common_settings, if_affordable};
use crate::strategy::{Cover, Decision, Play};
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

const MOST_TURNS: usize = 20_000;
/// Losses below this, relative to the largest payoff, are rounding.
const ROUNDING: f64 = 2e-13;

/// Finds every decision in which a strategy falls short of best play, and what each costs.
///
/// ```
/// use midnight_sim::{Audit, Goal, Player, Rules, Table};
///
/// let table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?]);
/// let found = Audit::new(table).run(&Player::built_in("greedy")?)?;
/// assert_eq!(found.lessons[0].habit.to_string(), "Rolls on when it should keep everything");
///
/// let cost: f64 = found.leaks.iter().map(|leak| leak.cost).sum();
/// assert!((found.result + cost - found.reference).abs() < 1e-12);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Audit {
    table: Table,
    versus: Option<Player>,
    watch: Watch,
}

/// What an [`Audit`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leaks {
    /// Costliest first.
    pub leaks: Vec<Leak>,
    /// The same, grouped by habit. Costliest first.
    pub lessons: Vec<Lesson>,
    /// The strategy's result, in the goal's own terms.
    pub result: f64,
    /// Best play's, with the other seats' play and the worth of a tie held as they are. The costs
    /// add up to how much better this is, which for a score where low wins is how much lower.
    pub reference: f64,
    /// The same when those change with it, or why that is not known.
    pub reference_in_play: Result<f64, String>,
}

/// A decision in which the strategy's keep is worth less than the best one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leak {
    /// The dice kept from earlier rolls.
    pub kept: Dice,
    /// The dice just thrown.
    pub roll: Dice,
    /// The score to beat.
    pub target: Option<Score>,
    /// The seats still to roll.
    pub after: usize,
    /// What the strategy keeps.
    pub keep: Dice,
    /// What best play keeps.
    pub best: Dice,
    /// Whether keeping everything is as good as `best`, which may roll on only for a better score.
    pub should_bank: bool,
    /// The chance that a turn meets this decision.
    pub frequency: f64,
    /// The frequency times the loss.
    pub cost: f64,
    /// The line that kept a die too many, or else the last die, from 1.
    pub line: Option<usize>,
    /// Which of the turn's rolls it is, from 1, if the rules or a strategy count them.
    pub roll_number: Option<usize>,
    /// The rolls that the first seat used, where those are the most.
    pub cap: Option<usize>,
    pub(super) from: Holding,
    pub(super) situation: Situation,
}

impl Leak {
    /// One that has yet to be weighed.
    pub(super) fn at(
        course: Course<'_>,
        situation: Situation,
        from: Holding,
        [roll, keep, best]: [Dice; 3],
    ) -> Self {
        Self {
            kept: from.kept,
            roll,
            target: situation.target.map(|target| course.rules.score_at(target)),
            after: situation.after,
            keep,
            best,
            should_bank: false,
            frequency: 0.0,
            cost: 0.0,
            line: None,
            roll_number: (course.clock != Clock::Off).then_some(usize::from(from.rolls) + 1),
            cap: (situation.cap > 0).then_some(situation.cap.into()),
            from,
            situation,
        }
    }

    /// What tells it from other leaks, and orders those of equal cost.
    fn place(&self) -> (Holding, Dice, Situation, Dice, Dice) {
        (self.from, self.roll, self.situation, self.best, self.keep)
    }

    pub(super) fn costliest_first(&self, other: &Self) -> std::cmp::Ordering {
        other.cost.total_cmp(&self.cost).then_with(|| self.place().cmp(&other.place()))
    }
}

impl Audit {
    /// An audit at this table, which must be that of a round.
    pub fn new(table: Table) -> Self {
        Self { table, versus: None, watch: Watch::default() }
    }

    /// Explains the gap to this player, which takes the place of best play in the results. Costs
    /// are then negative where the audited player does better.
    pub fn versus(self, player: Player) -> Self {
        Self { versus: Some(player), ..self }
    }

    common_settings!(watch);

    /// The leaks of `player`.
    pub fn run(&self, player: &Player) -> Result<Leaks> {
        if self.table.race {
            return Err(Error::input("leaks are found in rounds, not in races", "audit a round"));
        }
        let judge = Judge::watched(self.table.clone(), &self.watch)?;
        let (rules, sign) = (&self.table.rules, self.table.sign());
        let versus = self.versus.as_ref().filter(|player| !player.plays_like(&Player::optimal()));
        let in_play = match versus {
            Some(other) => Ok(judge.score_player(other)?),
            None => if_affordable(judge.ceiling())?,
        };
        let (mut leaks, [result, reference]) = find_leaks(player, versus, &judge)?;
        blame_lines(&mut leaks, player, rules);
        leaks.sort_unstable_by(Leak::costliest_first);

        Ok(Leaks {
            lessons: lessons::lessons(&leaks, rules, player.keep_file().is_some()),
            leaks,
            result: sign * result,
            reference: sign * reference,
            reference_in_play: in_play,
        })
    }
}

/// The leaks over all of a player's first turns, and then its merit and the reference's.
fn find_leaks(
    player: &Player,
    versus: Option<&Player>,
    judge: &Judge,
) -> Result<(Vec<Leak>, [f64; 2])> {
    let policy = player.policy(&judge.solver, &judge.situations)?.or_else(|| judge.best_policy());
    let fixed = |policy| ExactPlayer::of_policy(policy, &judge.table.rules);
    let round =
        judge.solve_round(&policy.as_ref().map_or_else(|| judge.best_player(), fixed), &[])?;
    let turns = first_turns(&round, judge)?;
    let best_mean = judge.solver.policy(&Payoff::merit(&judge.table.rules), &judge.situations);
    let audit = |&turn: &TurnNode| {
        let play = match &policy {
            Some(policy) => policy.play(turn.situation),
            None => &round.solutions()[round.solution_at(turn.node)].play,
        };
        let payoff = judge.payoff(&round, turn);
        let rules = &judge.table.rules;
        let reference = match versus {
            Some(other) => {
                // Off its own path a strategy may have no keep, and then any legal one will do.
                let choose = other.chooser(rules, turn.situation)?;
                let anywhere = |from, roll| {
                    choose(from, roll)
                        .or_else(|_| Ok(best_mean.play(turn.situation).choices(from, roll)))
                };
                Arc::new(Play::of_choices(
                    other.course(rules, turn.situation),
                    Cover::All,
                    anywhere,
                )?)
            }
            None => judge.solver.under(turn.situation.cap).solve(&payoff).play,
        };
        let (mut leaks, best) = audit_turn(&judge.table.rules, [play, &reference], turn, &payoff);
        if versus.is_some() {
            // Only what the reference really does may be said of it.
            leaks.iter_mut().for_each(|leak| leak.should_bank = leak.best == leak.roll);
        }
        Ok((leaks, [round.odds_in(turn).average(&payoff), best].map(|merit| turn.reach * merit)))
    };
    let (mut merged, mut merits) = (FxHashMap::<_, Leak>::default(), [0.0; 2]);
    for (batch, done) in turns.chunks(32).zip((0..).step_by(32)) {
        judge.solver.watch.check(Stage::Solving, done, turns.len())?;
        for (leaks, more) in parallel::try_map(batch, audit)? {
            merits = [merits[0] + more[0], merits[1] + more[1]];
            for leak in leaks {
                let known = merged.entry(leak.place()).or_insert(Leak {
                    frequency: 0.0,
                    cost: 0.0,
                    ..leak
                });
                known.frequency += leak.frequency;
                known.cost += leak.cost;
            }
        }
    }
    Ok((merged.into_values().collect(), merits))
}

fn first_turns(round: &SolvedRound, judge: &Judge) -> Result<Vec<TurnNode>> {
    let turns: Vec<TurnNode> = judge.first_turns(round).collect();
    if turns.len() > MOST_TURNS {
        let problem = "this seat meets more than the limit of 20,000 different standings";
        return Err(
            Error::too_costly(problem, "use fewer seats, or split ties").about(Setting::Ties)
        );
    }
    Ok(turns)
}

/// The leaks of one turn, and what the reference expects from it.
fn audit_turn(
    rules: &Rules,
    [play, reference]: [&Play; 2],
    turn: TurnNode,
    payoff: &Payoff,
) -> (Vec<Leak>, f64) {
    let course =
        Course::new(rules, turn.situation.cap).at_least(play.clock()).at_least(reference.clock());
    let (worth, reach) = (Odds::worth(reference, course, payoff), play.reach(rules, course.clock));
    let (tolerance, mut leaks) = (ROUNDING * payoff.largest_size(), Vec::new());
    let mut pairs = Vec::new();
    for decision in play.decisions(rules, course.clock) {
        // What both would do in any case is no difference, so each keep is paired with itself
        // first.
        let Decision { from, roll, held, weight } = decision;
        let (mut shared, mut spare) = (0.0, Vec::new());
        reference.each_choice(from, roll, |best, its_weight| {
            let mut own = 0.0;
            play.each_choice(from, roll, |other, weight| own += weight * f64::from(other == best));
            shared += its_weight * f64::from(best == held);
            spare.extend((its_weight > own).then_some((best, its_weight - own)));
        });
        let total: f64 = spare.iter().map(|spare| spare.1).sum();
        let part = |(best, spare): (Dice, f64)| {
            (decision, best, (weight - shared).max(0.0) * spare / total)
        };
        pairs.extend(spare.into_iter().map(part));
    }
    for (decision, best, weight) in pairs {
        let (from, roll) = (decision.from, decision.roll);
        let worth = |held: Dice| worth[course.clock.next(from, held).index()];
        let loss = worth(best) - worth(decision.held);
        let frequency = turn.reach * reach[from.index()] * roll.chance() * weight;
        if loss.abs() > tolerance && frequency > 0.0 {
            let leak = Leak::at(
                course,
                turn.situation,
                from,
                [roll, decision.keep(), best.minus(from.kept)],
            );
            leaks.push(Leak {
                should_bank: worth(best) - worth(from.kept.plus(roll)) <= tolerance,
                frequency,
                cost: frequency * loss,
                ..leak
            });
        }
    }
    (leaks, worth[Holding::START.index()])
}

fn blame_lines(leaks: &mut [Leak], player: &Player, rules: &Rules) {
    leaks.sort_unstable_by_key(|leak| leak.situation);
    parallel::map(leaks.chunk_by_mut(|a, b| a.situation == b.situation), |leaks| {
        let situation = leaks[0].situation;
        let reasons = player.reasons(rules, situation);
        for leak in leaks {
            let reasons = reasons(leak.from, leak.roll, leak.keep);
            let extra =
                lessons::odd_die(rules, leak.kept, leak.keep, leak.best).map(|(_, face)| face);
            let blamed = reasons.iter().rfind(|&&(face, _)| Some(face) == extra).or(reasons.last());
            leak.line = blamed.map(|&(_, line)| line);
        }
    });
}
