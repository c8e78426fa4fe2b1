package llvm

import (
	"fmt"
	"regexp"
	"strconv"
	"sync"

	"github.com/irscope/irscope/ir"
)

// The attributes by which a module says what it is for.
const (
	TargetTriple       = "llvm.target_triple"
	DataLayout         = "llvm.data_layout"
	ModuleAsm          = "llvm.module_asm"
	DependentLibraries = "llvm.dependent_libraries"
)

// layoutSpec belongs to a dialect that irscope lacks, so its value is only text.
const layoutSpec = "dlti.dl_spec"

var indexEntry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bindex *[=,] *(\d+)`) })

// StatedIndexWidth returns the width that a module's dlti.dl_spec gives to index, or 0.
func StatedIndexWidth(module *ir.Op) int {
	if !module.HasAttr(layoutSpec) {
		return 0
	}
	entry := indexEntry().FindStringSubmatch(fmt.Sprint(module.Attr(layoutSpec)))
	if entry == nil {
		return 0
	}
	width, _ := strconv.Atoi(entry[1]) // digits that overflow give the greatest int
	return width
}

// DataLayoutOf returns the data layout that a module states, as LLVM writes it, or "".
func DataLayoutOf(module *ir.Op) (string, error) {
	if module.HasAttr(layoutSpec) && !module.HasAttr(DataLayout) {
		return "", module.Errorf("has %s, which irscope can't read; state the layout as %s", layoutSpec, DataLayout)
	}
	return module.StringAttr(DataLayout), nil
}
