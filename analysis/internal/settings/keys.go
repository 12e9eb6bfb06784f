package settings

import (
	"maps"
	"slices"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/format"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/notation/san"
)

const (
	minWidth = 20
	maxWidth = 1_000_000
)

// A setter stores a value, or leaves the settings alone and says what it expects.
type setter func(*Settings, any) (expected message.Text)

var tables = []string{"format", "lint", "lint.rules", "hover", "hints"}

var setters = map[string]setter{
	"language": func(s *Settings, value any) message.Text {
		return choose(value, append([]string{"auto"}, message.Codes()...), func(code string) { s.Language = message.Lookup(code) })
	},
	"notation": func(s *Settings, value any) message.Text {
		return choose(value, AlphabetCodes(), func(code string) { s.Notation = san.Lookup(code) })
	},
	"format.style": func(s *Settings, value any) message.Text {
		return choose(value, []string{"export", "reduced", "indented"}, func(style string) { s.Style = style })
	},
	"format.comments": func(s *Settings, value any) message.Text {
		return choose(value, []string{"wrap", "keep"}, func(mode string) { s.KeepComments = mode == "keep" })
	},
	"format.width": func(s *Settings, value any) message.Text { return width(value, &s.Width) },
	"lint.width":   func(s *Settings, value any) message.Text { return width(value, &s.LineWidth) },
	"hover.board":  func(s *Settings, value any) message.Text { return flag(value, &s.HoverBoard) },
	"hints.glyphs": func(s *Settings, value any) message.Text { return flag(value, &s.GlyphHints) },
	"hints.moves":  func(s *Settings, value any) message.Text { return flag(value, &s.MoveHints) },
	"hover.languages": func(s *Settings, value any) message.Text {
		list, isList := value.([]any)
		var alphabets []*san.Alphabet
		for _, item := range list {
			if code, _ := item.(string); san.Lookup(code) != nil {
				alphabets = append(alphabets, san.Lookup(code))
			}
		}
		if !isList || len(alphabets) < len(list) {
			return message.New("settings.list", "Choices", strings.Join(AlphabetCodes(), ", "))
		}
		s.HoverLanguages = alphabets
		return message.Text{}
	},
}

func setterOf(key string) setter {
	code, isRule := strings.CutPrefix(key, "lint.rules.")
	rule := rules.Lookup(code)
	if !isRule || rule == nil {
		return setters[key]
	}
	return func(s *Settings, value any) message.Text {
		names := []string{rules.Off: "off", rules.Error: "error", rules.Warning: "warning", rules.Info: "info", rules.Hint: "hint"}
		return choose(value, names, func(name string) {
			severities := map[*rules.Rule]rules.Severity{}
			maps.Copy(severities, s.Severities)
			severities[rule], s.Severities = rules.Severity(slices.Index(names, name)), severities
		})
	}
}

// AlphabetCodes lists the values of the notation setting.
func AlphabetCodes() (codes []string) {
	for _, alphabet := range san.Alphabets() {
		codes = append(codes, alphabet.Code())
	}
	return codes
}

// SetStrip adds to what formatting removes. It is no key of the file: a save must never strip.
func (s *Settings) SetStrip(name string) (expected message.Text) {
	names := []string{"clocks", "evals", "comments", "variations", "nags"}
	return choose(name, names, func(name string) { s.Strip |= format.Clocks << slices.Index(names, name) })
}

func choose(value any, choices []string, set func(string)) message.Text {
	if choice, _ := value.(string); slices.Contains(choices, choice) {
		set(choice)
		return message.Text{}
	}
	return message.New("settings.choice", "Choices", strings.Join(choices, ", "))
}

func flag(value any, target *bool) message.Text {
	on, isBool := value.(bool)
	if !isBool {
		return message.New("settings.choice", "Choices", "true, false")
	}
	*target = on
	return message.Text{}
}

func width(value any, target *int) message.Text {
	var number float64
	switch value := value.(type) {
	case int:
		number = float64(value)
	case int64:
		number = float64(value)
	case float64:
		number = value
	}
	if !(number >= minWidth && number <= maxWidth) || number != float64(int(number)) {
		return message.New("settings.width", "Least", minWidth, "Most", maxWidth)
	}
	*target = int(number)
	return message.Text{}
}
