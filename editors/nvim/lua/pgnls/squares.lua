--- Paints the squares of a text board. On a dark background, bare glyphs would show
--- White's pieces dark and Black's light.
local M = {}

local function define_highlights()
  for group, colours in pairs({
    PgnLightSquare = { '#f0d9b5', 223 },
    PgnDarkSquare = { '#c9a077', 180 },
    PgnMoveSquare = { '#cdd26a', 185 },
  }) do
    vim.api.nvim_set_hl(
      0,
      group,
      { default = true, fg = '#000000', bg = colours[1], ctermfg = 16, ctermbg = colours[2] }
    )
  end
end

--- The diagram's rows are a rank and eight glyphs, each followed by a space; its last names the files.
---@param buffer integer
---@param namespace integer
---@param top integer the diagram's first row in the buffer, from 0
---@param board pgnls.Board
function M.paint(buffer, namespace, top, board)
  define_highlights()
  local files = vim.split(vim.trim(board.diagram[9]), ' ')
  local moved = board.move and { board.move.from, board.move.to } or {}
  for row = 1, 8 do
    local line = board.diagram[row] .. ' '
    for column, file in ipairs(files) do
      local group = (row + column) % 2 == 0 and 'PgnLightSquare' or 'PgnDarkSquare'
      vim.api.nvim_buf_set_extmark(
        buffer,
        namespace,
        top + row - 1,
        vim.fn.byteidx(line, 2 * column),
        {
          end_col = vim.fn.byteidx(line, 2 * column + 2),
          hl_group = vim.list_contains(moved, file .. line:sub(1, 1)) and 'PgnMoveSquare' or group,
        }
      )
    end
  end
end

return M
