//! Finds the scripts that `test` and `check` are pointed at.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::text::{Fault, quoted};

pub fn is_script(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("plyg"))
}

/// What macOS puts beside each file on a foreign disk, and into an archive.
fn is_resource_fork(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0 && (name.starts_with("._") || name == "__MACOSX")
}

/// Each path that is no folder, and the scripts in and below each that is, in the order of their names.
/// With `or_boards`, a folder that has no script stands for its own files.
pub fn find(paths: &[PathBuf], or_boards: bool) -> Result<Vec<PathBuf>, Fault> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let entries: Result<Vec<_>, _> = WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !is_resource_fork(entry))
            .collect();
        let files = entries
            .map_err(|error| Fault::new(error.to_string()))?
            .into_iter()
            .filter(|entry| entry.path().is_file());
        let (mut chosen, others): (Vec<_>, Vec<_>) =
            files.partition(|entry| is_script(entry.path()));
        if chosen.is_empty() && or_boards {
            let is_board = |entry: &DirEntry| {
                entry.depth() == 1 && !entry.file_name().to_string_lossy().starts_with('.')
            };
            chosen = others.into_iter().filter(is_board).collect();
        }
        if chosen.is_empty() {
            return Err(Fault::new(format!(
                "there is no `.plyg` script in {}",
                quoted(&path.to_string_lossy())
            )));
        }
        found.extend(chosen.into_iter().map(DirEntry::into_path));
    }
    let mut seen = ahash::AHashSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}
