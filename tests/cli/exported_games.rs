//! Exported modules in races and matches.

use midnight_sim::{
    Dice, Export, ExportForm, Face, Goal, Match, Player, Position, Race, Rules, Stepped, Strategy,
    Table,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::node::{passes, run_on_bot};
use crate::sandbox::{Sandbox, text, unwrapped};

/// Each name of the totals changes its play, and so do the target and the seats to come.
const WATCHFUL: &str = "\
keep all if bank_wins and after == 0
keep all if bank >= to_go - 2 and rival_to_go > 4
keep qualifiers
keep 6s if qualified or lead < -5
keep 5s if qualified and lead + 3 * turns_left > need - 9
keep 4s if qualified and rival_to_go > to_go + 6 and chance(50)
otherwise keep highest
";
const SMALL: &str = "dice = 4\nqualifiers = [4]\nrace_to = 30\n";
/// Totals are often level, and a turn that qualifies can score as little as a bust.
const CLOSE: &str = "dice = 3\nqualifiers = [4]\nvalues = [0, 0, 1, 1, 1, 2]\nrace_to = 6\n";
const LOW: &str = "dice = 3\nqualifiers = [4]\nwins = 'low'\n";
const THREE_ROLLS: &str =
    "dice = 4\nqualifiers = [4]\nrolls = 3\nmust_keep = false\nrace_to = 30\n";

/// Some games in which one strategy has every seat.
#[derive(Clone, Copy, Debug)]
struct Games<'a> {
    toml: &'a str,
    /// With none, they are races.
    rounds: Option<u32>,
    seats: usize,
    count: usize,
}

const RACES: Games<'_> = Games { toml: SMALL, rounds: None, seats: 3, count: 12 };
const MATCHES: Games<'_> = Games { rounds: Some(3), ..RACES };

/// A line that `play_games.mjs` prints.
#[derive(Deserialize)]
struct Played {
    totals: Vec<u32>,
    steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
struct Step {
    seat: usize,
    roll: Vec<u8>,
    keep: Vec<u8>,
    choices: Vec<Choice>,
}

#[derive(Debug, Deserialize)]
struct Choice {
    keep: Vec<u8>,
    weight: f64,
}

fn dice(pips: &[u8]) -> Dice {
    Dice::from_faces(pips.iter().map(|&pips| Face::new(pips).unwrap())).unwrap()
}

fn sandbox_with(toml: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", toml);
    sandbox.write("watchful.keep", WATCHFUL);
    sandbox
}

impl Games<'_> {
    /// Node plays the games with the module of `export STRATEGY`, and the engine replays them with
    /// `player`. Gives how many had a playoff.
    #[track_caller]
    fn are_played_alike(self, strategy: &str, player: &Player) -> Option<usize> {
        let sandbox = sandbox_with(self.toml);
        let game = self.rounds.map_or("--race".to_owned(), |rounds| format!("--match {rounds}"));
        let module = sandbox.run(&format!("export {strategy} {game} --rules rules.toml --as js"));
        assert!(module.len() < 300_000, "{strategy} takes {} bytes", module.len());
        sandbox.write("bot.mjs", module);

        let rules = Rules::from_toml(self.toml).unwrap();
        let setup = json!({
            "rules": rules, "seats": self.seats, "rounds": self.rounds, "games": self.count,
        });
        let printed = run_on_bot(&sandbox, "tests/js/play_games.mjs", &setup.to_string())?.stdout;
        assert_eq!(text(&printed).lines().count(), self.count);
        let mut playoffs = 0;
        for line in text(&printed).lines() {
            let Played { totals, steps } = serde_json::from_str(line).unwrap();
            if let Some(rounds) = self.rounds {
                let mut game = Match::new(&rules, self.seats, rounds).unwrap();
                playoffs += usize::from(self.replay(&mut game, player, &steps));
                assert_eq!(game.totals(), totals);
            } else {
                let mut game = Race::new(&rules, self.seats).unwrap();
                playoffs += usize::from(self.replay(&mut game, player, &steps));
                assert_eq!(game.totals(), totals);
            }
        }
        Some(playoffs)
    }

    /// Gives whether there was a playoff.
    fn replay(self, game: &mut impl Stepped, player: &Player, steps: &[Step]) -> bool {
        let mut has_playoff = false;
        for step in steps {
            assert_eq!(game.seat(), Some(step.seat));
            let position = game.roll(dice(&step.roll)).unwrap();
            let board = position.scoreboard();
            has_playoff |= board.is_none();
            let expected = player.choices(&position).unwrap();
            let is_found = |&(keep, weight): &(Dice, f64)| {
                let mut found = step.choices.iter();
                found.any(|one| dice(&one.keep) == keep && (one.weight - weight).abs() < 1e-6)
            };
            assert!(
                expected.len() == step.choices.len() && expected.iter().all(is_found),
                "{self:?}: {position} on {board:?} should be {expected:?}, not {step:?}"
            );
            game.keep(dice(&step.keep)).unwrap();
        }
        assert!(game.payouts().is_some());
        has_playoff
    }
}

