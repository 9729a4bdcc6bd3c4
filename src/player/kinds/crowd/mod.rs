//! Crowds: a seat that draws one of several players before each turn.

mod blend;
mod file;

use std::any::Any;
use std::path::Path;

use blend::Blend;
pub(crate) use file::check_member_name;
use file::{FORM, MOST_MEMBERS, SIZE_LIMIT};
use serde_json::{Value, json};

use crate::exact::Solver;
use crate::game::{Rules, Scoreboard, Sight, Situation};
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::player::kind::{Exporter, Kind, Meets, Needs, Player, course_of};
use crate::player::reader::{BuiltIn, Claim, FileType, Reader, Reading, ShortName, has_extension};
use crate::sheet::weight::WEIGHTS;
use crate::strategy::{Chooser, Cover, Play, Policy, size};
use crate::text::tidy;
use crate::work::parallel;

/// How many crowd files may be within one another.
const DEEPEST: usize = 4;
/// A crowd's size is checked after compiling every so many members.
const MEMBERS_AT_ONCE: usize = 8;
const FEWER_MEMBERS: &str = "use fewer members, or a smaller table: each `casual`, `human`, fit or \
                             file with `chance` takes much room";

pub(super) static READER: Reader = Reader {
    built_in: &[BuiltIn {
        name: "regulars",
        batch: 3,
        text: include_str!("../../../../strategies/regulars.crowd"),
    }],
    file: Some(FileType {
        extension: "crowd",
        size_limit: SIZE_LIMIT,
        short_name: ShortName::StemOrFileName,
        claim,
    }),
    read,
};

fn claim(path: &Path, text: &str) -> Claim {
    if has_extension(path, "crowd") {
        Claim::Certain
    } else if file::recognises(text) {
        Claim::Likely
    } else {
        Claim::No
    }
}

fn read(Reading { file, text, load, depth, is_within_itself, .. }: Reading<'_>) -> Result<Player> {
    SIZE_LIMIT.check(file, text.as_str().chars().count() as u64)?;
    if is_within_itself {
        let problem = format!("the crowd {} contains itself", quoted(file));
        return Err(Error::input(problem, "remove this member"));
    }
    if depth == DEEPEST {
        let problem = "this is past the limit of 4 crowds within one another";
        return Err(Error::input(problem, "list its members here"));
    }
    let text = tidy(text.as_str());
    let mut crowd = Crowd::default();
    for line in file::lines(&text).map_err(|mistake| mistake.locate(file, &text))? {
        let added = load(line.member).and_then(|member| crowd.add(member, line.weight));
        if let Err(error) = added {
            return Err(error.at(line.span)?.locate(file, &text));
        }
    }
    crowd.into_player(file)
}

/// The names in `greedy+chase`. A plus after an equals sign belongs to a number.
pub(in crate::player) fn joined_names(argument: &str) -> Vec<&str> {
    let mut names = Vec::new();
    let mut start = 0;
    for (plus, _) in argument.match_indices('+') {
        if !argument[..plus].ends_with('=') {
            names.push(argument[start..plus].trim());
            start = plus + 1;
        }
    }
    names.push(argument[start..].trim());
    names
}

/// The crowd `greedy+chase`, whose members have equal weights.
pub(in crate::player) fn of_joined_names(
    argument: &str,
    mut load: impl FnMut(&str) -> Result<Player>,
) -> Result<Player> {
    let names = joined_names(argument);
    if names.contains(&"") {
        let problem =
            format!("the crowd {} has a `+` with no strategy beside it", quoted(argument));
        return Err(Error::input(problem, "join names, as in greedy+chase"));
    }
    let mut crowd = Crowd::default();
    for name in names {
        crowd.add(load(name)?, 1.0)?;
    }
    crowd.into_player(argument)
}

impl Player {
    /// A seat that draws one of 1 to 64 members before each turn, in proportion to their weights.
    ///
    /// ```
    /// use midnight_sim::Player;
    ///
    /// let members = vec![(Player::built_in("greedy")?, 3.0), (Player::built_in("casual:skill=20")?, 1.0)];
    /// assert_eq!(Player::crowd("regulars", members)?.members()[0].1, 0.75);
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn crowd(label: &str, members: Vec<(Self, f64)>) -> Result<Self> {
        let mut crowd = Crowd::default();
        for (member, weight) in members {
            crowd.add(member, weight)?;
        }
        crowd.into_player(label)
    }

    /// The members of a crowd and of any within it, each with its share of the turns.
    pub fn members(&self) -> &[(Self, f64)] {
        self.kind.members()
    }

    /// Who may play a turn in its seat: its members, or else the player itself. They are in the
    /// order of [`Policy::members`].
    pub(crate) fn turn_takers(&self) -> Vec<&Self> {
        match self.members() {
            [] => vec![self],
            members => members.iter().map(|(member, _)| member).collect(),
        }
    }
}

