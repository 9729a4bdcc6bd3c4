//! Counts and fractions as people type them.

use std::ops::RangeInclusive;

use crate::failure::{Failure, Result};
use crate::words::quoted;

const LARGEST_COUNT: u64 = 10_000_000_000_000;
const MOST_SIZES: usize = 50;

/// Reads `10M`, `250k`, `1.5B`, `1e7`, `10_000_000` or `10,000,000`.
///
/// No float is involved. `1.50k` has the digits 15, and its trailing zero, its two decimals and its
/// `k` make 1 - 2 + 3 = 2 zeros after them.
pub(super) fn count(typed: &str) -> Result<u64> {
    let mut text = typed.to_ascii_lowercase();
    text.retain(|c| c != '_' && !c.is_whitespace());
    let suffix = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let number = &text[..text.len() - suffix.len()];
    let Some(power) = power_of_ten(suffix) else { return Err(not_a_count(typed)) };
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));

    let commas_part_thousands = is_in_thousands(whole) && suffix.is_empty();
    if decimals.contains(',') || (whole.contains(',') && !commas_part_thousands) {
        return Err(refusal(
            typed,
            "is ambiguous: its comma could be a decimal point or a thousands separator",
            "write a decimal with a point, as in 1.5M, or all the digits, as in 1,500,000",
        ));
    }
    if decimals.contains('.') || (decimals.len() == 3 && suffix.is_empty()) {
        return Err(refusal(
            typed,
            "is ambiguous: its point could be a decimal point or a thousands separator",
            "write the digits alone, as in 1500, or use a suffix, as in 1.5k",
        ));
    }

    let digits = whole.replace(',', "") + decimals;
    if digits.is_empty() {
        return Err(not_a_count(typed));
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let trailing_zeros = digits.len() - significant.len();
    let zeros = trailing_zeros as i64 - decimals.len() as i64 + i64::from(power);
    let Ok(zeros) = u32::try_from(zeros) else {
        let fix = "round it, or use a suffix, as in 1.5M";
        return Err(refusal(typed, "is not a whole number", fix));
    };
    match with_zeros(significant, zeros) {
        Some(count) if count <= LARGEST_COUNT => Ok(count),
        _ => Err(refusal(typed, "is past the limit of 10^13", "use a smaller number")),
    }
}

fn power_of_ten(suffix: &str) -> Option<i32> {
    match suffix {
        "" => Some(0),
        "k" => Some(3),
        "m" => Some(6),
        "b" | "g" => Some(9),
        "t" => Some(12),
        _ => suffix.strip_prefix('e')?.parse().ok(),
    }
}

/// As in `12,000,000`.
fn is_in_thousands(whole: &str) -> bool {
    let mut groups = whole.split(',');
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len()) && groups.all(|group| group.len() == 3)
}

/// Nothing, if the number is too large to hold.
fn with_zeros(digits: &str, zeros: u32) -> Option<u64> {
    let number: u64 = digits.parse().ok()?;
    number.checked_mul(10u64.checked_pow(zeros)?)
}

fn not_a_count(typed: &str) -> Failure {
    refusal(typed, "is not a count", "write a whole number such as 250000, 250k, 1.5M or 1e7")
}

fn refusal(typed: &str, why: &str, fix: &str) -> Failure {
    Failure::refused(format!("{} {why}", quoted(typed)), fix)
}

/// Reads a count that has a much lower limit of its own.
pub(super) fn small_count(typed: &str) -> Result<usize> {
    count(typed).map(|count| usize::try_from(count).unwrap_or(usize::MAX))
}

/// Reads a number of seats, or a range of them such as `3..7`.
pub(super) fn sizes(typed: &str) -> Result<RangeInclusive<usize>> {
    let typed = typed.replace('…', "..").replace("..=", "..");
    let (least, most) = typed.split_once("..").unwrap_or((&typed, &typed));
    let sizes = small_count(least)?..=small_count(most)?;
    if sizes.is_empty() {
        return Err(Failure::refused(
            format!("the range {} is empty", quoted(&typed)),
            "write the lower end first",
        ));
    }
    if sizes.end() - sizes.start() >= MOST_SIZES {
        return Err(refusal(&typed, "is past the limit of 50 sizes", "narrow the range"));
    }
    Ok(sizes)
}

/// Reads `0.55`, `-0.02` or `55%`.
pub(super) fn fraction(typed: &str) -> Result<f64> {
    let text = typed.trim().replace(['−', '–'], "-");
    let scale = if text.ends_with('%') { 100.0 } else { 1.0 };
    let number = text.strip_suffix('%').unwrap_or(&text);
    match number.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number / scale),
        _ => {
            let fix = "write it with a decimal point, as in 0.55, or as 55%";
            Err(refusal(typed, "is not a number", fix))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::grouped;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn counts_are_read_however_people_type_them() {
        for typed in [
            "10M",
            "10m",
            "10000k",
            "0.01B",
            "1e7",
            "1E+7",
            "10_000_000",
            "10,000,000",
            "10 000 000",
        ] {
            assert_eq!(count(typed).unwrap(), 10_000_000, "{typed}");
        }
        assert_eq!(count("1.001k").unwrap(), 1001);
    }

    #[test]
    fn doubtful_counts_are_refused_with_the_cause() {
        for (typed, cause) in [
            ("1,5M", "comma"),
            ("1,500M", "comma"),
            ("10,00", "comma"),
            ("1.000", "point"),
            ("1.000.000", "point"),
            ("1.5", "not a whole number"),
            ("-5", "not a count"),
            ("M", "not a count"),
            ("10000000000001", "10^13"),
            ("1e999", "10^13"),
        ] {
            assert!(count(typed).unwrap_err().to_string().contains(cause), "{typed}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1424),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn any_count_survives_being_written_out(number in 0..=10_000_000_000_000u64) {
            let in_millions = format!("{}.{:06}M", number / 1_000_000, number % 1_000_000);
            for typed in [number.to_string(), grouped(number), in_millions] {
                prop_assert_eq!(count(&typed).unwrap(), number);
            }
        }

        #[test]
        fn whatever_is_accepted_means_what_it_says(typed in "[0-9.,_e+-]{0,12}|\\PC{0,6}") {
            let plain = typed.replace([',', '_'], "").parse::<f64>();
            if let (Ok(count), Ok(plain)) = (count(&typed), plain) {
                prop_assert_eq!(count as f64, plain);
            }
        }
    }
}
