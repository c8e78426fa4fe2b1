package soak_test

import (
	"errors"
	"flag"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/codegen/sandbox"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/driver/soak"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

var (
	firstSeed   = flag.Uint64("seed", 0, "the first program")
	programs    = flag.Int("programs", 60, "how many programs to run")
	maxFailures = flag.Int("failures", 10, "how many programs may fail before the rest are left out")
	shrink      = flag.Bool("shrink", false, "shrink each failing program, and print it")
	unreached   = flag.Bool("unreached", false, "list the ops, patterns and passes that no program reached; needs -v")
)

// emulatedShare is one in how many programs for another processor run under qemu, which is slow to start.
const emulatedShare = 4

// TestRandomPrograms gives each program to one target, in turn.
func TestRandomPrograms(t *testing.T) {
	registry, targets := driver.Standard(), codegen.Targets()
	qemu, _ := exec.LookPath("qemu-aarch64")
	var reached *reach
	if *unreached {
		reached = &reach{}
	}
	var failures, refused atomic.Int64
	ir.Parallel(ir.Workers(*programs), *programs, func(_, i int) {
		if failures.Load() >= int64(*maxFailures) {
			return
		}
		seed := *firstSeed + uint64(i)
		turn, round := seed%uint64(len(targets)), seed/uint64(len(targets))
		try := &trial{seed: seed, registry: registry, program: soak.NewProgram(seed), reach: reached, target: targets[turn]}
		try.vectorize = round/emulatedShare%2 == 0
		if try.target == codegen.AArch64 && sandbox.Available && try.target.CanRun() != nil && round%emulatedShare == 0 {
			try.emulator = qemu
		}
		switch stage, err := try.run(t.Context(), try.program.Source); {
		case errors.Is(err, errRefused):
			refused.Add(1)
		case err != nil:
			failures.Add(1)
			t.Errorf("seed %d, %v\n%s: %v", seed, try, stage, err)
			if *shrink {
				smallest := try.shrink(t.Context(), stage, err)
				t.Logf("seed %d, shrunk\n// %v\n%s", seed, try, smallest)
			}
		}
	})
	t.Logf("%d of %d programs were left by their passes in a form that can't be lowered", refused.Load(), *programs)
	if *unreached {
		t.Log("\n" + reached.report(registry))
	}
}

func TestExclusionsNameWhatExists(t *testing.T) {
	registry := driver.Standard()
	for entry := range soak.Excluded {
		name, option, hasOption := strings.Cut(entry, "/")
		pass := registry.Pass(name)
		if pass == nil || hasOption && !slices.ContainsFunc(pass.Options, func(o passes.Option) bool { return o.Name == option }) {
			t.Errorf("%s is excluded, but there is no such pass or option", entry)
		}
	}
}
