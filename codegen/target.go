package codegen

import (
	"debug/elf"
	"fmt"
	"strings"
	"sync"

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
	runsOn  func(processor) bool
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
		runsOn: func(p processor) bool { return p.avx2 }, newISA: func() mach.ISA { return amd64.New(false) },
	}
	X86V4 = &Target{
		Name: "x86-64-v4", Summary: "x86-64 with AVX-512", VectorBits: 512, VectorRegisters: 32,
		machine: elf.EM_X86_64, comment: "#", indexed: true,
		runsOn: func(p processor) bool { return p.avx512 }, newISA: func() mach.ISA { return amd64.New(true) },
	}
	AArch64 = &Target{
		Name: "aarch64", Summary: "64-bit Arm with NEON", VectorBits: 128, VectorRegisters: 32,
		machine: elf.EM_AARCH64, comment: "//",
		runsOn: func(p processor) bool { return p.atomics }, newISA: arm64.New,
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

// HostTarget returns the best target that this processor runs, or the plainest of its family if it runs none.
func HostTarget() *Target { return hostProcessor().bestTarget() }

// CanRun returns nil if this host runs the target's code, and else why not.
func (t *Target) CanRun() error {
	switch {
	case !sandbox.Available:
		return sandbox.ErrUnavailable
	case !t.runsOn(hostProcessor()):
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
