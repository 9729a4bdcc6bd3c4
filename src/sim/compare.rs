//! Several strategies, each playing the same dice against the same targets.

use std::ops::Range;

use super::dealing::{BLOCK, Deal, Dealer, Stream, turns_in_block};
use super::{FixedPlayer, Game, Kernel, Tally};
use crate::error::Result;
use crate::game::{MOST_RANKS, Rank, Rules, Ties};

/// Where each turn's target comes from.
#[derive(Clone, Copy)]
pub(crate) enum Targets<Opponent> {
    None,
    Fixed(Rank),
    SetBy(Opponent),
}

/// The opponent rolls first of two.
pub(crate) const OPPONENT_AFTER: usize = 1;

pub(crate) struct CompareGame {
    pub rules: Rules,
    pub ties: Ties,
    pub players: Vec<FixedPlayer>,
    pub targets: Targets<FixedPlayer>,
    pub turns: u64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct CompareTally {
    pub turns: u64,
    pub players: Vec<PlayerTally>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerTally {
    /// Turns by target and then by rank. Solo turns count as facing a bust.
    pub counts: Vec<[u64; MOST_RANKS]>,
    pub gaps: Gaps,
}

/// Sums of squared differences from the first strategy, turn by turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gaps {
    pub points: u64,
    pub busts: u64,
    pub midnights: u64,
    pub half_wins: u64,
}

impl Gaps {
    fn add(&mut self, more: Self) {
        self.points += more.points;
        self.busts += more.busts;
        self.midnights += more.midnights;
        self.half_wins += more.half_wins;
    }
}

impl CompareGame {
    /// The targets of a block's turns. `deal` is scratch space.
    pub fn targets(&self, dealer: Dealer, block: u64, deal: &mut Deal) -> Option<[Rank; BLOCK]> {
        match &self.targets {
            Targets::None => None,
            Targets::Fixed(target) => Some([*target; BLOCK]),
            Targets::SetBy(opponent) => {
                let mut targets = [Rank::BUST; BLOCK];
                deal.deal(dealer, Stream::OPPONENT, block);
                opponent.play(
                    dealer.kernel,
                    deal.turns(0..BLOCK),
                    None,
                    OPPONENT_AFTER,
                    &mut targets,
                );
                Some(targets)
            }
        }
    }

    fn gaps(&self, kernel: Kernel, ranks: &[Rank], baseline: &[Rank], targets: &[Rank]) -> Gaps {
        // Where high wins, a bust and the lowest rank are both no points.
        let floor = u8::from(!self.rules.low_wins());
        let (midnight, tie) = (self.rules.midnight().0, self.ties.halves());
        kernel.run(
            #[inline(always)]
            || {
                let (mut points, mut busts, mut midnights, mut half_wins) =
                    (0u32, 0u16, 0u16, 0u16);
                for ((&Rank(a), &Rank(b)), &Rank(target)) in ranks.iter().zip(baseline).zip(targets)
                {
                    let halves = |rank: u8| {
                        if rank > target {
                            2
                        } else if rank == target {
                            tie
                        } else {
                            0
                        }
                    };
                    points += u32::from(u16::from(a.max(floor).abs_diff(b.max(floor))).pow(2));
                    busts += u16::from((a == 0) != (b == 0));
                    midnights += u16::from((a == midnight) != (b == midnight));
                    half_wins += u16::from(halves(a).abs_diff(halves(b))).pow(2);
                }
                Gaps {
                    points: points.into(),
                    busts: busts.into(),
                    midnights: midnights.into(),
                    half_wins: half_wins.into(),
                }
            },
        )
    }
}

impl Game for CompareGame {
    type Tally = CompareTally;

    fn total(&self) -> u64 {
        self.turns
    }

    fn blocks(&self) -> u64 {
        self.turns.div_ceil(BLOCK as u64)
    }

    fn cost(&self) -> u64 {
        // A job's own tally grows with the strategies, so its turns must not shrink with them.
        2
    }

    fn play(&self, dealer: Dealer, blocks: Range<u64>) -> Result<CompareTally> {
        let mut deal = Deal::new();
        let mut counters: Vec<Counter> = self.players.iter().map(|_| Counter::new()).collect();
        let mut gaps = vec![Gaps::default(); self.players.len()];
        let (mut baseline, mut others) = ([Rank::BUST; BLOCK], [Rank::BUST; BLOCK]);
        let mut total = 0;
        for block in blocks {
            let turns = turns_in_block(self.turns, block);
            let targets = self.targets(dealer, block, &mut deal);
            let targets = targets.as_ref().map(|targets| &targets[..turns]);
            deal.deal(dealer, Stream::PLAYERS, block);
            for (index, player) in self.players.iter().enumerate() {
                let ranks = if index == 0 { &mut baseline[..turns] } else { &mut others[..turns] };
                player.play(dealer.kernel, deal.turns(0..turns), targets, 0, ranks);
                counters[index].count(dealer.kernel, ranks, targets);
                if index > 0 {
                    let targets = targets.unwrap_or(&baseline);
                    gaps[index].add(self.gaps(dealer.kernel, &others[..turns], &baseline, targets));
                }
            }
            total += turns as u64;
        }
        let solo = matches!(self.targets, Targets::None);
        let tally = |(counter, gaps): (&Counter, Gaps)| PlayerTally {
            counts: counter.totals(&self.rules, solo),
            gaps,
        };
        Ok(CompareTally { turns: total, players: counters.iter().zip(gaps).map(tally).collect() })
    }
}

/// One job's turns by target and rank.
struct Counter(Box<[u32; MOST_RANKS * MOST_RANKS]>);

impl Counter {
    /// Solo turns take these rows in turn, so that equal scores do not wait on one cell.
    const SOLO_ROWS: [Rank; BLOCK] = {
        let (mut rows, mut turn) = ([Rank::BUST; BLOCK], 0);
        while turn < BLOCK {
            rows[turn] = Rank(turn as u8 % 16);
            turn += 1;
        }
        rows
    };

    fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    fn count(&mut self, kernel: Kernel, ranks: &[Rank], targets: Option<&[Rank]>) {
        let mut cells = [0; BLOCK];
        let rows = targets.unwrap_or(&Self::SOLO_ROWS);
        kernel.run(
            #[inline(always)]
            || {
                for ((cell, rank), row) in cells.iter_mut().zip(ranks).zip(rows) {
                    *cell = u16::from(row.0) * MOST_RANKS as u16 + u16::from(rank.0);
                }
            },
        );
        cells[..ranks.len()].iter().for_each(|&cell| self.0[usize::from(cell) % self.0.len()] += 1);
    }

    fn totals(&self, rules: &Rules, solo: bool) -> Vec<[u64; MOST_RANKS]> {
        let mut totals = vec![[0; MOST_RANKS]; if solo { 1 } else { rules.ranks().len() }];
        let rows = if solo { 16 } else { totals.len() };
        for (row, counts) in self.0.chunks(MOST_RANKS).enumerate().take(rows) {
            let totals = &mut totals[if solo { 0 } else { row }];
            totals.iter_mut().zip(counts).for_each(|(total, &count)| *total += u64::from(count));
        }
        totals
    }
}

impl Tally for CompareTally {
    fn count(&self) -> u64 {
        self.turns
    }

    fn merge(&mut self, later: Self) {
        self.turns += later.turns;
        for (player, more) in self.players.iter_mut().zip(later.players) {
            let counts = player.counts.as_flattened_mut().iter_mut();
            counts.zip(more.counts.as_flattened()).for_each(|(count, more)| *count += more);
            player.gaps.add(more.gaps);
        }
    }
}
