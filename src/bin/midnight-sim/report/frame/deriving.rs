//! The ways that polars derives one frame from another.
//!
//! To group, join, sort or filter, polars starts a pool of threads of its own, whatever options
//! it is given. So a report's main table and its summary use none of those, unless its command
//! has first made sure of a thread.

use polars::prelude::*;

use super::reading::{Frame, sure};

/// Whether the system allows one more thread. Without it polars would panic.
pub fn polars_has_a_thread() -> bool {
    std::thread::Builder::new().spawn(|| {}).is_ok_and(|thread| thread.join().is_ok())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Ascending,
    Descending,
}

impl Frame {
    fn derived(&self, data: DataFrame) -> Self {
        Self { name: self.name, data }
    }

    /// With one more column, or with `column` in place of the one of that name.
    pub fn with(mut self, name: &str, column: impl IntoColumn) -> Self {
        sure(self.data.with_column(column.into_column().with_name(name.into())));
        self
    }

    pub fn select(&self, names: &[&str]) -> Self {
        self.derived(sure(self.data.select(names.iter().copied())))
    }

    pub fn without(&self, names: &[&str]) -> Self {
        self.derived(self.data.drop_many(names.iter().copied()))
    }

    /// At most `rows` rows, from row `first`.
    pub fn slice(&self, first: usize, rows: usize) -> Self {
        self.derived(self.data.slice(first as i64, rows))
    }

    /// The rows whose number in `column` is at least `least`.
    pub fn at_least(&self, column: &str, least: f64) -> Self {
        self.derived(sure(self.data.filter(&self.floats(column).gt_eq(least))))
    }

    /// Equal rows keep their order, and empty cells come last.
    pub fn sorted(&self, by: &str, order: Order) -> Self {
        let options = SortMultipleOptions::new()
            .with_order_descending(order == Order::Descending)
            .with_maintain_order(true)
            .with_nulls_last(true);
        self.derived(sure(self.data.sort([by], options)))
    }

    /// The row of each group that is greatest in `column`, and of equals the first.
    pub fn greatest_of_each(&self, keys: &[&str], column: &str) -> Self {
        let keys: Vec<String> = keys.iter().map(|&key| key.to_owned()).collect();
        let greatest_first = self.sorted(column, Order::Descending).data;
        self.derived(sure(greatest_first.unique_stable(
            Some(&keys),
            UniqueKeepStrategy::First,
            None,
        )))
    }

    /// A frame for each value of `key`, in order of first appearance.
    pub fn parts(&self, key: &str) -> Vec<Self> {
        let parts = sure(self.data.partition_by_stable([key], true));
        parts.into_iter().map(|data| self.derived(data)).collect()
    }

    /// A row for each group, in order of first appearance, with the sums of `columns`.
    #[expect(deprecated, reason = "in favour of the lazy API")]
    pub fn summed(&self, keys: &[&str], columns: &[&str]) -> Self {
        let groups = sure(self.data.group_by_stable(keys.iter().copied()));
        let mut sums = sure(groups.select(columns.iter().copied()).sum());
        sure(sums.set_column_names(&[keys, columns].concat()));
        self.derived(sums)
    }

    /// These rows, each with the `count` of the rows of `long` that have its keys.
    pub fn with_counts_in(&self, long: &Self, keys: &[&str]) -> Self {
        let groups = sure(long.data.group_by(keys.iter().copied()));
        let mut counts = sure(groups.select([keys[0]]).count());
        sure(counts.set_column_names(&[keys, &["count"]].concat()));
        let joined = self.joined(&self.derived(counts), keys, keys);
        let counts = sure(joined.column("count").cast(&DataType::Int64));
        joined.with("count", sure(counts.fill_null(FillNullStrategy::Zero)))
    }

    /// The value of `column` that has `below` of each group's `count` rows under it.
    #[expect(deprecated, reason = "in favour of the lazy API")]
    pub fn quantile(&self, key: &str, column: &str, below: f64, count: usize) -> Column {
        let place = (below * count as f64).floor() / (count as f64 - 1.0).max(1.0);
        let groups = sure(self.data.group_by_stable([key])).select([column]);
        let key_and_quantile = sure(groups.quantile(place, QuantileMethod::Nearest));
        key_and_quantile.columns()[1].clone()
    }

