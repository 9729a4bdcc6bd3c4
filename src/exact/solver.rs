//! Best play for one turn, under any payoff.
//!
//! Hands are valued from the finished ones backwards and kept in order of preference. The best
//! keep from a roll is then a maximum over small integers: the best of keeping the whole roll and
//! of the best keep from the roll less one die. Eight hands share each step.

use std::sync::Arc;

use super::{Odds, Payoff};
use crate::game::{Dice, Face, Hand, Hands, Rank, Rules};
use crate::strategy::Play;

/// Values closer than this, relative to the largest payoff, differ only by rounding.
const ROUNDING: f64 = 1e-13;
const GROUP: usize = 8;

/// What solving needs to know about one set of rules.
#[derive(Debug)]
pub(crate) struct Solver {
    rules: Rules,
    hands: Arc<Hands>,
    merit: Payoff,
    /// The rank of each finished hand.
    ranks: Vec<Rank>,
    /// Each set of dice less one die of each face, or no dice where it has none of that face.
    smaller: Vec<[u16; 6]>,
    /// Fewest dice left first.
    groups: Vec<Group>,
}

/// Up to eight hands with the same number of dice left.
#[derive(Debug)]
struct Group {
    left: usize,
    hands: std::ops::Range<usize>,
    /// For each keep, the hand that it makes of each of these.
    leads_to: Vec<[Hand; GROUP]>,
}

/// Best play for one payoff.
#[derive(Debug)]
pub(crate) struct Solution {
    pub play: Arc<Play>,
    pub odds: Odds,
}

/// A hand's expected payoff, then the expected merit that breaks ties.
type Worth = [f64; 2];

