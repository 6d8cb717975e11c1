//! A class of submissions, from the download to the gradebook. `grade` and `audit` each bring a [`Marker`].
//!
//! | step | files |
//! | --- | --- |
//! | list the submissions | `members`, `naming`, `download` |
//! | copy one, and find its program | `unpacking`, `workspace`, `entry`, `building` |
//! | run it | `access`, `sandbox` |
//! | write the marks | `sheet`, `gradebooks`, `outputs` |

mod access;
mod building;
mod download;
mod entry;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod gradebooks;
mod members;
mod naming;
mod outputs;
mod sandbox;
mod sheet;
mod summary;
mod unpacking;
mod workspace;

pub use building::{Built, build};
pub use sandbox::{Ending, Invocation, Sandbox, USUAL_PYTHONS, last_line};
pub use workspace::{Workspace, only_shallowest, parent, unsure};

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use self::download::Submission;
use self::members::Member;
use self::outputs::Outputs;
use super::Status;
use super::arguments::ClassOptions;
use super::terminal::Terminal;
use crate::control::{Control, Stop};
use crate::host::folder::{cause, unwritable};
use crate::render::markdown::escaped;
use crate::report::{Report, Tone};
use crate::script::Console;
use crate::text::{Fault, counted, quoted};

/// Judges one submission.
pub trait Marker: Sync {
    /// The form of the command line.
    const NAME: &'static str;
    /// The sheet's columns for [`Marked::cells`].
    const COLUMNS: &'static [&'static str];

    /// What starts a submission. Empty if the marker finds that out.
    fn command(&self) -> &[String];

    /// The Python that the teacher has chosen.
    fn python(&self) -> Option<&str> {
        None
    }

    /// The teacher's files that no submission may read.
    fn private(&self) -> &[PathBuf] {
        &[]
    }

    /// The cells of a submission that was not run.
    fn blank_cells(&self) -> Vec<String> {
        vec![String::new(); Self::COLUMNS.len()]
    }

    fn mark(&self, workspace: &Workspace<'_>) -> Result<Marked, Obstacle>;
}

pub struct Marked {
    pub verdict: &'static str,
    /// [`Tone::Good`] only if the submission is right.
    pub tone: Tone,
    /// Out of 100. `None` where the teacher must look at it.
    pub score: Option<f64>,
    /// For the table of the class.
    pub why: String,
    /// What has kept it from running, for the teacher.
    pub problem: String,
    pub cells: Vec<String>,
    /// What follows the submission's name and verdict.
    pub report: Report,
    /// Markdown for its author, without a title.
    pub page: String,
}

/// Why a submission has no marks.
pub enum Obstacle {
    /// The reason concerns this submission alone.
    Unchecked(String),
    /// The grader has failed, which stops the run.
    Own(Fault),
    Stopped(Stop),
}

impl Obstacle {
    fn of_scratch_copy(error: &std::io::Error) -> Self {
        Self::Own(crate::host::folder::cause(error).during("cannot write a scratch copy"))
    }
}

