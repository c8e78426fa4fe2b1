package driver

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// These test dialects that a program defines as it runs.

// outcome returns a source as it prints, or its error.
func outcome(source string, dialect ir.Dialect) string {
	module, err := Read(source, syntax.ParseOptions{Dialects: append(Standard().Dialects, ir.NewDialect(dialect))})
	if err != nil {
		return err.Error()
	}
	return syntax.String(module, syntax.PrintOptions{})
}

func TestTypesAndAttributesFollowTheirFormats(t *testing.T) {
	grid := &ir.TypeDef{
		Name: "toy.grid",
		Params: []ir.AttrParam{
			{Name: "side", Kind: ir.I64Kind}, {Name: "cell", Kind: ir.TypeSuch(ir.AnyFloat)},
			{Name: "halo", Kind: ir.I64Kind, Default: ir.NewInt(ir.I64, 0)},
		},
		Format: "`<` $side `of` $cell (`,` `halo` `=` $halo^)? `>`",
		Verify: func(params []ir.Attr) error {
			if params[0].(*ir.IntAttr).Int64() < 1 {
				return errors.New("needs a positive side")
			}
			return nil
		},
	}
	tag := &ir.AttrDef{Name: "toy.tag", Params: []ir.AttrParam{{Name: "text", Kind: ir.StringKind}}, Format: "`<` $text `>`"}
	frail := &ir.TypeDef{Name: "toy.frail", Verify: func([]ir.Attr) error { panic("snap") }}
	toy := ir.Dialect{Name: "toy", Types: []*ir.TypeDef{grid, frail}, Attrs: []*ir.AttrDef{tag}}
	for written, want := range map[string]string{
		"!toy.grid< 3 of f32 >":         "= !toy.grid<3 of f32>}",
		"!toy<grid<3 of f32, halo=2>>":  "= !toy.grid<3 of f32, halo = 2>}",
		"!toy.grid<3 of f32, halo = 0>": "= !toy.grid<3 of f32>}",
		`#toy.tag<"a\"b">`:              `= #toy.tag<"a\22b">}`,
		"!toy.grid<0 of f32>":           "1:26: error: !toy.grid needs a positive side",
		"!toy.grid<3 of i8>":            "1:41: error: expected the type of a float, but this is i8",
		"!toy.frail":                    "!toy.frail met an internal error in its verifier: snap",
		"!toy.mesh":                     "the toy dialect has no !toy.mesh",
		"!builtin.tensor<4xf32>":        "is written without its dialect",
	} {
		if got := outcome("module attributes {a.b = "+written+"} {}", toy); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", written, got, want)
		}
	}
	if side, cell := ir.NewInt(ir.I64, 3), ir.NewType(ir.F32); grid.Get(side, cell) != grid.Get(side, cell, ir.NewInt(ir.I64, 0)) {
		t.Error("equal types are not identical")
	}
}

