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
	"slices"
	"strconv"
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

func (t *translator) global(g llvm.GlobalOp) {
	typ, linkage, value := g.GlobalType(), t.keyword("linkage"), ""
	switch {
	case g.Value() != nil:
		value = " " + t.constant(typ, g.Value())
	case g.Body() != nil:
		value = " " + t.initializer(g.Body())
	case g.Linkage() == llvm.ExternalLinkage:
		linkage = "external" // which only a declaration spells out
	case g.Linkage() == llvm.CommonLinkage:
		value = " zeroinitializer"
	case g.Linkage() != llvm.ExternWeakLinkage:
		value = " undef"
	}
	t.op = g.Op
	kind := "global"
	if g.Constant() {
		kind = "constant"
	}
	space := wordIf(g.AddrSpace() != 0, fmt.Sprintf("addrspace(%d)", g.AddrSpace()))
	t.functionAttrs()
	words := join(linkage, t.binding(g), wordIf(g.ThreadLocal(), "thread_local"), t.keyword("unnamed_addr"), space,
		wordIf(g.ExternallyInitialized(), "externally_initialized"), kind, t.typ(typ))
	t.printf("@%s = %s%s%s%s\n", quote(g.SymbolName()), words, value, t.quoted("section", ", section %s"), t.alignment())
}

func (t *translator) functionList(name string, ops []llvm.FunctionListOp) {
	const entry = "{ i32, ptr, ptr }"
	var entries []string
	for _, op := range ops {
		priorities := op.Priorities()
		for i, f := range op.Functions() {
			data := "null"
			if symbol, ok := op.Data()[i].(*ir.SymbolRefAttr); ok {
				data = "@" + quote(symbol.Name())
			}
			entries = append(entries, fmt.Sprintf("%s { i32 %d, ptr @%s, ptr %s }",
				entry, priorities[i], quote(f.(*ir.SymbolRefAttr).Name()), data))
		}
	}
	if len(entries) > 0 {
		t.printf("@llvm.global_%s = appending global [%d x %s] [%s]\n",
			name, len(entries), entry, strings.Join(entries, ", "))
	}
}

func (t *translator) function(f llvm.FuncOp) {
	body := f.Region(0)
	if body.Empty() {
		t.printf("\ndeclare %s\n", t.header(f))
		return
	}
	blocks := body.PostOrder() // those that can be reached
	slices.Reverse(blocks)
	t.name(blocks)
	t.op = f.Op
	t.printf("\ndefine %s {\n", t.header(f))
	incoming := t.incoming(blocks)
	for i, block := range blocks {
		t.printf("%s:\n", t.labels[block])
		if i > 0 {
			for _, arg := range block.Args() {
				t.printf("  %s = phi %s %s\n", t.values[arg], t.typ(arg.Type()), strings.Join(incoming[arg], ", "))
			}
		}
		for t.op = range block.Ops() {
			t.instruction()
		}
		t.edgeBlocks(block.Last())
	}
	t.printf("}\n")
}

// header returns all that stands between define or declare and the body.
func (t *translator) header(f llvm.FuncOp) string {
	signature, args := f.FunctionType(), f.Region(0).Args()
	parameters := t.parameters(signature, func(i int) string {
		if len(args) == 0 {
			return t.parameterAttrs(ir.ArgAttrsOf(f.Op, i))
		}
		return join(t.parameterAttrs(ir.ArgAttrsOf(f.Op, i)), t.values[args[i]])
	})
	personality := ""
	if f.Personality() != nil {
		personality = "personality ptr @" + quote(f.Personality().Name())
	}
	return join(t.keyword("linkage"), t.binding(f), t.convention(), t.parameterAttrs(ir.ResultAttrsOf(f.Op, 0)),
		t.typ(signature.Result), "@"+quote(f.SymbolName())+parameters, t.keyword("unnamed_addr"), t.functionAttrs(),
		t.quoted("section", "section %s"), strings.TrimPrefix(t.alignment(), ","), personality)
}

// parameters returns the types of a signature in parentheses, each with what follows it.
func (t *translator) parameters(signature *llvm.FuncType, rest func(i int) string) string {
	var texts []string
	for i, input := range signature.Inputs {
		texts = append(texts, join(t.typ(input), rest(i)))
	}
	if signature.Variadic {
		texts = append(texts, "...")
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// name gives each block its label, and each value its name or, if it is a constant, its text.
func (t *translator) name(blocks []*ir.Block) {
	count := 0
	number := func(values []*ir.Value) {
		for _, v := range values {
			t.values[v] = "%v" + strconv.Itoa(count)
			count++
		}
	}
	for i, block := range blocks {
		t.labels[block] = fmt.Sprint("b", i)
		t.nameEdges(block.Last())
		number(block.Args())
		for t.op = range block.Ops() {
			if text, ok := t.literal(); ok {
				t.values[t.op.Result(0)] = text
			} else {
				number(t.op.Results())
			}
		}
	}
}
