package store

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/minio/minio-go/v7/pkg/credentials"
)

// A keySource is one source of credentials, never a chain: a chain swallows
// errors and goes on anonymously. It remembers what it gave out, so that this can
// be taken out of messages.
type keySource struct {
	credentials.Provider
	// cache is what the client signs with. It asks this source when its keys expire.
	cache *credentials.Credentials
	// advice says where to look when a server refuses the keys.
	advice string
	// renewal says how to replace expired keys. It is empty if they renew themselves.
	renewal string

	mu sync.Mutex
	// A request signed with the previous keys may still be on its way.
	current, previous credentials.Value
}

func newKeySource(provider credentials.Provider, advice, renewal string) *keySource {
	k := &keySource{Provider: provider, advice: advice, renewal: renewal}
	k.cache = credentials.New(k)
	return k
}

// findKeys prefers keys in the environment to AWS_PROFILE, as AWS's own tools do.
func findKeys(iam bool) (*keySource, error) {
	// A Kubernetes secret made with echo ends in a newline.
	get := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	id, secret, token, profile := get("AWS_ACCESS_KEY_ID"), get("AWS_SECRET_ACCESS_KEY"), get("AWS_SESSION_TOKEN"), get("AWS_PROFILE")
	switch {
	case iam:
		return newKeySource(new(credentials.IAM), "check the IAM role", ""), nil
	case id != "" && secret != "":
		return staticKeys(credentials.Value{AccessKeyID: id, SecretAccessKey: secret, SessionToken: token, SignerType: credentials.SignatureV4}, profile), nil
	case id == "" && secret == "" && profile != "":
		return profileKeys(profile)
	case profile != "":
		return nil, failure(ErrUnusable, "only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY is set; set both, or neither to use AWS_PROFILE")
	default:
		return nil, failure(ErrUnusable, "S3 needs keys; set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, set AWS_PROFILE, or give {s3-iam} to use an AWS role")
	}
}

func staticKeys(keys credentials.Value, unusedProfile string) *keySource {
	advice := "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
	if keys.SessionToken != "" {
		advice = "check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN"
	}
	if unusedProfile != "" {
		advice += ", which win over AWS_PROFILE"
	}
	return newKeySource(&credentials.Static{Value: keys}, advice, "set fresh keys and AWS_SESSION_TOKEN")
}

// RetrieveWithCredContext is how the client gets the keys. Its errors are worded
// for the user.
func (k *keySource) RetrieveWithCredContext(cc *credentials.CredContext) (credentials.Value, error) {
	keys, err := k.Provider.RetrieveWithCredContext(cc)
	if err != nil {
		if !errors.As(err, new(*classedError)) {
			err = failure(nil, "cannot get keys (%s); %s", oneLine(k.redact(err.Error())), k.advice)
		}
		return keys, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if keys != k.current {
		k.current, k.previous = keys, k.current
	}
	return keys, nil
}

// knownBy is how much of a key gives it away where it is cut short or escaped.
const knownBy = 16

// redact removes the keys from a server's words, which may repeat the request.
func (k *keySource) redact(text string) string {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, keys := range []credentials.Value{k.current, k.previous} {
		for _, secret := range []string{keys.SessionToken, keys.SecretAccessKey, keys.AccessKeyID} {
			if secret != "" {
				text = strings.ReplaceAll(text, secret, "[redacted]")
			}
			if len(secret) > knownBy {
				start := regexp.QuoteMeta(strings.ToValidUTF8(secret[:knownBy], ""))
				text = regexp.MustCompile(start+`[\w+/=%-]*`).ReplaceAllLiteralString(text, "[redacted]")
			}
		}
	}
	return text
}
