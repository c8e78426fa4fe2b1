// Package soak tests the whole compiler on random programs and pipelines. A
// program must print the same in the interpreter before its passes, in the
// interpreter after them, and as native code for every target.
//
// Programs come from one grammar (grammar.go). Each production takes its operands from the values in scope, old and
// new alike, and adds its results to them, so any op may meet any other, in any region. Programs are defined because
// the generator knows more than the compiler is told: every size behind a ?, the range of every index, which buffers
// may overlap, and which regions never run. Only there does it write what would be undefined.
//
// `make test` runs a few seeds. `make soak` runs many, and shrinks a failure. With -unreached, the test lists the
// ops, passes and patterns that none of its programs reached.
package soak
