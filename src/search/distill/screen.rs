//! Turning down bad candidates from a sample of positions, at a tenth of the cost of scoring them.
//!
//! One draft is played through every position, which gives the chance of holding each hand and
//! what each is worth from there. To a first order, a draft that keeps otherwise in some position
//! gains the chance of that position times the difference in worth. Common positions are all
//! sampled, and rarer ones in proportion to their chance, so the sum has a known error.
//!
//! A candidate whose sampled gains add up to -0.004 ± 0.001, where -0.0005 would be accepted, is
//! turned down. Whatever passes is scored exactly, so no result rests on the sample.
//!
//! A race or match has thousands of situations, so those are sampled too, afresh for each screen.

use std::sync::Arc;

use super::baseline::{Baseline, ByLane, next_hand};
use super::draft::Draft;
use super::plan::DistillPlan;
use crate::game::{Dice, Game, Hands, Rules};
use crate::judge::Stake;
use crate::message::Result;
use crate::strategy::keep::Interpreter;
use crate::strategy::{Lanes, MOST_LANES};

/// About how many positions are sampled.
const SAMPLE_SIZE: f64 = 500.0;
/// How many standard errors a candidate is given, as the benefit of the doubt.
const STANDARD_ERRORS: f64 = 1.0;

pub(super) struct Screen {
    rules: Rules,
    hands: Arc<Hands>,
    baseline: Baseline,
    /// In order of their hands.
    sample: Vec<SampledPosition>,
}

struct SampledPosition {
    hand: usize,
    roll: Dice,
    /// The chance that it had of being sampled.
    inclusion: f64,
}

/// What a draft's keep is worth in each sampled position, times the chance of that hand.
#[derive(Clone, Default)]
pub(super) struct SampleValues(Vec<f64>);

impl Screen {
    /// A screen for drafts that are near this one. `offset`, from 0 to 1, picks the sample.
    pub fn new(plan: &DistillPlan, draft: &Draft, offset: f64) -> Result<Option<Self>> {
        if !plan.has_screen() {
            return Ok(None);
        }
        let panel = &plan.panel;
        let file = draft.to_file();
        let Some(stakes) = panel.stakes(&file)? else { return Ok(None) };
        let stakes = match panel.game() {
            Game::Solo | Game::Round { .. } => commonest(stakes),
            // The later digits of the offset are as good as another draw.
            Game::Contest { .. } => drawn_by_swing(stakes, (1024.0 * offset).fract()),
        };
        if stakes.is_empty() {
            return Ok(None);
        }
        let rules = panel.rules();
        let hands = panel.solver().hands();
        let baseline = Baseline::new(&file, rules, hands, &stakes);
        let hand_chances: Vec<f64> =
            baseline.reach.iter().map(|reach| overall_chance(reach, &stakes)).collect();
        let sample = sample(hands, &hand_chances, offset);
        Ok(Some(Self { rules: rules.clone(), hands: Arc::clone(hands), baseline, sample }))
    }

    pub fn play_sample(&self, draft: &Draft) -> SampleValues {
        let Baseline { situations, reach, worth } = &self.baseline;
        let interpreter = Interpreter::new(&draft.to_file(), &self.rules, situations);
        let mut values = Vec::with_capacity(self.sample.len());
        for positions in self.sample.chunk_by(|a, b| a.hand == b.hand) {
            let hand = positions[0].hand;
            let from = self.hands.example(hand);
            let reach = &reach[hand];
            let reached = Lanes::select(&reach[..situations.len()], |&chance| chance > 0.0);
            let rolls = positions.iter().map(|position| position.roll);
            let mut last_roll = None;
            interpreter.decide_rolls(from, rolls, reached, &mut |roll, held, _, lanes| {
                let worth = &worth[next_hand(&self.hands, from, held)];
                let value: f64 = lanes.iter().map(|lane| reach[lane] * worth[lane]).sum();
                // Where lanes keep differently, a roll is decided several times running.
                match values.last_mut() {
                    Some(total) if last_roll == Some(roll) => *total += value,
                    _ => values.push(value),
                }
                last_roll = Some(roll);
            });
        }
        SampleValues(values)
    }

    /// The most that `after` plausibly gains over `before`. Nothing, if they play the sample alike.
    pub fn plausible_gain(&self, before: &SampleValues, after: &SampleValues) -> Option<f64> {
        let mut gain = 0.0;
        let mut variance = 0.0;
        let mut differs = false;
        for (position, (before, after)) in self.sample.iter().zip(before.0.iter().zip(&after.0)) {
            let part = (after - before) * position.roll.chance() / position.inclusion;
            gain += part;
            variance += part * part * (1.0 - position.inclusion);
            differs |= part.abs() > 1e-14;
        }
        differs.then(|| gain + STANDARD_ERRORS * f64::sqrt(variance))
    }
}

/// The stakes of the commonest situations, as many as there are lanes.
fn commonest(mut stakes: Vec<Stake>) -> Vec<Stake> {
    stakes.sort_by(|a, b| b.reach.total_cmp(&a.reach));
    stakes.truncate(MOST_LANES);
    stakes.sort_by_key(|stake| (stake.situation.after == 0, stake.situation));
    stakes
}

/// A systematic sample of as many stakes as there are lanes, or fewer. Each is taken in proportion to
/// how much its turn can matter, and is scaled up to stand for those that are not.
fn drawn_by_swing(stakes: Vec<Stake>, offset: f64) -> Vec<Stake> {
    let stretch = stakes.iter().map(Stake::swing).sum::<f64>() / MOST_LANES as f64;
    let mut owed = offset;
    let mut drawn = Vec::new();
    for stake in stakes.into_iter().filter(|stake| stake.swing() > 0.0) {
        let inclusion = stake.swing() / stretch;
        owed += inclusion;
        if owed >= 1.0 && drawn.len() < MOST_LANES {
            drawn.push(stake.times(owed.floor() / inclusion));
            owed = owed.fract();
        }
    }
    drawn
}

/// The chance of a hand in any situation, from its chance in each.
fn overall_chance(reach: &ByLane, stakes: &[Stake]) -> f64 {
    reach.iter().zip(stakes).map(|(reach, stake)| reach * stake.reach).sum()
}

/// A systematic sample: it takes a position each time that their chances of being taken add up to
/// 1, counting from `offset`.
fn sample(hands: &Hands, hand_chances: &[f64], offset: f64) -> Vec<SampledPosition> {
    let open: Vec<usize> = (0..hands.len()).filter(|&hand| has_choice(hands, hand)).collect();
    let total: f64 = open.iter().map(|&hand| hand_chances[hand]).sum();
    let mut owed = offset;
    let mut sample = Vec::new();
    for hand in open {
        for roll in Dice::of_size(hands.left(hand)) {
            let inclusion = (SAMPLE_SIZE * hand_chances[hand] * roll.chance() / total).min(1.0);
            owed += inclusion;
            if owed >= 1.0 {
                owed -= 1.0;
                sample.push(SampledPosition { hand, roll, inclusion });
            }
        }
    }
    sample
}

fn has_choice(hands: &Hands, hand: usize) -> bool {
    hands.left(hand) > 0 && hands.course().rolls_left(hands.example(hand)) > 0
}
