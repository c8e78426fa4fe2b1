package cli

import (
	"io"
	"os"
)

// withOutput calls write with standard output or the named file. The file is
// opened at the first byte, so a failed run leaves it as it was.
func (inv *invocation) withOutput(name string, write func(io.Writer) error) error {
	if name == "" || name == "-" {
		return write(inv.stdout)
	}
	out := &lazyFile{name: name}
	err := write(out)
	if out.file != nil {
		if closeErr := out.file.Close(); err == nil {
			err = closeErr
		}
	}
	return err
}

type lazyFile struct {
	name string
	file *os.File
}

func (f *lazyFile) Write(data []byte) (n int, err error) {
	if f.file == nil {
		f.file, err = os.Create(f.name)
		if err != nil {
			return 0, err
		}
	}
	return f.file.Write(data)
}
