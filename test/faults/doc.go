// Package faults runs the real programs against a real nats-server and S3 server,
// and breaks each of them while orders are under way.
//
// A round injects every fault once, in an order and with pauses drawn from the
// round's number. One round runs by default. For more:
//
//	go test ./test/faults -run Rounds -rounds 100 -parallel 4 -timeout 0
package faults
