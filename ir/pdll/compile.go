package pdll

import (
	"maps"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/ir/syntax"
)

// The compiler emits pdl ops as it reads. A user's constraint or rewrite is
// read again at each call, with its parameters bound, so there is no tree.
type compiler struct {
	*syntax.Parser
	options syntax.ParseOptions
	helpers helpers
	scope   map[string]term
	// rewriting is set in the second half of a pattern, where ops are made and not matched.
	rewriting bool
	depth     int
	calls     int
}

// A term is what an expression means: a handle, a tuple, or something to call.
type term struct {
	handle   *ir.Value
	elems    []term
	names    []string // of elems
	function *function
}

// A function is a user's Constraint or Rewrite.
type function struct {
	name   string
	params int // the offset of its parameter list
	scope  map[string]term
}

// These bound how far functions that call each other can expand.
const maxDepth, maxCalls = 200, 100_000

func (v *Vocabulary) compile(p *syntax.Parser, options syntax.ParseOptions) *ir.Op {
	c := &compiler{Parser: p, options: options, helpers: v.helpers, scope: map[string]term{}}
	module := p.Builder.Detached(builtin.Module, ir.State{})
	body := p.Builder.AddBlock(module.Region(0))
	for !p.AtEnd() {
		switch {
		case p.Accept("#include"):
			pos := p.Pos()
			file := p.StringLiteral()
			if !strings.HasSuffix(file, ".td") {
				p.FailAt(pos, "only op definitions (.td) can be included; paste the patterns of %s here", file)
			}
		case p.Peek("Pattern"):
			p.Builder.At = ir.AtEnd(body)
			c.scoped(c.pattern)
		case p.Peek("Constraint") || p.Peek("Rewrite"):
			c.declaration()
		default:
			p.Fail("expected Pattern, Constraint or Rewrite")
		}
	}
	return module
}

func (c *compiler) scoped(read func()) {
	outer := c.scope
	c.scope = maps.Clone(outer)
	read()
	c.scope = outer
}

func (c *compiler) emit(pos int, def *ir.OpDef, s ir.State) *ir.Op {
	c.Builder.Loc = c.Loc(pos)
	return c.Builder.Create(def, s)
}

func (c *compiler) pattern() {
	pos := c.Pos()
	c.Expect("Pattern")
	var name ir.Attr
	if word := c.PeekKeyword(); word != "" && word != "with" {
		name = ir.NewString(c.Keyword())
	}
	benefit := int64(-1)
	if c.Accept("with") {
		c.Commas(func() {
			if !c.Accept("recursion") {
				c.Expect("benefit", "(")
				benefit = c.Int()
				c.Expect(")")
			}
		})
	}
	op := c.emit(pos, pdl.Pattern, ir.State{Attrs: []ir.NamedAttr{ir.Named(ir.SymName, name)}})
	c.Builder.At = ir.AtEnd(c.Builder.AddBlock(op.Region(0)))
	if c.Accept("=>") {
		c.statement()
	} else {
		c.block()
	}
	if !op.Body().Last().Is(pdl.Rewrite) {
		c.FailAt(pos, "a pattern must end in replace, erase or rewrite")
	}
	if benefit < 0 { // a pattern that matches more ops is tried first
		benefit = int64(len(ir.Collect(op, pdl.Operation)) - len(ir.Collect(op.Body().Last(), pdl.Operation)))
	}
	pdl.PatternOp{Op: op}.SetBenefit(benefit)
}

// block reads { statements }, and returns what a return among them gives.
func (c *compiler) block() (returned term) {
	c.Expect("{")
	for !c.Accept("}") {
		if c.Accept("return") {
			returned = c.expression()
			c.Expect(";")
		} else {
			c.statement()
		}
	}
	return returned
}

func (c *compiler) statement() {
	pos := c.Pos()
	if c.Builder.At.Block.Last().Is(pdl.Rewrite) {
		c.Fail("nothing may follow the statement that rewrites")
	}
	switch {
	case (c.Peek("Constraint") || c.Peek("Rewrite")) && c.declaresName():
		c.declaration()
		return
	case c.Accept("let"):
		c.let()
	case c.Accept("erase"):
		c.rewriteOf(pos, func(root *ir.Value) { c.emit(pos, pdl.Erase, ir.State{Operands: []*ir.Value{root}}) })
	case c.Accept("replace"):
		c.rewriteOf(pos, func(root *ir.Value) { c.replacement(pos, root) })
	case c.Accept("rewrite"):
		c.rewriteOf(pos, func(*ir.Value) {
			c.Expect("with")
			c.scoped(func() { c.block() })
		})
	default:
		c.expression()
	}
	c.Expect(";")
}

func (c *compiler) declaresName() bool {
	pos := c.Pos()
	defer c.Resume(pos)
	c.Keyword()
	return c.PeekKeyword() != ""
}

func (c *compiler) let() {
	pos, name := c.Pos(), c.Keyword()
	constraints := -1
	if c.Accept(":") {
		constraints = c.Pos()
		c.skipUntil("=", ";")
	}
	var value term
	if c.Accept("=") {
		value = c.expression()
	}
	if constraints >= 0 { // they apply to the value, so they are read once that is known
		end := c.Pos()
		c.Resume(constraints)
		value = c.constraints(value)
		c.Resume(end)
	} else if value.handle == nil && value.elems == nil && value.function == nil {
		c.FailAt(pos, "%s needs a constraint, such as ': Value', or a value", name)
	}
	c.define(pos, name, value)
}

func (c *compiler) define(pos int, name string, value term) {
	if _, taken := c.scope[name]; taken && c.depth == 0 {
		c.FailAt(pos, "%s is already defined", name)
	}
	if name != "_" {
		c.scope[name] = value
	}
}

// rewriteOf reads the op that a statement is about, and then the rest, in the second half of the pattern.
func (c *compiler) rewriteOf(pos int, rest func(root *ir.Value)) {
	root := c.operandOf(pdl.OperationType)
	if c.rewriting {
		rest(root)
		return
	}
	op := c.emit(pos, pdl.Rewrite, ir.State{Groups: [][]*ir.Value{{root}, nil}})
	c.rewriting = true
	c.Builder.Within(ir.AtEnd(c.Builder.AddBlock(op.Region(0))), func() { rest(root) })
	c.rewriting = false
}

func (c *compiler) replacement(pos int, root *ir.Value) {
	c.Expect("with")
	start, with := c.Pos(), c.expression()
	groups := [][]*ir.Value{{root}, nil, nil}
	if with.handle != nil && with.handle.Type() == pdl.OperationType {
		groups[1] = []*ir.Value{with.handle}
	} else {
		groups[2] = c.handles(start, with, pdl.ValueRange)
	}
	c.emit(pos, pdl.Replace, ir.State{Groups: groups})
}
