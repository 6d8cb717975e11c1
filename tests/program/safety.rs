//! Nothing is lost, and nothing passes by mistake, on any system's files and shells.

use crate::Folder;

const BOARD: &str = "c .\n";

#[test]
fn a_write_replaces_only_a_file_of_its_own_kind() {
    let folder = Folder::new()
        .with("b.txt", BOARD)
        .with("notes.txt", "Dear me,");
    for write in [
        "load b.txt; save b.txt",
        "new tetris; export weights b.txt",
        "log b.txt",
        "load b.txt; export board notes.txt",
    ] {
        assert_eq!(folder.run(&["-c", write]).status, 1, "{write}");
        assert_eq!(
            [folder.read("b.txt"), folder.read("notes.txt")],
            [BOARD, "Dear me,"]
        );
    }
    let twice = "load b.txt; export board b.txt; save g; save g; export tree t.svg; export tree t.svg; log l; log l";
    assert_eq!(folder.run(&["-c", twice]).status, 0);
    assert_eq!(
        folder
            .run(&["-c", "load b.txt; save b.txt replace=on"])
            .status,
        0
    );
    assert!(folder.read("b.txt").starts_with("# plyground session"));
}

/// What to do first, what to export, and the endings that it takes.
const EXPORTS: [(&str, &str, &str); 12] = [
    ("load @exam", "tree", "svg tex html dot json txt"),
    ("load @duel; set depth 2; solve mm", "tree", "json txt"),
    ("load @exam; trace ab", "where", "json"),
    ("load @exam", "worksheet", "svg tex html"),
    ("load @duel", "board", "svg txt"),
    (
        "new tictactoe; export board new.txt; step b2",
        "board",
        "txt",
    ),
    ("load @textbook; prove pit 2,2", "proof", "md tex"),
    ("load @textbook", "kb", "cnf"),
    (
        "load @textbook; evaluate risk games=1",
        "results",
        "csv json",
    ),
    (
        "new tetris rows=6; train genetic generations=1 population=4 games=1  max-pieces=20",
        "results",
        "csv json",
    ),
    (
        "new tetris rows=6; train qlearn games=1  max-pieces=20",
        "results",
        "csv json",
    ),
    (
        "new tetris rows=6; train cem generations=1 population=10",
        "results",
        "csv json",
    ),
];

#[test]
fn an_export_replaces_an_earlier_one_but_not_somebodys_own_file() {
    const OWN: &str = "{\n  \"kind\": \"max\",\n  \"value\": \"a week's work\"\n}";
    for (first, what, endings) in EXPORTS {
        for ending in endings.split(' ') {
            let own = format!("own.{ending}");
            let folder = Folder::new().with(&own, OWN);
            let export = format!("export {what} new.{ending}");
            let ran = folder.run(&[
                "-c",
                &format!("{first}; {export}; {export}; export {what} {own}"),
            ]);
            assert!(ran.err.contains(&format!("`{own}` holds")), "{ran:?}");
            assert_eq!(folder.read(&own), OWN);
        }
    }
}

#[test]
fn a_position_of_one_world_does_not_replace_anothers() {
    let folder = Folder::new().with("b.txt", BOARD);
    for write in [
        "load b.txt; set depth 2; export tree b.txt",
        "load @textbook; export cave b.txt",
    ] {
        assert!(
            folder
                .run(&["-c", write])
                .err
                .contains("the world `vacuum`")
        );
        assert_eq!(folder.read("b.txt"), BOARD);
    }
}

#[test]
fn what_only_looks_alike_is_kept() {
    let sheet = "submission,verdict,passed,cases,left_out,action,value,count,conventions,mistakes,pattern,edges\n";
    for (file, content, write) in [
        (
            "well.txt",
            "....\n....\n....\n###.\n",
            "new connect4; export board well.txt",
        ),
        (
            "hw.txt",
            "tree = [[3, 12], [2, 4]]\nprint(tree)\n",
            "load hw.txt; export tree hw.txt",
        ),
        (
            "m.csv",
            sheet,
            "load @textbook; evaluate risk games=1; export results m.csv",
        ),
        (
            "f.txt",
            "def f():\n    return [[1, 2], [3, 4]]\n",
            "load @exam; export tree f.txt",
        ),
        ("main.py", "print(1)\n", "log main.py"),
        ("picture", "\0\x01\0\0\x02\0\0\0\x03", "log picture"),
    ] {
        let folder = Folder::new().with(file, content);
        assert!(
            folder
                .run(&["-c", write])
                .err
                .contains(&format!("`{file}` holds")),
            "{write}"
        );
        assert_eq!(folder.read(file), content);
    }
}

