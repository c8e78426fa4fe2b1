package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// manyFunctions repeats the ops of a source under new names. Its aliases and its schedule stand once.
func manyFunctions(source string, copies int) (string, error) {
	ops, schedule, hasSchedule := strings.Cut(source, "\nmodule attributes")
	start := regexp.MustCompile(`(?m)^(func|%)`).FindStringIndex(ops)[0]
	template := regexp.MustCompile(`[@%]\w+`).ReplaceAllString(ops[start:], "${0}_\x00")
	var text strings.Builder
	text.WriteString(ops[:start])
	for i := range copies {
		text.WriteString(strings.ReplaceAll(template, "\x00", fmt.Sprint(i)))
	}
	if hasSchedule {
		text.WriteString("\nmodule attributes" + schedule)
	}
	return text.String(), nil
}

// oneFunction repeats the body of a source's last function within one function. All the copies
// work on the same arguments, and hand their results to an external function.
func oneFunction(source string, copies int) (string, error) {
	registry := driver.Standard()
	module, err := driver.Read(source, syntax.ParseOptions{Dialects: registry.Dialects})
	if err != nil {
		return "", err
	}
	functions := ir.Collect(module, fn.Func)
	if len(functions) == 0 {
		return manyFunctions(source, copies)
	}
	last := functions[len(functions)-1]
	inputs, results := fn.FuncOp{Op: last}.Signature()
	b := ir.NewBuilder()
	b.At = ir.After(last)
	fn.Declare(b, "sink", ir.Function(results, nil))
	all := fn.Declare(b, "all", ir.Function(inputs, nil))
	all.SetAttr(ir.SymVisibility, nil)
	body := b.AddBlock(all.Region(0), inputs...)
	b.At = ir.AtEnd(body)
	for range copies {
		if call := fn.NewCall(b, last.SymbolName(), results, body.Args()...); len(results) > 0 {
			fn.NewCall(b, "sink", nil, call.Results()...)
		}
	}
	b.Do(fn.Return)
	for _, function := range slices.Delete(functions, len(functions)-1, len(functions)) {
		function.SetAttr("no_inline", ir.Unit)
	}
	inline, err := registry.Parse("--inline=default-pipeline=")
	if err == nil {
		err = (&passes.Manager{Registry: registry}).Run(context.Background(), module, inline)
	}
	return syntax.String(module, syntax.PrintOptions{}), err
}
