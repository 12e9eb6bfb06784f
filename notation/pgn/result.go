package pgn

import (
	"bytes"

	"github.com/pgnls/pgnls/notation/internal/char"
)

// Result is how a game ends.
type Result uint8

// The results.
const (
	NoResult Result = iota
	Unfinished
	WhiteWins
	BlackWins
	Draw
	// BadResult is one that PGN lacks, such as 0-0.
	BadResult
)

// String returns the marker, or "" for NoResult and BadResult.
func (r Result) String() string {
	return [...]string{Unfinished: "*", WhiteWins: "1-0", BlackWins: "0-1", Draw: "1/2-1/2", BadResult: ""}[r]
}

// ParseResult reads a marker or the value of a Result tag, in the standard
// spelling or a common one: ½-½, 1/2, 1:0, 1 - 0. Anything else is BadResult.
func ParseResult(text []byte) Result {
	if result, size := plainResult(text); size == len(text) && size > 0 {
		return result
	}
	text = bytes.TrimSpace(text)
	if result, size := scanResult(text); size > 0 && size == len(text) {
		return result
	}
	return BadResult
}

// scanResult reads the result that starts text. The size is 0 if there is none.
func scanResult(text []byte) (Result, int) {
	result, size := plainResult(text)
	if size == 0 {
		result, size = scanScores(text)
	}
	if size < len(text) && (char.IsAlphanumeric(text[size]) || text[size] == '-' || text[size] == '/') {
		return NoResult, 0
	}
	return result, size
}

// resultAt returns the size of a result that is not the end of a move or a date, or 0.
func resultAt(text []byte, at int) int {
	if before := byteAt(text, at-1); text[at] != '*' && (char.IsAlphanumeric(before) || before == '-' || before == '/') {
		return 0
	}
	_, size := scanResult(text[at:])
	return size
}

func plainResult(text []byte) (Result, int) {
	switch {
	case hasPrefix(text, "1-0"):
		return WhiteWins, 3
	case hasPrefix(text, "0-1"):
		return BlackWins, 3
	case hasPrefix(text, "1/2-1/2"):
		return Draw, 7
	case hasPrefix(text, "*"):
		return Unfinished, 1
	}
	return NoResult, 0
}

func scanScores(text []byte) (Result, int) {
	white, size := scanScore(text)
	if size == 0 {
		return NoResult, 0
	}
	at := skipOne(text, size, ' ')
	joint := max(char.Dash(text[at:]), skipOne(text, at, ':')-at)
	at = skipOne(text, at+joint, ' ')
	if black, more := scanScore(text[at:]); joint > 0 && more > 0 && white+black == 2 {
		return [...]Result{BlackWins, Draw, WhiteWins}[white], at + more
	}
	if white == 1 && text[0] != '0' {
		return Draw, size
	}
	return NoResult, 0
}

// scanScore reads one player's score, in half points.
func scanScore(text []byte) (halves, size int) {
	switch {
	case len(text) == 0:
		return 0, 0
	case hasPrefix(text, "1/2"), hasPrefix(text, "0.5"), hasPrefix(text, "0,5"):
		return 1, 3
	case text[0] == '0' || text[0] == '1':
		return 2 * int(text[0]-'0'), 1
	}
	return 1, char.Is(text, '½')
}
