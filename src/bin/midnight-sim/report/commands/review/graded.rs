//! A log that has been graded.

use midnight_sim::{
    Fitted, Goal, GradedRoll, LogFile, PlayerReview, Reviewed, ReviewedGames, Rules, Ties,
};

use crate::report::commands::common::game_words::{GoalWords, house_rules, race_goal};
use crate::report::unit::Unit;
use crate::words::{counted, grouped};

#[derive(Clone, Copy)]
pub(crate) struct Graded<'a> {
    pub rules: &'a Rules,
    pub files: &'a [LogFile],
    pub reviewed: &'a Reviewed,
    /// Every roll, where the log is one disputed turn.
    pub rolls: Option<&'a [GradedRoll]>,
    pub fitted: Option<&'a Fitted>,
}

/// A roll, and whose it was.
pub(super) struct Hand<'a> {
    pub player: &'a str,
    pub roll: &'a GradedRoll,
}

impl<'a> Graded<'a> {
    pub(super) fn players(self) -> &'a [PlayerReview] {
        &self.reviewed.players
    }

    /// Otherwise every turn has only a score.
    pub(super) fn has_dice(self) -> bool {
        !self.players().is_empty()
    }

    /// Of everybody, with dice or without.
    pub(super) fn names(self) -> Vec<&'a str> {
        let mut names: Vec<&str> = self.players().iter().map(|own| own.player.as_str()).collect();
        names.extend(self.reviewed.scores.iter().map(|own| own.player.as_str()));
        names.sort_unstable();
        names.dedup();
        names
    }

    pub(super) fn goal_words(self) -> GoalWords {
        match self.reviewed.games {
            Some(_) => GoalWords::in_a_contest(),
            None => GoalWords::in_a_round(self.reviewed.goal, self.rules),
        }
    }

    pub(super) fn unit(self) -> Unit {
        self.goal_words().unit
    }

    pub(super) fn turns(self) -> u64 {
        self.players().iter().map(|review| review.turns).sum()
    }

    /// The worst mistakes of each player in turn, and at most `most_each` of any one's.
    pub(super) fn mistakes(self, most_each: usize) -> Vec<Hand<'a>> {
        let mut hands = Vec::new();
        for review in self.players() {
            for roll in review.mistakes.iter().take(most_each) {
                hands.push(Hand { player: &review.player, roll });
            }
        }
        hands
    }

    pub(super) fn heading(self) -> String {
        let scores = counted(self.reviewed.scores.iter().map(|own| own.turns).sum(), "turn");
        let mut heading =
            if self.has_dice() { self.how_valued() } else { self.how_scored(&scores) };
        if self.has_dice() && !self.reviewed.scores.is_empty() {
            heading += &format!(" With only a score: {scores} more.");
        }
        if self.reviewed.left_out > 0 {
            heading += &format!(" Left out: {}.", counted(self.reviewed.left_out, "turn"));
        }
        heading += &house_rules(self.rules);
        if self.has_dice() && self.reviewed.goal == Goal::Score && self.rules.low_wins() {
            heading += " Scores count as their negatives, so that more is better.";
        }
        heading
    }

    fn how_valued(self) -> String {
        let turns = counted(self.turns(), "turn");
        let value = self.goal_words().keep_value;
        match self.reviewed.games {
            Some(games) => format!(
                "{turns} of {}, valued by {value} {}.",
                games_in_words(games, self.rules),
                whose_values(games)
            ),
            None => format!("{turns}, valued by {value} under best play."),
        }
    }

    fn how_scored(self, turns: &str) -> String {
        let played = match self.reviewed.games {
            Some(games) => format!("of {}", games_in_words(games, self.rules)),
            None if matches!(self.reviewed.goal, Goal::Win | Goal::Net) => "in rounds".to_owned(),
            None => "taken to be played for points wherever they have no target".to_owned(),
        };
        format!("The scores of {turns} {played}.")
    }

    /// Whether any of the values are planner's, so that its keeps may not be the best.
    pub(super) fn is_by_planner(self) -> bool {
        self.reviewed.games.is_some_and(|games| games.by_planner > 0)
    }

    /// The heading of the keeps that the players' are held against.
    pub(super) fn best_heading(self) -> &'static str {
        if self.is_by_planner() { "advised" } else { "best" }
    }

    pub(super) fn note_on_units(self) -> String {
        format!("Luck and loss are in {}.", self.unit().gap_noun())
    }
}

/// `12 races to 100`, or `1 match of 3 rounds, ties split`.
fn games_in_words(games: ReviewedGames, rules: &Rules) -> String {
    let ties = rules.ties().unwrap_or(Ties::Split).phrase();
    let Some(rounds) = games.match_rounds else {
        let races = format!("{} {}", counted(games.count, "race"), race_goal(rules));
        return if rules.equal_turns() { format!("{races}, {ties}") } else { races };
    };
    let noun = if games.count == 1 { "match" } else { "matches" };
    format!("{} {noun} of {}, {ties}", grouped(games.count), counted(rounds.into(), "round"))
}

fn whose_values(games: ReviewedGames) -> String {
    match games.by_planner {
        0 => "under best play".to_owned(),
        all if all == games.count => "as planner reckons it".to_owned(),
        some => format!(
            "under best play, and as planner reckons it in the {} with more than two players",
            grouped(some)
        ),
    }
}
