--- Talks to the server; docs/protocol.md describes its custom requests.
local M = {}

---@class pgnls.Board
---@field fen string
---@field title string
---@field move? { label: string, sentence: string, from: string, to: string }
---@field problem string
---@field comment string
---@field first? lsp.Position
---@field previous? lsp.Position
---@field last? lsp.Position
---@field next { label: string, position: lsp.Position }[]
---@field diagram string[]

--- How long, in milliseconds, the editor may block on an answer.
M.timeout = 10000

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = 'pgnls' })[1]
end

---@param message string
function M.warn(message)
  vim.notify('pgnls: ' .. message, vim.log.levels.WARN)
end

--- A request's parameters: the document and cursor of a window, and `extra`.
---@param client vim.lsp.Client
---@param window integer
---@param extra? table
---@return table
function M.params(client, window, extra)
  local params = vim.lsp.util.make_position_params(window, client.offset_encoding)
  return vim.tbl_extend('force', params, extra or {})
end

--- Neovim 0.11 reads a JSON null as nil, but 0.12 as vim.NIL, which is true.
---@param result any
---@return any
function M.without_nulls(result)
  if type(result) == 'table' then
    return vim.tbl_map(M.without_nulls, result)
  elseif result == vim.NIL then
    return nil
  end
  return result
end

--- Asks about a window's cursor and waits. A failure is reported, and gives nil.
---@param window integer
---@param method string
---@param extra? table
---@return any result
---@return lsp.PositionEncodingKind? encoding
function M.ask(window, method, extra)
  local buffer = vim.api.nvim_win_get_buf(window)
  local client = M.client(buffer)
  if not client then
    M.warn('the server is not running here; see :checkhealth pgnls')
    return nil
  end
  local params = M.params(client, window, extra)
  ---@diagnostic disable-next-line: param-type-mismatch (Neovim lists only the standard methods)
  local response, failure = client:request_sync(method, params, M.timeout, buffer)
  if not response or response.err then
    M.warn(response and response.err.message or failure or 'no answer')
    return nil
  end
  return M.without_nulls(response.result), client.offset_encoding
end

--- The row and byte column of a position, both from 0.
---@param buffer integer
---@param position lsp.Position
---@param encoding lsp.PositionEncodingKind
---@return integer, integer
function M.locate(buffer, position, encoding)
  local row = math.min(position.line, vim.api.nvim_buf_line_count(buffer) - 1)
  local line = vim.api.nvim_buf_get_lines(buffer, row, row + 1, true)[1]
  return row, vim.str_byteindex(line, encoding, position.character, false)
end

---@param window integer
---@param position lsp.Position
---@param encoding lsp.PositionEncodingKind
function M.move_cursor(window, position, encoding)
  local row, column = M.locate(vim.api.nvim_win_get_buf(window), position, encoding)
  vim.api.nvim_win_set_cursor(window, { row + 1, column })
end

return M
