//! From the paths after `--each` to the submissions: folders, zips, and the downloads of a whole class.

use std::path::{Path, PathBuf};

use super::members::{self, Member, is_zip};
use super::naming::{self, GRADESCOPE_LIST, Gradescope, Label, Platform, Student};
use crate::host::folder::{cause, folder_of};
use crate::report::Report;
use crate::text::{Fault, decode, distinct, listed, quoted};

pub struct Submission {
    /// No other submission has it.
    pub name: String,
    pub students: Vec<Student>,
    pub platform: Option<Platform>,
    pub members: Vec<Member>,
    /// The folder that the command line names, if it is one.
    pub folder: Option<PathBuf>,
}

impl Submission {
    pub fn named(name: String, members: Vec<Member>) -> Self {
        let students = vec![Student {
            name: name.clone(),
            id: String::new(),
        }];
        Self {
            name,
            students,
            platform: None,
            members,
            folder: None,
        }
    }

    /// Who handed it in.
    pub fn authors(&self) -> String {
        let names: Vec<&str> = self.students.iter().map(|student| &*student.name).collect();
        names.join(", ")
    }
}

/// The submissions, and a note on what was skipped.
pub fn submissions(paths: &[PathBuf]) -> Result<(Vec<Submission>, Report), Fault> {
    let paths = distinct(paths.iter().map(PathBuf::as_path));
    let mut class = Class::default();
    // The shell may have replaced a download by all that is in it.
    let mut loose = Vec::new();
    for &path in &paths {
        let (name, shown) = (name_of(path), path.to_string_lossy());
        let unreadable = |error| cause(&error).during(format!("cannot read {}", quoted(&shown)));
        let is_folder = path.metadata().map_err(unreadable)?.is_dir();
        let is_in_export =
            name.starts_with("submission_") && folder_of(path).join(GRADESCOPE_LIST).is_file();
        if naming::moodle(&name).is_some()
            || is_in_export
            || (!is_folder && naming::canvas(&name).is_some())
        {
            match is_folder {
                true => loose.extend(under(&name, members::in_folder(path).map_err(unreadable)?)),
                false => loose.push(Member::of_file(path, vec![name])),
            }
            if is_in_export {
                let list = folder_of(path).join(GRADESCOPE_LIST);
                loose.push(Member::of_file(&list, vec![GRADESCOPE_LIST.to_owned()]));
            }
            continue;
        }
        let members = match (is_folder, is_zip(&name)) {
            (true, _) => members::in_folder(path).map_err(unreadable)?,
            (false, true) if paths.len() == 1 => members::in_zip_file(path).map_err(unreadable)?,
            // Among several, a damaged zip is one student's trouble.
            (false, true) => members::in_zip_file(path)
                .unwrap_or_else(|_| vec![Member::of_file(path, vec![name.clone()])]),
            (false, false) => {
                class.skipped.push(shown.into_owned());
                continue;
            }
        };
        let inner = unwrapped(members.clone());
        if class.add_download(&inner)? || (paths.len() == 1 && class.add_folders(&inner)) {
            continue;
        }
        let is_unique = paths.iter().filter(|other| name_of(other) == name).count() == 1;
        let name = if is_unique { name } else { shown.into_owned() };
        class.submissions.push(Submission {
            folder: is_folder.then(|| path.to_owned()),
            ..Submission::named(
                if is_folder {
                    name
                } else {
                    without_ending(&name)
                },
                members,
            )
        });
    }
    class.add_download(&loose)?;
    class.finish()
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

fn without_ending(name: &str) -> String {
    name.rsplit_once('.')
        .map_or(name, |(stem, _)| stem)
        .to_owned()
}

fn under(folder: &str, mut members: Vec<Member>) -> Vec<Member> {
    members
        .iter_mut()
        .for_each(|member| member.path.insert(0, folder.to_owned()));
    members
}

fn tops(members: &[Member]) -> Vec<&str> {
    let mut tops: Vec<&str> = members.iter().map(|member| &*member.path[0]).collect();
    tops.sort_unstable();
    tops.dedup();
    tops
}

/// Without the folders that hold everything, as Gradescope's `assignment_1_export` does.
pub fn unwrapped(mut members: Vec<Member>) -> Vec<Member> {
    while let [only] = tops(&members)[..]
        && naming::moodle(only).is_none()
        && members.iter().all(|member| member.path.len() > 1)
    {
        members
            .iter_mut()
            .for_each(|member| drop(member.path.remove(0)));
    }
    members
}

#[derive(Default)]
struct Class {
    submissions: Vec<Submission>,
    skipped: Vec<String>,
}

impl Class {
    /// Returns false, and adds nothing, if these files are no platform's download.
    fn add_download(&mut self, members: &[Member]) -> Result<bool, Fault> {
        const LARGEST_LIST: u64 = 1 << 30;
        let tops = tops(members);
        let count =
            |read: fn(&str) -> Option<Label>| tops.iter().filter_map(|top| read(top)).count();
        type Labeller = Box<dyn Fn(&str) -> Option<Label>>;
        let label: Labeller = if let Some(list) = members
            .iter()
            .find(|member| member.path == [GRADESCOPE_LIST])
        {
            let export = Gradescope::read(&decode(
                &list.read(LARGEST_LIST).map_err(|error| cause(&error))?,
            )?)?;
            Box::new(move |name| export.label(name))
        } else if count(naming::moodle) > 0 {
            Box::new(naming::moodle)
        } else if 2 * count(naming::canvas) > tops.len() && !has_plain_source(members) {
            Box::new(naming::canvas)
        } else {
            return Ok(false);
        };
        let first = self.submissions.len();
        for member in members
            .iter()
            .filter(|member| member.path != [GRADESCOPE_LIST])
        {
            let Some(Label {
                platform,
                submission: name,
                students,
                file,
            }) = label(&member.path[0])
            else {
                self.skipped.push(member.path[0].clone());
                continue;
            };
            let index = self.submissions[first..]
                .iter()
                .rposition(|own| own.name == name)
                .unwrap_or_else(|| {
                    self.submissions.push(Submission {
                        name,
                        students,
                        platform: Some(platform),
                        members: Vec::new(),
                        folder: None,
                    });
                    self.submissions.len() - first - 1
                });
            let mut member = member.clone();
            match file.is_empty() && member.path.len() > 1 {
                true => drop(member.path.remove(0)),
                false if file.is_empty() => {}
                false => member.path[0] = file,
            }
            self.submissions[first + index].members.push(member);
        }
        if let [only] = &self.submissions[first..]
            && only.platform == Some(Platform::Canvas)
            && only
                .members
                .iter()
                .filter(|member| is_zip(&member.path[0]))
                .count()
                > 1
        {
            return Err(Fault::new(format!(
                "the zips named {} could be one student's in Canvas, or several students'",
                quoted(&format!("{}_…", only.name))
            ))
            .help("put each student's files in a folder of their own"));
        }
        self.submissions[first..]
            .iter_mut()
            .filter(|own| own.platform == Some(Platform::Canvas))
            .for_each(restore_names);
        self.submissions[first..].sort_by_cached_key(|own| own.authors().to_lowercase());
        Ok(true)
    }

    /// Takes files for a class if they are folders or zips that each hold a program, and are not one program's parts.
    fn add_folders(&mut self, members: &[Member]) -> bool {
        const PARTS: [&str; 12] = [
            "src", "source", "code", "lib", "include", "test", "tests", "bin", "build", "out",
            "old", "tools",
        ];
        let is_program = |member: &&Member| {
            member
                .path
                .last()
                .is_some_and(|name| is_zip(name) || super::entry::is_source(Path::new(name)))
        };
        let is_packed = |member: &Member| member.path.len() > 1 || is_zip(&member.path[0]);
        let programs: Vec<Member> = members.iter().filter(is_program).cloned().collect();
        let is_part = |top: &&str| PARTS.contains(&&*top.to_lowercase());
        let names = tops(&programs);
        if names.len() < 2 || names.iter().any(is_part) || !programs.iter().all(is_packed) {
            return false;
        }
        let (packed, loose): (Vec<Member>, Vec<_>) = members.iter().cloned().partition(is_packed);
        self.skipped
            .extend(tops(&loose).into_iter().map(str::to_owned));
        for top in tops(&packed)
            .into_iter()
            .filter(|top| !top.starts_with('.'))
        {
            let mut own: Vec<Member> = members
                .iter()
                .filter(|member| member.path[0] == top)
                .cloned()
                .collect();
            own.iter_mut()
                .filter(|member| member.path.len() > 1)
                .for_each(|member| drop(member.path.remove(0)));
            let name = if is_zip(top) {
                without_ending(top)
            } else {
                top.to_owned()
            };
            self.submissions.push(Submission::named(name, own));
        }
        true
    }

    fn finish(self) -> Result<(Vec<Submission>, Report), Fault> {
        if self.submissions.is_empty() {
            return Err(
                Fault::new("`--each` takes folders and zips, and found no submission")
                    .help("give the download of a class, or a folder for each student"),
            );
        }
        let mut seen = ahash::AHashSet::new();
        for own in &self.submissions {
            let ids = own.students.iter().filter(|student| !student.id.is_empty());
            let mut keys = ids
                .map(|student| (true, &student.id))
                .chain([(false, &own.name)]);
            if !keys.all(|key| seen.insert(key)) {
                return Err(Fault::new(format!(
                    "there are two submissions of {}",
                    quoted(&own.authors())
                ))
                .help("grade one at a time; the later run updates the row"));
            }
        }
        let notes = match &distinct(self.skipped)[..] {
            [] => Report::new(),
            names => Report::new().note(format!(
                "skipped as no submission: {}",
                listed(names, "and")
            )),
        };
        Ok((self.submissions, notes))
    }
}

/// A student's own files, such as `board_3_4_small.txt`, can look like Canvas's. Their program does not.
fn has_plain_source(members: &[Member]) -> bool {
    let is_source = |name: &str| super::entry::is_source(Path::new(name));
    let (canvas, plain): (Vec<&Member>, Vec<_>) = members
        .iter()
        .partition(|member| naming::canvas(&member.path[0]).is_some());
    !canvas
        .iter()
        .any(|member| is_source(&member.path[0]) || is_zip(&member.path[0]))
        && plain.iter().any(|member| is_source(&member.path.join("/")))
}

fn restore_names(submission: &mut Submission) {
    let first_name = |member: &Member| {
        naming::before_upload_number(&member.path[0]).unwrap_or_else(|| member.path[0].clone())
    };
    let names: Vec<String> = submission.members.iter().map(first_name).collect();
    for (member, name) in submission.members.iter_mut().zip(&names) {
        if names.iter().filter(|other| *other == name).count() == 1 {
            member.path[0].clone_from(name);
        }
    }
}
