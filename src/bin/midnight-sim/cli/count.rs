//! Counts and fractions as people type them.

use std::ops::RangeInclusive;

use crate::failure::{Failure, Result};
use crate::words::quoted;

const MOST_TURNS: u64 = 10_000_000_000_000;
const MOST_SIZES: usize = 50;

/// Reads `10M`, `250k`, `1.5B`, `1e7`, `10_000_000` or `10,000,000`.
pub(super) fn count(typed: &str) -> Result<u64> {
    let refuse = |why: &str, fix: &str| Failure::refused(format!("{} {why}", quoted(typed)), fix);
    let unreadable =
        || refuse("is not a count", "write a whole number such as 250000, 250k, 1.5M or 1e7");
    let too_large = || refuse("is past the limit of 10^13", "use a smaller number");
    let text: String = typed
        .trim()
        .to_ascii_lowercase()
        .chars()
        .filter(|&c| c != '_' && !c.is_whitespace())
        .collect();
    let (number, suffix) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').unwrap_or(text.len()),
    );
    let power: i64 = match suffix {
        "" => 0,
        "k" => 3,
        "m" => 6,
        "b" | "g" => 9,
        "t" => 12,
        _ => suffix
            .strip_prefix('e')
            .and_then(|power| power.parse::<i32>().ok())
            .ok_or_else(unreadable)?
            .into(),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let groups: Vec<&str> = whole.split(',').collect();
    let in_thousands =
        (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    if fraction.contains(',') || (groups.len() > 1 && !(in_thousands && suffix.is_empty())) {
        let why = "is ambiguous: its comma could be a decimal point or a thousands separator";
        return Err(refuse(
            why,
            "write a decimal with a point, as in 1.5M, or all the digits, as in 1,500,000",
        ));
    }
    if fraction.contains('.') || (fraction.len() == 3 && suffix.is_empty()) {
        let why = "is ambiguous: its point could be a decimal point or a thousands separator";
        return Err(refuse(why, "write the digits alone, as in 1500, or use a suffix, as in 1.5k"));
    }
    let digits = groups.concat() + fraction;
    if digits.is_empty() {
        return Err(unreadable());
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let power = power + (digits.len() - significant.len()) as i64 - fraction.len() as i64;
    let power = u32::try_from(power)
        .map_err(|_| refuse("is not a whole number", "round it, or use a suffix, as in 1.5M"))?;
    let count = significant
        .parse::<u64>()
        .ok()
        .zip(10u64.checked_pow(power))
        .and_then(|(digits, scale)| digits.checked_mul(scale));
    count.filter(|&count| count <= MOST_TURNS).ok_or_else(too_large)
}

/// The same, where the number has a much lower limit of its own.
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
        return Err(Failure::refused(
            format!("{} is past the limit of 50 sizes", quoted(&typed)),
            "narrow the range",
        ));
    }
    Ok(sizes)
}

/// Reads `0.55`, `-0.02` or `55%`.
pub(super) fn fraction(typed: &str) -> Result<f64> {
    let (number, scale) =
        typed.trim().strip_suffix('%').map_or((typed, 1.0), |number| (number, 100.0));
    let number = number
        .trim()
        .replace(['−', '–'], "-")
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite());
    number.map(|number| number / scale).ok_or_else(|| {
        Failure::refused(
            format!("{} is not a number", quoted(typed)),
            "write it with a decimal point, as in 0.55, or as 55%",
        )
    })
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
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1424), failure_persistence: None, ..Default::default() })]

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
