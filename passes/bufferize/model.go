package bufferize

import (
	"slices"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// A model says what an op on tensors will do once it is on buffers. Only rewrite is required.
type model struct {
	// access says whether the op reads and writes the buffer of an operand. The default is that it reads.
	access func(a *analysis, use *ir.Use) ir.EffectKind
	// aliases returns the values that share the operand's buffer if it works in place.
	aliases func(a *analysis, use *ir.Use) []alias
	// pinned operands must work in place. Those that an op yields get the first chance after them.
	pinned, yields bool
	// undefined reports whether the op's result has no contents yet.
	undefined func(op *ir.Op) bool
	// readOnly reports whether a result or argument of the op must not be overwritten.
	readOnly func(a *analysis, v *ir.Value) bool
	// elementwise reports whether the op reads each element through one use before it writes it through the other.
	elementwise func(read, write *ir.Use) bool
	// check runs after the analysis, and settle inserts copies besides those of operands.
	check  func(a *analysis, op *ir.Op) error
	settle func(b *bufferizer, op *ir.Op)

	// bufferType returns the type of the buffer of a result or argument. The default is that of the aliased operand.
	bufferType func(b *bufferizer, v *ir.Value) *ir.MemRefType
	// rewrite inserts the op's counterpart and returns its results. If it changed the op itself, it returns kept.
	rewrite func(b *bufferizer, op *ir.Op) (results []*ir.Value)
}

var kept = []*ir.Value{nil}

// An alias is a value that shares the buffer of an operand.
type alias struct {
	value   *ir.Value
	whole   bool // it has all of that buffer, not a part
	certain bool // it can't have another buffer instead
}

var modelTable struct {
	once sync.Once
	ir.Table[*model]
}

func models() *ir.Table[*model] {
	modelTable.once.Do(func() {
		for _, add := range []func(*ir.Table[*model]){addTensorModels, addComputeModels, addBorderModels, addFlowModels,
			addFunctionModels} {
			add(&modelTable.Table)
		}
	})
	return &modelTable.Table
}

// model returns the model of an op, or nil if the op is to stay on tensors.
func (a *analysis) model(op *ir.Op) *model {
	dialect := op.Def.Dialect()
	if dialect == nil || dialect == fn.Dialect && !a.options.Functions {
		return nil
	}
	if only := a.options.Dialects; len(only) > 0 && !slices.Contains(only, dialect.Name) {
		return nil
	}
	return a.models.Get(op.Def)
}

// owner returns the op that has v as a result, or as an argument of one of its blocks.
func owner(v *ir.Value) *ir.Op {
	if v.Op() != nil {
		return v.Op()
	}
	return v.Block().Parent()
}

func isTensor(t ir.Type) bool { return ir.Is[*ir.TensorType](t) }

func hasTensors(op *ir.Op) bool {
	if function, ok := ir.As[ir.Callable](op); ok {
		if inputs, results := function.Signature(); slices.ContainsFunc(inputs, isTensor) ||
			slices.ContainsFunc(results, isTensor) {
			return true
		}
	}
	return slices.ContainsFunc(op.Operands(), tensor.Is) || len(tensorsOf(op)) > 0
}

// tensorsOf returns the tensors among the results of an op and the arguments of its blocks.
func tensorsOf(op *ir.Op) (values []*ir.Value) {
	values = appendTensors(values, op.Results())
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			values = appendTensors(values, block.Args())
		}
	}
	return values
}

func appendTensors(list, values []*ir.Value) []*ir.Value {
	for _, v := range values {
		if tensor.Is(v) {
			list = append(list, v)
		}
	}
	return list
}

func tensorUses(op *ir.Op) (uses []*ir.Use) {
	for i, v := range op.Operands() {
		if tensor.Is(v) {
			uses = append(uses, op.Use(i))
		}
	}
	return uses
}

// These are the parts of models that many ops share.

func always(kind ir.EffectKind) func(*analysis, *ir.Use) ir.EffectKind {
	return func(*analysis, *ir.Use) ir.EffectKind { return kind }
}

func effects(reads, writes bool) (kind ir.EffectKind) {
	if reads {
		kind |= ir.Read
	}
	if writes {
		kind |= ir.Write
	}
	return kind
}

// initPosition returns which destination of its op a use is, or -1.
func initPosition(use *ir.Use) int {
	if op, ok := ir.As[ir.DestinationStyle](use.Op); ok {
		if start, end := op.InitRange(); use.Index() >= start && use.Index() < end {
			return use.Index() - start
		}
	}
	return -1
}

// updates is the access of an op that reads its operands and writes its
// destinations, which it need not read if overwrites says so.
func updates(overwrites func(use *ir.Use) bool) func(*analysis, *ir.Use) ir.EffectKind {
	return func(_ *analysis, use *ir.Use) ir.EffectKind {
		isInit := initPosition(use) >= 0
		return effects(!isInit || overwrites == nil || !overwrites(use), isInit)
	}
}

func tiedResult(_ *analysis, use *ir.Use) []alias {
	if i := initPosition(use); i >= 0 {
		return []alias{{use.Op.Result(i), true, true}}
	}
	return nil
}

// viewed is the aliasing of an op whose result is a view of its first operand.
func viewed(whole bool) func(*analysis, *ir.Use) []alias {
	return func(_ *analysis, use *ir.Use) []alias {
		if use.Index() > 0 {
			return nil
		}
		return []alias{{use.Op.Result(0), whole, true}}
	}
}

// anyResult is the aliasing of an op of which nothing is known.
func anyResult(op *ir.Op) (list []alias) {
	for _, v := range tensorsOf(op) {
		if v.Op() != nil || v.Block().IsEntry() {
			list = append(list, alias{value: v})
		}
	}
	return list
}
