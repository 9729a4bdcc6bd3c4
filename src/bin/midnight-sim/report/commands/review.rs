//! The summary and verdict of `review`.

use midnight_sim::{
    Estimate, Fitted, Goal, GradedRoll, LogFile, Measure, PlayerReview, Reviewed, Rules,
};

use super::lead::Lead;
use super::leaks::{Subject, Teller};
use super::phrases::{MOST_ROWS, advised, house_rules, name, names, spaced};
use crate::report::frame::Columns;
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::{counted, grouped, listed};

const MOST_HANDS: usize = 5;

/// A log, graded.
#[derive(Clone, Copy)]
pub(crate) struct Graded<'a> {
    pub rules: &'a Rules,
    pub files: &'a [LogFile],
    pub reviewed: &'a Reviewed,
    /// Every roll, where the log is one disputed turn.
    pub rolls: Option<&'a [GradedRoll]>,
    pub fitted: Option<&'a Fitted>,
}

pub(crate) fn review(graded: Graded<'_>) -> Report<'_> {
    let players = &graded.reviewed.players;
    let main = Columns::of(players)
        .text("player", |own| own.player.clone())
        .whole("turns", |own| own.turns as i64)
        .whole("decisions", |own| own.decisions as i64)
        .number("par", |own| own.par)
        .number("luck", |own| own.luck.value)
        .number("loss", |own| own.loss.value)
        .number("result", |own| own.result)
        .number("luck_low", |own| own.luck.low)
        .number("luck_high", |own| own.luck.high)
        .number("loss_low", |own| own.loss.low)
        .number("loss_high", |own| own.loss.high);
    let (details, verdict) = graded
        .rolls
        .map_or_else(|| (graded.details(), graded.verdict()), |rolls| graded.one_turn(rolls));
    let title = match &players[..] {
        [only] => format!("A review of {}", name(&only.player)),
        _ => format!("A review of {}", counted(players.len() as u64, "player")),
    };
    let report = Report::new(graded.heading(), details, verdict + ".", main.named("players"));
    let fit =
        graded.fitted.map(|fitted| ("players.fit".to_owned(), fitted.text.clone().into_bytes()));
    Report {
        attachments: Vec::from_iter(fit),
        ..report.with_page(title, move |players| graded.figures(players))
    }
}

pub(super) fn measured(estimate: Estimate) -> Measure {
    let mut measure = Measure::default();
    measure.simulated = Some(estimate);
    measure
}

impl Graded<'_> {
    pub(super) fn unit(self) -> Unit {
        Unit::of_goal(self.reviewed.goal)
    }

    pub(super) fn turns(self) -> u64 {
        self.reviewed.players.iter().map(|own| own.turns).sum()
    }

    pub(super) fn heading(self) -> String {
        let goal = self.reviewed.goal;
        let negated = if goal == Goal::Score && self.rules.low_wins() {
            " Scores count as their negatives, so that more is better."
        } else {
            ""
        };
        let left_out = match self.reviewed.left_out {
            0 => String::new(),
            turns => format!(" Left out: {}.", counted(turns, "turn")),
        };
        format!(
            "{}, valued by {} under best play.{left_out}{}{negated}",
            counted(self.turns(), "turn"),
            advised(goal, self.rules),
            house_rules(self.rules)
        )
    }

    fn details(self) -> Screen {
        let (players, unit, mut screen) = (&self.reviewed.players, self.unit(), Screen::default());
        let row = |own: &PlayerReview| {
            let [luck, loss] =
                [own.luck, own.loss].map(|part| unit.of_gaps().show_measure(measured(part)));
            vec![
                own.player.clone(),
                grouped(own.turns),
                unit.show(own.par),
                luck,
                loss,
                unit.show(own.result),
            ]
        };
        screen.table(
            &["player", "turns", "par", "luck", "loss", "result"],
            players.iter().take(MOST_ROWS).map(row).collect(),
            1,
        );
        screen.caption(&format!("Means a turn: result = par + luck - loss. {}", self.units()));
        if players.len() > MOST_ROWS {
            screen.caption(&format!(
                "`--format csv` lists all {}.",
                counted(players.len() as u64, "player")
            ));
        }
        Teller { unit, subject: Subject::People, lines: &[] }
            .tell(&self.reviewed.lessons, &mut screen);
        self.worst_hands(&mut screen);
        screen.paragraph(&self.fairness());
        self.fitted.inspect(|fitted| tell_fit(fitted, &mut screen));
        screen
    }

    fn units(self) -> String {
        format!("Luck and loss are in {}.", self.unit().gap_noun())
    }

    fn worst_hands(self, screen: &mut Screen) {
        let players = self.reviewed.players.iter();
        let mut worst: Vec<_> = players
            .flat_map(|own| own.mistakes.iter().take(MOST_HANDS).map(move |roll| (own, roll)))
            .collect();
        worst.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
        let row = |&(own, roll): &(&PlayerReview, &GradedRoll)| {
            let file = if self.files.len() > 1 {
                format!("{}:", self.files[roll.file].name)
            } else {
                String::new()
            };
            let target = roll.target.map_or("-".to_owned(), |target| target.to_string());
            let [kept, thrown, keep, best] =
                [roll.kept, roll.roll, roll.keep, roll.best].map(|dice| dice.to_string());
            vec![
                own.player.clone(),
                format!("{file}{}", roll.line),
                kept,
                thrown,
                target,
                keep,
                best,
                self.unit().show_gap(roll.loss),
            ]
        };
        if !worst.is_empty() {
            let header = ["worst hands", "line", "kept", "roll", "target", "keep", "best", "loss"];
            screen.table(&header, worst.iter().take(MOST_HANDS).map(row).collect(), 2);
        }
    }

    fn fairness(self) -> String {
        let players = &self.reviewed.players;
        if players.iter().all(|own| own.has_uneven_dice.is_none()) {
            return "There are too few dice to test whether they are fair.".to_owned();
        }
        let odd: Vec<_> = players.iter().filter(|own| own.has_uneven_dice == Some(true)).collect();
        if odd.is_empty() {
            return "The counts of each face give no sign of unfair dice.".to_owned();
        }
        let shown = odd.iter().take(MOST_HANDS).map(|own| name(&own.player));
        let more = (odd.len() > MOST_HANDS).then(|| format!("{} more", odd.len() - MOST_HANDS));
        format!(
            "These dice are more uneven than chance explains: those of {}.",
            listed(shown.chain(more), "and")
        )
    }

    pub(super) fn verdict(self) -> String {
        let (players, unit) = (&self.reviewed.players, self.unit());
        if let [only] = &players[..] {
            let loss = unit.say_gap(only.loss.value);
            let luck = unit.show_gap(only.luck.value);
            let dice = if only.luck.value < 0.0 { "took" } else { "added" };
            return format!(
                "{} gave away {loss} a turn, and the dice {dice} {luck}",
                name(&only.player)
            );
        }
        let losses: Vec<Measure> = players.iter().map(|own| measured(own.loss)).collect();
        let Lead { first, second, .. } = Lead::among(&losses, -1.0);
        let is_close =
            |&own: &usize| own != first && players[own].loss.low <= players[first].loss.high;
        let close: Vec<usize> = (0..players.len()).filter(is_close).collect();
        let by_loss =
            |&a: &usize, &b: &usize| players[a].loss.value.total_cmp(&players[b].loss.value);
        let rival = close.iter().copied().min_by(by_loss).unwrap_or(second);
        let pair = names(&[first, rival].map(|player| players[player].player.clone()));
        let least = unit.say_gap(players[first].loss.value);
        let next = unit.show_gap(players[rival].loss.value);
        let figures = format!("{least} a turn, against {next} for {}", pair[1]);
        let others = match close.len() {
            0 => return format!("{} gives away least: {figures}", pair[0]),
            1 => String::new(),
            close => {
                format!(", and so is the gap to {}", counted(close as u64 - 1, "other player"))
            }
        };
        format!(
            "This log cannot tell who plays best: {} gave away {figures}, which is too close to call{others}",
            pair[0]
        )
    }

    fn one_turn(self, rolls: &[GradedRoll]) -> (Screen, String) {
        let (own, unit, mut screen) = (&self.reviewed.players[0], self.unit(), Screen::default());
        let row = |roll: &GradedRoll| {
            let [thrown, keep, best] = [roll.roll, roll.keep, roll.best].map(spaced);
            vec![thrown, keep, best, unit.of_gaps().show(roll.luck), unit.show_gap(roll.loss)]
        };
        screen
            .table(&["roll", "keep", "best", "luck", "loss"], rolls.iter().map(row).collect(), 3)
            .caption(&self.units());
        screen.paragraph(&format!(
            "The turn began at {} and ended at {}: luck {}, loss {}.",
            unit.show(own.par),
            unit.show(own.result),
            unit.of_gaps().show(own.luck.value),
            unit.show_gap(own.loss.value)
        ));
        let verdict = match rolls
            .iter()
            .filter(|roll| roll.loss > 0.0)
            .max_by(|a, b| a.loss.total_cmp(&b.loss))
        {
            None => "No keep gave anything away".to_owned(),
            Some(worst) => {
                let [thrown, keep, best] = [worst.roll, worst.keep, worst.best].map(spaced);
                format!(
                    "The worst keep was {keep} from {thrown}: keeping {best} is {} better",
                    unit.say_gap(worst.loss)
                )
            }
        };
        (screen, verdict)
    }
}

fn tell_fit(fitted: &Fitted, screen: &mut Screen) {
    let row = |what: &str, unit: Unit, real, fit| {
        vec![what.to_owned(), unit.show_measure(measured(real)), unit.show(fit)]
    };
    let rows = vec![
        row("bust rate", Unit::Percent, fitted.bust_rate, fitted.fitted_bust_rate),
        row("mean score", Unit::Points, fitted.mean, fitted.fitted_mean),
    ];
    screen.table(&["", "in the log", "the fit"], rows, 1);
    if let Some((own, best)) = fitted.predicted.zip(fitted.predicted_by_best_play) {
        let ([own, best], held_out) = (
            [own, best].map(|share| Unit::Percent.show(share.value)),
            counted(fitted.held_out, "decision"),
        );
        screen.paragraph(&format!(
            "Of {held_out} held out from a trial fit, that fit predicts {own}, and best play {best}."
        ));
    }
    if fitted.is_short {
        let turns = counted(fitted.turns, "turn");
        screen.paragraph(&format!(
            "Warning: {turns} is too short a log to trust the fit. Log at least 1,000."
        ));
    }
}
