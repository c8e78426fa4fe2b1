package irscope_test

import (
	"flag"
	"math/rand/v2"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/driver/corpus"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes/examples"
	"github.com/irscope/irscope/passes/examples/exampletest"
)

var (
	update   = flag.Bool("update", false, "rewrite the outputs of the examples that run")
	seeds    = flag.Int("examples", 25, "how many examples, chosen at random, every pass is checked on")
	registry = driver.Standard()
)

func suite() exampletest.Suite {
	return exampletest.Suite{
		Registry: registry,
		Files:    []string{"ir/dialect/*/examples/*", "passes/*/examples/*", "passes/dialect/*/examples/*"},
		Update:   *update,
		// It can't fire on its own: it shows that the strict driver comes to an op once another pattern has changed it.
		Exempt: []examples.Subject{{Kind: examples.Pattern, Name: "implicit_change_op"}},
	}
}

func TestExamples(t *testing.T)               { suite().CheckExamples(t) }
func TestEverythingHasAnExample(t *testing.T) { suite().CheckCoverage(t) }

// TestUpstreamPrintsExamplesAlike holds each example to mlir-opt: it must be valid there, and print the same.
func TestUpstreamPrintsExamplesAlike(t *testing.T) {
	upstream := clitest.Tool(t, "mlir-opt")
	suite().EachFile(t, func(t *testing.T, file string, all []*examples.Example) {
		var sources []string
		for _, example := range all {
			sources = append(sources, example.Source)
		}
		var problems strings.Builder
		opt := exec.Command(upstream, "--split-input-file")
		opt.Stdin, opt.Stderr = strings.NewReader(strings.Join(sources, examples.Separator)), &problems
		printed, err := opt.Output()
		if err != nil {
			t.Fatalf("%v\n%s", err, &problems)
		}
		for i, want := range strings.Split(string(printed), examples.Separator) {
			module, err := driver.Read(sources[i], syntax.ParseOptions{Dialects: registry.Dialects})
			if err != nil {
				t.Fatal(err)
			}
			if got := syntax.String(module, syntax.PrintOptions{}); strings.TrimSpace(got) != strings.TrimSpace(want) {
				t.Errorf("%s:%d prints as:\n%s\nbut mlir-opt prints:\n%s", file, all[i].Line, got, want)
			}
		}
	})
}

// TestEveryPassKeepsTheMeaningOfExamples uses the examples as seeds: what is written for one op or pattern meets all the others.
func TestEveryPassKeepsTheMeaningOfExamples(t *testing.T) {
	all, err := examples.Of(registry)
	if err != nil {
		t.Fatal(err)
	}
	chosen := rand.New(rand.NewPCG(1, 1)).Perm(len(all))[:min(*seeds, len(all))]
	var compared atomic.Int64
	ir.Parallel(ir.Workers(len(chosen)), len(chosen), func(_, i int) {
		example := all[chosen[i]]
		source := example.Source
		for _, run := range example.Runs {
			source += "// RUN: " + run.Flags() + "\n"
		}
		report := corpus.Check(t.Context(), registry, source)
		compared.Add(int64(report.Compared))
		for _, finding := range report.Findings {
			t.Errorf("%s:%d: %s", example.File, example.Line, finding)
		}
	})
	if compared.Load() == 0 {
		t.Error("nothing could be compared")
	}
}
