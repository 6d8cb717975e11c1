//! `grade --each`: downloads, the sandbox and the sheets. A submission is a shell script that calls the program under test.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use crate::{Folder, PROGRAM, Ran};

/// Solves the case.
const RIGHT: &str = "\"$@\"";
const CRASH: &str = "echo '<b>oops' >&2; exit 1";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn grade(folder: &Folder, options: &str) -> Ran {
    let words = ["grade"].into_iter().chain(options.split(' '));
    folder.run(
        &words
            .chain(["--", "sh", "run", PROGRAM])
            .collect::<Vec<_>>(),
    )
}

/// `None` on a machine without a sandbox, which must then refuse.
fn grade_confined(folder: &Folder, options: &str) -> Option<Ran> {
    let ran = grade(folder, options);
    if ran.err.contains("cannot be confined here") {
        assert!(ran.status == 1 && ran.err.contains("--trust"));
        return None;
    }
    Some(ran)
}

/// Each row's cells in these columns, with `|` between them.
fn rows(folder: &Folder, file: &str, columns: &[&str]) -> Vec<String> {
    let text = folder.read(file);
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let cells = |row: BTreeMap<String, String>| {
        columns
            .iter()
            .map(|&column| &*row[column])
            .collect::<Vec<_>>()
            .join("|")
    };
    reader
        .deserialize()
        .map(|row| cells(row.unwrap()))
        .collect()
}

#[test]
fn moodles_download_is_graded_and_a_bad_archive_costs_only_its_student() {
    let nested = zipped(&[("hw/src/run", RIGHT.as_bytes()), ("__MACOSX/hw/._run", b"")]);
    let outside = zipped(&[("run", RIGHT.as_bytes()), ("../../../../escaped", b"")]);
    let nest = |inner: Vec<u8>, _| zipped(&[("again.zip", &inner)]);
    let download = zipped(&[
        ("É One_11_assignsubmission_file/hw.zip", &nested),
        ("É One_11_assignsubmission_onlinetext/onlinetext.html", b""),
        ("B Two_12_assignsubmission_file_run", CRASH.as_bytes()),
        ("C Three_13_assignsubmission_file_/hw.zip", &outside),
        ("D Four_14_assignsubmission_file/hw.zip", b"damaged"),
        ("E Five_15_assignsubmission_file/a/run", b""),
        ("E Five_15_assignsubmission_file/b/run", b""),
        (
            "F Six_16_assignsubmission_file/hw.zip",
            &(0..5).fold(nested.clone(), nest),
        ),
    ]);
    let worksheet = "\u{feff}Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 11,É One,,20.00,Nice\nParticipant 99,Z,7,20.00,\n";
    let folder = Folder::new()
        .with("class.zip", download)
        .with("moodle.csv", worksheet);
    let ran = grade(
        &folder,
        "--trust --each class.zip --csv m.csv --moodle moodle.csv --feedback pages",
    );
    assert_eq!(
        rows(
            &folder,
            "m.csv",
            &["student", "id", "verdict", "score", "cases"]
        ),
        [
            "B Two|12|broken|0|75",
            "C Three|13|unchecked||75",
            "D Four|14|unchecked||75",
            "E Five|15|unchecked||75",
            "F Six|16|unchecked||75",
            "É One|11|correct|100|75"
        ],
        "{ran:?}"
    );
    let problems = rows(&folder, "m.csv", &["problem"]);
    for (problem, words) in problems.iter().zip([
        "it crashes: <b>oops",
        "leads outside",
        "`hw.zip`",
        "`a/run` or `b/run`",
        "too deeply",
    ]) {
        assert!(problem.contains(words), "{problem}");
    }
    let page = folder.read("pages/B Two_12.md");
    assert!(
        page.contains("it crashes: \\<b\\>oops") && !page.contains("MAX"),
        "{page}"
    );
    let filled = folder.read("moodle.csv");
    assert!(
        filled.starts_with(&worksheet.replace("One,,", "One,20,"))
            && filled.contains("\nParticipant 12,B Two,0,,\n"),
        "{filled}"
    );
    assert!(
        grade(&folder, "--trust --each class.zip --canvas c.csv")
            .err
            .contains("not from a download of Canvas's")
    );
}

