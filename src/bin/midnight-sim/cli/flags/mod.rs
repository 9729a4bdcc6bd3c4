//! Flags that several commands share. Each group turns itself into the library's types.

pub(super) mod facing;
pub(super) mod game;
pub(super) mod games;
pub(super) mod output;
pub(super) mod playing;
pub(super) mod search;
pub(super) mod shared;
pub(super) mod table;
