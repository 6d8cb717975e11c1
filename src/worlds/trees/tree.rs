//! A written tree, and its rules for the search.

use crate::search::{Game, Informed, Player};
use crate::text::{Fault, grouped};

/// The most nodes in one tree.
const NODE_LIMIT: usize = 1_000_000;

#[derive(Clone, Debug)]
pub struct Edge {
    pub action: String,
    pub child: usize,
    pub probability: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct Vertex {
    /// May be empty.
    pub name: String,
    /// `None` where it is simply the next agent's turn.
    pub player: Option<Player>,
    pub value: Option<f64>,
    pub edges: Vec<Edge>,
}

/// In a CS188 file, a node may have several parents, and even be its own descendant.
#[derive(Clone, Debug)]
pub struct Tree {
    pub vertices: Vec<Vertex>,
    pub root: usize,
    /// How many agents take turns; the first is MAX.
    pub agents: usize,
    /// What the others are.
    pub opponents: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub vertex: usize,
    pub turn: usize,
}

impl Tree {
    pub fn new(agents: usize, opponents: Player) -> Self {
        Self {
            vertices: Vec::new(),
            root: 0,
            agents,
            opponents,
        }
    }

    pub fn add(&mut self, vertex: Vertex) -> Result<usize, Fault> {
        if self.vertices.len() == NODE_LIMIT {
            return Err(Fault::new(format!(
                "the tree has more than {} nodes, which is the limit",
                grouped(NODE_LIMIT)
            )));
        }
        self.vertices.push(vertex);
        Ok(self.vertices.len() - 1)
    }

    pub fn edges(&self, spot: &Spot) -> &[Edge] {
        &self.vertices[spot.vertex].edges
    }

    /// A node without a value at which a search of `plies` from `start` would end.
    pub fn valueless_horizon(&self, start: usize, plies: usize) -> Option<&Vertex> {
        let mut level = vec![start];
        for _ in 0..plies {
            level = level
                .iter()
                .flat_map(|&vertex| &self.vertices[vertex].edges)
                .map(|edge| edge.child)
                .collect();
            level.sort_unstable();
            level.dedup();
        }
        level
            .into_iter()
            .map(|vertex| &self.vertices[vertex])
            .find(|vertex| vertex.value.is_none())
    }
}

/// Reads a leaf's value. A PDF's minus sign is one too.
pub fn number(word: &str) -> Option<f64> {
    word.replace(['−', '–'], "-")
        .parse()
        .ok()
        .filter(|value: &f64| value.abs() <= 1e100)
}

impl Game for Tree {
    type State = Spot;

    fn player(&self, spot: &Spot) -> Player {
        self.vertices[spot.vertex]
            .player
            .unwrap_or(if spot.turn == 0 {
                Player::Max
            } else {
                self.opponents
            })
    }

    fn actions(&self, spot: &Spot) -> usize {
        self.edges(spot).len()
    }

    fn child(&self, spot: &Spot, action: usize) -> Spot {
        Spot {
            vertex: self.edges(spot)[action].child,
            turn: (spot.turn + 1) % self.agents,
        }
    }

    /// A search that would end at a node without a value is refused before it starts. Only the
    /// shallower trials that estimate a tree's size come to one, and they use no value.
    fn utility(&self, spot: &Spot) -> f64 {
        self.vertices[spot.vertex].value.unwrap_or_default()
    }

    fn probability(&self, spot: &Spot, action: usize) -> Option<f64> {
        self.edges(spot)[action].probability
    }
}

impl Informed for Tree {
    type Notes = ();

    /// A written tree never uses the cache.
    fn identity(&self) -> Vec<u8> {
        Vec::new()
    }

    fn action_name(&self, spot: &Spot, action: usize) -> String {
        self.edges(spot)[action].action.clone()
    }

    fn node_name(&self, spot: &Spot) -> Option<String> {
        Some(self.vertices[spot.vertex].name.clone())
    }
}
