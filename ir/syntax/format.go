package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// A form is how one kind of op is written.
type form struct {
	custom   bool       // by its view
	elements []*element // or by its format; with neither, only generically
	partial  bool       // its view is a [PartlyCustom]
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
	f := &form{custom: def.Format == "" && ir.Implements[Custom](def), partial: ir.Implements[PartlyCustom](def)}
	if def.Format != "" {
		c := formatCompiler{def: def, form: f, rest: def.Format, wantsSpace: true}
		if f.elements = c.sequence(); c.rest != "" {
			c.fail("unexpected text")
		}
	}
	def.Compiled.Store(f)
	return f
}

// CheckFormat panics if a definition's format is malformed. Formats are
// otherwise compiled only when first used.
func CheckFormat(def *ir.OpDef) { formOf(def) }

type formatCompiler struct {
	def    *ir.OpDef
	form   *form
	rest   string
	anchor *element // of the innermost optional group

	wantsSpace, afterPunctuation bool
}

func (c *formatCompiler) fail(why string) {
	panic(fmt.Sprintf("the format of %s: %s at %q", c.def.Name, why, c.rest))
}

func (c *formatCompiler) accept(token string) (ok bool) {
	c.rest, ok = strings.CutPrefix(strings.TrimSpace(c.rest), token)
	return ok
}

func (c *formatCompiler) expect(token string) {
	if !c.accept(token) {
		c.fail("expected " + token)
	}
}

func (c *formatCompiler) word() string {
	rest := strings.TrimSpace(c.rest)
	c.rest = strings.TrimLeftFunc(rest, func(r rune) bool {
		return classes[byte(r)]&(classLetter|classDigit) != 0 || r == '-'
	})
	return rest[:len(rest)-len(c.rest)]
}

func (c *formatCompiler) sequence() (elements []*element) {
	for c.accept(""); c.rest != "" && c.rest[0] != ')' && c.rest[0] != '|'; c.accept("") {
		e := c.element()
		if c.accept("^") {
			c.anchor = e
		}
		elements = append(elements, e)
	}
	return elements
}

func (c *formatCompiler) element() *element {
	switch {
	case c.accept("`"):
		return c.literal()
	case c.accept("("):
		return c.optional()
	case c.accept("$"):
		return c.variable(c.word())
	}
	switch word := c.word(); word {
	case "attr-dict", "attr-dict-with-keyword":
		c.afterPunctuation = false
		if word == "attr-dict" {
			return &element{kind: attrDictElement}
		}
		return &element{kind: attrDictElement, text: "attributes"}
	case "operands":
		return c.spaced(&element{kind: inputElement})
	case "qualified":
		c.expect("(")
		e := c.element()
		c.expect(")")
		e.qualified = true
		return e
	case "type":
		return c.spaced(c.typeOf("(", ")"))
	case "functional-type":
		return c.spaced(&element{
			kind: functionalTypeElement, children: []*element{c.typeOf("(", ","), c.typeOf("", ")")},
		})
	case "oilist":
		return c.clauses()
	case "custom":
		return c.spaced(c.custom())
	}
	c.fail("unknown element")
	return nil
}

func (c *formatCompiler) literal() *element {
	e := &element{kind: literalElement}
	e.text, c.rest, _ = strings.Cut(c.rest, "`")
	if e.text == "" || e.text == " " || e.text == `\n` {
		e.kind, c.wantsSpace, c.afterPunctuation = spaceElement, false, e.text != " "
		return e
	}
	hugging := "<>(){}[],"
	if c.afterPunctuation {
		hugging = ">)}],"
	}
	isOneOf := func(set string) bool { return len(e.text) == 1 && strings.Contains(set, e.text) }
	e.spaceBefore = c.wantsSpace && !isOneOf(hugging)
	c.wantsSpace, c.afterPunctuation = !isOneOf("<({["), classes[e.text[0]]&classLetter == 0
	return e
}

// spaced decides whether a space precedes an element that is not a literal.
func (c *formatCompiler) spaced(e *element) *element {
	e.spaceBefore = c.wantsSpace || !c.afterPunctuation
	c.wantsSpace, c.afterPunctuation = true, false
	return e
}

func (c *formatCompiler) variable(name string) *element {
	e := &element{}
	region := slices.IndexFunc(c.def.Regions, func(r ir.RegionParam) bool { return r.Name == name })
	successor := slices.IndexFunc(c.def.Successors, func(s ir.Param) bool { return s.Name == name })
	switch input, attr := c.def.InputIndex(name), c.def.AttrIndex(name); {
	case input >= 0:
		e.kind, e.index = inputElement, input
	case attr >= 0:
		e.kind, e.index = attrElement, attr
		c.form.inFormat = append(c.form.inFormat, name)
		if e.silent = c.def.Attrs[attr].Kind.Desc == ir.UnitKind.Desc; e.silent {
			return e
		}
	case region >= 0:
		e.kind, e.index = regionElement, region
	case successor >= 0:
		e.kind, e.index = successorElement, successor
	default:
		c.fail("nothing is named " + name)
	}
	return c.spaced(e)
}

func (c *formatCompiler) typeOf(before, after string) *element {
	c.expect(before)
	e := &element{kind: typeElement}
	switch {
	case c.accept("operands"):
		e.index = allOperands
	case c.accept("results"):
		e.index = allResults
	default:
		c.expect("$")
		if e.index = groupIndex(c.def, c.word()); e.index < 0 {
			c.fail("no such input or result")
		}
	}
	c.expect(after)
	return e
}

func (c *formatCompiler) optional() *element {
	outer := c.anchor
	c.anchor = nil
	e := &element{kind: optionalElement, children: c.sequence()}
	c.expect(")")
	if c.accept(":") {
		c.expect("(")
		e.otherwise = c.sequence()
		c.expect(")")
	}
	c.expect("?")
	if e.anchor, c.anchor = c.anchor, outer; e.anchor == nil {
		c.fail("an optional group needs an anchor")
	}
	return e
}

// clauses compiles an oilist as optional groups, each anchored on its first variable.
func (c *formatCompiler) clauses() *element {
	e := &element{kind: clausesElement}
	c.expect("(")
	for more := true; more; more = c.accept("|") {
		c.wantsSpace = true
		clause := &element{kind: optionalElement, children: c.sequence()}
		isVariable := func(e *element) bool { return e.kind > spaceElement }
		clause.anchor = clause.children[slices.IndexFunc(clause.children, isVariable)]
		e.children = append(e.children, clause)
	}
	c.expect(")")
	return e
}

func (c *formatCompiler) custom() *element {
	c.expect("<")
	name := c.word()
	c.expect(">")
	e := &element{kind: customElement}
	if name == "MixedList" {
		e.directive = &mixedList
	} else if ir.Implements[DirectiveProvider](c.def) {
		e.directive = c.def.View(nil).(DirectiveProvider).Directive(name)
	}
	if e.directive == nil {
		c.fail("unknown directive " + name)
	}
	if strings.HasPrefix(c.rest, "(") {
		for c.expect("("); !c.accept(")"); c.accept(",") {
			c.expect("$")
			e.args = append(e.args, c.word())
		}
	}
	c.form.inFormat = append(c.form.inFormat, e.args...)
	return e
}
