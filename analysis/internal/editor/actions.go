package editor

import (
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/format"
	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// maxFixed is how many findings of a selection get their fixes.
const maxFixed = 20

// Action is a change that the user may pick.
type Action struct {
	Fix
	// Mends is the diagnostic of a quick fix, and nil for a refactoring.
	Mends *Diagnostic
}

// QuickFixes returns the fixes of the findings that touch a span, gravest first.
func (v *View) QuickFixes(span pgn.Span) (actions []Action) {
	var touched []*rules.Finding
	for i := range v.Findings {
		if f := &v.Findings[i]; f.Severity != rules.Off && f.Start <= span.End && f.End >= span.Start {
			touched = append(touched, f)
		}
	}
	slices.SortStableFunc(touched, func(a, b *rules.Finding) int { return int(a.Severity) - int(b.Severity) })
	formatted := false
	for _, f := range touched[:min(len(touched), maxFixed)] {
		report := f.Explain(false)
		diagnostic, fixes := v.Diagnostic(f, &report), v.Fixes(f, &report)
		if f.Rule.Formats && !formatted && v.IsGame() {
			fixes, formatted = v.formatFix(), true
		}
		for _, fix := range fixes {
			actions = append(actions, Action{fix, &diagnostic})
		}
	}
	return actions
}

func (v *View) formatFix() []Fix {
	options := v.Settings.Format()
	formatted, _ := new(format.Formatter).Format(nil, v.Section, true, v.Options, &options)
	if edits := format.Diff(v.Text, formatted); len(edits) > 0 {
		return []Fix{{Title: v.Say("action.format"), Safe: options.Strip == 0, Edits: Edits(v.Mapper, edits)}}
	}
	return nil
}

// Refactorings returns what can be done to the game at an offset.
func (v *View) Refactorings(offset int) (actions []Action) {
	if !v.IsGame() || v.Limit != nil {
		return nil
	}
	add := func(title string, edits []text.Edit) {
		if len(edits) > 0 {
			actions = append(actions, Action{Fix: Fix{Title: title, Edits: Edits(v.Mapper, edits)}})
		}
	}
	if v.WellFormed() {
		if at := v.variationUnder(offset); at != pgn.None && v.Variations[at].First != pgn.None {
			name := v.Label(v.Variations[at].First)
			add(v.Say("action.promote", "Move", name), v.promote(v.Variations[at]))
			add(v.Say("action.delete-variation", "Move", name), v.deleteVariation(v.Variations[at]))
		}
		add(v.Say("action.strip-clocks"), v.tidied(format.Clocks.Edits(&v.Game)))
		add(v.Say("action.strip-evaluations"), v.tidied(format.Evaluations.Edits(&v.Game)))
		add(v.Say("action.strip-comments"), v.tidied(format.Comments.Edits(&v.Game)))
	}
	node := v.MoveUnder(offset)
	if node == pgn.None {
		node = v.moveAtOrBefore(offset)
	}
	if node != pgn.None && v.Played(node) {
		add(v.Say("action.new-game", "Move", v.Label(node)), v.newGame(node))
	}
	var formatter format.Formatter
	for _, to := range slices.Compact([]*san.Alphabet{san.English(), v.Notation, v.hoverAlphabet(), san.Figurines()}) {
		edits, outcome := formatter.Translate(v.Section, v.Options, format.Translation{To: to})
		id := "action.translate"
		if outcome.Cause != nil && outcome.Cause.Code == "" {
			id = "action.translate-misread"
		}
		add(v.Say(id, "Language", rules.Language(to)), edits)
	}
	return actions
}

func (v *View) variationUnder(offset int) int32 {
	if token := v.tokenUnder(offset); token != pgn.None {
		return v.VariationAt(token)
	}
	return v.VariationAfter(v.TokenAt(offset))
}

// deleteVariation also makes the letters English if those left would no longer show their alphabet.
func (v *View) deleteVariation(variation pgn.Variation) []text.Edit {
	span := v.VariationSpan(variation)
	edits := v.tidied([]text.Edit{text.Remove(v.Text, span)})
	if v.Alphabet == san.English() || !v.Certain {
		return edits
	}
	var rest game.Game
	rest.Read(text.Apply(nil, v.Text, edits), v.Notation, nil)
	var kept []chess.Move
	var english []text.Edit
	for node, move := range v.Moves {
		if at := v.Span(int32(node)); at.Start < span.Start || at.End > span.End {
			kept, english = append(kept, move), append(english, text.Replace(at, string(v.InEnglish(nil, &v.Reading, int32(node)))))
		}
	}
	if rest.Certain && slices.Equal(rest.Moves, kept) {
		return edits
	}
	return text.Disjoint(append(edits, english...))
}

// newGame adds a game that starts after a move, below this one.
func (v *View) newGame(node int32) []text.Edit {
	newline, position := v.Newline(), v.After(node)
	added := newline + newline
	for key := pgn.EventKey; key <= pgn.ResultKey; key++ {
		value := rules.UnknownValue(key)
		if tag := v.Tag(key); tag != nil && key != pgn.ResultKey {
			value = v.Value(tag)
		}
		added += rules.TagPair(key.String(), value) + newline
	}
	added += rules.TagPair("FEN", v.fen(&position, node)) + newline + rules.TagPair("SetUp", "1") + newline
	if variant, _ := v.Variant(); variant != 0 {
		added += rules.TagPair("Variant", "Chess960") + newline
	}
	return []text.Edit{text.Insert(v.content().End, added+newline+"*")}
}

// NameAt returns the tag under an offset if it names a player, an event or a site.
func (v *View) NameAt(offset int) *pgn.Tag {
	token := v.tokenUnder(offset)
	if token == pgn.None || v.Tokens[token].Kind != pgn.TagPair {
		return nil
	}
	if tag := &v.Tags[v.Tokens[token].Value]; namesAlike(tag.Key, tag.Key) {
		return tag
	}
	return nil
}

func namesAlike(a, b pgn.Key) bool {
	isPlayer := func(key pgn.Key) bool { return key == pgn.WhiteKey || key == pgn.BlackKey }
	return isPlayer(a) && isPlayer(b) || a == b && a <= pgn.SiteKey
}

// Rename returns the edits that change a player, an event or a site.
func (v *View) Rename(key pgn.Key, old, name string) (edits []Edit) {
	for i := range v.Tags {
		if tag := &v.Tags[i]; namesAlike(tag.Key, key) && v.Value(tag) == old {
			edits = append(edits, Edit{v.Range(tag.Value), pgn.EscapeValue(name)})
		}
	}
	return edits
}
