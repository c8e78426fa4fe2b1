package codegen

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const bufferLength = 512

// A place is an element of a buffer, at a position that is linear in two loop counters.
type place struct{ buffer, perI, perJ, offset int }

// An update is to = x + y, x * y or, by way of a branch, max(x, y).
type update struct {
	to, x, y place
	op       string
}

// A nest is two loops of updates on three buffers, which may overlap.
type nest struct {
	updates       []update
	globals       [3]int // that each buffer lies in
	starts        [3]int
	rows, columns int
	sums          bool // it also adds up what it stores
	inlined       bool // the kernel then knows its buffers and sizes
}

func randomNest(seed uint64) nest {
	r := rand.New(rand.NewPCG(seed, 1))
	n := nest{rows: r.IntN(4), columns: r.IntN(70) >> r.IntN(2) >> r.IntN(3), sums: r.IntN(3) == 0, inlined: r.IntN(2) == 0}
	for i := range n.starts {
		n.globals[i], n.starts[i] = []int{i, i, 0}[r.IntN(3)], 150+r.IntN(20)
	}
	perJ := []int{1, 1, 1, 1, 1, 1, 1, 0, 0, -1, 2, 3, 4}
	somewhere := func() place {
		return place{r.IntN(3), []int{0, 1, 20}[r.IntN(3)], perJ[r.IntN(len(perJ))], r.IntN(3) - 1}
	}
	for range 1 + r.IntN(3) {
		u := update{somewhere(), somewhere(), somewhere(), []string{"add", "add", "mul", "max"}[r.IntN(4)]}
		if r.IntN(3) == 0 {
			u.x = u.to
			u.x.offset -= r.IntN(2) * u.to.perJ
		}
		n.updates = append(n.updates, u)
	}
	switch to := n.updates[0].to; r.IntN(9) {
	case 0, 1:
		n.fillRecords(r.Perm(len(n.updates)))
	case 2, 3: // a running maximum
		to.perJ = 0
		n.rows, n.columns, n.sums = max(n.rows, 1), max(n.columns, 21), false
		operands, first := [...]place{to, somewhere()}, r.IntN(2)
		n.updates = []update{{to, operands[first], operands[1-first], "max"}}
	}
	return n
}

// fillRecords makes the updates store the fields of records, in some order, mostly from other buffers.
func (n *nest) fillRecords(fields []int) {
	n.rows, n.columns = max(n.rows, 1), max(n.columns, 21)
	for i := range n.updates {
		u := &n.updates[i]
		u.to, u.x.buffer, u.y.buffer = place{2, 20, len(fields), fields[i]}, 0, 1
	}
}

// checksum runs the nest in Go.
func (n nest) checksum() (sum int32) {
	var memory [3][bufferLength]int32
	for g := range memory {
		for i := range memory[g] {
			memory[g][i] = int32((i + g) * 7919 % 1001)
		}
	}
	for i := range n.rows {
		for j := range n.columns {
			at := func(p place) *int32 {
				return &memory[n.globals[p.buffer]][n.starts[p.buffer]+p.perI*i+p.perJ*j+p.offset]
			}
			for _, u := range n.updates {
				x, y := *at(u.x), *at(u.y)
				*at(u.to) = map[string]int32{"add": x + y, "mul": x * y, "max": max(x, y)}[u.op]
				if n.sums && u == n.updates[0] {
					sum += *at(u.to)
				}
			}
		}
	}
	for g := range memory {
		for _, x := range memory[g] {
			sum = sum*31 + x
		}
	}
	return sum
}

func (n nest) body() string {
	var text strings.Builder
	address := func(name string, p place) {
		fmt.Fprintf(&text, `
  %%N_i = llvm.getelementptr %%b%d[%%i] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<%d x i32>
  %%N_k = llvm.mlir.constant(%d) : i64
  %%N_j = llvm.mul %%j, %%N_k : i64
  %%N_ij = llvm.getelementptr %%N_i[%%N_j] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %%N_at = llvm.getelementptr %%N_ij[%d] : (!llvm.ptr) -> !llvm.ptr, i32`, p.buffer, p.perI, p.perJ, p.offset)
		named := strings.ReplaceAll(text.String(), "%N", name)
		text.Reset()
		text.WriteString(named)
	}
	total := "%sum"
	for k, u := range n.updates {
		for i, p := range []place{u.x, u.y, u.to} {
			address(fmt.Sprintf("%%%c%d", 'x'+i, k), p)
		}
		compute := "%zK = llvm." + u.op + " %xK, %yK : i32"
		if u.op == "max" {
			compute = `%lessK = llvm.icmp "slt" %xK, %yK : i32
  llvm.cond_br %lessK, ^maxK(%yK : i32), ^maxK(%xK : i32)
^maxK(%zK: i32):`
		}
		if n.sums && u == n.updates[0] {
			compute = compute + "\n  %totalK = llvm.add " + total + ", %zK : i32"
			total = fmt.Sprintf("%%total%d", k)
		}
		text.WriteString(strings.ReplaceAll(`
  %xK = llvm.load %xK_at : !llvm.ptr -> i32
  %yK = llvm.load %yK_at : !llvm.ptr -> i32
  `+compute+`
  llvm.store %zK, %zK_at : i32, !llvm.ptr`, "K", fmt.Sprint(k)))
	}
	return text.String() + "\n  %next_j = llvm.add %j, %one : i64\n  llvm.br ^column(%next_j, " + total + " : i64, i32)"
}

