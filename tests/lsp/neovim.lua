-- Edits child.game through the set-up that the manual gives. A failed assert ends Neovim with status 1.
dofile("init.lua")
vim.cmd.edit("child.game")

local function wait_for(what, holds)
  assert(vim.wait(60000, holds, 10), "waited in vain for " .. what)
end
local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end
local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
end

wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)

-- Neovim counts bytes, so the mark is right only if both sides agree on UTF-16.
local typed = 'note source "🀄" end full: draw when none(emtpy)'
vim.api.nvim_buf_set_lines(0, -1, -1, true, { typed })
wait_for("a diagnostic", function() return #vim.diagnostic.get(0) == 1 end)
local found = vim.diagnostic.get(0)[1]
assert(typed:sub(found.col + 1, found.end_col) == "emtpy")

go_to("emtpy")
vim.lsp.buf.code_action({ apply = true })
wait_for("the fix", function() return #vim.diagnostic.get(0) == 0 and line(6):find("none%(empty%)") end)

go_to("free) or")
local hover = vim.lsp.buf_request_sync(0, "textDocument/hover", vim.lsp.util.make_position_params(0, "utf-16"), 60000)
assert(hover[1].result.contents.value:find("Where a stone may go"))

vim.lsp.buf.rename("vacant")
wait_for("the renaming", function() return line(3):find("define vacant") end)
vim.cmd.wall()

go_to("inherited")
vim.lsp.buf.definition()
wait_for("the parent", function() return vim.fn.expand("%:t") == "parent.game" end)
assert(vim.api.nvim_get_current_line() == "define vacant = empty except b2")

vim.api.nvim_set_current_line("define  vacant=empty except b2")
vim.lsp.buf.format({ timeout_ms = 60000 })
assert(line(8) == "define vacant = empty except b2")
