//! Named polars dataframes, from which every table and chart is made.

use polars::prelude::{Column, DataFrame, DataType};
use serde_json::Value;

use crate::words::csv_cell;
use midnight_sim::Estimate;
use midnight_sim::Measure;

pub(super) struct Frame {
    pub name: &'static str,
    data: DataFrame,
}

/// A frame being built, a column at a time, with a row for each item of `rows`.
pub(super) struct Columns<'a, Row> {
    rows: &'a [Row],
    columns: Vec<Column>,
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
        let cells: Vec<Option<i64>> = self.rows.iter().map(|row| cell(row).into()).collect();
        self.with(Column::new(name.into(), cells))
    }

    pub fn flag(self, name: &str, cell: impl Fn(&Row) -> bool) -> Self {
        let cells: Vec<bool> = self.rows.iter().map(cell).collect();
        self.with(Column::new(name.into(), cells))
    }

    pub fn number<T: Into<Option<f64>>>(self, name: &str, cell: impl Fn(&Row) -> T) -> Self {
        // Adding zero turns -0 into 0.
        let finite =
            |row| cell(row).into().filter(|number| number.is_finite()).map(|number| number + 0.0);
        let cells: Vec<Option<f64>> = self.rows.iter().map(finite).collect();
        self.with(Column::new(name.into(), cells))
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

    /// `count`, `share` and `share_exact`, from a count out of `total` and an exact chance.
    pub fn frequency(self, total: u64, cell: impl Fn(&Row) -> (u64, Option<f64>)) -> Self {
        self.whole("count", |row| (total > 0).then(|| cell(row).0 as i64))
            .number("share", |row| cell(row).0 as f64 / total as f64)
            .number("share_exact", |row| cell(row).1)
    }

    pub fn named(self, name: &'static str) -> Frame {
        let data = DataFrame::new(self.rows.len(), self.columns);
        Frame { name, data: data.expect("columns are equally long and differently named") }
    }

    fn with(mut self, column: Column) -> Self {
        self.columns.push(column);
        self
    }
}

impl Frame {
    pub fn headers(&self) -> Vec<&str> {
        self.data.columns().iter().map(|column| column.name().as_str()).collect()
    }

    pub fn rows(&self) -> Vec<Vec<Value>> {
        let mut columns: Vec<_> =
            self.data.columns().iter().map(|column| cells(column).into_iter()).collect();
        (0..self.data.height())
            .map(|_| columns.iter_mut().filter_map(Iterator::next).collect())
            .collect()
    }

    pub fn numbers(&self, name: &str) -> Vec<Option<f64>> {
        self.column(name).iter().map(Value::as_f64).collect()
    }

    pub fn texts(&self, name: &str) -> Vec<String> {
        self.column(name).iter().map(|cell| cell.as_str().unwrap_or_default().to_owned()).collect()
    }

    pub fn flags(&self, name: &str) -> Vec<bool> {
        self.column(name).iter().map(|cell| cell.as_bool() == Some(true)).collect()
    }

    /// The shares of [`Columns::frequency`]: as simulated, or else exact.
    pub fn shares(&self) -> Vec<Option<f64>> {
        let pairs = self.numbers("share").into_iter().zip(self.numbers("share_exact"));
        pairs.map(|(simulated, exact)| simulated.or(exact)).collect()
    }

    /// A measure's columns, read back.
    pub fn measures(&self, name: &str) -> Vec<Measure> {
        let [value, low, high, exact] =
            ["", "_low", "_high", "_exact"].map(|part| self.numbers(&format!("{name}{part}")));
        let measure = |row: usize| {
            let (mut measure, mut estimate) = (Measure::default(), Estimate::default());
            measure.exact = exact[row];
            if let (Some(value), Some(low), Some(high)) = (value[row], low[row], high[row]) {
                (estimate.value, estimate.low, estimate.high) = (value, low, high);
                measure.simulated = Some(estimate);
            }
            measure
        };
        (0..self.data.height()).map(measure).collect()
    }

    fn column(&self, name: &str) -> Vec<Value> {
        cells(self.data.column(name).expect("reports read only the columns that they made"))
    }

    pub fn to_json(&self) -> Value {
        let headers = self.headers();
        let object = |row: Vec<Value>| {
            Value::Object(headers.iter().map(|&name| name.to_owned()).zip(row).collect())
        };
        self.rows().into_iter().map(object).collect()
    }

    /// Not by polars' own writer, which starts threads whatever it is told.
    pub fn to_csv(&self) -> Vec<u8> {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) if text.is_empty() => "\"\"".to_owned(),
            Value::String(text) => csv_cell(text),
            other => other.to_string(),
        };
        let line = |row: Vec<Value>| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n";
        let rows: String = self.rows().into_iter().map(line).collect();
        format!("{}\n{rows}", self.headers().join(",")).into_bytes()
    }
}

fn cells(column: &Column) -> Vec<Value> {
    let cells = match column.dtype() {
        DataType::Float64 => column.f64().map(|cells| cells.iter().map(Value::from).collect()),
        DataType::Int64 => column.i64().map(|cells| cells.iter().map(Value::from).collect()),
        DataType::Boolean => column.bool().map(|cells| cells.iter().map(Value::from).collect()),
        _ => column.str().map(|cells| cells.iter().map(Value::from).collect()),
    };
    cells.expect("frames hold only numbers, flags and text")
}
