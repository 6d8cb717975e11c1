//! Text files as users name them: from a folder, within the size limit, and with errors in plain words.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Entry, Files};
use crate::sorting::SharedSort;
use crate::text::{Fault, Source, bytes, decode, nearest, quoted};

/// The largest file that is read.
pub const FILE_LIMIT: u64 = 64 << 20;
/// The largest file that is checked before a write. An exported figure or a log can exceed [`FILE_LIMIT`].
const OUTPUT_LIMIT: u64 = 512 << 20;

/// A folder of the host's, from which relative paths start.
#[derive(Clone)]
pub struct Folder {
    files: Arc<dyn Files>,
    path: PathBuf,
}

impl Folder {
    pub fn new(files: Arc<dyn Files>, path: impl Into<PathBuf>) -> Self {
        Self {
            files,
            path: path.into(),
        }
    }

    /// The folder that holds the file at `path`.
    pub fn around(&self, path: &Path) -> Self {
        Self::new(self.files.clone(), path.parent().unwrap_or(&self.path))
    }

    /// The path that a user means by `written`: `~` is their home, and a relative path starts here.
    pub fn resolve(&self, written: &str) -> PathBuf {
        if let Ok(rest) = Path::new(written).strip_prefix("~")
            && let Some(home) = self.files.home()
        {
            return home.join(rest);
        }
        self.path.join(written)
    }

    /// One path for all the ways of writing it.
    pub fn identify(&self, written: &str) -> PathBuf {
        self.files.canonical(&self.resolve(written))
    }

    pub fn entry(&self, written: &str) -> Option<Entry> {
        self.entry_at(&self.resolve(written))
    }

    pub fn entry_at(&self, path: &Path) -> Option<Entry> {
        self.files.entry(path)
    }

    pub fn names_in(&self, written: &str) -> impl Iterator<Item = String> {
        self.files.names_in(&self.resolve(written))
    }

    /// The names of a folder's files that could be positions, with `world2` before `world10`.
    pub fn positions_in(&self, written: &str) -> Vec<String> {
        // `key` writes `.out` files beside its boards.
        const OTHER_ENDINGS: [&str; 6] = ["out", "md", "plyg", "solution", "svg", "pdf"];
        let folder = self.resolve(written);
        let is_position = |name: &String| {
            !name.starts_with('.')
                && !OTHER_ENDINGS.contains(&&*ending(name))
                && self.entry_at(&folder.join(name)) == Some(Entry::File)
        };
        let mut names: Vec<String> = self.names_in(written).filter(is_position).collect();
        names.order_by_key(|name| natural_sort_key(name));
        names
    }

    pub fn read(&self, written: &str) -> Result<Source, Fault> {
        self.read_path(&self.resolve(written), written)
    }

    /// Reads and decodes the file at `path`, which messages call `name`.
    pub fn read_path(&self, path: &Path, name: &str) -> Result<Source, Fault> {
        let context = format!("cannot read {}", quoted(name));
        if self.files.entry(path) == Some(Entry::Folder) {
            return Err(Fault::new("it is a folder, not a file").during(context));
        }
        match self.files.open(path) {
            Ok(file) => read_from(file, name),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(self.missing(path, name).during(context))
            }
            Err(error) => Err(cause(&error).during(context)),
        }
    }

    /// Reads and decodes a file that is about to be written to.
    pub fn read_output(&self, path: &Path) -> Result<String, Fault> {
        let file = self.files.open(path).map_err(|error| cause(&error))?;
        read_up_to(OUTPUT_LIMIT, file)
    }

    /// Puts a file there for commands to read.
    #[cfg(any(test, feature = "browser"))]
    pub fn write(&self, written: &str, content: &str) -> Result<(), Fault> {
        self.write_path(&self.resolve(written), written, content)
    }

    /// Replaces a file with `content`, or leaves it as it was.
    pub fn write_path(&self, path: &Path, name: &str, content: &str) -> Result<(), Fault> {
        self.files
            .replace(path, content)
            .map_err(|error| unwritable(name, &error))
    }

    pub fn append_to(&self, written: &str) -> Result<Box<dyn Write + Send>, Fault> {
        self.files
            .append_to(&self.resolve(written))
            .map_err(|error| unwritable(written, &error))
    }

    fn missing(&self, path: &Path, name: &str) -> Fault {
        const MOST_COMPARED: usize = 2000;
        let fault = Fault::new("there is no such file");
        let neighbours = self.files.names_in(folder_of(path));
        let mut neighbours: Vec<String> = neighbours.take(MOST_COMPARED).collect();
        neighbours.order();
        let wanted = path.file_name().and_then(OsStr::to_str).unwrap_or_default();
        match (nearest(wanted, &neighbours), name.strip_suffix(wanted)) {
            (Some(near), Some(folder)) if near != wanted => {
                fault.suggest(&format!("{folder}{near}"))
            }
            _ => fault,
        }
    }
}

