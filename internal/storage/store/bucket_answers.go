package store

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/minio/minio-go/v7"
)

// explainAnswer words an error that the server sent: what it means, the server's own
// words, and the cure.
func (b *bucket) explainAnswer(answer minio.ErrorResponse) error {
	said, status := b.quote(answer), answer.StatusCode
	is := func(codes ...string) bool { return slices.Contains(codes, answer.Code) }
	switch {
	case is("XMinioStorageFull", "XMinioAdminBucketQuotaExceeded", "QuotaExceeded", "NoSpaceLeftOnDevice", "InsufficientStorage"), status == http.StatusInsufficientStorage:
		return failure(ErrFull, "storage is full (%s); free some space or raise the quota", said)
	case is("RequestTimeTooSkewed"):
		return failure(nil, "the server's clock and this machine's differ too much (%s); set them right", said)
	case is("IncompleteBody"): // also MinIO's answer when its disk fills up
		return failure(nil, "the server did not take the whole file (%s); the connection broke, or its disk is full", said)
	case isTransient(answer):
		return failure(nil, "the server could not serve the request (%s)", said)
	case is("NoSuchBucket"):
		return failure(ErrUnusable, "the bucket %s does not exist (%s); create it, or check its name", b.name, said)
	case isExpiry(answer):
		if b.keys.renewal == "" {
			return failure(nil, "the role's keys have expired and are being renewed (%s)", said)
		}
		return failure(ErrUnusable, "the session has expired (%s); %s", said, b.keys.renewal)
	case is("InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "InvalidTokenId", "XAdminUserNotFound"), status == http.StatusUnauthorized:
		return failure(ErrUnusable, "the server refused the keys (%s); %s", said, b.keys.advice)
	case is("InvalidRegionName"):
		return failure(ErrUnusable, "the server knows no such region (%s); give one of its own in {s3-region}, which wins over AWS_REGION; on Cloudflare R2 that is auto", said)
	case is("AuthorizationHeaderMalformed", "InvalidRegion", "PermanentRedirect", "IllegalLocationConstraintException"), answer.Region != "" && status < http.StatusBadRequest:
		if region := oneLine(b.keys.redact(answer.Region)); region != "" {
			return failure(ErrUnusable, "the bucket is in region %s (%s); give that in {s3-region} or AWS_REGION, and use that region's {s3-endpoint}", region, said)
		}
		return failure(ErrUnusable, "the bucket may be in another region (%s); check {s3-region} or AWS_REGION, and {s3-endpoint}", said)
	case isAboutKMS(answer):
		return failure(ErrUnusable, "the bucket's encryption key cannot be used (%s); check that the KMS key is enabled, and allow kms:GenerateDataKey and kms:Decrypt on it", said)
	case is("InvalidObjectState"):
		return failure(ErrUnusable, "the file is archived (%s); restore it to a storage class that can be read at once", said)
	case status == http.StatusForbidden:
		return failure(ErrUnusable, "access is denied (%s); %s, and allow s3:GetObject, s3:PutObject and s3:ListBucket on the bucket", said, b.keys.advice)
	case status == http.StatusNotImplemented:
		return failure(ErrUnusable, "the server lacks a feature (%s); use a folder, or an S3 server that honours If-None-Match", said)
	case status == http.StatusBadRequest && strings.Contains(answer.Message, "HTTPS"):
		return failure(ErrUnusable, "the server expects TLS (%s); start {s3-endpoint} with https://", said)
	// The client makes the status its code when the body is no S3 error. MinIO's
	// console names the port itself.
	case strings.HasPrefix(answer.Code, strconv.Itoa(status)), status == http.StatusMethodNotAllowed, strings.Contains(answer.Message, "API port"):
		return failure(ErrUnusable, "the server does not answer as S3 does (%s); check that {s3-endpoint} is the port of its S3 API", said)
	default:
		return failure(ErrUnusable, "the server refused the request (%s); check the bucket's settings and policy", said)
	}
}

// isTransient reports whether the same request may succeed later.
func isTransient(answer minio.ErrorResponse) bool {
	switch answer.Code {
	case "BadDigest", "RequestTimeout", "SlowDown", "Throttling", "ThrottlingException", "KMS.ThrottlingException", "RequestLimitExceeded", "RequestThrottled":
		return true
	}
	const clientClosedRequest = 499 // from nginx and MinIO
	switch status := answer.StatusCode; status {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests, clientClosedRequest:
		return true
	default:
		return status < http.StatusMultipleChoices || status >= http.StatusInternalServerError && status != http.StatusNotImplemented
	}
}

func isExpiry(answer minio.ErrorResponse) bool {
	return slices.Contains([]string{"ExpiredToken", "ExpiredTokenException", "TokenRefreshRequired"}, answer.Code)
}

// isAboutKMS looks at the message too, since AWS sends a missing right to the key as
// a plain AccessDenied.
func isAboutKMS(answer minio.ErrorResponse) bool {
	return strings.HasPrefix(strings.ToLower(answer.Code), "kms") || strings.Contains(answer.Message, "kms:") || strings.Contains(answer.Message, "KMS")
}

// quote returns a server's error in a form that is safe to log.
func (b *bucket) quote(answer minio.ErrorResponse) string {
	text := answer.Code
	// A proxy's HTML says nothing useful.
	if answer.Message != "" && answer.Message != text && !strings.Contains(answer.Message, "</") {
		text += ": " + answer.Message
	}
	return oneLine(b.keys.redact(text))
}
