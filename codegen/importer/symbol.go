package importer

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// maxAlignment bounds a stated alignment, which an object pays for in padding.
const maxAlignment = 1 << 24

// alignment checks one that the current op states. 0 stands for none.
func (f *function) alignment(bytes int64) int {
	if bytes < 0 || bytes > maxAlignment || bytes&(bytes-1) != 0 {
		fail(f.op, "has the alignment %d, which is not a power of two of at most %d", bytes, maxAlignment)
	}
	return int(bytes)
}

// declare makes the symbol of the current op.
func (f *function) declare(op llvm.Symbol, isThreadLocal bool) *mir.Symbol {
	linkage := op.Linkage()
	if linkage == llvm.AppendingLinkage {
		fail(f.op, "has appending linkage, which no object file can express")
	}
	sym := &mir.Symbol{
		Name: f.op.SymbolName(), Origin: f.op, Exported: linkage != llvm.InternalLinkage && linkage != llvm.PrivateLinkage,
		Section: op.Section(), Align: f.alignment(op.Alignment()), ThreadLocal: isThreadLocal,
	}
	if sym.Exported {
		sym.Weak = linkage != llvm.ExternalLinkage
		sym.Visibility = mir.Visibility(op.Visibility())
	}
	// Code can reach a symbol by its distance only if it is sure to end up in the same library or executable.
	isLocal := !sym.Exported || sym.Visibility != mir.Default || op.DsoLocal()
	hasFixedDistance := isLocal && !isThreadLocal && linkage != llvm.ExternWeakLinkage
	sym.InTable = !f.Target.Sandboxed && !hasFixedDistance
	f.add(sym)
	f.checkProperties()
	return sym
}

func (f *function) declareGlobal(op llvm.GlobalOp) {
	sym := f.declare(op, op.ThreadLocal())
	isExternal := op.Linkage() == llvm.ExternalLinkage || op.Linkage() == llvm.ExternWeakLinkage
	if isExternal && op.Value() == nil && op.Body() == nil {
		return // it is defined elsewhere
	}
	size, align := f.sizeOf(op.GlobalType())
	sym.IsData = true
	sym.ReadOnly = op.Constant() && !op.ExternallyInitialized()
	sym.Size, sym.Align = size, max(align, sym.Align)
}

func (f *function) declareFunction(op llvm.FuncOp) {
	sym := f.declare(op, false)
	inputs, results := op.Signature()
	sym.Params, sym.Results = f.leafTypes(inputs), f.leafTypes(results)
	f.checkConvention(op)
	sym.Prototype = f.prototype(nil, inputs, results, op.FunctionType().Variadic)
	sym.NoInline = op.NoInline() || op.OptimizeNone() || sym.Weak
	for _, entry := range op.Passthrough() {
		name, _, _ := llvm.Passthrough(entry)
		if !llvm.IsHint(name) {
			fail(f.op, "has the attribute %v, which the back end does not support", entry)
		}
		sym.NoInline = sym.NoInline || name == "noinline" || name == "optnone"
	}
}

// checkProperties refuses what LLVM would compile differently.
func (f *function) checkProperties() {
	for _, attr := range f.op.Discardable().Entries() {
		if property, known := llvm.LookupProperty(attr.Name); known && property.Effect != llvm.Hint {
			fail(f.op, "has the attribute %s, which the back end does not support", attr.Name)
		}
	}
}

var (
	sectionName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_.][A-Za-z0-9_.]*$`) })
	// Assemblers, linkers or loaders give these a meaning of their own.
	reservedSection = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\.(L|bss|tbss|tdata|lbss|sbss|noinit|init|fini|preinit|ctors|dtors|note|rel(a|)\b|symtab|strtab|` +
			`shstrtab|got|plt|eh_frame|debug|comment|dyn|interp|hash|gnu|group|llvm|$)`)
	})
)

// settleSections checks the sections that symbols name. One that holds any writable data is writable as a whole.
func (m *module) settleSections() {
	first, isWritable := map[string]*mir.Symbol{}, map[string]bool{}
	named := slices.DeleteFunc(slices.Clone(m.Symbols), func(sym *mir.Symbol) bool { return sym.Section == "" || !sym.Defined() })
	for _, sym := range named {
		name := sym.Section
		isIn := func(family string) bool { return strings.HasPrefix(name+".", family+".") }
		if first[name] == nil {
			first[name] = sym
		}
		isForCode, isForData := isIn(".text"), isIn(".data") || isIn(".rodata")
		switch {
		case !sectionName().MatchString(name), reservedSection().MatchString(name), sym.ThreadLocal:
			fail(sym.Origin, "is in the section %q, which the back end does not support for it", name)
		case first[name].IsData != sym.IsData, isForCode && sym.IsData, isForData && !sym.IsData:
			fail(sym.Origin, "would mix code and data in the section %q", name)
		case isIn(".rodata") && !sym.ReadOnly:
			fail(sym.Origin, "is written to, by the program or its loader, so it can't be in the section %q", name)
		}
		isWritable[name] = isWritable[name] || !sym.ReadOnly || isIn(".data")
	}
	for _, sym := range named {
		sym.ReadOnly = !isWritable[sym.Section]
	}
}

func (f *function) addressOf() {
	sym := f.symbols[llvm.AddressOfOp{Op: f.op}.GlobalName().Name()]
	address := f.Addr(sym)
	if sym.ThreadLocal && !f.Target.Sandboxed {
		address = f.Op(mir.Add, f.Emit(mir.ThreadPointer, mir.I64, 0), address)
	}
	f.yield(address)
}
