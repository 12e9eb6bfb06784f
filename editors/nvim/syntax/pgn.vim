" Colours for the moment before the server's semantic tokens arrive.
if exists('b:current_syntax')
  finish
endif

syntax match pgnNumber /\<\d\+\.\+/
syntax match pgnAnnotation /\$\d\+\|[!?]\{1,2}/
syntax match pgnResult /\<\%(1-0\|0-1\|1\/2-1\/2\)\>\|\*/
syntax region pgnTag start=/^\s*\[\ze\s*\w/ end=/\]\|$/ contains=pgnTagValue
syntax region pgnTagValue start=/"/ skip=/\\./ end=/"\|$/ contained
syntax match pgnComment /;.*\|^%.*/ contains=@Spell
" An Event tag ends it too, so that an unclosed comment does not colour later games.
syntax region pgnComment start=/{/ end=/}\|\n\ze\[Event\s\+"/ contains=pgnCommand,@Spell
syntax match pgnCommand /\[%[^]}]*\]/ contained
syntax sync minlines=100

highlight default link pgnNumber Number
highlight default link pgnAnnotation Operator
highlight default link pgnResult Keyword
highlight default link pgnTag Identifier
highlight default link pgnTagValue String
highlight default link pgnComment Comment
highlight default link pgnCommand Macro

let b:current_syntax = 'pgn'
