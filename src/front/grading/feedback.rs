//! A page in Markdown for a submission's author.

use super::super::Setup;
use super::key_record::values_of;
use super::report::{advice, answer_cells, problem, tally};
use crate::control::Control;
use crate::diagnosis::Space;
use crate::grading::{Case, Grade, Observation, Verdict};
use crate::host::Host;
use crate::lang::{block, parse};
use crate::render::markdown::{escaped, fenced};
use crate::render::text::{Style, paint_report};

pub fn page(grade: &Grade, score: f64, space: &Space, setup: &Setup) -> String {
    let mut page = format!("Score: {score} of 100. {}\n", tally(grade));
    let list = |items: &[String]| {
        items
            .iter()
            .map(|item| format!("- {}\n", escaped(item)))
            .collect::<String>()
    };
    page += match grade.verdict {
        Verdict::Correct => "\nEvery answer is right.\n",
        Verdict::Explained => {
            "\n## What is wrong\n\nA program that differs from the right one only as follows gives every one of your answers.\n\n"
        }
        Verdict::Unexplained => {
            "\n## What is wrong\n\nNo mistake that we know gives your answers, so this page names none. The case below is the place to start.\n"
        }
        Verdict::Broken => {
            return format!(
                "{page}\n## What is wrong\n\nThe program gives no answer, or hardly ever: {}\n\n\
                 It is started with three arguments, such as `alpha-beta board.txt 4`, and must print the lines `Action:`, \
                 `Value:` and `Util calls:`.\n",
                escaped(&problem(grade))
            );
        }
    };
    for cause in &grade.explanation.causes {
        page += &format!("- **{cause}.** {}\n", advice(cause, space));
    }
    if !grade.pattern.is_empty() {
        page += &format!("\nWhat goes wrong:\n\n{}", list(&grade.pattern));
    }
    page.extend(grade.smallest.as_ref().map(|seen| smallest(seen, setup)));
    if !grade.edges.is_empty() {
        page += &format!(
            "\n## Unusual boards\n\nThese do not count.\n\n{}",
            list(&grade.edges)
        );
    }
    page
}

fn smallest(seen: &Observation, setup: &Setup) -> String {
    let Case {
        algorithm, depth, ..
    } = seen.case;
    let row = |whose: &str, answer| {
        format!(
            "| {whose} | {} |\n",
            answer_cells(answer).map(|cell| escaped(&cell)).join(" | ")
        )
    };
    let yours = seen.reply.as_ref().map_or_else(
        |reason| {
            format!(
                "\nYour program gives no answer: {}\n",
                escaped(&reason.to_string())
            )
        },
        |answer| row("your answer", answer),
    );
    let tree = tree(&seen.case, setup)
        .map(|tree| format!("\nThis is the right search:\n\n{}", fenced(&tree)))
        .unwrap_or_default();
    format!(
        "\n## The smallest case\n\nRun {} at depth {depth} on this board:\n\n{}\n| | action | value | util calls |\n| --- | --- | --- | --- |\n{}{yours}{tree}\n\
         To find the first leaf that differs, print a line such as `left stop = 0` in each util call, save the lines as `log.txt`, and run:\n\n{}",
        algorithm.title(),
        fenced(&seen.case.text),
        row("expected answer", &seen.right),
        fenced(&format!(
            "plyground board.txt -c \"{}set depth {depth}; compare {} log.txt\"",
            settings(setup),
            algorithm.keyword()
        )),
    )
}

/// The exercise's conventions, as commands.
fn settings(setup: &Setup) -> String {
    let values = values_of(&setup.changes);
    let differing = values
        .iter()
        .filter(|(param, value)| value.to_string() != param.default && param.name != "threads");
    differing
        .map(|(param, value)| format!("set {} {value}; ", param.name))
        .collect()
}

/// The right search's tree: all of it if that is small enough to follow by hand, and otherwise its top.
fn tree(case: &Case, setup: &Setup) -> Option<String> {
    const MOST_LINES: usize = 200;
    let mut session = setup.session(Control::new(Host::bare()));
    let folder = session.control().host().working_folder();
    let mut show = |commands: &str| {
        let statements = parse(commands, &setup.worlds).statements;
        let reply = statements
            .iter()
            .map(|statement| session.run(statement, &folder).ok())
            .collect::<Option<Vec<_>>>()?
            .pop()?;
        Some(paint_report(&reply.report, Style::FILE))
    };
    let fitting = show(&format!(
        "load {} as vacuum; set depth {}; count {}; show tree",
        block(&case.text),
        case.depth,
        case.algorithm.keyword()
    ))?;
    let whole = (case.depth <= 6)
        .then(|| show("show tree depth 6"))
        .flatten();
    Some(
        whole
            .filter(|whole| whole.lines().count() <= MOST_LINES)
            .unwrap_or(fitting),
    )
}
