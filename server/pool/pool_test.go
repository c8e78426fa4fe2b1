package pool

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] == "worker" {
		if Serve(func(subject []string, _ Limits) Handler { return unruly(subject[0]) }) != nil {
			os.Exit(1)
		}
		return
	}
	m.Run()
}

// unruly misbehaves on request.
type unruly string

func (unruly) Close() {}

func (u unruly) Handle(ctx context.Context, call *Call) ([]byte, error) {
	call.Doing("the pass " + call.Method)
	call.Emit([]byte(strconv.Itoa(os.Getpid())))
	switch call.Method {
	case "wait":
		<-ctx.Done()
	case "hang":
		time.Sleep(time.Hour)
	case "panic":
		panic("oops")
	case "recurse":
		debug.SetMaxStack(1 << 20)
		return u.Handle(ctx, &Call{Method: call.Method, worker: call.worker})
	case "hoard":
		var hoard [][]byte
		for range time.Tick(time.Millisecond) {
			hoard = append(hoard, make([]byte, 4<<20)) //nolint:staticcheck // kept only to use memory
		}
	}
	return fmt.Appendf(nil, "%s in %d", u, os.Getpid()), nil
}

func newPool(t *testing.T, limit time.Duration) *Pool {
	pool, err := New(Config{
		Command: func() *exec.Cmd { return exec.Command(os.Args[0], "worker") },
		Size:    2, Limits: Limits{Time: limit, Memory: 128 << 20},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func echo(t *testing.T, job *Job) (subject string, pid int) {
	t.Helper()
	body, err := job.Call(t.Context(), "echo", nil, func([]byte) {})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := fmt.Sscanf(string(body), "%s in %d", &subject, &pid); err != nil {
		t.Fatal(err)
	}
	return subject, pid
}

func TestJobsShareAWarmWorker(t *testing.T) {
	pool := newPool(t, time.Minute)
	jobs := map[string]*Job{"a": pool.NewJob(new(Owner), []string{"a"}), "b": pool.NewJob(new(Owner), []string{"b"})}
	for _, name := range []string{"a", "b", "b", "a"} {
		if subject, _ := echo(t, jobs[name]); subject != name {
			t.Errorf("job %s was answered about %s", name, subject)
		}
	}
	if pool.Starts() != 1 {
		t.Errorf("started %d workers for calls that never overlap", pool.Starts())
	}
}

func TestCrashesAreBlamedAndContained(t *testing.T) {
	for method, cause := range map[string]error{"hang": ErrTime, "hoard": ErrMemory, "panic": errCrashed, "recurse": errCrashed} {
		limit := time.Minute
		if cause == ErrTime {
			limit = 2 * time.Second
		}
		job := newPool(t, limit).NewJob(new(Owner), []string{"a"})
		_, err := job.Call(t.Context(), method, nil, func([]byte) {})
		if !errors.Is(err, cause) || !strings.HasPrefix(err.Error(), "the pass "+method) {
			t.Errorf("%s: %v; want %v", method, err, cause)
		}
		echo(t, job)
	}
}

func TestCancellingFreesTheWorker(t *testing.T) {
	for _, method := range []string{"wait", "hang"} {
		pool := newPool(t, time.Minute)
		job := pool.NewJob(new(Owner), []string{"a"})
		ctx, cancel := context.WithCancel(t.Context())
		_, err := job.Call(ctx, method, nil, func([]byte) { cancel() })
		if !errors.Is(err, context.Canceled) || pool.Busy() != 0 {
			t.Errorf("%s: %v, with %d workers busy", method, err, pool.Busy())
		}
		echo(t, job)
	}
}

func TestAWorkerKilledFromOutsideIsReplaced(t *testing.T) {
	job := newPool(t, time.Minute).NewJob(new(Owner), []string{"a"})
	_, first := echo(t, job)
	worker, err := os.FindProcess(first)
	if err == nil {
		err = worker.Kill()
	}
	if err != nil {
		t.Fatal(err)
	}
	if subject, second := echo(t, job); subject != "a" || second == first {
		t.Errorf("answered about %q in process %d, after %d was killed", subject, second, first)
	}
}
