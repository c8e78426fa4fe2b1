// Package importer translates the llvm dialect to mir. It is the only part of
// the code generator that reads MLIR.
//
// A struct or an array becomes its leaves, the scalars and vectors in it, so
// that a buffer's descriptor costs nothing: its fields are ordinary values.
//
//	%s = llvm.insertvalue %n, %t[1] : !llvm.struct<(ptr, i64)>
//	%m = llvm.extractvalue %s[1] : !llvm.struct<(ptr, i64)>      v3: i64 = add v2, v2
//	%r = llvm.add %m, %m : i64
//
// First every symbol is declared, and then the bodies are imported in parallel, each op by its rule (rules.go).
// Blocks are taken in reverse postorder, so an operand has its leaves before it is used. What the back end can't
// do right is refused at its op: fail gives up on the symbol, and the others go on.
package importer

import (
	"cmp"
	"errors"
	"slices"

	"github.com/irscope/irscope/codegen/abi"
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// Options configure Import.
type Options struct {
	Target abi.Target
	// Instructions is the target's table, for the ops that name an instruction.
	Instructions *mach.Table
	// System lets the module make system calls, by calling @irscope.syscall.
	System bool
}

type module struct {
	mir.Module
	Options
	symbols map[string]*mir.Symbol
}

// A failure is the panic with which importing gives up on one symbol.
type failure struct{ error }

func fail(op *ir.Op, format string, args ...any) { panic(failure{op.Errorf(format, args...)}) }

func catch(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

// Import translates a verified module. An error is at the op that the back end cannot take.
func Import(root *ir.Op, options Options) (*mir.Module, error) {
	m := &module{Options: options, symbols: map[string]*mir.Symbol{}}
	if err := catch(func() { m.declareAll(root) }); err != nil {
		return nil, err
	}
	errs := make([]error, len(m.Symbols))
	workers := make([]function, ir.Workers(len(errs)))
	ir.Parallel(len(workers), len(errs), func(worker, i int) {
		f, sym := &workers[worker], m.Symbols[i]
		f.module = m
		errs[i] = catch(func() {
			switch {
			case sym.IsData:
				f.initialize(sym)
			case sym.Origin != nil && !sym.Origin.Region(0).Empty():
				f.define(sym)
			}
		})
	})
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return &m.Module, catch(m.settleSections)
}

func (m *module) declareAll(root *ir.Op) {
	m.checkPlatform(root)
	f := &function{module: m}
	var constructors, destructors []llvm.FunctionListOp
	for op := range root.Body().Ops() {
		switch op.Def {
		case llvm.Func:
			f.op = op
			f.declareFunction(llvm.FuncOp{Op: op})
		case llvm.Global:
			f.op = op
			f.declareGlobal(llvm.GlobalOp{Op: op})
		case llvm.GlobalCtors:
			constructors = append(constructors, llvm.FunctionListOp{Op: op})
		case llvm.GlobalDtors:
			destructors = append(destructors, llvm.FunctionListOp{Op: op})
		case root.Def: // a nested module is no part of the program
		default:
			unsupported(op)
		}
	}
	for _, name := range [...]string{"memcpy", "memmove", "memset"} {
		if m.symbols[name] == nil {
			m.add(&mir.Symbol{Name: name})
		}
	}
	m.Constructors = m.byPriority(constructors)
	m.Destructors = m.byPriority(destructors)
}

func unsupported(op *ir.Op) {
	if op.Def.DialectName() != llvm.Dialect.Name {
		fail(op, "is not in the llvm dialect, which is all that the back end takes; lower it first")
	}
	fail(op, "is not supported by the back end")
}

func (m *module) add(sym *mir.Symbol) {
	m.Symbols = append(m.Symbols, sym)
	m.symbols[sym.Name] = sym
}

// byPriority returns the functions that some ops list, the lowest priority first.
func (m *module) byPriority(lists []llvm.FunctionListOp) (hooks []mir.Hook) {
	for _, list := range lists {
		priorities := list.Priorities()
		for i, name := range list.Functions() {
			sym := m.symbols[name.(*ir.SymbolRefAttr).Name()]
			if sym == nil {
				fail(list.Op, "needs a function and a priority for each entry")
			}
			hooks = append(hooks, mir.Hook{Func: sym, Priority: priorities[i]})
		}
	}
	slices.SortStableFunc(hooks, func(a, b mir.Hook) int { return cmp.Compare(a.Priority, b.Priority) })
	return hooks
}
