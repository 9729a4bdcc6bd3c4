use proptest::prelude::*;

use super::{RaceSimulation, RaceTally, start, stepped};
use crate::question::race::RacePlan;
use crate::sim::dealing::{Dealer, Shoe, Stream};
use crate::sim::{Control, Kernel, Simulation};
use crate::testing::{any_player, any_race_rules, players, rules, seeded};
use crate::{Player, Rules, Watch};

/// The seats that play best, in a race of two if there are any.
const BEST_SEATS: &[&[usize]] = &[&[], &[], &[], &[0], &[1], &[0, 1]];

fn ready(rules: &Rules, table: &[Player], games: u64) -> RaceSimulation {
    RacePlan::new(rules, table, games, &Watch::default()).unwrap().game
}

/// Counts the winners and the turns of stepped races.
fn by_stepping(game: &RaceSimulation, seed: u64) -> RaceTally {
    let players = game.players.len();
    let mut tally = RaceTally::new(players);
    let mut shoe = Shoe::new(Control::new(seed).dealer());
    for block in 0..game.blocks() {
        let mut turns = [0; 1024];
        let races = stepped::play(game, &mut shoe, block, &mut |place, _, dealt| {
            turns[place] += 1;
            dealt.stepped(&game.rules)
        });
        for (seated, turns) in races.unwrap().iter().zip(turns) {
            let seat = seated.race.payouts().unwrap().iter().position(|seat| seat.won).unwrap();
            tally.games += 1;
            tally.wins_by_place[seat] += 1;
            tally.wins_by_player[(seated.starter + seat) % players] += 1;
            tally.lengths.resize(tally.lengths.len().max(turns + 1), 0);
            tally.lengths[turns] += 1;
        }
    }
    tally
}

#[test]
fn the_highest_throw_starts_and_those_who_tie_throw_again() {
    let rules = Rules::default();
    let game = ready(&rules, &players("chase chase chase chase"), 1000);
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

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_kernel_counts_what_stepped_races_count(
        toml in any_race_rules(),
        goal in 1..45,
        mut table in prop::collection::vec(any_player(), 2..=4),
        best_seats in prop::sample::select(BEST_SEATS),
        games in 1..1500u64,
        seed: u64,
    ) {
        for &seat in best_seats {
            table.truncate(2);
            table[seat] = Player::optimal();
        }
        let goal = if best_seats.is_empty() { goal } else { goal / 2 + 1 };
        let game = ready(&rules(&format!("{toml}race_to = {goal}")), &table, games);
        let stepped = by_stepping(&game, seed);
        for kernel in Kernel::available() {
            let tally = game.play(Dealer { seed, kernel }, 0..game.blocks(), &|| Ok(())).unwrap();
            prop_assert_eq!(&tally, &stepped, "{:?}", kernel);
        }
    }
}
