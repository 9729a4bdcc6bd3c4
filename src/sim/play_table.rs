//! Plays, expanded so that a turn is five lookups with no branch.
//!
//! A row stands for some kept dice and holds, for each slot, the row that comes next. The row for
//! two dice left also covers the last die, and holds final ranks. Equal rows are stored once, so
//! plays that differ only now and then share most of their memory.

use std::hint::select_unpredictable;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::dealing::{BLOCK, SLOTS, Turns, rolls_by_slot};
use super::{Kernel, reference};
use crate::game::{DICE_SETS, Dice, Face, MOST_DICE, MOST_RANKS, Rank, Rules};
use crate::strategy::Play;

/// A row begins at its state times this, so 16-bit states reach half a million entries.
const GRAIN: usize = 8;
const STATES: usize = 1 << 16;
/// Any state and any slot stay inside, so lookups need no bounds check.
const ENTRIES: usize = (GRAIN + 1) * STATES;

/// Where a turn stands. Rows with more dice left have higher states.
pub(crate) type State = u16;
/// The start of a play that did not fit.
const UNEXPANDED: State = 0;

/// Some plays, as many as fit expanded. The rest are played die by die.
pub(crate) struct PlayTable {
    rules: Rules,
    plays: Arc<[Arc<Play>]>,
    starts: Vec<State>,
    all_expanded: bool,
    entries: Box<[State; ENTRIES]>,
    /// The lowest state with each number of dice left.
    floors: [State; MOST_DICE + 1],
}

impl PlayTable {
    /// Expands the plays that `wanted` lists, in its order, until the table is full.
    pub fn new(
        rules: &Rules,
        plays: Arc<[Arc<Play>]>,
        wanted: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut rows = Rows::default();
        let mut roots = vec![None; plays.len()];
        for play in wanted {
            if roots[play].is_none() {
                let counts = rows.levels.each_ref().map(FxHashMap::len);
                let root = rows.add(&plays[play], rules, Dice::NONE, &mut [None; DICE_SETS]);
                if rows.floors()[MOST_DICE + 1] >= STATES {
                    rows.levels.iter_mut().zip(counts).for_each(|(level, count)| {
                        level.retain(|_, row| usize::from(*row) < count)
                    });
                    break;
                }
                roots[play] = Some(root);
            }
        }
        let floors = rows.floors();
        let state = |row: Row| (floors[row.left()] + row.number() * width(row.left())) as State;
        let mut entries = bytemuck::zeroed_box::<[State; ENTRIES]>();
        for (left, level) in rows.levels.iter().enumerate() {
            for (row, &number) in level {
                let start = usize::from(state(Row::new(left, number))) * GRAIN;
                entries[start..]
                    .iter_mut()
                    .zip(row)
                    .for_each(|(entry, &next)| *entry = state(next));
            }
        }
        Self {
            rules: rules.clone(),
            plays,
            all_expanded: roots.iter().all(Option::is_some),
            starts: roots.into_iter().map(|root| root.map_or(UNEXPANDED, state)).collect(),
            entries,
            floors: std::array::from_fn(|left| floors[left] as State),
        }
    }

    /// The state that a play starts in, if every play has one.
    pub fn start(&self, play: usize) -> Option<State> {
        self.all_expanded.then(|| self.starts[play])
    }

    /// Plays each turn with the play that `choose` gives for it.
    #[inline(always)]
    pub fn play(
        &self,
        kernel: Kernel,
        dice: Turns<'_>,
        choose: impl Fn(usize) -> usize,
        ranks: &mut [Rank],
    ) {
        let mut states = [0; BLOCK];
        let states = &mut states[..dice.len()];
        states.iter_mut().enumerate().for_each(|(turn, state)| *state = self.starts[choose(turn)]);
        if !self.all_expanded && states.iter().all(|&state| state == UNEXPANDED) {
            ranks.fill(Rank::BUST);
        } else {
            self.play_from(kernel, dice, states, ranks);
        }
        if !self.all_expanded {
            for turn in (0..dice.len()).filter(|&turn| self.starts[choose(turn)] == UNEXPANDED) {
                ranks[turn] = reference::play_turn(
                    &self.plays[choose(turn)],
                    &self.rules,
                    dice,
                    turn,
                    |_, _, _| {},
                );
            }
        }
    }

    /// Plays each turn from its starting state, a level at a time across all of them.
    pub fn play_from(
        &self,
        kernel: Kernel,
        dice: Turns<'_>,
        states: &mut [State],
        ranks: &mut [Rank],
    ) {
        let entries = &*self.entries;
        let step =
            |state: State, slot: u16| entries[usize::from(state) * GRAIN + usize::from(slot)];
        kernel.run(
            #[inline(always)]
            || {
                let top = self.rules.dice();
                for left in (3..=top).rev() {
                    let floor = self.floors[left];
                    for (state, &slot) in states.iter_mut().zip(dice.slots(left)) {
                        // A turn that has kept its way past this level waits.
                        *state = select_unpredictable(*state >= floor, step(*state, slot), *state);
                    }
                }
                for ((rank, &state), &slot) in ranks.iter_mut().zip(&*states).zip(dice.slots(2)) {
                    *rank = Rank(step(state, slot) as u8);
                }
            },
        );
    }
}

/// The states that a row takes up.
fn width(left: usize) -> usize {
    match left {
        0 | 1 => 1,
        2 => (SLOTS[2] * SLOTS[1]).div_ceil(GRAIN),
        _ => SLOTS[left].div_ceil(GRAIN),
    }
}

/// A row before it has a place: the dice left and its number among those rows. With none left,
/// it is a rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Row(u16);

impl Row {
    fn new(left: usize, number: u16) -> Self {
        Self(number << 3 | left as u16)
    }

    fn left(self) -> usize {
        usize::from(self.0 & 7)
    }

    fn number(self) -> usize {
        usize::from(self.0 >> 3)
    }
}

/// The different rows so far, for each number of dice left.
#[derive(Default)]
struct Rows {
    levels: [FxHashMap<Vec<Row>, u16>; MOST_DICE + 1],
}

impl Rows {
    fn add(
        &mut self,
        play: &Play,
        rules: &Rules,
        kept: Dice,
        known: &mut [Option<Row>; DICE_SETS],
    ) -> Row {
        if let Some(row) = known[kept.index()] {
            return row;
        }
        let left = (rules.dice() - kept.len()).max(2);
        let mut row = Vec::with_capacity(width(left) * GRAIN);
        for &(roll, slots) in rolls_by_slot(left) {
            if left > 2 {
                let next = self.add(play, rules, play.hold(kept, roll), known);
                row.extend(std::iter::repeat_n(next, slots));
            } else {
                // With one die left or none, the throw of two never happens and changes nothing.
                let held =
                    if kept.len() + 2 == rules.dice() { play.hold(kept, roll) } else { kept };
                let ending =
                    |last: Face| if held.len() < rules.dice() { held.with(last) } else { held };
                row.extend(Face::ALL.map(|last| Row::new(0, rules.rank_of(ending(last)).0.into())));
            }
        }
        let fresh = self.levels[left].len() as u16;
        let row = Row::new(left, *self.levels[left].entry(row).or_insert(fresh));
        known[kept.index()] = Some(row);
        row
    }

    /// The first state of each level, and then the first unused one. Ranks come lowest.
    fn floors(&self) -> [usize; MOST_DICE + 2] {
        let mut floors = [MOST_RANKS; MOST_DICE + 2];
        floors[0] = 0;
        for left in 2..=MOST_DICE {
            floors[left + 1] = floors[left] + self.levels[left].len() * width(left);
        }
        floors
    }
}
