package optimize_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
)

// An operand of a random linalg.generic: the loops along its dimensions.
type operand []int

func (o operand) list(format string, sizes []int) string {
	var text strings.Builder
	for i, loop := range o {
		text.WriteString(strings.NewReplacer("LOOP", fmt.Sprint(loop), "DIM", fmt.Sprint(i), "SIZE", fmt.Sprint(sizes[loop])).
			Replace(format))
	}
	return text.String()
}

// each applies ops, which see the place as AT, to every element of a buffer.
func (o operand) each(ops string, sizes []int) string {
	at := strings.TrimSuffix(o.list("%iDIM,", sizes), ",")
	return "affine.for %once = 0 to 1 {" + o.list("affine.for %iDIM = 0 to SIZE {", sizes) + `
		%old = affine.load %hash[] : memref<i32>
		%mixed = arith.muli %old, %prime : i32
		` + strings.ReplaceAll(ops, "AT", at) + `
		%new = arith.addi %mixed, %term : i32
		affine.store %new, %hash[] : memref<i32>
	` + strings.Repeat("}", len(o)+1) + "\n"
}

// randomGeneric returns a program that prints a hash of what one op computes. Its floats are small integers, and so exact.
func randomGeneric(r *rand.Rand) string {
	var sizes []int
	var iterators []string
	operands := make([]operand, 3)
	for points := 1; len(sizes) < 4 && points < 400; points *= sizes[len(sizes)-1] {
		loop, reduces := len(sizes), r.IntN(3) == 0
		sizes = append(sizes, []int{1, 3, 7, 16, 33, 70, 150}[r.IntN(7)])
		iterators = append(iterators, map[bool]string{true: `"reduction"`, false: `"parallel"`}[reduces])
		for i, has := range [...]bool{true, r.IntN(3) > 0, !reduces} {
			if has {
				operands[i] = append(operands[i], loop)
			}
		}
	}
	moved := operands[r.IntN(3)]
	if r.IntN(3) == 0 {
		r.Shuffle(len(moved), func(i, j int) { moved[i], moved[j] = moved[j], moved[i] })
	}
	size, loops := []string{"SIZEx", "?x"}[r.IntN(2)], operand([]int{0, 1, 2, 3}[:len(sizes)])
	names := func(o operand) string { return strings.TrimSuffix(o.list("dLOOP,", sizes), ",") }
	var types, maps []any
	var setUp, static string
	for i, o := range operands {
		static = "memref<" + o.list("SIZEx", sizes) + "f32>"
		types = append(types, "memref<"+o.list(size, sizes)+"f32>")
		maps = append(maps, fmt.Sprintf("affine_map<(%s) -> (%s)>", names(loops), names(o)))
		setUp += fmt.Sprintf("%%s%d = memref.alloc() : %s\n%%m%[1]d = memref.cast %%s%[1]d : %[2]s to %s\n", i, static, types[i]) +
			o.each(fmt.Sprintf(`%%term = arith.shrsi %%mixed, %%most : i32
				%%x = arith.sitofp %%term : i32 to f32
				affine.store %%x, %%s%d[AT] : %s`, i, static), sizes)
	}
	kernel := fmt.Sprintf("func.func @kernel(%%a: %s, %%b: %s, %%c: %s) {\n", types...) +
		fmt.Sprintf("linalg.generic {indexing_maps = [%s, %s, %s], ", maps...) +
		fmt.Sprintf("iterator_types = [%s]} ", strings.Join(iterators, ",")) +
		fmt.Sprintf("ins(%%a, %%b : %s, %s) outs(%%c : %s)", types...) + fmt.Sprintf(` {
		^bb0(%%x: f32, %%y: f32, %%old: f32):
			%%term = arith.%s %%x, %%y : f32
			%%new = arith.%s %%old, %%term : f32
			linalg.yield %%new : f32
		}
		return }`, []string{"mulf", "subf"}[r.IntN(2)], []string{"addf", "addf", "maximumf"}[r.IntN(3)])
	return kernel + `func.func @main() {
		%hash = memref.alloca() : memref<i32>
		%prime = arith.constant 16777619 : i32
		%most = arith.constant 30 : i32
		affine.store %prime, %hash[] : memref<i32>
		` + setUp + fmt.Sprintf("call @kernel(%%m0, %%m1, %%m2) : (%s, %s, %s) -> ()\n", types...) +
		operands[2].each("%x = affine.load %s2[AT] : "+static+"\n%term = arith.fptosi %x : f32 to i32", sizes) + `
		%result = affine.load %hash[] : memref<i32>
		vector.print %result : i32
		return }`
}

func TestRandomGenericsKeepTheirResults(t *testing.T) {
	for seed := range uint64(100) {
		program := randomGeneric(rand.New(rand.NewPCG(seed, 0)))
		if got, want := clitest.Run(t, program, "-O"), clitest.Run(t, program, "--engine=interp"); got != want {
			t.Fatalf("-O prints %s in place of %s\n%s", got, want, program)
		}
	}
}
