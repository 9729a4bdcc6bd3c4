//! Which game is played, as a value that says what its turns can face.

use std::collections::BTreeSet;

use super::{Contest, Rules, Sight, Situation, Ties};
use crate::message::Result;

/// A game, with its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Game {
    /// One turn, with nobody to beat.
    Solo,
    Round {
        ties: Ties,
        /// Whether everybody takes every seat in turn.
        rotate: bool,
    },
    /// A race or a match.
    Contest {
        contest: Contest,
        /// The same, in a match. The players in a race roll for the start.
        rotate: bool,
    },
}

/// Where in a heat a seat rolls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HeatSeat {
    has_target: bool,
    after: usize,
}

impl Game {
    /// Refuses rules under which it cannot be played.
    pub fn check(self, rules: &Rules) -> Result<()> {
        match self {
            Self::Solo | Self::Round { .. } => Ok(()),
            Self::Contest { contest, .. } => contest.check(rules),
        }
    }

    /// How many seating orders are played in turn by so many seats.
    pub fn orders(self, seats: usize) -> usize {
        match self {
            Self::Round { rotate: true, .. } | Self::Contest { rotate: true, .. } => seats,
            Self::Solo | Self::Round { .. } | Self::Contest { .. } => 1,
        }
    }

    /// Whether each seat has exactly one turn.
    pub fn is_one_turn_each(self) -> bool {
        match self {
            Self::Solo => true,
            Self::Round { ties, .. } => !ties.are_replayed(),
            Self::Contest { .. } => false,
        }
    }

    /// Every situation that can be met by a player who starts in the `own` of so many `seats`, as
    /// far as it is in `sight`. Those of one cap stand together, because they are compiled together.
    pub fn situations(
        self,
        rules: &Rules,
        seats: usize,
        own: &[usize],
        sight: Sight,
    ) -> Result<Vec<Situation>> {
        let own = self.seats_taken(seats, own);
        match self {
            Self::Solo => Ok(vec![Situation::SOLO]),
            Self::Round { ties, .. } => {
                let mut places = places(seats, &own);
                if ties == Ties::Playoff {
                    places = with_playoffs(&places);
                }
                Ok(situations_in(rules, &places))
            }
            Self::Contest { contest, .. } => {
                let mut situations = contest.situations(rules, seats, &own, sight)?;
                if contest.ties() == Ties::Playoff {
                    situations.extend(situations_in(rules, &with_playoffs(&places(seats, &own))));
                    situations.sort_unstable();
                    situations.dedup();
                }
                Ok(situations)
            }
        }
    }

    /// The seats that a player who is named for the `own` of them takes in some game.
    fn seats_taken(self, seats: usize, own: &[usize]) -> Vec<usize> {
        let is_race = matches!(self, Self::Contest { contest, .. } if contest.goal().is_some());
        if is_race || self.orders(seats) > 1 { (0..seats).collect() } else { own.to_vec() }
    }
}

fn places(seats: usize, own: &[usize]) -> BTreeSet<HeatSeat> {
    own.iter().map(|&seat| HeatSeat { has_target: seat > 0, after: seats - 1 - seat }).collect()
}

/// In a playoff any of the other seats may have dropped out, so long as one is left.
fn with_playoffs(places: &BTreeSet<HeatSeat>) -> BTreeSet<HeatSeat> {
    let most_after = places.iter().map(|place| place.after).max().unwrap_or(0);
    let most_after_a_target =
        places.iter().filter(|place| place.has_target).map(|place| place.after).max();
    let mut all = BTreeSet::new();
    for after in 1..=most_after {
        all.insert(HeatSeat { has_target: false, after });
    }
    if let Some(most) = most_after_a_target {
        for after in 0..=most {
            all.insert(HeatSeat { has_target: true, after });
        }
    }
    all
}

fn situations_in(rules: &Rules, places: &BTreeSet<HeatSeat>) -> Vec<Situation> {
    let outcomes = rules.outcomes();
    let mut situations = Vec::new();
    for &HeatSeat { has_target, after } in places {
        if !has_target {
            situations.push(Situation::opening(after));
            continue;
        }
        for cap in rules.caps() {
            for &target in &outcomes {
                situations.push(Situation { cap, after, ..Situation::facing(target) });
            }
        }
    }
    situations.sort_by_key(|situation| situation.cap);
    situations
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether there is a target, and the seats to come, for the second of four seats.
    fn met(game: Game) -> Vec<(bool, usize)> {
        let mut met = Vec::new();
        for situation in game.situations(&Rules::default(), 4, &[1], Sight::NONE).unwrap() {
            met.push((situation.target.is_some(), situation.after));
        }
        met.dedup();
        met
    }

    #[test]
    fn a_seat_meets_more_places_in_playoffs_and_when_seats_rotate() {
        assert_eq!(met(Game::Round { ties: Ties::Split, rotate: false }), [(true, 2)]);
        assert_eq!(
            met(Game::Round { ties: Ties::Playoff, rotate: false }),
            [(false, 1), (false, 2), (true, 0), (true, 1), (true, 2)]
        );
        assert_eq!(
            met(Game::Round { ties: Ties::Split, rotate: true }),
            [(false, 3), (true, 0), (true, 1), (true, 2)]
        );
    }

    fn race(goal: u32) -> Game {
        Game::Contest { contest: Contest::Race { goal }, rotate: false }
    }

    #[test]
    fn a_race_has_no_target_until_one_turn_can_win_it() {
        assert_eq!(met(race(24)), [(true, 0)]);
        assert_eq!(met(race(25)), [(true, 0), (false, 0)]);
    }

    #[test]
    fn a_race_has_as_many_situations_as_a_player_can_see() {
        let count = |goal, sight| {
            race(goal).situations(&Rules::default(), 2, &[0], sight).map(|all| all.len())
        };
        let own = Sight { to_go: true, ..Sight::NONE };
        assert_eq!(count(100, Sight::NONE).unwrap(), 25);
        assert_eq!(count(10_000, own).unwrap(), 10_000);
        assert_eq!(count(100, Sight::ALL).unwrap(), 10_000);
        assert!(count(1001, Sight::ALL).unwrap_err().to_string().contains("limit of 1,000"));
    }
}
