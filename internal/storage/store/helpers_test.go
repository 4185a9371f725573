package store_test

import (
	"bytes"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, cfg store.Config) store.Store {
	t.Helper()
	s, err := store.Open(cfg)
	must(t, err)
	return s
}

// configOf also puts the server's keys in the environment.
func configOf(t *testing.T, server *rig.S3) store.Config {
	t.Helper()
	server.Setenv(t)
	t.Setenv("AWS_DEFAULT_REGION", "")
	return store.Config{Location: server.Location(), S3: store.S3Options{Endpoint: server.Endpoint}}
}

func serveMock(t *testing.T, handler http.Handler) store.Config {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return configOf(t, &rig.S3{Endpoint: server.URL, Bucket: "tirada", Region: "us-east-1"})
}

func openMock(t *testing.T, handler http.Handler) store.Store {
	t.Helper()
	return open(t, serveMock(t, handler))
}

func onEachServer(t *testing.T, options rig.S3Options, test func(*testing.T, *rig.S3)) {
	t.Helper()
	for _, options.Program = range []rig.S3Program{rig.MinIO, rig.Versitygw} {
		t.Run(string(options.Program), func(t *testing.T) { test(t, rig.StartS3(t, options)) })
	}
}

func wantFile(t *testing.T, s store.Store, key store.Key, want []byte) {
	t.Helper()
	got, err := s.Read(t.Context(), key)
	must(t, err)
	if !bytes.Equal(got, want) {
		t.Errorf("%s holds %d bytes, %.20q; want %d, %.20q", key, len(got), got, len(want), want)
	}
}

func wantKeys(t *testing.T, s store.Store, folder store.Key, want string) {
	t.Helper()
	entries, err := s.List(t.Context(), folder)
	must(t, err)
	var keys []string
	for _, entry := range entries {
		keys = append(keys, string(entry.Key))
	}
	if got := strings.Join(keys, " "); got != want {
		t.Errorf("%s lists %q, want %q", folder, got, want)
	}
}

func wantOnlyProbeFiles(t *testing.T, s store.Store) {
	t.Helper()
	entries, err := s.List(t.Context(), ".")
	must(t, err)
	others := slices.DeleteFunc(entries, func(e store.Entry) bool { return path.Dir(string(e.Key)) == "_probe-races" })
	if len(others) != 1 || others[0].Key != "_probe" {
		t.Errorf("beside the races the store holds %v, want _probe alone", others)
	}
}

// temporary is the class of an error that matches no sentinel.
var temporary error

// wantFailure checks that an error is of one class alone, and is one line that
// holds the given words and no key.
func wantFailure(t *testing.T, err, class error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", words)
	}
	t.Log(err)
	for _, sentinel := range []error{store.ErrFull, store.ErrUnusable, fs.ErrExist, fs.ErrNotExist, fs.ErrInvalid} {
		if got, want := errors.Is(err, sentinel), errors.Is(class, sentinel); got != want {
			t.Errorf("matches %q: got %t, want %t", sentinel, got, want)
		}
	}
	for _, word := range words {
		if !strings.Contains(problem.Flags.Describe(err), word) {
			t.Errorf("the message lacks %q", word)
		}
	}
	for _, banned := range []string{"\n", rig.S3AccessKey, rig.S3SecretKey} {
		if strings.Contains(err.Error(), banned) {
			t.Errorf("the message holds %q", banned)
		}
	}
}
