package console

import (
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/internal/web/guard"
)

const password = "correct horse"

// pageRoutes reads every route of the pages from their source, so that a new one is tested too.
func pageRoutes(t *testing.T) (routes []string) {
	source := os.DirFS(filepath.Join(rig.Root(t), "internal/web/ui"))
	files, err := fs.Glob(source, "*.go")
	must(t, err)
	for _, file := range files {
		code, err := fs.ReadFile(source, file)
		must(t, err)
		for _, route := range regexp.MustCompile(`[hH]andle\("((?:GET|POST) /[^"]*)"`).FindAllSubmatch(code, -1) {
			routes = append(routes, string(route[1]))
		}
	}
	return routes
}

// everyRoute returns those of the pages and the API, with "spring" for each name.
func everyRoute(t *testing.T, c *consoletest.Console) []string {
	routes := append(pageRoutes(t), c.Routes()...)
	if len(routes) < 30 {
		t.Fatalf("found only %v", routes)
	}
	for i, route := range routes {
		routes[i] = regexp.MustCompile(`\{[^$}]+\}`).ReplaceAllString(strings.TrimSuffix(route, "{$}"), "spring")
	}
	return routes
}

func withHeaders(request *http.Request, pairs ...string) *http.Request {
	for pair := range slices.Chunk(pairs, 2) {
		if request.Header.Set(pair[0], pair[1]); pair[1] == "" {
			request.Header.Del(pair[0])
		}
	}
	return request
}

func logIn(c *consoletest.Console, fields string, headers ...string) consoletest.Answer {
	request := withHeaders(c.NewRequest("POST /login", strings.NewReader(fields)), "Authorization", "", "Content-Type", "application/x-www-form-urlencoded")
	return c.Send(withHeaders(request, headers...))
}

func TestOnlyTheLoginItsFilesAndTheProbesAnswerWithoutThePassword(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{Password: password})
	c.Complete(`{"kind":"bingo","order":"spring","options":{"series":1}}`)
	anonymous := func(route string) consoletest.Answer {
		return c.Send(withHeaders(c.NewRequest(route, nil), "Authorization", "", "Cookie", "tirada_session=99999999999.00"))
	}
	others := []string{"GET /api/openapi.json", "GET /api/openapi.yaml", "GET /nothing", "GET /api/nothing", "GET /login/more", "DELETE /orders/spring"}
	for _, route := range append(everyRoute(t, c), others...) {
		answer := anonymous(route)
		isSentToLogin := answer.Status == http.StatusSeeOther && strings.HasPrefix(answer.Header.Get("Location"), "/login?")
		if isOpen := strings.HasSuffix(route, " /login") || route == "GET /static/"; !isOpen && !isSentToLogin && answer.Status != http.StatusUnauthorized {
			t.Errorf("%s answers %d", route, answer.Status)
		}
	}
	for _, path := range []string{"/login", "/static/console.css", "/static/console.js", "/healthz", "/readyz", "/metrics"} {
		if answer := anonymous("GET " + path); answer.Status != http.StatusOK || strings.Contains(string(answer.Body), "spring") {
			t.Errorf("%s answers %d, or names an order", path, answer.Status)
		}
	}
	for _, path := range []string{"/static/../orders", "/static/%2e%2e/templates/order.html", "/static/"} {
		if answer := anonymous("GET " + path); answer.Status == http.StatusOK {
			t.Errorf("%s answers", path)
		}
	}
}

func TestSessionsAndWrongPasswords(t *testing.T) {
	t.Parallel()
	c, changed := consoletest.Start(t, consoletest.Options{Password: password}), consoletest.Start(t, consoletest.Options{Password: "another"})
	for next, want := range map[string]string{"/orders?q=a": "/orders?q=a", "//elsewhere.example": "/", "/%5Celsewhere.example": "/", "https://elsewhere.example": "/"} {
		if got := logIn(c, "password=correct+horse&next="+next).Header.Get("Location"); got != want {
			t.Errorf("after a login for %s comes %q", next, got)
		}
	}
	cookie, err := http.ParseSetCookie(logIn(c, "password=correct+horse", "X-Forwarded-Proto", "https").Header.Get("Set-Cookie"))
	if must(t, err); !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || !cookie.Secure {
		t.Errorf("the cookie is %s", cookie)
	}
	statusWith := func(c *consoletest.Console, session string) int {
		return c.Send(withHeaders(c.NewRequest("GET /orders", nil), "Authorization", "", "Cookie", cookie.Name+"="+session)).Status
	}
	if own, extended, other := statusWith(c, cookie.Value), statusWith(c, "9"+cookie.Value), statusWith(changed, cookie.Value); own != 200 || extended != 303 || other != 303 {
		t.Errorf("the session gets %d, one with a later end %d, and one of another password %d", own, extended, other)
	}

	// The login and the API share one allowance.
	var statuses []int
	for range 6 {
		statuses = append(statuses, logIn(c, "password=guess").Status, c.Send(withHeaders(c.NewRequest("GET /api/openapi.json", nil), "Authorization", "Bearer guess")).Status)
	}
	if statuses[0] != 401 || statuses[9] != 401 || statuses[11] != 429 {
		t.Errorf("guesses get %v", statuses)
	}
	if own := statusWith(c, cookie.Value); own != http.StatusOK {
		t.Errorf("meanwhile a session gets %d", own)
	}
}