func TestAMalformedDefinitionIsAnError(t *testing.T) {
	input := []ir.Param{{Name: "x"}}
	for want, def := range map[string]*ir.OpDef{
		"no input, attribute, region or successor $y": {Inputs: input, Format: "$y attr-dict"},
		"its format leaves out $x":                    {Inputs: input, Format: "attr-dict `:` type($x)"},
		"its format leaves out $body":                 {Regions: []ir.RegionParam{{Name: "body"}}, Format: "attr-dict"},
		"its format leaves out $next":                 {Successors: []ir.Param{{Name: "next"}}, Format: "attr-dict"},
		"its format leaves out attr-dict":             {Inputs: input, Format: "$x `:` type($x)"},
		"a literal is not closed":                     {Format: "`to attr-dict"},
		"needs an anchor":                             {Inputs: input, Format: "($x)?"},
		"expected ')'":                                {Inputs: input, Format: "type($x"},
		"expected a name":                             {Format: "$ %"},
		"unexpected text":                             {Format: "attr-dict )"},
		"may be absent as its anchor":                 {Format: "oilist(`a` | `b`)"},
		"'typeof' is no directive":                    {Inputs: input, Format: "typeof($x)"},
		"'y' has no type":                             {Format: "type($y)"},
		"its view has no directive Odd":               {Format: "custom<Odd>()"},
		"follows 'y', which it does not have":         {Inputs: []ir.Param{{Name: "x", Type: ir.SameAs("y")}}},
		"follows itself":                              {Inputs: []ir.Param{{Name: "x", Type: ir.SameAs("x")}}},
		"names two of its values 'x'":                 {Inputs: append(input, input...)},
		"a constant needs an attribute":               {Traits: ir.ConstantLike},
		"only its last region":                        {Regions: []ir.RegionParam{{Variadic: true}, {}}},
		"the default of 'n' is not a string":          {Attrs: []ir.AttrParam{{Name: "n", Kind: ir.StringKind, Default: ir.Unit}}},
	} {
		var ops ir.OpList
		def.Name = "toy.op"
		ops.Add(def)
		for _, source := range []string{"toy.op", `"toy.op"() : () -> ()`} {
			got := outcome(source, ir.Dialect{Name: "toy", Ops: &ops})
			if !strings.HasPrefix(got, "1:1: error: the definition of 'toy.op' is malformed") || !strings.Contains(got, want) {
				t.Errorf("%s gives %s, want %s", source, got, want)
			}
		}
	}
	size := []ir.AttrParam{{Name: "size"}}
	for want, def := range map[string]*ir.TypeDef{
		"its format leaves out $size": {Params: size},
		"$width is no parameter":      {Params: size, Format: "$width"},
		"only an op's format":         {Format: "attr-dict"},
		"must start with a literal":   {Params: size, Format: "($size^)?"},
	} {
		def.Name = "toy.t"
		if got := outcome("!t = !toy.t", ir.Dialect{Name: "toy", Types: []*ir.TypeDef{def}}); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", def.Format, got, want)
		}
	}
}

func TestADialectChecksItsAttributesAfterPasses(t *testing.T) {
	refuse := func(op *ir.Op, attr ir.NamedAttr) error { return op.Errorf("has the unknown attribute %s", attr.Name) }
	registry := Standard().Add(&passes.Bundle{
		Dialect: ir.NewDialect(ir.Dialect{Name: "toy", VerifyAttr: refuse}),
		Passes: []*passes.Pass{{Name: "mark", Run: func(r *passes.Run) error {
			r.SetAttr(r.Op, "toy.marked", ir.Unit)
			return nil
		}}},
	})
	options := syntax.ParseOptions{Dialects: registry.Dialects}
	if _, err := Read(`func.func private @f(i8 {"\74oy.escaped"})`, options); err == nil || !strings.Contains(err.Error(), "toy.escaped") {
		t.Errorf("an argument's attribute gives %v", err)
	}
	module, _ := Read("module {}", options)
	pipeline, _ := registry.Parse("--mark")
	err := (&passes.Manager{Registry: registry}).Run(t.Context(), module, pipeline)
	if err == nil || !strings.Contains(err.Error(), "unknown attribute toy.marked (after mark)") {
		t.Errorf("a pass's attribute gives %v", err)
	}
}

func TestDefinitionsDieWithTheirRegistry(t *testing.T) {
	compile := func() weak.Pointer[ir.OpDef] {
		var ops ir.OpList
		def := ops.Add(&ir.OpDef{Name: "toy.op", Format: "attr-dict"})
		registry := Standard().Add(&passes.Bundle{Dialect: ir.NewDialect(ir.Dialect{Name: "toy", Ops: &ops})})
		module, err := Read("func.func @f() {\ntoy.op\nreturn\n}", syntax.ParseOptions{Dialects: registry.Dialects})
		pipeline, badFlags := registry.Parse("--canonicalize --arith-expand --one-shot-bufferize --convert-to-llvm")
		if err := errors.Join(err, badFlags, (&passes.Manager{Registry: registry}).Run(t.Context(), module, pipeline)); err != nil {
			t.Fatal(err)
		}
		return weak.Make(def)
	}
	def := compile()
	runtime.GC()
	runtime.GC() // what a pool holds survives one collection
	if def.Value() != nil || Standard().Dialects.Op("toy.op") != nil {
		t.Error("the definition outlives its registry")
	}
}
