//! How the turns of a comparison went, and how its figures settled.

use std::sync::Arc;

use super::convergence::{self, Checkpoint, Checkpoints};
use super::plan::ComparePlan;
use super::summary::{Detail, TurnRolls};
use crate::exact::RollOdds;
use crate::sim::compare::ToBeat;
use crate::sim::dealing::{BLOCK, Deal, Dealer, turns_in_block};
use crate::sim::reference::finish_turn;
use crate::sim::{Estimate, Leads};
use crate::strategy::Play;
use crate::work::parallel;

/// The kernel finds only a turn's score. So many are played again, die by die, for their rolls.
const TURNS_REPLAYED: u64 = 20_000;

impl ComparePlan {
    /// One for each player, after a run of so many `turns`.
    pub(super) fn details(
        &self,
        dealer: Dealer,
        turns: u64,
        checkpoints: &Checkpoints,
    ) -> Vec<Detail> {
        let points = if turns == 0 { Vec::new() } else { convergence::points(turns) };
        let by_point =
            parallel::map(&points, |&point| self.estimates_at(dealer, point, checkpoints));
        parallel::map(0..self.labels.len(), |player| {
            let RollOdds { rolls_used, qualified_by } = self.roll_odds(player);
            let mut running = Vec::new();
            for (&point, estimates) in points.iter().zip(&by_point) {
                running.push((point, estimates[player]));
            }
            Detail {
                first_turns: self.first_turns(dealer, player, turns.min(TURNS_REPLAYED)),
                rolls_used,
                qualified_by,
                running,
            }
        })
    }

    /// Each player's headline figure over the first `turns`.
    fn estimates_at(&self, dealer: Dealer, turns: u64, checkpoints: &Checkpoints) -> Vec<Estimate> {
        let Checkpoint { turns: done, mut sums } = checkpoints.last_by(turns).clone();
        if done < turns {
            let blocks = done / BLOCK as u64..turns.div_ceil(BLOCK as u64);
            let rest = self.checkpoint(&self.game.play_up_to(dealer, blocks, turns));
            for (sum, more) in sums.iter_mut().zip(rest.sums) {
                *sum += more;
            }
        }
        let range = self.range(self.headline());
        sums.iter().map(|sum| sum.estimate(range.clone()).unwrap_or_default()).collect()
    }

    fn first_turns(&self, dealer: Dealer, player: usize, count: u64) -> Vec<TurnRolls> {
        let rules = &self.game.rules;
        let mut deal = Deal::new();
        let mut turns = Vec::new();
        for block in 0..count.div_ceil(BLOCK as u64) {
            let to_beat = self.game.deal(dealer, block, &mut deal);
            let dice = deal.turns(0..BLOCK);
            for place in 0..turns_in_block(count, block) {
                let situation = Leads::situation(to_beat.as_ref().map(ToBeat::leads), place, 0);
                let play = self.game.players[player].play_in(situation, dice, place);
                let mut qualified_by = 0;
                let finished = finish_turn(play, rules, dice, place, |from, _, held| {
                    if rules.missing(held).is_empty() && !rules.missing(from.kept).is_empty() {
                        qualified_by = from.rolls + 1;
                    }
                });
                turns.push(TurnRolls { rolls: finished.rolls, qualified_by });
            }
        }
        turns
    }

    /// A crowd's blend has the right odds for scores, but not for rolls: who is playing shows in
    /// how many rolls it took to hold some dice. So each member is taken by itself.
    fn roll_odds(&self, player: usize) -> RollOdds {
        let mut shares: Vec<(&Arc<Play>, f64)> = Vec::new();
        for (members_share, member) in self.policies[player].members() {
            for &(situation, chance) in &self.situations {
                let play = member.play(situation);
                match shares.iter_mut().find(|(known, _)| Arc::ptr_eq(known, play)) {
                    Some((_, share)) => *share += members_share * chance,
                    None => shares.push((play, members_share * chance)),
                }
            }
        }
        let mut odds = RollOdds::empty(&self.game.rules);
        for (play, share) in shares {
            odds.add(play, &self.game.rules, share);
        }
        odds
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::rules;
    use crate::{Comparison, Detail, Player, Rules};

    fn detail(comparison: Comparison, name: &str) -> Detail {
        let player = Player::built_in(name).unwrap();
        comparison.detailed().seed(3).run(&[player]).unwrap().remove(0).detail.unwrap()
    }

    fn after_chase(rules: Rules) -> Comparison {
        Comparison::new(rules).against(Player::built_in("chase").unwrap())
    }

    #[test]
    fn chase_has_its_known_odds_of_rolls() {
        let detail = detail(Comparison::new(Rules::default()).exact_only(), "chase");
        let rolls = [0, 643_004, 13_485_065, 92_150_694, 265_463_649, 356_149_656, 272_107_931];
        let qualified =
            [43_272_936, 417_995_542, 324_389_507, 130_087_667, 53_081_851, 22_578_056, 8_594_442];
        let billionths =
            |odds: &[f64]| Vec::from_iter(odds.iter().map(|chance| (chance * 1e9).round() as u32));
        assert_eq!(billionths(&detail.rolls_used), rolls);
        assert_eq!(billionths(&detail.qualified_by), qualified);
        assert!(detail.first_turns.is_empty() && detail.running.is_empty());
    }

    #[test]
    fn the_rolls_of_played_turns_agree_with_their_odds() {
        for (rules, name) in [
            (Rules::default(), "regulars"),
            (Rules::default(), "optimal"),
            (rules("dice = 4\nrolls = 'leader'"), "casual"),
            (Rules::load("ship-captain-crew").unwrap(), "best-mean"),
        ] {
            let detail = detail(after_chase(rules).turns(30_000), name);
            let turns = &detail.first_turns;
            assert_eq!(turns.len(), 20_000);
            for roll in 0..detail.rolls_used.len() {
                let used = turns.iter().filter(|turn| usize::from(turn.rolls) == roll);
                let qualified = turns.iter().filter(|turn| usize::from(turn.qualified_by) == roll);
                for (count, chance) in [
                    (used.count(), detail.rolls_used[roll]),
                    (qualified.count(), detail.qualified_by[roll]),
                ] {
                    let expected = 20_000.0 * chance;
                    assert!(
                        (count as f64 - expected).abs() <= 4.0 * expected.sqrt(),
                        "{name} {roll}"
                    );
                }
            }
        }
    }

    #[test]
    fn each_running_figure_is_that_of_a_run_which_ends_there() {
        let comparison = after_chase(Rules::default()).seed(3);
        let greedy = [Player::built_in("greedy").unwrap()];
        for (turns, estimate) in detail(comparison.clone().turns(700_001), "greedy").running {
            let shorter = comparison.clone().turns(turns).run(&greedy).unwrap();
            assert_eq!(shorter[0].win_share.simulated, Some(estimate), "{turns}");
        }
    }
}
