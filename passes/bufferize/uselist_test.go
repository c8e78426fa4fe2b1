package bufferize

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irscope/irscope/ir"
)

func TestUseListFindsExactlyTheOverlaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someSpan := func() span {
		first := random.IntN(1000)
		return span{first, first + random.IntN(10)}
	}
	var list useList
	var spans []span
	for range 300 {
		spans = append(spans, someSpan())
		list.add(&ir.Use{}, spans[len(spans)-1])

		var got, want []*ir.Use
		query := someSpan()
		list.find(query, func(use *ir.Use) bool { got = append(got, use); return false })
		for i, s := range spans {
			if s.overlaps(query) {
				want = append(want, list.uses[i])
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("among %d spans, %d overlap %v, but %d were found", len(spans), len(want), query, len(got))
		}
	}
}
