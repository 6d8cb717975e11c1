//! Runs students' programs: confined, within a time, and with the grader's own failures told apart from theirs.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use ahash::AHashSet;

use super::access::{self, Python};
use crate::control::{Control, Stop};
use crate::host::folder::{cause, cause_of_no_start};
use crate::host::{Confinement, Launch, Received, Scratch, confinement};
use crate::text::{Fault, quoted};

/// A program that prints more bytes than this is killed.
const MOST_OUTPUT: usize = 256 << 20;
const POLL: Duration = Duration::from_millis(20);
/// For a compiler, and for the first start of a tool.
pub const TOOL_TIMEOUT: Duration = Duration::from_secs(120);
pub const USUAL_PYTHONS: &[&str] = if cfg!(windows) {
    &["py", "python"]
} else {
    &["python3", "python"]
};

/// A command, and where it runs.
#[derive(Clone, Default)]
pub struct Invocation {
    pub words: Vec<String>,
    pub folder: PathBuf,
    /// The scratch folders that it may use.
    pub writable: Vec<PathBuf>,
    pub python_path: Vec<PathBuf>,
    pub variables: Vec<(&'static str, String)>,
    /// Whether a read of its input waits. Otherwise the input is empty.
    pub has_open_input: bool,
}

pub enum Ending {
    /// With its status, unless a signal has ended it, and the end of its standard error.
    Exited(Option<i32>, String),
    TimedOut,
    TooMuchOutput,
    NotStarted(String),
}

struct Walls {
    readable: Vec<PathBuf>,
    environment: Vec<(OsString, OsString)>,
}

pub struct Sandbox<'a> {
    pub control: &'a Control,
    /// `None` where the programs are trusted.
    walls: Option<Walls>,
    /// The name by which Python was found, and the program behind that.
    python: Option<(String, String)>,
    /// Each run holds it for reading, so a writer runs alone.
    gate: RwLock<()>,
    tried_tools: Mutex<AHashSet<String>>,
    /// Reports progress.
    on_poll: &'a (dyn Fn() -> Result<(), Stop> + Sync),
}

impl<'a> Sandbox<'a> {
    /// A sandbox without walls.
    pub fn new(control: &'a Control, on_poll: &'a (dyn Fn() -> Result<(), Stop> + Sync)) -> Self {
        Self {
            control,
            walls: None,
            python: None,
            gate: RwLock::default(),
            tried_tools: Mutex::default(),
            on_poll,
        }
    }

    /// Finds the first of `pythons`. With `private` paths, it then confines all that it runs.
    pub fn set_up(
        &mut self,
        pythons: &[&str],
        command: &[String],
        private: Option<&[PathBuf]>,
    ) -> Result<(), Fault> {
        let mut python = None;
        for &name in pythons {
            let mut answer = Vec::new();
            let question = Invocation {
                words: [name, "-c", Python::QUESTION].map(str::to_owned).into(),
                ..Invocation::default()
            };
            self.run_within(None, &question, TOOL_TIMEOUT, &mut |bytes| {
                answer.extend(bytes)
            })?;
            python = Python::read(&answer);
            if let Some(found) = &python {
                self.python = Some((name.to_owned(), found.executable.clone()));
                break;
            }
        }
        if let Some(private) = private {
            confinement::check().map_err(|why| {
                Fault::new(format!("submissions cannot be confined here: {why}"))
                    .help("`--trust` runs them with your rights; use it in a container or a spare account")
            })?;
            self.walls = Some(Walls {
                readable: access::readable(python.as_ref(), command, private),
                environment: access::environment(python.as_ref()),
            });
        }
        Ok(())
    }

    pub fn is_confined(&self) -> bool {
        self.walls.is_some()
    }

    /// Stops the whole run for a failure that is no student's.
    pub fn fail(&self, fault: Fault) -> Stop {
        self.control.fail(fault);
        Stop::Failed
    }

    pub fn scratch(&self) -> Result<Scratch, Stop> {
        Scratch::new()
            .map_err(|error| self.fail(cause(&error).during("cannot make a scratch folder")))
    }

    /// The Python that was found, once it is known to work.
    pub fn python(&self) -> Result<String, Stop> {
        let missing = || {
            self.fail(
                Fault::new("cannot find a Python to run the submissions with")
                    .help("install it, or put it on the PATH"),
            )
        };
        let (_, executable) = self.python.as_ref().ok_or_else(missing)?;
        self.tool(executable, Some("-csorted"))
    }

    /// The program to start for `name`, once it is known to work. Only a `sure_option` is sure to make it succeed.
    pub fn tool(&self, name: &str, sure_option: Option<&str>) -> Result<String, Stop> {
        if self.is_confined()
            && self
                .python
                .as_ref()
                .is_some_and(|(own, executable)| own == name && executable != name)
        {
            return self.python();
        }
        let mut tried = self
            .tried_tools
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if tried.contains(name) {
            return Ok(name.to_owned());
        }
        let scratch = self.scratch()?;
        let trial = Invocation {
            words: vec![
                name.to_owned(),
                sure_option.unwrap_or("--version").to_owned(),
            ],
            folder: scratch.path().to_owned(),
            writable: vec![scratch.path().to_owned()],
            ..Invocation::default()
        };
        let trouble = |walls| {
            Ok(
                match self.run_within(walls, &trial, TOOL_TIMEOUT, &mut |_| ())? {
                    Ending::Exited(Some(0), _) => None,
                    Ending::Exited(_, errors) => Some((true, last_line(&errors))),
                    Ending::NotStarted(why) => Some((false, why)),
                    _ => Some((true, "it does not end".to_owned())),
                },
            )
        };
        if let Some((_, inside)) = trouble(self.walls.as_ref())? {
            match trouble(None)? {
                None => {
                    let fault = Fault::new(format!(
                        "{} does not work in the sandbox: {inside}",
                        quoted(name)
                    ));
                    return Err(self.fail(
                        fault.help("name the program itself, not a launcher; or add `--trust`"),
                    ));
                }
                Some((false, why)) => {
                    return Err(self.fail(Fault::new(format!("cannot start {why}"))));
                }
                Some((true, why)) if sure_option.is_some() => {
                    return Err(
                        self.fail(Fault::new(format!("{} does not work: {why}", quoted(name))))
                    );
                }
                Some(_) => {}
            }
        }
        tried.insert(name.to_owned());
        Ok(name.to_owned())
    }

