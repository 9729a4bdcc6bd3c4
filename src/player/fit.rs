//! Fit files: the weights of a player who was fitted to a log.
//!
//! A keep has *traits*, such as how many qualifiers it takes, and a position is in some *moods*,
//! such as late in the turn. A keep's appeal is the sum of its traits times their weights in those
//! moods.

use std::fmt::Write;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::message::typos::near_miss;
use crate::message::words::{printable, quoted};
use crate::message::{Mistake, Result};
use crate::text::{SizeLimit, tidy};

pub(super) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "fit file", megabytes: 1 };
const FORMAT: f64 = 1.0;
/// Far past any fitted weight, and far short of overflowing.
const HEAVIEST: f64 = 1e6;

pub(crate) const MOODS: [&str; 6] =
    ["always", "qualified", "late", "high_target", "lost", "seats_to_come"];

/// Each trait's key and meaning. Stored files depend on these, so they never change.
pub(crate) const TRAITS: [(&str, &str); 22] = [
    ("value", "its worth under best play, in twentieths"),
    ("log_value", "the logarithm of that"),
    ("best", "best play makes it"),
    ("banks_win", "it ends the turn above the target"),
    ("like_target_aware", "target-aware makes it"),
    ("mean", "its mean score, in twentieths of the most"),
    ("best_mean", "best-mean makes it"),
    ("qualifying", "its chance of qualifying, in fifths"),
    ("doomed", "it can no longer qualify"),
    ("qualifiers", "how many it takes"),
    ("any_qualifier", "it takes at least one"),
    ("sixes", "how many dice of the best face it scores"),
    ("any_six", "it scores at least one"),
    ("fives", "the same of the second-best face"),
    ("fours", "the same of the third"),
    ("low_dice", "the same of all the others"),
    ("one_die", "it is a single die"),
    ("all", "it is the whole roll"),
    ("bank", "what the whole roll scores, in fifths of the most"),
    ("absurd", "it scores a die and rolls a better one again"),
    ("like_chase", "chase makes it"),
    ("like_greedy", "greedy makes it"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fit {
    /// The share of keeps that are drawn evenly, whatever their appeal.
    pub slips: f64,
    pub weights: [[f64; MOODS.len()]; TRAITS.len()],
}

impl Fit {
    /// Whether `text` opens with a fit's version.
    pub fn recognises(text: &str) -> bool {
        let first = super::crowd::first_line(text).and_then(|line| line.split_once('='));
        first.is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("fit"))
    }

    pub fn parse(file: &str, text: &str) -> Result<Self> {
        SIZE_LIMIT.check(file, text.len() as u64)?;
        let text = tidy(text);
        read(&text.to_ascii_lowercase()).map_err(|mistake| mistake.locate(file, &text))
    }

    pub fn to_text(&self, description: &str) -> String {
        let mut text = format!(
            "# {}\nfit = {FORMAT}\n\n# The share of keeps that are made at random.\nslips = {:.4}\n\n\
             # Each 1 that a keep's traits add up to makes it e times as likely. A row's\n\
             # weights count when: {}.\n",
            printable(description),
            self.slips,
            MOODS.join(", ")
        );
        for ((key, meaning), weights) in TRAITS.iter().zip(self.weights) {
            let weights = weights.map(|weight| format!("{weight:7.3}")).join(",");
            let _ = writeln!(text, "{key:17} = [{weights}]  # {meaning}");
        }
        text
    }
}

fn read(text: &str) -> Result<Fit, Mistake> {
    const AGAIN: &str = "undo the edit, or fit the log again";
    let table = DeTable::parse(text)
        .map_err(|error| Mistake::new(error.span().unwrap_or(0..0), error.message(), AGAIN))?;
    let entry = |wanted: &str| {
        let found = table.get_ref().get(wanted);
        found.ok_or_else(|| Mistake::new(0..0, format!("the fit has no `{wanted}`"), AGAIN))
    };
    let format = entry("fit")?;
    if number(format, HEAVIEST)? != FORMAT {
        return Err(Mistake::new(
            format.span(),
            "this version reads only fits of format 1",
            "upgrade midnight-sim",
        ));
    }
    let keys = || TRAITS.iter().map(|known| known.0).chain(["fit", "slips"]);
    if let Some(key) = table.get_ref().keys().find(|key| keys().all(|known| known != key.get_ref()))
    {
        let fix = near_miss(key.get_ref(), keys()).unwrap_or_else(|| AGAIN.to_owned());
        return Err(Mistake::new(
            key.span(),
            format!("unknown key {}", quoted(key.get_ref())),
            fix,
        ));
    }
    let mut fit = Fit { slips: number(entry("slips")?, 1.0)?, ..Fit::default() };
    if fit.slips < 0.0 {
        return Err(Mistake::new(
            entry("slips")?.span(),
            "`slips` is below 0",
            "give a share from 0 to 1",
        ));
    }
    for ((key, _), weights) in TRAITS.iter().zip(&mut fit.weights) {
        let row = entry(key)?;
        let Some(items) = row.get_ref().as_array().filter(|items| items.len() == MOODS.len())
        else {
            return Err(Mistake::new(
                row.span(),
                format!("`{key}` needs six weights"),
                "list them in square brackets",
            ));
        };
        for (weight, item) in weights.iter_mut().zip(items.iter()) {
            *weight = number(item, HEAVIEST)?;
        }
    }
    Ok(fit)
}

fn number(value: &Spanned<DeValue<'_>>, most: f64) -> Result<f64, Mistake> {
    let number = match value.get_ref() {
        DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse::<f64>().ok(),
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => None,
    };
    number.filter(|number| number.abs() <= most).ok_or_else(|| {
        Mistake::new(
            value.span(),
            format!("expected a number no larger than {most}"),
            "write it as in 0.25",
        )
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]
        #[test]
        fn a_damaged_fit_is_refused_or_has_usable_weights(at in 0..2500usize, edit in "nan|inf|[-0-9e,=#\\]\n é]{0,3}") {
            let mut text = Fit { slips: 0.5, weights: [[1.5; 6]; 22] }.to_text("");
            let at = at % text.len();
            text.replace_range(at..=at, &edit);
            if let Ok(fit) = Fit::parse("fit", &text) {
                prop_assert!((0.0..=1.0).contains(&fit.slips));
                prop_assert!(fit.weights.as_flattened().iter().all(|weight| weight.abs() <= HEAVIEST));
            }
        }
    }
}