#[test]
fn the_downloads_of_canvas_and_gradescope_are_read_zipped_or_not() {
    let list = "submission_7:\n  :submitters:\n  - :name: A One\n    :sid: '007'\n  - :name: B Two\n    :sid: '008'\n";
    let export = [
        ("a_1_export/submission_metadata.yml", list.as_bytes()),
        ("a_1_export/submission_7/run", CRASH.as_bytes()),
    ];
    let folder = export
        .iter()
        .fold(Folder::new(), |folder, (name, content)| {
            folder.with(name, content)
        });
    let folder = folder
        .with("export.zip", zipped(&export))
        .with("canvas/onea_LATE_21_900_run", CRASH)
        .with(
            "canvas/twob_22_901_hw.zip",
            zipped(&[("run", CRASH.as_bytes())]),
        );
    for (number, each) in ["export.zip", "a_1_export", "a_1_export/*"]
        .into_iter()
        .enumerate()
    {
        grade(
            &folder,
            &format!("--trust --each {each} --csv {number}.csv --gradescope results"),
        );
        assert_eq!(
            rows(
                &folder,
                &format!("{number}.csv"),
                &["student", "id", "score"]
            ),
            ["A One|007|0", "B Two|008|0"]
        );
    }
    let results: serde_json::Value =
        serde_json::from_str(&folder.read("results/A One_007.json")).unwrap();
    assert_eq!(results["score"], 0.0);
    for each in ["canvas", "canvas/*"] {
        grade(
            &folder,
            &format!("--trust --each {each} --canvas c.csv --assignment HW1"),
        );
        assert_eq!(
            folder.read("c.csv"),
            "Student,ID,SIS User ID,SIS Login ID,Section,HW1\nPoints Possible,,,,,100\nonea,21,,,,0\ntwob,22,,,,0\n"
        );
    }
}

#[test]
fn grading_again_changes_only_that_students_cells() {
    // As Excel saves it in much of Europe: semicolons, a Windows code page, and no leading zeros.
    let sheet = b"late;submission;verdict;score;id\r\nyes;Zo\xe9;correct;87,5;3\r\n\"two\nlines\";old name;correct;55;7;stray\r\n";
    let folder = Folder::new()
        .with("m.csv", sheet)
        .with("A One_007_assignsubmission_file/run", CRASH)
        .with("other.csv", "a,b\n");
    grade(&folder, "--trust --each A* --csv m.csv");
    let text = folder.read("m.csv");
    assert!(
        text.starts_with("\u{feff}late;submission;verdict;score;id;;passed;"),
        "{text}"
    );
    assert!(
        text.contains("\nyes;Zoé;correct;87,5;3;;;")
            && text.contains(
                "\n\"two\nlines\";A One_007_assignsubmission_file;broken;0;7;stray;0;75;"
            ),
        "{text}"
    );
    assert!(
        text.contains(";previous_score\n") && text.ends_with(";55\n"),
        "{text}"
    );
    assert!(
        grade(&folder, "--trust --each A* --csv other.csv")
            .err
            .contains("would be lost")
    );
    assert_eq!(folder.read("other.csv"), "a,b\n");
}

#[test]
fn a_timeout_is_tried_again_and_a_wait_for_the_keyboard_is_named() {
    let folder = Folder::new()
        .with(
            "=cmd() a|b/run",
            format!("test -e stalled || {{ touch stalled; sleep 1000; }}; {RIGHT}"),
        )
        .with("flood/run", "yes")
        .with("keyboard/run", "read board; exit 1")
        .with("loop/run", "sleep 1000");
    grade(
        &folder,
        "--trust --timeout 2s --csv m.csv --feedback pages --each *",
    );
    let rows = rows(
        &folder,
        "m.csv",
        &["submission", "verdict", "cases", "problem"],
    );
    let starts = [
        "'=cmd() a|b|correct|75|",
        "flood|broken|75|",
        "keyboard|broken|75|it waits for the keyboard",
        "loop|broken|75|it runs out of time",
    ];
    assert!(
        rows.len() == 4
            && rows
                .iter()
                .zip(starts)
                .all(|(row, start)| row.starts_with(start)),
        "{rows:?}"
    );
    assert!(
        folder
            .read("pages/=cmd() a_b.md")
            .starts_with("# =cmd() a\\|b\n")
    );
    assert!(!folder.path("=cmd() a|b/stalled").exists());
}

