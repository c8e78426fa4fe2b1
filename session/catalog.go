package session

import (
	"cmp"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/pdll"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/session/api"
)

// Catalog describes a registry's ops and passes to the page.
func Catalog(registry *passes.Registry) api.Catalog {
	catalog := api.Catalog{CommonOptions: describeOptions((&passes.Pass{}).AllOptions())}
	for _, dialect := range registry.Dialects {
		catalog.Dialects = append(catalog.Dialects, api.Topic{Name: dialect.Name, Summary: dialect.Summary})
		for _, def := range dialect.Defs() {
			catalog.Ops = append(catalog.Ops, describeOp(def))
		}
	}
	for _, native := range pdll.Natives() {
		catalog.Natives = append(catalog.Natives, api.Topic{Name: native.Name, Summary: native.Doc})
	}
	for _, pass := range registry.Sorted() {
		catalog.Passes = append(catalog.Passes, describePass(pass))
	}
	return catalog
}

func describeOp(def *ir.OpDef) api.OpDoc {
	doc := api.OpDoc{
		Name: def.Name, Summary: def.Summary, Format: def.Format,
		Operands: paramNames(def.Inputs), Results: paramNames(def.Results),
	}
	for _, attr := range def.Attrs {
		if attr.Name != ir.SegmentSizes {
			doc.Attributes = append(doc.Attributes, attr.Name)
		}
	}
	return doc
}

func paramNames(params []ir.Param) (names []string) {
	for _, param := range params {
		names = append(names, param.Name+[...]string{ir.One: "", ir.Optional: "?", ir.Variadic: "…"}[param.Arity])
	}
	return names
}

func describePass(pass *passes.Pass) api.PassDoc {
	doc := api.PassDoc{Name: pass.Name, Summary: pass.Summary, Options: describeOptions(pass.Options)}
	for _, pattern := range pass.Patterns.All() {
		doc.Patterns = append(doc.Patterns, api.Topic{Name: pattern.Name, Summary: pattern.Doc})
	}
	return doc
}

func describeOptions(options []passes.Option) (docs []api.OptionDoc) {
	for _, option := range options {
		if option.Kind == passes.Bool {
			option.Choices, option.Default = []string{"true", "false"}, cmp.Or(option.Default, "false")
		}
		docs = append(docs,
			api.OptionDoc{Name: option.Name, Summary: option.Doc, Default: option.Default, Choices: option.Choices})
	}
	return docs
}
