package mir

// An Op is the operation of a Value. Arithmetic works lane by lane on operands
// of the result's type, and wraps.
type Op uint8

// The operations. Comments give the arguments where they are not obvious.
const (
	Const  Op = iota // Imm holds the bits of a scalar
	Undef            // any bits
	Addr             // the address of Sym
	Param            // the next parameter; all stand first in the entry block
	Phi              // one argument for each predecessor
	Result           // the next result of the Call that it follows

	Add
	Sub
	Mul
	SMulHigh
	UMulHigh
	SDiv
	UDiv
	SRem
	URem
	And
	Or
	Xor
	Shl
	LShr
	AShr
	SMin
	SMax
	UMin
	UMax
	Abs
	PopCount
	LeadingZeros
	TrailingZeros
	Cmp    // Imm is the Cond
	Select // condition, if true, if false

	FAdd
	FSub
	FMul
	FDiv
	FRem
	FMA // a*b + c, rounded once
	FNeg
	FAbs
	Sqrt
	Round    // Imm is the Rounding
	MinNum   // ignores a NaN
	MaxNum   // ignores a NaN
	Minimum  // keeps a NaN, and puts -0 below +0
	Maximum  // keeps a NaN, and puts -0 below +0
	FLesser  // a < b ? a : b
	FGreater // a > b ? a : b
	FCmp     // Imm is the Cond
	Math     // Imm is the MathFunc

	Trunc
	ZExt
	SExt
	AnyExt // the new bits are unspecified
	FExt
	FTrunc
	SIToF
	UIToF
	FToSI
	FToUI
	Bitcast

	Splat
	Build     // one scalar for each lane
	Extract   // vector; Imm is the lane
	Insert    // vector, scalar; Imm is the lane
	Shuffle   // a, b, constant lane numbers into a then b (negative: any)
	Subvector // vector; Imm is the first lane
	Concat    // low half, high half

	Slot         // the address of Imm bytes of the frame, aligned to 16
	Alloca       // bytes; grows the frame
	StackSave    //
	StackRestore // saved pointer
	// StackArguments is the address of Imm bytes that the next call takes from the stack or,
	// if Imm is Incoming, of those that this function was given.
	StackArguments
	ThreadPointer // what the addresses of thread-local symbols count from
	Load          // address
	Store         // address, value
	MaskedLoad    // address, mask, pass-through
	MaskedStore   // address, mask, value
	Gather        // base, mask, pass-through, signed indices; Imm is the scale
	Scatter       // base, mask, value, signed indices; Imm is the scale
	ExpandLoad    // address, mask, pass-through
	Compress      // address, mask, value
	CompareSwap   // address, expected, new; yields the old value, atomically
	Prefetch      // address
	Fence
	Call    // address, arguments; Sym has its Prototype; the last Imm results are on the x87 stack
	Syscall // number, arguments
	// Native is the target's instruction whose key is Sym's name, with Imm as its
	// immediate. If it has a mask, that comes last, and the lanes to keep come first.
	Native

	Jump
	Branch // condition; the first successor is taken if it is true
	Return // results, of which the last Imm go on the x87 stack
	Trap

	numOps
)

// Incoming is the Imm of the StackArguments that a function was given.
const Incoming = 0

// StackAlignment is that of the stack at a call, and of a Slot.
const StackAlignment = 16

type opTraits uint8

const (
	commutes opTraits = 1 << iota
	lanewise
	mayTrap // it has no effect, but must not run where the program did not ask
	reads
	writes
	pinned // it stays where it is, even if unused
	unique // two of them are never the same value
	showsImm

	symmetric = lanewise | commutes
	effect    = reads | writes | pinned | unique
)

