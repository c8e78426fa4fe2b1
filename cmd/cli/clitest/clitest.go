// Package clitest lets tests run the command line on a program.
package clitest

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/passes"
)

// Run returns what "irscope run" prints for a program. It ends the test if the command fails.
func Run(t *testing.T, program string, flags ...string) string {
	t.Helper()
	return RunWith(t, driver.Standard(), program, flags...)
}

// RunWith is like [Run], for a registry of the test's own.
func RunWith(t *testing.T, registry *passes.Registry, program string, flags ...string) string {
	t.Helper()
	var printed strings.Builder
	if cli.Run(t.Context(), registry, append([]string{"run"}, flags...), strings.NewReader(program), &printed, &printed) != 0 {
		t.Fatalf("run %s failed:\n%s\n%s", strings.Join(flags, " "), &printed, program)
	}
	return printed.String()
}

// Flags splits a pipeline at its spaces. Semicolons part the options of a pass.
func Flags(pipeline string) []string {
	flags := strings.Fields(pipeline)
	for i, flag := range flags {
		flags[i] = strings.ReplaceAll(flag, ";", " ")
	}
	return flags
}

// Tool returns the path of a program of LLVM or MLIR 22. It skips the test if they are not installed.
func Tool(t testing.TB, name string) string {
	t.Helper()
	bin, err := exec.Command("llvm-config-22", "--bindir").Output()
	if err != nil {
		t.Skip("needs LLVM and MLIR 22")
	}
	return filepath.Join(strings.TrimSpace(string(bin)), name)
}
