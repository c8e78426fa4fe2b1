package interp_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/syntax"
)

// inMain returns a program whose main function has a body.
func inMain(body string) string {
	return `func.func @main() {
  %c0 = arith.constant 0 : index
  %x = arith.constant 7 : i32
  ` + body + `
  return
}
llvm.func @abort()
llvm.func @missing()
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global @data(0 : i32) : i32
memref.global constant @table : memref<i32> = dense<1>`
}

func printing(format string) string {
	return inMain(`%p = llvm.mlir.addressof @format : !llvm.ptr
	  llvm.call @printf(%p) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32`) +
		` llvm.mlir.global constant @format("` + format + `\00")`
}

func read(t *testing.T, source string) *ir.Op {
	t.Helper()
	module, err := driver.Read(source, syntax.ParseOptions{Dialects: driver.Standard().Dialects, AllowUnregistered: true})
	if err != nil {
		t.Fatalf("%s\n%v", source, err)
	}
	return module
}

// expectFaults runs each program, which must stop for the given reason, with a message that holds its key.
func expectFaults(t *testing.T, reason error, options interp.Options, programs map[string]string) {
	for says, source := range programs {
		_, err := standard.Run(t.Context(), read(t, source), "main", options)
		var fault interp.Fault
		if !errors.As(err, &fault) || fault.Reason != reason || !strings.Contains(fault.Message, says) {
			t.Errorf("%s\ngives %v (%v), want %q (%v)", source, err, fault.Reason, says, reason)
		}
	}
}

// unequalCopy calls the runtime library as a lowered memref.copy does.
const unequalCopy = `func.func private @memrefCopy(i64, !llvm.ptr, !llvm.ptr)
func.func @describe(%m: memref<*xi8>, %slot: !llvm.ptr) {
  %descriptor = builtin.unrealized_conversion_cast %m : memref<*xi8> to !llvm.struct<(i64, ptr)>
  llvm.store %descriptor, %slot : !llvm.struct<(i64, ptr)>, !llvm.ptr
  return
}
func.func @main() {
  %one = arith.constant 1 : i64
  %short = memref.alloca() : memref<2xi8>
  %long = memref.alloca() : memref<3xi8>
  %source = memref.cast %short : memref<2xi8> to memref<*xi8>
  %target = memref.cast %long : memref<3xi8> to memref<*xi8>
  %from = llvm.alloca %one x !llvm.struct<(i64, ptr)> : (i64) -> !llvm.ptr
  %to = llvm.alloca %one x !llvm.struct<(i64, ptr)> : (i64) -> !llvm.ptr
  call @describe(%source, %from) : (memref<*xi8>, !llvm.ptr) -> ()
  call @describe(%target, %to) : (memref<*xi8>, !llvm.ptr) -> ()
  call @memrefCopy(%one, %from, %to) : (i64, !llvm.ptr, !llvm.ptr) -> ()
  return
}`

func TestFaultsOfAProgram(t *testing.T) {
	expectFaults(t, nil, interp.Options{}, map[string]string{
		"aborted the program":                inMain("llvm.call @abort() : () -> ()"),
		"stopped the program":                inMain(`"llvm.intr.trap"() : () -> ()`),
		"was reached":                        "func.func @main() { ub.unreachable }",
		"'llvm.unreachable' op was reached":  "llvm.func @main() { llvm.unreachable }",
		"copies sizes [2] to sizes [3]":      unequalCopy,
		"too few arguments for its format":   printing("%d"),
		"calls data, not a function":         inMain("%p = llvm.mlir.addressof @data : !llvm.ptr llvm.call %p() : !llvm.ptr, () -> ()"),
		"address 0x0, which is in no buffer": inMain("%p = llvm.mlir.zero : !llvm.ptr llvm.store %x, %p : i32, !llvm.ptr"),
		"writes to the constant":             inMain("%m = memref.get_global @table : memref<i32> memref.store %x, %m[] : memref<i32>"),
		"'vector.type_cast' op": inMain(`%m = memref.alloca() : memref<2x3xi32>
		  %v = vector.type_cast %m : memref<2x3xi32> to memref<vector<2x3xi32>>`),
	})
}

