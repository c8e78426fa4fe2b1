package ir

import "iter"

// Walk calls visit on op and all ops nested in it, each before its regions.
// visit may erase or move the op that it is given; the regions of an op that
// it erases are skipped.
func Walk(op *Op, visit func(*Op)) {
	walk(op, func(op *Op) bool { visit(op); return true })
}

// WalkPost calls visit on op and all ops nested in it, each after its regions.
// visit may erase or move the op that it is given.
func WalkPost(op *Op, visit func(*Op)) {
	for _, region := range op.Regions() {
		for nested := range region.Ops() {
			WalkPost(nested, visit)
		}
	}
	visit(op)
}

// Walk yields op and all ops nested in it, in the order and on the terms of [Walk].
func (op *Op) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { walk(op, yield) }
}

// Walk yields all ops in the region, in the order and on the terms of [Walk].
func (r *Region) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { walkRegion(r, yield) }
}

func walk(op *Op, yield func(*Op) bool) bool {
	wasPlaced := op.block != nil
	if !yield(op) {
		return false
	}
	if wasPlaced && op.block == nil {
		return true
	}
	for _, region := range op.Regions() {
		if !walkRegion(region, yield) {
			return false
		}
	}
	return true
}

func walkRegion(r *Region, yield func(*Op) bool) bool {
	for op := range r.Ops() {
		if !walk(op, yield) {
			return false
		}
	}
	return true
}

// Collect returns the ops of one kind in or at root, each before those nested in it.
func Collect(root *Op, def *OpDef) (ops []*Op) {
	for op := range root.Walk() {
		if op.Def == def {
			ops = append(ops, op)
		}
	}
	return ops
}
