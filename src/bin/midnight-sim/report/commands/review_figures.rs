//! The tables and charts of `review`.

use midnight_sim::{Fitted, GradedRoll, Measure, PlayerReview, Score};

use super::phrases::{advised, number};
use super::review::{Graded, measured};
use crate::report::Figures;
use crate::report::chart::{Bar, Bars, Chart, Ink, Mark, Picture, Scatter};
use crate::report::frame::{Columns, Frame};
use crate::report::grid::{Grid, Shown};
use crate::report::unit::Unit;
use crate::words::counted;

const FACES: [&str; 6] = ["ones", "twos", "threes", "fours", "fives", "sixes"];
/// Of more players than this, those with the most turns are drawn.
const MOST_SPOTS: usize = 500;
const MOST_BARS: usize = 12;
const MOST_HANDS: usize = 100;

impl Graded<'_> {
    pub(super) fn figures(self, players: &Frame) -> Figures {
        let all = &self.reviewed.players;
        let mistakes: Vec<_> =
            all.iter().flat_map(|own| own.mistakes.iter().map(move |roll| (own, roll))).collect();
        let (mistakes, dice, lessons) = (
            self.roll_columns(&mistakes).named("mistakes").sorted("loss", true),
            self.dice(),
            self.lessons(),
        );
        let rolls =
            self.rolls.map(|rolls| Vec::from_iter(rolls.iter().map(|roll| (&all[0], roll))));
        let rolls = rolls
            .map(|rolls| self.roll_columns(&rolls).number("luck", |row| row.1.luck).named("rolls"));

        let texts =
            ["player", "kept", "roll", "keep", "best"].map(|name| (name, name, Shown::Text));
        let figures = [
            ("loss", "loss", Shown::Figure(self.unit().of_gaps())),
            ("target", "target", Shown::Score("target_is_bust")),
            ("line", "line", Shown::Count),
        ];
        let counts = FACES.map(|name| (name, name, Shown::Count));
        let by_face =
            [&[texts[0], ("p", "p_value", Shown::Figure(Unit::Points))], &counts[..]].concat();
        let charts = [self.luck_chart(players), self.loss_chart(players)]
            .into_iter()
            .chain(self.lesson_chart(&lessons));
        Figures {
            charts: charts.collect(),
            grids: vec![
                (
                    "The costliest mistakes",
                    Grid::of(&mistakes.slice(0, MOST_HANDS), &[&texts[..], &figures].concat()),
                ),
                ("Dice", Grid::of(&dice, &by_face)),
            ],
            frames: [mistakes, dice, lessons.without(&["share"])]
                .into_iter()
                .chain(rolls)
                .chain(self.fitted.map(fit))
                .collect(),
        }
    }

    fn roll_columns<'a, 'b>(
        self,
        rows: &'a [(&'b PlayerReview, &'b GradedRoll)],
    ) -> Columns<'a, (&'b PlayerReview, &'b GradedRoll)> {
        Columns::of(rows)
            .text("player", |row| row.0.player.clone())
            .whole("line", |row| row.1.line as i64)
            .text("kept", |row| row.1.kept.to_string())
            .text("roll", |row| row.1.roll.to_string())
            .whole("target", |row| row.1.target.map(|target| number(self.rules, target)))
            .whole("after", |row| row.1.after as i64)
            .text("keep", |row| row.1.keep.to_string())
            .text("best", |row| row.1.best.to_string())
            .number("loss", |row| row.1.loss)
            .flag("target_is_bust", |row| row.1.target == Some(Score::Bust))
            .whole("file", |row| row.1.file as i64 + 1)
            .whole("roll_number", |row| row.1.roll_number as i64)
            .whole("cap", |row| row.1.cap.map(|cap| cap as i64))
    }

    fn dice(self) -> Frame {
        let columns = Columns::of(&self.reviewed.players).text("player", |own| own.player.clone());
        let columns = columns.whole("dice", |own| own.faces.iter().sum::<u64>() as i64);
        let columns = (0..6).fold(columns, |columns, face| {
            columns.whole(FACES[face], |own| own.faces[face] as i64)
        });
        columns
            .number("p_value", |own| own.p_value)
            .flag("uneven", |own| own.has_uneven_dice == Some(true))
            .named("dice")
    }

    /// Each player's. `share` is a lesson's part in the mean loss of the whole log.
    fn lessons(self) -> Frame {
        let (players, turns) = (self.reviewed.players.iter(), self.turns() as f64);
        let rows: Vec<_> =
            players.flat_map(|own| own.lessons.iter().map(move |lesson| (own, lesson))).collect();
        Columns::of(&rows)
            .text("player", |row| row.0.player.clone())
            .text("lesson", |row| row.1.habit.of_a_person())
            .number("cost", |row| row.1.cost)
            .number("frequency", |row| row.1.frequency)
            .number("share", |row| row.1.cost * row.0.turns as f64 / turns)
            .named("lessons")
    }

    /// The players with the most turns, and words that say so if there are others.
    fn busiest(self, players: &Frame, most: usize) -> (Frame, String) {
        match players.len() > most {
            true => (
                players.sorted("turns", true).slice(0, most),
                format!(" These are the {most} players with the most turns."),
            ),
            false => (players.clone(), String::new()),
        }
    }

    fn axis(self, what: &str) -> String {
        format!("{what} ({})", self.unit().gap_noun())
    }

    fn luck_chart(self, players: &Frame) -> Chart {
        let (players, some) = self.busiest(players, MOST_SPOTS);
        let [luck, loss] = ["luck", "loss"]
            .map(|name| players.measures(name).into_iter().filter_map(|measure| measure.simulated));
        let spots: Vec<_> =
            players.texts("player").into_iter().zip(luck.zip(loss).map(<[_; 2]>::from)).collect();
        let lucks = || spots.iter().map(|spot| spot.1[0].value);
        let [least, most] = [lucks().fold(f64::MAX, f64::min), lucks().fold(f64::MIN, f64::max)]
            .map(|luck| self.unit().of_gaps().show(luck));
        let title = match spots.len() {
            1 => self.verdict(),
            _ => format!(
                "Luck ran from {least} to {most} {} a turn, and the keeps cost {} on average",
                self.unit().gap_noun(),
                self.unit().show_gap(self.mean_loss())
            ),
        };
        let scatter = Scatter {
            x_label: self.axis("Luck a turn"),
            y_label: self.axis("Loss a turn"),
            unit: self.unit().of_gaps(),
            spots,
        };
        let subtitle = format!(
            "Higher is more skilful, and further right is luckier. {}{some}",
            self.heading()
        );
        Chart { name: "luck_and_skill", title, subtitle, picture: Picture::Scatter(scatter) }
    }

    fn mean_loss(self) -> f64 {
        self.reviewed.lessons.iter().map(|lesson| lesson.cost).sum()
    }

    fn loss_chart(self, players: &Frame) -> Chart {
        let (players, some) = self.busiest(players, MOST_BARS);
        let rows = players.texts("player").into_iter().zip(players.measures("loss")).zip(0..);
        let rows = rows.map(|((label, loss), place)| Bar {
            label,
            ink: Ink::Strategy(place),
            mark: Mark::Measure(loss),
        });
        let subtitle =
            format!("What each player's keeps cost, with 95% intervals. {}{some}", self.heading());
        Chart { name: "loss", title: self.verdict(), subtitle, picture: self.bars(rows.collect()) }
    }

    fn lesson_chart(self, lessons: &Frame) -> Option<Chart> {
        let costliest = (lessons.len() > 0)
            .then(|| lessons.summed(&["lesson"], &["share"]).sorted("share", true).slice(0, 8))?;
        let bar = |(label, cost): (String, Option<f64>)| {
            let mut measure = Measure::default();
            measure.exact = cost;
            Bar { label, ink: Ink::Neutral, mark: Mark::Measure(measure) }
        };
        let (habits, goal) = (costliest.texts("lesson"), advised(self.reviewed.goal, self.rules));
        Some(Chart {
            name: "lessons",
            title: format!("The costliest habit: {}", habits[0].to_lowercase()),
            subtitle: format!(
                "The {goal} lost to each habit, over all {}.",
                counted(self.turns(), "turn")
            ),
            picture: self
                .bars(habits.into_iter().zip(costliest.numbers("share")).map(bar).collect()),
        })
    }

    fn bars(self, rows: Vec<Bar>) -> Picture {
        Picture::Bars(Bars {
            axis_label: self.axis("Loss a turn"),
            unit: self.unit().of_gaps(),
            rows,
            yardstick: None,
        })
    }
}

fn fit(fitted: &Fitted) -> Frame {
    let real = |estimate, fit| {
        let mut measure = measured(estimate);
        measure.exact = Some(fit);
        measure
    };
    Columns::of(std::slice::from_ref(fitted))
        .whole("turns", |fit| fit.turns as i64)
        .flag("short", |fit| fit.is_short)
        .whole("held_out", |fit| fit.held_out as i64)
        .number("predicted", |fit| fit.predicted.map(|share| share.value))
        .number("predicted_by_best_play", |fit| fit.predicted_by_best_play.map(|share| share.value))
        .measure("bust_rate", |fit| real(fit.bust_rate, fit.fitted_bust_rate))
        .measure("mean", |fit| real(fit.mean, fit.fitted_mean))
        .named("fit")
}
