//! The opponents that an advisor has been told of, seated at a table of any size.

use crate::exact::Solver;
use crate::exact::best_play::{Company, Seating};
use crate::game::Game;
use crate::judge::lineup::Lineup;
use crate::message::Result;
use crate::player::Player;

#[derive(Clone, Default)]
pub(super) struct Opponents {
    pub named: Vec<Player>,
}

impl Opponents {
    /// One for each other seat, in order. With none named they all play best.
    pub fn in_seats(&self, before: usize, after: usize) -> Vec<Player> {
        let others = before + after;
        let mut seated: Vec<Player> = self.named.iter().cycle().take(others).cloned().collect();
        seated.resize(others, Player::optimal());
        if self.named.len() != others {
            seated.rotate_right(before);
        }
        seated
    }
}

impl Company for Opponents {
    fn named(&self) -> usize {
        self.named.len()
    }

    fn seat(&self, solver: &Solver, game: Game, before: usize, after: usize) -> Result<Seating> {
        let mut lineup = Lineup::new(&self.in_seats(before, after));
        lineup.make_room(before);
        let compiled = lineup.compile_for(solver, game)?;
        let opponents = compiled.into_iter().map(|player| player.exact).collect();
        Ok(Seating { opponents, order: lineup.ids })
    }
}
