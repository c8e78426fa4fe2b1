package vector_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/shapes"
)

// A value is a vector of i32 in a random program, or a scalar if its shape is nil.
type value struct {
	name  string
	shape []int64
}

func typeOf(shape []int64, elem string) string {
	if len(shape) == 0 {
		return elem
	}
	return "vector<" + join(shape, "%dx", "") + elem + ">"
}

func (v value) String() string { return v.name }
func (v value) t() string      { return typeOf(v.shape, "i32") }

func join[T any](list []T, format, separator string) string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = fmt.Sprintf(format, item)
	}
	return strings.Join(texts, separator)
}

func list[T any](items []T) string { return join(items, "%v", ", ") }

// affineMap returns the map that picks dimensions, with 0 for each -1.
func affineMap(dims int, picked []int64) string {
	results := strings.ReplaceAll(join(picked, "d%d", ", "), "d-1", "0")
	return fmt.Sprintf("affine_map<(%s) -> (%s)>", join(shapes.Iota(0, dims), "d%d", ", "), results)
}

// A generator writes a function of random vector ops, most of which feed the next.
type generator struct {
	*rand.Rand
	text   strings.Builder
	names  int
	values []value
	tensor string // the latest version of one that starts as the buffer does
}

const (
	bufferType = "memref<5x?x6xi32>"
	tensorType = "tensor<5x?x6xi32>"
)

func (g *generator) emit(format string, args ...any) string {
	g.names++
	fmt.Fprintf(&g.text, "  %%v%d = "+format+"\n", append([]any{g.names}, args...)...)
	return fmt.Sprintf("%%v%d", g.names)
}

func (g *generator) define(shape []int64, format string, args ...any) value {
	v := value{g.emit(format, args...), shape}
	if len(shape) > 0 {
		g.values = append(g.values, v)
	}
	if g.IntN(3) > 0 {
		fmt.Fprintf(&g.text, "  vector.print %v : %s\n", v, v.t())
	}
	return v
}

func (g *generator) below(n int64) int64 { return g.Int64N(n) }
func (g *generator) coin() bool          { return g.IntN(2) == 0 }

func (g *generator) shape(rank int) (shape []int64) {
	for range rank {
		shape = append(shape, 1+g.below(4))
	}
	return shape
}

func (g *generator) permutation(n int) []int64 {
	return shapes.Select(shapes.Iota(0, int64(n)), g.Perm(n))
}

// index returns n as a constant, or as a value that no fold can see through.
func (g *generator) index(n int64) string {
	constant := g.emit("arith.constant %d : index", n)
	if g.coin() {
		return constant
	}
	return g.emit("arith.addi %s, %%zero : index", constant)
}

// any returns a recent vector.
func (g *generator) any() value {
	if len(g.values) == 0 || g.IntN(5) == 0 {
		return g.of(g.shape(1 + g.IntN(3)))
	}
	return g.values[max(len(g.values)-1-g.IntN(3), 0)]
}

// of returns a value of a given shape.
func (g *generator) of(shape []int64) value {
	if len(shape) == 0 {
		return value{name: g.emit("arith.index_cast %s : index to i32", g.index(g.below(9)))}
	}
	if i := slices.IndexFunc(g.values, func(v value) bool { return slices.Equal(v.shape, shape) }); i >= 0 && g.coin() {
		return g.values[i]
	}
	t, count := typeOf(shape, "i32"), shapes.Product(shape)
	flat, elements := typeOf([]int64{count}, "i32"), g.permutation(int(count))
	switch g.IntN(6) {
	case 0:
		return g.define(shape, "vector.shape_cast %s : %s to %s",
			g.emit("arith.constant dense<[%s]> : %s", list(elements), flat), flat, t)
	case 1:
		source := slices.Clone(shape[g.IntN(len(shape)+1):])
		if len(source) > 0 && g.coin() {
			source[g.IntN(len(source))] = 1
		}
		from := g.of(source)
		return g.define(shape, "vector.broadcast %v : %s to %s", from, from.t(), t)
	case 2:
		order := g.permutation(len(shape))
		from := g.of(shapes.Select(shape, shapes.Invert(order)))
		return g.define(shape, "vector.transpose %v, [%s] : %s to %s", from, list(order), from.t(), t)
	}
	return g.read(shape)
}

func (g *generator) mask(shape []int64) string {
	var bounds []string
	for _, size := range shape {
		bounds = append(bounds, g.index(size+1-g.below(3)))
	}
	return g.emit("vector.create_mask %s : %s", list(bounds), typeOf(shape, "i1"))
}

