package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"

	"github.com/tirada/tirada/internal/testutil/rig"
)

func TestRefusedCredentialsAreNamedAndNeverShown(t *testing.T) {
	t.Parallel()
	const password, wrong = "right-password-9c1", "wrong-password-4e7"
	authority, stranger := rig.NewAuthority(t), rig.NewAuthority(t)
	keys := authority.Issue(t)
	nats := rig.StartNATS(t, fmt.Sprintf("authorization {user: shop, password: %q}\ntls {cert_file: %q, key_file: %q}", password, keys.CertFile, keys.KeyFile))
	s := newInstallation(t, nats.URL)
	as := func(password, authority string) []string {
		return []string{"--nats", "tls://shop:" + password + "@" + nats.Address, "--nats-ca", authority}
	}
	roles := map[string][]string{"producer": {"bingo", "--series", "1", "--order", "a"}, "worker": nil, "collector": s.storageFlags()}
	var written []string
	for role, args := range roles {
		for says, credentials := range map[string][]string{
			"refused the credentials": as(wrong, authority.CertFile),
			"is not trusted":          as(password, stranger.CertFile),
		} {
			process := s.start(role, slices.Concat(args, credentials)...)
			if status := process.Wait(waitLimit); status != 2 || strings.Count(process.Stderr(), "\n") != 1 || !strings.Contains(process.Stderr(), says) {
				t.Errorf("%s: exit status %d, want 2 and one line with %q:\n%s", role, status, says, process.Stderr())
			}
			written = append(written, process.Stderr())
		}
	}

	good := append(as(password, authority.CertFile), "--log-level", "debug")
	collector := s.start("collector", slices.Concat(roles["collector"], good)...)
	interrupted := s.start("producer", slices.Concat(roles["producer"], good)...)
	interrupted.WaitForOutput("following the order")
	interrupted.Terminate()
	interrupted.WaitForOutput("To follow it again")
	worker := s.start("worker", good...)
	written = append(written, s.start("producer", slices.Concat(roles["producer"], good)...).Succeed(waitLimit), interrupted.Stderr(), collector.Stderr(), worker.Stderr())
	entries, err := s.bucket().List(t.Context(), ".")
	must(t, err)
	for _, entry := range entries {
		data, err := s.bucket().Read(t.Context(), entry.Key)
		must(t, err)
		written = append(written, string(data))
	}
	for _, secret := range []string{password, wrong, rig.S3SecretKey, rig.S3AccessKey} {
		if i := slices.IndexFunc(written, func(text string) bool { return strings.Contains(text, secret) }); i >= 0 {
			t.Errorf("%q is in:\n%.2000s", secret, written[i])
		}
	}
}

func TestCredentialsFilesAndClientCertificates(t *testing.T) {
	t.Parallel()
	authority := rig.NewAuthority(t)
	server, client, stranger := authority.Issue(t), authority.Issue(t), rig.NewAuthority(t).Issue(t)
	operator, credentials := newOperator(t)
	_, foreignCredentials := newOperator(t)
	nats := rig.StartNATS(t, operator+fmt.Sprintf("tls {cert_file: %q, key_file: %q, ca_file: %q, verify: true}",
		server.CertFile, server.KeyFile, authority.CertFile))
	s := newInstallation(t, "tls://"+nats.Address)
	as := func(credentials string, keys rig.KeyPair) []string {
		return []string{
			"--nats", s.natsURL, "--nats-ca", authority.CertFile,
			"--nats-creds", credentials, "--nats-cert", keys.CertFile, "--nats-key", keys.KeyFile,
		}
	}
	order := []string{"bingo", "--series", "1000", "--timeout", waitLimit.String()}
	for says, flags := range map[string][]string{
		"refused the credentials":           as(foreignCredentials, client),
		"refused this client's certificate": as(credentials, stranger),
	} {
		producer := s.start("producer", slices.Concat(order, flags)...)
		if status := producer.Wait(waitLimit); status != 2 || !strings.Contains(producer.Stderr(), says) {
			t.Errorf("exit status %d, want 2 and %q:\n%s", status, says, producer.Stderr())
		}
	}

	good := as(credentials, client)
	s.start("collector", slices.Concat(s.storageFlags(), good)...)
	s.start("worker", good...)
	s.start("producer", slices.Concat(order, good)...).Succeed(waitLimit)
}

// newOperator returns a server's configuration that trusts a fresh operator, and
// the credentials file of a user in its one account with JetStream.
func newOperator(t *testing.T) (config, credentialsFile string) {
	newKey := func(kind nkeys.PrefixByte) (nkeys.KeyPair, string) {
		pair, err := nkeys.CreatePair(kind)
		must(t, err)
		public, err := pair.PublicKey()
		must(t, err)
		return pair, public
	}
	sign := func(claims jwt.Claims, issuer nkeys.KeyPair) string {
		token, err := claims.Encode(issuer)
		must(t, err)
		return token
	}
	operatorKey, operator := newKey(nkeys.PrefixByteOperator)
	accountKey, account := newKey(nkeys.PrefixByteAccount)
	userKey, user := newKey(nkeys.PrefixByteUser)
	_, system := newKey(nkeys.PrefixByteAccount)

	seed, err := userKey.Seed()
	must(t, err)
	credentials, err := jwt.FormatUserConfig(sign(jwt.NewUserClaims(user), accountKey), seed)
	must(t, err)
	credentialsFile = filepath.Join(t.TempDir(), "user.creds")
	must(t, os.WriteFile(credentialsFile, credentials, 0o600))

	withJetStream := jwt.NewAccountClaims(account)
	withJetStream.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: jwt.NoLimit, Streams: jwt.NoLimit, Consumer: jwt.NoLimit}
	return fmt.Sprintf("operator: %q\nsystem_account: %s\nresolver: MEMORY\nresolver_preload: {%s: %q, %s: %q}\n",
		sign(jwt.NewOperatorClaims(operator), operatorKey), system,
		system, sign(jwt.NewAccountClaims(system), operatorKey), account, sign(withJetStream, operatorKey)), credentialsFile
}
