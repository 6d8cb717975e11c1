//! A submission's scratch copy, and the commands that run in it.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use super::Obstacle;
use super::download::Submission;
use super::members::Member;
use super::sandbox::{Invocation, Sandbox};
use super::unpacking::Unpacker;
use crate::host::folder::folder_of;
use crate::host::{Scratch, unless_ending};
use crate::text::{decode, quoted};

pub struct Workspace<'a> {
    pub sandbox: &'a Sandbox<'a>,
    /// `None` for the user's own program, which runs where it is.
    scratch: Option<Scratch>,
    root: PathBuf,
    /// The student's files, from the root; the shallowest first.
    pub files: Vec<PathBuf>,
    /// Where the files came from, if that is a folder.
    origin: Option<&'a Path>,
    /// The teacher's files, which every program gets unless it has its own.
    starter: &'a [Member],
}

impl<'a> Workspace<'a> {
    pub fn in_place(sandbox: &'a Sandbox<'a>) -> Self {
        Self {
            sandbox,
            scratch: None,
            root: PathBuf::new(),
            files: Vec::new(),
            origin: None,
            starter: &[],
        }
    }

    pub fn copy_of(
        submission: &'a Submission,
        starter: &'a [Member],
        sandbox: &'a Sandbox<'a>,
    ) -> Result<Self, Obstacle> {
        let scratch = sandbox.scratch()?;
        let root = scratch.path().join("submission");
        let mut unpacker = Unpacker::new(&root);
        unless_ending(|| {
            std::fs::create_dir(&root).map_err(|error| Obstacle::of_scratch_copy(&error))?;
            // Loose files come first, so that they win over the same ones in a zip.
            let mut members = submission.members.clone();
            members.sort_by_key(|member| {
                member
                    .path
                    .last()
                    .is_some_and(|name| super::members::is_zip(name))
            });
            unpacker.unpack(&members, Path::new(""), 0)
        })?;
        let mut files = unpacker.files;
        files.sort_by_cached_key(|file| (file.iter().count(), file.clone()));
        Ok(Self {
            sandbox,
            scratch: Some(scratch),
            root,
            files,
            origin: submission.folder.as_deref(),
            starter,
        })
    }

    pub fn is_a_copy(&self) -> bool {
        self.scratch.is_some()
    }

    pub fn path_of(&self, file: &Path) -> PathBuf {
        self.root.join(file)
    }

    /// Empty if the file is no text.
    pub fn text_of(&self, file: &Path) -> String {
        let bytes = std::fs::read(self.path_of(file)).unwrap_or_default();
        decode(&bytes).unwrap_or_default()
    }

    /// `text` without the scratch folder's name, which differs in each run.
    pub fn tidied(&self, text: &str) -> String {
        match self.is_a_copy() {
            true => text.replace(
                &format!("{}{}", self.root.display(), std::path::MAIN_SEPARATOR),
                "",
            ),
            false => text.to_owned(),
        }
    }

    /// A command that runs in `folder`, which gets the starter files. Python also imports from the folders above it, as
    /// it does in an IDE.
    pub fn invocation(&self, words: Vec<String>, folder: &Path) -> Result<Invocation, Obstacle> {
        unless_ending(|| Unpacker::new(&self.root).unpack(self.starter, folder, 0))?;
        Ok(Invocation {
            words,
            folder: self.path_of(folder),
            writable: self
                .scratch
                .iter()
                .map(|scratch| scratch.path().to_owned())
                .collect(),
            python_path: folder
                .ancestors()
                .skip(1)
                .map(|above| self.path_of(above))
                .collect(),
            ..Invocation::default()
        })
    }

