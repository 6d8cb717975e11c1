//! `*` and `?` in arguments, which cmd and PowerShell leave to the program.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, glob_with};

/// What a pattern matches, in the order of the names. Any other path, or one that matches nothing, stays as it is.
pub fn expand(paths: &mut Vec<PathBuf>) {
    let own = |path: PathBuf| matches(&path).unwrap_or_else(|| vec![path]);
    *paths = std::mem::take(paths).into_iter().flat_map(own).collect();
}

fn matches(path: &Path) -> Option<Vec<PathBuf>> {
    let pattern = path
        .to_str()
        .filter(|text| text.contains(['*', '?']) && !path.exists())?;
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        ..MatchOptions::default()
    };
    // As in a shell, hidden files match only where they are asked for.
    let is_hidden = |path: &Path| {
        path.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    // A bracket is a letter to those shells.
    let found: Vec<PathBuf> = glob_with(&pattern.replace('[', "[[]"), options)
        .ok()?
        .flatten()
        .filter(|found| is_hidden(path) || !is_hidden(found))
        .collect();
    (!found.is_empty()).then_some(found)
}
