//! Telling ahead how large the policy of a person, such as a `human` or a fit, will be.
//!
//! Such a player has half a megabyte or more of choices for each target and seat, and a large
//! policy takes many seconds to make. A few of its plays show whether that work would only be
//! refused.

use super::kind::{Needs, Player};
use crate::game::{Course, Dice, Rules, Situation};
use crate::message::Result;
use crate::strategy::{Classes, Play, size};
use crate::work::parallel;

/// How many plays are made of each person: fewer in a crowd, so that it is refused as soon.
const SAMPLES_ALONE: usize = 4;
const SAMPLES_IN_A_CROWD: usize = 2;
/// More keeps than a position has on average.
const MOST_KEEPS_A_POSITION: f64 = 8.0;
/// A forecast must be this many times a limit to show that the limit will be passed.
const MARGIN: f64 = 1.1;

/// Refuses a player whose policy for these situations would clearly be too large.
pub(super) fn check_size(player: &Player, rules: &Rules, situations: &[Situation]) -> Result<()> {
    if have_more_choices(&people(player), rules, situations, size::MOST_CHOICES)? {
        return Err(size::too_many_choices(&player.label, player.kind.fix_for_size()));
    }
    Ok(())
}

/// Those who may play its turns and whose weights differ in every situation.
pub(crate) fn people(player: &Player) -> Vec<&Player> {
    let mut people = player.turn_takers();
    people.retain(|taker| taker.kind.needs() == Needs::UsualValues);
    people
}

/// Whether these people together clearly have more than so many choices in these situations.
pub(crate) fn have_more_choices(
    people: &[&Player],
    rules: &Rules,
    situations: &[Situation],
    most: usize,
) -> Result<bool> {
    if people.is_empty() {
        return Ok(false);
    }
    let mut told_apart = Vec::new();
    for person in people {
        told_apart.push(Classes::by(situations, |situation| person.kind.reads(situation)).examples);
    }
    // These counts can pass the 32 bits of a `usize` in WebAssembly.
    let plays: f64 = told_apart.iter().map(|examples| examples.len() as f64).sum();
    if plays * positions(rules) as f64 * MOST_KEEPS_A_POSITION <= most as f64 {
        return Ok(false);
    }
    let samples = if people.len() == 1 { SAMPLES_ALONE } else { SAMPLES_IN_A_CROWD };
    let mut choices = 0.0;
    for (person, examples) in people.iter().zip(&told_apart) {
        choices += forecast(person, rules, examples, samples)?;
        if choices > MARGIN * most as f64 {
            return Ok(true);
        }
    }
    Ok(false)
}

fn positions(rules: &Rules) -> usize {
    let holdings = Course::new(rules, 0).holdings();
    holdings.map(|from| Dice::of_size(rules.dice() - from.kept.len()).len()).sum()
}

/// A person's choices in all these situations, going by the middle one of a few equal stretches.
fn forecast(
    person: &Player,
    rules: &Rules,
    situations: &[Situation],
    samples: usize,
) -> Result<f64> {
    let plays = parallel::try_map(0..samples, |stretch| {
        let middle = (2 * stretch + 1) * situations.len() / (2 * samples);
        person.kind.play(&person.label, rules, situations[middle])
    })?;
    // A fit to solo turns heeds no target, and equal plays are stored once.
    if plays.windows(2).any(|pair| pair[0] == pair[1]) {
        return Ok(plays[0].choice_count() as f64);
    }
    let sampled: usize = plays.iter().map(Play::choice_count).sum();
    Ok(sampled as f64 / samples as f64 * situations.len() as f64)
}
