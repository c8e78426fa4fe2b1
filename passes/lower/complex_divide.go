package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/passes"
)

var complexRange = passes.Option{
	Name: "complex-range", Kind: passes.String, Default: "improved", Choices: []string{"improved", "basic", "none"},
	Doc: "improved avoids overflow and handles infinities; the others use the textbook formulas.",
}

func (r reals) sum(x, y parts) parts        { return parts{r.add(x.re, y.re), r.add(x.im, y.im)} }
func (r reals) difference(x, y parts) parts { return parts{r.sub(x.re, y.re), r.sub(x.im, y.im)} }

// product returns x * y.
func (r reals) product(x, y parts) parts {
	re := r.sub(r.mul(x.re, y.re), r.mul(x.im, y.im))
	return parts{re, r.add(r.mul(x.im, y.re), r.mul(x.re, y.im))}
}

// timesConjugate returns x * conj(y).
func (r reals) timesConjugate(x, y parts) parts {
	re := r.add(r.mul(x.re, y.re), r.mul(x.im, y.im))
	return parts{re, r.sub(r.mul(x.im, y.re), r.mul(x.re, y.im))}
}

func (r reals) squaredNorm(x parts) *ir.Value { return r.add(r.mul(x.re, x.re), r.mul(x.im, x.im)) }
func (r reals) scaled(factor *ir.Value, x parts) parts {
	return parts{r.mul(factor, x.re), r.mul(factor, x.im)}
}

func (r reals) over(x parts, divisor *ir.Value) parts {
	return parts{r.div(x.re, divisor), r.div(x.im, divisor)}
}

func (r reals) quotient(x, y parts, complexRange string) parts {
	if complexRange != "improved" {
		norm := r.squaredNorm(y)
		return r.over(r.timesConjugate(x, y), norm)
	}
	// Smith's method divides through by the larger part of y.
	ratio := r.div(y.re, y.im)
	divisor := r.add(y.im, r.mul(ratio, y.re))
	byIm := r.over(parts{r.add(r.mul(x.re, ratio), x.im), r.sub(r.mul(x.im, ratio), x.re)}, divisor)
	ratio = r.div(y.im, y.re)
	divisor = r.add(y.re, r.mul(ratio, y.im))
	byRe := r.over(parts{r.add(x.re, r.mul(x.im, ratio)), r.sub(x.im, r.mul(x.re, ratio))}, divisor)
	size := parts{r.abs(y.re), r.abs(y.im)}
	return r.repairQuotient(r.chooseParts(r.strict().is(size.re, "olt", size.im), byIm, byRe), x, y, size)
}

// repairQuotient replaces a quotient that is all NaN where C gives zero or
// infinity: for a division by zero, of an infinity, or by one.
func (r reals) repairQuotient(q, x, y, ySize parts) parts {
	s := r.strict()
	zero, one, inf := r.number(0), r.number(1), r.infinity(1)
	both := func(p parts, predicate string, bound *ir.Value) parts {
		return parts{s.is(p.re, predicate, bound), s.is(p.im, predicate, bound)}
	}
	all, some := func(p parts) *ir.Value { return s.and(p.re, p.im) }, func(p parts) *ir.Value { return s.or(p.re, p.im) }
	direction := func(infinite, p parts) parts {
		return parts{s.do(math.CopySign, s.choose(infinite.re, one, zero), p.re),
			s.do(math.CopySign, s.choose(infinite.im, one, zero), p.im)}
	}
	xSize := parts{r.abs(x.re), r.abs(x.im)}
	xInfinite, yInfinite := both(xSize, "oeq", inf), both(ySize, "oeq", inf)

	byInfinity := s.and(all(both(xSize, "one", inf)), some(yInfinite))
	repaired := s.chooseParts(byInfinity, r.scaled(zero, r.timesConjugate(x, direction(yInfinite, y))), q)
	ofInfinity := s.and(some(xInfinite), all(both(ySize, "one", inf)))
	repaired = s.chooseParts(ofInfinity, r.scaled(inf, r.timesConjugate(direction(xInfinite, x), y)), repaired)
	byZero := s.and(some(both(x, "ord", zero)), all(both(ySize, "oeq", zero)))
	repaired = s.chooseParts(byZero, r.scaled(s.do(math.CopySign, inf, y.re), x), repaired)
	return s.chooseParts(all(both(q, "uno", zero)), repaired, q)
}
