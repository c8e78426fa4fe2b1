package syntax

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/format"
)

// A format is compiled once, when its op is first read or printed. Package format parses the text. Here each name in it is
// bound to a position in the definition, and each element learns whether a space precedes it, so that the parser
// (format_parse.go) and the printer (format_print.go) only walk a list:
//
//	$lhs `,` $rhs attr-dict `:` type($result)   →   input 0, ",", input 1, dictionary, ":", types of group 2
//
// Groups number the inputs first, and then the results.

// A form is how one kind of op is written.
type form struct {
	custom   bool       // by its view
	elements []*element // or by its format; with neither, only generically
	partial  bool       // its view is a [PartlyCustom]
	err      error      // why its definition is malformed; then it has neither
	inFormat []string   // the attributes that attr-dict leaves out
}

type elementKind uint8

const (
	literalElement elementKind = iota
	spaceElement
	inputElement
	attrElement
	regionElement
	successorElement
	typeElement
	functionalTypeElement
	attrDictElement
	optionalElement
	clausesElement
	customElement
)

// Pseudo-groups for type(operands) and type(results).
const (
	allOperands = -1
	allResults  = -2
)

type element struct {
	kind elementKind
	// text is a literal, or the keyword before an attribute dictionary.
	text        string
	spaceBefore bool
	index       int  // of the group, attribute, region or successor
	qualified   bool // an attribute, written in full
	silent      bool // a unit attribute that its group's literals stand for

	children, otherwise []*element
	anchor              *element

	directive *Directive
	args      []string
}

func formOf(def *ir.OpDef) *form {
	if compiled, ok := def.Compiled.Load().(*form); ok {
		return compiled
	}
	f, err := compileForm(def)
	if err != nil {
		f = &form{err: fmt.Errorf("the definition of '%s' is malformed: %w", def.Name, err)}
	}
	def.Compiled.Store(f)
	return f
}

// CheckDialect returns the first fault in a dialect's definitions, or nil. Without it each definition is
// checked when it is first used, so that a dialect costs nothing until then.
func CheckDialect(d *ir.Dialect) (err error) {
	for _, def := range d.Defs() {
		err = cmp.Or(err, formOf(def).err)
	}
	for _, def := range d.Parametrics() {
		_, malformed := def.Form()
		err = cmp.Or(err, malformed)
	}
	return err
}

func compileForm(def *ir.OpDef) (*form, error) {
	parsed, err := format.Parse(def.Format)
	if err := cmp.Or(def.Check(), err); err != nil {
		return nil, err
	}
	f := &form{custom: def.Format == "" && ir.Implements[Custom](def), partial: ir.Implements[PartlyCustom](def)}
	b := binder{def: def, form: f, spacer: format.Spacer{Open: true}}
	f.elements = b.sequence(parsed)
	if b.err != nil || def.Format == "" {
		return f, b.err
	}
	return f, checkComplete(def, parsed)
}

// checkComplete requires a format to write all of an op. What it left out would be lost in printing.
// Attributes need no mention, since attr-dict holds the rest of them.
func checkComplete(def *ir.OpDef, parsed []*format.Element) error {
	written := writtenBy(parsed)
	var needed []string
	if !slices.Contains(written, "operands") {
		for _, input := range def.Inputs {
			needed = append(needed, "$"+input.Name)
		}
	}
	for _, region := range def.Regions {
		needed = append(needed, "$"+region.Name)
	}
	for _, successor := range def.Successors {
		needed = append(needed, "$"+successor.Name)
	}
	if !slices.Contains(written, "attr-dict-with-keyword") {
		needed = append(needed, "attr-dict")
	}
	for _, part := range needed {
		if !slices.Contains(written, part) {
			return fmt.Errorf("its format leaves out %s", part)
		}
	}
	return nil
}

// writtenBy lists the variables and directives in a format, but not those of which it writes only the type.
func writtenBy(elements []*format.Element) (written []string) {
	for _, e := range elements {
		switch e.Kind {
		case format.Variable:
			written = append(written, "$"+e.Text)
		case format.Directive:
			written = append(written, e.Text)
		}
		if e.Text != "type" && e.Text != "functional-type" {
			written = append(written, writtenBy(slices.Concat(e.Parts...))...)
		}
	}
	return written
}

// A binder ties the names in a format to the parts of an op, and decides on the spaces.
type binder struct {
	def    *ir.OpDef
	form   *form
	spacer format.Spacer
	err    error // the first
}

// fail records an error, and returns an element to go on with.
func (b *binder) fail(why string, args ...any) *element {
	b.err = cmp.Or(b.err, fmt.Errorf(why, args...))
	return &element{}
}

func (b *binder) sequence(parsed []*format.Element) (elements []*element) {
	for _, e := range parsed {
		elements = append(elements, b.element(e))
	}
	return elements
}

