package ir

import (
	"slices"
	"strings"
)

// VerifyOp checks one op against its definition, but not the ops nested in it.
func VerifyOp(op *Op) (err error) {
	defer catchPanic(op, &err)
	def := op.Def
	if def.Traits&Unregistered != 0 {
		return nil
	}
	if err := VerifyInputs(op); err != nil {
		return err
	}
	if err := verifyCount(op, "result", def.Results, def.variableResults, op.NumResults()); err != nil {
		return err
	}
	if err := verifyTypes(op); err != nil {
		return err
	}
	if err := verifyStructure(op); err != nil {
		return err
	}
	if def.Traits&checkedTraits != 0 {
		if err := verifyTraits(op); err != nil {
			return err
		}
	}
	if def.View == nil {
		return nil
	}
	return verifyView(op, def.View(op))
}

// catchPanic, when deferred, turns a panic in a dialect's checks of an op into an error at that op.
func catchPanic(op *Op, err *error) {
	if cause := recover(); cause != nil {
		*err = op.Diagnose(Error, "internal error in the verifier of '%s': %v", op.Name(), cause)
	}
}

// VerifyInputs checks an op's attributes and operands, each by itself: all
// that inferring its result types relies on.
func VerifyInputs(op *Op) error {
	def := op.Def
	for i, value := range op.Properties() {
		switch param := &def.Attrs[i]; {
		case value == nil && !param.Optional:
			return op.Errorf("needs the attribute '%s'", param.Name)
		case value != nil && !param.Kind.Admits(value):
			return op.Errorf("attribute '%s' must be %v, but is %v", param.Name, param.Kind, value)
		}
	}
	if def.segmented {
		if err := verifySegments(op); err != nil {
			return err
		}
	} else if err := verifyCount(op, "operand", def.Inputs, def.variableInputs, op.NumOperands()); err != nil {
		return err
	}
	for i := range def.Inputs {
		if err := verifyGroup(op, "operand", &def.Inputs[i], op.InputGroup(i)); err != nil {
			return err
		}
	}
	return nil
}

func verifyCount(op *Op, noun string, params []Param, variable, count int) error {
	fixed := len(params) - variable
	switch {
	case variable == 0 && count != fixed:
		return op.Errorf("takes %s, but has %d", Plural(fixed, noun), count)
	case count < fixed:
		return op.Errorf("takes at least %s, but has %d", Plural(fixed, noun), count)
	case variable > 1 && (count-fixed)%variable != 0:
		return op.Errorf("has %s, which its %d lists can't share equally", Plural(count, noun), variable)
	}
	return nil
}

func verifySegments(op *Op) error {
	sizes := op.Properties()[len(op.Def.Attrs)-1].(*DenseArrayAttr).Values
	total := int64(0)
	for _, size := range sizes {
		total += size
	}
	if len(sizes) != len(op.Def.Inputs) || slices.Min(sizes) < 0 || total != int64(op.numOperands) {
		return op.Errorf("attribute '%s' must divide %s into %d groups, but is %v",
			SegmentSizes, Plural(op.NumOperands(), "operand"), len(op.Def.Inputs), sizes)
	}
	return nil
}

func verifyGroup(op *Op, noun string, param *Param, group []*Value) error {
	tooFew := param.Arity == One && len(group) == 0
	tooMany := param.Arity != Variadic && len(group) > 1
	if tooFew || tooMany {
		return op.Errorf("has %d values for its %s '%s'", len(group), noun, param.Name)
	}
	for _, v := range group {
		if !param.Type.Admits(v.typ) {
			return op.Errorf("%s '%s' must be %v, but is %v", noun, param.Name, param.Type, v.typ)
		}
	}
	return nil
}

// verifyTypes checks the results, and the types that follow from others.
func verifyTypes(op *Op) error {
	def := op.Def
	for i := range def.Results {
		if err := verifyGroup(op, "result", &def.Results[i], op.ResultGroup(i)); err != nil {
			return err
		}
	}
	for i := range def.Inputs {
		if param := &def.Inputs[i]; param.Type.From != "" {
			if err := verifyFollows(op, "operand", param, op.InputGroup(i)); err != nil {
				return err
			}
		}
	}
	for i := range def.Results {
		if param := &def.Results[i]; param.Type.From != "" {
			if err := verifyFollows(op, "result", param, op.ResultGroup(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyFollows(op *Op, noun string, param *Param, group []*Value) error {
	source := op.typeNamed(param.Type.From)
	if source == nil {
		return nil
	}
	want := param.Type.Follow(source)
	for _, v := range group {
		if v.typ != want {
			return op.Errorf("%s '%s' is %v, but '%s' is %v, so it must be %v",
				noun, param.Name, v.typ, param.Type.From, source, want)
		}
	}
	return nil
}

// verifyStructure checks the op's regions, successors and parent.
func verifyStructure(op *Op) error {
	def := op.Def
	if len(def.Parents) > 0 && (op.Parent() == nil || !slices.Contains(def.Parents, op.Parent().Name())) {
		return op.Errorf("must stand directly in '%s'", strings.Join(def.Parents, "' or '"))
	}
	if op.rare == nil && len(def.Regions) == 0 && len(def.Successors) == 0 {
		return nil
	}
	regions := op.Regions()
	takesMore := def.fixedRegions < len(def.Regions)
	if len(regions) < def.fixedRegions || len(regions) > def.fixedRegions && !takesMore {
		return op.Errorf("takes %s, but has %d", Plural(def.fixedRegions, "region"), len(regions))
	}
	for i, region := range regions {
		param := def.Regions[min(i, len(def.Regions)-1)]
		switch {
		case region.Empty() && (param.Blocks == OneBlock || param.Blocks == SomeBlocks):
			return op.Errorf("needs a block in its region '%s'", param.Name)
		case region.first != region.last && (param.Blocks == OneBlock || param.Blocks == AtMostOneBlock):
			return op.Errorf("may have only one block in its region '%s'", param.Name)
		case op.Has(NoRegionArguments) && len(region.Args()) > 0:
			return op.Errorf("may have no arguments in its region '%s'", param.Name)
		}
	}
	variable := 0
	if slices.ContainsFunc(def.Successors, func(p Param) bool { return p.Arity != One }) {
		variable = 1
	}
	return verifyCount(op, "successor", def.Successors, variable, op.NumSuccessors())
}

func verifyView(op *Op, view any) error {
	if verifier, ok := view.(Verifier); ok {
		if err := verifier.Verify(); err != nil {
			return err
		}
	}
	if inferrer, ok := view.(TypeInferrer); ok {
		types, err := inferrer.InferResults()
		if err == nil && !HaveTypes(op.Results(), types) {
			err = op.Errorf("has results %v, but its operands imply %v", TypesOf(op.Results()), types)
		}
		if err != nil {
			return err
		}
	}
	if branch, ok := view.(Branch); ok {
		for i := range op.NumSuccessors() {
			if passed, args := branch.Passed(i), op.Successor(i).args; !SameTypes(passed, args) {
				return op.Errorf("passes %v to successor #%d, which takes %v", TypesOf(passed), i, TypesOf(args))
			}
		}
	}
	return nil
}
