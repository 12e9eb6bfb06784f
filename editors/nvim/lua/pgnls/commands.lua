--- The motions and commands of a PGN buffer.
local server = require('pgnls.server')

local M = {}

---@param unit string "move" or "game"
---@param count integer negative to go back
function M.jump(unit, count)
  local position, encoding = server.ask(0, 'pgnls/jump', { unit = unit, count = count })
  if position and encoding then
    if unit == 'game' then
      vim.cmd("normal! m'")
    end
    server.move_cursor(0, position, encoding)
  end
end

function M.copy_fen()
  local board, encoding = server.ask(0, 'pgnls/board')
  if board then
    vim.fn.setreg('"', board.fen)
    if vim.fn.has('clipboard') == 1 then
      vim.fn.setreg('+', board.fen)
    end
    vim.notify(board.fen)
  elseif encoding then
    server.warn('no position at the cursor')
  end
end

--- Translates the games that touch the lines from `first` to `last`, counted from 1.
---@param alphabet string
---@param first integer
---@param last integer
function M.translate(alphabet, first, last)
  -- A line has no fewer bytes than characters, and LSP stops a longer column at the line's end.
  local range = {
    start = { line = first - 1, character = 0 },
    ['end'] = { line = last - 1, character = #vim.fn.getline(last) },
  }
  local result, encoding = server.ask(0, 'pgnls/translate', { to = alphabet, range = range })
  if result and encoding then
    vim.lsp.util.apply_text_edits(result.edits, vim.api.nvim_get_current_buf(), encoding)
    if #result.notes > 0 then
      server.warn(table.concat(result.notes, '\n'))
    end
  end
end

---@param prefix string
---@return string[]
function M.alphabets(prefix)
  local codes = 'ca cs da de el en es et fi figurine fr hu id is it nl no pl pt ro ru sv tr'
  return vim.tbl_filter(function(code)
    return vim.startswith(code, prefix)
  end, vim.split(codes, ' '))
end

return M
