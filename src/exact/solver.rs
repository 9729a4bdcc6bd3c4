//! Best play for one turn, under any payoff.
//!
//! Hands are valued from the finished ones backwards and kept in order of preference. The best
//! keep from a roll is then a maximum over small integers: the best of keeping the whole roll and
//! of the best keep from the roll less one die. Eight hands share each step.

use std::sync::{Arc, OnceLock};

use super::{Odds, Payoff};
use crate::game::{DICE_SETS, Dice, Ending, Face, Hand, Hands, Holding, Rules, Situation};
use crate::strategy::{Play, Policy};
use crate::work::watch::Watch;

/// Values closer than this, relative to the largest payoff, differ only by rounding.
pub(super) const ROUNDING: f64 = 1e-13;
const GROUP: usize = 8;
/// These hold any set of dice, the hands of most games, and those of any. Powers of two, so that a
/// mask does for a bounds check.
const SETS: usize = DICE_SETS.next_power_of_two();
const FEW_HANDS: usize = 1 << 10;
const MOST_HANDS: usize = 1 << 13;
/// What an illegal keep leads to. It is past every hand, and is never preferred.
const ILLEGAL: Hand = Hand(u16::MAX);

/// What solving needs to know about one set of rules.
#[derive(Debug)]
pub(crate) struct Solver {
    rules: Rules,
    hands: Arc<Hands>,
    merit: Payoff,
    /// How each finished hand ends.
    endings: Vec<Ending>,
    /// The solver for each cap that the first seat can set.
    capped: Vec<OnceLock<Solver>>,
    /// Each set of dice less one die of each face, or no dice where it has none of that face.
    smaller: Vec<[u16; 6]>,
    /// Fewest dice left first.
    groups: Vec<Group>,
    /// Follows the games that are solved with it.
    pub watch: Watch,
}

