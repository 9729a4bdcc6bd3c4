use proptest::prelude::*;

use crate::analysis::advise::{Advice, Standing, advise};
use crate::analysis::leaks::{leaks, lessons};
use crate::analysis::{Goal, Judge, Table};
use crate::game::{Dice, Position, Rules, Score, Ties};
use crate::testing::{any_player, any_rules, assert_close, player, players, rules, seeded};

fn ranked(table: Table, roll: Dice, target: Option<u8>, standing: Standing) -> Vec<Advice> {
    let rules = table.rules.clone();
    let position = Position::new(&rules, Dice::NONE, roll).unwrap();
    advise(
        table,
        &target.map_or(position, |target| position.with_target(Score::Points(target)).unwrap()),
        standing,
        &Default::default(),
    )
    .unwrap()
}

#[test]
fn a_tie_is_worth_less_the_more_seats_share_it() {
    for tied in 1..=3 {
        let table = Table::new(&Rules::default(), Goal::Win, players("chase chase chase"));
        let keeps = ranked(table, "666623".parse().unwrap(), Some(24), Standing::Round { tied });
        assert_eq!((keeps[0].keep.to_string(), keeps.len()), ("666".to_owned(), 19));
        assert_close(keeps[0].value, 401.0 / 2592.0 / (tied + 1) as f64, 1e-15);
        // Four sixes leave 5 chances in 36 of the 1 and the 4, and a 2 or a 3 leaves no midnight.
        let order: Vec<String> = keeps[..4].iter().map(|advice| advice.keep.to_string()).collect();
        assert_eq!(order, ["666", "6666", "66", "6"]);
        assert_close(keeps[1].loss, (401.0 / 2592.0 - 5.0 / 36.0) / (tied + 1) as f64, 1e-15);
        assert!(keeps[4..].iter().all(|advice| advice.value == 0.0));
    }
}

#[test]
fn the_best_keeps_of_all_first_rolls_average_to_best_play() {
    let rules = rules("dice = 3\nqualifiers = [4]\nties = 'playoff'\nbust_pays = 1");
    let table = Table { seat: 0, ..Table::new(&rules, Goal::Net, players("greedy optimal")) };
    let value = |roll: Dice| {
        roll.chance() * ranked(table.clone(), roll, None, Standing::Round { tied: 1 })[0].value
    };
    assert_close(
        Dice::of_size(3).map(value).sum(),
        Judge::new(table.clone()).unwrap().ceiling().unwrap(),
        1e-12,
    );
}

#[test]
fn in_a_race_best_play_gambles_when_behind() {
    let table = Table::new(&Rules::default(), Goal::Win, players("optimal"));
    let best = |totals| {
        ranked(table.clone(), "146623".parse().unwrap(), None, Standing::Race { totals })[0]
    };
    assert!(best([77, 99]).bust_rate > best([77, 60]).bust_rate + 0.1);
}

#[test]
fn greedys_leaks_add_up_to_its_known_shortfall() {
    let rules = Rules::default();
    let found = leaks(
        &player("greedy"),
        Table::new(&rules, Goal::Win, players("chase")),
        &Default::default(),
    )
    .unwrap();
    let shortfall = 0.600_549_588_803_886_6 - 0.480_203_069_548_550_5;
    assert_close(found.leaks.iter().map(|leak| leak.cost).sum(), shortfall, 1e-12);
    assert_close(
        lessons(&found.leaks, &rules, true).iter().map(|lesson| lesson.cost).sum(),
        shortfall,
        1e-12,
    );
    assert!(
        leaks(
            &player("optimal"),
            Table::new(&rules, Goal::Win, players("chase greedy")),
            &Default::default()
        )
        .unwrap()
        .leaks
        .is_empty()
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn leaks_add_up_to_the_shortfall(
        own in any_player(),
        opponents in prop::collection::vec(any_player(), 1..=2),
        seat in 0..2usize,
        toml in any_rules(),
        goal in prop::sample::select(&Goal::ALL),
        ties in prop::sample::select(&Ties::ALL),
    ) {
        let table = Table {
            seat,
            ..Table::new(&rules(&format!("{toml}ties = '{ties}'\nbust_pays = 1")), goal, opponents)
        };
        let (found, judge) =
            (leaks(&own, table.clone(), &Default::default()).unwrap(), Judge::new(table.clone()).unwrap());
        assert_close(found.result, judge.score("own", own.keep_file().unwrap()).unwrap(), 1e-9);
        assert_close(
            found.leaks.iter().map(|leak| leak.cost).sum(),
            table.sign() * (found.best_result - found.result),
            1e-9,
        );
        // Where ties are replayed, best play also does better in the replay.
        if !matches!(ties, Ties::Playoff | Ties::Carry) {
            assert_close(found.best_result, judge.ceiling().unwrap(), 1e-9);
        }
    }
}
