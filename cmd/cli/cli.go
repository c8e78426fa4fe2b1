// Package cli is irscope's command line. A program with dialects or passes of
// its own calls [Main] with a registry that has them, and gets every command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/suggest"
	"github.com/irscope/irscope/passes"
)

// A command is one subcommand. One without a summary is left out of the help.
type command struct {
	name, usage, summary string
	run                  func(inv *invocation) error
}

func commands() []command {
	return []command{
		{"opt", "[PASSES] [FILE]", "Run passes and print the IR, as mlir-opt does.", runOpt},
		{"asm", "[PASSES] [-O] [FILE]", "Print assembly, or write an object file.", runAsm},
		{"run", "[PASSES] [-O] [FILE]", "Run a program, and print what mlir-runner would.", runRun},
		{"check", "[PASSES] [FILE]", "Name the first pass that changes the program's result.", runCheck},
		{"reduce", "[PASSES] [FILE]", "Shrink an input while its error, or its changed result, stays.", runReduce},
		{"plan", "[PASSES] [-O] [FILE]", "Print the passes that take the IR to the llvm dialect.", runPlan},
		{"translate", "--mlir-to-llvmir [PASSES] [FILE]", "Print LLVM IR.", runTranslate},
		{"serve", "[FILE]", "Serve the explorer. With FILE, open it and follow edits to it.", runServe},
		{"export", "[PASSES] [FILE]", "Write one HTML file that steps through a compilation or a log.", runExport},
		{"links", "export | import | delete ID...", "Manage the explorer's shared links.", runLinks},
		{"worker", "", "", runWorker},
	}
}

// An invocation is one run of one command.
type invocation struct {
	ctx      context.Context
	registry *passes.Registry
	command  command
	args     []string // after the command's name
	flags    *flag.FlagSet

	stdin          io.Reader
	stdout, stderr io.Writer
}

// errReported ends a command with status 1 once it has printed its own errors.
var errReported = errors.New("failed")

// Main runs the command that the process's arguments name, and exits.
func Main(registry *passes.Registry) {
	os.Exit(Run(context.Background(), registry, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run runs a command and returns its exit status.
func Run(ctx context.Context, registry *passes.Registry, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) == 0 || slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		printCommands(stdout)
		return 0
	}
	if slices.Contains(args, "--version") || slices.Contains(args, "-version") || args[0] == "version" {
		printVersion(stdout)
		return 0
	}
	chosen, err := findCommand(args[0])
	if err != nil {
		fmt.Fprintf(stderr, "irscope: error: %v\n", err)
		return 1
	}
	err = chosen.run(&invocation{
		ctx: ctx, registry: registry, command: chosen, args: args[1:],
		flags: flag.NewFlagSet(chosen.name, flag.ContinueOnError), stdin: stdin, stdout: stdout, stderr: stderr,
	})
	switch {
	case err == nil, errors.Is(err, flag.ErrHelp):
		return 0
	case !errors.Is(err, errReported):
		fmt.Fprintf(stderr, "irscope %s: error: %v\n", chosen.name, err)
	}
	return 1
}

func findCommand(name string) (command, error) {
	var names []string
	for _, c := range commands() {
		if c.name == name {
			return c, nil
		}
		names = append(names, c.name)
	}
	return command{}, fmt.Errorf("unknown command '%s'%s", name, suggest.Hint(strings.TrimLeft(name, "-"), names))
}
