//! Named polars dataframes: a report's tables, and the series of its charts.
//!
//! These use polars' eager API. Its lazy one would add over a minute to a cold build.

mod building;
mod deriving;
mod reading;
mod writing;

pub(super) use building::Columns;
pub(super) use deriving::Order;
pub(crate) use deriving::polars_has_a_thread;
pub(super) use reading::Frame;
