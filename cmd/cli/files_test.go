package cli

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
)

var update = flag.Bool("update", false, "rewrite the expected output of the test files that run")

const outputMarker = "// OUTPUT:\n"

// TestFiles runs every testdata/*.mlir in the tree whose first line is
// "// RUN: COMMAND ARGS". What follows a line "// OUTPUT:" is what the command
// must print; without one it must just succeed, as with --verify-diagnostics.
func TestFiles(t *testing.T) {
	const root = "../.."
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return filepath.SkipDir
		}
		if filepath.Ext(path) == ".mlir" && strings.Contains(path, "testdata") {
			name, _ := filepath.Rel(root, path)
			t.Run(strings.ReplaceAll(filepath.ToSlash(name), "/", "_"), func(t *testing.T) { runFile(t, path) })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

var shellWord = regexp.MustCompile(`(?:[^\s'"]|'[^']*'|"[^"]*")+`)

// dependsOnHost matches the last verdict of a check that finds no fault. Any other must be in the expected output.
var dependsOnHost = regexp.MustCompile(`(?m)^native code: (agrees|skipped).*\n`)

func runFile(t *testing.T, path string) {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	input, want, hasOutput := strings.Cut(string(content), outputMarker)
	firstLine, _, _ := strings.Cut(input, "\n")
	command, ok := strings.CutPrefix(firstLine, "// RUN: ")
	if !ok {
		return // the input of some other test
	}
	args := shellWord.FindAllString(strings.ReplaceAll(command, "%S", filepath.Dir(path)), -1)
	for i := range args {
		args[i] = strings.NewReplacer(`'`, "", `"`, "").Replace(args[i])
	}
	var output bytes.Buffer
	status := Run(t.Context(), driver.Standard(), args, strings.NewReader(input), &output, &output)
	got := strings.TrimRight(dependsOnHost.ReplaceAllString(output.String(), ""), "\n") + "\n"
	if status != 0 {
		got += "exit status 1\n"
	}
	switch {
	case !hasOutput && (status != 0 || !strings.Contains(command, "verify-diagnostics")):
		t.Errorf("it needs an OUTPUT section, or to pass with --verify-diagnostics; it printed:\n%s", got)
	case hasOutput && *update:
		if err := os.WriteFile(path, []byte(input+outputMarker+got), 0o666); err != nil {
			t.Fatal(err)
		}
	case hasOutput && got != want:
		t.Errorf("irscope %s printed:\n%s\nwant:\n%s", command, got, want)
	}
}
