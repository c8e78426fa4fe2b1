// Package importer translates the llvm dialect to mir. It is the only part of
// the code generator that reads MLIR.
//
// A struct or an array becomes its leaves, the scalars and vectors in it, so
// that a buffer's descriptor costs nothing: its fields are ordinary values.
package importer

import (
	"cmp"
	"errors"
	"slices"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// Options configure Import.
type Options struct {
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
	return &m.Module, errors.Join(errs...)
}

func (m *module) declareAll(root *ir.Op) {
	var lists []*ir.Op
	for op := range root.Body().Ops() {
		switch op.Def {
		case llvm.Func, llvm.Global:
			m.declare(op)
		case llvm.GlobalCtors, llvm.GlobalDtors:
			lists = append(lists, op)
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
	m.Constructors = m.byPriority(lists, "ctors")
	m.Destructors = m.byPriority(lists, "dtors")
	slices.Reverse(m.Destructors)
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

func (m *module) declare(op *ir.Op) {
	linkage := llvm.Linkage.Keywords(op.IntAttr("linkage"))
	sym := &mir.Symbol{Name: op.SymbolName(), Origin: op, Exported: linkage != "internal" && linkage != "private"}
	sym.Weak = sym.Exported && linkage != "external" && linkage != "extern_weak"
	m.add(sym)
	var f function
	f.op = op
	if op.Is(llvm.Func) {
		inputs, results := llvm.FuncOp{Op: op}.Signature()
		sym.NoInline = op.HasAttr("no_inline") || sym.Weak
		sym.Params, sym.Results = f.passedTypes(inputs), f.passedTypes(results)
		return
	}
	if op.HasAttr("value") || !op.Region(0).Empty() || linkage != "external" && linkage != "extern_weak" {
		size, align := f.sizeOf(llvm.GlobalOp{Op: op}.GlobalType())
		sym.IsData, sym.ReadOnly = true, op.HasAttr("constant")
		sym.Size, sym.Align = size, max(align, int(op.IntAttr(llvm.Alignment)))
	}
}

// byPriority returns the functions that the ops list under an attribute, the lowest priority first.
func (m *module) byPriority(ops []*ir.Op, attr string) (funcs []*mir.Symbol) {
	priority := map[*mir.Symbol]int64{}
	for _, op := range ops {
		for i, name := range op.ArrayAttr(attr) {
			sym := m.symbols[name.(*ir.SymbolRefAttr).Name()]
			if sym == nil || i >= len(op.IntsAttr("priorities")) {
				fail(op, "needs a function and a priority for each entry")
			}
			funcs = append(funcs, sym)
			priority[sym] = op.IntsAttr("priorities")[i]
		}
	}
	slices.SortStableFunc(funcs, func(a, b *mir.Symbol) int { return cmp.Compare(priority[a], priority[b]) })
	return funcs
}
