//! Generated races and matches, and players for them.

use proptest::prelude::*;
use proptest::sample::select;

use super::{any_contestant, any_race_rules, any_rules, player, rules};
use crate::game::Contest;
use crate::{Player, Rules};

/// It reads every one of the totals.
const WATCHFUL: &str = "\
keep all if bank_wins
keep qualifiers if lead > -4 or turns_left == 1
keep 6s if rival_to_go < to_go
keep lowest if to_go == 3
otherwise keep highest";

const HASTY: &str =
    "keep all if to_go < 6 or turns_left == 1\nkeep qualifiers\notherwise keep highest";

pub fn watchful() -> Player {
    Player::from_keep("watchful", WATCHFUL).unwrap()
}

/// It reads its own totals, and no other's.
pub fn hasty() -> Player {
    Player::from_keep("hasty", HASTY).unwrap()
}

/// A short race, with equal turns or without, or a short match.
pub fn any_contest() -> impl Strategy<Value = (Rules, Contest)> {
    let ties = || select(&["split", "earlier", "later", "playoff"]);
    let race = (any_race_rules(), 1..25, any::<bool>(), ties()).prop_map(
        |(turn, goal, equal_turns, ties)| {
            let rules = rules(&format!(
                "{turn}race_to = {goal}\nequal_turns = {equal_turns}\nties = '{ties}'"
            ));
            let race = Contest::race(&rules);
            (rules, race)
        },
    );
    let a_match = (any_rules(), 1..=3u32, ties()).prop_map(|(turn, rounds, ties)| {
        let rules = rules(&format!("{}ties = '{ties}'", turn.replace("'leader'", "2")));
        let a_match = Contest::match_of(&rules, rounds);
        (rules, a_match)
    });
    prop_oneof![3 => race, 2 => a_match]
}

/// Anybody but `optimal`.
pub fn any_entrant() -> impl Strategy<Value = Player> {
    let crowd = Player::crowd("crowd", vec![(Player::planner(), 1.0), (player("greedy"), 2.0)]);
    prop_oneof![
        6 => any_contestant(),
        1 => Just(hasty()),
        1 => Just(watchful()),
        1 => Just(Player::planner()),
        1 => Just(crowd.unwrap()),
    ]
}
