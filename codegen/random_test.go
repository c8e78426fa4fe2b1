package codegen

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir/num"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first random program")
	programs  = flag.Uint64("programs", 25, "how many random programs to run")
	keep      = flag.Bool("show", false, "print each random program")
)

// TestRandomPrograms compares generated code with package num, on programs
// with all kinds of types, more values than registers, loops, branches and calls.
func TestRandomPrograms(t *testing.T) {
	onEachTarget(t, func(t *testing.T, r runner) {
		for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
			g := generate(seed)
			if *keep {
				fmt.Println(g.source())
			}
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				out, err := r.run(t, g.source(), RunOptions{})
				got := strings.Fields(out)
				for i, want := range g.printed {
					if i >= len(got) {
						t.Fatalf("the output stops before %s: %v", want.what, err)
					}
					if got[i] != want.text {
						t.Fatalf("got %s, want %s for %s", got[i], want.text, want.what)
					}
				}
			})
		}
	})
}

// A shape is a type: lanes of an integer width or of a float format. It has 0 lanes if it is a scalar.
type shape struct {
	width, lanes int
	float        *num.Format
}

func (s shape) count() int               { return max(s.lanes, 1) }
func (s shape) scalar() shape            { return shape{s.width, 0, s.float} }
func (s shape) withLanes(n int) shape    { return shape{s.width, n, s.float} }
func (s shape) integer(width int) shape  { return shape{width, s.lanes, nil} }
func (s shape) real(x num.Int) num.Float { return num.FloatFromBits(s.float, x) }

func (s shape) String() string {
	switch {
	case s.lanes > 0:
		return fmt.Sprintf("vector<%dx%v>", s.lanes, s.scalar())
	case s.float != nil:
		return s.float.Name
	}
	return fmt.Sprint("i", s.width)
}

// A value is one of the program's, with what it holds as the reference runs.
type value struct {
	shape
	name, text string
	bits       []num.Int
}

func (v *value) String() string { return v.name }

type printout struct{ text, what string }

// A generator writes a program and, in step, the closures that compute the same.
type generator struct {
	*rand.Rand
	body, helpers strings.Builder
	steps         []func()
	pool          []*value
	shapes        []shape
	names         int
	printed       []printout
}

func generate(seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	widths := []int{1, 4, 8, 8, 13, 16, 16, 24, 32, 32, 32, 47, 64, 64, 64, 100, 128}
	formats := []*num.Format{num.F16, num.BF16, num.F32, num.F32, num.F32, num.F64, num.F64, num.F64}
	lengths := []int{0, pick(g, []int{0, 1, 2, 3, 4, 5, 8}), pick(g, []int{0, 2, 4, 7, 8, 16, 16, 19, 32})}
	for range 5 {
		s := shape{width: pick(g, widths), lanes: pick(g, lengths)}
		if g.IntN(5) < 2 {
			s.float = pick(g, formats)
			s.width = s.float.Width
		} else if s.width > 64 {
			s.lanes = min(s.lanes, 3)
		}
		g.shapes = append(g.shapes, s)
	}
	g.statements(40, 2)
	for _, v := range slices.Clone(g.pool) {
		g.print(v)
	}
	runAll(g.steps)
	return g
}

func pick[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

func runAll(steps []func()) {
	for _, step := range steps {
		step()
	}
}

func (g *generator) source() string {
	return "llvm.func @printU64(i64)\nllvm.func @printNewline()\n" + g.helpers.String() + `
llvm.func @main() {
  %size = llvm.mlir.constant(2048) : i64
  %memory = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
` + g.body.String() + "  llvm.return\n}\n"
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.body, "  "+format+"\n", args...) }

// define adds an op, whose lanes a function computes.
func (g *generator) define(s shape, lane func(i int) num.Int, format string, args ...any) *value {
	v := &value{shape: s, name: g.name("%v"), text: fmt.Sprintf(format, args...)}
	g.line("%v = %s", v, v.text)
	g.steps = append(g.steps, func() {
		bits := make([]num.Int, s.count())
		for i := range bits {
			bits[i] = lane(i)
		}
		v.bits = bits
	})
	return v
}

