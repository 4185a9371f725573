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

// maxQuote is how many characters of a server's own words reach a message.
const maxQuote = 200

// explain words a failed call as one line for the user, and gives it its class.
func (b *bucket) explain(ctx context.Context, verb string, key Key, err error) error {
	what := fmt.Sprintf("cannot %s %s at %s", verb, b.Locate(key), b.endpoint)
	if ctx.Err() != nil {
		return fmt.Errorf("%s: %w", what, ctx.Err())
	}
	if answer, ok := errors.AsType[minio.ErrorResponse](err); ok {
		err = b.explainAnswer(answer)
	} else {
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

func (b *bucket) explainAnswer(answer minio.ErrorResponse) error {
	code := oneLine(b.keys.redact(answer.Code))
	switch answer.Code {
	case "XMinioStorageFull", "XMinioAdminBucketQuotaExceeded", "QuotaExceeded", "NoSpaceLeftOnDevice", "InsufficientStorage":
		return failure(ErrFull, "storage is full (%s); free some space or raise the quota", code)
	case "NoSuchBucket":
		return failure(ErrUnusable, "the bucket %s does not exist; create it, or check its name", b.name)
	case "ExpiredToken", "ExpiredTokenException", "TokenRefreshRequired":
		if b.keys.iam {
			return failure(nil, "the role's keys have expired and are being renewed")
		}
		return failure(ErrUnusable, "the session has expired; set fresh keys and AWS_SESSION_TOKEN")
	case "InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "InvalidTokenId", "XAdminUserNotFound":
		return failure(ErrUnusable, "the server refused the keys (%s); %s", code, b.keys.advice())
	case "AccessDenied":
		return failure(ErrUnusable, "access is denied; %s, and allow s3:GetObject, s3:PutObject and s3:ListBucket on the bucket", b.keys.advice())
	case "AuthorizationHeaderMalformed", "InvalidRegion", "PermanentRedirect", "IllegalLocationConstraintException":
		return failure(ErrUnusable, "the server answered %s; check the bucket's region in {s3-region} or AWS_REGION, and the endpoint", b.quote(answer))
	case "RequestTimeTooSkewed":
		return failure(nil, "the server's clock and this machine's differ too much; set them right")
	case "IncompleteBody": // also MinIO's answer when its disk fills up
		return failure(nil, "the server did not take the whole file (%s); the connection broke, or its disk is full", code)
	case "BadDigest", "RequestTimeout", "SlowDown", "Throttling", "ThrottlingException", "RequestLimitExceeded", "RequestThrottled":
		return failure(nil, "the server answered %s", b.quote(answer))
	}

	const clientClosedRequest = 499 // from nginx and MinIO
	switch status := answer.StatusCode; {
	case status == http.StatusInsufficientStorage:
		return failure(ErrFull, "storage is full (%s); free some space or raise the quota", code)
	case status == http.StatusNotImplemented:
		return failure(ErrUnusable, "the server answered %s; use a folder, or an S3 server that honours If-None-Match", b.quote(answer))
	case status == http.StatusBadRequest && strings.Contains(answer.Message, "HTTPS"):
		return failure(ErrUnusable, "the server expects TLS; start {s3-endpoint} with https://")
	case status < http.StatusMultipleChoices, status >= http.StatusInternalServerError, status == clientClosedRequest,
		status == http.StatusRequestTimeout, status == http.StatusConflict, status == http.StatusTooManyRequests:
		return failure(nil, "the server answered %s", b.quote(answer))
	default:
		return failure(ErrUnusable, "the server answered %s; check that {s3-endpoint} is the port of its S3 API", b.quote(answer))
	}
}

// quote returns a server's error in a form that is safe to log.
func (b *bucket) quote(answer minio.ErrorResponse) string {
	text := answer.Code
	// A proxy's HTML says nothing useful, and a role's keys are not known here,
	// so they could not be taken out.
	if !b.keys.iam && answer.Message != "" && answer.Message != text && !strings.Contains(answer.Message, "</") {
		text += " (" + answer.Message + ")"
	}
	return oneLine(b.keys.redact(text))
}

func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > maxQuote {
		return string(line[:maxQuote]) + "…"
	}
	return string(line)
}
