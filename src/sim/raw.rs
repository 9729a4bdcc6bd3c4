//! Every turn of a run as a row of a log, replayed die by die from the same dice.

use std::ops::{ControlFlow, Range};

use super::compare::{CompareSimulation, ToBeat};
use super::dealing::{BLOCK, Deal, Dealer, turns_in_block};
use super::dealt::{DealtTurn, PlayTurn};
use super::{Control, Jobs, Leads, Simulation, reference};
use crate::game::{Course, Ending, Holding, Rank, Rules};
use crate::message::Result;
use crate::player::Player;
use crate::text::csv_writer::CsvWriter;
use crate::work::parallel;

/// About how many bytes of rows are held at once.
const BUFFER: usize = 8 << 20;
/// About how long a row is, without its label.
const ROW_BYTES: usize = 56;
/// The same with a round or race, and a seat.
const SEATED_ROW_BYTES: usize = 64;

/// Takes some rows of CSV, and may stop the run.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// A game in which a row also has its round, race or match, and its seat.
pub(crate) trait WholeGame: Simulation {
    /// The names of those columns.
    fn columns(&self) -> &'static [&'static str];

    /// Where a game has rounds, the one that this turn is in. Both count from 0.
    fn round_of(&self, _turn: u64) -> Option<u64> {
        None
    }

    /// The number, from 0, of the game in this place of a block.
    fn number(&self, block: u64, place: usize) -> u64;

    /// Goes through the games of a block again, with `play_turn` playing each turn.
    fn replay(&self, dealer: Dealer, block: u64, play_turn: PlayTurn<'_>) -> Result<()>;
}

pub(crate) struct RawRows<'a> {
    rules: &'a Rules,
    players: &'a [Player],
    /// The score of each rank, in digits.
    scores: Vec<String>,
}

impl<'a> RawRows<'a> {
    pub fn new(rules: &'a Rules, players: &'a [Player]) -> Self {
        let scores = rules.ranks().map(|rank| rules.number(rank).to_string()).collect();
        Self { rules, players, scores }
    }

    /// `of_game` are the [columns](WholeGame::columns) of a whole game. Lone turns have none.
    pub fn header(&self, of_game: &[&str]) -> String {
        let mut names = vec!["turn", "strategy", "target", "rolls", "score", "keeps", "after"];
        if self.rules.bust_is_ambiguous() {
            names.push("target_is_bust");
        }
        if self.rules.leader_caps() {
            names.push("cap");
        }
        names.extend(of_game);
        let mut csv = CsvWriter::new();
        csv.row(names);
        csv.into_string()
    }

