package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
)

func TestReadmeCommandsWork(t *testing.T) {
	t.Chdir("../..")
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for line := range strings.Lines(string(readme)) {
		command, ok := strings.CutPrefix(line, "irscope ")
		if !ok || !strings.Contains(command, ".mlir") {
			continue
		}
		count++
		var stdout, stderr bytes.Buffer
		status := Run(t.Context(), driver.Standard(), strings.Fields(command), nil, &stdout, &stderr)
		if status != 0 || stdout.Len() == 0 {
			t.Errorf("%s exits with %d and prints %q, %q", line, status, &stdout, &stderr)
		}
	}
	if count == 0 {
		t.Error("the README has no command")
	}
}
