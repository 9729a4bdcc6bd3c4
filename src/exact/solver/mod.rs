//! Best play for one turn, under any payoff.
//!
//! Hands are valued from the finished ones backwards and kept in order of preference. The best
//! keep from a roll is then a maximum over small integers: the best of keeping the whole roll and
//! of the best keep from the roll less one die. Eight hands share each step.
//!
//! So the best keep from 3 5 6 is the best of four: keeping all three, and the best keeps from 3 5,
//! from 3 6 and from 5 6, which were found just before.

mod chosen;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::ranking::{ROUNDING, Ranking, Snapshot, Worth};
use super::{Odds, Payoff};
use crate::game::{DICE_SETS, Dice, Ending, Face, Hand, Hands, Holding, Rules, Situation};
use crate::strategy::{Play, Policy};
use crate::work::watch::Watch;
use chosen::{AllChosen, Chosen, Fingerprint};

/// How many hands share each step.
const GROUP: usize = 8;
/// These hold any set of dice, the hands of most games, and those of any. Powers of two, so that a
/// mask does for a bounds check.
const SETS: usize = DICE_SETS.next_power_of_two();
const FEW_HANDS: usize = 1 << 10;
const MOST_HANDS: usize = 1 << 13;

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
    /// For each set of dice, those with [one die less](less_one).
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
    hands: Range<usize>,
    /// Each different way that a keep can change these hands.
    leads_to: Vec<[Hand; GROUP]>,
    /// For each keep, its place among those.
    way_of_keep: Vec<u16>,
}

/// Best play for one payoff.
#[derive(Debug)]
pub(crate) struct Solution {
    pub play: Arc<Play>,
    pub odds: Odds,
    pub fingerprint: Fingerprint,
}

impl Group {
    fn new(hands: &Hands, level: usize, members: Range<usize>) -> Self {
        let course = hands.course();
        let left = hands.left(members.start);
        // It is past every hand, and is never preferred.
        let illegal = Hand(hands.len() as u16);
        let mut leads_to = Vec::new();
        let mut way_of_keep = Vec::new();
        let mut known = FxHashMap::default();
        for keep in Dice::up_to(left) {
            let way = std::array::from_fn(|lane| {
                // Spare lanes repeat the last hand.
                let from = hands.example((members.start + lane).min(members.end - 1));
                let is_legal = keep.len() == left || course.may_roll_on(from, keep);
                if is_legal { hands.of(from.after(keep)) } else { illegal }
            });
            way_of_keep.push(*known.entry(way).or_insert_with(|| {
                leads_to.push(way);
                leads_to.len() as u16 - 1
            }));
        }
        Self { level, left, hands: members, leads_to, way_of_keep }
    }
}

