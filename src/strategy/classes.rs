//! Grouping the situations that a strategy cannot tell apart, so that each group is compiled once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::lanes::MOST_LANES;
use crate::game::Situation;

/// Situations in groups, with one example of each.
pub(crate) struct Classes {
    pub examples: Vec<Situation>,
    pub class_of: FxHashMap<Situation, usize>,
}

impl Classes {
    /// Two situations are in one class if their caps and their marks are equal.
    pub fn by<Mark: Hash + Eq>(situations: &[Situation], mark: impl Fn(Situation) -> Mark) -> Self {
        let mut partition = Partition::new(situations);
        partition.split_by(mark);
        partition.classes()
    }

    /// The examples, as many at a time as one walk can carry. Those of a batch have one cap.
    pub fn batches(&self) -> impl Iterator<Item = &[Situation]> {
        let by_cap = self.examples.chunk_by(|a, b| a.cap == b.cap);
        by_cap.flat_map(|same_cap| same_cap.chunks(MOST_LANES))
    }
}

/// Classes in the making. They begin as one for each cap, and each thing that the strategy notices
/// splits them.
pub(crate) struct Partition<'a> {
    situations: &'a [Situation],
    /// Numbered in order of their first situations.
    classes: Vec<usize>,
    count: usize,
}

impl<'a> Partition<'a> {
    pub fn new(situations: &'a [Situation]) -> Self {
        let mut partition =
            Self { situations, classes: vec![0; situations.len()], count: situations.len().min(1) };
        if situations.iter().any(|situation| situation.cap > 0) {
            partition.split_by(|situation| situation.cap);
        }
        partition
    }

    /// How many situations there are.
    pub fn size(&self) -> usize {
        self.situations.len()
    }

    /// Leaves two situations together only if their marks are equal.
    pub fn split_by<Mark: Hash + Eq>(&mut self, mark: impl Fn(Situation) -> Mark) {
        if self.count == self.size() {
            return;
        }
        let mut numbers = FxHashMap::default();
        for (class, &situation) in self.classes.iter_mut().zip(self.situations) {
            let fresh = numbers.len();
            *class = *numbers.entry((*class, mark(situation))).or_insert(fresh);
        }
        self.count = numbers.len();
    }

    pub fn classes(self) -> Classes {
        let mut examples = Vec::with_capacity(self.count);
        for (&situation, &class) in self.situations.iter().zip(&self.classes) {
            if class == examples.len() {
                examples.push(situation);
            }
        }
        let class_of = self.situations.iter().copied().zip(self.classes).collect();
        Classes { examples, class_of }
    }
}
