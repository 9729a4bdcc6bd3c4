//! Every turn of a run as a row of a log, replayed die by die from the same dice.

use std::io::Write;
use std::ops::{ControlFlow, Range};

use super::compare::{CompareGame, Faced};
use super::dealing::{BLOCK, Deal, Dealer, Throws, turns_in_block};
use super::{Control, Jobs, Leads, Simulation, reference};
use crate::game::{Rank, Rules, Situation};
use crate::message::Result;
use crate::message::words::csv_cell;
use crate::player::Player;
use crate::strategy::Play;
use crate::work::parallel;

/// About how many bytes of rows are held at once.
const BUFFER: usize = 8 << 20;

/// Takes some rows of CSV, and may stop the run.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// A turn that has been dealt.
#[derive(Clone, Copy)]
pub(crate) struct DealtTurn<'a> {
    pub player: usize,
    pub play: &'a Play,
    pub situation: Situation,
    pub dice: Throws<'a>,
    /// Its place among the `dice`.
    pub turn: usize,
}

/// A game in which a row also has its round or race, and its seat.
pub(crate) trait WholeGame: Simulation {
    const NOUN: &str;

    /// The number, from 0, of the game in this place of a block.
    fn number(&self, block: u64, place: usize) -> u64;

    /// Shows `visit` each turn of a block, after its game's place in the block and its seat.
    fn replay(
        &self,
        dealer: Dealer,
        block: u64,
        visit: &mut dyn FnMut(usize, usize, DealtTurn<'_>),
    ) -> Result<()>;
}

pub(crate) struct RawRows<'a> {
    rules: &'a Rules,
    /// Each player's label, ready to stand in a CSV cell.
    cells: Vec<String>,
    numbers: Vec<String>,
}

impl<'a> RawRows<'a> {
    pub fn new(rules: &'a Rules, players: &[Player]) -> Self {
        let cells = players.iter().map(|player| csv_cell(player.label())).collect();
        Self {
            rules,
            cells,
            numbers: rules.ranks().map(|rank| rules.number(rank).to_string()).collect(),
        }
    }

    /// `more` names the columns that end each row.
    pub fn header(&self, more: &str) -> String {
        let bust = if self.rules.bust_is_ambiguous() { ",target_is_bust" } else { "" };
        let cap = if self.rules.leader_caps() { ",cap" } else { "" };
        format!("turn,strategy,target,rolls,score,keeps,after{bust}{cap}{more}\n")
    }

    /// Writes the row up to its last shared column.
    fn row(&self, number: &str, dealt: DealtTurn<'_>, text: &mut Vec<u8>) {
        let DealtTurn { player, play, situation: Situation { cap, target, after }, dice, turn } =
            dealt;
        for cell in
            [number, &self.cells[player], target.map_or("", |target| &self.numbers[target.index()])]
        {
            text.extend(cell.as_bytes());
            text.push(b',');
        }
        let (mut keeps, mut length) = ([0; 32], 0);
        let rank = reference::play_turn(play, self.rules, dice, turn, |from, throw, held| {
            text.extend(throw.digits());
            text.push(b'|');
            for byte in held.minus(from.kept).faces().map(|face| b'0' + face.pips()).chain([b'|']) {
                (keeps[length], length) = (byte, length + 1);
            }
        });
        text.pop();
        for cell in [self.numbers[rank.index()].as_bytes(), &keeps[..length - 1]] {
            text.push(b',');
            text.extend(cell);
        }
        let _ = if after == 0 { text.write_all(b",0") } else { write!(text, ",{after}") };
        if self.rules.bust_is_ambiguous() {
            let _ = write!(text, ",{}", target == Some(Rank::BUST));
        }
        if self.rules.leader_caps() {
            text.push(b',');
            text.extend((cap > 0).then_some(b'0' + cap));
        }
    }

    pub fn write_comparison(
        &self,
        game: &CompareGame,
        dealer: Dealer,
        blocks: Range<u64>,
        out: Sink<'_>,
    ) -> ControlFlow<()> {
        let block_bytes: usize = self.cells.iter().map(|cell| BLOCK * (cell.len() + 56)).sum();
        let rows = |&block: &u64| {
            let (mut deal, mut text) = (Deal::new(), Vec::with_capacity(block_bytes));
            let targets = game.deal(dealer, block, &mut deal);
            for turn in 0..turns_in_block(game.turns, block) {
                let number = (block * BLOCK as u64 + turn as u64 + 1).to_string();
                let situation = Leads::situation(targets.as_ref().map(Faced::leads), turn, 0);
                for (player, table) in game.players.iter().enumerate() {
                    let dice = deal.turns(0..BLOCK);
                    let play = table.play_in(situation, dice, turn);
                    self.row(&number, DealtTurn { player, play, situation, dice, turn }, &mut text);
                    text.push(b'\n');
                }
            }
            text
        };
        for batch in Vec::from_iter(blocks).chunks((BUFFER / block_bytes).max(1)) {
            parallel::map(batch, rows).iter().try_for_each(|text| out(text))?;
        }
        ControlFlow::Continue(())
    }

    /// Plays `game`, writing each job's rows before the next is counted.
    pub fn run<G: WholeGame>(
        &self,
        game: &G,
        control: &Control,
        out: Sink<'_>,
    ) -> Result<G::Tally> {
        let mut flow = out(self.header(&format!(",{},seat", G::NOUN)).as_bytes());
        super::run_until(game, control, Jobs { longest: 1, ..Jobs::FULL }, |_, blocks| {
            // A game's rows stand together, unless the games are too long to hold.
            let (mut games, mut held) = (vec![(0u64, Vec::new()); BLOCK], 0);
            let mut flush = |games: &mut [(u64, Vec<u8>)]| {
                let text: Vec<u8> =
                    games.iter_mut().flat_map(|game| std::mem::take(&mut game.1)).collect();
                flow = if flow.is_continue() { out(&text) } else { flow };
            };
            game.replay(control.dealer(), blocks.start, &mut |place, seat, dealt| {
                let (turns, text) = &mut games[place];
                (*turns, held) = (*turns + 1, held + 64 + self.cells[dealt.player].len());
                self.row(&turns.to_string(), dealt, text);
                let _ = writeln!(text, ",{},{}", game.number(blocks.start, place) + 1, seat + 1);
                if held > 4 * BUFFER {
                    flush(&mut games);
                    held = 0;
                }
            })?;
            flush(&mut games);
            Ok(flow)
        })
    }
}
