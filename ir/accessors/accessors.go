// Package accessors writes the typed accessors of a dialect's views, from its definitions.
//
// A view is a struct that wraps an *ir.Op. It gets a method for each input and attribute that all of its ops have:
//
//	Inputs: []ir.Param{{Name: "memref"}, {Name: "indices", Arity: ir.Variadic}}
//	Attrs:  []ir.AttrParam{{Name: "nontemporal", Kind: ir.BoolKind}}
//
// gives Memref() *ir.Value, Indices() []*ir.Value and Nontemporal() bool. So other code names no operand by a string or
// a position, and a slip is an error from Go's compiler. A method that the package has written by hand is left alone.
package accessors

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// FileName is that of the generated file in a dialect's folder.
const FileName = "accessors.gen.go"

var opType = reflect.TypeFor[*ir.Op]()

// Write brings the generated file of a dialect up to date. folder holds the dialect's package.
func Write(dialect *ir.Dialect, folder string) error {
	name, handwritten, err := readPackage(folder)
	if err != nil {
		return err
	}
	g := generator{taken: handwritten, defs: defsByView(dialect, name)}
	for _, view := range slices.SortedFunc(maps.Keys(g.defs), innermostFirst) {
		g.view(view)
	}
	path := filepath.Join(folder, FileName)
	if g.text.Len() == 0 {
		return os.RemoveAll(path)
	}
	imports := `import "github.com/irscope/irscope/ir"`
	if strings.Contains(g.text.String(), "*expr.") {
		imports = "import (\n\"github.com/irscope/irscope/ir\"\n\"github.com/irscope/irscope/ir/expr\"\n)"
	} else if !strings.Contains(g.text.String(), "ir.") {
		imports = ""
	}
	const head = "// Code generated from the definitions by cmd/accessors. DO NOT EDIT.\n\npackage %s\n\n%s\n%s"
	source, err := format.Source(fmt.Appendf(nil, head, name, imports, &g.text))
	if err != nil {
		return err
	}
	return os.WriteFile(path, source, 0o666)
}

// A method is the names of a type and of one of its methods.
type method struct{ receiver, name string }

// readPackage returns the name of the package in a folder, and the methods that it declares by hand.
func readPackage(folder string) (name string, methods map[method]bool, err error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	methods = map[method]bool{}
	for _, path := range paths {
		if filepath.Base(path) == FileName || strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return "", nil, err
		}
		name = file.Name.Name
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
				methods[method{fmt.Sprint(function.Recv.List[0].Type), function.Name.Name}] = true
			}
		}
	}
	return name, methods, err
}

// defsByView lists the kinds of op that have each view of a package. A view may wrap another, which they then have too.
func defsByView(dialect *ir.Dialect, packageName string) map[reflect.Type][]*ir.OpDef {
	defs := map[reflect.Type][]*ir.OpDef{}
	for _, def := range dialect.Defs() {
		if def.View == nil {
			continue
		}
		for _, view := range layers(reflect.TypeOf(def.View(nil))) {
			if strings.HasPrefix(view.String(), packageName+".") {
				defs[view] = append(defs[view], def)
			}
		}
	}
	return defs
}

// layers returns a view, the view that it wraps, and so on.
func layers(view reflect.Type) (all []reflect.Type) {
	for ; view != opType; view = view.Field(0).Type {
		all = append(all, view)
	}
	return all
}

func innermostFirst(a, b reflect.Type) int {
	if deeper := len(layers(a)) - len(layers(b)); deeper != 0 {
		return deeper
	}
	return strings.Compare(a.Name(), b.Name())
}

type generator struct {
	defs  map[reflect.Type][]*ir.OpDef
	taken map[method]bool
	text  strings.Builder
}

func (g *generator) view(view reflect.Type) {
	defs := g.defs[view]
	for _, candidate := range accessorsOf(defs[0]) {
		shared, ok := sharedBy(defs, candidate)
		if !ok || g.has(view, shared.method) {
			continue
		}
		g.taken[method{view.Name(), shared.method}] = true
		fmt.Fprintf(&g.text, "\n// %s returns %s.\nfunc (op %s) %[1]s() %[4]s { return %s }\n",
			shared.method, shared.doc, view.Name(), shared.result, shared.body)
	}
}

// has reports whether a view has a method already, of its own or from a view that it wraps.
func (g *generator) has(view reflect.Type, name string) bool {
	return slices.ContainsFunc(layers(view), func(layer reflect.Type) bool {
		_, isCompiled := layer.MethodByName(name)
		return g.taken[method{layer.Name(), name}] || layer.PkgPath() != view.PkgPath() && isCompiled
	})
}

// sharedBy returns an accessor that is right for all of some kinds of op, if each has one like the candidate.
func sharedBy(defs []*ir.OpDef, candidate accessor) (shared accessor, ok bool) {
	for _, def := range defs {
		own := accessorsOf(def)
		i := slices.IndexFunc(own, func(a accessor) bool { return a.method == candidate.method && a.byName == candidate.byName })
		if i < 0 {
			return candidate, false
		}
		if own[i].body != candidate.body {
			candidate.body = candidate.byName
		}
	}
	return candidate, true
}
