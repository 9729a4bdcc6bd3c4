//! What a player of any kind keeps: in one position, in one situation, or in all those of a run.

use super::forecast;
use super::kind::{Player, course_of};
use crate::exact::{PolicyOdds, Solver};
use crate::game::{
    Course, Cup, Dice, Face, Game, Holding, Position, Rules, Scoreboard, Sight, Situation,
};
use crate::message::Result;
use crate::strategy::{Chooser, Play, Policy};

impl Player {
    /// The dice that this player is likeliest to keep from the position's roll. A player who leaves
    /// anything to chance plays differently from this, so use [`Self::draw`] to seat it in a game.
    ///
    /// Best play takes every other seat to play best too, and one of them to hold the target
    /// unless the position says otherwise. Ties are as an [`Advisor`](crate::Advisor)
    /// takes them. With no target and nobody to come, it plays for the best mean score. With a
    /// [`Scoreboard`] of two it plays for the race or match, and [`Self::planner`] does for any
    /// number. It solves each table only once.
    pub fn keep(&self, position: &Position<'_>) -> Result<Dice> {
        let (likeliest, _) = self.choices(position)?[0];
        Ok(likeliest)
    }

    /// The dice that this player keeps this time: one of its [choices](Self::choices), drawn by
    /// [`Cup::choose`]. The draw changes none of the cup's dice.
    ///
    /// ```
    /// use midnight_sim::{Cup, Player, Position, Rules};
    ///
    /// let rules = Rules::default();
    /// let bot = Player::from_keep("bot", "keep all if chance(25)\notherwise keep highest")?;
    /// let position = Position::new(&rules, "1466".parse()?, "52".parse()?)?;
    /// let keep = bot.draw(&position, &mut Cup::new(1))?;
    /// assert!(keep == "5".parse()? || keep == "25".parse()?);
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn draw(&self, position: &Position<'_>, cup: &mut Cup) -> Result<Dice> {
        let choices = self.choices(position)?;
        // There is always a choice, and keeping the whole roll is always legal.
        Ok(cup.choose(&choices).copied().unwrap_or(position.roll()))
    }

    /// Each keep that it may make with its chance, likeliest first. A crowd answers for its members
    /// as often as each would hold the kept dice.
    ///
    /// ```
    /// use midnight_sim::{Cup, Player, Position, Rules};
    ///
    /// let rules = Rules::default();
    /// let bot = Player::from_keep("bot", "keep all if chance(25)\notherwise keep highest")?;
    /// let choices = bot.choices(&Position::new(&rules, "1466".parse()?, "52".parse()?)?)?;
    /// assert_eq!(choices, [("5".parse()?, 0.75), ("25".parse()?, 0.25)]);
    /// assert!(Cup::new(1).choose(&choices).is_some());
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn choices(&self, position: &Position<'_>) -> Result<Vec<(Dice, f64)>> {
        self.kind.choices(&self.label, position)
    }

    /// The course of its turns in a situation.
    pub(crate) fn course<'a>(&self, rules: &'a Rules, situation: Situation) -> Course<'a> {
        course_of(&*self.kind, rules, situation)
    }

    /// Answers for any position of one situation.
    pub(crate) fn chooser<'a>(
        &'a self,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        self.kind.chooser(&self.label, rules, situation)
    }

    /// The same for the turn of a race or match that stands so.
    pub(crate) fn chooser_on<'a>(
        &'a self,
        rules: &'a Rules,
        board: &Scoreboard,
    ) -> Result<Chooser<'a>> {
        self.kind.chooser_on(&self.label, rules, board)
    }

    /// Which totals it reads in a game, from the `own` of so many `seats`.
    pub(crate) fn sight(
        &self,
        rules: &Rules,
        game: Game,
        seats: usize,
        own: &[usize],
    ) -> Result<Sight> {
        if !matches!(game, Game::Contest { .. }) {
            return Ok(Sight::NONE);
        }
        self.kind.sight(&self.label, rules, &|sight| game.situations(rules, seats, own, sight))
    }

    /// The situations that it must be compiled for there.
    pub(crate) fn situations(
        &self,
        rules: &Rules,
        game: Game,
        seats: usize,
        own: &[usize],
    ) -> Result<Vec<Situation>> {
        game.situations(rules, seats, own, self.sight(rules, game, seats, own)?)
    }

    /// Its keeps in every position that it can reach in one situation.
    pub(crate) fn play(&self, rules: &Rules, situation: Situation) -> Result<Play> {
        self.kind.play(&self.label, rules, situation)
    }

    /// Its plays in these situations, unless they depend on the company, as `optimal`'s do.
    pub(crate) fn policy(
        &self,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        forecast::check_size(self, solver.rules(), situations)?;
        self.kind.policy(&self.label, solver, situations)
    }

    /// The same, but a crowd's has only its members' plays. That is enough for the kernel and for
    /// [`PolicyOdds::of_policy`].
    pub(crate) fn unblended_policy(
        &self,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        forecast::check_size(self, solver.rules(), situations)?;
        self.kind.unblended_policy(&self.label, solver, situations)
    }

    /// The odds of those plays.
    pub(crate) fn odds(
        &self,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<PolicyOdds>> {
        forecast::check_size(self, solver.rules(), situations)?;
        self.kind.odds(&self.label, solver, situations)
    }

    /// For a holding, a roll and a keep from it, gives each die of the keep in the order that it
    /// was kept, with the line of the file that most likely kept it. A forced keep has no reasons.
    pub(crate) fn reasons<'a>(
        &'a self,
        rules: &'a Rules,
        situation: Situation,
    ) -> impl Fn(Holding, Dice, Dice) -> Vec<(Face, usize)> + 'a {
        let course = self.course(rules, situation);
        let reasons = self.kind.reasons(rules, situation);
        move |from, roll, keep| {
            if course.is_forced(from, roll) { Vec::new() } else { reasons(from, roll, keep) }
        }
    }
}
