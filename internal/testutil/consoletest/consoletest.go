// Package consoletest runs the real console, and calls its API as a client would. Every
// answer must match the console's own OpenAPI document, or the test fails.
package consoletest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// Options say how to start a console. With none it runs alone on a new folder.
type Options struct {
	Out, Password string
	Args, Env     []string
}

// A Console is a running process. It keeps its address when it is restarted.
type Console struct {
	*rig.Process
	URL, Out string

	t        testing.TB
	password string
	document func() *document
}

// Start returns a console that answers.
func Start(t testing.TB, options Options) *Console {
	t.Helper()
	address := rig.FreeAddress(t)
	c := &Console{URL: "http://" + address, Out: options.Out, t: t, password: options.Password}
	if c.Out == "" {
		c.Out = t.TempDir()
	}
	c.Process = rig.Start(t, rig.Cmd{
		Path: rig.Command(t, "console"), Args: slices.Concat([]string{"--listen", address, "--out", c.Out}, options.Args),
		Env: append([]string{"TIRADA_CONSOLE_PASSWORD=" + options.Password}, options.Env...), Ready: rig.Answers(c.URL+"/healthz", nil),
	})
	c.document = sync.OnceValue(func() *document { return readDocument(t, c.Send(c.NewRequest("GET /api/openapi.json", nil)).Body) })
	return c
}

// An Answer is a response that has been read.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
}

// NewRequest returns a request with the password, for a route such as "GET /orders".
func (c *Console) NewRequest(route string, body io.Reader) *http.Request {
	c.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, body)
	must(c.t, err)
	if c.password != "" {
		request.Header.Set("Authorization", "Bearer "+c.password)
	}
	return request
}

var client = &http.Client{
	Transport: &http.Transport{MaxIdleConnsPerHost: 100, ExpectContinueTimeout: time.Minute}, Timeout: 5 * time.Minute,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Send sends any request, and follows no redirect.
func (c *Console) Send(request *http.Request) Answer {
	c.t.Helper()
	response, err := client.Do(request)
	must(c.t, err)
	defer response.Body.Close()
	answer := Answer{Status: response.StatusCode, Header: response.Header}
	answer.Body, err = io.ReadAll(response.Body)
	must(c.t, err)
	if strings.HasPrefix(request.URL.Path, "/api/v1/") {
		if err := c.document().check(request, answer); err != nil {
			c.t.Errorf("%s %s: the answer does not match the OpenAPI document: %v\n%.1000s", request.Method, request.URL.Path, err, answer.Body)
		}
	}
	return answer
}

// Page returns the answer to a GET of any path.
func (c *Console) Page(path string) Answer {
	c.t.Helper()
	return c.Send(c.NewRequest("GET "+path, nil))
}

// Call sends JSON, or nothing, to a route under /api/v1, as in "POST /orders". A body
// that is accepted must match the document too.
func (c *Console) Call(route, body string) Answer {
	c.t.Helper()
	request := c.NewRequest(strings.Replace(route, " ", " /api/v1", 1), strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	answer := c.Send(request)
	if body != "" && answer.Status < http.StatusBadRequest {
		if err := c.document().checkRequest(request, []byte(body)); err != nil {
			c.t.Errorf("%s: the OpenAPI document refuses a request that was accepted: %v", route, err)
		}
	}
	return answer
}

// Decode returns the JSON of an answer, which must have the given status.
func Decode[T any](t testing.TB, answer Answer, status int) (value T) {
	t.Helper()
	if answer.Status != status {
		t.Fatalf("got status %d, want %d: %.1000s", answer.Status, status, answer.Body)
	}
	must(t, json.NewDecoder(bytes.NewReader(answer.Body)).Decode(&value))
	return value
}

// Complete places an order that is given as JSON, and waits until it is complete.
func (c *Console) Complete(order string) wire.Status {
	c.t.Helper()
	return c.AwaitState(Decode[wire.Status](c.t, c.Call("POST /orders", order), http.StatusAccepted).Order, orders.Complete)
}

// AwaitState waits until an order no longer runs, and demands that it ends so.
func (c *Console) AwaitState(name jobs.Name, want orders.State) (status wire.Status) {
	c.t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if status = Decode[wire.Status](c.t, c.Call("GET /orders/"+string(name), ""), http.StatusOK); status.State != orders.Running {
			break
		}
	}
	if status.State != want {
		c.t.Fatalf("order %s is not %s: %+v", name, want, status)
	}
	return status
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
