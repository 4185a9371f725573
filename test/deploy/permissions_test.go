package deploy

import (
	"bytes"
	"context"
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
	for name, c := range map[string]struct {
		config string
		flags  []string
		// otherForm matches the permissions for the form of acks that the server does not use.
		otherForm string
	}{
		"today's acks": {otherForm: `^\$JS\.(ACK|FC)\.\*`},
		"the coming acks, in a domain": {
			config: "feature_flags { js_ack_fc_v2: true }\njetstream { domain: hub }\n",
			flags:  []string{"--nats-domain", "hub"}, otherForm: `^\$JS\.(ACK|FC)\.[A-Z]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// With so small a limit, even requests and replies travel as blobs.
			nats := rig.StartNATS(t, "max_payload: 2048\ntrace: true\nmax_traced_msg_len: 1\n"+c.config+users(t))
			useEveryPermission(t, nats, c.flags, regexp.MustCompile(c.otherForm))
		})
	}
}

func useEveryPermission(t *testing.T, nats *rig.NATS, flags []string, exempt *regexp.Regexp) {
	startRole(t, nats, "collector", flags...)
	produce := func(args ...string) { startRole(t, nats, "producer", slices.Concat(args, flags)...).Succeed(waitLimit) }

	order := []string{"bingo", "--series", "30", "--batch", "20", "--order", "spring"}
	produce(append(order, "--detach")...)
	produce("cancel", "spring")
	produce("retry", "spring")
	returnAJob(t, nats)
	for _, role := range []string{"producer", "worker", "collector"} {
		moveABlobAsTheReleaseDoes(t, nats, role)
	}
	startRole(t, nats, "worker", flags...)
	produce(order...)
	for _, name := range []string{"first", "second", "third", "fourth"} {
		produce("levels", "--pack", temporaryFile(t, pack), "--order", name)
	}
	// Some permissions are used in the background, and so late or not every time: a
	// lease is renewed after a while, and nats.go deletes a blob's consumer when it likes.
	var unused []string
	for deadline := time.Now().Add(waitLimit); ; time.Sleep(250 * time.Millisecond) {
		produce("status")
		if unused = unusedPermissions(t, nats, exempt); len(unused) == 0 || time.Now().After(deadline) {
			break
		}
	}
	wantNoViolation(t, nats.Process)
	for _, permission := range unused {
		t.Errorf("%s, and never does", permission)
	}
}

// unusedPermissions describes those that the server's trace shows no use of.
func unusedPermissions(t *testing.T, nats *rig.NATS, exempt *regexp.Regexp) (unused []string) {
	t.Helper()
	options := &server.Options{}
	must(t, options.ProcessConfigString(users(t)))
	for _, user := range options.Users {
		var published []string
		trace := regexp.MustCompile(`"TIRADA/user:` + user.Username + `" - <<- \[H?PUB (\S+)`)
		for _, match := range trace.FindAllStringSubmatch(nats.Stderr(), -1) {
			published = append(published, strings.Replace(match[1], "$JS.hub.API.$KV.", "$KV.", 1), strings.Replace(match[1], "$JS.hub.", "$JS.", 1))
		}
		for _, allowed := range user.Permissions.Publish.Allow {
			used := slices.ContainsFunc(published, func(subject string) bool { return server.SubjectMatchesFilter(subject, allowed) })
			if !used && !exempt.MatchString(allowed) {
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

// moveABlobAsTheReleaseDoes uses one that is large enough for flow control to set in.
func moveABlobAsTheReleaseDoes(t *testing.T, nats *rig.NATS, role string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), waitLimit)
	defer cancel()
	js, err := jetstream.New(connectAs(t, nats, role))
	must(t, err)
	blobs, err := js.ObjectStore(ctx, "TIRADA_BLOBS")
	must(t, err)
	_, err = blobs.Put(ctx, jetstream.ObjectMeta{Name: role, Opts: &jetstream.ObjectMetaOptions{ChunkSize: 1900}}, bytes.NewReader(make([]byte, 2<<20)))
	must(t, err)
	_, err = blobs.GetBytes(ctx, role)
	must(t, err)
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
		{role: "worker", publish: "$JS.ACK.hub.hash.TIRADA_RESULTS.collector.1.1.1.1.0"},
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
