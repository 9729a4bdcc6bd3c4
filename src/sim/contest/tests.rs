use proptest::prelude::*;

use super::{ContestSimulation, ContestTally, start, stepped};
use crate::exact::Solver;
use crate::game::Contest;
use crate::judge::field::Field;
use crate::question::contest_plan::ContestPlan;
use crate::sim::dealing::{Dealer, Shoe, Stream};
use crate::sim::{self, Control, Kernel, Simulation};
use crate::testing::{any_contest, any_entrant, player, players, seeded, watchful};
use crate::{Player, Rules, Watch};

/// The seats that play best, in a game of two if there are any.
const BEST_SEATS: &[&[usize]] = &[&[], &[], &[], &[], &[0], &[1], &[0, 1]];

fn ready(rules: &Rules, contest: Contest, table: &[Player], games: u64) -> ContestSimulation {
    let solver = Solver::new(rules);
    Field::new(&solver, contest, true, table).unwrap().simulation(&solver, games).unwrap()
}

/// Counts the winners, the turns and the totals of stepped games.
fn by_stepping(game: &ContestSimulation, seed: u64) -> ContestTally {
    let players = game.players.len();
    let mut tally = ContestTally::new(players);
    let mut shoe = Shoe::new(Control::new(seed).dealer());
    for block in 0..game.blocks() {
        let mut turns = [0; 1024];
        let games = stepped::play(game, &mut shoe, block, |seated, dealt| {
            turns[seated.place] += usize::from(seated.board().is_some());
            dealt.stepped(&game.rules)
        });
        for seated in games.unwrap() {
            let payouts = seated.stepped.payouts().unwrap();
            let winners: Vec<usize> = (0..players).filter(|&seat| payouts[seat].won).collect();
            tally.add_winners(seated.starter, &winners);
            if game.contest.goal().is_some() {
                tally.add_races(turns[seated.place], 1);
            } else {
                let mut totals = seated.stepped.totals().to_vec();
                totals.rotate_right(seated.starter);
                tally.add_matches(&[0], |player, _| totals[player]);
            }
        }
    }
    tally
}

#[test]
fn the_highest_throw_starts_and_those_who_tie_throw_again() {
    let rules = Rules::default();
    let game = ready(&rules, Contest::race(&rules), &players("chase chase chase chase"), 1000);
    let mut shoe = Shoe::new(Control::new(5).dealer());
    let starters = start::starters(&game, &mut shoe, 0);

    shoe.start(Stream::PLAYERS, 0);
    let mut throws_again = 0;
    for starter in starters {
        let mut throwers = vec![0, 1, 2, 3];
        while throwers.len() > 1 {
            let dice = shoe.take(throwers.len());
            let mut totals = Vec::new();
            for place in 0..throwers.len() {
                let (throw, _) = dice.next_roll(place, &rules, Default::default());
                totals.push(throw.dice().faces().map(crate::Face::pips).sum::<u8>());
            }
            let highest = *totals.iter().max().unwrap();
            let still_in = (0..throwers.len()).filter(|&place| totals[place] == highest);
            throwers = still_in.map(|place| throwers[place]).collect();
            throws_again += usize::from(throwers.len() > 1);
        }
        assert_eq!(throwers, [starter]);
    }
    assert!(throws_again > 50, "{throws_again}");
}

#[test]
fn everybody_moves_on_a_seat_each_match() {
    let rules = Rules::default();
    let game = ready(&rules, Contest::match_of(&rules, 1), &players("chase chase chase"), 1028);
    let mut shoe = Shoe::new(Control::new(5).dealer());
    assert_eq!(start::starters(&game, &mut shoe, 0)[..4], [0, 2, 1, 0]);
    assert_eq!(start::starters(&game, &mut shoe, 1), [2, 1, 0, 2]);
}

#[test]
fn a_player_can_be_replaced_and_its_turns_sampled() {
    let rules = Rules::default();
    let solver = Solver::new(&rules);
    let contest = Contest::match_of(&rules, 2);
    let field = Field::new(&solver, contest, true, &players("chase greedy chase")).unwrap();
    let field = field.with_player(&solver, 1, &player("house")).unwrap();
    let replaced = field.simulation(&solver, 30).unwrap();
    let fresh = ready(&rules, contest, &players("chase house chase"), 30);
    let control = Control::new(1);
    assert_eq!(sim::run(&replaced, &control).unwrap(), sim::run(&fresh, &control).unwrap());

    let turns = fresh.sample_turns(1, &control).unwrap();
    assert_eq!(turns.len(), 60);
    assert_eq!(
        turns.iter().filter(|board| board.seat() == 2 && board.turns_left() == 0).count(),
        10
    );
}

/// Most of these scoreboards have keys that there is no room to remember.
#[test]
fn a_thousand_seats_that_read_the_totals_count_what_stepped_games_count() {
    let rules = Rules::default();
    let game = ready(&rules, Contest::race(&rules), &vec![watchful(); 1000], 3);
    assert_eq!(sim::run(&game, &Control::new(4)).unwrap(), by_stepping(&game, 4));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_kernel_counts_what_stepped_games_count(
        (rules, contest) in any_contest(),
        mut table in prop::collection::vec(any_entrant(), 2..=4),
        best_seats in prop::sample::select(BEST_SEATS),
        rotate: bool,
        games in 1..1500u64,
        seed: u64,
    ) {
        for &seat in best_seats {
            table.truncate(2);
            table[seat] = Player::optimal();
        }
        let plan = ContestPlan::new(&rules, contest, rotate, &table, games, &Watch::default());
        let game = plan.unwrap().game;
        let stepped = by_stepping(&game, seed);
        for kernel in Kernel::available() {
            let tally = game.play(Dealer { seed, kernel }, 0..game.blocks(), &|| Ok(())).unwrap();
            prop_assert_eq!(&tally, &stepped, "{:?}", kernel);
        }
    }
}
