//! The standings of every heat, and where each score leads.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::PlayerId;
use super::leaders::{LeaderLists, Leaders};
use crate::game::{Ending, Rank, Rules, Situation, Ties};
use crate::message::{Error, Result, Setting};

pub(super) const MOST_STANDINGS: usize = 400_000;

/// A standing in some heat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node(pub(super) u32);

impl Node {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A standing to value: the `tied` seats just before `seat` hold `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub seat: usize,
    pub target: Rank,
    pub cap: u8,
    pub tied: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Standing {
    pub cap: u8,
    /// The best score so far, or where the loser pays the worst.
    pub lead: Option<Rank>,
    pub leaders: Leaders,
    /// Counted only where they pay.
    pub busts: u16,
}

pub(super) struct Heat {
    pub ids: Vec<PlayerId>,
    /// Money changes hands only in the opening heat.
    pub opening: bool,
    /// The standings before each seat, and then the final ones.
    pub layers: Vec<Range<usize>>,
}

impl Heat {
    pub fn root(&self) -> Node {
        Node(self.layers[0].start as u32)
    }

    pub fn finals(&self) -> Range<usize> {
        self.layers[self.ids.len()].clone()
    }
}

pub(super) struct Graph {
    pub rules: Rules,
    /// With `earlier` and `later` naming the leader who is picked, to win or to pay.
    pub ties: Ties,
    pub outcomes: Vec<Rank>,
    /// For each rank, the nearest outcome that is no better. A probe may name a target that no
    /// dice make, and no strategy is compiled for.
    pub possible: Vec<Rank>,
    pub lists: LeaderLists,
    pub standings: Vec<Standing>,
    pub heats: Vec<Heat>,
    /// The opening heat of each seating order.
    pub openings: Vec<usize>,
    pub playoffs: FxHashMap<Leaders, usize>,
    pub probed: Vec<Node>,
    /// For each standing, the one that follows each ending. Final standings lead nowhere.
    next: Vec<Node>,
    /// Where each standing's part of that begins.
    first_next: Vec<u32>,
    /// For each standing, where the next turn is taken: there, or at the root of a replay.
    resume: Vec<Node>,
    width: usize,
}

impl Graph {
    pub fn new(
        rules: &Rules,
        ties: Ties,
        orders: &[Vec<PlayerId>],
        probes: &[Probe],
    ) -> Result<Self> {
        rules.check_ties(ties)?;
        let outcomes = rules.outcomes();
        let nearest =
            |rank| outcomes[outcomes.partition_point(|&known| known <= rank).saturating_sub(1)];
        let mut graph = Self {
            rules: rules.clone(),
            ties: rules.picking(ties),
            first_next: Vec::new(),
            possible: rules.ranks().map(nearest).collect(),
            outcomes,
            lists: LeaderLists::new(),
            standings: Vec::new(),
            heats: Vec::new(),
            openings: Vec::new(),
            playoffs: FxHashMap::default(),
            probed: Vec::new(),
            next: Vec::new(),
            resume: Vec::new(),
            width: rules.ranks().len(),
        };
        for (index, order) in orders.iter().enumerate() {
            let heat = match graph.heats.iter().position(|heat| heat.ids == *order) {
                Some(known) => known,
                None => {
                    graph.add_heat(order.clone(), true, if index == 0 { probes } else { &[] })?
                }
            };
            graph.openings.push(heat);
        }
        let mut heat = 0;
        while heat < graph.heats.len() {
            graph.add_replays(heat)?;
            heat += 1;
        }
        Ok(graph)
    }

    pub fn len(&self) -> usize {
        self.standings.len()
    }

    pub fn next(&self, node: usize, ending: Ending) -> usize {
        self.next[self.edge(node, ending)].index()
    }

    #[inline(always)]
    fn edge(&self, node: usize, Ending { rank, cap }: Ending) -> usize {
        self.first_next[node] as usize + usize::from(cap) * self.width + rank.index()
    }

    /// Whether scoring `rank` takes the lead, shares it or leaves it as it is.
    pub fn contest(&self, standing: Standing, rank: Rank) -> Ordering {
        self.rules.contest(standing.lead, rank)
    }

    pub fn resume(&self, node: usize) -> Node {
        self.resume[node]
    }

    pub fn situation(&self, heat: &Heat, seat: usize, node: usize) -> Situation {
        Situation {
            cap: self.standings[node].cap,
            target: self.standings[node].lead,
            after: heat.ids.len() - 1 - seat,
        }
    }

    /// How many standings have a seat of the chosen ids to roll.
    pub fn turns_of(&self, chosen: impl Fn(PlayerId) -> bool) -> usize {
        let seats = self.heats.iter().flat_map(|heat| heat.ids.iter().zip(&heat.layers));
        seats.filter(|(id, _)| chosen(**id)).map(|(_, layer)| layer.len()).sum()
    }

    fn add_heat(&mut self, ids: Vec<PlayerId>, opening: bool, probes: &[Probe]) -> Result<usize> {
        let busts_pay = opening && self.rules.bust_pays() > 0;
        let root = self.add(Standing::default()).index();
        let mut layers = Vec::from_iter(std::iter::once(root..root + 1));
        for (seat, &id) in ids.iter().enumerate() {
            let first = self.len();
            let mut known: FxHashMap<Standing, Node> = FxHashMap::default();
            let alone = self.join(Leaders::NOBODY, id);
            let caps = if seat == 0 { self.rules.caps() } else { 0..=0 };
            let endings: Vec<Ending> = caps
                .flat_map(|cap| self.outcomes.iter().map(move |&rank| Ending { rank, cap }))
                .collect();
            for node in layers[seat].clone() {
                let before = self.standings[node];
                for &ending in &endings {
                    let rank = ending.rank;
                    let leaders = match self.contest(before, rank) {
                        Ordering::Less => before.leaders,
                        Ordering::Equal => self.join(before.leaders, id),
                        Ordering::Greater => alone,
                    };
                    let busts = before.busts + u16::from(busts_pay && rank == Rank::BUST);
                    let lead =
                        if self.contest(before, rank).is_gt() { Some(rank) } else { before.lead };
                    // Once the last seat has rolled, the cap is of no more account.
                    let cap = if seat + 1 == ids.len() { 0 } else { before.cap.max(ending.cap) };
                    let after = Standing { cap, lead, leaders, busts };
                    let next = *known.entry(after).or_insert_with(|| self.add(after));
                    let edge = self.edge(node, ending);
                    self.next[edge] = next;
                }
                if self.len() > MOST_STANDINGS {
                    return Err(Error::too_costly(
                        "this table has more than the limit of 400,000 different standings",
                        "use fewer seats, fewer different strategies, or the tie rule `earlier` or `later`").about(Setting::Ties));
                }
            }
            for probe in probes.iter().filter(|probe| probe.seat == seat + 1) {
                let tied = &ids[probe.seat - probe.tied..probe.seat];
                let leaders =
                    tied.iter().fold(Leaders::NOBODY, |leaders, &id| self.join(leaders, id));
                let busts =
                    if busts_pay && probe.target == Rank::BUST { probe.seat as u16 } else { 0 };
                let standing =
                    Standing { cap: probe.cap, lead: Some(probe.target), leaders, busts };
                let node = *known.entry(standing).or_insert_with(|| self.add(standing));
                self.probed.push(node);
            }
            layers.push(first..self.len());
        }
        self.heats.push(Heat { ids, opening, layers });
        Ok(self.heats.len() - 1)
    }

    /// Links each tied ending of a heat to the heat that settles it.
    fn add_replays(&mut self, heat: usize) -> Result<()> {
        for node in self.heats[heat].finals() {
            let leaders = self.standings[node].leaders;
            let replay = match self.ties {
                _ if self.lists.count(leaders) == 1 => continue,
                Ties::Carry => heat,
                Ties::Playoff => match self.playoffs.get(&leaders) {
                    Some(&playoff) => playoff,
                    None => {
                        let playoff = self.add_heat(self.lists.ids(leaders), false, &[])?;
                        self.playoffs.insert(leaders, playoff);
                        playoff
                    }
                },
                Ties::Split | Ties::Earlier | Ties::Later => continue,
            };
            self.resume[node] = self.heats[replay].root();
        }
        Ok(())
    }

    fn add(&mut self, standing: Standing) -> Node {
        let node = Node(self.len() as u32);
        self.standings.push(standing);
        self.resume.push(node);
        self.first_next.push(self.next.len() as u32);
        let caps = if standing.lead.is_none() { usize::from(*self.rules.caps().end()) } else { 0 };
        self.next.resize(self.next.len() + (1 + caps) * self.width, node);
        node
    }

    /// Remembers no more about the leaders than the tie rule needs.
    fn join(&mut self, leaders: Leaders, id: PlayerId) -> Leaders {
        match self.ties {
            Ties::Playoff => self.lists.join(leaders, id),
            Ties::Carry | Ties::Earlier | Ties::Later if self.lists.count(leaders) == 2 => leaders,
            _ => self.lists.join(leaders, PlayerId(0)),
        }
    }
}
