// Package settings is the one schema of .pgnls.toml, of the editor's settings
// and of the flags that override them.
package settings

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/pgnls/pgnls/analysis/internal/format"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/san"
)

// FileName is the name of the settings file.
const FileName = ".pgnls.toml"

// Settings are all that a user can choose. Copies share nothing that changes.
type Settings struct {
	// Locale decides the language while Language is nil.
	Locale   string
	Language *message.Catalogue
	Notation *san.Alphabet

	Style        string
	Width        int
	KeepComments bool
	Strip        format.Strip

	LineWidth  int
	Severities map[*rules.Rule]rules.Severity

	HoverLanguages []*san.Alphabet
	HoverBoard     bool
	GlyphHints     bool
	MoveHints      bool
}

// Default returns the settings of someone who has chosen nothing.
func Default(locale string) Settings {
	french := san.Lookup("fr")
	return Settings{
		Locale: locale, Notation: french, Style: "export", Width: 79, LineWidth: 80,
		HoverLanguages: []*san.Alphabet{french}, HoverBoard: true, GlyphHints: true,
	}
}

// Catalogue returns the messages in the language chosen.
func (s *Settings) Catalogue() *message.Catalogue {
	if s.Language != nil {
		return s.Language
	}
	return message.ForLocale(s.Locale)
}

// Lint returns what the rules need.
func (s *Settings) Lint(newline string) rules.Options {
	width := s.LineWidth
	if s.Style == "indented" {
		width = max(width, s.Width)
	}
	return rules.Options{Notation: s.Notation, LineWidth: width, KeepComments: s.KeepComments, Severities: s.Severities, Newline: newline}
}

// Format returns what the formatter needs.
func (s *Settings) Format() format.Options {
	options := format.Options{Strip: s.Strip}
	options.Layout.Width, options.Layout.KeepComments, options.Layout.Indent = s.Width, s.KeepComments, s.Style == "indented"
	if s.Style == "reduced" {
		options.Strip |= format.Reduced
	}
	return options
}

// Apply sets the values of nested tables or dotted keys. It skips those that
// are wrong, and returns a message for each.
func (s *Settings) Apply(values map[string]any) []message.Text { return s.apply("", values) }

func (s *Settings) apply(prefix string, values map[string]any) (problems []message.Text) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		key, value := prefix+name, values[name]
		table, isTable := value.(map[string]any)
		set := setterOf(key)
		switch list, isList := value.([]any); {
		case value == nil:
		case set != nil:
			if expected := set(s, value); expected.ID != "" {
				problems = append(problems, message.New("settings.bad-value", "Key", key,
					"Value", text.Excerpt(fmt.Append(nil, value)), "Expected", expected))
			}
		case slices.Contains(tables, key) && (isTable || isList && len(list) == 0): // Lua sends an empty table as a list
			problems = append(problems, s.apply(key+".", table)...)
		case slices.Contains(tables, key):
			problems = append(problems, message.New("settings.not-a-table", "Key", key))
		default:
			problems = append(problems, message.New("settings.unknown-key", "Key", text.Excerpt([]byte(key))))
		}
	}
	return problems
}

// ApplyTOML sets the values of a settings file.
func (s *Settings) ApplyTOML(source []byte) []message.Text {
	var values map[string]any
	err := toml.Unmarshal([]byte(text.Decode(trimBOM(source))), &values)
	if err == nil {
		return s.Apply(values)
	}
	reason := text.Plain([]byte(err.Error()))
	if syntax := new(toml.DecodeError); errors.As(err, &syntax) {
		line, column := syntax.Position()
		return []message.Text{message.New("settings.syntax", "Line", line, "Column", column, "Reason", reason)}
	}
	return []message.Text{message.New("settings.unreadable", "Reason", reason)}
}

func trimBOM(source []byte) []byte {
	if len(source) >= 3 && string(source[:3]) == "\ufeff" {
		return source[3:]
	}
	return source
}

// Find returns the nearest settings file in a folder or above it, or "".
func Find(folder string) string {
	folder, err := filepath.Abs(folder)
	for err == nil {
		path := filepath.Join(folder, FileName)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
		if filepath.Dir(folder) == folder {
			break
		}
		folder = filepath.Dir(folder)
	}
	return ""
}