impl From<Stop> for Obstacle {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Marks the submissions that `--each` names. Without any, it marks the user's own program where it is.
pub fn mark_all<M: Marker>(
    marker: &M,
    options: &ClassOptions,
    threads: usize,
    control: &Control,
    terminal: &mut Terminal,
) -> Result<Status, Fault> {
    let is_class = !options.each.is_empty();
    let (submissions, notes) = match is_class {
        true => download::submissions(&options.each)?,
        false => (
            vec![Submission::named(marker.command().join(" "), Vec::new())],
            Report::new(),
        ),
    };
    let starter = options
        .with
        .as_deref()
        .map(starter_files)
        .transpose()?
        .unwrap_or_default();
    let outputs = Outputs::checked(
        options,
        M::COLUMNS,
        &submissions,
        control.host().working_folder(),
    )?;

    let marked: Vec<OnceLock<Marked>> = submissions.iter().map(|_| OnceLock::new()).collect();
    let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let on_poll = || {
        control.advance(
            "submissions",
            done.load(Ordering::Relaxed) as u64,
            Some(submissions.len() as u64),
        )
    };
    let mut sandbox = Sandbox::new(control, &on_poll);
    if is_class {
        set_up(&mut sandbox, marker, options, &submissions)
            .map_err(|fault| control.take_failure().unwrap_or(fault))?;
    }
    terminal.remarks(&notes);
    terminal.begin(M::NAME, false);

    // Each thread takes a whole submission, so that Ctrl-C leaves few half done.
    let work = || loop {
        let index = taken.fetch_add(1, Ordering::Relaxed);
        let Some(submission) = submissions.get(index).filter(|_| control.check().is_ok()) else {
            return;
        };
        let workspace = match is_class {
            true => Workspace::copy_of(submission, &starter, &sandbox),
            false => Ok(Workspace::in_place(&sandbox)),
        };
        let own = match workspace.and_then(|workspace| marker.mark(&workspace)) {
            Ok(own) => own,
            Err(Obstacle::Unchecked(problem)) => unchecked(problem, marker.blank_cells()),
            Err(Obstacle::Own(fault)) => return control.fail(fault),
            Err(Obstacle::Stopped(Stop::Interrupted | Stop::Failed)) => return,
            Err(Obstacle::Stopped(stop)) => return control.fail(stop.into()),
        };
        marked[index].get_or_init(|| with_hint(own, &sandbox, marker.blank_cells()));
        done.fetch_add(1, Ordering::Relaxed);
    };
    match control.pool(threads.min(submissions.len())) {
        Some(pool) => drop(pool.broadcast(|_| work())),
        None => work(),
    }

    let marked: Vec<Option<Marked>> = marked.into_iter().map(OnceLock::into_inner).collect();
    let failure = control.take_failure();
    summary::print(M::NAME, &submissions, &marked, terminal);
    let written = outputs.write(&submissions, &marked);
    let count = marked.iter().flatten().count();
    if count < submissions.len() && (is_class || failure.is_none()) {
        let warning = format!(
            "stopped, with {count} of {} marked",
            counted(submissions.len(), "submission")
        );
        terminal.remarks(&Report::new().warning(warning));
    }
    written?;
    match failure {
        Some(fault) => Err(fault),
        None if count < submissions.len() => Ok(Status::Interrupted),
        None => Ok(Status::of(
            marked.iter().flatten().all(|own| own.tone == Tone::Good),
        )),
    }
}

fn starter_files(folder: &Path) -> Result<Vec<Member>, Fault> {
    let name = folder.to_string_lossy();
    let listed = if members::is_zip(&name) {
        members::in_zip_file(folder).map(download::unwrapped)
    } else {
        members::in_folder(folder)
    };
    listed.map_err(|error| cause(&error).during(format!("cannot read {}", quoted(&name))))
}

fn set_up(
    sandbox: &mut Sandbox<'_>,
    marker: &impl Marker,
    options: &ClassOptions,
    submissions: &[Submission],
) -> Result<(), Fault> {
    let command = marker.command();
    let program = command.first().map(String::as_str);
    if let Some(missing) =
        program.filter(|program| Path::new(program).is_absolute() && !Path::new(program).exists())
    {
        return Err(Fault::new(format!(
            "there is no program {}",
            quoted(missing)
        )));
    }
    let own_python = marker
        .python()
        .or(program.filter(|program| sandbox::is_python(program)));
    let pythons = own_python
        .as_ref()
        .map_or(USUAL_PYTHONS, std::slice::from_ref);

    // A word such as `../run.sh` names a file beside the submissions.
    let origins = submissions.iter().filter_map(|own| own.folder.as_deref());
    let beside = origins.flat_map(|origin| {
        command
            .iter()
            .filter(|word| word.starts_with(".."))
            .filter_map(|word| origin.join(word).canonicalize().ok())
    });
    let named: Vec<String> = command
        .iter()
        .cloned()
        .chain(beside.map(|path| path.to_string_lossy().into_owned()))
        .collect();
    let outputs = [
        &options.csv,
        &options.feedback,
        &options.moodle,
        &options.canvas,
        &options.gradescope,
    ];
    let mut private = vec![PathBuf::from("."), std::env::temp_dir()];
    private.extend(
        options
            .each
            .iter()
            .chain(marker.private())
            .chain(outputs.into_iter().flatten())
            .cloned(),
    );
    sandbox.set_up(pythons, &named, (!options.trust).then_some(&private))
}

fn unchecked(problem: String, cells: Vec<String>) -> Marked {
    Marked {
        verdict: "unchecked",
        tone: Tone::Strong,
        score: None,
        why: problem.clone(),
        cells,
        report: Report::new(),
        page: format!("This submission has no score: {}.\n", escaped(&problem)),
        problem,
    }
}

/// Libraries that students take for granted. If one is missing, that is a fault of this machine.
const COMMON_LIBRARIES: [&str; 12] = [
    "numpy",
    "scipy",
    "pandas",
    "matplotlib",
    "pygame",
    "tqdm",
    "colorama",
    "termcolor",
    "networkx",
    "numba",
    "rich",
    "click",
];

/// The common library whose absence an error tells of.
pub fn missing_library(error: &str) -> Option<&'static str> {
    COMMON_LIBRARIES
        .into_iter()
        .find(|name| error.contains(&format!("No module named '{name}'")))
}

pub fn may_be_the_sandboxs_doing(error: &str) -> bool {
    const SIGNS: [&str; 8] = [
        "Permission denied",
        "PermissionError",
        "not permitted",
        "AccessDenied",
        "EACCES",
        "MemoryError",
        "bad_alloc",
        "File too large",
    ];
    SIGNS.iter().any(|sign| error.contains(sign))
}

/// A right program may fail only because of where it is run, and the teacher must hear of that.
fn with_hint(mut marked: Marked, sandbox: &Sandbox<'_>, blank_cells: Vec<String>) -> Marked {
    if let Some(name) = missing_library(&marked.problem) {
        return unchecked(
            format!("it needs `{name}`, which this Python lacks; install that, and mark it again"),
            blank_cells,
        );
    }
    if sandbox.is_confined() && may_be_the_sandboxs_doing(&marked.problem) {
        marked.problem +=
            "; the sandbox may have refused this, so read the program, and then try `--trust`";
    }
    marked
}

pub fn advise_replace(refusal: Fault) -> Fault {
    refusal.help("choose another name, or add `--replace`")
}

pub fn make_folder(path: &Path) -> Result<(), Fault> {
    std::fs::create_dir_all(path).map_err(|error| unwritable(&path.to_string_lossy(), &error))
}
