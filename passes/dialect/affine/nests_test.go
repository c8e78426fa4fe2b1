package affine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Every subscript of a random nest stays within its buffer while %n is at most maxTrips.
const (
	maxTrips = 11
	side     = 28
	buffer   = "BUFFER" // withHarness spells it out
)

// A nestWriter writes a function of random loop nests over three arguments and a buffer of its own.
type nestWriter struct {
	*rand.Rand
	strings.Builder
	values int
	// regular nests have plain bounds and subscripts, which more transformations apply to.
	regular bool
}

func (w *nestWriter) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *nestWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *nestWriter) define(format string, args ...any) string {
	w.values++
	w.line("%%v%d = "+format, append([]any{w.values}, args...)...)
	return fmt.Sprintf("%%v%d", w.values)
}

func (w *nestWriter) subscript(depth, preferred int) string {
	i, j := fmt.Sprintf("%%i%d", w.IntN(depth)), fmt.Sprintf("%%i%d", w.IntN(depth))
	if preferred >= 0 && w.IntN(4) > 0 {
		i = fmt.Sprintf("%%i%d", preferred)
	}
	if w.regular {
		return w.pick(i, i, i, i, i, i, i+" + 1", "2")
	}
	return w.pick(i, i, i+" + 1", i+" + 3", i+" * 2", i+" + "+j, "12 - "+i, i+" floordiv 2", i+" mod 4", "1")
}

func (w *nestWriter) element(depth int) string {
	return fmt.Sprintf("%s[%s, %s] : %s", w.pick("%A", "%B", "%C", "%T"), w.subscript(depth, depth-2),
		w.subscript(depth, depth-1), buffer)
}

func (w *nestWriter) statement(depth int) {
	value := w.define("arith.index_cast %%i%d : index to i32", w.IntN(depth))
	target := w.element(depth)
	for range w.IntN(3) {
		loaded := w.define("affine.load %s", w.pick(target, w.element(depth), w.element(depth)))
		value = w.define("arith.%s %s, %s : i32", w.pick("addi", "subi", "xori"),
			w.define("arith.muli %s, %%three : i32", loaded), value)
	}
	w.line("affine.store %s, %s", value, target)
}

func (w *nestWriter) bounds(depth int) string {
	if w.regular {
		return w.pick("0 to 8", "0 to 8", "0 to 8", "0 to 8", "0 to 11", "0 to %n")
	}
	lower, upper := w.pick("0", "0", "1", "3"), w.pick("2", "7", "8", "11", "%n", "min affine_map<()[s] -> (s, 9)>()[%n]")
	if outer := fmt.Sprintf("affine_map<(d) -> (d)>(%%i%d)", depth-1); depth > 0 && w.IntN(4) == 0 {
		lower, upper = w.pick(lower, outer), w.pick(upper, outer)
	}
	return lower + " to " + upper + w.pick("", "", "", " step 2", " step 3")
}

func (w *nestWriter) loop(depth, remaining int) {
	w.line("affine.for %%i%d = %s {", depth, w.bounds(depth))
	for depth++; w.IntN(6) == 0; {
		w.statement(depth)
	}
	switch {
	case remaining > 1:
		w.loop(depth, remaining-1)
	case w.IntN(8) == 0:
		w.reduction(depth)
	default:
		w.statement(depth)
	}
	if w.IntN(6) == 0 {
		w.statement(depth)
	}
	w.line("}")
}

func (w *nestWriter) reduction(depth int) {
	sum := w.define("affine.for %%i%d = %s iter_args(%%sum = %%three) -> i32 {", depth, w.bounds(depth))
	w.line("affine.yield %s : i32\n}",
		w.define("arith.addi %%sum, %s : i32", w.define("affine.load %s", w.element(depth+1))))
	w.line("affine.store %s, %s", sum, w.element(depth))
}

// randomProgram returns a module whose main runs random nests for several
// values of %n, some of which leave loops empty, and returns a hash of the buffers.
func randomProgram(seed uint64) string {
	w := nestWriter{Rand: rand.New(rand.NewPCG(seed, 0)), regular: seed%2 == 0}
	w.line("func.func @kernel(%%A: %[1]s, %%B: %[1]s, %%C: %[1]s, %%U: %[1]s, %%three: i32, %%n: index) {", buffer)
	isLocal := w.IntN(2) == 0
	if isLocal {
		w.line("%%T = memref.alloca() : %s", buffer)
		w.line("affine.for %%i = 0 to %[1]d { affine.for %%j = 0 to %[1]d { affine.store %%three, %%T[%%i, %%j] : %[2]s } }", side, buffer)
	}
	for range 1 + w.IntN(3) {
		w.loop(0, 1+w.IntN(3))
	}
	kernel := w.String() + "return\n}\n"
	if !isLocal {
		kernel = strings.ReplaceAll(kernel, "%T", "%U")
	}
	return withHarness(kernel, side, maxTrips, 2, "%B")
}

