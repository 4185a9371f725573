package rig

import (
	"os"
	"testing"

	"go.uber.org/goleak"
)

// Main is the body of a TestMain. It fails the run if a goroutine outlives the tests, but
// for those of idle HTTP connections, which clients keep on purpose.
func Main(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("net/http.(*persistConn).readLoop"), goleak.IgnoreAnyFunction("net/http.(*persistConn).writeLoop"))
}

// UseS3Keys gives the whole test binary the keys of the S3 servers. It is for a TestMain,
// since parallel tests cannot set variables.
func UseS3Keys() {
	for name, value := range map[string]string{"AWS_ACCESS_KEY_ID": S3AccessKey, "AWS_SECRET_ACCESS_KEY": S3SecretKey, "AWS_SESSION_TOKEN": ""} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
}
