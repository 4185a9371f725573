package queue

import (
	"crypto/tls"
	"errors"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/tirada/tirada/internal/problem"
)

// errRefused means that NATS and this process do not accept each other's
// credentials or version, which waiting does not mend.
var errRefused = errors.New("connection refused for good")

// refusedError matches [errRefused] without repeating its words.
type refusedError struct{ error }

func (e refusedError) Unwrap() error      { return e.error }
func (refusedError) Is(target error) bool { return target == errRefused }

// explainConnect turns a failure to connect into its cause and what to do about it.
func explainConnect(cfg Config, err error) error {
	where := Redact(cfg.URL)
	switch {
	case isAuthorization(err):
		return refusedError{problem.Errorf("NATS at %s refused the credentials (%w); check the user and password, or {nats-creds}", where, err)}
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return refusedError{problem.Errorf("the certificate of NATS at %s is not trusted (%w); give its authority with {nats-ca}", where, err)}
	case strings.Contains(err.Error(), "remote error: tls:"):
		return refusedError{problem.Errorf("NATS at %s refused this client's certificate (%w); check {nats-cert} and {nats-key}", where, err)}
	case strings.Contains(err.Error(), "closed by remote after TLS handshake"):
		// The refusal can be lost as the server hangs up. A dying server looks the same, so this is not for good.
		return problem.Errorf("NATS at %s has probably refused this client's certificate (%w); check {nats-cert} and {nats-key}", where, err)
	case errors.Is(err, nats.ErrSecureConnWanted):
		return refusedError{problem.Errorf("NATS at %s does not offer TLS; switch it on there, or drop tls:// and {nats-ca}", where)}
	default:
		return problem.Errorf("cannot reach NATS at %s (%w); check {nats} and that the server runs", where, err)
	}
}

func isAuthorization(err error) bool {
	return errors.Is(err, nats.ErrAuthorization) || errors.Is(err, nats.ErrAuthExpired) ||
		errors.Is(err, nats.ErrAuthRevoked) || errors.Is(err, nats.ErrAccountAuthExpired)
}
