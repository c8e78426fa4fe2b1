package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/irscope/irscope/ir/suggest"
	"github.com/irscope/irscope/passes"
)

// alias gives a flag another name, which the help leaves out.
func (inv *invocation) alias(name string, others ...string) {
	for _, other := range others {
		inv.flags.Var(inv.flags.Lookup(name).Value, other, "")
	}
}

// parse reads the flags that the command has declared, in any order with its
// other arguments, which it returns.
func (inv *invocation) parse() (rest []string, err error) { return inv.parseArgs(inv.args, false) }

func (inv *invocation) parseArgs(args []string, listPasses bool) (rest []string, err error) {
	inv.flags.SetOutput(io.Discard)
	for {
		if err := inv.flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			inv.printHelp(listPasses)
			return nil, err
		} else if err != nil {
			return nil, inv.explainFlag(err)
		}
		if args = inv.flags.Args(); len(args) == 0 {
			return rest, nil
		}
		rest, args = append(rest, args[0]), args[1:]
	}
}

func (inv *invocation) explainFlag(err error) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !unknown {
		return err
	}
	return fmt.Errorf("unknown option '%s'%s", name, suggest.Hint(name, inv.flagNames()))
}

func (inv *invocation) flagNames() (names []string) {
	inv.flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	return names
}

// parseWithPasses is like parse, for a command that takes PASSES and at most one FILE.
func (inv *invocation) parseWithPasses() (pipeline passes.Pipeline, file string, err error) {
	var own, passFlags []string
	for i := 0; i < len(inv.args); i++ {
		arg := inv.args[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if name == "help-list" || name == "help-hidden" {
			name, arg = "help", "-help"
		}
		declared, list, takesNext := inv.flags.Lookup(name), &own, false
		switch {
		case name == "" || arg[0] != '-' || name == "h" || name == "help":
		case declared != nil:
			optional, ok := declared.Value.(interface{ IsBoolFlag() bool })
			takesNext = !ok || !optional.IsBoolFlag()
		case !inv.registry.IsPassFlag(arg) && suggest.Nearest(name, inv.flagNames()) != "":
		default:
			list, takesNext = &passFlags, name == "pass-pipeline" || name == "p"
		}
		if *list = append(*list, arg); takesNext && !hasValue && i+1 < len(inv.args) {
			i++
			*list = append(*list, inv.args[i])
		}
	}
	files, err := inv.parseArgs(own, true)
	if err != nil {
		return nil, "", err
	}
	if len(files) > 1 {
		return nil, "", fmt.Errorf("expected one file, but got %s", strings.Join(files, " and "))
	}
	if pipeline, err = inv.registry.ParseFlags(passFlags); err != nil {
		return nil, "", err
	}
	for _, step := range pipeline {
		if step.Note != "" {
			fmt.Fprintf(inv.stderr, "note: %s\n", step.Note)
		}
	}
	return pipeline, strings.Join(files, ""), nil
}

func (inv *invocation) printHelp(listPasses bool) {
	out := inv.stdout
	fmt.Fprintf(out, "Usage: irscope %s [OPTIONS] %s\n\n%s\n\nOptions, with one dash or two:\n", inv.command.name, inv.command.usage, inv.command.summary)
	inv.flags.VisitAll(func(f *flag.Flag) {
		if value, usage := flag.UnquoteUsage(f); usage != "" {
			fmt.Fprintf(out, "  %-44s %s\n", strings.TrimSuffix("--"+f.Name+"="+value, "="), usage)
		}
	})
	if !listPasses {
		return
	}
	fmt.Fprint(out, "\nPasses, as flags or in --pass-pipeline='builtin.module(a,func.func(b{option=1}))':\n")
	printOptions := func(options []passes.Option) {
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
	for _, pass := range inv.registry.Sorted() {
		fmt.Fprintf(out, "  --%-42s %s\n", pass.Name, pass.Summary)
		printOptions(pass.Options)
	}
	fmt.Fprint(out, "\nEvery pass also takes:\n")
	printOptions((&passes.Pass{}).AllOptions())
}
