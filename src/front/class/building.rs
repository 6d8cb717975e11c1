//! From a submission's entry point to the command that runs it. Java, C and C++ are built once, in the sandbox.

use std::path::{Path, PathBuf};

use super::Obstacle;
use super::entry::{self, Language, SourceFile};
use super::sandbox::{Ending, Invocation, TOOL_TIMEOUT, last_line};
use super::workspace::{Workspace, parent, shown};
use crate::text::distinct;

/// The command, or why the program does not build.
pub type Built = Result<Invocation, String>;

/// What a compiler says where the choice of files, or a missing library, may be to blame.
const NOT_SURELY_THEIRS: [&str; 5] = [
    "multiple definition",
    "duplicate",
    "undefined reference",
    "No such file",
    "does not exist",
];

/// Also gives the name of the entry point.
pub fn build(workspace: &Workspace<'_>) -> Result<(Built, String), Obstacle> {
    let sources = entry::sources(workspace);
    let main = entry::entry_point(&sources, &workspace.files)?;
    let builder = Builder {
        workspace,
        sources: &sources,
        main,
    };
    let script = |words| workspace.invocation(words, parent(&main.path)).map(Ok);
    let built = match main.language {
        Language::Python => script(builder.python()?),
        Language::JavaScript => script(vec![
            workspace.sandbox.tool("node", Some("--version"))?,
            builder.absolute(&main.path),
        ]),
        Language::Java => builder.java(),
        Language::C | Language::CPlusPlus => builder.native(),
    };
    Ok((built?, shown(&main.path)))
}

struct Builder<'a> {
    workspace: &'a Workspace<'a>,
    sources: &'a [SourceFile],
    main: &'a SourceFile,
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

fn package(source: &SourceFile) -> Option<&str> {
    let line = source
        .text
        .lines()
        .find_map(|line| line.trim().strip_prefix("package "))?;
    line.split(';').next().map(str::trim)
}

