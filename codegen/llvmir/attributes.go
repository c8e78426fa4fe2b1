package llvmir

import (
	"fmt"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// This file writes the attributes of the module, of functions and calls, and of their parameters.
// One that LLVM would heed, but that has no spelling here, is refused.

// join puts spaces between the words that are not empty.
func join(words ...string) string {
	var kept []string
	for _, word := range words {
		if word != "" {
			kept = append(kept, strings.TrimSpace(word))
		}
	}
	return strings.Join(kept, " ")
}

func (t *translator) cannotKeep(name string) string {
	t.fail("has the attribute %s, which has no translation", name)
	return ""
}

// platform writes what the module says that it is for.
func (t *translator) platform() string {
	var text strings.Builder
	layout, err := llvm.DataLayoutOf(t.op)
	if err != nil {
		t.errs = append(t.errs, err)
	}
	if layout != "" {
		fmt.Fprintf(&text, "target datalayout = %s\n", stringLiteral(layout))
	}
	if triple := t.op.StringAttr(llvm.TargetTriple); triple != "" {
		fmt.Fprintf(&text, "target triple = %s\n", stringLiteral(triple))
	}
	for _, line := range t.op.ArrayAttr(llvm.ModuleAsm) {
		if line, ok := line.(*ir.StringAttr); ok {
			fmt.Fprintf(&text, "module asm %s\n", stringLiteral(line.Value))
		} else {
			t.cannotKeep(llvm.ModuleAsm)
		}
	}
	if t.op.HasAttr(llvm.DependentLibraries) {
		t.cannotKeep(llvm.DependentLibraries)
	}
	return text.String()
}

// binding returns the words that follow the linkage of a function or a global.
func (t *translator) binding(symbol llvm.Symbol) string {
	return join(wordIf(symbol.DsoLocal(), "dso_local"), t.keyword("visibility_"))
}

// convention returns the calling convention of a function or a call.
func (t *translator) convention() string {
	switch name := t.keyword("CConv"); name {
	case "aarch64_vectorcallcc":
		return "aarch64_vector_pcs"
	case "ptx_kernelcc", "spir_funccc", "spir_kernelcc", "amdgpu_kernelcc":
		return strings.TrimSuffix(name, "cc")
	default:
		return name
	}
}

// quoted returns a word and the string in an attribute, or "" if that is absent.
func (t *translator) quoted(attr, format string) string {
	if !t.op.HasAttr(attr) {
		return ""
	}
	return fmt.Sprintf(format, stringLiteral(t.op.StringAttr(attr)))
}

// parameterAttrs translates those of a parameter or a result. Other dialects' attributes mean nothing to LLVM.
func (t *translator) parameterAttrs(attrs *ir.DictAttr) string {
	var words []string
	for _, attr := range attrs.Entries() {
		name, isOurs := strings.CutPrefix(attr.Name, "llvm.")
		if !isOurs {
			continue
		}
		if _, known := llvm.ParameterEffect(attr.Name); !known {
			return t.cannotKeep(attr.Name)
		}
		switch value := attr.Value.(type) {
		case *ir.TypeAttr:
			name += "(" + t.typ(value.Value) + ")"
		case *ir.IntAttr:
			if attr.Name == llvm.Align {
				name += fmt.Sprint(" ", value.Int64())
			} else {
				name += fmt.Sprintf("(%d)", value.Int64())
			}
		case *ir.DialectAttr:
			if value.Def != llvm.ConstantRange {
				return t.cannotKeep(attr.Name)
			}
			typ, lower, upper := value.Params[0], value.Params[1], value.Params[2]
			name += fmt.Sprintf("(%v %s, %s)", typ, decimal(lower), decimal(upper))
		default:
			if value != ir.Unit {
				return t.cannotKeep(attr.Name)
			}
		}
		words = append(words, name)
	}
	return join(words...)
}

// functionAttrs translates those of a function or a call. For a global, it refuses what has no translation.
func (t *translator) functionAttrs() string {
	var words []string
	for _, attr := range t.op.Attrs() {
		if property, known := llvm.LookupProperty(attr.Name); known {
			words = append(words, t.property(property, attr.Value))
		}
	}
	for _, entry := range (llvm.FuncOp{Op: t.op}).Passthrough() {
		words = append(words, t.passthrough(entry))
	}
	return join(words...)
}

// passthrough translates an entry of the list of that name.
func (t *translator) passthrough(entry ir.Attr) string {
	name, value, ok := llvm.Passthrough(entry)
	switch isKeyword := llvm.IsKeyword(name); {
	case !ok:
	case !isKeyword && value == "":
		return stringLiteral(name)
	case !isKeyword:
		return stringLiteral(name) + "=" + stringLiteral(value)
	case value == "":
		return name
	case name == "alignstack" && strings.Trim(value, "0123456789") == "":
		return "alignstack(" + value + ")"
	case name == "uwtable" && value == "1":
		return "uwtable(sync)"
	case name == "uwtable" && value == "2":
		return "uwtable(async)"
	}
	return t.cannotKeep(entry.String())
}

func decimal(integer ir.Attr) string { return integer.(*ir.IntAttr).Value.String() }

func (t *translator) property(property llvm.Property, value ir.Attr) string {
	effects, isEffects := value.(*llvm.MemoryEffectsAttr)
	text, isText := textOf(value)
	switch spelling := property.Spelling; {
	case spelling == "":
	case value == ir.Unit:
		return spelling
	case spelling[0] == '"' && isText:
		return spelling + "=" + stringLiteral(text)
	case spelling == "memory" && isEffects:
		return memoryEffects(effects.Entries)
	case spelling == "uwtable" && text == "none":
		return ""
	case spelling == "uwtable" && (text == "sync" || text == "async"):
		return "uwtable(" + text + ")"
	case spelling == "vscale_range" && llvm.VScaleRange.Has(value):
		bounds := value.(*ir.DialectAttr).Params
		return fmt.Sprintf("vscale_range(%s,%s)", decimal(bounds[0]), decimal(bounds[1]))
	}
	return t.cannotKeep(property.Name)
}

// textOf returns a value as LLVM IR has it in a string, if it is of a kind that can stand in one.
func textOf(value ir.Attr) (text string, ok bool) {
	switch value := value.(type) {
	case *ir.StringAttr:
		return value.Value, true
	case *ir.IntAttr:
		return number(value.Type(), value.Value), true
	case *ir.DialectAttr:
		switch value.Def {
		case llvm.FramePointer, llvm.UnwindTable:
			return llvm.Choice(value), true
		case llvm.TargetFeatures:
			var features []string
			for _, feature := range value.Params[0].(*ir.ArrayAttr).Elems {
				features = append(features, feature.(*ir.StringAttr).Value)
			}
			return strings.Join(features, ","), true
		}
	}
	return "", false
}

// memoryEffects writes the use of all other memory first, and then the kinds that differ from it.
func memoryEffects(entries []llvm.MemoryEffect) string {
	usual := "readwrite"
	for _, entry := range entries {
		if entry.Memory == "other" {
			usual = entry.Use
		}
	}
	uses := []string{usual}
	for _, entry := range entries {
		if entry.Use != usual {
			memory := strings.Replace(strings.ToLower(entry.Memory), "target", "target_", 1)
			uses = append(uses, memory+": "+entry.Use)
		}
	}
	return "memory(" + strings.Join(uses, ", ") + ")"
}

// metadata returns the hints that follow an instruction.
func (t *translator) metadata() (text string) {
	if access, ok := ir.As[llvm.AccessOp](t.op); ok {
		text += wordIf(access.Nontemporal(), ", !nontemporal !{i32 1}")
		text += wordIf(access.IsInvariant(), ", !invariant.load !{}")
	}
	if weights, ok := llvm.BranchWeights(t.op); ok {
		typed := list(weights, func(weight int64) string { return fmt.Sprint("i32 ", weight) })
		text += `, !prof !{!"branch_weights", ` + typed + "}"
	}
	return text
}
