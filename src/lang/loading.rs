//! Fetches the text that a command names, and reads it so that faults point at the right place.

use std::path::Path;

use super::{Origin, SAVE_MARK, Spanned};
use crate::options::Values;
use crate::text::{Fault, Source, files};
use crate::worlds::{self, Loaded, WorldKind};

/// Reads the file that a script in `folder` names.
pub fn fetch(file: &Spanned, folder: &Path) -> Result<Source, Fault> {
    files::read(&files::resolve(&file.text, folder), &file.text).map_err(|fault| {
        let example = worlds::examples().find(|(_, example)| example.name == file.text);
        let fault = match (example, fault.replacement().map(super::word)) {
            (Some(_), None) => fault.suggest(&format!("@{}", file.text)),
            (_, Some(near)) => fault.suggest(&near),
            (None, None) => fault,
        };
        fault.at(file.span.clone())
    })
}

/// Hands the text of `origin` to `read`. A fault in a block points into the script; one in a file
/// points into the file, and at the file's name in the script.
pub fn with_text<T>(origin: &Origin, folder: &Path, read: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, Fault> {
    match origin {
        Origin::Inline(text, offset) => read(text).map_err(|fault| fault.shifted(*offset)),
        Origin::File(file) => {
            let source = fetch(file, folder)?;
            read(&source.text).map_err(|fault| fault.within(&source).at(file.span.clone()))
        }
        Origin::Example(name) => {
            read(worlds::examples().find(|(_, example)| example.name == *name).map_or("", |(_, example)| example.text))
        }
    }
}

/// A text that fails in its own world is tried in the others, if it is no longer than this.
const SMALL_TEXT: usize = 1 << 17;

/// A position, and the text that makes it.
pub struct Opened {
    pub text: String,
    pub loaded: Loaded,
}

pub fn read(text: &str, world: Option<&'static WorldKind>) -> Result<Opened, Fault> {
    if text.starts_with(SAVE_MARK) {
        let fault = Fault::new("this is a saved session, not a position").at(0..SAVE_MARK.len());
        return Err(fault.help("`source FILE` restores it"));
    }
    let loaded = (world.unwrap_or_else(|| worlds::recognise(text)).read)(text).map_err(|fault| {
        let mut readers = worlds::ALL
            .iter()
            .filter(|other| world.is_none() && text.len() <= SMALL_TEXT && (other.read)(text).is_ok());
        match readers.next() {
            Some(other) => {
                fault.help(format!("if it is a position of the {0} world, write `load FILE as {0}`", other.name))
            }
            None => fault,
        }
    })?;
    Ok(Opened { text: text.to_owned(), loaded })
}

pub fn generate(world: &'static WorldKind, options: &Values, settings: &Values) -> Result<Opened, Fault> {
    let generator = world.generator.as_ref().ok_or_else(|| world.lacks("`new`"))?;
    let mut all = settings.clone();
    options.iter().for_each(|(name, value)| all.push(name, value.clone()));
    // A span would be in a text that the user has never seen.
    read(&(generator.write)(&all)?, Some(world)).map_err(|fault| Fault::new(fault.message()))
}
