package store_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
)

const deniedByKMS = "User: arn:aws:sts::123456789012:assumed-role/print-shop-collector/1767225600123456789 is not authorized to perform: kms:GenerateDataKey " +
	"on resource: arn:aws:kms:eu-west-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab because no identity-based policy allows the kms:GenerateDataKey action"

func TestBucketKeepsTheServersWordsAndGivesTheCure(t *testing.T) {
	for _, answer := range []struct {
		status                int
		code, message, region string
		class                 error
		cure                  string
	}{
		{503, "SlowDown", "Reduce your request rate.", "", temporary, ""},
		{400, "KMS.ThrottlingException", "You have exceeded the rate at which you may call KMS.", "", temporary, ""},
		{403, "RequestTimeTooSkewed", "The difference is too large.", "", temporary, "clock"},
		{403, "QuotaExceeded", "The hard quota is reached.", "", store.ErrFull, "raise the quota"},
		{507, "Other", "No room.", "", store.ErrFull, "free some space"},
		{400, "ExpiredToken", "The provided token has expired.", "", store.ErrUnusable, "AWS_SESSION_TOKEN"},
		{401, "Unauthorized", "Bad token.", "", store.ErrUnusable, "check AWS_ACCESS_KEY_ID"},
		{403, "AccessDenied", "An explicit deny in a service control policy.", "", store.ErrUnusable, "s3:PutObject"},
		{403, "AllAccessDisabled", "All access to this object has been disabled.", "", store.ErrUnusable, "access is denied"},
		{403, "AccessDenied", deniedByKMS, "", store.ErrUnusable, "allow kms:GenerateDataKey and kms:Decrypt"},
		{400, "KMS.DisabledException", "The key is disabled.", "", store.ErrUnusable, "key is enabled"},
		{403, "InvalidObjectState", "Not valid for the object's storage class.", "", store.ErrUnusable, "restore it"},
		{301, "PermanentRedirect", "Use the specified endpoint.", "ap-south-1", store.ErrUnusable, "is in region ap-south-1"},
		{400, "AuthorizationHeaderMalformed", "The region is wrong.", "", store.ErrUnusable, "check --s3-region"},
		{400, "InvalidRegionName", "Must be one of: wnam, enam, auto", "", store.ErrUnusable, "R2 that is auto"},
		{501, "NotImplemented", "A header is not implemented.", "", store.ErrUnusable, "If-None-Match"},
		{405, "MethodNotAllowed", "Not here.", "", store.ErrUnusable, "--s3-endpoint is the port"},
		{400, "InvalidRequest", "This bucket needs a checksum.", "", store.ErrUnusable, "bucket's settings"},
	} {
		t.Run(answer.code, func(t *testing.T) {
			s := openMock(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("X-Amz-Bucket-Region", answer.region)
				answerWith(w, answer.status, answer.code, answer.message)
			}))
			wantFailure(t, s.Create(t.Context(), "file", nil), answer.class, answer.code+": "+answer.message, answer.cure)
		})
	}
}

func TestBucketBlamesTheEndpointForAnAnswerThatIsNotS3s(t *testing.T) {
	s := openMock(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "unknown route", http.StatusBadRequest) }))
	wantFailure(t, s.Create(t.Context(), "file", nil), store.ErrUnusable, "unknown route", "--s3-endpoint is the port")
}

func TestBucketQuotesOneShortLineWithNoKeys(t *testing.T) {
	token := strings.Repeat("IQoJb3JpZ2luX2VjEJr/+", 60)
	for message, want := range map[string]string{
		"Key " + rig.S3AccessKey + "\nfailed":            "Key [redacted] failed",
		"Cut " + token[:300] + "...":                     "Cut [redacted]...",
		"Query " + url.QueryEscape(token[:300]) + " bad": "Query [redacted] bad",
		strings.Repeat("long ", 1000):                    "…",
	} {
		cfg := serveMock(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprint(w, message)
		}))
		t.Setenv("AWS_SESSION_TOKEN", token)
		wantFailure(t, open(t, cfg).Create(t.Context(), "file", nil), store.ErrUnusable, want)
	}
}
