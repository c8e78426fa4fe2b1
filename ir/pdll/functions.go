package pdll

import (
	"maps"

	"github.com/irscope/irscope/ir"
)

// declaration reads a Constraint or Rewrite without compiling it, and returns it.
func (c *compiler) declaration() term {
	c.Keyword()
	pos, f := c.Pos(), &function{scope: maps.Clone(c.scope)}
	if c.PeekKeyword() != "" {
		f.name = c.Keyword()
	}
	f.params = c.Pos()
	c.skipUntil("{", "=>", ";", "[{", `"`)
	switch {
	case c.Peek("[{"), c.Peek(`"`):
		c.FailAt(c.Pos(), "irscope runs no C++: write this body in PDLL, or leave it out to declare a built-in")
	case c.Peek(";"):
		if c.helpers[f.name] == nil {
			c.FailAt(pos, "%s", c.helpers.unknown(f.name))
		}
		c.Expect(";")
		return term{}
	case c.Accept("{"):
		c.skipUntil("}")
		c.Expect("}")
	case f.name == "":
		c.skipUntil(";", ",", "]", ")")
	default:
		c.skipUntil(";")
		c.Expect(";")
	}
	if f.name != "" {
		c.define(pos, f.name, term{function: f})
	}
	return term{function: f}
}

// skipUntil passes over tokens up to one of some that stands outside any brackets.
func (c *compiler) skipUntil(ends ...string) {
	for depth := 0; ; {
		for _, end := range ends {
			if depth == 0 && c.Peek(end) {
				return
			}
		}
		if c.AtEnd() || depth < 0 {
			c.Expected("'" + ends[0] + "'")
		}
		switch c.SkipToken() {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
	}
}

// call reads a function's text again, with its parameters bound to the arguments, and then returns to where it was.
func (c *compiler) call(pos int, f *function, args []term) (result term) {
	c.depth++
	c.calls++
	if c.depth > maxDepth || c.calls > maxCalls {
		c.FailAt(pos, "calls expand to more than the limit of %d", maxCalls)
	}
	resume, outer := c.Pos(), c.scope
	c.scope = maps.Clone(f.scope)
	c.Resume(f.params)
	count := 0
	c.List("(", ")", func() {
		name := c.Keyword()
		c.Expect(":")
		if count == len(args) {
			c.FailAt(pos, "%s takes more than %s", f.name, ir.Plural(len(args), "argument"))
		}
		c.scope[name] = c.constraints(args[count])
		count++
	})
	if count != len(args) {
		c.FailAt(pos, "%s takes %s", f.name, ir.Plural(count, "argument"))
	}
	names := c.resultNames()
	switch {
	case !c.Accept("=>"):
		result = c.block()
	case c.Peek("erase") || c.Peek("replace") || c.Peek("rewrite"):
		c.statement()
	default:
		result = c.expression()
	}
	if len(names) == len(result.elems) && names != nil {
		result.names = names
	}
	c.Resume(resume)
	c.scope, c.depth = outer, c.depth-1
	return result
}

// resultNames skips a function's declared results, and returns their names if it has several.
func (c *compiler) resultNames() (names []string) {
	if c.Accept("->") && c.Peek("(") {
		c.List("(", ")", func() {
			names = append(names, c.PeekKeyword())
			c.skipUntil(",", ")")
		})
	}
	c.skipUntil("{", "=>")
	return names
}
