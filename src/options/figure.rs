//! The options of a figure of a tree.

use super::{Param, Setting, keywords};

keywords! {
    pub enum Labels {
        Auto,
        On,
        Off,
    }
}

pub static TITLE: Setting<Option<String>> =
    Setting::optional_word("title", "the figure's title, or `off`");
pub static LEGEND: Setting<bool> =
    Setting::switch("legend", "on", "whether a figure explains its signs");
pub static WINDOWS: Setting<bool> =
    Setting::switch("windows", "on", "whether a figure shows α and β");
pub static ACTIONS: Setting<Labels> = Setting::choice(
    "actions",
    "auto",
    "whether edges are labelled; `auto` leaves out `a1`, `a2` and so on",
);
pub static POSITIONS: Setting<bool> = Setting::switch(
    "positions",
    "off",
    "whether each node is drawn as its board",
);
pub static SOLUTION: Setting<bool> =
    Setting::switch("solution", "off", "whether a worksheet is filled in");

pub static OPTIONS: &[&Param] = &[
    &TITLE.param,
    &LEGEND.param,
    &WINDOWS.param,
    &ACTIONS.param,
    &POSITIONS.param,
    &SOLUTION.param,
    // It is the write's own, but may stand anywhere among these.
    &super::standard::REPLACE.param,
];
