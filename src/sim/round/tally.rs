//! Paying out a block of rounds, and adding up the results.

use super::heats::RoundBlock;
use super::table::{RoundSimulation, Sitting};
use crate::game::{MOST_RANKS, Rank, TieBreak};
use crate::sim::dealing::BLOCK;
use crate::sim::{Kernel, Moments, Tally};

/// Sums are kept in this many parts on every CPU, so that they vectorise and still agree.
const PARTS: usize = 8;

#[derive(Debug, PartialEq)]
pub(crate) struct RoundTally {
    pub rounds: u64,
    pub players: Vec<PlayerTally>,
    /// Rounds whose opening heat was tied.
    pub ties: u64,
    /// Rounds by the best score of their opening heat.
    pub best_scores: [u64; MOST_RANKS],
    /// How many times everybody anted in each round whose pot could be carried.
    pub deals: Moments,
    followed: Vec<FollowedNets>,
}

/// One player's nets in the rounds of one block.
#[derive(Debug, PartialEq)]
struct FollowedNets {
    player: usize,
    sitting: Sitting,
    nets: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PlayerTally {
    pub pot_share: Moments,
    pub net: Moments,
    pub busts: u64,
}

impl RoundTally {
    pub(super) fn new(players: usize) -> Self {
        let players = vec![PlayerTally::default(); players];
        Self {
            rounds: 0,
            players,
            ties: 0,
            best_scores: [0; _],
            deals: Moments::default(),
            followed: Vec::new(),
        }
    }

    /// A player's net in each round from the first, for as long as it was followed.
    pub fn nets(&self, player: usize) -> Vec<f64> {
        let mut nets = Vec::new();
        for block in self.followed.iter().filter(|block| block.player == player) {
            for (place, &net) in block.nets.iter().enumerate() {
                let round = (block.sitting.first + place as u64 * block.sitting.step) as usize;
                nets.resize(nets.len().max(round + 1), f64::NAN);
                nets[round] = net;
            }
        }
        // A run that was stopped may have played some seating orders further than others.
        nets.truncate(nets.iter().position(|net| net.is_nan()).unwrap_or(nets.len()));
        nets
    }

    pub(super) fn add(
        &mut self,
        game: &RoundSimulation,
        played: &RoundBlock,
        sitting: Sitting,
        kernel: Kernel,
    ) {
        let rounds = sitting.rounds.min(BLOCK);
        self.rounds += rounds as u64;
        for lead in &played.first_lead[..rounds] {
            self.best_scores[lead.index() % MOST_RANKS] += 1;
        }
        self.ties += count(kernel, &played.first_tied[..rounds], |tied| tied > 1);
        for (seat, &busts) in played.first_busts.iter().enumerate() {
            self.players[game.player_in(seat, sitting)].busts += u64::from(busts);
        }
        if game.settlement.tie_break() == TieBreak::Carry {
            let deals = played.deals[..rounds].iter();
            self.deals += Moments::of_counts(deals.map(|&deals| (deals.into(), 1)));
        }
        if game.settlement.is_plain() && sitting.first >= game.followed_rounds {
            self.count_wins(game, played, sitting, kernel);
        } else {
            kernel.run(
                #[inline(always)]
                || self.pay_out(game, played, sitting),
            );
        }
    }

    /// Where one seat takes one ante from each of the others, counting wins is enough.
    fn count_wins(
        &mut self,
        game: &RoundSimulation,
        played: &RoundBlock,
        sitting: Sitting,
        kernel: Kernel,
    ) {
        let rounds = sitting.rounds.min(BLOCK);
        let gain = (game.players.len() - 1) as f64;
        for seat in 0..game.players.len() {
            let wins = count(kernel, &played.winner[..rounds], |winner| winner == seat as u16);
            let player = &mut self.players[game.player_in(seat, sitting)];
            player.pot_share += Moments::of_rate(wins, rounds as u64);
            player.net += Moments::of_counts([(gain, wins), (-1.0, rounds as u64 - wins)]);
        }
    }

