//! Named, typed values: the settings, and the `NAME=VALUE` options of commands.

pub mod conventions;
pub mod figure;
pub mod formula;
mod kind;
mod setting;
mod settings;
pub mod standard;
mod values;

pub use kind::{Coordinates, Kind, Value};
pub(crate) use setting::keywords;
pub use setting::{Keyword, Param, Setting};
pub use settings::Settings;
pub use values::Values;
