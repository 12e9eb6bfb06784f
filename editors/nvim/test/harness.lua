--- Helpers for the tests, which editors/nvim_test.go runs, each file in its own Neovim.
local M = {}

M.tags = {
  '[Event "?"]',
  '[Site "?"]',
  '[Date "????.??.??"]',
  '[Round "?"]',
  '[White "?"]',
  '[Black "?"]',
  '[Result "*"]',
  '',
}
M.notifications = {}

---@diagnostic disable-next-line: duplicate-set-field
vim.notify = function(message)
  table.insert(M.notifications, message)
end

function M.equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('got %s, want %s'):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

--- Waits for `read()` to give `want`.
function M.becomes(read, want)
  vim.wait(30000, function()
    return vim.deep_equal(read(), want)
  end, 10)
  M.equal(read(), want)
end

--- Waits for the text that `read()` gives to contain `part`.
function M.shows(read, part)
  local found = vim.wait(30000, function()
    return read():find(part, 1, true) ~= nil
  end, 10)
  assert(found, ('%q is not in:\n%s'):format(part, read()))
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), '\n')
end

function M.game(movetext)
  return table.concat(M.tags, '\n') .. '\n' .. movetext .. '\n\n'
end

function M.on_disk()
  local file = assert(io.open(vim.api.nvim_buf_get_name(0), 'rb'))
  local bytes = file:read('*a')
  file:close()
  return bytes
end

--- Edits a new file with these bytes, in a folder of its own, and waits for the server.
function M.open(bytes, name)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  local path = vim.fs.joinpath(folder, name or 'game.pgn')
  local file = assert(io.open(path, 'wb'))
  file:write(bytes)
  file:close()
  vim.cmd.edit(path)
  M.becomes(function()
    return #vim.lsp.get_clients({ bufnr = 0, name = 'pgnls' })
  end, 1)
  return folder
end

function M.keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mtx', false)
end

--- Puts the cursor on the first `text`. A script gets no CursorMoved, so it fires one.
function M.go(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text, 'cW') > 0, text .. ' is not in the buffer')
  vim.api.nvim_exec_autocmds('CursorMoved', { buffer = 0 })
end

--- The text from a window's cursor to the next space.
function M.word(window)
  local row, column = unpack(vim.api.nvim_win_get_cursor(window or 0))
  local line = vim.fn.getbufoneline(vim.api.nvim_win_get_buf(window or 0), row)
  return line:sub(column + 1):match('^%S*')
end

--- The buffer's diagnostics, each as its code and the text under it.
function M.findings()
  return vim.tbl_map(function(d)
    local text = vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})
    return ('%s %s'):format(d.code, table.concat(text, '\n'))
  end, vim.diagnostic.get(0))
end

local failed = false

function M.test(name, body)
  M.notifications = {}
  vim.v.errmsg = ''
  local ok, failure = xpcall(function()
    body()
    M.equal(vim.v.errmsg, '')
  end, debug.traceback)
  io.write(ok and ('ok   %s\n'):format(name) or ('FAIL %s\n%s\n'):format(name, failure))
  failed = failed or not ok
  vim.cmd('silent! %bwipeout!')
end

function M.finish()
  vim.cmd(failed and 'cquit' or 'qall!')
end

return M
