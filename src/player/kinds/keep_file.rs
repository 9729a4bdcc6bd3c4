//! Players written in the keep language.

use std::any::Any;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::exact::{PolicyOdds, Solver};
use crate::game::{Course, Dice, Position, Rules, Sight, Situation};
use crate::message::Result;
use crate::player::kind::{Exporter, Kind, Meets, Player, Reasons, course_of};
use crate::player::legal;
use crate::player::reader::{BuiltIn, Claim, FileType, Reader, Reading, ShortName};
use crate::strategy::keep::syntax::{Action, Condition, Name, Number, Rule};
use crate::strategy::keep::{Interpreter, KeepFile, Param, SIZE_LIMIT};
use crate::strategy::{Chooser, Classes, Decision, Lanes, Partition, Policy, Walk, Walkable};

const FIX: &str = "every roll must keep a die: end the file with `otherwise keep highest`, and let \
                   no `stop` come before a die is kept";

/// The built-in player whose file in `strategies/` has this name.
macro_rules! built_in {
    ($name:literal, batch $batch:literal) => {
        BuiltIn {
            name: $name,
            batch: $batch,
            text: include_str!(concat!("../../../strategies/", $name, ".keep")),
        }
    };
}

pub(super) const GREEDY: BuiltIn = built_in!("greedy", batch 1);
pub(super) const CHASE: BuiltIn = built_in!("chase", batch 1);
pub(super) const TARGET_AWARE: BuiltIn = built_in!("target-aware", batch 1);

pub(super) static READER: Reader = Reader {
    built_in: &[
        GREEDY,
        CHASE,
        TARGET_AWARE,
        built_in!("house", batch 1),
        built_in!("expert", batch 1),
        built_in!("threes", batch 1),
        built_in!("veteran", batch 4),
        built_in!("ship-captain-crew", batch 4),
        built_in!("racer", batch 5),
    ],
    file: Some(FileType {
        extension: "keep",
        size_limit: SIZE_LIMIT,
        short_name: ShortName::Stem,
        claim: |_, _| Claim::LastResort,
    }),
    read,
};

fn read(Reading { file, text, .. }: Reading<'_>) -> Result<Player> {
    SIZE_LIMIT.check(file, text.as_str().chars().count() as u64)?;
    Ok(Player::of_file(file, KeepFile::parse(file, text)?))
}

impl Player {
    /// A strategy in the keep language.
    pub fn from_keep(label: &str, text: &str) -> Result<Self> {
        SIZE_LIMIT.check(label, text.len() as u64)?;
        Ok(Self::of_file(label, KeepFile::parse(label, text.into())?))
    }

    pub(crate) fn of_file(label: &str, file: KeepFile) -> Self {
        Self::new(label, file)
    }

    /// The text of its keep file with the parameters as they are now, if it has one.
    pub fn keep_text(&self) -> Option<String> {
        self.keep_file().map(KeepFile::to_text)
    }

    /// Each line of its keep file without the comment, for results that name lines.
    pub fn lines(&self) -> Vec<String> {
        self.keep_file().map(KeepFile::lines).unwrap_or_default()
    }

    pub(crate) fn keep_file(&self) -> Option<&KeepFile> {
        self.kind.keep_file()
    }
}

impl Kind for KeepFile {
    fn chooser<'a>(
        &'a self,
        label: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        let interpreter = Interpreter::new(self, rules, &[situation]);
        Ok(Box::new(move |from, roll| {
            let ways = interpreter.explain(from, roll);
            let choices = ways.iter().map(|way| (way.keep(), way.weight)).collect();
            let position = Position::at(rules, from, roll, situation);
            legal::checked(label, &position, choices, || FIX.to_owned())
        }))
    }

    fn sight(&self, _: &str, _: &Rules, _: Meets<'_>) -> Result<Sight> {
        Ok(KeepFile::sight(self))
    }

    fn counts_rolls(&self) -> bool {
        self.uses(|name| name == Name::RollNumber)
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

    fn check_effort(&self, label: &str, rules: &Rules, situations: &[Situation]) -> Result<()> {
        self.classes(label, rules, situations)?;
        Ok(())
    }

    fn plays_like(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other| KeepFile::plays_like(self, other))
    }

    fn params(&self) -> Option<&[Param]> {
        Some(KeepFile::params(self))
    }

    fn with_params(&self, params: &[Param]) -> Option<Arc<dyn Kind>> {
        let mut file = self.clone();
        file.params_mut().clone_from_slice(params);
        Some(Arc::new(file))
    }

    fn keep_file(&self) -> Option<&KeepFile> {
        Some(self)
    }

    fn reasons<'a>(&'a self, rules: &'a Rules, situation: Situation) -> Reasons<'a> {
        let interpreter = Interpreter::new(self, rules, &[situation]);
        Box::new(move |from, roll, keep| {
            let ways = interpreter.explain(from, roll).into_iter().filter(|way| way.keep() == keep);
            let likeliest = ways.max_by(|a, b| a.weight.total_cmp(&b.weight));
            likeliest.unwrap_or_default().dice
        })
    }

    fn exported(&self, rules: &Rules, _: Exporter<'_>) -> Result<Option<Value>> {
        let settled: Vec<Value> = self.settled(rules).iter().map(exported_rule).collect();
        Ok(Some(json!({ "kind": "rules", "rules": settled })))
    }
}

