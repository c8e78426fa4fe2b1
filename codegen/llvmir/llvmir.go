// Package llvmir writes a module in the llvm dialect as the text of LLVM IR.
//
// Most ops are one instruction. Two things differ: LLVM IR writes a constant where it is used, and
// it has phis where MLIR has the arguments of blocks (phi.go).
//
//	  %one = llvm.mlir.constant(1 : i32) : i32
//	  llvm.br ^next(%one : i32)                      br label %b1
//	^next(%x: i32):                                b1:
//	                                                 %v0 = phi i32 [ 1, %b0 ]
//
// Calls of intrinsics name them without type suffixes or declarations, which
// LLVM works out as it reads them.
package llvmir

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// A translator writes one module. It notes what it cannot translate, and goes on.
type translator struct {
	strings.Builder
	op        *ir.Op // being written
	errs      []error
	structs   []*llvm.StructType // the named ones
	hasStruct map[string]bool

	// For the current function or initializer:
	values     map[*ir.Value]string
	labels     map[*ir.Block]string
	edgeLabels map[edge]string
}

// Write translates a verified module. It writes nothing if there is an error.
func Write(out io.Writer, module *ir.Op) error {
	t := &translator{op: module, hasStruct: map[string]bool{}}
	platform := t.platform()
	var constructors, destructors []llvm.FunctionListOp
	for op := range module.Body().Ops() {
		t.op = op
		t.values, t.labels, t.edgeLabels = map[*ir.Value]string{}, map[*ir.Block]string{}, map[edge]string{}
		switch op.Def {
		case llvm.Func:
			t.function(llvm.FuncOp{Op: op})
		case llvm.Global:
			t.global(llvm.GlobalOp{Op: op})
		case llvm.GlobalCtors:
			constructors = append(constructors, llvm.FunctionListOp{Op: op})
		case llvm.GlobalDtors:
			destructors = append(destructors, llvm.FunctionListOp{Op: op})
		case module.Def: // a nested module is no part of the program
		default:
			t.unsupported()
		}
	}
	t.functionList("ctors", constructors)
	t.functionList("dtors", destructors)
	var types strings.Builder
	for i := 0; i < len(t.structs); i++ { // writing one may add more
		fmt.Fprintf(&types, "%%%s = type %s\n", quote(t.structs[i].Name), t.structBody(t.structs[i]))
	}
	if len(t.errs) > 0 {
		return errors.Join(t.errs...)
	}
	_, err := io.WriteString(out, platform+types.String()+t.String())
	return err
}

func (t *translator) printf(format string, args ...any) { fmt.Fprintf(t, format, args...) }

func (t *translator) fail(format string, args ...any) {
	const maxErrors = 20
	if len(t.errs) < maxErrors {
		t.errs = append(t.errs, t.op.Errorf(format, args...))
	}
}

func (t *translator) unsupported() { t.fail("has no translation to LLVM IR") }

// quote returns a name as LLVM writes it after its sigil.
func quote(name string) string {
	plain := strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789$._") == ""
	startsAsName := name != "" && (name[0] < '0' || name[0] > '9')
	if plain && startsAsName {
		return name
	}
	return stringLiteral(name)
}

func stringLiteral(s string) string {
	text := []byte{'"'}
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			text = fmt.Appendf(text, `\%02X`, c)
		} else {
			text = append(text, c)
		}
	}
	return string(append(text, '"'))
}

func list[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

// keyword returns the value of an enum attribute, or "" if that is absent or its default. MLIR took its keywords from LLVM IR.
func (t *translator) keyword(attr string) string {
	value := t.op.IntAttr(attr)
	if value == 0 {
		return ""
	}
	return strings.ReplaceAll(t.op.Def.Attrs[t.op.Def.AttrIndex(attr)].Kind.Enum.Keywords(value), ",", "")
}

// wordIf returns a word if a condition holds, and else "".
func wordIf(holds bool, word string) string {
	if holds {
		return word
	}
	return ""
}

func (t *translator) alignment() string {
	if align := t.op.IntAttr(llvm.Alignment); align > 0 {
		return fmt.Sprint(", align ", align)
	}
	return ""
}
