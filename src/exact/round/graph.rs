//! The standings of every heat, and where each score leads.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::leaders::{LeaderLists, Leaders};
use crate::exact::PlayerId;
use crate::game::{Ending, Rank, Rules, Settlement, Situation, TieBreak};
use crate::message::{Error, Result, Setting};

const MOST_STANDINGS: usize = 400_000;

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

impl Probe {
    /// One for each of `targets` under each cap. The first seat faces none.
    pub fn each(rules: &Rules, seat: usize, targets: &[Rank], tied: usize) -> Vec<Self> {
        let mut probes = Vec::new();
        if seat > 0 {
            for cap in rules.caps() {
                probes.extend(targets.iter().map(|&target| Self { seat, target, cap, tied }));
            }
        }
        probes
    }
}

/// All that the rest of a heat depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct HeatState {
    pub cap: u8,
    /// The deciding score so far.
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
    pub settlement: Settlement,
    pub outcomes: Vec<Rank>,
    /// For each rank, the nearest outcome that is no better. A probe may name a target that no
    /// dice make, and no strategy is compiled for.
    pub possible: Vec<Rank>,
    lists: LeaderLists,
    pub states: Vec<HeatState>,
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
    ranks: usize,
}

/// The standings that one seat's turn can lead to, while they are being found.
struct Layer {
    id: PlayerId,
    /// Whether a bust pays.
    counts_busts: bool,
    /// Once the last seat has rolled, the cap is of no more account.
    is_last: bool,
    /// This seat leading alone.
    alone: Leaders,
    known: FxHashMap<HeatState, Node>,
}

