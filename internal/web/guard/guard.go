// Package guard decides which requests the console answers, and how many at once.
package guard

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/reply"
)

// contentPolicy allows the console's own files, and pictures that a page carries.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"form-action 'self'; frame-ancestors 'none'; base-uri 'none'"

// SetHeaders tells browsers what no answer of the console needs.
func SetHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// SameOrigin refuses requests that another site's page makes to change something.
func SameOrigin(next http.Handler, refuse reply.ErrorWriter) http.Handler {
	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		refuse(w, r, reply.Refuse(http.StatusForbidden, "the request came from another site; open the console itself"))
	}))
	return protection.Handler(next)
}

// LoopbackNames refuses other Host names. Without a password, a site could otherwise
// point its own name at this machine, and pass for the console's origin.
func LoopbackNames(next http.Handler, refuse reply.ErrorWriter) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLoopback((&url.URL{Host: r.Host}).Hostname()) {
			refuse(w, r, reply.Refuse(http.StatusForbidden, "without a password the console answers only to localhost; use that name, or set %s", PasswordVariable))
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// CheckAddress returns an error if a console may not listen at host:port.
func CheckAddress(address, password string) error {
	switch host, _, err := net.SplitHostPort(address); {
	case err != nil:
		return problem.Invalid("listen", "%.80q is not a host and a port; write it as 127.0.0.1:8090", address)
	case password == "" && !isLoopback(host):
		return problem.Invalid("listen", "%s is open to other machines; set %s, or listen on 127.0.0.1", address, PasswordVariable)
	default:
		return nil
	}
}
