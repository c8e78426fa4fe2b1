package math

import (
	"math"
	"math/big"
	"sync"
)

// A sine or cosine is found from what is left of the angle once whole quarter turns are taken off. Near a multiple
// of π/2 nearly all digits cancel, so that step needs far more of π than a float64 holds. Go's library has too few.

func sin(x float64) float64 {
	sine, _ := sincos(x)
	return sine
}

func cos(x float64) float64 {
	_, cosine := sincos(x)
	return cosine
}

func tan(x float64) float64 {
	sine, cosine := sincos(x)
	return sine / cosine
}

func sincos(x float64) (sine, cosine float64) {
	if math.Abs(x) <= math.Pi/4 || math.IsInf(x, 0) || math.IsNaN(x) {
		return math.Sincos(x)
	}
	reduce := reduceModest
	if math.Abs(x) >= 1<<30 {
		reduce = reduceHuge
	}
	quarters, rest, correction := reduce(x)
	s, c := math.Sincos(rest)
	sine, cosine = math.FMA(correction, c, s), math.FMA(-correction, s, c)
	for range quarters & 3 {
		sine, cosine = cosine, -sine
	}
	return sine, cosine
}

// reduceModest splits x into quarter turns and a rest, whose further digits are the correction. It takes π/2 in three parts.
func reduceModest(x float64) (quarters int64, rest, correction float64) {
	const (
		high   = 0x1.921fb54442d18p0
		middle = 0x1.1a62633145c07p-54
		low    = math.Pi/2 - high - middle
	)
	n := math.Round(x * (2 / math.Pi))
	rough := math.FMA(-n, high, x) // exact
	product := float64(n * middle) // the conversion keeps it from being fused
	rest = rough - product
	taken := rough - rest
	lostBySum, lostByProduct := (rough-(rest+taken))+(taken-product), math.FMA(n, middle, -product)
	return int64(n), rest, lostBySum - lostByProduct - n*low
}

// angleBits leaves a rest with more digits than a float64 has, even from the largest one.
const angleBits = 1280

// reduceHuge is like reduceModest, for any finite x.
func reduceHuge(x float64) (quarters int64, rest, correction float64) {
	turns := new(big.Float).SetPrec(angleBits).Quo(big.NewFloat(x), quarterTurn())
	nearest, _ := new(big.Float).Add(turns, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	left := turns.Sub(turns, new(big.Float).SetInt(nearest))
	rest, _ = left.Mul(left, quarterTurn()).Float64()
	correction, _ = left.Sub(left, big.NewFloat(rest)).Float64()
	return nearest.Mod(nearest, big.NewInt(4)).Int64(), rest, correction
}

// quarterTurn is π/2, by Machin's formula: 8·atan(1/5) - 2·atan(1/239).
var quarterTurn = sync.OnceValue(func() *big.Float {
	sum := scaledArccot(8, 5)
	scaled := new(big.Float).SetInt(sum.Sub(sum, scaledArccot(2, 239)))
	return scaled.SetMantExp(scaled, -angleBits)
})

// scaledArccot returns factor·atan(1/n)·2^angleBits, from the series 1/n - 1/3n³ + 1/5n⁵...
func scaledArccot(factor, n int64) *big.Int {
	sum, power := new(big.Int), new(big.Int).Lsh(big.NewInt(factor), angleBits)
	power.Quo(power, big.NewInt(n))
	for odd := int64(1); power.Sign() != 0; odd += 2 {
		sum.Add(sum, new(big.Int).Quo(power, big.NewInt(odd)))
		power.Quo(power, big.NewInt(-n*n))
	}
	return sum
}
