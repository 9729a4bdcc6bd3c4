//! Weights as people write them: `2.5`, `2,5`, `1,000`, `1.000,5` or `75%`.
//!
//! Some cannot be read alone. `1,000` is a thousand in a file that also has `2.5`, and one in a
//! file that also has `2,5`. `75%` is 0.75 beside `0.25`, and 75 beside `25`. So a file's weights
//! are first parsed, and then settled together.

use std::ops::Range;

use super::cells::WRAPPING;
use crate::message::Mistake;
use crate::text::tidy;

pub(crate) const WEIGHTS: &str = "a weight is a number from 0 to 10^15, such as 40 or 2.5";
/// What parts the thousands and nothing else.
const SPACERS: [char; 3] = [' ', '\'', '_'];
/// How far from 100% rounded shares may add up.
const ROUNDING: f64 = 2.0;

/// What parts the decimals in some countries, and the thousands in others.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Point,
    Comma,
}

/// What a weight's digits stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale {
    Plain,
    Percent,
    /// Themselves, or a thousand times as much if the point parts the thousands.
    DoubtfulPoint,
    DoubtfulComma,
}

/// A weight that is yet to be settled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weight {
    /// With any doubtful mark read as a decimal one, and without any percent sign.
    pub number: f64,
    pub scale: Scale,
}

/// The decimal marks that a file's weights have shown.
#[derive(Default)]
pub(crate) struct Notation {
    has_decimal_point: bool,
    has_decimal_comma: bool,
}

/// Why some weights cannot be settled.
#[derive(Clone, Copy)]
pub(crate) struct Doubt {
    /// The place of the weight at fault.
    pub place: usize,
    problem: &'static str,
    fix: &'static str,
}

impl Doubt {
    pub fn at(self, span: Range<usize>) -> Mistake {
        Mistake::new(span, self.problem, self.fix)
    }
}

impl Weight {
    pub const ONE: Self = Self { number: 1.0, scale: Scale::Plain };
}

