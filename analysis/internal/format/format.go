// Package format rewrites games: safe fixes, what the user asks to strip, layout,
// and piece letters. A changed game is read back and compared before it is used.
package format

import (
	"bytes"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// Options say how to format.
type Options struct {
	Layout pgn.Layout
	Strip  Strip
}

// Outcome is what became of a section.
type Outcome struct {
	// Restraint is how much was left as it was, and Cause the finding that asked for it.
	Restraint rules.Restraint
	Cause     *Cause
	// Errors is set when the section has an error.
	Errors bool
}

// Cause is why a game was not wholly rewritten.
type Cause struct {
	pgn.Span
	Code    string
	Message message.Text
}

// Formatter holds the memory that formatting reuses. The zero value is ready.
type Formatter struct {
	// Print stands in for the layout's own in the test of the read-back check.
	Print func(pgn.Layout, []byte, *pgn.Game) []byte

	options rules.Options
	passes  [2]rules.Pass
	texts   [2][]byte
	printed pgn.Game
	// strayed is set when the last text that was rewritten reads as text between games.
	strayed bool
}

func (f *Formatter) analyse(section pgn.Section, options *rules.Options) *rules.Pass {
	f.options = *options
	f.options.SkipLayout = true
	f.passes[0].Run(section, &f.options)
	return &f.passes[0]
}

// Format appends a section, formatted as far as its errors allow. Last is set
// for the one that ends the file.
func (f *Formatter) Format(out []byte, section pgn.Section, last bool, lint *rules.Options, options *Options) ([]byte, Outcome) {
	pass := f.analyse(section, lint)
	outcome, newline := outcomeOf(pass), pass.Newline()
	onlyTags := pass.IsGame() && int(pass.Movetext) == len(pass.Tokens)
	if pass.IsGame() && pass.Restraint < rules.KeepBytes {
		tagless := len(pass.Tags) == 0
		formatted, ok := f.rewrite(out, pass, options, newline)
		if ok {
			return formatted, outcome
		}
		switch {
		case max(len(formatted)-len(out), len(f.texts[0]), len(f.texts[1])) > pgn.MaxSize:
			outcome = refusal(section, "format.too-large", true)
		case tagless && f.strayed:
			// Moves that start in mid-game get no tags, so only their first line tells them from a title.
			outcome = refusal(section, "format.fragment", outcome.Errors)
		default:
			outcome = refusal(section, "format.read-back", true)
		}
	}
	out = append(out, section.Text...)
	if !last && !section.Continued && len(section.Text) > 0 {
		out = separate(out, onlyTags, newline)
	}
	return out, outcome
}

// separate ends a section that was left alone. What follows may be formatted,
// and must start its own line, after a blank one if its tags could join these.
func separate(out []byte, onlyTags bool, newline string) []byte {
	if !text.IsNewline(out[len(out)-1]) {
		out = append(out, newline...)
	}
	for onlyTags && text.Extent(out[text.Trim(out, pgn.Span{End: len(out)}).End:], text.Metric{}).Line < 2 {
		out = append(out, newline...)
	}
	return out
}

// refusal leaves a section alone, for a reason that is no finding.
func refusal(section pgn.Section, reason string, errors bool) Outcome {
	return Outcome{rules.KeepBytes, &Cause{Span: text.NextWord(section.Text, 0), Message: message.New(reason)}, errors}
}

func outcomeOf(pass *rules.Pass) Outcome {
	outcome := Outcome{Restraint: pass.Restraint}
	for i := range pass.Findings {
		finding := &pass.Findings[i]
		outcome.Errors = outcome.Errors || finding.Severity == rules.Error
		if outcome.Cause == nil && finding.Rule.Severity == rules.Error && finding.Restraint() == pass.Restraint {
			outcome.Cause = causeOf(finding)
		}
	}
	return outcome
}

func causeOf(finding *rules.Finding) *Cause {
	return &Cause{finding.Span, finding.Rule.Code, finding.Explain(true).Message}
}

func (f *Formatter) rewrite(out []byte, pass *rules.Pass, options *Options, newline string) ([]byte, bool) {
	f.strayed = false
	if pass = f.fix(pass, true); pass != nil && options.Strip != 0 {
		if edits := options.Strip.Edits(&pass.Game); len(edits) > 0 {
			if pass = f.edit(pass, edits); pass != nil {
				pass = f.fix(pass, true)
			}
		}
	}
	if pass == nil || pass.Restraint == rules.KeepBytes {
		return out, false
	}
	layout := options.Layout
	layout.Newline = newline
	if pass.Restraint == rules.KeepSpelling {
		layout.KeepNumbers = true
	} else if pass.DoubtfulNumber != pgn.None {
		layout.KeepNumbers, layout.NumbersFrom = true, pass.DoubtfulNumber
	}
	var formatted []byte
	if f.Print != nil {
		formatted = f.Print(layout, out, &pass.Game.Game)
	} else {
		formatted = layout.Append(out, &pass.Game.Game)
	}
	printed := formatted[len(out):]
	return formatted, bytes.Equal(printed, pass.Text) || f.readsBack(&pass.Game.Game, printed, layout.KeepNumbers)
}
