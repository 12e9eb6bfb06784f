package editor

import (
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/san"
)

// sentence says a legal move in words.
func sentence(before *chess.Position, move chess.Move) message.Text {
	said := message.New("move.quiet", "Piece", move.Role(), "From", move.From(), "To", move.To())
	switch wing, castles := move.Castling(); {
	case move.IsNull():
		return message.New("move.null")
	case castles:
		said = castling(wing)
	case move.IsEnPassant():
		said = message.New("move.en-passant", "To", move.To())
	case move.IsCapture():
		said = message.New("move.capture", "Piece", move.Role(), "Other", before.Captured(move), "To", move.To())
	}
	if move.Promotion() != chess.NoRole {
		said = message.New("move.promotion", "Move", said, "Piece", move.Promotion())
	}
	after := *before
	switch after.Play(move); {
	case after.IsCheckmate():
		return message.New("move.mate", "Move", said)
	case after.Checkers().Count() > 1:
		return message.New("move.double-check", "Move", said)
	case after.Checkers() != 0:
		return message.New("move.check", "Move", said)
	case after.IsStalemate():
		return message.New("move.stalemate", "Move", said)
	}
	return said
}

func castling(wing chess.Wing) message.Text {
	if wing == chess.Kingside {
		return message.New("move.kingside")
	}
	return message.New("move.queenside")
}

// writtenSentence says what a move claims, when no board confirms it.
func writtenSentence(m san.Move) message.Text {
	role := max(san.English().Role(m.Piece), chess.Pawn)
	said := message.New("move.written", "Piece", role, "To", m.To)
	switch {
	case m.Marks&san.Null != 0:
		return message.New("move.null")
	case m.Marks&san.Kingside != 0:
		return castling(chess.Kingside)
	case m.Marks&san.Queenside != 0:
		return castling(chess.Queenside)
	case m.Piece == 0 && m.Rank != 0:
		return message.Text{} // coordinates do not name the piece
	case m.Marks&san.Capture != 0:
		said = message.New("move.written-capture", "Piece", role, "To", m.To)
	}
	if promotion := san.English().Role(m.Promotion); promotion != chess.NoRole {
		said = message.New("move.promotion", "Move", said, "Piece", promotion)
	}
	return said
}

// reading returns a node's move in English letters, and in words.
func (v *View) reading(node int32) (san.Move, message.Text) {
	if !v.Played(node) {
		return v.English(node), writtenSentence(v.English(node))
	}
	before := v.Before(node)
	return san.Spell(&before, v.Moves[node], san.English()), sentence(&before, v.Moves[node])
}

// hoverAlphabet is the first of the hover languages.
func (v *View) hoverAlphabet() *san.Alphabet {
	if len(v.Settings.HoverLanguages) == 0 {
		return san.English()
	}
	return v.Settings.HoverLanguages[0]
}

// inHoverLanguage renders a sentence in the first hover language that has sentences.
func (v *View) inHoverLanguage(t message.Text) string { return v.hoverCatalogue().Render(t) }

func (v *View) hoverCatalogue() *message.Catalogue {
	for _, alphabet := range v.Settings.HoverLanguages {
		if catalogue := message.Lookup(alphabet.Code()); catalogue != nil {
			return catalogue
		}
	}
	return v.Catalogue
}

func spell(m san.Move, alphabet *san.Alphabet) string {
	return game.Relabel(m, san.English(), alphabet).String()
}

// diagram draws a position as lines of text.
func diagram(position *chess.Position, flipped bool) []string {
	glyphs := [2][]rune{[]rune("·♙♘♗♖♕♔"), []rune("·♟♞♝♜♛♚")}
	files, flip := "  a b c d e f g h", chess.Square(0)
	if flipped {
		files, flip = "  h g f e d c b a", 63
	}
	var lines []string
	for rank := 7; rank >= 0; rank-- {
		var line strings.Builder
		line.WriteString((chess.SquareAt(0, rank) ^ flip).String()[1:])
		for file := range 8 {
			side, role := position.At(chess.SquareAt(file, rank) ^ flip)
			line.WriteString(" " + string(glyphs[side][role]))
		}
		lines = append(lines, line.String())
	}
	return append(lines, files)
}
