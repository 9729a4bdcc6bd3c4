//! Logs of only the scores that `casual` made, at a known skill.

use crate::log::testing::csv;
use crate::testing::{assert_close, collect, player, players, raw_rounds, rules, without_columns};
use crate::{Comparison, Fitting, Log, Player, Review, Rules};

fn after_chase() -> Comparison {
    Comparison::new(Rules::default()).against(player("chase")).seed(1)
}

fn win_share(skill: u8) -> f64 {
    let bot = player(&format!("casual:skill={skill}"));
    after_chase().exact_only().run(&[bot]).unwrap()[0].win_share.exact.unwrap()
}

#[test]
fn two_thousand_scores_fit_a_player_who_wins_as_often() {
    let mut scores = "player,target,score\n".to_owned();
    let mut truths = Vec::new();
    for skill in [5, 25, 45, 65, 85] {
        let mut raw = String::new();
        let bot = player(&format!("casual:skill={skill}"));
        let comparison = after_chase().seed(skill.into()).turns(8000);
        comparison.run_logged(&[bot], collect(&mut raw)).unwrap();
        for (turn, row) in raw.lines().skip(1).enumerate() {
            let cells: Vec<&str> = row.split(',').collect();
            scores += &format!("{skill} #{},{},{}\n", turn / 2000, cells[2], cells[4]);
        }
        truths.extend([(skill, win_share(skill)); 4]);
    }
    let log = Log::new(&Rules::default()).add("log", &scores).unwrap();
    let reviewed = Review::new().run(&log).unwrap();
    assert_eq!((reviewed.players.len(), reviewed.scores.len()), (0, 20));

    let mut misses = 0;
    for (own, (skill, true_win_share)) in reviewed.scores.iter().zip(truths) {
        assert_close(win_share(own.skill), true_win_share, 0.02);
        assert!(own.skill_high - own.skill_low < 30, "{own:?}");
        misses += u32::from(!(own.skill_low..=own.skill_high).contains(&skill));
    }
    assert!(misses <= 3, "{misses} of 20 intervals miss");

    let fitted = Fitting::new().run(&log.only(&["85 #3"]).unwrap()).unwrap();
    let skill = reviewed.scores[19].skill;
    assert_eq!((fitted.skill, fitted.turns, fitted.is_short), (Some(skill), 2000, false));
    let saved = Player::from_fit("saved", &fitted.text).unwrap();
    assert!(saved.plays_like(&player(&format!("casual:skill={skill}"))));
}

#[test]
fn a_fit_to_scores_has_a_whole_skill_and_nothing_else() {
    for (text, because) in [
        ("fit = 2\nskill = 101", "no such skill"),
        ("fit = 2\nskill = 5\nslips = 0", "unknown key `slips`"),
        ("fit = 3\nskill = 5", "upgrade"),
    ] {
        let error = Player::from_fit("fit", text).unwrap_err().to_string();
        assert!(error.contains(because), "{error}");
    }
}

#[test]
fn scores_that_say_nothing_of_skill_leave_it_wide_open() {
    let log = Log::new(&rules("rolls = 1")).add("log", "player,score\nAnn,20\nAnn,bust").unwrap();
    let ann = &Review::new().run(&log).unwrap().scores[0];
    assert_eq!((ann.skill_low, ann.skill, ann.skill_high), (0, 50, 100));
    assert_eq!((ann.mean.value, ann.bust_rate.value), (10.0, 0.5));
}

#[test]
fn another_players_score_gives_a_target_and_a_pot_but_nothing_deserved() {
    let review = |csv: &str| Review::new().run(&Log::new(&Rules::default()).add("log", csv)?);
    let mixed = review("round,player,rolls,keeps,score\n1,Ann,,,20\n1,Bo,146666,,").unwrap();
    let whole = review(&csv("round,player", "1,Ann,20 1,Bo,24")).unwrap();
    assert_eq!((mixed.players.len(), &mixed.scores[0].player[..]), (1, "Ann"));
    assert_eq!(mixed.players[0].par, whole.players[1].par);
    assert_eq!((mixed.pots[1].net, mixed.pots[1].deserved_net), (1.0, None));

    let one_alone = review("player,target,score\nAnn,,20\nBo,20,24").unwrap();
    assert_eq!((one_alone.left_out, one_alone.scores.len()), (1, 1));
}

#[test]
fn scores_alone_make_a_race() {
    let race = "game,player,score\n1,Ann,20\n,Bo,24\n,Ann,bust\n,Bo,16";
    let log = Log::new(&rules("race_to = 40")).races().add("log", race).unwrap();
    let reviewed = Review::new().run(&log).unwrap();
    assert_eq!((reviewed.games.unwrap().unfinished, reviewed.scores.len()), (0, 2));
}

#[test]
fn a_score_whose_cap_is_not_known_does_not_count_towards_skill() {
    let rules = rules("dice = 4\nqualifiers = [1]\nrolls = 'leader'");
    let (raw, _) = raw_rounds(&rules, &players("casual:skill=90 casual:skill=90"), 3000);
    let skill = |left_out: &[&str]| {
        let log = Log::new(&rules).add("log", &without_columns(&raw, left_out)).unwrap();
        let own = Review::new().run(&log).unwrap().scores.remove(0);
        let fitted = Fitting::new().run(&log).unwrap().skill.unwrap();
        assert!(own.skill_high >= 85 && own.skill_low > 40 && fitted > 60, "{own:?} {fitted}");
        log.notes().iter().any(|note| note.starts_with("Skill is judged without"))
    };
    assert!(skill(&["rolls", "keeps", "cap"]));
    assert!(!skill(&["rolls", "keeps"]));
}