fn watchful() -> Player {
    Player::from_keep("watchful", WATCHFUL).unwrap()
}

#[test]
fn planner_plays_whole_games_of_midnight_as_the_engine_does() {
    for games in [
        Games { toml: "", rounds: None, seats: 2, count: 4 },
        Games { toml: "equal_turns = true", rounds: None, seats: 4, count: 2 },
        Games { toml: "", rounds: Some(3), seats: 3, count: 4 },
    ] {
        games.are_played_alike("planner", &Player::planner());
    }
}

#[test]
fn planner_follows_the_tie_rule_and_the_house_rules() {
    for ties in ["split", "earlier", "later"] {
        let toml = &format!("{CLOSE}equal_turns = true\nties = '{ties}'");
        Games { toml, ..RACES }.are_played_alike("planner", &Player::planner());
        Games { toml, ..MATCHES }.are_played_alike("planner", &Player::planner());
    }
    Games { toml: LOW, ..MATCHES }.are_played_alike("planner", &Player::planner());
    Games { toml: THREE_ROLLS, ..RACES }.are_played_alike("planner", &Player::planner());
}

#[test]
fn a_keep_file_that_reads_totals_plays_whole_games_as_the_engine_does() {
    for games in [
        Games { toml: "", ..RACES },
        Games { toml: "equal_turns = true", ..RACES },
        Games { toml: "", ..MATCHES },
        Games { toml: LOW, ..MATCHES },
        Games { toml: CLOSE, ..MATCHES },
    ] {
        Games { count: 40, ..games }.are_played_alike("watchful.keep", &watchful());
    }
}

#[test]
fn a_crowd_weighs_its_members_afresh_on_each_scoreboard() {
    let members = [watchful(), Player::planner(), Player::built_in("human").unwrap()];
    let crowd = Player::crowd("crowd", members.map(|member| (member, 1.0)).to_vec()).unwrap();
    for games in [RACES, MATCHES] {
        Games { count: 4, ..games }.are_played_alike("watchful.keep+planner+human", &crowd);
    }
}

#[test]
fn optimal_plays_whole_games_of_two_as_the_engine_does() {
    let equal_turns = &format!("{SMALL}equal_turns = true");
    let later = &format!("{CLOSE}ties = 'later'");
    for games in [
        RACES,
        Games { toml: equal_turns, ..RACES },
        MATCHES,
        Games { toml: later, rounds: Some(6), ..MATCHES },
        Games { toml: LOW, ..MATCHES },
    ] {
        let games = Games { seats: 2, count: 30, ..games };
        games.are_played_alike("optimal --against optimal", &Player::optimal());
    }
}

#[test]
fn a_playoff_is_a_round_for_a_pot_whatever_the_stakes() {
    let toml = &format!("{CLOSE}ties = 'playoff'\nstakes = 'loser-pays'");
    let games = Games { toml, rounds: Some(2), seats: 4, count: 40 };
    assert_ne!(games.are_played_alike("planner", &Player::planner()), Some(0));
    let duels = Games { seats: 2, ..games };
    assert_ne!(duels.are_played_alike("optimal --against optimal", &Player::optimal()), Some(0));
}

#[test]
fn the_tests_of_a_race_or_match_fail_a_port_that_ignores_the_totals() {
    let sandbox = sandbox_with(&format!("{SMALL}equal_turns = true"));
    for (export, right, wrong) in [
        ("watchful.keep --race", "rival_to_go: rivalToGo", "rival_to_go: toGo"),
        ("watchful.keep --match 3", "turns_left: turnsLeft", "turns_left: 0"),
        ("planner --race", "place < board.after", "true"),
        ("optimal --against watchful.keep --race", "rows[other]", "rows[0]"),
        ("optimal --match 3", "rows[turnsLeft]", "rows[0]"),
    ] {
        let line = format!("export {export} --rules rules.toml --as js --tests tests.json");
        let module = sandbox.run(&line);
        sandbox.write("bot.mjs", &module);
        assert_ne!(passes(&sandbox), Some(false), "{export}");
        sandbox.write("bot.mjs", module.replace(right, wrong));
        assert_ne!(passes(&sandbox), Some(true), "{export}");
    }
}

