// Package pdll turns users' patterns into rewrite patterns. It compiles PDLL,
// the pattern language, to the pdl dialect, and interprets that.
//
// It has all of PDLL that needs no C++. Op definitions come from the registry,
// so including a .td file does nothing. [Natives] stand in for native code.
package pdll

import (
	"cmp"
	"regexp"
	"strconv"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
)

var pdlSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[^/]*\bpdl\.pattern\b`) })

// Parse reads patterns, in PDLL or the pdl dialect, as a verified module of pdl.pattern ops.
func Parse(source, filename string, dialects ir.Registry) (module *ir.Op, err error) {
	options := syntax.ParseOptions{Dialects: dialects, Filename: filename, AllowUnregistered: true}
	if pdlSyntax().MatchString(source) {
		module, err = syntax.Parse(source, options)
	} else {
		module, err = syntax.ParseWith(source, options, func(p *syntax.Parser) *ir.Op { return compile(p, options) })
	}
	if err != nil {
		return nil, err
	}
	return module, ir.Verify(module)
}

// A ConstraintTracer is a [rewrite.Tracer] that also wants to know where, in the patterns' source, a match failed.
type ConstraintTracer interface{ FailedAt(ir.Loc) }

// A Fault is the panic with which a pattern reports that it can't do what it says, or left invalid IR.
type Fault struct{ error }

// Unwrap returns the diagnostic.
func (f Fault) Unwrap() error { return f.error }

// Patterns returns the patterns of a module from [Parse]. One that goes wrong
// undoes its changes and panics with a [Fault].
func Patterns(module *ir.Op, dialects ir.Registry) (patterns []*rewrite.Pattern, err error) {
	for i, source := range ir.Collect(module, pdl.Pattern) {
		for op := range source.Walk() {
			if name := op.StringAttr("name"); name != "" && nativeNamed(name) == nil {
				return nil, op.Loc.Errorf("%s", unknownNative(name))
			}
		}
		p := &pattern{source: source, root: rootOf(source), dialects: dialects}
		p.name = cmp.Or(source.SymbolName(), "pattern-"+strconv.Itoa(i+1))
		patterns = append(patterns, &rewrite.Pattern{
			Name:    p.name,
			Doc:     "Your pattern on line " + strconv.Itoa(int(source.Loc.Line)) + ".",
			Benefit: int(source.IntAttr("benefit")),
			RootIf:  func(def *ir.OpDef) bool { return cmp.Or(p.root.Op().StringAttr("opName"), def.Name) == def.Name },
			Apply:   p.apply,
		})
	}
	return patterns, nil
}

// rootOf returns the handle of the op that a pattern is tried on.
func rootOf(pattern *ir.Op) *ir.Value {
	if root := pattern.Body().Last().Input("root"); root != nil && root.IsResultOf(pdl.Operation) {
		return root
	}
	op := pattern.Body().Last()
	for !op.Is(pdl.Operation) {
		op = op.Prev()
	}
	return op.Result(0)
}
