//! The keeps that a solve has chosen, and what follows from them.

use xxhash_rust::xxh3::xxh3_128;

use super::{GROUP, Group};
use crate::game::{Dice, Hand};

/// For each hand of a group, the one that best play goes on to from some roll.
pub(super) type Chosen = [Hand; GROUP];

/// Tells apart plays that make different keeps somewhere that a turn can reach. It does so by a
/// hash, of so many bits that no two will ever agree by chance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint {
    /// For each group, a bit for each of its hands that a turn can reach.
    reached: Box<[u8]>,
    /// Of the choices from those.
    hash: u128,
}

pub(super) struct AllChosen<'a> {
    pub groups: &'a [Group],
    /// By group and then by roll.
    pub chosen: &'a [Chosen],
}

impl AllChosen<'_> {
    /// The chance of coming to each hand.
    #[inline(never)]
    pub fn reach<const ROOM: usize>(&self, start: Hand) -> [f64; ROOM] {
        let mut reach = [0.0; ROOM];
        reach[start.index()] = 1.0;
        let mut earlier = self.chosen;
        for group in self.groups.iter().rev() {
            let rolls = Dice::of_size(group.left);
            let (before, own) = earlier.split_at(earlier.len() - rolls.len());
            earlier = before;
            let reached = group.hands.clone().map(|hand| reach[hand]).enumerate();
            let reached: Vec<(usize, f64)> = reached.filter(|&(_, chance)| chance > 0.0).collect();
            for (roll, chosen) in rolls.zip(own) {
                for &(lane, chance) in &reached {
                    reach[chosen[lane % GROUP].index() % ROOM] += chance * roll.chance();
                }
            }
        }
        reach
    }

    pub fn fingerprint(&self, reach: &[f64]) -> Fingerprint {
        let mut reached = vec![0; self.groups.len()];
        for (lanes, group) in reached.iter_mut().zip(self.groups) {
            for (lane, &chance) in reach[group.hands.clone()].iter().enumerate() {
                *lanes |= u8::from(chance > 0.0) << lane;
            }
        }
        Fingerprint { hash: self.hash(&reached), reached: reached.into() }
    }

    /// Whether these make the same keeps as another play. It is enough to look at the hands that it
    /// reaches, since the same keeps from those lead to no others.
    pub fn agree_with(&self, fingerprint: &Fingerprint) -> bool {
        self.hash(&fingerprint.reached) == fingerprint.hash
    }

    fn hash(&self, reached: &[u8]) -> u128 {
        let mut made: Vec<u128> = Vec::with_capacity(self.chosen.len());
        let mut later = self.chosen;
        for (group, lanes) in self.groups.iter().zip(reached) {
            let (own, after) = later.split_at(Dice::of_size(group.left).len());
            later = after;
            // This blanks the choices of the hands that are not reached.
            let is_reached = |lane: usize| lanes >> lane & 1 == 1;
            let masks: [u16; GROUP] =
                std::array::from_fn(|lane| if is_reached(lane) { u16::MAX } else { 0 });
            let mask: u128 = bytemuck::cast(masks);
            made.extend(own.iter().map(|&chosen| mask & bytemuck::cast::<_, u128>(chosen)));
        }
        xxh3_128(bytemuck::cast_slice(&made))
    }
}

#[cfg(test)]
mod tests {
    use crate::exact::{Payoff, Solver};
    use crate::game::{Clock, Rules};
    use crate::strategy::Decision;

    #[test]
    fn fingerprints_are_equal_just_where_the_keeps_are_and_a_guess_changes_nothing() {
        let rules = Rules::default();
        let solver = Solver::new(&rules);
        let mut solutions = Vec::new();
        for step in 0..40 {
            let power = 1.0 + f64::from(step) / 8.0;
            let payoff = Payoff::new(&rules, |rank| libm::pow(rank.0.into(), power));
            let solution = solver.solve(&payoff);
            let guessed = solver.solve_with_guess(&payoff, solutions.last());
            assert!(guessed.play == solution.play && guessed.odds == solution.odds);
            assert_eq!(guessed.fingerprint, solution.fingerprint);
            solutions.push(solution);
        }

        let mut alike = 0;
        for pair in solutions.windows(2) {
            let [earlier, later] = [&pair[0], &pair[1]].map(|solution| {
                let hands = solver.hands();
                let decisions = solution.play.decisions(&rules, Clock::Off);
                let next = |decision: &Decision| hands.of(decision.from.after(decision.keep()));
                decisions.iter().map(next).collect::<Vec<_>>()
            });
            assert_eq!(pair[0].fingerprint == pair[1].fingerprint, earlier == later);
            alike += usize::from(earlier == later);
        }
        assert!((5..35).contains(&alike), "{alike}");
    }
}