#[test]
fn a_copy_of_the_running_script_is_another_file() {
    let script = "# plyground session, format 1\nsave copy.plyg\n";
    let folder = Folder::new()
        .with("a.plyg", script)
        .with("copy.plyg", script);
    assert_eq!(folder.run(&["run", "a.plyg"]).status, 0);
}

#[test]
fn a_log_is_added_to_plain_text_and_an_assigned_tree_is_a_tree() {
    let folder = Folder::new()
        .with("run.1", "== first\n")
        .with("t.txt", "tree = [[3, 12], [2, 4]]");
    assert_eq!(
        folder
            .run(&["-c", "log run.1; load t.txt; export tree t.txt"])
            .status,
        0
    );
    assert!(folder.read("run.1").starts_with("== first\nLogging"));
}

#[test]
fn replace_may_stand_last() {
    let folder = Folder::new().with("t.svg", "<svg/>");
    let ran = folder.run(&[
        "-c",
        "load @exam; export tree t.svg B depth 1 legend=off replace=on",
    ]);
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(folder.read("t.svg").contains("<text"));
}

#[test]
fn grade_and_key_replace_only_what_they_wrote() {
    let folder = Folder::new().with("b.txt", BOARD).with("ann/main.py", "");
    let cases = ["--boards", "b.txt", "--depths", "1"];
    let grade = [
        &[
            "grade",
            "--each",
            "ann",
            "--csv",
            "marks.csv",
            "--feedback",
            ".",
        ],
        &cases[..],
        &["--", crate::PROGRAM],
    ]
    .concat();
    let key = [&["key", "--out", "."], &cases[..]].concat();
    for (arguments, file) in [
        (&grade, "marks.csv"),
        (&grade, "ann.md"),
        (&key, "b.min-max.1.out"),
    ] {
        assert_eq!(
            [folder.run(arguments).status, folder.run(arguments).status],
            [0, 0]
        );
        std::fs::write(folder.path(file), "name,mark").unwrap();
        assert!(
            folder.run(arguments).err.contains("would be lost"),
            "{file}"
        );
        assert_eq!(folder.read(file), "name,mark");
        std::fs::remove_file(folder.path(file)).unwrap();
    }
}

#[test]
fn the_running_script_and_the_open_log_are_kept() {
    let script = "# plyground session, format 1\nsave a.plyg\n";
    let folder = Folder::new().with("in/a.plyg", script);
    for arguments in [["run", "in/a.plyg"], ["-c", "source in/a.plyg"]] {
        assert!(folder.run(&arguments).err.contains("that is running"));
        assert_eq!(folder.read("in/a.plyg"), script);
    }
    assert_eq!(folder.run(&["-c", "log x; save x replace=on"]).status, 1);
    assert!(folder.read("x").starts_with("Logging to x"));
}

#[test]
fn slides_of_an_earlier_export_are_pointed_out() {
    let script = "load [[1,2],[3,4]]; export steps s.svg; load [1,2]; export steps s.svg";
    assert!(
        Folder::new()
            .run(&["-c", script])
            .err
            .contains("an earlier export left")
    );
}

