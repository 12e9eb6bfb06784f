// Pgnls-release builds everything that is shipped: for each platform an archive
// of the program and a VS Code package, and one file of their checksums.
//
// Run it anywhere in a clone:
//
//	go run ./cmd/pgnls-release [-version 1.2.3] [-platforms linux-x64,...] [-out dist] [-vsix=false]
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// release is one run's choices.
type release struct {
	root      string // the clone
	out       string
	version   string
	platforms []platform
	vsix      bool
}

func main() {
	r, err := plan(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err == nil {
		err = r.build()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "pgnls-release:", err)
		os.Exit(2)
	}
}

// versionPattern is what VS Code accepts for an extension.
var versionPattern = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func plan(args []string) (*release, error) {
	var r release
	flags := flag.NewFlagSet("pgnls-release", flag.ContinueOnError)
	flags.StringVar(&r.version, "version", "", "the version to stamp in (default: that of editors/vscode/package.json)")
	flags.StringVar(&r.out, "out", "dist", "the folder to write to")
	flags.BoolVar(&r.vsix, "vsix", true, "also build the VS Code packages, which needs Node.js 20 and npm")
	names := flags.String("platforms", platformNames(), `the platforms to build for; "host" is this one`)
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	var err error
	if r.platforms, err = parsePlatforms(*names); err != nil {
		return nil, err
	}
	if r.out, err = filepath.Abs(r.out); err != nil {
		return nil, err
	}
	if r.root, err = output(exec.Command("go", "list", "-f", "{{.Module.Dir}}", serverPackage)); err != nil {
		return nil, fmt.Errorf("run this in a clone of pgnls: %w", err)
	}
	if r.version == "" {
		if r.version, err = r.extensionVersion(); err != nil {
			return nil, err
		}
	}
	if !versionPattern.MatchString(r.version) {
		return nil, fmt.Errorf("version %q is not of the form 1.2.3", r.version)
	}
	return &r, nil
}

func (r *release) extensionVersion() (string, error) {
	data, err := os.ReadFile(filepath.Join(r.extension(), "package.json"))
	if err != nil {
		return "", err
	}
	var manifest struct{ Version string }
	err = json.Unmarshal(data, &manifest)
	return manifest.Version, err
}

func (r *release) build() error {
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	packagers := []func(platform, []file) (string, error){r.writeArchive}
	if r.vsix {
		if err := r.bundleExtension(); err != nil {
			return err
		}
		packagers = append(packagers, r.writeVSIX)
	}
	var sums bytes.Buffer
	for _, p := range r.platforms {
		server, err := r.compile(p)
		if err != nil {
			return err
		}
		for _, pack := range packagers {
			path, err := pack(p, server)
			if err != nil {
				return err
			}
			data, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), filepath.Base(path))
			fmt.Println(path)
		}
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// name is what a platform's files are called, before their extension.
func (r *release) name(p platform) string { return "pgnls-" + r.version + "-" + p.name }

// output runs a command and returns what it printed. Its error includes the command's own.
func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", strings.Join(cmd.Args, " "), err, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}