#[derive(Default)]
struct Crowd {
    /// Each with its weight, which in a player is its share. None is itself a crowd.
    members: Vec<(Player, f64)>,
}

impl Crowd {
    /// Adds `member`, or its own members.
    fn add(&mut self, member: Player, weight: f64) -> Result<()> {
        if !(0.0..=1e15).contains(&weight) {
            let problem = format!("{} has a weight of {weight}", quoted(member.label()));
            return Err(Error::input(problem, WEIGHTS));
        }
        member.kind.check_joins_crowd()?;
        if weight == 0.0 {
            return Ok(());
        }
        if member.members().is_empty() {
            self.members.push((member, weight));
        } else {
            for (inner, share) in member.members() {
                self.members.push((inner.clone(), weight * share));
            }
        }
        if self.members.len() > MOST_MEMBERS {
            return Err(Error::input(
                "this crowd is past the limit of 64 members",
                "use fewer, or fit one strategy to many players",
            ));
        }
        Ok(())
    }

    /// Answers for all the members together, in one situation.
    fn blend<'a>(
        &'a self,
        rules: &'a Rules,
        situation: Situation,
        chooser_of: impl Fn(&'a Player) -> Result<Chooser<'a>>,
    ) -> Result<Chooser<'a>> {
        if let [(only, _)] = &self.members[..] {
            return chooser_of(only);
        }
        let mut choosers = Vec::new();
        for (member, _) in &self.members {
            choosers.push(chooser_of(member)?);
        }
        let course = course_of(self, rules, situation);
        let mut blend = Blend::new(course);
        for ((_, share), choose) in self.members.iter().zip(&choosers) {
            blend.add(*share, &Play::of_choices(course, Cover::Reached, choose)?);
        }
        Ok(Box::new(move |from, roll| {
            blend.choices(from, |member, all| {
                all.extend(choosers[member](from, roll)?);
                Ok(())
            })
        }))
    }

    /// Each with its share of the turns.
    fn member_policies(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Vec<(f64, Policy)>> {
        let compile = |(member, share): &(Player, f64)| {
            Ok((*share, member.policy(solver, situations)?.unwrap_or_default()))
        };
        let mut policies = Vec::new();
        for some in self.members.chunks(MEMBERS_AT_ONCE) {
            policies.extend(parallel::try_map(some, compile)?);
            let plays = policies.iter().flat_map(|(_, policy)| policy.plays());
            size::check(label, plays, FEWER_MEMBERS)?;
        }
        Ok(policies)
    }

    /// Turns the weights into shares.
    fn into_player(mut self, label: &str) -> Result<Player> {
        let total: f64 = self.members.iter().map(|(_, weight)| weight).sum();
        if !total.is_normal() {
            let problem =
                format!("the crowd {} has no member with a weight above 0", quoted(label));
            return Err(Error::input(problem, FORM));
        }
        for (_, weight) in &mut self.members {
            *weight /= total;
        }
        Ok(Player::new(label, self))
    }
}

impl Kind for Crowd {
    fn chooser<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        self.blend(rules, situation, |member| member.chooser(rules, situation))
    }

    fn chooser_on<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        board: &Scoreboard,
    ) -> Result<Chooser<'a>> {
        self.blend(rules, board.situation(rules), |member| member.chooser_on(rules, board))
    }

    fn sight(&self, _: &str, rules: &Rules, meets: Meets<'_>) -> Result<Sight> {
        let mut sight = Sight::NONE;
        for (member, _) in &self.members {
            sight = sight.or(member.kind.sight(&member.label, rules, meets)?);
        }
        Ok(sight)
    }

    fn counts_rolls(&self) -> bool {
        self.members.iter().any(|(member, _)| member.kind.counts_rolls())
    }

    fn needs(&self) -> Needs {
        let needs = self.members.iter().map(|(member, _)| member.kind.needs());
        needs.max().unwrap_or(Needs::Nothing)
    }

    fn policy(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        let policies = self.member_policies(label, solver, situations)?;
        blend::policy(label, policies, solver, situations).map(Some)
    }

    fn unblended_policy(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        Ok(Some(Policy::default().with_members(self.member_policies(label, solver, situations)?)))
    }

    fn fix_for_size(&self) -> &'static str {
        FEWER_MEMBERS
    }

    fn plays_like(&self, other: &dyn Any) -> bool {
        let Some(Self { members: others }) = other.downcast_ref() else { return false };
        let mut pairs = self.members.iter().zip(others);
        self.members.len() == others.len()
            && pairs.all(|((own, own_share), (other, other_share))| {
                own_share == other_share && own.plays_like(other)
            })
    }

    fn members(&self) -> &[(Player, f64)] {
        &self.members
    }

    fn exported(&self, _: &Rules, export_other: Exporter<'_>) -> Result<Option<Value>> {
        let mut members = Vec::new();
        for (member, share) in &self.members {
            members.push(json!({ "weight": share, "strategy": export_other(member)? }));
        }
        Ok(Some(json!({ "kind": "crowd", "members": members })))
    }
}
