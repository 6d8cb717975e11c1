//! Reading text files within the size limit, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Fault, Source, bytes, decode, nearest, quoted};

/// The largest file that is read.
pub const FILE_LIMIT: u64 = 16 << 20;

/// The path that a user means by `written`: `~` is their home, and a relative path starts at `folder`.
pub fn resolve(written: &str, folder: &Path) -> PathBuf {
    match (Path::new(written).strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(written),
    }
}

/// Reads and decodes the file at `path`, which messages call `name`.
///
/// # Errors
/// When it is missing, unreadable, too large or no text.
pub fn read(path: &Path, name: &str) -> Result<Source, Fault> {
    let context = format!("cannot read {}", quoted(name));
    if path.is_dir() {
        return Err(Fault::new("it is a folder, not a file").during(context));
    }
    match File::open(path) {
        Ok(file) => read_from(file, name),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(missing(path, name).during(context)),
        Err(error) => Err(cause(&error).during(context)),
    }
}

/// Reads and decodes a stream, which messages call `name`.
///
/// # Errors
/// When it is unreadable, too large or no text.
pub fn read_from(stream: impl Read, name: &str) -> Result<Source, Fault> {
    let mut content = Vec::new();
    let text = match stream.take(FILE_LIMIT + 1).read_to_end(&mut content) {
        Err(error) => Err(cause(&error)),
        Ok(size) if size as u64 > FILE_LIMIT => Err(too_large()),
        Ok(_) => decode(&content),
    };
    text.map(|text| Source::new(name, text)).map_err(|fault| fault.during(format!("cannot read {}", quoted(name))))
}

pub fn too_large() -> Fault {
    Fault::new(format!("the file is larger than the limit of {}", bytes(FILE_LIMIT)))
}

/// Replaces the file at `path` with `content`, or leaves it as it was.
///
/// # Errors
/// When the folder is missing or read-only, or the disk is full.
pub fn write(path: &Path, name: &str, content: &str) -> Result<(), Fault> {
    replace(path, content).map_err(|error| unwritable(name, &error))
}

pub fn unwritable(name: &str, error: &io::Error) -> Fault {
    let fault = match error.kind() {
        io::ErrorKind::NotFound => Fault::new("its folder does not exist"),
        _ => cause(error),
    };
    fault.during(format!("cannot write {}", quoted(name)))
}

fn replace(path: &Path, content: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must be written to, never renamed over.
        return fs::write(path, content);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // A link stays a link: the file that it leads to is the one replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // Made as an ordinary file, since a temporary one would be private to its owner.
    let mut draft = tempfile::Builder::new().make_in(folder_of(&path), |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(content.as_bytes())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An I/O error in words that are the same on every system, where it has such.
pub fn cause(error: &io::Error) -> Fault {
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

fn missing(path: &Path, name: &str) -> Fault {
    const MOST_COMPARED: usize = 2000;
    let fault = Fault::new("there is no such file");
    let entries = fs::read_dir(folder_of(path)).into_iter().flatten().flatten().take(MOST_COMPARED);
    let mut neighbours: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    neighbours.sort();
    let wanted = path.file_name().and_then(|file| file.to_str()).unwrap_or_default();
    match (nearest(wanted, &neighbours), name.strip_suffix(wanted)) {
        (Some(near), Some(folder)) if near != wanted => fault.suggest(&format!("{folder}{near}")),
        _ => fault,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_in_a_file_name_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        write(&folder.path().join("board.txt"), "board.txt", "c").unwrap();
        let fault = read(&folder.path().join("baord.txt"), "in/baord.txt").unwrap_err();
        assert_eq!(fault.replacement(), Some("in/board.txt"));
    }

    #[test]
    fn an_endless_stream_is_refused_at_the_limit() {
        assert!(read_from(io::repeat(b'x'), "-").unwrap_err().message().contains("16 MiB"));
    }

    #[test]
    fn a_failed_write_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let fault = write(&folder.path().join("no/such.txt"), "no/such.txt", "c").unwrap_err();
        assert_eq!(fault.message(), "cannot write `no/such.txt`: its folder does not exist");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
