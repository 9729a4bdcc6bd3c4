//! Playing a block of rounds: the opening heat for all, then replays for the few that tie.

use std::hint::select_unpredictable as select;

use super::{RoundGame, Sitting};
use crate::exact::round::{Node, endless_ties};
use crate::game::{Ending, MOST_RANKS, Rank, Rules, Situation, Ties};
use crate::message::Result;
use crate::sim::dealing::{BLOCK, Dealer, Shoe, Stream};
use crate::sim::{Check, Kernel, Leads, SimPlayer};

/// Replays for each round, on average, past which a block is given up as endless.
const MOST_REPLAYS: usize = 3000;
/// The score of a seat that has no part in the latest heat.
const OUT: Rank = Rank(u8::MAX);

/// A block of rounds. Each array has one item a round.
pub(in crate::sim) struct RoundBlock {
    shoe: Shoe,
    kernel: Kernel,
    /// For each seat, its score in the latest heat.
    pub scores: Vec<[Rank; BLOCK]>,
    /// For each seat, how many of its busts have paid.
    pub busts: Vec<[u16; BLOCK]>,
    /// For each seat, how many of its first turns were busts.
    pub first_busts: Vec<u16>,
    /// The best score of the latest heat, or where the loser pays the worst, and how many seats
    /// have it.
    pub lead: [Rank; BLOCK],
    pub tied: [u16; BLOCK],
    /// The same of the opening heat.
    pub first_lead: [Rank; BLOCK],
    pub first_tied: [u16; BLOCK],
    /// The seat that the tie rule picks among the leaders.
    pub winner: [u16; BLOCK],
    /// How many times everybody has anted.
    pub deals: [u32; BLOCK],
    /// The rolls of the latest heat's first seat, where those are the most, and else 0.
    caps: [Rank; BLOCK],
    nodes: [Node; BLOCK],
}

/// What turns the order of ranks round, if the worst score leads.
fn flip(rules: &Rules) -> u8 {
    if rules.loser_pays() { MOST_RANKS as u8 - 1 } else { 0 }
}

impl RoundBlock {
    pub fn new(dealer: Dealer, seats: usize) -> Self {
        Self {
            shoe: Shoe::new(dealer),
            kernel: dealer.kernel,
            scores: vec![[OUT; BLOCK]; seats],
            busts: vec![[0; BLOCK]; seats],
            first_busts: vec![0; seats],
            lead: [Rank::BUST; BLOCK],
            tied: [0; BLOCK],
            first_lead: [Rank::BUST; BLOCK],
            first_tied: [0; BLOCK],
            winner: [0; BLOCK],
            deals: [1; BLOCK],
            caps: [Rank(0); BLOCK],
            nodes: [Node::default(); BLOCK],
        }
    }

    pub fn play(
        &mut self,
        game: &RoundGame,
        stream: Stream,
        block: u64,
        sitting: Sitting,
        check: Check<'_>,
    ) -> Result<()> {
        self.shoe.start(stream, block);
        self.open(game, sitting);
        (self.first_lead, self.first_tied) = (self.lead, self.tied);
        if !matches!(game.ties, Ties::Playoff | Ties::Carry) {
            return Ok(());
        }
        let (mut list, mut spare, mut replays) = (&mut [0; BLOCK], &mut [0; BLOCK], 0);
        let mut count = pick(0..sitting.rounds as u16, list, |round| self.tied[round] > 1);
        while count > 0 {
            if (replays + count) / BLOCK > replays / BLOCK {
                check()?;
            }
            replays += count;
            if replays > MOST_REPLAYS * (sitting.rounds + 20) {
                return Err(endless_ties(game.ties));
            }
            self.replay(game, sitting, &list[..count]);
            count = pick(list[..count].iter().copied(), spare, |round| self.tied[round] > 1);
            (list, spare) = (spare, list);
        }
        Ok(())
    }

