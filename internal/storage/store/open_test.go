package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// Open contacts no host, so nothing listens at this endpoint.
const endpoint = "https://127.0.0.1:1"

func TestOpenRefusesBadSettings(t *testing.T) {
	t.Setenv("AWS_ACCESS_KEY_ID", rig.S3AccessKey)
	t.Setenv("AWS_SECRET_ACCESS_KEY", rig.S3SecretKey)
	const login = rig.S3AccessKey + ":" + rig.S3SecretKey + "@"
	for _, bad := range []struct{ location, endpoint, caFile, words string }{
		{"", "", "", "is empty"},
		{"s3:/bucket", endpoint, "", "s3://bucket/prefix"},
		{"https://" + login + "host/bucket", "", "", `"https:/"`},
		{"s3://" + login + "bucket", endpoint, "", "AWS_ACCESS_KEY_ID"},
		{"s3://", endpoint, "", "not a bucket's name"},
		{"s3://a b", endpoint, "", "not a bucket's name"},
		{"s3://bucket/a/../b", endpoint, "", "plain path"},
		{"s3://bucket", "", "", "give --s3-endpoint"},
		{"s3://bucket", "127.0.0.1:1", "", "not an http:// or https:// URL"},
		{"s3://bucket", "https://" + login + "127.0.0.1:1", "", "must not hold credentials"},
		{"s3://bucket", endpoint + "/bucket", "", "must end after the host"},
		{"s3://bucket", endpoint, "open_test.go", "holds no certificate"},
		{"s3://bucket", "http://127.0.0.1:1", "open_test.go", "no use with an http://"},
	} {
		_, err := store.Open(store.Config{Location: bad.location, S3: store.S3Options{Endpoint: bad.endpoint, CAFile: bad.caFile}})
		wantFailure(t, err, temporary, bad.words)
	}
}

// A chain of providers would go on anonymously.
func TestOpenNeedsBothKeys(t *testing.T) {
	t.Setenv("AWS_ACCESS_KEY_ID", rig.S3AccessKey)
	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
	_, err := store.Open(store.Config{Location: "s3://bucket", S3: store.S3Options{Endpoint: endpoint}})
	wantFailure(t, err, store.ErrUnusable, "AWS_SECRET_ACCESS_KEY", "--s3-iam")
}

func TestSplitLocation(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	out := filepath.Join(dir, "out")
	must(t, os.MkdirAll(filepath.Join(out, "spring"), 0o777))
	must(t, os.Symlink(filepath.Join(out, "spring"), filepath.Join(dir, "latest")))
	t.Chdir(filepath.Join(out, "spring"))

	for location, want := range map[string]string{
		"s3://bucket/spring":         "s3://bucket",
		"s3://bucket/a/b/spring/":    "s3://bucket/a/b",
		"elsewhere/spring/":          "elsewhere",
		"spring":                     ".",
		".":                          out,
		filepath.Join(dir, "latest"): out,
	} {
		if parent, name, err := store.SplitLocation(location); parent != want || name != "spring" || err != nil {
			t.Errorf("%s: got %q and %q (%v), want %q and spring", location, parent, name, err, want)
		}
	}
	for _, location := range []string{"", "/", "s3://bucket/"} {
		_, _, err := store.SplitLocation(location)
		wantFailure(t, err, temporary)
	}
}

// Whatever Open accepts must lead to the bucket and prefix that were written.
func FuzzOpenBucket(f *testing.F) {
	f.Setenv("AWS_ACCESS_KEY_ID", rig.S3AccessKey)
	f.Setenv("AWS_SECRET_ACCESS_KEY", rig.S3SecretKey)
	f.Add("bucket/prefix/", endpoint)
	f.Add("bucket/../x\n", "http://[::1]:1/")
	f.Fuzz(func(t *testing.T, path, endpoint string) {
		s, err := store.Open(store.Config{Location: "s3://" + path, S3: store.S3Options{Endpoint: endpoint}})
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("the message is not one line: %q", err)
			}
			return
		}
		if got, want := s.Locate("key"), "s3://"+strings.TrimRight(path, "/")+"/key"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
