package lsp

import (
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/lsp/internal/rpc"
)

const section = "pgnls"

// configuration is the editor's layer of the settings.
type configuration struct {
	editor       analysis.Settings
	editorValues any
	// generation counts the changes to editor.
	generation int
	// told holds the problems already shown.
	told map[string]bool
}

// watchSettings asks the client for its settings, and to be told of changes.
func (s *server) watchSettings() {
	var registrations []protocol.Registration
	workspace := s.client.Capabilities.Workspace
	if workspace.DidChangeWatchedFiles.DynamicRegistration {
		registrations = append(registrations, protocol.Registration{
			ID: "settings-file", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
			RegisterOptions: protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{{GlobPattern: "**/.pgnls.toml"}}},
		})
	}
	if workspace.DidChangeConfiguration.DynamicRegistration {
		registrations = append(registrations, protocol.Registration{
			ID: "settings", Method: protocol.MethodWorkspaceDidChangeConfiguration, RegisterOptions: map[string]string{"section": section},
		})
	}
	if registrations != nil {
		s.out.Call(protocol.ServerClientRegisterCapability, protocol.RegistrationParams{Registrations: registrations}, nil)
	}
	s.pullSettings()
}

func (s *server) pullSettings() {
	if !s.client.Capabilities.Workspace.Configuration {
		return
	}
	params := protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(section)}}}
	s.out.Call(protocol.ServerWorkspaceConfiguration, params, func(response rpc.Message) {
		var sections []any
		if rpc.Decode(response.Result, &sections) == nil && len(sections) == 1 {
			s.setEditorSettings(sections[0])
		}
	})
}

func (s *server) changeConfiguration(raw rpc.Raw) error {
	var params protocol.DidChangeConfigurationParams
	err := rpc.Decode(raw, &params)
	if all, _ := params.Settings.(map[string]any); all[section] != nil {
		s.setEditorSettings(all[section])
	} else {
		s.pullSettings()
	}
	return err
}

// setEditorSettings lays the editor's section over the initialization options.
func (s *server) setEditorSettings(values any) {
	if s.generation > 0 && reflect.DeepEqual(values, s.editorValues) {
		return
	}
	s.editor, s.editorValues = analysis.NewSettings(s.client.Locale), values
	s.generation++
	for _, layer := range []any{s.client.InitializationOptions, values} {
		table, _ := layer.(map[string]any)
		if wrapped, isWrapped := table[section].(map[string]any); isWrapped {
			table = wrapped
		}
		table = maps.Clone(table)
		// These belong to the editors' own plugins.
		maps.DeleteFunc(table, func(key string, _ any) bool { return key == "path" || key == "trace" || key == "board" })
		s.tell("", s.editor.Apply(table))
	}
	s.reviewSettings()
}

// tell shows each problem once for each state of its source.
func (s *server) tell(source string, problems []string) {
	for _, problem := range problems {
		if s.told == nil {
			s.told = map[string]bool{}
		}
		if !s.told[source+problem] {
			s.told[source+problem] = true
			log.Warning(problem)
			s.out.Notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "pgnls: " + problem})
		}
	}
}

// settingsSource identifies the state of all that a document's settings come from.
type settingsSource struct {
	generation  int
	file, stamp string
}

func (s *server) sourceFor(uri string) settingsSource {
	source := settingsSource{generation: s.generation}
	if path := pathOf(uri, runtime.GOOS); path != "" {
		source.file = analysis.FindSettingsFile(filepath.Dir(path))
	}
	if info, err := os.Stat(source.file); err == nil {
		source.stamp = fmt.Sprint(info.ModTime().UnixNano(), info.Size())
	}
	return source
}

func (s *server) settingsFrom(source settingsSource) analysis.Settings {
	settings := s.editor
	if source.file != "" {
		s.tell(source.stamp, settings.ApplyFile(source.file))
	}
	return settings
}

// pathOf returns the path of a file URI, or "" for any other.
func pathOf(uri, system string) string {
	parsed, err := url.Parse(uri)
	switch {
	case err != nil || parsed.Scheme != "file" || parsed.Path == "":
		return ""
	case system != "windows":
		return parsed.Path
	case parsed.Host != "" && parsed.Host != "localhost":
		return "//" + parsed.Host + parsed.Path
	}
	return strings.TrimPrefix(parsed.Path, "/")
}

// currentText returns a document's text under the settings as they now stand.
func (s *server) currentText(d *document) *analysis.Document {
	text, source := d.current.Load().text, s.sourceFor(d.uri)
	if source == d.source {
		return text
	}
	d.source = source
	if s.client.Capabilities.Workspace.InlayHint.RefreshSupport {
		defer s.out.Call("workspace/inlayHint/refresh", nil, nil)
	}
	return text.WithSettings(s.settingsFrom(source))
}

func (s *server) review(d *document) {
	if now, text := d.current.Load(), s.currentText(d); text != now.text {
		d.update(text, now.version)
	}
}

func (s *server) reviewSettings() {
	for _, d := range s.documents {
		s.review(d)
	}
}
