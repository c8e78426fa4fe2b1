// Package irscope holds the examples that stand beside the built-in dialects and passes. They are embedded here, in a
// package that little depends on, so that editing one does not rebuild the compiler.
package irscope

import "embed"

//go:generate go run ./cmd/accessors ./ir/dialect/...

// Examples holds every folder of examples, in the format of package passes/examples.
//
//go:embed ir/dialect/*/examples passes/*/examples passes/dialect/*/examples
var Examples embed.FS
