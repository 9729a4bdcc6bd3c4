//! Races, a block of them side by side.

use std::ops::Range;

use super::dealing::{BLOCK, Dealer, Shoe, Stream, turns_in_block};
use super::raw::{DealtTurn, WholeGame};
use super::{Check, Game, SimPlayer, Tally};
use crate::error::Result;
use crate::exact::race::Duel;
use crate::game::{Face, Rank, Rules, Situation};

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

impl Game for RaceGame {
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
        let (mut throwers, mut totals) = (Vec::new(), Vec::new());
        let starter = |_| {
            throwers.clear();
            throwers.extend(0..self.players.len());
            while throwers.len() > 1 {
                let dice = shoe.take(throwers.len());
                totals.clear();
                totals
                    .extend((0..dice.len()).map(|turn| {
                        dice.throw(turn, 6).dice().faces().map(Face::pips).sum::<u8>()
                    }));
                let (highest, mut totals) = (totals.iter().max(), totals.iter());
                throwers.retain(|_| totals.next() == highest);
            }
            throwers[0]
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
        let mut needs = vec![[rules.race_to() as u16; BLOCK]; players];
        let (mut going, mut scores) = (Vec::with_capacity(BLOCK), [Rank::BUST; BLOCK]);
        for step in 0.. {
            if step < players {
                going.extend((0..starters.len()).filter(|&game| starters[game] == step));
            } else if going.is_empty() {
                break;
            }
            if step % 256 == 255 {
                check()?;
            }
            let player = step % players;
            let (dice, scores) = (shoe.take(going.len()), &mut scores[..going.len()]);
            let situation =
                |turn: usize| Situation::in_race(rules, needs[player][going[turn]].into());
            let cell = |duel: &Duel, turn: usize| {
                duel.index([0, 1].map(|player| needs[player][going[turn]].into()))
            };
            match &self.players[player] {
                SimPlayer::Fixed(fixed) => fixed.play_each(dealer.kernel, dice, situation, scores),
                SimPlayer::Best(table, duel) => {
                    table.play_each(dealer.kernel, dice, |turn| cell(duel, turn), scores)
                }
            }
            if let Some(visit) = visit {
                for (turn, &game) in going.iter().enumerate() {
                    let play = match &self.players[player] {
                        SimPlayer::Fixed(fixed) => fixed.play_in(situation(turn), dice, turn),
                        SimPlayer::Best(table, duel) => &table.plays[cell(duel, turn)],
                    };
                    visit(
                        game,
                        player,
                        DealtTurn { player, play, situation: situation(turn), dice, turn },
                    );
                }
            }
            let mut scores = scores.iter();
            going.retain(|&game| {
                let need = &mut needs[player][game];
                *need = need
                    .saturating_sub(scores.next().map_or(0, |&score| rules.number(score).into()));
                if *need == 0 {
                    tally.add_win(player, step + 1 - starters[game]);
                }
                *need > 0
            });
        }
        Ok(())
    }
}

impl RaceTally {
    fn add_win(&mut self, player: usize, turns: usize) {
        let place = (turns - 1) % self.wins_by_place.len();
        self.games += 1;
        self.wins_by_player[player] += 1;
        self.wins_by_place[place] += 1;
        self.lengths.resize(self.lengths.len().max(turns + 1), 0);
        self.lengths[turns] += 1;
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
