//! A strategy with a name.

use std::fmt;
use std::sync::Arc;

use super::advise;
use super::roster::Roster;
use crate::error::Result;
use crate::exact::{Payoff, Solver};
use crate::game::{Dice, Face, Position, Rules, Situation};
use crate::strategy::keep::{Interpreter, KeepFile, SIZE_LIMIT};
use crate::strategy::{Policy, Strategy, WrittenStrategy};

/// A strategy of any kind, with the label that results show for it.
///
/// ```
/// use midnight_sim::{Player, Position, Rules, Score};
///
/// let rules = Rules::default();
/// let position = Position::new(&rules, "".parse()?, "666632".parse()?)?;
/// let greedy = Player::load("greedy", &rules)?;
/// assert_eq!(greedy.keep(&position)?.to_string(), "6666");
///
/// let facing_23 = position.with_target(Score::Points(23))?;
/// assert_eq!(Player::optimal().keep(&facing_23)?.to_string(), "666");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone)]
pub struct Player {
    pub(crate) label: String,
    /// The label without its ` #2`. Players with the same name play alike.
    pub(crate) name: String,
    pub(crate) strategy: AnyStrategy,
}

#[derive(Clone)]
pub(crate) enum AnyStrategy {
    Written(WrittenStrategy),
    BestMean,
    Optimal,
}

impl Player {
    pub(crate) fn new(name: &str, strategy: AnyStrategy) -> Self {
        Self { label: name.to_owned(), name: name.to_owned(), strategy }
    }

    /// A strategy as the command line names it: `greedy`, `house:gamble_at=21`, `my/bot.keep` or
    /// `table.csv`. A name is looked for in `./strategies/`, then among those built in. A
    /// decision table is read under `rules`, and must be played under the same.
    pub fn load(argument: &str, rules: &Rules) -> Result<Self> {
        Roster::default().load(argument, rules)
    }

    /// A strategy in the keep language.
    pub fn from_keep(label: &str, text: &str) -> Result<Self> {
        SIZE_LIMIT.check(label, text.len() as u64)?;
        Ok(Self::of_file(label, KeepFile::parse(label, text.into())?))
    }

    /// A strategy written in Rust.
    pub fn from_strategy(label: &str, strategy: impl Strategy + Send + Sync + 'static) -> Self {
        Self::new(label, AnyStrategy::Written(WrittenStrategy::Rust(Arc::new(strategy))))
    }

    /// Best play.
    pub fn optimal() -> Self {
        Self::new("optimal", AnyStrategy::Optimal)
    }

    pub(crate) fn of_file(label: &str, file: KeepFile) -> Self {
        Self::new(label, AnyStrategy::Written(WrittenStrategy::Keep(file)))
    }

    /// The label that results show.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The dice that this player keeps from the position's roll.
    ///
    /// Best play takes one seat to hold the target and every other seat to play best too. Ties
    /// are split unless the rules say otherwise. With no target and nobody to come, it plays for
    /// the best mean score.
    pub fn keep(&self, position: &Position<'_>) -> Result<Dice> {
        match &self.strategy {
            AnyStrategy::Written(written) => written.keep(&self.label, position),
            AnyStrategy::BestMean => {
                advise::best_keep(&Position { situation: Situation::SOLO, ..*position })
            }
            AnyStrategy::Optimal => advise::best_keep(position),
        }
    }

    /// The policy of a player whose play does not depend on the company: any but `optimal`.
    pub(crate) fn policy(
        &self,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        let rules = solver.rules();
        match &self.strategy {
            AnyStrategy::Written(written) => {
                Policy::compile(written, &self.label, rules, situations, &solver.watch).map(Some)
            }
            AnyStrategy::BestMean => {
                Ok(Some(Policy::always(solver.solve(&Payoff::merit(rules)).play, situations)))
            }
            AnyStrategy::Optimal => Ok(None),
        }
    }

    /// For kept dice and a roll, gives each die of the keep in the order that it was kept, with
    /// the line of the file that kept it.
    pub(crate) fn reasons<'a>(
        &'a self,
        rules: &'a Rules,
        situation: &'a Situation,
    ) -> impl Fn(Dice, Dice) -> Vec<(Face, usize)> + 'a {
        let interpreter = self
            .keep_file()
            .map(|file| Interpreter::new(file, rules, std::slice::from_ref(situation)));
        move |kept, roll| match (&interpreter, &self.strategy) {
            (Some(interpreter), _) => interpreter.explain(kept, roll).dice,
            (_, AnyStrategy::Written(WrittenStrategy::Table(table))) => {
                let row = table.row(kept, roll, *situation);
                row.iter()
                    .flat_map(|row| row.keep.faces().map(|face| (face, row.line as usize)))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn keep_file(&self) -> Option<&KeepFile> {
        match &self.strategy {
            AnyStrategy::Written(WrittenStrategy::Keep(file)) => Some(file),
            _ => None,
        }
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("label", &self.label).finish_non_exhaustive()
    }
}

/// Gives each repeated label its ` #2`, ` #3`.
pub(crate) fn number_repeats(players: &mut [Player]) {
    let mut taken = rustc_hash::FxHashSet::default();
    for player in players {
        let numbered = (2..).map(|number| format!("{} #{number}", player.name));
        let mut labels = std::iter::once(player.name.clone()).chain(numbered);
        player.label = labels.find(|label| taken.insert(label.clone())).unwrap_or_default();
    }
}
