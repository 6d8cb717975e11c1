//! Every command that the docs show is run here.
//!
//! A `plyg` block is a script that must succeed. A `transcript` block must stand in a snapshot, word for
//! word. In a `console` block, each `$ plyground` line is run, and must print the lines after it. A command
//! within a sentence is run if it is whole, and otherwise must at least parse.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{Folder, project};

fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(project(folder))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    entries
        .filter(|path| path.is_file() && path.to_string_lossy().ends_with(ending))
        .collect()
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<PathBuf> {
    [files("docs", ".md"), vec![project("README.md")]].concat()
}

fn blocks(language: &str) -> Vec<String> {
    let of_page = |page: &PathBuf| {
        let text = read(page);
        text.split(&format!("```{language}\n"))
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let blocks: Vec<String> = pages().iter().flat_map(of_page).collect();
    assert!(!blocks.is_empty());
    blocks
}

/// A folder like a fresh checkout, as far as the docs need one.
fn checkout() -> Folder {
    let all = [files("examples", ""), files("snapshots", ".snap")].concat();
    all.iter().fold(Folder::new(), |folder, file| {
        folder.with(
            file.strip_prefix(project("")).unwrap().to_str().unwrap(),
            read(file),
        )
    })
}

/// What the pages set in backticks within their sentences, if it has several words and no placeholder.
fn phrases() -> Vec<String> {
    let texts: Vec<String> = pages().iter().map(|page| read(page)).collect();
    let prose = texts.iter().flat_map(|text| text.split("```").step_by(2));
    let phrases = prose
        .flat_map(|prose| prose.split('`').skip(1).step_by(2))
        .map(|phrase| phrase.replace('\n', " "));
    phrases
        .filter(|phrase| {
            phrase.contains(' ') && !phrase.contains(|c: char| c.is_uppercase() || "|[".contains(c))
        })
        .collect()
}

#[test]
fn every_command_in_a_sentence_is_sound() {
    let (for_the_shell, others): (Vec<_>, Vec<_>) = phrases()
        .into_iter()
        .partition(|phrase| phrase.starts_with("plyground "));
    for phrase in for_the_shell
        .iter()
        .filter(|phrase| phrase.contains(" examples"))
    {
        assert_eq!(
            checkout()
                .run(&phrase.split(' ').skip(1).collect::<Vec<_>>())
                .status,
            0,
            "{phrase}"
        );
    }
    let verbs = [
        "set ",
        "show ",
        "solve ",
        "train ",
        "evaluate ",
        "diagnose ",
        "trace ",
        "new ",
    ];
    let is_bare_setting = |phrase: &str| {
        phrase
            .strip_prefix("set ")
            .is_some_and(|rest| !rest.contains(' '))
    };
    let is_command = |phrase: &String| {
        verbs.iter().any(|verb| phrase.starts_with(verb)) && !is_bare_setting(phrase)
    };
    let commands: Vec<String> = others.into_iter().filter(is_command).collect();
    // Nothing after `quit` runs, but a script is parsed whole.
    let ran = Folder::new().pipe(&[], &format!("quit\n{}", commands.join("\n")));
    assert!(commands.len() > 40 && ran.status == 0, "{}", ran.err);
}

#[test]
fn every_script_runs() {
    let whole = phrases().into_iter().filter(|phrase| phrase.contains("; "));
    for script in blocks("plyg").into_iter().chain(whole) {
        let script = script
            .strip_prefix("plyground -c ")
            .map_or(&*script, |quoted| quoted.trim_matches('"'));
        // `watch` needs a terminal, and has tests of its own in one.
        let form = if script.contains("watch") {
            "check"
        } else {
            "run"
        };
        let ran = checkout()
            .with("shown.plyg", script)
            .run(&[form, "shown.plyg"]);
        assert_eq!(ran.status, 0, "{script}{}", ran.err);
    }
}

#[test]
fn every_transcript_is_pinned() {
    let snapshots: Vec<String> = files("snapshots", ".snap")
        .iter()
        .map(|file| read(file))
        .collect();
    for transcript in blocks("transcript") {
        assert!(
            snapshots
                .iter()
                .any(|snapshot| snapshot.contains(&transcript)),
            "not in any snapshot:\n{transcript}"
        );
    }
}

#[test]
fn every_shell_command_prints_what_is_shown() {
    for block in blocks("console") {
        let folder = checkout();
        for exchange in block.split("$ plyground ").skip(1) {
            let (line, shown) = exchange.split_once('\n').unwrap();
            let parts = line.split('\'').enumerate();
            let words: Vec<&str> = parts
                .flat_map(|(index, part)| {
                    if index % 2 == 1 {
                        vec![part]
                    } else {
                        part.split_whitespace().collect()
                    }
                })
                .collect();
            let ran = folder.run(&words);
            let is_shown = shown
                .strip_prefix("...\n")
                .map_or(ran.out == shown, |end| ran.out.ends_with(end));
            assert!(ran.status == 0 && is_shown, "{line}: {ran:?}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = read(&page);
        let targets = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(
                page.parent().unwrap().join(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
