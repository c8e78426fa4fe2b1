package bufferize

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/bufferization"
)

// A function may write to the buffers of its arguments, and return them. It is the caller that makes a copy, if it
// still needs the tensor. For that it has a summary of what the analysis found in the function:
//
//	func.func @set(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {      reads and writes argument 0,
//	  %u = tensor.insert %x into %t[%c0]                               and result 0 is its very buffer
//	  return %u
//	}
//
// A function has no summary yet when it calls itself, or none at all if it is not analysed. Then it may do anything.

// A summary is what the analysis of a function tells its callers.
type summary struct {
	access   []ir.EffectKind // by argument
	aliases  [][]int         // by argument, the results that may share its buffer
	equals   []int           // by result, the argument whose very buffer it is, or -1
	readOnly []bool          // by result
}

func summarize(a *Analysis, function *ir.Op) error {
	inputs, results := signatureOf(function)
	s := &summary{
		access:   make([]ir.EffectKind, len(inputs)),
		aliases:  make([][]int, len(inputs)),
		equals:   slices.Repeat([]int{-1}, len(results)),
		readOnly: make([]bool, len(results)),
	}
	for arg, t := range inputs {
		if isTensor(t) {
			s.access[arg] = a.argumentAccess(function, arg)
		}
	}
	for result, t := range results {
		if isTensor(t) {
			a.relateToArguments(function, result, s)
			s.readOnly[result] = a.isReadOnlyForCaller(function, result)
		}
	}
	a.summaries[function] = s
	return nil
}

func (a *Analysis) argumentAccess(function *ir.Op, position int) ir.EffectKind {
	if stated, ok := ir.ArgAttrsOf(function, position).Get(bufferization.Access).(*ir.StringAttr); ok {
		return Effects(strings.Contains(stated.Value, "read"), strings.Contains(stated.Value, "write"))
	}
	if isDeclaration(function) {
		return ir.Read | ir.Write
	}
	arg := function.Body().Arg(position)
	return Effects(a.IsRead(arg), len(a.class(arg).writes.uses) > 0)
}

// relateToArguments notes which arguments a result may share its buffer with, and whether it is sure to.
func (a *Analysis) relateToArguments(function *ir.Op, result int, s *summary) {
	returns := control.Returns(function)
	inputs, _ := signatureOf(function)
	for arg, t := range inputs {
		if !isTensor(t) {
			continue
		}
		shares := func(ret *ir.Op) bool { return a.class(ret.Operand(result)) == a.class(function.Body().Arg(arg)) }
		if !isDeclaration(function) && !slices.ContainsFunc(returns, shares) {
			continue
		}
		s.aliases[arg] = append(s.aliases[arg], result)
		differs := func(ret *ir.Op) bool { return !a.same(ret.Operand(result), function.Body().Arg(arg)) }
		if len(returns) > 0 && !slices.ContainsFunc(returns, differs) {
			s.equals[result] = arg
		}
	}
}

// isReadOnlyForCaller reports whether a result may be a constant, or may share its buffer with another
// result unseen: a caller sees a link between two results only if both are linked to an argument.
func (a *Analysis) isReadOnlyForCaller(function *ir.Op, result int) bool {
	return slices.ContainsFunc(control.Returns(function), func(ret *ir.Op) bool {
		returned := a.class(ret.Operand(result))
		isReturnedTwice := a.countMembers(returned, ret.Operands()) > 1
		isFromArgument := a.countMembers(returned, function.Body().Args()) > 0
		isConstant := returned.readOnly != nil && returned.readOnly.Op() != nil
		return isConstant || isReturnedTwice && !isFromArgument
	})
}

// countMembers returns how many of the values are tensors of a class.
func (a *Analysis) countMembers(c *class, values []*ir.Value) (count int) {
	for _, v := range tensorsAmong(values) {
		if a.class(v) == c {
			count++
		}
	}
	return count
}

func callAccess(a *Analysis, use *ir.Use) ir.EffectKind {
	if s := a.summaries[a.callee(use.Op)]; s != nil {
		return s.access[use.Index()]
	}
	return ir.Read | ir.Write
}

func callResults(a *Analysis, use *ir.Use) (aliases []Alias) {
	s := a.summaries[a.callee(use.Op)]
	if s == nil {
		return anyResult(use.Op)
	}
	results := s.aliases[use.Index()]
	for _, result := range results {
		isSame := len(results) == 1 && s.equals[result] == use.Index()
		aliases = append(aliases, Alias{Value: use.Op.Result(result), Whole: isSame, Certain: isSame})
	}
	return aliases
}

func isReadOnlyResult(a *Analysis, v *ir.Value) bool {
	call := v.Op()
	if s := a.summaries[a.callee(call)]; s != nil {
		return s.readOnly[v.Index()]
	}
	// A callee without a summary may return any constant, or one buffer twice. Only results that
	// may be an operand's are known to share.
	mayShareUnseen := len(tensorsOf(call)) > 1 && len(tensorUses(call)) == 0
	return mayShareUnseen || a.hasReadOnlyTensors(call.Enclosing(ir.SymbolTable))
}

// hasReadOnlyTensors reports whether any op of a module, other than a call, gives a tensor that must not be written.
func (a *Analysis) hasReadOnlyTensors(module *ir.Op) bool {
	found, known := a.readOnlyModules[module]
	if known {
		return found
	}
	for op := range module.Walk() {
		asksBack := ir.Implements[ir.Call](op.Def) && a.model(op) != nil
		if !asksBack && slices.ContainsFunc(tensorsAmong(op.Results()), a.isReadOnly) {
			found = true
			break
		}
	}
	a.readOnlyModules[module] = found
	return found
}
