// Command modular is irscope with a whole dialect of its own, for arithmetic modulo a number. Package mod defines it,
// and each other file here teaches one engine about it. The built-in dialects are made in just this way.
//
//	go run ./cmd/example/modular serve cmd/example/modular/table.mlir
package main

//go:generate go run github.com/irscope/irscope/cmd/accessors ./mod

import (
	"embed"

	"github.com/irscope/irscope/cmd/cli"
	"github.com/irscope/irscope/cmd/example/modular/mod"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/lower"
	"github.com/irscope/irscope/passes/patterns"
	schedule "github.com/irscope/irscope/passes/transform"
)

//go:embed examples
var exampleFiles embed.FS

var bundle = &passes.Bundle{
	Dialect:    mod.Dialect,
	Extensions: []*ir.Dialect{scheduleOps},
	Passes:     []*passes.Pass{powersToLoops},
	Parts: []passes.Part{
		interpret.Part(meaning),      // interpret.go
		bufferize.Part(bufferModels), // lower.go
		lower.Part(toLLVM),           // lower.go
		schedule.Part(steps),         // schedule.go
		patterns.Part(helpers),       // helpers.go
	},
	Examples: exampleFiles, // for the reference, and its "Try it"
}

func registry() *passes.Registry { return driver.Standard().Add(bundle) }

func main() { cli.Main(registry()) }
