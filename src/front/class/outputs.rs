//! The files that a class's marks go to. The sheets are checked before the long wait. An edited page is kept, and
//! stops nothing else from being written.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use ahash::AHashSet;
use serde_json::json;

use super::super::arguments::ClassOptions;
use super::download::Submission;
use super::gradebooks::Gradebook;
use super::{Marked, advise_replace, make_folder};
use crate::host::Folder;
use crate::host::folder::{ending, folder_of, unwritable};
use crate::render::markdown::escaped;
use crate::render::{Format, json};
use crate::script::Target;
use crate::text::{Fault, quoted};

pub struct Outputs<'a> {
    here: Folder,
    is_forced: bool,
    sheets: Vec<(&'a Path, Gradebook<'a>)>,
    /// For each submission, if they are asked for.
    pages: Vec<PathBuf>,
    gradescope_results: Vec<PathBuf>,
}

impl<'a> Outputs<'a> {
    pub fn checked(
        options: &'a ClassOptions,
        columns: &'a [&'a str],
        submissions: &[Submission],
        here: Folder,
    ) -> Result<Self, Fault> {
        let sheets = [
            (&options.csv, Gradebook::Own(columns)),
            (&options.moodle, Gradebook::Moodle),
            (&options.canvas, Gradebook::Canvas(&options.assignment)),
        ];
        let sheets: Vec<_> = sheets
            .into_iter()
            .filter_map(|(path, book)| Some((path.as_deref()?, book)))
            .collect();
        for &(path, book) in &sheets {
            // Another platform's ids would give the marks to other students.
            if let Some(platform) = book.platform()
                && let Some(stranger) = submissions
                    .iter()
                    .find(|own| own.platform != Some(platform))
            {
                let name = quoted(&stranger.name);
                return Err(Fault::new(format!(
                    "{name} is not from a download of {platform}'s, so its id there is not known"
                )));
            }
            check_folder_of(path)?;
            book.open(path, options.replace)?;
        }
        let stems = file_stems(submissions);
        let files_in = |folder: &Option<PathBuf>, kind: &str| match folder {
            Some(file) if kind == "json" && ending(&file.to_string_lossy()) == kind => {
                match submissions.len() {
                    1 => check_folder_of(file).map(|()| vec![file.clone()]),
                    _ => Err(
                        Fault::new("one `.json` file holds the results of one submission")
                            .help("give `--gradescope` a folder"),
                    ),
                }
            }
            Some(folder) => make_folder(folder).map(|()| {
                stems
                    .iter()
                    .map(|stem| folder.join(format!("{stem}.{kind}")))
                    .collect()
            }),
            None => Ok(Vec::new()),
        };
        let (pages, gradescope_results) = (
            files_in(&options.feedback, "md")?,
            files_in(&options.gradescope, "json")?,
        );
        Ok(Self {
            here,
            is_forced: options.replace,
            sheets,
            pages,
            gradescope_results,
        })
    }

    /// If one file cannot be written, as when a spreadsheet has it open, the others still are.
    pub fn write(
        &self,
        submissions: &[Submission],
        marked: &[Option<Marked>],
    ) -> Result<(), Fault> {
        let done: Vec<(usize, &Submission, &Marked)> = marked
            .iter()
            .enumerate()
            .filter_map(|(index, marked)| Some((index, &submissions[index], marked.as_ref()?)))
            .collect();
        let mut written = Vec::new();
        for &(path, book) in self.sheets.iter().filter(|_| !done.is_empty()) {
            let update = |path: &Path, is_forced| {
                let mut sheet = book.open(path, is_forced)?;
                done.iter()
                    .for_each(|(_, submission, marked)| book.enter(&mut sheet, submission, marked));
                sheet.write(&self.here, path)
            };
            let spare = path.with_extension("new.csv");
            written.push(update(path, self.is_forced).map_err(|fault| {
                match update(&spare, false) {
                    Ok(()) => fault.help(format!(
                        "this run's rows are in {}",
                        quoted(&spare.to_string_lossy())
                    )),
                    Err(_) => fault,
                }
            }));
        }
        for (index, submission, marked) in done {
            let page = format!("# {}\n\n{}", escaped(&submission.authors()), marked.page);
            let is_wanted = |path: &&PathBuf| marked.score.is_some() || !path.exists();
            written.extend(
                self.pages
                    .get(index)
                    .filter(is_wanted)
                    .map(|path| self.write_file(path, &page, Format::Markdown)),
            );
            // Gradescope needs a score, and shows the page beside it.
            if let Some(path) = self.gradescope_results.get(index).filter(is_wanted) {
                let score = marked.score.unwrap_or_default();
                let test = json!({"name": marked.verdict, "score": score, "max_score": 100, "output": page, "output_format": "md"});
                written.push(self.write_file(
                    path,
                    &json::file(&json!({"score": score, "tests": [test]})),
                    Format::Json,
                ));
            }
        }
        let mut failures = written.into_iter().filter_map(Result::err);
        match (failures.next(), failures.count()) {
            (None, _) => Ok(()),
            (Some(first), 0) => Err(first),
            (Some(first), more) => {
                Err(first.during(format!("{} files were not written, such as this", more + 1)))
            }
        }
    }

    fn write_file(&self, path: &Path, content: &str, format: Format) -> Result<(), Fault> {
        let target = Target::at(&self.here, path.to_owned());
        if !self.is_forced {
            target.check(content, format).map_err(advise_replace)?;
        }
        target.write(content, format)
    }
}

fn check_folder_of(file: &Path) -> Result<(), Fault> {
    let obstacle = if file.is_dir() {
        ErrorKind::IsADirectory
    } else if folder_of(file).is_dir() {
        return Ok(());
    } else {
        ErrorKind::NotFound
    };
    Err(unwritable(&file.to_string_lossy(), &obstacle.into()))
}

/// For each submission, a file's name that is safe on every system and that no other has.
fn file_stems(submissions: &[Submission]) -> Vec<String> {
    const LONGEST: usize = 60;
    let mut taken = AHashSet::new();
    let stem = |submission: &Submission| {
        let safe = |letter: char| {
            if letter.is_control() || "/\\:*?\"<>|".contains(letter) {
                '_'
            } else {
                letter
            }
        };
        let shortened = |name: &str| {
            name.trim_start_matches('.')
                .chars()
                .map(safe)
                .take(LONGEST)
                .collect::<String>()
        };
        // It stays the same when the student hands in again.
        let stem = match &submission.students[0] {
            student if student.id.is_empty() => shortened(&submission.name),
            student => format!("{}_{}", shortened(&student.name), shortened(&student.id)),
        };
        let mut numbered = (1..).map(|number| {
            if number == 1 {
                stem.clone()
            } else {
                format!("{stem}-{number}")
            }
        });
        numbered
            .find(|stem| taken.insert(stem.to_lowercase()))
            .expect("the numbers never end")
    };
    submissions.iter().map(stem).collect()
}
