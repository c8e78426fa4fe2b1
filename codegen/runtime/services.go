package runtime

import (
	"debug/elf"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/sandbox"
	"github.com/irscope/irscope/ir/interp/printout"
)

// A service is a function that the parent runs for the child.
type service struct {
	serve     func(*session) (result uint64, err error)
	arguments int  // how many it needs
	oneWay    bool // it needs no memory and gives no result, so the child does not wait
	variadic  bool
}

// lookupService returns the service with a name, whose serve is nil if there is none.
func lookupService(name string) service {
	if _, ok := printout.AppendScalar(nil, name, 0); ok {
		return service{oneWay: true, serve: func(s *session) (uint64, error) {
			text, _ := printout.AppendScalar(nil, name, s.firstArgument())
			return s.print(string(text))
		}}
	}
	plain, byPointer := strings.CutPrefix(name, "_mlir_ciface_")
	if printer, ok := printout.LookupMemrefPrinter(plain); ok && (byPointer || printer.Rank < 0) {
		return memrefService(printer, byPointer)
	}
	if element, ok := strings.CutPrefix(plain, "verifyMemRef"); ok && printout.ElementSize(element) > 0 {
		return verifyService(element, byPointer)
	}
	switch name {
	case "printString":
		return stringService("")
	case "puts":
		return stringService("\n")
	case "putchar":
		return service{arguments: 1, serve: func(s *session) (uint64, error) {
			return s.print(string([]byte{byte(s.args[0])}))
		}}
	case "printf":
		return service{variadic: true, serve: servePrintf}
	case "printFlops":
		// mlir-runner writes this to standard error, which is not part of a program's output.
		return service{oneWay: true, serve: func(*session) (uint64, error) { return 0, nil }}
	case "abort":
		return service{serve: func(s *session) (uint64, error) { return 0, s.stop("the program aborted") }}
	case "exit":
		return service{arguments: 1, serve: serveExit}
	}
	return service{}
}

func (s *session) print(text string) (uint64, error) {
	n, err := io.WriteString(s.out, text)
	return uint64(n), err
}

func stringService(suffix string) service {
	return service{arguments: 1, serve: func(s *session) (uint64, error) {
		text, err := s.readString(s.args[0])
		if err != nil {
			return 0, err
		}
		return s.print(text + suffix)
	}}
}

// variadic hands out the arguments that a stub has taken from registers and the stack.
type variadic struct {
	*session
	integers, floats, overflow []uint64
	ranOut                     bool
}

func (v *variadic) next(registers *[]uint64) (word uint64) {
	if len(*registers) == 0 {
		registers = &v.overflow
	}
	if len(*registers) == 0 {
		v.ranOut = true
		return 0
	}
	word, *registers = (*registers)[0], (*registers)[1:]
	return word
}

// Write passes on what printf prints, up to the first argument that the stub did not take.
func (v *variadic) Write(text []byte) (int, error) {
	if v.ranOut {
		return 0, v.stop(fmt.Sprintf("the program gave printf more than %d words of arguments on the stack", variadicStackWords))
	}
	return v.out.Write(text)
}

func (v *variadic) Int() uint64             { return v.next(&v.integers) }
func (v *variadic) Float() float64          { return math.Float64frombits(v.next(&v.floats)) }
func (v *variadic) String() (string, error) { return v.readString(v.Int()) }

func servePrintf(s *session) (uint64, error) {
	integers, floats := len(s.convention.Arguments[mach.Integer]), len(s.convention.Arguments[mach.Vector])
	args := &variadic{session: s, integers: s.args[:integers], floats: s.args[integers:][:floats], overflow: s.args[integers+floats:]}
	format, err := args.String()
	if err != nil {
		return 0, err
	}
	n, err := printout.Printf(args, format, args)
	return uint64(n), err
}

func serveFinish(s *session) (uint64, error) {
	return 0, &Stop{Returned: true, Result: s.firstArgument()}
}

// firstArgument returns 0 if the call has none.
func (s *session) firstArgument() uint64 {
	if len(s.args) == 0 {
		return 0
	}
	return s.args[0]
}

func serveExit(s *session) (uint64, error) {
	if status := int32(s.args[0]); status != 0 {
		return 0, s.stop(fmt.Sprintf("the program exited with status %d", status))
	}
	return 0, &Stop{}
}

func serveOutOfMemory(s *session) (uint64, error) {
	return 0, s.stop(fmt.Sprintf("the program ran out of memory when it asked for %d more bytes", s.args[0]))
}

// serveSignal reads the registers that the kernel has saved.
func serveSignal(s *session) (uint64, error) {
	const addressInInfo = 16
	s.faulted = true
	signal, info, context := int(s.args[0]), s.args[1], s.args[2]
	registersAt := uint64(152) // of a spare word, the stack pointer and the program counter
	if s.machine == elf.EM_AARCH64 {
		registersAt = 424 // and there the first is the link register
	}
	address, err := s.readWords(info+addressInInfo, 1)
	if err != nil {
		return 0, err
	}
	registers, err := s.readWords(context+registersAt, 3)
	if err != nil {
		return 0, err
	}
	link, stack, counter := registers[0], registers[1], registers[2]
	s.stack = stack
	// Places are return addresses, which point just past their instruction.
	stop := s.stop(describeSignal(signal, address[0], s.stack), counter+1, link)
	stop.Signal = signal
	return 0, stop
}

func describeSignal(signal int, address, stack uint64) string {
	const nearStack = 1 << 16
	switch signal {
	case sandbox.SignalArithmetic:
		return "the program divided by zero, or a quotient overflowed"
	case sandbox.SignalIllegal, sandbox.SignalTrap:
		return "the program trapped: it reached unreachable code, or freed what it had not allocated"
	case sandbox.SignalSystemCall:
		return "the program made a system call that the sandbox forbids"
	case sandbox.SignalAlarm:
		return "the program was interrupted"
	}
	if distance := int64(address - stack); distance >= -nearStack && distance < nearStack {
		return fmt.Sprintf("the program overflowed its stack of %d MiB", sandbox.StackBytes>>20)
	}
	return fmt.Sprintf("the program used the invalid address %#x", address)
}
