package llvmir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// This file writes what stands at the top level of a module: globals, functions, and the lists of constructors.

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
