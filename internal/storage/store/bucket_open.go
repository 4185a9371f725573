package store

import (
	"cmp"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"

	"github.com/tirada/tirada/internal/problem"
)

// requestTries gets past a connection that the server has just closed. Riding
// out an outage is the caller's job.
const requestTries = 2

const endpointExamples = "such as https://s3.eu-west-1.amazonaws.com for AWS, or http://localhost:9000"

// S3Options say how to reach an S3 server. Keys come from AWS_ACCESS_KEY_ID,
// AWS_SECRET_ACCESS_KEY and, if it is set, AWS_SESSION_TOKEN; or else from the
// profile that AWS_PROFILE names.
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
		Creds:      keys.cache,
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
