//! Which numbers of cut-offs a tree can have, by dynamic programming over windows; and leaves that give them.
//!
//! Values are ranks from 1, as the node's mover sees them (negamax), and 0 and the rank past the last are the two
//! infinities. A node that fails low ends on its α, and one that fails high on its β. No leaf equals the α or the β
//! that it meets, so the counts hold under either `cut`, and the best action is unique.

use std::rc::Rc;

use ahash::AHashMap;

use super::Wish;
use super::counts::Counts;
use super::draft::Draft;
use crate::random::Random;
use crate::search::{Game, Player};
use crate::text::Fault;

/// A count is the cut-offs, plus this for each deep one where those matter.
const DEEP: usize = 1 << 16;

/// Takes one of the two out of a count.
type Part = fn(usize) -> usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    alpha: usize,
    beta: usize,
    /// Whether β was set above the parent.
    is_deep: bool,
}

/// For each number of children searched and each rank that the node then stands on, the counts so far. After the
/// last, the rank is the one that it ends on.
type Layers = Vec<Vec<Counts>>;

pub struct Plan<'a> {
    draft: &'a Draft,
    ranks: usize,
    wish: Wish,
    /// For each node, the first whose subtree has the same kinds of node.
    shapes: Vec<usize>,
    known: AHashMap<(usize, Visit), Rc<Layers>>,
}

/// One way in which a child can go.
struct Move {
    visit: Visit,
    /// As the child sees it.
    outcome: usize,
    before: usize,
    /// The children searched, and the rank that the parent stands on, after it.
    then: (usize, usize),
    /// What the parent's own cut-off adds.
    more: usize,
}

impl<'a> Plan<'a> {
    pub fn new(draft: &'a Draft, ranks: usize, wish: Wish) -> Self {
        let nodes = (draft.leaves.len() * draft.branching - 1) / (draft.branching - 1);
        let mut shapes = vec![0; nodes];
        let mut seen = AHashMap::new();
        for node in (0..nodes).rev() {
            let below: Vec<usize> = (0..draft.actions(&node))
                .map(|action| shapes[draft.child(&node, action)])
                .collect();
            shapes[node] = *seen
                .entry((draft.player(&node) == Player::Chance, below))
                .or_insert(node);
        }
        Self {
            draft,
            ranks,
            wish,
            shapes,
            known: AHashMap::new(),
        }
    }

    fn mirrored(&self, rank: usize) -> usize {
        self.ranks + 1 - rank
    }

    fn full(&self) -> Visit {
        Visit {
            alpha: 0,
            beta: self.ranks + 1,
            is_deep: false,
        }
    }

    /// The ranks that a node may be worth to end on `outcome`.
    fn worths(&self, visit: Visit, outcome: usize) -> std::ops::Range<usize> {
        match outcome {
            _ if outcome == visit.alpha => 1..outcome,
            _ if outcome == visit.beta => outcome + 1..self.ranks + 1,
            _ => outcome..outcome + 1,
        }
    }

    /// The ways for the child with this index. All the children of a chance node are worth the same.
    fn moves(&self, node: usize, visit: Visit, index: usize) -> Vec<Move> {
        let last = self.draft.branching;
        let mut moves = Vec::new();
        if self.draft.player(&node) == Player::Chance {
            for outcome in visit.alpha..=visit.beta {
                for worth in self.worths(visit, outcome) {
                    let before = if index == 0 { visit.alpha } else { worth };
                    let then = (index + 1, if index + 1 == last { outcome } else { worth });
                    moves.push(Move {
                        visit: self.full(),
                        outcome: self.mirrored(worth),
                        before,
                        then,
                        more: 0,
                    });
                }
            }
            return moves;
        }
        for before in visit.alpha..visit.beta {
            let below = Visit {
                alpha: self.mirrored(visit.beta),
                beta: self.mirrored(before),
                is_deep: before == visit.alpha,
            };
            for after in before..=visit.beta {
                let is_cut = after == visit.beta && index + 1 < last;
                let deep = if visit.is_deep && self.wish.deep.is_some() {
                    DEEP
                } else {
                    0
                };
                let (searched, more) = if is_cut {
                    (last, 1 + deep)
                } else {
                    (index + 1, 0)
                };
                moves.push(Move {
                    visit: below,
                    outcome: self.mirrored(after),
                    before,
                    then: (searched, after),
                    more,
                });
            }
        }
        moves
    }

