//! Finds the scripts that `test` and `check` are pointed at.

use std::path::PathBuf;

use walkdir::WalkDir;

use crate::text::{Fault, quoted};

pub fn is_script(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("plyg"))
}

/// Each path that is no folder, and the scripts in and below each that is, in the order of their names.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Fault> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let entry = entry.map_err(|error| Fault::new(error.to_string()))?;
            found.extend(Some(entry.into_path()).filter(|path| is_script(path) && !path.is_dir()));
        }
        if found.len() == before {
            return Err(Fault::new(format!("there is no `.plyg` script in {}", quoted(&path.to_string_lossy()))));
        }
    }
    let mut seen = ahash::AHashSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}
