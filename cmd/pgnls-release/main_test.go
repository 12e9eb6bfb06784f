package main

import (
	"strings"
	"testing"
)

// The packages themselves are built and run by editors/release_test.go.

func TestPlanRefusesBadArguments(t *testing.T) {
	for args, want := range map[string]string{
		"-platforms linux-x64,amiga": `"amiga" is not one of linux-x64,`,
		"-version v1":                `"v1" is not of the form 1.2.3`,
		"-version 1.2.3/..":          "is not of the form",
		"linux-x64":                  `unexpected argument "linux-x64"`,
	} {
		if _, err := plan(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", args, err, want)
		}
	}
}

func TestPlanDefaults(t *testing.T) {
	r, err := plan(nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(r.platforms) != 6 || !r.vsix || r.version == "" {
		t.Errorf("got %+v, want six platforms, with VS Code packages and a version", r)
	}
}
