//! The files in a folder or a zip, listed without being read.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ahash::AHashSet;
use walkdir::WalkDir;
use zip::ZipArchive;

/// What systems and tools leave among a student's files.
const LITTER: [&str; 11] = [
    "__MACOSX",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    ".git",
    "__pycache__",
    ".ipynb_checkpoints",
    "venv",
    ".venv",
    ".bin",
    "site-packages",
];

/// A folder with this file is a Python environment, whatever its name.
const ENVIRONMENT_MARK: &str = "pyvenv.cfg";

pub trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

#[derive(Clone)]
pub struct Member {
    /// As it is written in a zip, so it may lead outside.
    pub path: Vec<String>,
    pub is_executable: bool,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    File(PathBuf),
    Entry(Arc<Mutex<ZipArchive<Box<dyn Seekable>>>>, usize),
    Unreadable(&'static str),
}

pub fn is_zip(name: &str) -> bool {
    crate::host::folder::ending(name) == "zip"
}

fn is_litter(name: &str) -> bool {
    LITTER.contains(&name) || name.starts_with("._")
}

impl Member {
    pub fn of_file(file: &Path, path: Vec<String>) -> Self {
        #[cfg(unix)]
        let is_executable = file
            .metadata()
            .is_ok_and(|found| std::os::unix::fs::MetadataExt::mode(&found) & 0o100 != 0);
        #[cfg(not(unix))]
        let is_executable = false;
        Self {
            path,
            is_executable,
            origin: Origin::File(file.to_owned()),
        }
    }

    /// Its bytes, but no more than `most` and one. A zip's own word on a size is not trusted.
    pub fn read(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match &self.origin {
            Origin::File(path) => File::open(path)?.take(most + 1).read_to_end(&mut bytes)?,
            Origin::Entry(archive, index) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let entry = archive.by_index(*index).map_err(io::Error::other)?;
                entry.take(most + 1).read_to_end(&mut bytes)?
            }
            Origin::Unreadable(why) => return Err(io::Error::other(*why)),
        };
        Ok(bytes)
    }
}

/// A link is followed only to a file in the same folder, since it is read with the teacher's rights.
pub fn in_folder(folder: &Path) -> io::Result<Vec<Member>> {
    let root = folder.canonicalize()?;
    let walk = WalkDir::new(&root)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let mut members = Vec::new();
    for entry in walk.filter_entry(|entry| {
        !is_litter(&entry.file_name().to_string_lossy())
            && !((entry.file_type().is_dir() || entry.path_is_symlink())
                && entry.path().join(ENVIRONMENT_MARK).exists())
    }) {
        let entry = entry?;
        let parts = entry.path().strip_prefix(&root).unwrap_or(entry.path());
        let mut member = Member::of_file(
            entry.path(),
            parts
                .iter()
                .map(|part| part.to_string_lossy().into_owned())
                .collect(),
        );
        if entry.file_type().is_symlink() {
            let target = entry.path().canonicalize().ok();
            let beside = entry.path().parent().unwrap_or(&root);
            if !target.is_some_and(|target| target.is_file() && target.starts_with(beside)) {
                member.origin = Origin::Unreadable("it is a link that leads outside");
            }
        } else if !entry.file_type().is_file() {
            continue;
        }
        members.push(member);
    }
    Ok(members)
}

pub fn in_zip_file(path: &Path) -> io::Result<Vec<Member>> {
    in_zip(Box::new(BufReader::new(File::open(path)?)))
}

pub fn in_zip(reader: Box<dyn Seekable>) -> io::Result<Vec<Member>> {
    let archive = Arc::new(Mutex::new(
        ZipArchive::new(reader).map_err(io::Error::other)?,
    ));
    let mut listing = archive.lock().unwrap_or_else(PoisonError::into_inner);
    let mut members = Vec::new();
    for index in 0..listing.len() {
        let entry = listing.by_index_raw(index).map_err(io::Error::other)?;
        // macOS writes UTF-8 names without saying so, and old Windows tools write backslashes.
        let name = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(io::Error::other)?.into_owned(),
        };
        let path: Vec<String> = name
            .split(['/', '\\'])
            .filter(|part| *part != ".")
            .map(str::to_owned)
            .collect();
        let is_file = path.last().is_some_and(|last| !last.is_empty()) && !entry.is_symlink();
        if is_file && !path.iter().any(|part| is_litter(part)) {
            members.push(Member {
                path,
                is_executable: entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0),
                origin: Origin::Entry(archive.clone(), index),
            });
        }
    }
    let environments: AHashSet<Vec<String>> = members
        .iter()
        .filter_map(|member| member.path.split_last())
        .filter(|(name, _)| *name == ENVIRONMENT_MARK)
        .map(|(_, folder)| folder.to_vec())
        .collect();
    members.retain(|member| {
        !(1..member.path.len()).any(|end| environments.contains(&member.path[..end]))
    });
    Ok(members)
}
