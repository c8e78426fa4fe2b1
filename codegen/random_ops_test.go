package codegen

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// The ops of the random programs. Each keeps clear of what LLVM leaves undefined.

func dividing(divide func(x, y num.Int) (num.Int, bool)) func(x, y num.Int) num.Int {
	return func(x, y num.Int) num.Int {
		result, _ := divide(x, y)
		return result
	}
}

func shifting(shift func(num.Int, int) num.Int) func(x, y num.Int) num.Int {
	return func(x, y num.Int) num.Int { return shift(x, int(y.Uint64())) }
}

var integerOps = map[string]func(x, y num.Int) num.Int{
	"add": num.Int.Add, "sub": num.Int.Sub, "mul": num.Int.Mul, "and": num.Int.And, "or": num.Int.Or, "xor": num.Int.Xor,
	"sdiv": dividing(num.Int.SDiv), "udiv": dividing(num.Int.UDiv),
	"srem": dividing(num.Int.SRem), "urem": dividing(num.Int.URem),
	"shl": shifting(num.Int.Shl), "lshr": shifting(num.Int.LShr), "ashr": shifting(num.Int.AShr),
	"intr.smin": num.Int.SMin, "intr.smax": num.Int.SMax,
	"intr.umin": num.Int.UMin, "intr.umax": num.Int.UMax,
}

var countingOps = map[string]func(num.Int) int{
	"ctpop": num.Int.OnesCount, "ctlz": num.Int.LeadingZeros, "cttz": num.Int.TrailingZeros,
}

var floatOps = map[string]func(x, y num.Float) num.Float{
	"fadd": num.Float.Add, "fsub": num.Float.Sub, "fmul": num.Float.Mul, "fdiv": num.Float.Div, "frem": num.Float.Rem,
	"intr.minnum": num.Float.MinNum, "intr.maxnum": num.Float.MaxNum, "intr.copysign": num.Float.CopySign,
	"intr.minimum": num.Float.Minimum, "intr.maximum": num.Float.Maximum,
}

var unaryFloatOps = map[string]func(num.Float) num.Float{
	"fneg": num.Float.Neg, "intr.fabs": num.Float.Abs, "intr.sqrt": num.Float.Sqrt, "intr.floor": num.Float.Floor,
	"intr.ceil": num.Float.Ceil, "intr.trunc": num.Float.Trunc, "intr.round": num.Float.Round,
	"intr.roundeven": num.Float.RoundEven,
}

func pickKey[T any](g *generator, m map[string]T) string { return pick(g, slices.Sorted(maps.Keys(m))) }

// apply adds an op in generic form.
func (g *generator) apply(op, properties string, s shape, lane func(i int) num.Int, args ...*value) *value {
	return g.define(s, lane, `"llvm.%s"(%s) <{%s}> : (%s) -> %v`, op, names(args), properties, types(args), s)
}

func (g *generator) operation(x *value) *value {
	switch kind := g.IntN(20); {
	case kind < 8 && x.float != nil:
		return g.floatArithmetic(x)
	case kind < 8:
		return g.integerArithmetic(x)
	case kind < 11:
		return g.choose(g.condition(x.shape), x, g.operand(x.shape))
	case kind < 14:
		return g.convert(x, pick(g, g.shapes).withLanes(x.lanes))
	case kind == 14:
		return g.throughCall(x)
	case kind == 15:
		return g.reinterpret(x)
	case x.lanes == 0:
		return g.insert(g.operand(x.withLanes(pick(g, g.shapes).count())), x)
	}
	return g.rearrange(x)
}

func (g *generator) integerOp(op string, x, y *value) *value {
	return g.apply(op, "", x.shape, func(i int) num.Int { return integerOps[op](x.bits[i], y.bits[i]) }, x, y)
}

func (g *generator) integerArithmetic(x *value) *value {
	op, y := pickKey(g, integerOps), g.operand(x.shape)
	switch {
	case g.IntN(8) == 0:
		op = pickKey(g, countingOps)
		return g.apply("intr."+op, "", x.shape, func(i int) num.Int {
			return num.NewInt(x.width, int64(countingOps[op](x.bits[i])))
		}, x)
	case x.width == 1:
		op = pick(g, []string{"add", "and", "or", "xor", "intr.umin"})
	case strings.Contains("shl lshr ashr", op):
		y = g.integerOp("urem", y, g.number(y.shape, y.width))
	case strings.Contains("sdiv udiv srem urem", op):
		useless := g.compare(g.integerOp("add", y, g.number(y.shape, 1)), g.number(y.shape, 2), int(scalar.ULT))
		y = g.choose(useless, g.number(y.shape, 1), y)
	}
	return g.integerOp(op, x, y)
}

