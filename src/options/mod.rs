//! Named, typed values: the settings, and the `NAME=VALUE` options of commands.

mod kind;
mod settings;
pub mod standard;
mod values;

pub use kind::{Coordinates, Kind, Value};
pub use settings::Settings;
pub use values::{Param, Values};
