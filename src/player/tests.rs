//! The kinds of player, and finding them by name.

use super::kind::Kind;
use crate::exact::Solver;
use crate::game::{Cup, Dice, Game, Position, Rules, Score, Situation, Ties};
use crate::strategy::Chooser;
use crate::testing::{assert_agrees, assert_close, player, players};
use crate::{
    Advisor, Audit, Comparison, Export, ExportForm, Form, Goal, Player, Result, Roster, Strategy,
    Summary, Table, Watch,
};

const SOMETIMES: &str =
    "keep qualifiers\nkeep 6s if qualified or (spare > 0 and chance(30))\notherwise keep highest";

fn solo(player: Player) -> Summary {
    let comparison = Comparison::new(Rules::default()).turns(200_000).seed(1);
    let summary = comparison.run(&[player]).unwrap().remove(0);
    assert_agrees(summary.mean);
    summary
}

pub(super) fn win_shares(players: &[Player]) -> Vec<f64> {
    let summaries = Comparison::new(Rules::default())
        .against(player("chase"))
        .exact_only()
        .run(players)
        .unwrap();
    summaries.iter().map(|summary| summary.win_share.exact.unwrap()).collect()
}

pub(super) fn after_chase() -> Table {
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
            // Each bit of a subset says whether one die is kept.
            let faces: Vec<_> = position.roll().faces().collect();
            let mut choices = Vec::new();
            for subset in 1..1 << faces.len() {
                let kept = (0..faces.len()).filter(|die| subset >> die & 1 == 1);
                choices.push((Dice::from_faces(kept.map(|die| faces[die])).unwrap(), 2.0));
            }
            choices
        }
    }
    let summary = solo(Player::from_strategy("blind", Blind));
    assert_close(summary.mean.exact.unwrap(), 6.147548010974, 1e-11);
}

#[test]
fn a_kind_that_only_chooses_can_be_measured_joined_and_exported() {
    struct KeepsAll;
    impl Kind for KeepsAll {
        fn chooser<'a>(&'a self, _: &'a str, _: &'a Rules, _: Situation) -> Result<Chooser<'a>> {
            Ok(Box::new(|_, roll| Ok(vec![(roll, 1.0)])))
        }
        fn reads(&self, _: Situation) -> Situation {
            Situation::SOLO
        }
    }
    let own = Player::new("own", KeepsAll);
    let twin = Player::from_keep("twin", "keep all").unwrap();
    assert!(own.plays_like(&own.clone()) && !own.plays_like(&twin));
    assert!(own.clone().with_param("level", 1).is_err());
    assert_eq!(solo(own.clone()).mean, solo(twin.clone()).mean);

    let crowd = Player::crowd("both", vec![(own.clone(), 1.0), (twin.clone(), 1.0)]).unwrap();
    let shares = win_shares(&[crowd, twin.clone()]);
    assert_close(shares[0], shares[1], 1e-12);

    let export = Export::new(after_chase());
    assert_eq!(export.run(&own).unwrap(), export.run(&twin).unwrap());
    let data = export.form(ExportForm::Json).run(&own).unwrap().text;
    assert!(data.contains(r#""strategy":{"kind":"table""#));
}

#[test]
fn players_are_alike_only_in_kind_and_settings() {
    let names = "greedy house house:fives=0 best-mean optimal human human:level=9 greedy+chase \
                 chase+greedy";
    for (row, own) in players(names).iter().enumerate() {
        for (column, other) in players(names).iter().enumerate() {
            assert_eq!(own.plays_like(other), row == column, "{own:?} and {other:?}");
        }
    }
}

#[test]
fn built_in_players_are_listed_in_the_order_that_they_were_added() {
    assert_eq!(
        super::built_in::names()[..12].join(" "),
        "greedy chase target-aware house expert threes best-mean optimal human regulars veteran \
         ship-captain-crew"
    );
    assert!(Player::built_in("regulars.crowd").is_ok());
    assert!(Player::built_in("greedy.crowd").is_err());
}

#[test]
fn a_files_text_settles_its_form_where_its_name_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let form_of = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        super::finding::find(name, folder.path()).unwrap().unwrap().form
    };
    let table = "kept,roll,target,after,keep\n";
    assert_eq!(form_of("a.txt", "keep all"), Form::Keep);
    assert_eq!(form_of("a.txt", table), Form::Table);
    assert_eq!(form_of("a.keep", table), Form::Keep);
    assert_eq!(form_of("a.keep", "40 greedy"), Form::Crowd);
    assert_eq!(form_of("a.csv", "40 greedy"), Form::Table);
    assert_eq!(form_of("a.csv", "fit = 1"), Form::Fit);
    assert_eq!(form_of("a.crowd", "fit = 1"), Form::Crowd);
    assert_eq!(form_of("a.fit", "keep all"), Form::Keep);
    assert_eq!(form_of("a.fit", "slips = 0.1"), Form::Fit);
}

