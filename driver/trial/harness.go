package trial

// A harness is the code around a module in the llvm dialect that lets native code take the trial's inputs.
// It is compiled once, whatever their number, and the compiler sees none of them as a constant:
//
//	relocate the pointers in @irscope.data, and note there where each global lies
//	save the globals
//	while (frame = probe(@irscope.data)) >= 0:
//	    restore the globals
//	    frame.result = functions[frame.function](frame.arguments)
//
// At each probe the parent reads what the last call left in memory, and names the next frame. The interpreter
// writes and reads those bytes, so the two engines must also agree on how values lie in memory.

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/syntax"
)

const (
	harnessEntry = "irscope.check"
	wordBytes    = 8
	alignment    = 64
)

// guard follows each buffer, to show a write past its end.
var guard = bytes.Repeat([]byte{0xA5}, alignment)

type harness struct {
	symbols   []*ir.Op // all that the calls need
	variables []*ir.Op // the globals that may change; the data starts with a word for the address of each
	functions []calledFunction
	data      []byte
	pointers  []int64 // where the data holds an offset that must become an address
}

// A calledFunction has its parameters, and then its result, at some offsets in a frame.
type calledFunction struct {
	*ir.Op
	params, results []ir.Type
	slots           []int64
	frameBytes      int64
}

// A frame is one call, in the data.
type frame struct {
	function calledFunction
	at       int64
	caller   *caller          // that made its buffers
	placed   map[uint64]int64 // where each of the caller's allocations lies in the data
	guards   []int64
}

func newHarness(symbols []*ir.Op) *harness {
	h := &harness{symbols: symbols}
	for _, symbol := range symbols {
		if isLLVMVariable(symbol) {
			h.variables = append(h.variables, symbol)
		}
	}
	h.data = make([]byte, wordBytes*len(h.variables))
	return h
}

func aligned(n int64) int64 { return (n + alignment - 1) / alignment * alignment }

func (h *harness) append(data []byte) (at int64) {
	at = aligned(int64(len(h.data)))
	h.data = append(append(h.data, make([]byte, at-int64(len(h.data)))...), data...)
	return at
}

func (h *harness) setWord(at, word int64) { binary.LittleEndian.PutUint64(h.data[at:], uint64(word)) }

// numberOf returns the position of a function among those that the harness calls, to which it may be added.
func (h *harness) numberOf(m *interp.Machine, function *ir.Op) int {
	if last := len(h.functions) - 1; last >= 0 && h.functions[last].Op == function { // its calls come together
		return last
	}
	f := calledFunction{Op: function, frameBytes: alignment}
	f.params, f.results = llvm.FuncOp{Op: function}.Signature()
	for _, t := range slices.Concat(f.params, f.results) {
		f.slots = append(f.slots, f.frameBytes)
		f.frameBytes += aligned(m.LayoutOf(t).Size)
	}
	h.functions = append(h.functions, f)
	return len(h.functions) - 1
}

// addFrame adds a call to the data. It returns nil if the input does not fit the function.
func (h *harness) addFrame(c *caller, function *ir.Op, input Input) *frame {
	number := h.numberOf(c.Machine, function)
	f := &frame{function: h.functions[number], caller: c, placed: map[uint64]int64{}}
	args, ok := c.arguments(input, f.function.params)
	if !ok {
		return nil
	}
	f.at = h.append(make([]byte, f.function.frameBytes))
	h.setWord(f.at, int64(number))
	for _, buffer := range c.buffers {
		if buffer.IsBuffer() {
			view := buffer.View()
			f.placed[view.Aligned] = h.place(f, view.Allocated) + int64(view.Aligned-view.Allocated)
		}
	}
	for i, t := range f.function.params {
		slot, address := f.at+f.function.slots[i], args[i].Bits.Uint64()
		if !ir.Is[*llvm.PointerType](t) {
			copy(h.data[slot:], c.Encode(t, args[i]))
			continue
		}
		if _, isBuffer := f.placed[address]; !isBuffer { // it is an unranked memref's descriptor, which starts with two pointers
			descriptor := h.place(f, address)
			for _, field := range [...]int64{descriptor, descriptor + wordBytes} {
				h.point(field, f.placed[binary.LittleEndian.Uint64(h.data[field:])])
			}
		}
		h.point(slot, f.placed[address])
	}
	return f
}

