package editor

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// maxTranspositions is how many other places a hover names.
const maxTranspositions = 3

// Hover explains a piece of text.
type Hover struct {
	Range text.Range
	Text  string
}

// Hover explains what is at an offset, or returns nil.
func (v *View) Hover(offset int, markdown bool) *Hover {
	token := v.tokenUnder(offset)
	if token == pgn.None {
		return nil
	}
	p, span := &page{markdown: markdown}, v.Tokens[token].Span()
	switch t := v.Tokens[token]; t.Kind {
	case pgn.Move, pgn.Number:
		if node := v.MoveUnder(offset); node != pgn.None {
			span.End = v.Span(node).End
			v.describeMove(p, node)
		}
	case pgn.NAG, pgn.Suffix, pgn.Symbol:
		p.add(strings.TrimSpace("$"+strconv.Itoa(int(t.Value))+" "+glyphs[t.Value]), "", v.Render(message.NAG(int(t.Value))))
	case pgn.DrawOffer:
		p.add("(=)", "", v.Say("hover.draw-offer"))
	case pgn.Marker:
		v.describeResult(p, v.Result())
	case pgn.TagPair:
		v.describeTag(p, &v.Tags[t.Value])
	case pgn.Comment:
		for command := range v.Commands(t) {
			if command.Start <= offset && offset < command.End {
				span = command.Span
				v.describeCommand(p, command)
			}
		}
	}
	if p.paragraphs == nil {
		return nil
	}
	return &Hover{v.Range(span), p.String()}
}

func (v *View) describeMove(p *page, node int32) {
	written, number := v.Spelling(node), game.Number(v.Nodes[node].Ply)+" "
	english, said := v.reading(node)
	shown := false
	if english == (san.Move{}) || !v.Supported || v.HasUnknownLetter(node) {
		p.add(number+written, "", "")
		shown = true
	} else {
		for _, alphabet := range v.Settings.HoverLanguages {
			words := ""
			if catalogue := message.Lookup(alphabet.Code()); catalogue != nil {
				words = catalogue.Render(said)
			}
			p.add(number+spell(english, alphabet), words, "")
			shown = shown || alphabet == san.English()
		}
	}
	if !shown && (english.String() != written || p.paragraphs == nil) {
		p.add("", "", v.Say("hover.english", "Move", english.String()))
	}
	if !v.Played(node) {
		p.add("", "", v.whyNotPlayed(node))
		return
	}
	if slices.Contains(v.Doubts, node) {
		p.add("", "", v.Say("hover.doubt"))
	}
	after := v.After(node)
	v.describeTranspositions(p, node, &after)
	if v.Settings.HoverBoard {
		p.board(diagram(&after, false))
	}
}

// whyNotPlayed names the move that stopped a node's line.
func (v *View) whyNotPlayed(node int32) string {
	if !v.Playable() {
		return v.Say("hover.not-replayed")
	}
	first := node
	for !v.Played(v.Nodes[first].Parent) {
		first = v.Nodes[first].Parent
	}
	failure := slices.IndexFunc(v.Failures, func(f game.Failure) bool { return f.Node == first })
	switch {
	case failure < 0:
		return v.Say("hover.not-replayed")
	case first == node:
		return v.Render(v.WhyFailed(v.Failures[failure]))
	}
	return v.Say("hover.after-failure", "Move", v.Label(first))
}

// Reaching returns the moves that lead to a position.
func (v *View) Reaching(position *chess.Position) (nodes []int32) {
	v.Walk(func(node int32, after *chess.Position) {
		if after.Repeats(position) {
			nodes = append(nodes, node)
		}
	})
	return nodes
}

func (v *View) describeTranspositions(p *page, node int32, position *chess.Position) {
	others := slices.DeleteFunc(v.Reaching(position), func(other int32) bool { return other == node })
	if len(others) == 0 {
		return
	}
	here := v.continuations(node)
	for _, other := range others[:min(len(others), maxTranspositions)] {
		there := v.continuations(other)
		id, moves := "hover.transposition.same", []string(nil)
		for _, next := range there {
			if len(moves) < maxTranspositions && !slices.ContainsFunc(here, func(own int32) bool { return v.Moves[own] == v.Moves[next] }) {
				id, moves = "hover.transposition.differs", append(moves, v.Label(next))
			}
		}
		if len(there) == 0 {
			id = "hover.transposition.ends"
		} else if len(here) == 0 {
			id = "hover.transposition.continues"
		}
		p.add("", "", v.Say(id, "Move", v.Label(other), "Line", v.Position(v.Span(other).Start).Line+1, "Moves", strings.Join(moves, ", ")))
	}
	if more := len(others) - maxTranspositions; more > 0 {
		p.add("", "", v.Say("hover.transposition.more", "Count", more))
	}
}

func (v *View) describeResult(p *page, result pgn.Result) {
	ids := [...]string{pgn.Unfinished: "unfinished", pgn.WhiteWins: "white", pgn.BlackWins: "black", pgn.Draw: "draw", pgn.BadResult: "bad"}
	meaning := message.New("result." + ids[result])
	if v.Finished && rules.BoardResult(&v.End) == result {
		if meaning = message.New("result.by-mate", "Result", meaning); result == pgn.Draw {
			meaning = message.New("result.by-stalemate")
		}
	}
	p.add(result.String(), "", v.Render(meaning))
}

func (v *View) describeTag(p *page, tag *pgn.Tag) {
	name := string(v.Bytes(tag.Name))
	if tag.Key != pgn.OtherKey {
		name = tag.Key.String()
	}
	p.add(name, "", v.tagMeaning(name))
	switch {
	case tag.Key == pgn.ResultKey:
		v.describeResult(p, pgn.ParseResult(v.Bytes(tag.Value)))
	case tag == v.Tag(pgn.FENKey) && v.Playable():
		p.add("", "", v.Say("hover.to-move", "Side", v.Initial.Turn(), "Number", v.FirstPly/2+1))
		if v.Settings.HoverBoard {
			p.board(diagram(&v.Initial, false))
		}
	}
}

func (v *View) tagMeaning(name string) string {
	if slices.Contains(tagNames, name) {
		return v.Say("tag." + name)
	}
	return v.Say("tag.unknown")
}

func (v *View) describeCommand(p *page, command pgn.Command) {
	name, arguments := string(v.Bytes(command.Name)), text.Excerpt(v.Bytes(command.Arguments))
	meaning := v.Find("command."+name, "Value", arguments)
	if moves, mates := strings.CutPrefix(arguments, "#"); name == "eval" && mates {
		if count, err := strconv.Atoi(strings.Split(moves, ",")[0]); err == nil {
			side := chess.White
			if count < 0 {
				side = chess.Black
			}
			meaning = v.Say("hover.mate-in", "Side", side, "Count", max(count, -count))
		}
	}
	if meaning == "" {
		meaning = v.Say("hover.unknown-command")
	}
	p.add("%"+name, "", meaning)
}
