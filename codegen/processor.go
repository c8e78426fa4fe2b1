package codegen

import (
	"debug/elf"
	"runtime"

	"golang.org/x/sys/cpu"
)

// A processor is what decides which targets' code a machine runs.
type processor struct {
	machine      elf.Machine // EM_NONE if no target is for it
	avx2, avx512 bool        // with all else that x86-64-v3 and x86-64-v4 code uses
	atomics      bool        // those of Armv8.1, which a Cortex-A53 or A72 lacks
}

func hostProcessor() processor {
	switch runtime.GOARCH {
	case "amd64":
		x := &cpu.X86
		avx2 := x.HasAVX2 && x.HasFMA && x.HasBMI1 && x.HasBMI2
		avx512 := x.HasAVX512F && x.HasAVX512BW && x.HasAVX512CD && x.HasAVX512DQ && x.HasAVX512VL
		return processor{machine: elf.EM_X86_64, avx2: avx2, avx512: avx2 && avx512}
	case "arm64":
		return processor{machine: elf.EM_AARCH64, atomics: cpu.ARM64.HasATOMICS}
	}
	return processor{}
}

// bestTarget returns the best target that the processor runs. If it runs none, that is the plainest of its family.
func (p processor) bestTarget() *Target {
	switch {
	case p.machine == AArch64.machine:
		return AArch64
	case X86V4.runsOn(p):
		return X86V4
	}
	return X86V3
}
