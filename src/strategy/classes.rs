//! Grouping the situations that a strategy cannot tell apart, so that each group is compiled once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::game::Situation;

/// Situations in groups, with one example of each.
pub(crate) struct Classes {
    pub examples: Vec<Situation>,
    pub class_of: FxHashMap<Situation, usize>,
}

impl Classes {
    /// The examples, as many at a time as one walk can carry. Those of a batch have one cap.
    pub fn batches(&self) -> impl Iterator<Item = &[Situation]> {
        self.examples
            .chunk_by(|a, b| a.cap == b.cap)
            .flat_map(|alike| alike.chunks(super::MOST_LANES))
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
        let class_of = self.situations.iter().copied().zip(self.classes);
        let mut examples = Vec::with_capacity(self.count);
        for (situation, class) in class_of.clone() {
            if class == examples.len() {
                examples.push(situation);
            }
        }
        Classes { examples, class_of: class_of.collect() }
    }
}
