//! Changes a tree in its author's own text, for the page's tree builder.
//!
//! The change is first made to the tree that the text holds. Small edits of the text are then tried until one reads
//! back as that very tree, so this knows nothing of the many forms. If none does, the tree is written afresh.

mod sketch;
mod spelling;
#[cfg(test)]
mod tests;

use serde::Deserialize;

use self::sketch::Sketch;
use super::forms::{self, Answers};
use super::tree::{ROOT, Root};
use crate::options::Values;
use crate::report::{decimals, precise_share};
use crate::text::{Fault, checksum};

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// A leaf's new value, as it was typed.
    Value(String),
    /// One more leaf. A leaf becomes a node over itself and that one.
    Add,
    /// An only child goes with its parent, or takes that one's place if it is a leaf.
    Remove,
    Kind(Kind),
    /// One for each child of a chance node; none makes them equally likely.
    Probabilities(Vec<String>),
    /// Writes the tree afresh, and names only the kinds that do not alternate.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Max,
    Min,
    Chance,
}

/// A tree's text, with what it takes to read it.
pub struct Spelled {
    pub text: String,
    /// The options of `load`.
    pub options: Values,
    /// The `root` setting.
    root: Root,
}

impl Spelled {
    fn read(&self, text: &str, options: &Values) -> Result<Sketch, Fault> {
        let read =
            forms::read(checksum::strip(text), &Answers::of(options)).map_err(Fault::placeless)?;
        Sketch::of(&read.tree, self.root)
    }

    pub fn under(text: String, options: Values, settings: &Values) -> Self {
        Self {
            text,
            options,
            root: settings.get(&ROOT),
        }
    }

    pub fn root(&self) -> &'static str {
        self.root.into()
    }

    /// Changes the node that the actions of `path` lead to. MAX or MIN at the root is the `root` setting, which turns
    /// every level that names no kind.
    pub fn change(&mut self, path: &[String], change: &Change) -> Result<(), Fault> {
        if let (Change::Kind(kind @ (Kind::Max | Kind::Min)), []) = (change, path) {
            self.root = if *kind == Kind::Max {
                Root::Max
            } else {
                Root::Min
            };
        }
        let tree = self.read(&self.text, &self.options)?;
        let mut places = tree.find(path)?;
        if matches!(change, Change::Remove) && tree.at(&places).kind.is_some() {
            while places.len() > 1 && tree.at(&places[..places.len() - 1]).children.len() == 1 {
                places.pop();
            }
        }
        let path = &path[..places.len()];
        let (parent, shares) = match (change, places.split_last()) {
            (Change::Add, _) => (
                path,
                tree.at(&places)
                    .shares()
                    .map(|shares| [shares, vec![0.0]].concat()),
            ),
            (Change::Remove, Some((&last, above))) => {
                let mut shares = tree.at(above).shares();
                if let Some(shares) = &mut shares {
                    shares.remove(last);
                }
                (&path[..above.len()], shares)
            }
            _ => (path, None),
        };
        // The other children keep their probabilities, or else the ratios between them.
        let Some(shares) = shares.filter(|shares| shares.iter().any(|&share| share > 0.0)) else {
            return self.change_once(path, change);
        };
        self.change_once(parent, &Change::Probabilities(Vec::new()))?;
        self.change_once(path, change)?;
        let [exact, rounded] = written_shares(&shares).map(Change::Probabilities);
        self.change_once(parent, &exact)
            .or_else(|_| self.change_once(parent, &rounded))
    }

    fn change_once(&mut self, path: &[String], change: &Change) -> Result<(), Fault> {
        let before = self.read(&self.text, &self.options)?;
        let mut wanted = before.clone();
        let place = before.find(path)?;
        wanted.change(&place, change, self.root)?;

        let is_right = |text: &String, options: &Values| {
            self.read(text, options).is_ok_and(|read| read == wanted)
        };
        let edits = spelling::edits(&self.text, &before, &place, change);
        let found = std::iter::once(self.text.clone())
            .chain(edits)
            .filter(|_| !matches!(change, Change::Plain))
            .find(|text| is_right(text, &self.options));
        if let Some(text) = found {
            self.text = text;
            return Ok(());
        }
        let mut fresh = [false, true]
            .into_iter()
            .map(|names_all| wanted.write(self.root, names_all));
        let cannot = || {
            Fault::new("this tree cannot be written as nested lists").help("change it in its text")
        };
        self.text = fresh
            .find(|text| is_right(text, &Values::default()))
            .ok_or_else(cannot)?;
        self.options = Values::default();
        Ok(())
    }
}

/// Weights as probabilities: as fractions where they are such, and rounded so that their sum is still 1.
fn written_shares(weights: &[f64]) -> [Vec<String>; 2] {
    let total: f64 = weights.iter().sum();
    let mut sum = 0.0;
    let rounded = weights.iter().map(|weight| {
        let before = (sum / total * 1e6f64).round();
        sum += weight;
        decimals(((sum / total * 1e6).round() - before) / 1e6, 6)
    });
    [
        weights
            .iter()
            .map(|weight| precise_share(weight / total))
            .collect(),
        rounded.collect(),
    ]
}