func (h *harness) place(f *frame, address uint64) int64 {
	if _, done := f.placed[address]; !done {
		f.placed[address] = h.append(f.caller.Allocation(address))
		f.guards = append(f.guards, int64(len(h.data)))
		h.data = append(h.data, guard...)
	}
	return f.placed[address]
}

func (h *harness) point(from, to int64) {
	h.setWord(from, to)
	h.pointers = append(h.pointers, from)
}

// The clocks stand still, as they do when the trial interprets.
var clocks = []string{"rtclock", "nanoTime", "_mlir_ciface_rtclock", "_mlir_ciface_nanoTime"}

const stoppedClock = `
llvm.func @%[1]s() -> %[2]v {
  %%zero = llvm.mlir.zero : %[2]v
  llvm.return %%zero : %[2]v
}
`

func isClock(symbol *ir.Op) bool {
	return symbol.Is(llvm.Func) && symbol.Region(0).Empty() && slices.Contains(clocks, symbol.SymbolName())
}

// module returns copies of the symbols, with the harness. probe names the function that reaches the parent.
func (h *harness) module(original *ir.Op, probe string) (*ir.Op, error) {
	var table []byte
	for _, at := range h.pointers {
		table = binary.LittleEndian.AppendUint64(table, uint64(at))
	}
	tableAt := h.append(table)
	var text strings.Builder
	fmt.Fprintf(&text, harnessStart, probe, len(h.data), alignment, tableAt, tableAt+int64(len(table)), harnessEntry)
	h.writeLoop(&text, probe)
	for i, variable := range h.variables {
		fmt.Fprintf(&text, "llvm.mlir.global internal @irscope.saved.%d(#llvm.zero) : %v\n", i, llvm.GlobalOp{Op: variable}.GlobalType())
	}
	for _, symbol := range h.symbols {
		if isClock(symbol) {
			t := llvm.FuncOp{Op: symbol}.FunctionType().Result
			fmt.Fprintf(&text, stoppedClock, symbol.SymbolName(), t)
		}
	}
	module, err := syntax.Parse(text.String(), syntax.ParseOptions{Dialects: ir.Registry{builtin.Dialect, llvm.Dialect}})
	if err != nil {
		return nil, err
	}
	module.SetDiscardable(original.Discardable())
	module.Body().First().SetAttr("value", ir.NewString(string(h.data)))
	for op := range module.Walk() { // its lines are not the user's
		op.Loc = original.Loc
	}
	b := ir.NewBuilder()
	b.At = ir.AtEnd(module.Body())
	for _, symbol := range h.symbols {
		if !isClock(symbol) {
			b.Clone(symbol, nil)
		}
	}
	return module, nil
}

const harnessStart = `
llvm.mlir.global internal @irscope.data() {alignment = %[3]d : i64} : !llvm.array<%[2]d x i8>
llvm.func @%[1]s(!llvm.ptr) -> i64
llvm.func @%[6]s() {
  %%data = llvm.mlir.addressof @irscope.data : !llvm.ptr
  %%null = llvm.mlir.zero : !llvm.ptr
  %%zero = llvm.mlir.constant(0) : i64
  %%word = llvm.mlir.constant(8) : i64
  %%first = llvm.mlir.constant(%[4]d) : i64
  %%end = llvm.mlir.constant(%[5]d) : i64
  llvm.br ^test(%%first : i64)
^test(%%i: i64):
  %%more = llvm.icmp "slt" %%i, %%end : i64
  llvm.cond_br %%more, ^relocate, ^save
^relocate:
  %%row = llvm.getelementptr %%data[%%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %%from = llvm.load %%row : !llvm.ptr -> i64
  %%pointer = llvm.getelementptr %%data[%%from] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %%to = llvm.load %%pointer : !llvm.ptr -> i64
  %%target = llvm.getelementptr %%data[%%to] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %%target, %%pointer : !llvm.ptr, !llvm.ptr
  %%next = llvm.add %%i, %%word : i64
  llvm.br ^test(%%next : i64)
^save:
`

