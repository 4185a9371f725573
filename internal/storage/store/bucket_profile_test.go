package store_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

const goodKeys = "aws_access_key_id = " + rig.S3AccessKey + "\naws_secret_access_key = " + rig.S3SecretKey + "\n"

// useProfile leaves the profile "shop" as the only source of keys, in a home of the
// test's own, and returns the folder of its files. Empty files are left out.
func useProfile(t *testing.T, credentials, config string) string {
	home := t.TempDir()
	rig.Setenv(t, []string{
		"AWS_PROFILE=shop", "HOME=" + home, "USERPROFILE=" + home,
		"AWS_ACCESS_KEY_ID=", "AWS_SECRET_ACCESS_KEY=", "AWS_SHARED_CREDENTIALS_FILE=", "AWS_CONFIG_FILE=",
	})
	dir := filepath.Join(home, ".aws")
	must(t, os.Mkdir(dir, 0o700))
	for name, text := range map[string]string{"credentials": credentials, "config": config} {
		if text != "" {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
	}
	return dir
}

func TestProfileGivesTheKeys(t *testing.T) {
	cfg := configOf(t, rig.StartS3(t, rig.S3Options{}))
	const wrongKeys = "aws_access_key_id = UNKNOWN\naws_secret_access_key = mistaken\n"

	useProfile(t, "[default]\n"+wrongKeys+"[shop]\n"+goodKeys, "")
	must(t, store.Probe(t.Context(), open(t, cfg)))
	useProfile(t, "", "[profile shop]\n"+goodKeys)
	must(t, store.Probe(t.Context(), open(t, cfg)))

	useProfile(t, "[default]\n"+goodKeys+"[shop]\n"+wrongKeys, "")
	wantRefusal(t, cfg, store.ErrUnusable, "refused the keys", `AWS_PROFILE "shop"`)

	t.Setenv("AWS_PROFILE", "")
	_, err := store.Open(cfg)
	wantFailure(t, err, store.ErrUnusable, "S3 needs keys")

	t.Setenv("AWS_PROFILE", "default")
	t.Setenv("AWS_ACCESS_KEY_ID", "UNKNOWN")
	_, err = store.Open(cfg)
	wantFailure(t, err, store.ErrUnusable, "only one of")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "mistaken")
	wantRefusal(t, cfg, store.ErrUnusable, "win over AWS_PROFILE")
}

func TestProfileThatCannotBeUsedSaysWhy(t *testing.T) {
	const sso = "[profile shop]\nsso_start_url = https://127.0.0.1:1/start\nsso_region = eu-west-1\n"
	for _, bad := range []struct{ credentials, config, words string }{
		{"", "", "cannot be read"},
		{"[default]\n" + goodKeys, "", "names no profile"},
		{"[shop]\naws_access_key_id = " + rig.S3AccessKey, "", "only one of"},
		{"[shop]\naws_secret_access_key " + rig.S3SecretKey, "", "cannot be parsed"},
		{"[shop]\nsso_" + rig.S3SecretKey, "", "cannot be parsed"},
		{"", sso, "through SSO"},
		{"", sso + "sso_account_id = 1\nsso_role_name = printer\n", "through SSO"},
		{"[default]\n" + goodKeys, "[profile shop]\nrole_arn = arn:aws:iam::1:role/printer\nsource_profile = default\n", "holds no keys"},
		{"", "[profile shop]\ncredential_process = " + filepath.Join(t.TempDir(), "absent") + " shop\n", "credential_process that failed"},
		{"", "[profile shop]\ncredential_process = keys\n", "no arguments"},
	} {
		useProfile(t, bad.credentials, bad.config)
		_, err := store.Open(store.Config{Location: "s3://bucket", S3: store.S3Options{Endpoint: endpoint}})
		wantFailure(t, err, store.ErrUnusable, `AWS_PROFILE "shop"`, bad.words)
	}
}

// acceptsOnly refuses other keys as expired, and repeats them.
func acceptsOnly(id string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if signature := r.Header.Get("Authorization"); !strings.Contains(signature, id) {
			answerWith(w, http.StatusBadRequest, "ExpiredToken", signature)
		}
	}
}

func TestProfileIsReadAgainOnlyOnceTheServerCallsItExpired(t *testing.T) {
	cfg := serveMock(t, acceptsOnly("RENEWED"))
	dir := useProfile(t, "[shop]\n"+goodKeys, "")
	s := open(t, cfg)
	must(t, os.WriteFile(filepath.Join(dir, "credentials"), []byte("[shop]\naws_access_key_id = RENEWED\naws_secret_access_key = fresh\n"), 0o600))
	wantFailure(t, s.Create(t.Context(), "file", nil), store.ErrUnusable, "Credential=[redacted]", "renew the keys")
	must(t, s.Create(t.Context(), "file", nil))
}

func TestCredentialProcessRunsAgainWhenItsKeysExpire(t *testing.T) {
	cfg := serveMock(t, acceptsOnly("RENEWED"))
	output := filepath.Join(t.TempDir(), "keys.json")
	prints := func(id string, life time.Duration) {
		must(t, os.WriteFile(output, fmt.Appendf(nil, `{"Version": 1, "AccessKeyId": %q, "SecretAccessKey": "fresh", "Expiration": %q}`,
			id, time.Now().Add(life).Format(time.RFC3339)), 0o600))
	}
	useProfile(t, "", "[profile shop]\ncredential_process = "+testutil.Program(t, "cat")+" "+output+"\n")
	prints("OLD", -time.Hour)
	s := open(t, cfg)

	must(t, os.Remove(output))
	wantFailure(t, s.Create(t.Context(), "file", nil), store.ErrUnusable, "credential_process that failed")
	prints("RENEWED", time.Hour)
	must(t, s.Create(t.Context(), "file", nil))
	must(t, os.Remove(output))
	must(t, s.Create(t.Context(), "file", nil))
}
