package deploy

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	client "github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// users returns users.conf with each role's name as its password.
func users(t *testing.T) string {
	t.Helper()
	return strings.NewReplacer("$PRODUCER_PASSWORD", "producer", "$WORKER_PASSWORD", "worker", "$COLLECTOR_PASSWORD", "collector").
		Replace(source(t, "deploy/k8s/base/users.conf"))
}

func startRole(t *testing.T, queue *rig.NATS, role string, args ...string) *rig.Process {
	t.Helper()
	return rig.Start(t, rig.Cmd{
		Path: rig.Command(t, role), Args: args,
		Env: []string{"TIRADA_NATS=" + queue.URL, "TIRADA_NATS_USER=" + role, "TIRADA_NATS_PASSWORD=" + role},
	})
}

// Every command works under the permissions, and every permission gets used.
func TestPermissionsAreEnoughAndNoMore(t *testing.T) {
	t.Parallel()
	// With so small a limit, even requests and replies travel as blobs.
	nats := rig.StartNATS(t, "max_payload: 2048\ntrace: true\nmax_traced_msg_len: 1\n"+users(t))
	startRole(t, nats, "collector")
	produce := func(args ...string) { startRole(t, nats, "producer", args...).Succeed(waitLimit) }

	order := []string{"bingo", "--series", "30", "--batch", "20", "--order", "spring"}
	produce(append(order, "--detach")...)
	produce("cancel", "spring")
	produce("retry", "spring")
	returnAJob(t, nats)
	startRole(t, nats, "worker")
	produce(order...)
	for _, name := range []string{"first", "second", "third", "fourth"} {
		produce("levels", "--pack", temporaryFile(t, pack), "--order", name)
	}
	// Some permissions are used in the background, and so late or not every time: a
	// lease is renewed after a while, and a producer may exit before nats.go has
	// deleted the consumer that read its reply.
	var unused []string
	for deadline := time.Now().Add(waitLimit); ; time.Sleep(250 * time.Millisecond) {
		produce("status")
		if unused = unusedPermissions(t, nats); len(unused) == 0 || time.Now().After(deadline) {
			break
		}
	}
	wantNoViolation(t, nats.Process)
	for _, permission := range unused {
		t.Errorf("%s, and never does", permission)
	}
}

// unusedPermissions describes those that the server's trace shows no use of.
func unusedPermissions(t *testing.T, nats *rig.NATS) (unused []string) {
	t.Helper()
	options := &server.Options{}
	must(t, options.ProcessConfigString(users(t)))
	for _, user := range options.Users {
		var published []string
		trace := regexp.MustCompile(`"TIRADA/user:` + user.Username + `" - <<- \[H?PUB (\S+)`)
		for _, match := range trace.FindAllStringSubmatch(nats.Stderr(), -1) {
			published = append(published, match[1])
		}
		for _, allowed := range user.Permissions.Publish.Allow {
			used := slices.ContainsFunc(published, func(subject string) bool { return server.SubjectMatchesFilter(subject, allowed) })
			// Flow control sets in only when a reader falls megabytes behind.
			if !used && !strings.HasPrefix(allowed, "$JS.FC.") {
				unused = append(unused, user.Username+" may publish to "+allowed)
			}
		}
	}
	return unused
}

// pack is one level, padded past the size of a message.
var pack = `{"level":1,"tiles":[[0,0,0,1],[4,0,0,1]],"note":"` + strings.Repeat("x", 2048) + `"}` + "\n"

func connectAs(t *testing.T, nats *rig.NATS, role string) *client.Conn {
	t.Helper()
	conn, err := client.Connect(nats.URL, client.UserInfo(role, role), client.CustomInboxPrefix("_INBOX."+role),
		client.ErrorHandler(func(*client.Conn, *client.Subscription, error) {}))
	must(t, err)
	t.Cleanup(conn.Close)
	return conn
}

// returnAJob does as a worker that fails, so that the next one counts attempts.
func returnAJob(t *testing.T, nats *rig.NATS) {
	t.Helper()
	js, err := jetstream.New(connectAs(t, nats, "worker"))
	must(t, err)
	lane, err := js.Consumer(t.Context(), queue.JobStream, string(queue.Express))
	must(t, err)
	job, err := lane.Next(jetstream.FetchMaxWait(time.Minute))
	must(t, err)
	must(t, job.Nak())
}

func TestPermissionsKeepTheRolesApart(t *testing.T) {
	t.Parallel()
	nats := rig.StartNATS(t, users(t))
	if _, err := client.Connect(nats.URL); err == nil {
		t.Error("NATS lets in a client with no user")
	}
	for _, denied := range []struct{ role, publish, subscribe string }{
		{role: "producer", publish: "tirada.jobs.bulk.x"},
		{role: "producer", publish: "tirada.results.x"},
		{role: "producer", subscribe: "tirada.control"},
		{role: "worker", publish: "tirada.control"},
		{role: "worker", publish: "tirada.jobs.bulk.x"},
		{role: "worker", publish: "$JS.API.STREAM.PURGE.TIRADA_JOBS"},
		{role: "worker", publish: "$KV.TIRADA_LEASE.collector"},
		{role: "worker", subscribe: "_INBOX.collector.>"},
		{role: "collector", publish: "$JS.API.STREAM.DELETE.TIRADA_JOBS"},
	} {
		conn := connectAs(t, nats, denied.role)
		if denied.publish != "" {
			must(t, conn.Publish(denied.publish, nil))
		} else {
			_, err := conn.SubscribeSync(denied.subscribe)
			must(t, err)
		}
		if must(t, conn.Flush()); conn.LastError() == nil {
			t.Errorf("NATS allows %+v", denied)
		}
	}
}