    #[inline(always)]
    fn pay_out(&mut self, game: &RoundSimulation, played: &RoundBlock, sitting: Sitting) {
        let settlement = game.settlement;
        let seats = game.players.len();
        let rounds = sitting.rounds.min(BLOCK);
        let fine = f64::from(settlement.fine(Rank::BUST));
        let mut pots = Pots { antes: [0.0; _], size: [0.0; _], share: [0.0; _] };
        pots.fill(game, played, rounds);
        let mut pot_shares = [0.0; BLOCK];
        let mut nets = [0.0; BLOCK];
        for (seat, busts) in played.busts.iter().enumerate() {
            let has_share = played.sharers(settlement, seat);
            for round in 0..rounds {
                let share = f64::from(has_share[round]) * pots.share[round];
                let fines = fine * f64::from(busts[round]);
                pot_shares[round] = settlement.pot_share(share, seats);
                nets[round] = settlement.net(share * pots.size[round] - pots.antes[round] - fines);
            }
            let player = game.player_in(seat, sitting);
            self.players[player].pot_share += moments(&pot_shares, rounds);
            self.players[player].net += moments(&nets, rounds);
            if game.follows(player) && sitting.first < game.followed_rounds {
                let wanted = (game.followed_rounds - sitting.first).div_ceil(sitting.step);
                let nets = nets[..wanted.min(rounds as u64) as usize].to_vec();
                self.followed.push(FollowedNets { player, sitting, nets });
            }
        }
    }
}

/// The money of each round in a block.
struct Pots {
    /// What every seat has put in, fines aside.
    antes: [f64; BLOCK],
    size: [f64; BLOCK],
    /// That of each seat that has one.
    share: [f64; BLOCK],
}

impl Pots {
    #[inline(always)]
    fn fill(&mut self, game: &RoundSimulation, played: &RoundBlock, rounds: usize) {
        let settlement = game.settlement;
        // A playoff pays nothing more, but the deal that wins a carried pot is a full one.
        let is_carried = settlement.tie_break() == TieBreak::Carry;
        let lead = if is_carried { &played.lead } else { &played.first_lead };
        let tied = if is_carried { &played.tied } else { &played.first_tied };
        for round in 0..rounds {
            let earlier_antes = played.deals[round] as i32 - 1;
            let last_ante = settlement.ante(lead[round], tied[round].into());
            self.antes[round] = f64::from(earlier_antes + i32::from(last_ante));
            self.size[round] = self.antes[round] * game.players.len() as f64;
            self.share[round] = played.share(settlement, round);
        }
        let fine = f64::from(settlement.fine(Rank::BUST));
        if fine > 0.0 {
            for busts in &played.busts {
                for (size, &busts) in self.size.iter_mut().zip(busts) {
                    *size += fine * f64::from(busts);
                }
            }
        }
    }
}

fn count(kernel: Kernel, items: &[u16], test: impl Fn(u16) -> bool) -> u64 {
    let count: u16 = kernel.run(
        #[inline(always)]
        || items.iter().map(|&item| u16::from(test(item))).sum(),
    );
    count.into()
}

/// The moments of the first `count` values. The others must be zero.
#[inline(always)]
fn moments(values: &[f64; BLOCK], count: usize) -> Moments {
    let mut sums = [0.0; PARTS];
    let mut squares = [0.0; PARTS];
    let (chunks, _) = values.as_chunks::<PARTS>();
    for chunk in &chunks[..count.div_ceil(PARTS)] {
        for part in 0..PARTS {
            sums[part] += chunk[part];
            squares[part] += chunk[part] * chunk[part];
        }
    }
    Moments { count: count as u64, sum: sums.iter().sum(), squares: squares.iter().sum() }
}

impl Tally for RoundTally {
    fn count(&self) -> u64 {
        self.rounds
    }

    fn merge(&mut self, later: Self) {
        self.rounds += later.rounds;
        self.ties += later.ties;
        self.deals += later.deals;
        for (count, more) in self.best_scores.iter_mut().zip(later.best_scores) {
            *count += more;
        }
        for (player, more) in self.players.iter_mut().zip(later.players) {
            player.pot_share += more.pot_share;
            player.net += more.net;
            player.busts += more.busts;
        }
        self.followed.extend(later.followed);
    }
}
