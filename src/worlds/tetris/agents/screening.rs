//! The controllers' fast way to the same choice.
//!
//! Eight placements at a time, in vector lanes, each gets a ceiling on its score from the columns'
//! heights and the well's features before it. Only those whose ceiling reaches the best score so far are
//! measured exactly; there are seldom more than a few.
//!
//! The ceilings need the weights of row transitions, wells and rows with holes to be negative, and that
//! of diversity not to be. All four controllers' are.

use std::array::from_fn;

use super::super::features::{MOST_FEATURES, research, research_of_well};
use super::super::game::Game;
use super::super::piece::{Piece, Rotation};
use super::super::well::{MOST_COLUMNS, Placement, Well, height, holes};
use super::controllers::Controller;

/// A column, with a piece above it, must fit a lane.
pub const MOST_ROWS: usize = 27;
const LANES: usize = 8;
/// A wall, the columns, and enough wall for the last lanes to read.
const PADDED: usize = MOST_COLUMNS + LANES + 6;

type Lanes = [i32; LANES];
type Features = [i32; MOST_FEATURES];

/// Plays until the game has `goal` pieces, or is over.
pub fn play(controller: &Controller, game: &mut Game, goal: u64) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn play_with_vectors(controller: &Controller, game: &mut Game, goal: u64) {
            play_portably(controller, game, goal);
        }
        // SAFETY: the function is safe code, and the processor has every feature that it is compiled
        // for, as was checked just above. docs/performance.md gives the gain.
        return unsafe { play_with_vectors(controller, game, goal) };
    }
    play_portably(controller, game, goal);
}

#[inline(always)]
pub fn play_portably(controller: &Controller, game: &mut Game, goal: u64) {
    let mut features = research_of_well(&game.well, controller.wells_run_on);
    let mut screen = Screen::new(&game.well);
    while game.pieces < goal {
        screen.survey(&game.well);
        let Some((placement, after)) = screen.choose(controller, &game.well, game.piece(), features) else { return };
        game.place(placement);
        features = after;
    }
}

/// What the ceilings need to know of the well. Column `c` is at index `c + 1`.
struct Screen {
    rows: i32,
    heights: [i32; PADDED],
    /// 1 where the column has a hole.
    is_holed: [i32; PADDED],
    /// The most that filling the column's open well can take off the wells feature.
    open_wells: [i32; PADDED],
    /// For each number of empty cells, the rows that have so many.
    rows_lacking: [i32; 5],
    rows_with_holes: i32,
    /// For each rotation and column; `i32::MIN` where the placement is illegal.
    ceilings: [[Lanes; MOST_COLUMNS / LANES]; 4],
}

#[inline(always)]
fn lanes(values: &[i32; PADDED], start: usize) -> Lanes {
    *values[start..].first_chunk().unwrap_or(&[0; LANES])
}

impl Screen {
    #[inline(always)]
    fn new(well: &Well) -> Self {
        let (rows, zeros) = (well.rows as i32, [0; PADDED]);
        let ceilings = [[[i32::MIN; LANES]; MOST_COLUMNS / LANES]; 4];
        Self {
            rows,
            heights: [rows; PADDED],
            is_holed: zeros,
            open_wells: zeros,
            rows_lacking: [0; 5],
            rows_with_holes: 0,
            ceilings,
        }
    }

