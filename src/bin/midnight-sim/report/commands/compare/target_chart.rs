//! The chart of how each strategy does against each target.

use std::cmp::Ordering;

use super::compared::{Compared, most_telling};
use super::untangle;
use crate::report::chart::{Chart, Ink, Look, Picture, Plot, Plots, Point, Series};
use crate::report::commands::common::pictures::{Window, points};
use crate::report::commands::common::scores::{can_bust, score_axis};
use crate::report::frame::Frame;
use crate::report::unit::Unit;

/// Targets rarer than this get no room.
const RARE_TARGET: f64 = 0.01;
/// If any target that is drawn came up less often, the exact odds are drawn in place of noise.
const FEWEST_TURNS: f64 = 1000.0;

/// Panels for the win share and the bust rate, over a strip of how often each target comes up.
pub fn target_chart(compared: &Compared<'_>, targets: &Frame) -> Chart {
    let by_player = targets.parts("player");
    // Every player faced the same targets.
    let faced = &by_player[0];
    let common = faced.at_least("share_exact", RARE_TARGET);
    let window = Window::around(&points(&common, "target", "share_exact"));

    let counts = window.points(faced, "target", "count");
    let is_noisy = counts.iter().any(|count| count.y < FEWEST_TURNS);
    let ending = if is_noisy || compared.sample.is_empty() { "_exact" } else { "" };
    let line =
        |rows: &Frame, measure: &str| window.points(rows, "target", &format!("{measure}{ending}"));

    let comes_up = line(faced, "share");
    let wins = compared.series(|player| line(&by_player[player], "win_share"));
    let title = title(compared, &wins, &comes_up);
    let best_play = window.points(faced, "target", "best_win_share");
    let mut win_panel = panel(compared, "Win share", wins);
    win_panel.series.push(Series {
        label: "best play".into(),
        ink: Ink::Yardstick,
        points: best_play,
    });

    let mut panels = vec![win_panel];
    if can_bust(compared.rules) {
        let busts = compared.series(|player| line(&by_player[player], "bust_rate"));
        panels.push(panel(compared, "Bust rate", busts));
    }
    panels.push(Plot {
        x_label: score_axis(compared.rules, "Target"),
        y_label: "Comes up".into(),
        look: Look::Columns,
        series: vec![Series { label: String::new(), ink: Ink::Neutral, points: comes_up }],
        is_strip: true,
        ..Plot::default()
    });

    let why_exact = if is_noisy {
        "exact odds, since the run is too short for each target. It had "
    } else {
        ""
    };
    let subtitle = format!(
        "By the score to beat, without rare targets at either end, from {why_exact}{}{}",
        compared.source,
        untangle::note(compared)
    );
    let picture = Picture::Plots(Plots { panels, across: 1 });
    Chart { name: "by_target", title, subtitle, picture }
}

fn panel(compared: &Compared<'_>, y_label: &str, series: Vec<Series>) -> Plot {
    Plot { y_label: y_label.into(), reaches: vec![0.0], ..untangle::plot(compared, series) }
}

/// Names the target at which a clear leader gains most, or else the commonest one.
fn title(compared: &Compared<'_>, wins: &[Series], comes_up: &[Point]) -> String {
    let share = |player: usize, place: usize| wins[player].points[place].y;
    let clear_lead = compared.lead.filter(|lead| lead.gap.is_some_and(Ordering::is_ne));
    let place = most_telling(comes_up.len(), |place| match clear_lead {
        Some(lead) => share(lead.first, place) - share(lead.second, place),
        None => comes_up[place].y,
    });
    let target = comes_up[place].x.map_or("a bust".to_owned(), |score| score.to_string());
    let shown = |player| Unit::Percent.show(share(player, place));
    let leaders = compared.of_the_leaders(|player| format!("wins {}", shown(player)), shown);
    format!("Against {target}, {leaders}")
}