func (n nest) source() string {
	var globals, buffers, folds strings.Builder
	for g := range 3 {
		var values []string
		for i := range bufferLength {
			values = append(values, fmt.Sprint((i+g)*7919%1001))
		}
		fmt.Fprintf(&globals, "llvm.mlir.global @g%d(dense<[%s]> : tensor<%dxi32>) : !llvm.array<%[3]d x i32>\n",
			g, strings.Join(values, ", "), bufferLength)
		fmt.Fprintf(&buffers, "  %%a%d = llvm.mlir.addressof @g%d : !llvm.ptr\n", g, n.globals[g])
		fmt.Fprintf(&buffers, "  %%b%d = llvm.getelementptr %%a%[1]d[%d] : (!llvm.ptr) -> !llvm.ptr, i32\n", g,
			n.starts[g])
		fmt.Fprintf(&folds, "  %%g%d = llvm.mlir.addressof @g%[1]d : !llvm.ptr\n", g)
		fmt.Fprintf(&folds, "  %%s%d = llvm.call @fold(%%g%d, %%s%[2]d) : (!llvm.ptr, i32) -> i32\n", g+1, g)
	}
	attributes := map[bool]string{false: "attributes {no_inline}"}[n.inlined]
	return globals.String() + `
llvm.func @printI64(i64)
llvm.func @kernel(%b0: !llvm.ptr, %b1: !llvm.ptr, %b2: !llvm.ptr, %rows: i64, %columns: i64) -> i32 ` + attributes + ` {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %none = llvm.mlir.constant(0 : i32) : i32
  llvm.br ^row(%zero, %none : i64, i32)
^row(%i: i64, %so_far: i32):
  %more_rows = llvm.icmp "slt" %i, %rows : i64
  llvm.cond_br %more_rows, ^column(%zero, %so_far : i64, i32), ^done
^column(%j: i64, %sum: i32):
  %more = llvm.icmp "slt" %j, %columns : i64
  llvm.cond_br %more, ^body, ^end_row
^body:` + n.body() + `
^end_row:
  %next_i = llvm.add %i, %one : i64
  llvm.br ^row(%next_i, %sum : i64, i32)
^done:
  llvm.return %so_far : i32
}
llvm.func @fold(%data: !llvm.ptr, %start: i32) -> i32 {
  %factor = llvm.mlir.constant(31 : i32) : i32
  %end = llvm.getelementptr %data[` + fmt.Sprint(bufferLength) + `] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.br ^loop(%data, %start : !llvm.ptr, i32)
^loop(%at: !llvm.ptr, %sum: i32):
  %x = llvm.load %at : !llvm.ptr -> i32
  %scaled = llvm.mul %sum, %factor : i32
  %total = llvm.add %scaled, %x : i32
  %next = llvm.getelementptr %at[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %last = llvm.icmp "eq" %next, %end : !llvm.ptr
  llvm.cond_br %last, ^done, ^loop(%next, %total : !llvm.ptr, i32)
^done:
  llvm.return %total : i32
}
llvm.func @main() {
` + buffers.String() + fmt.Sprintf(`
  %%rows = llvm.mlir.constant(%d) : i64
  %%columns = llvm.mlir.constant(%d) : i64`, n.rows, n.columns) + `
  %s0 = llvm.call @kernel(%b0, %b1, %b2, %rows, %columns) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64) -> i32
` + folds.String() + `
  %wide = llvm.sext %s3 : i32 to i64
  llvm.call @printI64(%wide) : (i64) -> ()
  llvm.return
}`
}

// TestRandomLoops checks that no optimization of loops or memory changes what overlapping buffers end up with.
func TestRandomLoops(t *testing.T) {
	onEachTarget(t, func(t *testing.T, r runner) {
		for seed := *firstSeed; seed < *firstSeed+2**programs; seed++ {
			n := randomNest(seed)
			r.vectorize = seed%4 != 0
			if got, err := r.run(t, n.source(), RunOptions{}); err != nil || got != fmt.Sprint(n.checksum()) {
				t.Fatalf("seed %d: got %s, %v; want %d for %+v", seed, got, err, n.checksum(), n)
			}
		}
	})
}

// TestDeepNest runs a nest that is deeper than the loops that passes see. Every tenth loop makes two passes.
func TestDeepNest(t *testing.T) {
	const depth = 70
	text := `llvm.func @printI64(i64)
llvm.mlir.global @count(0 : i64) : i64
llvm.func @main() {
  %n0 = llvm.mlir.constant(0) : i64
  %n1 = llvm.mlir.constant(1) : i64
  %n2 = llvm.mlir.constant(2) : i64
  %count = llvm.mlir.addressof @count : !llvm.ptr
`
	for i := range depth {
		text += fmt.Sprintf("  llvm.br ^loop%d(%%n0 : i64)\n^loop%[1]d(%%i%[1]d: i64):\n", i)
	}
	text += `%old = llvm.load %count : !llvm.ptr -> i64
  %new = llvm.add %old, %n1 : i64
  llvm.store %new, %count : i64, !llvm.ptr`
	for i := depth - 1; i >= 0; i-- {
		text += fmt.Sprintf(`
  %%next%d = llvm.add %%i%[1]d, %%n1 : i64
  %%more%[1]d = llvm.icmp "slt" %%next%[1]d, %%n%[2]d : i64
  llvm.cond_br %%more%[1]d, ^loop%[1]d(%%next%[1]d : i64), ^after%[1]d
^after%[1]d:`, i, 1+i%10/9)
	}
	text += "llvm.call @printI64(%new) : (i64) -> ()\nllvm.return\n}"
	onEachTarget(t, func(t *testing.T, r runner) {
		if got, err := r.run(t, text, RunOptions{}); err != nil || got != "128" {
			t.Errorf("got %s, %v; want 128", got, err)
		}
	})
}