    pub fn write_comparison(
        &self,
        game: &CompareSimulation,
        dealer: Dealer,
        blocks: Range<u64>,
        out: Sink<'_>,
    ) -> ControlFlow<()> {
        let turn_bytes: usize =
            self.players.iter().map(|player| ROW_BYTES + player.label().len()).sum();
        let blocks_at_once = (BUFFER / (BLOCK * turn_bytes)).max(1);
        for batch in Vec::from_iter(blocks).chunks(blocks_at_once) {
            for rows in parallel::map(batch, |&block| self.compared_block(game, dealer, block)) {
                out(&rows)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// A row for each player in each turn of a block.
    fn compared_block(&self, game: &CompareSimulation, dealer: Dealer, block: u64) -> Vec<u8> {
        let mut writer = TurnWriter::new(self);
        let mut deal = Deal::new();
        let targets = game.deal(dealer, block, &mut deal);
        for turn in 0..turns_in_block(game.turns, block) {
            let number = block * BLOCK as u64 + turn as u64 + 1;
            let situation = Leads::situation(targets.as_ref().map(ToBeat::leads), turn, 0);
            for (player, table) in game.players.iter().enumerate() {
                let dice = deal.turns(0..BLOCK);
                let play = table.play_in(situation, dice, turn);
                writer.begin_row(number, DealtTurn { player, play, situation, dice, turn });
                writer.csv.end_row();
            }
        }
        writer.csv.into_bytes()
    }

    /// Plays `game`, writing each job's rows before the next is counted.
    pub fn run<G: WholeGame>(
        &self,
        game: &G,
        control: &Control,
        out: Sink<'_>,
    ) -> Result<G::Tally> {
        let mut flow = out(self.header(game.columns()).as_bytes());
        super::run_until(game, control, Jobs { longest: 1, ..Jobs::FULL }, |_, blocks| {
            self.replay_block(game, control.dealer(), blocks.start, |rows| {
                if flow.is_continue() {
                    flow = out(rows);
                }
            })?;
            Ok(flow)
        })
    }

    /// A block's games are played side by side. Each game's rows are handed over together, unless
    /// the games are too long to hold.
    fn replay_block(
        &self,
        game: &impl WholeGame,
        dealer: Dealer,
        block: u64,
        mut out: impl FnMut(&[u8]),
    ) -> Result<()> {
        let mut writer = TurnWriter::new(self);
        let mut games = vec![GameRows::default(); BLOCK];
        let mut bytes_held = 0;
        game.replay(dealer, block, &mut |place, seat, dealt| {
            let own = &mut games[place];
            own.turns += 1;
            let ending = writer.begin_row(own.turns, dealt);
            writer.csv.whole(game.number(block, place) + 1);
            if let Some(round) = game.round_of(own.turns - 1) {
                writer.csv.whole(round + 1);
            }
            writer.csv.whole(seat + 1);
            writer.csv.end_row();
            writer.csv.move_to(&mut own.waiting);

            bytes_held += SEATED_ROW_BYTES + self.players[dealt.player].label().len();
            if bytes_held > 4 * BUFFER {
                out(&take_waiting(&mut games));
                bytes_held = 0;
            }
            ending
        })?;
        out(&take_waiting(&mut games));
        Ok(())
    }
}

/// One game, as far as it has been replayed.
#[derive(Clone, Default)]
struct GameRows {
    turns: u64,
    /// The rows that have not been handed over.
    waiting: Vec<u8>,
}

fn take_waiting(games: &mut [GameRows]) -> Vec<u8> {
    let mut rows = Vec::new();
    for game in games {
        rows.extend(std::mem::take(&mut game.waiting));
    }
    rows
}

/// Replays turns into rows. Its buffers serve every row, since there are millions.
struct TurnWriter<'a> {
    rows: &'a RawRows<'a>,
    csv: CsvWriter,
    /// Such as `664231|52|6`.
    rolls: Vec<u8>,
    /// Such as `1466|5|6`.
    keeps: Vec<u8>,
}

impl<'a> TurnWriter<'a> {
    fn new(rows: &'a RawRows<'a>) -> Self {
        Self { rows, csv: CsvWriter::new(), rolls: Vec::new(), keeps: Vec::new() }
    }

    /// Plays the turn, and writes the cells that the rows of every game have.
    fn begin_row(&mut self, number: u64, dealt: DealtTurn<'_>) -> Ending {
        let RawRows { rules, players, scores } = self.rows;
        let situation = dealt.situation;
        let finished = self.replay(dealt);
        let ending = Course::new(rules, situation.cap).clock.ending(rules, finished);
        self.csv.whole(number);
        self.csv.text(players[dealt.player].label());
        self.csv.plain(situation.target.map_or("", |target| &scores[target.index()]));
        self.csv.plain(&self.rolls);
        self.csv.plain(&scores[ending.rank.index()]);
        self.csv.plain(&self.keeps);
        self.csv.whole(situation.after);
        if rules.bust_is_ambiguous() {
            self.csv.value(situation.target == Some(Rank::BUST));
        }
        if rules.leader_caps() {
            self.csv.optional((situation.cap > 0).then_some(situation.cap));
        }
        ending
    }

    /// Plays the turn, and leaves its rolls and keeps in the buffers.
    fn replay(&mut self, dealt: DealtTurn<'_>) -> Holding {
        let DealtTurn { play, dice, turn, .. } = dealt;
        self.rolls.clear();
        self.keeps.clear();
        reference::finish_turn(play, self.rows.rules, dice, turn, |from, throw, held| {
            if !self.rolls.is_empty() {
                self.rolls.push(b'|');
                self.keeps.push(b'|');
            }
            self.rolls.extend(throw.digits());
            self.keeps.extend(held.minus(from.kept).faces().map(|face| b'0' + face.pips()));
        })
    }
}
