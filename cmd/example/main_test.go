package main

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli"
)

func TestTheAdditionsReachEveryCommand(t *testing.T) {
	for _, test := range []struct {
		command, want string
		count         int
	}{
		{"opt --canonicalize", "pixel.invert", 1},
		{"opt --canonicalize=disable-patterns=invert-twice", "pixel.invert", 3},
		{"plan", "--lower-pixels", 1},
		{"run --lower-pixels", "-6\n", 1},
		{"export --canonicalize", `"name":"lower-pixels"`, 1},
	} {
		var output strings.Builder
		status := cli.Run(t.Context(), registry(), append(strings.Fields(test.command), "pixels.mlir"), nil, &output, &output)
		if got := strings.Count(output.String(), test.want); status != 0 || got != test.count {
			t.Errorf("%s: status %d, and %d of %q in:\n%.2000s", test.command, status, got, test.want, &output)
		}
	}
}
