//! The strategies of a comparison, and which of them leads.

use midnight_sim::{Figure, Measure, Rules, Summary};

use crate::report::chart::{Ink, Point, Series, inks};
use crate::report::commands::common::field::Field;
use crate::report::commands::common::lead::{Better, Lead};
use crate::report::commands::common::phrases::{labels, names};
use crate::report::commands::common::sample::Sample;
use crate::report::commands::common::scores::better_score;
use crate::report::unit::Unit;

/// The figure that decides which strategy is better, and the words for it.
pub struct Headline {
    pub figure: Figure,
    pub unit: Unit,
    pub better: Better,
    pub name: &'static str,
}

/// Players are numbered as in the field, here and in the frames.
pub struct Compared<'a> {
    pub rules: &'a Rules,
    pub field: &'a Field,
    pub summaries: &'a [Summary],
    pub sample: Sample,
    pub labels: Vec<String>,
    /// The labels, short enough for a sentence.
    pub names: Vec<String>,
    pub headline: Headline,
    /// Absent if there is only one strategy.
    pub lead: Option<Lead>,
    /// What the turns faced, to end a sentence.
    pub setting: String,
    /// How the figures came about, to end each subtitle.
    pub source: String,
}

impl Headline {
    fn of(rules: &Rules, summaries: &[Summary]) -> Self {
        if summaries[0].targets.is_empty() {
            let better = better_score(rules);
            Self { figure: Figure::Mean, unit: Unit::Points, better, name: "mean score" }
        } else {
            let better = Better::More;
            Self { figure: Figure::WinShare, unit: Unit::Percent, better, name: "win share" }
        }
    }

    fn lead(&self, summaries: &[Summary]) -> Lead {
        let measures: Vec<Measure> =
            summaries.iter().map(|summary| summary.figure(self.figure)).collect();
        let mut lead = Lead::among(&measures, self.better);
        // The leaders played the same dice, so their paired difference is far sharper.
        lead.gap = summaries[lead.first].minus(lead.second, self.figure).shown_sign();
        lead
    }
}

impl<'a> Compared<'a> {
    pub fn new(
        rules: &'a Rules,
        field: &'a Field,
        summaries: &'a [Summary],
        sample: Sample,
        setting: &str,
    ) -> Self {
        let labels = labels(&field.players);
        let headline = Headline::of(rules, summaries);
        Self {
            rules,
            field,
            summaries,
            sample,
            names: names(&labels),
            labels,
            lead: (summaries.len() > 1).then(|| headline.lead(summaries)),
            headline,
            setting: setting.to_owned(),
            source: format!("{}, {setting}", sample.source()),
        }
    }

    pub fn is_solo(&self) -> bool {
        self.headline.figure == Figure::Mean
    }

    /// As simulated, or else exact.
    pub fn value(&self, player: usize, figure: Figure) -> f64 {
        self.summaries[player].figure(figure).value().unwrap_or(0.0)
    }

    /// The same, for a title.
    pub fn shown(&self, player: usize, figure: Figure) -> String {
        Unit::of_figure(figure).in_a_title().show(self.value(player, figure))
    }

    /// A chart's title: the leader's clause, and then the runner-up's if there is one.
    pub fn of_the_leaders(
        &self,
        leader_clause: impl Fn(usize) -> String,
        runner_up_clause: impl Fn(usize) -> String,
    ) -> String {
        let Some(Lead { first, second, .. }) = self.lead else {
            return format!("{} {}", self.names[0], leader_clause(0));
        };
        // A figure straight after `house:nerve=3` would read as part of the name.
        let ends_in_a_number = self.names[second].ends_with(|last: char| last.is_ascii_digit());
        let runner_up =
            if ends_in_a_number { leader_clause(second) } else { runner_up_clause(second) };
        format!(
            "{} {}, and {} {runner_up}",
            self.names[first],
            leader_clause(first),
            self.names[second]
        )
    }

    pub(in crate::report) fn inks(&self) -> Vec<Ink> {
        inks(&self.field.players)
    }

    /// A series for each player, from the points that `points_of` gives it.
    pub(in crate::report) fn series(&self, points_of: impl Fn(usize) -> Vec<Point>) -> Vec<Series> {
        let mut series = Vec::new();
        for (player, ink) in self.inks().into_iter().enumerate() {
            let label = self.labels[player].clone();
            series.push(Series { label, ink, points: points_of(player) });
        }
        series
    }
}

/// The place among `count` that has most to tell. Of equals, the last.
pub fn most_telling(count: usize, interest: impl Fn(usize) -> f64) -> usize {
    (0..count).max_by(|&a, &b| interest(a).total_cmp(&interest(b))).unwrap_or(0)
}
