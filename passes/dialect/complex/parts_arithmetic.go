package complex

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/math"
)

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

// quotient returns x / y. The textbook's x * conj(y) / |y|^2 overflows for a large y. Smith's method first divides
// through by the larger part of y; both ways are computed, so that no branch is needed.
func (r reals) quotient(x, y parts) parts {
	if r.textbook {
		norm := r.squaredNorm(y)
		return r.over(r.timesConjugate(x, y), norm)
	}
	ratio := r.div(y.re, y.im)
	divisor := r.add(y.im, r.mul(ratio, y.re))
	re := r.add(r.mul(x.re, ratio), x.im)
	im := r.sub(r.mul(x.im, ratio), x.re)
	throughIm := r.over(parts{re, im}, divisor)

	ratio = r.div(y.im, y.re)
	divisor = r.add(y.re, r.mul(ratio, y.im))
	re = r.add(x.re, r.mul(x.im, ratio))
	im = r.sub(x.im, r.mul(x.re, ratio))
	throughRe := r.over(parts{re, im}, divisor)

	ySize := parts{r.abs(y.re), r.abs(y.im)}
	imIsLarger := r.strict().is(ySize.re, "olt", ySize.im)
	return r.repairQuotient(r.chooseParts(imIsLarger, throughIm, throughRe), x, y, ySize)
}

// repairQuotient replaces a quotient that is all NaN where C gives zero or
// infinity: for a division by zero, of an infinity, or by one.
func (r reals) repairQuotient(q, x, y, ySize parts) parts {
	s := r.strict()
	zero, one, inf := r.number(0), r.number(1), r.infinity(1)
	each := func(p parts, predicate string, bound *ir.Value) parts {
		return parts{s.is(p.re, predicate, bound), s.is(p.im, predicate, bound)}
	}
	both := func(holds parts) *ir.Value { return s.and(holds.re, holds.im) }
	either := func(holds parts) *ir.Value { return s.or(holds.re, holds.im) }
	// direction makes each infinite part 1 and each other 0, and keeps their signs.
	direction := func(isInfinite, p parts) parts {
		re := s.do(math.CopySign, s.choose(isInfinite.re, one, zero), p.re)
		im := s.do(math.CopySign, s.choose(isInfinite.im, one, zero), p.im)
		return parts{re, im}
	}
	xSize := parts{r.abs(x.re), r.abs(x.im)}
	xInfinite, yInfinite := each(xSize, "oeq", inf), each(ySize, "oeq", inf)

	xIsFinite := both(each(xSize, "one", inf))
	byInfinity := s.and(xIsFinite, either(yInfinite))
	signedZero := r.scaled(zero, r.timesConjugate(x, direction(yInfinite, y)))
	repaired := s.chooseParts(byInfinity, signedZero, q)

	xIsInfinite := either(xInfinite)
	ofInfinity := s.and(xIsInfinite, both(each(ySize, "one", inf)))
	signedInfinity := r.scaled(inf, r.timesConjugate(direction(xInfinite, x), y))
	repaired = s.chooseParts(ofInfinity, signedInfinity, repaired)

	xHasNumber := either(each(x, "ord", zero))
	byZero := s.and(xHasNumber, both(each(ySize, "oeq", zero)))
	pole := r.scaled(s.do(math.CopySign, inf, y.re), x)
	repaired = s.chooseParts(byZero, pole, repaired)

	isAllNaN := both(each(q, "uno", zero))
	return s.chooseParts(isAllNaN, repaired, q)
}
