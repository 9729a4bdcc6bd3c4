//! The seats that hold the lead, numbered so that equal lists are one number.

use rustc_hash::FxHashMap;

use crate::exact::PlayerId;

/// The ids of some seats, in seat order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Leaders(u32);

impl Leaders {
    pub const NOBODY: Self = Self(0);
}

/// Every list of leaders met so far.
pub(super) struct LeaderLists {
    lists: Vec<List>,
    longer: FxHashMap<(Leaders, PlayerId), Leaders>,
}

/// A shorter list and one more seat.
struct List {
    earlier: Leaders,
    last: PlayerId,
    count: usize,
}

impl LeaderLists {
    pub fn new() -> Self {
        let nobody = List { earlier: Leaders::NOBODY, last: PlayerId(0), count: 0 };
        Self { lists: vec![nobody], longer: FxHashMap::default() }
    }

    pub fn join(&mut self, leaders: Leaders, id: PlayerId) -> Leaders {
        let count = self.count(leaders) + 1;
        *self.longer.entry((leaders, id)).or_insert_with(|| {
            self.lists.push(List { earlier: leaders, last: id, count });
            Leaders(self.lists.len() as u32 - 1)
        })
    }

    pub fn count(&self, leaders: Leaders) -> usize {
        self.lists[leaders.0 as usize].count
    }

    pub fn ids(&self, mut leaders: Leaders) -> Vec<PlayerId> {
        let mut ids = Vec::new();
        while leaders != Leaders::NOBODY {
            let list = &self.lists[leaders.0 as usize];
            ids.push(list.last);
            leaders = list.earlier;
        }
        ids.reverse();
        ids
    }
}
