package pdll

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/ir/suggest"
	"github.com/irscope/irscope/ir/syntax"
)

func (c *compiler) value(pos int, def *ir.OpDef, s ir.State) term {
	return term{handle: c.emit(pos, def, s).Result(0)}
}

func (c *compiler) expression() term {
	c.depth++
	if c.depth > maxDepth {
		c.Fail("this nests deeper than the limit of %d levels", maxDepth)
	}
	defer func() { c.depth-- }()
	pos, t := c.Pos(), c.primary()
	for {
		switch {
		case c.Accept("."):
			t = c.members(pos, t, c.SkipToken())
		case c.Peek("(") && t.function != nil:
			t = c.call(pos, t.function, c.tuple().elems)
		default:
			return t
		}
	}
}

func (c *compiler) primary() term {
	pos := c.Pos()
	switch {
	case c.Peek("("):
		t := c.tuple()
		if len(t.elems) == 1 && t.names[0] == "" {
			return t.elems[0]
		}
		return t
	case c.Peek("Constraint") || c.Peek("Rewrite"):
		return c.declaration()
	case c.Accept("not"):
		return c.native(pos, c.Keyword(), true)
	case c.PeekKeyword() == "":
		c.Expected("an expression")
	}
	// A keyword may hold dots, so it brings its first members with it.
	name, path, _ := strings.Cut(c.Keyword(), ".")
	switch t, defined := c.scope[name]; {
	case name == "op" && c.Peek("<"):
		return c.operation(pos)
	case name == "attr" && c.Peek("<"):
		return c.constantAttr(pos, literal(c, (*syntax.Parser).Attr))
	case name == "type" && c.Peek("<"):
		return c.constantType(pos, literal(c, (*syntax.Parser).Type))
	case c.Accept(":"):
		t = c.constraints(term{})
		c.defineInline(pos, name, t)
		return t
	case defined:
		return c.members(pos, t, path)
	case c.Peek("("):
		return c.native(pos, name, false)
	}
	hint := suggest.Hint(name, slices.Sorted(maps.Keys(c.scope)))
	c.FailAt(pos, "%s is not defined; to match anything, write %[1]s: Value%s", name, hint)
	return term{}
}

func (c *compiler) defineInline(pos int, name string, t term) {
	if _, taken := c.scope[name]; taken {
		c.FailAt(pos, "%s is already defined; to require the same thing twice, write just its name", name)
	}
	c.define(pos, name, t)
}

// literal reads <"text">, in which MLIR's own syntax holds.
func literal[T any](c *compiler, parse func(*syntax.Parser) T) T {
	c.Expect("<")
	pos := c.Pos()
	value, err := syntax.ParseWith(c.StringLiteral(), c.options, parse)
	if err != nil {
		c.FailAt(pos, "%s", ir.Diagnostics(err)[0].Message)
	}
	c.Expect(">")
	return value
}

func (c *compiler) constantAttr(pos int, a ir.Attr) term {
	return c.value(pos, pdl.Attribute, ir.State{Attrs: []ir.NamedAttr{ir.Named("value", a)}})
}

func (c *compiler) constantType(pos int, t ir.Type) term {
	return c.value(pos, pdl.Type, ir.State{Attrs: []ir.NamedAttr{ir.Named("constantType", ir.NewType(t))}})
}

func (c *compiler) tuple() term {
	t := term{elems: []term{}}
	c.List("(", ")", func() {
		pos, name := c.Pos(), c.PeekKeyword()
		c.SkipToken()
		if name == "" || !c.Accept("=") {
			c.Resume(pos)
			name = ""
		}
		t.elems, t.names = append(t.elems, c.expression()), append(t.names, name)
	})
	return t
}

// members follows a path such as lhs.0 into tuples and the results of ops.
func (c *compiler) members(pos int, t term, path string) term {
	for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		i, err := strconv.Atoi(name)
		isOp := t.handle != nil && t.handle.Type() == pdl.OperationType
		def := c.defOf(t.handle)
		switch {
		case err != nil && def != nil:
			i = def.ResultIndex(name)
		case err != nil:
			i = slices.Index(t.names, name)
		}
		switch {
		case i < 0 || !isOp && i >= len(t.elems) || def != nil && i >= len(def.Results):
			c.FailAt(pos, "this has no member %s", name)
		case !isOp:
			t = t.elems[i]
		default:
			t = c.result(pos, t.handle, i)
		}
	}
	return t
}

// result selects a result of an op or, if its definition is known, one of its groups of results.
func (c *compiler) result(pos int, op *ir.Value, i int) term {
	selector, kind := pdl.Result, pdl.ValueType
	switch def := c.defOf(op); {
	case def == nil:
	case def.Results[i].Arity != ir.One:
		selector, kind = pdl.Results, pdl.ValueRange
	case len(def.Results) > 1:
		selector = pdl.Results
	}
	index := []ir.NamedAttr{ir.Named("index", ir.NewInt(ir.I32, int64(i)))}
	return c.value(pos, selector, ir.State{Operands: []*ir.Value{op}, Attrs: index, Types: []ir.Type{kind}})
}

// defOf returns the definition of the op that a handle stands for, if that is known.
func (c *compiler) defOf(handle *ir.Value) *ir.OpDef {
	if handle == nil || !handle.IsResultOf(pdl.Operation) {
		return nil
	}
	return c.options.Dialects.Op(pdl.OperationOp{Op: handle.Op()}.OpName())
}

