//! What can be checked without a browser. `tests/coach/` has the rest.

use super::{Coach, CoachPage, MOST_BYTES, house_rules, page};
use crate::export::{ADVICE, RUNTIME};
use crate::game::Contest;
use crate::message::Result;
use crate::player::Player;
use crate::testing::{players, rules};

fn page_for(toml: &str) -> Result<CoachPage> {
    Coach::new(rules(toml)).run(&[Player::built_in("casual")?, Player::planner()])
}

#[test]
fn a_page_has_best_play_for_either_usual_race_and_stays_under_its_size() {
    for toml in ["", "equal_turns = true\nties = 'playoff'"] {
        let page = page_for(toml).unwrap();
        assert_eq!(page.notes, [""; 0]);
        assert!(page.html.len() < MOST_BYTES, "{}", page.html.len());
    }
}

#[test]
fn best_play_that_does_not_fit_is_left_out_and_told_of() {
    let page = page_for("race_to = 200").unwrap();
    assert!(page.html.len() < MOST_BYTES);
    assert_eq!(page.notes.len(), 1);
    assert!(page.notes[0].starts_with("Best play for a race of two is too large"));
}

#[test]
fn rules_too_costly_for_a_large_table_have_advice_for_a_smaller_one() {
    let page = page_for("rolls = 'leader'\nties = 'playoff'").unwrap();
    assert!(page.notes.iter().any(|note| note.contains("a round can be solved for only")));
}

#[test]
fn a_game_that_the_rules_forbid_is_left_out_and_told_of() {
    let page = page_for("dice = 3\nties = 'carry'").unwrap();
    assert_eq!(page.notes, ["The page has no matches: a match has no pot to carry."]);
}

#[test]
fn a_page_runs_the_code_of_an_exported_module_in_its_one_script() {
    let html = page_for("dice = 3").unwrap().html;
    assert!(html.contains(&page::joined(&[RUNTIME, &[ADVICE]].concat())));
    assert_eq!(html.matches("script>").count(), 1);
    assert!(!html.contains("<!--"));
}

#[test]
fn joining_scripts_leaves_only_their_code() {
    let script =
        "// Why.\nimport {\n  a,\n} from \"./a.js\";\n\n/**\n * What.\n *\n */\nexport const b =\n";
    let cast = "  /** @type {number} */ (a);";
    assert_eq!(page::joined(&[script, cast]), "const b =\n/** @type {number} */ (a);\n");
}

#[test]
fn what_could_not_be_played_is_refused() {
    let problem = |coach: Coach, bots: &[Player]| coach.run(bots).unwrap_err().to_string();
    let coach = || Coach::new(rules("dice = 3"));
    let chase = players("chase");
    assert!(problem(coach(), &[]).contains("limit of 1 to 12"));
    assert!(problem(coach().longest_match(101), &chase).contains("limit of 1 to 100"));
    let always_level = Coach::new(rules("qualifiers = []\nvalues = [1, 1, 1, 1, 1, 1]"));
    assert!(problem(always_level, &chase).contains("no replay could end"));

    for text in ["keep all if after < 5", "keep all if lead > -9"] {
        let stuck = Player::from_keep("stuck", text).unwrap();
        assert!(problem(coach(), &[stuck]).contains("keeps nothing"), "{text}");
    }
}

#[test]
fn the_usual_rules_are_put_plainly() {
    let usual = rules("");
    assert_eq!(
        house_rules::scoring(&usual),
        [
            "You need a 1 and a 4 to qualify, and any other dice add up to your score. If you do \
             not qualify you bust, which is worse than any score.",
            "Higher is better, and 24 is the best: midnight."
        ]
    );
    assert_eq!(house_rules::turn(&usual).len(), 1);
    assert!(house_rules::round(&usual)[1].contains("play off"));
}

#[test]
fn every_house_rule_is_told() {
    for (toml, words) in [
        ("dice = 4", "Roll 4 dice"),
        ("qualifiers = [6, 5, 4]\nin_order = true", "keep 6, then 5, then 4, before any other"),
        ("values = [1, 2, 0, 4, 5, 10]", "a 3 counts 0 and a 6 counts 10"),
        ("wins = 'low'", "Lower is better, and 4 is the best"),
        ("wins = 'low'", "A bust adds 25."),
        ("rolls = 3\nmust_keep = false", "keep any of them or none"),
        ("rolls = 3", "at most 3 rolls"),
        ("rolls = 'leader'", "more rolls than the first player"),
        ("together = true", "only by keeping everything"),
        ("bust_pays = 2", "A bust puts 2 more antes"),
        ("midnight_pays = 3", "pay 3 antes each"),
        ("ties = 'later'", "tie for best, the last to roll wins"),
        ("ties = 'later'\nstakes = 'loser-pays'", "the first to roll pays"),
        ("race_to = 1500", "The first to 1,500 wins"),
        ("equal_turns = true", "a turn fewer"),
    ] {
        let rules = rules(toml);
        let told = [
            house_rules::turn(&rules),
            house_rules::scoring(&rules),
            house_rules::round(&rules),
            house_rules::contest(&rules, Contest::race(&rules)),
        ];
        assert!(told.concat().join(" ").contains(words), "{toml}: {told:?}");
    }
}
