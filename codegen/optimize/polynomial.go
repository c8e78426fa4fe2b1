package optimize

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Addresses are sums of products, such as base + 8*n*i + 8*j + 16. Seen as
// polynomials they can be compared and regrouped, whatever order the lowering
// computed them in. All of this is exact in arithmetic that wraps.

const (
	maxFactors = 3
	maxTerms   = 12
)

// A product is a list of values in the order of their IDs, padded with nils.
type product [maxFactors]*mir.Value

type term struct {
	coefficient int64
	factors     product
}

// A polynomial is a sum of terms that have different factors, in a fixed order.
type polynomial []term

func (p product) list() []*mir.Value {
	if n := slices.Index(p[:], nil); n >= 0 {
		return p[:n]
	}
	return p[:]
}

func byID(a, b *mir.Value) int { return cmp.Compare(a.ID, b.ID) }

func productOf(factors []*mir.Value) (p product) {
	slices.SortFunc(factors, byID)
	copy(p[:], factors)
	return p
}

// depth returns the depth of the innermost loop that changes the product.
func (p product) depth() (depth int) {
	for _, factor := range p.list() {
		depth = max(depth, factor.Block.Depth())
	}
	return depth
}

// normalize sorts the terms and merges those with the same factors.
func (p polynomial) normalize() polynomial {
	slices.SortFunc(p, func(a, b term) int { return slices.CompareFunc(a.factors.list(), b.factors.list(), byID) })
	merged := p[:0]
	for _, t := range p {
		if n := len(merged) - 1; n >= 0 && merged[n].factors == t.factors {
			merged[n].coefficient += t.coefficient
		} else {
			merged = append(merged, t)
		}
	}
	return slices.DeleteFunc(merged, func(t term) bool { return t.coefficient == 0 })
}

// plus returns p + scale*q.
func (p polynomial) plus(scale int64, q polynomial) polynomial {
	sum := append(make(polynomial, 0, len(p)+len(q)), p...)
	for _, t := range q {
		sum = append(sum, term{scale * t.coefficient, t.factors})
	}
	return sum.normalize()
}

// times returns p*q, and false if a term would have too many factors.
func (p polynomial) times(q polynomial) (polynomial, bool) {
	result := make(polynomial, 0, len(p)*len(q))
	for _, a := range p {
		for _, b := range q {
			var room [2 * maxFactors]*mir.Value
			factors := append(append(room[:0], a.factors.list()...), b.factors.list()...)
			if len(factors) > maxFactors {
				return nil, false
			}
			result = append(result, term{a.coefficient * b.coefficient, productOf(factors)})
		}
	}
	return result.normalize(), true
}

// splitConstant returns the terms that have factors, and the one that has none.
func (p polynomial) splitConstant() (polynomial, int64) {
	if len(p) > 0 && p[0].factors[0] == nil {
		return p[1:], p[0].coefficient
	}
	return p, 0
}

// linearIn returns p as base + stride*x, where the loop changes neither part.
func (p polynomial) linearIn(l *mir.Loop, x *mir.Value) (base, stride polynomial, ok bool) {
	for _, t := range p {
		factors := t.factors.list()
		if i := slices.Index(factors, x); i >= 0 {
			factors = slices.Delete(factors, i, i+1)
			stride = append(stride, term{t.coefficient, productOf(factors)})
		} else {
			base = append(base, t)
		}
		if !isInvariant(l, factors...) {
			return nil, nil, false
		}
	}
	return base, stride.normalize(), true
}

// emit computes p from its slowest terms to its fastest, so that each partial
// sum can leave as many loops as possible. The constant comes last, where an
// addressing mode can take it.
func (p polynomial) emit(b *mir.Builder) *mir.Value {
	terms, constant := p.splitConstant()
	terms = append(make(polynomial, 0, maxTerms), terms...) // a copy that stays on the stack
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(a.factors.depth(), b.factors.depth()) })
	sum := b.Const(mir.I64, 0)
	for _, t := range terms {
		factors := t.factors.list()
		slices.SortStableFunc(factors, func(a, b *mir.Value) int { return cmp.Compare(a.Block.Depth(), b.Block.Depth()) })
		value := b.Const(mir.I64, t.coefficient)
		for _, factor := range factors {
			value = b.Op(mir.Mul, value, factor)
		}
		sum = b.Op(mir.Add, sum, value)
	}
	return b.OpImm(mir.Add, sum, constant)
}

// polynomials remembers, by ID, the polynomial of each 64-bit integer asked for.
type polynomials []polynomial

func (known polynomials) of(v *mir.Value) polynomial {
	if int(v.ID) < len(known) && known[v.ID] != nil {
		return known[v.ID]
	}
	p, ok := known.expand(v)
	if !ok || len(p) > maxTerms {
		p = polynomial{{1, product{v}}}
	}
	if int(v.ID) < len(known) {
		known[v.ID] = p
	}
	return p
}

// expand returns the polynomial of a sum or a product from those of its arguments. Any other value is a factor by itself.
func (known polynomials) expand(v *mir.Value) (polynomial, bool) {
	switch v.Op {
	case mir.Const:
		return polynomial{{coefficient: v.Imm}}, true
	case mir.Add:
		return known.of(v.Args[0]).plus(1, known.of(v.Args[1])), true
	case mir.Sub:
		return known.of(v.Args[0]).plus(-1, known.of(v.Args[1])), true
	case mir.Mul:
		return known.of(v.Args[0]).times(known.of(v.Args[1]))
	case mir.Shl:
		if count, ok := v.Args[1].Int(); ok {
			return polynomial{}.plus(1<<uint64(count), known.of(v.Args[0])), true
		}
	}
	return nil, false
}