    fn open(&mut self, game: &RoundGame, sitting: Sitting) {
        let (rounds, seats) = (sitting.rounds, game.players.len());
        let (later_wins, flip) = (game.rules.picking(game.ties) == Ties::Later, flip(&game.rules));
        (self.lead, self.tied, self.winner, self.deals) = ([Rank(flip); _], [0; _], [0; _], [1; _]);
        if let Some(solved) = &game.solved {
            self.nodes.fill(solved.start(sitting.moved));
        }
        for seat in 0..seats {
            let (dice, scores) = (self.shoe.take(rounds), &mut self.scores[seat][..rounds]);
            match &game.players[game.player_in(seat, sitting)] {
                SimPlayer::Fixed(player) => {
                    let leads = (seat > 0).then(|| Leads {
                        targets: &self.lead,
                        caps: game.rules.leader_caps().then_some(&self.caps),
                    });
                    player.play(self.kernel, dice, leads, seats - 1 - seat, scores);
                    if seat == 0 {
                        player.cap_each(
                            self.kernel,
                            dice,
                            |_| Situation::opening(seats - 1),
                            &mut self.caps[..rounds],
                        );
                    }
                }
                SimPlayer::Best(table, solved) => {
                    let play = |round: usize| solved.solution_at(self.nodes[round]);
                    table.play_each(self.kernel, dice, play, scores);
                    table.caps().filter(|_| seat == 0).inspect(|table| {
                        table.play_each(self.kernel, dice, play, &mut self.caps[..rounds])
                    });
                }
            }
            if let Some(solved) = &game.solved {
                for ((node, &rank), cap) in self.nodes.iter_mut().zip(&*scores).zip(&self.caps) {
                    *node = solved
                        .after(*node, Ending { rank, cap: if seat == 0 { cap.0 } else { 0 } });
                }
            }
            let standing = (&mut self.lead, &mut self.tied, &mut self.winner);
            let (scores, busts) = (&self.scores[seat], &mut self.busts[seat]);
            self.first_busts[seat] = self.kernel.run(
                #[inline(always)]
                || {
                    take_scores(
                        scores,
                        seat as u16,
                        (later_wins, flip),
                        standing.0,
                        standing.1,
                        standing.2,
                    );
                    busts
                        .iter_mut()
                        .zip(scores)
                        .for_each(|(bust, score)| *bust = u16::from(score.0 == Rank::BUST.0));
                    busts[..rounds].iter().sum()
                },
            );
        }
    }

