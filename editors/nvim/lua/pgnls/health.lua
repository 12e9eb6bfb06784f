--- :checkhealth pgnls
local M = {}

---@param cmd string[]
local function check_program(cmd)
  local path = vim.fn.exepath(cmd[1])
  if path == '' then
    vim.health.error(('`%s` was not found'):format(cmd[1]), {
      'Run `go install ./cmd/pgnls` in a clone of pgnls, and put the result on your PATH.',
      "Or name it: vim.lsp.config('pgnls', { cmd = { '/path/to/pgnls', 'serve' } })",
    })
    return
  end
  local result = vim.system({ path, 'version' }, { text = true }):wait(10000)
  if result.code == 0 then
    vim.health.ok(('%s, at %s'):format(vim.trim(result.stdout or ''), path))
  else
    vim.health.error(('`%s version` failed: %s'):format(path, vim.trim(result.stderr or '')))
  end
end

---@param buffer integer
local function check_buffer(buffer)
  local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':t')
  if require('pgnls.server').client(buffer) then
    local saving = require('pgnls.save').formats(buffer) and 'on' or 'off'
    vim.health.ok(('%s: attached, format on save is %s'):format(name, saving))
  else
    vim.health.warn(name .. ': the server is not attached', 'Read ' .. vim.lsp.log.get_filename())
  end
end

function M.check()
  vim.health.start('pgnls')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Neovim 0.11 or later is needed')
    return
  end
  local cmd = vim.lsp.config.pgnls.cmd
  if type(cmd) == 'table' then
    check_program(cmd)
  end
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == 'pgn' then
      check_buffer(buffer)
    end
  end
end

return M
