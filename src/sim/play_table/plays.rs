//! The plays of a table, by number. The seats of one table share them.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::keeps::KeepTable;
use super::reading::Reading;
use crate::game::Rules;
use crate::strategy::Play;

pub(crate) struct Plays {
    rules: Rules,
    plays: Vec<Arc<Play>>,
    // Each is made when a turn first needs it.
    for_ranks: OnceLock<KeepTable>,
    for_rolls: OnceLock<KeepTable>,
}

impl Deref for Plays {
    type Target = [Arc<Play>];

    fn deref(&self) -> &[Arc<Play>] {
        &self.plays
    }
}

impl Plays {
    pub fn new(rules: &Rules, plays: impl IntoIterator<Item = Arc<Play>>) -> Arc<Self> {
        Arc::new(Self {
            rules: rules.clone(),
            plays: Vec::from_iter(plays),
            for_ranks: OnceLock::new(),
            for_rolls: OnceLock::new(),
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn keep_table(&self, reading: Reading) -> &KeepTable {
        let table = match reading {
            Reading::Rank => &self.for_ranks,
            Reading::Rolls => &self.for_rolls,
        };
        table.get_or_init(|| KeepTable::new(&self.plays, &self.rules, reading))
    }
}
