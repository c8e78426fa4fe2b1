package rewrite

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
)

// A TypeConverter says how a conversion changes types.
type TypeConverter struct {
	// Convert returns the type that stands for t, or nil if there is none.
	Convert func(t ir.Type) ir.Type
	// Expand, if set, takes precedence, for types that become none or several.
	Expand func(t ir.Type) (types []ir.Type, ok bool)
	// Materialize, if set, builds real ops for each cast that is left at the
	// end, in either direction. Returning nil is an error.
	Materialize func(b *ir.Builder, inputs []*ir.Value, types []ir.Type) []*ir.Value
}

type typeCache struct {
	converter *TypeConverter
	converted map[ir.Type]ir.Type
}

// ConvertType returns the type that stands for t in the running conversion, or nil.
func (rw *Rewriter) ConvertType(t ir.Type) ir.Type {
	if rw.conversion == nil || rw.conversion.Types == nil {
		return t
	}
	converter, cache := rw.conversion.Types, &rw.typeCache
	if cache.converter != converter {
		*cache = typeCache{converter, map[ir.Type]ir.Type{}}
	}
	converted, known := cache.converted[t]
	if !known {
		converted = converter.Convert(t)
		cache.converted[t] = converted
	}
	return converted
}

// ConvertTypes returns the converted type of each value. If one has no conversion, it declines.
func (rw *Rewriter) ConvertTypes(values []*ir.Value) (types []ir.Type, ok bool) {
	types = make([]ir.Type, len(values))
	for i, v := range values {
		types[i] = rw.ConvertType(v.Type())
		if types[i] == nil {
			return nil, rw.DeclineAt(v, "the type %v has no conversion", v.Type())
		}
	}
	return types, true
}

// ExpandType returns the types, of any number, that stand for t in the running conversion.
func (rw *Rewriter) ExpandType(t ir.Type) (types []ir.Type, ok bool) {
	if converter := rw.conversion.Types; converter != nil && converter.Expand != nil {
		if types, ok := converter.Expand(t); ok {
			return types, true
		}
	}
	converted := rw.ConvertType(t)
	return []ir.Type{converted}, converted != nil
}

// ReconcileCasts removes those of the given casts that are unused, or that end
// a chain of casts at the types that it started from.
func ReconcileCasts(rw *Rewriter, casts []*ir.Op) {
	for _, op := range casts {
		op.Mark = castMark
	}
	for _, op := range casts {
		if op.Block() != nil && !op.Unused() {
			bypassChain(rw, op, len(casts))
		}
	}
	eraseUnusedCasts(rw, slices.Clone(casts))
	for _, op := range casts {
		op.Mark = 0
	}
}

// bypassChain gives the uses of a cast to the nearest values up its chain that have the types of its results.
func bypassChain(rw *Rewriter, cast *ir.Op, maxLength int) {
	// A chain can loop only in a graph region; its length bounds the search.
	for link, steps := cast, 0; link != nil && steps <= maxLength; steps++ {
		if ir.SameTypes(link.Operands(), cast.Results()) && link.Operand(0).Op() != cast {
			for i, v := range slices.Clone(link.Operands()) {
				rw.ReplaceUses(cast.Result(i), v)
			}
			return
		}
		link = builtin.CastOp{Op: link}.Source()
	}
}

// eraseUnusedCasts erases those that are unused, and then the marked ones that only they used.
func eraseUnusedCasts(rw *Rewriter, pending []*ir.Op) {
	for len(pending) > 0 {
		op := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if op.Block() == nil || !op.Unused() {
			continue
		}
		rw.Erase(op)
		for _, input := range op.Operands() {
			if source := input.Op(); source != nil && source.Mark == castMark {
				pending = append(pending, source)
			}
		}
	}
}

func (c *conversion) materializeCasts() error {
	if c.Types == nil || c.Types.Materialize == nil {
		return nil
	}
	for _, cast := range c.casts {
		if cast.Block() == nil {
			continue
		}
		c.rw.At, c.rw.Loc = ir.Before(cast), cast.Loc
		from, to := ir.TypesOf(cast.Operands()), ir.TypesOf(cast.Results())
		values := c.Types.Materialize(&c.rw.Builder, cast.Operands(), to)
		if values == nil {
			return cast.Diagnose(ir.Error, "a value of %v is still needed as %v, and this conversion has no op for that", from, to)
		}
		for i, v := range values {
			c.rw.ReplaceUses(cast.Result(i), v)
		}
		c.rw.Erase(cast)
	}
	return nil
}
