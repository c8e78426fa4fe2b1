package cli

import (
	"flag"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/passes"
)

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

func (inv *invocation) printHelp(listPasses bool) {
	out, c := inv.stdout, inv.command
	fmt.Fprintf(out, "Usage: irscope %s [OPTIONS] %s\n\n%s\n\nOptions, with one dash or two:\n", c.name, c.usage, c.summary)
	inv.flags.VisitAll(func(f *flag.Flag) {
		if value, usage := flag.UnquoteUsage(f); usage != "" {
			fmt.Fprintf(out, "  %-44s %s\n", strings.TrimSuffix("--"+f.Name+"="+value, "="), usage)
		}
	})
	if !listPasses {
		return
	}
	fmt.Fprint(out, "\nPasses, as flags or in --pass-pipeline='builtin.module(a,func.func(b{option=1}))':\n")
	for _, pass := range inv.registry.Sorted() {
		fmt.Fprintf(out, "  --%-42s %s\n", pass.Name, driver.Describe(pass))
		printOptions(out, pass.Options)
	}
	fmt.Fprint(out, "\nEvery pass also takes:\n")
	printOptions(out, (&passes.Pass{}).AllOptions())
}

func printOptions(out io.Writer, options []passes.Option) {
	for _, option := range options {
		doc := option.Doc
		if option.Choices != nil {
			doc += " One of " + strings.Join(option.Choices, ", ") + "."
		}
		if option.Default != "" {
			doc += " The default is " + option.Default + "."
		}
		fmt.Fprintf(out, "      %-40s %s\n", option.Name+"=<"+option.Kind.String()+">", doc)
	}
}