// masked defines a value by an op that may stand in a vector.mask.
func (g *generator) masked(shape, lanes []int64, format string, args ...any) value {
	if g.IntN(3) > 0 {
		return g.define(shape, format, args...)
	}
	return g.define(shape, "vector.mask %s { %s } : %s -> %s", g.mask(lanes), fmt.Sprintf(format, args...),
		typeOf(lanes, "i1"), typeOf(shape, "i32"))
}

// transfer returns the indices, mask and map of a transfer.
func (g *generator) transfer(shape []int64, broadcasts bool) (indices, rest string) {
	dims := g.permutation(3)[:len(shape)]
	if g.coin() {
		dims = shapes.Iota(int64(3-len(shape)), 3)
	}
	if broadcasts && g.IntN(3) == 0 {
		dims[g.IntN(len(dims))] = -1
	}
	var lanes []int64
	for dim := range int64(3) {
		if i := slices.Index(dims, dim); i >= 0 {
			lanes = append(lanes, shape[i])
		}
	}
	if lanes != nil && g.IntN(3) == 0 {
		rest = ", " + g.mask(lanes)
	}
	return list([]string{g.index(g.below(5)), g.index(g.below(4)), g.index(g.below(6))}),
		rest + " {permutation_map = " + affineMap(3, dims) + "}"
}

func (g *generator) read(shape []int64) value {
	base, t := "%buffer", bufferType
	if g.IntN(4) == 0 {
		base, t = g.tensor, tensorType
	}
	indices, rest := g.transfer(shape, true)
	return g.define(shape, "vector.transfer_read %s[%s], %%pad%s : %s, %s", base, indices, rest, t, typeOf(shape, "i32"))
}

func (g *generator) write(v value) {
	indices, rest := g.transfer(v.shape, false)
	if g.coin() {
		fmt.Fprintf(&g.text, "  vector.transfer_write %v, %%buffer[%s]%s : %s, %s\n", v, indices, rest, v.t(), bufferType)
		return
	}
	g.tensor = g.emit("vector.transfer_write %v, %s[%s]%s : %s, %s", v, g.tensor, indices, rest, v.t(), tensorType)
	g.define(v.shape, "vector.transfer_read %s[%s], %%pad%s : %s, %s", g.tensor, indices, rest, tensorType, v.t())
}

func (g *generator) position(shape []int64) (position []string) {
	for _, size := range shape {
		if g.IntN(4) == 0 {
			position = append(position, g.index(g.below(size)))
		} else {
			position = append(position, fmt.Sprint(g.below(size)))
		}
	}
	return position
}

func (g *generator) box(shape []int64) (offsets, sizes []int64) {
	for _, size := range shape {
		offset := g.below(size)
		offsets, sizes = append(offsets, offset), append(sizes, 1+g.below(size-offset))
	}
	return offsets, sizes
}

func (g *generator) kind() string { return []string{"add", "add", "mul", "maxsi", "xor"}[g.IntN(5)] }

func (g *generator) rearrange(v value) {
	rank := len(v.shape)
	depth := 1 + g.IntN(rank)
	ones := list(slices.Repeat([]int{1}, depth))
	switch g.IntN(7) {
	case 0:
		g.define(v.shape[depth:], "vector.extract %v[%s] : %s from %s", v, list(g.position(v.shape[:depth])),
			typeOf(v.shape[depth:], "i32"), v.t())
	case 1:
		part := g.of(v.shape[depth:])
		g.define(v.shape, "vector.insert %v, %v[%s] : %s into %s", part, v, list(g.position(v.shape[:depth])),
			part.t(), v.t())
	case 2:
		offsets, sizes := g.box(v.shape[:depth])
		shape := slices.Concat(sizes, v.shape[depth:])
		g.define(shape, "vector.extract_strided_slice %v {offsets = [%s], sizes = [%s], strides = [%s]} : %s to %s",
			v, list(offsets), list(sizes), ones, v.t(), typeOf(shape, "i32"))
	case 3:
		offsets, sizes := g.box(v.shape)
		part := g.of(sizes[rank-depth:])
		g.define(v.shape, "vector.insert_strided_slice %v, %v {offsets = [%s], strides = [%s]} : %s into %s", part, v,
			list(offsets), ones, part.t(), v.t())
	case 4:
		order := g.permutation(rank)
		shape := shapes.Select(v.shape, order)
		g.define(shape, "vector.transpose %v, [%s] : %s to %s", v, list(order), v.t(), typeOf(shape, "i32"))
	case 5:
		shape := shapes.Select(v.shape, g.Perm(rank))
		shape = append(shape[:depth-1], shapes.Product(shape[depth-1:]))
		g.define(shape, "vector.shape_cast %v : %s to %s", v, v.t(), typeOf(shape, "i32"))
	default:
		other, mask := g.of(v.shape), g.permutation(int(2 * v.shape[0]))[:v.shape[0]]
		g.define(v.shape, "vector.shuffle %v, %v [%s] : %s, %s", v, other, list(mask), v.t(), v.t())
	}
}