#[test]
fn a_confined_submission_reaches_only_its_own_copy() {
    let folder = Folder::new().with("secret", "kept");
    let secret = folder.path("secret");
    let mode = || std::fs::metadata(&secret).unwrap().permissions();
    let before = mode();
    let attempts = [
        format!("cat {secret:?}"),
        format!("ls {:?}", folder.path("")),
        format!("echo spoilt > {secret:?}"),
        format!("rm {secret:?}"),
        format!("ln -s {secret:?} link && cat link"),
        "test -n \"$CARGO\"".to_owned(),
        "kill -0 $PPID".to_owned(),
    ];
    let attempts: String = attempts
        .iter()
        .map(|attempt| format!("({attempt}) >/dev/null 2>&1 && echo {attempt:?} >&2 && exit 1\n"))
        .collect();
    let script =
        format!("{attempts}chmod 000 {secret:?}\necho own > own || exit 1\necho done >&2; exit 1");
    let tidy = format!("{RIGHT}; rm -r \"$(dirname \"$3\")\"");
    let folder = folder.with("meddles/run", script).with("tidies/run", tidy);
    let Some(ran) = grade_confined(&folder, "--each meddles tidies --csv m.csv") else {
        return;
    };
    assert_eq!(
        rows(&folder, "m.csv", &["verdict", "problem"]),
        ["broken|it crashes: done", "correct|"],
        "{ran:?}"
    );
    assert_eq!((folder.read("secret"), mode()), ("kept".to_owned(), before));
    assert!(!folder.path("meddles/own").exists());
}

/// The program says which of its attempts have failed, and is built without a command.
#[cfg(target_os = "linux")]
#[test]
fn a_c_program_is_built_and_gets_no_network_and_only_so_much_memory() {
    let program = r#"
        #include <signal.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <sys/socket.h>
        #include <unistd.h>
        #include "part.h"
        int main(void) {
            signal(SIGXFSZ, SIG_IGN);
            void *volatile memory = malloc(3ul << 30);
            int has_left = 0;
            if (fork() == 0) { setsid(); return getpgrp() == getpid(); }
            wait(&has_left);
            fprintf(stderr, "%d %d %d %d %d\n", socket(AF_INET, SOCK_DGRAM, 0) < 0, memory == NULL,
                ftruncate(fileno(fopen("large", "w")), 1 << 30) < 0, !has_left, part());
            return 1;
        }"#;
    let folder = Folder::new()
        .with(
            "a/hw/solve.c",
            format!("\u{feff}#include <sys/wait.h>\n{program}"),
        )
        .with("a/hw/include/Part.h", "int part(void);")
        .with("a/hw/part - Copy.c", "int part(void) { return 6; }")
        .with("a/hw/part.c", "int part(void) { return 7; }")
        .with("b/main.c", "int main(void) { return oops; }");
    let ran = folder.run(&["grade", "--each", "a", "b", "--csv", "m.csv"]);
    if !ran.err.contains("cannot be confined here") {
        let problems = rows(&folder, "m.csv", &["problem"]);
        assert_eq!(problems[0], "it crashes: 1 1 1 1 7", "{ran:?}");
        assert!(
            problems[1].starts_with("it does not compile: main.c:1:"),
            "{problems:?}"
        );
    }
}

#[test]
fn a_failure_of_the_graders_own_marks_nobody() {
    let folder = Folder::new().with("a/run", RIGHT);
    let ran = folder.run(&[
        "grade",
        "--trust",
        "--csv",
        "m.csv",
        "--each",
        "a",
        "--",
        "no-such-interpreter",
        "run",
    ]);
    assert!(
        ran.status == 1 && ran.err.contains("cannot start `no-such-interpreter`"),
        "{ran:?}"
    );
    assert!(!folder.path("m.csv").exists());
}

