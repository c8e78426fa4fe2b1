package mir

// These are what a value's Imm holds for a comparison, a Round and a Math.

// A Cond is the set of outcomes for which a comparison holds.
type Cond int64

// The outcomes of a comparison, and the usual sets of them.
const (
	Equal Cond = 1 << iota
	Greater
	Less
	Unordered // a float is a NaN
	Unsigned  // not an outcome: it says how integers are read

	NotEqual     = Less | Greater
	LessEqual    = Less | Equal
	GreaterEqual = Greater | Equal
	Ordered      = Less | Equal | Greater
)

// Swap returns the condition for the operands in the other order.
func (c Cond) Swap() Cond {
	if order := c & NotEqual; order == Less || order == Greater {
		return c ^ NotEqual
	}
	return c
}

// Not returns the opposite condition for a Cmp or an FCmp.
func (c Cond) Not(op Op) Cond {
	if op == FCmp {
		c ^= Unordered
	}
	return c ^ Ordered
}

func (c Cond) String() string {
	name := [...]string{"never", "eq", "gt", "ge", "lt", "le", "ne", "ordered"}[c&Ordered]
	switch {
	case c == Unordered:
		return "nan"
	case c&Unordered != 0:
		return name + ".or.nan"
	case c&Unsigned != 0:
		return "u" + name
	}
	return name
}

// A Rounding is the direction in which Round goes to an integer.
type Rounding int64

// The directions.
const (
	ToEven Rounding = iota
	Down
	Up
	ToZero
	HalfAway
)

func (r Rounding) String() string { return [...]string{"even", "down", "up", "zero", "away"}[r] }

// A MathFunc is a function of C's math library.
type MathFunc int64

// The functions. Those from Pow on take two arguments.
const (
	Exp MathFunc = iota
	Exp2
	Exp10
	Expm1
	Log
	LogTwo
	LogTen
	Log1p
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Asinh
	Acosh
	Atanh
	Cbrt
	Erf
	Erfc
	Pow
	Atan2
	NumMathFuncs
)

var mathNames = [NumMathFuncs]string{
	"exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p", "sin", "cos", "tan", "asin", "acos", "atan",
	"sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "cbrt", "erf", "erfc", "pow", "atan2",
}

func (m MathFunc) String() string { return mathNames[m] }

// Arity returns how many arguments the function takes.
func (m MathFunc) Arity() int {
	if m >= Pow {
		return 2
	}
	return 1
}
