package rules

import (
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// Language names an alphabet.
func Language(alphabet *san.Alphabet) message.Text { return message.New("alphabet." + alphabet.Code()) }

var nationalNotation = &Rule{
	Code: "national-notation", Severity: Warning, respells: true,
	Example: "1. e4 e5 2. Cf3 Cc6 3. Fc4 *",
	check: func(p *Pass) {
		if p.Alphabet == san.English() || !p.Supported || len(p.Rivals)+len(p.Doubts) > 0 {
			return
		}
		for i, node := range p.Nodes {
			if node.Written.Letters()&^san.English().Letters() == 0 || !p.Played(int32(i)) || p.isExcused(node.Token) {
				continue
			}
			p.report(p.Span(int32(i)), func(r *Report) {
				id := "national-notation"
				if p.Mixed {
					id += ".mixed"
				}
				if r.say(id, "Language", Language(p.Alphabet), "Letters", Letters(p.Alphabet)); p.Certain || p.Restraint == Free {
					r.offer(message.New("fix.english"), p.englishEdits(&p.Reading)...)
				}
			}).Safe = true
			return
		}
	},
}

// IsNational reports whether a finding is the one whose fix must come before all
// others, since they could remove the letters that show the alphabet.
func (f *Finding) IsNational() bool { return f.Rule == nationalNotation }

func (p *Pass) englishEdits(reading *game.Reading) (edits []text.Edit) {
	for node := range int32(len(p.Nodes)) {
		if english := p.InEnglish(nil, reading, node); string(english) != string(p.Bytes(p.Span(node))) {
			edits = append(edits, text.Replace(p.Span(node), string(english)))
		}
	}
	return edits
}

var ambiguousNotation = &Rule{
	Code: "ambiguous-notation", Severity: Error, restraint: KeepSpelling,
	Example: "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Rf1 Cf6 *",
	check: func(p *Pass) {
		for _, node := range p.Doubts {
			if !p.isExcused(p.Nodes[node].Token) {
				p.report(p.Span(node), func(r *Report) { p.explainDoubt(r, node) })
			}
		}
		if len(p.Rivals) > 0 && len(p.Doubts) == 0 {
			node := int32(0)
			for p.Moves[node] == p.Rivals[0].Moves[node] {
				node++
			}
			p.report(p.Span(node), func(r *Report) { p.explainRivals(r, node) })
		}
	},
}

func (p *Pass) explainDoubt(r *Report, node int32) {
	english, national := p.BothMeanings(node)
	r.say("ambiguous-notation", "Move", p.Spelling(node), "Language", Language(p.Notation), "Piece", sharedRole(national, english),
		"Other", sharedRole(english, national), "Rival", Language(san.English()))
	for _, meaning := range []san.Move{national, english} {
		p.offerMeaning(r, node, meaning, true)
	}
}

// sharedRole returns the piece that one meaning of a move names and the other does not.
func sharedRole(meaning, other san.Move) chess.Role {
	if meaning.Piece != other.Piece {
		return san.English().Role(meaning.Piece)
	}
	return san.English().Role(max(meaning.Promotion, meaning.Captured))
}

// offerMeaning spells a move with a letter that only one piece has.
func (p *Pass) offerMeaning(r *Report, node int32, meaning san.Move, national bool) {
	spelt := meaning
	if own := game.Relabel(meaning, san.English(), p.Notation); national && p.IsShared(meaning.Piece) && !p.IsShared(own.Piece) {
		spelt = own
	}
	written := string(san.Relabel(nil, p.Bytes(p.Span(node)), spelt))
	r.offer(message.New("fix.meaning", "Move", text.Excerpt([]byte(written)), "Piece", max(san.English().Role(meaning.Piece), chess.Pawn)),
		text.Replace(p.Span(node), written))
}

func (p *Pass) explainRivals(r *Report, node int32) {
	role := func(move chess.Move) chess.Role { return max(move.Role(), move.Promotion()) }
	rival := &p.Rivals[0]
	r.say("ambiguous-notation", "Move", p.Spelling(node), "Language", Language(p.Alphabet), "Piece", role(p.Moves[node]),
		"Other", role(rival.Moves[node]), "Rival", Language(rival.Alphabet))
	for _, reading := range slices.Concat([]game.Reading{p.Reading}, p.Rivals) {
		r.offer(message.New("fix.read-as", "Language", Language(reading.Alphabet)), p.englishEdits(&reading)...)
	}
}

// offerNotation is for a game whose only piece letter is one that English has
// too, as a French pawn ending has only R.
func (p *Pass) offerNotation(r *Report, failure game.Failure) {
	if p.Alphabet != san.English() || failure.Node != p.Failures[0].Node || p.Letters()&^p.Notation.Letters() != 0 || p.Certain {
		return
	}
	if reading := p.ReadIn(p.Notation); len(reading.Failures) == 0 {
		if edits := p.englishEdits(&reading); len(edits) > 1 {
			r.offer(message.New("fix.read-as", "Language", Language(p.Notation)), edits...)
		}
	}
}

var kingOrRook = &Rule{
	Code: "king-or-rook", Severity: Hint,
	Example: "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Rf1 *",
	check: func(p *Pass) {
		if p.Result() > pgn.Unfinished || p.Alphabet != san.English() || !p.Finished || len(p.Nodes) == 0 {
			return
		}
		node := p.MoveBefore(int32(len(p.Tokens)) - 1)
		if node == pgn.None || !p.IsShared(p.Nodes[node].Written.Piece) || !p.Played(node) || p.tagResult > pgn.Unfinished || p.End.IsCheckmate() {
			return
		}
		position := p.Before(node)
		english, national := p.BothMeanings(node)
		if _, err := national.Resolve(&position, san.English()); err == nil {
			p.report(p.Span(node), func(r *Report) {
				r.say("king-or-rook", "Move", p.Spelling(node), "Language", Language(p.Notation),
					"Piece", sharedRole(english, national), "Other", sharedRole(national, english))
				p.offerMeaning(r, node, national, false)
			})
		}
	},
}
