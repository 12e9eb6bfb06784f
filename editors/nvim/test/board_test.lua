local t = require('harness')

local function board()
  return t.text(vim.fn.bufnr('pgnls://board'))
end

t.test('follows the cursor and the text', function()
  t.open(t.game('1. e4 e5 2. Nf3 {Two\n\nparagraphs} *'))
  vim.cmd.PgnBoard()
  t.equal(vim.bo.filetype, 'pgn')
  t.go('Nf3')
  t.shows(board, 'cavalier de g1 en f3')
  t.shows(board, 'paragraphs')
  t.keys('lrc')
  vim.api.nvim_exec_autocmds('TextChanged', { buffer = 0 })
  t.shows(board, 'cavalier de b1 en c3')
end)

t.test('follows into another file', function()
  t.open(t.game('1. e4 *'))
  vim.cmd.PgnBoard()
  t.open(t.game('1. Nf3 *'))
  t.go('Nf3')
  t.shows(board, 'cavalier de g1 en f3')
end)

t.test('steps through a game and into a variation', function()
  t.open(t.game('1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 *'))
  local source = vim.api.nvim_get_current_win()
  t.go('e4')
  vim.cmd('PgnBoard | wincmd l')
  t.keys('ll')
  t.equal(t.word(source), 'Nf3')
  t.keys('hh2l')
  t.equal(t.word(source), 'c5')
  t.keys('$')
  t.equal(t.word(source), 'c3)')
  t.shows(board, '2. c3')
  t.keys('0hl')
  t.equal(t.word(source), 'e4')
end)

t.test('marks the squares of the move', function()
  t.open(t.game('1. Nf3 *'))
  t.go('Nf3')
  vim.cmd.PgnBoard()
  t.shows(board, 'Cf3')
  local buffer, marked = vim.fn.bufnr('pgnls://board'), {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer, -1, 0, -1, { details = true })) do
    local _, row, column, details = unpack(mark)
    if details.hl_group == 'PgnMoveSquare' then
      table.insert(marked, vim.fn.getbufoneline(buffer, row + 1):sub(1, details.end_col))
      t.equal(vim.fn.strchars(marked[#marked]:sub(column + 1)), 2)
    end
  end
  t.equal(marked, { '3 · · · · · ♘ ', '1 ♖ ♘ ♗ ♕ ♔ ♗ · ' })
end)

t.test('flips', function()
  t.open(t.game('1. e4 *'))
  local function top_king()
    return vim.fn.matchstr(board(), '[♔♚]')
  end
  vim.cmd('PgnBoard | wincmd l')
  t.becomes(top_king, '♚')
  t.keys('f')
  t.becomes(top_king, '♔')
end)

t.test('closes, however it is asked to, and opens again', function()
  t.open(t.game('1. e4 *'))
  for _, close in ipairs({ ':PgnBoard<CR>', '<C-w>lq', '<C-w>l:quit<CR>', '<C-w>o' }) do
    vim.cmd.PgnBoard()
    t.equal(vim.fn.winnr('$'), 2)
    t.keys(close)
    t.equal(vim.fn.winnr('$'), 1)
  end
end)

t.test('goes with the last file of its tab page', function()
  vim.cmd.tabnew()
  t.open(t.game('1. e4 *'))
  vim.cmd('PgnBoard | quit')
  t.equal(vim.fn.tabpagenr('$'), 1)
end)

t.finish()
