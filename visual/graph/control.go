package graph

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dot"
)

// blockLines is how many of its ops a node of the control flow graph lists.
const blockLines = 12

// A flowChart has a node for each run of ops that control goes straight through.
// A run ends with its block, or at an op whose regions control enters.
type flowChart struct {
	*painter
	graph   *dot.Graph
	entries map[*ir.Block]dot.Node
	after   map[*ir.Op]dot.Node // where control goes on from an op with regions
	ends    []runEnd
}

type runEnd struct {
	node dot.Node
	op   *ir.Op
}

func (p *painter) controlFlow() *dot.Graph {
	c := &flowChart{painter: p, graph: dot.New(), entries: map[*ir.Block]dot.Node{}, after: map[*ir.Op]dot.Node{}}
	c.graph.KeepsOrder = true
	for op := range p.Module.Walk() {
		isDefinedFunction := isFunction(op) && !op.Region(0).Empty()
		if isDefinedFunction && !p.hides(op) && c.graph.Len() < maxNodes {
			c.graph.Cluster(dot.Look{Lines: []string{"@" + op.SymbolName()}}, func() { c.regions(op) })
		}
	}
	for _, end := range c.ends {
		c.edges(end)
	}
	if c.graph.Len() >= maxNodes {
		c.graph.Node(dot.Look{Lines: []string{"… and more blocks"}})
	}
	return c.graph
}

func (c *flowChart) regions(op *ir.Op) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if c.graph.Len() < maxNodes {
				c.block(block)
			}
		}
	}
}

func (c *flowChart) block(block *ir.Block) {
	var run []*ir.Op
	var previous *ir.Op // the op that ended the last run
	for op := range block.Ops() {
		run = append(run, op)
		branches := ir.Implements[ir.RegionBranch](op.Def) || ir.Implements[ir.LoopLike](op.Def)
		if !branches && op.Next() != nil || c.graph.Len() >= maxNodes {
			continue
		}
		node := c.graph.Node(c.runLook(run))
		if previous == nil {
			c.entries[block] = node
		} else {
			c.after[previous] = node
		}
		c.ends = append(c.ends, runEnd{node, op})
		if branches {
			c.graph.Cluster(dot.Look{}, func() { c.regions(op) })
		}
		run, previous = nil, op
	}
}

// runLook lists a run's ops. Its colour is that of the last, which decides where control goes.
func (c *flowChart) runLook(run []*ir.Op) dot.Look {
	var lines []string
	if label := c.Label(run[0]); label != "" {
		lines = append(lines, label)
	}
	for i, op := range run {
		sign, _ := c.marking(op)
		if i < blockLines-1 || i == len(run)-1 {
			lines = append(lines, fmt.Sprintf("%2s%s", sign, c.Header(op)))
		} else if i == blockLines-1 {
			lines = append(lines, fmt.Sprintf("  … %d more", len(run)-blockLines))
		}
	}
	return c.look(run[len(run)-1], lines...)
}

func (c *flowChart) edges(end runEnd) {
	edge := func(to dot.Node, label string) {
		if to != 0 {
			c.graph.Edge(end.node, to, label)
		}
	}
	for i, successor := range end.op.Successors() {
		edge(c.entries[successor], successorLabel(end.op, i))
	}
	owner := end.op
	if end.op.Has(ir.Terminator) && end.op.NumSuccessors() == 0 {
		owner = end.op.Parent()
	}
	flows := flowsOf(owner, end.op)
	for i, flow := range flows {
		to := c.after[owner]
		if flow.To != nil {
			to = c.entries[flow.To.Entry()]
		}
		if len(flows) == 1 {
			edge(to, "")
		} else {
			edge(to, flowLabel(owner, end.op, flow, i))
		}
	}
}

// flowsOf returns where control may go from an op with regions, or from one of their terminators.
func flowsOf(owner, from *ir.Op) []ir.Flow {
	if branch, ok := ir.As[ir.RegionBranch](owner); ok {
		return branch.Flows(from, nil)
	}
	if loop, ok := ir.As[ir.LoopLike](owner); ok {
		return []ir.Flow{{To: loop.Loop().Regions[0]}, {}}
	}
	return nil
}

// successorLabel says when a branch takes one of its successors.
func successorLabel(branch *ir.Op, i int) string {
	if _, ok := ir.As[cf.CondBrOp](branch); ok {
		return strconv.FormatBool(i == 0)
	}
	choice, isSwitch := ir.As[interface{ CaseValues() ir.Attr }](branch)
	switch {
	case !isSwitch:
		return ""
	case i == 0:
		return "default"
	}
	value, _, _ := strings.Cut(ir.Text(choice.CaseValues().(*ir.DenseAttr).At(i-1)), " : ")
	return "case " + value
}

// flowLabel says when control takes a flow, which is number i of several from one op.
func flowLabel(owner, from *ir.Op, flow ir.Flow, i int) string {
	isLoop, enters := ir.Implements[ir.LoopLike](owner.Def), flow.To != nil
	switch {
	case from.Is(scf.If), from.Is(affine.If):
		return strconv.FormatBool(flow.To == from.Region(0))
	case from.Is(scf.Condition):
		return strconv.FormatBool(enters)
	case from.Is(scf.IndexSwitch) && i == 0:
		return "default"
	case from.Is(scf.IndexSwitch):
		return fmt.Sprint("case ", scf.IndexSwitchOp{Op: from}.Cases()[i-1])
	case !isLoop:
		return ""
	case from == owner && enters:
		return "first trip"
	case from == owner:
		return "no trip"
	case enters:
		return "next trip"
	}
	return "done"
}
