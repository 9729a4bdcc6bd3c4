//! Which game is played, as a value that says what its turns can face.

use std::collections::BTreeSet;

use super::{Rules, Situation, Ties};
use crate::message::{Error, Result};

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
    Race {
        /// The total that wins.
        goal: u32,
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
            Self::Race { .. } => check_race(rules),
        }
    }

    /// How many seating orders are played in turn by so many seats.
    pub fn orders(self, seats: usize) -> usize {
        match self {
            Self::Round { rotate: true, .. } => seats,
            Self::Solo | Self::Round { .. } | Self::Race { .. } => 1,
        }
    }

    /// Whether each seat has exactly one turn.
    pub fn is_one_turn_each(self) -> bool {
        match self {
            Self::Solo => true,
            Self::Round { ties, .. } => !ties.are_replayed(),
            Self::Race { .. } => false,
        }
    }

    /// Every situation that can be met by a player who starts in the `own` of so many `seats`.
    /// Those of one cap stand together, because they are compiled together.
    pub fn situations(self, rules: &Rules, seats: usize, own: &[usize]) -> Vec<Situation> {
        match self {
            Self::Solo => vec![Situation::SOLO],
            Self::Round { ties, rotate } => {
                let every_seat: Vec<usize> = (0..seats).collect();
                let mut places = places(seats, if rotate { &every_seat } else { own });
                if ties == Ties::Playoff {
                    places = with_playoffs(&places);
                }
                situations_in(rules, &places)
            }
            Self::Race { goal } => {
                // Beyond one turn's reach, every distance looks the same.
                let farthest = goal.min(u32::from(rules.most_points()) + 1);
                (1..=farthest).map(|to_go| Situation::in_race(rules, to_go)).collect()
            }
        }
    }
}

fn check_race(rules: &Rules) -> Result<()> {
    if rules.low_wins() {
        return Err(Error::input(
            "a race adds scores up, so it cannot be run where the lowest score wins",
            "use rules with wins = \"high\", or play rounds",
        ));
    }
    if rules.leader_caps() {
        return Err(Error::input(
            "a race has no first seat to cap the others' rolls",
            "use a number of rolls, such as rolls = 3, or play rounds",
        ));
    }
    if rules.most_points() == 0 {
        return Err(Error::endless(
            "this race would never end: no turn can score a point under these rules",
            "leave at least one scoring die, and give some face a value",
        ));
    }
    Ok(())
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
        for situation in game.situations(&Rules::default(), 4, &[1]) {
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

    #[test]
    fn a_race_has_no_target_until_one_turn_can_win_it() {
        assert_eq!(met(Game::Race { goal: 24 }), [(true, 0)]);
        assert_eq!(met(Game::Race { goal: 25 }), [(true, 0), (false, 0)]);
    }
}
