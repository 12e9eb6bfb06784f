package san

import (
	"bytes"
	"strings"

	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/internal/char"
)

// Parse reads a text that is exactly one move. The error is ErrMalformed.
func Parse(text string) (Move, error) {
	m, size := Scan([]byte(text))
	if size == 0 || size < len(text) {
		return Move{}, ErrMalformed
	}
	return m, nil
}

// Scan reads the move that starts text, and returns its size in bytes: 0 if
// there is none.
//
// Besides SAN it reads 0-0 and o-o, long forms (Ng1-f3, e2e4, d7d8q), captures
// with no x or with a colon, the captured piece (TxCe4), e.p., e8Q and e8(Q),
// ++, figurines, null moves (--, ---, Z0) and lower-case English pieces. Text
// that spells a pawn move, such as bxc6, is always the pawn's.
func Scan(text []byte) (Move, int) {
	s := scanner{text: text}
	if !s.scan() {
		return Move{}, 0
	}
	return s.move, s.at
}

// Relabel appends a written move with other piece letters, and all else as it
// is. The letters come from the Piece, Captured and Promotion of with.
func Relabel(out, text []byte, with Move) []byte {
	s := scanner{text: text}
	if !s.scan() {
		return append(out, text...)
	}
	done := 0
	was := [...]Letter{s.move.Piece, s.move.Captured, s.move.Promotion}
	for slot, letter := range [...]Letter{with.Piece, with.Captured, with.Promotion} {
		if span := s.letters[slot]; was[slot] != 0 && was[slot] != letter {
			out = append(append(out, text[done:span[0]]...), letter.String()...)
			done = span[1]
		}
	}
	return append(out, text[done:]...)
}

const (
	pieceSlot = iota
	capturedSlot
	promotionSlot
)

type scanner struct {
	text []byte
	at   int
	move Move
	// letters holds the start and end of the letter in each slot.
	letters [3][2]int
}

func (s *scanner) scan() bool {
	first := s.peek(0)
	if (first == '-' || first == 'Z') && s.null() {
		return true
	}
	if (first|0x20 != 'o' && first != '0' || !s.castling()) && !s.path() {
		return false
	}
	s.enPassant()
	s.checks()
	if s.move.Marks&EnPassant == 0 && s.enPassant() && s.move.Marks&(Check|DoubleCheck|Mate) == 0 {
		s.checks()
	}
	return true
}

func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.text) {
		return s.text[s.at+ahead]
	}
	return 0
}

func (s *scanner) take(prefix string) bool {
	if len(s.text)-s.at < len(prefix) || string(s.text[s.at:s.at+len(prefix)]) != prefix {
		return false
	}
	s.at += len(prefix)
	return true
}

// informal takes the first prefix that matches, and marks the move for it.
func (s *scanner) informal(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if s.take(prefix) {
			s.move.Marks |= Informal
			return true
		}
	}
	return false
}

func (s *scanner) dash() bool {
	size := char.Dash(s.text[s.at:])
	if size > 0 && s.peek(0) != '-' {
		s.move.Marks |= Informal
	}
	s.at += size
	return size > 0
}

func (s *scanner) null() bool {
	if s.informal("---", "Z0") || s.take("--") {
		s.move.Marks |= Null
		return true
	}
	return false
}

func (s *scanner) castling() bool {
	ring := func() bool { return s.take("O") || s.informal("0", "o") }
	more := func() bool {
		before := *s
		if s.dash() && ring() {
			return true
		}
		*s = before
		return false
	}
	switch {
	case !ring() || !more():
		*s = scanner{text: s.text}
		return false
	case more():
		s.move.Marks |= Queenside
	default:
		s.move.Marks |= Kingside
	}
	return true
}

// path reads the piece, the origin, the destination and the promotion.
func (s *scanner) path() bool {
	m, first := &s.move, s.peek(0)
	m.Piece = s.letter(pieceSlot, "nrqk")
	found := s.squares()
	if first == 'b' && (!found || m.File != 0 && !spellsPawnMove(*m)) {
		*s = scanner{text: s.text}
		m.Piece = s.letter(pieceSlot, "b")
		found = s.squares()
	}
	pawn := m.Piece == 0 || m.Piece == firstFigurine
	if !found || pawn && m.File == 0 && m.Rank != 0 {
		return false
	}
	if m.Piece == firstFigurine {
		if m.Marks |= Informal; m.File == 'b' && !spellsPawnMove(*m) {
			return false // without its figurine it would be a bishop's move
		}
	}
	s.promotion(pawn && m.To.Rank()%7 == 0)
	return true
}

