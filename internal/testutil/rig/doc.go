// Package rig runs real processes for tests: the project's commands,
// nats-server and S3 servers.
//
// Everything listens on loopback, on ports reserved for the test, and is killed
// when the test ends; on Linux also when the test binary dies. The end of each
// process's output is logged if the test fails. Functions and methods fail the
// test when they cannot do their job, so call them from the test's goroutine.
//
//	queue, bucket := rig.StartNATS(t, ""), rig.StartS3(t, rig.S3Options{})
//	collector := rig.Start(t, rig.Cmd{
//		Path: rig.Command(t, "collector"),
//		Args: []string{"--nats", queue.URL, "--out", bucket.Location(), "--s3-endpoint", bucket.Endpoint},
//		Env:  bucket.Env(),
//	})
//	collector.Kill()
//	collector.Restart()
package rig
