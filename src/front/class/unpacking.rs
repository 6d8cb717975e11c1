//! Copies a submission into its scratch folder, and unpacks the zips in it.

use std::fs;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::Obstacle;
use super::members::{self, Member, is_zip};
use crate::host::folder::cause;
use crate::text::{bytes, grouped, quoted};

/// The limits for one submission, with all the zips in it.
const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 20_000;
const MOST_NESTED_ZIPS: usize = 4;
const DEEPEST_PATH: usize = 40;

pub struct Unpacker<'a> {
    root: &'a Path,
    bytes_left: u64,
    files_left: usize,
    /// From the root.
    pub files: Vec<PathBuf>,
}

impl<'a> Unpacker<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self {
            root,
            bytes_left: MOST_BYTES,
            files_left: MOST_FILES,
            files: Vec::new(),
        }
    }

    /// Writes `members` below `folder`. A zip becomes a folder of its name. No link is made, so no write can be led
    /// outside.
    pub fn unpack(
        &mut self,
        members: &[Member],
        folder: &Path,
        nesting: usize,
    ) -> Result<(), Obstacle> {
        let refusal = |why: String| Obstacle::Unchecked(format!("it was not unpacked: {why}"));
        self.files_left = (self.files_left.checked_sub(members.len()))
            .ok_or_else(|| refusal(format!("it has more than {} files", grouped(MOST_FILES))))?;
        for member in members {
            let name = member.path.join("/");
            let unreadable = |error: io::Error| {
                refusal(format!("{}: {}", quoted(&name), cause(&error).message()))
            };
            let path = folder.join(
                inside(&member.path)
                    .ok_or_else(|| refusal(format!("the path {} leads outside", quoted(&name))))?,
            );
            if path.iter().count() > DEEPEST_PATH {
                return Err(refusal("its folders are nested too deeply".to_owned()));
            }
            let content = member.read(self.bytes_left).map_err(unreadable)?;
            self.bytes_left = (self.bytes_left.checked_sub(content.len() as u64))
                .ok_or_else(|| refusal(format!("it is larger than {}", bytes(MOST_BYTES))))?;
            if !is_zip(&name) {
                self.write(path, &content, member.is_executable)
                    .map_err(|error| match is_about_the_name(&error) {
                        true => unreadable(error),
                        false => Obstacle::of_scratch_copy(&error),
                    })?;
            } else if nesting < MOST_NESTED_ZIPS {
                let inner = members::in_zip(Box::new(Cursor::new(content))).map_err(unreadable)?;
                // Without its ending, `...zip` would be `..`.
                let stem = path
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .replace('.', "_");
                self.unpack(&inner, &path.with_file_name(stem), nesting + 1)?;
            } else {
                return Err(refusal("its zips are nested too deeply".to_owned()));
            }
        }
        Ok(())
    }

    /// A file that is there already stays, so a student's loose file wins over the same one in a zip or a starter.
    fn write(&mut self, path: PathBuf, content: &[u8], is_executable: bool) -> io::Result<()> {
        let target = self.root.join(&path);
        fs::create_dir_all(target.parent().unwrap_or(self.root))?;
        let mut options = fs::File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if is_executable { 0o700 } else { 0o600 },
        );
        #[cfg(not(unix))]
        let _ = is_executable;
        match options.open(target) {
            Ok(mut file) => {
                io::Write::write_all(&mut file, content).map(|()| self.files.push(path))
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
            Err(error) => Err(error),
        }
    }
}

/// The path, if each of its parts is a plain name.
fn inside(parts: &[String]) -> Option<PathBuf> {
    let is_plain = |part: &String| matches!(Path::new(part).components().collect::<Vec<_>>()[..], [Component::Normal(name)] if name == &**part);
    let is_absolute = parts[0].is_empty() || parts[0].ends_with(':');
    let named = parts.iter().filter(|part| !part.is_empty());
    (!is_absolute && named.clone().all(is_plain)).then(|| named.collect())
}

fn is_about_the_name(error: &io::Error) -> bool {
    use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory
    )
}
