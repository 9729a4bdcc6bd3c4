//! How many turns have a blunder, exactly.
//!
//! A turn with two blunders counts once. So chance is pushed through the turn once for each kind,
//! and what comes to a blunder of that kind is counted and goes no further. If a tenth of the turns
//! blunder on the first roll and a tenth on the second, whatever came before, then 0.1 is counted,
//! 0.9 goes on, and the rate is 0.19.

use crate::exact::best_play::Values;
use crate::game::{Clock, Course, Holding, Rules, Situation};
use crate::player::blunder::{Blunder, Blunders, Spotter};
use crate::player::person::usual_values;
use crate::strategy::{Decision, Play, by_position};

/// One for any blunder, and then one for each kind by its number.
const RATES: usize = 1 + Blunder::ALL.len();

type Rates = [f64; RATES];

/// The shares of a strategy's turns that have at least one [`Blunder`].
///
/// A keep that is worth as much as any other is best play, and so no blunder. But it may look like
/// one, as many keeps do once a turn is won or lost. Those are *harmless*, and are counted apart.
///
/// ```
/// use midnight_sim::{Audit, Blunder, Goal, Player, Rules, Table};
///
/// let table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?]);
/// let blunders = Audit::new(table).run(&Player::built_in("greedy")?)?.blunders;
/// assert!(blunders.any() > 0.25 && blunders.of(Blunder::RollsOnFromWin) > 0.25);
/// assert_eq!(blunders.of(Blunder::PassesQualifier), 0.0);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BlunderRates {
    costly: Rates,
    with_harmless: Rates,
}

impl BlunderRates {
    /// The share with a blunder of any kind. A turn may have several, so this is no sum.
    pub fn any(&self) -> f64 {
        self.costly[0]
    }

    /// The share with one of this kind.
    pub fn of(&self, kind: Blunder) -> f64 {
        self.costly[kind.number()]
    }

    /// [`Self::any`], if only the one keep that best play puts first is excused.
    pub fn any_with_harmless(&self) -> f64 {
        self.with_harmless[0]
    }

    /// The same for [`Self::of`].
    pub fn of_with_harmless(&self, kind: Blunder) -> f64 {
        self.with_harmless[kind.number()]
    }

    /// Adds the rates of turns that are this `share` of them all.
    pub(super) fn add(&mut self, share: f64, rates: Self) {
        for rate in 0..RATES {
            self.costly[rate] += share * rates.costly[rate];
            self.with_harmless[rate] += share * rates.with_harmless[rate];
        }
    }
}

/// Every decision of a play in one situation, with those marked that look like blunders.
pub(super) struct Suspects {
    clock: Clock,
    /// More than the index of any holding.
    room: usize,
    decisions: Vec<(Decision, Blunders)>,
}

impl Suspects {
    /// The keep that an advisor puts first for this target and these seats is not marked, whatever
    /// the totals and the company: no onlooker would call that one a blunder.
    pub fn new(rules: &Rules, situation: Situation, play: &Play) -> Self {
        let course = Course::new(rules, situation.cap).at_least(play.clock());
        let spotter = Spotter::new(course, situation);
        // Some games can be solved against the table's opponents, but not between best players.
        let usual = usual_values(rules, situation).ok();

        let all = play.decisions(rules, course.clock);
        let mut decisions = Vec::with_capacity(all.len());
        for alternatives in by_position(&all) {
            let Decision { from, roll, .. } = alternatives[0];
            let scene = spotter.at(from, roll);
            let is_advised =
                |keep| usual.as_ref().is_some_and(|usual| usual.best(from, roll) == keep);
            for &decision in alternatives {
                let mut kinds = scene.blunders(decision.keep());
                if !kinds.is_empty() && is_advised(decision.keep()) {
                    kinds = Blunders::default();
                }
                decisions.push((decision, kinds));
            }
        }
        Self { clock: course.clock, room: course.clock.room(rules), decisions }
    }

    pub fn is_empty(&self) -> bool {
        self.decisions.iter().all(|(_, kinds)| kinds.is_empty())
    }

    /// The rates in a turn with these `values`.
    pub fn rates(&self, values: &Values) -> BlunderRates {
        BlunderRates {
            costly: self.count(|made| values.falls_short(made.from, made.roll, made.keep())),
            with_harmless: self.count(|made| values.best(made.from, made.roll) != made.keep()),
        }
    }

    /// The rates of those marked decisions for which `is_not_best` holds.
    fn count(&self, is_not_best: impl Fn(Decision) -> bool) -> Rates {
        // For each holding, the chance of coming to it without having been counted.
        let mut uncounted = vec![[0.0; RATES]; self.room];
        uncounted[Holding::START.index()] = [1.0; RATES];
        let mut rates = [0.0; RATES];
        for &(decision, kinds) in &self.decisions {
            let Decision { from, roll, held, weight } = decision;
            let is_blunder = !kinds.is_empty() && is_not_best(decision);
            let chance = roll.chance() * weight;
            let arriving = uncounted[from.index()];
            let onward = &mut uncounted[self.clock.next(from, held).index()];
            for rate in 0..RATES {
                if is_blunder && (rate == 0 || kinds.has(Blunder::ALL[rate - 1])) {
                    rates[rate] += arriving[rate] * chance;
                } else {
                    onward[rate] += arriving[rate] * chance;
                }
            }
        }
        rates
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Cup, Turn};
    use crate::testing::{assert_close, player, players, rules};
    use crate::{Advisor, Audit, Goal, Player, Table};

