//! Every turn of a comparison as a CSV row, replayed die by die from the same dice.

use std::ops::{ControlFlow, Range};

use super::compare::CompareGame;
use super::dealing::{BLOCK, Deal, Dealer, turns_in_block};
use super::reference;
use crate::game::Situation;
use crate::parallel;

pub(crate) const HEADER: &str = "turn,strategy,target,rolls,score\n";
/// About how many bytes of rows are held at once.
const BUFFER: usize = 8 << 20;

pub(crate) struct RawRows<'a> {
    pub game: &'a CompareGame,

    /// Each strategy's label, ready to stand in a CSV cell.
    pub cells: &'a [String],
}

impl RawRows<'_> {
    pub fn write(
        &self,
        dealer: Dealer,
        blocks: Range<u64>,
        out: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let block_bytes: usize = self.cells.iter().map(|cell| BLOCK * (cell.len() + 40)).sum();
        let blocks: Vec<u64> = blocks.collect();
        for batch in blocks.chunks((BUFFER / block_bytes).max(1)) {
            let texts = parallel::map(batch, |&block| self.rows(dealer, block, block_bytes));
            texts.iter().try_for_each(|text| out(text))?;
        }
        ControlFlow::Continue(())
    }

    fn rows(&self, dealer: Dealer, block: u64, capacity: usize) -> Vec<u8> {
        let rules = &self.game.rules;
        let numbers: Vec<String> =
            rules.ranks().map(|rank| rules.number(rank).to_string()).collect();
        let mut deal = Deal::new();
        let targets = self.game.deal(dealer, block, &mut deal);
        let mut text = Vec::with_capacity(capacity);
        for turn in 0..turns_in_block(self.game.turns, block) {
            let number = (block * BLOCK as u64 + turn as u64 + 1).to_string();
            let target = targets.as_ref().map(|targets| targets[turn]);
            for (player, label) in self.game.players.iter().zip(self.cells) {
                for cell in
                    [number.as_str(), label, target.map_or("", |target| &numbers[target.index()])]
                {
                    text.extend(cell.as_bytes());
                    text.push(b',');
                }
                let play =
                    player.play_in(Situation { target, after: 0 }, deal.turns(0..BLOCK), turn);
                let rank = reference::play_turn(
                    play,
                    rules,
                    deal.turns(0..BLOCK),
                    turn,
                    |_, throw, held| {
                        text.extend(throw.digits());
                        text.push(if held.len() < rules.dice() { b'|' } else { b',' });
                    },
                );
                text.extend(numbers[rank.index()].as_bytes());
                text.push(b'\n');
            }
        }
        text
    }
}
