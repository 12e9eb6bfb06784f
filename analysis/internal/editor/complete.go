package editor

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// CompletionKind is what a completion inserts.
type CompletionKind uint8

// The kinds of completion.
const (
	MoveCompletion CompletionKind = iota
	ResultCompletion
	NAGCompletion
	TagCompletion
	ValueCompletion
	GameCompletion
)

// Completion is something to type at the cursor. Lists have the likeliest first.
type Completion struct {
	Kind          CompletionKind
	Label, Detail string
	// Filter is what the typed prefix is matched against.
	Filter string
	Edit
	// Snippet is Text with LSP placeholders, if it has any.
	Snippet string
}

var tagNames = strings.Fields(`Event Site Date Round White Black Result WhiteElo BlackElo WhiteTitle BlackTitle
	WhiteTeam BlackTeam WhiteFideId BlackFideId ECO Opening Variation SubVariation Annotator TimeControl Termination
	EventDate EventType Section Stage Board Time UTCDate UTCTime PlyCount Mode Source SetUp FEN Variant`)

var (
	inTagName  = regexp.MustCompile(`(?:^|\])\s*\[(\w*)$`)
	inTagValue = regexp.MustCompile(`\[(\w+)\s*"((?:[^"\\]|\\.)*)$`)
	valueRest  = regexp.MustCompile(`^((?:[^"\\]|\\.)*)"`)
	numberPart = regexp.MustCompile(`^\d*\.+`)
)

// Complete lists what may be typed at an offset. Values returns those that
// some tags have in the document.
func (v *View) Complete(offset int, values func(names ...string) []string) []Completion {
	const reach = 512
	source := v.Section.Text
	before, after := source[max(0, offset-reach):offset], source[offset:min(len(source), offset+reach)]
	before = before[bytes.LastIndexAny(before, "\r\n")+1:]
	if end := bytes.IndexAny(after, "\r\n"); end >= 0 {
		after = after[:end]
	}
	if token := v.TokenAt(offset - 1); token != pgn.None && v.isInComment(token, offset) || v.Section.Content == pgn.Remarks && len(bytes.TrimSpace(before)) > 0 {
		return nil
	}
	if typed := inTagValue.FindSubmatch(before); typed != nil {
		span, closing := pgn.Span{Start: offset - len(typed[2]), End: offset}, `"]`
		if rest := valueRest.FindSubmatch(after); rest != nil {
			span.End, closing = offset+len(rest[1]), ""
		}
		return v.completeValue(string(typed[1]), span, closing, values)
	}
	if typed := inTagName.FindSubmatch(before); typed != nil {
		return v.completeName(offset-len(typed[1]), offset, after)
	}
	word := pgn.Span{Start: offset - len(before) + bytes.LastIndexAny(before, " \t(){}]") + 1, End: offset}
	if dollar := bytes.LastIndexByte(source[word.Start:offset], '$'); dollar >= 0 {
		word.Start += dollar
		return v.completeNAG(word)
	}
	word.Start += len(numberPart.Find(source[word.Start:offset]))
	if word.Start < offset {
		word.End += len(after) - len(bytes.TrimLeftFunc(after, func(r rune) bool { return !strings.ContainsRune(" \t(){};$!?*", r) }))
	}
	if !v.IsGame() || v.Marker != pgn.None && word.Start >= v.Tokens[v.Marker].Span().End {
		return v.completeGame(word, before)
	}
	return v.completeMove(word, offset)
}

func (v *View) isInComment(token int32, offset int) bool {
	switch t := v.Tokens[token]; t.Kind {
	case pgn.Comment, pgn.NestedComment:
		return offset < t.Span().End
	case pgn.LineComment, pgn.Escape:
		return offset <= t.Span().End
	}
	return v.Tokens[token].Kind == pgn.UnclosedComment
}

