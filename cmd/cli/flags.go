package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/irscope/irscope/ir/suggest"
	"github.com/irscope/irscope/passes"
)

// alias gives a flag another name, which the help leaves out.
func (inv *invocation) alias(name string, others ...string) {
	for _, other := range others {
		inv.flags.Var(inv.flags.Lookup(name).Value, other, "")
	}
}

// choice declares a flag that takes one of some words, by default the first.
func (inv *invocation) choice(name, usage string, words ...string) *string {
	chosen := words[0]
	inv.flags.Func(name, usage+": `"+strings.Join(words, "|")+"`.", func(word string) error {
		chosen = word
		if !slices.Contains(words, word) {
			return fmt.Errorf("expected one of %s", strings.Join(words, ", "))
		}
		return nil
	})
	return &chosen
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
		args = inv.flags.Args()
		if len(args) == 0 {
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
	own, passFlags := inv.separatePasses()
	files, err := inv.parseArgs(own, true)
	if err != nil {
		return nil, "", err
	}
	file, err = soleFile(files)
	if err != nil {
		return nil, "", err
	}
	pipeline, err = inv.registry.ParseFlags(passFlags)
	if err != nil {
		return nil, "", err
	}
	for _, step := range pipeline {
		if step.Note != "" {
			fmt.Fprintf(inv.stderr, "note: %s\n", step.Note)
		}
	}
	return pipeline, file, nil
}

// soleFile returns the one file that was named, or "" if none was.
func soleFile(files []string) (string, error) {
	if len(files) > 1 {
		return "", fmt.Errorf("expected one file, but got %s", strings.Join(files, " and "))
	}
	return strings.Join(files, ""), nil
}

// separatePasses divides the arguments into the command's own and those that name passes.
func (inv *invocation) separatePasses() (own, passFlags []string) {
	for args := inv.args; len(args) > 0; {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		if name == "help-list" || name == "help-hidden" {
			own, args = append(own, "-help"), args[1:]
			continue
		}
		isPass, takesValue := inv.classify(args[0], name)
		words := 1
		if takesValue && !hasValue {
			words = min(2, len(args))
		}
		if isPass {
			passFlags = append(passFlags, args[:words]...)
		} else {
			own = append(own, args[:words]...)
		}
		args = args[words:]
	}
	return own, passFlags
}

func (inv *invocation) classify(arg, name string) (isPass, takesValue bool) {
	isFlag := name != "" && arg[0] == '-'
	if !isFlag || name == "h" || name == "help" {
		return false, false
	}
	if declared := inv.flags.Lookup(name); declared != nil {
		optional, ok := declared.Value.(interface{ IsBoolFlag() bool })
		return false, !ok || !optional.IsBoolFlag()
	}
	if !inv.registry.IsPassFlag(arg) && suggest.Nearest(name, inv.flagNames()) != "" {
		return false, false // a misspelt option, and its error should suggest an option
	}
	return true, name == "pass-pipeline" || name == "p"
}

// parseWithEnvironment is like parse, but --some-flag defaults to the variable IRSCOPE_SOME_FLAG.
func (inv *invocation) parseWithEnvironment() ([]string, error) {
	for _, name := range inv.flagNames() {
		variable := "IRSCOPE_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		if value := os.Getenv(variable); value != "" {
			if err := inv.flags.Set(name, value); err != nil {
				return nil, fmt.Errorf("%s: %w", variable, err)
			}
		}
	}
	return inv.parse()
}

func declareSize(f *flag.FlagSet, size *int64, name, usage string) {
	f.Func(name, usage, func(text string) error {
		bytes, err := humanize.ParseBytes(text)
		*size = int64(min(bytes, 1<<62))
		return err
	})
}
