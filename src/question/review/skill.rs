//! The skill at which `casual` is likeliest to make some scores.
//!
//! The chance of each score in each situation is worked out exactly at a few skills, and taken to
//! lie on a straight line between them. Every skill then gets the sum of the logs of those chances.
//! The greatest sum is the estimate, and the interval has every skill whose sum is within 1.92 of it,
//! which a likelihood-ratio test at 95% would not reject.
//!
//! The exact skills are every tenth, and 95. The trials of a fit that `review --help` quotes were the
//! scores of `compare casual:skill=K --turns 400k --seed K+1 --raw`, cut into 200 logs, for a K of 0,
//! 15, 35, 55, 75, 93 and 100.

use std::collections::{BTreeMap, BTreeSet};

use crate::exact::Odds;
use crate::game::{Rank, Rules, Situation};
use crate::log::LoggedTurn;
use crate::message::Result;
use crate::player::kinds::casual;
use crate::player::person::as_a_person_sees;
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// Where the odds are exact. They bend most near 100.
const SOLVED_SKILLS: [u8; 12] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 100];
/// Half the 95th percentile of chi-squared with one degree of freedom.
const WITHIN: f64 = 1.920_729;

type BySkill = [f64; 101];

/// An estimate, with its 95% interval.
#[derive(Clone, Copy)]
pub(crate) struct Skill {
    pub likeliest: u8,
    pub low: u8,
    pub high: u8,
}

/// The log of the chance of each score, in each situation of some turns.
pub(crate) struct Likelihoods(BTreeMap<(Situation, Rank), BySkill>);

impl Likelihoods {
    pub fn new<'a>(
        rules: &Rules,
        turns: impl Iterator<Item = &'a LoggedTurn>,
        watch: &Watch,
    ) -> Result<Self> {
        let mut situations = BTreeSet::new();
        for turn in turns {
            situations.insert(as_a_person_sees(turn.situation()));
        }
        let ranks = rules.outcomes();
        let mut table = BTreeMap::new();
        for (done, &situation) in situations.iter().enumerate() {
            watch.check(Stage::Reviewing, done, situations.len())?;
            let solved = parallel::try_map(SOLVED_SKILLS, |skill| {
                let play = casual::at_skill("casual", skill).play(rules, situation)?;
                Ok(Odds::of_play(&play, rules))
            })?;
            for &rank in &ranks {
                let log_chance = |skill| libm::log(chance_between(&solved, rank, skill as u8));
                table.insert((situation, rank), std::array::from_fn(log_chance));
            }
        }
        Ok(Self(table))
    }

    /// For some of those turns.
    pub fn skill<'a>(&self, turns: impl Iterator<Item = &'a LoggedTurn>) -> Skill {
        let mut counts: BTreeMap<_, u64> = BTreeMap::new();
        for turn in turns {
            *counts.entry((as_a_person_sees(turn.situation()), turn.rank())).or_default() += 1;
        }
        let mut sums: BySkill = [0.0; 101];
        for (outcome, count) in counts {
            for (sum, log_chance) in sums.iter_mut().zip(&self.0[&outcome]) {
                *sum += count as f64 * log_chance;
            }
        }

        let greatest = sums.iter().copied().fold(f64::MIN, f64::max);
        let within = |gap: f64| -> Vec<u8> {
            (0..=100).filter(|&skill| sums[usize::from(skill)] >= greatest - gap).collect()
        };
        // Scores that say nothing of skill make all skills equal but for rounding.
        let likeliest = within(1e-9);
        let plausible = within(WITHIN);
        Skill {
            likeliest: likeliest[likeliest.len() / 2],
            low: plausible[0],
            high: plausible[plausible.len() - 1],
        }
    }
}

/// `solved` has the odds at each of the [`SOLVED_SKILLS`].
fn chance_between(solved: &[Odds], rank: Rank, skill: u8) -> f64 {
    let above = SOLVED_SKILLS.partition_point(|&solved| solved < skill).max(1);
    let below = above - 1;
    let gap = SOLVED_SKILLS[above] - SOLVED_SKILLS[below];
    let part = f64::from(skill - SOLVED_SKILLS[below]) / f64::from(gap);
    let chance = (1.0 - part) * solved[below].chance(rank) + part * solved[above].chance(rank);
    chance.max(f64::MIN_POSITIVE)
}
