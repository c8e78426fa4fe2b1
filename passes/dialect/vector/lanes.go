package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/passes"
)

// limitLanes ends the pass if a row of an op's operands or results is too long. A pattern calls it before it spells out
// something for each lane, such as a shuffle's mask: a type of a few bytes could ask for more than fits in memory.
func limitLanes(op *ir.Op) {
	for _, values := range [][]*ir.Value{op.Operands(), op.Results()} {
		for _, v := range values {
			t := vector.TypeOf(v)
			if t != nil && t.Rank() > 0 && t.Shape[t.Rank()-1] > vector.MaxElements {
				panic(passes.Stop{Err: op.Errorf("can't be lowered: %v is past the limit of %d lanes in a row", t, vector.MaxElements)})
			}
		}
	}
}
