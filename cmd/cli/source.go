package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// A source is an input file, and where its diagnostics are printed.
type source struct {
	name, text string
	stderr     io.Writer
	lines      []string // split when the first diagnostic needs them
	companion  *source  // another file that diagnostics may point into
}

// read reads a file, or standard input if the name is "" or "-".
func (inv *invocation) read(name string) (*source, error) {
	in, size := inv.stdin, int64(0)
	if name == "" || name == "-" {
		name = "<stdin>"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil {
			size = info.Size()
		}
		in = file
	}
	if size > syntax.MaxSourceBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, syntax.MaxSourceBytes>>20)
	}
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(in, syntax.MaxSourceBytes+1)); err != nil {
		return nil, err
	}
	text := unsafe.String(unsafe.SliceData(buffer.Bytes()), buffer.Len()) // nothing else holds the bytes
	return &source{name: name, text: text, stderr: inv.stderr}, nil
}

// fail prints the diagnostics in err, if it is not nil, and returns what ends the command.
func (s *source) fail(err error) error {
	if err == nil {
		return nil
	}
	for _, d := range ir.Diagnostics(err) {
		s.print(d)
	}
	return errReported
}

// print writes file:line:column: severity: message, then the line with a caret.
func (s *source) print(d *ir.Diagnostic) {
	in := s
	if file := d.Loc.Attr; file != nil && file.Kind == ir.SourceText && file.Name != s.name {
		in = s.companion
		if in == nil || in.name != file.Name {
			in = &source{name: file.Name}
		}
	}
	if in.lines == nil {
		in.lines = strings.Split(strings.TrimPrefix(in.text, "\uFEFF"), "\n")
	}
	place := in.name
	if d.Loc.Line > 0 {
		place += fmt.Sprintf(":%d:%d", d.Loc.Line, d.Loc.Col)
	}
	fmt.Fprintf(s.stderr, "%s: %v: %s\n", place, d.Severity, d.Message)
	if line := int(d.Loc.Line); in.text != "" && line > 0 && line <= len(in.lines) {
		fmt.Fprint(s.stderr, excerpt(strings.TrimSuffix(in.lines[line-1], "\r"), int(d.Loc.Col)-1))
	}
	for _, note := range d.Notes {
		s.print(note)
	}
}

// excerpt returns a line, cut short if it is huge, with a caret under a byte of it.
func excerpt(line string, offset int) string {
	const reach = 200
	if !utf8.ValidString(line) {
		return ""
	}
	offset = max(0, min(offset, len(line)))
	before := strings.ToValidUTF8(line[max(0, offset-reach):offset], "")
	after := strings.ToValidUTF8(line[offset:min(len(line), offset+reach)], "")
	blank := func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}
	return before + after + "\n" + strings.Map(blank, before) + "^\n"
}
