package ir

// CountedFlows returns the flows of a loop whose one block takes an induction
// variable and then the carried values, which start as the operands from
// firstInit on. If its number of trips is known, fewer flows are possible.
func CountedFlows(loop, from *Op, firstInit int, trips int64, known bool) []Flow {
	flows := []Flow{{To: loop.Region(0), Inputs: loop.Body().Args()[1:]}, {Inputs: loop.Results()}}
	entering := from == loop
	if entering {
		flows[0].First, flows[1].First = firstInit, firstInit
	}
	switch {
	case known && (entering && trips == 0 || !entering && trips == 1):
		return flows[1:]
	case known && entering:
		return flows[:1]
	}
	return flows
}

// VerifyCarried checks that a loop starts, carries and returns values of the same types.
func VerifyCarried(loop *Op, inits, carried []*Value) error {
	if !SameTypes(inits, carried) || !SameTypes(inits, loop.Results()) {
		return loop.Errorf("starts with %v, carries %v and returns %v, but the three must agree",
			TypesOf(inits), TypesOf(carried), TypesOf(loop.Results()))
	}
	return nil
}
