package repair

import (
	"slices"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

const maxGarbledSize = 16

// Garbled returns the moves that an unknown word may be a typo for, best first.
func Garbled(g *game.Game, token int32) []string {
	span, parent := g.Tokens[token].Span(), g.MoveBefore(token)
	word := text.Decode(g.Bytes(span))
	if len(word) < 2 || len(word) > maxGarbledSize || !g.Played(parent) {
		return nil
	}
	var guesses []string
	position := g.After(parent)
	for _, move := range position.LegalMoves(nil) {
		export := san.Spell(&position, move, san.English())
		for _, spelling := range []string{g.Write(export), game.Relabel(export, san.English(), g.Notation).String()} {
			if differByOne(strings.ToLower(strings.TrimRight(strings.ReplaceAll(word, "0", "O"), "+#")), strings.ToLower(strings.TrimRight(spelling, "+#"))) {
				guesses = append(guesses, g.Write(export))
				break
			}
		}
	}
	// Two moves may have lost the space between them.
	if _, size := san.Scan([]byte(word)); size > 0 && size < len(word) {
		guesses = append(guesses, word[:size]+" "+word[size:])
	}
	return healthiest(g, span, guesses)
}

func healthiest(g *game.Game, span pgn.Span, guesses []string) []string {
	trials, now, healths := g.Trials(trialBytes), g.Health(), map[string]game.Health{}
	guesses = slices.DeleteFunc(guesses, func(guess string) bool {
		health, tried := trials.Try(text.Replace(span, guess))
		healths[guess] = health
		return !tried || health.Faults >= now.Faults
	})
	slices.SortStableFunc(guesses, func(a, b string) int {
		if healths[a].Better(healths[b]) {
			return -1
		}
		return 0
	})
	return guesses[:min(len(guesses), 3)]
}

// differByOne allows one character changed, added or dropped, or two transposed.
func differByOne(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
