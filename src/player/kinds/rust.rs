//! Players that another program writes in Rust, as a [`Strategy`].
//!
//! They have no text to be read from, and are exported as decision tables.

use crate::exact::{PolicyOdds, Solver};
use crate::game::{Asked, Course, Position, Rules, Sight, Situation};
use crate::message::Result;
use crate::message::words::listed;
use crate::player::kind::{Kind, Meets, Player, course_of};
use crate::player::legal;
use crate::strategy::{
    Choices, Chooser, Classes, Cover, Decision, Lanes, Play, Policy, Strategy, Walk, Walkable,
};

const FIX: &str = "keep at least one die, and only one of the position's legal keeps";

struct RustStrategy(Box<dyn Strategy + Send + Sync>);

impl Player {
    /// A strategy written in Rust.
    pub fn from_strategy(label: &str, strategy: impl Strategy + Send + Sync + 'static) -> Self {
        Self::new(label, RustStrategy(Box::new(strategy)))
    }
}

impl RustStrategy {
    /// Goes through every position that it can reach, for what it asks of them.
    fn ask_everywhere(
        &self,
        label: &str,
        rules: &Rules,
        situations: &[Situation],
        asked: &Asked,
    ) -> Result<()> {
        for &situation in situations {
            Play::of_choices(course_of(self, rules, situation), Cover::Reached, |from, roll| {
                let position = Position::at(rules, from, roll, situation);
                self.choices(label, &Position { asked: Some(asked), ..position })
            })?;
        }
        Ok(())
    }

    /// Asks again, since a policy can hold only one answer for a position.
    fn confirm(&self, label: &str, position: &Position<'_>, first: &Choices) -> Result<()> {
        let second = self.choices(label, position)?;
        if second == *first {
            return Ok(());
        }
        let keeps = |choices: &Choices| listed(choices.iter().map(|&(keep, _)| keep), "or");
        let first = keeps(first);
        let second = keeps(&second);
        Err(legal::refusal(
            label,
            format!("keeps {first} from {position}, and {second} when asked again"),
            "make the keep depend on the position alone, or give weights in `choices`",
        ))
    }
}

impl Kind for RustStrategy {
    fn chooser<'a>(
        &'a self,
        label: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        Ok(Box::new(move |from, roll| {
            self.choices(label, &Position::at(rules, from, roll, situation))
        }))
    }

    fn choices(&self, label: &str, position: &Position<'_>) -> Result<Choices> {
        if position.course().is_forced(position.holding, position.roll) {
            return Ok(vec![(position.roll, 1.0)]);
        }
        // A policy has no room for everybody's totals, so a stepped game must not show them either.
        let told = Position { board: None, ..*position };
        legal::checked(label, position, self.0.choices(&told), || FIX.to_owned())
    }

    /// Code that never asks for a total cannot depend on it. Once it is shown one it may ask for
    /// another, so it is tried again until it asks for nothing new.
    fn sight(&self, label: &str, rules: &Rules, meets: Meets<'_>) -> Result<Sight> {
        let asked = Asked::default();
        let mut sight = Sight::NONE;
        loop {
            self.ask_everywhere(label, rules, &meets(sight)?, &asked)?;
            // Trying it with the others' totals would take as long as compiling it.
            if asked.sight().sees_others() {
                return Ok(Sight::ALL);
            }
            if asked.sight() == sight {
                return Ok(sight);
            }
            sight = asked.sight();
        }
    }

    fn counts_rolls(&self) -> bool {
        self.0.counts_rolls()
    }

    fn policy(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        Policy::compile(self, label, solver.rules(), situations, &solver.watch).map(Some)
    }

    fn odds(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<PolicyOdds>> {
        PolicyOdds::of_written(self, label, solver.rules(), situations, &solver.watch).map(Some)
    }
}

impl Walkable for RustStrategy {
    fn course<'a>(&self, rules: &'a Rules, situation: Situation) -> Course<'a> {
        course_of(self, rules, situation)
    }

    /// There is no knowing what the code looks at.
    fn classes(&self, _: &str, _: &Rules, situations: &[Situation]) -> Result<Classes> {
        Ok(Classes::by(situations, |situation| situation))
    }

    fn walk(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        let clock = self.course(walk.rules, walk.situations[0]).clock;
        let mut answers = Vec::new();
        let ask = |position| {
            let choices = self.choices(walk.label, &position)?;
            answers.push((position, choices.clone()));
            Ok(choices)
        };
        walk.each_position(clock, ask, visit)?;
        // Backwards, so that no counter or cycle can be at the same point both times.
        for (position, first) in answers.iter().rev() {
            self.confirm(walk.label, position, first)?;
        }
        Ok(())
    }
}
