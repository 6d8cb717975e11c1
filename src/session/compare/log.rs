//! What a program's utility function printed, a line a call.

use crate::grading::read_value;

/// A line that tells of a call. It has a path, a value, or both.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// From 1.
    pub line: usize,
    actions: Option<&'a str>,
    /// With the decimals to compare.
    pub value: Option<(f64, usize)>,
}

fn words(actions: &str) -> impl Iterator<Item = &str> + Clone {
    let words = actions.split(|symbol: char| symbol.is_whitespace() || ",[]()'\"".contains(symbol));
    words.filter(|word| !["", "->", "→"].contains(word))
}

impl<'a> Entry<'a> {
    pub fn path(&self) -> Option<Vec<&'a str>> {
        self.actions.map(|actions| words(actions).collect())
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
                line,
                actions: Some(actions),
                value: Some(value),
            }),
            (_, Some(value)) => forms[0].push(Entry {
                line,
                actions: None,
                value: Some(value),
            }),
            _ if words(text).next().is_some() && is_path(&mut words(text)) => {
                forms[1].push(Entry {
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
