//! The ways in which a log can lay out its turns.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    RowPerTurn,
    RowPerRoll,
    ColumnPerRoll,
    ScoresOnly,
}

impl Shape {
    /// How far below a turn's first row a roll usually is, after so many `earlier` ones.
    pub fn rows_down(self, earlier: u8) -> u32 {
        if self == Self::RowPerRoll { earlier.into() } else { 0 }
    }
}
