-- A user's session in the project of parcels-project.mjs. It prints what it saw, as JSON.

local HUNG_MS = 60000
local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(HUNG_MS, condition, 10), "gave up waiting for " .. what)
end

local function open(path, word)
  vim.cmd.drop(path)
  wait_for("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(word) > 0, word .. " is not in " .. path)
  return vim.api.nvim_get_current_buf()
end

local function errors(buffer)
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end

local function has(buffer, word)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n"):find(word, 1, true) ~= nil
end

local readme = open("README.md", "track_parcel")
vim.lsp.buf.hover()
wait_for("the hover", function()
  return vim.b[readme].lsp_floating_preview ~= nil
end)
seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b[readme].lsp_floating_preview), 0, -1, true)

vim.lsp.buf.definition()
wait_for("the definition", function()
  return vim.api.nvim_get_current_buf() ~= readme
end)
seen.definition = vim.fn.expand("%:.") .. ":" .. vim.fn.line(".")

local source = open("src/server.ts", "track_parcel")
vim.cmd("s/track_parcel/locate_parcel/")
wait_for("the README's underline", function()
  return #errors(readme) > 0 and errors(readme)[1].message:find("renamed")
end)
local stale = errors(readme)[1]
seen.stale = { code = stale.code, line = stale.lnum + 1, isSourceUnsaved = vim.bo[source].modified }

open("README.md", "track_parcel")
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.isPreferred
  end,
})
wait_for("the quick fix", function()
  return has(readme, "locate_parcel") and #errors(readme) == 0
end)

open("README.md", "book_courier")
vim.lsp.buf.rename("order_courier")
wait_for("the rename", function()
  return has(source, "order_courier")
end)
vim.cmd("silent wall")

io.stdout:write(vim.json.encode(seen))