/// The index of these dice less one of each face that they have, and then that of no dice.
fn less_one(dice: Dice) -> [u16; 6] {
    let mut smaller = [0; 6];
    let faces = Face::ALL.into_iter().filter(|&face| dice.count(face) > 0);
    for (index, face) in smaller.iter_mut().zip(faces) {
        *index = dice.minus(Dice::NONE.with(face)).index() as u16;
    }
    smaller
}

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
        let hands = Hands::new(rules, cap);
        let mut groups = Vec::new();
        for (number, level) in hands.unfinished_levels().iter().enumerate() {
            for first in level.clone().step_by(GROUP) {
                groups.push(Group::new(&hands, number, first..level.end.min(first + GROUP)));
            }
        }
        Self {
            rules: rules.clone(),
            merit: Payoff::merit(rules),
            endings: hands
                .finished()
                .map(|hand| hands.clock().ending(rules, hands.example(hand)))
                .collect(),
            capped: (0..*rules.caps().end()).map(|_| OnceLock::new()).collect(),
            smaller: Dice::up_to(rules.dice()).map(less_one).collect(),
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
        self.solve_with_guess(payoff, None)
    }

    /// The same, but sooner if the `guess` makes the very same keeps, since it then has the odds.
    /// It must be for the same rules and cap.
    pub fn solve_with_guess(&self, payoff: &Payoff, guess: Option<&Solution>) -> Solution {
        if self.hands.len() < FEW_HANDS {
            self.solve_in::<FEW_HANDS>(payoff, guess)
        } else {
            self.solve_in::<MOST_HANDS>(payoff, guess)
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

    fn solve_in<const ROOM: usize>(&self, payoff: &Payoff, guess: Option<&Solution>) -> Solution {
        let mut ranking = Ranking::new(self.hands.len(), ROUNDING * payoff.largest_size());
        for &ending in &self.endings {
            ranking.insert(Worth { payoff: payoff.of(ending), merit: self.merit.of(ending) });
        }
        let mut choices: Vec<Chosen> = Vec::with_capacity(2 * self.smaller.len());
        let mut known = Snapshot::<ROOM>::EMPTY;
        let mut ways = [[0; GROUP]; SETS];
        let mut best = [[0; GROUP]; SETS];
        for level in self.groups.chunk_by(|a, b| a.level == b.level) {
            ranking.update(&mut known);
            for group in level {
                // A turn's first roll has only one hand, and the most rolls by far.
                let totals = if group.hands.len() == 1 {
                    self.find_best::<1, ROOM>(group, &known.preference, &mut ways, &mut best);
                    choose::<1, ROOM>(group, &best, &known.order, &ranking.worth, &mut choices)
                } else {
                    self.find_best::<GROUP, ROOM>(group, &known.preference, &mut ways, &mut best);
                    choose::<GROUP, ROOM>(group, &best, &known.order, &ranking.worth, &mut choices)
                };
                for &worth in &totals[..group.hands.len()] {
                    ranking.insert(worth);
                }
            }
        }
        ranking.update(&mut known);
        let preference = known.preference[..self.hands.len()].into();
        let play = Play::Preferring { hands: Arc::clone(&self.hands), preference };
        self.solution::<ROOM>(Arc::new(play), &choices, guess)
    }

    /// For every set of dice, the preference of the best hand that keeping some of them makes.
    /// `ways` is only room to work in.
    #[inline(never)]
    fn find_best<const LANES: usize, const ROOM: usize>(
        &self,
        group: &Group,
        preference: &[i16; ROOM],
        ways: &mut [[i16; GROUP]; SETS],
        best: &mut [[i16; GROUP]; SETS],
    ) {
        // Written apart from the maxima, so that those read whole vectors without waiting.
        for (of_way, leads_to) in ways.iter_mut().zip(&group.leads_to) {
            for lane in 0..LANES {
                of_way[lane] = preference[leads_to[lane].index()];
            }
        }
        best[0] = ways[0];
        for size in 1..=group.left {
            match size {
                1..=3 => self.find_best_of_size::<3>(size, group, ways, best),
                4 => self.find_best_of_size::<4>(size, group, ways, best),
                _ => self.find_best_of_size::<6>(size, group, ways, best),
            }
        }
    }

    /// For the sets of one `size`, none of which has more than so many different faces.
    #[inline(always)]
    fn find_best_of_size<const FACES: usize>(
        &self,
        size: usize,
        group: &Group,
        ways: &[[i16; GROUP]; SETS],
        best: &mut [[i16; GROUP]; SETS],
    ) {
        let sets = Dice::up_to(size - 1).len()..Dice::up_to(size).len();
        let keeps = group.way_of_keep[sets.clone()].iter().zip(&self.smaller[sets.clone()]);
        for (dice, (&way, smaller)) in sets.zip(keeps) {
            let mut most = ways[usize::from(way) % SETS];
            for &part in &smaller[..FACES] {
                let from_part = best[usize::from(part) % SETS];
                most = std::array::from_fn(|lane| most[lane].max(from_part[lane]));
            }
            best[dice % SETS] = most;
        }
    }

    /// The solution with this play, which makes these choices.
    fn solution<const ROOM: usize>(
        &self,
        play: Arc<Play>,
        chosen: &[Chosen],
        guess: Option<&Solution>,
    ) -> Solution {
        let choices = AllChosen { groups: &self.groups, chosen };
        if let Some(guess) = guess.filter(|guess| choices.agree_with(&guess.fingerprint)) {
            return Solution {
                play,
                odds: guess.odds.clone(),
                fingerprint: guess.fingerprint.clone(),
            };
        }
        let reach = choices.reach::<ROOM>(self.hands.of(Holding::START));
        let mut odds = Odds::empty(&self.rules, self.hands.clock());
        for (&ending, &chance) in self.endings.iter().zip(&reach) {
            odds.add(ending, chance);
        }
        Solution { play, odds, fingerprint: choices.fingerprint(&reach) }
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
            let mut expected = [0.0; COUNT];
            for roll in Dice::of_size(self.hands.left(hand)) {
                let next = self.hands.clock().next(from, solution.play.hold(from, roll));
                for (total, then) in expected.iter_mut().zip(worth[self.hands.of(next).index()]) {
                    *total += roll.chance() * then;
                }
            }
            worth.push(expected);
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
    choices: &mut Vec<Chosen>,
) -> [Worth; GROUP] {
    let mut totals = [Worth::default(); GROUP];
    let rolls = Dice::of_size(group.left);
    let first = choices.len();
    choices.resize(first + rolls.len(), [Hand::default(); GROUP]);
    for (roll, chosen) in rolls.zip(&mut choices[first..]) {
        let best = &best[roll.index() % SETS];
        let chance = roll.chance();
        for lane in 0..LANES {
            chosen[lane] = order[best[lane] as usize % ROOM];
            let Worth { payoff, merit } = worth[chosen[lane].index()];
            totals[lane].payoff += chance * payoff;
            totals[lane].merit += chance * merit;
        }
    }
    totals
}
