package main

import "strings"

const bySystem = "only the operating system or the processor can cause it"

// exemptions are the errors that no quick test can provoke. Each has the start of a path, and part of a message or "" for all.
var exemptions = []struct{ path, message, why string }{
	{"codegen/sandbox/", "", bySystem},
	{"codegen/run.go", "could not be confined", bySystem},
	{"codegen/run.go", "%w: %w", bySystem},
	{"codegen/target.go", "this processor does not run", bySystem},
	{"codegen/runtime/session.go", "overwrote its runtime", "only a program that damages the runtime's own memory can cause it"},
	{"codegen/stages.go", "after %s", "only a fault in the back end can cause it"},
	{"codegen/object/executable.go", "is not defined", "only a fault in the runtime can cause it"},
	{"codegen/codegen.go", "too large for the jumps", "it takes a function with over 1 MiB of code"},
	{"driver/bisect.go", "stopped", "it only ends a replay, and is never shown"},
	{"ir/syntax/mangled.go", "the input is larger", "it takes over 1 GiB of text"},
}

// exemption returns why a site needs no test, or "".
func exemption(s site) string {
	for _, e := range exemptions {
		if strings.HasPrefix(s.file, e.path) && strings.Contains(s.message, e.message) {
			return e.why
		}
	}
	return ""
}