/// Checks what `bot.mjs` says with a 4 kept and 556 rolled, for each of these further fields.
#[track_caller]
fn assert_answers(sandbox: &Sandbox, export: &str, answers: &[(Value, &str)]) {
    sandbox.write("bot.mjs", sandbox.run(&format!("export {export} --rules rules.toml --as js")));
    for (fields, expected) in answers {
        let mut position = fields.clone();
        position["kept"] = json!([4]);
        position["roll"] = json!([5, 5, 6]);
        let Some(ran) = run_on_bot(sandbox, "tests/js/ask.mjs", &position.to_string()) else {
            return;
        };
        let answer = text(&ran.stdout);
        assert!(answer.starts_with(expected), "{export} with {fields}: {answer}");
    }
}

#[test]
fn with_no_game_chosen_the_position_says_which_it_is() {
    let sandbox = sandbox_with(SMALL);
    sandbox.write("bot.keep", "keep all if to_go == 20 or turns_left == 2\notherwise keep highest");
    let answers = [
        (json!({}), "6\n"),
        (json!({ "totals": [10, 0] }), "556\n"),
        (json!({ "totals": [10, 0], "turns_left": 0 }), "6\n"),
        (json!({ "totals": [10, 0], "turns_left": 2 }), "556\n"),
    ];
    assert_answers(&sandbox, "bot.keep", &answers);
    let in_a_race = [(json!({ "totals": [10, 0], "turns_left": 0 }), "556\n")];
    assert_answers(&sandbox, "bot.keep --race", &in_a_race);
}

#[test]
fn a_module_refuses_a_game_that_cannot_stand_so() {
    let sandbox = sandbox_with(SMALL);
    let in_a_race = [
        (json!({ "total": [10, 5] }), "this plays a race by the totals"),
        (json!({ "totals": [10] }), "totals must be an array"),
        (json!({ "totals": [10, 30] }), "totals must be whole numbers below the goal of 30"),
        (json!({ "totals": [10, "5"] }), "totals must be whole numbers"),
        (json!({ "totals": [10, 5], "after": 2 }), "2 players cannot have 2 seats"),
        (json!({ "totals": [10, 5], "turns_left": 1 }), "a race has no turns_left"),
        (json!({ "turns_left": 1 }), "turns_left needs totals"),
    ];
    assert_answers(&sandbox, "planner --race", &in_a_race);
    let in_a_match = [
        (json!({ "totals": [10, 5] }), "turns_left must be the turns after this one"),
        (json!({ "totals": [10, 5], "turns_left": 3 }), "turns_left must be below 3"),
        (json!({ "totals": [19, 0], "turns_left": 1 }), "no match of 3 rounds"),
        (json!({ "totals": [9, 5, 5], "turns_left": 0 }), "best play is solved for 2 players"),
    ];
    assert_answers(&sandbox, "optimal --match 3", &in_a_match);
    let in_a_round = [(json!({ "totals": [10, 5] }), "this is best play for a round")];
    assert_answers(&sandbox, "optimal", &in_a_round);
}

#[test]
fn what_cannot_be_exported_is_refused_with_what_can() {
    let sandbox = sandbox_with(SMALL);
    sandbox.write("stuck.keep", "keep highest if rival_to_go > 3");
    for (export, because) in [
        ("watchful.keep --race", "a decision table has none"),
        ("planner --match 3", "a decision table has none"),
        ("optimal --race", "a decision table has none"),
        ("optimal --race --as js --against chase --against chase", "`planner`"),
        ("optimal --to 400 --as js", "`planner`"),
        ("optimal --match 100 --as json", "`planner`"),
        ("planner --match 101 --as js", "1 to 100"),
        ("planner --race --rules threes --as js", "lowest score wins"),
        ("stuck.keep --to 30 --as js", "stuck.keep"),
    ] {
        sandbox.refuses(&format!("export {export} --tests tests.json"), because);
        assert!(!sandbox.path("tests.json").exists());
    }
}

#[test]
fn a_decision_table_says_when_it_leaves_the_totals_out() {
    let sandbox = sandbox_with(SMALL);
    let export = |line: &str| sandbox.exits(0, &format!("export {line} --rules rules.toml"));
    assert!(unwrapped(&text(&export("watchful.keep").stderr)).contains("has no totals"));
    let for_a_race = export("chase --race");
    assert_eq!(text(&for_a_race.stderr), "");
    assert_eq!(for_a_race.stdout, export("chase").stdout);
}

#[test]
fn a_rust_strategy_that_reads_totals_is_not_exported_without_them() {
    struct BanksWhenAhead;

    impl Strategy for BanksWhenAhead {
        fn keep(&self, position: &Position<'_>) -> Dice {
            if position.lead() > 0 { position.roll() } else { position.keeps()[0] }
        }
    }

    let mut table = Table::new(Rules::from_toml(CLOSE).unwrap(), Goal::Win, vec![watchful()]);
    table.race = true;
    let player = Player::from_strategy("banker", BanksWhenAhead);
    let error = Export::new(table).form(ExportForm::Js).run(&player).unwrap_err();
    assert!(error.to_string().contains("reads the totals"), "{error}");
}
