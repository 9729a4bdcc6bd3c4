//! Pots and money in logs of simulated rounds, where the truth is known.

use crate::testing::{assert_close, collect, players, raw_rounds, rules, without_columns};
use crate::{Goal, Log, Player, PlayerPots, Review, Rounds, Rules};

/// Scores are often level, and a round is solved in no time.
const SMALL: &str = "dice = 4\nqualifiers = [1]\nvalues = [0, 0, 1, 1, 2, 2]";

const STAKES: [&str; 8] = [
    "ties = 'playoff'",
    "ties = 'split'",
    "ties = 'earlier'\nmidnight_pays = 3",
    "ties = 'later'\nstakes = 'loser-pays'",
    "ties = 'playoff'\nstakes = 'loser-pays'",
    "ties = 'playoff'\nbust_pays = 2",
    "ties = 'carry'",
    "ties = 'carry'\nbust_pays = 1\nrolls = 'leader'",
];

fn log_of(rules: &Rules, raw: &str) -> Log {
    let by_order = without_columns(raw, &["target", "target_is_bust", "after", "cap"]);
    Log::new(rules).add("log", &by_order).unwrap()
}

fn pots(log: &Log) -> Vec<PlayerPots> {
    Review::new().run(log).unwrap().pots
}

#[test]
fn pots_and_money_are_those_that_were_paid_and_what_is_deserved_adds_up_to_them() {
    for stakes in STAKES {
        let rules = rules(&format!("{SMALL}\n{stakes}"));
        let (raw, results) = raw_rounds(&rules, &players("greedy chase veteran"), 600);
        let all = pots(&log_of(&rules, &raw));
        let winners = if rules.loser_pays() { 2.0 } else { 1.0 };
        for (own, seat) in all.iter().zip(&results.seats) {
            assert_eq!(own.rounds, 600, "{stakes}");
            assert_close(own.pots, 600.0 * winners * seat.pot_share.simulated.unwrap().value, 1e-6);
            assert_close(own.net, 600.0 * seat.net.simulated.unwrap().value, 1e-6);
        }
        assert_close(all.iter().flat_map(|own| own.deserved_pots).sum(), 600.0 * winners, 1e-6);
        assert_close(all.iter().flat_map(|own| own.deserved_net).sum(), 0.0, 1e-6);
    }
}

#[test]
fn between_two_what_is_deserved_is_what_they_can_expect() {
    for stakes in STAKES {
        let rules = rules(&format!("{SMALL}\n{stakes}"));
        let two = players("greedy chase");
        let greedy = &pots(&log_of(&rules, &raw_rounds(&rules, &two, 20_000).0))[0];
        let exact = Rounds::new(rules).rotate(true).exact_only().run(&two).unwrap();
        let expected = &exact.seats[0];
        assert_close(greedy.deserved_pots.unwrap() / 2e4, expected.pot_share.exact.unwrap(), 0.003);
        assert_eq!(greedy.deserved_net.is_none(), stakes == STAKES[7]);
        if let Some(net) = greedy.deserved_net {
            assert_close(net / 2e4, expected.net.exact.unwrap(), 0.015);
        }
    }
}

#[test]
fn one_players_pots_are_the_same_however_the_log_is_reviewed() {
    let rules = rules(&format!("{SMALL}\nbust_pays = 1"));
    let (raw, _) = raw_rounds(&rules, &players("greedy chase veteran"), 100);
    let log = Log::new(&rules).add("log", &raw).unwrap();
    let all = pots(&log);
    assert_eq!(pots(&log.clone().only(&["chase"]).unwrap()), all[1..2]);
    assert_eq!(pots(&log.clone().add("copy", &raw).unwrap()), all);
    assert_eq!(Review::new().goal(Goal::Net).run(&log).unwrap().pots, all);
    assert_eq!(Review::new().against(players("greedy")).run(&log).unwrap().pots, all);
    assert!(Review::new().goal(Goal::Score).run(&log).unwrap().pots.is_empty());
}

#[test]
fn best_play_deserves_the_money_that_it_can_expect_in_its_seat() {
    for stakes in &STAKES[..7] {
        let rules = rules(&format!("{SMALL}\n{stakes}"));
        let mut raw = String::new();
        let rounds = Rounds::new(rules.clone()).rounds(500).seed(1);
        let two = ["Ann", "Bo"].map(|name| Player::optimal().with_label(name));
        let results = rounds.run_logged(&two, collect(&mut raw)).unwrap();
        let deserved = pots(&log_of(&rules, &raw))[0].deserved_net.unwrap();
        assert_close(deserved / 500.0, results.seats[0].net.exact.unwrap(), 0.005);
    }
}

#[test]
fn a_round_that_lacks_some_dice_counts_as_deserved_as_it_fell() {
    let bo = |csv: &str| pots(&Log::new(&Rules::default()).add("log", csv).unwrap()).remove(1);
    let with_dice = "round,player,rolls,keeps,score\n1,Ann,145555,\n1,Bo,146666,";
    let one = bo(with_dice);
    let both = bo(&format!("{with_dice}\n2,Ann,,,20\n2,Bo,146666,"));
    assert_eq!((both.rounds, both.rounds_with_dice), (2, 1));
    assert_close(both.deserved_pots.unwrap(), one.deserved_pots.unwrap() + 1.0, 1e-12);
}

#[test]
fn a_table_too_large_for_best_play_is_graded_without_its_pots() {
    let rules = rules("ties = 'playoff'");
    let turns: String = (0..18).map(|seat| format!("1,p{seat},222222,\n")).collect();
    let csv = format!("round,player,rolls,keeps\n{turns}1,last,146666,");
    let log = Log::new(&rules).add("log", &csv).unwrap();
    let reviewed = Review::new().against(players("chase")).run(&log).unwrap();
    assert_eq!((log.whole_rounds.len(), reviewed.players.len(), reviewed.pots.len()), (1, 19, 0));
}
