package interp

import "github.com/irscope/irscope/ir"

// A branch is the compiled form of an [ir.Branch]. Its first operand decides where it goes.
type branch struct {
	view  ir.Branch
	edges []edge
	// ifTrue and ifFalse are set if that operand is a condition, so that the op need not be asked each time.
	ifTrue, ifFalse *edge
	constants       []ir.Attr // what the op is asked with
}

// An edge is a successor, with the registers that are passed to it.
type edge struct {
	target *Block
	passed []Register
}

// compileBranch returns nil for a terminator that leaves its region.
func (m *Machine) compileBranch(n *Node) *branch {
	view, isBranch := ir.As[ir.Branch](n.Op)
	if !isBranch {
		return nil
	}
	b := &branch{view: view, constants: make([]ir.Attr, len(n.In))}
	for i, successor := range n.Successors() {
		b.edges = append(b.edges, edge{m.compileBlock(n.owner, successor), n.Registers(view.Passed(i))})
	}
	if len(b.edges) > 1 && len(n.In) > 0 && n.Operand(0).Type() == ir.I1 {
		b.ifTrue, b.ifFalse = b.edgeFor(ir.NewBool(true)), b.edgeFor(ir.NewBool(false))
	}
	return b
}

// edgeFor returns the edge that is taken for a value of the first operand, or nil if that does not decide it.
func (b *branch) edgeFor(flag ir.Attr) *edge {
	b.constants[0] = flag
	taken := b.view.Taken(b.constants)
	if taken < 0 {
		return nil
	}
	return &b.edges[taken]
}

// choose returns the edge that a branch takes.
func (f *Frame) choose(n *Node) (taken *edge) {
	switch b := n.branch; {
	case len(b.edges) == 1:
		return &b.edges[0]
	case b.ifTrue != nil && b.ifFalse != nil:
		if f.IsTrue(f.Values[n.In[0]]) {
			return b.ifTrue
		}
		return b.ifFalse
	case len(n.In) > 0 && ir.IsScalar(n.Operand(0).Type()):
		flag := f.Observe(f.Values[n.In[0]], "branches on")
		taken = b.edgeFor(ir.FromBits(n.Operand(0).Type(), flag))
	}
	if taken == nil {
		f.Stop(ErrUnsupported, unknownEnding)
	}
	return taken
}

const unknownEnding = "ends a block in a way that the interpreter does not know"
