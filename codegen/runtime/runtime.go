// Package runtime is what a program in the sandbox has in place of a C library.
//
// Allocation, copies and the clock run in the child, and are written in MLIR.
// Whatever prints or ends the program is a service of the parent: a stub sends
// its arguments there, and the parent asks for any memory that it needs.
package runtime

import (
	_ "embed"
	"slices"

	"github.com/irscope/irscope/codegen/abi"
	"github.com/irscope/irscope/codegen/importer"
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/syntax"
)

// Entry names the function at which an executable starts.
const Entry = "irscope.start"

//go:embed runtime.mlir
var source string

// Library returns the part of the runtime that is the same for all programs.
func Library() (*mir.Module, error) {
	dialects := ir.Registry{builtin.Dialect, llvm.Dialect}
	module, err := syntax.Parse(source, syntax.ParseOptions{Dialects: dialects, Filename: "runtime.mlir"})
	if err != nil {
		return nil, err
	}
	return importer.Import(module, importer.Options{System: true, Target: abi.Target{Sandboxed: true}})
}

// ProbeName names the function, from one word to another, by which a program lets its parent look at it.
const ProbeName = "irscope.probe"

// A Probe answers such a call. It may read the program's memory meanwhile.
type Probe func(argument uint64, read func(address uint64, size int) ([]byte, error)) (uint64, error)

// A Host is the parent's side of one run.
type Host struct {
	// Glue has the stubs, and the function that runs the program.
	Glue mir.Module
	// Handler is the stub that reports a signal.
	Handler *mir.Symbol
	Probe   Probe // may be nil

	convention *mach.Convention
	stubs      []stub // a message starts with 1 + the position of its stub
}

type stub struct {
	service
	params []mir.Type
}

// NewHost returns a host that runs the entry function of a program, between
// its constructors and its destructors.
func NewHost(program *mir.Module, entry *mir.Symbol, convention *mach.Convention) *Host {
	h := &Host{convention: convention}
	h.Handler = h.addStub("irscope.signal", service{serve: serveSignal}, []mir.Type{mir.I32, mir.I64, mir.I64}, nil)
	h.addStub("irscope.out_of_memory", service{serve: serveOutOfMemory}, []mir.Type{mir.I64}, nil)
	finish := h.addStub("irscope.finish", service{serve: serveFinish}, entry.Results, nil)

	b := h.define("irscope.main", nil, nil)
	for _, constructor := range program.Constructors {
		b.Call(b.Addr(constructor.Func), nil)
	}
	results := b.CallAs(entry.Prototype, b.Addr(entry), entry.Results)
	for _, destructor := range slices.Backward(program.Destructors) {
		b.Call(b.Addr(destructor.Func), nil)
	}
	b.Call(b.Addr(finish), nil, results...)
	b.Emit(mir.Return, mir.Void, 0)
	return h
}

// Provide adds a stub for a function that the program declares, if the host has that service.
func (h *Host) Provide(declared *mir.Symbol) bool {
	s, params := lookupService(declared.Name), declared.Params
	if declared.Name == ProbeName && h.Probe != nil {
		s = service{arguments: 1, serve: func(s *session) (uint64, error) { return h.Probe(s.args[0], s.read) }}
	}
	if s.variadic {
		params = h.allArguments()
	}
	if s.serve == nil || len(params) < s.arguments {
		return false
	}
	stub := h.addStub(declared.Name, s, params, declared.Results)
	if !s.variadic {
		stub.Prototype = declared.Prototype
	}
	return true
}

const variadicStackWords = 24

// allArguments returns the parameters that take in whatever a caller passes:
// the integer registers, the float registers, and then some of the stack.
func (h *Host) allArguments() (params []mir.Type) {
	for class, t := range [...]mir.Type{mach.Integer: mir.I64, mach.Vector: mir.F64} {
		for range h.convention.Arguments[class] {
			params = append(params, t)
		}
	}
	for range variadicStackWords {
		params = append(params, mir.I64)
	}
	return params
}

func (h *Host) define(name string, params, results []mir.Type) *mir.Builder {
	f := mir.NewFunc(&mir.Symbol{Name: name, Exported: true, Params: params, Results: results})
	h.Glue.Symbols = append(h.Glue.Symbols, f.Sym)
	b := f.NewBuilder(f.Blocks[0])
	f.Analyze()
	return b
}

// addStub defines a function that sends its number, its place on the stack and
// the low word of each argument.
func (h *Host) addStub(name string, s service, params, results []mir.Type) *mir.Symbol {
	h.stubs = append(h.stubs, stub{s, params})
	b := h.define(name, params, results)
	words := b.Params()
	size := int64(8 * (2 + len(words)))
	message := b.Emit(mir.Slot, mir.I64, size)
	number := b.Const(mir.I64, int64(len(h.stubs)))
	for i, word := range append([]*mir.Value{number, message}, words...) {
		word = b.Extract(word, 0)
		place := b.OpImm(mir.Add, message, int64(8*i))
		b.Store(place, b.Resize(mir.ZExt, mir.I64, b.Bitcast(word.Type.AsInt(), word)))
	}
	send := &mir.Symbol{Name: "irscope.ask"}
	if s.oneWay {
		send.Name = "irscope.tell"
	}
	answer := b.Call(b.Addr(send), []mir.Type{mir.I64}, message, b.Const(mir.I64, size))[0]
	returned := make([]*mir.Value, len(results))
	for i, t := range results {
		returned[i] = b.Splat(t, b.Bitcast(t.Elem(), b.Resize(mir.ZExt, t.AsInt(), answer)))
	}
	b.Emit(mir.Return, mir.Void, 0, returned...)
	return b.Func.Sym
}
