//! The description of a setting or option, and a collection of given values.

use std::str::FromStr;
use std::time::Duration;

use super::{Coordinates, Kind, Value};

/// A setting, or a `NAME=VALUE` option of a command.
#[derive(Debug, PartialEq)]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    /// As a user would write it; empty where leaving it out has a meaning of its own.
    pub default: &'static str,
    pub summary: &'static str,
}

impl Param {
    pub const fn new(name: &'static str, kind: Kind, default: &'static str, summary: &'static str) -> Self {
        Self { name, kind, default, summary }
    }

    pub fn default_value(&self) -> Option<Value> {
        self.kind.parse(self.name, self.default).ok().filter(|_| !self.default.is_empty())
    }
}

/// Values by name, in the order given. Each reader falls back on the parameter's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    given: Vec<(&'static str, Value)>,
}

impl Values {
    /// Gives `name` this value alone.
    pub fn set(&mut self, name: &'static str, value: Value) {
        self.unset(name);
        self.push(name, value);
    }

    /// Gives `name` one more value, for options that may be repeated.
    pub fn push(&mut self, name: &'static str, value: Value) {
        self.given.push((name, value));
    }

    pub fn unset(&mut self, name: &str) {
        self.given.retain(|(other, _)| *other != name);
    }

    /// These values, with `param` set to `value`.
    pub fn with(mut self, param: &Param, value: Value) -> Self {
        self.set(param.name, value);
        self
    }

    /// These values, and over them those of `others`.
    pub fn overlaid(mut self, others: &Self) -> Self {
        others.iter().for_each(|(name, value)| self.set(name, value.clone()));
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.given.iter().map(|(name, value)| (*name, value))
    }

    /// The last value given, with no fallback.
    pub fn given(&self, param: &Param) -> Option<&Value> {
        self.given.iter().rev().find(|(name, _)| *name == param.name).map(|(_, value)| value)
    }

    pub fn get(&self, param: &Param) -> Option<Value> {
        self.given(param).cloned().or_else(|| param.default_value())
    }

    /// A whole number or a size; `None` for a special word, or when there is neither value nor default.
    pub fn number(&self, param: &Param) -> Option<u64> {
        match self.get(param)? {
            Value::Whole(number) | Value::Size(number) => Some(number),
            _ => None,
        }
    }

    pub fn whole(&self, param: &Param) -> u64 {
        self.number(param).unwrap_or_default()
    }

    pub fn count(&self, param: &Param) -> usize {
        usize::try_from(self.whole(param)).unwrap_or(usize::MAX)
    }

    pub fn decimal(&self, param: &Param) -> Option<f64> {
        match self.get(param)? {
            Value::Decimal(number) => Some(number),
            _ => None,
        }
    }

    pub fn time(&self, param: &Param) -> Option<Duration> {
        match self.get(param)? {
            Value::Time(time) => Some(time),
            _ => None,
        }
    }

    pub fn words(&self, param: &Param) -> Vec<String> {
        match self.get(param) {
            Some(Value::Words(words)) => words,
            _ => Vec::new(),
        }
    }

    /// Every cell given for a repeatable option.
    pub fn cells(&self, param: &Param) -> Vec<Coordinates> {
        let cell = |(name, value): (&str, &Value)| match value {
            Value::Cell(cell) if name == param.name => Some(*cell),
            _ => None,
        };
        self.iter().filter_map(cell).collect()
    }

    /// The value as a user would write it.
    pub fn text(&self, param: &Param) -> String {
        self.given(param).map_or_else(|| param.default.to_owned(), Value::to_string)
    }

    pub fn is_on(&self, param: &Param) -> bool {
        self.text(param) == "on"
    }

    /// The enum whose variant names are the parameter's choices.
    pub fn choice<E: FromStr + Default>(&self, param: &Param) -> E {
        self.text(param).parse().unwrap_or_default()
    }
}
