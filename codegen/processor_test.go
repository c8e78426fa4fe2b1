package codegen

import (
	"debug/elf"
	"testing"
)

func TestWhatProcessorsRun(t *testing.T) {
	for name, test := range map[string]struct {
		processor
		best *Target
		runs bool
	}{
		"Armv8.0": {processor{machine: elf.EM_AARCH64}, AArch64, false},
		"Armv8.1": {processor{machine: elf.EM_AARCH64, atomics: true}, AArch64, true},
		"SSE":     {processor{machine: elf.EM_X86_64}, X86V3, false},
		"AVX2":    {processor{machine: elf.EM_X86_64, avx2: true}, X86V3, true},
		"AVX-512": {processor{machine: elf.EM_X86_64, avx2: true, avx512: true}, X86V4, true},
		"other":   {processor{}, X86V3, false},
	} {
		best := test.bestTarget()
		if runs := best.runsOn(test.processor); best != test.best || runs != test.runs {
			t.Errorf("%s: its target is %s, and runs: %t; want %s, %t", name, best.Name, runs, test.best.Name, test.runs)
		}
	}
}
