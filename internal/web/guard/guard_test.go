package guard

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tirada/tirada/internal/web/reply"
)

func TestWrongPasswordsAreLimitedForEachNetwork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var f failures
		for i := range failureBurst {
			if !f.attempt(fmt.Sprintf("[2001:db8::%d]:1", i), false) {
				t.Fatalf("guess %d was refused", i+1)
			}
		}
		if f.attempt("[2001:db8::ffff]:2", false) || f.attempt("[2001:db8::1]:1", true) {
			t.Error("the network may go on trying")
		}
		if !f.attempt("[2001:db8:0:1::1]:1", true) || !f.attempt("192.0.2.1:1", false) {
			t.Error("another network is refused")
		}
		time.Sleep(failurePause)
		if !f.attempt("[2001:db8::1]:1", true) || !f.attempt("[2001:db8::1]:1", false) || f.attempt("[2001:db8::1]:1", false) {
			t.Error("a pause does not give exactly one more guess")
		}

		allowed := 0
		for i := range maxAddresses + 100 {
			if f.attempt(fmt.Sprintf("10.0.%d.%d:1", i/256, i%256), false) {
				allowed++
			}
		}
		if len(f.byNetwork) > maxAddresses+1 || allowed > maxAddresses+failureBurst {
			t.Errorf("%d addresses are held, and %d got a guess", len(f.byNetwork), allowed)
		}
	})
}

func TestASessionEnds(t *testing.T) {
	p := &Password{sessionKey: []byte("key")}
	for age, want := range map[time.Duration]bool{-time.Minute: false, time.Hour: true} {
		if end := strconv.FormatInt(time.Now().Add(age).Unix(), 10); p.isSession(end+"."+p.sign(end)) != want {
			t.Errorf("a session that ends in %v is not %v", age, want)
		}
	}
}

func TestEachLoadHasItsLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := NewLimits()
		for load, want := range map[Load]int{Upload: 8, Work: maxWork, Download: maxDownloads, Brief: maxBrief} {
			admit := func() (func(), error) {
				return limits.Admit(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil), load)
			}
			var done func()
			for i := range want {
				var err error
				if done, err = admit(); err != nil {
					t.Fatalf("load %d: request %d: %v", load, i+1, err)
				}
			}
			if _, err := admit(); err == nil || reply.Status(t.Context(), err) != http.StatusTooManyRequests {
				t.Errorf("load %d: one too many gets %v", load, err)
			}
			time.AfterFunc(turnLimit/2, done)
			if _, err := admit(); err != nil {
				t.Errorf("load %d: one whose turn comes soon gets %v", load, err)
			}
		}
	})
}

func TestASilentClientIsDroppedAndLongWorkIsNot(t *testing.T) {
	const silence = 100 * time.Millisecond
	ended := make(chan error, 1)
	server := httptest.NewServer(DropSilent(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var err error
		if r.URL.Path != "/unread" {
			_, err = io.Copy(io.Discard, r.Body)
		}
		for r.URL.Path != "/" && err == nil {
			_, err = w.Write(make([]byte, 1<<16))
		}
		if err == nil {
			time.Sleep(3 * silence)
			err = r.Context().Err()
		}
		ended <- err
	}), silence))
	defer server.Close()
	stalled, more := io.Pipe()
	defer more.Close()
	unread, never := io.Pipe()
	defer never.Close()
	for _, test := range []struct {
		path string
		body io.Reader
		want error
	}{{"/", strings.NewReader("all"), nil}, {"/", nil, nil}, {"/", stalled, os.ErrDeadlineExceeded}, {"/endless", nil, os.ErrDeadlineExceeded}, {"/unread", unread, os.ErrDeadlineExceeded}} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL+test.path, test.body)
		go func() {
			if response, err := server.Client().Do(request); err == nil {
				<-t.Context().Done()
				_ = response.Body.Close()
			}
		}()
		if err := <-ended; !errors.Is(err, test.want) {
			t.Errorf("%+v ends with %v", test, err)
		}
	}
}
