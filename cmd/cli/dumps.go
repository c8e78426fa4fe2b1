package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// dumps prints the IR around passes, in the form of mlir-opt's logs.
type dumps struct {
	before, after                            []string
	beforeAll, afterAll                      bool
	onlyOnChange, onlyOnFailure, wholeModule bool
}

func (d *dumps) declare(inv *invocation) {
	f := inv.flags
	list := func(target *[]string) func(string) error {
		return func(names string) error {
			*target = append(*target, strings.Split(names, ",")...)
			return nil
		}
	}
	f.Func("mlir-print-ir-before", "Print the IR before these `passes`.", list(&d.before))
	f.Func("mlir-print-ir-after", "Print the IR after these `passes`.", list(&d.after))
	f.BoolVar(&d.beforeAll, "mlir-print-ir-before-all", false, "Print the IR before each pass.")
	f.BoolVar(&d.afterAll, "mlir-print-ir-after-all", false, "Print the IR after each pass.")
	f.BoolVar(&d.onlyOnChange, "mlir-print-ir-after-change", false, "After a pass, print the IR only if it changed.")
	f.BoolVar(&d.onlyOnFailure, "mlir-print-ir-after-failure", false, "After a pass, print the IR only if it failed.")
	f.BoolVar(&d.wholeModule, "mlir-print-ir-module-scope", false,
		"Print the whole module, whatever op the pass ran on.")
	for _, name := range strings.Fields("before after before-all after-all after-change after-failure module-scope") {
		inv.alias("mlir-print-ir-"+name, "print-ir-"+name)
	}
}

func (d *dumps) check(registry *passes.Registry) error {
	for _, name := range slices.Concat(d.before, d.after) {
		if _, err := registry.Step(name, ""); err != nil {
			return err
		}
	}
	return nil
}

func (d *dumps) attach(m *passes.Manager, module *ir.Op, options syntax.PrintOptions, out io.Writer) {
	dump := func(when string, step *passes.Step, op *ir.Op, failed bool) {
		options, title := options, className(step.Pass.Name)
		if failed {
			options.Unverified, title = true, title+" Failed"
		}
		fmt.Fprintf(out, "// -----// IR Dump %s %s (%s)", when, title, step.Pass.Name)
		if d.wholeModule {
			fmt.Fprintf(out, " ('%s' operation%s)", op.Name(), symbolSuffix(op))
			op = module
		}
		fmt.Fprint(out, " //----- //\n")
		options.LocalScope = options.LocalScope || op != module
		_ = syntax.Print(out, op, options) // a log that can't be written is no reason to stop
		fmt.Fprint(out, "\n")
	}
	if d.beforeAll || d.before != nil {
		m.BeforeOp = func(step *passes.Step, op *ir.Op) {
			if d.beforeAll || slices.Contains(d.before, step.Pass.Name) {
				dump("Before", step, op, false)
			}
		}
	}
	hasCondition := d.onlyOnFailure || d.onlyOnChange
	all := d.afterAll || hasCondition && d.after == nil
	if all || d.after != nil {
		m.AfterOp = func(step *passes.Step, op *ir.Op, outcome passes.Outcome) {
			failed, isNamed := outcome.Err != nil, all || slices.Contains(d.after, step.Pass.Name)
			wantsSuccess := !d.onlyOnFailure && (outcome.Changed || !d.onlyOnChange)
			if isNamed && (failed || wantsSuccess) {
				dump("After", step, op, failed)
			}
		}
	}
}

func symbolSuffix(op *ir.Op) string {
	if name := op.SymbolName(); name != "" {
		return ": @" + name
	}
	return ""
}

// className returns the name under which mlir-opt's logs know most passes.
func className(pass string) string {
	switch pass {
	case "canonicalize":
		return "Canonicalizer"
	case "cse", "sccp", "sroa":
		return strings.ToUpper(pass)
	}
	var name strings.Builder
	for word := range strings.SplitSeq(pass, "-") {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return name.String()
}
