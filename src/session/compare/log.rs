//! What a program's utility function printed, a line a call.

use crate::grading::read_value;

/// A line that tells of a call. It has a path, a value, or both.
pub struct Entry<'a> {
    /// From 1.
    pub line: usize,
    actions: Option<&'a str>,
    /// The path, where its actions' names hold what else would split them.
    names: Option<Vec<String>>,
    /// With the decimals to compare.
    pub value: Option<(f64, usize)>,
}

pub fn words(actions: &str) -> impl Iterator<Item = &str> + Clone {
    let words = actions.split(|symbol: char| symbol.is_whitespace() || ",[]()'\"".contains(symbol));
    words.filter(|word| !["", "->", "→"].contains(word))
}

/// Whether a name would be taken for several actions.
pub fn is_split(name: &str) -> bool {
    !words(name).eq([name])
}

impl Entry<'_> {
    pub fn path(&self) -> Option<Vec<&str>> {
        let named = self
            .names
            .as_ref()
            .map(|names| names.iter().map(String::as_str).collect());
        named.or_else(|| self.actions.map(|actions| words(actions).collect()))
    }

    /// Joins its words to the names of actions, as far as they are legal from `root`.
    pub fn regroup(&mut self, root: &dyn crate::search::Engine) {
        let Some(all) = self
            .actions
            .map(|actions| words(actions).collect::<Vec<_>>())
        else {
            return;
        };
        let mut rest = &all[..];
        let mut names = Vec::new();
        let mut engine = root.duplicate();
        while !rest.is_empty() {
            let fitting = engine
                .action_names()
                .into_iter()
                .enumerate()
                .filter(|(_, name)| rest.starts_with(&words(name).collect::<Vec<_>>()));
            let Some((action, name)) = fitting
                .max_by_key(|(_, name)| words(name).count())
                .filter(|(_, name)| words(name).next().is_some())
            else {
                break;
            };
            rest = &rest[words(&name).count()..];
            names.push(name);
            engine = engine.child(action);
        }
        names.extend((!rest.is_empty()).then(|| rest.join(" ")));
        self.names = Some(names);
    }
}

/// The lines in the commonest of the three forms; the rest are for debugging. `is_path` says whether some words
/// could be actions from the root.
pub fn read(
    text: &str,
    is_path: impl Fn(&mut dyn Iterator<Item = &str>) -> bool,
) -> Vec<Entry<'_>> {
    let mut forms: [Vec<Entry<'_>>; 3] = Default::default();
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        let valued = text
            .rsplit_once(['=', ':'])
            .and_then(|(actions, value)| Some((actions, read_value(value.trim())?)));
        match (valued, read_value(text)) {
            (Some((actions, value)), _) if is_path(&mut words(actions)) => forms[2].push(Entry {
                names: None,
                line,
                actions: Some(actions),
                value: Some(value),
            }),
            (_, Some(value)) => forms[0].push(Entry {
                names: None,
                line,
                actions: None,
                value: Some(value),
            }),
            _ if words(text).next().is_some() && is_path(&mut words(text)) => {
                forms[1].push(Entry {
                    names: None,
                    line,
                    actions: Some(text),
                    value: None,
                })
            }
            _ => {}
        }
    }
    forms.into_iter().max_by_key(Vec::len).unwrap_or_default()
}
