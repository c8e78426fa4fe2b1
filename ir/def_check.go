package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Check returns what is malformed in a definition, leaving aside its format, or nil.
func (def *OpDef) Check() error {
	if dialect := def.Dialect(); dialect != nil && def.DialectName() != dialect.Name {
		return fmt.Errorf("its name does not start with '%s.'", dialect.Name)
	}
	if def.Traits&ConstantLike != 0 && (len(def.Attrs) == 0 || len(def.Results) != 1) {
		return errors.New("a constant needs an attribute and one result")
	}
	isVariadic := func(region RegionParam) bool { return region.Variadic }
	if i := slices.IndexFunc(def.Regions, isVariadic); i >= 0 && i < len(def.Regions)-1 {
		return errors.New("only its last region may be variadic")
	}
	for _, attr := range def.Attrs {
		if attr.Default != nil && !attr.Kind.Admits(attr.Default) {
			return fmt.Errorf("the default of '%s' is not %v", attr.Name, attr.Kind)
		}
	}
	for _, params := range [][]Param{def.Inputs, def.Results} {
		for i, param := range params {
			if paramIndex(params, param.Name) != i {
				return fmt.Errorf("it names two of its values '%s'", param.Name)
			}
			if err := def.checkFollows(param); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkFollows walks from a value to the one whose type it follows, and so on, to a type that stands by itself.
func (def *OpDef) checkFollows(param Param) error {
	for range len(def.Inputs) + len(def.Results) {
		from := param.Type.From
		switch input, result := def.InputIndex(from), def.ResultIndex(from); {
		case from == "":
			return nil
		case input >= 0:
			param = def.Inputs[input]
		case result >= 0:
			param = def.Results[result]
		case def.AttrIndex(from) >= 0:
			return nil
		default:
			return fmt.Errorf("the type of '%s' follows '%s', which it does not have", param.Name, from)
		}
	}
	return fmt.Errorf("the type of '%s' follows itself", param.Name)
}
