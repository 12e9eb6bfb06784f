package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pgnls": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// status N ARGUMENT... runs pgnls, and requires an exit status.
		"status": func(ts *testscript.TestScript, _ bool, arguments []string) {
			got := "exit status 0"
			if err := ts.Exec("pgnls", arguments[1:]...); err != nil {
				got = err.Error()
			}
			if got != "exit status "+arguments[0] {
				ts.Fatalf("%s", got)
			}
		},
		// bytes FILE TEXT [COUNT] writes a Go string, so many times.
		"bytes": func(ts *testscript.TestScript, _ bool, arguments []string) {
			text, err := strconv.Unquote(`"` + strings.ReplaceAll(arguments[1], `"`, `\"`) + `"`)
			ts.Check(err)
			count, _ := strconv.Atoi(append(arguments, "1")[2])
			ts.Check(os.WriteFile(ts.MkAbs(arguments[0]), bytes.Repeat([]byte(text), count), 0o644))
		},
		// compress FILE ARCHIVE [CUT] leaves so many bytes off the end.
		"compress": func(ts *testscript.TestScript, _ bool, arguments []string) {
			var archive bytes.Buffer
			var writer io.WriteCloser = gzip.NewWriter(&archive)
			if strings.HasSuffix(arguments[1], ".zst") {
				writer, _ = zstd.NewWriter(&archive)
			}
			_, err := io.WriteString(writer, ts.ReadFile(arguments[0]))
			ts.Check(err)
			ts.Check(writer.Close())
			cut, _ := strconv.Atoi(append(arguments, "0")[2])
			ts.Check(os.WriteFile(ts.MkAbs(arguments[1]), archive.Bytes()[:archive.Len()-cut], 0o644))
		},
	}})
}

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/pgnls/pgnls/"
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layer := func(path string) int {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
		return slices.Index([]string{"notation", "analysis", "lsp", "cmd", "editors"}, top)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && layer(imported) > layer(paths[0]) || strings.Contains(imported, "/glsp") && layer(paths[0]) != 2 {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

// TestDocumentedCommands runs each pgnls line of the manual's shell examples.
func TestDocumentedCommands(t *testing.T) {
	ran := 0
	for _, page := range []string{"README.md", "docs/command-line.md", "docs/formatting.md", "docs/notation.md"} {
		content, err := os.ReadFile("../../" + page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`(?m)^pgnls ([^#>\r\n]+)`).FindAllStringSubmatch(string(content), -1) {
			folder := t.TempDir()
			for _, name := range regexp.MustCompile(`[\w.-]+\.pgn\S*|\w+/`).FindAllString(match[1], -1) {
				if strings.HasSuffix(name, "/") {
					err = os.Mkdir(folder+"/"+name, 0o755)
				} else {
					err = os.WriteFile(folder+"/"+name, []byte("1. e4 e5 2. Nf3 *\n"), 0o644)
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			command := exec.Command("pgnls", strings.Fields(match[1])...)
			command.Dir = folder
			if output, err := command.CombinedOutput(); err != nil && fmt.Sprint(err) != "exit status 1" {
				t.Errorf("%s: %s: %v\n%s", page, match[0], err, output)
			}
			ran++
		}
	}
	if ran < 10 {
		t.Errorf("only %d commands were found", ran)
	}
}
