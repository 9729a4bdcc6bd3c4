//! A chart's keeps against those that players and advisors give one position at a time.

use super::{ChartedTurn, Charting};
use crate::testing::rules;
use crate::{Advisor, Dice, Goal, Player, Position, Rules, Score, Scoreboard, Table};

fn built_in(name: &str) -> Player {
    Player::built_in(name).unwrap()
}

fn after_chase(rules: Rules) -> Table {
    Table::new(rules, Goal::Win, vec![built_in("chase")])
}

fn first_keeps(turn: &ChartedTurn) -> Vec<(Dice, Dice)> {
    turn.keeps.iter().filter(|made| made.is_first).map(|made| (made.roll, made.keep)).collect()
}

#[test]
fn a_turns_frequencies_are_those_of_its_first_rolls_and_of_the_dice_that_it_comes_to_hold() {
    let table = after_chase(rules("dice = 4"));
    for turn in Charting::new(table).run(&built_in("casual")).unwrap() {
        let one: Dice = "1".parse().unwrap();
        let mut first_rolls = 0.0;
        let mut comes_to_one = 0.0;
        let mut goes_on_from_one = 0.0;
        for made in &turn.keeps {
            if made.is_first {
                first_rolls += made.frequency;
                comes_to_one += f64::from(made.keep == one) * made.frequency;
            } else if made.kept == one {
                goes_on_from_one += made.frequency;
            }
        }
        assert!((first_rolls - 1.0).abs() < 1e-12);
        assert!(comes_to_one > 0.0 && (comes_to_one - goes_on_from_one).abs() < 1e-12);
    }
}

#[test]
fn best_play_is_for_the_seat_and_the_company() {
    let rules = Rules::default();
    let company = vec![built_in("chase"), built_in("greedy")];
    let table = Table { seat: 1, ..Table::new(rules.clone(), Goal::Win, company.clone()) };
    let turns = Charting::new(table).run(&Player::optimal()).unwrap();
    assert_eq!(turns.len(), 22);

    let advisor = Advisor::new(rules.clone()).against(company);
    let facing_17 = turns.iter().find(|turn| turn.target == Some(Score::Points(17))).unwrap();
    for (roll, keep) in first_keeps(facing_17) {
        let position = Position::new(&rules, Dice::NONE, roll).unwrap();
        let position = position.with_target(Score::Points(17)).unwrap().with_after(1).unwrap();
        assert_eq!(advisor.advise(&position).unwrap()[0].keep, keep);
    }
}

#[test]
fn a_race_is_charted_by_the_points_to_go_at_one_lead() {
    let rules = rules("race_to = 30");
    let table = Table { race: true, ..after_chase(rules.clone()) };
    let turns = Charting::new(table).lead(-8).run(&Player::planner()).unwrap();
    let to_go: Vec<u32> = turns.iter().filter_map(|turn| turn.to_go).collect();
    assert_eq!(to_go, Vec::from_iter(9..=30));

    let board = Scoreboard::in_race(&rules, &[10, 18], 0).unwrap();
    assert_eq!(turns[11].target, Some(Score::Points(19)));
    for (roll, keep) in first_keeps(&turns[11]) {
        let position = Position::new(&rules, Dice::NONE, roll).unwrap();
        assert_eq!(
            Player::planner().keep(&position.with_scoreboard(&board).unwrap()).unwrap(),
            keep
        );
    }
}

#[test]
fn a_match_has_only_the_leads_that_its_rounds_allow() {
    let leads = |name: &str, rounds, seat| {
        let opponents = vec![built_in("best-mean")];
        let table = Table::new(Rules::load(name).unwrap(), Goal::Win, opponents);
        let table = Table { match_rounds: Some(rounds), seat, ..table };
        let turns = Charting::new(table).run(&built_in("best-mean")).unwrap();
        turns[0].lead.unwrap()..=turns[turns.len() - 1].lead.unwrap()
    };
    assert_eq!(leads("midnight", 3, 1), -24..=24);
    assert_eq!(leads("midnight", 1, 1), -24..=0);
    assert_eq!(leads("midnight", 1, 0), 0..=0);
    assert_eq!(leads("threes", 1, 1), 0..=31);
}

#[test]
fn settings_that_do_not_fit_the_game_are_refused() {
    let round = after_chase(Rules::default());
    let race = Table { race: true, ..round.clone() };
    let three = Table { opponents: vec![built_in("chase"); 2], ..race.clone() };
    let one_round = Table { match_rounds: Some(1), ..round.clone() };
    for (charting, cause) in [
        (Charting::new(Table { rotate: true, ..round.clone() }), "one seat"),
        (Charting::new(round.clone()).lead(1), "race"),
        (Charting::new(round.clone()).turns_left(1), "only a match"),
        (Charting::new(round).cap(2), "caps nobody"),
        (Charting::new(race).lead(i32::MIN), "nearer to 0"),
        (Charting::new(one_round).turns_left(1), "fewer turns"),
        (Charting::new(three), "planner"),
    ] {
        let error = charting.run(&Player::optimal()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