func (g *generator) floatOp(op string, x, y *value) *value {
	return g.apply(op, "", x.shape, func(i int) num.Int {
		return floatOps[op](x.real(x.bits[i]), x.real(y.bits[i])).Bits()
	}, x, y)
}

func (g *generator) unaryOp(op string, x *value) *value {
	return g.apply(op, "", x.shape, func(i int) num.Int { return unaryFloatOps[op](x.real(x.bits[i])).Bits() }, x)
}

func (g *generator) floatArithmetic(x *value) *value {
	op, y := pickKey(g, floatOps), g.operand(x.shape)
	switch kind := g.IntN(8); {
	case kind < 2:
		return g.unaryOp(pickKey(g, unaryFloatOps), x)
	case kind == 2 && x.width > 16:
		z := g.operand(x.shape)
		return g.apply("intr.fma", "", x.shape, func(i int) num.Int {
			return x.real(x.bits[i]).FMA(x.real(y.bits[i]), x.real(z.bits[i])).Bits()
		}, x, y, z)
	case strings.HasSuffix(op, "num"): // which of two zeros is unspecified
		x, y = g.floatOp("fadd", x, g.number(x.shape, 0)), g.floatOp("fadd", y, g.number(x.shape, 0))
	case op == "intr.copysign":
		y = g.withoutNaNs(y)
	}
	return g.floatOp(op, x, y)
}

func (g *generator) compare(x, y *value, predicate int) *value {
	op, holds := "icmp", scalar.IntPredicate(predicate).Holds
	if x.float != nil {
		op = "fcmp"
		holds = func(a, b num.Int) bool { return scalar.FloatPredicate(predicate).Holds(x.real(a), x.real(b)) }
	}
	return g.apply(op, fmt.Sprintf("predicate = %d : i64", predicate), x.integer(1), func(i int) num.Int {
		return num.Bool(holds(x.bits[i], y.bits[i]))
	}, x, y)
}

// condition returns truth values for the lanes of s, or sometimes one for all.
func (g *generator) condition(s shape) *value {
	s = pick(g, g.shapes).withLanes(s.lanes)
	if g.IntN(8) == 0 {
		s.lanes = 0
	}
	return g.mask(s)
}

func (g *generator) mask(s shape) *value {
	if g.IntN(4) == 0 {
		return g.operand(s.integer(1))
	}
	predicates := len(llvm.IntPredicate.Cases)
	if s.float != nil {
		predicates = len(llvm.FloatPredicate.Cases)
	}
	mask := g.compare(g.operand(s), g.operand(s), g.IntN(predicates))
	g.pool = append(g.pool, mask)
	return mask
}

func (g *generator) choose(cond, x, y *value) *value {
	return g.apply("select", "", x.shape, func(i int) num.Int {
		if cond.bits[i%cond.count()].IsZero() {
			return y.bits[i]
		}
		return x.bits[i]
	}, cond, x, y)
}

func (g *generator) withoutNaNs(x *value) *value {
	const ordered = 7
	return g.choose(g.compare(x, x, ordered), x, g.number(x.shape, 1))
}

// bitsOf returns x as an integer, with the same bits for all NaNs.
func (g *generator) bitsOf(x *value) *value {
	if x.float == nil {
		return x
	}
	x = g.withoutNaNs(x)
	return g.apply("bitcast", "", x.integer(x.width), func(i int) num.Int { return x.bits[i] }, x)
}

func (g *generator) resize(x *value, width int, signed bool) *value {
	op := map[bool]string{false: "zext", true: "sext"}[signed]
	if width == x.width {
		return x
	} else if width < x.width {
		op = "trunc"
	}
	return g.apply(op, "", x.integer(width), func(i int) num.Int { return x.bits[i].Resize(width, signed) }, x)
}

