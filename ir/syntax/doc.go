// Package syntax reads and writes the text of MLIR, in custom and generic form.
//
// [Parse] and [Print] work on whole files. The parser has no separate lexer:
// it scans the source in place, and stops at an error by panicking, so the
// custom parsers of dialects read as straight-line code.
//
// # Formats
//
// Most ops state their custom form as an [ir.OpDef.Format], in MLIR's
// declarative language and with its rules for spaces:
//
//	`text`                 a keyword or punctuation; `` removes a space, ` ` adds one
//	$name                  an input, attribute, region or successor
//	qualified($name)       an attribute in full, whatever its kind
//	operands               all operands, of an op with one input
//	type($name)            the types of an input or result; also type(operands), type(results)
//	functional-type(a, b)  (types of a) -> types of b
//	attr-dict              the attributes that are not written elsewhere; also attr-dict-with-keyword
//	( a^ b )?              written if the anchor a is present; ( a^ ) : ( b )? has an alternative
//	oilist(`a` x | `b` y)  optional clauses in any order
//	custom<Name>($x, ...)  a [Directive]: MixedList($dynamic, $static), or one of the view's
//
// A format must have each input, region and successor, and attr-dict.
// Types that a format leaves out come from the constraints, from the view's
// [ir.TypeInferrer], or else from the operand's definition.
//
// An op whose form is irregular has a view that is a [Custom] instead. Types and attributes have formats too: see
// [ir.ParametricDef]. A malformed definition is an error wherever it is used, and [CheckDialect] finds it ahead of that.
package syntax

import "github.com/irscope/irscope/ir"

// A Custom view parses and prints what follows its op's name. Parse is called
// on a view of no op.
type Custom interface {
	Parse(p *Parser, s *State)
	Print(p *Printer)
}

// A PartlyCustom view has ops that its custom form can't express, which print in generic form.
type PartlyCustom interface{ HasCustomForm() bool }

// A Directive is an irregular part of a format. args are the names in its
// parentheses; attr-dict leaves out the attributes among them.
type Directive struct {
	Parse func(p *Parser, s *State, args []string)
	Print func(p *Printer, op *ir.Op, args []string)
}

// A DirectiveProvider is a view that supplies the directives that its format names.
type DirectiveProvider interface{ Directive(name string) *Directive }

// A TypeFunc, as the Parse of an [ir.TypeDef], reads what follows the type's name.
type TypeFunc func(p *Parser) ir.Type

// An AttrFunc, as the Parse of an [ir.AttrDef], reads what follows the attribute's name.
type AttrFunc func(p *Parser) ir.Attr

// A TypeParser, as an [ir.Dialect.Syntax], parses what follows a !dialect.mnemonic that has no definition.
// It returns nil for a mnemonic that it does not know.
type TypeParser interface {
	ParseType(p *Parser, mnemonic string) ir.Type
}

// An AttrParser is to attributes what a [TypeParser] is to types.
type AttrParser interface {
	ParseAttr(p *Parser, mnemonic string) ir.Attr
}

// An Aliased attribute is printed once, at the top of the file, as #name = ...
type Aliased interface{ AliasName() string }
