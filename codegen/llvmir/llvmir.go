// Package llvmir writes a module in the llvm dialect as the text of LLVM IR.
//
// Calls of intrinsics name them without type suffixes or declarations, which
// LLVM works out as it reads them.
package llvmir

import (
	"cmp"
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
	var lists []*ir.Op
	for op := range module.Body().Ops() {
		t.op = op
		t.values, t.labels, t.edgeLabels = map[*ir.Value]string{}, map[*ir.Block]string{}, map[edge]string{}
		switch op.Def {
		case llvm.Func:
			t.function(llvm.FuncOp{Op: op})
		case llvm.Global:
			t.global(llvm.GlobalOp{Op: op})
		case llvm.GlobalCtors, llvm.GlobalDtors:
			lists = append(lists, op)
		case module.Def: // a nested module is no part of the program
		default:
			t.unsupported()
		}
	}
	t.functionList("ctors", lists)
	t.functionList("dtors", lists)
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
	if plain && name != "" && (name[0] < '0' || name[0] > '9') {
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

// keyword returns the value of an enum attribute and a space, or "" if that is its default.
func (t *translator) keyword(attr string) string {
	value := t.op.IntAttr(attr)
	if value == 0 {
		return ""
	}
	return strings.ReplaceAll(t.op.Def.Attrs[t.op.Def.AttrIndex(attr)].Kind.Enum.Keywords(value), ",", "") + " "
}

// flag returns a word and a space if the op has an attribute.
func (t *translator) flag(attr, word string) string {
	if t.op.HasAttr(attr) {
		return word + " "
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
	case g.HasAttr("value"):
		value = " " + t.constant(typ, g.Attr("value"))
	case !g.Region(0).Empty():
		value = " " + t.initializer(g.Region(0).Entry())
	case linkage == "":
		linkage = "external "
	case linkage == "common ":
		value = " zeroinitializer"
	case linkage != "extern_weak ":
		value = " undef"
	}
	kind := "global"
	t.op = g.Op
	if g.HasAttr("constant") {
		kind = "constant"
	}
	space := ""
	if number := g.IntAttr("addr_space"); number != 0 {
		space = fmt.Sprintf("addrspace(%d)", number)
	}
	t.functionAttrs()
	words := join(linkage, t.binding(), t.flag("thread_local_", "thread_local"), t.keyword("unnamed_addr"), space,
		t.flag("externally_initialized", "externally_initialized"), kind, t.typ(typ))
	t.printf("@%s = %s%s%s%s\n", quote(g.SymbolName()), words, value, t.quoted("section", ", section %s"), t.alignment())
}

func (t *translator) functionList(name string, ops []*ir.Op) {
	const entry = "{ i32, ptr, ptr }"
	var entries []string
	for _, op := range ops {
		priorities := op.IntsAttr("priorities")
		for i, f := range op.ArrayAttr(name)[:min(len(op.ArrayAttr(name)), len(priorities))] {
			data := "null"
			if symbol, ok := op.ArrayAttr("data")[i].(*ir.SymbolRefAttr); ok {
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
	if f.HasAttr("personality") {
		personality = "personality ptr @" + quote(f.StringAttr("personality"))
	}
	return join(t.keyword("linkage"), t.binding(), t.convention(), t.parameterAttrs(ir.ResultAttrsOf(f.Op, 0)),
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

// An edge is one of the ways out of a branch.
type edge struct {
	branch    *ir.Op
	successor int
}

// nameEdges gives a block of its own to each further edge from a branch to one
// block with arguments, since a phi tells edges apart by their source.
func (t *translator) nameEdges(branch *ir.Op) {
	seen := map[*ir.Block]bool{}
	for i, to := range branch.Successors() {
		if seen[to] && len(to.Args()) > 0 {
			t.edgeLabels[edge{branch, i}] = fmt.Sprintf("%s.%d", t.labels[branch.Block()], i)
		}
		seen[to] = true
	}
}

func (t *translator) edgeBlocks(branch *ir.Op) {
	for i, to := range branch.Successors() {
		if label := t.edgeLabels[edge{branch, i}]; label != "" {
			t.printf("%s:\n  br label %%%s\n", label, t.labels[to])
		}
	}
}

// incoming returns the operands of the phi for each block argument.
func (t *translator) incoming(blocks []*ir.Block) map[*ir.Value][]string {
	incoming := map[*ir.Value][]string{}
	for _, block := range blocks {
		branch, ok := ir.As[ir.Branch](block.Last())
		for i := 0; ok && i < block.Last().NumSuccessors(); i++ {
			from := cmp.Or(t.edgeLabels[edge{block.Last(), i}], t.labels[block])
			for j, arg := range block.Last().Successor(i).Args() {
				incoming[arg] = append(incoming[arg], fmt.Sprintf("[ %s, %%%s ]", t.values[branch.Passed(i)[j]], from))
			}
		}
	}
	return incoming
}
