package ir

// These interfaces say what an op does with buffers, stack slots and parts of tensors, beyond its effects.
// An op that implements none is treated with caution, never wrongly.

// A GlobalAddress op's result is the memory of a global. The memory of two different globals does not overlap.
type GlobalAddress interface{ AddressedGlobal() Attr }

// A DistinctPromise op returns its operands, in order, and promises that no two of them overlap.
type DistinctPromise interface {
	// PromisesRowsApart reports whether it also promises that none of them that is written overlaps itself.
	PromisesRowsApart() bool
}

// An InjectiveView can tell that its distinct positions are distinct positions of its source.
type InjectiveView interface {
	ViewLike
	KeepsPositionsApart() bool
}

// A RankQuery returns the number of dimensions of a value, and does nothing else with it.
type RankQuery interface{ QueriedRank() *Value }

// A StackAllocation is an op whose result may be memory that lasts until its function or scope ends.
type StackAllocation interface {
	IsOnStack() bool
	// Slot describes the memory, if it is on the stack and has room for exactly one value.
	Slot() (Slot, bool)
}

// A Slot is stack memory for one value.
type Slot struct {
	Type Type
	// Unwritten is an op, without operands, that gives what a load finds before any store. If it is nil, that is poison.
	Unwritten *OpDef
}

// A LoadOrStore moves one value from or to memory.
type LoadOrStore interface {
	// PlainAccess returns the operand that names the memory, and the op's result or the operand that it stores.
	// ok is false if the op does more than that, as a volatile one does.
	PlainAccess() (memory *Use, moved *Value, ok bool)
}

// A SubsetAccess extracts a box from a tensor, as its result, or inserts one, and then its result is the new tensor.
type SubsetAccess interface {
	// Subset describes the box. ok is false if the op touches no such box, as under a mask or on a buffer.
	Subset() (subset Subset, ok bool)
}

// A Subset is the box of a tensor that has, in each dimension, Sizes elements from Offsets on, Strides apart.
type Subset struct {
	Whole    *Use // the tensor
	Inserted *Use // nil for an extraction

	Offsets, Sizes, Strides []Mixed
	// Arrangement says how the box is laid out in the part, where the part's type does not. It is only compared.
	Arrangement Attr
	// MayOverhang is set if the box may reach past the tensor: an extraction pads those lanes, and an insertion skips them.
	MayOverhang bool
}
