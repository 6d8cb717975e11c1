// Starts the language server, and runs the open script.

const { dirname } = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {string} */
function program() {
  return vscode.workspace.getConfiguration("plyground").get("path", "plyground");
}

/** @returns {Promise<void>} */
async function runScript() {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || document.isUntitled) {
    vscode.window.showErrorMessage("Save the script to a file first.");
    return;
  }
  if (document.isDirty && !(await document.save())) return;
  // No shell is involved, so a file's name stays a name.
  const execution = new vscode.ProcessExecution(program(), ["run", "--echo", document.fileName], {
    cwd: dirname(document.fileName),
  });
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, "run", "plyground", execution);
  task.presentationOptions = { clear: true };
  await vscode.tasks.executeTask(task);
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
exports.activate = async (context) => {
  context.subscriptions.push(vscode.commands.registerCommand("plyground.run", runScript));
  client = new LanguageClient(
    "plyground",
    { command: program(), args: ["lsp"] },
    { documentSelector: [{ language: "plyground" }, { language: "plyground-board" }] },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`${program()} could not be started. Install it, or set plyground.path.`);
  }
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
