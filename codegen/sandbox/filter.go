package sandbox

import "golang.org/x/net/bpf"

// filter returns the seccomp program that lets the runtime's system calls through, and answers any other with a
// signal. Memory may be mapped only as plain data, and advice may only ask for huge pages.
func (k kernel) filter() []bpf.Instruction {
	const mmap, madvise = 2, 4 // positions among the allowed calls
	const readWrite, hugePage = 3, 14
	var (
		loadNumber  = bpf.LoadAbsolute{Off: 0, Size: 4}
		loadMachine = bpf.LoadAbsolute{Off: 4, Size: 4}
		loadThird   = bpf.LoadAbsolute{Off: 32, Size: 4} // of the call's arguments
		allow       = bpf.RetConstant{Val: 0x7fff0000}
		refuse      = bpf.RetConstant{Val: 0x00030000}
	)
	requiredThird := map[int]uint32{mmap: readWrite, madvise: hugePage}
	skipIfEqual := func(n uint32) bpf.Instruction { return bpf.JumpIf{Cond: bpf.JumpEqual, Val: n, SkipTrue: 1} }

	program := []bpf.Instruction{loadMachine, skipIfEqual(k.audit), refuse, loadNumber}
	for i, number := range k.allowed {
		verdict := []bpf.Instruction{allow}
		if third, checked := requiredThird[i]; checked {
			verdict = []bpf.Instruction{loadThird, skipIfEqual(third), refuse, allow}
		}
		program = append(program, bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(number), SkipFalse: uint8(len(verdict))})
		program = append(program, verdict...)
	}
	return append(program, refuse)
}

// filterWords returns the filter as the kernel reads it, a word for each instruction.
func (k kernel) filterWords() (words []any) {
	assembled, _ := bpf.Assemble(k.filter()) // it fails only on instructions that the filter does not use
	for _, raw := range assembled {
		words = append(words, int64(raw.Op)|int64(raw.Jt)<<16|int64(raw.Jf)<<24|int64(raw.K)<<32)
	}
	return words
}
