// Package interp runs IR of any level, from tensors to llvm, and any mix of them.
//
// It is the reference for what programs mean. Undefined behaviour is an error at the op that commits it. Poison, and
// what is read from memory that was never written, flows through computations, and is an error once it is printed,
// branched on or used as an address.
//
// A function is compiled on its first call: each value gets a register in a [Frame], and each op a closure that has
// found its registers and layouts. The engine itself names no op. It knows the builtin types, memory, calls, branches,
// constants, and ops that package scalar describes. All else comes from the [Support] of each dialect.
//
// # Teaching it a dialect
//
// A bundle gives its support as one of its parts, with interpret.Part(support) of package passes/interpret:
//
//	func support() interp.Support {
//		return interp.Support{
//			Types: map[*ir.TypeDef]interp.Type{Fraction: {HeldAs: pair, KeptWhenLowered: true, Normalize: reduced}},
//			Ops: ir.Table[interp.Compiler]{
//				Mul:   interp.Giving(multiply).SpreadingPoison(),
//				Scale: interp.Doing(scale),
//			},
//		}
//	}
//
// A value of a dialect's type is held as one of a type that the interpreter knows. With that it passes through calls,
// loops and branches, lies in tensors and memrefs, and can be made up and compared by irscope check:
//
//	func pair(*ir.DialectType) ir.Type { return llvm.Struct(ir.I64, ir.I64) }
//
//	func reduced(_ *ir.DialectType, v interp.Value) (usual interp.Value, isValid bool) { ... }
//
// An op is a function of an [Exec], which has the op, the values of its operands, and the machine:
//
//	func multiply(x interp.Exec) interp.Value { return product(x, x.Arg(0), x.Arg(1)) }
//
//	func product(x interp.Exec, a, b interp.Value) interp.Value {
//		p, q := x.Ints(a.Elems()), x.Ints(b.Elems())
//		return interp.List(interp.Int(64, p[0]*q[0]), interp.Int(64, p[1]*q[1]))
//	}
//
// Tensors and memrefs are read and written alike, so one function serves an op before bufferization and after it:
//
//	func scale(x interp.Exec) {
//		source, factor, dest := x.Arg(0), x.Arg(1), x.Writable(x.Arg(2))
//		for at := range x.Points(source.Shape()) {
//			x.Set(dest, at, product(x, x.Element(source, at), factor))
//		}
//		x.Finish(dest)
//	}
//
// [Machine.Fail] reports undefined behaviour. An op whose speed matters is written as a [Compiler] instead.
package interp
