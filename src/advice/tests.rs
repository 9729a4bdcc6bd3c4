use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prelude::*;

use crate::exact::Goal;
use crate::game::{Dice, Position, Rules, Score, Ties};
use crate::judge::{Judge, Table};
use crate::testing::{any_player, any_rules, assert_close, player, players, rules, seeded};
use crate::{Advisor, Audit, Leaks, Player, Race};

fn first_roll<'a>(rules: &'a Rules, roll: &str) -> Position<'a> {
    Position::new(rules, Dice::NONE, roll.parse().unwrap()).unwrap()
}

fn leaks(player: &Player, table: Table) -> crate::Result<Leaks> {
    Audit::new(table).run(player)
}

#[test]
fn an_advisor_solves_once_and_serves_many_threads() {
    let rules = Rules::default();
    let solving = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&solving);
    let advisor = Advisor::new(rules.clone()).watch(crate::Watch::new(move |_| {
        count.fetch_add(1, Ordering::Relaxed);
        std::ops::ControlFlow::Continue(())
    }));
    let position =
        |target| first_roll(&rules, "146623").with_after(2)?.with_target(Score::Points(target));
    let advise = |target| advisor.advise(&position(target).unwrap()).unwrap();
    advise(12);
    assert!(solving.swap(0, Ordering::Relaxed) > 0);
    let shared = std::thread::scope(|scope| {
        [19, 22].map(|target| scope.spawn(move || advise(target))).map(|run| run.join().unwrap())
    });
    assert_eq!(solving.load(Ordering::Relaxed), 0);
    assert_eq!(
        shared,
        [19, 22]
            .map(|target| Advisor::new(rules.clone()).advise(&position(target).unwrap()).unwrap())
    );
    assert!(advisor.advise(&first_roll(&Rules::load("2-4-24").unwrap(), "146623")).is_err());
}

#[test]
fn advice_in_a_stepped_round_follows_its_tie_rule() {
    let rules = Rules::default();
    let mut round = crate::Round::new(&rules, 2).unwrap();
    let stepped =
        Advisor::new(rules.clone()).advise(&round.roll("146623".parse().unwrap()).unwrap());
    let position = first_roll(&rules, "146623").with_after(1).unwrap();
    let under = |ties| Advisor::new(rules.clone().with_ties(ties)).advise(&position).unwrap();
    assert_eq!(stepped.unwrap(), under(Ties::Playoff));
    assert_ne!(under(Ties::Split), under(Ties::Playoff));
}

