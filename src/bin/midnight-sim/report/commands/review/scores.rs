//! What `review` shows of turns that have only a score.

use midnight_sim::PlayerScores;

use super::charts::busiest;
use super::graded::Graded;
use crate::report::chart::{Bars, Chart, Ink, Picture};
use crate::report::commands::common::measures::estimated;
use crate::report::commands::common::phrases::{name, names};
use crate::report::commands::common::pictures::bar;
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::{FrameGrid, TitledGrid};
use crate::report::grid::{GridColumns, MOST_ROWS};
use crate::report::screen::Screen;
use crate::report::unit::Unit;
use crate::words::{counted, grouped};

const MOST_BARS: usize = 12;

pub(crate) const SCORES_ALONE: &str =
    "Scores alone cannot part luck from skill: that takes the rolls and the keeps.";
const SKILL: &str = "Skill is the setting, from 0 to 100, at which casual is likeliest to make \
    these scores.";

pub fn tell(graded: Graded<'_>, screen: &mut Screen) {
    let all = &graded.reviewed.scores;
    if all.is_empty() {
        return;
    }
    let columns = GridColumns::of(&all[..all.len().min(MOST_ROWS)])
        .text("player", |own| own.player.clone())
        .figure("scores", |own| grouped(own.turns))
        .figure("mean", |own| Unit::Points.show_measure(estimated(own.mean)))
        .figure("bust rate", |own| Unit::Percent.show_measure(estimated(own.bust_rate)))
        .figure("skill", |own| own.skill.to_string())
        .figure("95% interval", interval);
    screen.grid(columns.finish()).caption(&format!("{SKILL} {SCORES_ALONE}"));
    if all.len() > MOST_ROWS {
        let players = counted(all.len() as u64, "player");
        screen.caption(&format!("The table `scores` lists all {players}."));
    }
}

fn interval(own: &PlayerScores) -> String {
    format!("{} to {}", own.skill_low, own.skill_high)
}

/// A sentence without its full stop.
pub fn verdict(all: &[PlayerScores]) -> String {
    let mut ranked: Vec<&PlayerScores> = all.iter().collect();
    ranked.sort_by_key(|own| std::cmp::Reverse(own.skill));
    if all.iter().all(|own| (own.skill_low, own.skill_high) == (0, 100)) {
        return "These scores rule out no skill, from 0 to 100".to_owned();
    }
    let leader = ranked[0];
    let rival = ranked[1..].iter().rev().max_by_key(|own| own.skill_high);
    let Some(rival) = rival else {
        let player = name(&leader.player);
        return format!("{player} scores like casual at a skill of {}", interval(leader));
    };
    let names = names(&[leader.player.clone(), rival.player.clone()]);
    let figures = format!("{}, against {} for {}", interval(leader), interval(rival), names[1]);
    if leader.skill_low > rival.skill_high {
        format!("The scores of {} point to the most skill: {figures}", names[0])
    } else {
        format!("These scores cannot tell who plays best: {} has a skill of {figures}", names[0])
    }
}

pub fn frame(graded: Graded<'_>) -> Frame {
    Columns::of(&graded.reviewed.scores)
        .text("player", |own| own.player.clone())
        .whole("turns", |own| own.turns as i64)
        .measure("mean", |own| estimated(own.mean))
        .measure("bust_rate", |own| estimated(own.bust_rate))
        .whole("skill", |own| i64::from(own.skill))
        .whole("skill_low", |own| i64::from(own.skill_low))
        .whole("skill_high", |own| i64::from(own.skill_high))
        .named("scores")
}

pub fn grid(scores: &Frame) -> TitledGrid {
    FrameGrid::of(&busiest(scores, "turns", 100))
        .text("player", "player")
        .count("scores", "turns")
        .figure("mean", "mean", Unit::Points)
        .figure("bust rate", "bust_rate", Unit::Percent)
        .count("skill", "skill")
        .count("from", "skill_low")
        .count("to", "skill_high")
        .titled("Scores")
}

pub fn chart(graded: Graded<'_>, scores: &Frame) -> Chart {
    let drawn = busiest(scores, "turns", MOST_BARS);
    let mut rows = Vec::new();
    for (row, (player, skill)) in
        drawn.texts("player").into_iter().zip(drawn.measures("skill")).enumerate()
    {
        rows.push(bar(player, Ink::Strategy(row), skill));
    }
    let mut subtitle = format!("{SKILL} The intervals are 95%. {SCORES_ALONE}");
    if drawn.len() < scores.len() {
        subtitle += &format!(" These are the {} players with the most scores.", drawn.len());
    }
    let bars = Bars { axis_label: "Skill".to_owned(), unit: Unit::Skill, rows, yardstick: None };
    Chart {
        name: "skill",
        title: verdict(&graded.reviewed.scores),
        subtitle,
        picture: Picture::Bars(bars),
    }
}
