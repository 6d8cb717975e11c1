//! The research controllers: one piece, no preview, the highest weighted sum, in exact integers.
//!
//! The weights are those of Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist, "Approximate Modified
//! Policy Iteration and its Application to the Game of Tetris" (2015).

use super::super::features::{FeatureSet, MOST_FEATURES, research};
use super::super::mix::{Feature, Mix};

use super::super::piece::Piece;
use super::super::well::{Placement, Well};

pub struct Controller {
    /// In hundredths.
    pub weights: [i32; MOST_FEATURES],
    pub wells_run_on: bool,
}

pub static DELLACHERIE: Controller = Controller {
    weights: [-100, 100, -100, -100, -400, -100, 0, 0, 0],
    wells_run_on: false,
};
pub static BCTS: Controller = Controller {
    weights: [-1263, 660, -922, -1977, -1308, -1049, -161, -2404, 0],
    wells_run_on: false,
};
pub static DT10: Controller = Controller {
    weights: [-218, 242, -217, -331, 95, -222, -81, -965, 127],
    wells_run_on: true,
};
pub static DT20: Controller = Controller {
    weights: [-268, 138, -241, -632, 203, -271, -43, -948, 89],
    wells_run_on: true,
};

/// Our own, made by `new tetris rows=10; train cem generations=104 seed=1`.
pub fn cem10() -> Mix {
    Mix::from_pairs([
        (Feature::LandingHeight, -2.3205),
        (Feature::ErodedCells, -0.6033),
        (Feature::RowTransitions, -3.6409),
        (Feature::ColumnTransitions, -2.6723),
        (Feature::Holes, -0.4291),
        (Feature::Wells, -1.5195),
        (Feature::HoleDepth, -2.7585),
        (Feature::RowsWithHoles, -17.1455),
        (Feature::Diversity, 1.2258),
        (Feature::DeepWells, -2.7215),
        (Feature::FittingKinds, 1.5861),
        (Feature::FittingSzo, 2.897),
        (Feature::TopCells, -0.3498),
        (Feature::Crowding, -0.1091),
        (Feature::HighestHole, -2.4297),
        (Feature::Heights, -0.5085),
        (Feature::Steps, -0.4078),
        (Feature::Height, -0.8662),
    ])
}

impl Controller {
    pub fn mix(&self) -> Mix {
        let own = |&feature| {
            if feature == Feature::Wells && self.wells_run_on {
                Feature::DeepWells
            } else {
                feature
            }
        };
        let weights = self.weights.map(|hundredths| f64::from(hundredths) / 100.0);
        Mix::from_pairs(
            Feature::of_set(FeatureSet::Bcts)
                .iter()
                .map(own)
                .zip(weights),
        )
    }

    #[inline(always)]
    pub fn weigh(&self, features: &[i32; MOST_FEATURES]) -> i32 {
        features
            .iter()
            .zip(self.weights)
            .map(|(feature, weight)| feature * weight)
            .sum()
    }

    /// The plain way: every placement is measured from scratch.
    pub fn choose(&self, well: &Well, piece: Piece) -> Option<Placement> {
        well.placements(piece)
            .min_by_key(|&placement| -self.weigh(&research(well, placement, self.wells_run_on)))
    }
}
