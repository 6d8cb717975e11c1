//! The settings of a session: what the user set, under what the loaded file implies.

use super::{Param, Value, Values};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    chosen: Values,
    implied: Values,
}

impl Settings {
    /// A later `set` beats what the file implied.
    pub fn set(&mut self, name: &'static str, value: Value) {
        self.implied.unset(name);
        self.chosen.set(name, value);
    }

    /// What a newly loaded file implies beats earlier `set`s, and ends what the last one implied.
    pub fn imply(&mut self, implied: Values) {
        self.implied = implied;
    }

    pub fn is_implied(&self, param: &Param) -> bool {
        self.implied.given(param).is_some()
    }

    /// What the user set, even where the file overrides it.
    pub fn chosen(&self) -> &Values {
        &self.chosen
    }

    /// The values that hold now.
    pub fn effective(&self) -> Values {
        self.chosen.clone().overlaid(&self.implied)
    }
}
