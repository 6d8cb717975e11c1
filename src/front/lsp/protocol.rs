//! The parts of the Language Server Protocol 3.17 that are read, and the way between its URIs and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

/// From 0; `character` counts UTF-16 units.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TextEdit {
    pub range: Range,
    pub new_text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextDocumentItem {
    pub uri: Uri,
    #[serde(default)]
    pub language_id: String,
    pub version: i32,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DidChange {
    pub text_document: VersionedDocument,
    pub content_changes: Vec<ContentChange>,
}

#[derive(Deserialize)]
pub struct VersionedDocument {
    pub uri: Uri,
    pub version: i32,
}

#[derive(Deserialize)]
pub struct ContentChange {
    /// Without one, the text is the whole document.
    pub range: Option<Range>,
    pub text: String,
}

/// It is sent back exactly as the client wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Uri(pub String);

impl Uri {
    /// Whether its path has this ending, in any case.
    pub fn ends_with(&self, ending: &str) -> bool {
        self.0
            .split(['?', '#'])
            .next()
            .is_some_and(|path| path.to_lowercase().ends_with(ending))
    }

    /// `None` for what is no file, such as an editor's untitled buffer.
    pub fn to_path(&self) -> Option<PathBuf> {
        let (scheme, rest) = self.0.split(['?', '#']).next()?.split_once(':')?;
        let rest = percent_decode_str(rest)
            .decode_utf8()
            .ok()
            .filter(|_| scheme.eq_ignore_ascii_case("file"))?;
        let local = ["//localhost/", "///"]
            .iter()
            .find_map(|start| rest.strip_prefix(start));
        Some(match local {
            Some(path) if cfg!(windows) => path.into(),
            Some(path) => format!("/{path}").into(),
            // With a host, it is a share of Windows'.
            None => (*rest).into(),
        })
    }

    /// `path` is absolute.
    pub fn of_path(path: &Path) -> Option<Self> {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
            .remove(b'/')
            .remove(b':')
            .remove(b'.')
            .remove(b'-')
            .remove(b'_')
            .remove(b'~');
        let path = path.to_str()?;
        let path = if cfg!(windows) {
            path.replace('\\', "/")
                .replace("//?/UNC/", "//")
                .replace("//?/", "")
        } else {
            path.to_owned()
        };
        let start = match path.bytes().take_while(|&byte| byte == b'/').count() {
            0 => "file:///",
            1 => "file://",
            _ => "file:",
        };
        Some(Self(format!(
            "{start}{}",
            utf8_percent_encode(&path, ESCAPED)
        )))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_path_comes_back_from_its_uri() {
        let path = Path::new("/a b/é#%?.plyg");
        let uri = Uri::of_path(path).unwrap();
        assert_eq!(uri.0, "file:///a%20b/%C3%A9%23%25%3F.plyg");
        assert_eq!(uri.to_path().unwrap(), path);
        assert_eq!(Uri("untitled:Untitled-1".to_owned()).to_path(), None);
    }
}
