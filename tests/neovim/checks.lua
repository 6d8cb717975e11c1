-- Run by tests/neovim/run, with a script open. Each check waits for the editor's own view of the server's answer.
local function check(what, holds)
  if not vim.wait(10000, holds, 50) then
    io.stderr:write("failed: " .. what .. "\n")
    vim.cmd("cquit")
  end
  io.stdout:write("ok: " .. what .. "\n")
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number, number + 1, true)[1]
end

local function answer(method, row, column)
  local params = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = row, character = column } }
  return vim.inspect(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 2000))
end

check("the server attaches", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
check("a slip and a failed expect are marked", function() return #vim.diagnostic.get(0) == 2 end)
check("the answer is an inlay hint", function()
  local hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1]
  return hint ~= nil and hint.inlay_hint.label == "→ left, 1.00"
end)
check("hover shows the board", function() return answer("hover", 0, 7):find("x . c", 1, true) ~= nil end)
check("completion offers the world's agents", function() return answer("completion", 2, 6):find("greedy") ~= nil end)
check("the board's file is found", function() return answer("definition", 0, 7):find("board.txt") ~= nil end)
check("semantic tokens arrive", function() return #(vim.lsp.semantic_tokens.get_at_pos(0, 2, 0) or {}) == 1 end)
check("the syntax file knows a command", function() return vim.fn.synIDattr(vim.fn.synID(3, 1, 1), "name") == "plygroundCommand" end)

vim.api.nvim_win_set_cursor(0, { 5, 1 })
vim.lsp.buf.code_action({ apply = true })
check("the quick fix is applied", function() return line(4) == "show tree" and #vim.diagnostic.get(0) == 1 end)
vim.lsp.buf.format()
check("the script is formatted", function() return line(1) == "set depth 3" and line(4) == "show tree" end)
check("a comment starts with #", function() return vim.bo.commentstring == "# %s" end)

vim.cmd("edit! " .. vim.fn.fnameescape(vim.fn.expand("%:h") .. "/boards/wrong.txt"))
check("a board's mistake is marked", function()
  local mistakes = vim.diagnostic.get(0)
  return #mistakes == 1 and mistakes[1].lnum == 1 and mistakes[1].col == 2
end)
vim.cmd("quitall!")
