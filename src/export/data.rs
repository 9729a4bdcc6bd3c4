//! A strategy as JSON: a keep file as its rules, and solved play as what each score is worth.
//!
//! A table of solved keeps would take megabytes for each seat. Its payoffs take a few kilobytes,
//! and the module solves a turn from them in milliseconds.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::advice::human::{MOST_AFTER, haze};
use crate::advice::{Advisor, Values, usual_values};
use crate::game::{Clock, Rules, Score, Situation, Standing};
use crate::judge::{Goal, Judge};
use crate::message::Result;
use crate::message::words::printable;
use crate::player::fit::TRAITS;
use crate::player::{AnyStrategy, Player};
use crate::search::fit::eye::MODELS;
use crate::strategy::WrittenStrategy;
use crate::strategy::keep::KeepFile;
use crate::strategy::keep::syntax::{Action, Condition, Name, Number, Rule};
use crate::strategy::table::DecisionTable;
use crate::work::parallel;
use crate::work::watch::Stage;

pub(super) fn write(player: &Player, judge: &Judge) -> Result<String> {
    let rules = &judge.table.rules;
    let payoffs = match player.strategy {
        AnyStrategy::Optimal => best_values(judge)?,
        _ if !player.people().is_empty() => {
            values(judge, MOST_AFTER, |situation| usual_values(rules, situation))?
        }
        _ => Vec::new(),
    };
    let payoff = |(situation, values): &(Situation, Arc<Values>)| {
        let worth = values
            .payoff
            .figures()
            .iter()
            .map(|&worth| if worth == 0.0 { json!(0) } else { json!(worth) });
        (key(rules, *situation), worth.collect())
    };
    let data = json!({
        "format": 1,
        "name": printable(player.label()),
        "rules": rules,
        "counts_rolls": player.course(rules, Situation::SOLO).clock != Clock::Off, "strategy": strategy(player, judge)?,
        "most_after": payoffs.iter().map(|payoff| payoff.0.after).max(),
        "payoffs": payoffs.iter().map(payoff).collect::<Map<_, _>>(),
    });
    // Inside a page, these two could end the script.
    Ok(format!("{data}\n").replace("</", "<\\/").replace("<!", "<\\u0021"))
}

/// Best play against the table's opponents, whoever has rolled and however many are to come.
pub(super) fn best_values(judge: &Judge) -> Result<Vec<(Situation, Arc<Values>)>> {
    let (table, most_after) = (&judge.table, MOST_AFTER.max(judge.table.opponents.len()));
    let advisor = |goal| {
        Advisor::new(table.rules.clone())
            .goal(goal)
            .against(table.opponents.clone())
            .watch(judge.solver.watch.clone())
    };
    let solo_goal = if table.goal == Goal::Qualify { Goal::Qualify } else { Goal::Score };
    let (solo, seated) = (advisor(solo_goal), advisor(table.goal));
    values(judge, most_after, |situation| {
        if situation.is_solo() { &solo } else { &seated }.values(situation, Standing::default())
    })
}

fn values(
    judge: &Judge,
    most_after: usize,
    solve: impl Fn(Situation) -> Result<Arc<Values>> + Sync,
) -> Result<Vec<(Situation, Arc<Values>)>> {
    let with = |after: usize| {
        judge.solver.watch.check(Stage::Solving, after, most_after + 1)?;
        Situation::all(&judge.table.rules, &[after])
            .into_iter()
            .map(|situation| Ok((situation, solve(situation)?)))
            .collect::<Result<Vec<_>>>()
    };
    Ok(parallel::try_map(0..=most_after, with)?.concat())
}

/// `22,0`, `bust,3` or `none,1`, and then any cap.
fn key(rules: &Rules, Situation { cap, target, after }: Situation) -> String {
    let cap = if cap > 0 { format!(",{cap}") } else { String::new() };
    format!(
        "{},{after}{cap}",
        target.map_or("none".to_owned(), |rank| rules.score_at(rank).to_string())
    )
}

