// Package pdll turns users' patterns into rewrite patterns. It compiles PDLL,
// the pattern language, to the pdl dialect, and interprets that.
//
// It has all of PDLL that needs no C++. Op definitions come from the registry,
// so including a .td file does nothing. A [Native] stands in for C++.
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

// A Vocabulary is the ops and the helpers that patterns may name.
type Vocabulary struct {
	dialects ir.Registry
	helpers  helpers
}

// NewVocabulary fails if a native is malformed. Of two natives with one name, the later counts.
func NewVocabulary(dialects ir.Registry, natives []Native) (*Vocabulary, error) {
	v := &Vocabulary{dialects: dialects, helpers: helpers{}}
	for _, native := range append([]Native{HasType}, natives...) {
		h, err := newHelper(native)
		if err != nil {
			return nil, err
		}
		v.helpers[native.Name] = h
	}
	return v, nil
}

// HasType is in every vocabulary, since Value<type> compiles to it.
var HasType = Native{Name: "HasType", Doc: "The value has the type.", Func: hasType}

func hasType(v *ir.Value, t ir.Type) bool { return v.Type() == t }

var pdlSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[^/]*\bpdl\.pattern\b`) })

// Parse reads patterns, in PDLL or the pdl dialect, as a verified module of pdl.pattern ops.
func (v *Vocabulary) Parse(source, filename string) (module *ir.Op, err error) {
	options := syntax.ParseOptions{Dialects: v.dialects, Filename: filename, AllowUnregistered: true}
	if pdlSyntax().MatchString(source) {
		module, err = syntax.Parse(source, options)
	} else {
		module, err = syntax.ParseWith(source, options, func(p *syntax.Parser) *ir.Op { return v.compile(p, options) })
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

// Patterns returns the patterns of a module from [Vocabulary.Parse]. One that goes wrong
// undoes its changes and panics with a [Fault].
func (v *Vocabulary) Patterns(module *ir.Op) (patterns []*rewrite.Pattern, err error) {
	for op := range module.Walk() {
		if name := pdl.NativeName(op); name != "" && v.helpers[name] == nil {
			return nil, op.Loc.Errorf("%s", v.helpers.unknown(name))
		}
	}
	for i, op := range ir.Collect(module, pdl.Pattern) {
		source := pdl.PatternOp{Op: op}
		p := &pattern{Vocabulary: v, source: source, root: rootOf(source)}
		p.name = cmp.Or(source.SymbolName(), "pattern-"+strconv.Itoa(i+1))
		rootName := pdl.OperationOp{Op: p.root.Op()}.OpName()
		patterns = append(patterns, &rewrite.Pattern{
			Name:    p.name,
			Doc:     "Your pattern on line " + strconv.Itoa(int(source.Loc.Line)) + ".",
			Benefit: int(source.Benefit()),
			RootIf:  func(def *ir.OpDef) bool { return rootName == "" || rootName == def.Name },
			Apply:   p.apply,
		})
	}
	return patterns, nil
}

// rootOf returns the handle of the op that a pattern is tried on: the one that its rewrite names, or else the last.
func rootOf(pattern pdl.PatternOp) *ir.Value {
	if root := pattern.Rewrite().Root(); root != nil && root.IsResultOf(pdl.Operation) {
		return root
	}
	op := pattern.Body().Last()
	for !op.Is(pdl.Operation) {
		op = op.Prev()
	}
	return op.Result(0)
}