    fn after_chase(player: &Player) -> BlunderRates {
        let table = Table::new(Rules::default(), Goal::Win, players("chase"));
        Audit::new(table).run(player).unwrap().blunders
    }

    /// Plays one turn with dice, and gives the kinds of all its blunders.
    fn kinds_in(mut turn: Turn, advisor: &Advisor, bot: &Player, cup: &mut Cup) -> Vec<Blunder> {
        let mut kinds = Vec::new();
        while turn.score().is_none() {
            let roll = cup.roll(turn.dice_to_roll());
            let position = turn.roll(roll).unwrap();
            let keep = bot.draw(&position, cup).unwrap();
            let ranked = advisor.advise(&position).unwrap();
            if ranked.iter().any(|advice| advice.keep == keep && advice.loss > 0.0) {
                let spotter = Spotter::new(Course::new(advisor.rules(), 0), position.situation);
                let found = spotter.at(position.holding, roll).blunders(keep);
                kinds.extend(Blunder::ALL.iter().filter(|&&kind| found.has(kind)));
            }
            turn.keep(keep).unwrap();
        }
        kinds
    }

    #[test]
    fn the_rates_are_those_of_turns_played_with_dice() {
        const TURNS: usize = 20_000;
        let rules = Rules::default();
        let advisor = Advisor::new(rules.clone());
        let chase = player("chase");
        let human = player("human:level=29");
        let mut cup = Cup::new(1);
        let mut turns = Vec::new();
        for _ in 0..TURNS {
            let mut first = Turn::new(&rules);
            while first.score().is_none() {
                let roll = cup.roll(first.dice_to_roll());
                let keep = chase.keep(&first.roll(roll).unwrap()).unwrap();
                first.keep(keep).unwrap();
            }
            let turn = Turn::new(&rules).with_target(first.score().unwrap()).unwrap();
            turns.push(kinds_in(turn, &advisor, &human, &mut cup));
        }

        let rates = after_chase(&human);
        assert_close(rates.any(), 0.5, 0.005);
        let assert_share = |rate: f64, count: usize| {
            let error = (rate * (1.0 - rate) / TURNS as f64).sqrt();
            assert!(rate > 0.0);
            assert_close(count as f64 / TURNS as f64, rate, 4.0 * error);
        };
        assert_share(rates.any(), turns.iter().filter(|kinds| !kinds.is_empty()).count());
        for kind in Blunder::ALL {
            assert_share(
                rates.of(*kind),
                turns.iter().filter(|kinds| kinds.contains(kind)).count(),
            );
        }
    }

    #[test]
    fn a_rate_is_that_of_the_rolls_that_lead_to_a_blunder() {
        // Of the 36 throws, 10 have a 1 and a better die. Two of those have a 6, and 6 6 is split too.
        let rules = rules("dice = 2\nqualifiers = []");
        let bot = Player::from_keep("bot", "keep one 1 if left == 2\notherwise keep highest");
        let table = Table::new(rules, Goal::Score, Vec::new());
        let rates = Audit::new(table).run(&bot.unwrap()).unwrap().blunders;
        assert_close(rates.of(Blunder::KeepsWorseDie), 10.0 / 36.0, 1e-15);
        assert_close(rates.of(Blunder::RerollsBestFace), 3.0 / 36.0, 1e-15);
        assert_close(rates.of(Blunder::RollsOnFromWin), 1.0 / 36.0, 1e-15);
        assert_close(rates.any(), 11.0 / 36.0, 1e-15);
    }

    #[test]
    fn a_keep_that_loses_nothing_is_counted_apart() {
        // With no qualifiers to find, every keep is sure to qualify.
        let rules = rules("dice = 2\nqualifiers = []");
        let bot = Player::from_keep("bot", "keep lowest").unwrap();
        let table = Table::new(rules, Goal::Qualify, Vec::new());
        let rates = Audit::new(table).run(&bot).unwrap().blunders;
        assert_eq!(rates.any(), 0.0);
        assert_close(rates.of_with_harmless(Blunder::KeepsWorseDie), 30.0 / 36.0, 1e-15);
        assert_close(rates.any_with_harmless(), 31.0 / 36.0, 1e-15);
    }

    #[test]
    fn a_crowd_blunders_as_often_as_its_members_and_best_play_never() {
        let race = rules("dice = 4\nqualifiers = [4]\nrace_to = 30");
        for table in [
            Table { seat: 0, ..Table::new(race.clone(), Goal::Win, players("chase greedy")) },
            Table { race: true, ..Table::new(race, Goal::Win, players("chase")) },
        ] {
            let rate = |name| Audit::new(table.clone()).run(&player(name)).unwrap().blunders.any();
            assert_eq!(rate("optimal"), 0.0);
            assert!(rate("human") > 0.1);
            // In a race, the members also change which turns come up.
            let tolerance = if table.race { 0.02 } else { 1e-12 };
            let mean = f64::midpoint(rate("human"), rate("greedy"));
            assert_close(rate("human+greedy"), mean, tolerance);
        }
    }
}