#[test]
fn a_snapshot_passes_with_a_no_break_space_and_with_blanks_in_its_header() {
    let folder = Folder::new().with("a.plyg", r#"load "a\u{a0}b.txt""#);
    folder.run(&["test", "--update", "a.plyg"]);
    assert_eq!(folder.run(&["test", "a.plyg"]).status, 0);
    let padded = folder.read("snapshots/a.snap").replace("---\n", "--- \n");
    assert_eq!(
        folder
            .with("snapshots/a.snap", padded)
            .run(&["test", "a.plyg"])
            .status,
        0
    );
}

#[test]
fn patterns_are_expanded_and_resource_forks_passed_over() {
    let folder = Folder::new()
        .with("[1]/a.plyg", "set seed 1")
        .with("[1]/b.plyg", "set seed 2")
        .with("[1]/._a.plyg", b"\0\x05\x16\x07");
    for path in ["[1]", "[1]/*.plyg", "*/?.plyg"] {
        assert_eq!(
            folder.run(&["check", path]).out,
            "Checked 2 files: 0 errors\n"
        );
    }
}

#[test]
fn a_network_path_keeps_its_backslashes() {
    for written in [r#""\\server\share\a.txt""#, r#""\\\\server\\share\\a.txt""#] {
        let ran = Folder::new().run(&["--json", "-c", &format!("load {written}")]);
        let message = ran.objects()[0]["error"]["message"].to_string();
        assert!(message.contains(r"`\\\\server\\share\\a.txt`"), "{ran:?}");
    }
}

#[test]
fn a_newcomers_guesses_get_an_answer() {
    for (guess, answer) in [
        ("solve ab 4", "`set depth 4`"),
        ("left", "`step left`"),
        ("?", "`help COMMAND`"),
        ("help expectimax", "chance node"),
    ] {
        let ran = Folder::new().run(&["-c", guess]);
        assert!((ran.out + &ran.err).contains(answer), "{guess}");
    }
}

#[cfg(target_os = "linux")]
mod in_a_shell {
    use std::process::Command;

    use crate::{Folder, PROGRAM};

    /// What a script prints, in which `$0` is the program.
    fn shell(folder: &Folder, script: &str) -> String {
        let output = Command::new("sh")
            .args(["-c", script, PROGRAM])
            .current_dir(folder.path(""))
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    #[test]
    fn standard_output_is_added_to_and_a_dangling_link_stays() {
        let folder = Folder::new().with("out.txt", "first\n");
        shell(
            &folder,
            r#"ln -s real link; "$0" -c 'save /dev/stdout; save link' >> out.txt"#,
        );
        assert!(
            folder
                .read("out.txt")
                .starts_with("first\n# plyground session")
        );
        assert!(folder.path("link").is_symlink());
        assert!(folder.read("real").starts_with("# plyground session"));
    }

    #[test]
    fn lost_output_is_no_success() {
        let folder = Folder::new();
        let long = "new trees depth=9; show tree depth 9";
        for (commands, status) in [
            (format!("{long}; expect value 99"), "141\n"),
            (long.to_owned(), "0\n"),
        ] {
            shell(
                &folder,
                &format!(r#"{{ "$0" -c '{commands}'; echo $? > status; }} | head -60"#),
            );
            assert_eq!(folder.read("status"), status);
        }
        assert_eq!(shell(&folder, r#""$0" --help > /dev/full; echo $?"#), "1\n");
        shell(
            &folder,
            r#"yes help | { "$0" pipe; echo $? > status; } | head -1"#,
        );
        assert_eq!(folder.read("status"), "141\n");
    }

    #[test]
    fn a_script_on_standard_input_does_not_write_to_itself() {
        for script in ["# plyground session, format 1\nsave s\n", "log s\n"] {
            let folder = Folder::new().with("s", script);
            assert!(shell(&folder, r#""$0" < s 2>&1"#).contains("that is running"));
            assert_eq!(folder.read("s"), script);
        }
    }

    #[test]
    fn a_fifo_is_written_to_and_ctrl_c_ends_the_wait_for_its_other_end() {
        let folder = Folder::new();
        let read = shell(
            &folder,
            r#"mkfifo f; "$0" -c 'save f' > /dev/null & cat f; wait"#,
        );
        assert!(read.starts_with("# plyground session"));
        for command in ["save f", "log f", "load f"] {
            // The signal comes once the handler is there, which the first command's file shows.
            let script = format!(
                r#"rm -f ready; "$0" -c 'save ready; {command}' > /dev/null & until [ -e ready ]; do sleep 0.05; done
                sleep 0.1; kill -INT $!; wait $!; echo $?"#
            );
            assert_eq!(shell(&folder, &script), "130\n", "{command}");
        }
    }

    #[test]
    fn a_deep_tree_is_shown_on_a_small_stack() {
        let tree = format!("{}1{}", "[".repeat(400), ", 2]".repeat(400));
        let script = r#"ulimit -s 1024; "$0" t.txt -c 'show tree depth 400' > /dev/null; echo $?"#;
        assert_eq!(shell(&Folder::new().with("t.txt", tree), script), "0\n");
    }
}
