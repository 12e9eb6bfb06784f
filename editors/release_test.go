//go:build editors

package editors_test

import (
	"archive/zip"
	"bytes"
	"debug/buildinfo"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestRelease(t *testing.T) {
	require(t, "npm")
	require(t, "sha256sum")
	p, dist := newProfile(t), t.TempDir()
	run(t, exec.Command("go", "run", "../cmd/pgnls-release", "-version", "9.8.7", "-out", dist))
	if sums := run(t, p.command(t, dist, "sha256sum", "--check", "SHA256SUMS")); strings.Count(sums, ": OK") != 12 {
		t.Errorf("want an archive and a VS Code package for six platforms, got:\n%s", sums)
	}

	for goos, system := range map[string]string{"linux": "linux", "darwin": "darwin", "windows": "win32"} {
		for goarch, processor := range map[string]string{"amd64": "x64", "arm64": "arm64"} {
			platform := system + "-" + processor
			t.Run(platform, func(t *testing.T) {
				base := filepath.Join(dist, "pgnls-9.8.7-"+platform)
				name, program := unpack(t, base, goos)
				info, err := buildinfo.Read(bytes.NewReader(program))
				if err != nil {
					t.Fatal(err)
				}
				contains(t, info.String(), "GOOS="+goos)
				contains(t, info.String(), "GOARCH="+goarch)

				vsix := base + ".vsix"
				if !bytes.Equal(member(t, vsix, "extension/server/"+name), program) {
					t.Error("the VS Code package and the archive hold different programs")
				}
				contains(t, string(member(t, vsix, "extension.vsixmanifest")), `TargetPlatform="`+platform+`"`)
				contains(t, string(member(t, vsix, "extension/package.json")), `"9.8.7"`)
				contains(t, string(member(t, vsix, "extension/dist/LICENSES.txt")), "Cburnett")
				contains(t, string(member(t, vsix, "extension/server/LICENSES.txt")), "github.com/tliron/glsp")

				if goos == runtime.GOOS && goarch == runtime.GOARCH {
					contains(t, run(t, p.command(t, p.home, base+"/pgnls", "version")), "9.8.7")
					contains(t, run(t, p.command(t, p.home, base+"/pgnls", "demo")), "cavalier")
					p.install(t, base, "Neovim", "Helix")
				}
			})
		}
	}
}

// unpack returns the name and the content of the program in a platform's archive.
// A tar archive is left extracted in the folder base.
func unpack(t *testing.T, base, goos string) (string, []byte) {
	t.Helper()
	if goos == "windows" {
		return "pgnls.exe", member(t, base+".zip", filepath.Base(base)+"/pgnls.exe")
	}
	run(t, exec.Command("tar", "-xzf", base+".tar.gz", "-C", filepath.Dir(base)))
	return "pgnls", []byte(read(t, base+"/pgnls"))
}

func member(t *testing.T, path, name string) []byte {
	t.Helper()
	data := read(t, path)
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	content, err := fs.ReadFile(archive, name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestInstallFromClone(t *testing.T) {
	require(t, "git")
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	p, clone := newProfile(t), t.TempDir()
	run(t, exec.Command("git", "clone", "--quiet", "file://"+root, clone))
	p.install(t, clone, "The program")
	contains(t, run(t, p.command(t, p.home, filepath.Join(p.home, "bin", "pgnls"), "demo")), "cavalier")
}
