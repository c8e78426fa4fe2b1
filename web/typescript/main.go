// Command typescript writes the page's types for the protocol to the file that it is given.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/web"
)

func main() {
	if err := os.WriteFile(os.Args[1], []byte(generate()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func generate() string {
	declared := declarations{}
	var out strings.Builder
	out.WriteString("// Code generated from session/api by go generate. DO NOT EDIT.\n\nexport interface Methods {\n")
	for _, method := range api.Methods() {
		name, params, event, result := method.Signature()
		fmt.Fprintf(&out, "  %s: { params: %s; event: %s; result: %s };\n",
			name, declared.typeOf(params), declared.typeOf(event), declared.typeOf(result))
	}
	out.WriteString("}\n")
	for _, root := range []any{api.Request{}, api.Reply{}, api.Recording{}, api.SharedLink{}, web.Boot{}, api.Catalog{}} {
		declared.typeOf(reflect.TypeOf(root))
	}
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		out.WriteString("\n" + declared[name] + "\n")
	}
	return out.String()
}

// declarations holds the TypeScript for each named type met so far.
type declarations map[string]string

func (d declarations) typeOf(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		return d.typeOf(t.Elem())
	}
	if enum, ok := reflect.Zero(t).Interface().(interface{ Enum() []string }); ok {
		d[t.Name()] = fmt.Sprintf(`export type %s = "%s";`, t.Name(), strings.Join(enum.Enum(), `" | "`))
		return t.Name()
	}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[api.Nothing]():
		return "null"
	case t == reflect.TypeFor[json.RawMessage](), kind == reflect.Interface:
		return "unknown"
	case t == reflect.TypeFor[[]byte](), kind == reflect.String:
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{d.typeOf(t.Elem())}, t.Len()), ", ") + "]"
	case kind == reflect.Slice:
		return d.typeOf(t.Elem()) + "[]"
	case kind == reflect.Struct:
		d.declare(t)
		return t.Name()
	}
	return "number"
}

func (d declarations) declare(t reflect.Type) {
	if _, met := d[t.Name()]; met {
		return
	}
	d[t.Name()] = "" // a type may refer to itself
	var fields strings.Builder
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "-" || !field.IsExported() || field.Anonymous {
			continue
		}
		if options != "" {
			name += "?"
		}
		fmt.Fprintf(&fields, "  %s: %s;\n", cmp.Or(name, field.Name), d.typeOf(field.Type))
	}
	d[t.Name()] = fmt.Sprintf("export interface %s {\n%s}", t.Name(), &fields)
}
