package ir

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/format"
)

// A paramForm is the checked format of a [ParametricDef]. Package syntax reads by it, and this file writes by it.
type paramForm struct {
	elements []*format.Element
	err      error
}

// Form returns the elements of the definition's format, or why the definition is malformed.
func (d *ParametricDef) Form() ([]*format.Element, error) {
	form := d.form.Load()
	if form == nil {
		form = &paramForm{}
		form.elements, form.err = d.readFormat()
		if form.err != nil {
			form.err = fmt.Errorf("the definition of %s is malformed: %w", d.Name, form.err)
		}
		d.form.Store(form)
	}
	return form.elements, form.err
}

func (d *ParametricDef) readFormat() ([]*format.Element, error) {
	elements, err := format.Parse(d.Format)
	if err != nil || d.Parse != nil {
		return nil, err
	}
	unwritten := slices.Clone(d.Params)
	if err := d.checkElements(elements, &unwritten); err != nil {
		return nil, err
	}
	if len(unwritten) > 0 {
		return nil, fmt.Errorf("its format leaves out $%s", unwritten[0].Name)
	}
	return elements, nil
}

// checkElements strikes off the parameters that elements write.
func (d *ParametricDef) checkElements(elements []*format.Element, unwritten *[]AttrParam) error {
	for _, e := range elements {
		switch e.Kind {
		case format.Directive:
			return fmt.Errorf("only an op's format has the directive %s", e.Text)
		case format.Variable:
			i := slices.IndexFunc(*unwritten, func(param AttrParam) bool { return param.Name == e.Text })
			if i < 0 {
				return fmt.Errorf("$%s is no parameter, or is written twice", e.Text)
			}
			*unwritten = slices.Delete(*unwritten, i, i+1)
		case format.Group:
			if e.Anchor().Kind != format.Variable || e.Parts[0][0].Kind != format.Literal {
				return errors.New("an optional group must start with a literal, and have a parameter as its anchor")
			}
			if err := d.checkElements(slices.Concat(e.Parts...), unwritten); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *ParametricDef) write(w *Writer, sigil string, params []Attr) {
	w.Str(sigil)
	w.Str(d.Name)
	elements, err := d.Form()
	if err != nil {
		// The text can't be read back, but still tells two values apart.
		w.Attr(NewArray(params...))
	}
	d.writeElements(w, &format.Spacer{Open: true}, elements, params)
}

func (d *ParametricDef) writeElements(w *Writer, spacer *format.Spacer, elements []*format.Element, params []Attr) {
	spaceIf := func(wanted bool) {
		if wanted {
			w.Str(" ")
		}
	}
	for _, e := range elements {
		switch e.Kind {
		case format.Literal:
			spaceIf(spacer.Literal(e.Text))
			w.Str(e.Text)
		case format.Space:
			spacer.Space(e.Text)
			spaceIf(e.Text != "")
		case format.Variable:
			if i := d.ParamIndex(e.Text); params[i] != nil {
				spaceIf(spacer.Value())
				w.AttrOfKind(params[i], &d.Params[i].Kind)
			}
		case format.Group:
			anchor, chosen := d.ParamIndex(e.Anchor().Text), e.Parts[0]
			if params[anchor] == d.Params[anchor].Default {
				chosen = e.Parts[1]
			}
			d.writeElements(w, spacer, chosen, params)
		}
	}
}

// AttrOfKind writes an attribute in the short form that its kind allows.
func (w *Writer) AttrOfKind(a Attr, kind *AttrKind) {
	switch {
	case kind.SymbolName:
		w.Symbol(a.(*StringAttr).Value)
	case kind.Enum != nil:
		w.enumValue(a, kind.Enum)
	case kind.ArrayOf != nil:
		w.Str("[")
		a.(*DenseArrayAttr).WriteValues(w)
		w.Str("]")
	case kind.Type != nil:
		w.Untyped(a)
	default:
		w.Attr(a)
	}
}

func (w *Writer) enumValue(a Attr, enum *Enum) {
	value, _ := enum.Value(a)
	switch keywords := enum.Keywords(value); {
	case strings.Contains(keywords, "-"):
		w.Quoted(keywords) // it is no keyword
	case enum.Bare || enum.Storage != nil:
		w.Str(keywords)
	default:
		w.Str("<" + keywords + ">")
	}
}
