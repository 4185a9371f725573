package store

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"unicode"

	"github.com/minio/minio-go/v7"
)

// maxQuote is how many characters of a server's own words reach a message. AWS
// names the missing right after two long ARNs.
const maxQuote = 500

// explain words a failed call as one line for the user, and gives it its class.
func (b *bucket) explain(ctx context.Context, verb string, key Key, err error) error {
	what := fmt.Sprintf("cannot %s %s at %s", verb, b.Locate(key), b.endpoint)
	if ctx.Err() != nil {
		return fmt.Errorf("%s: %w", what, ctx.Err())
	}
	if answer, ok := errors.AsType[minio.ErrorResponse](err); ok {
		if isExpiry(answer) {
			// A profile or a role may have newer keys by the next try.
			b.keys.cache.Expire()
		}
		err = b.explainAnswer(answer)
	} else if !errors.As(err, new(*classedError)) { // A key source words its own errors.
		err = b.explainConnection(err)
	}
	return fmt.Errorf("%s: %w", what, err)
}

func (b *bucket) explainConnection(err error) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return failure(ErrUnusable, "the server's certificate is not trusted (%s); check the host's name, or give its authority in {s3-ca}", oneLine(untrusted.Err.Error()))
	}
	switch {
	case errors.Is(err, http.ErrSchemeMismatch):
		return failure(ErrUnusable, "the server does not speak TLS; start {s3-endpoint} with http://")
	case errors.Is(err, os.ErrDeadlineExceeded):
		return failure(nil, "the server stopped answering")
	case strings.HasPrefix(b.endpoint, "http:") && !isDial(err):
		// Many servers that expect TLS hang up without a word.
		return failure(nil, "%s; check that the server is running, and start {s3-endpoint} with https:// if it uses TLS", oneLine(err.Error()))
	default:
		return failure(nil, "%s; check {s3-endpoint} and that the server is running", oneLine(err.Error()))
	}
}

func isDial(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && failed.Op == "dial"
}

// isHangUp reports whether the server was reached, and then broke the connection.
func isHangUp(err error) bool {
	return errors.As(err, new(*url.Error)) && !isDial(err) && !errors.Is(err, os.ErrDeadlineExceeded)
}

func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > maxQuote {
		return string(line[:maxQuote]) + "…"
	}
	return string(line)
}
