package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// A Property is an attribute of a function, a call or a global that stands for one in LLVM IR.
// MLIR has more of them than our ops define. Those arrive as discardable attributes, and still count.
type Property struct {
	Name   string
	Effect Effect
	// Spelling is that of LLVM IR. In quotes, it takes the attribute's value. If it is empty, there is no translation.
	Spelling string
}

// Properties lists those that need no more than their spelling.
var Properties = [...]Property{
	{"no_inline", Hint, "noinline"},
	{"always_inline", Hint, "alwaysinline"},
	{"inline_hint", Hint, "inlinehint"},
	{"optimize_none", Hint, "optnone"},
	{"no_unwind", Hint, "nounwind"},
	{"will_return", Hint, "willreturn"},
	{"convergent", Hint, "convergent"},
	{"memory_effects", Hint, "memory"},
	{"uwtable_kind", Hint, "uwtable"},
	{"vscale_range", Hint, "vscale_range"},
	{"frame_pointer", Hint, `"frame-pointer"`},
	{"target_cpu", Hint, `"target-cpu"`},
	{"tune_cpu", Hint, `"tune-cpu"`},
	{"target_features", Hint, `"target-features"`},
	{"prefer_vector_width", Hint, `"prefer-vector-width"`},
	{"reciprocal_estimates", Hint, `"reciprocal-estimates"`},
	{"no_infs_fp_math", Hint, `"no-infs-fp-math"`},
	{"no_nans_fp_math", Hint, `"no-nans-fp-math"`},
	{"no_signed_zeros_fp_math", Hint, `"no-signed-zeros-fp-math"`},
	{"denormal_fp_math", Hint, `"denormal-fp-math"`},
	{"denormal_fp_math_f32", Hint, `"denormal-fp-math-f32"`},
	{"fp_contract", Hint, `"fp-contract"`},
	{"instrument_function_entry", Other, `"instrument-function-entry"`},
	{"instrument_function_exit", Other, `"instrument-function-exit"`},
	{"arm_streaming", Other, `"aarch64_pstate_sm_enabled"`},
	{"arm_locally_streaming", Other, `"aarch64_pstate_sm_body"`},
	{"arm_streaming_compatible", Other, `"aarch64_pstate_sm_compatible"`},
	{"arm_new_za", Other, `"aarch64_new_za"`},
	{"arm_in_za", Other, `"aarch64_in_za"`},
	{"arm_out_za", Other, `"aarch64_out_za"`},
	{"arm_inout_za", Other, `"aarch64_inout_za"`},
	{"arm_preserves_za", Other, `"aarch64_preserves_za"`},
	{"garbageCollector", Other, ""},
	{"comdat", Other, ""},
	{"target_specific_attrs", Other, ""},
	{"reqd_work_group_size", Other, ""},
	{"intel_reqd_sub_group_size", Other, ""},
}

// LookupProperty returns the property with a name.
func LookupProperty(name string) (Property, bool) {
	for _, property := range Properties {
		if property.Name == name {
			return property, true
		}
	}
	return Property{}, false
}

// Passthrough reads an entry of the list of that name: an attribute of LLVM IR, or a pair of one and its value.
func Passthrough(entry ir.Attr) (name, value string, ok bool) {
	switch entry := entry.(type) {
	case *ir.StringAttr:
		return entry.Value, "", true
	case *ir.ArrayAttr:
		if len(entry.Elems) != 2 {
			break
		}
		key, hasKey := entry.Elems[0].(*ir.StringAttr)
		setting, hasSetting := entry.Elems[1].(*ir.StringAttr)
		if hasKey && hasSetting {
			return key.Value, setting.Value, true
		}
	}
	return "", "", false
}

// The attributes of functions that LLVM IR writes without quotes, by their effect.
var (
	hintKeywords = []string{
		"alwaysinline", "builtin", "cold", "convergent", "hot", "inlinehint", "minsize", "mustprogress", "nocallback", "noduplicate",
		"nocreateundeforpoison", "nofree", "noinline", "nomerge", "noprofile", "norecurse", "noredzone", "noreturn",
		"nosanitize_bounds", "nosanitize_coverage", "nosync", "nounwind", "null_pointer_is_valid", "optdebug", "optforfuzzing",
		"optnone", "optsize", "skipprofile", "speculatable", "uwtable", "willreturn", "nonlazybind",
	}
	otherKeywords = []string{
		"alignstack", "disable_sanitizer_instrumentation", "fn_ret_thunk_extern", "jumptable", "naked", "nobuiltin", "nocf_check",
		"noimplicitfloat", "presplitcoroutine", "returns_twice", "safestack", "sanitize_address", "sanitize_hwaddress",
		"sanitize_memory", "sanitize_memtag", "sanitize_thread", "shadowcallstack", "speculative_load_hardening", "ssp", "sspreq",
		"sspstrong", "strictfp", "allocsize", "allockind", "memory", "vscale_range",
	}
)

// IsKeyword reports whether LLVM IR writes an attribute of a function without quotes.
func IsKeyword(name string) bool {
	return slices.Contains(hintKeywords, name) || slices.Contains(otherKeywords, name)
}

// IsHint reports whether code may ignore the attribute of a function that LLVM IR has under a name.
func IsHint(name string) bool {
	others := []string{
		"allocsize", "allockind", "alloc-family", "memory", "vscale_range", "min-legal-vector-width", "no-trapping-math",
		"stack-protector-buffer-size", "unsafe-fp-math", "approx-func-fp-math", "less-precise-fpmad", "no-jump-tables",
	}
	if slices.Contains(hintKeywords, name) || slices.Contains(others, name) {
		return true
	}
	return slices.ContainsFunc(Properties[:], func(p Property) bool { return p.Effect == Hint && p.Spelling == `"`+name+`"` })
}
