local t = require('harness')

t.test('marks a move as it is typed, and clears the mark', function()
  t.open(t.game('1. e4 {é ♞ 😀} e5 *'))
  t.go('e5')
  t.keys('ea 2. Ke3<Esc>')
  t.becomes(t.findings, { 'illegal-move Ke3' })
  t.keys('r2')
  t.becomes(t.findings, {})
end)

t.test('in a large buffer, marks wait for the keys to rest', function()
  t.open(t.game('1. e4 {é} e4 *') .. ('\n'):rep(require('pgnls.large').lines))
  t.becomes(t.findings, { 'illegal-move e4' })
  t.go('e4 *')
  t.keys('lr5')
  t.becomes(t.findings, {})
end)

t.test('applies a quick fix', function()
  t.open(t.game('1. d4 d5 2. Nf3 Nf6 3. Nd2 *'))
  t.becomes(t.findings, { 'ambiguous-move Nd2' })
  t.go('Nd2')
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find('Nbd2') ~= nil
    end,
  })
  t.shows(t.text, '3. Nbd2 *')
  t.becomes(t.findings, {})
end)

t.test('hovers in French, with a text board', function()
  t.open(t.game('1. e4 e5 2. Nf3 *'))
  t.go('Nf3')
  t.keys('K')
  local function hover()
    return vim.b.lsp_floating_preview and t.text(vim.fn.winbufnr(vim.b.lsp_floating_preview)) or ''
  end
  t.shows(hover, 'Cf3')
  t.shows(hover, 'cavalier de g1 en f3')
  t.shows(hover, '♘')
end)

t.test('formats on save, keeping the cursor, as one undo step', function()
  t.open(t.game('1.e4   e5 2.Cf3 Cc6 3.Fb5 a6 *'))
  t.go('a6')
  vim.cmd('silent write')
  t.equal(t.on_disk(), t.game('1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *'))
  t.equal(t.word(), 'a6')
  vim.cmd('silent undo')
  t.shows(t.text, '1.e4   e5 2.Cf3 Cc6 3.Fb5 a6 *')
end)

t.test('format on save has a global and a buffer switch', function()
  t.open(t.game('1.e4 *'))
  vim.cmd('let g:pgnls_format_on_save = 0 | silent write')
  t.equal(t.on_disk(), t.game('1.e4 *'))
  vim.g.pgnls_format_on_save = nil
  vim.b.pgnls_format_on_save = false
  vim.cmd('silent write')
  t.equal(t.on_disk(), t.game('1.e4 *'))
  vim.g.pgnls_format_on_save = false
  vim.b.pgnls_format_on_save = true
  vim.cmd('silent write')
  vim.g.pgnls_format_on_save = nil
  t.equal(t.on_disk(), t.game('1. e4 *'))
end)

t.test('keeps the bytes and line ends of a ChessBase file', function()
  local function dos(movetext)
    return (t.game(movetext):gsub('\n', '\r\n'))
  end
  t.open(dos('1.e4 {l\146id\233e} *'), 'GAME.PGN')
  vim.cmd('silent write')
  t.equal(t.on_disk(), dos('1. e4 {l\146id\233e} *'))
end)

t.test('applies a .pgnls.toml once it is saved', function()
  local folder = t.open(t.game('1. e4 e5 2. Ke3 *'))
  t.becomes(t.findings, { 'illegal-move Ke3' })
  vim.cmd.split(folder .. '/.pgnls.toml')
  vim.fn.setline(1, { '[lint.rules]', 'illegal-move = "off"' })
  vim.cmd('silent write | close')
  t.becomes(t.findings, {})
end)

t.test('shows the glyph of a NAG', function()
  t.open(t.game('1. e4 $14 *'))
  t.shows(function()
    return vim.inspect(vim.lsp.inlay_hint.get({ bufnr = 0 }))
  end, '⩲')
end)

t.test('comments with braces', function()
  t.open(t.game('1. e4\ne5\n*'))
  t.go('e5')
  t.keys('gcc')
  t.equal(vim.fn.getline('.'), '{e5}')
end)

t.test('ends the colour of an unclosed comment at the next game', function()
  t.open(t.game('1. e4 {open *') .. t.game('1. d4 *'))
  vim.cmd.redraw()
  local function group(text)
    t.go(text)
    return vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 1), 'name')
  end
  t.equal({ group('Site'), group('open'), group('1. d4') }, { 'pgnTag', 'pgnComment', 'pgnNumber' })
end)

t.finish()
