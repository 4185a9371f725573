package store

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os/exec"
	"regexp"
	"strings"

	"github.com/minio/minio-go/v7/pkg/credentials"
)

const (
	profileFiles = "~/.aws/credentials and ~/.aws/config, or AWS_SHARED_CREDENTIALS_FILE and AWS_CONFIG_FILE"
	exportAdvice = `get keys from "aws configure export-credentials", into the environment or as another profile's credential_process`
)

// A profile gives the keys of one profile in AWS's shared files: those written
// there, or those that its credential_process prints.
type profile struct {
	credentials.FileAWSCredentials
	expires bool
}

// profileKeys reads a profile at once, so that a wrong one is told before any request.
func profileKeys(name string) (*keySource, error) {
	provider := &profile{FileAWSCredentials: credentials.FileAWSCredentials{Profile: name}}
	keys := newKeySource(provider, fmt.Sprintf("check the keys of AWS_PROFILE %q", name), fmt.Sprintf("renew the keys of AWS_PROFILE %q", name))
	_, err := keys.cache.GetWithContext(nil)
	return keys, err
}

// IsExpired keeps keys that have no end. The library would read them again for each request.
func (p *profile) IsExpired() bool { return p.expires && p.FileAWSCredentials.IsExpired() }

// RetrieveWithCredContext contacts no host. The library would ask AWS's SSO portal.
func (p *profile) RetrieveWithCredContext(*credentials.CredContext) (credentials.Value, error) {
	keys, err := p.FileAWSCredentials.RetrieveWithCredContext(&credentials.CredContext{Client: &http.Client{Transport: noNetwork{}}})
	if err != nil {
		return keys, failure(ErrUnusable, "AWS_PROFILE %q %s", p.Profile, explainProfile(err))
	}
	if keys.AccessKeyID == "" || keys.SecretAccessKey == "" {
		return keys, failure(ErrUnusable, "AWS_PROFILE %q holds no keys; add aws_access_key_id and aws_secret_access_key, or if it names a role, %s", p.Profile, exportAdvice)
	}
	p.expires = !keys.Expiration.IsZero()
	return keys, nil
}

// aboutSSO stops at a colon, after which a syntax error repeats the user's line.
var aboutSSO = regexp.MustCompile(`^(getting home dir|[^:]*(SSO |sso_))`)

// explainProfile tells the library's errors by their words, since most have no type.
// It does not quote a syntax error, which repeats a line that may hold a key.
func explainProfile(err error) string {
	text := err.Error()
	unreadable, isFileError := errors.AsType[*fs.PathError](err)
	switch {
	case errors.As(err, new(*exec.ExitError)), errors.As(err, new(*exec.Error)), isFileError && unreadable.Op == "fork/exec":
		return fmt.Sprintf("has a credential_process that failed (%s); run it by hand to see why", oneLine(text))
	case strings.HasPrefix(text, "invalid credential process"):
		return "has a credential_process with no arguments, which cannot be run; give it one"
	case strings.HasPrefix(text, "section "):
		return "names no profile; check " + profileFiles
	case aboutSSO.MatchString(text):
		return "signs in through SSO, which is not supported; " + exportAdvice
	case isFileError:
		return fmt.Sprintf("cannot be read (%s); check %s", oneLine(text), profileFiles)
	case strings.Contains(text, "partial static credentials"):
		return "has only one of aws_access_key_id and aws_secret_access_key; add the other"
	default:
		return "cannot be parsed; check what its credential_process prints, if it has one, and " + profileFiles
	}
}

// noNetwork is a transport that sends nothing.
type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) { return nil, errors.ErrUnsupported }
