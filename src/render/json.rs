//! One object on one line for each command.

use serde_json::{Value as Json, json};

use super::text::{Style, paint_report};
use crate::report::{Fields, Report};
use crate::text::Fault;

pub fn report(command: &str, report: &Report) -> String {
    let mut object = Fields::from_iter([("command".to_owned(), command.into())]);
    object.extend(report.fields.clone());
    if command == "help" {
        object.insert("text".to_owned(), paint_report(report, Style::FILE).into());
    }
    tamed(&Json::from(object).to_string())
}

/// The place is that in the user's own script; `in` is the innermost one, if the fault lies in another file.
pub fn fault(command: &str, fault: &Fault) -> String {
    let script = fault.places().last();
    let mut error = json!({
        "message": fault.message(),
        "file": script.map(|place| &place.file),
        "line": script.map(|place| place.line),
        "column": script.map(|place| place.column),
    });
    if let Some(help) = fault.advice() {
        error["help"] = help.into();
    }
    if let [inner, _, ..] = fault.places() {
        error["in"] = json!({"file": inner.file, "line": inner.line, "column": inner.column});
    }
    tamed(&json!({"command": command, "error": error}).to_string())
}

pub fn file(value: &Json) -> String {
    tamed(&format!("{value:#}"))
}

/// JSON lets some control characters through unescaped, and a terminal would obey them. Ends the line too.
fn tamed(json: &str) -> String {
    let is_raw = |c: char| c.is_control() && c != '\n';
    match json.contains(is_raw) {
        true => {
            json.chars()
                .map(|c| {
                    if is_raw(c) {
                        format!("\\u{:04x}", u32::from(c))
                    } else {
                        c.to_string()
                    }
                })
                .collect::<String>()
                + "\n"
        }
        false => format!("{json}\n"),
    }
}
