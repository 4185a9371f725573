package guard

import (
	"io"
	"net/http"
	"time"
)

// DropSilent ends a request whose client sends or takes nothing for some time, so that
// it cannot keep its turn for ever. One that moves may take as long as it needs.
func DropSilent(next http.Handler, silence time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d := deadlines{http.NewResponseController(w), silence}
		if r.ContentLength != 0 {
			// The server reads what a handler leaves of a body, and would wait for that for ever.
			_ = d.controller.SetReadDeadline(time.Now().Add(silence))
		}
		timed := *r
		timed.Body = timedBody{r.Body, d}
		next.ServeHTTP(timedWriter{w, d}, &timed)
	})
}

// Setting a deadline fails only if the connection is gone, which the next call finds.
type deadlines struct {
	controller *http.ResponseController
	silence    time.Duration
}

type timedBody struct {
	io.ReadCloser
	deadlines
}

func (b timedBody) Read(data []byte) (int, error) {
	_ = b.controller.SetReadDeadline(time.Now().Add(b.silence))
	n, err := b.ReadCloser.Read(data)
	if err == io.EOF {
		// The server goes on reading to notice a client that leaves, and would cancel a long audit.
		_ = b.controller.SetReadDeadline(time.Time{})
	}
	return n, err
}

type timedWriter struct {
	http.ResponseWriter
	deadlines
}

func (w timedWriter) Write(data []byte) (int, error) {
	_ = w.controller.SetWriteDeadline(time.Now().Add(w.silence))
	return w.ResponseWriter.Write(data)
}

// Unwrap is for [http.ResponseController].
func (w timedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
