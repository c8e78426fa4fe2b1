package rewrite_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
)

// The ops of these tests are unregistered: those named ok.* are legal, bad.* illegal, and others undecided.

func parse(t *testing.T, source string) *ir.Op {
	t.Helper()
	module, err := syntax.Parse(source, syntax.ParseOptions{Dialects: ir.Registry{builtin.Dialect}, AllowUnregistered: true})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func expect(t *testing.T, module *ir.Op, want string) {
	t.Helper()
	if err := ir.Verify(module); err != nil {
		t.Error(err)
	}
	got := syntax.String(module, syntax.PrintOptions{})
	if want = syntax.String(parse(t, want), syntax.PrintOptions{}); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

var byPrefix = rewrite.Target{Dynamic: func(op *ir.Op) rewrite.Legality {
	verdicts := map[string]rewrite.Legality{"ok": rewrite.Legal, "bad": rewrite.Illegal, "sealed": rewrite.LegalWithin}
	return verdicts[op.Def.DialectName()]
}}

func on(name string, apply func(rw *rewrite.Rewriter, op *ir.Op) bool) *rewrite.Pattern {
	return &rewrite.Pattern{Name: name, Apply: apply, RootIf: func(def *ir.OpDef) bool { return def.Name == name }}
}

// rename converts an op's operands, results and block arguments, and gives it another name.
func rename(from, to string) *rewrite.Pattern {
	return on(from, func(rw *rewrite.Rewriter, op *ir.Op) bool {
		s := ir.State{Types: []ir.Type{}}
		for _, v := range op.Operands() {
			s.Operands = append(s.Operands, rw.Expanded(v)...)
		}
		var widths []int
		for _, result := range op.Results() {
			types, _ := rw.ExpandType(result.Type())
			s.Types, widths = append(s.Types, types...), append(widths, len(types))
		}
		for range op.Regions() {
			s.Regions = append(s.Regions, &ir.Region{})
		}
		made := rw.Create(ir.UnregisteredDef(to), s)
		for i, region := range op.Regions() {
			rw.MoveRegion(region, made.Region(i), nil)
			if !rw.ConvertArgs(made.Region(i).Entry()) {
				return false
			}
		}
		var with []*ir.Value
		parts := made.Results()
		for i, width := range widths {
			with, parts = append(with, rw.Joined(op.Result(i).Type(), parts[:width])), parts[width:]
		}
		return rw.Replace(op, with...)
	})
}

func withBenefit(benefit int, p *rewrite.Pattern) *rewrite.Pattern {
	p.Benefit = benefit
	return p
}

// widening makes i32 an i64, f32 two f16s and i8 nothing, and has no conversion for f64.
var widening = rewrite.TypeConverter{
	Convert: func(t ir.Type) ir.Type {
		if converted, changes := map[ir.Type]ir.Type{ir.I32: ir.I64, ir.F64: nil}[t]; changes {
			return converted
		}
		return t
	},
	Expand: func(t ir.Type) ([]ir.Type, bool) {
		types, ok := map[ir.Type][]ir.Type{ir.F32: {ir.F16, ir.F16}, ir.I8: {}}[t]
		return types, ok
	},
}

func TestConversion(t *testing.T) {
	materializing := widening
	materializing.Materialize = func(b *ir.Builder, inputs []*ir.Value, types []ir.Type) []*ir.Value {
		if types[0] == ir.F32 {
			return nil
		}
		return b.Create(ir.UnregisteredDef("ok.cast"), ir.State{Operands: inputs, Types: types}).Results()
	}
	countDown := on("bad.count", func(rw *rewrite.Rewriter, op *ir.Op) bool {
		if op.IntAttr("n") == 0 {
			return rw.Erase(op)
		}
		attrs := []ir.NamedAttr{ir.Named("n", ir.NewIndex(op.IntAttr("n")-1))}
		return rw.ReplaceWith(op, rw.Create(op.Def, ir.State{Attrs: attrs, Types: []ir.Type{}}))
	})
	recursive := *countDown
	recursive.Recursive = true
	wreck := on("bad.a", func(rw *rewrite.Rewriter, op *ir.Op) bool {
		body := op.Body()
		rw.SetAttr(op.Next(), "touched", ir.Unit)
		rw.Move(op.Next(), ir.AtStart(body))
		rw.SetArgType(body.Arg(0), ir.I1)
		rw.AddArg(rw.SplitBlock(ir.Before(body.Last())), ir.I8)
		rw.Create(ir.UnregisteredDef("bad.stuck"), ir.State{Types: []ir.Type{}})
		return rw.Erase(op)
	})
	const nested = `"bad.a"() ({ ^bb0(%x: i32): "ok.use"(%x) : (i32) -> ()
		"ok.end"() : () -> () }) : () -> ()
		"ok.next"() : () -> ()`

	for _, c := range []struct {
		name, input, want, fails string
		patterns                 []*rewrite.Pattern
		types                    *rewrite.TypeConverter
		full                     bool
	}{
		{
			name: "in several steps", patterns: []*rewrite.Pattern{rename("bad.a", "bad.b"), rename("bad.b", "ok.c")},
			input: `"bad.a"() : () -> ()`, want: `"ok.c"() : () -> ()`,
		},
		{
			name:     "by benefit",
			patterns: []*rewrite.Pattern{rename("bad.a", "ok.poor"), withBenefit(2, rename("bad.a", "ok.best"))},
			input:    `"bad.a"() : () -> ()`, want: `"ok.best"() : () -> ()`,
		},
		{
			name:     "past a dead end",
			patterns: []*rewrite.Pattern{withBenefit(2, rename("bad.a", "bad.stuck")), rename("bad.a", "ok.a")},
			input:    `"bad.a"() : () -> ()`, want: `"ok.a"() : () -> ()`,
		},
		{
			name: "every kind of change is rolled back", patterns: []*rewrite.Pattern{wreck}, input: nested,
			want: nested, fails: "bad.a",
		},
		{name: "partial leaves the undecided", input: `"other.a"() : () -> ()`, want: `"other.a"() : () -> ()`},
		{name: "full does not", full: true, input: `"other.a"() : () -> ()`, want: `"other.a"() : () -> ()`, fails: "other.a"},
		{
			name:  "recursive legality",
			input: `"sealed.a"() ({ "bad.a"() : () -> () }) : () -> ()`,
			want:  `"sealed.a"() ({ "bad.a"() : () -> () }) : () -> ()`,
		},
		{
			name: "no pattern is applied to its own ops", patterns: []*rewrite.Pattern{countDown},
			input: `"bad.count"() {n = 3} : () -> ()`, want: `"bad.count"() {n = 3} : () -> ()`, fails: "bad.count",
		},
		{
			name: "unless it says so", patterns: []*rewrite.Pattern{&recursive},
			input: `"bad.count"() {n = 3} : () -> ()`, want: ``,
		},
		{
			name: "no cast between converted ops", types: &widening,
			patterns: []*rewrite.Pattern{rename("bad.a", "ok.a"), rename("bad.b", "ok.b")},
			input:    `%0 = "bad.a"() : () -> i32 "bad.b"(%0) : (i32) -> ()`,
			want:     `%0 = "ok.a"() : () -> i64 "ok.b"(%0) : (i64) -> ()`,
		},
		{
			name: "casts at the border", types: &widening, patterns: []*rewrite.Pattern{rename("bad.a", "ok.a")},
			input: `%0 = "ok.in"() : () -> i32 %1 = "bad.a"(%0) : (i32) -> i32 "ok.out"(%1) : (i32) -> ()`,
			want: `%0 = "ok.in"() : () -> i32 %1 = builtin.unrealized_conversion_cast %0 : i32 to i64 %2 = "ok.a"(%1) : (i64) -> i64
				%3 = builtin.unrealized_conversion_cast %2 : i64 to i32 "ok.out"(%3) : (i32) -> ()`,
		},
		{
			name: "materialized", types: &materializing, patterns: []*rewrite.Pattern{rename("bad.a", "ok.a")},
			input: `%0 = "bad.a"() : () -> i32 "ok.out"(%0) : (i32) -> ()`,
			want:  `%0 = "ok.a"() : () -> i64 %1 = "ok.cast"(%0) : (i64) -> i32 "ok.out"(%1) : (i32) -> ()`,
		},
		{
			name: "a live value that can't be materialized", types: &materializing,
			patterns: []*rewrite.Pattern{rename("bad.a", "ok.a")},
			input:    `%0 = "bad.a"() : () -> f32 "ok.out"(%0) : (f32) -> ()`, fails: "still needed",
			want: `%0:2 = "ok.a"() : () -> (f16, f16) %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : f16, f16 to f32 ` +
				`"ok.out"(%1) : (f32) -> ()`,
		},
		{
			name: "one value to several, or none", types: &widening,
			patterns: []*rewrite.Pattern{rename("bad.a", "ok.a"), rename("bad.b", "ok.b")},
			input:    `%0:2 = "bad.a"() : () -> (f32, i8) "bad.b"(%0#1, %0#0) : (i8, f32) -> ()`,
			want:     `%0:2 = "ok.a"() : () -> (f16, f16) "ok.b"(%0#0, %0#1) : (f16, f16) -> ()`,
		},
		{
			name: "signatures", types: &widening,
			patterns: []*rewrite.Pattern{rename("bad.a", "ok.a"), rename("bad.b", "ok.b")},
			input:    `"bad.a"() ({ ^bb0(%a: i32, %b: i8, %c: f32, %d: i1): "bad.b"(%d, %c, %a) : (i1, f32, i32) -> () }) : () -> ()`,
			want: `"ok.a"() ({ ^bb0(%a: i64, %c: f16, %e: f16, %d: i1): ` +
				`"ok.b"(%d, %c, %e, %a) : (i1, f16, f16, i64) -> () }) : () -> ()`,
		},
		{
			name: "a type without a conversion", types: &widening,
			patterns: []*rewrite.Pattern{rename("bad.a", "ok.a")}, fails: "bad.a",
			input: `"bad.a"() ({ ^bb0(%a: f64): "ok.end"() : () -> () }) : () -> ()`,
			want:  `"bad.a"() ({ ^bb0(%a: f64): "ok.end"() : () -> () }) : () -> ()`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			module := parse(t, c.input)
			conversion := &rewrite.Conversion{
				Target: byPrefix, Patterns: rewrite.NewSet(c.patterns), Types: c.types, Full: c.full,
			}
			err := rewrite.Convert(rewrite.New(), module, conversion)
			if (err != nil) != (c.fails != "") || err != nil && !strings.Contains(err.Error(), c.fails) {
				t.Errorf("got the error %v, want one about %q", err, c.fails)
			}
			expect(t, module, c.want)
		})
	}
}

func TestAnalysisChangesNothing(t *testing.T) {
	const source = `%0 = "bad.a"() : () -> i32 "bad.stuck"(%0) : (i32) -> () "ok.b"() : () -> ()`
	module := parse(t, source)
	patterns := rewrite.NewSet([]*rewrite.Pattern{rename("bad.a", "ok.a")})
	ops := rewrite.Convertible(rewrite.New(), module, &rewrite.Conversion{Target: byPrefix, Patterns: patterns, Types: &widening})
	if len(ops) != 2 || ops[0].Name() != "bad.a" || ops[1].Name() != "ok.b" {
		t.Errorf("found %d convertible ops, want bad.a and ok.b", len(ops))
	}
	expect(t, module, source)
}

func TestFailureNamesTheOp(t *testing.T) {
	module := parse(t, `"ok.a"() : () -> () "bad.b"() : () -> ()`)
	var illegal rewrite.IllegalOpError
	err := rewrite.Convert(rewrite.New(), module, &rewrite.Conversion{Target: byPrefix})
	if !errors.As(err, &illegal) || illegal.Left != module.Body().Last() {
		t.Errorf("got %v", err)
	}
}

func TestNewOpsRememberTheirOrigin(t *testing.T) {
	module := parse(t, `"bad.a"() : () -> () "bad.a"() : () -> ()`)
	second, rw := module.Body().Last().ID(), rewrite.New()
	rw.Arena.EnterScope(7)
	patterns := rewrite.NewSet([]*rewrite.Pattern{rename("bad.a", "ok.a")})
	if err := rewrite.Convert(rw, module, &rewrite.Conversion{Target: byPrefix, Patterns: patterns}); err != nil {
		t.Fatal(err)
	}
	if made := module.Body().Last(); made.Origin() != (ir.Origin{Op: second, Rewrite: 2}) || made.ID().Scope() != 7 {
		t.Errorf("op %x has the origin %+v", made.ID(), made.Origin())
	}
}
