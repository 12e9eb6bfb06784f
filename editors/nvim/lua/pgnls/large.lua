--- Keeps typing fluid in a large buffer. Neovim copies every line of a buffer each time that it
--- takes diagnostics or semantic tokens. So there, diagnostics wait until Insert mode is over and
--- the keys rest, and colours come from the syntax file alone.
local M = {}

--- The number of lines from which a buffer is large.
M.lines = 100000
--- How long, in milliseconds, a large buffer must go unchanged.
M.rest = 300

--- The latest diagnostics of each buffer that waits.
---@type table<integer, lsp.Diagnostic[]>
local waiting = {}

---@param buffer integer
---@return boolean
local function is_large(buffer)
  return vim.api.nvim_buf_line_count(buffer) >= M.lines
end

--- Neovim 0.11 has no such switch, and needs none: it never asks for a range's tokens.
---@param buffer integer
function M.lighten(buffer)
  local enable = vim.lsp.semantic_tokens['enable']
  if enable and is_large(buffer) then
    enable(false, { bufnr = buffer })
  end
end

--- Neovim's own conversion would copy the lines once more. In UTF-8, columns are already bytes.
---@param diagnostic lsp.Diagnostic
---@return vim.Diagnostic
local function convert(diagnostic)
  return {
    lnum = diagnostic.range.start.line,
    col = diagnostic.range.start.character,
    end_lnum = diagnostic.range['end'].line,
    end_col = diagnostic.range['end'].character,
    severity = diagnostic.severity,
    message = diagnostic.message,
    source = diagnostic.source,
    code = diagnostic.code,
    user_data = { lsp = diagnostic },
  }
end

---@param buffer integer
---@param client_id integer
local function show_at_rest(buffer, client_id)
  local tick = vim.b[buffer].changedtick
  vim.defer_fn(function()
    local diagnostics = waiting[buffer]
    if not (diagnostics and vim.lsp.buf_is_attached(buffer, client_id)) then
      waiting[buffer] = nil
    elseif tick ~= vim.b[buffer].changedtick or vim.fn.mode():find('^[iR]') then
      show_at_rest(buffer, client_id)
    else
      waiting[buffer] = nil
      local namespace = vim.lsp.diagnostic.get_namespace(client_id)
      vim.diagnostic.set(namespace, buffer, vim.tbl_map(convert, diagnostics))
    end
  end, M.rest)
end

---@param failure lsp.ResponseError?
---@param params lsp.PublishDiagnosticsParams
---@param context lsp.HandlerContext
function M.publish(failure, params, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  local path = vim.uri_to_fname(params.uri)
  -- Asking for the buffer of a file that was closed would make one.
  local buffer = vim.fn.bufloaded(path) == 1 and vim.fn.bufadd(path) or -1
  if not (buffer > 0 and is_large(buffer) and client and client.offset_encoding == 'utf-8') then
    waiting[buffer] = nil
    return vim.lsp.handlers[context.method](failure, params, context)
  end
  if not waiting[buffer] then
    show_at_rest(buffer, context.client_id)
  end
  waiting[buffer] = params.diagnostics
end

return M
