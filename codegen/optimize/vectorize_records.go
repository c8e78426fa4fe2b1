package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// A loop that steps by a few elements walks through records, such as pixels, and each access takes one field of them.
// Its vector form moves whole vectors of records, and shuffles between those and the vectors of single fields.
//
//	memory     x0 y0 x1 y1 | x2 y2 x3 y3          a[2*i]     x0 x1 x2 x3
//	                                              a[2*i+1]   y0 y1 y2 y3

// maxFields bounds the elements of a record. Beyond it, and for narrow lanes,
// the shuffles take as long as single accesses.
const maxFields = 4

// spacing returns by how many elements a walk moves in each pass.
func (w walk) spacing() int { return int(w.stride) / w.AccessType().Bytes() }

// fieldOf returns which field a walk takes of the records that start where another does, if it takes any.
func (w walk) fieldOf(first walk) (int, bool) {
	rest, distance := w.base.plus(-1, first.base).splitConstant()
	size := int64(w.AccessType().Bytes())
	isAlike := w.Op == first.Op && w.AccessType() == first.AccessType() && w.stride == first.stride
	isWithin := len(rest) == 0 && distance >= 0 && distance < w.stride
	return int(distance / size), isAlike && isWithin && distance%size == 0
}

// recordOf returns the walks that take the fields of one record with w, by field. It starts with the lowest.
func (p *vectorPlan) recordOf(w walk) []walk {
	first := w
	for _, other := range p.accesses {
		_, hasFirst := first.fieldOf(other)
		_, hasOwn := w.fieldOf(other)
		if hasFirst && hasOwn {
			first = other
		}
	}
	var fields []walk
	for _, other := range p.accesses {
		if field, ok := other.fieldOf(first); ok {
			fields = append(fields, make([]walk, max(field+1-len(fields), 0))...)
			fields[field] = other
		}
	}
	return fields
}

// storesWholeRecords reports whether each store that leaves gaps is one of a set that fills them, each once.
func (p *vectorPlan) storesWholeRecords() bool {
	for _, w := range p.accesses {
		if !w.storesField() {
			continue
		}
		fields := p.recordOf(w)
		hasGap := len(fields) < w.spacing() || slices.ContainsFunc(fields, func(f walk) bool { return f.Value == nil })
		isOverwritten := !slices.ContainsFunc(fields, func(f walk) bool { return f.Value == w.Value })
		if hasGap || isOverwritten {
			return false
		}
	}
	return true
}

func (w walk) storesField() bool { return w.Op == mir.Store && w.spacing() > 1 }

// isBeside reports whether two walks store different fields of one record.
func (w walk) isBeside(other walk) bool {
	if !w.storesField() {
		return false
	}
	above, isAbove := w.fieldOf(other)
	below, isBelow := other.fieldOf(w)
	return isAbove && above > 0 || isBelow && below > 0
}

// loadField picks a field out of whole vectors. The loads of the other fields are of the same vectors, and the last
// of those ends with the last element that any of them needs.
func (w *widener) loadField(access walk, t mir.Type) *mir.Value {
	fields := w.plan.recordOf(access)
	field, _ := access.fieldOf(fields[0])
	span := (w.lanes-1)*access.spacing() + len(fields)
	var sources []*mir.Value
	for first := 0; first < span; first += w.lanes {
		offset := (min(first, span-w.lanes) - field) * t.Elem().Bytes()
		sources = append(sources, w.Load(t, w.OpImm(mir.Add, w.scalar(access.Args[0]), int64(offset))))
	}
	return w.pick(sources, func(i int) (source, lane int) {
		element := i*access.spacing() + field
		source = element / w.lanes
		return source, element - min(source*w.lanes, span-w.lanes)
	})
}

// storeField stores whole records, once it is given the last of their fields.
func (w *widener) storeField(access walk) {
	w.wide[access.Value] = w.vector(access.Args[1])
	fields := w.plan.recordOf(access)
	sources := make([]*mir.Value, len(fields))
	for i, field := range fields {
		sources[i] = w.wide[field.Value]
		if sources[i] == nil {
			return
		}
	}
	for part := range sources {
		address := w.OpImm(mir.Add, w.scalar(fields[0].Args[0]), int64(part*sources[0].Type.Bytes()))
		w.Store(address, w.pick(sources, func(i int) (source, lane int) {
			element := part*w.lanes + i
			return element % len(fields), element / len(fields)
		}))
	}
}

// pick returns the vector that has in lane i some lane of one of two or more sources. It merges in one at a time.
func (w *widener) pick(sources []*mir.Value, from func(i int) (source, lane int)) *mir.Value {
	picked := sources[0]
	for next := 1; next < len(sources); next++ {
		picked = w.Shuffle(picked, sources[next], w.lanes, func(i int) int {
			switch source, lane := from(i); {
			case source > next:
				return -1
			case source == next:
				return w.lanes + lane
			case next == 1: // the first source is still as it was
				return lane
			}
			return i
		})
	}
	return picked
}
