package repair

import (
	"strings"

	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/san"
)

// surprise is how unlikely something is, in tenths of a natural logarithm, so
// that the surprises of independent things add up.
type surprise int

// Slips.
const (
	noOrigin       surprise = 5
	queening       surprise = 1
	underpromotion surprise = 10
	wrongCase      surprise = 10
	otherLanguage  surprise = 20
	capitalPawn    surprise = 15
	neighbour      surprise = 23
	mirrored       surprise = 20
	otherPiece     surprise = 30
	wrongOrigin    surprise = 30
	otherWing      surprise = 30
	lookAlike      surprise = 36
	pawnForPiece   surprise = 42
	anyCharacter   surprise = 52
	double         surprise = 20
	omission       surprise = 30
	swap           surprise = 45

	// plainReading is the most that a slip costs which is offered whatever follows.
	plainReading surprise = 10
	// earlier favours the impossible move over one that was legal as written.
	earlier    surprise = 3
	secondSlip surprise = 20
	outerLine  surprise = 30
	farFetched surprise = 60
	impossible surprise = 1000
)

// Evidence against a line.
const (
	falseMark      surprise = 60
	missingMark    surprise = 50
	habitualLapse  surprise = 3
	needlessOrigin surprise = 25
)

// Pairs that are confused in handwriting or by ear.
const lookAlikes = "ce ec bh hb ad da ag ga bd db bg gb dg gd eg ge 17 71 27 72 38 83 35 53 68 86 14 41"

// slipCost is the surprise that someone who played move wrote the one at an index. Only
// the impossible move may hold two slips.
func (s *search) slipCost(at int, move chess.Move) surprise {
	position, written, twice := &s.before[at], &s.written[at], at == s.failed
	_, castles := move.Castling()
	if wroteCastling := written.Marks&(san.Kingside|san.Queenside) != 0; castles && wroteCastling {
		return otherWing
	} else if castles || wroteCastling || written.Marks&san.Null != 0 {
		return impossible
	}
	role, from, to := written.Role(position, san.English()), move.From(), move.To()
	if role == chess.Pawn && written.File != 0 && written.Rank == 0 && to == written.To {
		// "bxc6" for Bxc6, "cf3" for Cf3.
		if capital := san.Letter(written.File - 'a' + 1); san.English().Role(capital) == move.Role() || s.Notation.Role(capital) == move.Role() {
			return wrongCase
		}
	}
	if to == written.To && written.File|written.Rank == 0 && move.Promotion() == chess.NoRole {
		if role == chess.Bishop && move.Role() == chess.Pawn && from.File() == 1 && move.IsCapture() {
			return capitalPawn // "Bxc3" for bxc3
		}
		// An R meant in the other language.
		if letter := s.Nodes[s.nodes[at]].Written.Piece; s.IsShared(letter) && role != move.Role() &&
			(s.Notation.Role(letter) == move.Role() || san.English().Role(letter) == move.Role()) {
			return otherLanguage
		}
	}
	if role != move.Role() && to != written.To && !twice || to.File() != written.To.File() && to.Rank() != written.To.Rank() && to != written.To^63 {
		return impossible
	}
	slips := []surprise{pieceCost(role, move.Role()), squareCost(written.To, to), 0, 0}
	// A pawn's file is its destination's unless it captures.
	if named := written.File != 0 || written.Rank != 0; named && !written.Origins().Has(from) {
		slips[2] = wrongOrigin
	} else if !named && role == chess.Pawn && move.Role() == chess.Pawn && move.IsCapture() {
		slips[2] = wrongOrigin
	}
	if san.English().Role(written.Promotion) != move.Promotion() {
		if slips[3] = otherPiece; twice {
			slips[3] = underpromotion
		}
		if twice && move.Promotion() == chess.Queen {
			slips[3] = queening
		}
	}
	total, count := surprise(0), 0
	for _, slip := range slips {
		total += slip
		count += min(int(slip), 1)
	}
	switch {
	case count == 0:
		return noOrigin
	case count == 1:
		return total
	case count == 2 && twice:
		return total + secondSlip
	}
	return impossible
}

func pieceCost(written, played chess.Role) surprise {
	switch {
	case written == played:
		return 0
	case written == chess.NoRole:
		return wrongCase // a letter that is no piece's
	case written == chess.Pawn || played == chess.Pawn:
		return pawnForPiece
	}
	return otherPiece
}

func squareCost(written, played chess.Square) surprise {
	files, ranks := written.File()-played.File(), written.Rank()-played.Rank()
	switch {
	case written == played:
		return 0
	case written == played^63:
		return anyCharacter // the board seen from the other side
	case written == played^56:
		return mirrored
	case files*files+ranks*ranks == 1:
		return neighbour
	}
	index := min(ranks*ranks, 1)
	if written == played^7 || strings.Contains(lookAlikes, written.String()[index:index+1]+played.String()[index:index+1]) {
		return lookAlike
	}
	return anyCharacter
}

// habits says what the absence of a mark is worth, since some writers use none.
type habits struct{ noCapture, noCheck, origin surprise }

func (s *search) learnHabits() {
	var marks san.Marks
	longForms := 0
	for _, written := range s.written {
		if marks |= written.Marks; written.File != 0 && written.Rank != 0 {
			longForms++
		}
	}
	s.habits = habits{habitualLapse, habitualLapse, needlessOrigin}
	if marks&san.Capture != 0 {
		s.habits.noCapture = missingMark
	}
	if marks&(san.Check|san.Mate) != 0 || marks&san.Capture != 0 && len(s.written) > 20 {
		s.habits.noCheck = missingMark
	}
	if longForms > len(s.written)/2 {
		s.habits.origin = 0
	}
}

// play makes a move, and returns how far the marks written for it belie it.
func (h habits) play(position *chess.Position, written san.Move, move chess.Move) surprise {
	var total surprise
	if move.Role() > chess.Pawn && written.Piece != 0 && written.File|written.Rank != 0 {
		if _, rivals := position.Find(move.Role(), ^move.From().Set(), move.To(), chess.NoRole); rivals == 0 {
			total += h.origin
		}
	}
	position.Play(move)
	total += disagreement(written.Marks&san.Capture != 0, move.IsCapture(), h.noCapture)
	total += disagreement(written.Marks&(san.Check|san.DoubleCheck|san.Mate) != 0, position.Checkers() != 0, h.noCheck)
	if written.Marks&san.Mate != 0 && !position.IsCheckmate() || written.Marks&san.EnPassant != 0 && !move.IsEnPassant() {
		total += falseMark
	}
	return total
}

func disagreement(marked, happened bool, unmarked surprise) surprise {
	switch {
	case marked == happened:
		return 0
	case marked:
		return falseMark
	}
	return unmarked
}
