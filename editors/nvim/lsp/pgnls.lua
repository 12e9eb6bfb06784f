---@type vim.lsp.Config
return {
  cmd = { 'pgnls', 'serve' },
  filetypes = { 'pgn' },
  -- No root: the server finds each file's .pgnls.toml, so one process serves every folder.
}
