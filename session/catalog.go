package session

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/examples"
	"github.com/irscope/irscope/passes/patterns"
	"github.com/irscope/irscope/session/api"
)

// Catalog describes a registry's ops, types, attributes and passes to the page.
func Catalog(registry *passes.Registry) (api.Catalog, error) {
	catalog := api.Catalog{CommonOptions: describeOptions((&passes.Pass{}).AllOptions())}
	for _, dialect := range registry.Dialects {
		if registry.Dialects.Dialect(dialect.Name) == dialect {
			catalog.Dialects = append(catalog.Dialects, describeDialect(registry.Dialects, dialect))
		}
		for _, def := range dialect.Defs() {
			catalog.Ops = append(catalog.Ops, describeOp(def))
		}
	}
	for _, native := range patterns.Natives(registry) {
		catalog.Natives = append(catalog.Natives, api.Topic{Name: native.Name, Summary: native.Doc})
	}
	for _, pass := range registry.Sorted() {
		catalog.Passes = append(catalog.Passes, describePass(registry, pass))
	}
	slices.SortFunc(catalog.Dialects, func(a, b api.DialectDoc) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(catalog.Ops, func(a, b api.OpDoc) int { return cmp.Compare(a.Name, b.Name) })
	all, err := examples.Of(registry)
	catalog.Samples = samples(all)
	return catalog, err
}

func samples(all []*examples.Example) map[string]api.Sample {
	samples := map[string]api.Sample{}
	for subject, example := range examples.BySubject(all) {
		document := api.Document{Source: example.Source, Pipeline: example.FlagsFor(subject), Patterns: example.PDLL, Manual: true}
		if document.Pipeline == "" {
			document.Pipeline = scheduleFlags(example)
		}
		document.View = &api.View{Tab: "ir"}
		if document.Pipeline != "" {
			pass, _, _ := strings.Cut(strings.TrimPrefix(document.Pipeline, "--"), "=")
			document.View = &api.View{Step: &api.StepName{Name: pass}}
		}
		samples[api.SampleKey(string(subject.Kind), subject.Name)] = api.Sample{Description: example.Description, Document: document}
	}
	return samples
}

// scheduleFlags returns the pipeline that runs an example's schedule, or "". The ops of a schedule show nothing until it runs.
func scheduleFlags(example *examples.Example) string {
	for _, run := range example.Runs {
		if run.Pass == "transform-interpreter" {
			return run.Flags()
		}
	}
	if strings.Contains(example.Source, "@__transform_main") { // it changes nothing, but may have something to say
		return "--transform-interpreter"
	}
	return ""
}

// describeDialect includes the types and attributes of the dialect's extensions.
func describeDialect(all ir.Registry, dialect *ir.Dialect) api.DialectDoc {
	doc := api.DialectDoc{Topic: api.Topic{Name: dialect.Name, Summary: dialect.Summary}}
	for _, part := range all {
		if part.Name != dialect.Name {
			continue
		}
		for _, def := range part.Types {
			doc.Types = append(doc.Types, api.Topic{Name: def.Name, Summary: def.Summary})
		}
		for _, def := range part.Attrs {
			doc.Attributes = append(doc.Attributes, api.Topic{Name: def.Name, Summary: def.Summary})
		}
		for _, enum := range part.Enums {
			doc.Attributes = append(doc.Attributes, api.Topic{Name: enum.Name, Summary: "Its value is " + enum.Kind().String() + "."})
		}
	}
	return doc
}

func describeOp(def *ir.OpDef) api.OpDoc {
	doc := api.OpDoc{
		Name: def.Name, Summary: def.Summary,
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

func describePass(registry *passes.Registry, pass *passes.Pass) api.PassDoc {
	doc := api.PassDoc{Name: pass.Name, Summary: driver.Describe(pass), Options: describeOptions(pass.Options)}
	for _, pattern := range registry.PatternsOf(pass).All() {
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
