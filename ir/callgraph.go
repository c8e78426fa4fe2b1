package ir

// A CallGraph knows who refers to each symbol within one op. It is stale once calls change.
type CallGraph struct {
	root    *Op
	callees map[*Op]*Op
	calls   map[*Op][]*Op
	escaped map[*Op]bool // symbols that something other than a call refers to
}

// NewCallGraph finds the calls and other references within root.
func NewCallGraph(root *Op) *CallGraph {
	g := &CallGraph{root, map[*Op]*Op{}, map[*Op][]*Op{}, map[*Op]bool{}}
	if !root.Has(SymbolTable) {
		return g
	}
	var symbols Symbols
	for op := range root.Region(0).Walk() {
		call, isCall := As[Call](op)
		for _, ref := range SymbolRefs(op) {
			symbol := symbols.Resolve(op, ref)
			if symbol == nil {
				continue
			}
			// A call that names its callee a second time, in some other attribute, lets it escape there.
			isCallee := isCall && ref == call.Callee() && g.callees[op] == nil
			if isCallee && fitsCallee(op, call, symbol) {
				g.callees[op] = symbol
				g.calls[symbol] = append(g.calls[symbol], op)
			} else {
				g.escaped[symbol] = true
			}
		}
	}
	return g
}

// HasFinalBody reports whether an op is a function, and its body is what a call of it will run.
func HasFinalBody(op *Op) bool {
	if !Implements[Callable](op.Def) || op.Region(0).Empty() {
		return false
	}
	function, isReplaceable := As[Replaceable](op)
	return !isReplaceable || !function.MayBeReplaced()
}

func fitsCallee(op *Op, call Call, callee *Op) bool {
	if !HasFinalBody(callee) {
		return false
	}
	function, _ := As[Callable](callee)
	inputs, results := function.Signature()
	return HaveTypes(call.Arguments(), inputs) && HaveTypes(op.Results(), results)
}

// Callee returns the function with a final body that an op calls directly, or nil.
func (g *CallGraph) Callee(op *Op) *Op { return g.callees[op] }

// Calls returns the direct calls of a function, in program order.
func (g *CallGraph) Calls(function *Op) []*Op { return g.calls[function] }

// IsClosed reports whether an op is a function with a body that only its [CallGraph.Calls] can reach.
func (g *CallGraph) IsClosed(op *Op) bool {
	if !g.root.Has(SymbolTable) || !HasFinalBody(op) || g.escaped[op] {
		return false
	}
	if op.StringAttr(SymVisibility) == "private" {
		return true
	}
	// A nested symbol may be called from the tables around the root, if there are any.
	return !op.IsPublic() && g.root.Parent() == nil
}
