package store_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// No test sets S3Options.IAM: that provider contacts a metadata service.

// wantRefusal checks that the probe and every call explain a wrong setting.
func wantRefusal(t *testing.T, cfg store.Config, class error, words ...string) {
	t.Helper()
	s := open(t, cfg)
	wantFailure(t, store.Probe(t.Context(), s), class, words...)
	_, err := s.Read(t.Context(), "order/order.json")
	wantFailure(t, err, class, words...)
	_, err = s.List(t.Context(), "order")
	wantFailure(t, err, class, words...)
}

func TestBucketExplainsWrongSettings(t *testing.T) {
	onEachServer(t, rig.S3Options{Region: "eu-south-2"}, func(t *testing.T, server *rig.S3) {
		for name, value := range map[string]string{"AWS_ACCESS_KEY_ID": "UNKNOWN", "AWS_SECRET_ACCESS_KEY": "mistaken"} {
			t.Run(name, func(t *testing.T) {
				cfg := configOf(t, server)
				t.Setenv(name, value)
				wantRefusal(t, cfg, store.ErrUnusable, "refused the keys", name)
				t.Setenv("AWS_REGION", "") // Then the first request is another.
				wantRefusal(t, cfg, store.ErrUnusable, name)
			})
		}
		t.Run("bucket", func(t *testing.T) {
			cfg := configOf(t, server)
			cfg.Location = "s3://absent/prefix"
			wantRefusal(t, cfg, store.ErrUnusable, "the bucket absent does not exist")
		})
		t.Run("scheme", func(t *testing.T) {
			cfg := configOf(t, server)
			cfg.S3.Endpoint = "https://" + server.Address
			wantRefusal(t, cfg, store.ErrUnusable, "does not speak TLS")
		})
		t.Run("region", func(t *testing.T) {
			cfg := configOf(t, server)
			t.Setenv("AWS_REGION", "us-west-2")
			wantRefusal(t, cfg, store.ErrUnusable, "--s3-region", server.Region)
			cfg.S3.Region = server.Region
			must(t, store.Probe(t.Context(), open(t, cfg)))
		})
		t.Run("keys that end in a newline", func(t *testing.T) {
			cfg := configOf(t, server)
			t.Setenv("AWS_SECRET_ACCESS_KEY", rig.S3SecretKey+"\n")
			must(t, store.Probe(t.Context(), open(t, cfg)))
		})
		t.Run("no region", func(t *testing.T) {
			cfg := configOf(t, server)
			t.Setenv("AWS_REGION", "")
			must(t, store.Probe(t.Context(), open(t, cfg)))
		})
	})
}

func TestBucketOverTLS(t *testing.T) {
	authority := rig.NewAuthority(t)
	onEachServer(t, rig.S3Options{TLS: authority}, func(t *testing.T, server *rig.S3) {
		cfg := configOf(t, server)
		wantRefusal(t, cfg, store.ErrUnusable, "certificate is not trusted", "--s3-ca")
		cfg.S3.CAFile = rig.NewAuthority(t).CertFile
		wantRefusal(t, cfg, store.ErrUnusable, "certificate is not trusted")

		cfg.S3.CAFile = authority.CertFile
		s := open(t, cfg)
		must(t, store.Probe(t.Context(), s))
		must(t, s.Create(t.Context(), "file", []byte("private")))
		wantFile(t, s, "file", []byte("private"))

		cfg.S3 = store.S3Options{Endpoint: "http://" + server.Address}
		if err := store.Probe(t.Context(), open(t, cfg)); err == nil || !strings.Contains(err.Error(), "https://") {
			t.Errorf("plain HTTP to a TLS port: got %v, want advice to use https://", err)
		}
	})
}

func TestBucketTakesASessionWithLeastPermissions(t *testing.T) {
	server := rig.StartS3(t, rig.S3Options{Program: rig.MinIO})
	cfg := configOf(t, server)
	cfg.Location += "/orders"
	startSession := func(actions string) {
		policy := `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":[` + actions + `],"Resource":["arn:aws:s3:::tirada","arn:aws:s3:::tirada/orders/*"]}]}`
		rig.Setenv(t, server.Session(t, policy))
	}

	startSession(`"s3:GetObject","s3:PutObject","s3:ListBucket"`)
	must(t, store.Probe(t.Context(), open(t, cfg)))
	wantOnlyProbeFiles(t, open(t, cfg))

	startSession(`"s3:GetObject","s3:ListBucket"`)
	wantOnlyProbeFiles(t, open(t, cfg))
	wantFailure(t, store.Probe(t.Context(), open(t, cfg)), store.ErrUnusable, "access is denied", "s3:PutObject")

	t.Setenv("AWS_SESSION_TOKEN", "stale")
	wantRefusal(t, cfg, store.ErrUnusable, "AWS_SESSION_TOKEN")
}

func TestBucketRidesOutAnOutage(t *testing.T) {
	server := rig.StartS3(t, rig.S3Options{Program: rig.MinIO})
	cfg := configOf(t, server)
	s := open(t, cfg)
	must(t, s.Create(t.Context(), "before", []byte("1")))

	server.Pause()
	impatient, err := store.OpenWithStallLimit(cfg, 100*time.Millisecond)
	must(t, err)
	_, err = impatient.Read(t.Context(), "before")
	wantFailure(t, err, temporary, "stopped answering", server.Endpoint)
	wantFailure(t, store.Probe(t.Context(), s), temporary, "gave no answer", "--s3-endpoint")

	server.Kill()
	wantRefusal(t, cfg, temporary, server.Endpoint, "that the server is running")

	server.Restart()
	must(t, s.Create(t.Context(), "after", []byte("2")))
	wantFile(t, s, "before", []byte("1"))
}

func TestBucketOnAFullDisk(t *testing.T) {
	// MinIO answers as it does to a broken connection.
	for program, class := range map[rig.S3Program]error{rig.MinIO: temporary, rig.Versitygw: store.ErrFull} {
		t.Run(string(program), func(t *testing.T) {
			disk := rig.NewDisk(t, 32<<20)
			server := rig.StartS3(t, rig.S3Options{Program: program, DataDir: disk.Dir})
			fillsAndRecovers(t, disk, open(t, configOf(t, server)), class)
		})
	}
}

func TestFolderOnAFullDisk(t *testing.T) {
	disk := rig.NewDisk(t, 4<<20)
	s := open(t, store.Config{Location: disk.Dir})
	fillsAndRecovers(t, disk, s, store.ErrFull)
	if leftovers, err := os.ReadDir(filepath.Join(disk.Dir, ".tirada-tmp")); err != nil || len(leftovers) > 0 {
		t.Errorf("temporary files: got %v (%v), want none", leftovers, err)
	}

	must(t, store.Probe(t.Context(), s))
	disk.Fill(0)
	wantFailure(t, store.Probe(t.Context(), s), store.ErrFull)
	wantFailure(t, s.Create(t.Context(), "order/small", []byte("2")), fs.ErrExist)
}

func fillsAndRecovers(t *testing.T, disk *rig.Disk, s store.Store, class error) {
	large := bytes.Repeat([]byte("pdf "), 256<<10)
	must(t, s.Create(t.Context(), "order/small", []byte("1")))

	disk.Fill(int64(len(large) / 2))
	wantFailure(t, s.Create(t.Context(), "order/large", large), class, "order/large", "is full")
	wantKeys(t, s, ".", "order/small")
	wantFile(t, s, "order/small", []byte("1"))

	disk.MakeRoom()
	must(t, s.Create(t.Context(), "order/large", large))
	wantFile(t, s, "order/large", large)
}
