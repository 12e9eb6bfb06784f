--- :PgnBoard, a split that shows the position at the cursor of the PGN window used last.
local server = require('pgnls.server')
local squares = require('pgnls.squares')

local api = vim.api
local namespace = api.nvim_create_namespace('pgnls.board')
local width = 30

local M = {}

---@class pgnls.Split
---@field buffer integer
---@field window integer
---@field source integer the window that it follows
---@field flipped boolean
---@field asked integer counts requests, so that a late answer is dropped

---@type pgnls.Split?
local split

---@param board? pgnls.Board
---@return { [1]: string, [2]?: string }[] lines each with its highlight group
local function layout(board)
  if not board then
    return { { 'No position at the cursor.', 'Comment' } }
  end
  local lines = { { board.title, 'Title' }, { '' } }
  for _, row in ipairs(board.diagram) do
    table.insert(lines, { row .. ' ' })
  end
  local labels = vim.tbl_map(function(move)
    return move.label
  end, board.next)
  table.insert(lines, { '' })
  for _, paragraph in ipairs({
    { board.move and board.move.label or '', 'Title' },
    { board.move and board.move.sentence or '' },
    { board.problem, 'DiagnosticError' },
    { board.comment, 'Comment' },
    { #labels > 0 and '→ ' .. table.concat(labels, ', ') or '', 'Special' },
  }) do
    for line in vim.gsplit(paragraph[1], '\n', { trimempty = true }) do
      table.insert(lines, { line, paragraph[2] })
    end
  end
  return lines
end

---@param buffer integer
---@param board? pgnls.Board
local function draw(buffer, board)
  local lines = layout(board)
  local texts = vim.tbl_map(function(line)
    return (line[1]:gsub('[\r\n]', ' '))
  end, lines)
  vim.bo[buffer].modifiable = true
  api.nvim_buf_set_lines(buffer, 0, -1, false, texts)
  vim.bo[buffer].modifiable = false
  api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for row, line in ipairs(lines) do
    api.nvim_buf_set_extmark(
      buffer,
      namespace,
      row - 1,
      0,
      { end_col = #texts[row], hl_group = line[2] }
    )
  end
  if board then
    squares.paint(buffer, namespace, 2, board) -- under the title and a blank line
  end
end

local function refresh()
  local shown = split
  if not shown then
    return
  end
  if vim.bo.filetype == 'pgn' then
    shown.source = api.nvim_get_current_win()
  end
  shown.asked = shown.asked + 1
  local asked = shown.asked
  local buffer = api.nvim_win_is_valid(shown.source) and api.nvim_win_get_buf(shown.source)
  local client = buffer and server.client(buffer)
  if not buffer or not client then
    return draw(shown.buffer, nil)
  end
  local params = server.params(client, shown.source, { flipped = shown.flipped })
  ---@diagnostic disable-next-line: param-type-mismatch (Neovim lists only the standard methods)
  client:request('pgnls/board', params, function(_, board)
    if split == shown and shown.asked == asked then
      draw(shown.buffer, server.without_nulls(board))
    end
  end, buffer)
end

--- Moves the followed cursor. It waits for the answer, so that no key of a quick run is lost.
---@param target fun(board: pgnls.Board): lsp.Position?
local function step(target)
  if not split or not api.nvim_win_is_valid(split.source) then
    return
  end
  local source = split.source
  local board, encoding = server.ask(source, 'pgnls/board')
  local position = board and target(board)
  if position and encoding then
    server.move_cursor(source, position, encoding)
    refresh()
  end
end

---@param shown pgnls.Split
local function map_keys(shown)
  ---@param keys string[]
  ---@param description string
  ---@param action function
  local function map(keys, description, action)
    for _, key in ipairs(keys) do
      vim.keymap.set('n', key, action, { buffer = shown.buffer, nowait = true, desc = description })
    end
  end
  for field, keys in pairs({
    previous = { 'h', '<Left>' },
    first = { '0', '<Home>' },
    last = { '$', '<End>' },
  }) do
    map(keys, ('Go to the %s position'):format(field), function()
      step(function(board)
        return board[field]
      end)
    end)
  end
  map({ 'l', '<Right>' }, 'Go to the next move, or to choice [count]', function()
    local choice = vim.v.count1
    step(function(board)
      return vim.tbl_get(board.next, choice, 'position')
    end)
  end)
  map({ 'f' }, 'Flip the board', function()
    shown.flipped = not shown.flipped
    refresh()
  end)
  map({ 'q' }, 'Close the board', M.toggle)
end

---@param shown pgnls.Split
local function follow(shown)
  local group = api.nvim_create_augroup('pgnls.board', {})
  local events = {
    'BufEnter',
    'WinEnter',
    'CursorMoved',
    'CursorMovedI',
    'TextChanged',
    'TextChangedI',
    'LspAttach',
  }
  -- Scheduled, since a client is not ready to answer until LspAttach is over.
  api.nvim_create_autocmd(events, {
    group = group,
    callback = function(event)
      if vim.bo[event.buf].filetype == 'pgn' then
        vim.schedule(refresh)
      end
    end,
  })
  -- :quit on the last file should leave Neovim, not a board of nothing.
  api.nvim_create_autocmd('QuitPre', {
    group = group,
    callback = function()
      local windows = vim.tbl_filter(function(window)
        return window ~= shown.window and api.nvim_win_get_config(window).relative == ''
      end, api.nvim_tabpage_list_wins(0))
      local beside = api.nvim_win_get_tabpage(shown.window) == api.nvim_get_current_tabpage()
      if beside and #windows == 1 and windows[1] == api.nvim_get_current_win() then
        M.toggle()
      end
    end,
    nested = true,
  })
  api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = shown.buffer,
    callback = function()
      split = nil
      api.nvim_del_augroup_by_id(group)
    end,
  })
end

local function open()
  local source = api.nvim_get_current_win()
  local buffer = api.nvim_create_buf(false, true)
  local window = api.nvim_open_win(buffer, false, { split = 'right', win = -1, width = width })
  api.nvim_buf_set_name(buffer, 'pgnls://board')
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].undolevels = -1
  vim.bo[buffer].filetype = 'pgnboard'
  for option, value in pairs({
    number = false,
    relativenumber = false,
    list = false,
    spell = false,
    cursorline = false,
    signcolumn = 'no',
    foldcolumn = '1',
    fillchars = 'eob: ',
    wrap = true,
    linebreak = true,
    winfixwidth = true,
  }) do
    api.nvim_set_option_value(option, value, { win = window, scope = 'local' })
  end
  split = { buffer = buffer, window = window, source = source, flipped = false, asked = 0 }
  map_keys(split)
  follow(split)
  refresh()
end

function M.toggle()
  if not split then
    return open()
  end
  local elsewhere = api.nvim_win_is_valid(split.window)
    and api.nvim_win_get_tabpage(split.window) ~= api.nvim_get_current_tabpage()
  api.nvim_buf_delete(split.buffer, { force = true })
  split = nil
  if elsewhere then
    open()
  end
end

return M
