---@type vim.lsp.Config
return {
  cmd = { 'pgnls', 'serve' },
  filetypes = { 'pgn' },
  handlers = {
    ['textDocument/publishDiagnostics'] = require('pgnls.large').publish,
  },
  -- No root: the server finds each file's .pgnls.toml, so one process serves every folder.
}