    #[inline(always)]
    fn survey(&mut self, well: &Well) {
        // For each number, the rows with more empty cells than that so far.
        let (mut more_than, mut rows_with_holes) = ([0u64; 5], 0);
        for ((&column, own_height), is_holed) in
            well.columns().iter().zip(&mut self.heights[1..]).zip(&mut self.is_holed[1..])
        {
            (*own_height, *is_holed) = (height(column) as i32, i32::from(holes(column) != 0));
            rows_with_holes |= holes(column);
            more_than =
                from_fn(|count| more_than[count] | !column & if count == 0 { u64::MAX } else { more_than[count - 1] });
        }
        self.rows_with_holes = rows_with_holes as i32;
        self.rows_lacking =
            from_fn(|count| if count == 0 { 0 } else { (more_than[count - 1] & !more_than[count]) as i32 });
        for start in (0..well.columns().len()).step_by(LANES) {
            let [left, own, right] = [0, 1, 2].map(|offset| lanes(&self.heights, start + offset));
            let depth: Lanes = from_fn(|lane| (left[lane].min(right[lane]) - own[lane]).max(0));
            self.open_wells[start + 1..][..LANES].copy_from_slice(&depth.map(|depth| (depth * (depth + 1)) >> 1));
        }
    }

    /// Ceilings for the eight columns from `start`, on what the placement adds to the score of the well
    /// as it is, diversity aside.
    #[inline(always)]
    fn ceilings(&self, weights: &Features, rotation: &Rotation, start: usize) -> Lanes {
        let [landing, _, across, along, hollow, wells, depth, holed_rows, _] = *weights;
        let mut row = [0; LANES];
        for (offset, &bottom) in rotation.bottoms.iter().enumerate().take(rotation.width) {
            let heights = lanes(&self.heights, start + 1 + offset);
            row = from_fn(|lane| row[lane].max(heights[lane] - bottom as i32));
        }
        // The piece's columns: the holes that it makes, the cells that it piles on holes, the wells that it may fill.
        let (mut sum, mut gaps) = ([0; LANES], [0; LANES]);
        for offset in 0..rotation.width.min(4) {
            let at = start + 1 + offset;
            let (heights, is_holed, open_wells) =
                (lanes(&self.heights, at), lanes(&self.is_holed, at), lanes(&self.open_wells, at));
            let (bottom, piled) =
                (rotation.bottoms[offset] as i32, depth * rotation.columns[offset].count_ones() as i32);
            for lane in 0..LANES {
                let gap = row[lane] + bottom - heights[lane];
                let hole = if gap > 0 { 2 * along + piled } else { piled & -is_holed[lane] };
                sum[lane] += hole + hollow * gap - wells * open_wells[lane];
                gaps[lane] |= 1i32
                    .wrapping_shl((row[lane] + bottom) as u32)
                    .wrapping_sub(1i32.wrapping_shl(heights[lane] as u32));
            }
        }
        // The piece's rows: each has two ends, and an end that may touch a neighbour saves two transitions.
        let (mut touches, mut clearing_rows) = ([0; LANES], 0);
        for (above, &(first, cells)) in rotation.rows.iter().enumerate().take(rotation.height) {
            let (left, right) = (lanes(&self.heights, start + first), lanes(&self.heights, start + first + cells + 1));
            touches = from_fn(|lane| {
                touches[lane]
                    + i32::from(left[lane] > row[lane] + above as i32)
                    + i32::from(right[lane] > row[lane] + above as i32)
            });
            clearing_rows |= self.rows_lacking[cells] >> above;
        }
        let tall = rotation.height as i32;
        from_fn(|lane| {
            let new_rows = gaps[lane] & !self.rows_with_holes;
            let new_rows = (holed_rows & -i32::from(new_rows != 0))
                + (holed_rows & -i32::from(new_rows & new_rows.wrapping_sub(1) != 0));
            let ceiling =
                landing * (2 * row[lane] + tall - 1) + 2 * (sum[lane] + new_rows + 2 * across * (tall - touches[lane]));
            // Cleared rows change everything, so such a placement is always measured.
            let ceiling = if clearing_rows.wrapping_shr(row[lane] as u32) & 1 == 1 { i32::MAX / 2 } else { ceiling };
            if row[lane] + tall > self.rows { i32::MIN } else { ceiling }
        })
    }

