package mir

// A Prototype is what the calling convention must know of a signature besides
// the types of its leaves. A signature has none if each leaf can simply take the
// next register of its kind, or else the next word of the stack.
type Prototype struct {
	Params   []Argument
	Result   Argument
	Variadic bool
}

// An Argument is one parameter or the result, as the source has it.
type Argument struct {
	Leaves []Leaf
	Role   Role
	// Extension is SExt or ZExt if the sender must fill the register of a narrow integer, and else AnyExt.
	Extension Op
	// Size and Align are those of the value in memory or, for ByValue, of what it points to.
	Size, Align int
	// StackAlign, unless it is 0, is the alignment of an array that goes on the stack.
	StackAlign int
	// IsAggregate tells a struct or an array from its sole leaf. IsUniformArray says that it is an array of like leaves.
	IsAggregate, IsUniformArray bool
}

// A Role is what a pointer argument stands for.
type Role uint8

// The roles.
const (
	Plain         Role = iota
	ByValue            // the callee gets a copy of what it points to
	ResultAddress      // the callee writes its result there
)

// A Leaf is a scalar or a vector within a struct or an array.
type Leaf struct {
	Type      Type
	Offset    int
	IsPointer bool
	IsVector  bool // Type can't tell if there is one lane
}

// Copies reports whether a call copies the memory behind some argument. p may be nil.
func (p *Prototype) Copies() bool {
	for i := 0; p != nil && i < len(p.Params); i++ {
		if p.Params[i].Role == ByValue {
			return true
		}
	}
	return false
}

// Prototype returns that of a Call, or nil.
func (v *Value) Prototype() *Prototype {
	if v.Sym == nil {
		return nil
	}
	return v.Sym.Prototype
}
