//! The games of a page. Each has the data of a module with advice, and the bots play all of them.

use serde_json::{Map, Value, json};

use crate::exact::Goal;
use crate::exact::contest::Planner;
use crate::export::duel::BestDuel;
use crate::export::{data, totals};
use crate::game::{Clock, Contest, Rules, Situation, check_rounds};
use crate::judge::{Judge, Table};
use crate::message::words::{counted, printable};
use crate::message::{Error, Result};
use crate::player::person::MOST_AFTER;
use crate::player::{Needs, Player};
use crate::work::watch::Watch;

/// A bot may have up to five seats to come.
const BOTS_SEATS_TO_COME: [usize; 6] = [0, 1, 2, 3, 4, 5];

pub(super) struct Games {
    /// Each one's name and strategy.
    pub bots: Vec<Value>,
    round: Map<String, Value>,
    /// The race and the match, where the rules allow them.
    pub contests: Vec<OfferedContest>,
    /// For each of those that they do not.
    refusals: Vec<String>,
    /// The most seats to come that a round is solved for, in every game.
    pub most_after: usize,
}

pub(super) struct OfferedContest {
    pub contest: Contest,
    /// Those that differ from a round's.
    keys: Map<String, Value>,
    /// Best play for two, if the page has room for it.
    pub duel: Option<Value>,
}

impl Games {
    pub fn new(rules: &Rules, longest_match: u32, bots: &[Player], watch: &Watch) -> Result<Self> {
        check_rounds(longest_match)?;
        let table = Table::new(rules.clone(), Goal::Win, vec![Player::built_in("best-mean")?]);
        let judge = Judge::watched(table, watch)?;
        let mut named_bots = Vec::new();
        for bot in bots {
            check_plays_any_seat(bot, &judge)?;
            let strategy = data::strategy(bot, &judge)?;
            named_bots.push(json!({ "name": printable(bot.label()), "strategy": strategy }));
        }

        let mut games = Self {
            bots: named_bots,
            round: Map::new(),
            contests: Vec::new(),
            refusals: Vec::new(),
            most_after: MOST_AFTER,
        };
        games.round = games.module_keys(&judge, bots)?;
        for contest in [Contest::race(rules), Contest::match_of(rules, longest_match)] {
            match check_playable(&rules.for_a_contest(), contest) {
                Ok(()) => games.add_contest(contest, &judge, bots)?,
                Err(error) => games.refusals.push(refusal(contest, &error)),
            }
        }
        Ok(games)
    }

    fn add_contest(&mut self, contest: Contest, round: &Judge, bots: &[Player]) -> Result<()> {
        let mut table = round.table.clone();
        table.rules = table.rules.for_a_contest();
        table.race = contest.goal().is_some();
        table.match_rounds = (!table.race).then(|| contest.turns_after_the_first() + 1);
        let judge = Judge::watched(table, &round.solver.watch)?;
        for bot in bots {
            totals::check_plays(bot, &judge, contest)?;
            // This refuses a bot that would need a table with totals.
            data::strategy(bot, &judge)?;
        }

        let mut keys = self.module_keys(&judge, bots)?;
        keys.retain(|key, value| self.round[key] != *value);
        keys.insert("game".to_owned(), json!(contest.noun()));
        let duel = match BestDuel::against(&Player::optimal(), &judge, contest, "") {
            Ok(duel) => Some(shortened(duel.to_json(&judge.table.rules))),
            Err(Error::TooCostly { .. }) => None,
            Err(error) => return Err(error),
        };
        self.contests.push(OfferedContest { contest, keys, duel });
        Ok(())
    }

    /// The data of a module that gives advice, and has what any of the bots needs.
    fn module_keys(&mut self, judge: &Judge, bots: &[Player]) -> Result<Map<String, Value>> {
        let rules = &judge.table.rules;
        let mut counts_rolls = false;
        let mut reads_totals = false;
        for bot in bots {
            counts_rolls |= bot.course(rules, Situation::SOLO).clock != Clock::Off;
            reads_totals |= totals::reads_totals(bot, judge)?;
        }
        let (payoffs, most_after) = data::solvable_usual_payoffs(judge)?;
        self.most_after = self.most_after.min(most_after);
        let keys = [
            ("rules", json!(rules)),
            ("counts_rolls", json!(counts_rolls)),
            ("reads_totals", json!(reads_totals)),
            // A module must have a strategy of its own, though the page never asks it.
            ("strategy", json!({ "kind": "best_mean" })),
            ("most_after", json!(most_after)),
            ("payoffs", payoffs),
            ("mean_odds", data::mean_odds(judge)),
            ("advice", json!({ "most_after": most_after, "has_duel": false })),
        ];
        Ok(keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    /// Gives whether there was one.
    pub fn drop_the_largest_duel(&mut self) -> bool {
        let duels = self.contests.iter_mut().map(|offered| &mut offered.duel);
        let largest = duels.max_by_key(|duel| duel.as_ref().map(|rows| rows.to_string().len()));
        largest.and_then(Option::take).is_some()
    }

    /// By the name of the game. The page lays those of a race or a match over the round's.
    pub fn modules(&self) -> Value {
        let mut modules = json!({ "round": self.round });
        for OfferedContest { contest, keys, duel } in &self.contests {
            let mut module = Value::Object(keys.clone());
            module["advice"] = json!({
                "most_after": self.most_after,
                "has_duel": duel.is_some(),
                "plans_for_two": duel.is_none(),
                "duel": duel,
            });
            modules[contest.noun()] = module;
        }
        modules
    }

    /// What the page lacks.
    pub fn notes(&self) -> Vec<String> {
        [self.refusals.clone(), self.limits()].concat()
    }

    /// Where its advice falls short.
    pub fn limits(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.most_after < MOST_AFTER {
            let players = counted(self.most_after as u64, "player");
            notes.push(format!(
                "Under these rules, a round can be solved for only {players} to come."
            ));
        }
        for offered in self.contests.iter().filter(|offered| offered.duel.is_none()) {
            notes.push(format!(
                "Best play for a {} of two is too large for the page, so its advice there is an \
                 estimate, as it is for more players.",
                offered.contest.noun()
            ));
        }
        notes
    }
}

/// With 15 digits a chance, since any more are noise. That makes room for a race with equal turns.
fn shortened(duel: Value) -> Value {
    match duel {
        Value::Array(items) => items.into_iter().map(shortened).collect(),
        Value::Object(row) => row.into_iter().map(|(key, value)| (key, shortened(value))).collect(),
        Value::Number(number) if number.is_f64() => {
            let digits = number.as_f64().map(|chance| format!("{chance:.14e}"));
            json!(digits.and_then(|digits| digits.parse::<f64>().ok()))
        }
        other => other,
    }
}

/// A bot with no keep for some position is refused now, and not in the middle of a game.
fn check_plays_any_seat(bot: &Player, judge: &Judge) -> Result<()> {
    let situations = Situation::all(&judge.table.rules, &BOTS_SEATS_TO_COME);
    for taker in bot.turn_takers() {
        // The other kinds choose among the legal keeps.
        if taker.kind.needs() == Needs::Nothing {
            taker.policy(&judge.solver, &situations)?;
        }
    }
    Ok(())
}

fn check_playable(rules: &Rules, contest: Contest) -> Result<()> {
    contest.check(rules)?;
    Planner::shared(rules, contest)?;
    Ok(())
}

fn refusal(contest: Contest, error: &Error) -> String {
    let games = if contest.goal().is_some() { "races" } else { "matches" };
    let message = error.to_string();
    let problem = message.lines().next().unwrap_or_default();
    format!("The page has no {games}: {problem}.")
}
