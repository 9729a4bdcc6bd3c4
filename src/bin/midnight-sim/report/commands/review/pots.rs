//! What `review` shows of pots and money.

use midnight_sim::PlayerPots;

use super::charts::busiest;
use super::graded::Graded;
use crate::report::chart::{Bars, Chart, Ink, Picture};
use crate::report::commands::common::measures::exactly;
use crate::report::commands::common::phrases::name;
use crate::report::commands::common::pictures::{Span, bar};
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::{FrameGrid, TitledGrid};
use crate::report::grid::{GridColumns, MOST_ROWS};
use crate::report::screen::Screen;
use crate::report::unit::Unit;
use crate::words::{counted, grouped};

/// Each has two bars.
const MOST_PLAYERS_DRAWN: usize = 8;

const DESERVED: &str = "What is deserved leaves out the dice: it is a seat's due under best play, \
    less what its own keeps gave away, plus a share of what the others' did.";

const NEEDS_DICE: &str = "What a player deserved is known only from rounds with all their dice.";
const SOME_LACK_DICE: &str = "A round that lacks some of its dice counts as deserved as it fell.";

fn pots_heading(graded: Graded<'_>) -> &'static str {
    if graded.rules.loser_pays() { "not paid for" } else { "pots" }
}

pub fn tell(graded: Graded<'_>, screen: &mut Screen) {
    let all = &graded.reviewed.pots;
    if all.is_empty() {
        return;
    }
    tell_some(graded, &all[..all.len().min(MOST_ROWS)], screen);
    if all.len() > MOST_ROWS {
        let players = counted(all.len() as u64, "player");
        screen.caption(&format!("The table `pots` lists all {players}."));
    }
}

fn tell_some(graded: Graded<'_>, shown: &[PlayerPots], screen: &mut Screen) {
    let columns = GridColumns::of(shown)
        .text("player", |own| own.player.clone())
        .figure("rounds", |own| grouped(own.rounds))
        .figure(pots_heading(graded), |own| Unit::Money.show(own.pots));
    let antes = |own: &PlayerPots| Unit::Money.show(own.net);
    if shown.iter().all(|own| own.deserved_pots.is_none()) {
        screen.grid(columns.figure("antes", antes).finish()).caption(NEEDS_DICE);
        return;
    }
    let columns = columns
        .figure("deserved", |own| Unit::Money.show_if_any(own.deserved_pots))
        .figure("antes", antes)
        .figure("deserved", |own| Unit::Money.show_if_any(own.deserved_net));
    screen.grid(columns.finish()).caption(DESERVED);
    if shown.iter().any(|own| own.rounds_with_dice < own.rounds) {
        screen.caption(SOME_LACK_DICE);
    }
}

pub fn frame(graded: Graded<'_>) -> Frame {
    Columns::of(&graded.reviewed.pots)
        .text("player", |own| own.player.clone())
        .whole("rounds", |own| own.rounds as i64)
        .number("pots", |own| own.pots)
        .number("deserved_pots", |own| own.deserved_pots)
        .number("net", |own| own.net)
        .number("deserved_net", |own| own.deserved_net)
        .whole("rounds_with_dice", |own| own.rounds_with_dice as i64)
        .named("pots")
}

pub fn grid(graded: Graded<'_>, pots: &Frame) -> TitledGrid {
    FrameGrid::of(&busiest(pots, "rounds", 100))
        .text("player", "player")
        .count("rounds", "rounds")
        .figure(pots_heading(graded), "pots", Unit::Money)
        .figure("deserved", "deserved_pots", Unit::Money)
        .figure("antes", "net", Unit::Money)
        .figure("antes deserved", "deserved_net", Unit::Money)
        .titled("Pots and money")
}

pub fn chart(graded: Graded<'_>, pots: &Frame) -> Chart {
    let drawn = busiest(pots, "rounds", MOST_PLAYERS_DRAWN);
    let nets = drawn.numbers("net");
    let deserved = drawn.numbers("deserved_net");
    let mut rows = Vec::new();
    for (row, player) in drawn.texts("player").into_iter().enumerate() {
        rows.push(bar(format!("{player} won"), Ink::Strategy(row), exactly(nets[row])));
        if deserved[row].is_some() {
            rows.push(bar(format!("{player} deserved"), Ink::Neutral, exactly(deserved[row])));
        }
    }

    let title = finding(&graded.reviewed.pots);
    let mut subtitle = "The antes that each player won, less those that they paid.".to_owned();
    if deserved.iter().any(Option::is_some) {
        subtitle += &format!(" {DESERVED}");
    }
    if drawn.len() < pots.len() {
        subtitle += &format!(" These are the {} players with the most rounds.", drawn.len());
    }
    let axis_label = "Antes over all whole rounds".to_owned();
    let bars = Bars { axis_label, unit: Unit::Money, rows, yardstick: None };
    Chart { name: "pots", title, subtitle, picture: Picture::Bars(bars) }
}

/// Who ended furthest from what they deserved, or else how far apart the winnings are.
fn finding(all: &[PlayerPots]) -> String {
    let with_deserved = all.iter().filter_map(|own| Some((own, own.deserved_net?)));
    let gap = |(own, deserved): &(&PlayerPots, f64)| (own.net - deserved).abs();
    if let Some((own, deserved)) = with_deserved.max_by(|a, b| gap(a).total_cmp(&gap(b))) {
        let won = Unit::Money.show(own.net);
        let deserved = Unit::Money.show(deserved);
        return format!("{} won {won} antes with play that deserved {deserved}", name(&own.player));
    }
    let span = Span::of(all.iter().map(|own| own.net));
    let least = Unit::Money.show(span.least);
    let most = Unit::Money.show(span.most);
    if all.len() == 1 {
        format!("{} won {most} antes", name(&all[0].player))
    } else {
        format!("Winnings ran from {least} to {most} antes")
    }
}
