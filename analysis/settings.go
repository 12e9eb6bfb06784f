package analysis

import (
	"os"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/settings"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/san"
)

// Settings are a user's choices. A copy can be changed without changing the original.
type Settings struct{ values settings.Settings }

// NewSettings returns the defaults. An empty locale stands for the environment's.
func NewSettings(locale string) Settings {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if locale == "" {
			locale = os.Getenv(name)
		}
	}
	return Settings{settings.Default(locale)}
}

// FindSettingsFile returns the nearest .pgnls.toml in a folder or above it, or "".
func FindSettingsFile(folder string) string { return settings.Find(folder) }

// Apply sets values, given as nested maps or by dotted key. It skips any that
// is wrong, and returns a message that names it.
func (s *Settings) Apply(values map[string]any) []string { return s.render("", s.values.Apply(values)) }

// ApplyFile is Apply for a settings file.
func (s *Settings) ApplyFile(path string) []string {
	source, err := os.ReadFile(path)
	if err != nil {
		return s.render(path, []message.Text{message.New("settings.unreadable", "Reason", err.Error())})
	}
	return s.render(path, s.values.ApplyTOML(source))
}

// Strip makes formatting remove clocks, evals, comments, variations or nags.
func (s *Settings) Strip(names ...string) (problems []string) {
	for _, name := range names {
		if expected := s.values.SetStrip(name); expected.ID != "" {
			problems = append(problems, s.Say("settings.bad-value", "Key", "--strip", "Value", text.Excerpt([]byte(name)), "Expected", expected))
		}
	}
	return problems
}

func (s *Settings) render(path string, problems []message.Text) (lines []string) {
	for _, problem := range problems {
		line := s.values.Catalogue().Render(problem)
		if path != "" {
			line = text.Printable(path) + ": " + line
		}
		lines = append(lines, line)
	}
	return lines
}

// Say returns a message of the catalogue in the user's language. Arguments
// alternate names and values.
func (s *Settings) Say(id string, arguments ...any) string {
	return s.values.Catalogue().Say(id, arguments...)
}

// Rule documents a kind of diagnostic.
type Rule struct {
	Code     string
	Severity Severity
	// Summary is one sentence. Details says why it matters and how it is fixed.
	Summary, Details string
	// Example is PGN that raises the rule, if a short one can.
	Example string
}

// Rules documents every rule, in the user's language.
func (s *Settings) Rules() (documented []Rule) {
	for _, rule := range rules.All {
		summary, details, _ := strings.Cut(s.Say("rule."+rule.Code), "\n")
		documented = append(documented, Rule{rule.Code, rule.Severity, summary, details, rule.Example})
	}
	return documented
}

// Alphabet returns the alphabet with a code, or an error that lists the codes.
func (s *Settings) Alphabet(code string) (*san.Alphabet, error) {
	if alphabet := san.Lookup(code); alphabet != nil {
		return alphabet, nil
	}
	return nil, s.error("settings.unknown-alphabet", "Code", text.Excerpt([]byte(code)), "Choices", strings.Join(settings.AlphabetCodes(), ", "))
}

// userError is a sentence for the user, in their language.
type userError string

func (e userError) Error() string { return string(e) }

func (s *Settings) error(id string, arguments ...any) error {
	return userError(s.Say(id, arguments...))
}
