package pgn

import (
	"strconv"
	"strings"

	"github.com/pgnls/pgnls/notation/chess"
)

var variantFiller = strings.NewReplacer(" ", "", "-", "", "_", "")

// Variant returns the game's rules, and whether they are supported. Without a
// Variant tag, a FEN that only Chess960 explains selects it.
func (g *Game) Variant() (variant chess.Variant, supported bool) { return g.variant, !g.unsupported }

func (g *Game) findVariant() (variant chess.Variant, supported bool) {
	if g.Tag(VariantKey) == nil && g.Tag(FENKey) == nil {
		return chess.Standard, true
	}
	switch strings.ToLower(variantFiller.Replace(g.Value(g.Tag(VariantKey)))) {
	case "chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "frc", "dfrc", "freestyle":
		return chess.Chess960, true
	case "", "?", "standard", "normal", "regular", "chess", "fromposition":
		if isShuffled(strings.Fields(g.Value(g.Tag(FENKey)))) {
			return chess.Chess960, true
		}
		return chess.Standard, true
	}
	return chess.Standard, false
}

// isShuffled looks for castling rights by file, or for a full starting array.
func isShuffled(fen []string) bool {
	if len(fen) < 3 || fen[2] == "-" {
		return false
	}
	ranks := strings.Split(fen[0], "/")
	return strings.ContainsAny(fen[2], "ABCDEFGHabcdefgh") ||
		len(ranks) == 8 && len(ranks[0]) == 8 && len(ranks[7]) == 8 && strings.Join(ranks[1:7], "/") == "pppppppp/8/8/8/8/PPPPPPPP" &&
			ranks[0]+ranks[7] != "rnbqkbnrRNBQKBNR"
}

// Start returns the position before the first move. The error is that of
// [chess.ParseFEN].
func (g *Game) Start() (chess.Position, error) {
	tag := g.Tag(FENKey)
	if tag == nil || strings.TrimSpace(g.Value(tag)) == "" {
		return chess.Start(), nil
	}
	return chess.ParseFEN(g.Value(tag), g.variant)
}

// fenPly reads only the side and the number, which other variants' FENs have too.
func (g *Game) fenPly() (ply int32, numberless bool) {
	if g.Tag(FENKey) == nil {
		return 0, false
	}
	fields := strings.Fields(g.Value(g.Tag(FENKey)))
	if len(fields) > 1 && fields[1] == "b" {
		ply = 1
	}
	if len(fields) >= 6 {
		if number, err := strconv.ParseUint(fields[len(fields)-1], 10, 28); err == nil && number > 0 {
			return ply + 2*int32(number-1), false
		}
	}
	return ply, len(fields) > 0
}
