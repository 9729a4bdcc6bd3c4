//! What a log's rows say of the round, game, match or table that they belong to.
//!
//! A label holds from the row that has it until the next, so only the changes are kept.

use crate::sheet::{Row, Sheet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Round,
    Game,
    Match,
    Table,
}

impl Label {
    pub const ALL: [Self; 4] = [Self::Round, Self::Game, Self::Match, Self::Table];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Round => "round",
            Self::Game => "game",
            Self::Match => "match",
            Self::Table => "table",
        }
    }
}

/// Where one file has each label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LabelColumns([Option<usize>; Label::ALL.len()]);

impl LabelColumns {
    /// Two columns of one name are notes. A `table` only tells apart rounds that have one number.
    pub fn find(sheet: &mut Sheet<'_>) -> Self {
        let mut columns = Self([None; Label::ALL.len()]);
        for label in Label::ALL {
            if label != Label::Table || columns.has(Label::Round) {
                columns.0[label as usize] = sheet.column(label.heading()).unwrap_or(None);
            }
        }
        columns
    }

    pub fn has(self, label: Label) -> bool {
        self.0[label as usize].is_some()
    }
}

/// Those of all the rows of a log.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels([Changes; Label::ALL.len()]);

/// One label, down the rows.
#[derive(Clone, Debug, Default)]
struct Changes {
    rows: Vec<u32>,
    /// What it became in each of those, one after another.
    text: String,
    /// Where each of those begins.
    starts: Vec<u32>,
}

impl Labels {
    /// No label of one file holds in the next, which begins with this row.
    pub fn begin_file(&mut self, row: u32) {
        for changes in &mut self.0 {
            changes.set(row, "");
        }
    }

    /// An empty cell stands for the one above, as does `playoff`.
    /// `row` is the number of the `written` one in the log.
    pub fn read(&mut self, columns: LabelColumns, written: &Row<'_>, row: u32) {
        for (changes, column) in self.0.iter_mut().zip(columns.0) {
            let cell = written.plain_if_any(column);
            if !cell.is_empty() && !names_a_playoff(&cell) {
                changes.set(row, &cell);
            }
        }
    }

    /// In the latest row that was read.
    pub fn latest(&self, label: Label) -> &str {
        self.0[label as usize].latest()
    }

    /// Empty, if the row has none.
    pub fn in_row(&self, label: Label, row: u32) -> &str {
        let changes = &self.0[label as usize];
        changes.after(changes.rows.partition_point(|&changed| changed <= row))
    }

    /// The latest row in which any label has changed.
    pub fn latest_change(&self) -> u32 {
        self.0.iter().filter_map(|changes| changes.rows.last().copied()).max().unwrap_or(0)
    }

    /// The first row after this one in which any label changes.
    pub fn next_change(&self, row: u32) -> u32 {
        let next = |Changes { rows, .. }: &Changes| {
            rows.get(rows.partition_point(|&changed| changed <= row)).copied()
        };
        self.0.iter().filter_map(next).min().unwrap_or(u32::MAX)
    }

    /// How many bytes they take.
    pub fn size(&self) -> usize {
        self.0.iter().map(|changes| changes.text.len()).sum()
    }
}

impl Changes {
    fn set(&mut self, row: u32, label: &str) {
        if !label.eq_ignore_ascii_case(self.latest()) {
            self.rows.push(row);
            self.starts.push(self.text.len() as u32);
            self.text.push_str(label);
        }
    }

    fn latest(&self) -> &str {
        self.after(self.rows.len())
    }

    /// What it is after so many changes.
    fn after(&self, changes: usize) -> &str {
        let start_of = |change| self.starts.get(change).map_or(self.text.len(), |&at| at as usize);
        if changes == 0 { "" } else { &self.text[start_of(changes - 1)..start_of(changes)] }
    }
}

fn names_a_playoff(cell: &str) -> bool {
    let words = ["playoff", "play-off", "play off", "tiebreak", "tie-break", "tiebreaker"];
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