#[test]
fn a_crowd_file_finds_its_members_beside_it_and_cannot_contain_itself() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    write("bot.keep", "keep all");
    let bar = write("bar.crowd", "1 bot.keep\n3 greedy");
    let mut roster = Roster::new(&Rules::default());
    let crowd = roster.load(&bar).unwrap();
    let mut sealed = Roster::sealed(&Rules::default(), roster.sources().to_vec());
    assert!(sealed.load(&bar).unwrap().plays_like(&crowd));

    let error = roster.load(&write("loop.crowd", "1 greedy\n1 loop.crowd")).unwrap_err();
    assert!(error.to_string().contains("contains itself"), "{error}");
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
    let crowd = player("greedy+chase");
    let human = player("human:level=80");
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
    let mean_step = (shares[20] - shares[0]) / 20.0;
    for pair in shares.windows(2) {
        assert_close(pair[1] - pair[0], mean_step, 0.005);
    }
}

#[test]
fn a_human_never_prefers_a_costlier_keep_or_gives_up() {
    let rules = Rules::default();
    let advisor = Advisor::new(rules.clone());
    let human = player("human:level=0");
    for (kept, target, after) in
        [("", 22, 0), ("14", 19, 3), ("466", 23, 0), ("1", 12, 1), ("1422", 20, 0)]
    {
        let kept: Dice = kept.parse().unwrap();
        for roll in Dice::of_size(6 - kept.len()) {
            let position = Position::new(&rules, kept, roll).unwrap();
            let position =
                position.with_target(Score::Points(target)).unwrap().with_after(after).unwrap();
            let ranked = advisor.advise(&position).unwrap();
            let choices = human.choices(&position).unwrap();
            let weight = |wanted| {
                let choice = choices.iter().find(|&&(keep, _)| keep == wanted);
                choice.map_or(0.0, |&(_, weight)| weight)
            };
            assert!(ranked.windows(2).all(|pair| weight(pair[0].keep) >= weight(pair[1].keep)));
            for advice in &ranked {
                let gives_up = advice.value <= 0.0 && ranked[0].value != 0.0;
                assert!(!gives_up || weight(advice.keep) == 0.0);
            }
        }
    }
}

#[test]
fn a_crowd_of_too_many_people_is_refused_before_any_of_them_is_compiled() {
    let level = |level| (player(&format!("human:level={level}")), 1.0);
    let crowd = Player::crowd("everybody", (0..64).map(level).collect()).unwrap();
    let rules = Rules::default();
    let never = Watch::new(|progress| panic!("{progress:?}"));
    let solver = Solver::watched(&rules, &never);
    let round = Game::Round { ties: Ties::Split, rotate: false };
    let last_seat = round.situations(&rules, 2, &[1], crate::game::Sight::NONE).unwrap();
    let error = crowd.policy(&solver, &last_seat).unwrap_err().to_string();
    assert!(error.contains("500 MB of choices") && error.contains("fewer members"), "{error}");
}
