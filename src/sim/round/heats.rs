//! Playing a block of rounds: the opening heat for all, then replays for the few that tie.

use std::hint::select_unpredictable as select;

use super::table::{RoundSimulation, Sitting};
use crate::exact::round::Node;
use crate::game::{Ending, Rank, Settlement, Situation, TieBreak};
use crate::message::Result;
use crate::sim::dealing::{BLOCK, Dealer, Shoe, Stream};
use crate::sim::{Check, Kernel, Leads, SimPlayer};

/// Replays for each round, on average, past which a block is given up as endless.
const MOST_REPLAYS: usize = 3000;
/// The score of a seat that has no part in the latest heat.
const OUT: Rank = Rank(u8::MAX);

/// What any seat but the first sets.
static NO_CAPS: [Rank; BLOCK] = [Rank(0); BLOCK];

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
    /// The deciding score of the latest heat, and how many seats have it.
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

/// One seat's turns in a replay: an item for each round that it is still in.
struct Turns {
    count: usize,
    rounds: [u16; BLOCK],
    scores: [Rank; BLOCK],
    /// The rolls that each used, where a first seat's are the most for the others.
    rolls: [Rank; BLOCK],
}

impl Turns {
    #[inline(always)]
    fn round(&self, turn: usize) -> usize {
        round_at(&self.rounds, turn)
    }
}

