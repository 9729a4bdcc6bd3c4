//! Reading and writing fit files, which are TOML with a row of weights for each trait, or for a
//! fit to scores with only a skill.

use std::fmt::Write;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::features::{MOODS, TRAITS};
use super::weights::Fit;
use crate::message::typos::near_miss;
use crate::message::words::{printable, quoted};
use crate::message::{Mistake, Result};
use crate::player::reader::first_line;
use crate::text::{SizeLimit, tidy};

pub(super) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "fit file", megabytes: 1 };
/// The format with weights, and the one with a skill.
const FORMAT: f64 = 1.0;
const FORMAT_FOR_SCORES: f64 = 2.0;
/// Far past any fitted weight, and far short of overflowing.
const HEAVIEST: f64 = 1e6;
const AGAIN: &str = "undo the edit, or fit the log again";

/// Whether `text` opens with a fit's version.
pub(super) fn recognises(text: &str) -> bool {
    let first = first_line(text).and_then(|line| line.split_once('='));
    first.is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("fit"))
}

/// What a fit file holds.
pub(super) enum Contents {
    Weights(Box<Fit>),
    /// The skill at which it plays as `casual`.
    Casual(u8),
}

pub(super) fn parse(file: &str, text: &str) -> Result<Contents> {
    SIZE_LIMIT.check(file, text.len() as u64)?;
    let text = tidy(text);
    read(&text.to_ascii_lowercase()).map_err(|mistake| mistake.locate(file, &text))
}

/// The file of a fit to scores.
pub(crate) fn casual_text(description: &str, skill: u8) -> String {
    format!(
        "# {}\nfit = {FORMAT_FOR_SCORES}\n\n\
         # Scores show no keeps, so it plays as casual does at this skill.\nskill = {skill}\n",
        printable(description)
    )
}

impl Fit {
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

fn read(text: &str) -> Result<Contents, Mistake> {
    let document = DeTable::parse(text)
        .map_err(|error| Mistake::new(error.span().unwrap_or(0..0), error.message(), AGAIN))?;
    let document = document.get_ref();
    if format(entry(document, "fit")?)? == FORMAT_FOR_SCORES {
        check_keys(document, &["fit", "skill"])?;
        return skill(entry(document, "skill")?).map(Contents::Casual);
    }
    let known: Vec<&str> = TRAITS.iter().map(|&(key, _)| key).chain(["fit", "slips"]).collect();
    check_keys(document, &known)?;
    let mut fit = Fit { slips: slips(entry(document, "slips")?)?, ..Fit::default() };
    for ((key, _), weights) in TRAITS.iter().zip(&mut fit.weights) {
        *weights = row(key, entry(document, key)?)?;
    }
    Ok(Contents::Weights(Box::new(fit)))
}

fn entry<'a, 'text>(
    document: &'a DeTable<'text>,
    key: &str,
) -> Result<&'a Spanned<DeValue<'text>>, Mistake> {
    document.get(key).ok_or_else(|| Mistake::new(0..0, format!("the fit has no `{key}`"), AGAIN))
}

fn format(value: &Spanned<DeValue<'_>>) -> Result<f64, Mistake> {
    let format = number(value, HEAVIEST)?;
    if format != FORMAT && format != FORMAT_FOR_SCORES {
        let problem = "this version reads only fits of formats 1 and 2";
        return Err(Mistake::new(value.span(), problem, "upgrade midnight-sim"));
    }
    Ok(format)
}

fn skill(value: &Spanned<DeValue<'_>>) -> Result<u8, Mistake> {
    let skill = number(value, HEAVIEST)?;
    (0..=100).find(|&whole| f64::from(whole) == skill).ok_or_else(|| {
        Mistake::new(value.span(), "there is no such skill", "give a whole number from 0 to 100")
    })
}

fn check_keys(document: &DeTable<'_>, known: &[&str]) -> Result<(), Mistake> {
    for key in document.keys() {
        let name: &str = key.get_ref();
        if !known.contains(&name) {
            let fix = near_miss(name, known.iter().copied()).unwrap_or_else(|| AGAIN.to_owned());
            return Err(Mistake::new(key.span(), format!("unknown key {}", quoted(name)), fix));
        }
    }
    Ok(())
}

fn slips(value: &Spanned<DeValue<'_>>) -> Result<f64, Mistake> {
    let slips = number(value, 1.0)?;
    if slips < 0.0 {
        return Err(Mistake::new(value.span(), "`slips` is below 0", "give a share from 0 to 1"));
    }
    Ok(slips)
}

/// One trait's weight in each mood.
fn row(key: &str, value: &Spanned<DeValue<'_>>) -> Result<[f64; MOODS.len()], Mistake> {
    let Some(items) = value.get_ref().as_array().filter(|items| items.len() == MOODS.len()) else {
        let problem = format!("`{key}` needs six weights");
        return Err(Mistake::new(value.span(), problem, "list them in square brackets"));
    };
    let mut weights = [0.0; MOODS.len()];
    for (weight, item) in weights.iter_mut().zip(items) {
        *weight = number(item, HEAVIEST)?;
    }
    Ok(weights)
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
            if let Ok(Contents::Weights(fit)) = parse("fit", &text) {
                prop_assert!((0.0..=1.0).contains(&fit.slips));
                prop_assert!(fit.weights.as_flattened().iter().all(|weight| weight.abs() <= HEAVIEST));
            }
        }
    }
}
