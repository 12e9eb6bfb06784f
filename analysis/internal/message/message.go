// Package message holds every sentence that users read, one catalogue per
// language. Adding a file to catalogues adds a language.
package message

import (
	"embed"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"github.com/pgnls/pgnls/notation/chess"
)

//go:embed catalogues/*.toml
var files embed.FS

// Text is a message that no language has been chosen for. The zero value is no message.
type Text struct {
	ID string
	// Arguments alternate names and values. Count selects the plural form.
	Arguments []any
}

// New returns a message.
func New(id string, arguments ...any) Text { return Text{id, arguments} }

// Catalogue is the messages of one language.
type Catalogue struct {
	code string
	// Most runs of the command line print no sentence but the summary, so loading waits.
	localizer func() *i18n.Localizer
	nouns     sync.Map
}

var catalogues = func() map[string]*Catalogue {
	all := map[string]*Catalogue{}
	names, _ := fs.Glob(files, "catalogues/*.toml")
	for _, name := range names {
		code := strings.TrimSuffix(path.Base(name), ".toml")
		all[code] = &Catalogue{code: code, localizer: sync.OnceValue(func() *i18n.Localizer {
			bundle := i18n.NewBundle(language.Make(code))
			bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
			if _, err := bundle.LoadMessageFileFS(files, name); err != nil {
				panic(err)
			}
			return i18n.NewLocalizer(bundle, code)
		})}
	}
	return all
}()

// Lookup returns the catalogue of a language code, or nil.
func Lookup(code string) *Catalogue { return catalogues[code] }

// Codes lists the languages that have a catalogue.
func Codes() []string { return slices.Sorted(maps.Keys(catalogues)) }

// ForLocale returns the catalogue for a locale such as fr-CA or fr_FR.UTF-8,
// and English if there is none.
func ForLocale(locale string) *Catalogue {
	name, _, _ := strings.Cut(strings.ReplaceAll(locale, "@", "."), ".")
	base, _ := language.Make(name).Base()
	if found := Lookup(base.String()); found != nil {
		return found
	}
	return Lookup("en")
}

// Say returns a message in the catalogue's language.
func (c *Catalogue) Say(id string, arguments ...any) string { return c.Render(Text{id, arguments}) }

// Find returns a message that may not exist, or "".
func (c *Catalogue) Find(id string, arguments ...any) string {
	config := i18n.LocalizeConfig{MessageID: id}
	if len(arguments) > 0 {
		data := make(map[string]any, len(arguments)/2)
		for i := 0; i+1 < len(arguments); i += 2 {
			name, _ := arguments[i].(string)
			data[name] = c.value(arguments[i+1])
		}
		config.TemplateData, config.PluralCount = data, data["Count"]
	}
	found, _ := c.localizer().Localize(&config)
	return found
}

// Render returns a message in the catalogue's language, or its ID if it is missing.
func (c *Catalogue) Render(t Text) string {
	if t.ID == "" {
		return ""
	}
	if found := c.Find(t.ID, t.Arguments...); found != "" {
		return found
	}
	return t.ID
}

func (c *Catalogue) value(argument any) any {
	switch value := argument.(type) {
	case Text:
		return c.Render(value)
	case chess.Role:
		return c.noun("piece."+value.String(), "name", "the", "any", "none", "plural", "e")
	case chess.Color:
		return c.noun("side."+value.String(), "name", "of", "to", "king")
	}
	return argument
}

// noun returns the forms that a sentence needs to agree with a piece or a side.
func (c *Catalogue) noun(id string, forms ...string) any {
	if known, found := c.nouns.Load(id); found {
		return known
	}
	noun := map[string]string{}
	for _, form := range forms {
		noun[form] = c.Find(id + "." + form)
	}
	c.nouns.Store(id, noun)
	return noun
}
