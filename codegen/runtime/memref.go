package runtime

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/irscope/irscope/ir/interp/printout"
)

// These services are mlir-runner's functions that print and compare buffers. They read the child's memory through its descriptors.

// memrefService prints a buffer.
func memrefService(printer printout.MemrefPrinter, byPointer bool) service {
	return service{arguments: wordsPerBuffer(byPointer), serve: func(s *session) (uint64, error) {
		m, err := s.bufferArgument(0, printer.Rank, byPointer)
		if err != nil {
			return 0, err
		}
		return 0, printer.Print(s.out, m, func(position int64) ([]byte, error) {
			return s.element(m, position, printer.ElementSize)
		})
	}}
}

func wordsPerBuffer(byPointer bool) int {
	if byPointer {
		return 1
	}
	return 2
}

// bufferArgument reads the descriptor of a buffer. An unranked one, for which
// rank is negative, is passed as its rank and its descriptor, or by a pointer to those.
func (s *session) bufferArgument(i, rank int, byPointer bool) (m printout.Memref, err error) {
	const header, maxRank = 3, 64 // the words before the sizes
	passed := s.args[i*wordsPerBuffer(byPointer):]
	if rank >= 0 {
		passed = []uint64{uint64(rank), passed[0]}
	} else if byPointer {
		passed, err = s.readWords(passed[0], 2)
		if err != nil {
			return m, err
		}
	}
	rank = int(passed[0])
	if passed[0] > maxRank {
		return m, s.stop(fmt.Sprintf("the program passed a buffer of rank %d", rank))
	}
	words, err := s.readWords(passed[1], header+2*rank)
	if err != nil {
		return m, err
	}
	m.Base, m.Offset = words[1], int64(words[2])
	for i := range rank {
		m.Sizes = append(m.Sizes, int64(words[header+i]))
		m.Strides = append(m.Strides, int64(words[header+rank+i]))
	}
	return m, nil
}

func (s *session) element(m printout.Memref, position int64, size int) ([]byte, error) {
	return s.read(m.Base+uint64(position*int64(size)), size)
}

// verifyService counts the elements in which two buffers differ, or gives -1 if their layouts do.
func verifyService(element string, byPointer bool) service {
	return service{arguments: 2 * wordsPerBuffer(byPointer), serve: func(s *session) (uint64, error) {
		actual, err := s.bufferArgument(0, -1, byPointer)
		if err != nil {
			return 0, err
		}
		expected, err := s.bufferArgument(1, -1, byPointer)
		if err != nil {
			return 0, err
		}
		sameShape := slices.Equal(actual.Sizes, expected.Sizes) && slices.Equal(actual.Strides, expected.Strides)
		if !sameShape || actual.Offset != expected.Offset {
			return math.MaxUint64, nil
		}
		return s.countDifferences(element, actual, expected, 0, actual.Offset)
	}}
}

func (s *session) countDifferences(element string, actual, expected printout.Memref, dim int, position int64) (
	count uint64, err error,
) {
	if dim < len(actual.Sizes) {
		for i := range actual.Sizes[dim] {
			n, err := s.countDifferences(element, actual, expected, dim+1, position+i*actual.Strides[dim])
			if err != nil {
				return 0, err
			}
			count += n
		}
		return count, s.ctx.Err()
	}
	size := printout.ElementSize(element)
	a, err := s.element(actual, position, size)
	if err != nil {
		return 0, err
	}
	b, err := s.element(expected, position, size)
	if err == nil && !areClose(element, a, b) {
		count++
	}
	return count, err
}

// areClose allows f32 and f64 the relative error that mlir-runner's library does.
func areClose(element string, actual, expected []byte) bool {
	within := func(x, y, tolerance float64) bool { return !math.IsInf(y, 0) && math.Abs(x-y) <= tolerance*math.Abs(y) }
	single := func(data []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(data))) }
	double := func(data []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(data)) }
	switch element {
	case "F32":
		return within(single(actual), single(expected), 1e-6)
	case "F64":
		return within(double(actual), double(expected), 1e-12)
	}
	return bytes.Equal(actual, expected)
}
