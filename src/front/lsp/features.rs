//! The answers that need no search.

use gen_lsp_types::{
    CodeAction, CodeActionKind, CompletionItem, CompletionItemTextEdit, Contents, Diagnostic, DiagnosticSeverity,
    Hover, Location, MarkupContent, MarkupKind, Range, SemanticToken, SemanticTokens, TextEdit, Uri, WorkspaceEdit,
};
use serde_json::{Value as Json, json};

use super::document::Document;
use crate::lang::analysis::Analysis;
use crate::lang::completion::{Surroundings, complete};
use crate::lang::{Class, Slot, format, help};
use crate::render::text::{Style, paint_report};
use crate::text::{Fault, Span, files, lines_with_offsets, quoted};

/// The protocol's names, in the order of [`Class`].
const TOKEN_TYPES: [&str; 7] = ["function", "keyword", "property", "enumMember", "number", "string", "comment"];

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
pub fn diagnostic(document: &Document, fault: &Fault) -> Diagnostic {
    Diagnostic {
        range: document.range(&fault.span().unwrap_or_default()),
        severity: Some(DiagnosticSeverity::Error),
        source: Some("plyground".to_owned()),
        message: fault.advice().map_or_else(|| fault.to_string(), |advice| format!("{fault}; {advice}")).into(),
        ..Diagnostic::default()
    }
}

pub fn quick_fixes<'a>(document: &Document, faults: impl Iterator<Item = &'a Fault>, asked: &Span) -> Vec<CodeAction> {
    let fix = |fault: &Fault| {
        let span = fault.span().filter(|span| span.start <= asked.end && asked.start <= span.end)?;
        let edit = TextEdit { range: document.range(&span), new_text: fault.replacement()?.to_owned() };
        Some(CodeAction {
            title: format!("Change to {}", quoted(&edit.new_text)),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic(document, fault)]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit {
                changes: Some([(document.uri.clone(), vec![edit])].into()),
                ..WorkspaceEdit::default()
            }),
            ..CodeAction::default()
        })
    };
    faults.filter_map(fix).collect()
}

pub fn completion(document: &Document, analysis: &Analysis, offset: usize) -> Vec<CompletionItem> {
    // Only the last statement before the cursor is read again.
    let earlier = analysis.script.statements.partition_point(|statement| statement.span.start < offset);
    let start = earlier.checked_sub(1).map_or(0, |index| analysis.script.statements[index].span.start);
    let typed = &document.source.text[start..offset];
    let is_new = typed.trim_end_matches([' ', '\t']).ends_with([';', '\n'])
        || document.source.line_of(start) < document.source.line_of(offset);
    let world = analysis.world_before(if is_new { earlier } else { earlier.saturating_sub(1) });
    let completion = complete(typed, Surroundings { world, legal: None, folder: &document.folder });
    let range = document.range(&(start + completion.start..offset));
    let items = completion.offers.into_iter().enumerate().map(|(index, offer)| CompletionItem {
        text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: offer.word.clone() })),
        sort_text: Some(format!("{index:05}")),
        detail: Some(offer.summary).filter(|summary| !summary.is_empty()),
        label: offer.word,
        ..CompletionItem::default()
    });
    items.filter(|_| document.is_script).collect()
}

pub fn hover(document: &Document, analysis: &Analysis, offset: usize) -> Option<Hover> {
    let (index, token) = analysis.token_at(offset)?;
    let text = paint_report(&help::hover(analysis, index, token)?, Style { width: 80, ..Style::FILE });
    let fence = "`".repeat(text.split(|letter| letter != '`').map(str::len).max().unwrap_or_default().max(2) + 1);
    let contents = MarkupContent { kind: MarkupKind::Markdown, value: format!("{fence}text\n{text}{fence}") };
    Some(Hover { contents: Contents::MarkupContent(contents), range: Some(document.range(&token.span)) })
}

pub fn definition(document: &Document, analysis: &Analysis, offset: usize) -> Option<Location> {
    let (_, token) = analysis.token_at(offset).filter(|(_, token)| token.slot == Some(Slot::Path))?;
    let path = files::resolve(&token.text, &document.folder).canonicalize().ok().filter(|path| path.is_file())?;
    Some(Location { uri: Uri::from_file_path(path).ok()?, range: Range::default() })
}

pub fn formatting(document: &Document) -> Vec<TextEdit> {
    let text = &document.source.text;
    let tidy = Some(format::format(text)).filter(|tidy| document.is_script && tidy != text);
    tidy.map(|new_text| TextEdit { range: document.range(&(0..text.len())), new_text }).into_iter().collect()
}

/// A token may not span lines, so a block gives one for each of its own.
pub fn semantic_tokens(document: &Document, analysis: &Analysis) -> SemanticTokens {
    let (mut data, mut last) = (Vec::new(), document.position(0));
    let mut add = |span: Span, class: Class| {
        let Range { start, end } = document.range(&span);
        let delta_start = if start.line == last.line { start.character - last.character } else { start.character };
        let (delta_line, length) = (start.line - last.line, end.character - start.character);
        data.push(SemanticToken {
            delta_line,
            delta_start,
            length,
            token_type: class as u32,
            token_modifiers_bitset: 0,
        });
        last = start;
    };
    for (span, class) in analysis.script.classes() {
        let lines = lines_with_offsets(&document.source.text[span.clone()]).filter(|(_, line)| !line.is_empty());
        lines.for_each(|(offset, line)| add(span.start + offset..span.start + offset + line.len(), class));
    }
    SemanticTokens { result_id: None, data }
}
