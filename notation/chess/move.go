package chess

// Move is a move of one position, which [Position.Find], [Position.Castle],
// [Position.Pass] and [Position.LegalMoves] produce. The zero value is no move.
type Move uint32

// NoMove is the absence of a move.
const NoMove Move = 0

// From the low bits up: origin (6), destination (6), role (3), promotion (3), flags.
const (
	captureFlag Move = 1 << (18 + iota)
	enPassantFlag
	kingsideFlag
	queensideFlag
	nullFlag
)

// Wing is the side of the board that a king castles to.
type Wing uint8

// The wings, in the order of O-O and O-O-O.
const (
	Kingside Wing = iota
	Queenside
)

func newMove(role Role, from, to Square, promotion Role) Move {
	return Move(from) | Move(to)<<6 | Move(role)<<12 | Move(promotion)<<15
}

// From returns the square left: the king's when castling.
func (m Move) From() Square { return Square(m & 63) }

// To returns the square reached: the king's when castling, in Chess960 too.
func (m Move) To() Square { return Square(m >> 6 & 63) }

// Role returns what moves: King when castling, NoRole for a null move.
func (m Move) Role() Role { return Role(m >> 12 & 7) }

// Promotion returns what a pawn becomes, or NoRole.
func (m Move) Promotion() Role { return Role(m >> 15 & 7) }

// IsCapture reports whether the move takes a piece, en passant included.
func (m Move) IsCapture() bool { return m&captureFlag != 0 }

// IsEnPassant reports whether the move is an en passant capture.
func (m Move) IsEnPassant() bool { return m&enPassantFlag != 0 }

// IsNull reports whether the move is a pass.
func (m Move) IsNull() bool { return m&nullFlag != 0 }

// Castling reports whether the move castles, and to which wing.
func (m Move) Castling() (Wing, bool) {
	if m&queensideFlag != 0 {
		return Queenside, true
	}
	return Kingside, m&kingsideFlag != 0
}

// String returns coordinates such as "e2e4" or "a7a8q", and "0000" for a null
// move or NoMove.
func (m Move) String() string {
	if m.Role() == NoRole {
		return "0000"
	}
	text := m.From().String() + m.To().String()
	if role := m.Promotion(); role != NoRole {
		text += fenLetters[role : role+1]
	}
	return text
}