pub(super) fn target(rules: &Rules, situation: Situation) -> Value {
    match situation.target.map(|rank| rules.score_at(rank)) {
        None => Value::Null,
        Some(Score::Bust) => json!("bust"),
        Some(Score::Points(points)) => json!(points),
    }
}

fn strategy(player: &Player, judge: &Judge) -> Result<Value> {
    let rules = &judge.table.rules;
    Ok(match &player.strategy {
        AnyStrategy::Written(WrittenStrategy::Keep(file)) => keep_file(file, rules),
        AnyStrategy::Written(WrittenStrategy::Table(table)) => decision_table(table),
        AnyStrategy::Written(WrittenStrategy::Rust(_)) => decision_table(&DecisionTable::parse(
            player.label(),
            &super::table::export(player, judge)?.0,
            rules,
        )?),
        AnyStrategy::BestMean => json!({ "kind": "best_mean" }),
        AnyStrategy::Optimal => json!({ "kind": "solved" }),
        AnyStrategy::Human([level]) => json!({ "kind": "human", "haze": haze(level.value) }),
        AnyStrategy::Fit(fit) => {
            let models = MODELS.iter().map(|name| strategy(&Player::built_in(name)?, judge));
            let weights: Map<_, _> = TRAITS
                .iter()
                .zip(fit.weights)
                .map(|(known, weights)| (known.0.to_owned(), json!(weights)))
                .collect();
            json!({ "kind": "fit", "slips": fit.slips, "weights": weights, "models": models.collect::<Result<Vec<_>>>()? })
        }
        AnyStrategy::Crowd(members) => {
            let member = |(member, share): &(Player, f64)| {
                Ok(json!({ "weight": share, "strategy": strategy(member, judge)? }))
            };
            json!({ "kind": "crowd", "members": members.iter().map(member).collect::<Result<Vec<_>>>()? })
        }
    })
}

fn decision_table(table: &DecisionTable) -> Value {
    let row = |(key, rows): (String, &[crate::strategy::table::Row])| {
        (key, rows.iter().map(|row| json!([row.keep.to_string(), row.weight])).collect())
    };
    json!({ "kind": "table", "zero_is_bust": table.zero_is_bust, "rows": table.by_cells().into_iter().map(row).collect::<Map<_, _>>() })
}

fn keep_file(file: &KeepFile, rules: &Rules) -> Value {
    let rule = |rule: &Rule| {
        let (action, face) = match rule.action {
            Action::Every(face) => ("every".to_owned(), Some(face.pips())),
            Action::One(face) => ("one".to_owned(), Some(face.pips())),
            other => (other.to_string().trim_start_matches("keep ").to_owned(), None),
        };
        json!({ "otherwise": rule.otherwise, "action": action, "face": face, "if": rule.condition.as_ref().map(condition) })
    };
    json!({ "kind": "rules", "rules": file.settled(rules).iter().map(rule).collect::<Vec<_>>() })
}

fn call(operator: &str, operands: impl IntoIterator<Item = Value>) -> Value {
    [json!(operator)].into_iter().chain(operands).collect()
}

fn condition(whole: &Condition) -> Value {
    let joining = |word| call(word, whole.parts().iter().map(condition));
    match whole {
        Condition::Flag(flag) => json!(flag.word()),
        Condition::Chance(chance) => call("chance", [json!(chance.index), number(&chance.percent)]),
        Condition::Compare(left, relation, right) => {
            call(relation.symbol(), [left, right].map(number))
        }
        Condition::Same(_) => joining("=="),
        Condition::Not(_) => joining("not"),
        Condition::And(_) => joining("and"),
        Condition::Or(_) => joining("or"),
    }
}

fn number(whole: &Number) -> Value {
    match whole {
        Number::Literal(value) => json!(value),
        Number::Param(_) => unreachable!("a settled condition has no parameters"),
        Number::Name(name @ (Name::Showing(face) | Name::Kept(face))) => {
            call(name.word(), [json!(face.pips())])
        }
        Number::Name(name) => json!(name.word()),
        Number::Negated(inner) => call("-", [number(inner)]),
        Number::Sum(parts) => call("+", parts.iter().map(number)),
        Number::Product(parts) => call("*", parts.iter().map(number)),
    }
}
