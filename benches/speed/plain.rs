//! The baseline: the loop that anybody would write first.

use std::hint::black_box;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// How many turns to time at once.
pub const TURNS: u64 = 100_000;

pub fn work() {
    black_box(play(black_box(TURNS)));
}

/// Checks that a baseline's scores in a million turns are `greedy`'s, which busts in 14.81%.
pub fn assert_plays_greedy(scores: [u64; 25]) {
    assert!((147_000..149_200).contains(&scores[0]), "a baseline does not play greedy");
}

/// Plays `greedy` a die at a time, and counts each score.
pub fn play(turns: u64) -> [u64; 25] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut scores = [0; 25];
    for _ in 0..turns {
        scores[turn(&mut random)] += 1;
    }
    scores
}

fn turn(random: &mut Xoshiro256PlusPlus) -> usize {
    let mut left = 6usize;
    let mut score = 0;
    let mut has_one = false;
    let mut has_four = false;
    while left > 0 {
        let mut faces = [0usize; 7];
        for _ in 0..left {
            faces[random.random_range(1..=6u32) as usize] += 1;
        }
        let rolled = left;
        if !has_one && faces[1] > 0 {
            has_one = true;
            left -= 1;
        }
        if !has_four && faces[4] > 0 {
            has_four = true;
            left -= 1;
        }
        let missing = usize::from(!has_one) + usize::from(!has_four);
        let sixes = faces[6].min(left.saturating_sub(missing));
        score += 6 * sixes;
        left -= sixes;
        if left == rolled {
            score += (1..=6).rev().find(|&face| faces[face] > 0).unwrap_or(0);
            left -= 1;
        }
    }
    if has_one && has_four { score } else { 0 }
}
