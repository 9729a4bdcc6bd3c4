//! A player, and the one trait behind it: "your weighted keeps in this situation".

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use crate::exact::{PolicyOdds, Solver};
use crate::game::{Course, Dice, Face, Holding, Position, Rules, Scoreboard, Sight, Situation};
use crate::message::Result;
use crate::strategy::keep::{KeepFile, Param};
use crate::strategy::{Choices, Chooser, Classes, Cover, Play, Policy, size};

/// A strategy of any kind, with the label that results show for it.
///
/// ```
/// use midnight_sim::{Player, Position, Rules, Score};
///
/// let rules = Rules::default();
/// let position = Position::new(&rules, "".parse()?, "666632".parse()?)?;
/// let greedy = Player::built_in("greedy")?;
/// assert_eq!(greedy.keep(&position)?.to_string(), "6666");
///
/// let facing_23 = position.with_target(Score::Points(23))?;
/// assert_eq!(Player::optimal().keep(&facing_23)?.to_string(), "666");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone)]
pub struct Player {
    pub(crate) label: String,
    pub(crate) kind: Arc<dyn Kind>,
}

/// A kind of player. Only [`Self::chooser`] must be written: by default the rest is worked out from
/// it, or is absent. A `label` names the player in errors.
pub(crate) trait Kind: Any + Send + Sync {
    /// Answers for any position of one situation with legal keeps and their chances, likeliest
    /// first.
    fn chooser<'a>(
        &'a self,
        label: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>>;

    /// The same for the turn of a race or match that stands so.
    fn chooser_on<'a>(
        &'a self,
        label: &'a str,
        rules: &'a Rules,
        board: &Scoreboard,
    ) -> Result<Chooser<'a>> {
        self.chooser(label, rules, board.situation(rules))
    }

    /// The same for one position, which may know more of its round than the situation says.
    fn choices(&self, label: &str, position: &Position<'_>) -> Result<Choices> {
        let choose = match position.board {
            Some(board) => self.chooser_on(label, position.rules, board)?,
            None => self.chooser(label, position.rules, position.situation)?,
        };
        choose(position.holding, position.roll)
    }

    // What it looks at.

    /// The situation without the parts that this kind ignores. Where those are equal, the default
    /// [`Self::policy`] makes only one play.
    fn reads(&self, situation: Situation) -> Situation {
        situation.without_totals()
    }

    /// Which totals it reads in a race or match. It is compiled for each value of those alone.
    /// `meets` lists the game's situations, for a kind that can find out only by trying them.
    fn sight(&self, _label: &str, _rules: &Rules, _meets: Meets<'_>) -> Result<Sight> {
        Ok(Sight::NONE)
    }

    /// Whether it looks at the number of the roll.
    fn counts_rolls(&self) -> bool {
        false
    }

    /// What must be solved before it can choose.
    fn needs(&self) -> Needs {
        Needs::Nothing
    }

    // Compiling.

    /// Its keeps in every position that it can reach in one situation.
    fn play(&self, label: &str, rules: &Rules, situation: Situation) -> Result<Play> {
        let choose = self.chooser(label, rules, situation)?;
        Play::of_choices(course_of(self, rules, situation), Cover::Reached, choose)
    }

    /// Its plays in all these situations, or none if it needs [the company](Needs::Company).
    fn policy(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        self.policy_by_asking(label, solver, situations).map(Some)
    }

    /// The same for those who only play it or need its odds. A crowd's then has its
    /// [members](Policy::members) and no plays of its own, which are slow to blend.
    fn unblended_policy(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        self.policy(label, solver, situations)
    }

    /// The plain way to make a policy: a play for each situation that it can tell from the others.
    fn policy_by_asking(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Policy> {
        let classes = Classes::by(situations, |situation| self.reads(situation));
        let play = |situation| self.play(label, solver.rules(), situation);
        Policy::of_plays(label, classes, &solver.watch, play)
    }

    /// The odds of its policy, which a kind may know how to find without making it.
    fn odds(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<PolicyOdds>> {
        let policy = self.unblended_policy(label, solver, situations)?;
        Ok(policy.map(|policy| PolicyOdds::of_policy(&policy, solver.rules())))
    }

    /// Refuses at once if compiling for all these situations would take too long.
    fn check_effort(&self, _label: &str, _rules: &Rules, _situations: &[Situation]) -> Result<()> {
        Ok(())
    }

    /// The advice for a policy that is forecast to be too large.
    fn fix_for_size(&self) -> &'static str {
        size::FEWER_SEATS
    }

    // What it is made of.

    /// Whether `other` is known to be the same strategy. A player and its clones always are.
    fn plays_like(&self, _other: &dyn Any) -> bool {
        false
    }

    /// Its parameters, if it is a kind that can have any.
    fn params(&self) -> Option<&[Param]> {
        None
    }

    /// The same strategy with those parameters at other values.
    fn with_params(&self, _params: &[Param]) -> Option<Arc<dyn Kind>> {
        None
    }

    /// For a kind whose one parameter is a dial from weak to strong, the name that loads it.
    fn name_if_it_has_a_dial(&self) -> Option<&str> {
        None
    }

    /// Its rules in the keep language, for cards and searches.
    fn keep_file(&self) -> Option<&KeepFile> {
        None
    }

    /// The players of whom it draws one before each turn, each with its share.
    fn members(&self) -> &[(Player, f64)] {
        &[]
    }

    /// Refuses to be drawn as a member of a crowd.
    fn check_joins_crowd(&self) -> Result<()> {
        Ok(())
    }

    // Explaining and exporting.

    /// Traces its keeps in one situation back to the lines of its file.
    fn reasons<'a>(&'a self, _rules: &'a Rules, _situation: Situation) -> Reasons<'a> {
        Box::new(|_, _, _| Vec::new())
    }

    /// The `strategy` of an exported module, whose JavaScript must know its `kind`. With none, it
    /// is exported as a decision table.
    fn exported(&self, _rules: &Rules, _export_other: Exporter<'_>) -> Result<Option<Value>> {
        Ok(None)
    }
}

