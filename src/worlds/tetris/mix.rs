//! Any mix of all the features, as a `linear` agent plays it.

use std::fmt;

use strum::{EnumCount, VariantArray};

use super::features::{FeatureSet, Weights, research, surface};
use super::piece::Piece;
use super::well::{Placement, Well, height, holes};

/// Those up to [`Feature::Height`] are measured in vector lanes. All are of the well after full rows have gone,
/// but for the last seven, which are those of the basic score.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::EnumString,
    strum::IntoStaticStr,
    VariantArray,
    EnumCount,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Feature {
    LandingHeight,
    ErodedCells,
    RowTransitions,
    ColumnTransitions,
    Holes,
    Wells,
    HoleDepth,
    RowsWithHoles,
    Diversity,
    DeepWells,
    FittingKinds,
    FittingSzo,
    TopCells,
    Crowding,
    HighestHole,
    Heights,
    Steps,
    Height,
    FullRows,
    HolesBefore,
    #[strum(serialize = "cells/4")]
    Quarters,
    #[strum(serialize = "height^1.5")]
    HeightPower,
    Deviation,
    StepsBefore,
    LargestStep,
}

/// How many features the lanes measure.
pub const FAST_FEATURES: usize = Feature::Height as usize + 1;

impl Feature {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::LandingHeight => "the height at which the piece's middle lands",
            Self::ErodedCells => "the rows cleared, times the piece's own cells in them",
            Self::RowTransitions => "the changes between full and empty along the rows",
            Self::ColumnTransitions => "the same along the columns",
            Self::Holes => "the empty cells under a block",
            Self::Wells => "1 + 2 + ... down each run of empty cells between two blocks",
            Self::HoleDepth => "the blocks above holes",
            Self::RowsWithHoles => "the rows that have a hole",
            Self::Diversity => "the different steps of 2 at most between neighbouring columns",
            Self::DeepWells => {
                "`wells`, with the empty cells under them; `dt10` and `dt20` call this `wells`"
            }
            Self::FittingKinds => "the kinds of piece, I aside, that fit somewhere without a hole",
            Self::FittingSzo => "the same for S, Z and O alone",
            Self::TopCells => "the blocks in the top three rows",
            Self::Crowding => "the sum of the squares of what each column lacks of four empty rows",
            Self::HighestHole => "the height of the highest hole",
            Self::Heights => "the sum of the columns' heights",
            Self::Steps => "the sum of the steps between neighbouring columns",
            Self::Height => "the height of the highest column",
            Self::FullRows => "the full rows; this and the rest are measured before those go",
            Self::HolesBefore => "what `dfs1`, `dfs2` and `genetic` call `holes`",
            Self::Quarters => "a quarter of the blocks",
            Self::HeightPower => "the greatest height, to the power 1.5",
            Self::Deviation => "the standard deviation of the heights",
            Self::StepsBefore => "what `dfs1`, `dfs2` and `genetic` call `steps`",
            Self::LargestStep => "the largest step between neighbouring columns",
        }
    }

    pub fn names() -> Vec<&'static str> {
        Self::VARIANTS
            .iter()
            .map(|feature| feature.name())
            .collect()
    }

    /// The features of one of the older sets, in its order.
    pub fn of_set(set: FeatureSet) -> &'static [Self] {
        match set {
            FeatureSet::Basic => &Self::VARIANTS[FAST_FEATURES..],
            FeatureSet::Surface => &[Self::Heights, Self::Steps, Self::Height, Self::Holes],
            FeatureSet::Bcts => &Self::VARIANTS[..=Self::Diversity as usize],
        }
    }
}

/// A weight for each feature.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mix(pub [f64; Feature::COUNT]);

impl Mix {
    pub fn from_pairs(pairs: impl IntoIterator<Item = (Feature, f64)>) -> Self {
        let mut mix = Self::default();
        for (feature, weight) in pairs {
            mix.0[feature as usize] = weight;
        }
        mix
    }

    /// Those that do not weigh 0.
    pub fn pairs(&self) -> impl Iterator<Item = (Feature, f64)> {
        Feature::VARIANTS
            .iter()
            .copied()
            .zip(self.0)
            .filter(|&(_, weight)| weight != 0.0)
    }

    /// Four decimals are all that matter, and are what the tables show.
    pub fn rounded(self) -> Self {
        Self(self.0.map(|weight| (weight * 1e4).round() / 1e4))
    }

    pub fn is_fast(&self) -> bool {
        self.0[FAST_FEATURES..].iter().all(|&weight| weight == 0.0)
    }

    pub fn score(&self, well: &Well, placement: Placement) -> f64 {
        measure(well, placement)
            .iter()
            .zip(self.0)
            .map(|(feature, weight)| feature * weight)
            .sum()
    }
}

impl From<Weights> for Mix {
    fn from(weights: Weights) -> Self {
        Self::from_pairs(
            Feature::of_set(weights.set)
                .iter()
                .copied()
                .zip(weights.values),
        )
    }
}

/// As the option `mix=` has it.
impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<String> = self
            .pairs()
            .map(|(feature, weight)| format!("{} {weight}", feature.name()))
            .collect();
        f.write_str(&pairs.join(", "))
    }
}

/// The plain way, which the lanes are tested against.
pub fn measure(well: &Well, placement: Placement) -> [f64; Feature::COUNT] {
    let (after, _) = well.after(placement);
    let columns = || after.columns().iter().copied();
    let heights: Vec<u32> = columns().map(height).collect();
    let fitting = |letters: &str| {
        let pieces = letters.chars().filter_map(Piece::lettered);
        pieces
            .filter(|&piece| fits_cleanly(piece, &heights))
            .count() as u32
    };
    let lack = |height: &u32| (height + 4).saturating_sub(well.rows as u32);
    let own = [
        research(well, placement, true)[Feature::Wells as usize] as u32 / 2,
        fitting("SZJLOT"),
        fitting("SZO"),
        columns()
            .map(|column| (column >> (well.rows - 3)).count_ones())
            .sum(),
        heights.iter().map(|height| lack(height).pow(2)).sum(),
        height(columns().map(holes).fold(0, |all, holes| all | holes)),
    ];
    let all = FeatureSet::Bcts
        .measure(well, placement)
        .into_iter()
        .chain(own.map(f64::from))
        .chain(surface(&after).into_iter().take(3))
        .chain(FeatureSet::Basic.measure(well, placement));
    let mut features = [0.0; Feature::COUNT];
    features
        .iter_mut()
        .zip(all)
        .for_each(|(feature, value)| *feature = value);
    features
}

/// Whether each column of some rotation would rest on the crest, were there room above it.
fn fits_cleanly(piece: Piece, heights: &[u32]) -> bool {
    piece.rotations().iter().any(|rotation| {
        heights.windows(rotation.width).any(|under| {
            let level = |column: usize| under[column].wrapping_sub(rotation.bottoms[column]);
            (1..rotation.width).all(|column| level(column) == level(0))
        })
    })
}
