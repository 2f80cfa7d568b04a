//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// Called by the command's name, the test binary is the command.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "stemma" {
		main()
	}
	os.Exit(m.Run())
}

// install returns the path of the command, in a folder of its own.
func install(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "stemma")
	self, err := os.Executable()
	if err := errors.Join(err, os.Symlink(self, path)); err != nil {
		t.Fatal(err)
	}
	return path
}

// A process is the command, running until the test ends.
type process struct {
	*exec.Cmd
	stdin          io.WriteCloser
	stdout, stderr io.ReadCloser
}

func start(t *testing.T, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), install(t), args...)}
	var errs [3]error
	p.stdin, errs[0] = p.StdinPipe()
	p.stdout, errs[1] = p.StdoutPipe()
	p.stderr, errs[2] = p.StderrPipe()
	if err := errors.Join(append(errs[:], p.Start())...); err != nil {
		t.Fatal(err)
	}
	// The context has killed it by then, unless it had ended.
	t.Cleanup(func() { _ = p.Wait() })
	return p
}

// finish waits for the process, and returns how it ended and the rest of its standard error.
func (p *process) finish() (state, stderr string) {
	rest, _ := io.ReadAll(p.stderr)
	_ = p.Wait()
	return p.ProcessState.String(), string(rest)
}

// startServer runs `stemma serve` on a free port.
func startServer(t *testing.T, flags ...string) (p *process, address string) {
	p = start(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	line, _ := bufio.NewReader(p.stderr).ReadString('\n')
	match := regexp.MustCompile(`listening address=(\S+)`).FindStringSubmatch(line)
	if match == nil {
		t.Fatalf("the server said %q", line)
	}
	return p, match[1]
}

func TestAClosedPipeAndCtrlCAreSilent(t *testing.T) {
	for want, interrupt := range map[string]func(*process) error{
		"signal: interrupt": func(p *process) error { return p.Process.Signal(os.Interrupt) },
		"signal: broken pipe": func(p *process) error {
			err := p.stdout.Close()
			fmt.Fprintln(p.stdin, "act")
			return err
		},
	} {
		if want == "signal: interrupt" && signal.Ignored(os.Interrupt) {
			continue // a shell's background job passes that on to its children
		}
		p := start(t, append(toyDerive(t), "--as", "AGENT")...)
		fmt.Fprintln(p.stdin, "sing")
		_, err := bufio.NewReader(p.stdout).ReadString('\n')
		if err := errors.Join(err, interrupt(p)); err != nil {
			t.Fatal(err)
		}
		if state, stderr := p.finish(); state != want || stderr != "" {
			t.Errorf("ended with %s and %q, want %s", state, stderr, want)
		}
	}
}

func TestServeAnswersAndStopsOnSIGTERM(t *testing.T) {
	p, address := startServer(t)
	if got, want := stemma("", "info", "--server", address), stemma("", "info"); got != want || !strings.Contains(got.stdout, "en  version") {
		t.Errorf("info gave %+v through the server and %+v without", got, want)
	}
	if err := p.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if state, stderr := p.finish(); state != "exit status 0" || !strings.Contains(stderr, "stopped") {
		t.Errorf("ended with %s and %q", state, stderr)
	}
}
