package queue

import (
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/tirada/tirada/internal/problem"
)

// Config says how to reach NATS.
type Config struct {
	// URL may list several servers, with commas between them.
	URL            string
	User, Password string
	// CredentialsFile holds a user's JWT and key.
	CredentialsFile string
	// CAFile holds the authority of the server's certificate, in PEM.
	CAFile string
	// CertFile and KeyFile are this client's, for mutual TLS.
	CertFile, KeyFile string
	// Domain is the JetStream domain of the streams, which a client of a leaf node needs.
	Domain string
	// Client is the role's name, which monitoring shows and inboxes start with.
	Client string
}

func (cfg Config) options() ([]nats.Option, error) {
	if err := checkURLs(cfg.URL); err != nil {
		return nil, err
	}
	if (cfg.CertFile == "") != (cfg.KeyFile == "") {
		return nil, problem.Invalid("nats-cert", "{nats-cert} and {nats-key} go together; give both")
	}
	if strings.ContainsAny(cfg.Domain, ".*> \t\r\n") {
		return nil, problem.Invalid("nats-domain", "{nats-domain} %q is not a domain; give the one word of the hub's jetstream.domain", cfg.Domain)
	}
	// Replies come under a prefix of the client's name, so that permissions can
	// keep one role from reading another's.
	options := []nats.Option{nats.Name("tirada " + cfg.Client), nats.CustomInboxPrefix("_INBOX." + cfg.Client)}
	if cfg.User != "" || cfg.Password != "" {
		options = append(options, nats.UserInfo(cfg.User, cfg.Password))
	}
	for _, file := range []struct {
		name   problem.Option
		path   string
		option nats.Option
	}{
		{"nats-creds", cfg.CredentialsFile, nats.UserCredentials(cfg.CredentialsFile)},
		{"nats-ca", cfg.CAFile, nats.RootCAs(cfg.CAFile)},
		{"nats-cert", cfg.CertFile, nats.ClientCert(cfg.CertFile, cfg.KeyFile)},
	} {
		if file.path == "" {
			continue
		}
		// Tried now, so that a bad file is not taken for an outage.
		_, err := os.Stat(file.path)
		if err == nil {
			err = file.option(&nats.Options{})
		}
		if err != nil {
			return nil, problem.In(file.name, err)
		}
		options = append(options, file.option)
	}
	return options, nil
}

// checkURLs exists because the client's own errors quote the URL, password and
// all, and because it takes an empty one for localhost.
func checkURLs(list string) error {
	for server := range strings.SplitSeq(list, ",") {
		if server = strings.TrimSpace(server); !strings.Contains(server, "://") {
			server = "nats://" + server
		}
		parsed, err := url.Parse(server)
		if err != nil || parsed.Hostname() == "" || parsed.Path+parsed.RawQuery+parsed.Fragment != "" && parsed.User == nil && strings.Contains(server, "@") ||
			!slices.Contains([]string{"nats", "tls", "ws", "wss"}, parsed.Scheme) {
			return problem.Invalid("nats", "{nats} %q is not a NATS URL; write it as nats://host:4222, with any password in TIRADA_NATS_PASSWORD", Redact(list))
		}
	}
	return nil
}

// userInfo is greedy, since a password may hold any character. In a list it hides
// the servers between two passwords too, which is the safe mistake.
var userInfo = regexp.MustCompile(`(?s)^([a-z]+://)?.*@`)

// Redact returns a server's URL without the credentials in it.
func Redact(url string) string { return userInfo.ReplaceAllString(url, "$1") }
