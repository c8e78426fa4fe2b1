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
	"runtime/debug"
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
		{"check", "[PASSES] [FILE]", "Run the program after each pass, and name the first that changes its result.", runCheck},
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
	var names []string
	for _, c := range commands() {
		if names = append(names, c.name); c.name != args[0] {
			continue
		}
		inv := &invocation{ctx, registry, c, args[1:], flag.NewFlagSet(c.name, flag.ContinueOnError), stdin, stdout, stderr}
		switch err := c.run(inv); {
		case err == nil, errors.Is(err, flag.ErrHelp):
			return 0
		case !errors.Is(err, errReported):
			fmt.Fprintf(stderr, "irscope %s: error: %v\n", c.name, err)
		}
		return 1
	}
	fmt.Fprintf(stderr, "irscope: error: unknown command '%s'%s\n", args[0], suggest.Hint(strings.TrimLeft(args[0], "-"), names))
	return 1
}

func printVersion(out io.Writer) {
	version := "(unknown)"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = build.Main.Version
	}
	fmt.Fprintf(out, "irscope %s, for MLIR 22\n", version)
}

func printCommands(out io.Writer) {
	fmt.Fprint(out, "irscope is MLIR, built to be watched.\n\nCommands:\n")
	for _, c := range commands() {
		if c.summary != "" {
			fmt.Fprintf(out, "  %-10s %s\n", c.name, c.summary)
		}
	}
	fmt.Fprint(out, "\n'irscope COMMAND --help' lists a command's options.\n")
}
