//! Strategies with chance, crowds and `human`.

use crate::game::{Cup, Dice, Position, Rules, Score};
use crate::testing::{assert_agrees, assert_close, player, players};
use crate::{Advisor, Audit, Comparison, Export, Goal, Player, Strategy, Summary, Table};

const SOMETIMES: &str =
    "keep qualifiers\nkeep 6s if qualified or (spare > 0 and chance(30))\notherwise keep highest";

fn solo(player: Player) -> Summary {
    let summary =
        Comparison::new(Rules::default()).turns(200_000).seed(1).run(&[player]).unwrap().remove(0);
    assert_agrees(summary.mean);
    summary
}

fn win_shares(players: &[Player]) -> Vec<f64> {
    let summaries = Comparison::new(Rules::default())
        .against(player("chase"))
        .exact_only()
        .run(players)
        .unwrap();
    summaries.iter().map(|summary| summary.win_share.exact.unwrap()).collect()
}

fn after_chase() -> Table {
    Table::new(Rules::default(), Goal::Win, players("chase"))
}

#[test]
fn a_file_with_chance_has_the_known_odds() {
    let summary = solo(Player::from_keep("bot", SOMETIMES).unwrap());
    assert_close(summary.mean.exact.unwrap(), 17.804335922298, 1e-11);
    assert_close(summary.bust_rate.exact.unwrap(), 0.07639914296, 1e-11);
}

#[test]
fn a_player_draws_each_keep_as_often_as_its_chance() {
    let rules = Rules::default();
    let bot = Player::from_keep("bot", "keep all if chance(25)\notherwise keep highest").unwrap();
    let position = Position::new(&rules, "1466".parse().unwrap(), "52".parse().unwrap()).unwrap();
    let choices = bot.choices(&position).unwrap();
    let mut cup = Cup::new(1);
    let mut twin = Cup::new(1);
    let mut whole_rolls = 0;
    for _ in 0..2000 {
        let keep = bot.draw(&position, &mut cup).unwrap();
        assert_eq!(Some(&keep), twin.choose(&choices));
        whole_rolls += u32::from(keep == position.roll());
    }
    assert_close(f64::from(whole_rolls) / 2000.0, 0.25, 0.03);
    assert_eq!(cup.roll(6), Cup::new(1).roll(6));
}

#[test]
fn no_chance_and_a_certainty_are_the_plain_files() {
    for (percent, plain) in [("0", "chase"), ("100", "greedy")] {
        let file = Player::from_keep("bot", &SOMETIMES.replace("30", percent)).unwrap();
        assert_eq!(solo(file).mean, solo(player(plain)).mean);
    }
}

#[test]
fn chance_is_checked_and_may_still_name_a_parameter() {
    let error = |text: &str| Player::from_keep("bot", text).unwrap_err().to_string();
    assert!(error("keep all if chance(101)").contains("from 0 to 100"));
    assert!(error("param p = 5 in 0..200\nkeep all if chance(p)").contains("from 0 to 100"));
    assert!(
        error(&"keep all if chance(5)\n".repeat(11))
            .contains("bot:11:13: this is past the limit of 10")
    );
    Player::from_keep("bot", "param chance = 3 in 0..9\nkeep all if chance > 2 and chance(chance)")
        .unwrap();
}

#[test]
fn keeping_dice_blindly_scores_like_keeping_them_all() {
    struct Blind;
    impl Strategy for Blind {
        fn keep(&self, position: &Position<'_>) -> Dice {
            position.roll()
        }
        fn choices(&self, position: &Position<'_>) -> Vec<(Dice, f64)> {
            let some = |bits: u32| {
                position
                    .roll()
                    .faces()
                    .zip(0..)
                    .filter(move |die| bits >> die.1 & 1 == 1)
                    .map(|die| die.0)
            };
            (1..1 << position.roll().len())
                .map(|bits| (Dice::from_faces(some(bits)).unwrap(), 2.0))
                .collect()
        }
    }
    assert_close(
        solo(Player::from_strategy("blind", Blind)).mean.exact.unwrap(),
        6.147548010974,
        1e-11,
    );
}

