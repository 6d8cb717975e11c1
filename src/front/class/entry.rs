//! Finds the file that starts a submission. Where that is in doubt, nothing is run.

use std::path::{Path, PathBuf};

use super::Obstacle;
use super::workspace::{Workspace, parent, shown, unsure};
use crate::text::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
    Java,
    C,
    CPlusPlus,
}

impl Language {
    fn of(file: &Path) -> Option<Self> {
        Some(match &*file.extension()?.to_str()?.to_lowercase() {
            "py" => Self::Python,
            "js" | "mjs" => Self::JavaScript,
            "java" => Self::Java,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::CPlusPlus,
            _ => return None,
        })
    }
}

pub fn is_source(file: &Path) -> bool {
    Language::of(file).is_some()
}

pub struct SourceFile {
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
}

impl SourceFile {
    pub fn stem(&self) -> &str {
        self.path
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or_default()
    }

    fn is_script(&self) -> bool {
        matches!(self.language, Language::Python | Language::JavaScript)
    }

    fn is_named_main(&self) -> bool {
        // `main-1.py` may be a later upload of `main.py`.
        let stem = self.stem().to_lowercase();
        ["main", "__main__"].contains(
            &stem.trim_end_matches(|letter: char| {
                letter.is_ascii_digit() || "-() ".contains(letter)
            }),
        )
    }

    pub fn is_test(&self) -> bool {
        let is_test = |name: &str| {
            let name = name.to_lowercase();
            let mut words = name.split(['_', '-', '.', ' ']);
            words.any(|word| ["test", "tests", "conftest"].contains(&word))
        };
        is_test(self.stem())
            || [
                "org.junit",
                "gtest/gtest.h",
                "catch2/",
                "catch.hpp",
                "doctest.h",
            ]
            .iter()
            .any(|sign| self.text.contains(sign))
            || parent(&self.path)
                .iter()
                .any(|folder| folder == "test" || folder == "tests")
    }

    /// Whether it defines `main`, in a language that starts there.
    pub fn has_main(&self) -> bool {
        let is_definition = |line: &str| {
            let before_parenthesis = line
                .split("//")
                .next()
                .and_then(|code| code.split_once('('));
            let words: Vec<&str> = before_parenthesis
                .map_or("", |(before, _)| before)
                .split_whitespace()
                .collect();
            !self.is_script()
                && matches!(
                    words[..],
                    [.., "int" | "void" | "auto" | "int32_t" | "signed", "main"] | ["main"]
                )
                && !words[0].starts_with(['*', '/'])
        };
        self.text.lines().any(is_definition)
    }

    fn imports(&self, other: &Self) -> bool {
        let is_import = |line: &&str| line.contains("import ") || line.contains("require(");
        let mut words =
            self.text.lines().filter(is_import).flat_map(|line| {
                line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            });
        self.path != other.path
            && self.language == other.language
            && words.any(|word| word == other.stem())
    }

    /// Whether it, or a file that it imports, reads the command line.
    fn reads_arguments(&self, sources: &[SourceFile]) -> bool {
        let mut reached = vec![self];
        let mut next = 0;
        while let Some(&source) = reached.get(next) {
            if ["argv", "argparse", "import click", "import typer"]
                .iter()
                .any(|sign| source.text.contains(sign))
            {
                return true;
            }
            let is_new = |other: &&Self| reached.iter().all(|known| known.path != other.path);
            let imported: Vec<&Self> = sources
                .iter()
                .filter(is_new)
                .filter(|other| source.imports(other))
                .collect();
            reached.extend(imported);
            next += 1;
        }
        false
    }
}

/// The submission's source files, without the libraries that it has copied.
pub fn sources(workspace: &Workspace<'_>) -> Vec<SourceFile> {
    const MOST_SOURCES: usize = 300;
    const OTHERS: [&str; 3] = ["node_modules", "CMakeFiles", ".history"];
    let own = workspace.files.iter().filter(|file| {
        !file
            .iter()
            .any(|part| OTHERS.iter().any(|other| part == *other))
    });
    let read = |file: &PathBuf| {
        Some(SourceFile {
            language: Language::of(file)?,
            path: file.clone(),
            text: workspace.text_of(file),
        })
    };
    own.filter_map(read).take(MOST_SOURCES).collect()
}

