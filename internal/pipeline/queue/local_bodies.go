package queue

import (
	"maps"
	"strings"
	"sync"

	"github.com/tirada/tirada/pkg/jobs"
)

// KeepBodiesLocal makes large jobs and results wait in this connection, while NATS
// carries only their names. It is for roles that all share the connection, and must
// be called before they start. Through NATS, a body is copied about eight times.
func (c *Conn) KeepBodiesLocal() { c.local.enabled = true }

// leastLocalBytes is where copying a body starts to cost more than sending its message.
const leastLocalBytes = 4 << 10

// localBodies stands in for the object store, and is safe for concurrent use. Nobody
// may change a body that it has held.
type localBodies struct {
	enabled bool

	mu     sync.Mutex
	bodies map[blobName]localBody
}

// A localBody is a message's bytes. A result's parts lie beside them, so that its
// files are not copied at all.
type localBody struct {
	data  []byte
	parts [][]byte
}

func (b localBody) size() int {
	size := len(b.data)
	for _, part := range b.parts {
		size += len(part)
	}
	return size
}

// keep returns a fresh name for a body, or reports false if that must go through NATS.
// Requests and replies do, since the collector serves them on a connection of its own.
func (l *localBodies) keep(owner jobs.Name, body localBody) (blobName, bool) {
	if !l.enabled || owner == controlOwner || body.size() < leastLocalBytes || body.size() > maxBlob {
		return "", false
	}
	name := freshBlobName(owner)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bodies == nil {
		l.bodies = map[blobName]localBody{}
	}
	l.bodies[name] = body
	return name, true
}

func (l *localBodies) find(name blobName) (body localBody, found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	body, found = l.bodies[name]
	return body, found
}

func (l *localBodies) remove(name blobName) (found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, found = l.bodies[name]
	delete(l.bodies, name)
	return found
}

func (l *localBodies) removeOrder(order jobs.Name) {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.bodies, func(name blobName, _ localBody) bool { return strings.HasPrefix(string(name), string(order)+"/") })
}
