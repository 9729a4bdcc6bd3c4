//! How many races or matches are worth playing by default, where `planner` makes them slow.

use crate::exact::Solver;
use crate::exact::contest::{LONGEST_SOLVED_RACE, usual_rounds};
use crate::game::{Contest, Rules, check_seats};
use crate::message::Result;
use crate::player::Player;

pub(super) const USUAL_GAMES: u64 = 100_000;
/// About how many turns `planner` solves in ten seconds. Only raw rows need all of them solved.
const PLANNED_TURNS: f64 = 200_000.0;

pub(super) fn affordable_games(rules: &Rules, contest: Contest, players: &[Player]) -> Result<u64> {
    check_seats(players.len())?;
    contest.check(rules)?;
    let is_solved_ahead =
        players.len() == 2 && contest.goal().is_none_or(|goal| goal <= LONGEST_SOLVED_RACE);
    if is_solved_ahead {
        return Ok(USUAL_GAMES);
    }
    let rounds = usual_rounds(&Solver::new(rules), contest);
    Ok(round_number_of_games(planning_seats(players) * rounds as f64))
}

/// A crowd counts for `planner`'s share of it.
fn planning_seats(players: &[Player]) -> f64 {
    let mut seats = 0.0;
    for player in players.iter().filter(|player| player.plans()) {
        if player.members().is_empty() {
            seats += 1.0;
        }
        for (member, share) in player.members() {
            if member.plans() {
                seats += share;
            }
        }
    }
    seats
}

/// The most of 1, 2, 5, 10, 20 and so on, up to the usual number, whose solving is affordable.
fn round_number_of_games(solves_in_a_game: f64) -> u64 {
    let mut power_of_ten = USUAL_GAMES;
    while power_of_ten > 1 {
        for games in [power_of_ten, power_of_ten / 2, power_of_ten / 5] {
            if games as f64 * solves_in_a_game <= PLANNED_TURNS {
                return games;
            }
        }
        power_of_ten /= 10;
    }
    1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{players, rules};

    #[test]
    fn the_default_is_a_round_number_that_falls_as_games_cost_more() {
        let games = [0.0, 2.0, 3.0, 6.0, 24.0, 1e9].map(round_number_of_games);
        assert_eq!(games, [100_000, 100_000, 50_000, 20_000, 5_000, 1]);
    }

    #[test]
    fn only_turns_that_are_solved_as_they_come_lower_it() {
        for (goal, table, games) in [
            (100, "planner planner", 100_000),
            (2000, "chase chase", 100_000),
            (2000, "planner chase", 1000),
            (100, "planner planner planner planner", 5000),
            (100, "chase chase planner+greedy", 50_000),
        ] {
            let rules = rules(&format!("race_to = {goal}"));
            let found = affordable_games(&rules, Contest::race(&rules), &players(table));
            assert_eq!(found.unwrap(), games, "{table} to {goal}");
        }
    }
}
