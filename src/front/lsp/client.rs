//! What the editor has said that it can do.

use serde_json::Value as Json;

#[derive(Clone, Copy, Default)]
pub struct Client {
    /// Whether it can be told to ask for its inlay hints again.
    pub refreshes_hints: bool,
    pub watches_files: bool,
    /// Whether a code action may carry its edit; otherwise it must be a command.
    pub takes_action_literals: bool,
    pub applies_edits: bool,
    pub prefers_plain_hover: bool,
}

impl Client {
    pub fn of(capabilities: &Json) -> Self {
        let workspace = &capabilities["workspace"];
        let document = &capabilities["textDocument"];
        Self {
            refreshes_hints: workspace["inlayHint"]["refreshSupport"] == true,
            watches_files: workspace["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            takes_action_literals: document["codeAction"]["codeActionLiteralSupport"].is_object(),
            applies_edits: workspace["applyEdit"] == true,
            prefers_plain_hover: document["hover"]["contentFormat"][0] == "plaintext",
        }
    }
}