var opInfo = [numOps]struct {
	name   string
	traits opTraits
}{
	Const: {"const", 0}, Undef: {"undef", 0}, Addr: {"addr", 0},
	Param: {"param", pinned | unique}, Phi: {"phi", unique}, Result: {"result", pinned | unique},

	Add: {"add", symmetric}, Sub: {"sub", lanewise}, Mul: {"mul", symmetric},
	SMulHigh: {"smulhigh", symmetric}, UMulHigh: {"umulhigh", symmetric},
	SDiv: {"sdiv", lanewise | mayTrap}, UDiv: {"udiv", lanewise | mayTrap},
	SRem: {"srem", lanewise | mayTrap}, URem: {"urem", lanewise | mayTrap},
	And: {"and", symmetric}, Or: {"or", symmetric}, Xor: {"xor", symmetric},
	Shl: {"shl", lanewise}, LShr: {"lshr", lanewise}, AShr: {"ashr", lanewise},
	SMin: {"smin", symmetric}, SMax: {"smax", symmetric}, UMin: {"umin", symmetric}, UMax: {"umax", symmetric},
	Abs: {"abs", lanewise}, PopCount: {"popcount", lanewise},
	LeadingZeros: {"leadingzeros", lanewise}, TrailingZeros: {"trailingzeros", lanewise},
	Cmp: {"cmp", lanewise}, Select: {"select", lanewise},

	FAdd: {"fadd", symmetric}, FSub: {"fsub", lanewise}, FMul: {"fmul", symmetric}, FDiv: {"fdiv", lanewise},
	FRem: {"frem", lanewise | mayTrap}, FMA: {"fma", lanewise}, FNeg: {"fneg", lanewise}, FAbs: {"fabs", lanewise},
	Sqrt: {"sqrt", lanewise}, Round: {"round", lanewise},
	MinNum: {"minnum", symmetric}, MaxNum: {"maxnum", symmetric},
	Minimum: {"minimum", symmetric}, Maximum: {"maximum", symmetric},
	FLesser: {"flesser", lanewise}, FGreater: {"fgreater", lanewise},
	FCmp: {"fcmp", lanewise}, Math: {"math", lanewise},

	Trunc: {"trunc", lanewise}, ZExt: {"zext", lanewise}, SExt: {"sext", lanewise}, AnyExt: {"anyext", lanewise},
	FExt: {"fext", lanewise}, FTrunc: {"ftrunc", lanewise},
	SIToF: {"sitof", lanewise}, UIToF: {"uitof", lanewise}, FToSI: {"ftosi", lanewise}, FToUI: {"ftoui", lanewise},
	Bitcast: {"bitcast", 0},

	Splat: {"splat", 0}, Build: {"build", 0}, Extract: {"extract", showsImm}, Insert: {"insert", showsImm},
	Shuffle: {"shuffle", 0}, Subvector: {"subvector", showsImm}, Concat: {"concat", 0},

	Slot: {"slot", unique | showsImm}, Alloca: {"alloca", pinned | unique},
	StackSave: {"stacksave", pinned | unique}, StackRestore: {"stackrestore", effect},
	StackArguments: {"stackarguments", pinned | unique | showsImm}, ThreadPointer: {"threadpointer", 0},
	Load: {"load", reads | unique}, Store: {"store", effect &^ reads},
	MaskedLoad: {"maskedload", reads | unique}, MaskedStore: {"maskedstore", effect &^ reads},
	Gather: {"gather", reads | unique | showsImm}, Scatter: {"scatter", effect&^reads | showsImm},
	ExpandLoad: {"expandload", reads | unique}, Compress: {"compress", effect &^ reads},
	CompareSwap: {"compareswap", effect}, Prefetch: {"prefetch", pinned | unique}, Fence: {"fence", effect},
	Call: {"call", effect}, Syscall: {"syscall", effect}, Native: {"native", showsImm},

	Jump: {"jump", pinned | unique}, Branch: {"branch", pinned | unique},
	Return: {"return", pinned | unique}, Trap: {"trap", pinned | unique},
}

func (op Op) String() string      { return opInfo[op].name }
func (op Op) has(t opTraits) bool { return opInfo[op].traits&t != 0 }

// LookupOp returns the op that prints with a name.
func LookupOp(name string) (Op, bool) {
	for op := range numOps {
		if op.String() == name {
			return op, true
		}
	}
	return 0, false
}

// The ops are declared in groups, which these tell apart.

// IsIntegerArithmetic reports whether the op computes with integers, or compares them.
func (op Op) IsIntegerArithmetic() bool { return op >= Add && op <= Cmp }

// IsDivision reports whether the op is a quotient or a remainder of integers.
func (op Op) IsDivision() bool { return op >= SDiv && op <= URem }

// IsBitwise reports whether the op is And, Or or Xor.
func (op Op) IsBitwise() bool { return op >= And && op <= Xor }

// IsShift reports whether the op is Shl, LShr or AShr.
func (op Op) IsShift() bool { return op >= Shl && op <= AShr }

// IsComparison reports whether the op is Cmp or FCmp.
func (op Op) IsComparison() bool { return op == Cmp || op == FCmp }

// IsFloatArithmetic reports whether the op computes with floats, or compares them.
func (op Op) IsFloatArithmetic() bool { return op >= FAdd && op <= Math }

// IsConversion reports whether the op gives its argument another type.
func (op Op) IsConversion() bool { return op >= Trunc && op <= Bitcast }

// IsResize reports whether the op is a conversion between integers.
func (op Op) IsResize() bool { return op >= Trunc && op <= AnyExt }

// MovesLanes reports whether the op only builds vectors, or takes them apart.
func (op Op) MovesLanes() bool { return op >= Splat && op <= Concat }

// IsMemoryOp reports whether the op manages the stack or accesses memory. A Slot only names a place, so it is none.
func (op Op) IsMemoryOp() bool { return op >= Alloca && op <= Fence }

// HasMask reports whether the op is an access whose second argument says which lanes take part.
func (op Op) HasMask() bool { return op >= MaskedLoad && op <= Compress }

// IsTerminator reports whether the op ends a block.
func (op Op) IsTerminator() bool { return op >= Jump }

// Commutes reports whether the two arguments may be swapped.
func (op Op) Commutes() bool { return op.has(commutes) }

// Lanewise reports whether each lane of the result depends only on the same
// lane of the arguments.
func (op Op) Lanewise() bool { return op.has(lanewise) }

// Reads reports whether the op may read memory.
func (op Op) Reads() bool { return op.has(reads) }

// Writes reports whether the op may write memory.
func (op Op) Writes() bool { return op.has(writes) }

// Accesses reports whether the op reads or writes one run of memory that
// starts at its first argument.
func (op Op) Accesses() bool { return op >= Load && op <= MaskedStore }

// Pinned reports whether the op must stay even if its value is unused.
func (op Op) Pinned() bool { return op.has(pinned) }

// Pure reports whether the value depends on the arguments alone.
func (op Op) Pure() bool { return !op.has(unique) }
