//! The ways that a contest of two can stand before a turn, each with its place in a table.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::game::{Contest, Outlook, Rules};

/// A scoreboard of two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    /// In seat order. In a match only their difference counts.
    pub totals: [u32; 2],
    pub seat: usize,
    pub turns_left: u32,
}

/// What a turn leads to.
pub(super) enum Next {
    Turn(Spot),
    /// How seat 0's total compares with seat 1's in the end, whatever turns remain.
    Settled(Ordering),
}

/// The spots that a contest can come to before it is settled.
pub(super) struct Spots {
    pub contest: Contest,
    /// The most that a turn adds.
    reach: i32,
    /// In a match, one for each turn from the last backwards.
    gaps: Vec<Gaps>,
    count: usize,
}

/// How far seat 0's total can be above seat 1's, at one turn of a match.
struct Gaps {
    range: RangeInclusive<i32>,
    first_place: usize,
}

/// The places that a turn of a race can lead to, while its total stays short of the goal.
pub(super) struct Onward {
    after_no_points: usize,
    for_each_point: usize,
    to_go: u32,
}

impl Onward {
    #[inline]
    pub fn place(&self, points: u8) -> Option<usize> {
        let place = self.after_no_points + self.for_each_point * usize::from(points);
        (u32::from(points) < self.to_go).then_some(place)
    }
}

impl Spot {
    /// The least totals with this [gap](Self::gap).
    pub(super) fn totals_apart_by(gap: i32) -> [u32; 2] {
        [gap.max(0) as u32, (-gap).max(0) as u32]
    }

    /// How far seat 0's total is above seat 1's.
    pub(super) fn gap(self) -> i32 {
        self.totals[0] as i32 - self.totals[1] as i32
    }

    /// The same with the players in each other's seats.
    pub(super) fn swapped(self) -> Self {
        Self { totals: [self.totals[1], self.totals[0]], seat: 1 - self.seat, ..self }
    }

    /// After a turn that scores so many points, unless that ends the game.
    #[inline(always)]
    pub(super) fn moved_on(mut self, points: u8) -> Self {
        // Indexed by the seat, the totals could not stay in registers.
        let [first, second] = self.totals;
        let points = u32::from(points);
        self.totals =
            if self.seat == 0 { [first + points, second] } else { [first, second + points] };
        self.turns_left = self.turns_left.saturating_sub(self.seat as u32);
        self.seat = 1 - self.seat;
        self
    }

    pub(super) fn outlook(self, rules: &Rules) -> Outlook {
        let best_other = rules.merit_of_total(self.totals[1 - self.seat]);
        Outlook {
            own: rules.merit_of_total(self.totals[self.seat]),
            best_other,
            best_before: (self.seat == 1).then_some(best_other),
            after: 1 - self.seat,
            turns_left: self.turns_left,
        }
    }

    /// In a match, how many turns follow this one, both seats' together.
    fn turns_to_follow(self) -> usize {
        2 * self.turns_left as usize + 1 - self.seat
    }
}

impl Spots {
    pub fn new(rules: &Rules, contest: Contest) -> Self {
        let reach = i32::from(rules.greatest_number());
        let mut spots = Self { contest, reach, gaps: Vec::new(), count: 0 };
        match contest {
            Contest::Race { goal } => spots.count = 2 * (goal * goal) as usize,
            Contest::EqualTurns { goal, .. } => {
                spots.count = 2 * ((goal + reach as u32) * goal) as usize;
            }
            Contest::Match { rounds, .. } => {
                for turns_left in 0..rounds {
                    let rounds_played = (rounds - 1 - turns_left) as i32;
                    spots.add_turn_of_match(1, turns_left, rounds_played);
                    spots.add_turn_of_match(0, turns_left, rounds_played);
                }
            }
        }
        spots
    }

    fn add_turn_of_match(&mut self, seat: usize, turns_left: u32, rounds_played: i32) {
        let open = self.open_gaps(seat, turns_left);
        let least = (-self.reach * rounds_played).max(*open.start());
        let most = (self.reach * (rounds_played + seat as i32)).min(*open.end());
        self.gaps.push(Gaps { range: least..=most, first_place: self.count });
        self.count += (most - least + 1) as usize;
    }

