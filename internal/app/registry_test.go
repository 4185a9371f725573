package app_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
)

func TestARegistryInS3IsRebuiltFromUnchangedDataFiles(t *testing.T) {
	ctx, server := t.Context(), rig.StartS3(t, rig.S3Options{})
	server.Setenv(t)
	inS3 := app.App{Kinds: tirada.Kinds, S3: store.S3Options{Endpoint: server.Endpoint}}
	location := server.Location() + "/orders"
	bucket, err := inS3.OpenStore(location)
	must(t, err)

	// Only the order's folder reaches the bucket, with its first file saved by
	// Windows, and a code changed in its second.
	_, status := complete(t, "bingo", "series=4", "batch=2", "registry=hall")
	files, err := os.ReadDir(status.Location)
	must(t, err)
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(status.Location, file.Name()))
		must(t, err)
		switch file.Name() {
		case "batch-000001.csv":
			data = append([]byte("\uFEFF"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...)
		case "batch-000002.csv":
			_, code, _ := bytes.Cut(data, []byte("\n3,14,"))
			code[0] ^= 1
		}
		must(t, bucket.Create(ctx, store.Key("spring/"+file.Name()), data))
	}

	if report, err := inS3.CheckRegistry(ctx, location, "hall"); err != nil || len(report.Faults) != 3 {
		t.Errorf("the check gives %+v and %v, want registry.json and two entries missing", report, err)
	}
	report, err := inS3.RebuildRegistry(ctx, location, "hall", registry.KeepRefusing)
	if must(t, err); report.Restored != 1 || !strings.Contains(fmt.Sprint(report.Faults), "batch-000002.csv: card 14: its numbers do not match its check code") {
		t.Errorf("the rebuild gives %+v", report)
	}
	want := registry.Summary{Name: "hall", Kind: "bingo", Uniqueness: "cards", Entries: 1, Location: location + "/_registries/hall", Holds: "90-ball cards"}
	if got, err := inS3.Registries(ctx, location); err != nil || len(got) != 1 || got[0] != want {
		t.Errorf("the list is %+v, with the error %v", got, err)
	}
}