// randomContraction is like randomProgram, for a nest like a matrix product or a convolution, at sizes that need blocks.
func randomContraction(seed uint64) string {
	w := nestWriter{Rand: rand.New(rand.NewPCG(seed, 1))}
	w.line("func.func @kernel(%%A: %[1]s, %%B: %[1]s, %%C: %[1]s, %%U: %[1]s, %%three: i32, %%n: index) {", buffer)
	order, result := w.pick("ijk", "ijk", "ikj", "kij", "jik", "ijlk"), w.pick("%C[%i, %j]", "%C[%i, %j]", "%C[%j, %i + 1]")
	for depth, v := range order {
		lower, upper := w.pick("0", "0", "2"), w.pick("%n", "%n", "%n", "5", "19", "64", "139")
		if outer := fmt.Sprintf("affine_map<(d) -> (d)>(%%%c)", order[w.IntN(max(depth, 1))]); depth > 0 && w.IntN(4) == 0 {
			lower, upper = w.pick(lower, outer), w.pick(upper, outer)
		}
		if v == 'l' {
			lower, upper = "0", "3"
		}
		w.line("affine.for %%%c = %s to %s {", v, lower, upper)
		if depth == 1 && order[2] == 'k' && w.IntN(2) == 0 {
			w.line("affine.store %%three, %s : %s", result, buffer)
		}
	}
	shift := ""
	if strings.Contains(order, "l") {
		shift = " + %l"
	}
	load := func(choices ...string) string { return w.define("affine.load %s : %s", w.pick(choices...), buffer) }
	left := load("%A[%i, %k]", "%A[%i"+shift+", %k]", "%A[%k, %i]", "%C[%i, %k]", "%A[0, %k]")
	right := load("%B[%k, %j]", "%B[%k"+shift+", %j]", "%B[%j, %k]", "%A[%j, %k]", "%C[%k, %j]", "%B[%i, %j"+shift+"]",
		"%B[%k, 145 - %j]")
	sum := w.define("arith.%s %s, %s : i32", w.pick("addi", "subi"), w.define("arith.muli %s, %s : i32", left, right),
		load(result))
	w.line("affine.store %s, %s : %s\n%sreturn\n}", sum, result, buffer, strings.Repeat("}\n", len(order)))
	return withHarness(w.String(), 150, 145, 67, w.pick("%B", "%B", "%B", "%C"))
}

// randomConvolution returns a program with a nest that slides a window over an image, or nearly does.
func randomConvolution(seed uint64) string {
	w := nestWriter{Rand: rand.New(rand.NewPCG(seed, 2))}
	w.line("func.func @kernel(%%A: %[1]s, %%B: %[1]s, %%C: %[1]s, %%U: %[1]s, %%three: i32, %%n: index) {", buffer)
	for _, v := range w.pick("ijkl", "ijkl", "ijlk", "kilj") {
		upper := w.pick("%n", "%n", "6", "35", "67")
		if v == 'k' || v == 'l' {
			upper = w.pick("2", "3", "3", "5")
		}
		w.line("affine.for %%%c = %s to %s {", v, w.pick("0", "0", "0", "1"), upper)
	}
	load := func(choices ...string) string { return w.define("affine.load %s : %s", w.pick(choices...), buffer) }
	pixel := load("%B[%i + %k, %j + %l]", "%B[%i + %k, %j + %l]", "%B[%i + %l, %j]", "%C[%i + %k, %j + %l]")
	old := load("%C[%i, %j]")
	term := w.define("arith.muli %s, %s : i32", pixel, w.pick(load("%A[%k, %l]"), load("%A[%k, %j]"), old))
	sum := w.define("arith.%s %s, %s : i32", w.pick("addi", "addi", "addi", "subi"), term, old)
	w.line("affine.store %s, %%C[%%i, %%j] : %s\n}\n}\n}\n}\nreturn\n}", sum, buffer)
	return withHarness(w.String(), 80, 75, 37, w.pick("%B", "%B", "%B", "%C"))
}

