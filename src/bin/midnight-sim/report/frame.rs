//! Named polars dataframes, and the ways that reports derive one from another.
//!
//! These use polars' eager API. Its lazy one would add over a minute to a cold build.

use midnight_sim::{Estimate, Measure};
use polars::prelude::*;
use serde_json::Value;

use crate::words::csv_cell;

#[derive(Clone)]
pub(super) struct Frame {
    pub name: &'static str,
    data: DataFrame,
}

/// A frame being built, a column at a time, with a row for each item of `rows`.
pub(super) struct Columns<'a, Row> {
    rows: &'a [Row],
    columns: Vec<Column>,
}

/// Reports name only the columns that they made, with the types that they gave them.
#[track_caller]
fn sure<T>(result: PolarsResult<T>) -> T {
    result.expect("a report's own frames fit together")
}

impl<'a, Row> Columns<'a, Row> {
    pub fn of(rows: &'a [Row]) -> Self {
        Self { rows, columns: Vec::new() }
    }

    pub fn text<T: Into<Option<String>>>(self, name: &str, cell: impl Fn(&Row) -> T) -> Self {
        let cells: Vec<Option<String>> = self.rows.iter().map(|row| cell(row).into()).collect();
        self.with(Column::new(name.into(), cells))
    }

    pub fn whole<T: Into<Option<i64>>>(self, name: &str, cell: impl Fn(&Row) -> T) -> Self {
        let column =
            match self.rows.iter().map(|row| cell(row).into()).collect::<Option<Vec<i64>>>() {
                Some(cells) => Int64Chunked::from_vec(name.into(), cells).into_column(),
                None => Column::new(
                    name.into(),
                    Vec::from_iter(self.rows.iter().map(|row| cell(row).into())),
                ),
            };
        self.with(column)
    }

    pub fn flag(self, name: &str, cell: impl Fn(&Row) -> bool) -> Self {
        let cells: Vec<bool> = self.rows.iter().map(cell).collect();
        self.with(Column::new(name.into(), cells))
    }

    pub fn number<T: Into<Option<f64>>>(self, name: &str, cell: impl Fn(&Row) -> T) -> Self {
        // Adding zero turns -0 into 0.
        let finite =
            |row| cell(row).into().filter(|number| number.is_finite()).map(|number| number + 0.0);
        // A whole vector is handed over as it is, which matters for long frames.
        let column = match self.rows.iter().map(finite).collect::<Option<Vec<f64>>>() {
            Some(cells) => Float64Chunked::from_vec(name.into(), cells).into_column(),
            None => Column::new(name.into(), Vec::from_iter(self.rows.iter().map(finite))),
        };
        self.with(column)
    }

    /// The four columns of a measure.
    pub fn measure(self, name: &str, cell: impl Fn(&Row) -> Measure) -> Self {
        self.number(name, |row| cell(row).simulated.map(|estimate| estimate.value))
            .number(&format!("{name}_low"), |row| cell(row).simulated.map(|estimate| estimate.low))
            .number(&format!("{name}_high"), |row| {
                cell(row).simulated.map(|estimate| estimate.high)
            })
            .number(&format!("{name}_exact"), |row| cell(row).exact)
    }

    pub fn named(self, name: &'static str) -> Frame {
        Frame { name, data: sure(DataFrame::new(self.rows.len(), self.columns)) }
    }

    fn with(mut self, column: Column) -> Self {
        self.columns.push(column);
        self
    }
}

/// Deriving.
impl Frame {
    fn derived(&self, data: PolarsResult<DataFrame>) -> Self {
        Self { name: self.name, data: sure(data) }
    }

    pub fn with(mut self, name: &str, column: Column) -> Self {
        sure(self.data.with_column(column.with_name(name.into())));
        self
    }

    pub fn select(&self, names: &[&str]) -> Self {
        self.derived(self.data.select(names.iter().copied()))
    }

    pub fn without(&self, names: &[&str]) -> Self {
        self.derived(Ok(self.data.drop_many(names.iter().copied())))
    }

    /// A row for each group, in order of first appearance, with the sums of `columns`.
    #[expect(deprecated, reason = "in favour of the lazy API")]
    pub fn summed(&self, keys: &[&str], columns: &[&str]) -> Self {
        let groups = sure(self.data.group_by_stable(keys.iter().copied()));
        let mut sums = self.derived(groups.select(columns.iter().copied()).sum());
        sure(sums.data.set_column_names(&[keys, columns].concat()));
        sums
    }

    /// The value of `column` that has `below` of each group's `count` rows under it.
    #[expect(deprecated, reason = "in favour of the lazy API")]
    pub fn quantile(&self, key: &str, column: &str, below: f64, count: usize) -> Column {
        let place = (below * count as f64).floor() / (count as f64 - 1.0).max(1.0);
        let groups = sure(self.data.group_by_stable([key])).select([column]);
        sure(groups.quantile(place, QuantileMethod::Nearest)).columns()[1].clone()
    }

    /// These rows, each with the other columns of the row of `other` whose `keys` match.
    pub fn joined(&self, other: &Self, keys: &[&str], other_keys: &[&str]) -> Self {
        let how =
            JoinArgs { maintain_order: MaintainOrderJoin::Left, ..JoinArgs::new(JoinType::Left) };
        self.derived(self.data.join(
            &other.data,
            keys.iter().copied(),
            other_keys.iter().copied(),
            how,
            None,
        ))
    }

    pub fn sorted(&self, by: &str, descending: bool) -> Self {
        let order = SortMultipleOptions::new().with_order_descending(descending);
        self.derived(self.data.sort([by], order.with_maintain_order(true).with_nulls_last(true)))
    }

