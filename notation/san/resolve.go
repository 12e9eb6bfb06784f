package san

import "github.com/pgnls/pgnls/notation/chess"

// Resolve finds the legal move that m names. Marks for capture and check play
// no part: compare with [Spell] to judge them. The error is ErrLetter,
// ErrIllegal or ErrAmbiguous.
func (m *Move) Resolve(p *chess.Position, a *Alphabet) (chess.Move, error) {
	if m.Marks&(Kingside|Queenside|Null) != 0 {
		return m.resolveSpecial(p)
	}
	role, promotion := m.Role(p, a), a.Role(m.Promotion)
	if role == chess.NoRole || m.Promotion != 0 && promotion == chess.NoRole ||
		m.Captured != 0 && a.Role(m.Captured) == chess.NoRole {
		return chess.NoMove, ErrLetter
	}
	if role == chess.Pawn && m.Marks&Capture != 0 && m.File == 'a'+byte(m.To.File()) {
		return chess.NoMove, ErrIllegal // "exe5" is no way to write e5
	}
	move, origins := p.Find(role, m.Origins(), m.To, promotion)
	switch {
	case move != chess.NoMove:
		return move, nil
	case origins != 0:
		return chess.NoMove, ErrAmbiguous
	case role == chess.King && m.Origins() == p.King(p.Turn()).Set() && m.Promotion == 0:
		return m.resolveLongCastling(p)
	}
	return chess.NoMove, ErrIllegal
}

// Role returns the piece that m moves, or NoRole if the alphabet lacks its
// letter. Bare coordinates name whatever stands on their origin.
func (m *Move) Role(p *chess.Position, a *Alphabet) chess.Role {
	if m.Piece != 0 {
		return a.Role(m.Piece)
	}
	if m.Rank != 0 {
		_, role := p.At(m.Origins().First())
		return max(role, chess.Pawn)
	}
	return chess.Pawn
}

func (m *Move) resolveSpecial(p *chess.Position) (chess.Move, error) {
	var move chess.Move
	switch {
	case m.Marks&Null != 0:
		move = p.Pass()
	case m.Marks&Kingside != 0:
		move = p.Castle(chess.Kingside)
	default:
		move = p.Castle(chess.Queenside)
	}
	if move == chess.NoMove {
		return move, ErrIllegal
	}
	return move, nil
}

// resolveLongCastling reads "e1g1", and "e1h1" as engines write it.
func (m *Move) resolveLongCastling(p *chess.Position) (chess.Move, error) {
	for wing := chess.Kingside; wing <= chess.Queenside; wing++ {
		move := p.Castle(wing)
		if move != chess.NoMove && (move.To() == m.To || p.CastlingRook(p.Turn(), wing) == m.To) {
			return move, nil
		}
	}
	return chess.NoMove, ErrIllegal
}

// Spell returns the export form of a legal move, in an alphabet's letters. It
// names the origin only where needed: by file, else by rank, else by both.
func Spell(p *chess.Position, move chess.Move, a *Alphabet) Move {
	if move.IsNull() {
		return Move{Marks: Null}
	}
	var m Move
	if wing, castles := move.Castling(); castles {
		m.Marks = Kingside << wing
	} else {
		m = Move{Piece: a.Letter(move.Role()), Promotion: a.Letter(move.Promotion()), To: move.To()}
		m.File, m.Rank = origin(p, move)
	}
	if move.IsCapture() {
		m.Marks |= Capture
	}
	after := *p
	if after.Play(move); after.IsCheckmate() {
		m.Marks |= Mate
	} else if after.Checkers() != 0 {
		m.Marks |= Check
	}
	return m
}

func origin(p *chess.Position, move chess.Move) (file, rank byte) {
	from := move.From()
	file, rank = 'a'+byte(from.File()), '1'+byte(from.Rank())
	if move.Role() == chess.Pawn {
		if move.IsCapture() {
			return file, 0
		}
		return 0, 0
	}
	switch _, rivals := p.Find(move.Role(), ^from.Set(), move.To(), chess.NoRole); {
	case rivals == 0:
		return 0, 0
	case rivals&chess.FileSet(from.File()) == 0:
		return file, 0
	case rivals&chess.RankSet(from.Rank()) == 0:
		return 0, rank
	}
	return file, rank
}
