package rig

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/tirada/tirada/internal/testutil"
)

// An S3Program is an S3 server that tests can run.
type S3Program string

// The S3 servers, by the names of their programs.
const (
	MinIO     S3Program = "minio"
	Versitygw S3Program = "versitygw"
)

// The keys of every test server. They are distinctive, so that a test can look
// for them in logs and files.
const (
	S3AccessKey = "TIRADATESTACCESSKEY"
	S3SecretKey = "tirada-test-secret-key"
)

// S3Options choose an S3 server. The zero value is versitygw over HTTP, which takes
// far less CPU than MinIO.
type S3Options struct {
	Program S3Program
	// TLS, if set, issues the server's certificate.
	TLS *Authority
	// DataDir defaults to a temporary folder.
	DataDir string
	// Region defaults to us-east-1.
	Region string
}

// An S3 is a running S3 server with one empty bucket. It keeps its port and its
// data across [Process.Restart].
type S3 struct {
	*Process
	// Address is host:port, and Endpoint the same as a URL.
	Address, Endpoint string
	Bucket, Region    string
}

// StartS3 starts an S3 server, or skips the test as [testutil.Program] does.
func StartS3(t testing.TB, options S3Options) *S3 {
	t.Helper()
	program := cmp.Or(options.Program, Versitygw)
	cmd := Cmd{Path: testutil.Program(t, string(program)), Dir: t.TempDir()}
	data := cmp.Or(options.DataDir, t.TempDir())

	s := &S3{Address: FreeAddress(t), Bucket: "tirada", Region: cmp.Or(options.Region, "us-east-1")}
	s.Endpoint = "http://" + s.Address
	var pair KeyPair
	if options.TLS != nil {
		s.Endpoint = "https://" + s.Address
		pair = options.TLS.Issue(t)
	}
	// Both servers take a folder at the top of their data for a bucket.
	must(t, os.Mkdir(filepath.Join(data, s.Bucket), 0o777))

	switch program {
	case MinIO:
		certs := t.TempDir()
		if options.TLS != nil {
			certs = filepath.Dir(pair.CertFile)
		}
		cmd.Args = []string{"server", "--quiet", "--address", s.Address, "--certs-dir", certs, data}
		cmd.Env = []string{
			"MINIO_ROOT_USER=" + S3AccessKey, "MINIO_ROOT_PASSWORD=" + S3SecretKey,
			"MINIO_UPDATE=off", "MINIO_BROWSER=off", "MINIO_CI_CD=on", "MINIO_SITE_REGION=" + s.Region, "HOME=" + cmd.Dir,
		}
		cmd.Ready = Answers(s.Endpoint+"/minio/health/cluster", options.TLS)
	case Versitygw:
		cmd.Args = []string{"--access", S3AccessKey, "--secret", S3SecretKey, "--region", s.Region, "--port", s.Address, "--health", "/health", "--quiet"}
		if options.TLS != nil {
			cmd.Args = append(cmd.Args, "--cert", pair.CertFile, "--key", pair.KeyFile)
		}
		cmd.Args = append(cmd.Args, "posix", data)
		cmd.Ready = Answers(s.Endpoint+"/health", options.TLS)
	}
	s.Process = Start(t, cmd)
	return s
}

// Location returns the bucket as an s3:// URL.
func (s *S3) Location() string { return "s3://" + s.Bucket }

// Env returns the server's keys and region for [Cmd.Env].
func (s *S3) Env() []string {
	return []string{
		"AWS_ACCESS_KEY_ID=" + S3AccessKey,
		"AWS_SECRET_ACCESS_KEY=" + S3SecretKey,
		"AWS_SESSION_TOKEN=",
		"AWS_REGION=" + s.Region,
	}
}

// Session returns, like [S3.Env], temporary keys that may do only what an IAM
// policy allows. Of the two servers, only MinIO gives them out.
func (s *S3) Session(t testing.TB, policy string) []string {
	t.Helper()
	session, err := credentials.NewSTSAssumeRole(s.Endpoint, credentials.STSAssumeRoleOptions{
		AccessKey: S3AccessKey, SecretKey: S3SecretKey, Location: s.Region, Policy: policy,
	})
	must(t, err)
	keys, err := session.GetWithContext(nil)
	must(t, err)
	return []string{
		"AWS_ACCESS_KEY_ID=" + keys.AccessKeyID,
		"AWS_SECRET_ACCESS_KEY=" + keys.SecretAccessKey,
		"AWS_SESSION_TOKEN=" + keys.SessionToken,
		"AWS_REGION=" + s.Region,
	}
}

// Setenv puts [S3.Env] in the environment of the test itself, which therefore
// cannot be parallel.
func (s *S3) Setenv(t testing.TB) {
	t.Helper()
	Setenv(t, s.Env())
}

// Setenv calls [testing.T.Setenv] for each NAME=value pair.
func Setenv(t testing.TB, env []string) {
	t.Helper()
	for _, pair := range env {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
}
