package object

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// An executable has four segments at fixed addresses: code, constants, data and zeros. Nothing is left for a loader
// to do, so linking is only placing the symbols and then writing each one's address where a relocation asks for it.

const (
	loadAddress = 1 << 28 // far above a null pointer and any small index
	segmentSize = 1 << 16 // a multiple of every page size
	maxImage    = 1 << 30 // so that any code can address any data
)

// An Image is a static executable.
type Image struct {
	File []byte
	Size int // in memory

	layout *layout
	starts [Zeroed + 1]int // offsets from loadAddress
	units  []*Unit
}

// Link joins units into an executable. A symbol that has no code or data stands
// for the exported one of its name in the last unit that has such a one.
func Link(entry string, units ...*Unit) (*Image, error) {
	l := newLayout(segmentOf, units...)
	image := &Image{layout: l, units: units, Size: segmentSize}
	for in := Text; in <= Zeroed; in++ {
		image.starts[in] = mir.AlignUp(image.Size, max(segmentSize, l.sections[in].align))
		image.Size = image.starts[in] + l.sections[in].size
	}
	if image.Size > maxImage {
		return nil, errors.New("the program's code and globals take more than 1 GiB")
	}
	exported := map[string]*mir.Symbol{}
	for _, sym := range l.symbols {
		if sym.Exported {
			exported[sym.Name] = sym
		}
	}
	for in := Text; in < Zeroed; in++ {
		image.File = append(padTo(image.File, image.starts[in]), l.sections[in].data...)
		for _, r := range l.sections[in].relocations {
			target := r.Sym
			if _, defined := l.places[target]; !defined {
				target = exported[target.Name]
				if target == nil && !r.Sym.Weak {
					return nil, fmt.Errorf("@%s is not defined", r.Sym.Name)
				}
			}
			offset := image.starts[in] + r.Offset
			kind := bypassTable(image.File, offset, r.Kind)
			relocate(image.File[offset:], kind, loadAddress+int64(offset), image.address(target)+r.Addend)
		}
	}
	image.writeHeaders(units[0].Machine, image.address(exported[entry]))
	return image, nil
}

// address returns 0 for nil, which stands for a weak symbol that is missing.
func (image *Image) address(sym *mir.Symbol) int64 {
	if sym == nil {
		return 0
	}
	p := image.layout.places[sym]
	return int64(loadAddress + image.starts[p.section.Kind] + p.offset)
}

// CodeAt returns the function of the first unit that holds an address, and the offset in it.
func (image *Image) CodeAt(address uint64) (*mach.Code, int) {
	for _, code := range image.units[0].Code {
		if offset := address - uint64(image.address(code.Sym)); offset < uint64(len(code.Bytes)) {
			return code, int(offset)
		}
	}
	return nil, 0
}

func (image *Image) writeHeaders(machine elf.Machine, entry int64) {
	segments := []elf.Prog64{{Type: uint32(elf.PT_GNU_STACK), Flags: uint32(elf.PF_R | elf.PF_W)}}
	for in, access := range [...]elf.ProgFlag{Text: elf.PF_X, Writable: elf.PF_W, Zeroed: elf.PF_W} {
		if s, start := image.layout.sections[in], uint64(image.starts[in]); s.size > 0 {
			segments = append(segments, elf.Prog64{
				Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_R | access), Off: start, Vaddr: loadAddress + start,
				Filesz: uint64(len(s.data)), Memsz: uint64(s.size), Align: segmentSize,
			})
		}
	}
	h := fileHeader(elf.ET_EXEC, machine)
	h.Entry, h.Phoff = uint64(entry), uint64(h.Ehsize)
	h.Phentsize, h.Phnum = uint16(binary.Size(segments[0])), uint16(len(segments))
	appendStruct(appendStruct(image.File[:0], h), segments)
}

// bypassTable makes an instruction that would load an address from the global offset table compute it, and returns
// the relocation that it then needs. The thread pointer is zero, so this serves thread-local symbols too.
func bypassTable(file []byte, offset int, kind uint32) uint32 {
	const lea, ldr, add = 0x8D, 0xF9400000, 0x91000000
	switch kind {
	case uint32(elf.R_X86_64_REX_GOTPCRELX), uint32(elf.R_X86_64_GOTTPOFF):
		file[offset-2] = lea
		return uint32(elf.R_X86_64_PC32)
	case uint32(elf.R_AARCH64_ADR_GOT_PAGE), uint32(elf.R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21):
		return uint32(elf.R_AARCH64_ADR_PREL_PG_HI21)
	case uint32(elf.R_AARCH64_LD64_GOT_LO12_NC), uint32(elf.R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC):
		binary.LittleEndian.PutUint32(file[offset:], binary.LittleEndian.Uint32(file[offset:])&^ldr|add)
		return uint32(elf.R_AARCH64_ADD_ABS_LO12_NC)
	}
	return kind
}

// relocate makes the bytes at an address refer to a target. The kinds of the two machines do not overlap.
func relocate(place []byte, kind uint32, address, target int64) {
	le := binary.LittleEndian
	var field int64
	switch kind {
	case uint32(elf.R_X86_64_64), uint32(elf.R_AARCH64_ABS64):
		le.PutUint64(place, uint64(target))
	case uint32(elf.R_X86_64_PC32), uint32(elf.R_X86_64_PLT32):
		field = target - address
	case uint32(elf.R_AARCH64_CALL26):
		words := (target - address) >> 2
		field = words & (1<<26 - 1)
	case uint32(elf.R_AARCH64_ADR_PREL_PG_HI21):
		pages := target>>12 - address>>12
		low, high := pages&3, (pages>>2)&(1<<19-1)
		field = low<<29 | high<<5
	case uint32(elf.R_AARCH64_ADD_ABS_LO12_NC):
		field = (target & 0xfff) << 10
	}
	le.PutUint32(place, le.Uint32(place)|uint32(field))
}
