//! The cells that the runner reaches strictly before every chaser, by flooding sets of bits.

use crate::worlds::grid::Grid;

/// A bit a cell. Each row takes whole words, and has at least one bit to spare, so that no step wraps round.
pub struct Floor {
    bits: Vec<u64>,
    columns: usize,
    words_a_row: usize,
}

impl Floor {
    pub fn of(grid: &Grid) -> Self {
        let words_a_row = grid.columns / 64 + 1;
        // An empty row above and below saves the tests for an edge.
        let mut floor = Self {
            bits: vec![0; (grid.rows + 2) * words_a_row],
            columns: grid.columns,
            words_a_row,
        };
        floor.bits = floor.set_of(grid.floor());
        floor
    }

    fn set_of(&self, cells: impl Iterator<Item = usize>) -> Vec<u64> {
        let mut set = vec![0; self.bits.len()];
        for cell in cells {
            let column = cell % self.columns;
            set[(cell / self.columns + 1) * self.words_a_row + column / 64] |= 1 << (column % 64);
        }
        set
    }

    /// Writes `set` with one step more into `wider`.
    fn spread(&self, set: &[u64], wider: &mut [u64]) {
        let row = self.words_a_row;
        for word in row..set.len() - row {
            let sideways =
                set[word] << 1 | set[word - 1] >> 63 | set[word] >> 1 | set[word + 1] << 63;
            wider[word] =
                (set[word] | sideways | set[word - row] | set[word + row]) & self.bits[word];
        }
    }

    pub fn territory(&self, runner: usize, chasers: impl Iterator<Item = usize>) -> usize {
        let mut ours = self.set_of([runner].into_iter());
        let mut theirs = self.set_of(chasers);
        let mut wider = vec![0; ours.len()];
        // The shortest way to a cell of ours is all ours, so our flood may stop wherever theirs has been.
        let mut is_growing = ours
            .iter()
            .zip(&theirs)
            .all(|(ours, theirs)| ours & theirs == 0);
        while is_growing {
            self.spread(&theirs, &mut wider);
            std::mem::swap(&mut theirs, &mut wider);
            self.spread(&ours, &mut wider);
            is_growing = false;
            for ((ours, wider), theirs) in ours.iter_mut().zip(&wider).zip(&theirs) {
                let won = wider & !theirs & !*ours;
                is_growing |= won != 0;
                *ours |= won;
            }
        }
        ours.iter().map(|word| word.count_ones() as usize).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_flood_agrees_with_the_distances() {
        for seed in 0..300 {
            let mut random = Random::new(seed);
            let columns = [2, 7, 63, 64, 65, 128, 130][random.below(7)];
            let mut grid = Grid::open(2 + random.below(6), columns);
            let mut cells: Vec<usize> = (0..grid.cells()).collect();
            random.shuffle(&mut cells);
            let (agents, rest) = cells.split_at(2 + random.below(3));
            for &cell in rest {
                grid.set_wall(cell, random.happens(0.2));
            }
            let distances: Vec<_> = agents.iter().map(|&agent| grid.distances(agent)).collect();
            let is_ours = |&cell: &usize| {
                distances[1..]
                    .iter()
                    .all(|theirs| distances[0][cell] < theirs[cell])
            };
            let territory = Floor::of(&grid).territory(agents[0], agents[1..].iter().copied());
            assert_eq!(
                territory,
                grid.floor().filter(is_ours).count(),
                "seed {seed}"
            );
        }
    }
}
