--- What happens when a file is written.
local server = require('pgnls.server')

local M = {}

--- The buffer's switch beats the global one. Vimscript says 0 where Lua says false.
---@param buffer integer
---@return boolean
function M.formats(buffer)
  local switch = vim.b[buffer].pgnls_format_on_save
  if switch == nil then
    switch = vim.g.pgnls_format_on_save
  end
  return switch ~= false and switch ~= 0
end

---@param buffer integer
function M.format(buffer)
  if M.formats(buffer) and vim.bo[buffer].modifiable and server.client(buffer) then
    vim.lsp.buf.format({ bufnr = buffer, name = 'pgnls', timeout_ms = server.timeout })
  end
end

--- Tells the server of a saved .pgnls.toml, since on Linux Neovim watches no files.
---@param buffer integer
function M.announce_settings(buffer)
  local change =
    { uri = vim.uri_from_bufnr(buffer), type = vim.lsp.protocol.FileChangeType.Changed }
  for _, client in ipairs(vim.lsp.get_clients({ name = 'pgnls' })) do
    client:notify('workspace/didChangeWatchedFiles', { changes = { change } })
  end
end

return M
