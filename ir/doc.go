// Package ir is the core of irscope: MLIR's data structures, the definitions
// that give ops their meaning, and the verifier.
//
// An [Op] has operands, results, attributes and regions. A [Region] is a list
// of blocks, a [Block] a list of ops, and a [Value] either an op's result or a
// block's argument. Types ([Type]) and attributes ([Attr]) are immutable and
// interned: compare them with ==.
//
// One [OpDef] per kind of op drives parsing, printing, verifying, completion
// and the reference. Behaviour lives on the op's typed view, a struct that
// wraps the *Op, and MLIR's interfaces are Go interfaces on that view: ask for
// one with [As] or [DefinedBy]. A [Dialect] groups definitions, and a
// [Registry] groups dialects.
//
// A [Builder] creates ops. The methods that change existing IR, such as
// [Op.SetOperand] and [Op.Erase], tell nobody; passes go through package
// rewrite, so that every change can be watched and undone.
//
// The package knows no op by name and no syntax of ops: see the packages under
// dialect, and package syntax.
package ir
