package rules

import (
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// maxErrors bounds the memory of a game that is nothing but faults, for each rule.
const maxErrors = 100_000

// Options are the settings that findings depend on.
type Options struct {
	Notation *san.Alphabet
	// From, if set, is the alphabet of every game.
	From      *san.Alphabet
	LineWidth int
	// KeepComments is set when the formatter will not wrap comments.
	KeepComments bool
	Severities   map[*Rule]Severity
	// Newline is for fixes to a section that has no line end of its own.
	Newline string
	// SkipLayout leaves out the rules that formatting is about to settle.
	SkipLayout bool
}

// Pass is the analysis of one section. Its memory is reused by the next Run.
type Pass struct {
	game.Game
	Section pgn.Section
	Options *Options
	// Findings are in the order of the text, and include those that are turned off.
	Findings  []Finding
	Restraint Restraint
	// DoubtfulNumber is the token from which move numbers await a choice, or None.
	DoubtfulNumber int32

	// reported counts the findings of the rule that is running.
	rule      *Rule
	reported  int
	ascii     bool
	tagResult pgn.Result
	causes
}

// Run analyses a section.
func (p *Pass) Run(section pgn.Section, options *Options) {
	clear(p.Findings)
	p.Section, p.Options, p.Findings, p.Restraint, p.DoubtfulNumber = section, options, p.Findings[:0], Free, pgn.None
	source, applicable := section.Text, All
	if !p.IsGame() || p.isOversized() {
		source = nil
	}
	p.ascii = text.IsASCII(section.Text)
	p.Read(source, options.Notation, options.From)
	switch {
	case section.Continuation:
		return
	case section.Content != pgn.GameText:
		applicable = []*Rule{strayText, importLineLength}
	case p.Limit != nil || p.isOversized():
		applicable = []*Rule{limitExceeded}
	default:
		p.tagResult = p.readTagResult()
		p.findCauses()
	}
	for _, p.rule = range applicable {
		if !p.rule.Formats || !options.SkipLayout {
			p.reported = 0
			p.rule.check(p)
		}
	}
	for i := range p.Findings {
		f := &p.Findings[i]
		f.Safe = f.Safe && (p.Restraint == Free || p.Restraint == KeepSpelling && !f.Rule.respells)
	}
	slices.SortStableFunc(p.Findings, func(a, b Finding) int { return a.Start - b.Start })
}

// IsGame reports whether the section is a game, or the start of one.
func (p *Pass) IsGame() bool { return p.Section.Content == pgn.GameText && !p.Section.Continuation }

func (p *Pass) isOversized() bool { return p.Section.Continued || len(p.Section.Text) > pgn.MaxSize }

// Newline returns the line end for text added to the section.
func (p *Pass) Newline() string { return text.Newline(p.Section.Text, p.Options.Newline) }

// report adds a finding of the running rule.
func (p *Pass) report(span pgn.Span, explain func(*Report)) *Finding {
	if p.reported++; p.reported > maxErrors && p.rule.Severity == Error {
		if p.reported > maxErrors+1 {
			return new(Finding)
		}
		explain = func(r *Report) { r.say("too-many") }
	}
	severity, set := p.Options.Severities[p.rule]
	if !set {
		severity = p.rule.Severity
	}
	p.Restraint = max(p.Restraint, p.rule.restraint)
	p.Findings = append(p.Findings, Finding{Rule: p.rule, Span: span, Severity: severity, explain: explain})
	return &p.Findings[len(p.Findings)-1]
}

// eachToken visits the tokens of a kind, at no cost if there is none.
func (p *Pass) eachToken(kind pgn.Kind, visit func(index int32, span pgn.Span)) {
	if !p.Has(kind) {
		return
	}
	for i, token := range p.Tokens {
		if token.Kind == kind {
			visit(int32(i), token.Span())
		}
	}
}

func (p *Pass) excerpt(span pgn.Span) string {
	return text.Excerpt(p.Section.Text[span.Start:span.End])
}

// firstByte narrows a span to its opening bracket.
func firstByte(span pgn.Span) pgn.Span { return pgn.Span{Start: span.Start, End: span.Start + 1} }
