//! Races, a block of them side by side.

use std::ops::Range;
use std::sync::LazyLock;

use super::dealing::{BLOCK, Dealer, Shoe, Stream, Throws, rolls_by_slot, turns_in_block};
use super::raw::{DealtTurn, WholeGame};
use super::{Check, Leads, SimPlayer, Simulation, Tally};
use crate::exact::race::Duel;
use crate::game::{Dice, Face, MOST_RANKS, Rank, Rules, Situation};
use crate::message::Result;

/// The pips on six dice, for each slot.
static PIPS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let pips = |&(roll, slots): &(Dice, usize)| {
        std::iter::repeat_n(roll.faces().map(Face::pips).sum(), slots)
    };
    rolls_by_slot(6).iter().flat_map(pips).collect()
});

pub(crate) struct RaceGame {
    pub rules: Rules,
    pub players: Vec<SimPlayer<Duel>>,
    pub games: u64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct RaceTally {
    pub games: u64,
    pub wins_by_player: Vec<u64>,
    /// The starter first.
    pub wins_by_place: Vec<u64>,
    /// Games by their number of turns, all players' together.
    pub lengths: Vec<u64>,
}

impl Simulation for RaceGame {
    type Tally = RaceTally;

    fn total(&self) -> u64 {
        self.games
    }

    fn blocks(&self) -> u64 {
        self.games.div_ceil(BLOCK as u64)
    }

    fn cost(&self) -> u64 {
        let turns = 2 + u64::from(self.rules.race_to()) * 2 / u64::from(self.rules.most_points());
        2 * turns * self.players.len() as u64
    }

