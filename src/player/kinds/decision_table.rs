//! Players that look their keeps up in a decision table.

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::exact::{PolicyOdds, Solver};
use crate::game::{Course, Position, Rules, Situation};
use crate::message::Result;
use crate::player::kind::{Exporter, Kind, Player, Reasons, course_of};
use crate::player::legal;
use crate::player::reader::{Claim, FileType, Reader, Reading, ShortName, has_extension};
use crate::strategy::table::{DecisionTable, SIZE_LIMIT};
use crate::strategy::{Choices, Chooser, Classes, Decision, Lanes, Policy, Walk, Walkable};

pub(super) static READER: Reader = Reader {
    built_in: &[],
    file: Some(FileType {
        extension: "csv",
        size_limit: SIZE_LIMIT,
        short_name: ShortName::Never,
        claim,
    }),
    read,
};

fn claim(path: &Path, text: &str) -> Claim {
    let is_table = has_extension(path, "csv")
        || (!has_extension(path, "keep") && DecisionTable::recognises(text));
    if is_table { Claim::Likely } else { Claim::No }
}

fn read(Reading { file, text, rules, .. }: Reading<'_>) -> Result<Player> {
    Ok(Player::new(file, DecisionTable::parse(file, text.as_str(), rules)?))
}

impl Player {
    /// A decision table in CSV. It can be played only under the rules that it is read under.
    pub fn from_table(label: &str, csv: &str, rules: &Rules) -> Result<Self> {
        SIZE_LIMIT.check(label, csv.len() as u64)?;
        Ok(Self::new(label, DecisionTable::parse(label, csv, rules)?))
    }
}

impl Kind for DecisionTable {
    fn chooser<'a>(
        &'a self,
        label: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        Ok(Box::new(move |from, roll| {
            self.choices(label, &Position::at(rules, from, roll, situation))
        }))
    }

    fn choices(&self, label: &str, position: &Position<'_>) -> Result<Choices> {
        let Position { rules, holding, roll, situation, .. } = *position;
        self.check_rules(label, rules)?;
        if position.course().is_forced(holding, roll) {
            return Ok(vec![(roll, 1.0)]);
        }
        let fix = || format!("add a row such as `{},{roll},,,{roll}`", holding.kept);
        let rows = self.rows(holding, roll, situation);
        if rows.is_empty() {
            return Err(legal::refusal(label, format!("has no row for {position}"), &fix()));
        }
        let choices = rows.iter().map(|row| (row.keep, row.weight)).collect();
        legal::checked(label, position, choices, fix)
    }

    fn counts_rolls(&self) -> bool {
        DecisionTable::counts_rolls(self)
    }

    fn policy(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        Policy::compile(self, label, solver.rules(), situations, &solver.watch).map(Some)
    }

    fn odds(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<PolicyOdds>> {
        PolicyOdds::of_written(self, label, solver.rules(), situations, &solver.watch).map(Some)
    }

    fn reasons<'a>(&'a self, _: &'a Rules, situation: Situation) -> Reasons<'a> {
        Box::new(move |from, roll, keep| {
            let mut reasons = Vec::new();
            for row in self.rows(from, roll, situation) {
                if row.keep == keep {
                    reasons.extend(keep.faces().map(|face| (face, row.line as usize)));
                }
            }
            reasons
        })
    }

    fn exported(&self, _: &Rules, _: Exporter<'_>) -> Result<Option<Value>> {
        let mut by_cells = Map::new();
        for (cells, rows) in self.by_cells() {
            let choices = rows.iter().map(|row| json!([row.keep.to_string(), row.weight]));
            by_cells.insert(cells, choices.collect());
        }
        Ok(Some(json!({ "kind": "table", "zero_is_bust": self.zero_is_bust, "rows": by_cells })))
    }
}

impl Walkable for DecisionTable {
    fn course<'a>(&self, rules: &'a Rules, situation: Situation) -> Course<'a> {
        course_of(self, rules, situation)
    }

    /// A table reads only the targets and seats that some row names.
    fn classes(&self, _: &str, _: &Rules, situations: &[Situation]) -> Result<Classes> {
        Ok(Classes::by(situations, |situation| self.scope(situation)))
    }

    fn walk(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        let clock = self.course(walk.rules, walk.situations[0]).clock;
        walk.each_position(clock, |position| self.choices(walk.label, &position), visit)
    }
}