func (g *generator) constant(s shape, lane func(i int) num.Int) *value {
	bits, texts := make([]num.Int, s.count()), make([]string, s.count())
	for i := range bits {
		bits[i] = lane(i)
		texts[i] = fmt.Sprintf("%#x", bits[i].Big(false))
	}
	text := texts[0]
	if s.lanes > 0 {
		text = "dense<[" + strings.Join(texts, ", ") + "]>"
	}
	return g.define(s, func(i int) num.Int { return bits[i] }, "llvm.mlir.constant(%s : %v) : %[2]v", text, s)
}

func (g *generator) splat(s shape, bits num.Int) *value {
	return g.constant(s, func(int) num.Int { return bits })
}

func (g *generator) number(s shape, n int) *value { return g.splat(s, num.NewInt(s.width, int64(n))) }

// randomBits favours the edges of a type.
func (g *generator) randomBits(s shape) num.Int {
	switch kind := g.IntN(6); {
	case s.float != nil && kind == 0:
		negative := g.IntN(2) == 0
		return pick(g, []num.Float{s.float.Zero(negative), s.float.Inf(negative), s.float.NaN()}).Bits()
	case s.float != nil && kind < 3:
		return num.NewFloat(s.float, float64(g.IntN(41)-20)/2).Bits()
	case s.float != nil:
		return num.NewFloat(s.float, g.NormFloat64()*float64(uint64(1)<<g.IntN(kind*kind*kind/2))).Bits()
	case kind == 0:
		return pick(g, []num.Int{num.MinInt(s.width, true), num.MaxInt(s.width, true)})
	case kind < 3:
		return num.NewInt(s.width, g.Int64N(19)-4)
	case kind == 3:
		return num.NewInt(s.width, 1<<g.IntN(40)-g.Int64N(2))
	}
	return num.NewUint(s.width, g.Uint64()).Mul(num.NewUint(s.width, g.Uint64()))
}

// operand returns a value that exists, a constant, or a constant that the compiler cannot see through.
func (g *generator) operand(s shape) *value {
	var existing []*value
	for _, v := range g.pool {
		if v.shape == s {
			existing = append(existing, v)
		}
	}
	switch kind := g.IntN(10); {
	case kind < 7 && len(existing) > 1:
		return pick(g, existing)
	case kind == 7 && s.lanes > 0 && g.IntN(2) == 0:
		x := g.operand(s.scalar())
		first := g.apply("insertelement", "", s, func(int) num.Int { return x.bits[0] },
			g.define(s, func(int) num.Int {
				return num.Int{}
			}, "llvm.mlir.poison : %v", s), x, g.number(shape{width: 32}, 0))
		return g.define(s, func(int) num.Int { return x.bits[0] },
			"llvm.shufflevector %v, %[1]v [0%s] : %v", first, strings.Repeat(", 0", s.lanes-1), s)
	case kind == 7:
		return g.splat(s, g.randomBits(s))
	case kind == 8:
		return g.constant(s, func(int) num.Int { return g.randomBits(s) })
	}
	v := g.throughMemory(g.constant(s, func(int) num.Int { return g.randomBits(s) }))
	g.pool = append(g.pool, v)
	return v
}

// canBePacked reports whether the back end takes the value in memory and in calls.
func (v *value) canBePacked() bool {
	return v.width*v.count() <= mir.MaxBits || v.width&(v.width-1) == 0
}

func (g *generator) throughMemory(x *value) *value {
	if !x.canBePacked() {
		return x
	}
	g.line("llvm.store volatile %v, %%memory : %v, !llvm.ptr", x, x.shape)
	return g.define(x.shape, func(i int) num.Int { return x.bits[i] },
		"llvm.load %s%%memory : !llvm.ptr -> %v", pick(g, []string{"", "volatile "}), x.shape)
}