    /// The gaps that the rest of a match can still close.
    fn open_gaps(&self, seat: usize, turns_left: u32) -> RangeInclusive<i32> {
        let second_seats_turns = turns_left as i32 + 1;
        let first_seats_turns = second_seats_turns - seat as i32;
        -self.reach * first_seats_turns..=self.reach * second_seats_turns
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether it is in a match whose winner no score can change.
    #[inline]
    pub fn is_settled(&self, spot: Spot) -> bool {
        self.contest.goal().is_none()
            && !self.open_gaps(spot.seat, spot.turns_left).contains(&spot.gap())
    }

    /// Whether a spot of some match is settled, or else one of these.
    pub fn cover(&self, spot: Spot) -> bool {
        let gaps = self.gaps.get(spot.turns_to_follow());
        gaps.is_some_and(|gaps| self.is_settled(spot) || gaps.range.contains(&spot.gap()))
    }

    /// Of a spot that is not settled.
    #[inline]
    pub fn place(&self, spot: Spot) -> usize {
        if let Some(goal) = self.contest.goal() {
            return 2 * (spot.totals[0] * goal + spot.totals[1]) as usize + spot.seat;
        }
        let gaps = &self.gaps[spot.turns_to_follow()];
        gaps.first_place + (spot.gap() - gaps.range.start()) as usize
    }

    /// It has no places, unless this is a race in which nobody has reached the goal.
    #[inline]
    pub fn onward(&self, spot: Spot) -> Onward {
        let highest = spot.totals[0].max(spot.totals[1]);
        let Some(goal) = self.contest.goal().filter(|&goal| highest < goal) else {
            return Onward { after_no_points: 0, for_each_point: 0, to_go: 0 };
        };
        let after_no_points = self.place(spot.moved_on(0));
        Onward {
            after_no_points,
            for_each_point: self.place(spot.moved_on(1)) - after_no_points,
            to_go: goal - spot.totals[spot.seat],
        }
    }

    /// That of the next turn, unless these points settle the game.
    pub fn place_after(&self, rules: &Rules, spot: Spot, points: u8) -> Option<usize> {
        match self.next(rules, spot, points) {
            Next::Turn(next) => Some(self.place(next)),
            Next::Settled(_) => None,
        }
    }

    #[inline]
    pub fn next(&self, rules: &Rules, spot: Spot, points: u8) -> Next {
        let next = spot.moved_on(points);
        let highest = next.totals[0].max(next.totals[1]);
        let ends_round = spot.seat == 1;
        let is_settled = match self.contest {
            Contest::Race { goal } => highest >= goal,
            Contest::EqualTurns { goal, .. } => ends_round && highest >= goal,
            Contest::Match { .. } => (ends_round && spot.turns_left == 0) || self.is_settled(next),
        };
        if !is_settled {
            return Next::Turn(next);
        }
        let [first, second] = next.totals.map(|total| rules.merit_of_total(total));
        Next::Settled(first.cmp(&second))
    }

    /// The spots that no turn comes back to, in stages that lead only to earlier ones: all of a
    /// match's, or under equal turns those of seat 1's last chance.
    pub fn stages_without_return(&self) -> Vec<Vec<Spot>> {
        let mut stages = Vec::new();
        for (turns_to_follow, gaps) in self.gaps.iter().enumerate() {
            let spot = |gap: i32| Spot {
                totals: Spot::totals_apart_by(gap),
                seat: 1 - turns_to_follow % 2,
                turns_left: turns_to_follow as u32 / 2,
            };
            stages.push(gaps.range.clone().map(spot).collect());
        }
        if let Contest::EqualTurns { goal, .. } = self.contest {
            for first in goal..goal + self.reach as u32 {
                let spot = |second| Spot { totals: [first, second], seat: 1, turns_left: 0 };
                stages.push((0..goal).map(spot).collect());
            }
        }
        stages
    }
}