impl Mark {
    fn letter(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

impl Notation {
    /// Reads one weight of the file, and notes what it shows of the notation.
    pub fn parse(&mut self, text: &str) -> Option<Weight> {
        let text = tidy(text);
        let text = text.trim_matches(WRAPPING);
        let digits = text.trim_end_matches(['%', ' ']);
        let mark = decimal_mark(digits);
        let number = digits.parse().ok().or_else(|| formatted_number(digits, mark));
        let number = number.filter(|number| (0.0..=1e15).contains(number))?;
        let scale = if text.ends_with('%') { Scale::Percent } else { scale_of(digits, mark) };
        if matches!(scale, Scale::Plain | Scale::Percent) {
            self.has_decimal_point |= mark == Some(Mark::Point);
            self.has_decimal_comma |= mark == Some(Mark::Comma);
        }
        Some(Weight { number, scale })
    }

    /// The sizes of weights that are drawn against one another, once the whole file is parsed.
    pub fn settle(&self, weights: &[Weight]) -> Result<Vec<f64>, Doubt> {
        let mut sizes: Vec<f64> = weights.iter().map(|weight| weight.number).collect();
        let mut scales =
            weights.iter().filter(|weight| weight.number > 0.0).map(|weight| weight.scale);
        let first = scales.next();
        // Only the proportions matter, and one scale for all leaves those alone.
        if scales.all(|scale| Some(scale) == first) {
            return Ok(sizes);
        }
        for (place, weight) in weights.iter().enumerate() {
            let mark = match weight.scale {
                Scale::DoubtfulPoint => Mark::Point,
                Scale::DoubtfulComma => Mark::Comma,
                Scale::Plain | Scale::Percent => continue,
            };
            let parts_thousands = match self.decimal_mark() {
                Some(decimal) => decimal != mark,
                None if mark == Mark::Point && !looks_like_a_count(weight.number, weights) => false,
                None => return Err(doubtful(mark, place)),
            };
            if parts_thousands {
                sizes[place] = (weight.number * 1000.0).round();
            }
        }
        settle_percents(weights, sizes)
    }

    fn decimal_mark(&self) -> Option<Mark> {
        match (self.has_decimal_point, self.has_decimal_comma) {
            (true, false) => Some(Mark::Point),
            (false, true) => Some(Mark::Comma),
            _ => None,
        }
    }
}

/// The last mark parts the decimals, unless it comes twice: then it parts the thousands.
fn decimal_mark(digits: &str) -> Option<Mark> {
    let last = digits.chars().rfind(|letter| matches!(letter, '.' | ','))?;
    let mark = if last == '.' { Mark::Point } else { Mark::Comma };
    Some(if digits.matches(last).count() > 1 { mark.other() } else { mark })
}

/// Of digits with no percent sign. A mark is in doubt where it could as well part the thousands.
fn scale_of(digits: &str, mark: Option<Mark>) -> Scale {
    match mark {
        Some(Mark::Point) if is_in_thousands(digits, &['.']) => Scale::DoubtfulPoint,
        Some(Mark::Comma) if is_in_thousands(digits, &[',']) => Scale::DoubtfulComma,
        _ => Scale::Plain,
    }
}

/// A number with a decimal comma, or with its thousands marked.
fn formatted_number(digits: &str, decimal: Option<Mark>) -> Option<f64> {
    let decimal = decimal.unwrap_or(Mark::Point);
    let spacers = [&SPACERS[..], &[decimal.other().letter()]].concat();
    let whole = digits.split(decimal.letter()).next()?;
    let rest = &digits[whole.len()..];
    if whole.contains(&spacers[..]) && !is_in_thousands(whole, &spacers) {
        return None;
    }
    (whole.replace(&spacers[..], "") + &rest.replacen(',', ".", 1)).parse().ok()
}

/// Whether `spacers` cut the text into digits as a large number's are grouped.
fn is_in_thousands(text: &str, spacers: &[char]) -> bool {
    let Some((first, others)) = text.split_once(spacers) else { return false };
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && is_digits(first)
        && others.split(spacers).all(|group| group.len() == 3 && is_digits(group))
}

/// The point is the usual decimal mark, so `1.500` beside `2` is as it seems. Beside `87` or `250`,
/// a count in the thousands is as likely.
fn looks_like_a_count(number: f64, weights: &[Weight]) -> bool {
    let large = f64::min(10.0 * number, 100.0);
    weights.iter().any(|other| other.scale == Scale::Plain && other.number >= large)
}

fn doubtful(mark: Mark, place: usize) -> Doubt {
    let problem = match mark {
        Mark::Point => "this weight is ambiguous: its point could mark thousands or decimals",
        Mark::Comma => "this weight is ambiguous: its comma could mark thousands or decimals",
    };
    let fix = "write thousands with no mark, as in 1500, and decimals with any number of digits \
               but three, as in 1.5 or 1.1250";
    Doubt { place, problem, fix }
}

/// Beside percentages, other weights are fractions of 1 or have lost their sign. One above 1 is no
/// fraction, and otherwise the reading that makes up the whole is meant.
fn settle_percents(weights: &[Weight], mut sizes: Vec<f64>) -> Result<Vec<f64>, Doubt> {
    let is_percent = |weight: &Weight| weight.scale == Scale::Percent && weight.number > 0.0;
    let Some(place) = weights.iter().position(is_percent) else { return Ok(sizes) };
    if weights.iter().zip(&sizes).any(|(weight, &size)| !is_percent(weight) && size > 1.0) {
        return Ok(sizes);
    }
    let percents: f64 = weights.iter().filter(|own| is_percent(own)).map(|own| own.number).sum();
    let others = sizes.iter().sum::<f64>() - percents;
    let miss_as_fractions = (percents + 100.0 * others - 100.0).abs();
    let miss_as_percents = (percents + others - 100.0).abs();
    if miss_as_fractions.min(miss_as_percents) > ROUNDING {
        return Err(Doubt {
            place,
            problem: "this percentage is ambiguous: the weights beside it have no percent sign, \
                      and do not add up to 100% with it",
            fix: "give a percent sign to all of them, or to none",
        });
    }
    if miss_as_fractions < miss_as_percents {
        for (size, weight) in sizes.iter_mut().zip(weights) {
            if is_percent(weight) {
                *size /= 100.0;
            }
        }
    }
    Ok(sizes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::message::words::grouped;

    /// Weights parted by `|`.
    fn settled(texts: &str) -> Result<Vec<f64>, Doubt> {
        let mut notation = Notation::default();
        let weights: Vec<Weight> =
            texts.split('|').map(|text| notation.parse(text).unwrap()).collect();
        notation.settle(&weights)
    }

    #[test]
    fn weights_are_read_as_they_were_meant() {
        for (texts, meant) in [
            ("1,000|2.5", [1000.0, 2.5]),
            ("1,000|2,5", [1.0, 2.5]),
            ("1.000|2,5", [1000.0, 2.5]),
            ("1.000|0.250", [1.0, 0.25]),
            ("1,000|1,000,000", [1e3, 1e6]),
            ("1.000,5|1.000", [1000.5, 1000.0]),
            ("1\u{202f}000|1’500.5", [1000.0, 1500.5]),
            ("1.500|2", [1.5, 2.0]),
            ("3,000|1,500", [3.0, 1.5]),
            ("0,125|1,5E+02", [0.125, 150.0]),
            ("75%|0.25", [0.75, 0.25]),
            ("75 %|25", [75.0, 25.0]),
            ("7.5%|2,5", [7.5, 2.5]),
            ("99%|1", [99.0, 1.0]),
            ("99%|0,01", [0.99, 0.01]),
            ("33,333%|=\"50%\"", [33.333, 50.0]),
        ] {
            assert_eq!(settled(texts).ok(), Some(meant.to_vec()), "{texts}");
        }
    }

    #[test]
    fn doubtful_weights_are_refused_with_the_cause() {
        for (texts, place, cause) in [
            ("1,000|250", 0, "its comma could"),
            ("2|1,125", 1, "its comma could"),
            ("1.234|87", 0, "its point could"),
            ("50.000|250", 0, "its point could"),
            ("2.5|2,5|1,000", 2, "its comma could"),
            ("0.5|75%", 1, "do not add up"),
        ] {
            let doubt = settled(texts).unwrap_err();
            assert_eq!(doubt.place, place, "{texts}");
            assert!(doubt.problem.contains(cause), "{texts}");
        }
    }

    #[test]
    fn what_is_no_number_is_no_weight() {
        for text in ["", "%", "-1", "1,00,000", "1,5.5", "1.5.5", "1 5", "inf", "NaN", "2e15"] {
            assert_eq!(Notation::default().parse(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn counts_keep_their_proportions_or_are_refused(
            large in 1000..3_000_000u64, small in 100..5000u64, spacer in "[,.' ]",
        ) {
            let texts = format!("{}|{}", grouped(large), grouped(small)).replace(',', &spacer);
            if let Ok(sizes) = settled(&texts) {
                let meant = large as f64 / small as f64;
                prop_assert!((sizes[0] / sizes[1] / meant - 1.0).abs() < 1e-12);
            }
        }
    }
}
