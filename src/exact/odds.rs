//! The chance of each final score, and what each is worth.

use crate::game::{Clock, Course, Dice, Ending, Rank, Rules, Ties};
use crate::strategy::Play;

/// A figure for each rank. A turn that sets the cap has them again for each cap, after those.
#[derive(Clone, Debug, PartialEq)]
struct ByEnding {
    ranks: usize,
    figures: Box<[f64]>,
}

impl ByEnding {
    fn new(rules: &Rules, sets_cap: bool, mut figure: impl FnMut(Ending) -> f64) -> Self {
        let most_cap = if sets_cap { *rules.caps().end() } else { 0 };
        let ranks = rules.ranks().len();
        let mut figures = Vec::with_capacity((usize::from(most_cap) + 1) * ranks);
        for cap in 0..=most_cap {
            figures.extend(rules.ranks().map(|rank| figure(Ending { rank, cap })));
        }
        Self { ranks, figures: figures.into() }
    }

    fn has_caps(&self) -> bool {
        self.figures.len() > self.ranks
    }

    fn place(&self, Ending { rank, cap }: Ending) -> usize {
        rank.index() + if self.has_caps() { usize::from(cap) * self.ranks } else { 0 }
    }

    /// Those for each cap if there are any, and else those for each rank.
    fn finest(&self) -> &[f64] {
        &self.figures[if self.has_caps() { self.ranks } else { 0 }..]
    }
}

/// The chance of each way that a turn can end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Odds(ByEnding);

impl Odds {
    /// No chance of anything, to be added to.
    pub fn empty(rules: &Rules, clock: Clock) -> Self {
        Self(ByEnding::new(rules, clock == Clock::SetsCap, |_| 0.0))
    }

    /// Pushes chance through every decision of `play`.
    pub fn of_play(play: &Play, rules: &Rules) -> Self {
        let clock = play.clock();
        let reach = play.reach(rules, clock);
        let mut odds = Self::empty(rules, clock);
        for finished in clock.finished(rules) {
            odds.add(clock.ending(rules, finished), reach[finished.index()]);
        }
        odds
    }

    /// Those of a turn that has each of these with its chance. All must be for one situation.
    pub fn mixture<'a>(parts: impl IntoIterator<Item = (f64, &'a Self)>) -> Self {
        let mut ranks = 0;
        let mut figures = Vec::new();
        for (share, Self(part)) in parts {
            ranks = part.ranks;
            figures.resize(part.figures.len(), 0.0);
            for (figure, chance) in figures.iter_mut().zip(&part.figures) {
                *figure += share * chance;
            }
        }
        Self(ByEnding { ranks, figures: figures.into() })
    }

    /// What `payoff` is expected to come to from each holding, under a play that has a keep for
    /// every position.
    pub fn worth(play: &Play, course: Course<'_>, payoff: &Payoff) -> Vec<f64> {
        let Course { rules, clock, .. } = course;
        let mut worth = vec![0.0; clock.room(rules)];
        for finished in clock.finished(rules) {
            worth[finished.index()] = payoff.of(clock.ending(rules, finished));
        }
        for from in course.holdings().rev() {
            let mut expected = 0.0;
            for roll in Dice::of_size(rules.dice() - from.kept.len()) {
                let mut after_roll = 0.0;
                play.each_choice(from, roll, |held, weight| {
                    after_roll += weight * worth[clock.next(from, held).index()];
                });
                expected += roll.chance() * after_roll;
            }
            worth[from.index()] = expected;
        }
        worth
    }

    pub fn add(&mut self, ending: impl Into<Ending>, chance: f64) {
        let ending = ending.into();
        self.0.figures[ending.rank.index()] += chance;
        if self.0.has_caps() {
            self.0.figures[self.0.place(ending)] += chance;
        }
    }

    pub fn chance(&self, rank: Rank) -> f64 {
        self.0.figures[rank.index()]
    }

    /// The ranks that can happen, worst first.
    pub fn iter(&self) -> impl Iterator<Item = (Rank, f64)> {
        possible(&self.0.figures[..self.0.ranks])
    }

    /// The same with the cap that each sets.
    pub fn endings(&self) -> impl Iterator<Item = (Ending, f64)> {
        let first_cap = u8::from(self.0.has_caps());
        let by_cap = self.0.finest().chunks(self.0.ranks).zip(first_cap..);
        by_cap.flat_map(|(chances, cap)| {
            possible(chances).map(move |(rank, chance)| (Ending { rank, cap }, chance))
        })
    }

    pub fn average(&self, payoff: &Payoff) -> f64 {
        let chances = if payoff.0.has_caps() { self.0.finest() } else { &self.0.figures };
        chances.iter().zip(payoff.0.finest()).map(|(chance, worth)| chance * worth).sum()
    }
}

/// The ranks whose chance is above 0, from the chance of each.
fn possible(chances: &[f64]) -> impl Iterator<Item = (Rank, f64)> {
    let all = chances.iter().enumerate().map(|(rank, &chance)| (Rank(rank as u8), chance));
    all.filter(|&(_, chance)| chance > 0.0)
}

/// What each way of ending a turn is worth. More is better.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Payoff(ByEnding);

impl Payoff {
    pub fn new(rules: &Rules, mut worth: impl FnMut(Rank) -> f64) -> Self {
        Self(ByEnding::new(rules, false, |ending| worth(ending.rank)))
    }

    /// For a turn in a round. If it is the first, what it is worth may depend on the cap that it
    /// sets.
    pub fn in_round(rules: &Rules, is_first: bool, mut worth: impl FnMut(Ending) -> f64) -> Self {
        let sets_cap = is_first && rules.leader_caps();
        Self(ByEnding::new(rules, sets_cap, |ending| {
            if sets_cap && ending.cap == 0 { 0.0 } else { worth(ending) }
        }))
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

    pub fn of(&self, ending: impl Into<Ending>) -> f64 {
        self.0.figures[self.0.place(ending.into())]
    }

    /// Rank by rank, and where it depends on the cap, for each of those in turn.
    pub fn figures(&self) -> &[f64] {
        self.0.finest()
    }

    #[must_use]
    pub fn times(mut self, factor: f64) -> Self {
        for worth in &mut self.0.figures {
            *worth *= factor;
        }
        self
    }

    /// `other` must be for the same situation.
    pub fn add(&mut self, other: &Self) {
        for (worth, more) in self.0.figures.iter_mut().zip(&other.0.figures) {
            *worth += more;
        }
    }

    pub fn largest_size(&self) -> f64 {
        self.figures().iter().map(|worth| worth.abs()).fold(0.0, f64::max)
    }

    /// Equal for payoffs that are equal to the last bit.
    pub fn key(&self) -> Box<[u64]> {
        self.figures().iter().map(|worth| worth.to_bits()).collect()
    }
}
