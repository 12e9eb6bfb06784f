if vim.g.loaded_pgnls then
  return
end
vim.g.loaded_pgnls = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('pgnls needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

vim.filetype.add({ extension = { pgn = 'pgn', PGN = 'pgn' } })
vim.lsp.enable('pgnls')

local group = vim.api.nvim_create_augroup('pgnls', {})

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'pgnls' then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
      require('pgnls.large').lighten(event.buf)
    end
  end,
})

vim.api.nvim_create_autocmd('BufWritePre', {
  group = group,
  callback = function(event)
    if vim.bo[event.buf].filetype == 'pgn' then
      require('pgnls.save').format(event.buf)
    end
  end,
})

vim.api.nvim_create_autocmd('BufWritePost', {
  group = group,
  pattern = '.pgnls.toml',
  callback = function(event)
    require('pgnls.save').announce_settings(event.buf)
  end,
})

vim.api.nvim_create_user_command('PgnBoard', function()
  require('pgnls.board').toggle()
end, { bar = true, desc = 'Show or hide a board that follows the cursor' })