    /// These rows, each with the other columns of the row of `other` whose keys match. A column
    /// of `other` whose name is taken gains the ending `_right`.
    pub fn joined(&self, other: &Self, keys: &[&str], other_keys: &[&str]) -> Self {
        let how =
            JoinArgs { maintain_order: MaintainOrderJoin::Left, ..JoinArgs::new(JoinType::Left) };
        let keys = keys.iter().copied();
        let other_keys = other_keys.iter().copied();
        self.derived(sure(self.data.join(&other.data, keys, other_keys, how, None)))
    }

    /// With each place in `column` replaced by the number at that place of `numbers`.
    pub fn renumbered(&self, column: &str, numbers: &[usize]) -> Self {
        let places = sure(self.column(column).i64());
        self.clone().with(column, places.apply_values(|place| numbers[place as usize] as i64))
    }

    /// With the numbers of these columns left out of the rows where `is_empty`.
    pub fn emptied(mut self, columns: &[&str], is_empty: &BooleanChunked) -> Self {
        for &column in columns {
            let kept = sure(self.floats(column).set(is_empty, None));
            self = self.with(column, kept);
        }
        self
    }

    /// One column over another, rounded to one part in so many.
    pub fn ratio(&self, part: &str, whole: &str, parts: f64) -> Float64Chunked {
        (self.floats(part) / self.floats(whole))
            .apply_values(|ratio| (ratio * parts).round() / parts)
    }

    /// For each row, the sum of `column` over it and the rows above.
    pub fn total_so_far(&self, column: &str) -> Series {
        sure(cum_sum(self.column(column).as_materialized_series(), false))
    }

    /// For each row, the sum of `column` over it and the rows below.
    pub fn total_from_here(&self, column: &str) -> Series {
        sure(cum_sum(self.column(column).as_materialized_series(), true))
    }

    /// The mean of `column`, where the `shares` of the rows add up to 1. Nothing if any is empty.
    pub fn mean(&self, column: &str, shares: &str) -> Option<f64> {
        let parts = self.floats(column) * self.floats(shares);
        if parts.has_nulls() { None } else { parts.sum() }
    }

    /// The first row by which the `shares` have come to `part`, or else the last.
    pub fn row_reaching(&self, shares: &str, part: f64) -> usize {
        let falls_short = sure(self.total_so_far(shares).lt(part));
        falls_short.num_trues().min(self.len().saturating_sub(1))
    }

    /// From a `count` out of `total` and a `share_exact`: the `share` between them, and a `drawn`
    /// share for charts, which is the exact one where nothing was simulated.
    pub fn with_shares(self, total: u64) -> Self {
        let exact = self.column("share_exact").clone();
        let counts = self.without(&["share_exact"]);
        if total == 0 {
            return counts
                .with("count", self.empty_column(&DataType::Int64))
                .with("share", self.empty_column(&DataType::Float64))
                .with("share_exact", exact.clone())
                .with("drawn", exact);
        }
        let share = self.floats("count").apply_values(|count| count / total as f64);
        counts.with("share", share.clone()).with("share_exact", exact).with("drawn", share)
    }

    fn empty_column(&self, kind: &DataType) -> Column {
        Column::full_null("".into(), self.len(), kind)
    }
}

#[cfg(test)]
mod tests {
    use crate::report::frame::Columns;

    #[test]
    fn shares_give_a_mean_and_the_row_of_a_percentile() {
        let frame = Columns::of(&[(10, 1), (20, 1), (40, 2)])
            .whole("total", |&(total, _)| total)
            .whole("count", |&(_, count)| count)
            .number("share_exact", |_| None)
            .named("totals")
            .with_shares(4);
        assert_eq!(frame.mean("total", "share"), Some(27.5));
        assert_eq!(frame.mean("total", "share_exact"), None);
        assert_eq!(
            [0.25, 0.5, 0.51, 1.1].map(|part| frame.row_reaching("share", part)),
            [0, 1, 2, 2]
        );
    }
}