func (b *binder) element(e *format.Element) *element {
	switch e.Kind {
	case format.Literal:
		return &element{kind: literalElement, text: e.Text, spaceBefore: b.spacer.Literal(e.Text)}
	case format.Space:
		b.spacer.Space(e.Text)
		return &element{kind: spaceElement, text: e.Text}
	case format.Variable:
		return b.variable(e.Text)
	case format.Group:
		group := &element{kind: optionalElement, children: b.sequence(e.Parts[0]), otherwise: b.sequence(e.Parts[1])}
		return b.anchored(group, slices.Index(e.Parts[0], e.Anchor()))
	}
	return b.directive(e)
}

func (b *binder) directive(e *format.Element) *element {
	switch arguments := slices.Concat(e.Parts...); {
	case e.Text == "attr-dict":
		b.spacer.Dictionary()
		return &element{kind: attrDictElement}
	case e.Text == "attr-dict-with-keyword":
		b.spacer.Dictionary()
		return &element{kind: attrDictElement, text: "attributes"}
	case e.Text == "operands" && len(b.def.Inputs) == 1:
		return b.spaced(&element{kind: inputElement})
	case e.Text == "qualified" && len(arguments) == 1:
		inner := b.element(arguments[0])
		inner.qualified = true
		return inner
	case e.Text == "type" && len(arguments) == 1:
		return b.spaced(b.typeOf(arguments[0]))
	case e.Text == "functional-type" && len(arguments) == 2:
		return b.spaced(&element{kind: functionalTypeElement, children: []*element{b.typeOf(arguments[0]), b.typeOf(arguments[1])}})
	case e.Text == "oilist":
		return b.clauses(e.Parts)
	case e.Text == "custom":
		return b.spaced(b.custom(e.Name, arguments))
	}
	return b.fail("'%s' is no directive, or has the wrong arguments", e.Text)
}

func (b *binder) spaced(e *element) *element {
	e.spaceBefore = b.spacer.Value()
	return e
}

func (b *binder) variable(name string) *element {
	region := slices.IndexFunc(b.def.Regions, func(r ir.RegionParam) bool { return r.Name == name })
	successor := slices.IndexFunc(b.def.Successors, func(s ir.Param) bool { return s.Name == name })
	switch input, attr := b.def.InputIndex(name), b.def.AttrIndex(name); {
	case input >= 0:
		return b.spaced(&element{kind: inputElement, index: input})
	case attr >= 0:
		b.form.inFormat = append(b.form.inFormat, name)
		if b.def.Attrs[attr].Kind.Desc == ir.UnitKind.Desc {
			return &element{kind: attrElement, index: attr, silent: true}
		}
		return b.spaced(&element{kind: attrElement, index: attr})
	case region >= 0:
		return b.spaced(&element{kind: regionElement, index: region})
	case successor >= 0:
		return b.spaced(&element{kind: successorElement, index: successor})
	}
	return b.fail("it has no input, attribute, region or successor $%s", name)
}

func (b *binder) typeOf(e *format.Element) *element {
	switch group := groupIndex(b.def, e.Text); {
	case e.Kind == format.Directive && e.Text == "operands":
		return &element{kind: typeElement, index: allOperands}
	case e.Kind == format.Directive && e.Text == "results":
		return &element{kind: typeElement, index: allResults}
	case e.Kind == format.Variable && group >= 0:
		return &element{kind: typeElement, index: group}
	}
	return b.fail("'%s' has no type, as it is no input or result", e.Text)
}

// anchored makes one of a group's children its anchor.
func (b *binder) anchored(group *element, child int) *element {
	if child < 0 || !group.children[child].mayBeAbsent() {
		return b.fail("an optional group or clause needs something that may be absent as its anchor")
	}
	group.anchor = group.children[child]
	return group
}

func (e *element) mayBeAbsent() bool {
	return !slices.Contains([]elementKind{literalElement, spaceElement, attrDictElement, optionalElement, clausesElement}, e.kind)
}

// clauses binds an oilist as optional groups, each anchored on its first variable.
func (b *binder) clauses(parts [][]*format.Element) *element {
	list := &element{kind: clausesElement}
	for _, part := range parts {
		b.spacer.Open = true
		clause := &element{kind: optionalElement, children: b.sequence(part)}
		list.children = append(list.children, b.anchored(clause, slices.IndexFunc(clause.children, (*element).mayBeAbsent)))
	}
	return list
}

func (b *binder) custom(name string, arguments []*format.Element) *element {
	e := &element{kind: customElement}
	if name == "MixedList" && len(arguments) == 2 {
		e.directive = &mixedList
	} else if ir.Implements[DirectiveProvider](b.def) {
		e.directive = b.def.View(nil).(DirectiveProvider).Directive(name)
	}
	if e.directive == nil {
		return b.fail("its view has no directive %s", name)
	}
	for _, argument := range arguments {
		e.args = append(e.args, argument.Text)
	}
	b.form.inFormat = append(b.form.inFormat, e.args...)
	return e
}
