//! `grade` and `key`. The program under test serves as a submission too.

use serde_json::json;

use crate::{Folder, PROGRAM};

#[test]
fn a_convention_is_right_or_wrong_as_the_teacher_says() {
    let submission = [
        "--",
        PROGRAM,
        "--set",
        "cut=strict",
        "{algorithm}",
        "{board}",
        "{depth}",
    ];
    let ran = Folder::new().run(&[&["--json", "grade"], &submission[..]].concat());
    let grade = &ran.objects()[0];
    assert_eq!(
        (ran.status, &grade["verdict"], &grade["conventions"]),
        (1, &json!("explained"), &json!({"cut": "strict"}))
    );
    assert_eq!(
        grade["pattern"][0],
        "only the count, and only under alpha-beta"
    );
    assert_eq!(
        Folder::new()
            .run(&[&["grade", "--set", "cut=strict"], &submission[..]].concat())
            .status,
        0
    );
}

#[test]
fn a_key_holds_the_courses_three_lines_and_gives_the_marks() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(&["--json", "key", "--out", "key"]).objects()[0]["missed"],
        json!([])
    );
    assert_eq!(
        folder.read("key/board-1.alpha-beta.5.out"),
        folder.run(&["alpha-beta", "key/board-1.txt", "5"]).out
    );
    let ran = folder.run(&[
        "--json",
        "grade",
        "--boards",
        "key/board-1.txt",
        "--depths",
        "2,4",
        "--",
        PROGRAM,
    ]);
    assert_eq!((ran.status, &ran.objects()[0]["cases"]), (0, &json!(4)));
    assert!(
        folder
            .run(&["key", "--out", "key", "--seed", "1"])
            .err
            .contains("is another board")
    );
}

#[cfg(unix)]
#[test]
fn no_submission_spoils_the_others() {
    let solve = format!("'{PROGRAM}' \"$@\"");
    let class = [
        (
            "=cmd() a|b",
            format!("echo 'Value: debugging'; read line; {solve}"),
            "correct",
        ),
        (
            "child",
            format!("(sleep 3; touch ../survivor) & {solve}"),
            "correct",
        ),
        (
            "crash",
            format!("grep -q 2 \"$2\" && echo '<b>oops' >&2 && exit 1; {solve}"),
            "unexplained",
        ),
        ("flood", "yes".to_owned(), "broken"),
        ("loop", "sleep 1000".to_owned(), "broken"),
    ];
    let folder = class
        .iter()
        .fold(Folder::new(), |folder, (name, script, _)| {
            folder.with(&format!("{name}/run"), script)
        });
    let names = class.each_ref().map(|(name, ..)| *name);
    let ran = folder.run(
        &[
            &[
                "--json",
                "grade",
                "--timeout",
                "3s",
                "--csv",
                "g.csv",
                "--feedback",
                "pages",
                "--each",
            ],
            &names[..],
            &["--", "sh", "run"],
        ]
        .concat(),
    );
    let verdicts: Vec<_> = ran
        .objects()
        .iter()
        .map(|grade| grade["verdict"].clone())
        .collect();
    assert_eq!(
        verdicts,
        class.each_ref().map(|(.., verdict)| json!(verdict))
    );
    assert!(!folder.path("survivor").exists());
    assert!(folder.read("g.csv").contains("\n'=cmd() a|b,correct"));
    assert!(
        folder
            .read("pages/=cmd() a_b.md")
            .starts_with("# =cmd() a\\|b\n")
    );
    assert!(
        folder
            .read("pages/crash.md")
            .contains("it crashes: \\<b\\>oops")
    );
}

#[cfg(unix)]
#[test]
fn an_interruption_keeps_the_grades_so_far() {
    let folder = Folder::new()
        .with("a/run", format!("'{PROGRAM}' \"$@\""))
        .with("b/run", "kill -INT $PPID; sleep 1000");
    let ran = folder.run(&[
        "grade",
        "--set",
        "threads=1",
        "--csv",
        "g.csv",
        "--each",
        "a",
        "b",
        "--",
        "sh",
        "run",
    ]);
    assert_eq!((ran.status, folder.read("g.csv").lines().count()), (130, 2));
}
