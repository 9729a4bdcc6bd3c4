//! Turning down bad candidates from a sample of positions, at a tenth of the cost of scoring them.
//!
//! One draft is played through every position, which gives the chance of holding each hand and
//! what each is worth from there. To a first order, a draft that keeps otherwise in some position
//! gains the chance of that position times the difference in worth. Common positions are all
//! sampled, and rarer ones in proportion to their chance, so the sum has a known error.
//!
//! A candidate whose sampled gains add up to -0.004 ± 0.001, where -0.0005 would be accepted, is
//! turned down. Whatever passes is scored exactly, so no result rests on the sample.

use std::sync::Arc;

use super::draft::Draft;
use crate::game::{Dice, Hands, Holding, Rules, Situation};
use crate::judge::Panel;
use crate::message::Result;
use crate::strategy::keep::Interpreter;
use crate::strategy::{Lanes, MOST_LANES};

/// About how many positions are sampled.
const SAMPLE: f64 = 500.0;
/// How many standard errors a candidate is given.
const BENEFIT: f64 = 1.0;

pub(super) struct Screen {
    rules: Rules,
    hands: Arc<Hands>,
    /// The commonest ones, a lane each.
    situations: Vec<Situation>,
    /// For each hand, its chance and its worth in each lane.
    reach: Vec<[f64; MOST_LANES]>,
    worth: Vec<[f64; MOST_LANES]>,
    sample: Vec<Case>,
}

/// A sampled position.
struct Case {
    hand: usize,
    roll: Dice,
    /// The chance that it was sampled.
    picked: f64,
}

/// What a draft makes of each sampled position.
#[derive(Clone, Default)]
pub(super) struct Glance(Vec<f64>);

/// A race has no stakes, and under a leader's cap the situations have different hands.
pub(super) fn suits(panel: &Panel) -> bool {
    !panel.table().race && !panel.rules().leader_caps()
}

impl Screen {
    /// A screen for drafts that are near this one. `offset`, from 0 to 1, picks the sample.
    pub fn new(panel: &Panel, draft: &Draft, offset: f64) -> Result<Option<Self>> {
        let (rules, hands, file) = (panel.rules(), panel.solver().hands(), draft.to_file());
        let Some(mut stakes) = suits(panel).then(|| panel.stakes(&file)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        stakes.sort_by(|a, b| b.reach.total_cmp(&a.reach));
        stakes.truncate(MOST_LANES);
        stakes.sort_by_key(|stake| (stake.situation.after == 0, stake.situation));
        let situations: Vec<Situation> = stakes.iter().map(|stake| stake.situation).collect();

        let (interpreter, all) =
            (Interpreter::new(&file, rules, &situations), Lanes::select(&situations, |_| true));
        let (mut worth, mut moves) = (vec![[0.0; MOST_LANES]; hands.len()], Vec::new());
        for hand in 0..hands.len() {
            let from = hands.example(hand);
            if hands.left(hand) == 0 {
                worth[hand]
                    .iter_mut()
                    .zip(&stakes)
                    .for_each(|(worth, stake)| *worth = stake.payoff.of(rules.rank_of(from.kept)));
                continue;
            }
            interpreter.decide_rolls(
                from,
                Dice::of_size(hands.left(hand)),
                all,
                &mut |roll, held, _, lanes| {
                    let next = hands.of(hands.clock().next(from, held)).index();
                    lanes
                        .iter()
                        .for_each(|lane| worth[hand][lane] += roll.chance() * worth[next][lane]);
                    moves.push((hand, next, roll.chance(), lanes));
                },
            );
        }
        let mut reach = vec![[0.0; MOST_LANES]; hands.len()];
        reach[hands.of(Holding::START).index()] = [1.0; MOST_LANES];
        for (hand, next, chance, lanes) in moves.into_iter().rev() {
            lanes.iter().for_each(|lane| reach[next][lane] += chance * reach[hand][lane]);
        }

        let weights: Vec<f64> = reach
            .iter()
            .map(|reach| reach.iter().zip(&stakes).map(|(reach, stake)| reach * stake.reach).sum())
            .collect();
        let sample = sample(hands, &weights, offset);
        Ok(Some(Self {
            rules: rules.clone(),
            hands: Arc::clone(hands),
            situations,
            reach,
            worth,
            sample,
        }))
    }

    pub fn glance(&self, draft: &Draft) -> Glance {
        let interpreter = Interpreter::new(&draft.to_file(), &self.rules, &self.situations);
        let mut values = Vec::with_capacity(self.sample.len());
        for cases in self.sample.chunk_by(|a, b| a.hand == b.hand) {
            let (from, reach, mut last) =
                (self.hands.example(cases[0].hand), &self.reach[cases[0].hand], None);
            let lanes = Lanes::select(&reach[..self.situations.len()], |&reach| reach > 0.0);
            interpreter.decide_rolls(
                from,
                cases.iter().map(|case| case.roll),
                lanes,
                &mut |roll, held, _, lanes| {
                    let worth =
                        &self.worth[self.hands.of(self.hands.clock().next(from, held)).index()];
                    let value: f64 = lanes.iter().map(|lane| reach[lane] * worth[lane]).sum();
                    match values.last_mut().filter(|_| last.replace(roll) == Some(roll)) {
                        Some(total) => *total += value,
                        None => {
                            values.push(value);
                            last = Some(roll);
                        }
                    }
                },
            );
        }
        Glance(values)
    }

    /// The most that `after` plausibly gains over `before`. Nothing, if they play the sample alike.
    pub fn hope(&self, before: &Glance, after: &Glance) -> Option<f64> {
        let (mut gain, mut variance, mut differs) = (0.0, 0.0, false);
        for ((case, before), after) in self.sample.iter().zip(&before.0).zip(&after.0) {
            let part = (after - before) * case.roll.chance() / case.picked;
            (gain, variance, differs) = (
                gain + part,
                variance + part * part * (1.0 - case.picked),
                differs || part.abs() > 1e-14,
            );
        }
        differs.then(|| gain + BENEFIT * variance.sqrt())
    }
}

/// Takes a position each time that their chances of being picked add up to 1.
fn sample(hands: &Hands, weights: &[f64], mut owed: f64) -> Vec<Case> {
    let has_choice =
        |&hand: &usize| hands.left(hand) > 0 && hands.course().rolls_left(hands.example(hand)) > 0;
    let open = || (0..hands.len()).filter(has_choice).map(|hand| (hand, hands.left(hand)));
    let (total, mut sample) = (open().map(|(hand, _)| weights[hand]).sum::<f64>(), Vec::new());
    for (hand, left) in open() {
        for roll in Dice::of_size(left) {
            let picked = (SAMPLE * weights[hand] * roll.chance() / total).min(1.0);
            owed += picked;
            if owed >= 1.0 {
                owed -= 1.0;
                sample.push(Case { hand, roll, picked });
            }
        }
    }
    sample
}