    fn layers(&mut self, node: usize, visit: Visit) -> Rc<Layers> {
        let key = (self.shapes[node], visit);
        if let Some(layers) = self.known.get(&key) {
            return layers.clone();
        }
        let children = self.draft.actions(&node);
        let mut layers = vec![vec![Counts::default(); self.ranks + 2]; children + 1];
        for (outcome, counts) in (visit.alpha..=visit.beta).zip(&mut layers[0][visit.alpha..]) {
            let is_start = if children == 0 {
                !self.worths(visit, outcome).is_empty()
            } else {
                outcome == visit.alpha
            };
            if is_start {
                *counts = Counts::only(0);
            }
        }
        for index in 0..children {
            for Move {
                visit,
                outcome,
                before,
                then,
                more,
            } in self.moves(node, visit, index)
            {
                let so_far = layers[index][before].clone();
                if !so_far.is_empty() {
                    let child = self.layers(self.draft.child(&node, index), visit);
                    layers[then.0][then.1].add_sums(
                        &so_far,
                        &child[child.len() - 1][outcome],
                        more,
                    );
                }
            }
        }
        self.known.entry(key).or_insert(Rc::new(layers)).clone()
    }

    /// Each leaf that the search comes to, with its rank from 0, as the root's mover sees it.
    pub fn leaves(mut self, random: &mut Random) -> Result<Vec<(usize, usize)>, Fault> {
        let layers = self.layers(0, self.full());
        let ends = layers[self.draft.branching].iter().enumerate();
        let mut ends: Vec<(usize, usize)> = ends
            .flat_map(|(rank, counts)| counts.iter().map(move |count| (rank, count)))
            .collect();
        let Wish { cuts, deep } = self.wish;
        let wishes: [(&str, Option<usize>, Part); 2] = [
            ("cuts", cuts, |count| count % DEEP),
            ("deep-cuts", deep, |count| count / DEEP),
        ];
        for (name, wished, part) in wishes {
            let possible = Counts::describe(ends.iter().map(|&(_, count)| part(count)));
            ends.retain(|&(_, count)| wished.is_none_or(|wished| wished == part(count)));
            if ends.is_empty() {
                let with = cuts
                    .filter(|_| name != "cuts")
                    .map(|cuts| format!("with `cuts={cuts}`, "))
                    .unwrap_or_default();
                let fault = Fault::new(format!(
                    "`{name}={}` cannot be had",
                    wished.unwrap_or_default()
                ));
                return Err(fault.help(format!("{with}`{name}=` can be {possible}")));
            }
        }
        let (outcome, count) = ends[random.below(ends.len())];
        let mut leaves = Vec::new();
        self.realise(0, self.full(), (outcome, count), false, random, &mut leaves);
        Ok(leaves)
    }

    /// Picks, from the last child back, ways that add up to `count`.
    fn realise(
        &mut self,
        node: usize,
        visit: Visit,
        (outcome, mut count): (usize, usize),
        is_mirrored: bool,
        random: &mut Random,
        leaves: &mut Vec<(usize, usize)>,
    ) {
        if let Some(leaf) = self.draft.leaf(node) {
            let worths = self.worths(visit, outcome);
            let worth = worths.start + random.below(worths.len());
            return leaves.push((
                leaf,
                if is_mirrored {
                    self.mirrored(worth)
                } else {
                    worth
                } - 1,
            ));
        }
        let layers = self.layers(node, visit);
        let mut place = (self.draft.branching, outcome);
        while place.0 > 0 {
            let mut ways = Vec::new();
            for index in 0..place.0 {
                for own in self
                    .moves(node, visit, index)
                    .into_iter()
                    .filter(|own| own.then == place && !layers[index][own.before].is_empty())
                {
                    let child = self.layers(self.draft.child(&node, index), own.visit);
                    let fits = |&below: &usize| {
                        count
                            .checked_sub(below + own.more)
                            .is_some_and(|rest| layers[index][own.before].has(rest))
                    };
                    let counts: Vec<usize> = child[child.len() - 1][own.outcome]
                        .iter()
                        .filter(fits)
                        .collect();
                    ways.extend(
                        (!counts.is_empty())
                            .then(|| (index, counts[random.below(counts.len())], own)),
                    );
                }
            }
            let (index, below, chosen) = ways.swap_remove(random.below(ways.len()));
            self.realise(
                self.draft.child(&node, index),
                chosen.visit,
                (chosen.outcome, below),
                !is_mirrored,
                random,
                leaves,
            );
            count -= below + chosen.more;
            place = (index, chosen.before);
        }
    }
}
