// Package codegen turns the llvm dialect into machine code, and runs it.
//
// Compile imports a module into mir, takes each function through the stages in
// stages.go, and returns a Program: assembly, an object file, or a run in the
// sandbox. Each instruction remembers the op that it came from.
package codegen

import (
	"debug/elf"

	"github.com/irscope/irscope/codegen/abi"
	"github.com/irscope/irscope/codegen/importer"
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/object"
	"github.com/irscope/irscope/codegen/optimize"
	"github.com/irscope/irscope/ir"
)

// Options configure Compile.
type Options struct {
	// Target defaults to HostTarget.
	Target *Target
	// Source, if given, is the text that the module was parsed from. Assembly quotes its lines in comments.
	Source string
	// Observe, if not nil, is given the whole module after each stage, in order.
	Observe func(Stage)
	// Vectorize lets the back end vectorize simple scalar loops itself. Without
	// it, vector instructions come only from the vectors in the IR.
	Vectorize bool
	// Verify checks the back end's own IR after each stage.
	Verify bool
	// Sandboxed says that the program will only be run, and never linked with other code. Then it
	// needs no position independence, and its thread-local globals are ordinary ones.
	Sandboxed bool
}

func (o Options) convention() abi.Target {
	return abi.Target{AArch64: o.Target.machine == elf.EM_AARCH64, VectorBits: o.Target.VectorBits, Sandboxed: o.Sandboxed}
}

// A Program is a compiled module.
type Program struct {
	Target *Target

	sandboxed bool
	source    string
	module    *mir.Module
	funcs     []*mach.Func
}

// Compile generates code for a verified module in the llvm dialect. It reports
// what it cannot take as an error at that op. Nothing else may use the module meanwhile.
func Compile(module *ir.Op, options Options) (*Program, error) {
	if options.Target == nil {
		options.Target = HostTarget()
	}
	instructions := options.Target.instructionSet().Table()
	imported, err := importer.Import(module, importer.Options{Target: options.convention(), Instructions: instructions})
	if err != nil {
		return nil, err
	}
	return compile(imported, options)
}

func compile(module *mir.Module, options Options) (*Program, error) {
	var jobs []*job
	for i, f := range module.Funcs() {
		jobs = append(jobs, &job{Target: options.Target, vectorize: options.Vectorize, convention: options.convention(), number: i, mir: f})
	}
	if err := runStages(jobs, earlyStages[:], options, func(*job) {}); err != nil {
		return nil, err
	}
	optimize.Inline(module)
	p := &Program{Target: options.Target, sandboxed: options.Sandboxed, source: options.Source, module: module}
	p.funcs = make([]*mach.Func, len(jobs))
	err := runStages(jobs, lateStages[:], options, func(j *job) {
		mach.Layout(j.machine)
		p.funcs[j.number] = j.machine
		j.mir.Release()
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// data returns the globals and the constants of the functions.
func (p *Program) data() (symbols []*mir.Symbol) {
	for _, f := range p.funcs {
		symbols = append(symbols, f.Pool...)
	}
	for _, sym := range p.module.Symbols {
		if sym.IsData {
			symbols = append(symbols, sym)
		}
	}
	return symbols
}

// assemble encodes the program.
func (p *Program) assemble() (*object.Unit, error) {
	u := &object.Unit{
		Machine: p.Target.machine, Code: make([]*mach.Code, len(p.funcs)), Data: p.data(),
		Constructors: p.module.Constructors, Destructors: p.module.Destructors,
	}
	ir.Parallel(ir.Workers(len(p.funcs)), len(p.funcs), func(_, i int) { u.Code[i] = mach.Assemble(p.funcs[i]) })
	for _, code := range u.Code {
		if code.OutOfRange {
			return nil, code.Sym.Origin.Errorf("is too large for the jumps of %s", p.Target.Name)
		}
	}
	return u, nil
}

// Object returns an ELF object file, which follows the calling convention of C on Linux.
func (p *Program) Object() ([]byte, error) {
	u, err := p.assemble()
	if err != nil {
		return nil, err
	}
	if err := p.checkNames(objectName); err != nil {
		return nil, err
	}
	return object.Relocatable(u)
}
