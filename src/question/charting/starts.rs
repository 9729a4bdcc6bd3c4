//! What the turns of a chart begin with: each target, points to go or lead that a seat can meet.

use crate::game::{Contest, Game, Rules, Scoreboard, Settlement, Situation};
use crate::judge::Table;
use crate::message::words::counted;
use crate::message::{Error, Result};

/// Further from the goal than two turns can go, only these points to go are charted, and the least
/// and the most that there can be.
const FAR_FROM_THE_GOAL: [u32; 6] = [30, 40, 50, 60, 75, 100];

/// What a chart holds fixed, where it is not the usual.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Settings {
    pub lead: Option<i32>,
    pub turns_left: Option<u32>,
    pub cap: Option<usize>,
}

pub(super) struct Start {
    pub situation: Situation,
    pub board: Option<Scoreboard>,
    pub to_go: Option<u32>,
    pub lead: Option<i32>,
}

impl Start {
    fn in_round(situation: Situation) -> Self {
        Self { situation, board: None, to_go: None, lead: None }
    }

    fn on(rules: &Rules, board: Scoreboard, to_go: Option<u32>, lead: i32) -> Self {
        Self { situation: board.situation(rules), board: Some(board), to_go, lead: Some(lead) }
    }
}

pub(super) fn at(table: &Table, settings: Settings) -> Result<Vec<Start>> {
    table.check()?;
    table.game().check(&table.rules)?;
    Settlement::new(&table.rules, table.ties())?;
    check(table, settings)?;
    match table.game() {
        Game::Solo | Game::Round { .. } => in_a_round(table, settings.cap),
        Game::Contest { contest: Contest::Match { rounds, .. }, .. } => {
            in_a_match(table, rounds, settings.turns_left.unwrap_or(0))
        }
        Game::Contest { .. } => in_a_race(table, settings.lead.unwrap_or(0)),
    }
}

/// Refuses a setting that would make no difference.
fn check(table: &Table, settings: Settings) -> Result<()> {
    let is_round = matches!(table.game(), Game::Round { .. });
    let (problem, fix) = if table.rotate {
        ("a chart is for one seat", "choose the seat, and do not rotate")
    } else if settings.lead.is_some() && !table.race {
        ("only the chart of a race is for one lead", "leave the lead out, or chart a race")
    } else if settings.turns_left.is_some() && table.match_rounds.is_none() {
        ("only a match has turns left", "leave them out, or chart a match")
    } else if settings.cap.is_some() && (!is_round || table.seat == 0) {
        ("only the later seats of a round have their rolls capped", "leave the cap out")
    } else {
        return Ok(());
    };
    Err(Error::input(problem, fix))
}

fn seats_to_come(table: &Table) -> usize {
    table.opponents.len() - table.seat
}

fn in_a_round(table: &Table, cap: Option<usize>) -> Result<Vec<Start>> {
    let rules = &table.rules;
    let mut opening = Situation::opening(seats_to_come(table));
    if table.seat == 0 {
        return Ok(vec![Start::in_round(opening)]);
    }
    if let Some(rolls) = cap {
        opening = opening.with_cap(rules, rolls)?;
    }
    let facing = |target| Start::in_round(opening.with_target(rules, target));
    Ok(rules.outcomes().into_iter().map(facing).collect())
}

/// The player's total, and then the same other one for each opponent.
fn totals(table: &Table, own: u32, others: u32) -> Vec<u32> {
    let mut totals = vec![others; table.seats()];
    totals[0] = own;
    totals
}

fn in_a_race(table: &Table, lead: i32) -> Result<Vec<Start>> {
    let rules = &table.rules;
    let goal = rules.race_to();
    let two_turns = 2 * u32::from(rules.most_points());
    // The others need `lead` more points than the player, and everybody needs from 1 to the goal.
    let least = (1 - i64::from(lead)).max(1);
    let most = (i64::from(goal) - i64::from(lead)).min(goal.into());

    let mut starts = Vec::new();
    for to_go in (1..=goal).filter(|&to_go| (least..=most).contains(&to_go.into())) {
        let is_an_end = [least, most].contains(&to_go.into());
        if to_go <= two_turns || is_an_end || FAR_FROM_THE_GOAL.contains(&to_go) {
            let own = goal - to_go;
            let totals = totals(table, own, own.saturating_add_signed(-lead));
            let board = Scoreboard::in_race(rules, &totals, seats_to_come(table))?;
            starts.push(Start::on(rules, board, Some(to_go), lead));
        }
    }
    if starts.is_empty() {
        let problem = format!("no turn of a race to {goal} has a lead of {lead}");
        return Err(Error::input(problem, "choose a lead nearer to 0"));
    }
    Ok(starts)
}

/// Leads of up to one turn's points either way, as far as the rounds so far allow.
fn in_a_match(table: &Table, rounds: u32, turns_left: u32) -> Result<Vec<Start>> {
    let rules = &table.rules;
    if turns_left >= rounds {
        let problem = format!(
            "a match of {} has no turn with {turns_left} more to come",
            counted(rounds.into(), "round")
        );
        return Err(Error::input(problem, "choose fewer turns left"));
    }
    let one_turn = i32::from(rules.greatest_number());
    let own_turns = rounds - 1 - turns_left;
    let others_turns = own_turns + u32::from(table.seat > 0);

    let mut starts = Vec::new();
    for lead in -one_turn..=one_turn {
        let more_points = if rules.low_wins() { -lead } else { lead };
        let own = more_points.max(0).unsigned_abs();
        let others = more_points.min(0).unsigned_abs();
        if (own == 0 || own_turns > 0) && (others == 0 || others_turns > 0) {
            let totals = totals(table, own, others);
            let board = Scoreboard::in_match(rules, &totals, turns_left, seats_to_come(table))?;
            starts.push(Start::on(rules, board, None, lead));
        }
    }
    Ok(starts)
}
