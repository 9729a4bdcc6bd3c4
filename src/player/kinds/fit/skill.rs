//! Making a fit stronger or weaker, while it keeps its own style.
//!
//! Above a skill of 50, a share of its keeps are best play's. Below it, a share are the worst of
//! three ideas: two of its own, and a beginner's. The beginner weakens a fit that always does the
//! same, and its second idea weakens one that is below a beginner already.
//!
//! Say that a fit makes the best keep 60% of the time and the second best 40%, and a beginner each
//! of them 50%. At 75, half its keeps are best play's: 80% and 20%. At 0 the best keep needs all
//! three ideas: 18% and 82%. At 25 it is halfway to that: 39% and 61%.

use std::cmp::Ordering;

use crate::game::{Dice, Holding};
use crate::player::dial::MIDDLE;
use crate::player::habits::Habits;
use crate::strategy::{Choices, tidy_choices};

/// The skill at which a fit plays as it was fitted.
pub(super) const AS_FITTED: i64 = MIDDLE;

/// The choices at some `skill`, of a fit whose own are `fitted`.
pub(super) fn with_skill(
    skill: i64,
    fitted: Choices,
    habits: &Habits<'_>,
    from: Holding,
    roll: Dice,
) -> Choices {
    let changed = match skill.cmp(&AS_FITTED) {
        Ordering::Equal => return fitted,
        Ordering::Greater => habits.choices(from, roll, f64::INFINITY),
        Ordering::Less => worst_of_three(&fitted, habits, from, roll),
    };
    let share = (skill - AS_FITTED).abs() as f64 / AS_FITTED as f64;
    let mut choices = Choices::new();
    for (keep, weight) in fitted {
        choices.push((keep, (1.0 - share) * weight));
    }
    for (keep, weight) in changed {
        choices.push((keep, share * weight));
    }
    tidy_choices(&mut choices);
    choices
}

/// How often each keep is the worst, of two that the fit draws and one that a beginner does.
fn worst_of_three(fitted: &Choices, habits: &Habits<'_>, from: Holding, roll: Dice) -> Choices {
    let beginners = habits.choices(from, roll, 0.0);
    let mut choices = Choices::new();
    // The chances of drawing one of the keeps so far, which go from the best down.
    let mut by_fit = 0.0;
    let mut by_beginner = 0.0;
    let mut by_all = 0.0;
    for option in habits.rank(from, roll) {
        by_fit += chance_of(fitted, option.keep);
        by_beginner += chance_of(&beginners, option.keep);
        let before = by_all;
        by_all = by_fit * by_fit * by_beginner;
        if by_all > before {
            choices.push((option.keep, by_all - before));
        }
    }
    choices
}

fn chance_of(choices: &Choices, wanted: Dice) -> f64 {
    choices.iter().find(|&&(keep, _)| keep == wanted).map_or(0.0, |&(_, chance)| chance)
}