func (g *generator) convert(x *value, to shape) *value {
	signed := g.IntN(2) == 0
	sign := map[bool]string{false: "u", true: "s"}[signed]
	switch {
	case x.float == nil && to.float == nil:
		return g.resize(x, to.width, signed)
	case x.float == nil:
		return g.apply(sign+"itofp", "", to, func(i int) num.Int {
			converted, _ := num.FloatFromInt(to.float, x.bits[i], signed)
			return converted.Bits()
		}, x)
	case to.float == nil:
		const less = 4
		limit, magnitude := math.Ldexp(1, to.width), g.unaryOp("intr.fabs", x)
		if signed {
			limit /= 2
		} else {
			x = magnitude
		}
		x = g.choose(g.compare(magnitude, g.splat(x.shape, num.NewFloat(x.float, limit).Bits()), less), x,
			g.number(x.shape, 0))
		return g.apply("fpto"+sign+"i", "", to, func(i int) num.Int {
			converted, _ := x.real(x.bits[i]).ToInt(to.width, signed)
			return converted
		}, x)
	case to.width == x.width:
		return nil
	}
	return g.apply(map[bool]string{false: "fptrunc", true: "fpext"}[to.width > x.width], "", to, func(i int) num.Int {
		converted, _ := x.real(x.bits[i]).Convert(to.float)
		return converted.Bits()
	}, x)
}

// reinterpret cuts the bits of x into other lanes.
func (g *generator) reinterpret(x *value) *value {
	x = g.bitsOf(x)
	total, width := x.width*x.count(), pick(g, []int{1, 8, 16, 32, 64, x.width * x.count()})
	if total%width != 0 || total > 512 || total/width > 64 || width > 128 {
		return nil
	}
	to := shape{width: width, lanes: total / width}
	if to.lanes == 1 {
		to.lanes = 0
	}
	return g.apply("bitcast", "", to, func(i int) num.Int {
		whole := num.NewInt(total, 0)
		for j, lane := range x.bits {
			whole = whole.Or(lane.Resize(total, false).Shl(j * x.width))
		}
		return whole.LShr(i*width).Resize(width, false)
	}, x)
}

// throughCall passes x among other arguments to a function that returns some of them.
func (g *generator) throughCall(x *value) *value {
	if !x.canBePacked() {
		return x
	}
	var args, params []*value
	for range g.IntN(12) {
		if arg := g.operand(pick(g, g.shapes)); arg.canBePacked() {
			args = append(args, arg)
		}
	}
	position := g.IntN(len(args) + 1)
	for _, arg := range slices.Insert(slices.Clone(args), position, x) {
		params = append(params, &value{shape: arg.shape, name: g.name("%p")})
	}
	args = slices.Insert(args, position, x)
	name, all := g.name("@f"), "!llvm.struct<("+types(args)+")>"
	fmt.Fprintf(&g.helpers, "llvm.func %s(%s) -> %s {\n  %%r0 = llvm.mlir.poison : %[3]s\n", name, declaring(params), all)
	for i, p := range params {
		fmt.Fprintf(&g.helpers, "  %%r%d = llvm.insertvalue %v, %%r%d[%[3]d] : %s\n", i+1, p, i, all)
	}
	fmt.Fprintf(&g.helpers, "  llvm.return %%r%d : %s\n}\n", len(params), all)
	// A call through a pointer in memory is not inlined.
	callee, results := g.name("%f"), g.name("%s")
	g.line("%s_address = llvm.mlir.addressof %s : !llvm.ptr", callee, name)
	g.line("llvm.store volatile %s_address, %%memory : !llvm.ptr, !llvm.ptr", callee)
	g.line("%s = llvm.load volatile %%memory : !llvm.ptr -> !llvm.ptr", callee)
	g.line("%s = llvm.call %s(%s) : !llvm.ptr, (%s) -> %s", results, callee, names(args), types(args), all)
	return g.define(x.shape, func(i int) num.Int {
		return x.bits[i]
	}, "llvm.extractvalue %s[%d] : %s", results, position, all)
}

// position returns the number of a lane of x, which the compiler may not know.
func (g *generator) position(x *value) *value {
	position := g.number(shape{width: 32}, g.IntN(x.lanes))
	if g.IntN(4) == 0 {
		return g.throughMemory(position)
	}
	return position
}

func (g *generator) extract(x, position *value) *value {
	return g.apply("extractelement", "", x.scalar(), func(int) num.Int {
		return x.bits[position.bits[0].Int64()]
	}, x, position)
}

func (g *generator) insert(vector, x *value) *value {
	position := g.position(vector)
	return g.apply("insertelement", "", vector.shape, func(i int) num.Int {
		if i == int(position.bits[0].Int64()) {
			return x.bits[0]
		}
		return vector.bits[i]
	}, vector, x, position)
}

