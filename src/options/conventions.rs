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
        Bounded,
    }
}

pub static CHANCE_PRUNING: Setting<ChancePruning> = Setting::choice(
    "chance-pruning",
    "reset",
    "below a chance node: a fresh window, min-max, its own window (a mistake), or Star1 within `leaf-range`",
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

pub static LEAF_RANGE: Setting<Option<(f64, f64)>> = Setting::range(
    "leaf-range",
    "the least and the most that a leaf is worth, for `chance-pruning bounded`",
);

keywords! {
    #[derive(Default)]
    pub enum Ordering {
        #[default]
        Given,
        Reverse,
        Best,
        Worst,
    }
}

pub static ORDERING: Setting<Ordering> = Setting::choice(
    "ordering",
    "given",
    "children are searched as given, in reverse, or by true value with the best or the worst first",
);

keywords! {
    #[derive(Default)]
    pub enum Returns {
        #[default]
        Soft,
        Hard,
    }
}

pub static RETURNS: Setting<Returns> = Setting::choice(
    "returns",
    "soft",
    "whether a node returns the best value that it saw, or that value clamped into its window",
);
