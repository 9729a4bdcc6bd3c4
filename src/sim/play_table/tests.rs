//! Each way of playing a block, on each kernel, against a stepped [`Turn`] with the same dice.
//!
//! All ways give the same results, so each test also checks that its own way was taken.

use std::sync::Arc;

use super::reading::Reading;
use super::{OnePlay, PlayTable, Plays};
use crate::Player;
use crate::exact::{Payoff, Solver};
use crate::game::{Rank, Rules, Situation, Turn};
use crate::sim::dealing::{BLOCK, Deal, Stream, Throws};
use crate::sim::reference::step_turn;
use crate::sim::{Control, Kernel};
use crate::strategy::Play;
use crate::testing::{player, rules};

const LEADER_CAPS: &str = "dice = 4\nqualifiers = [4]\nrolls = 'leader'";

/// Rules under which every roll keeps something, so that lookups can play them.
const RULES: [&str; 6] = [
    "",
    "rolls = 3",
    LEADER_CAPS,
    "dice = 5\nqualifiers = []\nvalues = [1, 2, 0, 4, 5, 6]\nwins = 'low'",
    "dice = 5\nqualifiers = [6, 5, 4]\nin_order = true",
    "dice = 2\nqualifiers = []",
];

const TWO_KEEPS: &str = "keep all if chance(30)\notherwise keep highest";

fn fit() -> Player {
    Player::from_fit("fit", include_str!("../../../tests/stored/players-2.fit")).unwrap()
}

fn dealt(block: u64) -> Box<Deal> {
    let mut deal = Deal::new();
    deal.deal(Control::new(1).dealer(), Stream::PLAYERS, block);
    deal
}

/// Some plays, each with the turn that it is for.
struct Cases {
    turns: Vec<Turn>,
    plays: Arc<Plays>,
}

impl Cases {
    /// `play` is given the number and the situation of each turn.
    fn new(rules: &Rules, turns: Vec<Turn>, play: impl Fn(usize, Situation) -> Arc<Play>) -> Self {
        let plays = turns.iter().enumerate().map(|(number, turn)| play(number, turn.situation));
        Self { plays: Plays::new(rules, plays), turns }
    }

    /// A player's plays for the first seat, and for the last with a few targets and every cap.
    fn of_player(player: &Player, rules: &Rules) -> Self {
        let mut turns = vec![Turn::new(rules).with_after(1).unwrap()];
        for target in rules.outcomes().into_iter().rev().step_by(6) {
            let facing = Turn::new(rules).with_target(rules.score_at(target)).unwrap();
            if rules.leader_caps() {
                turns.extend(rules.caps().map(|cap| facing.clone().with_cap(cap.into()).unwrap()));
            } else {
                turns.push(facing);
            }
        }
        let solver = Solver::new(rules);
        Self::new(rules, turns, |_, situation| {
            let policy = player.policy(&solver, &[situation]).unwrap().unwrap();
            Arc::clone(policy.play(situation))
        })
    }

    /// Best play for arbitrary payoffs, so that the plays share few rows.
    fn odd_plays(rules: &Rules, count: usize) -> Self {
        let solver = Solver::new(rules);
        Self::new(rules, vec![Turn::new(rules); count], |number, _| {
            let worth = |rank: Rank| ((rank.index() + 3) * (number + 7) * 7919 % 1009) as f64;
            solver.solve(&Payoff::new(rules, worth)).play
        })
    }

    fn all_expanded(&self) -> PlayTable {
        PlayTable::new(&self.plays, 0..self.plays.len())
    }

    fn stepped(&self, play: usize, dice: Throws<'_>, turn: usize, reading: Reading) -> Rank {
        let rules = self.plays.rules();
        let stepped =
            step_turn(self.turns[play].clone(), &self.plays[play], rules, dice, turn).unwrap();
        match reading {
            Reading::Rank => rules.rank(stepped.score),
            Reading::Rolls => Rank(stepped.steps.len() as u8),
        }
    }

    /// On every kernel, `play` must fill in what stepping gives with the plays that `choose` gives.
    #[track_caller]
    fn assert_as_stepped(
        &self,
        reading: Reading,
        dice: Throws<'_>,
        choose: impl Fn(usize) -> usize,
        play: impl Fn(Kernel, &mut [Rank]),
    ) {
        let expected: Vec<Rank> =
            (0..dice.len()).map(|turn| self.stepped(choose(turn), dice, turn, reading)).collect();
        for kernel in Kernel::all_to_test() {
            let mut found = vec![Rank(u8::MAX); dice.len()];
            play(kernel, &mut found);
            assert!(found == expected, "{kernel:?} under {:?}", self.plays.rules());
        }
    }

    /// Mixes all the plays in a block that neither begins nor ends on a whole vector. Where the
    /// first seat sets a cap, reads that too.
    #[track_caller]
    fn assert_each_as_stepped(&self, table: &PlayTable) {
        let deal = dealt(0);
        let dice = deal.turns(5..BLOCK - 2);
        let in_rotation = |turn| turn % self.plays.len();
        self.assert_as_stepped(Reading::Rank, dice, in_rotation, |kernel, ranks| {
            table.play_each(kernel, dice, in_rotation, ranks);
        });
        assert_eq!(table.caps().is_some(), self.plays.rules().leader_caps());
        if let Some(caps) = table.caps() {
            let first_seat = |_| 0;
            self.assert_as_stepped(Reading::Rolls, dice, first_seat, |kernel, rolls| {
                caps.play_each(kernel, dice, first_seat, rolls);
            });
        }
    }
}