impl Builder<'_> {
    fn absolute(&self, file: impl AsRef<Path>) -> String {
        self.workspace
            .path_of(file.as_ref())
            .to_string_lossy()
            .into_owned()
    }

    /// A file with relative imports runs only as a module of its package.
    fn python(&self) -> Result<Vec<String>, Obstacle> {
        let python = self.workspace.sandbox.python()?;
        let is_in_package = self
            .main
            .text
            .lines()
            .any(|line| line.starts_with("from ."));
        Ok(
            match parent(&self.main.path)
                .file_name()
                .filter(|_| is_in_package)
            {
                Some(package) => words(&[
                    &python,
                    "-m",
                    &format!("{}.{}", package.display(), self.main.stem()),
                ]),
                None => vec![python, self.absolute(&self.main.path)],
            },
        )
    }

    /// The sources that could be parts of the program: no test, and no backup such as `Board - Copy.cpp`.
    fn parts(&self) -> impl Iterator<Item = &SourceFile> {
        let is_backup = |own: &SourceFile| own.stem().contains([' ', '(']);
        self.sources
            .iter()
            .filter(move |own| own.path == self.main.path || !(own.is_test() || is_backup(own)))
    }

    fn java(&self) -> Result<Built, Obstacle> {
        let sandbox = self.workspace.sandbox;
        let (javac, java) = (
            sandbox.tool("javac", Some("-version"))?,
            sandbox.tool("java", Some("-version"))?,
        );
        let classes = self.absolute("../classes");
        let class = package(self.main).map_or(self.main.stem().to_owned(), |package| {
            format!("{package}.{}", self.main.stem())
        });
        let root_of = |own: &SourceFile| {
            let levels = package(own).map_or(0, |package| package.split('.').count());
            parent(&own.path)
                .ancestors()
                .nth(levels)
                .unwrap_or(Path::new(""))
                .to_owned()
        };
        let is_input = |own: &&SourceFile| {
            own.language == Language::Java
                && (root_of(own) == root_of(self.main)
                    || parent(&own.path) == parent(&self.main.path))
        };
        self.compile(
            words(&[
                &javac,
                "-J-Xmx1g",
                "-encoding",
                "UTF-8",
                "-proc:none",
                "-nowarn",
                "-d",
                &classes,
            ]),
            self.parts().filter(is_input).collect(),
            words(&[
                &java,
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                &classes,
                &class,
            ]),
        )
    }

    fn native(&self) -> Result<Built, Obstacle> {
        let sandbox = self.workspace.sandbox;
        let program = self.absolute(format!("../program{}", std::env::consts::EXE_SUFFIX));
        let mut compiler = match self.main.language {
            Language::C => {
                vec![sandbox.tool(if cfg!(windows) { "gcc" } else { "cc" }, Some("--version"))?]
            }
            _ => vec![
                sandbox.tool("c++", Some("--version"))?,
                "-std=gnu++2a".to_owned(),
            ],
        };
        let is_header = |file: &&PathBuf| {
            file.extension()
                .is_some_and(|ending| ["h", "hpp", "hh", "tpp"].iter().any(|own| ending == *own))
        };
        let headers: Vec<&PathBuf> = self.workspace.files.iter().filter(is_header).collect();
        compiler.extend(words(&["-O1", "-w", "-o", &program]));
        compiler.extend(distinct(
            headers
                .iter()
                .map(|file| format!("-I{}", self.absolute(parent(file)))),
        ));

        let included = self.included_names(&headers);
        self.alias_headers(&headers, &included)?;

        let is_included = |own: &SourceFile| included.iter().any(|name| own.path.ends_with(name));
        let is_part = |own: &&SourceFile| {
            matches!(own.language, Language::C | Language::CPlusPlus)
                && !own.has_main()
                && !is_included(own)
        };
        // An old copy in another folder would define everything twice.
        let beside_main = |own: &SourceFile| {
            parent(&self.main.path).join(own.path.file_name().unwrap_or_default())
        };
        let is_old_copy = |own: &SourceFile| {
            own.path != beside_main(own) && self.workspace.files.contains(&beside_main(own))
        };
        let inputs = self
            .parts()
            .filter(is_part)
            .filter(|own| !is_old_copy(own))
            .chain([self.main]);
        self.compile(compiler, inputs.collect(), vec![program])
    }

    /// The file names in each `#include "…"`.
    fn included_names(&self, headers: &[&PathBuf]) -> Vec<String> {
        let texts = headers
            .iter()
            .map(|file| self.workspace.text_of(file))
            .chain(self.parts().map(|own| own.text.clone()));
        let name_in = |line: &str| {
            Some(
                line.trim()
                    .strip_prefix("#include")?
                    .split('"')
                    .nth(1)?
                    .rsplit(['/', '\\'])
                    .next()?
                    .to_owned(),
            )
        };
        texts
            .flat_map(|text| text.lines().filter_map(name_in).collect::<Vec<_>>())
            .collect()
    }

    /// On Windows and macOS, `board.h` finds `Board.h`.
    fn alias_headers(&self, headers: &[&PathBuf], included: &[String]) -> Result<(), Obstacle> {
        for header in headers {
            let own = header.file_name().unwrap_or_default();
            for name in included
                .iter()
                .filter(|name| own.eq_ignore_ascii_case(name))
            {
                let alias = self.workspace.path_of(&header.with_file_name(name));
                if !alias.exists() {
                    self.write(&alias, &format!("#include \"{}\"\n", own.display()))?;
                }
            }
        }
        Ok(())
    }

    fn write(&self, path: &Path, text: &str) -> Result<(), Obstacle> {
        std::fs::write(path, text).map_err(|error| Obstacle::of_scratch_copy(&error))
    }

    fn compile(
        &self,
        mut compiler: Vec<String>,
        inputs: Vec<&SourceFile>,
        command: Vec<String>,
    ) -> Result<Built, Obstacle> {
        let (workspace, sandbox) = (self.workspace, self.workspace.sandbox);
        for input in inputs {
            // `javac` refuses a byte-order mark, and a comment in a Windows code page.
            self.write(&workspace.path_of(&input.path), &input.text)?;
            compiler.push(self.absolute(&input.path));
        }
        compiler.extend((self.main.language != Language::Java).then(|| "-lm".to_owned()));
        let compilation = workspace.invocation(compiler, parent(&self.main.path))?;
        let (ending, ()) = sandbox
            .patiently(|| Ok((sandbox.run(&compilation, TOOL_TIMEOUT, &mut |_| ())?, ())))?;
        let errors = match ending {
            Ending::Exited(Some(0), _) => {
                return Ok(Ok(Invocation {
                    words: command,
                    ..compilation
                }));
            }
            Ending::Exited(_, errors) | Ending::NotStarted(errors) => workspace.tidied(&errors),
            Ending::TimedOut | Ending::TooMuchOutput => "the compiler does not finish".to_owned(),
        };
        let doubt_in = |line: &str| NOT_SURELY_THEIRS.iter().any(|sign| line.contains(sign));
        let first = errors
            .lines()
            .find(|line| line.contains("error") || doubt_in(line));
        let why = last_line(
            first
                .unwrap_or(&errors)
                .split("; /")
                .next()
                .unwrap_or_default(),
        );
        match doubt_in(&why) {
            true => Err(Obstacle::Unchecked(format!(
                "it could not be built, and may need a command of its own: {why}"
            ))),
            false => Ok(Err(why)),
        }
    }
}
