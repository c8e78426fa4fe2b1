package ir

// CountedFlows returns the flows of a loop whose one block takes an induction
// variable and then the carried values, which start as the operands from
// firstInit on. If its number of trips is known, fewer flows are possible.
func CountedFlows(loop, from *Op, firstInit int, trips int64, known bool) []Flow {
	intoBody := Flow{To: loop.Region(0), Inputs: loop.Body().Args()[1:]}
	out := Flow{Inputs: loop.Results()}
	entering := from == loop
	if entering {
		intoBody.First, out.First = firstInit, firstInit
	}
	switch {
	case known && entering && trips == 0:
		return []Flow{out}
	case known && entering:
		return []Flow{intoBody}
	case known && trips == 1:
		return []Flow{out}
	}
	return []Flow{intoBody, out}
}

// VerifyCarried checks that a loop starts, carries and returns values of the same types.
func VerifyCarried(loop *Op, inits, carried []*Value) error {
	if !SameTypes(inits, carried) || !SameTypes(inits, loop.Results()) {
		return loop.Errorf("starts with %v, carries %v and returns %v, but the three must agree",
			TypesOf(inits), TypesOf(carried), TypesOf(loop.Results()))
	}
	return nil
}
