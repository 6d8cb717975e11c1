//! Runs scripts for the unit tests.

use std::path::Path;

use crate::lang::parse;
use crate::render::fault;
use crate::render::text::{Style, paint_report};
use crate::report::{Fields, Report};
use crate::session::Session;
use crate::text::{Fault, Source};

/// Runs a script that asks for no file to be written, and returns the last report.
pub fn run(session: &mut Session, script: &str) -> Result<Report, Fault> {
    let mut statements = parse(script).statements.into_iter();
    let last = statements
        .try_fold(Report::new(), |_, statement| session.run(&statement, Path::new("")).map(|reply| reply.report));
    last.map_err(|fault| fault.within(&Source::new("script", script)))
}

/// The JSON fields of a script's last command, which must succeed.
pub fn fields_in(session: &mut Session, script: &str) -> Fields {
    run(session, script).unwrap_or_else(|fault| panic!("{fault}\nin:\n{script}")).fields
}

pub fn last_fields(script: &str) -> Fields {
    fields_in(&mut Session::default(), script)
}

/// The output of a script's last command, or its first error.
pub fn transcript(script: &str) -> String {
    match run(&mut Session::default(), script) {
        Ok(report) => paint_report(&report, Style::TRANSCRIPT),
        Err(error) => fault::fault(&error, Style::TRANSCRIPT),
    }
}
