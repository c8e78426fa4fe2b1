package dot

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
)

// DataFlow draws ops as nodes, regions as clusters, and an edge from each value to its users.
type DataFlow struct {
	// Op and Value say how ops look, and the block arguments and results of ops with regions.
	Op    func(op *ir.Op, collapsed bool) Look
	Value func(*ir.Value) Look
	// Keep, if set, says which ops to draw. An op that is left out hides those nested in it.
	Keep func(*ir.Op) bool
	// Collapsed, if set, says which ops to draw as one node, without their regions.
	Collapsed func(*ir.Op) bool
	// Limit, unless 0, is the number of nodes after which further ops are only counted.
	Limit int
	// HideValues leaves out the edges of values. ShowOrder adds one from each op to the next.
	HideValues, ShowOrder bool
}

// Draw returns the graph of the ops in root's regions.
func (style DataFlow) Draw(root *ir.Op) *Graph {
	d := &drawing{DataFlow: style, graph: New(), sources: map[*ir.Value]Node{}}
	d.regions(root, 0)
	for _, use := range d.uses {
		switch from := d.sources[use.value]; {
		case from == 0 || d.HideValues:
		case use.fromOutside:
			d.graph.LongEdge(from, use.user)
		default:
			d.graph.Edge(from, use.user, "")
		}
	}
	for _, link := range d.links {
		d.graph.DashedEdge(link[0], link[1], "")
	}
	if d.omitted > 0 {
		d.graph.Node(Look{Lines: []string{fmt.Sprintf("… and %d more ops", d.omitted)}})
	}
	return d.graph
}

type drawing struct {
	DataFlow
	graph   *Graph
	sources map[*ir.Value]Node
	uses    []use // drawn last, as a use may come before its definition
	links   [][2]Node
	omitted int
}

type use struct {
	value       *ir.Value
	user        Node
	fromOutside bool // of the user's region
}

// regions draws the contents of op, whose operands go to entry if that is a
// node. It returns the terminators that pass values out.
func (d *drawing) regions(op *ir.Op, entry Node) (exits []Node) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if region.HasOneBlock() && len(op.Regions()) == 1 {
				exits = append(exits, d.block(block, entry)...)
			} else {
				d.graph.Cluster(Look{}, func() { exits = append(exits, d.block(block, entry)...) })
			}
		}
	}
	return exits
}

func (d *drawing) block(block *ir.Block, entry Node) (exits []Node) {
	for _, arg := range block.Args() {
		if d.full() || !d.needs(arg) {
			continue
		}
		d.sources[arg] = d.graph.Node(d.Value(arg))
		if block.IsEntry() {
			d.link(entry, d.sources[arg])
		}
	}
	var previous Node
	for op := range block.Ops() {
		if op.IsImplied() && op.Prev() != nil || !d.keeps(op) {
			continue
		}
		if d.full() {
			d.omitted++
			continue
		}
		node := d.op(op)
		if d.ShowOrder {
			d.link(previous, node)
		}
		previous = node
		leavesRegion := op.Has(ir.Terminator) && op.NumSuccessors() == 0
		if leavesRegion && op.NumOperands() > 0 {
			exits = append(exits, node)
		}
	}
	return exits
}

func (d *drawing) op(op *ir.Op) Node {
	hasBody := slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return !r.Empty() })
	if hasBody && (d.Collapsed == nil || !d.Collapsed(op)) {
		return d.expanded(op)
	}
	node := d.graph.Node(d.Op(op, hasBody))
	used := slices.Clone(op.Operands())
	for _, region := range op.Regions() {
		used = append(used, region.Captures()...)
	}
	d.use(used, op, node)
	for _, result := range op.Results() {
		d.sources[result] = node
	}
	return node
}

// expanded draws an op as a cluster. Its operands enter at a node on top, and its results leave below.
func (d *drawing) expanded(op *ir.Op) (entry Node) {
	look := d.Op(op, false)
	frame := look
	needsEntry := op.NumOperands() > 0 || d.ShowOrder
	if needsEntry {
		frame.Lines = nil
	}
	d.graph.Cluster(frame, func() {
		if needsEntry {
			entry = d.graph.Node(look)
			d.use(op.Operands(), op, entry)
		}
		exits := d.regions(op, entry)
		for _, result := range op.Results() {
			d.sources[result] = d.graph.Node(d.Value(result))
			for _, exit := range exits {
				d.link(exit, d.sources[result])
			}
		}
	})
	return entry
}

func (d *drawing) use(values []*ir.Value, op *ir.Op, user Node) {
	for _, value := range values {
		d.uses = append(d.uses, use{value, user, value.Region() != op.ParentRegion()})
	}
}

func (d *drawing) link(from, to Node) {
	if from != 0 && to != 0 {
		d.links = append(d.links, [2]Node{from, to})
	}
}

func (d *drawing) keeps(op *ir.Op) bool { return d.Keep == nil || d.Keep(op) }
func (d *drawing) full() bool           { return d.Limit > 0 && d.graph.Len() >= d.Limit }

// needs reports whether a block argument is used by an op that is drawn.
func (d *drawing) needs(arg *ir.Value) bool {
	for use := range arg.Uses() {
		if d.keeps(use.Op) {
			return true
		}
	}
	return d.Keep == nil
}