/// What must be solved before a kind can choose, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Needs {
    /// Nothing that differs from one target or seat to the next.
    Nothing,
    /// The [usual values](super::person::usual_values) of each situation. Its weights then differ
    /// in every one, so its policy is large.
    UsualValues,
    /// The whole game, with everybody else at the table. It has no policy until then.
    Company,
}

/// For a holding, a roll and a keep from it, gives each die of the keep in the order that it was
/// kept, with the line of the file that most likely kept it.
pub(crate) type Reasons<'a> = Box<dyn Fn(Holding, Dice, Dice) -> Vec<(Face, usize)> + 'a>;

/// Gives the situations that a seat can meet, as far as they are in some sight.
pub(crate) type Meets<'a> = &'a dyn Fn(Sight) -> Result<Vec<Situation>>;

/// Gives any other player as an exported module has it.
pub(crate) type Exporter<'a> = &'a dyn Fn(&Player) -> Result<Value>;

/// The course of a kind's turns in a situation.
pub(super) fn course_of<'a>(
    kind: &(impl Kind + ?Sized),
    rules: &'a Rules,
    situation: Situation,
) -> Course<'a> {
    Course::new(rules, situation.cap).counting(kind.counts_rolls())
}

impl Player {
    pub(super) fn new(label: &str, kind: impl Kind) -> Self {
        Self { label: label.to_owned(), kind: Arc::new(kind) }
    }

    /// The label that results show. Two players may have the same one.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The same player under another label.
    #[must_use]
    pub fn with_label(self, label: &str) -> Self {
        Self { label: label.to_owned(), ..self }
    }

    /// Whether the two are known to be one strategy, whatever their labels.
    pub fn plays_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.kind, &other.kind) || self.kind.plays_like(&*other.kind)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("label", &self.label).finish_non_exhaustive()
    }
}