var kindNames = map[ir.Type]string{
	pdl.AttributeType: "Attr", pdl.OperationType: "Op", pdl.TypeType: "Type",
	pdl.TypeRange: "TypeRange", pdl.ValueType: "Value", pdl.ValueRange: "ValueRange",
}

// convert returns a term as a handle of a kind. An op stands for its results.
func (c *compiler) convert(pos int, t term, kind ir.Type) *ir.Value {
	if t.handle == nil {
		c.FailAt(pos, "expected %s here", kindNames[kind])
	}
	have, def := t.handle.Type(), c.defOf(t.handle)
	hasOneResult := def != nil && len(def.Results) == 1 && def.Results[0].Arity == ir.One
	switch {
	case have == kind, pdl.RangeOf(have) == kind:
		return t.handle
	case have == pdl.OperationType && (kind == pdl.ValueType || kind == pdl.ValueRange && hasOneResult):
		return c.members(pos, t, "0").handle
	case have == pdl.OperationType && kind == pdl.ValueRange:
		return c.value(pos, pdl.Results, ir.State{Operands: []*ir.Value{t.handle}, Types: []ir.Type{kind}}).handle
	}
	c.FailAt(pos, "expected %s here, but this is %s", kindNames[kind], kindNames[have])
	return nil
}

func (c *compiler) operandOf(kind ir.Type) *ir.Value { return c.convert(c.Pos(), c.expression(), kind) }

// handles flattens a term into handles that are of a range's kind, or its elements'.
func (c *compiler) handles(pos int, t term, kind ir.Type) (list []*ir.Value) {
	if t.elems == nil {
		return []*ir.Value{c.convert(pos, t, kind)}
	}
	for _, elem := range t.elems {
		list = append(list, c.handles(pos, elem, kind)...)
	}
	return list
}

// opName reads <dialect.name>, or <> for any op.
func (c *compiler) opName() string {
	c.Expect("<")
	if c.Accept(">") {
		return ""
	}
	pos, name := c.Pos(), c.Keyword()
	prefix, _, _ := strings.Cut(name, ".")
	if dialect := c.options.Dialects.Dialect(prefix); dialect != nil && !dialect.AllowsUnknownOps {
		var names []string
		for _, def := range dialect.Defs() {
			names = append(names, def.Name)
		}
		if !slices.Contains(names, name) {
			c.FailAt(pos, "unknown op '%s'%s", name, suggest.Hint(name, names))
		}
	}
	c.Expect(">")
	return name
}

// operationParts is what a pattern says of an op. A list that is nil was left out.
type operationParts struct {
	name                   string
	operands, attrs, types []*ir.Value
	attrNames              []ir.Attr
}

// operation reads what follows op: <name>(operands) {attributes} -> (types).
func (c *compiler) operation(pos int) term {
	parts := operationParts{name: c.opName()}
	if c.Peek("(") {
		parts.operands = append([]*ir.Value{}, c.handles(c.Pos(), c.tuple(), pdl.ValueRange)...)
	}
	if c.Peek("{") {
		c.List("{", "}", func() {
			at := c.Pos()
			parts.attrNames = append(parts.attrNames, ir.NewString(c.Name()))
			if c.Accept("=") {
				parts.attrs = append(parts.attrs, c.operandOf(pdl.AttributeType))
			} else {
				parts.attrs = append(parts.attrs, c.constantAttr(at, ir.Unit).handle)
			}
		})
	}
	if c.Accept("->") {
		parts.types = append([]*ir.Value{}, c.handles(c.Pos(), c.tuple(), pdl.TypeRange)...)
	}
	return c.operationOf(pos, parts)
}

// operationOf emits a pdl.operation. In a match, operands or types that are left out may be any.
func (c *compiler) operationOf(pos int, parts operationParts) term {
	if parts.operands == nil && !c.rewriting {
		parts.operands = []*ir.Value{c.value(pos, pdl.Operands, ir.State{}).handle}
	}
	if parts.types == nil && !c.rewriting {
		parts.types = []*ir.Value{c.value(pos, pdl.Types, ir.State{}).handle}
	}
	made := c.value(pos, pdl.Operation, ir.State{
		Groups: [][]*ir.Value{parts.operands, parts.attrs, parts.types},
		Attrs:  []ir.NamedAttr{ir.Named("attributeValueNames", ir.NewArray(parts.attrNames...))},
	})
	if parts.name != "" {
		pdl.OperationOp{Op: made.handle.Op()}.SetOpName(parts.name)
	}
	return made
}

func (c *compiler) native(pos int, name string, negated bool) term {
	return c.applyNative(pos, name, negated, c.tuple().elems)
}

func (c *compiler) applyNative(pos int, name string, negated bool, args []term) term {
	native := c.helpers[name]
	switch {
	case native == nil && negated:
		c.FailAt(pos, "only a built-in constraint can be negated")
	case native == nil:
		c.FailAt(pos, "%s", c.helpers.unknown(name))
	case len(args) != len(native.params):
		c.FailAt(pos, "%s takes %s", name, ir.Plural(len(native.params), "argument"))
	}
	def, s := pdl.Native, ir.State{Attrs: []ir.NamedAttr{ir.Named("name", ir.NewString(name))}, Types: []ir.Type{}}
	for i, arg := range args {
		s.Operands = append(s.Operands, c.convert(pos, arg, native.params[i]))
	}
	if !c.rewriting {
		def, s.Attrs = pdl.Constraint, append(s.Attrs, ir.Named("isNegated", ir.NewBool(negated)))
	}
	if native.result == nil || negated {
		c.emit(pos, def, s)
		return term{}
	}
	s.Types = []ir.Type{native.result}
	return c.value(pos, def, s)
}
