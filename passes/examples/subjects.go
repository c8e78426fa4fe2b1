package examples

import (
	"github.com/irscope/irscope/passes"
)

// Subjects returns all that should have an example in a registry: each op, type, attribute, pass and pattern, once.
func Subjects(registry *passes.Registry) (subjects []Subject) {
	listed := map[Subject]bool{}
	add := func(kind Kind, name string) {
		if subject := (Subject{kind, name}); !listed[subject] {
			listed[subject] = true
			subjects = append(subjects, subject)
		}
	}
	for _, dialect := range registry.Dialects {
		for _, def := range dialect.Defs() {
			add(Op, def.Name)
		}
		for _, def := range dialect.Types {
			add(Type, def.Name)
		}
		for _, def := range dialect.Attrs {
			add(Attribute, def.Name)
		}
		for _, enum := range dialect.Enums {
			add(Attribute, enum.Name)
		}
	}
	for _, pass := range registry.Passes {
		add(Pass, pass.Name)
		for _, pattern := range registry.PatternsOf(pass).All() {
			add(Pattern, pattern.Name)
		}
	}
	return subjects
}