    /// The best placement and its features, given the features of the last one.
    #[inline(always)]
    fn choose(
        &mut self,
        controller: &Controller,
        well: &Well,
        piece: Piece,
        last: Features,
    ) -> Option<(Placement, Features)> {
        let (rotations, width) = (piece.rotations(), well.columns().len());
        let chunks = |rotation: &Rotation| (width + 1 - rotation.width).div_ceil(LANES);
        // Each ceiling carries its place in its low bits, the earliest highest, so a maximum finds both.
        let mut highest = [i32::MIN; LANES];
        for (number, rotation) in rotations.iter().enumerate() {
            for chunk in 0..chunks(rotation) {
                let ceilings = self.ceilings(&controller.weights, rotation, chunk * LANES);
                let first = (number * MOST_COLUMNS + chunk * LANES) as i32;
                let tagged: Lanes = from_fn(|lane| tag(ceilings[lane], first + lane as i32));
                highest = from_fn(|lane| highest[lane].max(tagged[lane]));
                self.ceilings[number][chunk] = tagged;
            }
        }
        let mut standing = last;
        (standing[0], standing[1], standing[8]) = (0, 0, 2 * 5);
        let base = controller.weigh(&standing);

        let (mut next, mut best) = (highest.into_iter().fold(i32::MIN, i32::max), None);
        let mut to_beat = tag(i32::MIN, 0);
        while next > to_beat {
            let place = (!next & PLACE_BITS) as usize;
            let placement = well.drop(&rotations[place / MOST_COLUMNS], place % MOST_COLUMNS)?;
            let features = research(well, placement, controller.wells_run_on);
            let score = tag(controller.weigh(&features) - base, place as i32);
            if score > to_beat {
                (to_beat, best) = (score, Some((placement, features)));
            }
            let mut lower = [i32::MIN; LANES];
            for (rotation, ceilings) in rotations.iter().zip(&self.ceilings) {
                for tagged in &ceilings[..chunks(rotation)] {
                    lower = from_fn(|lane| lower[lane].max(if tagged[lane] < next { tagged[lane] } else { i32::MIN }));
                }
            }
            next = lower.into_iter().fold(i32::MIN, i32::max);
        }
        best
    }
}

const PLACE_BITS: i32 = (4 * MOST_COLUMNS - 1) as i32;

/// Orders by score, and among equal scores puts the earliest place highest. No real score is near the clamp.
#[inline(always)]
fn tag(score: i32, place: i32) -> i32 {
    const LIMIT: i32 = i32::MAX / (PLACE_BITS + 1);
    (score.clamp(-LIMIT, LIMIT) * (PLACE_BITS + 1)) | (!place & PLACE_BITS)
}

#[cfg(test)]
mod tests {
    use super::super::super::feed::Feed;
    use super::super::CONTROLLERS;
    use super::*;
    use crate::random::Random;

    /// From ragged wells of many sizes, both fast ways must follow the plain one, piece for piece.
    #[test]
    fn the_fast_ways_choose_as_the_plain_one_does() {
        for seed in 0..240 {
            let mut random = Random::new(seed);
            let (rows, width) =
                (4 + random.below(MOST_ROWS - 3), 4 + random.below(if seed % 3 == 0 { MOST_COLUMNS - 3 } else { 8 }));
            let mut well = Well::empty(rows, width);
            for row in rows - random.below(rows)..rows {
                let spared = random.below(width);
                (0..width)
                    .filter(|&column| column != spared && random.happens(0.75))
                    .for_each(|column| well.flip(row, column));
            }
            let (controller, start) = (&CONTROLLERS[seed as usize % 4], Game::new(well, Feed::Random, seed));
            let [mut plain, mut fast, mut portable] = [start.clone(), start.clone(), start];
            while let Some(placement) = controller.choose(&plain.well, plain.piece()).filter(|_| plain.pieces < 150) {
                plain.place(placement);
            }
            play(controller, &mut fast, 150);
            play_portably(controller, &mut portable, 150);
            for game in [fast, portable] {
                assert_eq!(
                    (game.well, game.pieces, game.score),
                    (plain.well, plain.pieces, plain.score),
                    "seed {seed}"
                );
            }
        }
    }
}
