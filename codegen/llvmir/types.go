package llvmir

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/num"
)

func (t *translator) typ(typ ir.Type) string {
	switch typ := typ.(type) {
	case *ir.IntType:
		return fmt.Sprint("i", typ.Width)
	case *ir.FloatType:
		formats := []*num.Format{num.F16, num.BF16, num.F32, num.F64, num.F80, num.F128}
		if i := slices.Index(formats, typ.Format); i >= 0 {
			return [...]string{"half", "bfloat", "float", "double", "x86_fp80", "fp128"}[i]
		}
	case *llvm.PointerType:
		if typ.Space != 0 {
			return fmt.Sprintf("ptr addrspace(%d)", typ.Space)
		}
		return "ptr"
	case *ir.VectorType:
		if typ.Scalable != nil {
			return fmt.Sprintf("<vscale x %d x %s>", typ.Count(), t.typ(typ.Elem))
		}
		return fmt.Sprintf("<%d x %s>", typ.Count(), t.typ(typ.Elem))
	case *llvm.ArrayType:
		return fmt.Sprintf("[%d x %s]", typ.Len, t.typ(typ.Elem))
	case *llvm.StructType:
		if typ.Name == "" {
			return t.structBody(typ)
		}
		if !t.hasStruct[typ.Name] {
			t.hasStruct[typ.Name] = true
			t.structs = append(t.structs, typ)
		}
		return "%" + quote(typ.Name)
	}
	if typ != llvm.Void {
		t.fail("uses the type %v, which LLVM IR does not have", typ)
	}
	return "void"
}

func (t *translator) structBody(typ *llvm.StructType) string {
	if typ.Opaque {
		return "opaque"
	}
	return enclose(typ, list(typ.Fields, t.typ))
}

// enclose puts the brackets of a struct, an array or a vector around its members.
func enclose(typ ir.Type, members string) string {
	switch typ := typ.(type) {
	case *llvm.ArrayType:
		return "[" + members + "]"
	case *llvm.StructType:
		members = "{ " + members + " }"
		if !typ.Packed {
			return members
		}
	}
	return "<" + members + ">"
}
