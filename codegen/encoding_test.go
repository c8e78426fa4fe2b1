package codegen

import (
	"bytes"
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// command runs a program and returns what it prints.
func command(t *testing.T, input string, name string, args ...string) string {
	t.Helper()
	var errors bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &errors
	out, err := cmd.Output()
	if err != nil || errors.Len() > 0 {
		t.Fatalf("%s: %v\n%.2000s", name, err, &errors)
	}
	return string(out)
}

func writeFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// Jumps and constants may lie elsewhere, since an assembler picks its own padding and short forms.
var placeInDisassembly = regexp.MustCompile(`(0x[0-9a-f]+ )?<.*|#\s.*|//.*|\$0x1, `)

// LLVM swaps the sources of a commutative instruction if that shortens it.
var commuted = regexp.MustCompile(`(%[xy]mm\d), (%[xy]mm\d+),`)

func disassemble(t *testing.T, object string) (lines []string) {
	text := command(t, "", tool(t, "llvm-objdump-22"), "-d", "--no-show-raw-insn", "--no-leading-addr", object)
	_, text, _ = strings.Cut(text, ".text:")
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(placeInDisassembly.ReplaceAllString(line, ""))
		if !strings.Contains(line, "nop") && line != "..." {
			lines = append(lines, line)
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// checkAssemblers checks that each assembler makes of a program's text what the encoder does.
func checkAssemblers(t *testing.T, p *Program) {
	object, err := p.Object()
	if err != nil {
		t.Fatal(err)
	}
	got := disassemble(t, writeFile(t, "ours.o", object))
	assemblers := [][]string{{tool(t, "llvm-mc-22"), "-filetype=obj", "-triple=x86_64"}}
	syntaxes := []Syntax{Intel, ATT}
	if p.Target.machine == elf.EM_AARCH64 {
		assemblers[0][2], syntaxes = "-triple=aarch64", syntaxes[:1]
	} else if gnu, err := exec.LookPath("x86_64-linux-gnu-as"); err == nil {
		assemblers = append(assemblers, []string{gnu})
	}
	for _, assembler := range assemblers {
		for _, syntax := range syntaxes {
			var text strings.Builder
			if err := p.WriteAssembly(&text, syntax); err != nil {
				t.Fatal(err)
			}
			path := writeFile(t, "theirs.o", nil)
			command(t, text.String(), assembler[0], append(assembler[1:], "-o", path)...)
			want := disassemble(t, path)
			for i := range min(len(got), len(want)) {
				if got[i] != want[i] && got[i] != commuted.ReplaceAllString(want[i], "$2, $1,") {
					t.Fatalf("encoded %q, but %s gives %q", got[i], assembler[0], want[i])
				}
			}
			if len(got) != len(want) {
				t.Fatalf("encoded %d instructions, but %s gives %d", len(got), assembler[0], len(want))
			}
		}
	}
}

func TestAssemblyOfRandomPrograms(t *testing.T) {
	for _, target := range Targets() {
		t.Run(target.Name, func(t *testing.T) {
			for seed := range uint64(3) {
				checkAssemblers(t, compileText(t, generate(seed).source(), Options{Target: target}))
			}
		})
	}
}

// TestEveryRow encodes each row of each table, in several sizes and with several operands.
func TestEveryRow(t *testing.T) {
	for _, target := range Targets() {
		t.Run(target.Name, func(t *testing.T) {
			isa, block := target.instructionSet(), &mach.Block{Block: &mir.Block{}, Labelled: true}
			sample := sampleX86
			if target == AArch64 {
				sample = sampleArm
			}
			for _, row := range isa.Table().Rows {
				before := len(block.Instrs)
				for variant := range 12 {
					if in := mach.NewInstr(row, 8); sample(&in, target, variant) {
						block.Instrs = append(block.Instrs, in)
					}
				}
				if len(block.Instrs) == before {
					continue // a jump or a symbol, which whole programs cover
				}
				if text := isa.AppendText(nil, nil, &block.Instrs[before], Intel); isa.Describe(string(text)) == "" {
					t.Errorf("%s has no description", text)
				}
			}
			f := &mach.Func{ISA: isa, Sym: &mir.Symbol{Name: "all"}, Blocks: []*mach.Block{block}}
			checkAssemblers(t, &Program{Target: target, module: &mir.Module{}, funcs: []*mach.Func{f}})
		})
	}
}

func sampleX86(in *mach.Instr, target *Target, variant int) bool {
	row, has := in.Op, func(kinds string) bool {
		return slices.ContainsFunc(in.Op.Operands, func(operand string) bool {
			return strings.Contains(kinds, operand[1:])
		})
	}
	vectors := 16
	if target == X86V4 {
		vectors = 32
	}
	switch wide := uint8(target.VectorBits / 8); {
	case has("y") && has("x"):
		in.Size = 64
	case has("y"):
		in.Size = 32
	case has("o") && has("x"), row.Name == "vbroadcastsd", row.Name == "vpermps":
		in.Size = min(32<<(variant%2), wide)
	case has("xXH"):
		in.Size = min(16<<(variant%3), wide)
	case has("g"):
		in.Size = 4 << (variant % 2)
	}
	for i, operand := range row.Operands {
		number := 5*variant + 3*i + 1
		switch kind := operand[1:]; {
		case operand[0] == 'j':
			return false
		case operand[0] == 'i':
			in.Imm = [...]int64{1, 1000}[variant%2*strings.Count("z48", kind)]
		case operand[0] == 'm' && (strings.Contains("aXH", kind) || variant >= 6 && allowsMemory(row) || isStore(row)):
			a := mach.Address{Base: mach.Physical(mach.Integer, (variant+4)%16), Disp: [...]int32{0, 64, -8, 4096}[variant%4]}
			a.Scale = 1 << (variant % 4)
			if strings.Contains("XH", kind) {
				a.Index = mach.Physical(mach.Vector, number%vectors)
			} else if variant%3 == 0 {
				a.Index = mach.Physical(mach.Integer, 5+variant)
			}
			in.At(a)
		case kind == "k":
			in.Regs[i] = mach.Physical(mach.Mask, number%8)
		case strings.Contains("gbwdqn", kind):
			in.Regs[i] = mach.Physical(mach.Integer, number%16)
		default:
			in.Regs[i] = mach.Physical(mach.Vector, number%vectors)
		}
	}
	if target == X86V4 && (has("XH") || strings.HasPrefix(row.Name, "vmovup") && variant%2 == 1) {
		in.Regs[mach.MaskSlot] = mach.Physical(mach.Mask, 1+variant%7)
	}
	if target == X86V4 && in.Flags&mach.Memory != 0 && variant%2 == 0 && strings.HasPrefix(row.Name, "vfmadd231p") {
		in.Flags |= mach.Broadcast
	}
	return true
}

// allowsMemory leaves out the forms that selection gives only registers.
func allowsMemory(row *mach.Opcode) bool {
	narrows := len(row.Operands) > 0 && row.Operands[0] == "rh"
	return !narrows && !strings.HasSuffix(row.Key, ".reg") && !strings.HasPrefix(row.Key, "vpmovm2") &&
		row.Key != "test" &&
		!slices.Contains(row.Operands[:1], "vx") && (row.Name[0] != 'k' || row.Name == "kmovq")
}

func isStore(row *mach.Opcode) bool {
	return row.Role == mach.Reads && row.Operands[0][0] == 'm' && allowsMemory(row) || row.Key == "kmovq.store" ||
		strings.HasPrefix(row.Key, "vmovs") || strings.HasPrefix(row.Key, "vmaskmov")
}

func sampleArm(in *mach.Instr, _ *Target, variant int) bool {
	in.Size = 4 << (variant % 2)
	for i, operand := range in.Op.Operands {
		base, number := mach.Physical(mach.Integer, 31-variant), (7*variant+3*i)%31
		switch size := map[string]int32{"[1]": 1, "[2]": 2, "[4]": 4, "[8]": 8, "[16]": 16}[operand]; {
		case operand == "label" || operand == "page" || operand == "low":
			return false
		case operand[0] == '[' && (size == 0 || variant%4 > 0):
			in.At(mach.Address{Base: base, Disp: size * int32(variant*variant%7-1)})
		case operand[0] == '[':
			scale := [...]uint8{1, uint8(size)}[variant/4%2]
			in.At(mach.Address{Base: base, Index: mach.Physical(mach.Integer, number), Scale: scale})
		case operand == "#bits":
			in.Imm = [...]int64{1, -2, 0xff00, 0x5555555555555555, -0x100, 0x0f0f0f0f0f0f0f0f}[variant/2]
		case operand == "#add" || operand == "#wide":
			in.Imm = int64(variant+1) << (variant / 6 * map[string]int{"#add": 12, "#wide": 16}[operand])
		case operand[0] == '#' || strings.HasSuffix(operand, "cond"):
			in.Imm = int64(1 + variant%7)
		case operand[0] == '\'':
		case strings.Contains("gwx", operand[1:]):
			in.Regs[i] = mach.Physical(mach.Integer, number)
		default:
			in.Regs[i] = mach.Physical(mach.Vector, number)
			if operand[1] == 'e' {
				in.Imm = int64(variant % 2)
			}
		}
	}
	if in.Op.Key == "mov.sp" {
		in.Regs[variant%2] = mach.Physical(mach.Integer, 31)
	}
	return true
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct {
		target     *Target
		line, want string
	}{
		{X86V3, "vaddps ymm0, ymm1, ymm2", "Adds, on 8 lanes of f32 at once."},
		{X86V4, "  vmulsd xmm0, xmm1, qword ptr [rax]", "Multiplies, on one f64."},
		{X86V4, "vmovupd zmmword ptr [rax], zmm0", "Stores a vector, on 8 lanes of f64 at once."},
		{X86V3, "jge .LB0_1", "Jumps if the flags meet the condition."},
		{X86V3, ".balign 32", ""},
		{AArch64, "fadd v0.2d, v1.2d, v2.2d", "Adds, on 2 lanes of f64 at once."},
	} {
		if got := c.target.Describe(c.line); got != c.want {
			t.Errorf("Describe(%q) = %q, want %q", c.line, got, c.want)
		}
	}
}
