package rules

import (
	"strconv"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
)

var fenFaults = map[error]string{
	chess.ErrFields: "bad-fen.fields", chess.ErrBoard: "bad-fen.board", chess.ErrTurn: "bad-fen.turn",
	chess.ErrCastling: "bad-fen.castling", chess.ErrEnPassant: "bad-fen.en-passant", chess.ErrCounters: "bad-fen.counters",
	chess.ErrKings: "bad-fen.kings", chess.ErrPawnRank: "bad-fen.pawn-rank", chess.ErrOppositeCheck: "bad-fen.opposite-check",
}

var badFEN = &Rule{
	Code: "bad-fen", Severity: Error, restraint: KeepBytes,
	Example: "[SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 1\"]\n\n1. e4 Ke7 *",
	check: func(p *Pass) {
		if !p.Supported || p.BadStart == nil && !p.wrongTurn {
			return
		}
		tag := p.Tag(pgn.FENKey)
		p.report(tag.Value, func(r *Report) {
			if p.wrongTurn {
				r.say("bad-fen.wrong-turn", "Side", p.Initial.Turn(), "Other", p.Initial.Turn().Other())
			} else {
				r.say("bad-fen", "Fault", message.New(fenFaults[p.BadStart]))
			}
			if position, err := chess.ParseFEN(p.otherTurn(), chess.Chess960); err == nil {
				r.offer(message.New("fix.turn", "Side", position.Turn()), text.Replace(tag.Value, p.otherTurn()))
			}
		})
	},
}

var nonstandardFEN = &Rule{
	Code: "nonstandard-fen", Severity: Info,
	Example: "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - -\"]\n\n1. e4 *",
	check: func(p *Pass) {
		tag := p.Tag(pgn.FENKey)
		if tag == nil || !p.Playable() || p.wrongTurn {
			return
		}
		fields := strings.Fields(p.Value(tag))
		if len(fields) == 0 {
			return
		}
		numberless := len(fields) < 6 || strings.Trim(fields[5], "0") == ""
		if p.Tag(pgn.SetUpKey) != nil && !numberless {
			return
		}
		p.report(tag.Span, func(r *Report) {
			var edits []text.Edit
			if p.Tag(pgn.SetUpKey) == nil {
				r.say("nonstandard-fen.setup")
				edits = append(edits, text.Insert(tag.Start, TagPair("SetUp", "1")+p.Newline()))
			}
			if numberless {
				r.say("nonstandard-fen.counters")
				whole := append(append(fields[:len(fields):len(fields)], "0")[:5:5], strconv.Itoa(int(p.FirstPly/2+1)))
				edits = append(edits, text.Replace(tag.Value, strings.Join(whole, " ")))
			}
			r.offer(message.New("fix.complete-fen"), edits...)
		}).Safe = true
	},
}

var unsupportedVariant = &Rule{
	Code: "unsupported-variant", Severity: Info, restraint: KeepSpelling,
	Example: "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *",
	check: func(p *Pass) {
		if !p.Supported {
			value := p.Tag(pgn.VariantKey).Value
			p.report(value, func(r *Report) { r.say("unsupported-variant", "Name", p.excerpt(value)) })
		}
	},
}