/// Up to eight hands of one level.
#[derive(Debug)]
struct Group {
    level: usize,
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
        Self::with_cap(rules, 0, watch)
    }

    /// The solver for turns under this cap, or for 0 under none.
    pub fn under(&self, cap: u8) -> &Self {
        match cap {
            0 => self,
            _ => self.capped[usize::from(cap) - 1]
                .get_or_init(|| Self::with_cap(&self.rules, cap, &self.watch)),
        }
    }

    fn with_cap(rules: &Rules, cap: u8, watch: &Watch) -> Self {
        let (hands, mut groups) = (Hands::new(rules, cap), Vec::new());
        for (number, level) in hands.unfinished_levels().iter().enumerate() {
            let (left, course) = (hands.left(level.start), hands.course());
            for first in level.clone().step_by(GROUP) {
                let group = first..level.end.min(first + GROUP);
                let after = |keep: Dice| {
                    std::array::from_fn(|lane| {
                        let from = hands.example((first + lane).min(group.end - 1));
                        if keep.len() == left || course.may_roll_on(from, keep) {
                            hands.of(from.after(keep))
                        } else {
                            ILLEGAL
                        }
                    })
                };
                let leads_to = Dice::up_to(left).map(after).collect();
                groups.push(Group { level: number, left, hands: group, leads_to });
            }
        }
        let less = |dice: Dice, face: Face| match dice.count(face) {
            0 => 0,
            _ => dice.minus(Dice::NONE.with(face)).index() as u16,
        };
        Self {
            rules: rules.clone(),
            merit: Payoff::merit(rules),
            endings: hands
                .finished()
                .map(|hand| hands.clock().ending(rules, hands.example(hand)))
                .collect(),
            capped: (0..*rules.caps().end()).map(|_| OnceLock::new()).collect(),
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
        if self.hands.len() < FEW_HANDS {
            self.solve_in::<FEW_HANDS>(payoff)
        } else {
            self.solve_in::<MOST_HANDS>(payoff)
        }
    }

    /// The best play for one payoff in each of `situations`.
    pub fn policy(&self, payoff: &Payoff, situations: &[Situation]) -> Policy {
        let mut policy = Policy::default();
        for same_cap in situations.chunk_by(|a, b| a.cap == b.cap) {
            policy.add(self.under(same_cap[0].cap).solve(payoff).play, same_cap.iter().copied());
        }
        policy
    }

    fn solve_in<const ROOM: usize>(&self, payoff: &Payoff) -> Solution {
        let mut ranking = Ranking::new(self.hands.len(), ROUNDING * payoff.largest_size());
        for &ending in &self.endings {
            ranking.insert([payoff.of(ending), self.merit.of(ending)]);
        }
        let mut choices: Vec<[Hand; GROUP]> = Vec::with_capacity(2 * self.smaller.len());
        let mut best = [[-1; GROUP]; SETS];
        for level in self.groups.chunk_by(|a, b| a.level == b.level) {
            let (preference, order) = ranking.snapshot::<ROOM>();
            for group in level {
                let (best, choices) = (&mut best, &mut choices);
                // A turn's first roll has only one hand, and the most rolls by far.
                let totals = if group.hands.len() == 1 {
                    self.find_best::<1, ROOM>(group, &preference, best);
                    choose::<1, ROOM>(group, best, &order, &ranking.worth, choices)
                } else {
                    self.find_best::<GROUP, ROOM>(group, &preference, best);
                    choose::<GROUP, ROOM>(group, best, &order, &ranking.worth, choices)
                };
                totals[..group.hands.len()].iter().for_each(|&worth| ranking.insert(worth));
            }
        }
        let preference = ranking.snapshot::<ROOM>().0[..self.hands.len()].into();
        let play = Play::Preferring { hands: Arc::clone(&self.hands), preference };
        Solution { play: Arc::new(play), odds: self.odds::<ROOM>(&choices) }
    }

    /// For every set of dice, the preference of the best hand that keeping some of them makes.
    #[inline(never)]
    fn find_best<const LANES: usize, const ROOM: usize>(
        &self,
        group: &Group,
        preference: &[i16; ROOM],
        best: &mut [[i16; GROUP]; SETS],
    ) {
        let best = &mut best[..group.leads_to.len()];
        // Written apart from the maxima, so that those read whole vectors without waiting.
        for (best, leads_to) in best.iter_mut().zip(&group.leads_to) {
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
    fn odds<const ROOM: usize>(&self, mut choices: &[[Hand; GROUP]]) -> Odds {
        let mut reach = [0.0; ROOM];
        reach[self.hands.of(Holding::START).index()] = 1.0;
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
        let mut odds = Odds::empty(&self.rules, self.hands.clock());
        self.endings.iter().zip(reach).for_each(|(&ending, chance)| odds.add(ending, chance));
        odds
    }

    /// What each of `payoffs` is expected to come to from each hand, when the rest is played as
    /// solved.
    pub fn outcomes<const COUNT: usize>(
        &self,
        solution: &Solution,
        payoffs: [&Payoff; COUNT],
    ) -> Vec<[f64; COUNT]> {
        let mut worth: Vec<[f64; COUNT]> =
            self.endings.iter().map(|&ending| payoffs.map(|payoff| payoff.of(ending))).collect();
        for hand in worth.len()..self.hands.len() {
            let from = self.hands.example(hand);
            let add = |total: [f64; COUNT], roll: Dice| {
                let next = worth[self
                    .hands
                    .of(self.hands.clock().next(from, solution.play.hold(from, roll)))
                    .index()];
                std::array::from_fn(|part| total[part] + roll.chance() * next[part])
            };
            worth.push(Dice::of_size(self.hands.left(hand)).fold([0.0; COUNT], add));
        }
        worth
    }
}

/// Adds the best hand to go to from each roll to `choices`, and values the group's hands.
#[inline(never)]
fn choose<const LANES: usize, const ROOM: usize>(
    group: &Group,
    best: &[[i16; GROUP]; SETS],
    order: &[Hand; ROOM],
    worth: &[Worth],
    choices: &mut Vec<[Hand; GROUP]>,
) -> [Worth; GROUP] {
    let (mut totals, rolls, first) = ([[0.0; 2]; GROUP], Dice::of_size(group.left), choices.len());
    choices.resize(first + rolls.len(), [Hand::default(); GROUP]);
    for (roll, chosen) in rolls.zip(&mut choices[first..]) {
        let (best, chance) = (&best[roll.index() % SETS], roll.chance());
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
    fn snapshot<const ROOM: usize>(&self) -> ([i16; ROOM], [Hand; ROOM]) {
        let (mut preference, mut order) = ([-1; ROOM], [Hand::default(); ROOM]);
        order[..self.order.len()].copy_from_slice(&self.order);
        self.order.iter().zip(0..).for_each(|(hand, place)| preference[hand.index()] = place);
        (preference, order)
    }
}
