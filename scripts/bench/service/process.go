//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/stemma-nlp/stemma/client"
)

// A serverProcess is a running `stemma serve` and a client of it.
type serverProcess struct {
	*client.Client
	address string
	cmd     *exec.Cmd
}

func (b *bench) serve(threads int) (*serverProcess, error) {
	s := &serverProcess{cmd: exec.Command(b.stemma, "serve", "--listen", "127.0.0.1:0", "--threads", strconv.Itoa(threads))}
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	stderr, err := s.cmd.StderrPipe()
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	address := regexp.MustCompile(`address=(\S+)`).FindStringSubmatch(line)
	if address == nil {
		return nil, fmt.Errorf("the server did not start: %s", line)
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	s.address = address[1]
	s.Client, err = client.New(s.address)
	return s, err
}

// Close stops the server.
func (s *serverProcess) Close() error {
	return errors.Join(s.Client.Close(), s.cmd.Process.Signal(syscall.SIGTERM), s.cmd.Wait())
}

// cpuTime reads the user and system time of a running process.
func cpuTime(pid int) time.Duration {
	// This is how clock_getcpuclockid(3) names a process's clock on Linux.
	clock := int32(^pid<<3 | 2)
	var t unix.Timespec
	if err := unix.ClockGettime(clock, &t); err != nil {
		panic(err)
	}
	return time.Duration(t.Nano())
}

// peakResidentMB reads the high-water mark of a running process. That of
// wait4(2) would include the parent's memory at the time of the fork.
func peakResidentMB(pid int) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	match := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return 0, fmt.Errorf("process %d has ended", pid)
	}
	kB, err := strconv.ParseFloat(string(match[1]), 64)
	return kB * 1024 / 1e6, err
}
