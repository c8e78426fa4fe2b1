package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// Available says whether this system has the sandbox.
const Available = true

// Start runs an executable straight from memory. An emulator, if named, runs it instead of the kernel.
func Start(executable []byte, emulator string) (*Process, error) {
	file, err := createExecutable()
	if err != nil {
		return nil, fmt.Errorf("creating the program's file: %w", err)
	}
	defer file.Close()
	_, err = file.Write(executable)
	if errors.Is(err, unix.EFBIG) {
		limit, _ := ownLimit(limitFileSize)
		return nil, fmt.Errorf("its %d bytes are past the limit of %d on a file (ulimit -f)", len(executable), limit)
	}
	if err != nil {
		return nil, fmt.Errorf("writing the program's file: %w", err)
	}
	path := fmt.Sprint("/proc/self/fd/", executableFile)
	command := exec.Command(path)
	if emulator != "" {
		command = exec.Command(emulator, path)
	}
	command.Env = []string{}
	command.ExtraFiles, err = onlyFile(file)
	if err != nil {
		return nil, err
	}
	toChild, inputErr := command.StdinPipe()
	fromChild, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	child := &Process{Reader: fromChild, Writer: toChild, command: command, closed: make(chan struct{})}
	if err := child.startTethered(); err != nil {
		return nil, err
	}
	return child, nil
}

// createExecutable returns an empty file in memory. A hardened kernel runs it only if it
// was made with MFD_EXEC, and one from before Linux 6.3 rejects that flag.
func createExecutable() (*os.File, error) {
	fd, err := unix.MemfdCreate("irscope", unix.MFD_CLOEXEC|unix.MFD_EXEC)
	if errors.Is(err, unix.EINVAL) {
		fd, err = unix.MemfdCreate("irscope", unix.MFD_CLOEXEC)
	}
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "irscope"), nil
}

// onlyFile returns the ExtraFiles that give a child one file, and a nil for every later descriptor, which closes it.
// Go's own files close by themselves, but not those that this process inherited.
func onlyFile(file *os.File) ([]*os.File, error) {
	open, err := os.ReadDir("/proc/self/fd")
	files := []*os.File{file}
	for _, entry := range open {
		fd, _ := strconv.Atoi(entry.Name()) // the kernel wrote it
		for executableFile+len(files) <= fd {
			files = append(files, nil)
		}
	}
	return files, err
}

// startTethered starts the child so that the kernel kills it if this process dies. The kernel
// watches the thread that started it, so that thread is kept until the child is closed.
func (p *Process) startTethered() error {
	p.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := p.command.Start()
		started <- err
		if err == nil {
			<-p.closed
		}
	}()
	return <-started
}

// ownLimit returns this process's soft and hard limits on a resource.
func ownLimit(resource int) (soft, hard uint64) {
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY, Max: unix.RLIM_INFINITY}
	_ = unix.Getrlimit(resource, &limit) // it fails only for an unknown resource
	return limit.Cur, limit.Max
}
