package deploy

import (
	"crypto/x509"
	"debug/elf"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// A builder is buildah with storage of its own.
type builder struct {
	t   *testing.T
	dir string
}

func (b builder) do(args ...string) string {
	b.t.Helper()
	storage := []string{"--storage-driver", "vfs", "--root", filepath.Join(b.dir, "root"), "--runroot", filepath.Join(b.dir, "run")}
	return strings.TrimSpace(tool(b.t, "buildah", slices.Concat(storage, args)...).Succeed(waitLimit))
}

func (b builder) build(args ...string) {
	b.t.Helper()
	b.do(slices.Concat([]string{"build", "--isolation", "chroot", "--pull-never", "--quiet"}, args, []string{"."})...)
}

// buildStage stands in for the stage "build", whose base image would have to be
// pulled. It runs that stage's commands on this machine, on the very files that
// .dockerignore lets through, and returns a folder that holds their /rootfs.
func (b builder) buildStage() string {
	b.t.Helper()
	source(b.t, ".dockerignore") // so that "go test" notices a change
	context, stage := b.t.TempDir(), b.t.TempDir()
	b.build("--file", temporaryFile(b.t, "FROM scratch\nCOPY . /\n"), "--output", "type=local,dest="+context)

	script := []string{"set -e", "VERSION=v1.2.3", "TARGETARCH=" + runtime.GOARCH}
	for line := range strings.Lines(strings.ReplaceAll(source(b.t, "Dockerfile"), "\\\n", "")) {
		if command, ok := strings.CutPrefix(line, "RUN "); ok {
			script = append(script, strings.ReplaceAll(command, "/rootfs", stage+"/rootfs"))
		}
	}
	// The first static build compiles everything anew.
	rig.Start(b.t, rig.Cmd{Path: "sh", Args: []string{"-c", strings.Join(script, "\n")}, Dir: context}).Succeed(time.Hour)
	return stage
}

func TestImageRunsAnOrderWithoutRoot(t *testing.T) {
	t.Parallel()
	if testutil.Program(t, "buildah"); os.Geteuid() != 0 {
		testutil.Missing(t, "buildah needs root to run an image as another user")
	}
	rig.Command(t, "producer") // so that "go test" notices changed sources
	b := builder{t: t, dir: t.TempDir()}
	b.build("--build-context", "build="+b.buildStage(), "--tag", "tirada:test")
	container := b.do("from", "--pull-never", "localhost/tirada:test")
	rootfs, work := b.do("mount", container), t.TempDir()
	must(t, os.Chmod(work, 0o777))

	for _, name := range []string{"collector", "console", "healthcheck", "producer", "puzzle", "worker"} {
		binary, err := elf.Open(filepath.Join(rootfs, "usr/local/bin", name))
		must(t, err)
		if binary.Section(".interp") != nil {
			t.Errorf("%s is not static", name)
		}
		must(t, binary.Close())
	}
	if pem, err := os.ReadFile(filepath.Join(rootfs, "etc/ssl/certs/ca-certificates.crt")); !x509.NewCertPool().AppendCertsFromPEM(pem) {
		t.Errorf("the image has no CA certificates (%v)", err)
	}

	run := []string{"run", "--isolation", "chroot", "--volume", work + ":/work", container, "--"}
	if version := b.do(append(run, "worker", "--version")...); !strings.Contains(version, "v1.2.3") {
		t.Errorf("got %q, want the build's VERSION", version)
	}
	b.do(append(run, "producer", "bingo", "--series", "10", "--order", "spring")...)
	b.do(append(run, "console", "--version")...)
	b.do(append(run, "puzzle", "audit", "out/spring")...)
	if owner := tool(t, "stat", "--format=%u:%g", filepath.Join(work, "out/spring/batch-000001.pdf")).Succeed(waitLimit); owner != "65532:65532\n" {
		t.Errorf("the PDF was written by %q, want 65532:65532", owner)
	}
}