/// The remainder changes nothing, and spares a bounds check.
#[inline(always)]
fn round_at(rounds: &[u16; BLOCK], turn: usize) -> usize {
    usize::from(rounds[turn]) % BLOCK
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
        game: &RoundSimulation,
        stream: Stream,
        block: u64,
        sitting: Sitting,
        check: Check<'_>,
    ) -> Result<()> {
        self.shoe.start(stream, block);
        self.open(game, sitting);
        self.first_lead = self.lead;
        self.first_tied = self.tied;
        if !game.settlement.ties().are_replayed() {
            return Ok(());
        }
        let mut unsettled = &mut [0; BLOCK];
        let mut spare = &mut [0; BLOCK];
        let mut replays = 0;
        let mut count = pick(0..sitting.rounds as u16, unsettled, |round| self.tied[round] > 1);
        self.move_on_to_replays(game, &unsettled[..count]);
        while count > 0 {
            if (replays + count) / BLOCK > replays / BLOCK {
                check()?;
            }
            replays += count;
            if replays > MOST_REPLAYS * (sitting.rounds + 20) {
                return Err(game.settlement.endless());
            }
            self.replay(game, sitting, &unsettled[..count]);
            count = pick(unsettled[..count].iter().copied(), spare, |round| self.tied[round] > 1);
            std::mem::swap(&mut unsettled, &mut spare);
        }
        Ok(())
    }

    /// Plays the opening heat of every round.
    fn open(&mut self, game: &RoundSimulation, sitting: Sitting) {
        self.lead.fill(no_lead(game.settlement));
        self.tied.fill(0);
        self.winner.fill(0);
        self.deals.fill(1);
        if let Some(solved) = &game.solved {
            self.nodes.fill(solved.start(sitting.moved));
        }
        for seat in 0..game.players.len() {
            self.play_first_turns(game, sitting, seat);
            if let Some(solved) = &game.solved
                && seat + 1 < game.players.len()
            {
                let caps = if seat == 0 { &self.caps } else { &NO_CAPS };
                solved.move_on(&mut self.nodes[..sitting.rounds], &self.scores[seat], caps);
            }
            let scores = &self.scores[seat];
            let busts = &mut self.busts[seat];
            self.first_busts[seat] = self.kernel.run(
                #[inline(always)]
                || {
                    take_first_scores(
                        game.settlement,
                        scores,
                        seat as u16,
                        &mut self.lead,
                        &mut self.tied,
                        &mut self.winner,
                    );
                    for (bust, score) in busts.iter_mut().zip(scores) {
                        *bust = u16::from(score.0 == Rank::BUST.0);
                    }
                    busts[..sitting.rounds].iter().sum()
                },
            );
        }
    }

    fn play_first_turns(&mut self, game: &RoundSimulation, sitting: Sitting, seat: usize) {
        let dice = self.shoe.take(sitting.rounds);
        let scores = &mut self.scores[seat][..sitting.rounds];
        let after = game.players.len() - 1 - seat;
        match &game.players[game.player_in(seat, sitting)] {
            SimPlayer::Fixed(player) if seat == 0 => {
                player.play(self.kernel, dice, None, after, scores);
                let caps = &mut self.caps[..sitting.rounds];
                player.cap_each(self.kernel, dice, |_| Situation::opening(after), caps);
            }
            SimPlayer::Fixed(player) => {
                let caps = game.rules.leader_caps().then_some(&self.caps);
                let leads = Leads { targets: &self.lead, caps };
                player.play(self.kernel, dice, Some(leads), after, scores);
            }
            SimPlayer::Best(table, solved) => {
                let plays = solved.solutions_at(&self.nodes[..sitting.rounds]);
                table.play_numbered(self.kernel, dice, &plays, scores);
                if seat == 0
                    && let Some(caps_table) = table.caps()
                {
                    let caps = &mut self.caps[..sitting.rounds];
                    caps_table.play_numbered(self.kernel, dice, &plays, caps);
                }
            }
        }
    }

    /// Only the rounds that go on need to follow the last seat's first turn.
    fn move_on_to_replays(&mut self, game: &RoundSimulation, unsettled: &[u16]) {
        let Some(solved) = &game.solved else { return };
        let scores = &self.scores[game.players.len() - 1];
        for round in unsettled.iter().map(|&round| usize::from(round)) {
            self.nodes[round] = solved.after(self.nodes[round], scores[round].into());
        }
    }

    /// Plays one more heat in each of the `unsettled` rounds.
    fn replay(&mut self, game: &RoundSimulation, sitting: Sitting, unsettled: &[u16]) {
        let seats = game.players.len();
        let is_carried = game.settlement.tie_break() == TieBreak::Carry;
        let old_lead = self.lead;
        // In each round, how many seats have yet to roll.
        let mut waiting = self.tied;
        for &round in unsettled {
            let round = usize::from(round) % BLOCK;
            self.lead[round] = no_lead(game.settlement);
            self.tied[round] = 0;
            self.caps[round] = Rank(0);
            if is_carried {
                waiting[round] = seats as u16;
                self.deals[round] += 1;
            }
        }
        let mut turns = Turns {
            count: 0,
            rounds: [0; BLOCK],
            scores: [Rank::BUST; BLOCK],
            rolls: [Rank(0); BLOCK],
        };
        for seat in 0..seats {
            let latest = &mut self.scores[seat];
            turns.count = pick(unsettled.iter().copied(), &mut turns.rounds, |round| {
                let had_the_lead = latest[round] == old_lead[round];
                latest[round] = OUT;
                had_the_lead | is_carried
            });
            if turns.count > 0 {
                self.play_again(&game.players[game.player_in(seat, sitting)], &waiting, &mut turns);
                self.take_replayed_scores(game, seat, &mut waiting, &mut turns);
            }
        }
    }

    fn play_again(&mut self, player: &SimPlayer, waiting: &[u16; BLOCK], turns: &mut Turns) {
        let dice = self.shoe.take(turns.count);
        let scores = &mut turns.scores[..turns.count];
        let rolls = &mut turns.rolls[..turns.count];
        match player {
            SimPlayer::Fixed(player) => {
                let situation = |turn| {
                    let round = round_at(&turns.rounds, turn);
                    Situation::in_heat(
                        self.caps[round].0,
                        select(self.tied[round] > 0, Some(self.lead[round]), None),
                        usize::from(waiting[round]) - 1,
                    )
                };
                player.play_each(self.kernel, dice, situation, scores);
                player.cap_each(self.kernel, dice, situation, rolls);
            }
            SimPlayer::Best(table, solved) => {
                let node = |turn| self.nodes[round_at(&turns.rounds, turn)];
                let plays = solved.solutions_at(&Vec::from_iter((0..turns.count).map(node)));
                table.play_numbered(self.kernel, dice, &plays, scores);
                if let Some(caps_table) = table.caps() {
                    caps_table.play_numbered(self.kernel, dice, &plays, rolls);
                }
            }
        }
    }

    /// What only some games need has its own loop, so that the others do not pay.
    fn take_replayed_scores(
        &mut self,
        game: &RoundSimulation,
        seat: usize,
        waiting: &mut [u16; BLOCK],
        turns: &mut Turns,
    ) {
        let settlement = game.settlement;
        let count = turns.count.min(BLOCK);
        if game.rules.leader_caps() {
            for turn in 0..count {
                let round = turns.round(turn);
                let is_first_seat = self.tied[round] == 0;
                turns.rolls[turn].0 = select(is_first_seat, turns.rolls[turn].0, 0);
                self.caps[round].0 += turns.rolls[turn].0;
            }
        }
        if let Some(solved) = &game.solved {
            for turn in 0..count {
                let round = turns.round(turn);
                let ending = Ending { rank: turns.scores[turn], cap: turns.rolls[turn].0 };
                self.nodes[round] = solved.after(self.nodes[round], ending);
            }
        }
        if settlement.tie_break() == TieBreak::Carry {
            for turn in 0..count {
                let busts = &mut self.busts[seat][turns.round(turn)];
                *busts = busts.saturating_add(u16::from(turns.scores[turn] == Rank::BUST));
            }
        }
        let latest = &mut self.scores[seat];
        for turn in 0..count {
            let round = turns.round(turn);
            let score = turns.scores[turn];
            let lead = self.lead[round];
            let overtakes =
                settlement.in_leading_order(score).0 > settlement.in_leading_order(lead).0;
            self.tied[round] = select(overtakes, 1, self.tied[round] + u16::from(score == lead));
            self.winner[round] = select(overtakes, seat as u16, self.winner[round]);
            self.lead[round] = select(overtakes, score, lead);
            latest[round] = score;
            waiting[round] -= 1;
        }
    }

    /// 1 for each round in which `seat` has a share.
    #[inline(always)]
    pub fn sharers(&self, settlement: Settlement, seat: usize) -> [u8; BLOCK] {
        let mut has_share = [0; BLOCK];
        if settlement.tie_break() == TieBreak::Share {
            let scores = &self.scores[seat];
            for round in 0..BLOCK {
                has_share[round] = u8::from(scores[round].0 == self.lead[round].0);
            }
        } else {
            for (has_share, &winner) in has_share.iter_mut().zip(&self.winner) {
                *has_share = u8::from(winner == seat as u16);
            }
        }
        has_share
    }

    /// The share of each seat that has one in `round`.
    #[inline(always)]
    pub fn share(&self, settlement: Settlement, round: usize) -> f64 {
        let is_shared = settlement.tie_break() == TieBreak::Share;
        if is_shared { 1.0 / f64::from(self.tied[round]) } else { 1.0 }
    }
}

