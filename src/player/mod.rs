//! Players: a strategy of any kind, with a label. `roster` finds them by name.

mod built_in;
pub(crate) mod naming;
pub(crate) mod roster;

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::exact::{Payoff, Solver};
use crate::game::{Dice, Face, Rules, Situation};
use crate::strategy::keep::{self, Interpreter, KeepFile, Param};
use crate::strategy::table::{self, DecisionTable};
use crate::strategy::{Policy, Strategy, WrittenStrategy};
use crate::words::quoted;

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
    pub(crate) strategy: AnyStrategy,
}

#[derive(Clone)]
pub(crate) enum AnyStrategy {
    Written(WrittenStrategy),
    BestMean,
    Optimal,
}

impl Player {
    pub(crate) fn new(label: &str, strategy: AnyStrategy) -> Self {
        Self { label: label.to_owned(), strategy }
    }

    /// A strategy in the keep language.
    pub fn from_keep(label: &str, text: &str) -> Result<Self> {
        keep::SIZE_LIMIT.check(label, text.len() as u64)?;
        Ok(Self::of_file(label, KeepFile::parse(label, text.into())?))
    }

    /// A decision table in CSV. It can be played only under the rules that it is read under.
    pub fn from_table(label: &str, csv: &str, rules: &Rules) -> Result<Self> {
        table::SIZE_LIMIT.check(label, csv.len() as u64)?;
        let table = Arc::new(DecisionTable::parse(label, csv, rules)?);
        Ok(Self::new(label, AnyStrategy::Written(WrittenStrategy::Table(table))))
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

    /// The label that results show. Two players may have the same one.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The same player under another label.
    #[must_use]
    pub fn with_label(self, label: &str) -> Self {
        Self::new(label, self.strategy)
    }

    /// The strategy's parameters, in the order that they were declared.
    pub fn params(&self) -> &[Param] {
        self.keep_file().map_or(&[], KeepFile::params)
    }

    /// The same player with another value for one parameter.
    pub fn with_param(mut self, name: &str, value: i64) -> Result<Self> {
        let AnyStrategy::Written(WrittenStrategy::Keep(file)) = &mut self.strategy else {
            return Err(Error::input(
                format!("{} has no parameters to set", quoted(&self.label)),
                "only keep files have parameters",
            ));
        };
        file.set(name, value).map(|()| self)
    }

    /// The text of its keep file with the parameters as they are now, if it has one.
    pub fn keep_text(&self) -> Option<String> {
        self.keep_file().map(KeepFile::to_text)
    }

    /// Each line of its keep file without the comment, for results that name lines.
    pub fn lines(&self) -> Vec<String> {
        self.keep_file().map(KeepFile::lines).unwrap_or_default()
    }

    /// Whether the two are known to be one strategy, whatever their labels.
    pub fn plays_like(&self, other: &Self) -> bool {
        match (&self.strategy, &other.strategy) {
            (AnyStrategy::Written(own), AnyStrategy::Written(other)) => own.plays_like(other),
            (own, other) => std::mem::discriminant(own) == std::mem::discriminant(other),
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
        let situations = std::slice::from_ref(situation);
        let interpreter = self.keep_file().map(|file| Interpreter::new(file, rules, situations));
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
