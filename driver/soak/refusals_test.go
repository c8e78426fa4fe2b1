package soak_test

import (
	"slices"
	"strings"
)

// refusals are parts of the errors with which passes say that they can't take a program as it is.
var refusals = []string{
	"allow-return-allocs-from-loops permits that",
	"has no counterpart on buffers",
	"already frees a buffer",
	"can't allocate the result",
	"needs 'restrict'",
	"allows only one block: lower that first",
	"while it works on tensors: bufferize it first",
	"vectorize-reductions needs vectors of one dimension",
	"'bufferization.clone' op can't be lowered in this form", // no new buffer has the layout of a view
	"declares @_mlir_ciface_",                                // --llvm-request-c-wrappers asks for one of libm's functions too
}

func isRefusal(err error) bool {
	return err != nil && slices.ContainsFunc(refusals, func(part string) bool { return strings.Contains(err.Error(), part) })
}