/// The runs of digits and of other bytes in a name. Numbers sort before words, and shorter numbers before longer ones.
fn natural_sort_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let is_same_kind = |one: &u8, other: &u8| one.is_ascii_digit() == other.is_ascii_digit();
    let key = |run: &[u8]| match run[0] {
        b'0'..=b'9' => (run.len(), run.to_vec()),
        _ => (usize::MAX, run.to_vec()),
    };
    name.as_bytes().chunk_by(is_same_kind).map(key).collect()
}

/// Reads and decodes a stream, which messages call `name`.
pub fn read_from(stream: impl Read, name: &str) -> Result<Source, Fault> {
    read_up_to(FILE_LIMIT, stream)
        .map(|text| Source::new(name, text))
        .map_err(|fault| fault.during(format!("cannot read {}", quoted(name))))
}

fn read_up_to(limit: u64, stream: impl Read) -> Result<String, Fault> {
    let mut content = Vec::new();
    match stream.take(limit + 1).read_to_end(&mut content) {
        Err(error) => Err(cause(&error)),
        Ok(size) if size as u64 > limit => Err(larger_than(limit)),
        Ok(_) => decode(&content),
    }
}

pub fn too_large() -> Fault {
    larger_than(FILE_LIMIT)
}

fn larger_than(limit: u64) -> Fault {
    let limit = bytes(limit);
    Fault::new(format!("the file is larger than the limit of {limit}"))
}

pub fn unwritable(name: &str, error: &io::Error) -> Fault {
    let fault = match error.kind() {
        io::ErrorKind::NotFound => Fault::new("its folder does not exist"),
        _ => cause(error),
    };
    fault.during(format!("cannot write {}", quoted(name)))
}

/// What follows the last dot of a file's name, in small letters.
pub fn ending(name: &str) -> String {
    name.rsplit_once('.')
        .filter(|(_, ending)| !ending.contains(std::path::is_separator))
        .map(|(_, ending)| ending.to_lowercase())
        .unwrap_or_default()
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// An I/O error in words that are the same on every system, for the common kinds of error.
pub fn cause(error: &io::Error) -> Fault {
    if let Some(fault) = error.get_ref().and_then(|own| own.downcast_ref::<Fault>()) {
        return fault.clone();
    }
    Fault::new(match error.kind() {
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder, not a file".to_owned(),
        io::ErrorKind::NotFound
        | io::ErrorKind::PermissionDenied
        | io::ErrorKind::NotADirectory
        | io::ErrorKind::FileTooLarge
        | io::ErrorKind::ReadOnlyFilesystem => error.kind().to_string(),
        _ => error.to_string(),
    })
}

/// The same, for a program that did not start.
pub fn cause_of_no_start(error: &io::Error) -> Fault {
    match error.kind() {
        io::ErrorKind::NotFound => Fault::new("there is no such program"),
        _ => cause(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Host;

    #[test]
    fn a_typo_in_a_file_name_is_noticed() {
        let folder = Host::bare().working_folder();
        folder.write("in/board.txt", "c").unwrap();
        let fault = folder.read("in/baord.txt").unwrap_err();
        assert_eq!(fault.replacement(), Some("in/board.txt"));
    }

    #[test]
    fn an_endless_stream_is_refused_at_the_limit() {
        let fault = read_from(io::repeat(b'x'), "-").unwrap_err();
        assert!(fault.message().contains("64 MiB"));
    }
}
