package store

import (
	"cmp"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/tirada/tirada/internal/problem"
)

// requestTries gets past a connection that the server has just closed. Riding
// out an outage is the caller's job.
const requestTries = 2

const endpointExamples = "such as https://s3.eu-west-1.amazonaws.com for AWS, or http://localhost:9000"

// S3Options say how to reach an S3 server. Keys come from AWS_ACCESS_KEY_ID,
// AWS_SECRET_ACCESS_KEY and, if it is set, AWS_SESSION_TOKEN.
type S3Options struct {
	// Endpoint is the server's http:// or https:// URL. It has no default, so
	// that no host is contacted unless the user named it.
	Endpoint string
	// Region defaults to AWS_REGION, then to AWS_DEFAULT_REGION, and then to
	// what the endpoint's name or the server says.
	Region string
	// CAFile is a PEM file of authorities to trust besides the system's.
	CAFile string
	// IAM takes keys from the role of the pod, task or instance, and not from
	// the environment. That contacts AWS's token or metadata service.
	IAM bool
}

func openBucket(location string, options S3Options, stall time.Duration) (Store, error) {
	name, prefix, err := parseS3(location)
	if err != nil {
		return nil, err
	}
	if prefix != "" {
		prefix += "/"
	}
	if options.Endpoint == "" {
		return nil, problem.Errorf("%s needs a server; give {s3-endpoint}, %s", location, endpointExamples)
	}
	endpoint, err := parseEndpoint(options.Endpoint)
	if err != nil {
		return nil, err
	}
	secure := endpoint.Scheme == "https"
	transport, err := newTransport(secure, options.CAFile, stall)
	if err != nil {
		return nil, err
	}
	keys, err := findKeys(options.IAM)
	if err != nil {
		return nil, err
	}
	client, err := minio.New(endpoint.Host, &minio.Options{
		Creds:      keys.credentials(),
		Secure:     secure,
		Transport:  transport,
		Region:     cmp.Or(options.Region, os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")),
		MaxRetries: requestTries,
	})
	if err != nil {
		return nil, problem.Invalid("s3-endpoint", "{s3-endpoint} %s: %w", endpoint, err)
	}
	// The client would swap AWS's name for its dual-stack one, which private
	// endpoints and firewalls may not know.
	client.SetS3EnableDualstack(false)
	return &bucket{client: client, name: name, prefix: prefix, endpoint: endpoint.String(), keys: keys}, nil
}

// parseEndpoint never quotes its argument, which may hold a password.
func parseEndpoint(text string) (*url.URL, error) {
	if strings.Contains(text, "@") {
		return nil, problem.Invalid("s3-endpoint", "{s3-endpoint} must not hold credentials; put them in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	endpoint, err := url.Parse(strings.TrimSpace(text))
	if err != nil || endpoint.Hostname() == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, problem.Invalid("s3-endpoint", "{s3-endpoint} is not an http:// or https:// URL; give one %s", endpointExamples)
	}
	if strings.Trim(endpoint.Path, "/") != "" || endpoint.RawQuery != "" || endpoint.Fragment != "" {
		return nil, problem.Invalid("s3-endpoint", "{s3-endpoint} must end after the host and port; give the bucket and prefix as s3://bucket/prefix")
	}
	return &url.URL{Scheme: endpoint.Scheme, Host: endpoint.Host}, nil
}

// A keySource is one source of credentials, never a chain: a chain swallows
// errors and goes on anonymously.
type keySource struct {
	iam               bool
	id, secret, token string
}

func findKeys(iam bool) (keySource, error) {
	if iam {
		return keySource{iam: true}, nil
	}
	// A Kubernetes secret made with echo ends in a newline.
	get := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	keys := keySource{id: get("AWS_ACCESS_KEY_ID"), secret: get("AWS_SECRET_ACCESS_KEY"), token: get("AWS_SESSION_TOKEN")}
	if keys.id == "" || keys.secret == "" {
		return keySource{}, failure(ErrUnusable, "S3 needs keys; set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or give {s3-iam} to use an AWS role")
	}
	return keys, nil
}

func (k keySource) credentials() *credentials.Credentials {
	if k.iam {
		return credentials.NewIAM("")
	}
	return credentials.NewStaticV4(k.id, k.secret, k.token)
}

// advice says where to look when a server refuses the keys.
func (k keySource) advice() string {
	switch {
	case k.iam:
		return "check the IAM role"
	case k.token != "":
		return "check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN"
	default:
		return "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
	}
}

// redact removes the keys from a server's words, which may repeat the request.
func (k keySource) redact(text string) string {
	for _, secret := range []string{k.token, k.secret, k.id} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[redacted]")
		}
	}
	return text
}
