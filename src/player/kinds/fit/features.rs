//! What a fitted player notices: the moods of a position, and the traits of each keep.

use std::sync::Arc;

use crate::exact::best_play::Values;
use crate::game::{Dice, Face, Holding, Rank, Rules, Situation};
use crate::message::Result;
use crate::player::kinds::keep_file::{CHASE, GREEDY, TARGET_AWARE};
use crate::player::person::{as_a_person_sees, is_absurd, usual_values};
use crate::player::reader::BuiltIn;
use crate::strategy::Lanes;
use crate::strategy::keep::{Interpreter, KeepFile};

pub(crate) const MOODS: [&str; 6] =
    ["always", "qualified", "late", "high_target", "lost", "seats_to_come"];

/// Each trait's key and meaning. Stored files depend on these, so they never change.
pub(crate) const TRAITS: [(&str, &str); 22] = [
    ("value", "its worth under best play, in twentieths"),
    ("log_value", "the logarithm of that"),
    ("best", "best play makes it"),
    ("banks_win", "it ends the turn above the target"),
    ("like_target_aware", "target-aware makes it"),
    ("mean", "its mean score, in twentieths of the most"),
    ("best_mean", "best-mean makes it"),
    ("qualifying", "its chance of qualifying, in fifths"),
    ("doomed", "it can no longer qualify"),
    ("qualifiers", "how many it takes"),
    ("any_qualifier", "it takes at least one"),
    ("sixes", "how many dice of the best face it scores"),
    ("any_six", "it scores at least one"),
    ("fives", "the same of the second-best face"),
    ("fours", "the same of the third"),
    ("low_dice", "the same of all the others"),
    ("one_die", "it is a single die"),
    ("all", "it is the whole roll"),
    ("bank", "what the whole roll scores, in fifths of the most"),
    ("absurd", "it scores a die and rolls a better one again"),
    ("like_chase", "chase makes it"),
    ("like_greedy", "greedy makes it"),
];

/// The first few traits look at the target, or stand in for those that do.
const AIMING_TRAITS: usize = 5;
/// The place of the trait `best`.
const BEST: usize = 2;
/// The strategies whose keeps are traits, in the order that exported modules expect.
pub(super) const MODELS: [BuiltIn; 3] = [TARGET_AWARE, CHASE, GREEDY];

/// A position as a fit sees it.
pub(crate) struct Features {
    /// Which of the [`MOODS`] it is in.
    pub moods: [bool; MOODS.len()],
    /// Every legal keep.
    pub candidates: Vec<Candidate>,
}

/// A keep, and how much it has of each of the [`TRAITS`].
pub(crate) struct Candidate {
    pub keep: Dice,
    pub traits: [f32; TRAITS.len()],
}

impl Candidate {
    /// Whether best play makes it.
    pub fn is_best(&self) -> bool {
        self.traits[BEST] > 0.0
    }

    /// Clears the traits by which a player could heed a target.
    pub fn forget_target(&mut self) {
        self.traits[..AIMING_TRAITS].fill(0.0);
    }
}

/// Finds the features of the positions of one situation.
pub(crate) struct Observer<'a> {
    rules: &'a Rules,
    situation: Situation,
    /// Those of best play in this situation.
    values: Arc<Values>,
    /// Those of playing for the mean score.
    means: Arc<Values>,
    target_aware: Interpreter<'a>,
    chase: Interpreter<'a>,
    greedy: Interpreter<'a>,
    /// The best face first.
    faces: [Face; 6],
    /// The most points that a turn can score, and at least 1.
    most: f64,
}

/// A position, with what is the same for all its keeps.
struct Scene {
    from: Holding,
    roll: Dice,
    missing: Dice,
    /// The rank of keeping the whole roll.
    bank: Rank,
    // What each of these strategies keeps.
    best: Dice,
    best_mean: Dice,
    target_aware: Dice,
    chase: Dice,
    greedy: Dice,
}

