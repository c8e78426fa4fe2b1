package runtime

import (
	"bufio"
	"bytes"
	"context"
	"debug/elf"
	"encoding/binary"
	"errors"
	"io"
)

// Parent and child talk in words of 64 bits. The child starts each exchange, with the number of a stub, its place on the stack and
// its arguments. Unless the service is one-way, the parent then sends pairs of words:
//
//	address, length      asks for memory; the child answers with 0 and the bytes, or with the signal that reading them raised
//	result, 0            ends the call
//
// The program can overwrite anything in the child, so nothing that arrives is trusted.

const (
	pageSize   = 4096
	signalStub = 1
)

var errGarbled = errors.New("the program overwrote its runtime")

// A Stop is how a program ended.
type Stop struct {
	// Cause is "" if the entry function returned, or the program exited with status 0.
	Cause string
	// Returned says that the entry function returned, and Result has the bits of its result.
	Returned bool
	Result   uint64
	// Signal is the one that stopped it, or 0.
	Signal int
	// Places are code addresses, the innermost first, among other words of the stack.
	Places []uint64
}

func (s *Stop) Error() string { return s.Cause }

// A session is the conversation with a child.
type session struct {
	*Host
	ctx     context.Context
	machine elf.Machine
	in      *bufio.Reader
	child   io.Writer
	out     io.Writer
	pages   map[uint64][]byte // read during the current call
	stack   uint64            // of the current call
	args    []uint64
	faulted bool
}

// Serve answers a child until it stops, and writes what it prints to out.
func (h *Host) Serve(ctx context.Context, child io.ReadWriter, machine elf.Machine, out io.Writer) (*Stop, error) {
	s := &session{Host: h, ctx: ctx, machine: machine, in: bufio.NewReaderSize(child, 1<<16), child: child, out: out}
	for {
		number, err := s.words(1)
		if err == nil {
			err = s.call(number[0])
		}
		var stop *Stop
		if errors.As(err, &stop) {
			return stop, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

func decodeWords(data []byte) []uint64 {
	words := make([]uint64, len(data)/8)
	for i := range words {
		words[i] = binary.LittleEndian.Uint64(data[8*i:])
	}
	return words
}

func (s *session) words(n int) ([]uint64, error) {
	data := make([]byte, 8*n)
	_, err := io.ReadFull(s.in, data)
	return decodeWords(data), err
}

// call serves the message of a stub.
func (s *session) call(number uint64) error {
	if number == 0 || number > uint64(len(s.stubs)) {
		return errGarbled
	}
	stub := s.stubs[number-1]
	words, err := s.words(1 + len(stub.params))
	if err != nil {
		return err
	}
	s.stack, s.args, s.pages = words[0], words[1:], nil
	result, err := stub.serve(s)
	if err != nil || stub.oneWay {
		return err
	}
	return s.request(result, 0)
}

func (s *session) request(address, length uint64) error {
	return binary.Write(s.child, binary.LittleEndian, []uint64{address, length})
}

// page returns the child's memory from an address to the end of its page.
func (s *session) page(address uint64) ([]byte, error) {
	start := address &^ (pageSize - 1)
	if s.pages[start] == nil {
		if err := s.request(start, pageSize); err != nil {
			return nil, err
		}
		answer, err := s.words(1)
		if err != nil {
			return nil, err
		}
		if answer[0] != 0 {
			return nil, s.faultWhileReading(answer[0])
		}
		data := make([]byte, pageSize)
		if _, err := io.ReadFull(s.in, data); err != nil {
			return nil, err
		}
		const maxPages = 1 << 12
		if s.pages == nil || len(s.pages) > maxPages {
			s.pages = map[uint64][]byte{}
		}
		s.pages[start] = data
	}
	return s.pages[start][address-start:], nil
}

// faultWhileReading serves the signal that a request for a bad address has raised.
func (s *session) faultWhileReading(number uint64) error {
	if number != signalStub || s.faulted {
		return errGarbled
	}
	return s.call(number)
}

func (s *session) read(address uint64, n int) (data []byte, err error) {
	for len(data) < n && err == nil {
		var rest []byte
		rest, err = s.page(address + uint64(len(data)))
		data = append(data, rest[:min(len(rest), n-len(data))]...)
	}
	return data, err
}

func (s *session) readWords(address uint64, n int) ([]uint64, error) {
	data, err := s.read(address, 8*n)
	return decodeWords(data), err
}

// readString returns the bytes before the next zero.
func (s *session) readString(address uint64) (string, error) {
	const maxLength = 1 << 24
	var text []byte
	for len(text) < maxLength {
		rest, err := s.page(address + uint64(len(text)))
		before, _, ended := bytes.Cut(rest, []byte{0})
		text = append(text, before...)
		if ended || err != nil {
			return string(text), err
		}
	}
	return "", s.stop("the program printed a string of more than 16 MiB")
}

// stop ends the program, and notes what is on its stack so that the op at fault can be found.
func (s *session) stop(cause string, places ...uint64) *Stop {
	const depth = 128 // words
	stack, _ := s.readWords(s.stack, depth)
	return &Stop{Cause: cause, Places: append(places, stack...)}
}
