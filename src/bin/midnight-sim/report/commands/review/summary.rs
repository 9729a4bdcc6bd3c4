//! What `review` prints about a log.

use midnight_sim::{Estimate, Fitted, PlayerReview};

use super::graded::{Graded, Hand};
use super::{pots, scores};
use crate::report::commands::common::lessons::{LessonWords, Subject};
use crate::report::commands::common::measures::estimated;
use crate::report::commands::common::phrases::name;
use crate::report::grid::{GridColumns, MOST_ROWS};
use crate::report::screen::Screen;
use crate::report::unit::{MISSING, Unit};
use crate::words::{counted, grouped, listed};

const PLANNERS_VALUES: &str = "With more than two players these values are planner's: they \
    suppose that everybody plays best-mean after this turn.";

const MOST_HANDS: usize = 5;
/// How many players with uneven dice are named.
const MOST_NAMES: usize = 5;

pub fn details(graded: Graded<'_>) -> Screen {
    let mut screen = Screen::default();
    if graded.has_dice() {
        tell_players(graded, &mut screen);
    }
    scores::tell(graded, &mut screen);
    pots::tell(graded, &mut screen);
    if graded.has_dice() {
        let words = LessonWords { unit: graded.unit(), subject: Subject::People, lines: &[] };
        words.tell(&graded.reviewed.lessons, &mut screen);
        tell_worst_hands(graded, &mut screen);
        screen.paragraph(&fairness(graded.players()));
    }
    if let Some(fitted) = graded.fitted {
        tell_fit(fitted, &mut screen);
    }
    screen
}

fn tell_players(graded: Graded<'_>, screen: &mut Screen) {
    let players = graded.players();
    let unit = graded.unit();
    let columns = GridColumns::of(&players[..players.len().min(MOST_ROWS)])
        .text("player", |review| review.player.clone())
        .figure("turns", |review| grouped(review.turns))
        .figure("par", |review| unit.show(review.par))
        .figure("luck", |review| unit.of_gaps().show_measure(estimated(review.luck)))
        .figure("loss", |review| unit.of_gaps().show_measure(estimated(review.loss)))
        .figure("result", |review| unit.show(review.result));
    screen.grid(columns.finish());
    let units = graded.note_on_units();
    screen.caption(&format!("Means a turn: result = par + luck - loss. {units}"));
    if graded.is_by_planner() {
        screen.caption(PLANNERS_VALUES);
    }
    if players.len() > MOST_ROWS {
        let all = counted(players.len() as u64, "player");
        screen.caption(&format!("`--format csv` lists all {all}."));
    }
}

fn tell_worst_hands(graded: Graded<'_>, screen: &mut Screen) {
    let mut worst = graded.mistakes(MOST_HANDS);
    if worst.is_empty() {
        return;
    }
    worst.sort_by(|a, b| b.roll.loss.total_cmp(&a.roll.loss));
    worst.truncate(MOST_HANDS);
    let mut columns = GridColumns::of(&worst)
        .text("worst hands", |hand| hand.player.to_owned())
        .text("line", |hand| place_in_logs(graded, hand))
        .figure("kept", |hand| hand.roll.kept.to_string())
        .figure("roll", |hand| hand.roll.roll.to_string());
    columns = match graded.reviewed.games {
        None => columns.figure("target", |hand| or_missing(hand.roll.target)),
        Some(games) if games.match_rounds.is_none() => columns
            .figure("to go", |hand| or_missing(hand.roll.to_go))
            .figure("lead", |hand| or_missing(hand.roll.lead)),
        Some(_) => columns
            .figure("lead", |hand| or_missing(hand.roll.lead))
            .figure("turns left", |hand| or_missing(hand.roll.turns_left)),
    };
    columns = columns
        .figure("keep", |hand| hand.roll.keep.to_string())
        .figure(graded.best_heading(), |hand| hand.roll.best.to_string())
        .figure("loss", |hand| graded.unit().show_gap(hand.roll.loss));
    screen.grid(columns.finish());
}

fn or_missing(figure: Option<impl ToString>) -> String {
    figure.map_or(MISSING.to_owned(), |figure| figure.to_string())
}

/// The hand's line, after whatever it takes to tell its file and sheet from the others.
fn place_in_logs(graded: Graded<'_>, hand: &Hand<'_>) -> String {
    let line = hand.roll.line;
    let file = &graded.files[hand.roll.file];
    let is_one_file = graded.files.iter().all(|other| other.name == file.name);
    match &file.sheet {
        _ if graded.files.len() == 1 => line.to_string(),
        Some(sheet) if is_one_file => format!("{sheet}:{line}"),
        _ => format!("{}:{line}", file.title()),
    }
}

fn fairness(players: &[PlayerReview]) -> String {
    if players.iter().all(|review| review.has_uneven_dice.is_none()) {
        return "There are too few dice to test whether they are fair.".to_owned();
    }
    let uneven = players.iter().filter(|review| review.has_uneven_dice == Some(true));
    let mut names: Vec<String> = uneven.map(|review| name(&review.player)).collect();
    if names.is_empty() {
        return "The counts of each face give no sign of unfair dice.".to_owned();
    }
    if names.len() > MOST_NAMES {
        let others = names.split_off(MOST_NAMES);
        names.push(format!("{} more", others.len()));
    }
    format!("These dice are more uneven than chance explains: those of {}.", listed(names, "and"))
}

/// A figure by which a fit can be held against its log.
struct FitCheck {
    name: &'static str,
    unit: Unit,
    in_log: Estimate,
    of_fit: f64,
}

fn tell_fit(fitted: &Fitted, screen: &mut Screen) {
    let checks = [
        FitCheck {
            name: "bust rate",
            unit: Unit::Percent,
            in_log: fitted.bust_rate,
            of_fit: fitted.fitted_bust_rate,
        },
        FitCheck {
            name: "mean score",
            unit: Unit::Points,
            in_log: fitted.mean,
            of_fit: fitted.fitted_mean,
        },
    ];
    let columns = GridColumns::of(&checks)
        .text("", |check| check.name.to_owned())
        .figure("in the log", |check| check.unit.show_measure(estimated(check.in_log)))
        .figure("the fit", |check| check.unit.show(check.of_fit));
    screen.grid(columns.finish());

    if let Some(by_fit) = fitted.predicted
        && let Some(by_best_play) = fitted.predicted_by_best_play
    {
        screen.paragraph(&format!(
            "Of {} held out from a trial fit, that fit predicts {}, and best play {}.",
            counted(fitted.held_out, "decision"),
            Unit::Percent.show(by_fit.value),
            Unit::Percent.show(by_best_play.value)
        ));
    }
    if let Some(skill) = fitted.skill {
        screen.paragraph(&format!("The fit is to the scores, and plays as casual:skill={skill}."));
    }
    if fitted.is_short {
        let turns = counted(fitted.turns, "turn");
        screen.paragraph(&format!(
            "Warning: {turns} is too short a log to trust the fit. Log at least 1,000."
        ));
    }
}