#[test]
fn a_signal_leaves_no_folder_behind_and_ctrl_c_keeps_the_grades_so_far() {
    for (signal, sheet_lines) in [("INT", Some(2)), ("TERM", None)] {
        let folder = Folder::new()
            .with("a/run", CRASH)
            .with("b/run", format!("kill -{signal} $PPID; sleep 1000"))
            .with("tmp/kept", "");
        let ended = std::process::Command::new(PROGRAM)
            .args("grade --trust --set threads=1 --csv g.csv --each a b -- sh run".split(' '))
            .current_dir(folder.path(""))
            .env("TMPDIR", folder.path("tmp"))
            .output()
            .unwrap();
        assert_eq!(ended.status.code(), sheet_lines.map(|_| 130));
        assert_eq!(
            std::fs::read_to_string(folder.path("g.csv"))
                .ok()
                .map(|sheet| sheet.lines().count()),
            sheet_lines
        );
        assert_eq!(std::fs::read_dir(folder.path("tmp")).unwrap().count(), 1);
    }
}

#[test]
fn students_are_neither_merged_nor_split() {
    let files = |names: &[&str]| {
        zipped(
            &names
                .iter()
                .map(|&name| (name, &b""[..]))
                .collect::<Vec<_>>(),
        )
    };
    let folder = Folder::new()
        .with(
            "class.zip",
            files(&["README.txt", "a/main.py", "b/solve.py"]),
        )
        .with("one.zip", files(&["code/main.py", "lib/board.py"]))
        .with("unzipped/a/main.py", "")
        .with("unzipped/b/main.py", "")
        .with("named/hw_1_2026_a.zip", files(&["main.py"]))
        .with("named/hw_1_2027_b.zip", files(&["main.py"]));
    let grade = |each: &str| {
        folder.run(&[
            "--json",
            "grade",
            "--trust",
            "--each",
            each,
            "--",
            "sh",
            "absent.py",
        ])
    };
    for (each, students) in [
        ("class.zip", &["a", "b"][..]),
        ("unzipped", &["a", "b"]),
        ("one.zip", &["one"]),
    ] {
        let rows = grade(each).objects();
        assert_eq!(
            rows.iter()
                .map(|row| row["student"].as_str().unwrap())
                .collect::<Vec<_>>(),
            students
        );
        assert!(rows.iter().all(|row| row["score"].is_null()
            && row["problem"] == "it has no `absent.py`, which the command names"));
    }
    assert!(grade("named/*").out.contains("or several students'"));
}

#[test]
fn a_score_outlasts_a_run_that_cannot_give_one() {
    let sheet = "submission,verdict,score,student,id\nA One_202612345678_assignsubmission_file,correct,100,A One,2.02612E+11\n";
    let folder = Folder::new()
        .with("m.csv", sheet)
        .with("A One_202612345678_assignsubmission_file/essay.pdf", "");
    folder.run(&["grade", "--trust", "--csv", "m.csv", "--each", "A*"]);
    assert_eq!(
        rows(&folder, "m.csv", &["verdict", "score"]),
        ["correct|100"]
    );
    assert!(
        rows(&folder, "m.csv", &["problem"])[0].starts_with("the score is from an earlier run")
    );
}

#[test]
fn gradescopes_score_outlasts_a_run_that_cannot_give_one() {
    let folder = Folder::new().with("a/run", RIGHT);
    grade(&folder, "--trust --gradescope results.json --each a");
    let results = folder.read("results.json");
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&results).unwrap()["score"],
        100.0
    );
    let ran = folder.run(&[
        "grade",
        "--trust",
        "--gradescope",
        "results.json",
        "--each",
        "a",
    ]);
    assert!(
        ran.out.contains("unchecked") && ran.err.is_empty(),
        "{}",
        ran.err
    );
    assert_eq!(folder.read("results.json"), results);
}

#[test]
fn only_a_file_that_the_copy_lacks_leaves_a_command_unchecked() {
    let zip = zipped(&[
        ("run", CRASH.as_bytes()),
        ("env/pyvenv.cfg", b""),
        ("env/tool.py", b""),
    ]);
    let folder = Folder::new().with("a.zip", zip);
    for (command, verdict) in [
        ("sh run --log=x.c", "broken"),
        ("sh env/tool.py", "unchecked"),
        ("venv/bin/python run", "unchecked"),
        ("env/bin/python run", "unchecked"),
        ("./absent", "unchecked"),
        ("./run", "broken"),
        ("sh ./run . ./", "broken"),
    ] {
        let line = format!("--json grade --trust --each a.zip -- {command}");
        let ran = folder.run(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(ran.objects()[0]["verdict"], verdict, "{command}");
    }
}
