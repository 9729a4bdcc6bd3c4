//! A strategy's decisions for one situation.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::choices::{Choices, join_equal_keeps};
use super::decision::{Decision, by_position, empty_rows};
use super::mix::{Mix, MixKey};
use crate::game::{Clock, Course, Dice, Hands, Holding, Rules};
use crate::message::Result;

/// About as many as a person has in one play of Midnight.
const CHOICES_A_PLAY: usize = 1 << 16;

/// What to keep in every position that a turn can reach. Only legal keeps get in.
#[derive(Debug)]
pub(crate) enum Play {
    Listed(Listing),
    Mixed(Mix),
    /// Solved play needs only an order of preference among hands, a few hundred bytes: it makes
    /// the keep that leads to the most preferred one.
    Preferring {
        hands: Arc<Hands>,
        preference: Box<[i16]>,
    },
}

/// A row for each holding that play reaches, with an entry for each roll.
#[derive(Debug)]
pub(crate) struct Listing {
    clock: Clock,
    /// Where each holding's row begins in `held`.
    rows: Vec<u32>,
    held: Vec<Dice>,
}

/// Which positions a play is made for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cover {
    Reached,
    All,
}

/// What is equal for equal plays with one clock.
#[derive(PartialEq, Eq, Hash)]
enum PlayKey<'a> {
    Listed(&'a [Dice]),
    Mixed(MixKey<'a>),
    Preferring(&'a [i16]),
}

impl Listing {
    /// The alternatives of each position must all hold the same dice.
    fn new(clock: Clock, decisions: &[Decision]) -> Self {
        let mut rows = empty_rows(decisions);
        let mut held = Vec::with_capacity(decisions.len());
        for alternatives in by_position(decisions) {
            let decision = alternatives[0];
            let row = &mut rows[decision.from.index()];
            *row = (*row).min(held.len() as u32);
            held.push(decision.held);
        }
        Self { clock, rows, held }
    }
}

impl Play {
    /// `decisions` come holding by holding, and for each of them roll by roll.
    pub fn of_decisions(clock: Clock, decisions: &[Decision]) -> Self {
        let differ = |alternatives: &[Decision]| {
            alternatives.iter().any(|other| other.held != alternatives[0].held)
        };
        if !by_position(decisions).any(differ) {
            return Self::Listed(Listing::new(clock, decisions));
        }
        let mut mix = Mix::new(clock, decisions.len());
        let mut choices = Choices::new();
        for alternatives in by_position(decisions) {
            choices.clear();
            choices.extend(alternatives.iter().map(|decision| (decision.held, decision.weight)));
            join_equal_keeps(&mut choices);
            mix.add_position(alternatives[0].from, &mut choices);
        }
        Self::Mixed(mix.shrunk())
    }

    /// Asks `choose` for the different keeps from each position's holding and roll.
    pub fn of_choices(
        course: Course<'_>,
        cover: Cover,
        choose: impl Fn(Holding, Dice) -> Result<Choices>,
    ) -> Result<Self> {
        let Course { rules, clock, .. } = course;
        let mut reached = vec![cover == Cover::All; clock.room(rules)];
        reached[Holding::START.index()] = true;
        let mut mix = Mix::new(clock, CHOICES_A_PLAY);
        let mut has_chance = false;
        for from in course.holdings() {
            if !reached[from.index()] {
                continue;
            }
            for roll in Dice::of_size(rules.dice() - from.kept.len()) {
                let mut choices = choose(from, roll)?;
                debug_assert!((1..choices.len()).all(|later| {
                    choices[..later].iter().all(|(keep, _)| *keep != choices[later].0)
                }));
                has_chance |= choices.len() > 1;
                for (dice, _) in &mut choices {
                    *dice = from.kept.plus(*dice);
                    reached[clock.next(from, *dice).index()] = true;
                }
                mix.add_position(from, &mut choices);
            }
        }
        if has_chance {
            return Ok(Self::Mixed(mix.shrunk()));
        }
        let (rows, held) = mix.shrunk().into_rows();
        Ok(Self::Listed(Listing { clock, rows, held }))
    }

    /// Whether it tells rolls apart by their number. It may be asked about a holding that is
    /// counted more finely.
    pub fn clock(&self) -> Clock {
        match self {
            Self::Listed(listing) => listing.clock,
            Self::Mixed(mix) => mix.clock,
            Self::Preferring { hands, .. } => hands.clock(),
        }
    }

    /// All the dice held after the likeliest keep from `roll`. This play must be able to reach
    /// `from`.
    #[inline]
    pub fn hold(&self, from: Holding, roll: Dice) -> Dice {
        match self {
            Self::Listed(Listing { clock, rows, held }) => {
                held[rows[clock.sees(from).index()] as usize + roll.place()]
            }
            Self::Mixed(mix) => mix.likeliest(from, roll.place()),
            Self::Preferring { hands, preference } => {
                let options = hands.course().keeps(from, roll).map(|keep| from.after(keep));
                let preferred = options.max_by_key(|&next| preference[hands.of(next).index()]);
                preferred.unwrap_or(from).kept
            }
        }
    }

    /// The same after whichever keep `draw` falls on.
    pub fn draw(&self, from: Holding, roll: Dice, draw: u32) -> Dice {
        match self {
            Self::Mixed(mix) => mix.draw(from, roll.place(), draw),
            _ => self.hold(from, roll),
        }
    }

    /// Gives `visit` each set of dice that may be held after `roll`, and its chance.
    #[inline(always)]
    pub fn each_choice(&self, from: Holding, roll: Dice, mut visit: impl FnMut(Dice, f64)) {
        match self {
            Self::Mixed(mix) => {
                for (held, weight) in mix.choices(from, roll.place()) {
                    visit(held, weight);
                }
            }
            _ => visit(self.hold(from, roll), 1.0),
        }
    }

    pub fn choices(&self, from: Holding, roll: Dice) -> Choices {
        let mut choices = Choices::new();
        self.each_choice(from, roll, |held, weight| choices.push((held.minus(from.kept), weight)));
        choices
    }

    /// How much solved play likes a holding. Other play has no opinion.
    pub fn preference_for(&self, holding: Holding) -> i16 {
        match self {
            Self::Listed(_) | Self::Mixed(_) => 0,
            Self::Preferring { hands, preference } => preference[hands.of(holding).index()],
        }
    }

    /// Every decision that a turn can reach, in order, as a clock at least as fine as its own sees
    /// them.
    pub fn decisions(&self, rules: &Rules, clock: Clock) -> Vec<Decision> {
        let mut reached = vec![false; clock.room(rules)];
        reached[Holding::START.index()] = true;
        let mut decisions = Vec::new();
        for from in clock.unfinished(rules) {
            if !reached[from.index()] {
                continue;
            }
            for roll in Dice::of_size(rules.dice() - from.kept.len()) {
                self.each_choice(from, roll, |held, weight| {
                    reached[clock.next(from, held).index()] = true;
                    decisions.push(Decision { from, roll, held, weight });
                });
            }
        }
        decisions
    }

    /// The chance that a turn comes to each holding, likewise.
    pub fn reach(&self, rules: &Rules, clock: Clock) -> Vec<f64> {
        let mut reach = vec![0.0; clock.room(rules)];
        reach[Holding::START.index()] = 1.0;
        for from in clock.unfinished(rules) {
            let chance = reach[from.index()];
            if chance == 0.0 {
                continue;
            }
            for roll in Dice::of_size(rules.dice() - from.kept.len()) {
                self.each_choice(from, roll, |held, weight| {
                    reach[clock.next(from, held).index()] += chance * roll.chance() * weight;
                });
            }
        }
        reach
    }

    /// How many keeps it has among which chance chooses.
    pub fn choice_count(&self) -> usize {
        if let Self::Mixed(mix) = self { mix.choice_count() } else { 0 }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Listed(Listing { rows, held, .. }) => 4 * rows.len() + 2 * held.len(),
            Self::Mixed(mix) => mix.bytes(),
            Self::Preferring { preference, .. } => 2 * preference.len(),
        }
    }

    fn key(&self) -> PlayKey<'_> {
        match self {
            Self::Listed(listing) => PlayKey::Listed(&listing.held),
            Self::Mixed(mix) => PlayKey::Mixed(mix.key()),
            Self::Preferring { preference, .. } => PlayKey::Preferring(preference),
        }
    }
}

/// Under one set of rules.
impl PartialEq for Play {
    fn eq(&self, other: &Self) -> bool {
        self.clock() == other.clock() && self.key() == other.key()
    }
}

impl Eq for Play {}

impl Hash for Play {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
