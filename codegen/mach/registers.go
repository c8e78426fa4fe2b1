package mach

import "github.com/irscope/irscope/codegen/mir"

// A Class is a register file.
type Class uint8

// The classes.
const (
	Integer Class = iota
	Vector        // floats too
	Mask
	NumClasses
)

// ClassOf returns the registers that hold a legal type.
func ClassOf(t mir.Type) Class {
	switch {
	case t.IsMask():
		return Mask
	case t.IsVector() || t.IsFloat():
		return Vector
	}
	return Integer
}

// SizeOf returns the bytes of the register that holds a legal type.
func SizeOf(t mir.Type) uint8 {
	if t.IsVector() && !t.IsMask() {
		return uint8(max(t.Bytes(), 16))
	}
	return 8
}

// IntegerSize returns the bytes at which to compute with an integer.
func IntegerSize(t mir.Type) uint8 { return uint8(max(t.Bytes(), 4)) }

// A Reg is a physical or a virtual register. Zero is none.
type Reg int32

const classSize = 32

// These stand for addresses in the frame until its size is known.
const (
	Locals        Reg = -1 - iota // slots and spills
	Incoming                      // the arguments that the caller put on the stack
	Outgoing                      // the arguments for a callee
	AboveOutgoing                 // the lowest address that a call leaves alone
)

// Where the physical registers start, and where they end.
const (
	FirstInteger Reg = classSize
	FirstVirtual     = Reg(NumClasses+1) * classSize
)

// Physical returns the register that has a number in its class.
func Physical(c Class, number int) Reg { return Reg(c+1)*classSize + Reg(number) }

// PhysicalRange returns the registers of a class from first to last.
func PhysicalRange(c Class, first, last int) (regs []Reg) {
	for n := first; n <= last; n++ {
		regs = append(regs, Physical(c, n))
	}
	return regs
}

// IsVirtual reports whether r is yet to be allocated.
func (r Reg) IsVirtual() bool { return r >= FirstVirtual }

// IsPhysical reports whether r is a register of the machine.
func (r Reg) IsPhysical() bool { return r > 0 && r < FirstVirtual }

// Class returns the class of a physical register.
func (r Reg) Class() Class { return Class(r/classSize - 1) }

// Number returns the number that encodes a physical register, and 0 for any other.
func (r Reg) Number() int {
	if !r.IsPhysical() {
		return 0
	}
	return int(r % classSize)
}

// A Convention says how a target uses its registers.
type Convention struct {
	Allocatable              [NumClasses][]Reg // in order of preference
	Arguments                [NumClasses][]Reg // further arguments go on the stack
	Results                  [NumClasses][]Reg // further results go where the stack arguments were
	ResultAddress            Reg               // if any, is set aside for the address of a result in memory
	CallerSaved, CalleeSaved []Reg
	FramePointer             Reg // set aside in functions whose frame grows
	// VariadicCount, if any, tells a variadic callee how many vector registers hold arguments.
	VariadicCount Reg
	// System calls take their number and then their arguments in Syscall.
	Syscall, SyscallClobbers []Reg // the result is in the first one clobbered
}
