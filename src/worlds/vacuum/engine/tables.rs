//! Precomputed tables that tell what one cleaner, or one pair, can do in so many moves.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::arena::Arena;
use super::dirt::Dirt;
use crate::search::Player;

/// The tables grow with the square of the arena; past this they cost more than a search gains.
const MOST_CELLS: usize = 1600;
const MOST_BYTES: usize = 32 << 20;
/// The most numbers in the table of a random cleaner's chances.
const MOST_CHANCES: usize = 1 << 21;
/// Stands for this distance, and for any greater.
const FAR: u8 = u8::MAX;

pub struct Tables<D> {
    pub cells: usize,
    pub dirt: usize,
    /// The most moves that one cleaner makes in a search.
    pub most_moves: usize,
    /// The whole rounds in each number of plies; a table is faster than a division.
    rounds: Vec<u16>,
    distances: Vec<u8>,
    /// For each number of moves and each cell, the dirt that could be cleaned.
    cleanable: Vec<D>,
    /// For each cell, the root's dirt by rising distance.
    nearest: Vec<u16>,
    /// For each number of moves, cell and dirt, the chance that a random cleaner cleans it.
    chances: Vec<f64>,
    /// Made on first use; see [`Tables::catches`].
    chase: OnceLock<Vec<[u8; 2]>>,
}

impl<D: Dirt> Tables<D> {
    pub fn new(arena: &Arena, players: &[Player], plies: usize) -> Option<Self> {
        let cells = arena.cells.len();
        let dirt = arena.dirt;
        let most_moves = plies.div_ceil(players.len());
        if cells > MOST_CELLS
            || cells * most_moves * (size_of::<D>() + D::heap_bytes(dirt)) > MOST_BYTES
        {
            return None;
        }
        let distances: Vec<u8> = (0..cells)
            .flat_map(|start| distances_from(arena, start, 2 * most_moves))
            .collect();
        let mut nearest: Vec<u16> = Vec::with_capacity(cells * dirt);
        let mut cleanable = vec![D::default(); cells * (most_moves + 2)];
        for (cell, row) in distances.chunks(cells).enumerate() {
            nearest.extend(0..dirt as u16);
            nearest[cell * dirt..].sort_by_key(|&other| row[usize::from(other)]);
            let mut pending = nearest[cell * dirt..]
                .iter()
                .map(|&other| usize::from(other))
                .peekable();
            let mut reached = D::default();
            for moves in 1..=most_moves + 1 {
                while let Some(other) = pending.next_if(|&other| usize::from(row[other]) < moves) {
                    reached.flip(other);
                }
                cleanable[moves * cells + cell] = reached.clone();
            }
        }
        // Under `idle-suck skip` a random walk depends on the dirt, and no such table exists.
        let is_drifting = players.contains(&Player::Chance) && arena.conventions.idle_suck;
        let is_affordable = (most_moves + 1) * cells * dirt <= MOST_CHANCES;
        let chances = if is_drifting && is_affordable {
            chances(arena, most_moves)
        } else {
            Vec::new()
        };
        let rounds = (0..plies + players.len())
            .map(|plies| (plies / players.len()) as u16)
            .collect();
        Some(Self {
            cells,
            dirt,
            most_moves,
            rounds,
            distances,
            cleanable,
            nearest,
            chances,
            chase: OnceLock::new(),
        })
    }

    #[inline]
    pub fn whole_rounds(&self, plies: usize) -> usize {
        self.rounds[plies].into()
    }

    /// Exact for a distance that two cleaners can close in a search and that is less than 255;
    /// otherwise no more than the true one, or out of their reach.
    #[inline]
    pub fn distance(&self, from: usize, to: usize) -> usize {
        self.distances[from * self.cells + to].into()
    }

    /// The root's dirt that a cleaner on `cell` could clean in `moves`; with one move more, that which
    /// it could step on.
    #[inline]
    pub fn cleanable(&self, cell: usize, moves: usize) -> &D {
        &self.cleanable[moves * self.cells + cell]
    }

    #[inline]
    pub fn nearest_dirt(&self, cell: usize) -> &[u16] {
        &self.nearest[cell * self.dirt..][..self.dirt]
    }