func TestWhatTheInterpreterCannotRun(t *testing.T) {
	expectFaults(t, interp.ErrUnsupported, interp.Options{}, map[string]string{
		"has no meaning that the interpreter knows": inMain(`"toy.op"() : () -> ()`),
		"is not in the runtime library":             inMain("llvm.call @missing() : () -> ()"),
		"the printf format ends inside":             printing("%5"),
		"printf's conversion %n is not supported":   printing("%n"),
		"whose value the interpreter does not know": inMain("%t = arith.constant dense_resource<absent> : tensor<2xi8>"),
		"drops bits":                           inMain("%y = builtin.unrealized_conversion_cast %x : i32 to i8"),
		"too few parts to make a complex<f32>": inMain("%y = builtin.unrealized_conversion_cast %x : i32 to complex<f32>"),
		"whose encoding the interpreter":       inMain(`%t = tensor.empty() : tensor<2xi8, "packed">`),
		"only to the precision of f64":         inMain("%wide = arith.sitofp %x : i32 to f128 %sine = math.sin %wide : f128"),
		"casts the elements of a buffer": inMain(`%m = memref.alloca() : memref<2xi32>
		  %indices = arith.index_cast %m : memref<2xi32> to memref<2xindex>`),
		"has the kind nand": inMain("%p = llvm.mlir.addressof @data : !llvm.ptr llvm.atomicrmw nand %p, %x monotonic : !llvm.ptr, i32"),
		"lanes of another width": inMain(`%m = memref.alloca() : memref<4xi32>
		  %v = vector.transfer_read %m[%c0], %x : memref<4xi32>, vector<4xi8>`),
		"whose layout has no strides": inMain(`%m = memref.alloca() : memref<4xi8, affine_map<(i) -> (i mod 2, i floordiv 2)>>
		  %p = builtin.unrealized_conversion_cast %m : memref<4xi8, affine_map<(i) -> (i mod 2, i floordiv 2)>> to !llvm.ptr`),
	})
}

const endless = "func.func @main() { cf.br ^again ^again: cf.br ^again }"

func TestLimitsStopARun(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	expectFaults(t, interp.ErrLimit, interp.Options{Steps: 100_000, Memory: 1 << 20, Stdout: closed}, map[string]string{
		"the limit of 100000 steps":                  endless,
		"nests calls deeper":                         inMain("call @main() : () -> ()"),
		"allocates 2000000 bytes":                    inMain("%m = memref.alloc() : memref<2000000xi8>"),
		"needs 2000000 elements":                     inMain("%t = tensor.empty() : tensor<2000000xi8>"),
		"can't print: io: read/write on closed pipe": inMain("vector.print %x : i32"),
	})
	over, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := standard.Run(over, read(t, endless), "main", interp.Options{}); !errors.Is(err, interp.ErrLimit) {
		t.Errorf("a run without time gives %v", err)
	}
}

func TestOnlyAFunctionWithoutArgumentsIsRun(t *testing.T) {
	module := read(t, "func.func @f(%x: i8) { return }")
	for entry, want := range map[string]string{"main": "there is no function @main to run", "f": "takes arguments"} {
		if _, err := standard.Run(t.Context(), module, entry, interp.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("running @%s gives %v, want %q", entry, err, want)
		}
	}
}

// With --verify-each=false, a pass may leave the interpreter IR that is not valid.
func TestInvalidIRIsNoCrash(t *testing.T) {
	for want, source := range map[string]string{
		"refers to @unseen, which is not defined": inMain("call @unseen() : () -> ()"),
		"ends a block in a way":                   "func.func @main() { %x = arith.constant 1 : i8 }",
	} {
		module, err := syntax.Parse(source, syntax.ParseOptions{Dialects: driver.Standard().Dialects})
		if err == nil {
			_, err = standard.Run(t.Context(), module, "main", interp.Options{})
		}
		if !errors.Is(err, interp.ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// coinToss is a branch whose operands do not decide where it goes.
type coinToss struct{ *ir.Op }

func (coinToss) Passed(int) []*ir.Value     { return nil }
func (coinToss) SetPassed(int, []*ir.Value) {}
func (coinToss) Taken([]ir.Attr) int        { return -1 }

func TestABranchThatNothingDecides(t *testing.T) {
	var ops ir.OpList
	ops.Add(&ir.OpDef{
		Name: "toy.toss", Successors: []ir.Param{{Name: "heads"}, {Name: "tails"}}, Traits: ir.Terminator, View: ir.ViewAs[coinToss],
	})
	dialects := append(driver.Standard().Dialects, ir.NewDialect(ir.Dialect{Name: "toy", Ops: &ops}))
	const source = `func.func @main() { "toy.toss"()[^heads, ^tails] : () -> () ^heads: return ^tails: return }`
	module, err := driver.Read(source, syntax.ParseOptions{Dialects: dialects})
	if err == nil {
		_, err = standard.Run(t.Context(), module, "main", interp.Options{})
	}
	if !errors.Is(err, interp.ErrUnsupported) || !strings.Contains(err.Error(), "'toy.toss' op ends a block in a way") {
		t.Errorf("got %v", err)
	}
}

func TestAPanicBecomesAFault(t *testing.T) {
	err := standard.Load(read(t, endless)).NewMachine(t.Context(), interp.Options{}).Do(func() { panic("lost") })
	if !errors.Is(err, interp.ErrUnsupported) || !strings.Contains(err.Error(), "internal error in the interpreter: lost") {
		t.Errorf("got %v", err)
	}
}

func TestForeignMemoryMayBeUnreadable(t *testing.T) {
	unmapped := func(uint64, int) ([]byte, error) { return nil, io.ErrUnexpectedEOF }
	m := standard.Load(read(t, endless)).NewMachine(t.Context(), interp.Options{Foreign: unmapped})
	if err := m.Do(func() { m.LoadScalar(16, 8) }); err == nil || !strings.Contains(err.Error(), "leaves the address 0x10") {
		t.Errorf("got %v", err)
	}
}
