//! Ranges of tables, bankrolls and cards.

use proptest::prelude::*;

use crate::judge::Panel;
use crate::strategy::keep::clause::Clause;
use crate::strategy::keep::syntax::Rule;
use crate::testing::{
    any_keep_file, any_player, any_rules, any_table_rules, assert_agrees, assert_close, player,
    players, rules, seeded,
};
use crate::{
    Card, Comparison, Distillation, Goal, Nights, Player, Rounds, Rules, Table, Ties, Tuning,
};

/// Against `chase` at 2 to 7 seats, in every seat in turn.
fn every_size() -> Vec<Table> {
    let table = |others| Table {
        rotate: true,
        ..Table::new(Rules::default(), Goal::Net, vec![player("chase"); others])
    };
    (1..7).map(table).collect()
}

#[test]
fn veteran_is_near_best_play_at_every_size() {
    let panel = Panel::new(&every_size(), &Default::default()).unwrap();
    let net = |name| panel.score(&player(name)).unwrap().result;
    for (name, known) in [("expert", 0.226), ("target-aware", 0.266), ("optimal", 0.379)] {
        assert_close(net(name), known, 0.0005);
    }
    assert!(net("veteran") >= 0.370);
    assert!(Card::new(&player("veteran"), &Rules::default()).unwrap().rules.len() <= 12);
}

#[test]
fn tuning_over_sizes_gives_the_mean_of_their_rounds_and_moves_only_what_it_may() {
    let tables = every_size();
    let tuned = Tuning::new(tables[1].clone())
        .also_at(tables[2].clone())
        .only(&["fives"])
        .run(&player("house:nerve=1"))
        .unwrap();
    assert_eq!((tuned.tried, tuned.player.params()[3].value), (5, 1));
    let net = |others| {
        let table = [vec![player("chase"); others], vec![tuned.player.clone()]].concat();
        let rounds = Rounds::new(Rules::default().with_ties(Ties::Split)).rotate(true).exact_only();
        rounds.run(&table).unwrap().seats[others].net.exact.unwrap()
    };
    assert_close(tuned.after, (net(2) + net(3)) / 2.0, 1e-12);
    assert_close(tuned.tables[1].net.unwrap(), net(3), 1e-12);
}

#[test]
fn a_search_ends_no_worse_than_its_start_and_simple_rules_are_simple() {
    let table = every_size().remove(1);
    let start = player("target-aware");
    let search =
        Distillation::new(table.clone()).starting_from(start.clone()).candidates(40).seed(1);
    let before = Panel::new(&[table], &Default::default()).unwrap().score(&start).unwrap().result;
    assert!(search.run().unwrap().result >= before - 1e-4);
    let simple = search.simple(true).most_rules(5).run().unwrap().rules;
    assert!((1..=5).contains(&simple.len()));
    for rule in simple {
        assert!(rule.matches(" and ").count() < 2, "{rule}");
        assert!(!rule.contains(['*', '+']) && !rule.contains(" or "), "{rule}");
    }
}

#[test]
fn a_bankroll_has_the_known_figures() {
    let rounds = Rounds::new(Rules::default()).nights(Nights::new(40, 8, 0.01).unwrap()).seed(1);
    let seat = rounds.run(&players("chase chase greedy")).unwrap().seats.remove(2);
    let bankroll = seat.bankroll.unwrap();
    assert_close(bankroll.losing_night.exact.unwrap(), 0.539_206_226_477, 1e-11);
    assert_close(bankroll.losing_run.exact.unwrap(), 0.521_473_784_667, 1e-11);
    assert_eq!(bankroll.exact, Some(65.0));
    assert_close(bankroll.simulated.unwrap(), 65.0, 6.0);
    assert_close(
        seat.net_sd_exact.unwrap(),
        3.0 * (0.331_570_198_002_f64 * 0.668_429_801_998).sqrt(),
        1e-10,
    );
}

#[test]
fn a_card_fills_in_parameters_and_turns_multiples_into_tables() {
    let card = Card::new(&player("target-aware:fives=0"), &Rules::default()).unwrap();
    assert_eq!(card.rules.len(), 6);
    assert_eq!(
        card.rules[1].conditions[1],
        "and (either your need is at least number B, or the target is at least 22)"
    );
    assert_eq!(
        card.rules[1].tables[0].each_ref().map(|row| row.join(" ")),
        ["Spare dice 0 1 2 3 4", "Number B 3 7 11 15 19"]
    );
    assert!(
        card.rules[3].action.ends_with("a 1, or else a 4")
            && card.notes.iter().any(|note| note.starts_with("Need:"))
    );
}

#[test]
fn a_cards_conditions_can_be_read_only_one_way() {
    for (condition, words) in [
        (
            "(left < 2 or left > 4) and after < 1",
            "if (either you have at most 1 die showing, or you have at least 5 dice showing), and you roll last",
        ),
        (
            "not has_target or after == 0 and missing == 0",
            "if you roll first, or if (you roll last and you lack no qualifiers)",
        ),
        ("not qualified and after == 0", "if (you still lack a 1 or a 4), and you roll last"),
        (
            "after == 0 or bank_wins",
            "if you roll last, or if (you are not first, and stopping now beats the target)",
        ),
        ("qualified and after == 0", "if you hold a 1 and a 4, and you roll last"),
    ] {
        let bot = Player::from_keep("bot", &format!("keep 6s if {condition}")).unwrap();
        let card = Card::new(&bot, &Rules::default()).unwrap();
        assert_eq!(card.rules[0].to_string(), format!("Keep 6s {words}."));
    }
}

/// A settled rule as a line of a keep file.
fn line_of(rule: &Rule) -> String {
    let otherwise = if rule.otherwise { "otherwise " } else { "" };
    match &rule.condition {
        Some(condition) => format!("{otherwise}{} if {}\n", rule.action, Clause::of(condition)),
        None => format!("{otherwise}{}\n", rule.action),
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_settled_file_plays_as_it_did_and_has_a_card(text in any_keep_file(), toml in any_rules()) {
        let rules = rules(&toml);
        let own = Player::from_keep("bot", &text).unwrap();
        prop_assert!(!Card::new(&own, &rules).unwrap().rules.is_empty());
        let settled: String =
            own.keep_file().unwrap().settled(&rules).iter().map(line_of).collect();
        let copy = Player::from_keep("copy", &settled).unwrap();
        let comparison = Comparison::new(rules).against(player("best-mean")).exact_only();
        let both = comparison.run(&[own, copy]).unwrap();
        assert_close(both[0].mean.exact.unwrap(), both[1].mean.exact.unwrap(), 1e-11);
    }

    #[test]
    fn simulated_nights_agree_with_the_exact_ones(
        toml in any_table_rules(),
        rotate: bool,
        table in prop::collection::vec(any_player(), 2..=4),
    ) {
        let nights = Nights::new(5, 3, 0.1).unwrap();
        let rounds = Rounds::new(rules(&toml)).rotate(rotate).nights(nights);
        for seat in rounds.rounds(30_000).seed(1).run(&table).unwrap().seats {
            let bankroll = seat.bankroll.unwrap();
            prop_assert_eq!(bankroll.exact.is_none(), toml.contains("carry"));
            if let Some(exact) = seat.net_sd_exact {
                assert_close(seat.net_sd.unwrap(), exact, 0.05 + 0.1 * exact);
                assert_agrees(bankroll.losing_night);
                assert_agrees(bankroll.losing_run);
            }
        }
    }
}