    /// At most `rows` rows, from row `first`.
    pub fn slice(&self, first: usize, rows: usize) -> Self {
        self.derived(Ok(self.data.slice(first as i64, rows)))
    }

    /// The rows whose number in `column` is at least `least`.
    pub fn at_least(&self, column: &str, least: f64) -> Self {
        self.derived(self.data.filter(&self.floats(column).gt_eq(least)))
    }

    /// A frame for each value of `key`, in order of first appearance.
    pub fn parts(&self, key: &str) -> Vec<Self> {
        sure(self.data.partition_by_stable([key], true))
            .into_iter()
            .map(|data| self.derived(Ok(data)))
            .collect()
    }

    /// The running total of a column, from the first row or `from_last`.
    pub fn running_total(&self, column: &str, from_last: bool) -> Column {
        sure(cum_sum(self.column(column).as_materialized_series(), from_last)).into()
    }

    /// From a `count` out of `total` and a `share_exact`: the `share` between them, and a `drawn`
    /// share for charts, which is the exact one where nothing was simulated.
    pub fn with_shares(self, total: u64) -> Self {
        let (rows, exact) = (self.data.height(), self.column("share_exact").clone());
        let null = |kind: DataType| Column::full_null("".into(), rows, &kind);
        let share = self.floats("count").apply_values(|count| count / total as f64).into_column();
        let frame = self.without(&["share_exact"]);
        let (frame, drawn) = match total {
            0 => (
                frame.with("count", null(DataType::Int64)).with("share", null(DataType::Float64)),
                exact.clone(),
            ),
            _ => (frame.with("share", share.clone()), share),
        };
        frame.with("share_exact", exact).with("drawn", drawn)
    }
}

/// Reading.
impl Frame {
    pub fn len(&self) -> usize {
        self.data.height()
    }

    pub fn has(&self, name: &str) -> bool {
        self.data.get_column_index(name).is_some()
    }

    pub fn column(&self, name: &str) -> &Column {
        sure(self.data.column(name))
    }

    pub fn floats(&self, name: &str) -> Float64Chunked {
        sure(sure(self.column(name).cast(&DataType::Float64)).f64()).clone()
    }

    pub fn numbers(&self, name: &str) -> Vec<Option<f64>> {
        self.floats(name).iter().collect()
    }

    pub fn texts(&self, name: &str) -> Vec<String> {
        let texts = sure(self.column(name).cast(&DataType::String));
        sure(texts.str()).iter().map(|cell| cell.unwrap_or_default().to_owned()).collect()
    }

    pub fn flags(&self, name: &str) -> Vec<bool> {
        sure(self.column(name).bool()).iter().map(|cell| cell == Some(true)).collect()
    }

    /// A measure, read back from whichever of its four columns there are.
    pub fn measures(&self, name: &str) -> Vec<Measure> {
        let part = |part| {
            Some(format!("{name}{part}"))
                .filter(|name| self.has(name))
                .map(|name| self.numbers(&name))
        };
        let [value, low, high, exact] = ["", "_low", "_high", "_exact"].map(part);
        let measure = |row: usize| {
            let cell =
                |column: &Option<Vec<Option<f64>>>| column.as_ref().and_then(|cells| cells[row]);
            let (mut measure, mut estimate) = (Measure::default(), Estimate::default());
            measure.exact = cell(&exact);
            if let (Some(value), Some(low), Some(high)) = (cell(&value), cell(&low), cell(&high)) {
                (estimate.value, estimate.low, estimate.high) = (value, low, high);
                measure.simulated = Some(estimate);
            }
            measure
        };
        (0..self.len()).map(measure).collect()
    }

    pub fn headers(&self) -> Vec<&str> {
        self.data.columns().iter().map(|column| column.name().as_str()).collect()
    }

    pub fn rows(&self) -> Vec<Vec<Value>> {
        let mut columns: Vec<_> =
            self.data.columns().iter().map(|column| cells(column).into_iter()).collect();
        (0..self.len()).map(|_| columns.iter_mut().filter_map(Iterator::next).collect()).collect()
    }

    pub fn to_json(&self) -> Value {
        let headers = self.headers();
        let object = |row: Vec<Value>| {
            Value::Object(headers.iter().map(|&name| name.to_owned()).zip(row).collect())
        };
        self.rows().into_iter().map(object).collect()
    }

    /// Not by polars' own writer, which cannot work without threads, nor defuse formulas.
    pub fn to_csv(&self) -> Vec<u8> {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) if text.is_empty() => "\"\"".to_owned(),
            Value::String(text) => csv_cell(text),
            other => other.to_string(),
        };
        let line = |row: Vec<Value>| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n";
        // A few rows at a time, since values take many times the room of their text.
        let part = |first| self.slice(first, 4096).rows().into_iter().map(line);
        let rows: String = (0..self.len()).step_by(4096).flat_map(part).collect();
        format!(
            "{}\n{rows}",
            self.headers().into_iter().map(csv_cell).collect::<Vec<_>>().join(",")
        )
        .into_bytes()
    }
}

fn cells(column: &Column) -> Vec<Value> {
    sure(match column.dtype() {
        DataType::Float64 => column.f64().map(|cells| cells.iter().map(Value::from).collect()),
        DataType::Int64 => column.i64().map(|cells| cells.iter().map(Value::from).collect()),
        DataType::Boolean => column.bool().map(|cells| cells.iter().map(Value::from).collect()),
        _ => column.str().map(|cells| cells.iter().map(Value::from).collect()),
    })
}
