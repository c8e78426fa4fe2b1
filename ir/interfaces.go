package ir

import "slices"

// These interfaces are implemented by typed views. Analyses and general passes
// know ops only through them, their traits and their effects.

// A Verifier checks what a definition can't state. When it runs, the op's
// operands, results, attributes and number of regions and blocks are as
// declared, but nested ops are unchecked.
type Verifier interface{ Verify() error }

// A RegionVerifier checks an op once the ops nested in it are known to be valid.
type RegionVerifier interface{ VerifyRegions() error }

// A SymbolUser checks the symbols that it refers to.
type SymbolUser interface {
	VerifySymbols(symbols *Symbols) error
}

// A TypeInferrer computes its result types from its operands and attributes,
// where constraints can't. The op may have no results yet when it is asked.
type TypeInferrer interface {
	InferResults() ([]Type, error)
}

// A ResultNamer suggests names for its results, such as c0 for a constant.
// A result with the name "" joins the group of the one before it.
type ResultNamer interface{ ResultName(i int) string }

// An ArgNamer suggests names for the arguments of its entry blocks, or "".
type ArgNamer interface{ ArgName(arg *Value) string }

// A Branch is a terminator that passes values to the arguments of its successors.
type Branch interface {
	Passed(successor int) []*Value
	SetPassed(successor int, values []*Value)
	// Taken returns the successor that the given constant operands, each nil
	// if unknown, decide on, or -1.
	Taken(constants []Attr) int
}

// A Flow is a way that control can take into, between or out of an op's regions.
type Flow struct {
	To *Region // nil when control leaves the op
	// Inputs are the arguments of To, or the op's results, that receive the
	// operands from First on of the op or terminator that control comes from.
	Inputs []*Value
	First  int
}

// A RegionBranch is an op whose regions run as structured control flow.
type RegionBranch interface {
	// Flows returns where control may go from the op itself, as it is entered,
	// or from a terminator of one of its regions. constants is nil, or holds
	// what is known of the operands of from.
	Flows(from *Op, constants []Attr) []Flow
}

// FlowSources returns a [RegionBranch] op, and then the ops that end its regions.
func FlowSources(op *Op) []*Op {
	sources := append(make([]*Op, 0, 3), op)
	for _, region := range op.Regions() {
		for b := region.first; b != nil; b = b.next {
			last := b.last
			mayTerminate := last != nil && last.Def.Traits&(Terminator|Unregistered) != 0
			if mayTerminate && last.NumSuccessors() == 0 {
				sources = append(sources, last)
			}
		}
	}
	return sources
}

// A Loop describes the parts of a [LoopLike] op. Bounds that the op can't
// give as values or constants are nil.
type Loop struct {
	Regions            []*Region
	Inductions         []*Value
	Lower, Upper, Step []Mixed
	Unsigned           bool // whether the bounds compare as unsigned numbers
	// Inits start the values that are carried round the loop, which are Carried
	// within it and Yielded at the end of a trip.
	Inits, Carried, Yielded []*Value
}

// Relays reports whether the loop only hands its carried values to a loop within it, and yields what that gives.
func (l Loop) Relays(inits, results []*Value) bool {
	return slices.Equal(inits, l.Carried) && slices.Equal(results, l.Yielded) &&
		!slices.ContainsFunc(l.Carried, func(v *Value) bool { return v.SoleUse() == nil })
}

// A LoopLike op runs its regions repeatedly.
type LoopLike interface{ Loop() Loop }

// A Call calls a symbol, or a value if that is nil.
type Call interface {
	Callee() *SymbolRefAttr
	Arguments() []*Value
}

// A Callable is a function, whose first region is its body and is empty for a declaration.
type Callable interface {
	Signature() (inputs, results []Type)
}

// A Replaceable function may give way to another definition when the program is linked, as a weak one does.
type Replaceable interface{ MayBeReplaced() bool }

// A ViewLike op's first result refers to the memory of another value.
type ViewLike interface{ ViewSource() *Value }

// A SizeQuery returns the size of one dimension of its first operand, as memref.dim does.
type SizeQuery interface{ QueriedShape() *Value }

// A DestinationStyle op writes into the operands from start up to end. On
// tensors, each result is a new version of one of those, in order.
type DestinationStyle interface{ InitRange() (start, end int) }

// A Declaration is a symbol that may lack a definition, and then can't be public.
type Declaration interface{ IsDeclaration() bool }

// A CarryingLoop has one block, which takes an induction variable and then the carried values. Its last operands
// start those, its terminator yields them, and its results are their last values.
type CarryingLoop interface {
	LoopLike
	// AddInit appends the operand that starts one more carried value. The caller adds the rest.
	AddInit(v *Value)
}

// A JumpingCallable is a function whose blocks can't be joined by the registry's usual jump.
type JumpingCallable interface {
	// Jump returns a terminator that passes all its operands to its one successor.
	Jump() *OpDef
}

// An Accumulator combines what it computes, lane by lane, with one operand of the same shape as its result.
type Accumulator interface {
	AccumulatesInto(operand int) bool
}
