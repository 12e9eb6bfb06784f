if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = '{%s}'
vim.bo.comments = ':;'

local undo = {
  'setlocal commentstring< comments<',
  'delcommand -buffer PgnFen',
  'delcommand -buffer PgnTranslate',
}

vim.api.nvim_buf_create_user_command(0, 'PgnFen', function()
  require('pgnls.commands').copy_fen()
end, { bar = true, desc = 'Copy the position at the cursor as FEN' })

vim.api.nvim_buf_create_user_command(0, 'PgnTranslate', function(command)
  require('pgnls.commands').translate(command.args, command.line1, command.line2)
end, {
  nargs = 1,
  range = '%',
  desc = 'Write the piece letters in another language',
  complete = function(prefix)
    return require('pgnls.commands').alphabets(prefix)
  end,
})

for _, motion in ipairs({
  { keys = ']m', name = 'next-move', unit = 'move', direction = 1 },
  { keys = '[m', name = 'previous-move', unit = 'move', direction = -1 },
  { keys = ']]', name = 'next-game', unit = 'game', direction = 1 },
  { keys = '[[', name = 'previous-game', unit = 'game', direction = -1 },
}) do
  ---@param keys string
  local function map(keys)
    vim.keymap.set({ 'n', 'x', 'o' }, keys, function()
      require('pgnls.commands').jump(motion.unit, motion.direction * vim.v.count1)
    end, { buffer = true, desc = 'PGN: ' .. motion.name:gsub('-', ' ') })
    table.insert(undo, ("silent! execute 'unmap <buffer> %s'"):format(keys))
  end
  map(('<Plug>(pgnls-%s)'):format(motion.name))
  if not (vim.g.no_plugin_maps or vim.g.no_pgn_maps) then
    map(motion.keys)
  end
end

vim.b.undo_ftplugin = table.concat(undo, ' | ')