func (g *generator) rearrange(x *value) *value {
	switch kind := g.IntN(10); {
	case kind == 0:
		return g.extract(x, g.position(x))
	case kind == 1 && x.float == nil:
		op := pick(g, []string{"add", "mul", "and", "or", "xor", "intr.smin", "intr.umax"})
		return g.apply("intr.vector.reduce."+strings.TrimPrefix(op, "intr."), "", x.scalar(), func(int) num.Int {
			result := x.bits[0]
			for _, lane := range x.bits[1:] {
				result = integerOps[op](result, lane)
			}
			return result
		}, x)
	case kind < 6 && slices.Contains([]int{8, 16, 32, 64, 128}, x.width):
		return g.maskedAccess(x)
	}
	return g.shuffle(x, g.operand(x.shape))
}

func (g *generator) shuffle(x, y *value) *value {
	n, offset, group := x.lanes, g.IntN(2*x.lanes), max(128/x.width, 1)
	pattern := pick(g, []func(i int) int{
		func(int) int { return g.IntN(2 * n) }, func(int) int { return g.IntN(n) }, func(int) int { return offset },
		func(i int) int { return i + offset }, func(i int) int { return 2*i + offset%2 },
		func(i int) int { return i + g.IntN(2)*n }, func(i int) int { return i ^ offset },
		func(i int) int { return i%2*n + i/2 + offset%2*n/2 }, func(i int) int { return i%2*n + i&^1 + offset%2 },
		func(i int) int { return i%2*n + i/group*group + i%group/2 + offset%2*group/2 },
	})
	from := make([]int, pick(g, []int{n, n, pick(g, g.shapes).count()}))
	for i := range from {
		from[i] = pattern(i) % (2 * n)
	}
	mask := strings.ReplaceAll(fmt.Sprint(from), " ", ", ")
	return g.define(x.withLanes(len(from)), func(i int) num.Int { return [...]*value{x, y}[from[i]/n].bits[from[i]%n] },
		"llvm.shufflevector %v, %v %s : %v", x, y, mask, x.shape)
}

// maskedAccess stores x, and then either loads some of its lanes or overwrites some.
func (g *generator) maskedAccess(x *value) *value {
	mask, other, kind := g.mask(pick(g, g.shapes).withLanes(x.lanes)), g.operand(x.shape), g.IntN(3)
	if leading := g.IntN(3 * x.lanes); leading < x.lanes {
		mask = g.constant(mask.shape, func(i int) num.Int { return num.Bool(i < leading) })
	}
	address, addressType, alignment, order := "%memory", "!llvm.ptr", "alignment = 1 : i32", g.Perm(x.lanes)
	// place returns where lane i goes in memory.
	place := func(i int) int { return i }
	switch kind {
	case 1:
		s := x.integer(pick(g, []int{16, 32, 64}))
		indices := g.throughMemory(g.constant(s, func(i int) num.Int { return num.NewInt(s.width, int64(order[i])) }))
		address, addressType = g.name("%g"), fmt.Sprintf("vector<%dx!llvm.ptr>", x.lanes)
		g.line("%s = llvm.getelementptr %%memory[%v] : (!llvm.ptr, %v) -> %s, %v", address, indices, s, addressType,
			x.scalar())
		place = func(i int) int { return order[i] }
	case 2:
		alignment = ""
		place = func(i int) int {
			return len(slices.DeleteFunc(slices.Clone(mask.bits[:i]), num.Int.IsZero))
		}
	}
	g.line("llvm.store %v, %%memory : %v, !llvm.ptr", x, x.shape)
	if g.IntN(2) == 0 {
		return g.define(x.shape, func(i int) num.Int {
			if mask.bits[i].IsZero() {
				return other.bits[i]
			}
			return x.bits[place(i)]
		}, `"llvm.intr.masked.%s"(%s, %v, %v) <{%s}> : (%s, %v, %v) -> %[8]v`,
			[...]string{"load", "gather", "expandload"}[kind],
			address, mask, other, alignment, addressType, mask.shape, x.shape)
	}
	g.line(`"llvm.intr.masked.%s"(%v, %s, %v) <{%s}> : (%v, %s, %v) -> ()`,
		[...]string{"store", "scatter", "compressstore"}[kind],
		other, address, mask, alignment, x.shape, addressType, mask.shape)
	return g.define(x.shape, func(i int) num.Int {
		for lane, on := range mask.bits {
			if !on.IsZero() && place(lane) == i {
				return other.bits[lane]
			}
		}
		return x.bits[i]
	}, "llvm.load %%memory : !llvm.ptr -> %v", x.shape)
}
