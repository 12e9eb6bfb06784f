local t = require('harness')

t.test('goes from move to move', function()
  t.open(t.game('1. e4 {é ♞ d4} e5 (1... c5 2. c3) 2. Nf3 *'))
  t.go('e4')
  t.keys(']m')
  t.equal(t.word(), 'e5')
  t.keys('3]m')
  t.equal(t.word(), 'Nf3')
  t.keys('2[m')
  t.equal(t.word(), 'c5')
  t.keys('y]m')
  t.equal(vim.fn.getreg('"'), 'c5 2. ')
end)

t.test('goes from game to game, and back by the jump list', function()
  t.open(t.game('1. e4 *') .. t.game('1. d4 *') .. t.game('1. c4 *'))
  t.keys('2]]')
  t.equal(vim.fn.line('.'), 21)
  t.keys('[[')
  t.equal(vim.fn.line('.'), 11)
  t.keys('<C-o>')
  t.equal(vim.fn.line('.'), 21)
end)

t.test('copies the FEN', function()
  t.open(t.game('1. Nf3 Nf6 *'))
  t.go('Nf3')
  vim.cmd.PgnFen()
  t.equal(vim.fn.getreg('"'), 'rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1')
end)

t.test('translates a range of games, or all', function()
  t.open(t.game('1. Nf3 *') .. t.game('1. Nc3 Nc6 *'))
  vim.cmd('19PgnTranslate de')
  t.equal({ vim.fn.getline(9), vim.fn.getline(19) }, { '1. Nf3 *', '1. Sc3 Sc6 *' })
  vim.cmd('PgnTranslate figurine')
  t.equal({ vim.fn.getline(9), vim.fn.getline(19) }, { '1. ♘f3 *', '1. ♘c3 ♘c6 *' })
end)

t.test('completes only alphabets that the server knows, and reports another', function()
  t.open(t.game('1. e4 *'))
  t.equal(vim.fn.getcompletion('PgnTranslate f', 'cmdline'), { 'fi', 'figurine', 'fr' })
  for _, code in ipairs(vim.fn.getcompletion('PgnTranslate ', 'cmdline')) do
    vim.cmd.PgnTranslate(code)
  end
  t.equal(t.notifications, {})
  vim.cmd.PgnTranslate('klingon')
  t.equal(#t.notifications, 1)
end)

t.test('leaves nothing behind when the filetype changes', function()
  t.open(t.game('1. e4 *'))
  vim.bo.filetype = 'text'
  t.equal(
    { vim.fn.maparg(']m'), vim.fn.maparg('<Plug>(pgnls-next-move)'), vim.fn.exists(':PgnFen') },
    { '', '', 0 }
  )
end)

t.test('has help', function()
  vim.cmd.help('pgnls')
  t.equal(vim.fn.expand('%:t'), 'pgnls.txt')
  local tags = vim.fn.expand('%:h') .. '/tags'
  local shipped = vim.fn.readfile(tags)
  vim.cmd.helptags(vim.fn.expand('%:h'))
  t.equal(shipped, vim.fn.readfile(tags))
end)

t.test('is healthy', function()
  t.open(t.game('1. e4 *'))
  vim.cmd('silent checkhealth pgnls')
  t.shows(t.text, 'game.pgn: attached, format on save is on')
  t.equal(t.text():match('ERROR.*'), nil)
end)

t.test('says how to get a missing server', function()
  vim.lsp.config('pgnls', { cmd = { 'no-such-pgnls' } })
  vim.cmd('silent checkhealth pgnls')
  t.shows(t.text, 'go install ./cmd/pgnls')
end)

t.finish()