    fn play(&self, dealer: Dealer, blocks: Range<u64>, check: Check<'_>) -> Result<RaceTally> {
        self.play_blocks(dealer, blocks, check, None)
    }
}

type Visit<'a> = &'a mut dyn FnMut(usize, usize, DealtTurn<'_>);

impl WholeGame for RaceGame {
    const NOUN: &str = "game";

    fn number(&self, block: u64, place: usize) -> u64 {
        block * BLOCK as u64 + place as u64
    }

    fn replay(&self, dealer: Dealer, block: u64, visit: Visit<'_>) -> Result<()> {
        self.play_blocks(dealer, block..block + 1, &|| Ok(()), Some(visit)).map(drop)
    }
}

impl RaceGame {
    fn play_blocks(
        &self,
        dealer: Dealer,
        blocks: Range<u64>,
        check: Check<'_>,
        mut visit: Option<Visit<'_>>,
    ) -> Result<RaceTally> {
        let wins = vec![0; self.players.len()];
        let mut tally = RaceTally {
            games: 0,
            wins_by_player: wins.clone(),
            wins_by_place: wins,
            lengths: Vec::new(),
        };
        let mut shoe = Shoe::new(dealer);
        for block in blocks {
            shoe.start(Stream::PLAYERS, block);
            let starters = self.roll_for_start(&mut shoe, turns_in_block(self.games, block));
            self.race(dealer, &mut shoe, &starters, &mut tally, check, &mut visit)?;
        }
        Ok(tally)
    }
    /// Everybody throws six dice. The highest total starts, and those who tie throw again.
    fn roll_for_start(&self, shoe: &mut Shoe, games: usize) -> Vec<usize> {
        let (mut throwers, pips) = (Vec::new(), &PIPS[..]);
        // Who throws the highest total, or else the total that is shared.
        let highest = |dice: Throws<'_>| {
            let total = |place: usize| usize::from(pips[dice.slot(place, 6)]) << 16;
            let ends = (0..dice.len())
                .map(|place| [total(place) | (0xffff - place), total(place) | place]);
            let [first, last] =
                ends.fold([0; 2], |best, own| [best[0].max(own[0]), best[1].max(own[1])]);
            if first ^ last == 0xffff { Ok(last & 0xffff) } else { Err((last >> 16) as u8) }
        };
        let starter = |_| {
            let mut dice = shoe.take(self.players.len());
            let mut total = match highest(dice) {
                Ok(player) => return player,
                Err(total) => total,
            };
            throwers.clear();
            throwers.extend(0..self.players.len());
            loop {
                let mut places = 0..;
                throwers.retain(|_| {
                    places.next().is_some_and(|place| pips[dice.slot(place, 6)] == total)
                });
                dice = shoe.take(throwers.len());
                total = match highest(dice) {
                    Ok(place) => return throwers[place],
                    Err(total) => total,
                };
            }
        };
        (0..games).map(starter).collect()
    }

    /// Goes round the players. Each game joins in at its starter and leaves when it is won.
    fn race(
        &self,
        dealer: Dealer,
        shoe: &mut Shoe,
        starters: &[usize],
        tally: &mut RaceTally,
        check: Check<'_>,
        visit: &mut Option<Visit<'_>>,
    ) -> Result<()> {
        let (rules, players) = (&self.rules, self.players.len());
        let target = |need: usize| {
            Situation::in_race(rules, need.max(1) as u32).target.unwrap_or(Leads::NO_TARGET)
        };
        let targets_by_need = Vec::from_iter((0..=rules.race_to() as usize).map(target));
        let points: [u16; MOST_RANKS] = std::array::from_fn(|rank| {
            rules.ranks().nth(rank).map_or(0, |rank| rules.number(rank).into())
        });
        let (mut needs, mut targets, mut scores) = (
            vec![[rules.race_to() as u16; BLOCK]; players],
            [Rank::BUST; BLOCK],
            [Rank::BUST; BLOCK],
        );
        let (mut going, mut won, mut is_won, mut count) =
            ([0u16; BLOCK + 1], [0u16; BLOCK], [false; BLOCK], 0);
        for step in 0.. {
            if step < players {
                for (game, &starter) in starters.iter().enumerate() {
                    going[count] = game as u16;
                    count += usize::from(starter == step);
                }
            } else if count == 0 {
                break;
            }
            if step % 256 == 255 {
                check()?;
            }
            let (player, dice, scores) = (step % players, shoe.take(count), &mut scores[..count]);
            let need = |player: usize, turn: usize| {
                usize::from(needs[player][usize::from(going[turn]) % BLOCK])
            };
            // Until somebody is within one turn of the goal, nobody has a target.
            let is_far = targets_by_need[(rules.race_to() as usize)
                .saturating_sub(step / players * usize::from(rules.most_points()))]
                == Leads::NO_TARGET;
            if !is_far {
                for (target, &game) in targets.iter_mut().zip(&going[..count]) {
                    *target =
                        targets_by_need[usize::from(needs[player][usize::from(game) % BLOCK])];
                }
            }
            let (leads, cell) = (
                (!is_far).then_some(Leads { targets: &targets, caps: None }),
                |duel: &Duel, turn| duel.index([need(0, turn), need(1, turn)]),
            );
            match &self.players[player] {
                SimPlayer::Fixed(fixed) => fixed.play(dealer.kernel, dice, leads, 0, scores),
                SimPlayer::Best(table, duel) => {
                    table.play_each(dealer.kernel, dice, |turn| cell(duel, turn), scores)
                }
            }
            if let Some(visit) = visit {
                for (turn, &game) in going[..count].iter().enumerate() {
                    let situation = Leads::situation(leads, turn, 0);
                    let play = match &self.players[player] {
                        SimPlayer::Fixed(fixed) => fixed.play_in(situation, dice, turn),
                        SimPlayer::Best(table, duel) => &table.plays[cell(duel, turn)],
                    };
                    visit(game.into(), player, DealtTurn { player, play, situation, dice, turn });
                }
            }

            let (needs, mut wins, mut has_winner) = (&mut needs[player], 0, false);
            for ((&game, score), is_won) in going.iter().zip(&*scores).zip(&mut is_won) {
                let need = &mut needs[usize::from(game) % BLOCK];
                *need = need.saturating_sub(points[score.index() % MOST_RANKS]);
                *is_won = *need == 0;
                has_winner |= *is_won;
            }
            if has_winner {
                // Which games end cannot be predicted, so both lists are written without a branch.
                for (turn, (game, &is_won)) in
                    { going }.into_iter().zip(&is_won[..count]).enumerate()
                {
                    (going[(turn - wins) % BLOCK], won[wins % BLOCK]) = (game, game);
                    wins += usize::from(is_won);
                }
                count -= wins;
                tally.add_wins(
                    player,
                    step,
                    won[..wins].iter().map(|&game| starters[usize::from(game)]),
                );
            }
        }
        Ok(())
    }
}

impl RaceTally {
    /// `player` has won games that had these `starters`, at this step of going round.
    fn add_wins(&mut self, player: usize, step: usize, starters: impl Iterator<Item = usize>) {
        let (players, mut by_starter) =
            (self.wins_by_place.len(), vec![0; self.wins_by_place.len()]);
        starters.for_each(|starter| by_starter[starter] += 1);
        for (starter, wins) in by_starter.into_iter().enumerate().filter(|&(_, wins)| wins > 0) {
            let turns = step + 1 - starter;
            self.games += wins;
            self.wins_by_player[player] += wins;
            self.wins_by_place[(turns - 1) % players] += wins;
            self.lengths.resize(self.lengths.len().max(turns + 1), 0);
            self.lengths[turns] += wins;
        }
    }
}

impl Tally for RaceTally {
    fn count(&self) -> u64 {
        self.games
    }

    fn merge(&mut self, later: Self) {
        self.games += later.games;
        self.lengths.resize(self.lengths.len().max(later.lengths.len()), 0);
        for (counts, more) in [
            (&mut self.wins_by_player, later.wins_by_player),
            (&mut self.wins_by_place, later.wins_by_place),
            (&mut self.lengths, later.lengths),
        ] {
            counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
        }
    }
}
