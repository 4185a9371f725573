package cli

import "github.com/tirada/tirada/internal/pipeline/queue"

// NATSFlags are the flags of every command that may reach NATS.
type NATSFlags struct {
	URL             string `name:"nats" placeholder:"URL" help:"The NATS server, as nats://host:4222 or tls://host:4222, or several with commas between them."`
	User            string `name:"nats-user" placeholder:"NAME" help:"The user to connect as."`
	Password        string `name:"nats-password" placeholder:"TEXT" secret:"" help:"That user's password. Prefer the variable, which process lists do not show."`
	CredentialsFile string `name:"nats-creds" placeholder:"FILE" help:"A credentials file with a user's JWT and key."`
	CAFile          string `name:"nats-ca" placeholder:"FILE" help:"A PEM file with the authority of the server's certificate."`
	CertFile        string `name:"nats-cert" placeholder:"FILE" help:"This client's certificate, for mutual TLS."`
	KeyFile         string `name:"nats-key" placeholder:"FILE" help:"That certificate's key."`
	Domain          string `name:"nats-domain" placeholder:"NAME" help:"The JetStream domain that holds the streams, as on a leaf node."`
}

// Config returns the settings with which the named role connects.
func (f NATSFlags) Config(role string) queue.Config {
	return queue.Config{
		URL: f.URL, User: f.User, Password: f.Password, CredentialsFile: f.CredentialsFile,
		CAFile: f.CAFile, CertFile: f.CertFile, KeyFile: f.KeyFile, Domain: f.Domain, Client: role,
	}
}
