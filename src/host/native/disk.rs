//! This machine's files.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::host::folder::folder_of;
use crate::host::{Entry, Files};

pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn replace(&self, path: &Path, content: &str) -> io::Result<()> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe must be written to, never renamed over.
            return fs::write(path, content);
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // A link stays a link: the file that it leads to is the one replaced.
        let path = self.canonical(path);
        // Made as an ordinary file, since a temporary one would be private to its owner.
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(&path), |draft| File::create_new(draft))?;
        draft.as_file_mut().write_all(content.as_bytes())?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft
            .persist(&path)
            .map(drop)
            .map_err(|failure| failure.error)
    }

    fn append_to(&self, path: &Path) -> io::Result<Box<dyn Write + Send>> {
        Ok(Box::new(
            OpenOptions::new().create(true).append(true).open(path)?,
        ))
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        Some(match path.metadata().ok()? {
            found if found.is_file() => Entry::File,
            found if found.is_dir() => Entry::Folder,
            _ => Entry::Stream,
        })
    }

    fn names_in(&self, folder: &Path) -> Box<dyn Iterator<Item = String>> {
        let entries = fs::read_dir(folder.join("."))
            .into_iter()
            .flatten()
            .flatten();
        Box::new(entries.filter_map(|entry| entry.file_name().into_string().ok()))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }

    fn home(&self) -> Option<PathBuf> {
        dirs::home_dir()
    }
}

#[cfg(test)]
mod tests {
    use crate::host::{Folder, Host};

    #[test]
    fn a_failed_write_leaves_nothing_behind() {
        let empty = tempfile::tempdir().unwrap();
        let fault = Folder::new(Host::native().files, empty.path())
            .write("no/such.txt", "c")
            .unwrap_err();
        assert_eq!(
            fault.message(),
            "cannot write `no/such.txt`: its folder does not exist"
        );
        assert_eq!(std::fs::read_dir(empty.path()).unwrap().count(), 0);
    }
}
