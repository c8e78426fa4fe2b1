package soak

import (
	"fmt"
	"strconv"
	"strings"
)

type kind string

const (
	scalar kind = ""
	vector kind = "vector"
	tensor kind = "tensor"
	memref kind = "memref"
)

const (
	maxRank = 6
	unknown = -1 // a size, stride or offset that is written as ?
)

// A typ is a type, with the sizes that its values really have. Types compare with ==.
type typ struct {
	kind   kind
	elem   string
	rank   int
	sizes  [maxRank]int
	hidden [maxRank]bool // the size is written as ?

	// A memref that is not strided has the identity layout.
	strided bool
	strides [maxRank]int
	offset  int
}

var (
	indexType = typ{elem: "index"}
	boolType  = typ{elem: "i1"}
	wordType  = typ{elem: "i64"}
)

func shaped(k kind, elem string, sizes ...int) typ {
	t := typ{kind: k, elem: elem, rank: len(sizes)}
	copy(t.sizes[:], sizes)
	return t
}

func (t typ) shape() []int   { return t.sizes[:t.rank] }
func (t typ) element() typ   { return typ{elem: t.elem} }
func (t typ) isFloat() bool  { return t.elem[0] != 'i' }
func (t typ) isStatic() bool { return t.hidden == [maxRank]bool{} }
func (t typ) static() typ    { return shaped(t.kind, t.elem, t.shape()...) }

func (t typ) of(elem string) typ {
	t.elem = elem
	return t
}

func (t typ) count() int {
	count := 1
	for _, size := range t.shape() {
		count *= size
	}
	return count
}

// width returns the bits of an element.
func (t typ) width() int {
	if t.elem == "index" {
		return 64
	}
	width, _ := strconv.Atoi(strings.TrimLeft(t.elem, "ibf"))
	return width
}

// maxLanes keeps vectors within the back end's limit on the bits of packed lanes.
func maxLanes(elem string) int {
	if elem == "i65" {
		return 7
	}
	return 32
}

// stated returns a size as the type gives it.
func (t typ) stated(dim int) int {
	if t.hidden[dim] {
		return unknown
	}
	return t.sizes[dim]
}

// withStrides spells out the layout of a memref.
func (t typ) withStrides() typ {
	if t.strided {
		return t
	}
	t.strided = true
	for dim, stride := t.rank-1, 1; dim >= 0; dim-- {
		t.strides[dim], stride = stride, times(stride, t.stated(dim))
	}
	return t
}

func (t typ) hasContiguousRows() bool { return t.rank > 0 && t.withStrides().strides[t.rank-1] == 1 }

func times(x, y int) int {
	if x != 0 && y != 0 && (x == unknown || y == unknown) {
		return unknown
	}
	return x * y
}

func plus(x, y int) int {
	if x == unknown || y == unknown {
		return unknown
	}
	return x + y
}

func spell(n int) string {
	if n == unknown {
		return "?"
	}
	return strconv.Itoa(n)
}

func (t typ) String() string {
	if t.kind == scalar {
		return t.elem
	}
	text := string(t.kind) + "<"
	for dim := range t.rank {
		text += spell(t.stated(dim)) + "x"
	}
	text += t.elem
	if t.strided {
		text += fmt.Sprintf(", strided<[%s], offset: %s>", list(each(t.strides[:t.rank], spell)), spell(t.offset))
	}
	return text + ">"
}

// A value is an SSA value, with what the generator knows of it.
type value struct {
	name string
	t    typ

	// A counter is an index that stays between low and high. Affine maps may use it if it is a dimension.
	isCounter, isDimension bool
	low, high              int

	// Buffers with different homes don't overlap; one without a home may overlap any. A tangled one may overlap itself.
	home    int
	tangled bool
	// The memory of a buffer lasts as long as the region of this depth does.
	depth int
}

func (v value) String() string { return v.name }
func (v value) typed() string  { return v.name + " : " + v.t.String() }

func (v value) mayOverlap(other value) bool {
	return v.t.kind == memref && other.t.kind == memref && (v.home == 0 || other.home == 0 || v.home == other.home)
}

func typesOf(values []value) []typ { return each(values, func(v value) typ { return v.t }) }

// typedList writes values as terminators and branches take them.
func typedList(values []value) string {
	if len(values) == 0 {
		return ""
	}
	return list(values) + " : " + list(typesOf(values))
}

// declared writes values as the arguments of a block or function.
func declared(values []value) string { return list(each(values, value.typed)) }

func list[T any](items []T) string {
	return strings.Join(each(items, func(item T) string { return fmt.Sprint(item) }), ", ")
}

func each[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