    /// Makes an `attempt`. If that times out, the load on the machine may be to blame, so it is made again while no
    /// other program runs.
    pub fn patiently<T>(
        &self,
        attempt: impl Fn() -> Result<(Ending, T), Stop>,
    ) -> Result<(Ending, T), Stop> {
        let shared = self.gate.read();
        let first = attempt()?;
        drop(shared);
        if !matches!(first.0, Ending::TimedOut) {
            return Ok(first);
        }
        let _alone = self.gate.write();
        attempt()
    }

    /// Gives its output to `take`. The last of its writable folders is its home, and holds its temporary files.
    pub fn run(
        &self,
        invocation: &Invocation,
        timeout: Duration,
        take: &mut dyn FnMut(&[u8]),
    ) -> Result<Ending, Stop> {
        self.run_within(self.walls.as_ref(), invocation, timeout, take)
    }

    fn run_within(
        &self,
        walls: Option<&Walls>,
        invocation: &Invocation,
        timeout: Duration,
        take: &mut dyn FnMut(&[u8]),
    ) -> Result<Ending, Stop> {
        (self.on_poll)()?;
        let launch = launch(walls, invocation);
        let deadline = self.control.now() + timeout;
        let mut process = match self.control.host().programs.start(&launch) {
            Ok(process) => process,
            Err(error) => {
                let fault = cause_of_no_start(&error).during(quoted(&launch.program));
                return match is_the_programs_fault(&error) {
                    true => Ok(Ending::NotStarted(fault.message().to_owned())),
                    false => Err(self.fail(fault.during("cannot start a program"))),
                };
            }
        };
        if !invocation.has_open_input {
            process.close_input();
        }
        let mut printed = 0;
        loop {
            (self.on_poll)()?;
            match process.receive(POLL) {
                Received::Ended(status) => return Ok(Ending::Exited(status, process.errors())),
                _ if self.control.now() > deadline => return Ok(Ending::TimedOut),
                Received::Output(_) if printed > MOST_OUTPUT => return Ok(Ending::TooMuchOutput),
                Received::Output(bytes) => {
                    printed += bytes.len();
                    take(&bytes);
                }
                Received::Nothing => {}
            }
        }
    }
}

fn launch(walls: Option<&Walls>, invocation: &Invocation) -> Launch {
    let mut environment = walls
        .map(|walls| walls.environment.clone())
        .unwrap_or_default();
    let mut set = |name: &str, value: OsString| environment.push((name.into(), value));
    // On Windows, Python would fail to print a letter that is not in the system's code page.
    set("PYTHONIOENCODING", "utf-8".into());
    let inherited = std::env::var_os("PYTHONPATH").filter(|paths| !paths.is_empty());
    let python_path = invocation
        .python_path
        .iter()
        .cloned()
        .chain(inherited.iter().flat_map(std::env::split_paths));
    set(
        "PYTHONPATH",
        std::env::join_paths(python_path).unwrap_or_default(),
    );
    for (name, value) in &invocation.variables {
        set(name, value.into());
    }
    if let Some(home) = invocation.writable.last().filter(|_| walls.is_some()) {
        ["HOME", "TMPDIR"]
            .into_iter()
            .for_each(|name| set(name, home.into()));
    }
    Launch {
        program: invocation.words[0].clone(),
        arguments: invocation.words[1..].to_vec(),
        folder: invocation.folder.clone(),
        is_asked: false,
        environment,
        confinement: walls.map(|walls| Confinement {
            readable: walls.readable.clone(),
            writable: invocation.writable.clone(),
        }),
    }
}

/// A file that is missing or is no program, as against a machine that has run out of something.
fn is_the_programs_fault(error: &std::io::Error) -> bool {
    /// ENOEXEC and ELOOP, or Windows's ERROR_BAD_EXE_FORMAT.
    #[cfg(unix)]
    const NO_PROGRAM: &[i32] = &[libc::ENOEXEC, libc::ELOOP];
    #[cfg(not(unix))]
    const NO_PROGRAM: &[i32] = &[193];
    matches!(
        error.kind(),
        ErrorKind::NotFound
            | ErrorKind::PermissionDenied
            | ErrorKind::NotADirectory
            | ErrorKind::InvalidInput
    ) || error
        .raw_os_error()
        .is_some_and(|code| NO_PROGRAM.contains(&code))
}

/// The line of a program's standard error that says the most: the last, before any of Java's or Node's `at` lines.
pub fn last_line(errors: &str) -> String {
    let plain = anstream::adapter::strip_str(errors).to_string();
    let is_telling = |line: &&str| {
        !line.is_empty()
            && !["at ", "... ", "Node.js v", "}"]
                .iter()
                .any(|start| line.starts_with(start))
    };
    plain
        .lines()
        .map(str::trim)
        .rfind(is_telling)
        .unwrap_or_default()
        .chars()
        .take(200)
        .collect()
}

pub fn is_python(program: &str) -> bool {
    let name = Path::new(program)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    name.starts_with("python") || name.starts_with("pypy")
}
