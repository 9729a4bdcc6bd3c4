//! Rounds, races and matches in the one shape that `play` steps through.

use midnight_sim::{Cup, Face, Match, Matches, Player, Race, Races, Round, Rounds, Rules, Stepped};

use crate::cli::flags::game::GameKind;
use crate::cli::progress;
use crate::failure::Result;

/// However many dice a turn has, this many are thrown for the start of a race.
const STARTING_DICE: usize = 6;

pub(super) trait Game: Stepped {
    /// Each seat's points, if the game adds them up.
    fn running_totals(&self) -> Option<&[u32]>;
}

impl Game for Round {
    fn running_totals(&self) -> Option<&[u32]> {
        None
    }
}

impl Game for Race {
    fn running_totals(&self) -> Option<&[u32]> {
        Some(self.totals())
    }
}

impl Game for Match {
    fn running_totals(&self) -> Option<&[u32]> {
        Some(self.totals())
    }
}

pub(super) fn begin(kind: GameKind, rules: &Rules, seats: usize) -> Result<Box<dyn Game>> {
    Ok(match kind {
        GameKind::Round => Box::new(Round::new(rules, seats)?),
        GameKind::Race => Box::new(Race::new(rules, seats)?),
        GameKind::Match { rounds } => Box::new(Match::new(rules, seats, rounds)?),
    })
}

/// Simulates one game, which checks every position that these players can come to.
pub(super) fn try_out(
    kind: GameKind,
    rules: Rules,
    players: &[Player],
    rotate: bool,
) -> Result<()> {
    let watch = progress::watch();
    match kind {
        GameKind::Round => {
            Rounds::new(rules).rotate(rotate).rounds(1).seed(0).watch(watch).run(players)?;
        }
        GameKind::Race => {
            Races::new(rules).games(1).seed(0).watch(watch).run(players)?;
        }
        GameKind::Match { rounds } => {
            let matches = Matches::new(rules).rounds(rounds).rotate(rotate);
            matches.games(1).seed(0).watch(watch).run(players)?;
        }
    }
    Ok(())
}

/// One seat's throw for the start of a race.
#[derive(Clone, Copy)]
pub(super) struct StartingThrow {
    pub seat: usize,
    pub pips: u8,
}

/// Who starts a race, and how that came about.
pub(super) struct Start {
    pub seat: usize,
    /// Everybody's throws, and then those of each tie.
    pub passes: Vec<Vec<StartingThrow>>,
}

/// The highest throw starts, and those who tie for it throw again.
pub(super) fn roll_for_start(seats: usize, cup: &mut Cup) -> Start {
    let mut still_in: Vec<usize> = (0..seats).collect();
    let mut passes = Vec::new();
    while still_in.len() > 1 {
        let mut throws = Vec::new();
        for &seat in &still_in {
            let pips = cup.roll(STARTING_DICE).faces().map(Face::pips).sum();
            throws.push(StartingThrow { seat, pips });
        }
        let highest = throws.iter().map(|throw| throw.pips).max();
        let leaders = throws.iter().filter(|throw| Some(throw.pips) == highest);
        still_in = leaders.map(|throw| throw.seat).collect();
        passes.push(throws);
    }
    Start { seat: still_in[0], passes }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_starter_has_the_highest_throw_of_every_pass_and_the_last_one_alone() {
        let mut ties = 0;
        for seed in 0..200 {
            let Start { seat, passes } = roll_for_start(4, &mut Cup::new(seed));
            assert_eq!(passes[0].len(), 4);
            for (index, throws) in passes.iter().enumerate() {
                let own = throws.iter().find(|throw| throw.seat == seat).unwrap().pips;
                assert!(throws.iter().all(|throw| throw.pips <= own));
                let level = throws.iter().filter(|throw| throw.pips == own).count();
                assert_eq!(level, passes.get(index + 1).map_or(1, Vec::len));
            }
            ties += passes.len() - 1;
        }
        assert!(ties > 10);
    }
}
