package shapes

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// Statics returns known numbers as a list of mixed entries.
func Statics(list []int64) []ir.Mixed { return ir.JoinMixed(list, nil) }

// Repeat returns a list in which each entry is n.
func Repeat(n int64, count int) []ir.Mixed { return slices.Repeat([]ir.Mixed{ir.Static(n)}, count) }

// Mix returns values as mixed entries, with constants as such.
func Mix(values []*ir.Value) []ir.Mixed {
	list := make([]ir.Mixed, len(values))
	for i, v := range values {
		list[i] = ir.MixedOf(v)
	}
	return list
}

// Values is like [Mix], but keeps constants as values too.
func Values(values []*ir.Value) []ir.Mixed {
	return ir.JoinMixed(slices.Repeat([]int64{ir.Dynamic}, len(values)), values)
}

// StaticOf returns the shape that sizes give a type: ? for each value.
func StaticOf(sizes []ir.Mixed) []int64 {
	static, _ := ir.SplitMixed(sizes)
	return static
}

// Same reports whether two entries are known to be equal.
func Same(a, b ir.Mixed) bool {
	n, known := a.Int()
	return a == b || known && b.IsInt(n)
}

// AllAre reports whether each entry is known to be n.
func AllAre(list []ir.Mixed, n int64) bool {
	return !slices.ContainsFunc(list, func(m ir.Mixed) bool { return !m.IsInt(n) })
}

// FoldConstants turns the values of a list that are constants of at least
// least into static entries, and reports whether there were any.
func FoldConstants(list []ir.Mixed, least int64) (changed bool) {
	for i, m := range list {
		if n, known := m.Int(); known && m.Value != nil && n >= least && n != ir.Dynamic {
			list[i], changed = ir.Static(n), true
		}
	}
	return changed
}
