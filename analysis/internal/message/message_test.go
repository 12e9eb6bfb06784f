package message

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/pgnls/pgnls/notation/san"
)

func entries(t *testing.T, code string) (all map[string]any) {
	content, err := files.ReadFile("catalogues/" + code + ".toml")
	if err == nil {
		err = toml.Unmarshal(content, &all)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestEveryLanguageHasEveryMessage(t *testing.T) {
	english := entries(t, "en")
	placeholders := func(message any) []string {
		if forms, plural := message.(map[string]any); plural {
			message = forms["other"]
		}
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\{\.\w+`).FindAllString(message.(string), -1))))
	}
	for _, code := range Codes() {
		own := entries(t, code)
		if !slices.Equal(slices.Sorted(maps.Keys(own)), slices.Sorted(maps.Keys(english))) {
			t.Fatalf("%s and en have different messages", code)
		}
		for id := range own {
			if !slices.Equal(placeholders(own[id]), placeholders(english[id])) {
				t.Errorf("%s has other arguments in %s", id, code)
			}
		}
	}
}

func TestEveryMessageThatIsAskedForExists(t *testing.T) {
	var wanted []string
	for nag := range 256 {
		wanted = append(wanted, NAG(nag).ID)
	}
	for _, alphabet := range san.Alphabets() {
		wanted = append(wanted, "alphabet."+alphabet.Code())
	}
	asked := regexp.MustCompile(`(?:message\.New|[sS]ay|\.error)\("([\w.-]+)"[,)]|"((?:why|cli|fix|note|bad-fen|wrong-mark|progress|demo)\.[\w.-]+)"[,)}\n]`)
	for _, folder := range []string{"analysis", "lsp", "cmd/pgnls"} {
		err := filepath.WalkDir("../../../"+folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			for _, match := range asked.FindAllStringSubmatch(string(source), -1) {
				wanted = append(wanted, match[1]+match[2])
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	english := entries(t, "en")
	for _, id := range wanted {
		if english[id] == nil {
			t.Errorf("there is no message %s", id)
		}
	}
}

func TestLocales(t *testing.T) {
	for locale, want := range map[string]string{"fr": "fr", "fr-CA": "fr", "fr_BE.UTF-8": "fr", "fr_FR@euro": "fr", "de_DE": "en", "C": "en", "": "en"} {
		if got := ForLocale(locale).code; got != want {
			t.Errorf("%q gets %s", locale, got)
		}
	}
}