impl Graph {
    pub fn new(
        rules: &Rules,
        settlement: Settlement,
        orders: &[Vec<PlayerId>],
        probes: &[Probe],
    ) -> Result<Self> {
        let outcomes = rules.outcomes();
        let nearest =
            |rank| outcomes[outcomes.partition_point(|&known| known <= rank).saturating_sub(1)];
        let mut graph = Self {
            rules: rules.clone(),
            settlement,
            possible: rules.ranks().map(nearest).collect(),
            outcomes,
            lists: LeaderLists::new(),
            states: Vec::new(),
            heats: Vec::new(),
            openings: Vec::new(),
            playoffs: FxHashMap::default(),
            probed: Vec::new(),
            next: Vec::new(),
            first_next: Vec::new(),
            resume: Vec::new(),
            ranks: rules.ranks().len(),
        };
        for (index, order) in orders.iter().enumerate() {
            let probes = if index == 0 { probes } else { &[] };
            let heat = match graph.heats.iter().position(|heat| heat.ids == *order) {
                Some(known) => known,
                None => graph.add_heat(order.clone(), true, probes)?,
            };
            graph.openings.push(heat);
        }
        // Playoffs are added on the way, and have playoffs of their own.
        let mut heat = 0;
        while heat < graph.heats.len() {
            graph.add_replays(heat)?;
            heat += 1;
        }
        Ok(graph)
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn next(&self, node: usize, ending: Ending) -> usize {
        self.next[self.edge(node, ending)].index()
    }

    #[inline(always)]
    fn edge(&self, node: usize, Ending { rank, cap }: Ending) -> usize {
        self.first_next[node] as usize + usize::from(cap) * self.ranks + rank.index()
    }

    /// Whether scoring `rank` at `node` takes the lead, shares it or leaves it as it is.
    pub fn contest(&self, node: usize, rank: Rank) -> Ordering {
        self.settlement.contest(self.states[node].lead, rank)
    }

    /// How many seats hold the lead at `node`. Past 2 it is exact only where the number matters.
    pub fn leaders(&self, node: usize) -> usize {
        self.lists.count(self.states[node].leaders)
    }

    pub fn resume(&self, node: usize) -> Node {
        self.resume[node]
    }

    pub fn situation(&self, heat: &Heat, seat: usize, node: usize) -> Situation {
        let state = self.states[node];
        Situation::in_heat(state.cap, state.lead, heat.ids.len() - 1 - seat)
    }

    /// How many standings have a seat of the chosen ids to roll.
    pub fn turns_of(&self, is_chosen: impl Fn(PlayerId) -> bool) -> usize {
        let mut turns = 0;
        for heat in &self.heats {
            for (&id, layer) in heat.ids.iter().zip(&heat.layers) {
                if is_chosen(id) {
                    turns += layer.len();
                }
            }
        }
        turns
    }

    fn add_heat(&mut self, ids: Vec<PlayerId>, opening: bool, probes: &[Probe]) -> Result<usize> {
        let root = self.add(HeatState::default()).index();
        let mut layers = Vec::with_capacity(ids.len() + 1);
        layers.push(root..self.len());
        for (seat, &id) in ids.iter().enumerate() {
            let first = self.len();
            let mut layer = Layer {
                id,
                counts_busts: opening && self.settlement.fine(Rank::BUST) > 0,
                is_last: seat + 1 == ids.len(),
                alone: self.join(Leaders::NOBODY, id),
                known: FxHashMap::default(),
            };
            let endings = self.endings(seat);
            for node in layers[seat].clone() {
                for &ending in &endings {
                    self.link(node, ending, &mut layer);
                }
                self.check_size()?;
            }
            for &probe in probes.iter().filter(|probe| probe.seat == seat + 1) {
                self.add_probe(probe, &ids, &mut layer);
            }
            layers.push(first..self.len());
        }
        self.heats.push(Heat { ids, opening, layers });
        Ok(self.heats.len() - 1)
    }

    /// Every way that a turn in this seat can end.
    fn endings(&self, seat: usize) -> Vec<Ending> {
        let caps = if seat == 0 { self.rules.caps() } else { 0..=0 };
        let mut endings = Vec::new();
        for cap in caps {
            endings.extend(self.outcomes.iter().map(|&rank| Ending { rank, cap }));
        }
        endings
    }

    /// Finds or adds the standing that follows this ending at `node`.
    fn link(&mut self, node: usize, ending: Ending, layer: &mut Layer) {
        let mut state = self.states[node];
        match self.contest(node, ending.rank) {
            Ordering::Less => {}
            Ordering::Equal => state.leaders = self.join(state.leaders, layer.id),
            Ordering::Greater => {
                state.leaders = layer.alone;
                state.lead = Some(ending.rank);
            }
        }
        state.busts += u16::from(layer.counts_busts && ending.rank == Rank::BUST);
        state.cap = if layer.is_last { 0 } else { state.cap.max(ending.cap) };
        let next = *layer.known.entry(state).or_insert_with(|| self.add(state));
        let edge = self.edge(node, ending);
        self.next[edge] = next;
    }

    fn add_probe(&mut self, probe: Probe, ids: &[PlayerId], layer: &mut Layer) {
        let mut leaders = Leaders::NOBODY;
        for &id in &ids[probe.seat - probe.tied..probe.seat] {
            leaders = self.join(leaders, id);
        }
        let all_bust = layer.counts_busts && probe.target == Rank::BUST;
        let busts = if all_bust { probe.seat as u16 } else { 0 };
        let state = HeatState { cap: probe.cap, lead: Some(probe.target), leaders, busts };
        let node = *layer.known.entry(state).or_insert_with(|| self.add(state));
        self.probed.push(node);
    }

    fn check_size(&self) -> Result<()> {
        if self.len() <= MOST_STANDINGS {
            return Ok(());
        }
        let problem = "this table has more than the limit of 400,000 different standings";
        let fix =
            "use fewer seats, fewer different strategies, or the tie rule `earlier` or `later`";
        Err(Error::too_costly(problem, fix).about(Setting::Ties))
    }

    /// Links each tied ending of a heat to the heat that settles it.
    fn add_replays(&mut self, heat: usize) -> Result<()> {
        for node in self.heats[heat].finals() {
            if self.leaders(node) == 1 {
                continue;
            }
            let replay = match self.settlement.tie_break() {
                TieBreak::Carry => heat,
                TieBreak::Playoff => self.playoff_of(self.states[node].leaders)?,
                TieBreak::Share | TieBreak::First | TieBreak::Last => continue,
            };
            self.resume[node] = self.heats[replay].root();
        }
        Ok(())
    }

    fn playoff_of(&mut self, leaders: Leaders) -> Result<usize> {
        if let Some(&known) = self.playoffs.get(&leaders) {
            return Ok(known);
        }
        let playoff = self.add_heat(self.lists.ids(leaders), false, &[])?;
        self.playoffs.insert(leaders, playoff);
        Ok(playoff)
    }

    fn add(&mut self, state: HeatState) -> Node {
        let node = Node(self.len() as u32);
        self.states.push(state);
        self.resume.push(node);
        self.first_next.push(self.next.len() as u32);
        // Only a heat's first turn can set a cap.
        let caps = if state.lead.is_none() { usize::from(*self.rules.caps().end()) } else { 0 };
        self.next.resize(self.next.len() + (1 + caps) * self.ranks, node);
        node
    }

    /// Remembers no more about the leaders than the tie rule needs.
    fn join(&mut self, leaders: Leaders, id: PlayerId) -> Leaders {
        let anybody = PlayerId(0);
        match self.settlement.tie_break() {
            TieBreak::Playoff => self.lists.join(leaders, id),
            TieBreak::Share => self.lists.join(leaders, anybody),
            TieBreak::Carry | TieBreak::First | TieBreak::Last => {
                let is_tied = self.lists.count(leaders) == 2;
                if is_tied { leaders } else { self.lists.join(leaders, anybody) }
            }
        }
    }
}