#[test]
fn a_tie_is_worth_less_the_more_seats_share_it() {
    let rules = Rules::default();
    let advisor = Advisor::new(rules.clone()).against(players("chase chase chase"));
    for tied in 1..=3 {
        let position = first_roll(&rules, "666623").with_target(Score::Points(24)).unwrap();
        let keeps = advisor.advise(&position.with_tied(tied).unwrap()).unwrap();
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
    let table =
        Table { seat: 0, ..Table::new(rules.clone(), Goal::Net, players("greedy optimal")) };
    let advisor = Advisor::new(rules.clone()).goal(Goal::Net).against(table.opponents.clone());
    let value = |roll: Dice| {
        let position = first_roll(&rules, &roll.to_string()).with_after(2).unwrap();
        roll.chance() * advisor.advise(&position).unwrap()[0].value
    };
    assert_close(
        Dice::of_size(3).map(value).sum(),
        Judge::new(table.clone()).unwrap().ceiling().unwrap(),
        1e-12,
    );
}

#[test]
fn in_a_race_best_play_gambles_when_behind() {
    let rules = Rules::default();
    let advisor = Advisor::new(rules.clone());
    let best = |totals| advisor.advise_in_race(&first_roll(&rules, "146623"), totals).unwrap()[0];
    assert!(best([77, 99]).bust_rate > best([77, 60]).bust_rate + 0.1);
}

/// A race to 44 after a turn each: seat 0 has 21, and each of the others has kept `rival`.
fn race_at(rules: &Rules, rival: &str, seats: usize) -> Race {
    let mut race = Race::new(rules, seats).unwrap();
    for hand in std::iter::once("145556").chain(std::iter::repeat_n(rival, seats - 1)) {
        race.roll(hand.parse().unwrap()).unwrap();
        race.keep(hand.parse().unwrap()).unwrap();
    }
    race
}

#[test]
fn in_a_stepped_race_only_best_play_looks_at_the_totals() {
    let rules = rules("race_to = 44");
    let advisor = Advisor::new(rules.clone());
    let mut differs = false;
    for roll in Dice::of_size(6).step_by(7) {
        let mut best_keeps = Vec::new();
        for (hand, rival) in [("222222", 0), ("146666", 24)] {
            let mut race = race_at(&rules, hand, 2);
            let stepped = race.roll(roll).unwrap();
            let plain = Position::new(&rules, Dice::NONE, roll).unwrap();
            let advice = advisor.advise_in_race(&plain, [21, rival]).unwrap();
            assert_eq!(advisor.advise(&stepped).unwrap(), advice);
            assert_eq!(Player::optimal().keep(&stepped).unwrap(), advice[0].keep);
            let target = Score::Points(10);
            let facing =
                |position: Position<'_>| advisor.advise(&position.with_target(target).unwrap());
            assert_eq!(facing(stepped).unwrap(), facing(plain).unwrap());
            best_keeps.push(advice[0].keep);
            for blind in players("target-aware best-mean human") {
                assert_eq!(
                    blind.choices(&stepped).unwrap(),
                    blind.choices(&plain.in_race(21)).unwrap()
                );
            }
        }
        differs |= best_keeps[0] != best_keeps[1];
    }
    assert!(differs);

    let mut of_three = race_at(&rules, "222222", 3);
    let position = of_three.roll("146623".parse().unwrap()).unwrap();
    assert!(
        Player::optimal().keep(&position).unwrap_err().to_string().contains("2 players, not 3")
    );
    let planned = Player::planner().keep(&position).unwrap();
    assert_eq!(advisor.advise(&position).unwrap()[0].keep, planned);
    let table = advisor.table(&position).unwrap();
    assert_eq!(table.to_string(), "in a race to 44 against 2 optimal seats");
}

#[test]
fn greedys_leaks_add_up_to_its_known_shortfall() {
    let rules = Rules::default();
    let found =
        leaks(&player("greedy"), Table::new(rules.clone(), Goal::Win, players("chase"))).unwrap();
    let shortfall = 0.600_549_588_803_886_6 - 0.480_203_069_548_550_5;
    assert_close(found.leaks.iter().map(|leak| leak.cost).sum(), shortfall, 1e-12);
    assert_close(found.lessons.iter().map(|lesson| lesson.cost).sum(), shortfall, 1e-12);
    assert!(
        leaks(&player("optimal"), Table::new(rules.clone(), Goal::Win, players("chase greedy")))
            .unwrap()
            .leaks
            .is_empty()
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_costs_versus_another_strategy_add_up_to_their_gap(
        own in any_player(),
        other in any_player(),
        toml in any_rules(),
        seat in 0..2usize,
    ) {
        let table = Table { seat, ..Table::new(rules(&toml), Goal::Win, players("chase")) };
        // An exported table has no rows for the positions that only the other strategy reaches.
        let other = crate::Export::new(table.clone()).run(&other).unwrap().text;
        let other = Player::from_table("other", &other, &table.rules).unwrap();
        let found = Audit::new(table.clone()).versus(other.clone()).run(&own).unwrap();
        let result = |player| Judge::new(table.clone()).unwrap().score_player(player).unwrap();
        let costs = found.lessons.iter().map(|lesson| lesson.cost).sum();
        assert_close(costs, result(&other) - result(&own), 1e-9);
    }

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
            ..Table::new(rules(&format!("{toml}ties = '{ties}'\nbust_pays = 1")), goal, opponents)
        };
        let found = leaks(&own, table.clone()).unwrap();
        let judge = Judge::new(table.clone()).unwrap();
        assert_close(found.result, judge.score_player(&own).unwrap(), 1e-9);
        assert_close(
            found.leaks.iter().map(|leak| leak.cost).sum(),
            table.sign() * (found.reference - found.result),
            1e-9,
        );
        // Where ties are replayed, best play also does better in the replay.
        if !matches!(ties, Ties::Playoff | Ties::Carry) {
            assert_close(found.reference, judge.ceiling().unwrap(), 1e-9);
        }
    }
}