// withHarness adds a main that calls a kernel with %n from -3 up to last, and with second as its argument %B.
func withHarness(kernel string, side, last, step int, second string) string {
	return strings.NewReplacer(buffer, fmt.Sprintf("memref<%[1]dx%[1]dxi32>", side), "SIDE", fmt.Sprint(side),
		"LAST", fmt.Sprint(last), "STEP", fmt.Sprint(step), "SECOND", second).Replace(kernel + harness)
}

const harness = `
func.func @fill(%m: BUFFER, %seed: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %side = arith.constant SIDE : index
  scf.parallel (%i, %j) = (%zero, %zero) to (%side, %side) step (%one, %one) {
    %x = affine.apply affine_map<(i, j, s) -> (i * 131 + j * 17 + s)>(%i, %j, %seed)
    %y = arith.index_cast %x : index to i32
    memref.store %y, %m[%i, %j] : BUFFER
  }
  return
}
func.func @hash(%m: BUFFER, %start: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %side = arith.constant SIDE : index
  %prime = arith.constant 1000003 : i32
  %all = scf.for %i = %zero to %side step %one iter_args(%outer = %start) -> i32 {
    %row = scf.for %j = %zero to %side step %one iter_args(%h = %outer) -> i32 {
      %x = memref.load %m[%i, %j] : BUFFER
      %scaled = arith.muli %h, %prime : i32
      %next = arith.addi %scaled, %x : i32
      scf.yield %next : i32
    }
    scf.yield %row : i32
  }
  return %all : i32
}
func.func @main() -> i32 {
  %A = memref.alloca() : BUFFER
  %B = memref.alloca() : BUFFER
  %C = memref.alloca() : BUFFER
  %U = memref.alloca() : BUFFER
  %three = arith.constant 3 : i32
  %first = arith.constant -3 : index
  %last = arith.constant LAST : index
  %step = arith.constant STEP : index
  %result = scf.for %n = %first to %last step %step iter_args(%h = %three) -> i32 {
    func.call @fill(%A, %first) : (BUFFER, index) -> ()
    func.call @fill(%B, %last) : (BUFFER, index) -> ()
    func.call @fill(%C, %step) : (BUFFER, index) -> ()
    func.call @fill(%U, %n) : (BUFFER, index) -> ()
    func.call @kernel(%A, SECOND, %C, %U, %three, %n) : (BUFFER, BUFFER, BUFFER, BUFFER, i32, index) -> ()
    %a = func.call @hash(%A, %h) : (BUFFER, i32) -> i32
    %b = func.call @hash(%B, %a) : (BUFFER, i32) -> i32
    %c = func.call @hash(%C, %b) : (BUFFER, i32) -> i32
    %u = func.call @hash(%U, %c) : (BUFFER, i32) -> i32
    scf.yield %u : i32
  }
  return %result : i32
}`

// randomStencil returns a program that sweeps buffers again and again, mostly from their near neighbours.
func randomStencil(seed uint64) string {
	w := nestWriter{Rand: rand.New(rand.NewPCG(seed, 3))}
	w.line("func.func @kernel(%%A: %[1]s, %%B: %[1]s, %%C: %[1]s, %%U: %[1]s, %%three: i32, %%n: index) {", buffer)
	w.line("affine.for %%t = %s {", w.pick("0 to 3", "2 to 37", "1 to %n"))
	for range 1 + w.IntN(3) {
		rows := w.pick("2 to %n", "3 to 70", "2 to 41", "")
		targets := []string{"%A", "%B", "%C"}
		w.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
		if rows == "" {
			w.line("affine.for %%j = 0 to %%n {")
			edge := w.define("affine.load %s[%s, %%j] : %s", targets[1], w.pick("2", "3", "3", "60"), buffer)
			w.line("affine.store %s, %s[2, %%j] : %s\n}", edge, targets[0], buffer)
			continue
		}
		w.line("affine.for %%i = %s {\naffine.for %%j = %s {", rows, w.pick("2 to %n", "2 to 75"))
		value := "%three"
		for range 1 + w.IntN(4) {
			loaded := w.define("affine.load %s[%%i + %d, %%j + %d] : %s",
				targets[min(w.IntN(8), 1)], w.IntN(5)/2*(1-2*w.IntN(2)), w.IntN(5)-2, buffer)
			value = w.define("arith.addi %s, %s : i32", w.define("arith.muli %s, %%three : i32", value), loaded)
		}
		w.line("affine.store %s, %s[%%i, %%j] : %s\n}\n}", value, targets[0], buffer)
	}
	w.line("}\nreturn\n}")
	return withHarness(w.String(), 80, 75, 37, w.pick("%B", "%B", "%B", "%C"))
}