impl Walkable for KeepFile {
    fn course<'a>(&self, rules: &'a Rules, situation: Situation) -> Course<'a> {
        course_of(self, rules, situation)
    }

    /// A file reads as much of a situation as its conditions can notice.
    fn classes(&self, label: &str, rules: &Rules, situations: &[Situation]) -> Result<Classes> {
        let mut partition = Partition::new(situations);
        self.tell_apart(rules, &mut partition);
        let classes = partition.classes();
        KeepFile::check_effort(self, label, rules, classes.examples.len())?;
        Ok(classes)
    }

    fn walk(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        walk_in_lanes(self, walk, |held| held, visit)
    }

    fn walk_briefly(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        if self.uses(|name| matches!(name, Name::Kept(_))) {
            return self.walk(walk, visit);
        }
        let stand_ins = stand_ins(walk.rules);
        walk_in_lanes(self, walk, |held| stand_ins[held.index()], visit)
    }
}

/// For each set of kept dice, the first with the same state of scoring.
/// Only a file that counts the kept dice of some face can tell the two apart.
fn stand_ins(rules: &Rules) -> Vec<Dice> {
    let mut first_alike = FxHashMap::default();
    let mut stand_ins = Vec::new();
    for kept in Dice::up_to(rules.dice()) {
        stand_ins.push(*first_alike.entry(rules.scoring().state(kept)).or_insert(kept));
    }
    stand_ins
}

/// Runs the rules for all lanes together. `stand_in` replaces the dice held after each decision.
fn walk_in_lanes(
    file: &KeepFile,
    walk: Walk<'_>,
    stand_in: impl Fn(Dice) -> Dice,
    mut visit: impl FnMut(Decision, Lanes),
) -> Result<()> {
    let rules = walk.rules;
    let interpreter = Interpreter::new(file, rules, walk.situations);
    let clock = file.course(rules, walk.situations[0]).clock;
    walk.each_holding(clock, |from, lanes, reached| {
        // The first position in which the file keeps nothing though it must.
        let mut stuck = None;
        let mut decided = |roll: Dice, held: Dice, weight: f64, lanes: Lanes| {
            if held == from.kept && rules.must_keep() && stuck.is_none() {
                stuck = lanes.iter().next().map(|lane| walk.position(from, roll, lane));
            }
            let decision = Decision { from, roll, held: stand_in(held), weight };
            reached.follow(decision, lanes);
            visit(decision, lanes);
        };
        let rolls = Dice::of_size(rules.dice() - from.kept.len());
        interpreter.decide_rolls(from, rolls, lanes, &mut decided);
        match stuck {
            Some(position) => Err(legal::illegal_keep(walk.label, &position, Dice::NONE, FIX)),
            None => Ok(()),
        }
    })
}

fn exported_rule(rule: &Rule) -> Value {
    let (action, face) = match rule.action {
        Action::Every(face) => ("every".to_owned(), Some(face.pips())),
        Action::One(face) => ("one".to_owned(), Some(face.pips())),
        other => (other.to_string().trim_start_matches("keep ").to_owned(), None),
    };
    json!({
        "otherwise": rule.otherwise,
        "action": action,
        "face": face,
        "if": rule.condition.as_ref().map(exported_condition),
    })
}

/// As nested lists: `not qualified` is `["not", "qualified"]`.
fn exported_condition(condition: &Condition) -> Value {
    let joining = |word| call(word, condition.parts().iter().map(exported_condition));
    match condition {
        Condition::Flag(flag) => json!(flag.word()),
        Condition::Chance(chance) => {
            call("chance", [json!(chance.index), exported_number(&chance.percent)])
        }
        Condition::Compare(left, relation, right) => {
            call(relation.symbol(), [exported_number(left), exported_number(right)])
        }
        Condition::Same(_) => joining("=="),
        Condition::Not(_) => joining("not"),
        Condition::And(_) => joining("and"),
        Condition::Or(_) => joining("or"),
    }
}

fn exported_number(number: &Number) -> Value {
    match number {
        Number::Literal(value) => json!(value),
        Number::Param(_) => unreachable!("a settled condition has no parameters"),
        Number::Name(name @ (Name::Showing(face) | Name::Kept(face))) => {
            call(name.word(), [json!(face.pips())])
        }
        Number::Name(name) => json!(name.word()),
        Number::Negated(inner) => call("-", [exported_number(inner)]),
        Number::Sum(parts) => call("+", parts.iter().map(exported_number)),
        Number::Product(parts) => call("*", parts.iter().map(exported_number)),
    }
}

fn call(operator: &str, operands: impl IntoIterator<Item = Value>) -> Value {
    let mut list = vec![json!(operator)];
    list.extend(operands);
    Value::Array(list)
}