#[test]
fn a_crowd_has_its_members_weighted_odds_and_survives_export() {
    let members: Vec<_> =
        players("greedy target-aware chase").into_iter().zip([1.0, 2.0, 5.0]).collect();
    let crowd = Player::crowd("crowd", members).unwrap();
    let table = Export::new(after_chase()).run(&crowd).unwrap().text;
    let copy = Player::from_table("copy", &table, &Rules::default()).unwrap();
    let shares = win_shares(&[players("greedy target-aware chase"), vec![crowd, copy]].concat());
    assert_close(shares[3], (shares[0] + 2.0 * shares[1] + 5.0 * shares[2]) / 8.0, 1e-12);
    assert_close(shares[4], shares[3], 1e-12);
}

#[test]
fn the_gap_between_two_players_with_chance_is_all_explained() {
    let [crowd, human] = ["greedy+chase", "human:level=80"].map(player);
    let found = Audit::new(after_chase()).versus(human.clone()).run(&crowd).unwrap();
    let shares = win_shares(&[crowd, human]);
    assert_close(found.leaks.iter().map(|leak| leak.cost).sum(), shares[1] - shares[0], 1e-9);
}

#[test]
fn a_human_gains_strength_evenly_up_to_best_play() {
    let levels: Vec<Player> =
        (0..=100).step_by(5).map(|level| player(&format!("human:level={level}"))).collect();
    let shares = win_shares(&levels);
    assert!(shares[0] <= 0.35);
    assert_close(shares[20], 0.6005495888038866, 1e-12);
    shares
        .windows(2)
        .for_each(|pair| assert_close(pair[1] - pair[0], (shares[20] - shares[0]) / 20.0, 0.005));
}

#[test]
fn a_human_never_prefers_a_costlier_keep_or_gives_up() {
    let (rules, advisor, human) =
        (Rules::default(), Advisor::new(Rules::default()), player("human:level=0"));
    for (kept, target, after) in
        [("", 22, 0), ("14", 19, 3), ("466", 23, 0), ("1", 12, 1), ("1422", 20, 0)]
    {
        let kept: Dice = kept.parse().unwrap();
        for roll in Dice::of_size(6 - kept.len()) {
            let position = Position::new(&rules, kept, roll).unwrap();
            let position =
                position.with_target(Score::Points(target)).unwrap().with_after(after).unwrap();
            let (ranked, choices) =
                (advisor.advise(&position).unwrap(), human.choices(&position).unwrap());
            let weight = |keep| {
                choices.iter().find(|choice| choice.0 == keep).map_or(0.0, |choice| choice.1)
            };
            assert!(ranked.windows(2).all(|pair| weight(pair[0].keep) >= weight(pair[1].keep)));
            assert!(ranked.iter().all(|advice| advice.value > 0.0
                || ranked[0].value == 0.0
                || weight(advice.keep) == 0.0));
        }
    }
}

#[test]
fn a_crowd_of_too_many_people_is_refused_before_any_of_them_is_compiled() {
    let level = |level| (player(&format!("human:level={level}")), 1.0);
    let crowd = Player::crowd("everybody", (0..64).map(level).collect()).unwrap();
    let rules = Rules::default();
    let never = crate::Watch::new(|progress| panic!("{progress:?}"));
    let solver = crate::exact::Solver::watched(&rules, &never);
    let last_seat = crate::game::Game::Round { ties: crate::Ties::Split, rotate: false }
        .situations(&rules, 2, &[1]);
    let error = crowd.policy(&solver, &last_seat).unwrap_err().to_string();
    assert!(error.contains("500 MB of choices") && error.contains("fewer members"), "{error}");
}
