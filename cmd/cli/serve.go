package cli

import (
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"

	"github.com/irscope/irscope/server"
	"github.com/irscope/irscope/session"
	"github.com/irscope/irscope/web"
)

// serving holds the settings of `irscope serve`.
type serving struct {
	server.Config
	address, lessons, logFormat string
	logLevel                    slog.Level
}

func runServe(inv *invocation) error {
	var s serving
	s.declare(inv.flags)
	store := declareStore(inv.flags)
	files, err := inv.parseWithEnvironment()
	if err != nil {
		return err
	}
	if err := s.complete(inv, files); err != nil {
		return err
	}
	s.Links, err = store.open()
	if err != nil {
		return err
	}
	defer s.Links.Close()

	listener, err := net.Listen("tcp", s.address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	address := listener.Addr().(*net.TCPAddr)
	s.Limits = s.Limits.OrDefaults(s.PublicURL != nil || !address.IP.IsLoopback())
	explorer, err := server.New(s.Config)
	if err != nil {
		return err
	}
	defer explorer.Close()

	ctx, stop := signal.NotifyContext(inv.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	host := address.String()
	if address.IP.IsUnspecified() {
		host = fmt.Sprint("localhost:", address.Port)
	}
	fmt.Fprintf(inv.stdout, "The explorer is at http://%s\n", host)
	return explorer.Serve(ctx, listener)
}

func (s *serving) declare(f *flag.FlagSet) {
	f.StringVar(&s.address, "addr", "127.0.0.1:8080", "Listen on this `address`; the default is 127.0.0.1:8080.")
	f.Func("public-url", "The `URL` at which users reach the server.", func(text string) (err error) {
		s.PublicURL, err = url.Parse(text)
		if err == nil && (s.PublicURL.Host == "" || len(s.PublicURL.Path) > 1) {
			err = errors.New("expected a scheme and a host, such as https://irscope.example.org")
		}
		return err
	})
	f.Func("trusted-proxy", "Believe X-Forwarded-For from these `addresses` or CIDR ranges.", s.addProxies)
	f.StringVar(&s.lessons, "lessons", "", "Serve the lessons in this `folder`, in place of the built-in ones.")
	f.StringVar(&s.logFormat, "log-format", "text", "Log in this `format`: text or json.")
	f.TextVar(&s.logLevel, "log-level", slog.LevelInfo, "Log from this `level` up: debug, info, warn or error.")

	limits := &s.Limits
	declareSize(f, &limits.DocumentBytes, "max-document", "Limit a request to this `size`, such as 2MiB.")
	declareSize(f, &limits.LinkBytes, "max-link", "Limit a shared document to this `size`.")
	declareSize(f, &limits.AnswerBytes, "max-answer", "Limit the answer to one request to this `size`.")
	declareSize(f, &limits.HeldBytes, "max-held", "Hold this `size` of documents and answers at once, and a quarter for one address.")
	declareSize(f, &limits.Memory, "max-memory", "Limit a worker to this `size`.")
	f.DurationVar(&limits.Time, "max-time", 0, "Limit a worker's answer to this `time`, such as 10s.")
	f.IntVar(&limits.Workers, "workers", 0, "Compile in at most this `many` processes.")
	f.IntVar(&limits.Connections, "max-connections", 0,
		"Accept this `many` WebSockets, and a quarter from one address.")
	f.IntVar(&limits.Rate, "max-rate", 0, "Accept this `many` requests a second from one address.")
	f.IntVar(&limits.Shares, "max-shares", 0, "Accept this `many` links an hour from one address.")
}

func (s *serving) addProxies(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		text = strings.TrimSpace(text)
		if address, err := netip.ParseAddr(text); err == nil {
			text = fmt.Sprint(address, "/", address.BitLen())
		}
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return err
		}
		s.Proxies = append(s.Proxies, prefix)
	}
	return nil
}

// complete fills in what the flags do not give.
func (s *serving) complete(inv *invocation, files []string) (err error) {
	s.File, err = soleFile(files)
	if err != nil {
		return err
	}
	if s.File != "" {
		if _, err := os.Stat(s.File); err != nil {
			return err
		}
	}
	s.Lessons = web.BuiltInLessons()
	if s.lessons != "" {
		s.Lessons = os.DirFS(s.lessons)
		if _, err := web.ReadLessons(s.Lessons); err != nil {
			return fmt.Errorf("%s: %w", s.lessons, err)
		}
	}
	options := &slog.HandlerOptions{Level: s.logLevel}
	switch s.logFormat {
	case "text":
		s.Log = slog.New(slog.NewTextHandler(inv.stderr, options))
	case "json":
		s.Log = slog.New(slog.NewJSONHandler(inv.stderr, options))
	default:
		return fmt.Errorf("the log's format must be text or json, not '%s'", s.logFormat)
	}
	self, err := os.Executable()
	s.Worker = func(background bool) *exec.Cmd {
		worker := exec.Command(self, "worker", fmt.Sprint("--background=", background))
		worker.Env = []string{} // the server's may hold the store's password
		return worker
	}
	var unreadable error
	s.Catalog, unreadable = session.Catalog(inv.registry)
	s.Targets = session.Targets()
	return errors.Join(err, unreadable)
}

func runWorker(inv *invocation) error {
	background := inv.flags.Bool("background", false, "Yield the processor to other processes.")
	if _, err := inv.parse(); err != nil {
		return err
	}
	if *background {
		lowerPriority()
	}
	return server.Work(inv.registry)
}
