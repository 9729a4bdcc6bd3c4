//! What a chart says of itself: whose it is, the table that it is for, and how true it is.

use midnight_sim::{ChartedTurn, Goal, Player, Table};

use super::grids::Sheet;
use super::section::Section;
use crate::report::chart::Difference;
use crate::report::commands::common::game_words::{GoalWords, house_rules};
use crate::report::commands::common::phrases::names;
use crate::report::unit::Unit;
use crate::words::{counted, grouped, listed};

/// One strategy's turns.
pub(crate) struct Charted {
    pub player: Player,
    pub turns: Vec<ChartedTurn>,
}

/// The table that a chart is for, and what else it holds fixed.
pub(crate) struct ChartSetting<'a> {
    pub table: &'a Table,
    pub turns_left: Option<u32>,
    pub cap: Option<usize>,
}

fn plays_best(charted: &Charted) -> bool {
    charted.player.plays_like(&Player::optimal())
}

pub fn names_of(strategies: &[Charted]) -> Vec<String> {
    let mut labels = Vec::new();
    for charted in strategies {
        let label = charted.player.label();
        let is_best_play = plays_best(charted) && label == "optimal";
        labels.push(if is_best_play { "best play" } else { label }.to_owned());
    }
    names(&labels)
}

impl ChartSetting<'_> {
    /// Whole sentences.
    pub(super) fn words(&self, strategies: &[Charted]) -> String {
        let table = self.table;
        let turns = &strategies[0].turns;
        let mut words = format!("For play {table}{}.", self.standing(turns));
        if !table.race && (1..table.opponents.len()).contains(&table.seat) {
            words += &format!(" That is seat {} of {}.", table.seat + 1, table.opponents.len() + 1);
        }
        if strategies.iter().any(plays_best) {
            if table.goal != Goal::Win {
                words += &format!(" Best play is for the {}.", GoalWords::at(table).result);
            }
            words +=
                " For best play, the second grid settles wherever that is as good as rolling on.";
            if table.seat > 1 && turns[0].lead.is_none() {
                words += " It supposes that one seat holds the score to beat.";
            }
        }
        let to_go: Vec<u32> = turns.iter().filter_map(|turn| turn.to_go).collect();
        if let Some(gap) = to_go.windows(2).position(|pair| pair[1] > pair[0] + 1) {
            let rest = listed(&to_go[gap + 1..], "and");
            words += &format!(" Past {} to go, it is worked out only for {rest}.", to_go[gap]);
        }
        words + &house_rules(&table.rules)
    }

    /// A clause for what is the same in every column, after a comma.
    fn standing(&self, turns: &[ChartedTurn]) -> String {
        let table = self.table;
        match turns[0] {
            ChartedTurn { to_go: Some(_), lead: Some(lead), .. } => {
                let mut clause = match lead {
                    0 => ", when the totals are level".to_owned(),
                    1.. => format!(", when {lead} ahead"),
                    _ => format!(", when {} behind", lead.unsigned_abs()),
                };
                if table.rules.equal_turns() {
                    clause += &format!(" in seat {}", table.seat + 1);
                }
                clause
            }
            ChartedTurn { lead: Some(_), .. } => match self.turns_left.unwrap_or(0) {
                0 => ", in the last round".to_owned(),
                turns => format!(", with {} to follow", counted(turns.into(), "round")),
            },
            ChartedTurn { target: Some(_), .. } if table.rules.leader_caps() => {
                let rolls = self.cap.unwrap_or(table.rules.dice());
                format!(", with {} allowed", counted(rolls as u64, "roll"))
            }
            _ => String::new(),
        }
    }
}

/// `sections` begins with the first roll's.
pub fn verdict(sheet: &Sheet<'_>, names: &[String], sections: &[Section]) -> String {
    match names {
        [own, other] => differences(own, other, sections),
        _ => simplicity(sheet, &names[0], &sections[0]),
    }
}

/// How much of the first roll's play its table holds.
fn simplicity(sheet: &Sheet<'_>, name: &str, first_roll: &Section) -> String {
    let followed: f64 = first_roll.cells[0].values().map(|cell| cell.share * cell.frequency).sum();
    let share = Unit::Percent.show(followed / sheet.turns.len() as f64);
    let qualifiers = if sheet.rules.qualifiers().is_empty() { "" } else { "qualifiers and " };
    let sixes = sheet.signs.faces.of_grade(0).into_iter().map(|face| format!("{face}s"));
    let mean = match sheet.turns {
        [_] => "",
        [ChartedTurn { to_go: Some(_), .. }, ..] => ", as a mean over the points to go",
        [ChartedTurn { lead: Some(_), .. }, ..] => ", as a mean over the leads",
        _ => ", as a mean over the targets",
    };
    let sixes = listed(sixes, "or");
    format!(
        "Counting {qualifiers}{sixes} tells what {name} keeps from {share} of first rolls{mean}."
    )
}

fn differences(own: &str, other: &str, sections: &[Section]) -> String {
    let mut differences = Vec::new();
    for section in sections {
        differences.extend(
            section.cells[0].keys().filter_map(|&(turn, row)| section.difference(turn, row)),
        );
    }
    let count = |wanted| differences.iter().filter(|&&found| found == wanted).count() as u64;
    let shared = counted(differences.len() as u64, "row");
    if count(Difference::None) == differences.len() as u64 {
        return format!(
            "{own} and {other} keep alike in the {shared} of the tables that both meet."
        );
    }
    format!(
        "Of the {shared} of the tables that both meet, {own} and {other} differ in the likeliest \
         choice in {}, and only from some rolls in {}.",
        grouped(count(Difference::InTheChoice)),
        grouped(count(Difference::InSomeRolls))
    )
}
