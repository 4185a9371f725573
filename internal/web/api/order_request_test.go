package api

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/web/reply"
)

func FuzzOrderRequest(f *testing.F) {
	f.Add(false, `{"kind":"bingo","order":"a","options":{"series":5,"colours":["red"],"barcode":true},"files":{"a.txt":"cat"}}`)
	f.Add(false, `{"options":{"a":[[]],"b":null,"a":{}}}`)
	f.Add(true, "--b\r\nContent-Disposition: form-data; name=\"logo\"; filename=\"..\\..\"\r\n\r\nx\r\n--b\r\nContent-Disposition: form-data; name=\"options\"\r\n\r\n{\"on\":[]}\r\n--b--")
	f.Fuzz(func(t *testing.T, isForm bool, body string) {
		in := orderRequest{httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(body))}
		if isForm {
			in.http.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		}
		request, err := in.read()
		if err != nil && reply.Status(t.Context(), err) >= http.StatusInternalServerError {
			t.Fatalf("%v is not the request's fault", err)
		}
		for name := range request.Files {
			if info, err := fs.Stat(request.Files, name); err != nil || info.IsDir() {
				t.Fatalf("the file %q cannot be opened: %v", name, err)
			}
		}
	})
}
