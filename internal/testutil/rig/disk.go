package rig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
)

// A Disk is a small file system that really fills up.
type Disk struct {
	// Dir is an empty folder on it. The path leads through /proc, so it works in
	// any of the user's processes but does not survive resolving its links.
	Dir string

	t       testing.TB
	ballast string
}

// NewDisk mounts a disk of the given size in memory. The mount is private to a
// process of the test, so it needs no privilege and cannot be left behind.
func NewDisk(t testing.TB, bytes int) *Disk {
	t.Helper()
	unshare, err := exec.LookPath("unshare")
	if err != nil {
		t.Skip("a small disk needs Linux and its unshare command")
	}
	namespace := []string{"--user", "--map-root-user", "--mount"}
	if out, err := exec.CommandContext(context.Background(), unshare, append(namespace, "true")...).CombinedOutput(); err != nil {
		testutil.Missing(t, fmt.Sprintf("a small disk needs user namespaces: %v: %s", err, out))
	}
	point := t.TempDir()
	const script = `mount -t tmpfs -o "size=$1" tmpfs "$2" && echo mounted && exec sleep infinity`
	holder := Start(t, Cmd{Path: unshare, Args: append(namespace, "sh", "-c", script, "sh", fmt.Sprint(bytes), point)})
	holder.WaitForOutput("mounted")

	top := fmt.Sprintf("/proc/%d/root%s", holder.current().cmd.Process.Pid, point)
	d := &Disk{Dir: filepath.Join(top, "disk"), t: t, ballast: filepath.Join(top, "ballast")}
	must(t, os.Mkdir(d.Dir, 0o777))
	return d
}

// Fill takes up all of the free space but the given number of bytes.
func (d *Disk) Fill(spare int64) {
	d.t.Helper()
	file, err := os.Create(d.ballast)
	must(d.t, err)
	defer file.Close()
	var size int64
	for block := make([]byte, 64<<10); err == nil; {
		var n int
		n, err = file.Write(block)
		size += int64(n)
	}
	if !errors.Is(err, syscall.ENOSPC) {
		d.t.Fatal(err)
	}
	must(d.t, file.Truncate(max(size-spare, 0)))
}

// MakeRoom gives back what [Disk.Fill] took.
func (d *Disk) MakeRoom() {
	d.t.Helper()
	must(d.t, os.Remove(d.ballast))
}