// spellsPawnMove tells "bxc6" and "b1c3" from "be2" and "bb5".
func spellsPawnMove(m Move) bool {
	return m.Rank != 0 || m.To.File() == 0 || m.To.File() == 2
}

func (s *scanner) squares() bool {
	m := &s.move
	if isFile(s.peek(0)) {
		m.File = s.peek(0)
		s.at++
	}
	if isRank(s.peek(0)) {
		m.Rank = s.peek(0)
		s.at++
	}
	origin := *s
	switch {
	case isFile(s.peek(0)) || s.peek(0) <= '!':
	case s.take("x") || s.informal(":", "X", "×", "\xd7"):
		m.Marks |= Capture
		m.Captured = s.letter(capturedSlot, "")
	case (m.File != 0 || m.Piece != 0 && m.Piece != firstFigurine) && s.dash():
		m.Marks |= Informal
	}
	if isFile(s.peek(0)) && isRank(s.peek(1)) {
		m.To = chess.SquareAt(int(s.peek(0)-'a'), int(s.peek(1)-'1'))
		s.at += 2
	} else if *s = origin; m.File != 0 && m.Rank != 0 {
		// What looked like the origin is the destination.
		m.To, m.File, m.Rank = chess.SquareAt(int(m.File-'a'), int(m.Rank-'1')), 0, 0
	} else {
		return false
	}
	if m.Marks&Capture == 0 && s.peek(0) == ':' && s.informal(":") {
		m.Marks |= Capture
	}
	return true
}

func (s *scanner) promotion(due bool) {
	before := *s
	equals := s.take("=")
	if !equals && !due {
		return
	}
	bracket := !equals && s.informal("(")
	if !equals && !bracket {
		s.informal("/")
	}
	s.move.Promotion = s.letter(promotionSlot, "qrbnk")
	switch {
	case s.move.Promotion == 0 && equals && due:
		s.move.Marks |= Informal // "e8=" awaits its piece
	case s.move.Promotion == 0 || bracket && !s.take(")"):
		*s = before
	case !equals:
		s.move.Marks |= Informal
	}
}

func (s *scanner) checks() {
	switch {
	case s.take("#"):
		s.move.Marks |= Mate
	case s.take("++"):
		s.move.Marks |= DoubleCheck
	case s.take("+"):
		s.move.Marks |= Check
	}
}

func (s *scanner) enPassant() bool {
	before := s.at
	for size := 1; size > 0; s.at += size {
		size = char.Space(s.text[s.at:])
	}
	if s.peek(0) == 'e' && (s.take("e.p.") || s.take("e.p") || s.take("ep")) && !char.IsAlphanumeric(s.peek(0)) {
		s.move.Marks |= EnPassant
		return true
	}
	s.at = before
	return false
}

// letter reads a piece letter, or one of the lower-case letters given.
func (s *scanner) letter(slot int, lower string) Letter {
	letter, size := letterAt(s.text[s.at:])
	if c := s.peek(0); strings.IndexByte(lower, c) >= 0 {
		letter, size = Letter(c-'a'+1), 1
		s.move.Marks |= Informal
	}
	s.letters[slot] = [2]int{s.at, s.at + size}
	s.at += size
	return letter
}

func letterAt(text []byte) (Letter, int) {
	switch {
	case len(text) == 0:
		return 0, 0
	case text[0] >= 'A' && text[0] <= 'Z':
		return Letter(text[0] - 'A' + 1), 1
	case text[0] < 0x80:
		return 0, 0
	}
	if r, size := char.Decode(text); r >= '♔' && r <= '♟' {
		if bytes.HasPrefix(text[size:], []byte("\ufe0e")) || bytes.HasPrefix(text[size:], []byte("\ufe0f")) {
			size += 3 // phones add a variation selector
		}
		return firstFigurine + Letter(5-(r-'♔')%6), size
	}
	for letter := lastASCII + 1; letter < firstFigurine; letter++ {
		if bytes.HasPrefix(text, []byte(letter.String())) {
			return letter, len(letter.String())
		}
	}
	return 0, 0
}

func isFile(c byte) bool { return c-'a' < 8 }

func isRank(c byte) bool { return c-'1' < 8 }
