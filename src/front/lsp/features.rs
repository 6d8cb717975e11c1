//! The answers that need no search.

use serde_json::{Value as Json, json};

use super::document::Document;
use super::protocol::{Range, TextEdit, Uri};
use crate::host::Entry;
use crate::lang::analysis::Analysis;
use crate::lang::completion::{Surroundings, complete};
use crate::lang::{Class, Scope, Slot, format, help};
use crate::render::text::{Style, paint_report};
use crate::text::{Fault, Span, lines_with_offsets, quoted};

/// The protocol's names, in the order of [`Class`].
const TOKEN_TYPES: [&str; 7] = [
    "function",
    "keyword",
    "property",
    "enumMember",
    "number",
    "string",
    "comment",
];

pub fn capabilities() -> Json {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": 2, "save": true},
        "completionProvider": {"triggerCharacters": [" ", "@", "/", "="]},
        "hoverProvider": true,
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "inlayHintProvider": true,
        "semanticTokensProvider": {"legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": []}, "full": true},
    })
}

/// A fault in another file names its place there in the message.
pub fn diagnostic(document: &Document, fault: &Fault) -> Json {
    const ERROR: u8 = 1;
    json!({
        "range": document.range(&fault.span().unwrap_or_default()),
        "severity": ERROR,
        "source": "plyground",
        "message": fault.advice().map_or_else(|| fault.to_string(), |advice| format!("{fault}; {advice}")),
    })
}

pub fn quick_fixes<'a>(
    document: &Document,
    faults: impl Iterator<Item = &'a Fault>,
    asked: &Span,
) -> Vec<Json> {
    let fix = |fault: &Fault| {
        let span = fault
            .span()
            .filter(|span| span.start <= asked.end && asked.start <= span.end)?;
        let edit = TextEdit {
            range: document.range(&span),
            new_text: fault.replacement()?.to_owned(),
        };
        Some(json!({
            "title": format!("Change to {}", quoted(&edit.new_text)),
            "kind": "quickfix",
            "diagnostics": [diagnostic(document, fault)],
            "isPreferred": true,
            "edit": {"changes": {&document.uri.0: [edit]}},
        }))
    };
    faults.filter_map(fix).collect()
}

pub fn completion(document: &Document, analysis: &Analysis, offset: usize) -> Vec<Json> {
    // Only the last statement before the cursor is read again.
    let earlier = analysis
        .script
        .statements
        .partition_point(|statement| statement.span.start < offset);
    let start = earlier
        .checked_sub(1)
        .map_or(0, |index| analysis.script.statements[index].span.start);
    let typed = &document.source.text[start..offset];
    let is_new = typed.trim_end_matches([' ', '\t']).ends_with([';', '\n'])
        || document.source.line_of(start) < document.source.line_of(offset);
    let world = analysis.world_before(if is_new {
        earlier
    } else {
        earlier.saturating_sub(1)
    });
    let scope = Scope {
        worlds: &analysis.worlds,
        world,
    };
    let completion = complete(
        typed,
        Surroundings {
            scope,
            legal: None,
            folder: &document.folder,
        },
    );
    let range = document.range(&(start + completion.start..offset));
    let items = completion
        .offers
        .into_iter()
        .enumerate()
        .map(|(index, offer)| {
            let mut item = json!({
                "label": offer.word,
                "sortText": format!("{index:05}"),
                "textEdit": TextEdit { range, new_text: offer.word.clone() },
            });
            if !offer.summary.is_empty() {
                item["detail"] = offer.summary.into();
            }
            item
        });
    items.filter(|_| document.is_script).collect()
}

pub fn hover(document: &Document, analysis: &Analysis, offset: usize) -> Option<Json> {
    let (index, token) = analysis.token_at(offset)?;
    let text = paint_report(
        &help::hover(analysis, index, token, &analysis.worlds)?,
        Style {
            width: 80,
            ..Style::FILE
        },
    );
    let fence = "`".repeat(
        text.split(|letter| letter != '`')
            .map(str::len)
            .max()
            .unwrap_or_default()
            .max(2)
            + 1,
    );
    let contents = json!({"kind": "markdown", "value": format!("{fence}text\n{text}{fence}")});
    Some(json!({"contents": contents, "range": document.range(&token.span)}))
}

pub fn definition(document: &Document, analysis: &Analysis, offset: usize) -> Option<Json> {
    let (_, token) = analysis
        .token_at(offset)
        .filter(|(_, token)| token.slot == Some(Slot::Path))?;
    let is_file = document.folder.entry(&token.text) == Some(Entry::File);
    let uri = Uri::of_path(&document.folder.identify(&token.text)).filter(|_| is_file)?;
    Some(json!({"uri": uri, "range": Range::default()}))
}

pub fn formatting(document: &Document) -> Vec<TextEdit> {
    let text = &document.source.text;
    let tidy = Some(format::format(text, &document.worlds))
        .filter(|tidy| document.is_script && tidy != text);
    tidy.map(|new_text| TextEdit {
        range: document.range(&(0..text.len())),
        new_text,
    })
    .into_iter()
    .collect()
}

/// A token may not span lines, so a block gives one for each of its own.
pub fn semantic_tokens(document: &Document, analysis: &Analysis) -> Json {
    let mut data = Vec::new();
    let mut last = document.position(0);
    let mut add = |span: Span, class: Class| {
        let Range { start, end } = document.range(&span);
        let delta_start = if start.line == last.line {
            start.character - last.character
        } else {
            start.character
        };
        let delta_line = start.line - last.line;
        let length = end.character - start.character;
        let modifiers = 0;
        data.extend([delta_line, delta_start, length, class as u32, modifiers]);
        last = start;
    };
    for (span, class) in analysis.script.classes() {
        let lines = lines_with_offsets(&document.source.text[span.clone()])
            .filter(|(_, line)| !line.is_empty());
        lines.for_each(|(offset, line)| {
            add(span.start + offset..span.start + offset + line.len(), class)
        });
    }
    json!({"data": data})
}
