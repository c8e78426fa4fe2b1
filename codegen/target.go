package codegen

import (
	"debug/elf"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sys/cpu"

	"github.com/irscope/irscope/codegen/amd64"
	"github.com/irscope/irscope/codegen/arm64"
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/object"
	"github.com/irscope/irscope/codegen/sandbox"
)

// A Target is a kind of processor to generate code for.
type Target struct {
	Name            string
	Summary         string
	VectorBits      int
	VectorRegisters int

	machine elf.Machine
	comment string // starts a comment in assembly
	indexed bool   // an access can add a base, a scaled index and a constant
	onHost  func() bool
	newISA  func() mach.ISA

	isaOnce, libraryOnce sync.Once
	isa                  mach.ISA
	library              *object.Unit
	libraryErr           error
}

// The targets.
var (
	X86V3 = &Target{
		Name: "x86-64-v3", Summary: "x86-64 with AVX2 and FMA", VectorBits: 256, VectorRegisters: 16,
		machine: elf.EM_X86_64, comment: "#", indexed: true,
		onHost: hostHasAVX2, newISA: func() mach.ISA { return amd64.New(false) },
	}
	X86V4 = &Target{
		Name: "x86-64-v4", Summary: "x86-64 with AVX-512", VectorBits: 512, VectorRegisters: 32,
		machine: elf.EM_X86_64, comment: "#", indexed: true,
		onHost: hostHasAVX512, newISA: func() mach.ISA { return amd64.New(true) },
	}
	AArch64 = &Target{
		Name: "aarch64", Summary: "64-bit Arm with NEON", VectorBits: 128, VectorRegisters: 32,
		machine: elf.EM_AARCH64, comment: "//",
		onHost: func() bool { return runtime.GOARCH == "arm64" }, newISA: arm64.New,
	}
)

// Targets returns all targets. Any host generates code for any of them.
func Targets() []*Target { return []*Target{X86V3, X86V4, AArch64} }

// LookupTarget returns the target with a name. The empty name means HostTarget.
func LookupTarget(name string) (*Target, error) {
	var names []string
	for _, t := range Targets() {
		names = append(names, t.Name)
		if t.Name == name {
			return t, nil
		}
	}
	if name == "" {
		return HostTarget(), nil
	}
	return nil, fmt.Errorf("unknown target %q; the targets are %s", name, strings.Join(names, ", "))
}

// HostTarget returns the best target that this processor runs, or the first if it runs none.
func HostTarget() *Target {
	best := X86V3
	for _, t := range Targets() {
		if t.onHost() {
			best = t
		}
	}
	return best
}

func hostHasAVX2() bool {
	return runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1 && cpu.X86.HasBMI2
}

func hostHasAVX512() bool {
	x := &cpu.X86
	return hostHasAVX2() && x.HasAVX512F && x.HasAVX512BW && x.HasAVX512CD && x.HasAVX512DQ && x.HasAVX512VL
}

// CanRun returns nil if this host runs the target's code, and else why not.
func (t *Target) CanRun() error {
	switch {
	case !sandbox.Available:
		return sandbox.ErrUnavailable
	case !t.onHost():
		return fmt.Errorf("this processor does not run %s code", t.Name)
	}
	return nil
}

// Describe explains a line of the target's assembly in one sentence, with the
// number of lanes that it works on. It returns "" if the line has no instruction.
func (t *Target) Describe(line string) string { return t.instructionSet().Describe(line) }

func (t *Target) instructionSet() mach.ISA {
	t.isaOnce.Do(func() { t.isa = t.newISA() })
	return t.isa
}
