//! Best play for one turn, under any payoff.
//!
//! Hands are valued from the finished ones backwards and kept in order of preference. The best
//! keep from a roll is then a maximum over small integers: the best of keeping the whole roll and
//! of the best keep from the roll less one die. Eight hands share each step.

use std::sync::Arc;

use super::{Odds, Payoff};
use crate::game::{DICE_SETS, Dice, Face, Hand, Hands, Rank, Rules};
use crate::strategy::Play;
use crate::watch::Watch;

/// Values closer than this, relative to the largest payoff, differ only by rounding.
const ROUNDING: f64 = 1e-13;
const GROUP: usize = 8;
/// Holds any hand or set of dice. A power of two, so that a mask does for a bounds check.
const ROOM: usize = DICE_SETS.next_power_of_two();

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
    /// Follows the games that are solved with it.
    pub watch: Watch,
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
        Self::watched(rules, &Watch::default())
    }

    pub fn watched(rules: &Rules, watch: &Watch) -> Self {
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
            watch: watch.clone(),
            groups,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn hands(&self) -> &Arc<Hands> {
        &self.hands
    }

    /// The play with the best expected `payoff`, and among those the best mean score.
    pub fn solve(&self, payoff: &Payoff) -> Solution {
        let mut ranking = Ranking::new(self.hands.len(), ROUNDING * payoff.largest_size());
        for &rank in &self.ranks {
            ranking.insert([payoff.of(rank), self.merit.of(rank)]);
        }
        let mut choices: Vec<[Hand; GROUP]> = Vec::with_capacity(2 * self.smaller.len());
        let mut best = [[-1; GROUP]; ROOM];
        for level in self.groups.chunk_by(|a, b| a.left == b.left) {
            let (preference, order) = ranking.snapshot();
            for group in level {
                let (best, choices) = (&mut best, &mut choices);
                // A turn's first roll has only one hand, and the most rolls by far.
                let totals = if group.hands.len() == 1 {
                    self.find_best::<1>(group, &preference, best);
                    choose::<1>(group, best, &order, &ranking.worth, choices)
                } else {
                    self.find_best::<GROUP>(group, &preference, best);
                    choose::<GROUP>(group, best, &order, &ranking.worth, choices)
                };
                totals[..group.hands.len()].iter().for_each(|&worth| ranking.insert(worth));
            }
        }
        let preference = ranking.snapshot().0[..self.hands.len()].into();
        let play = Play::Preferring { hands: Arc::clone(&self.hands), preference };
        Solution { play: Arc::new(play), odds: self.odds(&choices) }
    }

    /// For every set of dice, the preference of the best hand that keeping some of them makes.
    #[inline(never)]
    fn find_best<const LANES: usize>(
        &self,
        group: &Group,
        preference: &[i16; ROOM],
        best: &mut [[i16; GROUP]; ROOM],
    ) {
        let best = &mut best[..group.leads_to.len()];
        // Written apart from the maxima, so that those read whole vectors without waiting.
        for (best, leads_to) in best.iter_mut().zip(&group.leads_to).skip(1) {
            (0..LANES).for_each(|lane| best[lane] = preference[leads_to[lane].index() % ROOM]);
        }
        for dice in 1..best.len() {
            let most = |a: [i16; GROUP], &part: &u16| {
                std::array::from_fn(|lane| a[lane].max(best[usize::from(part)][lane]))
            };
            best[dice] = self.smaller[dice].iter().fold(best[dice], most);
        }
    }

    /// Pushes chance through the choices, which are listed by group and then by roll.
    fn odds(&self, mut choices: &[[Hand; GROUP]]) -> Odds {
        let mut reach = [0.0; ROOM];
        reach[self.hands.of(Dice::NONE).index()] = 1.0;
        for group in self.groups.iter().rev() {
            let rolls = Dice::of_size(group.left);
            let (earlier, own) = choices.split_at(choices.len() - rolls.len());
            choices = earlier;
            let reached = group.hands.clone().map(|hand| reach[hand]).enumerate();
            let reached: Vec<(usize, f64)> = reached.filter(|&(_, chance)| chance > 0.0).collect();
            for (roll, chosen) in rolls.zip(own) {
                for &(lane, chance) in &reached {
                    reach[chosen[lane % GROUP].index() % ROOM] += chance * roll.chance();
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

/// Adds the best hand to go to from each roll to `choices`, and values the group's hands.
#[inline(never)]
fn choose<const LANES: usize>(
    group: &Group,
    best: &[[i16; GROUP]; ROOM],
    order: &[Hand; ROOM],
    worth: &[Worth],
    choices: &mut Vec<[Hand; GROUP]>,
) -> [Worth; GROUP] {
    let (mut totals, rolls, first) = ([[0.0; 2]; GROUP], Dice::of_size(group.left), choices.len());
    choices.resize(first + rolls.len(), [Hand::default(); GROUP]);
    for (roll, chosen) in rolls.zip(&mut choices[first..]) {
        let (best, chance) = (&best[roll.index() % ROOM], roll.chance());
        for lane in 0..LANES {
            chosen[lane] = order[best[lane] as usize % ROOM];
            let worth = worth[chosen[lane].index()];
            totals[lane] = [0, 1].map(|part| totals[lane][part] + chance * worth[part]);
        }
    }
    totals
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
        // Near the tolerance the order is not quite consistent, so exported modules halve just like
        // this.
        let (mut place, mut end) = (0, self.order.len());
        while place < end {
            let middle = (place + end) / 2;
            let old = self.worth[self.order[middle].index()];
            let gain = new[0] - old[0];
            let beats = (gain > self.tolerance)
                | ((gain >= -self.tolerance) & (new[1] - old[1] > 64.0 * ROUNDING));
            (place, end) =
                std::hint::select_unpredictable(beats, (middle + 1, end), (place, middle));
        }
        self.order.insert(place, Hand(self.worth.len() as u16));
        self.worth.push(new);
    }

    /// Each hand's place in the order so far, and the hand in each place.
    fn snapshot(&self) -> ([i16; ROOM], [Hand; ROOM]) {
        let (mut preference, mut order) = ([0; ROOM], [Hand::default(); ROOM]);
        order[..self.order.len()].copy_from_slice(&self.order);
        self.order.iter().zip(0..).for_each(|(hand, place)| preference[hand.index()] = place);
        (preference, order)
    }
}
