package deploy

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/internal/web/guard"
)

const (
	consolePassword = "open sesame"
	consolePolicy   = "deploy/s3-policy-console.json"
)

// call returns the status and body of a route such as "GET /api/v1/orders".
func call(t *testing.T, address, password, route, body string) string {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(t.Context(), method, "http://"+address+path, strings.NewReader(body))
	must(t, err)
	// As an ingress passes it on.
	request.Host = "tirada.example.com"
	request.Header.Set("Content-Type", "application/json")
	if password != "" {
		request.Header.Set("Authorization", "Bearer "+password)
	}
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(t, err)
	return fmt.Sprintf("%d %s", response.StatusCode, answer)
}

// orderThroughConsoles places an order at one address, and uses it at another.
func orderThroughConsoles(t *testing.T, process *rig.Process, first, second string) {
	t.Helper()
	want := func(start, got string) {
		t.Helper()
		if !strings.HasPrefix(got, start) {
			t.Fatalf("got %.300q, want %q", got, start)
		}
	}
	want("401", call(t, first, "", "GET /api/v1/orders", ""))
	want("200", call(t, first, "", "GET /metrics", ""))
	want("202", call(t, first, consolePassword, "POST /api/v1/orders", `{"kind":"bingo","order":"counter","options":{"series":2}}`))
	process.Await("show the order as complete", func() error {
		if got := call(t, second, consolePassword, "GET /api/v1/orders/counter", ""); !strings.Contains(got, `"complete"`) {
			return fmt.Errorf("got %s", got)
		}
		return nil
	})
	want("200 %PDF", call(t, second, consolePassword, "GET /api/v1/orders/counter/files/batch-000001.pdf", ""))
	want("200 PK", call(t, second, consolePassword, "GET /api/v1/orders/counter/exports/press", ""))
	want("202", call(t, second, consolePassword, "POST /api/v1/orders/counter/repeat", `{"order":"counter-2"}`))
	for _, route := range []string{"GET /api/v1/orders", "GET /operations"} {
		want("200", call(t, second, consolePassword, route, ""))
	}
}

// wantToWriteOnlyNights tries the keys among a console's variables.
func wantToWriteOnlyNights(t *testing.T, r *runner, env map[string]string) {
	t.Helper()
	for _, name := range []string{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AWS_REGION"} {
		t.Setenv(name, env[name])
	}
	s, err := store.Open(store.Config{Location: env["TIRADA_OUT"], S3: store.S3Options{Endpoint: r.relocate("", env["TIRADA_S3_ENDPOINT"])}})
	must(t, err)
	const night = "_nights/friday/000001.json"
	must(t, s.Create(t.Context(), night, []byte("7")))
	if read, err := s.Read(t.Context(), night); err != nil || string(read) != "7" {
		t.Errorf("a night was read back as %q, %v", read, err)
	}
	if listed, err := s.List(t.Context(), "_nights"); err != nil || len(listed) != 1 {
		t.Errorf("the nights are %v, %v", listed, err)
	}
	for _, key := range []store.Key{"spring/order.json", "_registries/hall/000000001.entry", "_states/spring/000001.json", "_nights.json", "spring/_nights/a"} {
		if err := s.Create(t.Context(), key, []byte("7")); !store.NeedsOperator(err) {
			t.Errorf("writing %s gave %v, want a refusal", key, err)
		}
	}
}

// The store takes its keys from the environment, so this test is not parallel.
func TestTheConsolesKeysWriteOnlyNights(t *testing.T) {
	t.Run("Kubernetes", func(t *testing.T) {
		c := newCluster(t)
		pod, _ := c.manifests.pod(t, console, 0)
		wantToWriteOnlyNights(t, c.runner, pod.env)
	})
	t.Run("Compose", func(t *testing.T) {
		runner, services := newRunner(t), loadCompose(t, "")
		runner.start(services["s3"].container(t, "s3")).Await("be healthy", services["s3"].health(runner, "s3"))
		runner.run(services["console-user"].container(t, "console-user"))
		// The second start has another key.
		services = loadCompose(t, "S3_CONSOLE_SECRET_KEY=a<b&c\n")
		runner.run(services["console-user"].container(t, "console-user"))
		wantToWriteOnlyNights(t, runner, services["console"].Environment)
	})
}

func TestComposeHasNoDefaultPasswordForTheConsole(t *testing.T) {
	t.Parallel()
	// The runner would move it to loopback, where it needs none.
	service := loadCompose(t, "")["console"]
	address := service.Command[slices.Index(service.Command, "--listen")+1]
	if guard.CheckAddress(address, service.Environment[guard.PasswordVariable]) == nil {
		t.Errorf("with no password in .env, the console would listen on %s", address)
	}
}
