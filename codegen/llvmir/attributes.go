package llvmir

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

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
	if name := "llvm.dependent_libraries"; t.op.HasAttr(name) {
		t.cannotKeep(name)
	}
	return text.String()
}

// binding returns the words that follow the linkage of a function or a global.
func (t *translator) binding() string {
	return t.flag("dso_local", "dso_local") + t.keyword("visibility_")
}

// convention returns the calling convention of a function or a call.
func (t *translator) convention() string {
	name := strings.TrimSpace(t.keyword("CConv"))
	if spelling, differs := map[string]string{
		"aarch64_vectorcallcc": "aarch64_vector_pcs", "ptx_kernelcc": "ptx_kernel", "spir_funccc": "spir_func",
		"spir_kernelcc": "spir_kernel", "amdgpu_kernelcc": "amdgpu_kernel",
	}[name]; differs {
		return spelling
	}
	return name
}

// quoted returns a word and the string in an attribute, or "" if that is absent.
func (t *translator) quoted(attr, format string) string {
	if !t.op.HasAttr(attr) {
		return ""
	}
	return fmt.Sprintf(format, stringLiteral(t.op.StringAttr(attr)))
}

var constantRange = regexp.MustCompile(`^#llvm\.constant_range<(i\d+), (-?\d+)(?: : i\d+)?, (-?\d+)(?: : i\d+)?>$`)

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
		default:
			if bounds := constantRange.FindStringSubmatch(value.String()); bounds != nil {
				name += fmt.Sprintf("(%s %s, %s)", bounds[1], bounds[2], bounds[3])
			} else if value != ir.Unit {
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
	for _, entry := range t.op.ArrayAttr("passthrough") {
		switch name, value, ok := llvm.Passthrough(entry); {
		case !ok, llvm.IsKeyword(name) && value != "" && !takesNumber(name, value):
			t.cannotKeep(entry.String())
		case !llvm.IsKeyword(name) && value != "":
			words = append(words, stringLiteral(name)+"="+stringLiteral(value))
		case !llvm.IsKeyword(name):
			words = append(words, stringLiteral(name))
		case value != "":
			words = append(words, numberedKeyword(name, value))
		default:
			words = append(words, name)
		}
	}
	return join(words...)
}

// takesNumber reports whether numberedKeyword can write an attribute.
func takesNumber(name, value string) bool {
	return name == "alignstack" && strings.Trim(value, "0123456789") == "" || name == "uwtable" && (value == "1" || value == "2")
}

func numberedKeyword(name, value string) string {
	if name == "uwtable" {
		value = map[string]string{"1": "sync", "2": "async"}[value]
	}
	return name + "(" + value + ")"
}

var (
	// The parts of the attributes that the dialect keeps as text.
	angleBrackets = regexp.MustCompile(`<\[?(.*?)\]?>$`)
	setting       = regexp.MustCompile(`(\w+) = (\w+)`)
)

func (t *translator) property(property llvm.Property, value ir.Attr) string {
	text := value.String()
	if inside := angleBrackets.FindStringSubmatch(text); inside != nil {
		text = strings.NewReplacer(`", "`, ",", `"`, "").Replace(inside[1])
	}
	if value, ok := value.(*ir.StringAttr); ok {
		text = value.Value
	}
	settings := setting.FindAllStringSubmatch(text, -1)
	switch spelling := property.Spelling; {
	case spelling == "":
	case value == ir.Unit:
		return spelling
	case spelling[0] == '"':
		return spelling + "=" + stringLiteral(text)
	case spelling == "memory":
		return t.memoryEffects(settings)
	case spelling == "uwtable" && text == "none":
		return ""
	case spelling == "uwtable" && (text == "sync" || text == "async"):
		return "uwtable(" + text + ")"
	case spelling == "vscale_range" && len(settings) == 2:
		return fmt.Sprintf("vscale_range(%s,%s)", settings[0][2], settings[1][2])
	}
	return t.cannotKeep(property.Name)
}

func (t *translator) memoryEffects(settings [][]string) string {
	places := map[string]string{
		"other": "", "argMem": "argmem: ", "inaccessibleMem": "inaccessiblemem: ", "errnoMem": "errnomem: ",
		"targetMem0": "target_mem0: ", "targetMem1": "target_mem1: ",
	}
	usual, exceptions := "readwrite", ""
	if i := slices.IndexFunc(settings, func(s []string) bool { return s[1] == "other" }); i >= 0 {
		usual = settings[i][2]
	}
	for _, s := range settings {
		place, known := places[s[1]]
		if !known || !slices.Contains([]string{"none", "read", "write", "readwrite"}, s[2]) {
			return t.cannotKeep("memory_effects")
		}
		if s[2] != usual {
			exceptions += ", " + place + s[2]
		}
	}
	return "memory(" + usual + exceptions + ")"
}

// metadata returns the hints that follow an instruction.
func (t *translator) metadata() (text string) {
	if t.op.HasAttr("nontemporal") {
		text += ", !nontemporal !{i32 1}"
	}
	if t.op.HasAttr("invariant") {
		text += ", !invariant.load !{}"
	}
	if t.op.Def.AttrIndex("branch_weights") >= 0 && t.op.HasAttr("branch_weights") {
		weights := list(t.op.IntsAttr("branch_weights"), func(weight int64) string { return fmt.Sprint("i32 ", weight) })
		text += `, !prof !{!"branch_weights", ` + weights + "}"
	}
	return text
}
