// Package soak tests the whole compiler on random programs and pipelines. A
// program must print the same in the interpreter before its passes, in the
// interpreter after them, and as native code for every target.
//
// `make test` runs a few seeds. `make soak` runs many, and shrinks a failure.
package soak
