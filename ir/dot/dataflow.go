package dot

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
)

// DataFlow draws ops as nodes, regions as clusters, and an edge from each value to its users. A block argument, and a
// result of an op with regions, is a node too, with a dashed edge from each op that gives it its value:
//
//	%r = scf.for %i = ... iter_args(%sum = %zero) {      scf.for ⇢ %i, %sum, and %r if it may make no trip
//	  scf.yield %next                                    scf.yield ⇢ %sum, %r
//	}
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
	// Invalid says that the IR does not verify, so that its ops can't be asked where they pass values.
	Invalid bool
}

// Draw returns the graph of the ops in root's regions.
func (style DataFlow) Draw(root *ir.Op) *Graph {
	d := &drawing{DataFlow: style, graph: New(), nodes: map[*ir.Op]Node{}, sources: map[*ir.Value]Node{}}
	d.graph.KeepsOrder = true
	d.regions(root)
	for _, use := range d.uses {
		switch from := d.sources[use.value]; {
		case from == 0 || d.HideValues:
		case use.fromOutside:
			d.graph.LongEdge(from, use.user)
		default:
			d.graph.Edge(from, use.user, "")
		}
	}
	d.drawLinks()
	if d.omitted > 0 {
		d.graph.Node(Look{Lines: []string{fmt.Sprintf("… and %d more ops", d.omitted)}})
	}
	return d.graph
}

type drawing struct {
	DataFlow
	graph   *Graph
	nodes   map[*ir.Op]Node
	sources map[*ir.Value]Node
	uses    []use // drawn last, as a use may come before its definition
	gifts   []gift
	order   [][2]Node
	omitted int
}

type use struct {
	value       *ir.Value
	user        Node
	fromOutside bool // of the user's region
}

// A gift is an op's giving a block argument or a result its value.
type gift struct {
	from *ir.Op
	to   *ir.Value
}

func (d *drawing) drawLinks() {
	var links [][2]Node
	if !d.HideValues {
		for _, g := range d.gifts {
			links = append(links, [2]Node{d.nodes[g.from], d.sources[g.to]})
		}
	}
	isDrawn := map[[2]Node]bool{}
	for _, link := range append(links, d.order...) {
		if link[0] != 0 && link[1] != 0 && !isDrawn[link] {
			isDrawn[link] = true
			d.graph.DashedEdge(link[0], link[1], "")
		}
	}
}

func (d *drawing) regions(op *ir.Op) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if region.HasOneBlock() && len(op.Regions()) == 1 {
				d.block(block)
			} else {
				d.graph.Cluster(Look{}, func() { d.block(block) })
			}
		}
	}
}

func (d *drawing) block(block *ir.Block) {
	for _, arg := range block.Args() {
		if !d.full() && d.needs(arg) {
			d.sources[arg] = d.graph.Node(d.Value(arg))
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
		d.nodes[op] = d.op(op)
		for _, successor := range op.Successors() {
			d.give(op, successor.Args())
		}
		if d.ShowOrder {
			d.order = append(d.order, [2]Node{previous, d.nodes[op]})
		}
		previous = d.nodes[op]
	}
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
	needsEntry := op.NumOperands() > 0 || op.Has(ir.Terminator) || d.ShowOrder
	if needsEntry {
		frame.Lines = nil
	}
	d.graph.Cluster(frame, func() {
		if needsEntry {
			entry = d.graph.Node(look)
			d.use(op.Operands(), op, entry)
		}
		d.regions(op)
		for _, result := range op.Results() {
			d.sources[result] = d.graph.Node(d.Value(result))
		}
	})
	d.giveWithin(op)
	return entry
}

// giveWithin notes where the arguments of an op's regions, and its results, get their values.
func (d *drawing) giveWithin(op *ir.Op) {
	sources := ir.FlowSources(op)
	var forwarded []*ir.Value
	if branch, ok := ir.As[ir.RegionBranch](op); ok && !d.Invalid {
		for _, from := range sources {
			for _, flow := range branch.Flows(from, nil) {
				d.give(from, flow.Inputs)
				forwarded = append(forwarded, flow.Inputs...)
			}
		}
	}
	// The op works out the others itself: an induction variable from its operands, a reduction from what its regions end in.
	others := func(values []*ir.Value) []*ir.Value {
		return slices.DeleteFunc(slices.Clone(values), func(v *ir.Value) bool { return slices.Contains(forwarded, v) })
	}
	for _, region := range op.Regions() {
		if !region.Empty() {
			d.give(op, others(region.Args()))
		}
	}
	for _, terminator := range sources[1:] {
		d.give(terminator, others(op.Results()))
	}
}

func (d *drawing) give(from *ir.Op, values []*ir.Value) {
	for _, to := range values {
		d.gifts = append(d.gifts, gift{from, to})
	}
}

func (d *drawing) use(values []*ir.Value, op *ir.Op, user Node) {
	for _, value := range values {
		d.uses = append(d.uses, use{value, user, value.Region() != op.ParentRegion()})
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
