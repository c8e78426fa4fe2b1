package codegen

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
)

// An llvmType is a type of the llvm dialect: a scalar, a vector, or an aggregate of members.
type llvmType struct {
	text    string
	elem    string // of a scalar or a vector
	width   int
	lanes   int // 0 for a scalar
	members []*llvmType
}

// with returns the type of a leaf that has other lanes.
func (s *llvmType) with(elem string) string {
	if s.lanes == 0 {
		return elem
	}
	return fmt.Sprintf("vector<%dx%s>", s.lanes, elem)
}

// A passed is an argument or a result. The value of each of its leaves is in a global.
type passed struct {
	*llvmType
	attribute string // signext, zeroext, byval, sret, or none
	align     int
	globals   []string
}

func (p passed) inMemory() bool { return p.attribute == "byval" || p.attribute == "sret" }

// declaration returns the type with its attributes.
func (p passed) declaration() string {
	switch {
	case p.inMemory() && p.align > 0:
		return fmt.Sprintf("!llvm.ptr {llvm.%s = %s, llvm.align = %d}", p.attribute, p.text, p.align)
	case p.inMemory():
		return fmt.Sprintf("!llvm.ptr {llvm.%s = %s}", p.attribute, p.text)
	case p.attribute != "":
		return fmt.Sprintf("%s {llvm.%s}", p.text, p.attribute)
	}
	return p.text
}

