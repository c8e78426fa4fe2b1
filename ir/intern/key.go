package intern

import (
	"encoding/binary"
	"reflect"
)

// A Key spells out the fields of a value. Build one on the stack:
//
//	intern.NewKey().Ints(shape).Ref(element)
type Key []byte

// NewKey returns an empty key with room for most values.
func NewKey() Key { return make(Key, 0, 96) }

// Int appends an integer field.
func (k Key) Int(n int64) Key { return binary.AppendVarint(k, n) }

// Bool appends a boolean field.
func (k Key) Bool(b bool) Key {
	if b {
		return append(k, 1)
	}
	return append(k, 0)
}

// Text appends a string field.
func (k Key) Text(s string) Key { return append(k.Int(int64(len(s))), s...) }

// Ints appends a list of integers.
func (k Key) Ints(list []int64) Key {
	k = k.Int(int64(len(list)))
	for _, n := range list {
		k = k.Int(n)
	}
	return k
}

// Ref appends a field that is nil or a pointer to an interned or static value.
// Its address stands for it, which is sound because the value being interned
// keeps it alive.
func (k Key) Ref(pointer any) Key { return binary.LittleEndian.AppendUint64(k, Address(pointer)) }

// Refs appends a list of interned values.
func Refs[T any](k Key, list []T) Key {
	k = k.Int(int64(len(list)))
	for _, pointer := range list {
		k = k.Ref(pointer)
	}
	return k
}

// Address identifies an interned value for hashing. It differs from run to
// run, so it must never decide an order.
func Address(pointer any) uint64 {
	if pointer == nil {
		return 0
	}
	return uint64(reflect.ValueOf(pointer).Pointer())
}
