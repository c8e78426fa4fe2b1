package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"golang.org/x/sys/unix"
)

// Available says whether this system has the sandbox.
const Available = true

// Start runs an executable straight from memory. An emulator, if named, runs it instead of the kernel.
func Start(executable []byte, emulator string) (*Process, error) {
	fd, err := unix.MemfdCreate("irscope", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("creating the program's file: %w", err)
	}
	file := os.NewFile(uintptr(fd), "irscope")
	defer file.Close()
	if _, err := file.Write(executable); err != nil {
		return nil, err
	}
	const path = "/proc/self/fd/3" // the first of ExtraFiles
	command := exec.Command(path)
	if emulator != "" {
		command = exec.Command(emulator, path)
	}
	command.Env, command.ExtraFiles = []string{}, []*os.File{file}
	toChild, inputErr := command.StdinPipe()
	fromChild, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("starting the program: %w", err)
	}
	return &Process{fromChild, toChild, command}, nil
}

// stackLimit returns StackBytes, or less if this process may not have that much.
func stackLimit() int64 {
	limit := unix.Rlimit{Max: StackBytes}
	_ = unix.Getrlimit(unix.RLIMIT_STACK, &limit)
	return int64(min(limit.Max, StackBytes))
}