    /// Plays one more heat in each of the `unsettled` rounds.
    fn replay(&mut self, game: &RoundGame, sitting: Sitting, unsettled: &[u16]) {
        let (seats, carry) = (game.players.len(), game.ties == Ties::Carry);
        let (old_lead, mut waiting, flip) = (self.lead, self.tied, flip(&game.rules));
        for round in unsettled.iter().map(|&round| usize::from(round) % BLOCK) {
            (self.lead[round], self.tied[round], self.caps[round]) = (Rank(flip), 0, Rank(0));
            if carry {
                waiting[round] = seats as u16;
                self.deals[round] += 1;
            }
        }
        let (mut seated, mut scores, mut rolls) =
            ([0; BLOCK], [Rank::BUST; BLOCK], [Rank(0); BLOCK]);
        for seat in 0..seats {
            let latest = &mut self.scores[seat];
            let count = pick(unsettled.iter().copied(), &mut seated, |round| {
                (std::mem::replace(&mut latest[round], OUT) == old_lead[round]) | carry
            });
            if count == 0 {
                continue;
            }
            let round_of = |turn: usize| usize::from(seated[turn]) % BLOCK;
            let (dice, scores) = (self.shoe.take(count), &mut scores[..count]);
            match &game.players[game.player_in(seat, sitting)] {
                SimPlayer::Fixed(player) => {
                    let situation = |turn| Situation {
                        cap: self.caps[round_of(turn)].0,
                        target: select(
                            self.tied[round_of(turn)] > 0,
                            Some(self.lead[round_of(turn)]),
                            None,
                        ),
                        after: usize::from(waiting[round_of(turn)]) - 1,
                    };
                    player.play_each(self.kernel, dice, situation, scores);
                    player.cap_each(self.kernel, dice, situation, &mut rolls[..count]);
                }
                SimPlayer::Best(table, solved) => {
                    let play = |turn| solved.solution_at(self.nodes[round_of(turn)]);
                    table.play_each(self.kernel, dice, play, scores);
                    table.caps().inspect(|table| {
                        table.play_each(self.kernel, dice, play, &mut rolls[..count])
                    });
                }
            }
            // What only some games need has its own loop, so that the others do not pay.
            let played = || scores.iter().enumerate().map(|(turn, &score)| (round_of(turn), score));
            if game.rules.leader_caps() {
                for ((round, _), cap) in played().zip(&mut rolls) {
                    cap.0 = select(self.tied[round] == 0, cap.0, 0);
                    self.caps[round].0 += cap.0;
                }
            }
            if let Some(solved) = &game.solved {
                for ((round, rank), cap) in played().zip(&rolls) {
                    self.nodes[round] =
                        solved.after(self.nodes[round], Ending { rank, cap: cap.0 });
                }
            }
            if carry {
                for (round, score) in played() {
                    let busts = &mut self.busts[seat][round];
                    *busts = busts.saturating_add(u16::from(score == Rank::BUST));
                }
            }
            for (round, score) in played() {
                let (beats, ties) =
                    (score.0 ^ flip > self.lead[round].0 ^ flip, score == self.lead[round]);
                self.tied[round] = select(beats, 1, self.tied[round] + u16::from(ties));
                self.winner[round] = select(beats, seat as u16, self.winner[round]);
                self.lead[round] = select(beats, score, self.lead[round]);
                latest[round] = score;
                waiting[round] -= 1;
            }
        }
    }

    /// 1 for each round in which `seat` has a part of the pot, or of the bill.
    #[inline(always)]
    pub fn wins(&self, ties: Ties, seat: usize) -> [u8; BLOCK] {
        let mut wins = [0; BLOCK];
        if ties == Ties::Split {
            let scores = self.scores[seat].iter().zip(&self.lead);
            wins.iter_mut()
                .zip(scores)
                .for_each(|(won, (score, lead))| *won = u8::from(score.0 == lead.0));
        } else {
            wins.iter_mut()
                .zip(&self.winner)
                .for_each(|(won, &winner)| *won = u8::from(winner == seat as u16));
        }
        wins
    }

    /// The part of the pot that each winner of `round` takes.
    #[inline(always)]
    pub fn portion(&self, ties: Ties, round: usize) -> f64 {
        if ties == Ties::Split { 1.0 / f64::from(self.tied[round]) } else { 1.0 }
    }
}

/// Updates every round's standing with one seat's score.
#[inline(always)]
fn take_scores(
    scores: &[Rank; BLOCK],
    seat: u16,
    (later_wins, flip): (bool, u8),
    lead: &mut [Rank; BLOCK],
    tied: &mut [u16; BLOCK],
    winner: &mut [u16; BLOCK],
) {
    for round in 0..BLOCK {
        let (score, best) = (scores[round].0 ^ flip, lead[round].0 ^ flip);
        tied[round] = select(score > best, 1, tied[round] + u16::from(score == best));
        winner[round] =
            select((score > best) | ((score == best) & later_wins), seat, winner[round]);
        lead[round].0 = best.max(score) ^ flip;
    }
}

/// Lists the rounds that pass `test` without branching, and counts them.
#[inline(always)]
fn pick(
    rounds: impl Iterator<Item = u16>,
    list: &mut [u16; BLOCK],
    mut test: impl FnMut(usize) -> bool,
) -> usize {
    rounds.fold(0, |count, round| {
        list[count % BLOCK] = round;
        count + usize::from(test(usize::from(round) % BLOCK))
    })
}