func TestWithoutAPasswordOnlyThisMachineIsServed(t *testing.T) {
	t.Parallel()
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		refused := rig.Start(t, rig.Cmd{Path: rig.Command(t, "console"), Args: []string{"--listen", address}})
		if code := refused.Wait(waitLimit); code != 2 || !strings.Contains(refused.Stderr(), guard.PasswordVariable) {
			t.Errorf("--listen %s exits with %d: %s", address, code, refused.Stderr())
		}
	}
	c := consoletest.Start(t, consoletest.Options{})
	for host, want := range map[string]int{"localhost:8090": 200, "[::1]:8090": 200, "127.0.0.1": 200, "shop.example": 403, "127.0.0.1.shop.example:8090": 403, "localhost.shop.example": 403} {
		for _, route := range []string{"GET /orders", "GET /api/v1/orders"} {
			request := c.NewRequest(route, nil)
			if request.Host = host; c.Send(request).Status != want {
				t.Errorf("%s with the Host %s does not get %d", route, host, want)
			}
		}
	}
}

func TestEveryRouteHasItsPolicyAndRefusesOtherSites(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	for _, route := range everyRoute(t, c) {
		for _, foreign := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Origin", "http://shop.example"}} {
			answer := c.Send(withHeaders(c.NewRequest(route, nil), foreign...))
			if strings.HasPrefix(route, "POST") != (answer.Status == http.StatusForbidden) {
				t.Errorf("%s with %v answers %d", route, foreign, answer.Status)
			}
			policy := answer.Header.Get("Content-Security-Policy")
			if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || answer.Header.Get("X-Content-Type-Options") != "nosniff" {
				t.Errorf("%s has the headers %v", route, answer.Header)
			}
		}
	}
}

// blanks is an endless body.
type blanks struct{}

func (blanks) Read(data []byte) (int, error) {
	for i := range data {
		data[i] = ' '
	}
	return len(data), nil
}

func TestRequestsPastALimitAreRefused(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	// The client waits to be told to go on, so a refusal by length needs no body.
	for _, route := range everyRoute(t, c) {
		if strings.HasPrefix(route, "POST") {
			request := withHeaders(c.NewRequest(route, blanks{}), "Expect", "100-continue")
			if request.ContentLength = guard.MaxUpload + 1; c.Send(request).Status != http.StatusRequestEntityTooLarge {
				t.Errorf("%s takes too large a body", route)
			}
		}
	}
	for route, contentType := range map[string]string{"POST /login": "application/x-www-form-urlencoded", "POST /api/v1/orders/spring/claims": "application/json"} {
		request := withHeaders(c.NewRequest(route, io.LimitReader(blanks{}, guard.MaxBody+100)), "Content-Type", contentType)
		if c.Send(request).Status != http.StatusRequestEntityTooLarge {
			t.Errorf("%s takes too large a body of unknown length", route)
		}
	}
	if answer := upload(t, c, "POST /api/v1/orders", slices.Repeat([]string{"title=a"}, app.MaxValues+1)...); answer.Status != http.StatusRequestEntityTooLarge {
		t.Errorf("too many fields get %d", answer.Status)
	}

	// Two uploads of unknown length take all the room, until they end.
	var unfinished []io.Closer
	for range 2 {
		body, more := io.Pipe()
		unfinished = append(unfinished, more)
		go func() {
			if response, err := http.DefaultClient.Do(c.NewRequest("POST /api/v1/previews", body)); err == nil {
				_ = response.Body.Close()
			}
		}()
	}
	const order = `{"kind":"bingo","options":{"series":1}}`
	testutil.Eventually(t, "a preview to be refused", func() bool {
		answer := c.Call("POST /previews", order)
		return answer.Status == http.StatusTooManyRequests && answer.Header.Get("Retry-After") != ""
	})
	if answer := c.Page("/orders"); answer.Status != http.StatusOK {
		t.Errorf("meanwhile the list gets %d", answer.Status)
	}
	for _, upload := range unfinished {
		must(t, upload.Close())
	}
	c.Complete(order)
}
