//! A report as text, JSON, SVG, DOT or CSV. Whatever a user wrote stays text in each of them.

mod dot;
pub mod fault;
pub mod json;
pub mod markdown;
mod svg;
mod tex;
pub mod text;

use serde_json::Value as Json;

use crate::session::Document;
use crate::worlds::Results;

/// A document in the format that the file's ending names.
pub fn document(document: &Document, file: &str) -> String {
    let ending = file.rsplit('.').next().unwrap_or_default().to_lowercase();
    match (document, ending.as_str()) {
        (Document::Text(text), _) => text.clone(),
        (Document::Tree { tree, caption }, "svg") => svg::tree(tree, caption),
        (Document::Tree { tree, caption }, "dot") => dot::tree(tree, caption),
        (Document::Tree { tree, .. }, _) => json::file(&tree.to_json()),
        (Document::Prose(report), "tex") => tex::report(report),
        (Document::Prose(report), _) => markdown::report(report),
        (Document::Picture(picture), _) => svg::picture(picture),
        (Document::Plot(plot), _) => svg::plot(plot),
        (Document::Results(results), "csv") => csv(results),
        (Document::Results(Results { columns, rows }), _) => json::file(
            &rows
                .iter()
                .map(|row| {
                    columns
                        .iter()
                        .copied()
                        .zip(row.iter().cloned())
                        .collect::<Json>()
                })
                .collect(),
        ),
    }
}

/// The first of a report's blocks that can be drawn, as SVG.
pub fn figure(report: &crate::report::Report) -> Option<String> {
    use crate::report::Block;
    report.blocks.iter().find_map(|block| match block {
        Block::Tree(tree) => Some(svg::tree(tree, "")),
        Block::Picture(picture) => Some(svg::picture(picture)),
        Block::Plot(plot) => Some(svg::plot(plot)),
        Block::Line(_) | Block::Prose(..) | Block::Table(_) => None,
    })
}

pub fn csv(results: &Results) -> String {
    let cell = |value: &Json| match value.as_str().map(crate::text::printable) {
        // A spreadsheet would run it as a formula.
        Some(text) if text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-inf" => {
            format!("'{text}")
        }
        Some(text) => text.into_owned(),
        None if value.is_null() => String::new(),
        None => value.to_string(),
    };
    let heading = results
        .columns
        .iter()
        .map(|&column| column.to_owned())
        .collect();
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for record in std::iter::once::<Vec<String>>(heading).chain(
        results
            .rows
            .iter()
            .map(|row| row.iter().map(cell).collect()),
    ) {
        writer
            .write_record(record)
            .expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
