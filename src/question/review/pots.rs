//! What each player took from the whole rounds of a log, beside what their play deserved.
//!
//! A seat begins a round deserving what it would expect if everybody played best. Whatever a keep
//! loses is then taken from its player, and shared equally among the others in that heat. So the
//! dice play no part, and what is deserved adds up to what there was to win.
//!
//! Say that best play gives two seats 0.47 and 0.53 of a pot. Ann's keeps lose 0.10, and then Bo's
//! 0.02. Ann deserved 0.39 and Bo 0.61, whoever won.

use std::collections::{BTreeMap, BTreeSet};

use super::grader::Grader;
use super::results::PlayerPots;
use crate::exact::round::{SeatOdds, SolvedRound};
use crate::exact::{ExactPlayer, PlayerId, Prize, Solver};
use crate::game::{Rules, Settlement, Ties};
use crate::log::{Heat, Log, LoggedTurn, SettledRound};
use crate::message::Result;
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// How many runs of rounds are done before they are added up.
const JOBS_AT_ONCE: usize = 16;

/// How the money that a keep gives away is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Money {
    FollowsThePot,
    HasItsOwnValues,
    /// Best play goes for a carried pot whatever the side payments, so it sets no standard for money.
    Unknown,
}

/// The values that turn keeps into pots and money.
pub(super) struct PotCounter<'a> {
    log: &'a Log,
    to_win: &'a Grader<'a>,
    /// None where the money follows from the chance of winning.
    for_money: Option<&'a Grader<'a>>,
    settlement: Settlement,
    /// What each seat can expect, for each size of table.
    fair: BTreeMap<usize, Vec<SeatOdds>>,
}

#[derive(Clone, Copy, Default)]
struct Takings {
    pots: f64,
    net: f64,
}

#[derive(Clone, Copy, Default)]
struct Account {
    rounds: u64,
    rounds_with_dice: u64,
    won: Takings,
    deserved: Takings,
}

/// Each player's, by their number in the log.
type Accounts = BTreeMap<u32, Account>;

impl Takings {
    fn add(&mut self, more: Self) {
        self.pots += more.pots;
        self.net += more.net;
    }
}

impl Account {
    fn add(&mut self, more: Self) {
        self.rounds += more.rounds;
        self.rounds_with_dice += more.rounds_with_dice;
        self.won.add(more.won);
        self.deserved.add(more.deserved);
    }
}

impl Money {
    pub fn under(rules: &Rules) -> Self {
        let is_carried = rules.ties() == Some(Ties::Carry);
        if is_carried && rules.has_side_payments() {
            Self::Unknown
        } else if is_carried || rules.has_side_payments() {
            Self::HasItsOwnValues
        } else {
            Self::FollowsThePot
        }
    }
}

impl<'a> PotCounter<'a> {
    pub fn new(
        to_win: &'a Grader<'a>,
        for_money: Option<&'a Grader<'a>>,
        watch: &Watch,
    ) -> Result<Self> {
        let log = to_win.log;
        let settlement = Settlement::new(&log.rules, log.rules.ties_or(Ties::Split))?;
        let mut sizes = BTreeSet::new();
        for rounds in &log.whole_rounds {
            let turns = log.turns[rounds.turns.clone()].iter().map(LoggedTurn::situation);
            sizes.extend(turns.filter(|faced| faced.target.is_none()).map(|first| first.after + 1));
        }
        let solver = Solver::watched(&log.rules, watch);
        let mut fair = BTreeMap::new();
        for seats in sizes {
            let best = [ExactPlayer::Best(Prize::Money)];
            let order = vec![PlayerId(0); seats];
            let round = SolvedRound::new(&solver, settlement, &best, &[order], &[])?;
            fair.insert(seats, round.odds(0).seats);
        }
        Ok(Self { log, to_win, for_money, settlement, fair })
    }

    /// For each wanted player who has a whole round, in order of first appearance.
    pub fn pots(&self, watch: &Watch) -> Result<Vec<PlayerPots>> {
        let log = self.log;
        let mut accounts = Accounts::new();
        for wave in log.whole_rounds.chunks(JOBS_AT_ONCE) {
            let parts = parallel::try_map(wave, |rounds| {
                watch.check(Stage::Reviewing, rounds.turns.start, log.turns.len())?;
                let mut part = Accounts::new();
                for round in log.settled(rounds) {
                    self.add_round(&round, &mut part);
                }
                Ok(part)
            })?;
            for (player, part) in parts.into_iter().flatten() {
                accounts.entry(player).or_default().add(part);
            }
        }

        let knows_money = Money::under(&log.rules) != Money::Unknown;
        let mut all = Vec::new();
        for (player, account) in accounts {
            let deserved = (account.rounds_with_dice > 0).then_some(account.deserved);
            all.push(PlayerPots {
                player: log.players.of(player).to_owned(),
                rounds: account.rounds,
                rounds_with_dice: account.rounds_with_dice,
                pots: account.won.pots,
                net: account.won.net,
                deserved_pots: deserved.map(|deserved| deserved.pots),
                deserved_net: deserved.filter(|_| knows_money).map(|deserved| deserved.net),
            });
        }
        Ok(all)
    }

    fn add_round(&self, round: &SettledRound<'_>, accounts: &mut Accounts) {
        let seats = round.heats[0].turns;
        let winners = self.settlement.winners(seats.len());
        let has_dice = round.heats.iter().flat_map(|heat| heat.turns).all(LoggedTurn::has_dice);
        for (seat, turn) in seats.iter().enumerate().filter(|(_, turn)| turn.is_wanted()) {
            let payout = round.payouts[seat];
            let won = Takings { pots: winners * payout.pot_share, net: payout.net };
            let odds = self.fair[&seats.len()][seat];
            let fair = Takings { pots: winners * odds.pot_share, net: odds.net };
            accounts.entry(turn.player).or_default().add(Account {
                rounds: 1,
                rounds_with_dice: has_dice.into(),
                won,
                // Without its dice, none of a round can be put down to luck.
                deserved: if has_dice { fair } else { won },
            });
        }
        if has_dice {
            for heat in &round.heats {
                self.pass_on_losses(heat, accounts);
            }
        }
    }

    fn pass_on_losses(&self, heat: &Heat<'_>, accounts: &mut Accounts) {
        let losses: Vec<Takings> = heat.turns.iter().map(|turn| self.loss(turn, heat)).collect();
        let mut all = Takings::default();
        for &loss in &losses {
            all.add(loss);
        }
        let others = (heat.turns.len() - 1) as f64;
        for (turn, own) in heat.turns.iter().zip(losses).filter(|(turn, _)| turn.is_wanted()) {
            accounts.entry(turn.player).or_default().deserved.add(Takings {
                pots: (all.pots - own.pots) / others - own.pots,
                net: (all.net - own.net) / others - own.net,
            });
        }
    }

    /// A turn plays for the antes that are in the pot already, and unless it is in a playoff for
    /// those of its own heat.
    fn loss(&self, turn: &LoggedTurn, heat: &Heat<'_>) -> Takings {
        let pots = self.to_win.valued(turn).loss();
        let is_playoff = heat.antes_before > 0 && self.settlement.ties() != Ties::Carry;
        let in_this_heat = match self.for_money {
            _ if is_playoff => 0.0,
            Some(for_money) => for_money.valued(turn).loss(),
            None => pots * heat.turns.len() as f64,
        };
        Takings { pots, net: pots * heat.antes_before as f64 + in_this_heat }
    }
}
