//! Paying out a block of rounds, and adding up the results.

use super::{RoundBlock, RoundGame, Sitting};
use crate::game::{MOST_RANKS, Ties};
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
    /// The nets of the rounds that are followed: a player's in one block each.
    followed: Vec<(usize, Sitting, Vec<f64>)>,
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
        for (_, sitting, own) in self.followed.iter().filter(|block| block.0 == player) {
            for (round, &net) in (sitting.first as usize..).step_by(sitting.step as usize).zip(own)
            {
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
        game: &RoundGame,
        played: &RoundBlock,
        sitting: Sitting,
        kernel: Kernel,
    ) {
        let rounds = sitting.rounds.min(BLOCK);
        self.rounds += rounds as u64;
        played.first_lead[..rounds]
            .iter()
            .for_each(|lead| self.best_scores[lead.index() % MOST_RANKS] += 1);
        self.ties += count(kernel, &played.first_tied[..rounds], |tied| tied > 1);
        for (seat, &busts) in played.first_busts.iter().enumerate() {
            self.players[game.player_in(seat, sitting)].busts += u64::from(busts);
        }
        if game.ties == Ties::Carry {
            let deals = played.deals[..rounds].iter();
            self.deals += Moments::of_counts(deals.map(|&deals| (deals.into(), 1)));
        }
        let pots_alike = !game.rules.has_side_payments()
            && !game.rules.loser_pays()
            && !matches!(game.ties, Ties::Split | Ties::Carry);
        if !pots_alike || sitting.first < game.followed_rounds {
            return kernel.run(
                #[inline(always)]
                || self.pay_out(game, played, sitting),
            );
        }
        // One seat takes one ante from each of the others, so counting wins is enough.
        let gain = (game.players.len() - 1) as f64;
        for seat in 0..game.players.len() {
            let wins = count(kernel, &played.winner[..rounds], |winner| winner == seat as u16);
            let player = &mut self.players[game.player_in(seat, sitting)];
            player.pot_share += Moments::of_rate(wins, rounds as u64);
            player.net += Moments::of_counts([(gain, wins), (-1.0, rounds as u64 - wins)]);
        }
    }

    #[inline(always)]
    fn pay_out(&mut self, game: &RoundGame, played: &RoundBlock, sitting: Sitting) {
        let (rounds, fine) = (sitting.rounds.min(BLOCK), f64::from(game.rules.bust_pays()));
        let mut pots = Pots { antes: [0.0; _], size: [0.0; _], portion: [0.0; _] };
        pots.fill(game, played, rounds);
        let (mut shares, mut nets) = ([0.0; BLOCK], [0.0; BLOCK]);
        for (seat, busts) in played.busts.iter().enumerate() {
            let wins = played.wins(game.ties, seat);
            for round in 0..rounds {
                shares[round] = f64::from(wins[round]) * pots.portion[round];
                nets[round] = shares[round] * pots.size[round]
                    - pots.antes[round]
                    - fine * f64::from(busts[round]);
            }
            if game.rules.loser_pays() {
                let each = 1.0 / (game.players.len() - 1) as f64;
                for round in 0..rounds {
                    (shares[round], nets[round]) = ((1.0 - shares[round]) * each, -nets[round]);
                }
            }
            let player = game.player_in(seat, sitting);
            self.players[player].pot_share += moments(&shares, rounds);
            self.players[player].net += moments(&nets, rounds);
            if game.follows(player) && sitting.first < game.followed_rounds {
                let count = (game.followed_rounds - sitting.first)
                    .div_ceil(sitting.step)
                    .min(rounds as u64);
                self.followed.push((player, sitting, nets[..count as usize].to_vec()));
            }
        }
    }
}

/// The money of each round in a block.
struct Pots {
    /// What every seat has put in, busts aside.
    antes: [f64; BLOCK],
    size: [f64; BLOCK],
    portion: [f64; BLOCK],
}

impl Pots {
    #[inline(always)]
    fn fill(&mut self, game: &RoundGame, played: &RoundBlock, rounds: usize) {
        let fine = f64::from(game.rules.bust_pays());
        let (midnight, extra) =
            (game.rules.midnight().0, f64::from(game.rules.midnight_pays()) - 1.0);
        // A playoff pays nothing more, but the deal that wins a carried pot is a full one.
        let (lead, tied) = match game.ties {
            Ties::Carry => (&played.lead, &played.tied),
            _ => (&played.first_lead, &played.first_tied),
        };
        for round in 0..rounds {
            let lone_midnight = (lead[round].0 == midnight) & (tied[round] == 1);
            self.antes[round] =
                f64::from(played.deals[round] as i32) + if lone_midnight { extra } else { 0.0 };
            self.size[round] = self.antes[round] * game.players.len() as f64;
            self.portion[round] = played.portion(game.ties, round);
        }
        if fine > 0.0 {
            for busts in &played.busts {
                self.size
                    .iter_mut()
                    .zip(busts)
                    .for_each(|(size, &busts)| *size += fine * f64::from(busts));
            }
        }
    }
}

fn count(kernel: Kernel, items: &[u16], test: impl Fn(u16) -> bool) -> u64 {
    kernel
        .run(
            #[inline(always)]
            || items.iter().map(|&item| u16::from(test(item))).sum::<u16>(),
        )
        .into()
}

/// The moments of the first `count` values. The others must be zero.
#[inline(always)]
fn moments(values: &[f64; BLOCK], count: usize) -> Moments {
    let (mut sums, mut squares) = ([0.0; PARTS], [0.0; PARTS]);
    for chunk in &values.as_chunks::<PARTS>().0[..count.div_ceil(PARTS)] {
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
        self.best_scores.iter_mut().zip(later.best_scores).for_each(|(count, more)| *count += more);
        for (player, more) in self.players.iter_mut().zip(later.players) {
            player.pot_share += more.pot_share;
            player.net += more.net;
            player.busts += more.busts;
        }
        self.followed.extend(later.followed);
    }
}
