package printout

import (
	"fmt"
	"io"
	"strings"
)

// Arguments yields the variadic arguments of a printf call, in order.
type Arguments interface {
	Int() uint64
	Float() float64
	String() (string, error)
}

// Printf writes as C's printf does, and returns the number of bytes written.
func Printf(w io.Writer, format string, args Arguments) (written int, err error) {
	for format != "" && err == nil {
		var text string
		text, format, err = nextPiece(format, args)
		if err == nil {
			_, err = io.WriteString(w, text)
			written += len(text)
		}
	}
	return written, err
}

// nextPiece formats the literal text or the one conversion that starts format.
func nextPiece(format string, args Arguments) (text, rest string, err error) {
	if format[0] != '%' {
		text, _, _ = strings.Cut(format, "%")
		return text, format[len(text):], nil
	}
	afterSpec := strings.TrimLeft(format[1:], "+- #0123456789.")
	spec := format[:len(format)-len(afterSpec)]
	rest = strings.TrimLeft(afterSpec, "hljzt")
	if rest == "" {
		return "", "", fmt.Errorf("the printf format ends inside %q", format)
	}
	text, err = convert(spec, afterSpec[:len(afterSpec)-len(rest)], rest[0], args)
	return text, rest[1:], err
}

func convert(spec, length string, verb byte, args Arguments) (string, error) {
	unused := 0 // the high bits of an integer argument that are not part of it
	if strings.Trim(length, "h") == "" {
		unused = 64 - 32>>len(length)
	}
	switch verb {
	case '%':
		return "%", nil
	case 'd', 'i':
		return fmt.Sprintf(spec+"d", int64(args.Int())<<unused>>unused), nil
	case 'u':
		return fmt.Sprintf(spec+"d", args.Int()<<unused>>unused), nil
	case 'x', 'X', 'o':
		return fmt.Sprintf(spec+string(verb), args.Int()<<unused>>unused), nil
	case 'p':
		return fmt.Sprintf("%#x", args.Int()), nil
	case 'c':
		return fmt.Sprintf(spec+"s", []byte{byte(args.Int())}), nil
	case 's':
		s, err := args.String()
		return fmt.Sprintf(spec+"s", s), err
	case 'f', 'F', 'e', 'E', 'g', 'G':
		x := args.Float()
		width, _, precise := strings.Cut(spec, ".")
		if name, ok := nonFinite(x); ok {
			return fmt.Sprintf(width+"s", name), nil
		}
		if !precise {
			spec += ".6"
		}
		return fmt.Sprintf(spec+string(verb), x), nil
	}
	return "", fmt.Errorf("printf's conversion %s%c is not supported", spec, verb)
}
