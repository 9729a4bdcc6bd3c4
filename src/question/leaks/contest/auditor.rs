//! Going through a player's turns in a race or a match, in batches that are played alike.

use std::sync::Arc;

use super::contender::Contender;
use super::ledger::{Ledger, PlacedTurn, SlipSums};
use super::seating::{Seating, ValuedTurn};
use crate::game::Course;
use crate::message::Result;
use crate::question::leaks::blame::blame_lines;
use crate::question::leaks::leak::Leak;
use crate::question::leaks::phase::{Footing, Phase, PhaseCost};
use crate::question::leaks::turn::{Followed, Reference, ValuedReference};
use crate::strategy::Play;
use crate::work::parallel;
use crate::work::watch::Stage;

/// Enough turns to repay listing a play's decisions and tracing its leaks to their lines.
const TURNS_A_BATCH: usize = 64;
/// How many batches are audited before the watch is asked again.
const BATCHES_AT_ONCE: usize = 8;

pub(super) struct Audited {
    /// Costliest first.
    pub leaks: Vec<Leak>,
    pub phases: Vec<PhaseCost>,
    /// For each of the turns, what the player gives away when it comes up.
    pub losses: Vec<f64>,
}

struct Auditor<'a> {
    seating: &'a Seating<'a>,
    turns: &'a [ValuedTurn],
    own: Contender<'a>,
    versus: Option<Contender<'a>>,
}

#[derive(Default)]
struct BatchFindings<'a> {
    leaks: Vec<Leak>,
    /// Each turn with its loss, in the order of the batch.
    turns: Vec<(PlacedTurn<'a>, f64)>,
}

pub(super) fn audit(seating: &Seating<'_>, turns: &[ValuedTurn]) -> Result<Audited> {
    let own = Contender::new(seating.player(), seating, turns)?;
    let versus = seating.versus.map(|other| Contender::new(other, seating, turns)).transpose()?;
    let auditor = Auditor { seating, turns, own, versus };

    let mut ledger = Ledger::default();
    let mut losses = vec![0.0; turns.len()];
    let mut done = 0;
    for batches in auditor.batches().chunks(BATCHES_AT_ONCE) {
        seating.solver.watch.check(Stage::Solving, done, turns.len())?;
        let findings = parallel::try_map(batches, |batch| auditor.audit_batch(batch))?;
        for (batch, found) in batches.iter().zip(findings) {
            for (&number, (placed, loss)) in batch.iter().zip(found.turns) {
                ledger.add_turn(placed, loss);
                losses[number] = loss;
            }
            for leak in found.leaks {
                ledger.add_leak(leak);
            }
            done += batch.len();
        }
    }
    Ok(Audited { phases: ledger.phases(), leaks: ledger.into_leaks(), losses })
}

impl<'a> Auditor<'a> {
    /// The numbers of the turns. Those of a batch are of one class, for both contenders.
    fn batches(&self) -> Vec<Vec<usize>> {
        let classes = |&number: &usize| {
            let turn = &self.turns[number];
            (self.own.class(turn), self.versus.as_ref().and_then(|other| other.class(turn)))
        };
        let mut numbers: Vec<usize> = (0..self.turns.len()).collect();
        numbers.sort_by_cached_key(|number| (classes(number), self.turns[*number].situation));
        let mut batches = Vec::new();
        for alike in numbers.chunk_by(|a, b| classes(a) == classes(b)) {
            batches.extend(alike.chunks(TURNS_A_BATCH).map(<[usize]>::to_vec));
        }
        batches
    }

    fn audit_batch(&self, batch: &[usize]) -> Result<BatchFindings<'a>> {
        let turns: Vec<&ValuedTurn> = batch.iter().map(|&number| &self.turns[number]).collect();
        let mut shared_reference = None;
        if let Some(other) = &self.versus
            && other.class(turns[0]).is_some()
        {
            shared_reference = Some(other.play_everywhere(turns[0])?);
        }

        let mut found = BatchFindings::default();
        let turns_a_play = if self.own.class(turns[0]).is_some() { turns.len() } else { 1 };
        for same_play in turns.chunks(turns_a_play) {
            self.audit_play(same_play, shared_reference.as_ref(), &mut found)?;
        }
        if self.own.player.keep_file().is_some() {
            blame_lines(&mut found.leaks, self.own.player, self.seating.rules());
        }
        Ok(found)
    }

    /// Adds what is found in turns that the player plays alike.
    fn audit_play(
        &self,
        turns: &[&'a ValuedTurn],
        shared_reference: Option<&Arc<Play>>,
        found: &mut BatchFindings<'a>,
    ) -> Result<()> {
        let rules = self.seating.rules();
        let play = self.own.play(turns[0])?;
        let mut course = Course::new(rules, 0).at_least(play.clock());
        if let Some(other) = &self.versus {
            course = course.at_least(other.player.course(rules, turns[0].situation).clock);
        }
        let followed = Followed::new(course, &play);

        let mut sums = SlipSums::new(&followed);
        for &turn in turns {
            let reference_play = match (shared_reference, &self.versus) {
                (Some(shared), _) => Arc::clone(shared),
                (None, Some(other)) => other.play_everywhere(turn)?,
                (None, None) => self.seating.solver.solve(&turn.payoff).play,
            };
            let reference = match self.versus {
                Some(_) => Reference::Strategy(&reference_play),
                None => Reference::Solved(&reference_play),
            };
            let valued = ValuedReference::new(course, reference, &turn.payoff);
            let placed = PlacedTurn {
                turn,
                chance: valued.merit(),
                phase: Phase::of(rules, self.seating.contest, turn.situation.totals),
                footing: Footing::of(valued.merit(), self.seating.players.len()),
            };
            let mut cost = 0.0;
            followed.each_slip(&valued, turn.reach, |slip| {
                cost += slip.frequency * slip.loss;
                sums.add(slip, placed);
            });
            found.turns.push((placed, cost / turn.reach));
        }
        found.leaks.extend(sums.into_leaks(&followed, rules));
        Ok(())
    }
}