impl Solver {
    pub fn new(rules: &Rules) -> Self {
        let hands = Hands::new(rules);
        let mut groups = Vec::new();
        for left in 1..=rules.dice() {
            let level = hands.with_left(left);
            for first in level.clone().step_by(GROUP) {
                let group = first..level.end.min(first + GROUP);
                let after = |keep: Dice| {
                    let hand = |lane: usize| hands.example((first + lane).min(group.end - 1));
                    std::array::from_fn(|lane| hands.of(hand(lane).plus(keep)))
                };
                let leads_to = Dice::up_to(left).map(after).collect();
                groups.push(Group { left, hands: group, leads_to });
            }
        }
        let less = |dice: Dice, face: Face| match dice.count(face) {
            0 => 0,
            _ => dice.minus(Dice::NONE.with(face)).index() as u16,
        };
        Self {
            rules: rules.clone(),
            merit: Payoff::merit(rules),
            ranks: hands.with_left(0).map(|hand| rules.rank_of(hands.example(hand))).collect(),
            smaller: Dice::up_to(rules.dice())
                .map(|dice| Face::ALL.map(|face| less(dice, face)))
                .collect(),
            hands: Arc::new(hands),
            groups,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The play with the best expected `payoff`, and among those the best mean score.
    pub fn solve(&self, payoff: &Payoff) -> Solution {
        let mut ranking = Ranking::new(self.hands.len(), ROUNDING * payoff.largest_size());
        for &rank in &self.ranks {
            ranking.insert([payoff.of(rank), self.merit.of(rank)]);
        }
        let mut choices: Vec<[Hand; GROUP]> = Vec::with_capacity(2 * self.smaller.len());
        let mut best = vec![[-1; GROUP]; self.smaller.len()];
        for level in self.groups.chunk_by(|a, b| a.left == b.left) {
            let (preference, order) = (ranking.preference(), ranking.order.clone());
            for group in level {
                let worth = match group.hands.len() {
                    1 => self.choose::<1>(
                        group,
                        &preference,
                        &order,
                        &ranking.worth,
                        &mut best,
                        &mut choices,
                    ),
                    _ => self.choose::<GROUP>(
                        group,
                        &preference,
                        &order,
                        &ranking.worth,
                        &mut best,
                        &mut choices,
                    ),
                };
                worth[..group.hands.len()].iter().for_each(|&worth| ranking.insert(worth));
            }
        }
        let preference = ranking.preference().into();
        let play = Play::Preferring { hands: Arc::clone(&self.hands), preference };
        Solution { play: Arc::new(play), odds: self.odds(&choices) }
    }

    /// Adds the best hand to go to from each roll to `choices`, and values the group's hands.
    fn choose<const LANES: usize>(
        &self,
        group: &Group,
        preference: &[i16],
        order: &[Hand],
        worth: &[Worth],
        best: &mut [[i16; GROUP]],
        choices: &mut Vec<[Hand; GROUP]>,
    ) -> [Worth; GROUP] {
        for (dice, (leads_to, smaller)) in
            group.leads_to.iter().zip(&self.smaller).enumerate().skip(1)
        {
            let mut most = [0; GROUP];
            for lane in 0..LANES {
                most[lane] = preference[leads_to[lane].index()];
            }
            for &part in smaller {
                let part = best[usize::from(part)];
                most = std::array::from_fn(|lane| most[lane].max(part[lane]));
            }
            best[dice] = most;
        }
        let mut totals = [[0.0; 2]; GROUP];
        for roll in Dice::of_size(group.left) {
            let (best, chance) = (best[roll.index()], roll.chance());
            let mut chosen = [Hand::default(); GROUP];
            for lane in 0..LANES {
                chosen[lane] = order[best[lane] as usize];
                let worth = worth[chosen[lane].index()];
                totals[lane] = [0, 1].map(|part| totals[lane][part] + chance * worth[part]);
            }
            choices.push(chosen);
        }
        totals
    }

    fn odds(&self, mut choices: &[[Hand; GROUP]]) -> Odds {
        let mut reach = vec![0.0; self.hands.len()];
        reach[self.hands.of(Dice::NONE).index()] = 1.0;
        for group in self.groups.iter().rev() {
            let rolls = Dice::of_size(group.left);
            let (earlier, own) = choices.split_at(choices.len() - rolls.len());
            choices = earlier;
            for (lane, hand) in group.hands.clone().enumerate() {
                let chance = reach[hand];
                if chance > 0.0 {
                    for (roll, chosen) in rolls.clone().zip(own) {
                        reach[chosen[lane].index()] += chance * roll.chance();
                    }
                }
            }
        }
        let mut odds = Odds::empty(&self.rules);
        self.ranks.iter().zip(reach).for_each(|(&rank, chance)| odds.add(rank, chance));
        odds
    }

    /// What `payoff` is expected to come to from any kept dice, when the rest is played as solved.
    pub fn outcome_from(
        &self,
        solution: &Solution,
        payoff: &Payoff,
    ) -> impl Fn(Dice) -> f64 + use<> {
        let mut worth: Vec<f64> = self.ranks.iter().map(|&rank| payoff.of(rank)).collect();
        for hand in worth.len()..self.hands.len() {
            let kept = self.hands.example(hand);
            let after = |roll| worth[self.hands.of(solution.play.hold(kept, roll)).index()];
            let rolls = Dice::of_size(self.rules.dice() - kept.len());
            let expected = rolls.map(|roll| roll.chance() * after(roll)).sum();
            worth.push(expected);
        }
        let hands = Arc::clone(&self.hands);
        move |kept| worth[hands.of(kept).index()]
    }
}

/// The hands valued so far, least preferred first. Inserting never reorders the others, so the
/// final order makes every choice that was made on the way.
struct Ranking {
    worth: Vec<Worth>,
    order: Vec<Hand>,
    tolerance: f64,
}

impl Ranking {
    fn new(hands: usize, tolerance: f64) -> Self {
        Self { worth: Vec::with_capacity(hands), order: Vec::with_capacity(hands), tolerance }
    }

    /// Adds the next hand. Of equal hands the earlier is preferred: it has fewer dice to roll.
    fn insert(&mut self, new: Worth) {
        let place = self.order.partition_point(|hand| {
            let old = self.worth[hand.index()];
            let gain = new[0] - old[0];
            (gain > self.tolerance)
                | ((gain >= -self.tolerance) & (new[1] - old[1] > 64.0 * ROUNDING))
        });
        self.order.insert(place, Hand(self.worth.len() as u16));
        self.worth.push(new);
    }

    fn preference(&self) -> Vec<i16> {
        let mut preference = vec![0; self.order.len()];
        self.order.iter().zip(0..).for_each(|(hand, place)| preference[hand.index()] = place);
        preference
    }
}
