package deploy

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// docs/backup.md does the same with folders.
func TestABackupOfARunningOrderInS3CanBeRestoredAndResumed(t *testing.T) {
	t.Parallel()
	rclone, server := testutil.Program(t, "rclone"), rig.StartS3(t, rig.S3Options{})
	env := append(server.Env(), "TIRADA_S3_ENDPOINT="+server.Endpoint, "RCLONE_CONFIG="+os.DevNull,
		"RCLONE_CONFIG_S3_TYPE=s3", "RCLONE_CONFIG_S3_PROVIDER=Other", "RCLONE_CONFIG_S3_ENDPOINT="+server.Endpoint,
		"RCLONE_CONFIG_S3_ACCESS_KEY_ID="+rig.S3AccessKey, "RCLONE_CONFIG_S3_SECRET_ACCESS_KEY="+rig.S3SecretKey)
	start := func(path string, args ...string) *rig.Process {
		return rig.Start(t, rig.Cmd{Path: path, Args: args, Env: env})
	}
	producer, puzzle := rig.Command(t, "producer"), rig.Command(t, "puzzle")
	live, restored := server.Location()+"/live", server.Location()+"/restored"
	order := func(name string, more ...string) []string {
		return slices.Concat([]string{"bingo", "--series", "300", "--data-only", "--registry", "hall", "--seed", "same", "--order", name}, more)
	}

	start(producer, order("complete", "--out", live)...).Succeed(waitLimit)
	const nightEntry = "_nights/friday/000001.entry"
	start(rclone, "touch", "--s3-no-check-bucket", "s3:"+server.Bucket+"/live/"+nightEntry).Succeed(waitLimit)
	// The delay keeps this order storing batches between the passes of the backup.
	link := rig.StartProxy(t, server.Address)
	link.SetDelay(25 * time.Millisecond)
	running := start(producer, order("running", "--out", live, "--batch", "2", "--window", "1", "--s3-endpoint", "http://"+link.Address)...)
	running.WaitForOutput("batch stored")
	backup := t.TempDir()
	source(t, "deploy/backup.sh") // so that "go test" notices a change
	start(filepath.Join(rig.Root(t), "deploy", "backup.sh"), "s3:"+server.Bucket+"/live", backup).Succeed(waitLimit)
	running.Kill()
	if _, err := os.Stat(filepath.Join(backup, nightEntry)); err != nil {
		t.Errorf("the backup lacks a game night: %v", err)
	}
	for order, want := range map[string]bool{"complete": true, "running": false} {
		if _, err := os.Stat(filepath.Join(backup, order, "manifest.json")); (err == nil) != want {
			t.Fatalf("the backup has a manifest of order %s: %t", order, !want)
		}
	}

	start(rclone, "copy", backup, "s3:"+server.Bucket+"/restored").Succeed(waitLimit)
	start(puzzle, "registry", "check", restored, "hall").Succeed(waitLimit)
	start(producer, order("running", "--out", restored, "--batch", "2")...).Succeed(waitLimit)
	audit := start(puzzle, "audit", restored+"/complete", restored+"/running").Succeed(waitLimit)
	if want := "in 600 series"; !strings.Contains(audit, want) {
		t.Errorf("the audit does not say %q:\n%s", want, audit)
	}
}