func (g *generator) statements(count, depth int) {
	for range count {
		switch s, kind := pick(g, g.shapes), g.IntN(40); {
		case kind < 2 && depth > 0:
			g.region(depth-1, kind == 0)
		case kind == 2:
			g.print(g.operand(s))
		default:
			if v := g.operation(g.operand(s)); v != nil {
				g.pool = append(g.pool, v)
			}
		}
	}
}

// region adds a loop, or else a branch around some code, with values that it carries.
func (g *generator) region(depth int, loops bool) {
	index, head, inside, after := shape{width: 64}, g.name("^b"), g.name("^b"), g.name("^b")
	limit := g.number(index, g.IntN(4))
	if g.IntN(2) == 0 {
		limit = g.throughMemory(limit)
	}
	first, carried := []*value{g.number(index, 0)}, []*value{{shape: index, name: g.name("%a")}}
	for range g.IntN(12) {
		first = append(first, g.operand(pick(g, g.shapes)))
		carried = append(carried, &value{shape: first[len(first)-1].shape, name: g.name("%a"), text: "a block's argument"})
	}
	outer, outerPool := g.steps, slices.Clone(g.pool)
	more := g.name("%c")
	if loops {
		g.line("llvm.br %s(%s)", head, passing(first))
		g.line("%s(%s):", head, declaring(carried))
		g.line(`%s = llvm.icmp "slt" %v, %v : i64`, more, carried[0], limit)
		g.line("llvm.cond_br %s, %s, %s", more, inside, after)
		g.pool = append(g.pool, carried...)
	} else {
		g.line(`%s = llvm.icmp "slt" %v, %v : i64`, more, first[0], limit)
		g.line("llvm.cond_br %s, %s, %s(%s)", more, inside, after, passing(first))
	}
	g.line("%s:", inside)
	g.steps = nil
	g.statements(g.IntN(10), depth)
	next := []*value{limit}
	if loops {
		next[0] = g.integerOp("add", carried[0], g.number(index, 1))
	}
	for _, v := range carried[1:] {
		next = append(next, g.operand(v.shape))
	}
	if loops {
		g.line("llvm.br %s(%s)\n%s:", head, passing(next), after)
	} else {
		g.line("llvm.br %s(%s)\n%[1]s(%[3]s):", after, passing(next), declaring(carried))
	}
	inner := g.steps
	g.pool = append(outerPool, carried...)
	g.steps = append(outer, func() {
		for assign(carried, first); carried[0].bits[0].Cmp(limit.bits[0], true) < 0; assign(carried, next) {
			runAll(inner)
		}
	})
}

func assign(to, from []*value) {
	var bits [][]num.Int
	for _, v := range from {
		bits = append(bits, v.bits)
	}
	for i, v := range to {
		v.bits = bits[i]
	}
}

func join(values []*value, text func(*value) string) string {
	var texts []string
	for _, v := range values {
		texts = append(texts, text(v))
	}
	return strings.Join(texts, ", ")
}

func names(values []*value) string { return join(values, (*value).String) }
func types(values []*value) string {
	return join(values, func(v *value) string { return v.shape.String() })
}
func passing(values []*value) string { return names(values) + " : " + types(values) }

func declaring(values []*value) string {
	return join(values, func(v *value) string { return v.name + ": " + v.shape.String() })
}

// print prints the bits of each lane, 64 at a time.
func (g *generator) print(v *value) {
	bits := g.bitsOf(v)
	for lane := range v.count() {
		x := bits
		if v.lanes > 0 {
			x = g.extract(bits, g.number(shape{width: 32}, lane))
		}
		for shift := 0; shift < v.width; shift += 64 {
			word := g.resize(g.integerOp("lshr", x, g.number(x.shape, shift)), 64, false)
			g.line("llvm.call @printU64(%v) : (i64) -> ()\n  llvm.call @printNewline() : () -> ()", word)
			g.steps = append(g.steps, func() {
				what := fmt.Sprintf("lane %d of %v = %s", lane, v, v.text)
				g.printed = append(g.printed, printout{word.bits[0].Big(false).String(), what})
			})
		}
	}
}
