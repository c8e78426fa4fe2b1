package codegen

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/irscope/irscope/codegen/mir"
)

// checkNames returns an error at the first symbol for whose name a test finds a fault.
func (p *Program) checkNames(fault func(name string) string) error {
	for _, sym := range p.module.Symbols {
		if why := fault(sym.Name); why != "" && sym.Origin != nil {
			return sym.Origin.Errorf("has a name that %s", why)
		}
	}
	return nil
}

// objectName says why an object can't have a name, or returns "".
func objectName(name string) string {
	switch {
	case name == "" || strings.Contains(name, "\x00"):
		return "an object file can't hold"
	case name == "_GLOBAL_OFFSET_TABLE_":
		return "belongs to the linker"
	}
	return ""
}

// ownLabel matches the names that assembly has already: its labels, its usual sections, the current place, and AArch64's marks.
var ownLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\.L[BC]\d+_\d+|` +
		`\.(text|rodata|data|bss|tdata|tbss|(init|fini)_array.*|note\.GNU-stack)?|\$[xd](\..*)?)$`)
})

func (p *Program) checkAssemblyNames() error {
	sections := map[string]bool{}
	for _, sym := range p.module.Symbols {
		sections[sym.Section] = true
	}
	return p.checkNames(func(name string) string { return assemblyName(name, sections[name]) })
}

// assemblyName says why assembly can't have a name, or returns "". Quotes don't shield these characters from GNU as.
func assemblyName(name string, isSection bool) string {
	const advice = "; rename it, or use --emit=obj"
	isUnsafe := func(c rune) bool {
		return !unicode.IsPrint(c) || c == utf8.RuneError || strings.ContainsRune(`"\%,;@`, c)
	}
	switch {
	case objectName(name) != "":
		return objectName(name)
	case strings.ContainsFunc(name, isUnsafe):
		return "an assembler would misread" + advice
	case strings.Contains(".$", name[:1]) && ownLabel().MatchString(name), isSection:
		return "assembly uses for a label or a section" + advice
	}
	return ""
}

// intelWord matches the registers and operators of Intel syntax.
var intelWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^([re]?([abcd]x|[sd]i|[sbi]p|iz|flags)|[abcd][lh]|([sd]i|[sb]p)l|[abcd]xl|r\d+[bwdl]?|[c-gs]s|` +
		`([xyzt]?mm|k|[cdt]r|db|bnd|st)\d+|st|ssp|mxcsr|fp[cs]w|and|or|xor|not|mod|sh[lr]|eq|ne|[lg][et]|offset|ptr|flat|short|near|far|` +
		`t?byte|([dfqox]|[xyz]?mm)?word|bcst|type|(size|length)(of)?)$`)
})

// isMisreadInIntel reports whether Intel syntax can't name a symbol. There, even quotes don't keep a name from being a register.
func isMisreadInIntel(name string) bool {
	const longestWord = len("lengthof")
	switch {
	case mir.QuoteName(name) != name:
		return true
	case strings.HasPrefix(name, "."):
		return !strings.HasPrefix(name, ".L")
	}
	return len(name) <= longestWord && intelWord().MatchString(name)
}
