//! A keep file or a decision table as one type, for callers that hold no player.

use super::classes::Classes;
use super::decision::Decision;
use super::keep::KeepFile;
use super::lanes::Lanes;
use super::table::DecisionTable;
use super::walk::{Walk, Walkable};
use crate::game::{Course, Rules, Situation};
use crate::message::Result;

pub(crate) enum WrittenStrategy {
    Keep(KeepFile),
    #[cfg(test)]
    Table(std::sync::Arc<DecisionTable>),
}

macro_rules! either {
    ($written:expr, $own:ident => $call:expr) => {
        match $written {
            WrittenStrategy::Keep($own) => $call,
            #[cfg(test)]
            WrittenStrategy::Table($own) => $call,
        }
    };
}

impl Walkable for WrittenStrategy {
    fn course<'a>(&self, rules: &'a Rules, situation: Situation) -> Course<'a> {
        either!(self, own => own.course(rules, situation))
    }

    fn classes(&self, label: &str, rules: &Rules, situations: &[Situation]) -> Result<Classes> {
        either!(self, own => own.classes(label, rules, situations))
    }

    fn walk(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        either!(self, own => own.walk(walk, visit))
    }

    fn walk_briefly(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        either!(self, own => own.walk_briefly(walk, visit))
    }
}

pub(crate) fn scope(table: &DecisionTable, situation: Situation) -> impl std::hash::Hash + Eq {
    table.scope(situation)
}