func (v *View) completeName(start, offset int, after []byte) (items []Completion) {
	rest := bytes.TrimLeftFunc(after, func(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' })
	span, valued := pgn.Span{Start: start, End: offset + len(after) - len(rest)}, bytes.Contains(rest, []byte(`"`))
	if !valued && bytes.HasPrefix(rest, []byte("]")) {
		span.End++ // the editor closed the bracket
	}
	for _, name := range tagNames {
		if slices.ContainsFunc(v.Tags, func(tag pgn.Tag) bool { return tag.Name.Start != start && string(v.Bytes(tag.Name)) == name }) && name != "Event" {
			continue
		}
		item := Completion{Kind: TagCompletion, Label: name, Filter: name, Detail: v.tagMeaning(name), Edit: Edit{v.Range(span), name}}
		if !valued {
			item.Text, item.Snippet = name+` ""]`, name+` "$1"]`
		}
		items = append(items, item)
	}
	return items
}

func (v *View) completeValue(name string, span pgn.Span, closing string, values func(...string) []string) (items []Completion) {
	var known []string
	switch name {
	case "Result":
		known = []string{"1-0", "0-1", "1/2-1/2", "*"}
	case "White", "Black":
		known = values("White", "Black")
	case "WhiteTeam", "BlackTeam":
		known = values("WhiteTeam", "BlackTeam")
	default:
		known = values(name)
	}
	where := v.Range(span)
	for _, value := range known {
		if value != string(v.Section.Text[span.Start:span.End]) || name == "Result" {
			items = append(items, Completion{Kind: ValueCompletion, Label: text.Plain([]byte(value)), Filter: value, Edit: Edit{where, value + closing}})
		}
	}
	return items
}

func (v *View) completeNAG(word pgn.Span) (items []Completion) {
	where := v.Range(word)
	for nag := 1; nag < 256; nag++ {
		if meaning := message.NAG(nag); meaning.ID != "nag.unknown" {
			written, words := "$"+strconv.Itoa(nag), v.Render(meaning)
			label := strings.Join(strings.Fields(written+" "+glyphs[int32(nag)]+" "+words), " ")
			items = append(items, Completion{Kind: NAGCompletion, Label: label, Filter: label, Detail: words, Edit: Edit{where, written}})
		}
	}
	return items
}

// completeGame offers a new game, on a line of its own.
func (v *View) completeGame(word pgn.Span, before []byte) []Completion {
	if bytes.ContainsAny(bytes.TrimLeft(before, " \t"), " \t") || v.Marker != pgn.None && !bytes.ContainsAny(v.Text[v.Tokens[v.Marker].Span().End:word.Start], "\r\n") {
		return nil
	}
	label, newline := v.Say("complete.new-game"), v.Newline()
	item := Completion{Kind: GameCompletion, Label: label, Filter: label, Detail: v.Say("complete.roster"), Edit: Edit{Range: v.Range(word)}}
	for key := pgn.EventKey; key < pgn.ResultKey; key++ {
		item.Text += rules.TagPair(key.String(), rules.UnknownValue(key)) + newline
		item.Snippet += rules.TagPair(key.String(), fmt.Sprintf("${%d:%s}", key+1, rules.UnknownValue(key))) + newline
	}
	item.Text += `[Result "*"]` + newline + newline + "*"
	item.Snippet += `[Result "*"]` + newline + newline + "1. $0 *"
	return []Completion{item}
}

func (v *View) completeMove(word pgn.Span, offset int) (items []Completion) {
	previous := v.TokenAt(word.Start - 1)
	parent := v.MoveBefore(previous)
	if previous+1 < v.Movetext || !v.Played(parent) {
		return nil
	}
	position, where, typed := v.After(parent), v.Range(word), v.Text[word.Start:offset]
	if result := rules.BoardResult(&position); result != pgn.NoResult && v.VariationAfter(previous) == pgn.None {
		if v.Marker == previous+1 && v.Result() == pgn.Unfinished && v.Position(v.Tokens[v.Marker].Span().End).Line == where.Start.Line {
			where.End = v.Position(v.Tokens[v.Marker].Span().End)
		}
		return []Completion{{Kind: ResultCompletion, Label: result.String(), Filter: result.String(), Edit: Edit{where, result.String()}}}
	}
	lead, write := v.numberDue(previous, parent), v.speller(typed)
	gap := ""
	if word.Start == word.End && word.End < len(v.Text) && !text.IsBlank(v.Text[word.End]) && v.Text[word.End] != ')' {
		gap = " "
	}
	for _, move := range position.LegalMoves(nil) {
		label := write(san.Spell(&position, move, san.English()))
		item := Completion{Label: label, Filter: label, Detail: v.inHoverLanguage(sentence(&position, move)), Edit: Edit{where, lead + label + gap}}
		if _, castles := move.Castling(); castles && bytes.HasPrefix(typed, []byte("0")) {
			item.Filter = strings.ReplaceAll(label, "O", "0")
		} else if len(typed) > 0 && typed[0]-'1' < 9 {
			item.Filter = item.Text
		}
		items = append(items, item)
	}
	slices.SortFunc(items, func(a, b Completion) int { return strings.Compare(a.Label, b.Label) })
	return items
}

// numberDue returns the number and the space that a move needs after a token, or "".
func (v *View) numberDue(previous, parent int32) string {
	ply := v.PlyAfter(parent)
	for ; previous >= v.Movetext; previous-- {
		switch v.Tokens[previous].Kind {
		case pgn.Number:
			return ""
		case pgn.Move:
			if ply&1 == 1 {
				return ""
			}
		case pgn.NAG, pgn.Suffix, pgn.Symbol, pgn.OddSpace:
			continue
		}
		break
	}
	return game.Number(ply) + " "
}

// speller writes in the game's letters, unless the typed one is another alphabet's.
func (v *View) speller(typed []byte) func(san.Move) string {
	letter := san.Letter(0)
	for size := 1; size <= min(len(typed), 4); size++ {
		if m, err := san.Parse(string(typed[:size]) + "a1"); err == nil && m.Marks&san.Informal == 0 && m.Piece != 0 {
			letter = m.Piece
		}
	}
	for _, alphabet := range slices.Concat([]*san.Alphabet{v.Alphabet, san.English(), v.Notation}, san.Alphabets()) {
		if alphabet.Letters()&letter.Set() != 0 && string(typed[:1]) != "O" {
			return func(m san.Move) string { return spell(m, alphabet) }
		}
	}
	return v.Write
}
