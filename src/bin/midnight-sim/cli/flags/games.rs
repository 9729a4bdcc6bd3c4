//! The flags that `race` and `match` share: who plays, and how many games.

use clap::Args;
use midnight_sim::{Comparison, Player, Rules};

use super::playing::Seats;
use crate::cli::console::note;
use crate::cli::context::Context;
use crate::cli::count::{count, small_count};
use crate::cli::inputs::Inputs;
use crate::failure::Result;
use crate::words::counted;

const USUAL_GAMES: u64 = 100_000;
/// About how many turns `planner` solves in ten seconds.
const PLANNED_TURNS: f64 = 200_000.0;

#[derive(Args)]
pub struct Games {
    #[command(flatten)]
    pub seats: Seats,
    /// Repeat the strategies to fill this many seats, up to 1,000
    #[arg(long, value_name = "N", value_parser = small_count)]
    players: Option<usize>,
    /// Games to play [default: 100k; fewer with planner among three or more]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
}

impl Games {
    pub fn players(&self, inputs: &mut Inputs) -> Result<Vec<Player>> {
        self.seats.players(self.players, &[], inputs)
    }

    /// How many games to play, where each player has about `turns_each` turns in one. A default
    /// that is not the usual one is recorded, so that no later release can change a stored run.
    pub fn count(&self, players: &[Player], turns_each: f64, context: &mut Context) -> Result<u64> {
        if let Some(games) = self.games {
            return Ok(games);
        }
        let games = affordable_games(planning_seats(players)? * turns_each);
        if games < USUAL_GAMES {
            context.record_flags(&["--games", &games.to_string()]);
            note(&format!(
                "planner solves each of its turns here, so the default is {}. --games changes it.",
                counted(games, "game")
            ));
        }
        Ok(games)
    }
}

/// About how many turns each player has in a race.
pub fn turns_in_race(rules: &Rules) -> Result<f64> {
    let best_mean = [Player::built_in("best-mean")?];
    let summaries = Comparison::new(rules.clone()).exact_only().run(&best_mean)?;
    let mean = summaries[0].mean.exact.unwrap_or(0.0);
    Ok(if mean > 0.0 { (f64::from(rules.race_to()) / mean).ceil() } else { 1.0 })
}

/// How many seats solve each turn as it comes. A crowd counts for `planner`'s share of it.
fn planning_seats(players: &[Player]) -> Result<f64> {
    // The plays of two are all solved before any dice are rolled.
    if players.len() <= 2 {
        return Ok(0.0);
    }
    let planner = Player::built_in("planner")?;
    let mut seats = 0.0;
    for player in players {
        if player.plays_like(&planner) {
            seats += 1.0;
        }
        for (member, share) in player.members() {
            if member.plays_like(&planner) {
                seats += share;
            }
        }
    }
    Ok(seats)
}

/// The most of 1, 2, 5, 10, 20 and so on, up to the usual number, whose solving is affordable.
fn affordable_games(solves_in_a_game: f64) -> u64 {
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
    use midnight_sim::Roster;

    use super::*;

    #[test]
    fn the_default_is_a_round_number_that_falls_as_games_cost_more() {
        let games = [0.0, 2.0, 3.0, 6.0, 24.0, 1e9].map(affordable_games);
        assert_eq!(games, [100_000, 100_000, 50_000, 20_000, 5_000, 1]);
    }

    #[test]
    fn planner_is_counted_in_a_crowd_and_not_between_two() {
        let seats = |names: &str| {
            let mut roster = Roster::new(&Rules::default());
            let players: Vec<Player> =
                names.split(' ').map(|name| roster.load(name).unwrap()).collect();
            planning_seats(&players).unwrap()
        };
        assert_eq!(seats("planner planner"), 0.0);
        assert_eq!(seats("planner chase planner+greedy"), 1.5);
    }
}