func (g *generator) reduce(v value) {
	dims, dropped := g.permutation(len(v.shape))[:1+g.IntN(len(v.shape))], make([]bool, len(v.shape))
	for _, dim := range dims {
		dropped[dim] = true
	}
	acc := g.of(shapes.Without(v.shape, dropped))
	if len(dims) == 1 && len(v.shape) > 1 && g.coin() {
		g.names++
		fmt.Fprintf(&g.text, "  %%s%d:2 = vector.scan <%s>, %v, %v {inclusive = %t, reduction_dim = %d} : %s, %s\n"+
			"  vector.print %%s%[1]d#0 : %[7]s\n",
			g.names, g.kind(), v, acc, g.coin(), dims[0], v.t(), acc.t())
		return
	}
	product := value{g.emit("arith.muli %v, %v : %s", v, g.of(v.shape), v.t()), v.shape}
	g.masked(acc.shape, v.shape, "vector.multi_reduction <%s>, %v, %v [%s] : %s to %s", g.kind(), product, acc,
		list(dims), v.t(), acc.t())
}

func (g *generator) contract() {
	sizes := g.shape(1 + g.IntN(3))
	var loops [3][]int64
	var iterators []string
	for loop, role := range g.Perm(len(sizes)) {
		iterator, operands := `"parallel"`, [][]int{{0, 2}, {1, 2}, {0, 2}, {1, 2}, {0, 1, 2}}[g.IntN(5)]
		if role == 0 || g.IntN(6) == 0 {
			iterator, operands = `"reduction"`, []int{0, 1}
		}
		for _, i := range operands {
			loops[i] = slices.Insert(loops[i], g.IntN(len(loops[i])+1), int64(loop))
		}
		iterators = append(iterators, iterator)
	}
	var operands []value
	var maps []string
	for _, picked := range loops {
		operands, maps = append(operands, g.of(shapes.Select(sizes, picked))), append(maps, affineMap(len(sizes), picked))
	}
	g.masked(operands[2].shape, sizes,
		"vector.contract {indexing_maps = [%s], iterator_types = [%s], kind = #vector.kind<%s>} %s : %s, %s into %s",
		list(maps), list(iterators), g.kind(), list(operands), operands[0].t(), operands[1].t(), operands[2].t())
}

const harness = `
func.func @main() {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %buffer = memref.alloc(%four) : memref<5x?x6xi32>
  affine.for %i = 0 to 120 {
    %at:3 = affine.delinearize_index %i into (5, 4, 6) : index, index, index
    %n = arith.index_cast %i : index to i32
    memref.store %n, %buffer[%at#0, %at#1, %at#2] : memref<5x?x6xi32>
  }
  %copy = memref.alloc(%four) : memref<5x?x6xi32>
  memref.copy %buffer, %copy : memref<5x?x6xi32> to memref<5x?x6xi32>
  %tensor = bufferization.to_tensor %copy restrict writable : memref<5x?x6xi32> to tensor<5x?x6xi32>
  call @test(%buffer, %tensor, %zero) : (memref<5x?x6xi32>, tensor<5x?x6xi32>, index) -> ()
  %pad = arith.constant 0 : i32
  %all = vector.transfer_read %buffer[%zero, %zero, %zero], %pad : memref<5x?x6xi32>, vector<5x4x6xi32>
  vector.print %all : vector<5x4x6xi32>
  return
}
`

func randomProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), tensor: "%tensor"}
	for range 8 {
		switch g.IntN(8) {
		case 0:
			g.write(g.any())
		case 1:
			g.reduce(g.any())
		case 2:
			g.contract()
		default:
			g.rearrange(g.any())
		}
	}
	return fmt.Sprintf("func.func @test(%%buffer: %s, %%tensor: %s, %%zero: index) {\n"+
		"  %%pad = arith.constant -7 : i32\n%s  return\n}",
		bufferType, tensorType, &g.text) + harness
}
