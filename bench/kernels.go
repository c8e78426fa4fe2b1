package main

import (
	"embed"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

//go:embed kernels/*.mlir
var kernelFiles embed.FS

// A kernel is a function named @kernel whose arguments are buffers of floats with static shapes.
type kernel struct{ name, text string }

func kernels() (all []kernel) {
	files, _ := kernelFiles.ReadDir("kernels")
	for _, file := range files {
		text, _ := kernelFiles.ReadFile("kernels/" + file.Name())
		all = append(all, kernel{strings.TrimSuffix(file.Name(), ".mlir"), string(text)})
	}
	return all
}

// A buffer is an argument of a kernel.
type buffer struct{ typ, elem, loops, indices, ends, position string }

func (k kernel) buffers() (buffers []buffer) {
	_, signature, _ := strings.Cut(k.text, "@kernel(")
	signature, _, _ = strings.Cut(signature, ")")
	for _, match := range regexp.MustCompile(`memref<([\dx]+)x(f\d+)>`).FindAllStringSubmatch(signature, -1) {
		b, position := buffer{typ: match[0], elem: match[2]}, "0"
		var indices, dims []string
		for i, size := range strings.Split(match[1], "x") {
			indices, dims = append(indices, fmt.Sprintf("%%i%d", i)), append(dims, fmt.Sprint("d", i))
			b.loops += fmt.Sprintf("affine.for %s = 0 to %s {\n", indices[i], size)
			position = fmt.Sprintf("(%s) * %s + %s", position, size, dims[i])
		}
		b.indices, b.ends = strings.Join(indices, ", "), strings.Repeat("}\n", len(indices))
		b.position = fmt.Sprintf("affine.apply affine_map<(%s) -> ((%s) mod 13 + 1)>(%s)",
			strings.Join(dims, ", "), position, b.indices)
		buffers = append(buffers, b)
	}
	return buffers
}

// The parts of a program, for each buffer. Element p starts as (p mod 13 + 1) / 16, and has that weight in the checksum.
const (
	weight = `LOOPS %whole = POSITION
  %int = arith.index_cast %whole : index to i32
  %float = arith.sitofp %int : i32 to ELEM
  %sixteenth = arith.constant 0.0625 : ELEM
  %weight = arith.mulf %float, %sixteenth : ELEM
`
	fill     = "NAME = memref.alloc() {alignment = 64} : TYPE\n" + weight + "affine.store %weight, NAME[INDICES] : TYPE\nENDS"
	checksum = weight + `  %x = affine.load NAME[INDICES] : TYPE
  %term = arith.mulf %x, %weight : ELEM
  %wide = arith.WIDEN %term : ELEM to f64
  %old = affine.load %sum[] : memref<f64>
  %new = arith.addf %old, %wide : f64
  affine.store %new, %sum[] : memref<f64>
ENDS`
)

// program adds a main function that calls the kernel some times. It prints the seconds of each call, then a checksum.
func (k kernel) program(calls int) string {
	var names, types []string
	var fills, sums string
	for i, b := range k.buffers() {
		names, types = append(names, fmt.Sprintf("%%b%d", i)), append(types, b.typ)
		widen := map[string]string{"f32": "extf", "f64": "bitcast"}[b.elem]
		parts := strings.NewReplacer("NAME", names[i], "TYPE", b.typ, "ELEM", b.elem, "LOOPS", b.loops, "ENDS", b.ends,
			"INDICES", b.indices, "POSITION", b.position, "WIDEN", widen)
		fills, sums = fills+parts.Replace(fill), sums+parts.Replace(checksum)
	}
	return k.text + fmt.Sprintf(`
func.func private @rtclock() -> f64
func.func @main() {
%s
  affine.for %%call = 0 to %d {
    %%start = func.call @rtclock() : () -> f64
    func.call @kernel(%s) : (%s) -> ()
    %%end = func.call @rtclock() : () -> f64
    %%seconds = arith.subf %%end, %%start : f64
    vector.print %%seconds : f64
  }
  %%sum = memref.alloca() : memref<f64>
  %%zero = arith.constant 0.0 : f64
  affine.store %%zero, %%sum[] : memref<f64>
%s
  %%total = affine.load %%sum[] : memref<f64>
  vector.print %%total : f64
  return
}`, fills, calls, strings.Join(names, ", "), strings.Join(types, ", "), sums)
}

// compare runs commands that print as program says, and returns the best time of each if their checksums agree.
func (b *bench) compare(lines ...string) (best []float64, err error) {
	const tolerance, tooFast = 1e-4, 1e-5
	var want float64
	for i, line := range lines {
		out, _, err := b.shell(line)
		if err != nil {
			return nil, err
		}
		var numbers []float64
		for field := range strings.FieldsSeq(out) {
			x, _ := strconv.ParseFloat(field, 64)
			numbers = append(numbers, x)
		}
		last := len(numbers) - 1
		if last < 1 {
			return nil, fmt.Errorf("%s printed %q", line, out)
		}
		if i == 0 {
			want = numbers[last]
		}
		if !(math.Abs(numbers[last]-want) <= tolerance*math.Abs(want)) {
			return nil, fmt.Errorf("%s gives the checksum %g, but %s gives %g", lines[0], want, line, numbers[last])
		}
		best = append(best, slices.Min(numbers[:last]))
		if best[i] < tooFast {
			return nil, fmt.Errorf("%s did its work outside the part that is timed", line)
		}
	}
	return best, nil
}

// kernelTimes compares generated code with upstream's lowering under LLVM -O3:
// first with -O, and then with both back ends given the same module.
func (b *bench) kernelTimes() error {
	runner := "mlir-runner -O3 --entry-point-result=void --shared-libs=" + b.llvm + "/lib/libmlir_c_runner_utils.so"
	var times [][]float64
	for _, k := range kernels() {
		file, err := b.write(k.name+".mlir", k.program(*rounds))
		if err != nil {
			return err
		}
		lowered := fmt.Sprintf("mlir-opt %s %s | ", file, lowering)
		best, err := b.compare(*irscope+" run -O "+file, lowered+*irscope+" run", lowered+runner)
		if err != nil {
			return err
		}
		times = append(times, best)
	}
	for column, title := range [...]string{"Generated code, with -O", "Generated code, back end alone"} {
		t := newTable(title, "LLVM -O3")
		for i, k := range kernels() {
			t.row(k.name, times[i][column], times[i][2])
		}
		t.end()
	}
	return nil
}