    /// For each dirt, the chance that a random cleaner on `cell` sucks there within `moves`.
    #[inline]
    pub fn chances(&self, cell: usize, moves: usize) -> Option<&[f64]> {
        let start = (moves * self.cells + cell) * self.dirt;
        self.chances
            .get(start..start + self.dirt)
            .filter(|_| !self.chances.is_empty())
    }

    /// Whether a lone chaser forces a collision within `moves` of its own, against the best escape;
    /// `None` if that is further ahead than the table looks.
    #[inline]
    pub fn catches(
        &self,
        arena: &Arena,
        runner: usize,
        chaser: usize,
        chaser_is_next: bool,
        moves: usize,
    ) -> Option<bool> {
        let needed = self.chase.get_or_init(|| chase(arena))[runner * self.cells + chaser]
            [usize::from(chaser_is_next)];
        (moves < FAR.into()).then_some(usize::from(needed) <= moves)
    }
}

fn distances_from(arena: &Arena, start: usize, radius: usize) -> Vec<u8> {
    let mut distances = vec![FAR; arena.cells.len()];
    let mut queue = VecDeque::from([start]);
    distances[start] = 0;
    while let Some(cell) = queue
        .pop_front()
        .filter(|&cell| usize::from(distances[cell]) < radius.min(usize::from(FAR - 1)))
    {
        for &next in arena.exits[cell][0].ends() {
            if distances[usize::from(next)] == FAR {
                distances[usize::from(next)] = distances[cell] + 1;
                queue.push_back(next.into());
            }
        }
    }
    distances
}

fn chances(arena: &Arena, most_moves: usize) -> Vec<f64> {
    let cells = arena.cells.len();
    let dirt = arena.dirt;
    let mut table = vec![0.0; (most_moves + 1) * cells * dirt];
    for moves in 1..=most_moves {
        let (earlier, now) = table[(moves - 1) * cells * dirt..].split_at_mut(cells * dirt);
        for (cell, [_, exits]) in arena.exits.iter().enumerate() {
            let row = &mut now[cell * dirt..][..dirt];
            for &end in exits.ends() {
                row.iter_mut()
                    .zip(&earlier[usize::from(end) * dirt..])
                    .for_each(|(sum, chance)| *sum += chance);
            }
            if cell < dirt {
                // One of the actions is `suck`, after which this dirt is surely clean.
                row[cell] += 1.0 - earlier[cell * dirt + cell];
            }
            row.iter_mut()
                .for_each(|sum| *sum /= f64::from(exits.count));
        }
    }
    table
}

/// For each runner's and chaser's cell, the chaser's moves to a collision: if the runner acts next, and
/// if the chaser does. Found by retrograde analysis from the collisions, the quickest first.
fn chase(arena: &Arena) -> Vec<[u8; 2]> {
    let cells = arena.cells.len();
    let steps = |cell: usize| {
        let exits = &arena.exits[cell][0];
        exits
            .ends()
            .iter()
            .zip(exits.twins)
            .filter(|&(_, twins)| twins > 0)
            .map(|(&end, _)| usize::from(end))
    };
    let mut needed = vec![[FAR; 2]; cells * cells];
    let mut escapes: Vec<u8> = (0..cells)
        .flat_map(|runner| std::iter::repeat_n(steps(runner).count() as u8, cells))
        .collect();
    let mut queue = VecDeque::new();
    for cell in 0..cells {
        needed[cell * cells + cell] = [0; 2];
        queue.extend([(cell, cell, false), (cell, cell, true)]);
    }
    while let Some((runner, chaser, chaser_is_next)) = queue.pop_front() {
        let moves = needed[runner * cells + chaser][usize::from(chaser_is_next)];
        if chaser_is_next {
            for before in steps(runner).filter(|&before| before != chaser) {
                escapes[before * cells + chaser] -= 1;
                if escapes[before * cells + chaser] == 0 {
                    needed[before * cells + chaser][0] = moves;
                    queue.push_front((before, chaser, false));
                }
            }
        } else if moves < FAR - 1 {
            for before in steps(chaser) {
                if needed[runner * cells + before][1] == FAR {
                    needed[runner * cells + before][1] = moves + 1;
                    queue.push_back((runner, before, true));
                }
            }
        }
    }
    needed
}
