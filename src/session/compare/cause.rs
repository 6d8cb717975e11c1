//! What happened where a log parts from the search, as far as the log shows it.

use super::log::Entry;
use crate::search::Engine;
use crate::search::replay::Call;
use crate::text::quoted;

pub struct Parting<'a> {
    pub root: &'a dyn Engine,
    /// The path of the last call that agreed; empty if none did.
    pub previous: &'a [String],
    pub expected: &'a Call,
    /// The log, from the call that differs.
    pub rest: &'a [Entry<'a>],
    pub is_same: &'a dyn Fn(&str, &str) -> bool,
}

fn node(path: &[impl AsRef<str>]) -> String {
    let words: Vec<&str> = path.iter().map(AsRef::as_ref).collect();
    if words.is_empty() {
        "the root".to_owned()
    } else {
        format!("the node after {}", quoted(&words.join(" ")))
    }
}

impl Parting<'_> {
    /// How many actions two paths start with in common.
    fn shared(&self, one: &[String], other: &[impl AsRef<str>]) -> usize {
        one.iter()
            .zip(other)
            .take_while(|(one, other)| (self.is_same)(one, other.as_ref()))
            .count()
    }

    pub fn cause(&self) -> String {
        let ours = self.expected.leaf.as_ref().map(|(path, _)| &path[..]);
        match (self.rest.first().map(Entry::path), ours) {
            (None, ours) => {
                let ours = ours.unwrap_or_default();
                format!(
                    "The log ends, and the search goes on at {}: a cut was made too early, or the log is cut short.",
                    node(&ours[..self.shared(ours, self.previous)])
                )
            }
            (Some(None), _) => self.cause_by_value(),
            (Some(Some(theirs)), ours) => self.cause_by_path(&theirs, ours),
        }
    }

    fn cause_by_value(&self) -> String {
        let cut = self.expected.cuts.first().map(|(plies, why)| {
            format!(
                " Just before, {} cuts, as {why}.",
                node(&self.previous[..(*plies).min(self.previous.len())])
            )
        });
        format!(
            "With values alone, another value cannot be told from another leaf, and the searches may have parted earlier.{} Print each call's actions too.",
            cut.unwrap_or_default()
        )
    }

    fn cause_by_path(&self, theirs: &[&str], ours: Option<&[String]>) -> String {
        if self
            .expected
            .uncounted
            .iter()
            .any(|path| path.len() == theirs.len() && self.shared(path, theirs) == path.len())
        {
            return "The log counts a leaf that is no util call here; see `count-collisions`."
                .to_owned();
        }
        let stayed = self.shared(self.previous, theirs);
        let missed = self
            .expected
            .cuts
            .iter()
            .find(|(plies, _)| *plies == stayed && stayed < theirs.len());
        if let Some((_, why)) = missed.filter(|_| self.is_legal(&theirs[..=stayed])) {
            return format!(
                "A cut was missed: {} cuts, as {why}, and the log goes on to {}.",
                node(&theirs[..stayed]),
                quoted(theirs[stayed])
            );
        }
        let fork = ours.map_or(stayed, |ours| self.shared(ours, theirs).max(stayed));
        if fork < theirs.len()
            && !self.is_legal(&theirs[..=fork])
            && ours.is_none_or(|ours| fork < ours.len() || fork > self.shared(ours, theirs))
        {
            return format!(
                "The log takes {} at {}, where that is not legal.",
                quoted(theirs[fork]),
                node(&theirs[..fork])
            );
        }
        let Some(ours) = ours else {
            return "The search is finished, and the log goes on.".to_owned();
        };
        let fork = self.shared(ours, theirs);
        match (fork == ours.len(), fork == theirs.len()) {
            (true, true) => return "It is the same leaf, with another value.".to_owned(),
            (true, false) => {
                return format!(
                    "The log goes deeper: {} is a leaf, at the depth's end or the game's.",
                    node(ours)
                );
            }
            (false, true) => {
                return format!("The log stops too soon: {} is no leaf.", node(theirs));
            }
            (false, false) => {}
        }
        // The deepest node that the log has left, or never entered, and that the search is still in.
        let resumed = self.shared(ours, self.previous);
        let skipped = resumed.max(fork);
        let comes_later = self
            .rest
            .iter()
            .filter_map(Entry::path)
            .any(|path| self.shared(ours, &path) > skipped);
        let (place, action) = (node(&ours[..skipped]), quoted(&ours[skipped]));
        if comes_later {
            format!("Another order: at {place} the log takes {action} later.")
        } else if resumed > fork {
            format!(
                "A cut was made too early at {place}, or {action} is left out there: the search does not cut before it."
            )
        } else if stayed > fork {
            format!(
                "The log has more calls below {}, which the search has finished.",
                node(&theirs[..=fork])
            )
        } else {
            format!(
                "At {place} the log takes {}, and never {action}: it is left out, not counted, or pruned in another order.",
                quoted(theirs[fork])
            )
        }
    }

    fn is_legal(&self, path: &[&str]) -> bool {
        let step = |engine: Box<dyn Engine>, word: &&str| {
            Some(
                engine.child(
                    engine
                        .action_names()
                        .iter()
                        .position(|name| (self.is_same)(name, word))?,
                ),
            )
        };
        path.iter().try_fold(self.root.duplicate(), step).is_some()
    }
}
