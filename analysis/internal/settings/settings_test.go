package settings

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func TestTheDocumentedFileHoldsTheDefaults(t *testing.T) {
	page, err := os.ReadFile("../../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	file := regexp.MustCompile("(?s)```toml(.*?)```").FindSubmatch(page)[1]
	s := Settings{}
	if problems := s.ApplyTOML(file); problems != nil || !reflect.DeepEqual(s, Default("")) {
		t.Errorf("it gives %+v, %v", s, problems)
	}
}

func TestACopyIsIndependent(t *testing.T) {
	original := Default("")
	original.Apply(map[string]any{"lint.rules.null-move": "off"})
	copied := original
	if copied.Apply(map[string]any{"lint.rules.bad-date": "off"}); len(original.Severities) != 1 || len(copied.Severities) != 2 {
		t.Errorf("%v and %v", original.Severities, copied.Severities)
	}
}

func FuzzTOML(f *testing.F) {
	f.Add("\ufefflanguage = 'fr'\n[format]\nwidth = 60\n[lint]\nrules = { null-move = 'off', x = 1 }\n[hover]\nlanguages = ['de', 3]")
	f.Add("[format\nwidth = nan")
	f.Fuzz(func(t *testing.T, source string) {
		s := Default("")
		for _, problem := range s.ApplyTOML([]byte(source)) {
			if said := s.Catalogue().Render(problem); said == problem.ID || strings.ContainsAny(said, "\x1b\n") {
				t.Fatalf("the problem is worded as %q", said)
			}
		}
		if s.Notation == nil || min(s.Width, s.LineWidth) < minWidth || max(s.Width, s.LineWidth) > maxWidth {
			t.Fatalf("%+v", s)
		}
	})
}
