package repair

import (
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// miscopied tries each legal move that the one written could be a slip for.
func (s *search) miscopied(at int) {
	node, written, before := s.nodes[at], s.written[at], &s.before[at]
	var room [128]chess.Move
	s.budget -= 8
	for _, move := range before.LegalMoves(room[:0]) {
		cost := s.slipCost(at, move)
		if cost >= impossible || move == s.Moves[node] {
			continue
		}
		r := Repair{Kind: Miscopied, Node: node, at: at, slip: cost, first: move, move: san.Spell(before, move, san.English())}
		if r.plain = at == s.failed && (cost <= plainReading || cost == otherLanguage && move.To() == written.To); at < s.failed {
			cost += earlier
		}
		position := *before
		r.surprise = s.doubt[at] + cost + s.habits.play(&position, written, move)
		if !s.inOwnLine(at) {
			if r.surprise += outerLine; !s.keepsOuterLine(position, node) {
				continue
			}
		}
		s.try(r, position, at+1)
	}
}

// keepsOuterLine reports whether a node's own line stays as legal from another position.
func (s *search) keepsOuterLine(position chess.Position, node int32) bool {
	plies, whole := s.Follow(position, s.Next(node), lookAhead)
	s.budget -= plies
	return whole
}

// swapped tries two moves in each other's place: one side's, or the two of a turn.
func (s *search) swapped(at int) {
	for other := at + 1; other <= at+2 && other < len(s.written); other++ {
		moves := slices.Clone(s.written[at : other+1])
		if moves[0] == moves[other-at] {
			continue
		}
		moves[0], moves[other-at] = moves[other-at], moves[0]
		s.try(Repair{Kind: Swapped, at: at, Node: s.nodes[at], Other: s.nodes[other], surprise: s.doubt[at] + swap}, s.before[at], at, moves...)
	}
}

// doubled tries the line without a move, or a pair, that repeats what precedes it.
func (s *search) doubled(at int) {
	for _, repeat := range [...]struct{ size, back int }{{1, 1}, {1, 2}, {2, 2}} {
		end := at + repeat.size
		if at >= repeat.back && end <= len(s.written) && slices.Equal(s.written[at:end], s.written[at-repeat.back:end-repeat.back]) &&
			!slices.ContainsFunc(s.nodes[at:end], func(node int32) bool { return s.Nodes[node].HasVariations || s.Nodes[node].First }) {
			s.try(Repair{Kind: Doubled, at: at, Node: s.nodes[at], Other: s.nodes[end-1], surprise: s.doubt[at] + double}, s.before[at], end)
		}
	}
}

// leftOut tries every legal move where the numbers first show a gap. Where no
// number tells, it tries just before the impossible move.
func (s *search) leftOut(at int) {
	cost := omission
	if !s.skipsPly(at) {
		// White's move left out: "2. Nc6 3. Bb5".
		if next := at + 1; next < len(s.nodes) && s.skipsPly(next) && s.Nodes[s.nodes[at]].Ply&1 == 0 {
			cost += earlier
		} else if at == s.failed && s.NumberBefore(s.nodes[at]) == pgn.None && at+convincing < len(s.nodes) {
			cost += farFetched
		} else {
			return
		}
	} else if at > 1 && s.skipsPly(at-2) {
		return
	}
	for _, move := range s.before[at].LegalMoves(nil) {
		position := s.before[at]
		r := Repair{Kind: LeftOut, at: at, first: move, Node: s.nodes[at], move: san.Spell(&position, move, san.English())}
		r.surprise = s.doubt[at] + cost + s.habits.play(&position, r.move, move)
		s.try(r, position, at)
	}
}

// skipsPly reports whether a move's number is that of the ply after it.
func (s *search) skipsPly(at int) bool {
	number := s.NumberBefore(s.nodes[at])
	return number != pgn.None && s.WrittenPly(number) == s.Nodes[s.nodes[at]].Ply+1
}

// write gives a repair its edits.
func (s *search) write(r *Repair) {
	span := s.Span(r.Node)
	switch r.Kind {
	case Miscopied:
		r.Move = s.Write(r.move)
		r.Edits = []text.Edit{text.Replace(span, r.Move)}
	case Swapped:
		other := s.Span(r.Other)
		r.Edits = []text.Edit{text.Replace(span, string(s.Bytes(other))), text.Replace(other, string(s.Bytes(span)))}
	case Doubled:
		for _, node := range slices.Compact([]int32{r.Node, r.Other}) {
			span := s.Span(node)
			// A number goes with its move only if the next move has its own.
			if number := s.NumberBefore(node); number == s.Nodes[node].Token-1 && number != pgn.None &&
				(r.Node != r.Other || s.Next(node) == pgn.None || s.NumberBefore(s.Next(node)) != pgn.None) {
				span.Start = s.Tokens[number].Span().Start
			}
			r.Edits = append(r.Edits, text.Remove(s.Text, span))
		}
		r.Edits = text.Disjoint(r.Edits)
	case LeftOut:
		r.Move = s.Write(r.move)
		at, inserted, ply := span.Start, r.Move+" ", s.Nodes[r.Node].Ply
		if number := s.NumberBefore(r.Node); number != pgn.None && s.WrittenPly(number) == ply+1 {
			if at = s.Tokens[number].Span().Start; ply&1 == 0 {
				inserted = game.Number(ply) + " " + inserted
			}
		}
		r.Edits = []text.Edit{text.Insert(at, inserted)}
	}
}
