//! The seats that hold the lead, numbered so that equal lists are one number.

use rustc_hash::FxHashMap;

use super::PlayerId;

/// The ids of some seats, in seat order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Leaders(u32);

impl Leaders {
    pub const NOBODY: Self = Self(0);
}

/// Every list of leaders met so far, each as a shorter list and one more seat.
pub(super) struct LeaderLists {
    lists: Vec<(Leaders, PlayerId, usize)>,
    longer: FxHashMap<(Leaders, PlayerId), Leaders>,
}

impl LeaderLists {
    pub fn new() -> Self {
        Self { lists: vec![(Leaders::NOBODY, PlayerId(0), 0)], longer: FxHashMap::default() }
    }

    pub fn join(&mut self, leaders: Leaders, id: PlayerId) -> Leaders {
        let count = self.count(leaders) + 1;
        *self.longer.entry((leaders, id)).or_insert_with(|| {
            self.lists.push((leaders, id, count));
            Leaders(self.lists.len() as u32 - 1)
        })
    }

    pub fn count(&self, leaders: Leaders) -> usize {
        self.lists[leaders.0 as usize].2
    }

    pub fn ids(&self, mut leaders: Leaders) -> Vec<PlayerId> {
        let mut ids = Vec::new();
        while leaders != Leaders::NOBODY {
            let (shorter, id, _) = self.lists[leaders.0 as usize];
            ids.push(id);
            leaders = shorter;
        }
        ids.reverse();
        ids
    }
}
