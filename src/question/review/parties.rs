//! Adding up turns that each stand alone, for a few players at a time.
//!
//! A player's mistakes are held in full until all their turns are graded. So the players are cut
//! into *parties*, and the log is gone through once for each.

use std::ops::Range;

use super::grader::Grader;
use super::tally::{Conclusions, Tallies};
use crate::log::LoggedTurn;
use crate::message::Result;
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// How many turns are graded in one piece of work.
const JOB: usize = 1 << 14;
/// A party of several players has at most so many turns, or in a long log so small a part of them.
const PARTY_TURNS: usize = 1 << 16;
const PARTS_OF_A_LOG: usize = 32;

/// Each player's review lists their `top` worst keeps.
pub(super) fn review(grader: &Grader<'_>, top: usize, watch: &Watch) -> Result<Conclusions> {
    let log = grader.log;
    let is_graded = |turn: &&LoggedTurn| turn.has_dice() && grader.can_grade(turn);
    let mut turns_by_player = vec![0; log.players.len()];
    for turn in log.turns.iter().filter(is_graded) {
        turns_by_player[turn.player as usize] += 1;
    }

    let mut conclusions = Conclusions::default();
    let mut done = 0;
    for party in parties(&turns_by_player) {
        let in_party = log.turns.iter().filter(|turn| party.contains(&turn.player));
        let mut turns = in_party.filter(is_graded).peekable();
        let mut tallies = Tallies::default();
        while turns.peek().is_some() {
            watch.check(Stage::Reviewing, done, grader.count)?;
            let wave: Vec<&LoggedTurn> =
                turns.by_ref().take(2 * parallel::threads() * JOB).collect();
            tallies.merge(parallel::map(wave.chunks(JOB), |job| tally(grader, job, top)), top);
            done += wave.len();
        }
        conclusions.add(log, grader.goal, tallies);
    }
    Ok(conclusions)
}

fn parties(turns_by_player: &[usize]) -> Vec<Range<u32>> {
    let most = PARTY_TURNS.max(turns_by_player.iter().sum::<usize>() / PARTS_OF_A_LOG);
    let mut parties = Vec::new();
    let mut first = 0;
    let mut turns_so_far = 0;
    for (player, &turns) in (0..).zip(turns_by_player) {
        if turns_so_far > 0 && turns_so_far + turns > most {
            parties.push(first..player);
            first = player;
            turns_so_far = 0;
        }
        turns_so_far += turns;
    }
    parties.push(first..turns_by_player.len() as u32);
    parties
}

fn tally(grader: &Grader<'_>, job: &[&LoggedTurn], top: usize) -> Tallies {
    let mut tallies = Tallies::default();
    for turn in job {
        tallies.add_turn(grader.valued(turn));
    }
    tallies.keep_worst(top);
    tallies
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_player_is_in_one_party_and_one_with_many_turns_is_alone() {
        let half = PARTY_TURNS / 2;
        assert_eq!(parties(&[0, half, half, 1, 5 * half, half, 0]), [0..3, 3..4, 4..5, 5..7]);
    }
}
