//go:build !unix

package cli

// lowerPriority does nothing here: background workers compete with the others as equals.
func lowerPriority() {}