/// The one that starts the program, among `sources` with the shallowest first.
pub fn entry_point<'a>(
    sources: &'a [SourceFile],
    files: &[PathBuf],
) -> Result<&'a SourceFile, Obstacle> {
    let is_imported = |own: &SourceFile| {
        sources
            .iter()
            .any(|other| other.imports(own) && !other.is_test())
    };
    let is_start = |own: &&SourceFile| match own.is_script() {
        true => own.reads_arguments(sources) && (own.is_named_main() || !is_imported(own)),
        false => own.has_main(),
    };
    let mut starts: Vec<&SourceFile> = sources.iter().filter(is_start).collect();
    if starts.is_empty() {
        // Nothing reads its arguments. It is still run, to tell its author what it does instead.
        starts = sources
            .iter()
            .filter(|own| own.is_script() && !is_imported(own))
            .collect();
    }
    if starts.iter().any(|own| !own.is_test()) {
        starts.retain(|own| !own.is_test());
    }
    // A `main` wins over the files beside and below it, but not over those elsewhere: it may be an old one, or a tool.
    let wins_over = |main: &SourceFile, other: &SourceFile| {
        let is_rival = other.is_named_main() && parent(&other.path) == parent(&main.path);
        other.path == main.path || (other.path.starts_with(parent(&main.path)) && !is_rival)
    };
    if let Some(&main) = starts
        .iter()
        .find(|own| own.is_named_main() && starts.iter().all(|other| wins_over(own, other)))
    {
        return Ok(main);
    }
    match starts[..] {
        [only] => Ok(only),
        [] if files.is_empty() => Err(Obstacle::Unchecked("it has no files".to_owned())),
        [] => {
            let names: Vec<String> = files.iter().take(3).map(|file| shown(file)).collect();
            let among = listed(&names, "and");
            Err(Obstacle::Unchecked(format!(
                "found no program in Python, Java, C, C++ or JavaScript; its first files are {among}"
            )))
        }
        _ => Err(unsure(
            &starts
                .iter()
                .map(|own| own.path.clone())
                .collect::<Vec<_>>(),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start(files: &[(&str, &str)]) -> String {
        let source = |&(name, text): &(&str, &str)| SourceFile {
            path: name.into(),
            language: Language::of(name.as_ref()).unwrap(),
            text: text.to_owned(),
        };
        let sources: Vec<SourceFile> = files.iter().map(source).collect();
        match entry_point(&sources, &[]) {
            Ok(found) => shown(&found.path),
            Err(_) => "unsure".to_owned(),
        }
    }

    #[test]
    fn the_entry_point_is_found_or_is_in_doubt() {
        let cases: [(&[(&str, &str)], &str); 12] = [
            (
                &[("final.py", "sys.argv"), ("old/main.py", "sys.argv")],
                "unsure",
            ),
            (
                &[("main-1.py", "sys.argv"), ("main.py", "sys.argv")],
                "unsure",
            ),
            (
                &[("solver.py", ""), ("test.py", "import solver, argparse")],
                "test.py",
            ),
            (
                &[
                    ("main.py", "from solver import run"),
                    ("solver.py", "sys.argv"),
                ],
                "main.py",
            ),
            (
                &[
                    ("main.py", "print('Hi, PyCharm')"),
                    ("hw.py", "import board\nsys.argv"),
                    ("board.py", ""),
                ],
                "hw.py",
            ),
            (
                &[
                    ("gui.py", "import main"),
                    ("main.py", "sys.argv"),
                    ("old/main.py", "sys.argv"),
                ],
                "main.py",
            ),
            (
                &[("contest.py", "sys.argv"), ("test_it.py", "import contest")],
                "contest.py",
            ),
            (&[("a.py", "input()")], "a.py"),
            (&[("v1.py", "sys.argv"), ("v2.py", "sys.argv")], "unsure"),
            (
                &[("a/main.py", "sys.argv"), ("b/main.py", "sys.argv")],
                "unsure",
            ),
            (
                &[
                    ("A.java", "// void main(\nclass A {}"),
                    ("B.java", "  public static void main (String[] a) {"),
                ],
                "B.java",
            ),
            (
                &[
                    ("a.c", "int domain(void);"),
                    ("b.c", "int\nmain(int argc, char **argv)"),
                ],
                "b.c",
            ),
        ];
        for (files, found) in cases {
            assert_eq!(start(files), found, "{files:?}");
        }
    }
}
