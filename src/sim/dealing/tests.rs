//! The dice are fair, the same on every kernel, and the same in every release.

use super::numbering::roll_of_each_slot;
use super::words::{BATCH, Words};
use super::{BLOCK, Deal, Dealer, Stream};
use crate::game::{Dice, Face, Throw};
use crate::sim::Kernel;

fn dealer(seed: u64) -> Dealer {
    Dealer { seed, kernel: Kernel::fastest() }
}

/// How many standard deviations a chi-square statistic is from what equal chances would give.
fn chi_square_score(counts: &[u64]) -> f64 {
    let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    let freedom = counts.len() as f64 - 1.0;
    let statistic: f64 =
        counts.iter().map(|&count| libm::pow(count as f64 - expected, 2.0) / expected).sum();
    // Wilson and Hilferty's cube root makes it nearly normal.
    let variance = 2.0 / (9.0 * freedom);
    (libm::cbrt(statistic / freedom) - 1.0 + variance) / variance.sqrt()
}

/// A throw read as a number in base 6.
fn in_base_6(throw: Throw) -> usize {
    let mut number = 0;
    for digit in throw.digits() {
        number = 6 * number + usize::from(digit - b'1');
    }
    number
}

#[test]
fn dice_pass_a_chi_square_test_alone_and_together() {
    let mut throws: Vec<Vec<u64>> = (1..=6).map(|dice| vec![0; 6usize.pow(dice)]).collect();
    let mut pairs = vec![vec![0; 36]; 7];
    let mut deal = Deal::new();
    for block in 0..1000 {
        deal.deal(dealer(5), Stream::PLAYERS, block);
        let turns = deal.turns(0..BLOCK);
        let last_die = |turn, dice| in_base_6(turns.throw(turn, dice)) % 6;
        for turn in 0..BLOCK {
            for dice in 1..=6 {
                throws[dice - 1][in_base_6(turns.throw(turn, dice))] += 1;
                // Throws that share a word, and then each throw with the next turn's.
                let other = if dice <= 3 {
                    last_die(turn, 7 - dice)
                } else {
                    last_die((turn + 1) % BLOCK, dice)
                };
                pairs[dice][6 * last_die(turn, dice) + other] += 1;
            }
        }
    }
    for counts in throws.iter().chain(&pairs[1..]) {
        assert!(chi_square_score(counts).abs() < 4.0, "{} cells", counts.len());
    }
    assert!(chi_square_score(&[100_000, 100_000, 100_000, 100_000, 100_000, 102_500]) > 4.0);
}

#[test]
fn every_kernel_deals_the_same_unbiased_words_and_finds_their_slots() {
    let by_slot: Vec<Vec<Dice>> = (0..=6).map(|dice| roll_of_each_slot(dice).collect()).collect();
    let mut first = Deal::new();
    let mut deal = Deal::new();
    // Enough blocks for dozens of rejections.
    for block in 0..300 {
        first.deal(dealer(9), Stream::OPPONENT, block);
        for kernel in Kernel::available() {
            deal.deal(Dealer { seed: 9, kernel }, Stream::OPPONENT, block);
            assert!(deal.words() == first.words() && deal.slots == first.slots);
        }
        for raw in deal.words().as_flattened() {
            let words: &Words = bytemuck::cast_ref(raw);
            assert!((0..BATCH).all(|turn| !words.is_biased(turn)));
        }
        let turns = deal.turns(0..BLOCK);
        for (dice, rolls) in by_slot.iter().enumerate().skip(1) {
            for (turn, &slot) in turns.slots(dice).as_flattened().iter().enumerate() {
                assert_eq!(rolls[usize::from(slot)], turns.throw(turn, dice).dice());
            }
        }
    }
    assert_eq!(by_slot[1].iter().flat_map(|roll| roll.faces()).collect::<Vec<_>>(), Face::ALL);
}

/// Stored runs repeat only as long as these dice never change.
#[test]
fn a_seeds_dice_are_pinned() {
    let mut deal = Deal::new();
    deal.deal(dealer(1424), Stream::PLAYERS, 3);
    let throws: Vec<String> =
        (1..=6).rev().map(|dice| deal.turns(0..BLOCK).throw(700, dice).to_string()).collect();
    assert_eq!(throws.join(" "), "322363 34241 3512 261 35 6");
}