impl<'a> Observer<'a> {
    pub fn new(rules: &'a Rules, situation: Situation) -> Result<Self> {
        let situation = as_a_person_sees(situation);
        let alone = Situation { cap: situation.cap, ..Situation::SOLO };
        let mut faces = Face::ALL;
        faces.sort_by_key(|&face| -(rules.sign() as i32) * i32::from(rules.value(face)));
        let interpreter = |model: BuiltIn| -> Result<Interpreter<'a>> {
            let file = KeepFile::parse(model.name, model.text.into())?;
            Ok(Interpreter::new(&file, rules, &[situation]))
        };
        Ok(Self {
            rules,
            situation,
            values: usual_values(rules, situation)?,
            means: usual_values(rules, alone)?,
            target_aware: interpreter(TARGET_AWARE)?,
            chase: interpreter(CHASE)?,
            greedy: interpreter(GREEDY)?,
            faces,
            most: f64::from(rules.most_points().max(1)),
        })
    }

    pub fn features(&self, from: Holding, roll: Dice) -> Features {
        let scene = Scene {
            from,
            roll,
            missing: self.rules.missing(from.kept),
            bank: self.rules.rank_of(from.kept.plus(roll)),
            best: self.values.best(from, roll),
            best_mean: self.means.best(from, roll),
            target_aware: keep_of(&self.target_aware, from, roll),
            chase: keep_of(&self.chase, from, roll),
            greedy: keep_of(&self.greedy, from, roll),
        };
        let keeps = self.values.course().keeps(from, roll);
        let candidates = keeps.map(|keep| Candidate { keep, traits: self.traits(&scene, keep) });
        Features { moods: self.moods(&scene), candidates: candidates.collect() }
    }

    fn moods(&self, scene: &Scene) -> [bool; MOODS.len()] {
        let situation = self.situation;
        let qualified = scene.bank != Rank::BUST;
        let late = scene.roll.len() <= 3;
        let high_target = situation.target.is_some_and(|target| self.part_of_most(target) > 0.86);
        let lost = !situation.is_solo() && self.value(scene.from.after(scene.best)) <= 0.0;
        let seats_to_come = situation.after > 0;
        [true, qualified, late, high_target, lost, seats_to_come]
    }

    fn traits(&self, scene: &Scene, keep: Dice) -> [f32; TRAITS.len()] {
        let Scene { from, roll, missing, bank, .. } = *scene;
        let value = self.value(from.after(keep));
        let for_points = self.means.of(from.after(keep));
        let scoring = keep.minus(missing);
        let qualifiers = (keep.len() - scoring.len()) as f64;
        let sixes = scoring.count(self.faces[0]) as f64;
        let fives = scoring.count(self.faces[1]) as f64;
        let fours = scoring.count(self.faces[2]) as f64;
        let is_all = keep == roll;
        let banks_win = is_all && self.situation.target.is_some_and(|target| bank > target);
        let is_doomed = missing.minus(keep).len() > roll.len() - keep.len();
        let traits = [
            20.0 * value,                                          // value
            libm::log(value.max(0.0) + 0.01),                      // log_value
            f64::from(keep == scene.best),                         // best
            f64::from(banks_win),                                  // banks_win
            f64::from(keep == scene.target_aware),                 // like_target_aware
            20.0 * for_points.merit / self.most,                   // mean
            f64::from(keep == scene.best_mean),                    // best_mean
            5.0 * (1.0 - for_points.bust_rate),                    // qualifying
            f64::from(is_doomed),                                  // doomed
            qualifiers,                                            // qualifiers
            qualifiers.min(1.0),                                   // any_qualifier
            sixes,                                                 // sixes
            sixes.min(1.0),                                        // any_six
            fives,                                                 // fives
            fours,                                                 // fours
            scoring.len() as f64 - sixes - fives - fours,          // low_dice
            f64::from(keep.len() == 1),                            // one_die
            f64::from(is_all),                                     // all
            f64::from(is_all) * 5.0 * self.part_of_most(bank),     // bank
            f64::from(is_absurd(self.rules, missing, roll, keep)), // absurd
            f64::from(keep == scene.chase),                        // like_chase
            f64::from(keep == scene.greedy),                       // like_greedy
        ];
        traits.map(|size| size as f32)
    }

    /// What a holding is worth under best play, on a scale from 0 to 1 whatever the goal.
    fn value(&self, holding: Holding) -> f64 {
        let merit = self.values.of(holding).merit;
        if self.situation.is_solo() {
            merit / self.most + f64::from(self.rules.low_wins())
        } else {
            merit
        }
    }

    fn part_of_most(&self, rank: Rank) -> f64 {
        f64::from(rank.0) / (self.most + 1.0)
    }
}

/// The models leave nothing to chance, so each has one keep.
fn keep_of(model: &Interpreter<'_>, from: Holding, roll: Dice) -> Dice {
    let mut keep = roll;
    model.decide_rolls(from, std::iter::once(roll), Lanes::only(0), &mut |_, held, _, _| {
        keep = held.minus(from.kept);
    });
    keep
}