/// Stands for the lead before anybody has rolled: every score takes it or ties it.
fn no_lead(settlement: Settlement) -> Rank {
    settlement.in_leading_order(Rank(0))
}

/// Updates every round's standing with one seat's score.
#[inline(always)]
fn take_first_scores(
    settlement: Settlement,
    scores: &[Rank; BLOCK],
    seat: u16,
    lead: &mut [Rank; BLOCK],
    tied: &mut [u16; BLOCK],
    winner: &mut [u16; BLOCK],
) {
    let last_is_picked = settlement.tie_break() == TieBreak::Last;
    for round in 0..BLOCK {
        let score = settlement.in_leading_order(scores[round]).0;
        let best = settlement.in_leading_order(lead[round]).0;
        let is_picked = (score > best) | ((score == best) & last_is_picked);
        tied[round] = select(score > best, 1, tied[round] + u16::from(score == best));
        winner[round] = select(is_picked, seat, winner[round]);
        lead[round] = settlement.in_leading_order(Rank(best.max(score)));
    }
}

/// Lists the rounds that pass `test` without branching, and counts them.
#[inline(always)]
fn pick(
    rounds: impl Iterator<Item = u16>,
    list: &mut [u16; BLOCK],
    mut test: impl FnMut(usize) -> bool,
) -> usize {
    let mut count = 0;
    for round in rounds {
        list[count % BLOCK] = round;
        count += usize::from(test(usize::from(round) % BLOCK));
    }
    count
}
