//! What a review finds.

use crate::exact::Goal;
use crate::game::{Dice, Holding, Score};
use crate::question::leaks::Lesson;
use crate::sim::Estimate;

/// What a [`Review`](crate::Review) finds. More is always better, so where low wins a score
/// counts as its negative.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewed {
    /// What the values are of.
    pub goal: Goal,
    /// Everybody who has a graded turn with its dice, in order of first appearance.
    pub players: Vec<PlayerReview>,
    /// The habits of them all together, costliest first.
    pub lessons: Vec<Lesson>,
    /// How many turns were not graded, because nothing shows that they were played for the goal.
    pub left_out: u64,
    /// The races or matches, if the values are chances of winning those.
    pub games: Option<ReviewedGames>,
    /// Everybody who has a whole round, if the goal is to win pots or money, and best play at those
    /// tables can be solved.
    pub pots: Vec<PlayerPots>,
    /// Everybody who has turns with only a score.
    pub scores: Vec<PlayerScores>,
}

/// One player's turns that have only a score. Those cannot part luck from skill.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerScores {
    /// The name in the log.
    pub player: String,
    /// How many such turns they have.
    pub turns: u64,
    /// Their mean score.
    pub mean: Estimate,
    /// The share that are busts.
    pub bust_rate: Estimate,
    /// The skill, from 0 to 100, at which `casual` is likeliest to make these scores.
    pub skill: u8,
    /// The low end of its 95% interval.
    pub skill_low: u8,
    /// The high end.
    pub skill_high: u8,
}

/// What one player took from the rounds of which a log has every turn.
///
/// A seat begins a round deserving what it would expect if everybody played best. Whatever a keep
/// loses is taken from its player, and shared equally among the others.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerPots {
    /// The name in the log.
    pub player: String,
    /// How many of those rounds they played.
    pub rounds: u64,
    /// How many of those have the dice of every turn. Any other counts as deserved as it fell.
    pub rounds_with_dice: u64,
    /// The pots that they won, a split one in part. Where the loser pays, the rounds that they did
    /// not pay for.
    pub pots: f64,
    /// The antes that they won, less those that they paid.
    pub net: f64,
    /// The pots that their play deserved, whatever the dice did. It is not known if no round has
    /// all its dice.
    pub deserved_pots: Option<f64>,
    /// The antes that it deserved. Nor is that known where pots are carried with side payments.
    pub deserved_net: Option<f64>,
}

/// The races or matches in which the graded turns were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedGames {
    /// How many rounds each has, if they are matches.
    pub match_rounds: Option<u32>,
    /// How many there are.
    pub count: u64,
    /// How many stop before their end, and are graded as far as they go.
    pub unfinished: u64,
    /// How many have more than two players. Their values are `planner`'s, and not best play's.
    pub by_planner: u64,
}

/// One player's part of a [`Review`](crate::Review). Values are means a turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayerReview {
    /// The name in the log.
    pub player: String,
    /// How many turns they played.
    pub turns: u64,
    /// How many of their rolls had more than one different keep.
    pub decisions: u64,
    /// A turn's value before its first roll.
    pub par: f64,
    /// What the dice added.
    pub luck: Estimate,
    /// What their keeps gave away.
    pub loss: Estimate,
    /// A turn's value when finished: `par + luck - loss`.
    pub result: f64,
    /// Their worst keeps, costliest first.
    pub mistakes: Vec<GradedRoll>,
    /// All their mistakes by habit, costliest first.
    pub lessons: Vec<Lesson>,
    /// How many of their dice showed each face.
    pub faces: [u64; 6],
    /// The chance that fair dice would be as uneven, by Pearson's chi-squared test. With few dice,
    /// a very small one is smaller than it should be.
    pub p_value: f64,
    /// Whether their dice are more uneven than chance explains, if there are enough to tell. With
    /// fair dice, at most 1 review in 100 says so of anybody.
    pub has_uneven_dice: Option<bool>,
}

/// One roll of a log, and the keep from it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GradedRoll {
    /// An index into [`Log::files`](crate::Log::files).
    pub file: usize,
    /// Its line there, from 1.
    pub line: usize,
    /// The dice kept from earlier rolls.
    pub kept: Dice,
    /// The dice thrown.
    pub roll: Dice,
    /// The score to beat.
    pub target: Option<Score>,
    /// The seats still to roll.
    pub after: usize,
    /// Which of the turn's rolls it is, from 1.
    pub roll_number: usize,
    /// The rolls that the first seat used, where those are the most.
    pub cap: Option<usize>,
    /// What was kept.
    pub keep: Dice,
    /// What best play keeps.
    pub best: Dice,
    /// The best keep's value, less the value before the roll.
    pub luck: f64,
    /// The best keep's value, less that of the keep made.
    pub loss: f64,
    /// In a race, the points that the player still needed. A playoff has no totals.
    pub to_go: Option<u32>,
    /// Those that the nearest of the others needed, and at least 0.
    pub rival_to_go: Option<u32>,
    /// In a race or match, how far the player was ahead of the best of the others.
    pub lead: Option<i32>,
    /// In a match, the player's turns after this one.
    pub turns_left: Option<u32>,
}

impl GradedRoll {
    pub(super) fn place_in_log(&self) -> (usize, usize, usize) {
        (self.file, self.line, self.roll_number)
    }

    pub(super) fn holding(&self) -> Holding {
        Holding { rolls: self.roll_number as u8 - 1, kept: self.kept }
    }
}
