//! The chance of each final score, and what each is worth.

use crate::game::{DICE_SETS, Dice, Rank, Rules, Ties};
use crate::strategy::Play;

/// The chance of ending a turn on each rank.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Odds(Box<[f64]>);

impl Odds {
    /// No chance of anything, to be added to.
    pub fn empty(rules: &Rules) -> Self {
        Self(vec![0.0; rules.ranks().len()].into())
    }

    /// Pushes chance through every decision of `play`.
    pub fn of_play(play: &Play, rules: &Rules) -> Self {
        let reach = play.reach(rules);
        let mut odds = Self::empty(rules);
        Dice::of_size(rules.dice())
            .for_each(|all| odds.add(rules.rank_of(all), reach[all.index()]));
        odds
    }

    /// What `payoff` is expected to come to from each set of held dice, under a play that has a
    /// keep for every position.
    pub fn worth(play: &Play, rules: &Rules, payoff: &Payoff) -> [f64; DICE_SETS] {
        let mut worth = [0.0; DICE_SETS];
        for held in Dice::up_to(rules.dice()).rev() {
            let after = |roll: Dice| {
                let mut expected = 0.0;
                play.each_choice(held, roll, |next, weight| {
                    expected += weight * worth[next.index()]
                });
                roll.chance() * expected
            };
            worth[held.index()] = match rules.dice() - held.len() {
                0 => payoff.of(rules.rank_of(held)),
                left => Dice::of_size(left).map(after).sum(),
            };
        }
        worth
    }

    pub fn add(&mut self, rank: Rank, chance: f64) {
        self.0[rank.index()] += chance;
    }

    pub fn chance(&self, rank: Rank) -> f64 {
        self.0[rank.index()]
    }

    /// The ranks that can happen, worst first.
    pub fn iter(&self) -> impl Iterator<Item = (Rank, f64)> {
        let ranks = self.0.iter().enumerate().map(|(rank, &chance)| (Rank(rank as u8), chance));
        ranks.filter(|&(_, chance)| chance > 0.0)
    }

    pub fn average(&self, payoff: &Payoff) -> f64 {
        self.0.iter().zip(&payoff.0).map(|(chance, worth)| chance * worth).sum()
    }
}

/// What ending a turn on each rank is worth. More is better.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Payoff(Box<[f64]>);

impl Payoff {
    pub fn new(rules: &Rules, worth: impl FnMut(Rank) -> f64) -> Self {
        Self(rules.ranks().map(worth).collect())
    }

    /// The score as a number, whichever way wins.
    pub fn number(rules: &Rules) -> Self {
        Self::new(rules, |rank| rules.number(rank).into())
    }

    /// The score as a number, negated where low wins.
    pub fn merit(rules: &Rules) -> Self {
        Self::new(rules, |rank| rules.sign() * f64::from(rules.number(rank)))
    }

    /// 1 for this rank alone.
    pub fn only(rules: &Rules, wanted: Rank) -> Self {
        Self::new(rules, |rank| f64::from(rank == wanted))
    }

    pub fn qualifying(rules: &Rules) -> Self {
        Self::new(rules, |rank| f64::from(rank != Rank::BUST))
    }

    /// The last seat's share of a win against one opponent's `target`.
    pub fn beating(rules: &Rules, target: Rank, ties: Ties) -> Self {
        Self::new(rules, |rank| ties.win_share(rank, target))
    }

    pub fn of(&self, rank: Rank) -> f64 {
        self.0[rank.index()]
    }

    pub fn add(&mut self, other: &Self, times: f64) {
        self.0.iter_mut().zip(&other.0).for_each(|(worth, more)| *worth += times * more);
    }

    pub fn largest_size(&self) -> f64 {
        self.0.iter().fold(0.0, |largest, worth| worth.abs().max(largest))
    }

    /// Equal for payoffs that are equal to the last bit.
    pub fn key(&self) -> Box<[u64]> {
        self.0.iter().map(|worth| worth.to_bits()).collect()
    }
}
