package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// platform is a system that we ship for. Its name is VS Code's for it.
type platform struct{ name, goos, goarch string }

var platforms = []platform{
	{"linux-x64", "linux", "amd64"},
	{"linux-arm64", "linux", "arm64"},
	{"darwin-x64", "darwin", "amd64"},
	{"darwin-arm64", "darwin", "arm64"},
	{"win32-x64", "windows", "amd64"},
	{"win32-arm64", "windows", "arm64"},
}

func platformNames() string {
	var names []string
	for _, p := range platforms {
		names = append(names, p.name)
	}
	return strings.Join(names, ",")
}

// parsePlatforms reads a list of names, in which "host" is the platform that we run on.
func parsePlatforms(names string) ([]platform, error) {
	var chosen []platform
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(platforms, func(p platform) bool {
			return p.name == name || name == "host" && p.goos == runtime.GOOS && p.goarch == runtime.GOARCH
		})
		if i < 0 {
			return nil, fmt.Errorf("platform %q is not one of %s", name, platformNames())
		}
		if !slices.Contains(chosen, platforms[i]) {
			chosen = append(chosen, platforms[i])
		}
	}
	return chosen, nil
}

func (p platform) program() string {
	if p.goos == "windows" {
		return "pgnls.exe"
	}
	return "pgnls"
}
