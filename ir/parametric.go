package ir

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/irscope/irscope/ir/intern"
)

// A ParametricDef describes a dialect's kind of type or attribute, as an [OpDef] does a kind of op. Each value of the
// kind is a list of parameters, and each parameter is an attribute:
//
//	var Polynomial = &ir.TypeDef{
//		Name:   "poly.poly",
//		Params: []ir.AttrParam{{Name: "degree", Kind: ir.I64Kind}, {Name: "element", Kind: ir.TypeKind}},
//		Format: "`<` $degree `,` $element `>`",
//	}
//
// That is all that !poly.poly<3, f32> needs to be read, checked, printed and compared with ==.
type ParametricDef struct {
	Name    string // with its dialect, and without ! or #
	Summary string // one sentence
	Params  []AttrParam
	// Format is what follows the name. It is made of literals, $parameters and optional groups, as an op's is.
	Format string
	// Verify, if set, checks what the kinds of the parameters can't state.
	Verify func(params []Attr) error

	// Parse, if set, says that the values are Go structs of the dialect's own, which print themselves. It is the
	// syntax.TypeFunc or syntax.AttrFunc that reads what follows the name, and Params and Format go unused.
	Parse any

	form atomic.Pointer[paramForm]
}

// A TypeDef describes a kind of type, whose values are of type [*DialectType].
type TypeDef ParametricDef

// An AttrDef describes a kind of attribute, whose values are of type [*DialectAttr].
type AttrDef ParametricDef

// A DialectType is a type of the kind that a [TypeDef] describes.
type DialectType struct {
	TypeBase
	Def    *TypeDef
	Params []Attr // one for each of the definition's; nil if it is optional and absent
}

// A DialectAttr is an attribute of the kind that an [AttrDef] describes.
type DialectAttr struct {
	AttrBase
	Def    *AttrDef
	Params []Attr
}

var (
	dialectTypes intern.Table[DialectType]
	dialectAttrs intern.Table[DialectAttr]
)

// Get returns the type that has the given parameters. Those at the end may be left out if they have defaults or are optional.
func (d *TypeDef) Get(params ...Attr) *DialectType {
	params = (*ParametricDef)(d).completed(params)
	return dialectTypes.Get(intern.Refs(intern.NewKey().Ref(d), params), func() *DialectType {
		return &DialectType{Def: d, Params: params}
	})
}

// Get returns the attribute that has the given parameters, as [TypeDef.Get] does a type.
func (d *AttrDef) Get(params ...Attr) *DialectAttr {
	params = (*ParametricDef)(d).completed(params)
	return dialectAttrs.Get(intern.Refs(intern.NewKey().Ref(d), params), func() *DialectAttr {
		return &DialectAttr{Def: d, Params: params}
	})
}

// completed returns a new list with a slot for each parameter, in which defaults stand for what is absent.
func (d *ParametricDef) completed(given []Attr) []Attr {
	params := make([]Attr, len(d.Params))
	copy(params, given)
	for i, value := range params {
		if value == nil {
			params[i] = d.Params[i].Default
		}
	}
	return params
}

// Has reports whether a type is of the kind.
func (d *TypeDef) Has(t Type) bool {
	instance, ok := t.(*DialectType)
	return ok && instance.Def == d
}

// Has reports whether an attribute is of the kind.
func (d *AttrDef) Has(a Attr) bool {
	instance, ok := a.(*DialectAttr)
	return ok && instance.Def == d
}

// Constraint allows the types of the kind.
func (d *TypeDef) Constraint() Constraint { return Such("a !"+d.Name, d.Has) }

// Kind allows the attributes of the kind.
func (d *AttrDef) Kind() AttrKind { return AttrSuch("a #"+d.Name, d.Has) }

// CheckParams returns what is wrong with a list of parameters, or nil.
func (d *ParametricDef) CheckParams(params []Attr) (err error) {
	params = d.completed(params)
	for i, value := range params {
		switch param := &d.Params[i]; {
		case value == nil && !param.Optional:
			return fmt.Errorf("needs its parameter '%s'", param.Name)
		case value != nil && !param.Kind.Admits(value):
			return fmt.Errorf("has %v for its parameter '%s', which must be %v", value, param.Name, param.Kind)
		}
	}
	if d.Verify == nil {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("met an internal error in its verifier: %v", cause)
		}
	}()
	return d.Verify(params)
}

// ParamIndex returns the position of the named parameter, or -1.
func (d *ParametricDef) ParamIndex(name string) int {
	return slices.IndexFunc(d.Params, func(param AttrParam) bool { return param.Name == name })
}

func (t *DialectType) Write(w *Writer) { (*ParametricDef)(t.Def).write(w, "!", t.Params) }
func (a *DialectAttr) Write(w *Writer) { (*ParametricDef)(a.Def).write(w, "#", a.Params) }

func (t *DialectType) String() string { return Text(t) }
func (a *DialectAttr) String() string { return Text(a) }
