// Package sandbox runs a static executable as a child process that can compute
// and talk to its parent, and do nothing else.
//
// The child confines itself. It starts by making the system calls that Setup
// lists, which close its files, set its limits and end with a seccomp filter, and it gives up
// if one of them fails.
package sandbox

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"time"

	"github.com/irscope/irscope/codegen/mir"
)

// ErrUnavailable is the error of Start where there is no sandbox.
var ErrUnavailable = errors.New("native code runs only on Linux, where it can be confined")

// StackBytes is the size of the child's stack.
const StackBytes = 64 << 20

// The descriptors that the child starts with besides its two pipes, and closes.
const errorFile, executableFile = 2, 3

// The signals that the child catches, as Linux numbers them.
const (
	SignalIllegal    = 4
	SignalTrap       = 5
	SignalBus        = 7
	SignalArithmetic = 8
	SignalSegment    = 11
	SignalAlarm      = 14
	SignalSystemCall = 31
)

// A kernel is the interface of Linux on one machine.
type kernel struct {
	audit uint32 // names the machine to seccomp
	// The system calls that the runtime makes: read, write, mmap, munmap,
	// madvise, clock_gettime and exit_group.
	allowed                                         [7]int64
	close, setrlimit, sigaltstack, sigaction, prctl int64
}

func kernelOf(machine elf.Machine) kernel {
	const wideLittleEndian = 0xC0000000
	if machine == elf.EM_AARCH64 {
		return kernel{
			audit: wideLittleEndian | uint32(machine), allowed: [...]int64{63, 64, 222, 215, 233, 113, 94},
			close: 57, setrlimit: 164, sigaltstack: 132, sigaction: 134, prctl: 167,
		}
	}
	return kernel{
		audit: wideLittleEndian | uint32(machine), allowed: [...]int64{0, 1, 9, 11, 28, 228, 231},
		close: 3, setrlimit: 160, sigaltstack: 131, sigaction: 13, prctl: 157,
	}
}

// A Policy is how a child is to confine itself.
type Policy struct {
	Machine elf.Machine
	// Time and Memory are what [Afford] returned.
	Time    time.Duration
	Memory  int64
	Handler *mir.Symbol // of signals
	// Emulated leaves out the limits and the filter, which an emulator cannot
	// apply to its guest. It is for testing a foreign target.
	Emulated bool
}

// records builds data for the kernel.
type records struct{ symbols []*mir.Symbol }

// add returns a symbol that holds some words, each a number or the address of a symbol.
func (r *records) add(name string, words ...any) *mir.Symbol {
	sym := &mir.Symbol{Name: name, Exported: name != "", IsData: true, Size: 8 * len(words), Align: 16}
	for i, word := range words {
		var n int64
		switch word := word.(type) {
		case *mir.Symbol:
			sym.Pointers = append(sym.Pointers, mir.Pointer{Offset: 8 * i, Target: word})
		case int:
			n = int64(word)
		case int64:
			n = word
		}
		sym.Data = binary.LittleEndian.AppendUint64(sym.Data, uint64(n))
	}
	r.symbols = append(r.symbols, sym)
	return sym
}

// Setup returns the data by which the runtime confines the child: irscope.setup,
// irscope.numbers and what they point to.
func Setup(p Policy) []*mir.Symbol {
	const (
		setNoNewPrivileges, setSeccomp, filterMode = 38, 22, 2
		withInfo, onOwnStack, withRestorer         = 4, 0x08000000, 0x04000000
		signalStackBytes                           = 64 << 10
	)
	k := kernelOf(p.Machine)
	signalStack := &mir.Symbol{IsData: true, Size: signalStackBytes, Align: 16}
	r := &records{[]*mir.Symbol{signalStack}}
	var steps, numbers []any
	call := func(words ...any) {
		var step [7]any // a system call's number, and its six arguments
		copy(step[:], words)
		steps = append(steps, step[:]...)
	}
	limit := func(resource int, n int64) { call(k.setrlimit, resource, r.add("", n, n)) }

	call(k.sigaltstack, r.add("", signalStack, 0, signalStackBytes))
	action := r.add("", p.Handler, withInfo|onOwnStack|withRestorer, p.Handler, -1)
	for _, signal := range [...]int{
		SignalIllegal, SignalTrap, SignalBus, SignalArithmetic, SignalSegment, SignalAlarm, SignalSystemCall,
	} {
		call(k.sigaction, signal, action, 0, 8)
	}
	// Thread-local addresses count from zero. AArch64 starts so; x86-64 reads its thread pointer through fs.
	if p.Machine == elf.EM_X86_64 {
		const archPrctl, setFS = 158, 0x1002
		call(archPrctl, setFS, r.add("", 0))
	}
	limit(limitCore, 0)
	if !p.Emulated {
		call(k.close, errorFile)
		call(k.close, executableFile)
		limit(limitFileSize, 0)
		limit(limitCPU, atMostOwn(limitCPU, backstopSeconds(p.Time)))
		limit(limitStack, stackLimit())
		limit(limitAddressSpace, p.Memory)
		program := k.filterWords()
		call(k.prctl, setNoNewPrivileges, 1)
		call(k.prctl, setSeccomp, filterMode, r.add("", len(program), r.add("", program...)))
	}
	call(-1) // ends the list
	r.add("irscope.setup", steps...)
	for _, number := range k.allowed {
		numbers = append(numbers, number)
	}
	r.add("irscope.numbers", numbers...)
	return r.symbols
}