fn expanded(table: &PlayTable) -> usize {
    (0..table.plays.len()).filter_map(|play| table.start(play)).count()
}

/// A written strategy and a solved one, under each of the rules.
fn cases_without_chance() -> Vec<Cases> {
    let mut cases = Vec::new();
    for toml in RULES {
        for name in ["target-aware", "best-mean"] {
            cases.push(Cases::of_player(&player(name), &rules(toml)));
        }
    }
    cases
}

#[test]
fn loads_play_each_turn_with_its_own_play() {
    let mut small_tables = 0;
    for cases in cases_without_chance() {
        let table = cases.all_expanded();
        assert_eq!(expanded(&table), cases.plays.len());
        small_tables += usize::from(table.loads.is_small(2));
        assert!(table.caps().is_none_or(|caps| caps.start(0).is_some()));
        cases.assert_each_as_stepped(&table);
    }
    assert!(small_tables > 0);
}

#[test]
fn loads_play_each_turn_with_the_play_for_its_target() {
    let deal = dealt(0);
    let dice = deal.turns(5..BLOCK);
    let targets = std::array::from_fn(|turn| Rank((turn * 7 % 64) as u8));
    for cases in cases_without_chance() {
        let table = cases.all_expanded();
        let plays = std::array::from_fn(|target| (target % cases.plays.len()) as u16);
        let by_target = table.by_target(plays);
        assert!(by_target.starts.is_some());
        let choose = |turn: usize| usize::from(plays[targets[turn].index()]);
        cases.assert_as_stepped(Reading::Rank, dice, choose, |kernel, ranks| {
            table.play_by_target(kernel, dice, &by_target, &targets, ranks);
        });
    }
}

#[test]
fn shuffles_and_loads_play_a_whole_block_alike() {
    let deal = dealt(0);
    let dice = deal.turns(0..BLOCK);
    let mut shuffled = 0;
    let mut too_many_rows = 0;
    let mut all = cases_without_chance();
    let many_scores = rules("values = [0, 1, 3, 7, 9, 10]\nrolls = 5");
    all.push(Cases::of_player(&player("best-mean"), &many_scores));
    for cases in all {
        let table = cases.all_expanded();
        for play in 0..cases.plays.len() {
            let single = OnePlay::new(play);
            cases.assert_as_stepped(
                Reading::Rank,
                dice,
                |_| play,
                |kernel, ranks| {
                    table.play_alike(kernel, dice, &single, ranks);
                },
            );
            match single.shuffles.get().unwrap() {
                Some(_) => shuffled += 1,
                None => too_many_rows += 1,
            }
        }
    }
    assert!(shuffled > 20 && too_many_rows > 0, "{shuffled} and {too_many_rows}");
}

#[test]
fn a_large_table_plays_those_that_fit_beside_those_that_do_not() {
    let cases = Cases::odd_plays(&Rules::default(), 300);
    let table = cases.all_expanded();
    assert!((1..cases.plays.len()).contains(&expanded(&table)), "{} fit", expanded(&table));
    assert!(!table.loads.is_small(2));
    cases.assert_each_as_stepped(&table);
}

#[test]
fn keeps_play_solved_and_written_plays() {
    let mut all = cases_without_chance();
    all.extend(RULES.map(|toml| Cases::odd_plays(&rules(toml), 5)));
    for cases in all {
        let table = PlayTable::new(&cases.plays, []);
        assert_eq!(expanded(&table), 0);
        cases.assert_each_as_stepped(&table);
    }
}

#[test]
fn keeps_play_plays_with_chance() {
    let two_keeps = Player::from_keep("two keeps", TWO_KEEPS).unwrap();
    for player in [two_keeps, player("human"), fit()] {
        for toml in RULES {
            let cases = Cases::of_player(&player, &rules(toml));
            assert!(matches!(*cases.plays[0], Play::Mixed(_)), "{player:?}, {toml}");
            cases.assert_each_as_stepped(&cases.all_expanded());
        }
    }
}

#[test]
fn keeps_play_more_states_than_16_bits_can_number() {
    let rules = rules("rolls = 5");
    let solver = Solver::new(&rules);
    let turns = vec![Turn::new(&rules); 900];
    let cases = Cases::new(&rules, turns, |number, situation| {
        let text = format!(
            "keep one 5 if chance({})\nkeep one 4 if chance({})\notherwise keep highest",
            1 + number % 97,
            1 + number % 89
        );
        let policy = Player::from_keep("own", &text).unwrap().policy(&solver, &[situation]);
        Arc::clone(policy.unwrap().unwrap().play(situation))
    });
    let table = cases.all_expanded();
    assert!(table.keep_table().states() > 1 << 16, "{}", table.keep_table().states());
    cases.assert_each_as_stepped(&table);
}

#[test]
fn keeps_play_every_play_where_a_roll_may_keep_nothing() {
    let in_order = "dice = 4\nqualifiers = [6, 5]\nin_order = true\nrolls = 3\nmust_keep = false";
    for toml in [in_order, "dice = 3\nqualifiers = [4]\nrolls = 12\nmust_keep = false"] {
        for name in ["target-aware", "best-mean", "human"] {
            let cases = Cases::of_player(&player(name), &rules(toml));
            let table = cases.all_expanded();
            assert_eq!(expanded(&table), 0);
            cases.assert_each_as_stepped(&table);
        }
    }
}
