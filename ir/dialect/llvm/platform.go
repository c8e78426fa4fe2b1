package llvm

import "github.com/irscope/irscope/ir"

// The attributes by which a module says what it is for.
const (
	TargetTriple       = "llvm.target_triple"
	DataLayout         = "llvm.data_layout"
	ModuleAsm          = "llvm.module_asm"
	DependentLibraries = "llvm.dependent_libraries"
)

// DataLayoutOf returns the data layout that a module states, as LLVM writes it, or "".
func DataLayoutOf(module *ir.Op) (string, error) {
	if spec := "dlti.dl_spec"; module.HasAttr(spec) && !module.HasAttr(DataLayout) {
		return "", module.Errorf("has %s, which irscope can't read; state the layout as %s", spec, DataLayout)
	}
	return module.StringAttr(DataLayout), nil
}