type signature struct {
	seed     uint64
	params   []passed
	results  []passed
	fixed    int // how many parameters a caller is told of if the callee is variadic, and else 0
	indirect bool
	globals  map[string]*llvmType
	// definitions and declarations are those of the globals.
	definitions, declarations strings.Builder
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomScalar(r *rand.Rand) *llvmType {
	elem := oneOf(r, "i1", "i8", "i16", "i32", "i64", "i64", "i128", "f16", "bf16", "f32", "f32", "f64", "f64",
		fmt.Sprint("i", oneOf(r, 4, 7, 24, 48, 65, 192, 256)))
	s := &llvmType{text: elem, elem: elem}
	_, _ = fmt.Sscan(strings.TrimLeft(elem, "bfi"), &s.width)
	return s
}

func randomType(r *rand.Rand, depth int) *llvmType {
	switch kind := r.IntN(10); {
	case kind == 0 && depth > 0:
		member, n := randomType(r, depth-1), 1+r.IntN(5)
		s := &llvmType{text: fmt.Sprintf("!llvm.array<%d x %s>", n, member.text)}
		for range n {
			s.members = append(s.members, member)
		}
		return s
	case kind <= 2 && depth > 0:
		s := &llvmType{}
		var texts []string
		for range 1 + r.IntN(5) {
			member := randomType(r, depth-1)
			s.members, texts = append(s.members, member), append(texts, member.text)
		}
		s.text = "!llvm.struct<(" + strings.Join(texts, ", ") + ")>"
		return s
	}
	s := randomScalar(r)
	lanes := oneOf(r, 1, 2, 2, 3, 4, 4, 5, 6, 8, 8, 12, 16, 32, 64)
	crashesLLVM := lanes == 1 && s.elem == "i1" || lanes == 3 && s.elem == "f32"
	if r.IntN(4) == 0 && lanes*s.width <= 1024 && !crashesLLVM {
		s.lanes = lanes
		s.text = s.with(s.elem)
	}
	return s
}

// eachLeaf visits the leaves with their positions, such as "0, 2".
func (s *llvmType) eachLeaf(position string, visit func(leaf *llvmType, position string)) {
	if s.members == nil {
		visit(s, strings.TrimPrefix(position, ", "))
	}
	for i, member := range s.members {
		member.eachLeaf(fmt.Sprint(position, ", ", i), visit)
	}
}

func randomLiteral(r *rand.Rand, leaf *llvmType) string {
	lanes := make([]string, max(leaf.lanes, 1))
	for i := range lanes {
		bits := new(big.Int)
		for bit := range leaf.width {
			bits.SetBit(bits, bit, r.UintN(2))
		}
		lanes[i] = bits.String()
		if leaf.elem[0] != 'i' {
			lanes[i] = fmt.Sprint(r.IntN(200)-100, ".5")
		}
	}
	if leaf.lanes == 0 {
		return lanes[0] + " : " + leaf.text
	}
	return "dense<[" + strings.Join(lanes, ", ") + "]> : " + leaf.text
}

func (s *signature) randomPassed(r *rand.Rand, of *llvmType) passed {
	p := passed{llvmType: of}
	if p.members == nil && p.lanes == 0 && p.elem[0] == 'i' {
		p.attribute = oneOf(r, "", "signext", "zeroext")
	}
	p.eachLeaf("", func(leaf *llvmType, _ string) {
		name, kind := fmt.Sprintf("@value%d_%d", s.seed, len(s.globals)), oneOf(r, "", "", "", "thread_local")
		s.globals[name], p.globals = leaf, append(p.globals, name)
		fmt.Fprintf(&s.definitions, "llvm.mlir.global external %s %s(%s) : %s\n", kind, name, randomLiteral(r, leaf), leaf.text)
		fmt.Fprintf(&s.declarations, "llvm.mlir.global external %s %s() : %s\n", kind, name, leaf.text)
	})
	return p
}

func randomSignature(seed uint64) *signature {
	r := rand.New(rand.NewPCG(seed, 7))
	s := &signature{seed: seed, globals: map[string]*llvmType{}, indirect: r.IntN(4) == 0}
	switch r.IntN(8) {
	case 0:
	case 1:
		s.params = []passed{s.randomPassed(r, randomType(r, 2))}
		s.params[0].attribute = "sret"
	case 2, 3: // several floats, which x86-64 returns in two kinds of register
		float := oneOf(r, &llvmType{text: "f32", elem: "f32", width: 32}, &llvmType{text: "f64", elem: "f64", width: 64})
		several := &llvmType{members: []*llvmType{float, randomType(r, 0), float, float}}
		several.text = fmt.Sprintf("!llvm.struct<(%[1]s, %[2]s, %[1]s, %[1]s)>", float.text, several.members[1].text)
		s.results = []passed{s.randomPassed(r, several)}
	default:
		s.results = []passed{s.randomPassed(r, randomType(r, 2))}
	}
	for range r.IntN(14) {
		p := s.randomPassed(r, randomType(r, 1+r.IntN(2)))
		if r.IntN(10) == 0 {
			p.attribute, p.align = "byval", oneOf(r, 0, 0, 8, 16, 64)
		}
		s.params = append(s.params, p)
	}
	if len(s.params) > 0 && r.IntN(6) == 0 {
		s.fixed = 1 + r.IntN(len(s.params))
	}
	return s
}

// A callWriter writes one side of a test: callers and callees that check what they are given.
type callWriter struct {
	strings.Builder
	*signature
	side, other string
	values      int
}

// op writes an op, and returns its result.
func (w *callWriter) op(format string, args ...any) string {
	w.values++
	name := fmt.Sprintf("%%t%d", w.values)
	fmt.Fprintf(w, "  %s = "+format+"\n", append([]any{name}, args...)...)
	return name
}

func (w *callWriter) loadGlobal(name string) string {
	return w.op("llvm.load %s : !llvm.ptr -> %s", w.op("llvm.mlir.addressof %s : !llvm.ptr", name), w.globals[name].text)
}

// build returns the value of an argument or a result.
func (w *callWriter) build(p passed) string {
	if p.members == nil {
		return w.loadGlobal(p.globals[0])
	}
	value, globals := w.op("llvm.mlir.poison : %s", p.text), p.globals
	p.eachLeaf("", func(_ *llvmType, position string) {
		value, globals = w.op("llvm.insertvalue %s, %s[%s] : %s", w.loadGlobal(globals[0]), value, position, p.text), globals[1:]
	})
	return value
}

// check tells the C program whether each leaf of a value is what it should be.
func (w *callWriter) check(p passed, value string, number int) {
	globals := p.globals
	p.eachLeaf("", func(leaf *llvmType, position string) {
		got, want, bits := value, w.loadGlobal(globals[0]), leaf.with(fmt.Sprint("i", leaf.width))
		globals = globals[1:]
		if p.members != nil {
			got = w.op("llvm.extractvalue %s[%s] : %s", value, position, p.text)
		}
		convert := func(op, from, to string) {
			got, want = w.op("llvm.%s %s : %s to %s", op, got, from, to), w.op("llvm.%s %s : %s to %s", op, want, from, to)
		}
		convert("bitcast", leaf.text, bits)
		// LLVM then relies on the sender's extension.
		if extension := map[string]string{"signext": "sext", "zeroext": "zext"}[p.attribute]; extension != "" && leaf.width%32 != 0 {
			wider := fmt.Sprint("i", (leaf.width+31)/32*32)
			convert(extension, bits, wider)
			bits = wider
		}
		differs := w.op(`llvm.icmp "ne" %s, %s : %s`, got, want, bits)
		differs = w.op("llvm.zext %s : %s to %s", differs, leaf.with("i1"), leaf.with("i32"))
		if leaf.lanes > 0 {
			differs = w.op(`"llvm.intr.vector.reduce.or"(%s) : (%s) -> i32`, differs, leaf.with("i32"))
		}
		fmt.Fprintf(w, "  llvm.call @expect_%s(%s, %s, %s) : (i32, i32, i32) -> ()\n", w.side, differs,
			w.op("llvm.mlir.constant(%d : i32) : i32", w.seed), w.op("llvm.mlir.constant(%d : i32) : i32", number))
	})
}

func declarations(list []passed) string {
	texts := make([]string, len(list))
	for i, p := range list {
		texts[i] = p.declaration()
	}
	return strings.Join(texts, ", ")
}

const resultNumber = -1

// callee has no variable arguments on our side, which can't define such a function.
func (w *callWriter) callee() {
	var params []string
	for i, p := range w.params {
		params = append(params, fmt.Sprintf("%%a%d: %s", i, p.declaration()))
	}
	if w.fixed > 0 && w.side == "clang" {
		params = append(params, "...")
	}
	fmt.Fprintf(w, "llvm.func @%s%d(%s) -> (%s) {\n", w.side, w.seed, strings.Join(params, ", "), declarations(w.results))
	for i, p := range w.params {
		switch arg := fmt.Sprintf("%%a%d", i); p.attribute {
		case "sret":
			fmt.Fprintf(w, "  llvm.store %s, %s : %s, !llvm.ptr\n", w.build(p), arg, p.text)
		case "byval": // it then spoils its copy, which the caller must not notice
			w.check(p, w.op("llvm.load %s {alignment = 1} : !llvm.ptr -> %s", arg, p.text), i)
			fmt.Fprintf(w, "  llvm.store volatile %s, %s : i8, !llvm.ptr\n", w.op("llvm.mlir.zero : i8"), arg)
		default:
			w.check(p, arg, i)
		}
	}
	if len(w.results) == 0 {
		w.WriteString("  llvm.return\n}\n")
		return
	}
	fmt.Fprintf(w, "  llvm.return %s : %s\n}\n", w.build(w.results[0]), w.results[0].text)
}

func (w *callWriter) caller() {
	callee, declared, variadic, pointer := fmt.Sprint("@", w.other, w.seed), declarations(w.params), "", ""
	if w.fixed > 0 && w.side == "ours" {
		var types []string
		for _, p := range w.params[:w.fixed] {
			text, _, _ := strings.Cut(p.declaration(), " {")
			types = append(types, text)
		}
		result := append(w.results, passed{llvmType: &llvmType{text: "void"}})[0].text
		declared = declarations(w.params[:w.fixed]) + ", ..."
		variadic = fmt.Sprintf("vararg(!llvm.func<%s (%s, ...)>)", result, strings.Join(types, ", "))
	}
	fmt.Fprintf(w, "llvm.func %s(%s) -> (%s)\nllvm.func @%s_calls%d() {\n", callee, declared, declarations(w.results), w.side, w.seed)
	args := make([]string, len(w.params))
	for i, p := range w.params {
		args[i] = w.build(p)
		if p.inMemory() {
			value := args[i]
			args[i] = w.op("llvm.alloca %s x %s {alignment = 128} : (i32) -> !llvm.ptr", w.op("llvm.mlir.constant(1 : i32) : i32"), p.text)
			if p.attribute == "byval" {
				fmt.Fprintf(w, "  llvm.store %s, %s : %s, !llvm.ptr\n", value, args[i], p.text)
			}
		}
	}
	if w.indirect {
		callee, pointer = w.op("llvm.mlir.addressof %s : !llvm.ptr", callee), "!llvm.ptr, "
	}
	call := fmt.Sprintf("llvm.call %s(%s) %s : %s(%s) -> (%s)", callee, strings.Join(args, ", "), variadic, pointer,
		declarations(w.params), declarations(w.results))
	if len(w.results) == 0 {
		fmt.Fprintln(w, " ", call)
	} else {
		w.check(w.results[0], w.op("%s", call), resultNumber)
	}
	for i, p := range w.params {
		if p.inMemory() {
			w.check(p, w.op("llvm.load %s : !llvm.ptr -> %s", args[i], p.text), i)
		}
	}
	w.WriteString("  llvm.return\n}\n")
}

// callsOf returns the module of one side, "ours" or "clang". Its function run_SIDE calls the other side.
func callsOf(side, other string, signatures []*signature) string {
	w := &callWriter{side: side, other: other}
	run := ""
	for _, w.signature = range signatures {
		if side == "ours" {
			w.WriteString(w.definitions.String())
		} else {
			w.WriteString(w.declarations.String())
		}
		w.callee()
		w.caller()
		run += fmt.Sprintf("  llvm.call @%s_calls%d() : () -> ()\n", side, w.seed)
	}
	fmt.Fprintf(w, "llvm.func @expect_%[1]s(i32, i32, i32)\nllvm.func @run_%[1]s() {\n%[2]s  llvm.return\n}\n", side, run)
	return w.String()
}