const (
	saveVariable = `
  %%variable%[1]d = llvm.mlir.addressof %[2]v : !llvm.ptr
  %%saved%[1]d = llvm.mlir.addressof @irscope.saved.%[1]d : !llvm.ptr
  %%note%[1]d = llvm.getelementptr %%data[%[1]d] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.store %%variable%[1]d, %%note%[1]d : !llvm.ptr, !llvm.ptr
  %%past%[1]d = llvm.getelementptr %%null[1] : (!llvm.ptr) -> !llvm.ptr, %[3]v
  %%size%[1]d = llvm.ptrtoint %%past%[1]d : !llvm.ptr to i64
`
	copyVariable = `
  "llvm.intr.memcpy"(%%%[2]s%[1]d, %%%[3]s%[1]d, %%size%[1]d) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
`
	askForFrame = `
  llvm.br ^ask
^done:
  llvm.return
^ask:
  %%at = llvm.call @%s(%%data) : (!llvm.ptr) -> i64
  %%finished = llvm.icmp "slt" %%at, %%zero : i64
  llvm.cond_br %%finished, ^done, ^restore
^restore:
  %%frame = llvm.getelementptr %%data[%%at] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %%function = llvm.load %%frame : !llvm.ptr -> i32
`
)

func (h *harness) writeLoop(text *strings.Builder, probe string) {
	for i, variable := range h.variables {
		fmt.Fprintf(text, saveVariable, i, ir.NewSymbolRef(variable.SymbolName()), llvm.GlobalOp{Op: variable}.GlobalType())
		fmt.Fprintf(text, copyVariable, i, "saved", "variable")
	}
	fmt.Fprintf(text, askForFrame, probe)
	for i := range h.variables {
		fmt.Fprintf(text, copyVariable, i, "variable", "saved")
	}
	var cases []string
	for i := range h.functions {
		cases = append(cases, fmt.Sprintf("%d: ^call%[1]d", i))
	}
	fmt.Fprintf(text, "llvm.switch %%function : i32, ^done [%s]\n", strings.Join(cases, ", "))
	for i, f := range h.functions {
		f.writeCall(text, i)
	}
	text.WriteString("}\n")
}

func (f calledFunction) writeCall(text *strings.Builder, number int) {
	fmt.Fprintf(text, "^call%d:\n", number)
	for i, slot := range f.slots {
		fmt.Fprintf(text, "%%slot%d.%d = llvm.getelementptr %%frame[%d] : (!llvm.ptr) -> !llvm.ptr, i8\n", number, i, slot)
	}
	var args, types []string
	for i, t := range f.params {
		args, types = append(args, fmt.Sprintf("%%arg%d.%d", number, i)), append(types, ir.Text(t))
		fmt.Fprintf(text, "%s = llvm.load %%slot%d.%d : !llvm.ptr -> %v\n", args[i], number, i, t)
	}
	call := fmt.Sprintf("llvm.call %v(%s) : (%s) ->", ir.NewSymbolRef(f.SymbolName()), strings.Join(args, ", "), strings.Join(types, ", "))
	if len(f.results) == 0 {
		fmt.Fprintf(text, "%s ()\n", call)
	} else {
		fmt.Fprintf(text, "%%result%d = %s %v\n", number, call, f.results[0])
		fmt.Fprintf(text, "llvm.store %%result%d, %%slot%[1]d.%d : %v, !llvm.ptr\n", number, len(f.params), f.results[0])
	}
	text.WriteString("llvm.br ^ask\n")
}
