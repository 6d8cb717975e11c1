//! The points on which textbooks and courses search differently.

use super::{Setting, keywords};

keywords! {
    pub enum DepthUnit {
        Plies,
        Rounds,
    }
}

pub static DEPTH_UNIT: Setting<DepthUnit> = Setting::choice(
    "depth-unit",
    "plies",
    "whether depth counts single actions, or one action by every agent",
);

keywords! {
    #[derive(Default)]
    pub enum Cut {
        #[default]
        Weak,
        Strict,
    }
}

pub static CUT: Setting<Cut> = Setting::choice(
    "cut",
    "weak",
    "whether alpha-beta stops at value ≥ β and ≤ α, or only at > and <",
);

keywords! {
    #[derive(Default)]
    pub enum ChancePruning {
        #[default]
        Reset,
        None,
        Pass,
    }
}

pub static CHANCE_PRUNING: Setting<ChancePruning> = Setting::choice(
    "chance-pruning",
    "reset",
    "below a chance node: a fresh window, min-max, or its own window (a mistake)",
);

keywords! {
    #[derive(Default)]
    pub enum RootAlpha {
        #[default]
        Carry,
        Reset,
    }
}

pub static ROOT_ALPHA: Setting<RootAlpha> = Setting::choice(
    "root-alpha",
    "carry",
    "whether the root carries alpha from one child to the next",
);

pub static ORDER: Setting<Option<Vec<String>>> = Setting::order(
    "order",
    "the order of actions, for the search and the tie-break; those left out follow",
);