    /// The teacher's `command`, in the shallowest folder that has the file that it names.
    pub fn command(&self, command: &[String]) -> Result<Invocation, Obstacle> {
        let mut words = command.to_vec();
        for word in words.iter_mut().filter(|word| word.starts_with("..")) {
            if let Some(beside) = self
                .origin
                .and_then(|origin| origin.join(&word).canonicalize().ok())
            {
                *word = beside.to_string_lossy().into_owned();
            }
        }
        if !words[0].contains(['/', '\\'])
            || (Path::new(&words[0]).is_absolute() && super::sandbox::is_python(&words[0]))
        {
            words[0] = match self.is_a_copy() {
                true => self.sandbox.tool(&words[0], None)?,
                false => words[0].clone(),
            };
        }
        if self.is_a_copy() {
            self.check_named_files(command)?;
        }
        let folders_with = |word: &String| {
            let named = without_dot(word);
            let found = self
                .files
                .iter()
                .filter(|file| !named.as_os_str().is_empty() && file.ends_with(named));
            let folders: Vec<&Path> = found
                .filter_map(|file| file.ancestors().nth(named.iter().count()))
                .collect();
            (!folders.is_empty()).then(|| only_shallowest(&folders, word))
        };
        let folder = match command.iter().find_map(folders_with) {
            Some(found) => found?,
            None => self.common_folder(),
        };
        self.invocation(words, folder)
    }

    /// A command cannot be held against a student whose copy lacks a source or the program that it names.
    fn check_named_files(&self, command: &[String]) -> Result<(), Obstacle> {
        let lacks = |word: &str| {
            let named = without_dot(word);
            let is_starter = |own: &Member| Path::new(&own.path.join("/")).ends_with(named);
            named.is_relative()
                && !word.starts_with("..")
                && !self.files.iter().any(|file| file.ends_with(named))
                && !self.starter.iter().any(is_starter)
        };
        let is_source = |word: &str| {
            super::entry::is_source(word.as_ref())
                && !word.contains(['*', ' '])
                && !word.starts_with('-')
        };
        if let Some(missing) = command.iter().find(|word| is_source(word) && lacks(word)) {
            return Err(Obstacle::Unchecked(format!(
                "it has no {}, which the command names",
                quoted(missing)
            )));
        }
        let program = &command[0];
        if program.contains(['/', '\\'])
            && lacks(program)
            && lacks(&format!("{program}{EXE_SUFFIX}"))
        {
            return Err(Obstacle::Unchecked(format!(
                "its copy has no {}; name a program of your own, by its whole path",
                quoted(program)
            )));
        }
        Ok(())
    }

    /// The deepest folder that holds every file of a download. A folder that the teacher has named stays as it is.
    fn common_folder(&self) -> &Path {
        let above_first = self
            .files
            .first()
            .filter(|_| self.origin.is_none())
            .into_iter()
            .flat_map(|file| file.ancestors().skip(1));
        above_first
            .into_iter()
            .find(|folder| self.files.iter().all(|file| file.starts_with(folder)))
            .unwrap_or(Path::new(""))
    }
}

/// `./main.py` is `main.py`.
fn without_dot(word: &str) -> &Path {
    let path = Path::new(word);
    path.strip_prefix(".").unwrap_or(path)
}

/// The first of `folders`, each of which holds a `what`, unless another is as shallow.
pub fn only_shallowest<'a>(folders: &[&'a Path], what: &str) -> Result<&'a Path, Obstacle> {
    match folders {
        [one, other, ..] if one.iter().count() == other.iter().count() => {
            Err(unsure(&[one.join(what), other.join(what)]))
        }
        _ => Ok(folders[0]),
    }
}

pub fn unsure(files: &[PathBuf]) -> Obstacle {
    const MOST_NAMED: usize = 5;
    let names: Vec<String> = files
        .iter()
        .take(MOST_NAMED)
        .map(|file| shown(file))
        .collect();
    Obstacle::Unchecked(format!(
        "unsure which file is the program: {}",
        crate::text::listed(&names, "or")
    ))
}

/// With `/` on every system.
pub fn shown(file: &Path) -> String {
    file.to_string_lossy().replace('\\', "/")
}

/// The folder of a file, which is empty at the root.
pub fn parent(file: &Path) -> &Path {
    file.parent().unwrap_or(folder_of(file))
}
