package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/web"
)

func needsLoad(t *testing.T) {
	if os.Getenv("IRSCOPE_TEST_LOAD") == "" {
		t.Skip("slow: set IRSCOPE_TEST_LOAD=1")
	}
}

const endless = `func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}`

// workers returns the ids of the processes that the server has started, on Linux.
func (s *server) workers() (pids []int) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", s.cmd.Process.Pid))) {
		children, _ := os.ReadFile(path) // the thread may have ended
		for field := range strings.FieldsSeq(string(children)) {
			pids = append(pids, must(strconv.Atoi(field)))
		}
	}
	return pids
}

func residentMegabytes(pid int) int {
	var size, pages int
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid)) // the process may have ended
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	return pages * os.Getpagesize() >> 20
}

// every calls act at a steady pace until ctx is done.
func every(ctx context.Context, interval time.Duration, act func()) {
	ticks := time.Tick(interval)
	for ctx.Err() == nil {
		act()
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

// TestAClassAtWork fails on any error. It only reports latency and memory, which depend on the machine.
func TestAClassAtWork(t *testing.T) {
	needsLoad(t)
	const users, pace, duration = 200, 2 * time.Second, 20 * time.Second
	server := serve(t, "--public-url", "http://class.example")
	ctx, cancel := context.WithTimeout(t.Context(), duration)
	defer cancel()
	var group sync.WaitGroup
	latencies := make([][]time.Duration, users)
	for user := range users {
		c, document := connect(server), web.Examples()[user%len(web.Examples())].Document
		group.Go(func() {
			time.Sleep(rand.N(pace))
			every(ctx, pace, func() {
				document.Source += "// an edit\n"
				start := time.Now()
				if err := c.compile(document); err != nil {
					t.Errorf("user %d: %v", user, err)
				}
				latencies[user] = append(latencies[user], time.Since(start))
			})
		})
	}
	looper := connect(server)
	group.Go(func() {
		looper.edit(api.Document{Source: endless})
		every(ctx, time.Millisecond, func() { _, _ = ask(looper, api.Run, api.RunQuery{}, nil) })
	})
	var memory []string
	every(ctx, pace, func() {
		workers, largest := server.workers(), 0
		for _, pid := range workers {
			largest = max(largest, residentMegabytes(pid))
		}
		memory = append(memory, fmt.Sprintf("%d/%d", residentMegabytes(server.cmd.Process.Pid), largest))
		if len(workers) > 0 {
			_ = must(os.FindProcess(workers[rand.N(len(workers))])).Kill()
		}
	})
	group.Wait()
	all := slices.Sorted(slices.Values(slices.Concat(latencies...)))
	t.Logf("%d edits: median %v, p99 %v. MB of the server/its largest worker: %v",
		len(all), all[len(all)/2], all[len(all)*99/100], memory)
}

func TestAcknowledgedLinksSurviveKills(t *testing.T) {
	needsLoad(t)
	server := serve(t, "--max-rate", "1000000", "--max-shares", "1000000")
	var acknowledged sync.Map
	for round := range 100 {
		var writers sync.WaitGroup
		for writer := range 4 {
			writers.Go(func() {
				for n := 0; ; n++ {
					document := fmt.Sprintf(`{"source":"%d %d %d"}`, round, writer, n)
					response, err := http.Post(server.url+"/api/links", "application/json", strings.NewReader(document))
					if err != nil {
						return
					}
					var link api.SharedLink
					if json.NewDecoder(response.Body).Decode(&link) == nil && response.StatusCode == http.StatusOK {
						acknowledged.Store(link.ID, document)
					}
					response.Body.Close()
				}
			})
		}
		time.Sleep(20*time.Millisecond + rand.N(60*time.Millisecond))
		server.kill()
		writers.Wait()
		server.restart()
	}
	count := 0
	for id, document := range acknowledged.Range {
		server.expect(http.StatusOK, document.(string), "GET", "/api/links/"+id.(string), "")
		count++
	}
	t.Logf("%d links", count)
	if count < 100 {
		t.Error("too few links were written to show anything")
	}
}
