package transform

import (
	"fmt"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A PatternGroup is some patterns that a schedule can name within transform.apply_patterns.
type PatternGroup struct {
	// Name follows "transform.apply_patterns." in that of the group's op.
	Name, Summary string
	Patterns      []*rewrite.Pattern
	// Choose stands in for Patterns where those depend on the registry, or on the Options that the group's op has.
	Choose  func(registry *passes.Registry, group *ir.Op) ([]*rewrite.Pattern, error)
	Options []ir.AttrParam
}

// PatternGroups returns an extension of the transform dialect, for Bundle.Extensions, with an op for each group.
// groups is called once a program names that dialect.
func PatternGroups(groups func() []PatternGroup) *ir.Dialect {
	ops := &ir.OpList{}
	ir.Lazily(ops, func() (defs []*ir.OpDef) {
		for _, group := range groups() {
			defs = append(defs, ops.Add(group.definition()))
		}
		return defs
	})
	return transform.Extension(ops)
}

func (g PatternGroup) definition() *ir.OpDef {
	format := "attr-dict"
	if len(g.Options) > 0 {
		clauses := make([]string, len(g.Options))
		for i, option := range g.Options {
			clauses[i] = fmt.Sprintf("`%s` `=` $%[1]s", option.Name)
		}
		format = "oilist(" + strings.Join(clauses, " | ") + ") attr-dict"
	}
	return &ir.OpDef{
		Name:    transform.ApplyPatterns.Name + "." + g.Name,
		Summary: g.Summary,
		Attrs:   g.Options,
		Parents: []string{transform.ApplyPatterns.Name},
		Format:  format,
		Facts:   []any{g},
	}
}

// PatternsOf returns the patterns that an op within transform.apply_patterns stands for.
func PatternsOf(registry *passes.Registry, op *ir.Op) ([]*rewrite.Pattern, error) {
	group, isGroup := ir.FactOf[PatternGroup](op.Def)
	switch {
	case !isGroup:
		return nil, op.Errorf("does not stand for a group of patterns")
	case group.Choose != nil:
		return group.Choose(registry, op)
	}
	return group.Patterns, nil
}

// Canonical is the Choose of a group that has all the patterns of --canonicalize.
func Canonical(registry *passes.Registry, _ *ir.Op) ([]*rewrite.Pattern, error) {
	return registry.CanonicalPatterns().All(), nil
}
