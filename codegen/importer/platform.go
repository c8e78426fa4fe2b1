package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// checkPlatform refuses a module that says that it was written for another platform.
func (m *module) checkPlatform(root *ir.Op) {
	if len(root.ArrayAttr(llvm.ModuleAsm)) > 0 {
		fail(root, "has %s, but the back end has no assembler", llvm.ModuleAsm)
	}
	// As under mlir-runner, a program runs wherever it is asked to.
	triple := root.StringAttr(llvm.TargetTriple)
	if triple != "" && !m.Target.Sandboxed && !m.suitsTriple(triple) {
		fail(root, "is for %q, which is not Linux on this target's processor", triple)
	}
	layout, err := llvm.DataLayoutOf(root)
	if err != nil {
		panic(failure{err})
	}
	for entry := range strings.SplitSeq(layout, "-") {
		if !isUsualLayout(entry) {
			fail(root, "has %q in its data layout, which is not how this target lays out data", entry)
		}
	}
}

func (m *module) suitsTriple(triple string) bool {
	parts, processors := strings.Split(triple, "-"), []string{"x86_64", "amd64"}
	if m.Target.AArch64 {
		processors = []string{"aarch64", "arm64"}
	}
	isForeign := func(part string) bool {
		return !slices.Contains([]string{"", "unknown", "none", "pc", "linux", "gnu", "musl", "elf"}, part)
	}
	system := parts[max(slices.Index(parts, "linux"), 1):] // Linux may be of any vendor
	return slices.Contains(processors, parts[0]) && !slices.ContainsFunc(system, isForeign)
}

// isUsualLayout reports whether an entry of a data layout, such as i64:64, agrees with sizeOf.
func isUsualLayout(entry string) bool {
	name, numbers, _ := strings.Cut(entry, ":")
	first, _, _ := strings.Cut(numbers, ":")
	switch {
	case name == "":
		return true
	case name == "E": // big-endian
		return false
	case name == "a": // aggregates
		return first == "0" || first == "8"
	case name[0] == 'p': // pointers
		space, _ := strconv.Atoi(name[1:])
		return space >= firstSpecialSpace || strings.HasPrefix(numbers+":", "64:64:")
	case strings.Contains("ifv", name[:1]): // integers, floats and vectors
		bits, _ := strconv.Atoi(name[1:])
		align := max(mir.CeilPow2(bits), 8)
		if name[0] != 'v' {
			align = min(align, 128)
		}
		return first == strconv.Itoa(align)
	}
	return true
}

// From this address space on, LLVM's targets have segments and narrow pointers.
const firstSpecialSpace = 256
