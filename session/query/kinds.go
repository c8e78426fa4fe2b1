package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/suggest"
)

// kinds are alternatives, each of them an op's name, a dialect as in "scf.*", a symbol as in "@f", or anyLoop.
type kinds []string

const anyLoop = "loop"

func parseKinds(text string, dialects ir.Registry) (kinds, error) {
	names := strings.Split(text, " or ")
	for _, name := range names {
		isKind := name == anyLoop || strings.HasPrefix(name, "@") || strings.Contains(name, ".")
		if !isKind || strings.Contains(name, " ") {
			return nil, fmt.Errorf("'%s' is not like 'arith.addi', 'scf.*', '@f' or 'loop'", name)
		}
		if err := checkSpelling(name, dialects); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// checkSpelling refuses a name that no op can have. That of an unknown dialect may be anything.
func checkSpelling(name string, dialects ir.Registry) error {
	prefix, rest, _ := strings.Cut(name, ".")
	dialect := dialects.Dialect(prefix)
	if dialect == nil || dialect.AllowsUnknownOps || rest == "*" || dialects.Op(name) != nil {
		return nil
	}
	var known []string
	for _, def := range dialect.Defs() {
		known = append(known, def.Name)
	}
	return fmt.Errorf("the %s dialect has no op '%s'%s", prefix, name, suggest.Hint(name, known))
}

// include reports whether an op, which may be nil, is of one of the kinds.
func (k kinds) include(op *ir.Op) bool {
	return op != nil && slices.ContainsFunc(k, func(kind string) bool {
		switch {
		case kind == anyLoop:
			return ir.Implements[ir.LoopLike](op.Def)
		case strings.HasPrefix(kind, "@"):
			return kind == "@"+op.SymbolName()
		}
		return kind == op.Name() || kind == op.Def.DialectName()+".*"
	})
}

// supply reports whether an op of one of the kinds defines an operand of op.
func (k kinds) supply(op *ir.Op) bool {
	return slices.ContainsFunc(op.Operands(), func(operand *ir.Value) bool { return k.include(operand.Op()) })
}

// surround reports whether op is within one of the kinds. A loop is still one after it has become branches.
func (k kinds) surround(op *ir.Op) bool {
	for ; op.Block() != nil; op = op.Parent() {
		if k.include(op.Parent()) || slices.Contains(k, anyLoop) && leadsBackToItself(op.Block()) {
			return true
		}
	}
	return false
}

func leadsBackToItself(start *ir.Block) bool {
	reached := map[*ir.Block]bool{}
	for pending := []*ir.Block{start}; len(pending) > 0; pending = pending[1:] {
		for next := range pending[0].Successors() {
			if !reached[next] {
				reached[next] = true
				pending = append(pending, next)
			}
		}
	}
	return reached[start]
}
