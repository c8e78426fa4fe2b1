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
	"sync"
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
	case "dawdle":
		time.Sleep(2 * endGrace)
	case "flood":
		for ctx.Err() == nil {
			call.Emit(make([]byte, 1000))
		}
	case "bloat":
		return make([]byte, 2<<20), nil
	case "panic":
		panic("oops")
	case "recurse":
		debug.SetMaxStack(1 << 20)
		return u.Handle(ctx, &Call{Method: call.Method, worker: call.worker, stop: func() {}})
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
		Size:    2, Limits: Limits{Time: limit, Memory: 128 << 20, Answer: 1 << 20},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func newJob(t *testing.T, pool *Pool, subject string) *Job {
	return pool.NewJob(t.Context(), new(Owner), []string{subject})
}

func ignore(int, []byte) {}

type unlimited struct{}

func (unlimited) Charge(int) error { return nil }

// A purse is an account that holds some bytes.
type purse int

var errSpent = errors.New("the purse is empty")

func (p *purse) Charge(bytes int) error {
	*p -= purse(bytes)
	if *p < 0 {
		return errSpent
	}
	return nil
}

func TestAnswersAreBoundedAndSpareTheWorker(t *testing.T) {
	job := newJob(t, newPool(t, time.Minute), "a")
	_, pid := echo(t, job)
	for _, test := range []struct {
		method string
		funds  purse
		want   error
	}{
		{"flood", 1 << 30, ErrTooLarge},
		{"bloat", 1 << 30, ErrTooLarge},
		{"flood", 5000, errSpent},
		{"echo", purse(len(strconv.Itoa(pid))), errSpent}, // enough for the event, and not for the result
	} {
		most, heard := min(int(test.funds), 1<<20), 0
		_, err := job.Call(t.Context(), test.method, nil, &test.funds, func(_ int, event []byte) { heard += len(event) })
		if !errors.Is(err, test.want) || heard > most {
			t.Errorf("%s: heard %d bytes, and %v; want at most %d, and %v", test.method, heard, err, most, test.want)
		}
	}
	if _, later := echo(t, job); later != pid {
		t.Error("the worker was replaced")
	}
}

func echo(t *testing.T, job *Job) (subject string, pid int) {
	t.Helper()
	body, err := job.Call(t.Context(), "echo", nil, unlimited{}, ignore)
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
	jobs := map[string]*Job{"a": newJob(t, pool, "a"), "b": newJob(t, pool, "b")}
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
	causes := map[string]error{"hang": ErrTime, "hoard": ErrMemory, "panic": errCrashed, "recurse": errCrashed}
	for method, cause := range causes {
		limit := time.Minute
		if cause == ErrTime {
			limit = 2 * time.Second
		}
		job := newJob(t, newPool(t, limit), "a")
		_, err := job.Call(t.Context(), method, nil, unlimited{}, ignore)
		if !errors.Is(err, cause) || !strings.HasPrefix(err.Error(), "the pass "+method) {
			t.Errorf("%s: %v; want %v", method, err, cause)
		}
		echo(t, job)
	}
}

func TestEndingAJobFreesItsWorker(t *testing.T) {
	for _, method := range []string{"wait", "hang"} {
		pool := newPool(t, time.Minute)
		ctx, end := context.WithCancel(t.Context())
		_, err := pool.NewJob(ctx, new(Owner), []string{"a"}).Call(ctx, method, nil, unlimited{}, func(int, []byte) { end() })
		if !errors.Is(err, context.Canceled) || pool.Busy() != 0 {
			t.Errorf("%s: %v, with %d workers busy", method, err, pool.Busy())
		}
		echo(t, newJob(t, pool, "b"))
	}
}

func TestCancellingACallKeepsTheCache(t *testing.T) {
	job := newJob(t, newPool(t, time.Minute), "a")
	_, first := echo(t, job)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := job.Call(ctx, "dawdle", nil, unlimited{}, func(int, []byte) { cancel() })
	if _, second := echo(t, job); !errors.Is(err, context.Canceled) || second != first {
		t.Errorf("%v, and then process %d took over from %d", err, second, first)
	}
}

// occupy starts calls, and returns once each has sent an event. Their listeners stall until the test ends.
func occupy(t *testing.T, pool *Pool, method string, count int) {
	var calls sync.WaitGroup
	t.Cleanup(calls.Wait)
	for range count {
		begun := make(chan struct{})
		begin := sync.OnceFunc(func() { close(begun) })
		calls.Go(func() {
			_, _ = newJob(t, pool, "stalled").Call(t.Context(), method, nil, unlimited{}, func(int, []byte) {
				begin()
				<-t.Context().Done()
			})
		})
		<-begun
	}
}

func TestAStalledListenerKeepsNoWorker(t *testing.T) {
	pool := newPool(t, time.Hour)
	occupy(t, pool, "echo", 2*pool.config.Size)
	echo(t, newJob(t, pool, "a"))
}

func TestHungJobsMakeRoomForQuickOnes(t *testing.T) {
	pool := newPool(t, time.Hour)
	pool.seats.turn = 100 * time.Millisecond
	occupy(t, pool, "hang", 2*pool.config.Size)
	echo(t, newJob(t, pool, "a"))
	if pool.Busy() == 0 {
		t.Error("slow jobs have lost their half of the workers")
	}
}

func TestAWorkerKilledFromOutsideIsReplaced(t *testing.T) {
	job := newJob(t, newPool(t, time.Minute), "a")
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
